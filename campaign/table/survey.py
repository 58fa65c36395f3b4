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
Indices = NDArray[np.intp]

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
        rings, owners = shapely.get_rings(shapely.orient_polygons(self.shapes), return_index=True)
        corners, ring = shapely.get_coordinates(rings, return_index=True)
        joined = np.nonzero(ring[:-1] == ring[1:])[0]
        self._tails, self._heads = corners[joined], corners[joined + 1]
        self._edge_counts = np.bincount(owners[ring[joined]], minlength=len(shapes))
        self._last_edges = self._edge_counts.cumsum()
        west, north, east, south = shapely.bounds(self.shapes).T
        self._centres = (west + east) / 2, (north + south) / 2
        self._radii = np.hypot(east - west, south - north) / 2 + GRAZE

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
        size = max(1, _BATCH // max(1, len(self._tails)))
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
        line, shape, edge = self._edges_near(a, along)
        (x, y), (dx, dy) = a[line].T, along[line].T
        offset = dx * y - dy * x
        tail = dx * self._tails[edge, 1] - dy * self._tails[edge, 0] - offset
        head = dx * self._heads[edge, 1] - dy * self._heads[edge, 0] - offset
        cut = np.nonzero((tail > 0) != (head > 0))[0]
        line, edge, tail, head = line[cut], edge[cut], tail[cut], head[cut]
        share = (tail / (tail - head))[:, None]
        met = self._tails[edge] + share * (self._heads[edge] - self._tails[edge])
        at = ((met - a[line]) * along[line]).sum(axis=1) / (along[line] ** 2).sum(axis=1)
        exits = np.where(head > 0, 1.0, -1.0)
        cell = line * len(self.shapes) + shape[cut]

        def total(weights: Floats) -> Floats:
            sums = np.bincount(cell, weights, minlength=len(a) * len(self.shapes))
            return sums.reshape(len(a), len(self.shapes)).astype(float)

        return (
            total(exits * np.clip(at, 0, 1)),
            total(exits * (at >= 0)) > 0,
            total(exits * (at > 1)) > 0,
        )

    def _edges_near(self, a: Floats, along: Floats) -> tuple[Indices, Indices, Indices]:
        """Pair each line with every edge of the shapes whose enclosing circles it may meet."""
        length = np.hypot(along[:, :1], along[:, 1:])
        middle, way = a + along / 2, along / length
        x, y = self._centres[0] - middle[:, :1], self._centres[1] - middle[:, 1:]
        aside, ahead = x * way[:, 1:] - y * way[:, :1], x * way[:, :1] + y * way[:, 1:]
        near = (abs(aside) <= self._radii) & (abs(ahead) <= self._radii + length / 2)
        line, shape = np.nonzero(near)
        counts = self._edge_counts[shape]
        starts = (self._last_edges[shape] - counts.cumsum()).repeat(counts)
        return line.repeat(counts), shape.repeat(counts), starts + np.arange(len(starts))
