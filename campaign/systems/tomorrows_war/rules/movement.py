"""Where a unit can go, and by what way."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import COHESION, Body, Trait, Unit
from campaign.systems.tomorrows_war.ground import ALOFT
from campaign.systems.tomorrows_war.populace import Mob
from campaign.systems.tomorrows_war.rules import cover, footing, speed
from campaign.systems.tomorrows_war.rules.footing import Mover
from campaign.systems.tomorrows_war.vehicles import Wreck
from campaign.table import discs, grid, paths, places
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path
from campaign.table.routes import Router
from campaign.table.survey import GRAZE, Floats
from campaign.table.terrain import Edge, Feature

#: The moves of ordinary infantry.
TACTICAL, RAPID = speed.ON_FOOT

#: How clear of another token a place on offer is, in inches.
_ELBOW_ROOM = 0.1


def crowding(battle: Battle, unit: Unit, point: Point) -> Unit | Mob | Wreck | None:
    """Return another unit, a mob or a wreck that would be under this one's token at a point."""
    others = _others(battle, unit)
    return next(
        (o for o in others if math.dist(o.at, point) < o.radius + unit.radius - SLACK), None
    )


def has_room(battle: Battle, unit: Unit, point: Point) -> bool:
    """Return whether a unit could stand at a point."""
    return _clear_of(_discs(unit, _others(battle, unit), -SLACK), battle, unit, point)


def free_ground(battle: Battle, unit: Unit) -> BaseGeometry:
    """Return the ground on which a unit could stand."""
    taken = _discs(unit, _others(battle, unit), _ELBOW_ROOM)
    return footing.room(battle.ground, taken, speed.footing_of(unit))


def around(battle: Battle, unit: Unit, other: Body, gap: float = COHESION / 2) -> list[Point]:
    """Return places where a unit would be in contact with another, with no obstacle between."""
    ring = _ring(unit, other, gap)
    return [at for at in ring if has_room(battle, unit, at) and not _walled(battle, at, other.at)]


def edge_point(battle: Battle, unit: Unit, edge: Edge) -> Point:
    """Return the nearest place at which a unit would be touching an edge of the table."""
    strip = battle.table.edge(edge).buffer(unit.radius)
    return places.nearest(strip & free_ground(battle, unit), unit.at) or unit.at


def hazards(battle: Battle, path: Path) -> list[Feature]:
    """Return what has to be swum or climbed along a path."""
    if len(path) < 2:
        return []
    line = shapely.LineString(path)
    obstacles = battle.ground.obstacles("impassable")
    return [feature for feature, shape in obstacles if (line & shape).length > 2 * GRAZE]


def nears_the_enemy(battle: Battle, unit: Unit, point: Point) -> bool:
    """Return whether a point is closer to any enemy than a unit is to the nearest."""
    enemies = battle.fighting(1 - unit.side)
    gap = min(map(unit.range_to, enemies), default=0)
    return any(math.dist(point, enemy.at) < gap for enemy in enemies)


def off_limits(battle: Battle, unit: Unit, point: Point) -> str:
    """Return why a unit may not choose to end a move at a point. Empty if it may."""
    if unit.turn.recovering and nears_the_enemy(battle, unit, point):
        return "is recovering from being Shaken, and may move only away from the enemy"
    if {"crossed-wires", "garbled"} & set(unit.marks):
        here, there = cover.surroundings(battle.ground, unit, [unit.at, point])
        if here.grade or not there.grade:
            return "has garbled orders, and may move only to get into cover"
    return ""


