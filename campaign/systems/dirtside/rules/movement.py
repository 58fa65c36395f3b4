"""Where a unit can go: the ways open to its guide, and what they cost."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property
from itertools import groupby

import numpy as np
import shapely
import shapely.ops
from shapely.geometry.base import BaseGeometry

from campaign.kit.reach import Reach
from campaign.memo import remembered_of
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.country import Country
from campaign.systems.dirtside.elements import Stand, guide
from campaign.systems.dirtside.forces import BROKEN, Unit
from campaign.systems.dirtside.mobility import EASY, IMPASSABLE, NORMAL, ROADLESS, Pace
from campaign.table import grid, paths, places
from campaign.table.grid import Point
from campaign.table.paths import SLACK, STRIDE, Path
from campaign.table.routes import Router
from campaign.table.terrain import TABLES

#: The share of its movement factors that a unit must use to evade.
_EVASION = 0.75
_FAR = 1000.0
_RAY = 6
#: How far outside a wood a vehicle that has left it turns.
_TREELINE = 0.15


def mobile(unit: Unit) -> list[Stand]:
    """Return a unit's tokens that can move."""
    return [s for s in unit.stands if s.lead.factor and s.lead.altitude != "landed"]


def pace(unit: Unit, stand: Stand, *, travelling: bool) -> Pace:
    """Return a token's pace. Only one that will not fight, and is not Under Fire, can hurry."""
    if not travelling or unit.under_fire:
        return "combat"
    return "run" if stand.lead.design and stand.lead.design.drivetrain.runs else "travel"


def nearest_enemy(view: Battle, side: int, point: Point) -> Point | None:
    """Return where the enemy token or hidden marker nearest to a point is."""
    tokens = [disc.at for enemy in view.shown(1 - side) for disc in enemy.footprints]
    tokens += [blip.at for blip in view.blips if blip.side != side]
    return min(tokens, key=lambda at: math.dist(at, point), default=None)


def advances(view: Battle, side: int, start: Point, end: Point) -> bool:
    """Return whether a move ends nearer to the enemy who was closest."""
    return _nearer(nearest_enemy(view, side, start), start, end)


def _nearer(enemy: Point | None, start: Point, end: Point) -> bool:
    return enemy is not None and math.dist(end, enemy) < math.dist(start, enemy) - SLACK


def held_back(view: Battle, unit: Unit) -> str:
    """Return why a unit may not advance, if it may not."""
    if unit.confidence <= BROKEN and not unit.dismounted:
        return "is Broken"
    stalled = unit.side in view.leaderless and not (unit.advancing or unit.cybertank)
    return "has no new orders, with its command unit lost" * stalled


def in_cover(view: Battle, stand: Stand, point: Point) -> bool:
    """Return whether a token at a point would have cover from some side."""
    return view.dug_in(point) or bool(view.ground.shelter(point, stand.radius))


def exposes(view: Battle, stand: Stand, path: Path) -> bool:
    """Return whether a path takes a token out of cover, if only on its way to more."""
    points = (grid.rounded(at) for at in paths.sampled(path)[1])
    return in_cover(view, stand, stand.at) and not all(in_cover(view, stand, at) for at in points)


def evasive(stand: Stand, inches: float) -> bool:
    """Return whether a token that goes so far is fast enough to evade."""
    return inches >= _EVASION * stand.lead.factor - SLACK


