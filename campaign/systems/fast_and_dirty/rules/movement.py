"""How far a unit can go, what the ground costs it, and the moves that the rules make for it."""

import math
from collections.abc import Iterator

import shapely

from campaign.dice.pool import Reason
from campaign.kit import placing
from campaign.kit.actions import first_of
from campaign.kit.ground import AIR
from campaign.kit.pieces import Piece
from campaign.kit.reach import Reach
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Journey
from campaign.systems.fast_and_dirty.country import CLIMBING, MIRED
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.ratings import applying, total
from campaign.systems.fast_and_dirty.rules import morale, sight
from campaign.table import grid, paths, places
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path

MOVE, RUSH, CHARGE, RETIRE, SCOOT = "move", "rush", "charge", "retire", "scoot"
#: In inches: the move of troops, what a charge adds, and the gap kept from an enemy without one.
RATE, CHARGE_BONUS, STAND_OFF = 6, 4, 0.5
STRAIGHT = "Straight back"
#: The degrees by which a fall-back may turn aside, the least first.
_ASIDE = (0, 30, -30, 60, -60)


def modifiers(battle: Battle, unit: Unit, pace: str) -> list[Reason]:
    """Return what is added to a unit's basic move."""
    lost = sum(not figure.fit for figure in unit.crew) * unit.burdened
    slowed = not unit.vehicle and morale.marker(battle, unit)
    core = applying((slowed, -2, "Under Fire"), (lost, -lost, "crew lost"))
    return [*core, *points.RATE(Journey(battle, unit, pace))]


def allowance(battle: Battle, unit: Unit, pace: str = MOVE) -> float:
    """Return the inches that a unit has at some pace. A vehicle falls back at Standard speed."""
    extra = total(modifiers(battle, unit, pace))
    if unit.hull:
        inches = battle.house.speed(unit.hull.mobility)[pace in (RUSH, RETIRE)] + extra
    else:
        inches = (RATE + extra) * (2 if pace == RUSH else 1)
    usual = points.ALLOWANCE(Journey(battle, unit, pace), max(0, inches))
    return usual + CHARGE_BONUS * (pace == CHARGE)


def rooted(battle: Battle, unit: Unit) -> str:
    """Return why a unit does not move even to fall back, if it does not."""
    return first_of(
        (not unit.fit, "has no one on their feet"),
        (unit.disabled, "is out of action"),
        (unit.immobilized, "is immobilized"),
    ) or points.ROOTED(Case(battle, unit))


def stuck(battle: Battle, unit: Unit) -> str:
    """Return why a unit cannot choose to move, if it cannot."""
    pinned = "is Pinned" * (morale.marker(battle, unit) == "pinned")
    return rooted(battle, unit) or pinned or points.CANNOT_MOVE(Case(battle, unit))


def clearance(battle: Battle, unit: Unit, at: Point) -> float:
    """Return the inches from a point to the nearest known enemy."""
    enemies = (enemy for enemy in battle.enemies(unit) if not enemy.hidden)
    return min((math.dist(at, enemy.at) for enemy in enemies), default=math.inf)


def heads_away(battle: Battle, unit: Unit, path: Path) -> bool:
    """Return whether a move ends farther from the enemy than it starts."""
    return clearance(battle, unit, path[-1]) >= clearance(battle, unit, path[0]) + SLACK


class Stride(Reach):
    """A move over the ground, at some pace."""

    battle: Battle
    unit: Unit

    def __init__(
        self,
        battle: Battle,
        unit: Unit,
        pace: str = MOVE,
        limit: float | None = None,
        gait: str | None = None,
    ) -> None:
        limit = allowance(battle, unit, pace) if limit is None else limit
        warps = unit.hull is not None and unit.hull.mobility == "warp"
        super().__init__(battle, unit, limit, stand_off=STAND_OFF, gait=AIR if warps else gait)
        self.pace = pace

    def cost(self, path: Path) -> float:
        journey, length = Journey(self.battle, self.unit, self.pace, path), paths.length(path)
        if self.gait == AIR:
            return points.COST(journey, length)
        extra = self._driving(path) if self.unit.vehicle else self._walking(journey)
        return points.COST(journey, length + extra)

    def path(self, *through: Point, meeting: Piece | None = None) -> Path | None:
        way = super().path(*through, meeting=meeting)
        return None if way is None or self.objection(way) else way

    def objection(self, path: Path) -> str:
        """Return why the unit may not go by a path that is within its reach, if it may not."""
        battle, unit = self.battle, self.unit
        if self.pace == RUSH and not unit.vehicle and morale.marker(battle, unit):
            sheltered = sight.shelter(battle, unit.imagined(path[-1]))
            if not (sheltered or heads_away(battle, unit, path)):
                return "is Under Fire, so rushes only into cover or away from the enemy"
        return points.CANNOT_GO(Journey(battle, unit, self.pace, path))

    def cut(self, path: Path, inches: float) -> Path:
        """Return as much of a path as so many inches pay for."""
        if self.cost(path) <= inches + SLACK:
            return path
        parts = (paths.between(path, 0, mark) for mark in reversed(paths.strides(path)))
        return next((part for part in parts if self.cost(part) <= inches + SLACK), path[:1])

    def _walking(self, journey: Journey) -> float:
        ground, path, extra = self.battle.ground, journey.path, 0.0
        if not points.IGNORES_GOING(Case(self.battle, self.unit)):
            extra += ground.inches_in(path, "slow", self.gait) + ground.inches_in(
                path, "slow", MIRED
            )
        if not points.IGNORES_OBSTACLES(journey):
            extra += ground.obstacles_crossed(path, self.gait) + 2 * ground.obstacles_crossed(
                path, CLIMBING
            )
        return extra

    def _driving(self, path: Path) -> float:
        """To fall back through difficult ground, it slows to Cautious speed."""
        battle, ground, hull = self.battle, self.battle.ground, self.unit.hull
        assert hull is not None
        length, mire = paths.length(path), ground.inches_in(path, "slow", MIRED)
        off_road = max(0, length - ground.on_roads(path) - mire) if hull.mobility == "wheel" else 0
        extra = off_road + 2 * mire
        if self.pace in (RUSH, RETIRE) and ground.inches_in(path, "slow", self.gait):
            slowly = self.pace == RETIRE and length + extra <= allowance(battle, self.unit) + SLACK
            return extra if slowly else math.inf
        return extra


