"""Where a unit goes when its nerve fails."""

import math

import shapely

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import cover, sight, speed, standing
from campaign.systems.tomorrows_war.rules.movement import Reach, nears_the_enemy
from campaign.systems.tomorrows_war.this_turn import Setback
from campaign.table import grid, paths, places
from campaign.table.grid import Point
from campaign.table.paths import Path

#: How far from their vehicle those who leave it in a hurry may be.
BAILING = 4.0


def covered(battle: Battle, unit: Unit, threat: Point) -> bool:
    """Return whether a unit has Solid Cover or better of its own, or is out of a threat's sight."""
    enemy = unit.imagined(threat)
    shelter = cover.shelter(battle.ground, enemy, unit)
    return not shelter.exposed and (shelter.grade > 0 or not sight.sees(battle.ground, enemy, unit))


def covers(reach: Reach, threat: Point) -> list[Path]:
    """Return the ways to cover that is not toward the enemy: nearest first, then home."""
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
    lees = filter(None, (reach.behind(wreck, threat) for wreck in battle.hulks))
    ways += [way for way in lees if math.dist(way[-1], threat) >= math.dist(unit.at, threat)]
    ways = [way for way in ways if not nears_the_enemy(battle, unit, way[-1])]
    home = battle.table.edge(battle.sides[unit.side].edge)
    return sorted(
        ways, key=lambda way: (round(paths.length(way), 1), home.distance(shapely.Point(way[-1])))
    )


def after_setback(battle: Battle, unit: Unit, setback: Setback) -> list[Path]:
    """Return the moves open to a unit that has failed a Morale Check. With none, it stays."""
    tactical, rapid = speed.speeds(unit)
    if marks.has(unit, "frenzied"):
        return []
    if setback.bailing:
        return _clear_of_the_wreck(Reach(battle, unit, BAILING), setback.threat)
    if unit.hull:
        return (
            _reversing(Reach(battle, unit, tactical), setback.threat)
            if setback.pull_back and tactical
            else []
        )
    if covered(battle, unit, setback.threat):
        return []
    if setback.pull_back:
        reach = Reach(battle, unit, tactical)
        away = reach.farthest(grid.bearing(setback.threat, unit.at))
        return covers(reach, setback.threat)[:1] or ([away] if away else [])
    left = (rapid if unit.turn.rapid else tactical) - unit.turn.inches
    if left < paths.STRIDE:
        return []
    return covers(Reach(battle, unit, min(left, tactical)), setback.threat)


def bolt(battle: Battle, unit: Unit) -> Path:
    """Return the way to the nearest cover away from the nearest enemy, or else straight away."""
    enemy = min(battle.fighting(1 - unit.side), key=unit.range_to, default=None)
    threat, reach = enemy.at if enemy else battle.front(unit.side), Reach(battle, unit)
    way = next(iter(covers(reach, threat)), None)
    return way or reach.farthest(grid.bearing(threat, unit.at)) or (unit.at,)


def flights(battle: Battle, unit: Unit, threat: Point, *, steady: bool) -> list[Path]:
    """Return the ways to flee a charge. A steady unit goes its whole move; another may stop."""
    saddled = marks.has(unit, "mounted") and marks.has(unit, "riding")
    caught = (unit.hull or saddled) and not steady
    stuck = unit.regrouping or (unit.hull and standing.cannot_move(unit))
    if unit.dependents or caught or stuck or not unit.fighters:
        return []
    reach = Reach(battle, unit, speed.speeds(unit).tactical if unit.hull else math.inf)
    away = grid.bearing(threat, unit.at)
    runs = [way for turn in (0, -45, 45) if (way := reach.farthest(away + turn))]
    ways = runs if steady else [*covers(reach, threat), *runs]
    return [way for way in ways if math.dist(unit.at, way[-1]) > 2 * unit.radius + 1]


def _clear_of_the_wreck(reach: Reach, threat: Point) -> list[Path]:
    """Return the ways out of a vehicle: first to the side away from a threat, then to cover."""
    away = grid.bearing(threat, reach.unit.at)
    ways = (next(reach.along(away + turn, (2.5, BAILING)), None) for turn in (0, -45, 45, -90, 90))
    lee = [way for _, way in filter(None, ways)]
    return [*lee[:1], *covers(reach, threat), *lee[1:]]


def _reversing(reach: Reach, threat: Point) -> list[Path]:
    """Return the ways for a vehicle to back out of a threat's sight, or else straight away."""
    unit, ground = reach.unit, reach.battle.ground
    away, enemy = grid.bearing(threat, unit.at), unit.imagined(threat)
    if not sight.sees(ground, enemy, unit):
        return []
    ways = [
        way for turn in (0, -30, 30, -60, 60) for _, way in reach.along(away + turn, reach.steps)
    ]
    unseen = [way for way in ways if not sight.sees(ground, enemy, unit.imagined(way[-1]))]
    return sorted(unseen, key=paths.length) or list(filter(None, [reach.farthest(away)]))
