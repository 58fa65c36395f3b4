"""A table being built on, and where an item will fit."""

from random import Random

import numpy as np
import shapely
from shapely import LineString

from campaign.table.generator.pieces import STRONGPOINTS, Piece, Points, corners, pairs
from campaign.table.survey import Flags, Floats

#: The inches kept clear: along the table's edge, beside a road, and between two items.
_MARGIN, _VERGE, _GAP = 1.05, 0.3, 1.95
#: How far from a road an item's front stands.
_SETBACK = 0.65
#: No strongpoint is centred this near to a centre line, so each is plainly in one quadrant.
_OFF_CENTRE = 2.1
#: How far an item may be from the site that it was meant for.
_STRAY = 5.5
_LONGEST_TRACK = 11
#: Positions are tested so many at a time, as one of the first few usually fits.
_BATCH = 16

_NUDGES = np.array(
    [z for x in range(-5, 6) for y in range(-5, 6) if abs(z := complex(x, y)) < _STRAY]
)


class Plot:
    """The pieces placed so far. Items face the nearest road, and keep clear of each other."""

    def __init__(self, width: int, depth: int, network: list[Piece], rng: Random) -> None:
        self.size = complex(width, depth)
        self.pieces: list[Piece] = []
        self._rng = rng
        #: The ground under each item or route, and the same with the gap that it needs.
        self._taken: list[shapely.Geometry] = []
        self._berths: list[shapely.Geometry] = []
        for piece in network:
            self._take([piece], piece.shape, _VERGE)
        kerbs = [_kerbs(piece) for piece in network if piece.kind == "road"]
        self._middles, self._fronts, self._turns = map(np.concatenate, zip(*kerbs, strict=True))

    def from_road(self, site: complex) -> float:
        return float(abs(self._middles - site).min())

    def corners(self) -> int:
        return sum(len(piece.points) * (2 if piece.width else 1) for piece in self.pieces)

    def crowded(self, points: Points) -> Flags:
        """Return which points are on something, or too near it to build on."""
        inside = shapely.contains_xy(np.array(self._berths)[:, None], points.real, points.imag)
        return np.asarray(inside.any(axis=0))

    def room(self, points: Points) -> Floats:
        """Return roughly how far some points are from the table's edge, or anything on it."""
        rims = corners(shapely.segmentize(self._taken, 2))
        gaps = abs(points - rims[:, None]).min(axis=0) * ~self.crowded(points)
        return np.asarray(np.minimum(gaps, self._inset(points)))

    def place(
        self,
        item: list[Piece],
        site: complex,
        *,
        roadside: bool = False,
        strongpoints: int = 0,
        flat: bool = False,
    ) -> list[Piece]:
        """Add an item as near to a site as it fits, and return its pieces, or none.

        So many of its strongpoints must be in the site's quadrant. A flat item needs little room.
        """
        if self._rng.random() < 0.5:
            item = [Piece(p.kind, p.role, -p.points.conj(), p.width, p.height) for p in item]
        hull = _hull(item)
        origins, turns = self._poses(hull, site, roadside)
        outlines = origins[:, None] + turns[:, None] * hull
        centres = np.array([piece.centre for piece in item if piece.kind in STRONGPOINTS])
        fits = self._inset(outlines).min(axis=1) >= _MARGIN
        fits &= self._quartered(origins[:, None] + turns[:, None] * centres, site, strongpoints)
        best = self._first_clear(outlines[fits], flat)
        if best is None:
            return []
        placed = [piece.moved(origins[fits][best], turns[fits][best]) for piece in item]
        self._take(placed, shapely.Polygon(pairs(outlines[fits][best])), _VERGE if flat else _GAP)
        return placed

    def link(self, building: Piece) -> None:
        """Run a track to a building from the nearest road, if it needs one and the way is clear."""
        doors = (building.points + np.roll(building.points, 1)) / 2
        spans = abs(doors[:, None] - self._middles)
        door, kerb = np.unravel_index(spans.argmin(), spans.shape)
        if not 3 < spans.min() < _LONGEST_TRACK:
            return
        start, end = self._middles[kerb], doors[door]
        end += 0.15 * (start - end) / abs(start - end)
        track = Piece("road", "track", np.array([start, end]).round(2), 0.8)
        met = [p for p in self.pieces if p.shape.intersects(track.shape)]
        if [p.kind for p in met] == ["road"] and self._inset(track.points).min() > 1:
            self._take([track], track.shape, _VERGE)

    def _take(self, pieces: list[Piece], ground: shapely.Geometry, gap: float) -> None:
        self.pieces += pieces
        self._taken.append(ground)
        self._berths.append(shapely.buffer(ground, gap, quad_segs=2))
        shapely.prepare([ground, self._berths[-1]])

    def _first_clear(self, outlines: Points, flat: bool) -> int | None:
        """Return the index of the first outline that is clear of everything, if any is."""
        zones = np.array(self._taken if flat else self._berths)[:, None]
        for start in range(0, len(outlines), _BATCH):
            shapes = shapely.polygons(pairs(outlines[start : start + _BATCH]))
            met = shapely.dwithin(zones, shapes, 0.5) if flat else shapely.intersects(zones, shapes)
            if not (blocked := met.any(axis=0)).all():
                return start + int(blocked.argmin())
        return None

    def _poses(self, hull: Points, site: complex, roadside: bool) -> tuple[Points, Points]:
        """Return the ways to move and turn an outline so that it is near a site, nearest first."""
        across = (hull.real.min() + hull.real.max()) / 2
        middle = complex(across, (hull.imag.min() + hull.imag.max()) / 2)
        if roadside:
            turns = self._turns
            origins = self._fronts - turns * complex(across, hull.imag.min())
        else:
            facing = self._turns[abs(self._fronts - site).argmin()]
            turns = np.repeat([facing, facing * 1j], len(_NUDGES))
            origins = site + np.tile(_NUDGES, 2) - turns * middle
        strays = abs(origins + turns * middle - site)
        order = np.argsort(strays.round(3), kind="stable")[: (strays < _STRAY).sum()]
        return origins[order], turns[order]

    def _inset(self, points: Points) -> Floats:
        nearer = np.minimum(pairs(points), pairs(self.size - points))
        return np.minimum(nearer[..., 0], nearer[..., 1])

    def _quartered(self, centres: Points, site: complex, least: int) -> Flags:
        """Return which rows of centres avoid the centre lines, with enough in a site's quadrant."""
        offsets = pairs(centres - self.size / 2)
        home = (offsets * pairs(np.array(site - self.size / 2)) > 0).all(axis=-1)
        clear = (abs(offsets) >= _OFF_CENTRE).all(axis=(1, 2))
        return np.asarray(clear & (home.sum(axis=1) >= least))


def _hull(item: list[Piece]) -> Points:
    """Return the convex outline that holds an item."""
    points = [corners(piece.shape) if piece.width else piece.points for piece in item]
    return corners(shapely.convex_hull(shapely.linestrings(pairs(np.concatenate(points)))))


def _kerbs(road: Piece) -> tuple[Points, Points, Points]:
    """Return points along a road, where an item beside each would stand, and how it would turn."""
    line = LineString(pairs(road.points))
    steps = corners(shapely.line_interpolate_point(line, np.arange(0, line.length, 0.5)))
    ahead = steps[4:] - steps[:-4]
    turns = np.concatenate([ahead, -ahead]) / np.tile(abs(ahead), 2)
    middles = np.tile(steps[2:-2], 2)
    return middles, middles + turns * 1j * (road.width / 2 + _SETBACK), turns