class Drive(Reach):
    """The moves open to some tokens of a unit, as found by the one that the rest keep station on.

    A cost is in movement factors, doubled if there is Easy going, so that no inch costs under 1.
    """

    battle: Battle

    def __init__(
        self,
        view: Battle,
        unit: Unit,
        share: float = 1,
        *,
        travelling: bool = False,
        stands: Sequence[Stand] | None = None,
        onward: Point | None = None,
    ) -> None:
        """It has a `share` of its move to use, and may have to go `onward` toward some point."""
        self.platoon, self.share, self.travelling, self.onward = unit, share, travelling, onward
        self.stands = mobile(unit) if stands is None else list(stands)
        self.guide = guide(self.stands or unit.stands)
        self.going = view.ground.going(self.guide.lead.gait)
        self.pace = pace(unit, self.guide, travelling=travelling)
        hurries = self.pace == "run" or (self.pace == "travel" and EASY in self.going.areas)
        self.scale = 2 if hurries else 1
        limit = self.allowance(self.guide) * self.scale if self.stands else 0
        super().__init__(view, unit.alone(self.guide), limit)
        self.room = view.room(unit)
        moving = {stand.key for stand in self.stands}
        self.room.taken += [stand.disc for stand in unit.stands if stand.key not in moving]

    def allowance(self, stand: Stand) -> float:
        """Return the movement factors that a token has to use."""
        return stand.lead.factor * self.share

    def cost(self, path: Path) -> float:
        return self.factors(self.guide, path) * self.scale

    def factors(self, stand: Stand, path: Path) -> float:
        """Return what a path costs a token. A whole move always pays for a very short one."""
        rate = pace(self.platoon, stand, travelling=self.travelling)
        cost = self.battle.ground.going(stand.lead.gait).cost(path, rate)
        short = self.share >= 1 and paths.length(path) <= self.battle.house.least_move + SLACK
        return min(cost, self.allowance(stand)) if short and cost < IMPASSABLE else cost

    def cut(self, stand: Stand, path: Path, factors: float) -> Path:
        """Return as much of a path as some movement factors take a token along."""
        rate = pace(self.platoon, stand, travelling=self.travelling)
        far = self.battle.ground.going(stand.lead.gait).afford(path, factors, rate)
        if far < (short := self.battle.house.least_move):
            least = paths.between(path, 0, short)
            far = short if self.factors(stand, least) <= factors + SLACK else far
        return path if far >= paths.length(path) - SLACK else paths.between(path, 0, far)

    def too_near(self, point: Point, meeting: object = None) -> None:
        """Any token may pass by any other."""

    def objection(self, point: Point) -> str:
        """Return why it may not end a move at a point, however it gets there."""
        start = self.guide.at
        if self.onward and math.dist(point, self.onward) >= math.dist(start, self.onward):
            return "must follow through toward the nearest objective"
        why, enemy = self._held_back
        return f"{why}, so may not advance" if _nearer(enemy, start, point) else ""

    def path(self, *points: Point, meeting: object = None) -> Path | None:
        direct = (self.guide.at, *points)
        if paths.length(direct) > self.limit + SLACK or not self._may_end_at(points[-1]):
            return None
        if self.cost(direct) > self.limit / 2:
            direct = min(self._ways(points), key=self.cost)
        return direct if self.cost(direct) <= self.limit + SLACK else None

    def journey(self, goal: Point) -> Path:
        """Return the cheapest way to a goal, however far. With none, it is a straight line."""
        return min(self._ways([goal]), key=lambda way: self.going.cost(way, self.pace))

    def toward(self, goal: Point, allowance: float | None = None) -> Path | None:
        factors = (self.limit if allowance is None else allowance) / self.scale
        return self.ending_well(self.cut(self.guide, self.journey(goal), factors))

    def ending_well(self, path: Path) -> Path | None:
        """Return a path, cut back until it ends where the guide may stand."""
        if (far := paths.length(path)) < STRIDE or self.objection(path[-1]):
            return None
        if self._may_end_at(path[-1]):
            return path
        marks = np.arange(far, STRIDE, -STRIDE / 2)
        ends = zip(marks.tolist(), paths.points_at(path, marks).tolist(), strict=True)
        mark = next((mark for mark, end in ends if self._may_end_at(grid.rounded(end))), None)
        return None if mark is None else paths.between(path, 0, mark)

    def can_evade(self, path: Path) -> bool:
        """Return whether the whole unit is nimble, and has a whole move that is long and smooth."""
        stands = self.platoon.stands
        nimble = all(s.lead.design and s.lead.design.drivetrain.evades for s in stands)
        smooth = all(going <= NORMAL for _, going in self.going.stretches(path))
        whole = self.share >= 1 and len(self.stands) == len(stands)
        return nimble and whole and smooth and evasive(self.guide, paths.length(path))

    def area(self) -> BaseGeometry:
        start, factors = self.guide.at, self.allowance(self.guide)
        rays = ((start, grid.heading(start, way, self.limit)) for way in range(0, 360, _RAY))
        fan = shapely.Polygon([self.cut(self.guide, ray, factors)[-1] for ray in rays])
        return fan.buffer(0) & self.battle.table.area

    @cached_property
    def _held_back(self) -> tuple[str, Point | None]:
        """Why it may not advance, and on whom."""
        view, why = self.battle, held_back(self.battle, self.platoon)
        return why, nearest_enemy(view, self.platoon.side, self.guide.at) if why else None

    def _may_end_at(self, point: Point) -> bool:
        return self.room.fits(self.guide, point) and not self.objection(point)

    def _ways(self, points: Sequence[Point]) -> Iterator[Path]:
        """Yield the straight way, and those round bad ground or by road that may be cheaper."""
        ground, start, gait = self.battle.ground, self.guide.at, self.gait
        yield (straight := (start, *points))
        worst = max((going for _, going in self.going.stretches(straight)), default=NORMAL)
        if worst == IMPASSABLE and (way := detour(ground, start, points, gait)):
            yield way
        slow = worst > max(NORMAL, self.going.open)
        if slow and (way := _round_slow_ground(ground, start, gait).through(points)):
            yield way
        roads_help = self.going.open > (EASY if self.pace == "travel" else NORMAL) or slow
        if len(points) == 1 and roads_help and gait not in ROADLESS:
            yield from _by_road(ground, start, points[0])


