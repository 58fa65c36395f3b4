"""A path is the points a unit passes through, from where it starts to where it ends."""

import math
from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numpy.typing import ArrayLike

from campaign.memo import remembered
from campaign.table.grid import Point, rounded
from campaign.table.survey import Floats

Path = tuple[Point, ...]

#: How far apart, in inches, a path is sampled when asking who can see it.
STRIDE = 0.5
#: Distances this close are equal: saved points are rounded, and no one measures finer.
SLACK = 0.01


def length(path: Sequence[Point]) -> float:
    """Return the inches from one end of a path to the other."""
    return sum(math.dist(a, b) for a, b in pairwise(path))


def points_at(path: Path, distances: ArrayLike) -> Floats:
    """Return the points at these distances along a path, stopping at its ends."""
    corners = np.asarray(path, dtype=float)
    marks = np.concatenate([[0], np.hypot(*np.diff(corners, axis=0).T).cumsum()])
    along = np.asarray(distances, dtype=float)
    return np.stack([np.interp(along, marks, corners[:, axis]) for axis in (0, 1)], axis=-1)


def point_at(path: Path, distance: float) -> Point:
    """Return the point at a distance along a path."""
    x, y = points_at(path, distance)
    return rounded((x, y))


def strides(path: Path) -> list[float]:
    """Return the distances at which to sample a path, with both its ends."""
    total = length(path)
    return [step * STRIDE for step in range(math.ceil((total - SLACK) / STRIDE))] + [total]


@remembered(64)
def sampled(path: Path) -> tuple[Sequence[float], Floats]:
    """Return a path's strides, and the point at each."""
    marks = strides(path)
    return marks, points_at(path, marks)


def between(path: Path, start: float, end: float) -> Path:
    """Return the part of a path between two distances. A part of no length is one point."""
    end = min(end, length(path))
    if end - start < SLACK:
        return (point_at(path, end),)
    corners = (p for i, p in enumerate(path) if start + SLACK < length(path[: i + 1]) < end - SLACK)
    return (point_at(path, start), *corners, point_at(path, end))
