"""Units: their tokens, their strength in pips, and their status tags."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np
import shapely
from PIL.Image import Image
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from bot.draw import hulls, paint, palette, wording
from bot.draw.cache import SPRITES
from bot.draw.canvas import Canvas
from bot.draw.decal import decal
from bot.draw.hulls import Build, Livery
from bot.draw.labels import ABOVE, BELOW, LEFT, RIGHT, Label, around, beside
from bot.draw.lettering import chip, printable, shortened, size_to_fit, words
from bot.draw.paint import Box
from bot.draw.viewport import Viewport
from campaign.referee.scene import Pip, Token
from campaign.table.grid import Point

#: The radius of a token in pixels is kept within these, so that its number can be read.
_SMALLEST, _SMALLEST_FIGURE, _LARGEST = 25, 22, 50
_RIM = 2.5
_GLOW = 9
_PIP = 16


@dataclass(frozen=True)
class Piece:
    """A token as it falls on the map, in pixels."""

    token: Token
    centre: Point
    radius: int
    #: The hull of a vehicle or a gun.
    build: Build | None = None

    @property
    def outline(self) -> BaseGeometry:
        return affinity.translate(extent(self.token.side, self.radius, self.build), *self.centre)

    @cached_property
    def box(self) -> Box:
        if self.build:
            return self.build.box(self.centre)
        return paint.square_around(self.centre, _reach(self.token.side, self.radius) + _RIM)

    def headings(self, *sides: Point) -> tuple[Point, ...]:
        """Return where its labels may go, in order of choice. Ahead of a hull is the last."""
        if not self.build:
            return around(*sides)
        ahead = (ABOVE, RIGHT, BELOW, LEFT)[round(self.build.bearing / 90) % 4]
        return around(*(side for side in sides if side != ahead)) + around(ahead)


def extent(side: int, radius: int, build: Build | None) -> BaseGeometry:
    """Return the ground that a token at the origin covers."""
    return shapely.Polygon(hulls.corners(build)) if build else silhouette(side, radius)


def silhouette(side: int, radius: float) -> BaseGeometry:
    """Return a side's shape, centred on the origin: a square, a diamond, a disc or a hexagon."""
    reach = _reach(side, radius)
    match side % 4:
        case 0:
            return paint.rounded(paint.square_around((0, 0), reach), radius * 0.2)
        case 1:
            corner = radius * 0.22
            return paint.star((0, 0), (reach - corner,), 4).buffer(corner)
        case 2:
            return paint.disc((0, 0), reach)
        case _:
            return paint.star((0, 0), (reach,), 6)


def _reach(side: int, radius: float) -> float:
    """Return half the width of a side's shape, chosen so that they all look the same size."""
    return radius * (0.84, 1.1, 0.95, 1.02)[side % 4]


def pieces(tokens: Sequence[Token], view: Viewport) -> list[Piece]:
    """Return the tokens in view. Those drawn larger than life are eased apart to make room."""
    shown = [token for token in tokens if view.shows(token.at)]
    builds = [Build.of(token.hull, token.radius, view) if token.hull else None for token in shown]
    radii = [b.radius if b else _radius(t, view) for t, b in zip(shown, builds, strict=True)]
    reaches = [
        (r if t.hull else _reach(t.side, r)) + _RIM for t, r in zip(shown, radii, strict=True)
    ]
    centres = [complex(*view.pixel(token.at)) for token in shown]
    width, height = view.size
    for _ in range(40):
        centres = [
            complex(
                min(max(at.real, reach), width - reach), min(max(at.imag, reach), height - reach)
            )
            for at, reach in zip(centres, reaches, strict=True)
        ]
        if not _ease_apart(centres, radii):
            break
    return [
        Piece(token, (round(centre.real), round(centre.imag)), radius, build)
        for token, centre, radius, build in zip(shown, centres, radii, builds, strict=True)
    ]


def _radius(token: Token, view: Viewport) -> int:
    smallest = _SMALLEST if token.radius >= 1 else _SMALLEST_FIGURE
    return round(min(max(token.radius * view.scale, smallest), _LARGEST))


def _ease_apart(centres: list[complex], radii: Sequence[int]) -> bool:
    """Push apart each pair of discs that overlap, and return whether any did."""
    moved = False
    for a, b in _neighbours(centres, 2 * max(radii, default=0)):
        between = centres[b] - centres[a]
        overlap = radii[a] + radii[b] - abs(between)
        if overlap > 1:
            away = between or 1j**b
            push = away / abs(away) * overlap / 2
            centres[a] -= push
            centres[b] += push
            moved = True
    return moved


