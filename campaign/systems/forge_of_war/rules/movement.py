"""What moves cost, and the moves that the rules make for a unit."""

import math
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.kit import placing
from campaign.kit.ground import AIR
from campaign.kit.pieces import Piece
from campaign.kit.reach import Reach, edge_point
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules import sight
from campaign.systems.forge_of_war.rules.damage import Harm
from campaign.table import grid, paths, places
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path
from campaign.table.survey import GRAZE

#: In inches: the gap kept from an enemy, a jump, and what an obstacle and a floor cost.
STAND_OFF, JUMP, OBSTACLE, FLOOR = 2, 12, 2, 3

#: The inches along a path at which it enters something, and leaves it.
Span = tuple[float, float]


@dataclass(frozen=True)
class Going:
    """What slows a unit along one path."""

    length: float
    difficult: tuple[Span, ...] = ()
    obstacles: tuple[float, ...] = ()

    def cost(self, start: float, end: float) -> float:
        """Return what one move takes. It is halved if it touches difficult ground."""
        crossed = sum(start <= mark < end for mark in self.obstacles)
        return (end - start) * (1 + touches(self.difficult, start, end)) + OBSTACLE * crossed

    def first_move(self, allowance: float) -> float:
        """Return how far along the path one move gets."""
        left = [allowance - OBSTACLE * crossed for crossed in range(len(self.obstacles) + 1)]
        stops = [*left, *(far / 2 for far in left), *self.obstacles, self.length]
        stops += [enters for enters, _ in self.difficult]
        legal = (at for at in stops if at <= self.length and self.cost(0, at) <= allowance + SLACK)
        return max([0, *legal])


def touches(spans: tuple[Span, ...], start: float, end: float) -> bool:
    """Return whether a stretch of a path overlaps any of some others."""
    return any(min(end, leaves) - max(start, enters) > GRAZE for enters, leaves in spans)


class Stride(Reach):
    """One or two moves over the ground, made carefully or by pushing through."""

    battle: Battle
    unit: Unit

    def __init__(self, battle: Battle, unit: Unit, moves: int = 1, *, push: bool = False) -> None:
        round_buildings = unit.gait == "armour" and not push
        gait = "vehicle" if round_buildings and battle.ground.bears(unit.at, "vehicle") else None
        super().__init__(battle, unit, moves * unit.rate, stand_off=STAND_OFF, gait=gait)
        self.push = push

    def cost(self, path: Path) -> float:
        going, rate, stairs = self._going(path), self.unit.rate, FLOOR * self.unit.floor
        whole = stairs + going.cost(0, going.length)
        if whole <= rate + SLACK or stairs > rate:
            return whole
        return rate + going.cost(going.first_move(rate - stairs), going.length)

    def to_contact(self, other: Piece) -> Path | None:
        """Only infantry can get at those who are upstairs, and they pay for the climb."""
        way, floor = super().to_contact(other), self.battle.unit(other.id).floor
        if not (way and floor):
            return way
        fits = self.cost(way) + FLOOR * floor <= self.limit + SLACK
        return way if fits and self.unit.infantry else None

    def moves(self, path: Path, climbing: int = 0) -> int:
        """Return how many actions a path takes, with some floors climbed at its end."""
        return max(1, math.ceil((self.cost(path) + FLOOR * climbing - 2 * SLACK) / self.unit.rate))

    def toll(self, path: Path) -> Harm:
        """Return what a path costs in hits and markers."""
        unit, ground, going = self.unit, self.battle.ground, self._going(path)
        halfway = going.first_move(unit.rate - FLOOR * unit.floor)
        legs = ((0, halfway), (halfway, going.length))
        pushed, forced, indoors = 0, 0, 0
        if self.push:
            difficult = _spans(path, ground.area("slow", self.gait))
            pushed = sum(touches(difficult, *leg) for leg in legs)
            forced = len(self._obstacles(path)) - len(going.obstacles)
        if self.gait == "armour":
            walls = _spans(path, ground.area("impassable", "vehicle"))
            indoors = sum(touches(walls, *leg) for leg in legs)
        if unit.vehicle:
            return Harm(light=pushed + forced + indoors)
        return Harm(hits=pushed, light=forced)

    def _going(self, path: Path) -> Going:
        obstacles = self._obstacles(path)
        if self.push:
            return Going(paths.length(path), (), obstacles[self.unit.room :])
        difficult = _spans(path, self.battle.ground.area("slow", self.gait))
        return Going(paths.length(path), difficult, obstacles)

    def _obstacles(self, path: Path) -> tuple[float, ...]:
        """One that a unit starts astride has been paid for."""
        spans = _spans(path, self.battle.ground.area("obstacle", self.gait))
        return tuple(enters for enters, _ in spans if enters > SLACK)


