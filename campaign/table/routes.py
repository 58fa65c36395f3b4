"""Finding a way across the table: the shortest, or the least seen."""

import math
from collections.abc import Callable, Sequence
from functools import cached_property

import numpy as np
import shapely
from shapely import Polygon
from shapely.geometry.base import BaseGeometry

from campaign.memo import remembered_of
from campaign.table import paths, regions
from campaign.table.grid import Point, rounded
from campaign.table.paths import SLACK, Path
from campaign.table.survey import Flags, Floats, Surveyor
from campaign.table.terrain import Table

#: How far a route keeps from the corner of what it goes round, in inches.
_CLEARANCE = 0.2
#: How far apart the detours tried for a least seen route are, in inches.
_DETOUR_SPACING = 1.0
#: A longer move than this is searched more coarsely, or the work would grow as its cube.
_FINE_UP_TO = 12.0
#: Strips of reachable ground less than twice this wide come of sampling, and are dropped.
_SLIVER = 0.15


class Router:
    """The ways from one point, round ground that cannot be crossed, up to a limit in inches."""

    def __init__(
        self, table: Table, start: Point, barred: Sequence[BaseGeometry], limit: float
    ) -> None:
        self.table = table
        self.start = start
        self.limit = limit
        parts = shapely.get_parts(np.array(barred, dtype=object))
        near = parts[shapely.distance(parts, shapely.Point(start)) < limit]
        self._barred = [part for part in near if isinstance(part, Polygon)]

    @remembered_of(4096)
    def shortest(self, end: Point) -> Path | None:
        """Return the shortest path to a point, or None if none is within the limit."""
        if math.dist(self.start, end) > self.limit + SLACK:
            return None
        if not self._barred or self._clear(np.array(self.start), np.array(end))[0]:
            return (self.start, end)
        corners, costs, ways = self._corners
        totals = costs + np.hypot(*(corners - end).T)
        totals[~self._clear(corners, np.array(end))] = np.inf
        best = int(totals.argmin())
        return (*ways[best], end) if totals[best] <= self.limit + SLACK else None

    def through(self, points: Sequence[Point]) -> Path | None:
        """Return the shortest path through some points in turn."""
        way = self.shortest(points[0])
        for point in points[1:]:
            leg = way and self.onward(way).shortest(point)
            way = (*way, *leg[1:]) if way and leg else None
        return way

    def onward(self, path: Path) -> "Router":
        """Return the ways on from the end of a path, with what is left of the limit."""
        return Router(self.table, path[-1], self._barred, self.limit - paths.length(path))

    @remembered_of(128)
    def least_seen(self, end: Point, watchers: Callable[[Floats], Floats]) -> Path | None:
        """Return the path, with at most one detour, on which the fewest inches are watched.

        `watchers` counts who can see each of some points. The shorter path wins a tie.
        """
        direct = self.shortest(end)
        if direct is None:
            return None
        scale = max(1, self.limit / _FINE_UP_TO)
        offsets = np.arange(-self.limit, self.limit, _DETOUR_SPACING * scale)
        lattice = np.stack(np.meshgrid(offsets, offsets), axis=-1).reshape(-1, 2) + self.start
        spans = np.hypot(*(lattice - self.start).T) + np.hypot(*(lattice - end).T)
        lattice = lattice[(spans <= self.limit) & self._on_table(lattice)]
        lattice = lattice[self._clear(lattice, np.array(end))]
        turns = [rounded((x, y)) for x, y in lattice.tolist()]
        straight = self._clear(np.array(self.start), np.array(turns).reshape(-1, 2))
        legs = (
            (self.start, turn) if clear else self.shortest(turn)
            for turn, clear in zip(turns, straight, strict=True)
        )
        ways = [direct, *((*leg, end) for leg in legs if leg)]
        ways = [way for way in ways if paths.length(way) <= self.limit + SLACK]
        lengths = np.array([paths.length(way) for way in ways])
        shares = np.linspace(0, 1, math.ceil(self.limit / scale / paths.STRIDE) + 1)
        samples = [paths.points_at(way, shares * n) for way, n in zip(ways, lengths, strict=True)]
        watched = watchers(np.concatenate(samples)).reshape(len(ways), -1).mean(axis=1) * lengths
        return ways[int((watched + lengths / 100).argmin())]

    def reach(self) -> BaseGeometry:
        """Return the ground that can be reached."""
        disc = shapely.Point(self.start).buffer(self.limit, quad_segs=24) & self.table.area
        if not self._barred:
            return disc
        area = disc - regions.where(disc, self._cut_off) - shapely.union_all(self._barred)
        return area.buffer(-_SLIVER).buffer(_SLIVER)

    def _cut_off(self, points: Floats) -> Flags:
        """Flag the points that are near enough as the crow flies, but not on foot."""
        lost: Flags = np.hypot(*(points - self.start).T) <= self.limit
        corners, costs, _ = self._corners
        for corner, cost in zip(corners, costs, strict=True):
            near = np.nonzero(lost & (cost + np.hypot(*(points - corner).T) <= self.limit))[0]
            lost[near[self._clear(corner, points[near])]] = False
        return lost

    @cached_property
    def _surveyor(self) -> Surveyor:
        return Surveyor(self._barred)

    @cached_property
    def _corners(self) -> tuple[Floats, Floats, list[Path]]:
        """The start and each corner worth turning at, with the cost of and way to each."""
        outlines = shapely.buffer(
            np.array(self._barred, dtype=object), _CLEARANCE, join_style="mitre", mitre_limit=2
        )
        found = np.unique(shapely.get_coordinates(outlines).round(3), axis=0)
        found = found[(np.hypot(*(found - self.start).T) < self.limit) & self._on_table(found)]
        corners = np.vstack([self.start, found])
        costs = np.full(len(corners), np.inf)
        costs[0] = 0
        ways: list[Path] = [(self.start,)] * len(corners)
        settled = np.zeros(len(corners), dtype=bool)
        while (waiting := np.where(settled, np.inf, costs)).min() < self.limit:
            here = int(waiting.argmin())
            settled[here] = True
            through = costs[here] + np.hypot(*(corners - corners[here]).T)
            better = np.nonzero((through < costs) & (through < self.limit))[0]
            for there in better[self._clear(corners[here], corners[better])]:
                costs[there] = through[there]
                ways[there] = (*ways[here], rounded(corners[there]))
        kept = np.nonzero(settled)[0] if settled.any() else np.array([0])
        return corners[kept], costs[kept], [ways[index] for index in kept]

    def _clear(self, starts: Floats, ends: Floats) -> Flags:
        near = self._surveyor.near(starts, ends)
        if not near.any():
            return np.ones(np.broadcast(starts, ends).size // 2, dtype=bool)
        return np.asarray(~self._surveyor.survey(starts, ends, near).touches.any(axis=1))

    def _on_table(self, points: Floats) -> Flags:
        inside = (points > 0) & (points < (self.table.width, self.table.depth))
        return np.asarray(inside.all(axis=1))
