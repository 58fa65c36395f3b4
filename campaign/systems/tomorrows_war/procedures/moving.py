"""Making a move: setting off, getting there, and what can go wrong between."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from campaign.dice.pool import Pool
from campaign.systems.tomorrows_war import marks, views, wording
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import COHESION, Unit
from campaign.systems.tomorrows_war.procedures import custody
from campaign.systems.tomorrows_war.procedures.nerve import check_morale
from campaign.systems.tomorrows_war.procedures.shooting import strike
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.rules import fire, morale, movement
from campaign.systems.tomorrows_war.rules.checks import quality_check
from campaign.table import paths, places
from campaign.table.paths import Path
from campaign.table.terrain import Feature

_MISHAP = Pool.of(8, 4, "for a mishap")


def keep_pace(play: Play, unit: Unit, path: Path) -> Path:
    """Return as much of a path as a unit will try: with casualties, it must pass a check to run."""
    if not (
        movement.is_rapid(path) and unit.casualties and play.state.house_rules.casualty_penalty
    ):
        return path
    to = views.audience(play.state, unit)
    roll = quality_check(unit, play.dice(to))
    result = "runs in spite of" if roll.passed else 'is held to 6" by'
    text = f"{unit.label} {result} its casualties: {roll}."
    play.tell("pace", text, brief="" if roll.passed else text, to=to, passed=roll.passed)
    return path if roll.passed else paths.between(path, 0, movement.TACTICAL)


def set_off(unit: Unit, path: Path) -> None:
    """Mark a unit as moving, from the moment that it declares the move."""
    if len(path) > 1:
        unit.turn.moved, unit.prone = True, False
        unit.turn.rapid |= movement.is_rapid(path)
        marks.lapse(unit, "until-it-moves")


@contextmanager
def passing(unit: Unit, path: Path, distance: float) -> Iterator[None]:
    """Put a unit part of the way along a move that it has yet to make, for an exchange of fire."""
    start = unit.at
    unit.position = paths.point_at(path, distance) if len(path) > 1 else start
    yield
    unit.position = start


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
    if len(path) < 2:
        return (unit.at,)
    battle = play.state
    went = paths.between(path, 0, clear_run(battle, unit, path))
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
    for obstacle in movement.hazards(play.state, went):
        if unit.fighters:
            _cross(play, unit, obstacle, went)


def dash(play: Play, unit: Unit, path: Path, verb: str) -> None:
    """Make a move that the enemy has forced, which costs a Firepower die."""
    set_off(unit, path)
    went = travel(play, unit, path)
    unit.turn.dashes += 1
    text = f"{unit.label} {verb} {places.describe(play.state.table, unit.at)}."
    play.tell("move", text, arrows=wording.trail(unit, went), unit=unit.id)
    take_risks(play, unit, went)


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