def _neighbours(centres: Sequence[complex], reach: float) -> list[list[int]]:
    """Return the pairs of points that are within reach of each other, in order."""
    points = np.asarray(shapely.points(np.array(centres, complex).view(float).reshape(-1, 2)))
    a, b = shapely.STRtree(points).query(points, "dwithin", reach)
    return sorted(np.column_stack([a, b])[a < b].tolist())


def draw_tokens(canvas: Canvas, shown: Sequence[Piece], view: Viewport) -> None:
    """Draw tokens, over whatever says where they truly stand and which of them is active."""
    for piece in shown:
        true = view.pixel(piece.token.at)
        colour = palette.side_colour(piece.token.side)
        if (footprint := piece.token.radius * view.scale) > piece.radius + 8:
            canvas.fill(paint.disc(true, footprint), colour, palette.TINT)
        if math.dist(true, piece.centre) > piece.radius * 0.8:
            canvas.stroke(shapely.LineString([true, piece.centre]), colour, 3)
            canvas.edged(paint.disc(true, 4), colour, palette.WHITE, 1.5)
        if piece.token.active:
            canvas.stamp(decal(_glow, piece.token.side, piece.radius, piece.build), piece.centre)
    for piece in sorted(shown, key=lambda piece: piece.token.active):
        token = piece.token
        number = printable(token.label, "?")
        if piece.build:
            colours = livery(token.side, spent=token.spent, hidden=token.hidden)
            canvas.stamp(decal(hulls.hull, piece.build, colours), piece.centre)
            sprite = decal(_badge, number, token.side, piece.radius, token.spent or token.hidden)
            canvas.stamp(sprite, piece.build.seat(piece.centre))
        else:
            sprite = decal(
                counter, number, token.side, piece.radius, spent=token.spent, hidden=token.hidden
            )
            canvas.stamp(sprite, piece.centre)


def livery(side: int, *, spent: bool = False, hidden: bool = False) -> Livery:
    """Return the colours of a hull, which mean what a counter's do."""
    colour, pale = palette.side_colour(side), palette.SPENT[side % len(palette.SPENT)]
    if hidden:
        return Livery(
            pale if spent else palette.WHITE, palette.FRAME, palette.MUTED, palette.WHITE, colour
        )
    if spent:
        return Livery(pale, palette.FRAME, palette.MUTED, colour)
    return Livery(colour, palette.FRAME, palette.mix(colour, palette.FRAME, 0.45), palette.WHITE)


def _badge(number: str, side: int, hull_radius: int, pale: bool) -> Image:
    """Return the number on a hull, upright on its side's shape."""
    radius = max(hull_radius * 0.44, min(hull_radius * 0.6, 20))
    middle = math.ceil(radius) + 10
    picture = paint.sprite(2 * middle, 2 * middle)
    shape = affinity.translate(silhouette(side, radius), middle, middle)
    colour = palette.side_colour(side)
    dark = palette.mix(colour, palette.FRAME, 0.5)
    fill, ink = (palette.WHITE, dark) if pale else (colour, palette.WHITE)
    paint.edged(picture, shape, fill, colour if pale else ink, 2)
    size = size_to_fit(number, radius * 1.5, round(radius * 1.55), 19)
    face = words(shortened(number, size, radius * 2.4), size, ink)
    paint.stamp(picture, face, (middle, middle))
    return picture


@SPRITES.keep
def counter(
    number: str, side: int, radius: int, *, spent: bool = False, hidden: bool = False
) -> Image:
    """Return a token: solid when ready, pale when spent, and with a broken edge when hidden."""
    middle = math.ceil(_reach(side, radius)) + 6
    picture = paint.sprite(2 * middle, 2 * middle)
    shape = affinity.translate(silhouette(side, radius), middle, middle)
    colour = palette.side_colour(side)
    dark = palette.mix(colour, palette.FRAME, 0.5)
    pale = palette.SPENT[side % len(palette.SPENT)]
    if hidden:
        paint.edged(picture, shape, pale if spent else palette.WHITE, palette.WHITE, _RIM)
        paint.stroke(picture, paint.dashes(shape.boundary, radius / 4, radius / 3), colour, 4.5)
    elif spent:
        paint.edged(picture, shape, pale, colour, _RIM)
    else:
        paint.fill(picture, affinity.translate(shape, 1, 1.5).buffer(4), palette.INK, 0.5)
        paint.edged(picture, shape, colour, palette.WHITE, _RIM)
    if number:
        room = radius * 1.42
        size = size_to_fit(number, room, round(radius * 1.3), 19)
        ink = dark if spent or hidden else palette.WHITE
        face = words(shortened(number, size, radius * 2.1), size, ink)
        paint.stamp(picture, face, (middle, middle))
    return picture