def detour(ground: Country, start: Point, points: Sequence[Point], gait: str) -> Path | None:
    """Return the way round what a gait cannot cross. It goes straight out of a wood, and in."""
    woods, free = ground.going(gait).woods, _clear_of_woods(ground, gait)
    out, back = (
        places.nearest(free, at) or at if shapely.intersects_xy(woods, *at) else at
        for at in (start, points[-1])
    )
    way = _round_barriers(ground, out, gait).through([*points[:-1], back])
    return way and tuple(at for at, _ in groupby([start, *way, points[-1]]))


@remembered_of(16 * TABLES)
def _clear_of_woods(ground: Country, gait: str) -> BaseGeometry:
    return ground.open_to(gait) - ground.going(gait).woods.buffer(_TREELINE)


@remembered_of(256)
def _round_barriers(ground: Country, start: Point, gait: str) -> Router:
    barred = [*ground.shapes("impassable", gait), ground.going(gait).woods]
    return Router(ground.table, start, barred, _FAR)


@remembered_of(256)
def _round_slow_ground(ground: Country, start: Point, gait: str) -> Router:
    barred = [*ground.shapes("impassable", gait), *ground.shapes("slow", gait)]
    return Router(ground.table, start, barred, _FAR)


def _by_road(ground: Country, start: Point, end: Point) -> Iterator[Path]:
    for feature, terrain in zip(ground.table.features, ground.terrains, strict=True):
        if feature.is_line and terrain in ("road", "highway"):
            road = shapely.LineString(feature.points)
            on, off = (road.project(shapely.Point(at)) for at in (start, end))
            if abs(on - off) > 2:
                stretch = shapely.ops.substring(road, on, off).coords
                along = [grid.rounded((x, y)) for x, y in stretch]
                if all(map(ground.table.holds, along)):
                    yield tuple(dict.fromkeys([start, *along, end]))
