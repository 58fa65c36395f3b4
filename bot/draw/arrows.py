"""Moves, fire and plans. A move is solid, fire is dashed with a barbed head, a plan is dotted."""

import math
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
import shapely
from shapely import LineString, Polygon

from bot.draw import paint, palette
from bot.draw.canvas import Canvas
from bot.draw.decal import decal
from bot.draw.hulls import Build
from bot.draw.labels import Form, Label, Spots
from bot.draw.lettering import chip, printable
from bot.draw.paint import Floats
from bot.draw.raster import singles
from bot.draw.tokens import Piece, extent
from bot.draw.viewport import Viewport
from campaign.referee.scene import Arrow
from campaign.table.grid import Point

_HEAD = 25
_WIDTH = 6.5
_CASING = 2
#: How far apart arrows between the same two places are drawn.
_LANE = 24
#: The gap between an arrow and a token.
_CLEARANCE = 6


@dataclass(frozen=True)
class Track:
    """An arrow as it falls on the map, in pixels."""

    arrow: Arrow
    line: LineString

    @cached_property
    def head(self) -> Polygon:
        shares = [1, max(1 - _HEAD / self.line.length, 0)]
        tip, base = (complex(*point) for point in paint.along(self.line, shares).tolist())
        back = base - tip
        back *= _HEAD / abs(back) if back else 0
        notch = 0.7 if self.arrow.kind == "fire" else 1
        corners = (tip, tip + back * (1 + 0.5j), tip + back * notch, tip + back * (1 - 0.5j))
        return shapely.polygons([(corner.real, corner.imag) for corner in corners])


def tracks(arrows: Sequence[Arrow], shown: Sequence[Piece], view: Viewport) -> list[Track]:
    """Return the arrows in view, stopped short of tokens and moved out of each other's way."""
    arrows = [arrow for arrow in arrows if len(set(arrow.points)) > 1]
    traffic = Counter(_ends(arrow) for arrow in arrows)
    drawn: Counter[tuple[Point, Point]] = Counter()
    found = []
    for arrow in arrows:
        start, end = _ends(arrow)
        lane = drawn[start, end] - (traffic[start, end] - 1) / 2
        drawn[start, end] += 1
        line = _route(arrow, lane if arrow.points[0] == start else -lane, shown, view)
        # An arrow that leaves a close-up ends at its edge, so that its head is still seen.
        if inside := paint.lines(view.clip(line, -2)):
            found.append(Track(arrow, line if len(inside) > 1 else _shown(line, inside[0])))
    return found


def _shown(line: LineString, inside: LineString) -> LineString:
    """Return the stretch of a line that clipping left, in the line's own direction."""
    if inside is line:
        return line
    first, last = (line.project(shapely.Point(inside.coords[end])) for end in (0, -1))
    return inside if first <= last else inside.reverse()


def _ends(arrow: Arrow) -> tuple[Point, Point]:
    start, end = sorted((arrow.points[0], arrow.points[-1]))
    return start, end


def _route(arrow: Arrow, lane: float, shown: Sequence[Piece], view: Viewport) -> LineString:
    points = [complex(*view.pixel(point)) for point in arrow.points]
    ends = {end: _piece_at(arrow.points[end], shown) for end in (0, -1)}
    for end, piece in ends.items():
        if piece:
            points[end] = complex(*piece.centre)
    span = points[-1] - points[0]
    across = 1j * span / abs(span) if span else 0
    line = _trimmed([point + across * lane * _LANE for point in points], ends[0], ends[-1])
    if line.length < _HEAD * 1.3 and ends[0] and ends[-1]:
        # Tokens this close leave no room between them, so the arrow arches over from one side.
        height = (ends[0].radius + ends[-1].radius + 70) * math.copysign(1 + abs(lane) / 3, lane)
        shares = np.linspace(0, 1, 17).tolist()
        arch = [points[0] + span * t + across * height * 2 * t * (1 - t) for t in shares]
        line = _trimmed(arch, ends[0], ends[-1])
    return line


def _piece_at(point: Point, shown: Sequence[Piece]) -> Piece | None:
    on_it = [piece for piece in shown if math.dist(piece.token.at, point) < piece.token.radius]
    return min(on_it, key=lambda piece: math.dist(piece.token.at, point), default=None)


def _trimmed(points: Sequence[complex], start: Piece | None, end: Piece | None) -> LineString:
    """Return a line without the stretches that lie under the tokens at its ends."""
    line = LineString(np.array(points).view(float).reshape(-1, 2))
    first = _leaves(line, start)
    last = line.length - _leaves(line.reverse(), end)
    return paint.stretch(line, first, last) if last - first > 1 else LineString()


def _leaves(line: LineString, piece: Piece | None) -> float:
    """Return how far along a line it comes out from under a token."""
    if piece is None:
        return 0
    clearance = _CLEARANCE + 7 * piece.token.active
    ring = _surround(piece.token.side, piece.radius, piece.build, clearance)
    edge = shapely.linearrings(ring + piece.centre)
    if crossings := line & edge:
        points = shapely.points(shapely.get_coordinates(crossings))
        return float(np.min(shapely.line_locate_point(line, points)))
    return line.length if shapely.contains(shapely.polygons(edge), line) else 0


@lru_cache(maxsize=256)
def _surround(side: int, radius: int, build: Build | None, clearance: int) -> Floats:
    """Return the corners of a ring around a token at the origin."""
    ring = extent(side, radius, build).buffer(clearance, quad_segs=2).simplify(0.2)
    return shapely.get_coordinates(ring)


def draw_arrow(canvas: Canvas, track: Track) -> None:
    """Draw an arrow, cased in white so that it shows on any terrain."""
    kind, line = track.arrow.kind, track.line
    marks = np.array([track.head])
    if line.length > _HEAD:
        shaft = paint.stretch(line, 0, line.length - _HEAD * 0.7)
        if kind == "move":
            body = shapely.buffer([shaft], _WIDTH / 2, quad_segs=3)
        elif kind == "fire":
            dashes = singles(paint.dashes(shaft, 22, 12))
            body = shapely.buffer(dashes, _WIDTH / 2 - 0.5, cap_style="flat")
        else:
            body = shapely.buffer(singles(paint.dashes(shaft, 0.5, 16)), _WIDTH * 0.7, quad_segs=3)
        marks = np.concatenate([marks, body])
    canvas.edged(marks, palette.side_colour(track.arrow.side), palette.WHITE, _CASING)


def arrow_label(track: Track) -> Label:
    """Return an arrow's words, best placed on the middle of it, or beside it if it is short."""
    text = printable(track.arrow.label, "?")
    colour = palette.side_colour(track.arrow.side)
    sprite = decal(chip, text, colour)
    shares = np.linspace(0.15, 0.85, 15)
    on_line = paint.along(track.line, shares)
    off_centre = np.abs(shares - 0.5) * 50
    x, y = sprite.width / 2 + 9, sprite.height / 2 + 9
    shifts = np.array([(0, 0), (x, 0), (-x, 0), (0, y), (0, -y)])
    aside = 50 if track.line.length > 150 else -50
    centres = np.vstack([on_line + shift for shift in shifts])
    costs = np.concatenate([off_centre + aside * shift.any() for shift in shifts])
    middle = on_line[len(shares) // 2]
    forms = [Form.of(sprite, Spots.of(centres, costs))]
    return Label(text, forms, (middle[0], middle[1]), colour=colour)
