"""Where a unit goes when its nerve fails."""

import math

import shapely

from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Setback, Unit
from campaign.systems.tomorrows_war.rules import cover, sight
from campaign.systems.tomorrows_war.rules.movement import RAPID, TACTICAL, Reach
from campaign.table import grid, paths, places
from campaign.table.grid import Point
from campaign.table.paths import Path


def covered(battle: Battle, unit: Unit, threat: Point) -> bool:
    """Return whether a unit has Solid Cover or better of its own, or is out of a threat's sight."""
    enemy = unit.imagined(threat)
    shelter = cover.shelter(battle.ground, enemy, unit)
    return not shelter.exposed and (shelter.grade > 0 or not sight.sees(battle.ground, enemy, unit))


def covers(reach: Reach, threat: Point) -> list[Path]:
    """Return the ways to cover that is no nearer a threat: nearest first, then nearest home."""
    battle, unit = reach.battle, reach.unit
    free = reach.free - shapely.Point(threat).buffer(math.dist(unit.at, threat))
    near = (battle.table.surveyor.gaps(unit.at) <= reach.limit + 2) & (battle.ground.cover > 0)
    ways = [
        way
        for feature, is_near in zip(battle.table.features, near, strict=True)
        if is_near
        for spot in places.spots(feature, unit.at, free, unit.at)
        if (way := reach.path(spot.at)) and covered(battle, unit.imagined(spot.at), threat)
    ]
    home = battle.table.edge(battle.sides[unit.side].edge)
    return sorted(
        ways, key=lambda way: (round(paths.length(way), 1), home.distance(shapely.Point(way[-1])))
    )


def after_setback(battle: Battle, unit: Unit, setback: Setback) -> list[Path]:
    """Return the moves open to a unit that has failed a Morale Check. With none, it stays."""
    if covered(battle, unit, setback.threat):
        return []
    if setback.pull_back:
        reach = Reach(battle, unit, TACTICAL)
        away = reach.farthest(grid.bearing(setback.threat, unit.at))
        return covers(reach, setback.threat)[:1] or ([away] if away else [])
    left = (RAPID if unit.turn.rapid else TACTICAL) - unit.turn.inches
    if left < paths.STRIDE:
        return []
    return covers(Reach(battle, unit, min(left, TACTICAL)), setback.threat)


def bolt(battle: Battle, unit: Unit) -> Path:
    """Return the way to the nearest cover away from the nearest enemy, or else straight away."""
    enemy = min(battle.fighting(1 - unit.side), key=unit.range_to, default=None)
    threat, reach = enemy.at if enemy else battle.front(unit.side), Reach(battle, unit)
    way = next(iter(covers(reach, threat)), None)
    return way or reach.farthest(grid.bearing(threat, unit.at)) or (unit.at,)


def flights(battle: Battle, unit: Unit, threat: Point, *, steady: bool) -> list[Path]:
    """Return the ways to flee a charge. A steady unit goes its whole move; another may stop."""
    if unit.dependents or unit.regrouping:
        return []
    reach = Reach(battle, unit)
    away = grid.bearing(threat, unit.at)
    runs = [way for turn in (0, -45, 45) if (way := reach.farthest(away + turn))]
    ways = runs if steady else [*covers(reach, threat), *runs]
    return [way for way in ways if math.dist(unit.at, way[-1]) > 2 * unit.radius + 1]
