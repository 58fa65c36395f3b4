"""Rockets and guided missiles on their way to a hull, and what tries to stop them."""

from collections.abc import Callable
from dataclasses import replace

import shapely

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import blasting
from campaign.systems.tomorrows_war.rules import gunnery, net
from campaign.systems.tomorrows_war.rules.blasts import SPLINTERS
from campaign.systems.tomorrows_war.rules.checks import check, quality_check
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.systems.tomorrows_war.support import Blast
from campaign.systems.tomorrows_war.vehicles import Arc
from campaign.text import strong

_FRAGMENTS, _FRAGMENTS_RANGE, _OFF_THE_PATH = Blast(name="Point Defence", ap=6), 8.0, 2.0
_BRICKS, _BRICKS_RANGE = Blast(name="Reactive Armour", ap=4), 4.0


def readied(play: Play, shot: Shot) -> Shot:
    """Return a shot less any missile that is not ready."""
    missiles = tuple(w for part in gunnery.parts(shot) for w in part.weapons if w.guided)
    return (
        replace(shot, unready=missiles)
        if missiles and not has_one_ready(play, shot.firer)
        else shot
    )


def has_one_ready(play: Play, firer: Unit) -> bool:
    """Return whether a unit can launch a missile, which after its first takes a check."""
    if "missile-fired" not in firer.marks:
        marks.add(firer, "missile-fired")
        return True
    roll = quality_check(firer, play.dice())
    text = f"{firer.label} has {'a' if roll.passed else strong('no')} missile ready: {roll}."
    play.tell("missile", text, brief="" if roll.passed else text, passed=roll.passed)
    return roll.passed


def dodged(play: Play, part: Shot, suppress: Callable[[], object]) -> bool:
    """Return whether a vehicle sees a steered missile coming, and spoils its gunner's aim."""
    team, vehicle = part.firer, part.target
    if not (part.weapon and part.weapon.kind == "wire-missile" and vehicle.vehicle):
        return False
    seen = quality_check(vehicle, play.dice())
    play.tell(
        "missile",
        f"{vehicle.label} {'sees' if seen.passed else 'does not see'} the launch: {seen}.",
        brief="",
    )
    if not seen.passed:
        return False
    lock = quality_check(team, play.dice())
    text = f"{team.label} {'holds' if lock.passed else 'loses'} its aim: {lock}."
    play.tell("missile", text, brief="")
    nerve = team.turn.setback
    if lock.passed and play.state.stance(vehicle).missile == "suppress":
        suppress()
    missed = not (lock.passed and team.fighters) or team.turn.setback is not nerve
    if missed:
        play.tell("missile", f"The {part.weapon.name} {strong('goes wide')}.")
    return missed


def intercepted(play: Play, part: Shot) -> bool:
    """Return whether point defence shoots a warhead down. The oldest kind endangers infantry."""
    vehicle, weapon = part.target, part.weapon
    tech = marks.total(vehicle, "point-defence")
    if not (tech and weapon and weapon.launched):
        return False
    roll = check(
        net.grid_die(min(3, tech)),
        play.dice(),
        Reason(-vehicle.turn.missiles, "earlier missiles"),
        Reason(-(weapon.kind == "missile" and part.tech == 3), "smart missile"),
    )
    vehicle.turn.missiles += 1
    result = strong("shoots down") if roll.passed else "misses"
    text = f"The Point Defence of {vehicle.label} {result} the {weapon.name}: {roll}."
    play.tell("missile", text, brief=text * roll.passed, passed=roll.passed)
    flight = shapely.LineString([part.firer.at, vehicle.at])
    for unit in _infantry(play.state, vehicle, _FRAGMENTS_RANGE) if tech == 1 else ():
        if flight.distance(shapely.Point(unit.at)) <= _OFF_THE_PATH:
            ducks = quality_check(unit, play.dice())
            play.tell(
                "missile",
                f"{unit.label} {'ducks' if ducks.passed else 'is in the way'}: {ducks}.",
                brief="",
            )
            if not ducks.passed:
                blasting.hit(play, _FRAGMENTS, unit, vehicle.at, SPLINTERS)
    return roll.passed


def set_off_the_bricks(play: Play, part: Shot, arc: Arc) -> None:
    """Use up one side's reactive armour. The first that goes off endangers infantry."""
    vehicle = part.target
    first, vehicle.stripped = not vehicle.stripped, (*vehicle.stripped, arc)
    for unit in _infantry(play.state, vehicle, _BRICKS_RANGE) if first else ():
        blasting.hit(play, _BRICKS, unit, vehicle.at, SPLINTERS)


def _infantry(battle: Battle, vehicle: Unit, inches: float) -> list[Unit]:
    """Return who is on foot near a vehicle, but not those who were in it when it was hit."""
    near = (u for u in blasting.under(battle, vehicle.at, inches) if not (u.vehicle or u.hidden))
    spilled = (u for u in battle.on_table if not vehicle.hull and "just-dismounted" in u.marks)
    inside = {vehicle.id, *(unit.id for unit in spilled)}
    return [unit for unit in near if unit.id not in inside]
