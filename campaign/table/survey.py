"""What straight lines cross, for many lines at once."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from shapely import Polygon

from campaign.table.grid import Point

Floats = NDArray[np.float64]
Flags = NDArray[np.bool_]
Indices = NDArray[np.intp]
Size = TypeVar("Size", float, Floats)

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
        tails, ring = corners[joined], ring[joined]
        closes = np.diff(ring, append=-1) != 0
        steps = np.where(closes, 1 - np.bincount(ring)[ring], 1)
        self._edges = _Edges(tails, steps, owners[ring], len(shapes))
        self._boxes = _box(*shapely.bounds(self.shapes).T)

    def gaps(self, point: Point) -> Floats:
        """Return the distance from a point to each shape: 0 for those that hold it."""
        return np.asarray(shapely.distance(self.shapes, shapely.Point(point)), dtype=float)

    def gaps_from(self, points: ArrayLike, among: Flags | None = None) -> Floats:
        """Return the gaps of several points, a row to each. For `among`, see `survey`."""
        shapes = self.shapes if among is None else self.shapes[among]
        origins = np.asarray(shapely.points(np.asarray(points, dtype=float).reshape(-1, 2)))
        return np.asarray(shapely.distance(origins[:, None], shapes), dtype=float)

    def near(self, starts: ArrayLike, ends: ArrayLike) -> Flags:
        """Flag the shapes that any of some lines may meet. It is quick, and errs toward yes."""
        (ax, ay, a_wide, a_deep), (bx, by, b_wide, b_deep) = _box_round(starts), _box_round(ends)
        x, y, wide, deep = self._boxes
        x, y = x - (ax + bx) / 2, y - (ay + by) / 2
        wide, deep = wide + (max(a_wide, b_wide) + GRAZE), deep + (max(a_deep, b_deep) + GRAZE)
        dx, dy = bx - ax, by - ay
        beside = abs(x * dy - y * dx) <= wide * abs(dy) + deep * abs(dx)
        abreast = (abs(x) <= wide + abs(dx) / 2) & (abs(y) <= deep + abs(dy) / 2)
        return np.asarray(beside & abreast)

    def survey(self, starts: ArrayLike, ends: ArrayLike, among: Flags | None = None) -> Survey:
        """Measure lines. Either argument may be one point, shared by every line.

        With `among`, only the shapes that it flags are measured, and only they have columns.
        """
        edges = self._edges if among is None else self._edges.of(among)
        a, b = np.broadcast_arrays(
            np.asarray(starts, dtype=float).reshape(-1, 2),
            np.asarray(ends, dtype=float).reshape(-1, 2),
        )
        # Always measure west to east, so that a line along an edge reads the same both ways.
        flip = ((a[:, 0] > b[:, 0]) | ((a[:, 0] == b[:, 0]) & (a[:, 1] > b[:, 1])))[:, None]
        west, east = np.where(flip, b, a), np.where(flip, a, b)
        size = max(1, _BATCH // max(1, len(edges.owners)))
        batches = [
            edges.measure(west[first : first + size], east[first : first + size])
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


@dataclass(frozen=True)
class _Edges:
    """The edges of so many shapes, each with the number of the shape that owns it."""

    tails: Floats
    #: How many places on in the list the next edge of the same outline is.
    steps: Indices
    owners: Indices
    shapes: int

    def of(self, among: Flags) -> "_Edges":
        kept = np.nonzero(among[self.owners])[0]
        numbers = among.cumsum() - 1
        return _Edges(
            self.tails[kept], self.steps[kept], numbers[self.owners[kept]], int(among.sum())
        )

    def measure(self, a: Floats, b: Floats) -> tuple[Floats, Flags, Flags]:
        """Follow each endless line through the edges, adding an exit and subtracting an entry."""
        along = b - a
        along[~along.any(axis=1)] = (1e-6, 0)
        normal = np.stack([-along[:, 1], along[:, 0]], axis=1)
        offset = (normal * a).sum(axis=1)[:, None]
        side = normal[:, :1] * self.tails[:, 0] + normal[:, 1:] * self.tails[:, 1] - offset
        left, following = side > 0, np.arange(len(self.steps)) + self.steps
        line, edge = np.divmod(np.flatnonzero(left != left[:, following]), len(following))
        tail, head = side[line, edge], side[line, following[edge]]
        tails, heads = self.tails[edge], self.tails[following[edge]]
        met = tails + (tail / (tail - head))[:, None] * (heads - tails)
        at = ((met - a[line]) * along[line]).sum(axis=1) / (along[line] ** 2).sum(axis=1)
        exits = np.where(head > 0, 1.0, -1.0)
        cell = line * self.shapes + self.owners[edge]

        def total(weights: Floats) -> Floats:
            sums = np.bincount(cell, weights, minlength=len(a) * self.shapes)
            return sums.reshape(len(a), self.shapes).astype(float)

        return (
            total(exits * np.clip(at, 0, 1)),
            total(exits * (at >= 0)) > 0,
            total(exits * (at > 1)) > 0,
        )


def _box_round(points: ArrayLike) -> tuple[float, float, float, float]:
    xs, ys = np.asarray(points, dtype=float).reshape(-1, 2).T.tolist()
    return _box(min(xs), min(ys), max(xs), max(ys)) if xs else (0, 0, 0, 0)


def _box(west: Size, north: Size, east: Size, south: Size) -> tuple[Size, Size, Size, Size]:
    """Return the centre of a box, and half its width and depth."""
    return (west + east) / 2, (north + south) / 2, (east - west) / 2, (south - north) / 2
