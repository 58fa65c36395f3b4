"""Where a unit can go, and by what way."""

import math
from collections.abc import Callable, Iterator, Sequence
from functools import cached_property

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import COHESION, Unit
from campaign.systems.tomorrows_war.ground import SKILLS
from campaign.systems.tomorrows_war.populace import Mob
from campaign.systems.tomorrows_war.rules import cover
from campaign.table import grid, paths, places
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path
from campaign.table.routes import Router
from campaign.table.survey import GRAZE, Floats
from campaign.table.terrain import Edge, Feature

TACTICAL = 6.0
RAPID = 12.0
#: The distances offered for a move in a direction.
STEPS = (2, 4, TACTICAL, 9, RAPID)

#: How clear of another token a place on offer is, in inches.
_ELBOW_ROOM = 0.1
_FAR = 1000.0


def is_rapid(path: Path) -> bool:
    """Return whether a move is too long to be Tactical."""
    return paths.length(path) > TACTICAL + SLACK


def crowding(battle: Battle, unit: Unit, point: Point) -> Unit | Mob | None:
    """Return another unit, or a mob, that would be under this one's token at a point."""
    others = _others(battle, unit)
    return next(
        (o for o in others if math.dist(o.at, point) < o.radius + unit.radius - SLACK), None
    )


def has_room(battle: Battle, unit: Unit, point: Point) -> bool:
    """Return whether a unit could stand at a point."""
    return (
        battle.table.holds(point)
        and not shapely.contains_xy(battle.ground.impassable, *point)
        and not crowding(battle, unit, point)
    )


def free_ground(battle: Battle, unit: Unit) -> BaseGeometry:
    """Return the ground on which a unit could stand."""
    taken = [
        shapely.Point(other.at).buffer(other.radius + unit.radius + _ELBOW_ROOM, quad_segs=4)
        for other in _others(battle, unit)
    ]
    return battle.ground.standing_room - shapely.union_all(taken)


def around(battle: Battle, unit: Unit, other: Unit | Mob, gap: float = COHESION / 2) -> list[Point]:
    """Return places where a unit would be in contact with another, with no obstacle between."""
    distance = unit.radius + other.radius + gap
    facing = grid.bearing(other.at, unit.position or other.at)
    ring = (grid.heading(other.at, facing + turn, distance) for turn in range(0, 360, 30))
    return [
        point
        for point in map(grid.rounded, ring)
        if has_room(battle, unit, point)
        and not battle.ground.impassable.intersects(shapely.LineString([point, other.at]))
    ]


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


def off_limits(battle: Battle, unit: Unit, point: Point) -> str:
    """Return why a unit may not choose to end a move at a point. Empty if it may."""
    if unit.turn.recovering:
        enemies = [enemy.at for enemy in battle.fighting(1 - unit.side)]
        if any(math.dist(point, at) < math.dist(unit.at, at) for at in _nearest(enemies, unit)):
            return "is recovering from being Shaken, and may move only away from the enemy"
    if {"crossed-wires", "garbled"} & set(unit.marks):
        here, there = cover.surroundings(battle.ground, unit, [unit.at, point])
        if here.grade or not there.grade:
            return "has garbled orders, and may move only to get into cover"
    return ""