def leap(battle: Battle, unit: Unit) -> Reach:
    """Return where a unit can jump to."""
    return Reach(battle, unit, JUMP, stand_off=STAND_OFF, gait=AIR)


def landing(battle: Battle, unit: Unit, at: Point) -> Harm:
    """Return what it costs to come down from a jump at a point."""
    # Armour drives through buildings at full speed, but they are as bad to land in for anyone.
    rough = int(shapely.contains_xy(battle.ground.area("slow", unit.gait), *at))
    if unit.vehicle:
        return Harm(light=int(rough or not battle.ground.bears(at, "vehicle")))
    return Harm(hits=rough)


def arrived(unit: Unit, path: Path, floor: int = 0, *, airborne: bool = False) -> Unit:
    """Return a copy of a unit as it would be after a move that ends on some floor."""
    far = paths.length(path)
    stairs = floor + unit.floor * (not airborne) if far else abs(floor - unit.floor)
    there = {"position": path[-1], "moved": unit.moved + far + FLOOR * stairs, "floor": floor}
    return unit.model_copy(update=there | {"deployed": False, "hiding": False, "concealed": False})


class Flight(NamedTuple):
    """A straight run, which may end off the table."""

    path: Path
    leaves: bool


def flight(battle: Battle, unit: Unit, bearing: float, distance: float) -> Flight:
    """Return a run that pays nothing for terrain, but stops at what it cannot cross."""
    line = (unit.at, grid.rounded(grid.heading(unit.at, bearing, distance)))
    reach, reached, leaves = Reach(battle, unit, distance, stand_off=STAND_OFF), 0.0, False
    for mark in paths.strides(line)[1:]:
        at = paths.point_at(line, mark)
        leaves = not battle.table.holds(at)
        if leaves or reach.too_near(at) or not battle.ground.bears(at, unit.gait):
            break
        reached = mark
    path = placing.as_far_as_there_is_room(battle, unit, paths.between(line, 0, reached))
    return Flight(path, leaves)


def away_from(unit: Unit, enemy: Unit) -> float:
    """Return the bearing directly away from an enemy."""
    return grid.bearing(enemy.at, unit.at)


def straight_back(battle: Battle, unit: Unit, bearing: float) -> Path | None:
    """Return the longest single move on a bearing."""
    ways = [way for _, way in Stride(battle, unit).along(bearing) if len(way) == 2]
    return ways[-1] if ways else None


def homeward(battle: Battle, unit: Unit, enemy: Unit) -> Path | None:
    """Return the longest move away from an enemy, and toward the unit's own edge if it can be."""
    edge = edge_point(battle, unit, battle.sides[unit.side].edge)
    home, away = grid.bearing(unit.at, edge), away_from(unit, enemy)
    turn = max(-60, min(60, grid.turn(away, home)))
    ways = (straight_back(battle, unit, away + off) for off in (turn, 0, 45, -45, 80, -80))
    return next(filter(None, ways), None)


def to_cover(battle: Battle, unit: Unit, enemies: list[Unit]) -> Path | None:
    """Return a move to or toward the nearest free cover that is no closer to some enemies."""
    stride = Stride(battle, unit)

    def margin(at: Point) -> float:
        return min(math.dist(at, enemy.at) for enemy in enemies)

    spots = sorted(_free_cover(battle, unit), key=lambda at: math.dist(unit.at, at))
    spots = [at for at in spots if sight.cover_from(battle, unit.imagined(at), enemies)]
    spots = [at for at in spots if margin(at) >= margin(unit.at) - SLACK]
    way = next(filter(None, map(stride.path, spots)), None)
    way = way or (stride.toward(spots[0]) if spots else None)
    return way if way and margin(way[-1]) >= margin(unit.at) - SLACK else None


def _free_cover(battle: Battle, unit: Unit) -> Iterator[Point]:
    ground, free = battle.ground, placing.free_ground(battle, unit)
    held = [ground.occupied(e.at, e.radius)[0] for e in battle.known_enemies(unit)]
    for number, feature in enumerate(battle.table.features):
        if battle.natures[number].cover and not any(row[number] for row in held):
            spots = places.spots(feature, unit.at, free, battle.front(unit.side))
            yield from (spot.at for spot in spots)


def _spans(path: Path, area: BaseGeometry) -> tuple[Span, ...]:
    if len(path) < 2 or not area.intersects(shapely.linestrings(path)):
        return ()
    found: list[Span] = []
    for leg in range(len(path) - 1):
        before, line = paths.length(path[: leg + 1]), shapely.linestrings(path[leg : leg + 2])
        parts = (p for p in shapely.get_parts(shapely.intersection(line, area)) if p.length > GRAZE)
        for enters, far in sorted(
            (before + p.distance(shapely.Point(path[leg])), p.length) for p in parts
        ):
            joins = bool(found) and enters - found[-1][1] < SLACK
            found.append((found.pop()[0] if joins else enters, enters + far))
    return tuple(found)