def _glow(side: int, radius: int, build: Build | None) -> Image:
    middle = math.ceil(radius if build else _reach(side, radius)) + _GLOW + 12
    picture = paint.sprite(2 * middle, 2 * middle)
    ring = affinity.translate(extent(side, radius, build), middle, middle).buffer(_GLOW + _RIM)
    paint.fill(picture, ring.buffer(8), palette.GOLD, 0.4)
    paint.edged(picture, ring, palette.GOLD, palette.INK, 1.5)
    return picture


@SPRITES.keep
def pip(kind: Pip, size: int = _PIP) -> Image:
    """Return one figure's mark: a disc, a half disc, a plus, a cross or a triangle."""
    picture = paint.sprite(size, size)
    middle, radius = size / 2, size * 0.38
    centre = (middle, middle)
    match kind:
        case "fit":
            paint.fill(picture, paint.disc(centre, radius), palette.WHITE)
        case "light":
            gap = paint.disc(centre, radius * 0.76) & shapely.box(0, 0, size, middle)
            paint.fill(picture, paint.disc(centre, radius) - gap, palette.GOLD)
        case "down":
            paint.fill(picture, paint.cross(centre, radius * 1.12, size * 0.28), palette.WOUND)
        case "serious":
            mark = affinity.rotate(paint.cross(centre, radius * 1.1, size * 0.15), 45)
            paint.fill(picture, mark, palette.MUTED)
        case "dependent":
            mark = paint.star((middle, size * 0.62), (radius * 1.25,), 3)
            paint.fill(picture, mark, palette.CIVILIAN)
    return picture


def _plate(pips: tuple[Pip, ...], side: int, per_row: int) -> Image:
    """Return pips in even rows of no more than a given length."""
    length = math.ceil(len(pips) / math.ceil(len(pips) / per_row))
    rows = [pips[start : start + length] for start in range(0, len(pips), length)]
    marks = paint.column([paint.row([pip(kind) for kind in row], -1) for row in rows], -1)
    picture = paint.sprite(marks.width + 10, marks.height + 8)
    plate = paint.rounded((2, 2, picture.width - 2, picture.height - 2), 9)
    paint.edged(picture, plate, palette.FRAME, palette.side_colour(side), 1.8)
    paint.stamp(picture, marks, (picture.width / 2, picture.height / 2))
    return picture


def strength_label(piece: Piece) -> Label:
    """Return a token's pips, best placed beneath it. In a crowd they fold to its width."""
    token = piece.token
    headings = piece.headings(BELOW, ABOVE, RIGHT, LEFT)
    wide = 6 if len(token.pips) <= 6 else 5
    forms = [beside(decal(_plate, token.pips, token.side, wide), piece.box, headings)]
    if len(token.pips) > 3:
        narrow = decal(_plate, token.pips, token.side, 3 if len(token.pips) < 10 else 4)
        forms.append(beside(narrow, piece.box, headings, cost=20))
    colour = palette.side_colour(token.side)
    return Label(f"{token.label} strength", forms, piece.centre, piece.radius, colour)


def status_label(piece: Piece) -> Label:
    """Return a token's tags, best placed beside it: two if there is room, and a sign of more."""
    tags = [printable(status, "?") for status in piece.token.status]
    colour = palette.side_colour(piece.token.side)
    headings = piece.headings(RIGHT, LEFT, ABOVE, BELOW)
    forms = [
        beside(decal(_tags, tuple(tags), shown, piece.token.side), piece.box, headings, cost)
        for shown, cost in ((2, 0), (1, 12))[: len(tags)]
    ]
    return Label(", ".join(tags), forms, piece.centre, piece.radius, colour)


def passenger_label(piece: Piece) -> Label | None:
    """Return whom a vehicle carries, if anyone."""
    if not (text := printable(wording.passengers(piece.token))):
        return None
    colour = palette.side_colour(piece.token.side)
    sprite = decal(chip, text, palette.WHITE, palette.mix(colour, palette.FRAME, 0.5), colour)
    forms = [beside(sprite, piece.box, piece.headings(RIGHT, LEFT, ABOVE, BELOW))]
    return Label(text, forms, piece.centre, piece.radius, colour)


def _tags(tags: tuple[str, ...], shown: int, side: int) -> Image:
    lines = list(tags[:shown])
    if len(tags) > shown:
        # A count, such as "+1", would be taken for a modifier.
        lines[-1] += "…"
    edge = palette.side_colour(side)
    return paint.column([chip(line, palette.FRAME, edge=edge) for line in lines], -2)