class Reach:
    """A unit's moves from where it stands. Build it from a view, so that secrets bar nothing."""

    def __init__(self, battle: Battle, unit: Unit, limit: float = RAPID) -> None:
        self.battle = battle
        self.unit = unit
        self.slowed_by = next(
            (feature for feature, shape in self._slow if shapely.contains_xy(shape, *unit.at)), None
        )
        slow = unit.dependents or self.slowed_by or "mist" in unit.marks
        self.limit = min(limit, TACTICAL) if slow else limit

    @property
    def can_move(self) -> bool:
        return any(next(self.along(bearing, STEPS), None) for bearing in grid.COMPASS.values())

    def path(self, *points: Point) -> Path | None:
        """Return the shortest way through some points, at a Tactical pace if that is enough."""
        battle, unit, end = self.battle, self.unit, points[-1]
        if not has_room(battle, unit, end) or off_limits(battle, unit, end):
            return None
        ways = (_through(router, points) for router in self.routers)
        return next((way for way in ways if way), None)

    def least_seen(self, path: Path, watchers: Callable[[Floats], Floats]) -> Path:
        """Return the way to the same place, at the same pace, that the fewest enemies can see."""
        return self.routers[is_rapid(path)].least_seen(path[-1], watchers) or path

    def to_contact(self, other: Unit | Mob) -> Path | None:
        """Return the shortest way into contact with another unit, or a mob."""
        unit = self.unit
        if unit.range_to(other) > self.limit + unit.radius + other.radius + COHESION:
            return None
        gap = shapely.LineString([unit.at, other.at])
        if unit.touches(other) and not self.battle.ground.impassable.intersects(gap):
            return (unit.at,)
        best, shortest = None, self.limit + SLACK
        for point in sorted(around(self.battle, unit, other), key=lambda p: math.dist(unit.at, p)):
            way = self.path(point) if math.dist(unit.at, point) < shortest else None
            if way and paths.length(way) < shortest:
                best, shortest = way, paths.length(way)
        return best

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
        journey = self._journeys.shortest(goal)
        if journey is None:
            return None
        marks = [distance - SLACK, *range(math.ceil(distance) - 1, 0, -1)]
        ways = (self.path(paths.point_at(journey, mark)) for mark in marks)
        return next((way for way in ways if way), None)

    @cached_property
    def free(self) -> BaseGeometry:
        return free_ground(self.battle, self.unit)

    @cached_property
    def routers(self) -> list[Router]:
        """One for Tactical moves, and one for Rapid moves if the unit can make them."""
        unit, table = self.unit, self.battle.table
        # A mob may have come to stand on a hidden unit, which must still be able to leave.
        mobs = (m for m in self.battle.mobs if unit.range_to(m) >= m.radius + unit.radius - SLACK)
        bodies: list[Unit | Mob] = [*self.battle.fighting(1 - unit.side), *mobs]
        enemies = [
            shapely.Point(body.at).buffer(body.radius + unit.radius - _ELBOW_ROOM, quad_segs=2)
            for body in bodies
        ]
        walls = self.battle.ground.obstacles("impassable")
        uncrossable = [shape for feature, shape in walls if not self._can_cross(feature, shape)]
        routers = [Router(table, unit.at, [*uncrossable, *enemies], min(self.limit, TACTICAL))]
        if self.limit > TACTICAL:
            barred = [shape for _, shape in (*walls, *self._slow)]
            routers.append(Router(table, unit.at, [*barred, *enemies], self.limit))
        return routers

    @cached_property
    def _journeys(self) -> Router:
        walls = [shape for _, shape in self.battle.ground.obstacles("impassable")]
        return Router(self.battle.table, self.unit.at, walls, _FAR)

    @cached_property
    def _slow(self) -> list[tuple[Feature, BaseGeometry]]:
        at_home = "indigenous" in self.unit.traits
        slow = self.battle.ground.obstacles("slow")
        return [(f, shape) for f, shape in slow if not (at_home and f.kind == "foliage")]

    def _can_cross(self, feature: Feature, shape: BaseGeometry) -> bool:
        """Swimmers and climbers must start at the edge of the obstacle."""
        at_its_edge = shape.distance(shapely.Point(self.unit.at)) <= self.unit.radius + COHESION
        return SKILLS.get(feature.kind) in self.unit.traits and at_its_edge


def _through(router: Router, points: Sequence[Point]) -> Path | None:
    way = router.shortest(points[0])
    for point in points[1:]:
        leg = way and router.onward(way).shortest(point)
        way = (*way, *leg[1:]) if way and leg else None
    return way


def _others(battle: Battle, unit: Unit) -> list[Unit | Mob]:
    return [*(other for other in battle.on_table if other.id != unit.id), *battle.mobs]


def _nearest(points: Sequence[Point], unit: Unit) -> list[Point]:
    return sorted(points, key=lambda point: math.dist(point, unit.at))[:1]
