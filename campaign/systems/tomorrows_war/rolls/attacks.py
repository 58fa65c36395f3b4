"""The parts that shots and fights are made of: an attack's dice, and the Morale Checks about it."""

import math
from dataclasses import replace
from typing import NamedTuple

from campaign.dice import matching
from campaign.dice.pool import Pool, shown
from campaign.referee.inputs import accounted
from campaign.referee.tray import Tray
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rolls.troops import Troops
from campaign.systems.tomorrows_war.rules import casualties, morale
from campaign.systems.tomorrows_war.rules.checks import LOWEST_DIE, TARGET
from campaign.systems.tomorrows_war.rules.morale import Trigger
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.text import counted, listed, strong


class Fighter(NamedTuple):
    """A unit as it was described, and as it is now."""

    troops: Troops
    unit: Unit


class Struck(NamedTuple):
    """What came of an attack."""

    fired: tuple[int, ...]
    defended: tuple[int, ...]
    casualties: int


def shot_at(firer: Fighter, target: Fighter, inches: int | None) -> Shot:
    """Return a shot. Only its players can know if the target is In Cover, so it is if they say."""
    unit = target.unit
    unit = unit.model_copy(update={"turn": unit.turn.model_copy(update={"moved": True})})
    shot = Shot(firer.unit, unit, firer.unit.fighters, math.inf if inches is None else inches)
    return replace(shot, shelter=target.troops.shelter, suppress=firer.troops.suppressing)


def strike(tray: Tray, attack: Pool, defence: Pool, figures: int | None) -> Struck:
    """Roll an attack and a defence, and pair the dice. No more fall than there are `figures`."""
    fired, defended = tray.roll(attack, "Firepower"), tray.roll(defence, "Defense")
    pairs = matching.paired(fired, defended, TARGET)[::-1]
    stopped = [f"{face} by {answer}" for face, answer in pairs if answer]
    through = [str(face) for face, answer in pairs if not answer]
    down = min(len(through), figures or len(through))
    result = [f"Stopped: {', '.join(stopped)}."] if stopped else []
    result += [f"Through: {', '.join(through)}."] if through else []
    result += [f"{strong(counted(down, 'casualty', 'casualties') if down else 'No casualties')}."]
    tray.say(
        f"Firepower {accounted(attack)}: {shown(fired, TARGET)}",
        f"Defense {accounted(defence)}: {shown(defended, TARGET)}".removesuffix(": "),
        " ".join(result),
    )
    return Struck(fired, defended, down)


def knock_down(tray: Tray, unit: Unit, count: int) -> None:
    """Put figures down. Riflemen go first, as a gunner's weapon would be passed on."""
    for figure in unit.fighters[::-1][:count]:
        figure.down += 1
    if count and not unit.fighters:
        tray.say(f"{unit.name} is {strong('wiped out')}.")


def roll_morale(
    tray: Tray, unit: Unit, why: str, shift: int = 0
) -> tuple[Pool, tuple[int, ...], str]:
    """Roll a unit's Morale dice. Return the pool, the faces and the account."""
    pool = morale.morale_dice(unit, unit.leader, shift)
    faces = tray.roll(pool, f"the Morale of {unit.name}")
    return pool, faces, f"Morale for {why}, {pool.explained()}: {shown(faces, TARGET)}"


def check_morale(tray: Tray, unit: Unit, trigger: Trigger | None) -> None:
    """Check a unit's morale, if there is cause."""
    if trigger is None or not unit.fighters or (unit.heads_down and not trigger.pins):
        return
    _, faces, told = roll_morale(tray, unit, trigger.why, trigger.shift)
    result = "stands" if morale.stands(faces) else strong(_fail(unit, trigger))
    tray.say(f"{told} → {unit.name} {result}.")
    shrink(tray, unit, faces)


def shrink(tray: Tray, unit: Unit, faces: tuple[int, ...], *, cornered: bool = False) -> None:
    """Have an Irregular desert for each 1. In a melee, the last of them is `cornered`."""
    count = sum(face <= morale.shrinks_on(unit, None) for face in faces)
    if gone := morale.deserters(unit, min(count, len(unit.fighters) - cornered)):
        tray.say(f"{unit.name} {strong('shrinks')} by {counted(len(gone), 'figure')}.")
    for figure in gone:
        figure.fled = True


def fallen(unit: Unit) -> int:
    """Return how many of a unit are down."""
    return sum(bool(figure.down) for figure in unit.figures)


def offer_first_aid(tray: Tray, *units: Unit) -> None:
    """Sum up who is down, and offer the rolls for them."""
    down = [(unit, count) for unit in units if (count := fallen(unit))]
    if down:
        tray.say(f"Down: {listed(f'{count} of {unit.name}' for unit, count in down)}.")
    for slot, (unit, count) in enumerate(down):
        medic = casualties.has_medic(unit)
        tray.offer(f"First aid: {unit.name}", "firstaid", slot=slot, casualties=count, medic=medic)


def failure(die: int, *, pinned: bool, irregular: bool) -> str:
    """Return what a failed Morale Check does to a unit with some Morale die."""
    if irregular:
        return "is Shaken" if die > LOWEST_DIE else "breaks, and is gone"
    return "must Pull Back" if pinned else "is Pinned"


def pin(unit: Unit) -> str:
    """Pin a unit, or Shake it if it is Irregular. Return what has become of it."""
    die = morale.morale_dice(unit, unit.leader).die
    result = failure(die, pinned=unit.turn.pinned, irregular=unit.irregular)
    if not unit.irregular:
        unit.turn.pinned = True
    elif die > LOWEST_DIE:
        marks.add(unit, "shaken")
    else:
        for figure in unit.fighters:
            figure.fled = True
    return result


def _fail(unit: Unit, trigger: Trigger) -> str:
    unit.turn.suppressed |= not trigger.pins
    return pin(unit) if trigger.pins else "is Suppressed"
