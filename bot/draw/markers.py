"""Places that matter: objectives, aid posts, ways on and off, crowds, and choices on a menu."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

import shapely
from PIL.Image import Image
from shapely import affinity
from shapely.geometry.base import BaseGeometry

from bot.draw import paint, palette
from bot.draw.cache import SPRITES
from bot.draw.canvas import Canvas
from bot.draw.crowds import crowd_sign
from bot.draw.decal import Decal, decal
from bot.draw.labels import ABOVE, BELOW, LEFT, RIGHT, Label, around, beside
from bot.draw.lettering import chip, printable, shortened, size_to_fit, words
from bot.draw.paint import Box
from bot.draw.palette import Colour
from bot.draw.tokens import Piece, silhouette
from bot.draw.viewport import Viewport
from campaign.referee.scene import Marker, Scene
from campaign.table.grid import Point

_REACH = 24
_CHOICE_REACH = 14
#: An objective with so many tokens within so many pixels gives up its name, to leave them room.
_THRONG, _THICK = 4, 150
#: An entry's sign is this much wider for a label of more than one character.
_WIDE = 7
_RINGS = {
    "objective": palette.GOLD,
    "aid": palette.WHITE,
    "exit": palette.WHITE,
    "entry": palette.WHITE,
    "crowd": palette.CIVILIAN,
    "choice": palette.CHOICE,
}

#: A marker's kind, side, bearing and label.
Design = tuple[str, int | None, int, str]


@dataclass(frozen=True)
class Pin:
    """A marker as it falls on the map, in pixels."""

    marker: Marker
    centre: Point
    #: What its `emblem` is drawn from.
    design: Design
    #: The box of the token or marker that stands on it, if one does.
    under: Box | None

    @property
    def sprite(self) -> Decal:
        return decal(emblem, *self.design)

    @property
    def box(self) -> Box:
        return self.under or paint.square_around(self.centre, self.sprite.width / 2)


def pins(scene: Scene, shown: Sequence[Piece], view: Viewport) -> list[Pin]:
    """Return the markers in view, each knowing whether something stands on it."""
    found = []
    taken = [piece.box for piece in shown]
    width, height = view.size
    for marker in scene.markers:
        if not view.shows(marker.at):
            continue
        turn = _way_off(marker.at, scene) if marker.kind == "exit" else 0
        design = (marker.kind, marker.side, turn, printable(marker.label))
        reach = decal(emblem, *design).width / 2
        x, y = view.pixel(marker.at)
        centre = (min(max(x, reach), width - reach), min(max(y, reach), height - reach))
        heart = paint.square_around(centre, reach * 0.6)
        found.append(Pin(marker, centre, design, _most_over(heart, taken)))
        taken.append(found[-1].box)
    return found


def _most_over(spot: Box, boxes: Sequence[Box]) -> Box | None:
    """Return the box that covers most of a spot, if any touches it."""
    left, top, right, bottom = spot
    areas = {
        (a, b, c, d): (min(right, c) - max(left, a)) * (min(bottom, d) - max(top, b))
        for a, b, c, d in boxes
        if a <= right and c >= left and b <= bottom and d >= top
    }
    return max(areas, key=areas.__getitem__, default=None)


def _way_off(at: Point, scene: Scene) -> int:
    """Return the bearing of the nearest table edge."""
    x, y = at
    return min((y, 0), (scene.table.width - x, 90), (scene.table.depth - y, 180), (x, 270))[1]


@SPRITES.keep
def emblem(kind: str, side: int | None = None, bearing: int = 0, label: str = "") -> Image:
    """Return a marker's sign. One that a side holds is set on that side's shape and colour."""
    if kind == "crowd":
        return crowd_sign(label, side)
    if kind == "entry":
        return _entry_sign(label, side)
    reach = _CHOICE_REACH if kind == "choice" else _REACH
    picture = paint.sprite(2 * reach, 2 * reach)
    centre = (reach, reach)
    if kind == "choice":
        paint.edged(picture, paint.disc(centre, reach - 3), palette.CHOICE, palette.WHITE, 2.5)
        paint.fill(picture, paint.disc(centre, 4), palette.WHITE)
        return picture
    plate: BaseGeometry
    if side is None:
        plate, colour = paint.disc(centre, reach - 4), palette.FRAME
    else:
        plate = affinity.translate(silhouette(side, reach - 4.5), reach, reach)
        colour = palette.side_colour(side)
    if kind == "objective":
        paint.edged(picture, plate, colour, palette.GOLD, 2.2)
        paint.edged(picture, paint.star(centre, (17, 7.5), 10), palette.GOLD, palette.FRAME, 1.2)
    elif kind == "aid":
        paint.edged(picture, plate, palette.WHITE, colour, 2.5)
        paint.fill(picture, paint.cross(centre, 13, 9), palette.AID)
    else:
        paint.edged(picture, plate, palette.WHITE, colour, 2.5)
        arrow = shapely.Polygon([(0, -15), (12, 0), (4, 0), (4, 12), (-4, 12), (-4, 0), (-12, 0)])
        arrow = affinity.rotate(arrow, bearing, origin=(0, 0))
        paint.fill(picture, affinity.translate(arrow, reach, reach), colour)
    return picture


def _entry_sign(label: str, side: int | None) -> Image:
    """Return a number on a disc, dark so that it is not taken for a unit of that number."""
    wide = _WIDE * (len(label) > 1)
    reach = _REACH + wide
    picture = paint.sprite(2 * reach, 2 * reach)
    centre = (reach, reach)
    colour = palette.SLATE if side is None else palette.side_colour(side)
    paint.edged(picture, paint.disc(centre, reach - 2), colour, palette.FRAME, 1.5)
    paint.edged(picture, paint.disc(centre, reach - 8), palette.FRAME, palette.WHITE, 1.5)
    if label:
        size = size_to_fit(label, 26 + 2 * wide, 30, 19)
        paint.stamp(
            picture, words(shortened(label, size, 34 + 2 * wide), size, palette.WHITE), centre
        )
    return picture


def draw_ring(canvas: Canvas, marker: Marker, centre: Point, under: Box) -> None:
    """Draw a marker that is stood on, as a ring wide enough to show around what stands there."""
    radius = round(max(under[2] - under[0], under[3] - under[1]) / 2) + 7
    canvas.stamp(decal(_ring, _RINGS[marker.kind], radius), centre)


def _ring(colour: Colour, radius: int) -> Image:
    middle = radius + 6
    picture = paint.sprite(2 * middle, 2 * middle)
    ring = paint.disc((middle, middle), radius).exterior
    paint.stroke(picture, ring, palette.FRAME, 8)
    paint.stroke(picture, paint.dashes(ring, 6, 8), colour, 4.5)
    return picture


def marker_label(pin: Pin, tokens: Sequence[Point]) -> Label | None:
    """Return what goes beside a marker: its name, and its sign too if that is stood on."""
    # Entry points are many and alike, so the key names them once.
    kind, near = pin.marker.kind, sum(math.dist(at, pin.centre) <= _THICK for at in tokens)
    unnamed = kind == "entry" or (kind == "objective" and near >= _THRONG)
    name = "" if unnamed else printable(pin.marker.name)
    if not (name or pin.under):
        return None
    headings = around(LEFT, ABOVE, RIGHT, BELOW) if pin.under else around(BELOW, ABOVE, RIGHT, LEFT)
    if name and pin.under:
        forms = [
            beside(decal(_signed, pin.design, name, 1), pin.box, headings),
            beside(decal(_signed, pin.design, name, -1), pin.box, [LEFT], cost=-1),
            beside(pin.sprite, pin.box, headings, cost=120),
        ]
    else:
        forms = [beside(decal(_name, kind, name) if name else pin.sprite, pin.box, headings)]
    return Label(name or kind, forms, pin.centre, pin.sprite.width / 2)


def _name(kind: str, name: str) -> Image:
    if kind == "choice":
        return chip(name, palette.CHOICE)
    return chip(name, _RINGS[kind], palette.INK, palette.INK)


def _signed(design: Design, name: str, order: int) -> Image:
    """Return a marker's sign and then its name, or the other way round for an order of -1."""
    return paint.row([emblem(*design), _name(design[0], name)][::order], 0)