class Reach:
    """A unit's moves from where it stands. Build it from a view, so that secrets bar nothing."""

    def __init__(self, battle: Battle, unit: Unit, limit: float = math.inf) -> None:
        self.battle = battle
        self.unit = unit
        swims: tuple[Trait, ...] = ("swimmers",) if marks.has(unit, "amphibious") else ()
        self._mover = Mover(
            unit.at, unit.radius, swims if unit.hull else unit.traits, speed.gait(unit)
        )
        self.slowed_by = footing.slowed_by(battle.ground, self._mover)
        self.tactical, rapid = speed.speeds(unit)
        slow = self.slowed_by or (unit.dependents and not unit.vehicle)
        self.limit = min(limit, self.tactical if slow else rapid)

    @property
    def steps(self) -> Sequence[float]:
        """The distances offered for a move in a direction."""
        tactical = min(self.tactical, 2 * RAPID)
        return sorted({2, 4, tactical, 1.5 * tactical, 2 * tactical})

    @property
    def can_move(self) -> bool:
        return any(next(self.along(way, self.steps), None) for way in grid.COMPASS.values())

    def path(self, *points: Point) -> Path | None:
        """Return the shortest way through some points, at a Tactical pace if that is enough."""
        battle, unit, end = self.battle, self.unit, points[-1]
        if math.dist(unit.at, end) > self.limit + len(points) * SLACK:
            return None
        if not _clear_of(self._crowd, battle, unit, end) or off_limits(battle, unit, end):
            return None
        ways = (router.through(points) for router in self.routers)
        return next((way for way in ways if way), None)

    def least_seen(self, path: Path, watchers: Callable[[Floats], Floats]) -> Path:
        """Return the way to the same place, at the same pace, that the fewest enemies can see."""
        return self.routers[speed.is_rapid(self.unit, path)].least_seen(path[-1], watchers) or path

    def to_contact(self, other: Body) -> Path | None:
        """Return the shortest way into contact with another unit, a mob or a wreck."""
        unit = self.unit
        if unit.range_to(other) > self.limit + unit.radius + other.radius + COHESION:
            return None
        if unit.touches(other) and not _walled(self.battle, unit.at, other.at):
            return (unit.at,)
        best, shortest = None, self.limit + SLACK
        for point in sorted(_ring(unit, other), key=lambda p: math.dist(unit.at, p)):
            way = self.path(point) if math.dist(unit.at, point) < shortest else None
            if way and paths.length(way) < shortest and not _walled(self.battle, point, other.at):
                best, shortest = way, paths.length(way)
        return best

    def behind(self, wreck: Wreck, threat: Point) -> Path | None:
        """Return the way to the side of a wreck that is away from a threat."""
        gap = wreck.radius + self.unit.radius + COHESION / 2
        return self.path(grid.rounded(grid.heading(wreck.at, grid.bearing(threat, wreck.at), gap)))

    def along(self, bearing: float, distances: Sequence[float]) -> Iterator[tuple[float, Path]]:
        """Yield the way to each of some distances on a bearing that can be reached."""
        for distance in distances:
            if way := self.path(grid.rounded(grid.heading(self.unit.at, bearing, distance))):
                yield distance, way

    def farthest(self, bearing: float) -> Path | None:
        """Return the longest move on a bearing, in whole inches."""
        return next((way for _, way in self.along(bearing, range(int(self.limit), 0, -1))), None)

    def toward(self, goal: Point, distance: float) -> Path | None:
        """Return a move of up to some distance along the way to a goal that may be far off."""
        journey = footing.journeys(self.battle.ground, self.unit.at, self._mover.gait).shortest(
            goal
        )
        if journey is None:
            return None
        distance = min(distance, paths.length(journey) + SLACK)
        marks = [distance - SLACK, *range(math.ceil(distance) - 1, 0, -1)]
        ways = (self.path(paths.point_at(journey, mark)) for mark in marks)
        return next((way for way in ways if way), None)

    @cached_property
    def free(self) -> BaseGeometry:
        return free_ground(self.battle, self.unit)

    @cached_property
    def routers(self) -> list[Router]:
        """One for Tactical moves, and one for Rapid moves if the unit can make them."""
        unit, ground = self.unit, self.battle.ground
        # A mob may have come to stand on a hidden unit, which must still be able to leave.
        mobs = (m for m in self.battle.mobs if unit.range_to(m) >= m.radius + unit.radius - SLACK)
        bodies: list[Unit | Mob] = [*self.battle.fighting(1 - unit.side), *mobs]
        bodies = [] if self._mover.gait in ALOFT else bodies
        near = discs.within(_discs(unit, bodies, -_ELBOW_ROOM), unit.at, self.limit)
        routers = [footing.walks(ground, self._mover, min(self.limit, self.tactical), near)]
        if self.limit > self.tactical:
            routers.append(footing.runs(ground, self._mover, self.limit, near))
        return routers

    @cached_property
    def _crowd(self) -> Sequence[Disc]:
        """The tokens that are near enough to take a place that it could reach."""
        others = _discs(self.unit, _others(self.battle, self.unit), -SLACK)
        return discs.within(others, self.unit.at, self.limit + 1)


def _clear_of(crowd: Sequence[Disc], battle: Battle, unit: Unit, point: Point) -> bool:
    return (
        battle.table.holds(point)
        and all(math.dist(at, point) >= radius for at, radius in crowd)
        and not shapely.contains_xy(battle.ground.closed_to(speed.footing_of(unit)), *point)
    )


def _ring(unit: Unit, other: Body, gap: float = COHESION / 2) -> list[Point]:
    reach = Disc(other.at, unit.radius + other.radius + gap)
    return discs.rim(reach, unit.position or other.at)


def _walled(battle: Battle, start: Point, end: Point) -> bool:
    return bool(battle.ground.impassable.intersects(shapely.linestrings([start, end])))


def _discs(unit: Unit, bodies: Sequence[Body], margin: float) -> tuple[Disc, ...]:
    return tuple(Disc(body.at, body.radius + unit.radius + margin) for body in bodies)


def _others(battle: Battle, unit: Unit) -> list[Unit | Mob | Wreck]:
    units = (other for other in battle.on_table if other.id != unit.id)
    return [*units, *battle.mobs, *(wreck for wreck in battle.wrecks if wreck.position)]
