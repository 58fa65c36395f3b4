"""The cards that hurt people."""

from campaign.dice.pool import Pool, shown
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.fog.card import Card, Dealt
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import custody, first_aid, irregulars
from campaign.systems.tomorrows_war.procedures.nerve import check_morale
from campaign.systems.tomorrows_war.procedures.shooting import knock_down, strike
from campaign.systems.tomorrows_war.rules import casualties, cover, fire, morale
from campaign.systems.tomorrows_war.rules.checks import TARGET, quality
from campaign.systems.tomorrows_war.rules.morale import Trigger
from campaign.text import strong


def _short_round(dealt: Dealt) -> None:
    if unit := dealt.any_unit(openly=True):
        die, standing = quality(unit), [*unit.fighters, *unit.supporters]
        faces = [dealt.dice.roll(die) for _ in standing]
        hit = [figure for figure, face in zip(standing, faces, strict=True) if face < TARGET]
        result = f"{wording.are(hit)} {strong('down')}" if hit else "no one is hurt"
        notes = "".join(f" ({note})" for note in marks.notes(unit, "quality"))
        dealt.say(f"{unit.label}, D{die} each{notes}: {shown(faces, TARGET)} → {result}.")
        if hit:
            knock_down(dealt.play, unit, hit)
            _check_nerve(dealt, unit)


def _blast(dealt: Dealt, attack: Pool, name: str, *, sheltered: bool) -> None:
    unit = dealt.any_unit(openly=True)
    if unit is None:
        return
    play, threat = dealt.play, dealt.battle.front(unit.side)
    dealt.say(f"{unit.label} is caught by {name}.")
    check_morale(play, unit, Trigger(name), threat)
    if not unit.fighters:
        return
    defence = fire.basic_defense(unit, attack.size).plus(fire.ARMOUR_DICE[unit.armour], "armour")
    if sheltered:
        shelter = cover.surroundings(dealt.battle.ground, unit, unit.at)[0]
        shot = fire.Shot(unit, unit, (), 0, shelter)
        defence += fire.reasons(shot, (fire.position, fire.well_placed))
    if strike(play, unit, attack, defence.at_least(1).capped(fire.CAP), unit.label).hit:
        check_morale(play, unit, morale.CASUALTIES, threat)


def _stray_mortars(dealt: Dealt) -> None:
    _blast(dealt, Pool.of(6, 6, "for mortars"), "mortar fire", sheltered=True)


def tripwire(dealt: Dealt) -> None:
    """Set off a trap under one of a side's units. Cover is no help against it."""
    _blast(dealt, Pool.of(8, 4, "for a trap"), "a booby trap", sheltered=False)


def _nasty_fall(dealt: Dealt) -> None:
    if unit := dealt.any_unit(openly=True):
        hit = casualties.pick(unit.fighters, 1, dealt.dice)
        dealt.say(f"In {unit.label}, {wording.are(hit)} {strong('down')}.")
        knock_down(dealt.play, unit, hit)
        advanced = casualties.has_medic(unit)
        _check_nerve(dealt, unit)
        if "cavemen-casevac" in unit.traits:
            irregulars.carry_off(dealt.play, unit, hit)
        else:
            patients = first_aid.treat(dealt.play, unit, advanced=advanced, only=hit)
            first_aid.take_stock(dealt.play, unit, patients)


def _local_wildlife(dealt: Dealt) -> None:
    if unit := dealt.any_unit(openly=True):
        [victim], roll = casualties.pick(unit.fighters, 1, dealt.dice), dealt.dice.roll(6)
        victim.wound = "dead" if roll == 6 else "serious"
        result = "dead" if roll == 6 else "seriously wounded"
        dealt.say(f"In {unit.label}, {victim.name} is {strong(result)} ({roll}).")
        marks.add(unit, "wildlife")
        custody.pass_on_weapons(unit)
        first_aid.pass_on_command(dealt.play, unit)
        custody.send_off(dealt.battle, unit, [victim] if roll == 6 else [], "dead")
        _check_nerve(dealt, unit)


def _check_nerve(dealt: Dealt, unit: Unit) -> None:
    check_morale(dealt.play, unit, morale.CASUALTIES, dealt.battle.front(unit.side))


CARDS = (
    Card(
        "short-round",
        "Short Round",
        "Friendly fire lands on a unit. Each figure that fails a check goes down.",
        2,
        _short_round,
        bad=True,
    ),
    Card(
        "stray-mortars",
        "Stray Mortars",
        "Bombs from nowhere strike a unit with 6D6.",
        2,
        _stray_mortars,
        bad=True,
    ),
    Card("tripwire", "Tripwire", "A unit sets off a trap of 4D8.", 2, tripwire, bad=True),
    Card(
        "nasty-fall",
        "Nasty Fall",
        "Someone has an accident, and is seen to at once.",
        2,
        _nasty_fall,
        bad=True,
    ),
    Card(
        "local-wildlife",
        "Local Wildlife",
        "A bite leaves a figure seriously wounded, or dead on a 6. His unit's Morale drops a die.",
        2,
        _local_wildlife,
        bad=True,
    ),
)
