"""Making a move: setting off, getting there, and what can go wrong between."""

import math
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import compress

import numpy as np

from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war import marks, views, wording
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import COHESION, Unit
from campaign.systems.tomorrows_war.orders import Errand
from campaign.systems.tomorrows_war.procedures import custody, hindrances
from campaign.systems.tomorrows_war.procedures.nerve import check_morale
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.procedures.wounding import strike
from campaign.systems.tomorrows_war.rules import fire, morale, movement, sight, speed, standing
from campaign.systems.tomorrows_war.rules.checks import quality_check
from campaign.table import grid, paths, places
from campaign.table.grid import Point
from campaign.table.paths import Path
from campaign.table.terrain import Feature

_MISHAP = Pool.of(8, 4, "for a mishap")


def keep_pace(play: Play, unit: Unit, path: Path) -> Path:
    """Return as much of a path as a unit will try, once it has taken any checks."""
    if len(path) > 1 and not hindrances.manages_to_move(play, unit, path):
        return (unit.at,)
    if speed.is_rapid(unit, path) and not hindrances.manages_to_run(play, unit):
        return paths.between(path, 0, speed.speeds(unit).tactical)
    return path


def set_off(unit: Unit, path: Path) -> None:
    """Mark a unit as moving, from the moment that it declares the move."""
    if len(path) > 1:
        unit.turn.moved, unit.prone = True, False
        unit.turn.rapid |= speed.hurries(unit, path)
        marks.lapse(unit, "until-it-moves")


@contextmanager
def passing(unit: Unit, path: Path, distance: float) -> Iterator[None]:
    """Put a unit part of the way along a move that it has yet to make, for an exchange of fire."""
    start, facing = unit.at, unit.facing
    there = paths.point_at(path, distance) if len(path) > 1 else start
    unit.position, unit.facing = there, speed.facing_along(unit, path, distance)
    yield
    if unit.position == there:  # Or else it has been driven from a burning building.
        unit.position, unit.facing = (start, facing) if len(path) > 1 else (start, unit.facing)


def face(battle: Battle, unit: Unit, path: Path) -> float | None:
    """Return the bearing on which a hull's standing orders have it end a move, if not its own."""
    turns = unit.hull and battle.stance(unit).faces == "threat"
    return toward_the_threat(battle, unit, path[-1]) if turns else None


def toward_the_threat(battle: Battle, unit: Unit, at: Point) -> float:
    """Return the bearing of the nearest known vehicle, or else of the nearest enemy or his edge."""
    enemies = [enemy for enemy in battle.fighting(1 - unit.side) if sight.aware_of(unit, enemy)]
    nearest = min(enemies, key=lambda e: (e.hull is None, math.dist(e.at, at)), default=None)
    return round(grid.bearing(at, nearest.at if nearest else battle.front(unit.side)), 1)


def traverse(gun: Unit, toward: Point) -> None:
    """Turn a gun as far toward a point as it can go in a turn."""
    gun.facing = speed.turned(gun, grid.bearing(gun.at, toward))


def pivot(play: Play, unit: Unit, errand: Errand) -> None:
    """Turn a hull on the spot, which for a vehicle counts as moving."""
    if unit.hull is None or unit.turn.faces is None:
        return
    if unit.vehicle and (standing.cannot_move(unit) or not hindrances.manages(play, unit, "move")):
        return
    unit.facing = unit.turn.faces
    unit.turn.moved |= unit.vehicle


def clear_run(battle: Battle, unit: Unit, path: Path) -> float:
    """Return how far along a path a unit gets before it walks into a hidden enemy."""
    strides = paths.strides(path)
    points = paths.points_at(path, strides)
    met = np.zeros(len(strides), dtype=bool)
    for enemy in battle.force(1 - unit.side):
        if enemy.hidden:
            met |= np.hypot(*(points - enemy.at).T) <= enemy.radius + unit.radius + COHESION
    return strides[int(met.argmax())] if met.any() else strides[-1]


def travel(play: Play, unit: Unit, path: Path) -> Path:
    """Take a unit along a path, halting at any hidden enemy. Return the way that it went."""
    went = _go(play, unit, path)
    _carry_along(play, unit)
    return went


