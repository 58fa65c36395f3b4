"""The roads and streams, which are laid first and which the scenery is fitted around."""

from random import Random

import numpy as np
import shapely
from shapely import LineString

from campaign.table.generator.pieces import Piece, Points, corners, pairs
from campaign.table.generator.themes import Theme

#: There is a main road, and something that meets it, to about this many inches of table.
_SPACING = 34
#: Routes run on past the edge, so that one that leaves at a slant is not seen to end.
_BEYOND = 0.6
#: Curves are simplified to this many inches, to save corners.
_TOLERANCE = 0.13


def network(theme: Theme, width: int, depth: int, wet: bool, rng: Random) -> list[Piece]:
    """Return main roads from edge to edge, the lanes that meet them, and any stream."""
    turned = rng.random() < 0.5
    length, breadth = (depth, width) if turned else (width, depth)
    mains = [
        _course(complex(-_BEYOND, start), complex(length + _BEYOND, end), theme.winding, rng)
        for start, end in _bands(breadth, theme.slant, rng)
    ]
    pieces = [Piece("road", "road", main, 1.6) for main in mains]
    crossings = _bands(length, theme.slant, rng)
    valley = rng.randrange(len(crossings))
    for index, (start, end) in enumerate(crossings):
        north, south = complex(start, -_BEYOND), complex(end, breadth + _BEYOND)
        if wet and index == valley:
            stream = _course(north, south, 2.4, rng)
            pieces.append(Piece("stream", "stream", stream, 1.1))
            pieces += [_bridge(theme, main, stream) for main in mains]
        else:
            lanes = _lanes(theme, north, south, mains, length / len(crossings), rng)
            pieces += [Piece("road", "lane", lane, 1.2) for lane in lanes]
    if turned:
        return [Piece(p.kind, p.role, 1j * p.points.conj(), p.width) for p in pieces]
    return pieces


def _bands(side: int, slant: float, rng: Random) -> list[tuple[float, float]]:
    """Return where some routes start and end along a side, each in a band of its own."""
    count = max(1, round(side / _SPACING))
    band = side / count
    routes = [
        (index + rng.uniform(0.42, 0.58), rng.uniform(-slant, slant)) for index in range(count)
    ]
    return [((middle - lean) * band, (middle + lean) * band) for middle, lean in routes]


def _lanes(
    theme: Theme, north: complex, south: complex, mains: list[Points], band: float, rng: Random
) -> list[Points]:
    """Return a lane right across the table, or two that leave a main road at different points."""
    if rng.random() < 0.3:
        return [_course(north, south, theme.winding, rng)]
    main = rng.choice(mains)
    middle = (north.real + south.real) / 2
    stagger = rng.choice((-1, 1)) * rng.uniform(0.1, 0.2) * band
    lanes = []
    for edge, x in ((north, middle + stagger), (south, middle - stagger)):
        junction = complex(x, np.interp(x, main.real, main.imag))
        end = complex(x + (edge.real - middle) / 2, edge.imag)
        lanes.append(_course(junction, end, theme.winding * 0.6, rng))
    return lanes


def _course(start: complex, end: complex, winding: float, rng: Random) -> Points:
    """Return a smooth line that swings to either side by up to some inches."""
    legs = max(2, round(abs(end - start) / 9))
    line: Points = np.linspace(start, end, legs + 1, dtype=np.complex128)
    side = rng.choice((1j, -1j)) * (end - start) / abs(end - start)
    line[1:-1] += [side * (-1) ** n * winding * rng.uniform(0.2, 1) for n in range(legs - 1)]
    for _ in range(3):
        cuts = line[:-1, None] + np.diff(line)[:, None] * [0.25, 0.75]
        line = np.array([start, *cuts.ravel(), end])
    return corners(LineString(pairs(line)).simplify(_TOLERANCE)).round(2)


def _bridge(theme: Theme, road: Points, stream: Points) -> Piece:
    line = LineString(pairs(road))
    along = line.project((line & LineString(pairs(stream))).centroid)
    ends = corners(shapely.line_interpolate_point(line, [along - 1.9, along + 1.9]))
    return Piece(theme.crossing, theme.crossing, ends.round(2), 2.3)
