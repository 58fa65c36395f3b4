"""What the ground is like, and what it does to those who cross it."""

from collections.abc import Mapping
from typing import Literal, NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.dice.stream import Dice
from campaign.kit import placing
from campaign.kit.ground import Nature
from campaign.systems.platoon_scale.battle import Battle
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.rules.dice import D10, Die, Tally
from campaign.systems.platoon_scale.rules.movement import Stride
from campaign.table import paths
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path
from campaign.table.terrain import Feature, Kind

Mishap = Literal["clear", "stuck", "immobilized", "damaged"]

FOOTING = Tally("safe on", 3)
WIDEST_JUMP = 3
#: What comes of a stunt, by its successes.
STUNTS = (
    "they fall",
    "they think better of it, and stop",
    "they get over, and stop",
    "they get over, and go on",
)
#: How far past the edge of some ground a unit is when it has entered it, or is clear of it.
_TOE = 0.1
_CLIMBS = ("cliff", "high-wall")
_ON_FOOT: dict[str, Literal["impassable"]] = {"vehicle": "impassable"}

NATURES: Mapping[Kind, Nature] = {
    "rough": Nature(going="slow"),
    "stream": Nature(going="slow"),
    "ford": Nature(going="slow"),
    "river": Nature(going="impassable"),
    "cliff": Nature(going="impassable"),
    "foliage": Nature(cover=1),
    "fence": Nature(cover=1),
    "light-woods": Nature(cover=1),
    "woods": Nature(cover=1, going="slow", blocks_sight=True),
    "dense-woods": Nature(cover=1, going="slow", gaits={**_ON_FOOT}, blocks_sight=True),
    "wall": Nature(cover=2, going="slow"),
    "sandbags": Nature(cover=2, going="slow"),
    "rubble": Nature(cover=2, going="slow"),
    "high-wall": Nature(cover=2, going="impassable", blocks_sight=True),
    "building": Nature(cover=2, gaits={**_ON_FOOT}, blocks_sight=True),
    "trench": Nature(cover=3, gaits={"vehicle": "slow"}),
    "bunker": Nature(cover=3, gaits={**_ON_FOOT}, blocks_sight=True),
}


class Obstacle(NamedTuple):
    """What a stunt gets over, and how far along its path it begins and ends."""

    feature: Feature
    start: float
    end: float


def danger_at(battle: Battle, point: Point) -> Feature | None:
    """Return the worst dangerous feature that holds a point."""
    found = [feature for feature, nature in battle.ground.at(point) if nature.dangerous]
    return max(found, key=lambda feature: battle.hazards.get(feature.name, 0), default=None)


def risks(unit: Unit) -> tuple[str, ...]:
    """Return the sorts of ground that a vehicle must roll for when it enters them."""
    if unit.mobility in ("tracked", "wheeled"):
        return "difficult", "dangerous"
    return ("dangerous",) if unit.mobility in ("skimmer", "mech") else ()


def perils(battle: Battle, unit: Unit, path: Path) -> dict[str, float]:
    """Return how far along a path a vehicle meets each sort of ground that it must roll for."""
    areas = {}
    if "difficult" in risks(unit):
        areas["difficult"] = battle.ground.area("slow", unit.gait)
    if "dangerous" in risks(unit):
        both = zip(battle.table.features, battle.natures, strict=True)
        areas["dangerous"] = shapely.union_all([f.shape for f, n in both if n.dangerous])
    spans = {sort: _span(path, area) for sort, area in areas.items()}
    return {sort: span[0] + _TOE for sort, span in spans.items() if span}


def roll_for(dice: Dice, unit: Unit, sort: str) -> tuple[Mishap, str]:
    """Roll for a vehicle in some sort of ground. Return what comes of it, and the dice in words."""
    return _roll_difficult(dice) if sort == "difficult" else _roll_dangerous(dice, unit)


def _roll_difficult(dice: Dice) -> tuple[Mishap, str]:
    if (face := dice.roll(D10)) > 1:
        return "stuck" if face <= 3 else "clear", f"{face} (caught on 1 to 3)"
    again = dice.roll(D10)
    return "immobilized" if again == 1 else "stuck", f"1, then {again}"


def _roll_dangerous(dice: Dice, unit: Unit) -> tuple[Mishap, str]:
    """Roll for a vehicle in dangerous terrain. One that is already immobilized fares worse."""
    worst = 2 if unit.mobility == "skimmer" else 3
    roll = Tally("D10", dice.roll(D10)).plus(-(unit.hull.battered if unit.hull else 0), "battered")
    said = f"{roll} (caught on {worst} or less)"
    if roll.total > worst:
        return "clear", said
    if unit.immobilized:
        return "damaged", said
    if roll.total > 1:
        return "immobilized", said
    again = dice.roll(D10)
    return "damaged" if again == 1 else "immobilized", f"{said}, then {again}"


def roll_stunt(dice: Dice, quality: Tally) -> list[Die]:
    """Roll for a stunt."""
    return [Die.rolled(dice, quality) for _ in STUNTS[1:]]


def obstacle(battle: Battle, unit: Unit, path: Path) -> Obstacle | None:
    """Return the one thing on a path that it takes a stunt to cross, if it can be crossed."""
    barred, found = battle.ground.area("impassable", unit.gait), []
    for feature, nature in zip(battle.table.features, battle.natures, strict=True):
        if nature.going_for(unit.gait) == "impassable" and (
            span := _span(path, feature.shape & barred)
        ):
            found.append(Obstacle(feature, *span))
    if len(found) != 1:
        return None
    [over], widest = found, WIDEST_JUMP * battle.house.model_height
    fits = over.feature.kind in _CLIMBS or over.end - over.start <= widest + SLACK
    return Obstacle(over.feature, over.start - _TOE, over.end + _TOE) if fits else None


def saves_for_a_fall(battle: Battle, feature: Feature) -> int:
    """Return the saves that each figure takes: one for every two of its heights, at least one."""
    levels = max(1, feature.height) if feature.kind in _CLIMBS else feature.height
    return max(1, int(levels * battle.house.level_height / battle.house.model_height) // 2)


class Vault(Stride):
    """The straight moves that take a unit over one obstacle."""

    def path(self, *points: Point, meeting: object = None) -> Path | None:
        battle, unit, way = self.battle, self.unit, (self.unit.at, *points)
        if not battle.ground.inches_in(way, "impassable", unit.gait):
            return None
        if self.cost(way) > self.limit + SLACK or not placing.has_room(battle, unit, way[-1]):
            return None
        if any(self.too_near((x, y)) for x, y in paths.sampled(way)[1]):
            return None
        return way if obstacle(battle, unit, way) else None

    @property
    def possible(self) -> bool:
        barred = self.battle.ground.area("impassable", self.unit.gait)
        return bool(barred.dwithin(shapely.Point(self.unit.at), self.limit)) and self.can_move


def _span(path: Path, area: BaseGeometry) -> tuple[float, float] | None:
    """Return how far along a path it first enters an area, and last leaves it."""
    if len(path) < 2 or (inside := (line := shapely.LineString(path)) & area).length <= _TOE / 2:
        return None
    marks = shapely.line_locate_point(line, shapely.points(shapely.get_coordinates(inside)))
    return float(marks.min()), float(marks.max())
