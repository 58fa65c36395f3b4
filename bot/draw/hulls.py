"""Vehicles and guns from above. Each has a dark arrowhead for a nose, to show its facing."""

from functools import lru_cache
from typing import NamedTuple, Self

import numpy as np
import shapely
from PIL.Image import Image
from shapely import LineString, Polygon, affinity, box
from shapely.geometry.base import BaseGeometry

from bot.draw import paint, palette
from bot.draw.paint import Box, Floats
from bot.draw.palette import Colour
from bot.draw.viewport import Viewport
from campaign.referee.scene import Hull, Outline
from campaign.table.grid import Point, heading

#: Facings are rounded to this many degrees, so that there are few sprites to keep.
_STEP = 15
#: The radius of a hull in pixels is kept within these, so that its facing can be seen.
_SMALLEST, _SMALLEST_GUN, _LARGEST = 37, 33, 110
_RIM = 2


class Build(NamedTuple):
    """All that the shape of a hull depends on."""

    outline: Outline
    bearing: int
    armed: bool
    radius: int

    @classmethod
    def of(cls, hull: Hull, inches: float, view: Viewport) -> Self:
        smallest = _SMALLEST if inches > 1 else _SMALLEST_GUN
        radius = round(min(max(inches * view.scale, smallest), _LARGEST))
        return cls(hull.outline, round(hull.facing / _STEP) * _STEP % 360, hull.armed, radius)

    def placed(self, shape: BaseGeometry, middle: float = 0) -> BaseGeometry:
        """Return a part of its plan in pixels, turned to its bearing."""
        turn = np.radians(self.bearing)
        cos, sin = np.cos(turn) * self.radius, np.sin(turn) * self.radius
        return affinity.affine_transform(shape, [cos, -sin, sin, cos, middle, middle])

    def seat(self, centre: Point) -> Point:
        """Return where its number goes: a little to the rear, clear of the nose."""
        return heading(centre, self.bearing, -0.18 * self.radius)

    def box(self, centre: Point) -> Box:
        left, top = (corners(self).min(axis=0) + centre - _RIM).tolist()
        right, bottom = (corners(self).max(axis=0) + centre + _RIM).tolist()
        return (left, top, right, bottom)


class Livery(NamedTuple):
    """The colours of a hull."""

    body: Colour
    nose: Colour
    #: Its wheels, tracks, legs or rotors.
    gear: Colour
    rim: Colour
    #: The colour of dashes on its rim, if it has any.
    dashes: Colour | None = None


class _Plan(NamedTuple):
    """A hull that faces north, within a radius of 1."""

    body: BaseGeometry
    gear: BaseGeometry
    #: Lines on the gear: treads, or the blades of rotors.
    detail: BaseGeometry


def _paired(*shapes: BaseGeometry) -> BaseGeometry:
    """Return some shapes with their mirror images."""
    return shapely.union_all([*shapes, *(affinity.scale(s, -1, origin=(0, 0)) for s in shapes)])


def _mirrored(*starboard: Point) -> Polygon:
    return Polygon([*starboard, *((-x, y) for x, y in reversed(starboard) if x)])


def _plan(outline: Outline) -> _Plan:
    none = LineString()
    match outline:
        case "wheeled":
            wheels = (paint.rounded((0.3, y, 0.7, y + 0.32), 0.1) for y in (-0.14, 0.42))
            return _Plan(paint.rounded((-0.42, -0.4, 0.42, 0.9), 0.1), _paired(*wheels), none)
        case "tracked":
            track = paint.rounded((0.3, -0.18, 0.62, 0.8), 0.08)
            treads = (LineString([(0.44, y), (0.6, y)]) for y in np.linspace(-0.02, 0.64, 5))
            return _Plan(box(-0.42, -0.4, 0.42, 0.74), _paired(track), _paired(*treads))
        case "hover":
            body = _mirrored((0.38, -0.4), (0.76, 0.5), (0.64, 0.7), (0, 0.66))
            return _Plan(body, _paired(paint.rounded((0.12, 0.4, 0.38, 0.92), 0.08)), none)
        case "walker":
            legs = (
                [(0.3, 0.14), (0.64, -0.04), (0.84, 0.14)],
                [(0.2, 0.4), (0.54, 0.48), (0.5, 0.74)],
            )
            gear = _paired(*(LineString(leg).buffer(0.095) for leg in legs))
            return _Plan(_mirrored((0.4, -0.4), (0.4, 0.4), (0.2, 0.68)), gear, none)
        case "aircraft":
            body = _mirrored(
                (0.36, -0.4), (0.3, 0.4), (0.1, 0.6), (0.1, 0.74), (0.34, 0.8), (0.3, 0.95)
            )
            blades = (LineString([(0.52, 0.2 - y), (0.84, 0.2 + y)]) for y in (-0.16, 0.16))
            return _Plan(body, _paired(paint.disc((0.68, 0.2), 0.29)), _paired(*blades))
        case "gun":
            trail = LineString([(0, 0), (0.56, 0.66)]).buffer(0.13)
            return _Plan(box(-0.88, -0.3, 0.88, -0.06), _paired(trail), none)


def _nose(build: Build) -> Polygon:
    return _mirrored((0, -0.86 if build.armed else -0.99), (0.62, -0.27))


def _barrel(build: Build) -> Polygon:
    return box(-0.04, -0.97, 0.04, 0) if build.armed else Polygon()


def _whole(build: Build, plan: _Plan) -> BaseGeometry:
    return shapely.union_all([plan.body, plan.gear, _nose(build), _barrel(build)])


@lru_cache(maxsize=1024)
def corners(build: Build) -> Floats:
    """Return the corners of a line drawn taut around a hull at the origin."""
    whole = _whole(build, _plan(build.outline))
    return shapely.get_coordinates(build.placed(whole.convex_hull).simplify(0.3))


def hull(build: Build, livery: Livery) -> Image:
    """Return a hull with nothing written on it."""
    middle = build.radius + 7
    picture = paint.sprite(2 * middle, 2 * middle)
    plan = _plan(build.outline)
    parts = (_whole(build, plan), *plan, _nose(build), _barrel(build))
    whole, body, gear, detail, nose, barrel = (build.placed(part, middle) for part in parts)
    if livery.dashes:
        cloak = whole.convex_hull.buffer(_RIM)
        paint.edged(picture, cloak, palette.WHITE, palette.WHITE, _RIM)
        paint.stroke(picture, paint.dashes(cloak.boundary, 7, 10), livery.dashes, 4.5)
    else:
        paint.fill(picture, affinity.translate(whole, 1, 1.5).buffer(_RIM + 1), palette.INK, 0.4)
        paint.fill(picture, whole.buffer(_RIM), livery.rim)
    paint.fill(picture, gear, livery.gear)
    paint.stroke(picture, detail, livery.rim, build.radius / 24)
    paint.fill(picture, body, livery.body)
    paint.fill(picture, nose, livery.nose)
    paint.edged(picture, barrel, palette.SLATE, livery.nose, 2.5)
    return picture