def anywhere(battle: Battle, unit: Unit) -> Stride:
    """Return a move to any place on the table."""
    far = math.ceil(math.hypot(battle.table.width, battle.table.depth))
    return Stride(battle, unit, SCOOT, far, AIR)


def away(reach: Reach, origin: Point) -> Path | None:
    """Return the longest straight move away from a point, turning aside only if it must."""
    at = reach.unit.at
    for turn in (*_ASIDE, 85, -85):
        bearing = grid.bearing(origin, at) + turn
        for far in (reach.limit, *range(math.ceil(reach.limit) - 1, int(reach.limit / 2), -1)):
            end = grid.rounded(grid.heading(at, bearing, far))
            if far and (way := reach.path(end)) and len(way) == 2:
                return way
    return None


def thrown_back(battle: Battle, unit: Unit, origin: Point, inches: float) -> Path | None:
    """Return a fall-back of so many inches, which pays nothing for the going."""
    if rooted(battle, unit):
        return None
    reaches = (Reach(battle, unit, far, stand_off=STAND_OFF) for far in (inches, inches / 2))
    return next(filter(None, (away(reach, origin) for reach in reaches)), None)


def ways_back(battle: Battle, unit: Unit, origin: Point, inches: float) -> dict[str, Path]:
    """Return the fall-backs that end in better cover, the best first, and the straight one."""
    if not (straight := thrown_back(battle, unit, origin, inches)):
        return {}

    def shelter(way: Path) -> int:
        return sight.cover(battle, origin, unit.imagined(way[-1]))

    reach, back = Reach(battle, unit, inches, stand_off=STAND_OFF), grid.bearing(origin, unit.at)
    ways = (reach.path(grid.rounded(grid.heading(unit.at, back + t, inches))) for t in _ASIDE)
    better = [way for way in ways if way and shelter(way) > shelter(straight)]
    better.sort(key=shelter, reverse=True)
    return {places.describe(battle.table, way[-1]): way for way in better} | {STRAIGHT: straight}


def covers(stride: Stride) -> Iterator[tuple[str, Path]]:
    """Yield each piece of cover that a move can reach and the way there, the nearest first."""
    battle, unit = stride.battle, stride.unit
    free, here = placing.free_ground(battle, unit), shapely.Point(unit.at)
    spots = [
        spot
        for feature, nature in zip(battle.table.features, battle.natures, strict=True)
        if nature.cover and feature.shape.distance(here) <= stride.limit + 1
        for spot in places.spots(feature, unit.at, free, battle.front(unit.side))
    ]
    for spot in sorted(spots, key=lambda spot: math.dist(unit.at, spot.at)):
        if (way := stride.path(spot.at)) and paths.length(way) >= paths.STRIDE:
            yield spot.name, way


def improves_cover(battle: Battle, unit: Unit, path: Path) -> bool:
    """Return whether a move ends in better cover than it starts in."""
    return sight.shelter(battle, unit.imagined(path[-1])) > sight.shelter(battle, unit)


def to_better_cover(battle: Battle, unit: Unit) -> Path | None:
    """Return a move to the nearest cover that is better than a unit has."""
    ways = () if stuck(battle, unit) else covers(Stride(battle, unit))
    return next((way for _, way in ways if improves_cover(battle, unit, way)), None)


def retreats(battle: Battle, unit: Unit) -> dict[str, Path]:
    """Return the ways that a unit could fall back: to cover, the farthest first, or straight."""
    stride, enemies = Stride(battle, unit, RETIRE), battle.known_enemies(unit)
    found = [(name, way) for name, way in covers(stride) if heads_away(battle, unit, way)]
    found = sorted(found, key=lambda spot: -paths.length(spot[1]))
    far_enough = [spot for spot in found if paths.length(spot[1]) >= stride.limit / 3]
    threat = enemies[0].at if enemies else battle.front(unit.side)
    straight = away(stride, threat) or away(Stride(battle, unit, RETIRE, stride.limit / 2), threat)
    return dict(far_enough) | ({STRAIGHT: straight} if straight else {})
