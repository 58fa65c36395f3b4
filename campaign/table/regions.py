"""Turning a test on points into an area that can be drawn."""

from collections.abc import Callable

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from campaign.table.survey import Flags, Floats

#: An area is sampled at about this many points, and never finer than a quarter inch.
_SAMPLES = 9000


def where(area: BaseGeometry, test: Callable[[Floats], Flags]) -> BaseGeometry:
    """Return the part of an area whose points pass a test, with its outline smoothed."""
    west, north, east, south = area.bounds
    cell = max(0.25, ((east - west) * (south - north) / _SAMPLES) ** 0.5)
    xs, ys = np.arange(west, east + cell, cell), np.arange(north, south + cell, cell)
    centres = np.stack(np.meshgrid(xs[:-1], ys[:-1]), axis=-1) + cell / 2
    passed = test(centres.reshape(-1, 2)).reshape(centres.shape[:2])
    changes = np.diff(np.pad(passed, ((0, 0), (1, 1))).astype(np.int8), axis=1)
    (rows, starts), (_, ends) = np.nonzero(changes == 1), np.nonzero(changes == -1)
    runs = shapely.box(xs[starts], ys[rows], xs[ends], ys[rows + 1])
    return shapely.union_all(runs).simplify(cell * 0.9).intersection(area)
