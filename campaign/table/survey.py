"""What straight lines cross, for many lines at once."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely import Polygon

from campaign.table.grid import Point

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]

#: A line that only brushes a feature by less than this many inches does not cross it.
GRAZE = 0.02
#: Lines are measured in batches of about this many line-and-edge pairs, to bound memory.
_BATCH = 200_000


@dataclass(frozen=True)
class Survey:
    """Lines against shapes. The tables have a row per line and a column per shape."""

    lengths: Floats
    inside: Floats
    starts_in: Flags
    ends_in: Flags

    @property
    def touches(self) -> Flags:
        return self.inside > GRAZE


class Surveyor:
    """Measures how far lines run inside each of a fixed list of shapes."""

    def __init__(self, shapes: Sequence[Polygon]) -> None:
        self.shapes = np.array(shapes, dtype=object)
        edges = [(np.empty((0, 2)), np.empty((0, 2)), np.empty(0, dtype=np.intp))]
        for index, shape in enumerate(shapes):
            oriented = shapely.orient_polygons(shape)
            for ring in (oriented.exterior, *oriented.interiors):
                corners = shapely.get_coordinates(ring)
                edges.append((corners[:-1], corners[1:], np.full(len(corners) - 1, index)))
        self._tails, self._heads, self._owners = map(np.concatenate, zip(*edges, strict=True))

    def gaps(self, point: Point) -> Floats:
        """Return the distance from a point to each shape: 0 for those that hold it."""
        return np.asarray(shapely.distance(self.shapes, shapely.Point(point)), dtype=float)

    def gaps_from(self, points: ArrayLike) -> Floats:
        """Return the gaps of several points, a row to each."""
        origins = np.asarray(shapely.points(np.asarray(points, dtype=float).reshape(-1, 2)))
        return np.asarray(shapely.distance(origins[:, None], self.shapes), dtype=float)

    def survey(self, starts: ArrayLike, ends: ArrayLike) -> Survey:
        """Measure lines. Either argument may be one point, shared by every line."""
        a, b = np.broadcast_arrays(
            np.asarray(starts, dtype=float).reshape(-1, 2),
            np.asarray(ends, dtype=float).reshape(-1, 2),
        )
        # Always measure west to east, so that a line along an edge reads the same both ways.
        flip = ((a[:, 0] > b[:, 0]) | ((a[:, 0] == b[:, 0]) & (a[:, 1] > b[:, 1])))[:, None]
        west, east = np.where(flip, b, a), np.where(flip, a, b)
        size = max(1, _BATCH // max(1, len(self._owners)))
        batches = [
            self._measure(west[first : first + size], east[first : first + size])
            for first in range(0, max(1, len(west)), size)
        ]
        share, west_in, east_in = map(np.concatenate, zip(*batches, strict=True))
        lengths = np.hypot(*(b - a).T)
        return Survey(
            lengths=lengths,
            inside=share * lengths[:, None],
            starts_in=np.where(flip, east_in, west_in),
            ends_in=np.where(flip, west_in, east_in),
        )

    def _measure(self, a: Floats, b: Floats) -> tuple[Floats, Flags, Flags]:
        """Follow each endless line through the edges, adding an exit and subtracting an entry."""
        along = b - a
        along[~along.any(axis=1)] = (1e-6, 0)
        normal = np.stack([-along[:, 1], along[:, 0]], axis=1)
        offset = (normal * a).sum(axis=1)[:, None]
        tail_side = normal[:, :1] * self._tails[:, 0] + normal[:, 1:] * self._tails[:, 1] - offset
        head_side = normal[:, :1] * self._heads[:, 0] + normal[:, 1:] * self._heads[:, 1] - offset
        line, edge = np.nonzero((tail_side > 0) != (head_side > 0))
        tail, head = tail_side[line, edge], head_side[line, edge]
        share = (tail / (tail - head))[:, None]
        met = self._tails[edge] + share * (self._heads[edge] - self._tails[edge])
        at = ((met - a[line]) * along[line]).sum(axis=1) / (along[line] ** 2).sum(axis=1)
        exits = np.where(head > 0, 1.0, -1.0)
        cell = line * len(self.shapes) + self._owners[edge]

        def total(weights: Floats) -> Floats:
            sums = np.bincount(cell, weights, minlength=len(a) * len(self.shapes))
            return sums.reshape(len(a), len(self.shapes)).astype(float)

        return (
            total(exits * np.clip(at, 0, 1)),
            total(exits * (at >= 0)) > 0,
            total(exits * (at > 1)) > 0,
        )
