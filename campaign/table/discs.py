"""Round footprints, and the ground that they take up."""

import math
from collections.abc import Sequence
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.table import grid
from campaign.table.grid import Point
from campaign.table.paths import SLACK


class Disc(NamedTuple):
    """A token, a blast, or the ground that a token keeps another's centre out of."""

    at: Point
    radius: float

    def holds(self, point: Point) -> bool:
        return math.dist(self.at, point) <= self.radius + SLACK


def within(discs: Sequence[Disc], point: Point, inches: float) -> tuple[Disc, ...]:
    """Return the discs that come within some distance of a point."""
    return tuple(disc for disc in discs if math.dist(disc.at, point) <= inches + disc.radius)


def outlines(discs: Sequence[Disc], corners_a_quarter: int) -> list[BaseGeometry]:
    """Return discs as polygons. The fewer their corners, the quicker a route goes round them."""
    if not discs:
        return []
    centres, radii = zip(*discs, strict=True)
    return list(shapely.buffer(shapely.points(centres), radii, quad_segs=corners_a_quarter))


def rim(disc: Disc, toward: Point) -> list[Point]:
    """Return twelve points round a disc, starting on the side that faces some point."""
    first = grid.bearing(disc.at, toward)
    return [grid.rounded(grid.heading(disc.at, first + t, disc.radius)) for t in range(0, 360, 30)]
