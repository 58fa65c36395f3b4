"""Irregulars being roused, supervised, disarmed and carried off."""

from collections.abc import Sequence

from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.procedures import custody, first_aid
from campaign.systems.tomorrows_war.procedures.nerve import check_morale
from campaign.systems.tomorrows_war.rules import irregulars, morale
from campaign.systems.tomorrows_war.rules.checks import quality_check
from campaign.text import strong


def rouse(play: Play, unit: Unit) -> bool:
    """Return whether a unit will act. One with no leader checks the first time in a turn."""
    if unit.leaderless and unit.turn.roused is None:
        to = views.audience(play.state, unit)
        roll = quality_check(unit, play.dice(to))
        unit.turn.roused = roll.passed
        idle = f"and {strong('will not act')} this turn, except to answer fire"
        result = "but stirs itself" if roll.passed else idle
        text = f"{unit.label} has no leader, {result}: {roll}."
        play.tell("rouse", text, brief="" if roll.passed else text, to=to, passed=roll.passed)
    return not unit.leaderless or bool(unit.turn.roused)


def supervise(play: Play) -> None:
    """Note which units are in touch with their Control units, and test those that are no longer."""
    battle = play.state
    for unit in (u for u in battle.on_table if u.fighters and (u.control or u.supervised)):
        was, unit.supervised = unit.supervised, irregulars.is_supervised(battle, unit)
        if unit.control and not irregulars.control(battle, unit):
            unit.control = None
            marks.add(unit, "orphaned")
            text = f"{unit.label} has lost its Control unit: its Morale is a die lower."
            play.tell("control", text, to=views.audience(battle, unit), unit=unit.id)
        if was and not (unit.supervised or unit.hidden):
            check_morale(play, unit, morale.UNSUPERVISED, battle.front(unit.side))


def take_control(play: Play) -> None:
    """Have Regulars adopt the masterless Irregulars beside whom they have spent the turn."""
    battle = play.state
    still = [u for u in battle.on_table if u.fighters and not (u.turn.moved or u.hidden)]
    for unit in (unit for unit in still if unit.irregular and not irregulars.control(battle, unit)):
        mentors = (m for m in still if m.side == unit.side and not m.irregular and m.touches(unit))
        if mentor := next(mentors, None):
            unit.control = mentor.id
            play.tell("control", f"{mentor.label} takes {unit.label} under control.", unit=unit.id)


def salvage_weapons(play: Play, unit: Unit, hit: Sequence[Figure]) -> None:
    """Check whether anyone else in an Irregular unit can work the weapon of each gunner hit."""
    hands = sum(not figure.weapon for figure in unit.fighters) if unit.irregular else 0
    for figure in hit:
        if figure.weapon and hands:
            roll = quality_check(unit, play.dice())
            hands -= roll.passed
            result = "Someone picks up" if roll.passed else "No one can work"
            text = f"{result} the {figure.weapon.name} of {unit.label}: {roll}."
            play.tell("salvage", text, brief="" if roll.passed else text, passed=roll.passed)
            figure.weapon = figure.weapon if roll.passed else None


def carry_off(play: Play, unit: Unit, only: Sequence[Figure] | None = None) -> None:
    """Roll for the fallen of a unit that has no first aid: all but the stunned are lost."""
    fallen = [f for f in unit.soldiers if f.down and (only is None or f in only)]
    if not fallen or "cavemen-casevac" not in unit.traits:
        return
    fanatic = marks.has(unit, "victory-or-death")
    lines = []
    for figure in fallen:
        roll, figure.down = play.dice().roll(6), 0
        figure.wound = "none" if roll >= 6 - fanatic else "dead"
        why = ", by Victory or Death" if fanatic and roll == 5 else ""
        result = strong("lost") if figure.wound == "dead" else f"only stunned{why}"
        lines.append(f"{figure.name} is {result} ({roll})")
    play.tell("first-aid", f"The fallen of {unit.label}: {'; '.join(lines)}.", unit=unit.id)
    custody.send_off(play.state, unit, [f for f in fallen if f.wound == "dead"], "dead")


def clear_away(play: Play) -> None:
    """Take off the units that have broken, and the unarmed who have no one left to follow.

    A broken unit's fallen are rolled for first, so that they still count as casualties.
    """
    battle = play.state
    for unit in battle.present:
        if any(figure.fled for figure in unit.figures):
            carry_off(play, unit)
            if any(figure.down for figure in unit.figures):
                first_aid.treat(play, unit, advanced=False)
            custody.send_off(battle, unit, unit.prisoners, "released")
            custody.send_off(battle, unit, list(unit.figures), "fled")
        elif unit.supporters and not unit.fighters:
            play.tell("shrink", f"The unarmed of {unit.label} scatter.", brief="", unit=unit.id)
            custody.send_off(battle, unit, unit.supporters, "fled")
