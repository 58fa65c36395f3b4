"""Where a unit can go, and by what way."""

import math
from collections.abc import Iterator
from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.kit import placing
from campaign.kit.battle import AnyBattle
from campaign.kit.ground import AIR, Ground
from campaign.kit.pieces import Piece
from campaign.memo import remembered_of
from campaign.table import discs, grid, paths, places
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path
from campaign.table.routes import Router
from campaign.table.terrain import Edge

_FAR = 1000.0
#: The reach that is drawn is measured along rays so many degrees apart.
_RAY = 6


class Reach:
    """The moves open to one unit. A system says what a path costs, by overriding `cost`."""

    def __init__(
        self,
        battle: AnyBattle,
        unit: Piece,
        limit: float,
        *,
        stand_off: float = 0,
        gait: str | None = None,
    ) -> None:
        """It keeps `stand_off` inches from enemy footprints, and may go by another `gait`."""
        self.battle, self.unit, self.limit = battle, unit, limit
        self.stand_off, self.gait = stand_off, gait or unit.gait

    def cost(self, path: Path) -> float:
        """Return the inches of movement that a path takes. It is never less than its length."""
        return paths.length(path)

    def path(self, *points: Point, meeting: Piece | None = None) -> Path | None:
        """Return the cheapest way through some points, perhaps up to a unit that it is meeting."""
        end = points[-1]
        if paths.length([self.unit.at, *points]) > self.limit + SLACK:
            return None
        if self.too_near(end, meeting) or not placing.has_room(self.battle, self.unit, end):
            return None
        direct = self._router(meeting, skirting=False).through(points)
        if direct and self.cost(direct) > paths.length(direct) + SLACK:
            round_about = self._router(meeting, skirting=True).through(points)
            direct = min(direct, round_about or direct, key=self.cost)
        return direct if direct and self.cost(direct) <= self.limit + SLACK else None

    def to_contact(self, other: Piece) -> Path | None:
        """Return the cheapest way into contact with another unit."""
        unit = self.unit
        if unit.touches(other):
            return (unit.at,)
        if unit.gap_to(other) > self.limit:
            return None
        ways = (
            self.path(at, meeting=other) for at in placing.beside(self.battle, unit, other, unit.at)
        )
        return next(filter(None, ways), None)

    def toward(self, goal: Point, allowance: float | None = None) -> Path | None:
        """Return the longest move, at up to some cost, along the way to a goal that may be far."""
        allowance = self.limit if allowance is None else allowance
        journey = journeys(self.battle.ground, self.unit.at, self.gait).shortest(goal)
        journey = journey or (self.unit.at, goal)
        most = min(allowance, paths.length(journey) + SLACK)
        for mark in (most - SLACK, *range(math.ceil(most) - 1, 0, -1)):
            way = self.path(paths.point_at(journey, mark))
            if way and paths.length(way) >= paths.STRIDE and self.cost(way) <= allowance + SLACK:
                return way
        return None

    def to_edge(self, edge: Edge) -> Path | None:
        """Return a move that takes it off by an edge, if it can get that far."""
        battle, unit = self.battle, self.unit
        if placing.at_edge(battle, unit, edge, unit.at):
            return (unit.at,)
        way = self.toward(edge_point(battle, unit, edge))
        return way if way and placing.at_edge(battle, unit, edge, way[-1]) else None

    def along(self, bearing: float) -> Iterator[tuple[float, Path]]:
        """Yield the way to each of a few distances on a bearing that can be reached."""
        stride = math.ceil(self.limit / 12) or 1
        for distance in sorted({*range(stride, int(self.limit) + 1, stride), self.limit} - {0}):
            if way := self.path(grid.rounded(grid.heading(self.unit.at, bearing, distance))):
                yield distance, way

    @cached_property
    def can_move(self) -> bool:
        return any(next(self.along(way), None) for way in grid.COMPASS.values())

    def too_near(self, point: Point, meeting: Piece | None = None) -> Piece | None:
        """Return an enemy that it would be too near at a point."""
        zones = self._zones(meeting)
        return next((e for e, zone in zones if math.dist(zone.at, point) < zone.radius), None)

    def area(self) -> BaseGeometry:
        """Return the ground that it can reach, near enough to draw."""
        fan = shapely.Polygon([self._ray_end(bearing) for bearing in range(0, 360, _RAY)]).buffer(0)
        direct, round_about = (self._router(None, skirting=s).reach() for s in (False, True))
        return (fan & direct) | round_about

    def _ray_end(self, bearing: float) -> Point:
        start, near, far = self.unit.at, 0.0, 2 * self.limit
        for _ in range(6):
            middle = (near + far) / 2
            fits = self.cost((start, grid.heading(start, bearing, middle))) <= self.limit + SLACK
            near, far = (middle, far) if fits else (near, middle)
        return grid.heading(start, bearing, max(near, SLACK))

    def _zones(self, meeting: Piece | None) -> list[tuple[Piece, Disc]]:
        """Return the enemies to be kept from. One that is too near already may be got no nearer."""
        unit, zones = self.unit, []
        for enemy in self.battle.enemies(unit):
            if not enemy.hidden:
                keep = 0 if meeting and meeting.id == enemy.id else self.keeps_from(enemy)
                radius = min(enemy.radius + unit.radius + keep, unit.range_to(enemy)) - 2 * SLACK
                zones.append((enemy, Disc(enemy.at, radius)))
        return zones

    def keeps_from(self, enemy: Piece) -> float:
        """Return the inches that it must leave between its footprint and an enemy's."""
        return self.stand_off

    def _router(self, meeting: Piece | None, *, skirting: bool) -> Router:
        zones = () if self.gait == AIR else [zone for _, zone in self._zones(meeting)]
        near = discs.within(zones, self.unit.at, self.limit)
        return _router(self.battle.ground, self.unit.at, self.gait, self.limit, near, skirting)


def edge_point(battle: AnyBattle, unit: Piece, edge: Edge) -> Point:
    """Return the nearest place to a unit at which it could stand on an edge."""
    strip = battle.ground.open_to(unit.gait) & battle.table.edge(edge).buffer(1)
    return places.nearest(strip, unit.at) or battle.table.middle(edge)


@remembered_of(256)
def journeys(ground: Ground, start: Point, gait: str) -> Router:
    """Return the ways to anywhere, however many moves they take."""
    return Router(ground.table, start, ground.shapes("impassable", gait), _FAR)


@remembered_of(256)
def _router(
    ground: Ground, start: Point, gait: str, limit: float, zones: tuple[Disc, ...], skirting: bool
) -> Router:
    barred = [*ground.shapes("impassable", gait), *discs.outlines(zones, 3)]
    barred += [*ground.shapes("slow", gait), *ground.shapes("obstacle", gait)] if skirting else []
    return Router(ground.table, start, barred, limit)
