"""Which pixels a shape covers. The work goes by its outline, and not by the box around it."""

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely.geometry.base import BaseGeometry

Geometries = NDArray[np.object_]
#: One geometry, or an array of them to be treated as one.
Shapes = BaseGeometry | Geometries
Whole = NDArray[np.int32]

#: Each pixel is sampled this many times across, and as many down.
_FINE = 4
#: The coverage of a pixel that is wholly inside.
FULL = _FINE * _FINE


def singles(shapes: Shapes) -> Geometries:
    """Return the single points, lines and polygons that make up some shapes."""
    parts = np.array(shapes, dtype=object, ndmin=1)
    while (shapely.get_type_id(parts) >= shapely.GeometryType.MULTIPOINT.value).any():
        parts = shapely.get_parts(parts)
    return parts


def runs(shapes: Shapes, width: int, height: int) -> tuple[Whole, Whole, Whole]:
    """Return the start, length and coverage of each run of pixels, counted row after row."""
    rows, columns, turns = _crossings(shapes, width, height)
    # Coverage changes by part of a crossing in its own pixel, and by the rest in the next.
    pixels, rest = rows // _FINE * width + columns // _FINE, columns % _FINE * turns
    # Each change rides in the low bits of its pixel, so that one sort orders both.
    own, following = (pixels << 4) + turns * _FINE - rest, ((pixels + 1) << 4) + rest
    changes = np.sort(np.concatenate([own, following]) + _FINE)
    starts = changes >> 4
    coverage = np.abs(((changes[:-1] & 15) - _FINE).cumsum(dtype=np.int32))
    lengths = starts[1:] - starts[:-1]
    covered = ((lengths > 0) & (coverage > 0)).nonzero()
    return starts[covered], lengths[covered], np.minimum(coverage[covered], FULL)


def spread(starts: Whole, lengths: Whole) -> Whole:
    """Return every number in some ranges."""
    shifts: Whole = (starts - lengths.cumsum(dtype=np.int32) + lengths).repeat(lengths)
    shifts += np.arange(len(shifts), dtype=np.int32)
    return shifts


def _crossings(shapes: Shapes, width: int, height: int) -> tuple[Whole, Whole, Whole]:
    """Return the row and column of each sample where an edge crosses, and which way it goes."""
    rings = shapely.get_rings(shapely.orient_polygons(singles(shapes)))
    corners, ring = shapely.get_coordinates(rings, return_index=True)
    x, y = corners[:, 0] * _FINE + 0.5, corners[:, 1] * _FINE - 0.5
    row = np.ceil(y).clip(0, height * _FINE).astype(np.int32)
    rise = (row[1:] - row[:-1]) * (ring[1:] == ring[:-1])
    (a,) = rise.nonzero()
    b, rise = a + 1, rise[a]
    counts, slope = np.abs(rise), (x[b] - x[a]) / (y[b] - y[a])
    rows = spread(np.minimum(row[a], row[b]), counts)
    across = (x[a] - y[a] * slope).repeat(counts) + rows * slope.repeat(counts)
    return rows, across.clip(0, width * _FINE).astype(np.int32), np.sign(rise).repeat(counts)