def _go(play: Play, unit: Unit, path: Path) -> Path:
    if len(path) < 2:
        return (unit.at,)
    battle = play.state
    went = paths.between(path, 0, clear_run(battle, unit, path))
    unit.facing = speed.facing_along(unit, path, paths.length(went))
    custody.stand(battle, unit, went[-1])
    unit.turn.inches += paths.length(went)
    if unit.turn.moved and not unit.turn.rapid and marks.has(unit, "alley-dogs"):
        unit.prone = True
        marks.add(unit, "ducked")
    for enemy in battle.force(1 - unit.side):
        if (enemy.hidden or unit.hidden) and unit.touches(enemy):
            reveal(play, unit)
            reveal(play, enemy)
    return (*went[:-1], unit.at)


def take_risks(play: Play, unit: Unit, went: Path) -> None:
    """Test for each river that a unit has swum and each cliff that it has climbed."""
    if marks.has(unit, "jumping") and len(went) > 1 and unit.fighters:
        _land(play, unit, went)
    afoot = speed.gait(unit) == "foot"
    for obstacle in movement.hazards(play.state, went) if afoot else ():
        if obstacle.kind == "river" and marks.total(unit, "powered"):
            continue
        if unit.fighters:
            _cross(play, unit, obstacle, went)


def dash(play: Play, unit: Unit, path: Path, verb: str) -> None:
    """Make a move that the enemy has forced, which costs a Firepower die."""
    set_off(unit, path)
    unit.turn.faces = face(play.state, unit, path)
    went = _go(play, unit, path)
    unit.turn.dashes += 1
    text = f"{unit.label} {verb} {places.describe(play.state.table, unit.at)}."
    play.tell("move", text, arrows=wording.trail(unit, went), unit=unit.id)
    _carry_along(play, unit)
    take_risks(play, unit, went)


def _carry_along(play: Play, vehicle: Unit) -> None:
    """Have infantry who are on a vehicle's back hang on as it drives off, or be left behind."""
    if not vehicle.vehicle:
        return
    battle = play.state
    swarmers = [unit for unit in battle.on_table if unit.clings_to == vehicle.id]
    for unit in (unit for unit in swarmers if not unit.touches(vehicle)):
        willing = unit.fighters and battle.stance(unit).clings == "yes"
        roll = quality_check(unit, play.dice(), Reason(-1, "moving vehicle")) if willing else None
        holds = roll is not None and roll.passed
        result = "hangs on" if holds else "is left behind"
        text = f"{unit.label} {result}{f': {roll}' if roll else ''}."
        play.tell("swarm", text, unit=unit.id, passed=holds)
        if holds:
            ring = movement.around(battle, unit, vehicle)
            custody.stand(battle, unit, ring[0] if ring else vehicle.at)
        else:
            unit.clings_to, unit.rounds = None, 0
    if not any(unit.clings_to == vehicle.id for unit in battle.units):
        marks.remove(vehicle, "swarmed")


def _land(play: Play, unit: Unit, went: Path) -> None:
    """Test a jump into woods, on to rough ground, or into or out of water."""
    table = play.state.table
    start, end = (
        {f.kind for f in compress(table.features, table.surveyor.gaps(at) == 0)}
        for at in (went[0], went[-1])
    )
    wet = bool((start | end) & {"stream", "ford"}) and "bridge" not in end
    bad = bool(end & {"woods", "dense-woods", "rough", "rubble"})
    if (wet or bad) and not hindrances.passes(play, unit, "lands well", "lands badly", "crossing"):
        reveal(play, unit)
        attack = Pool.of(8, len(unit.fighters) // (1 if bad else 2), "for a bad landing")
        defence = fire.basic_defense(unit, attack.size) + fire.body_armour(unit)
        if attack.size and strike(play, unit, attack, defence, f"{unit.label} lands badly").hit:
            check_morale(play, unit, morale.CASUALTIES, went[0])


def _cross(play: Play, unit: Unit, obstacle: Feature, went: Path) -> None:
    to = views.audience(play.state, unit)
    roll = quality_check(unit, play.dice(to))
    if roll.passed:
        play.tell("crossing", f"{unit.label} crosses {obstacle.name} safely: {roll}.", to=to)
        return
    reveal(play, unit)
    headline = f"{unit.label} gets into trouble crossing {obstacle.name}"
    play.tell("crossing", f"{headline}: {roll}.", brief="")
    if strike(play, unit, _MISHAP, fire.basic_defense(unit, _MISHAP.size), headline).hit:
        check_morale(play, unit, morale.CASUALTIES, went[0])
