"""The cards that hurt people."""

from campaign.dice.pool import shown
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.fog.card import Card, Dealt
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.procedures import (
    blasting,
    custody,
    first_aid,
    hindrances,
    irregulars,
    wrecking,
)
from campaign.systems.tomorrows_war.procedures.nerve import check_morale
from campaign.systems.tomorrows_war.procedures.wounding import knock_down
from campaign.systems.tomorrows_war.rules import casualties, hiding, morale
from campaign.systems.tomorrows_war.rules.blasts import Fall
from campaign.systems.tomorrows_war.rules.checks import TARGET, quality
from campaign.systems.tomorrows_war.support import Blast, Support
from campaign.text import listed, strong

_MORTARS = Blast(name="mortar fire", ap=6, die=6)
_TRAP = Blast(name="a booby trap", ap=4, at=2)
#: Countermeasures and an animal's nose reach this far.
_SWEPT = 8.0
#: A trap unnerves those this near it.
_HEARD = 10.0


def _short_round(dealt: Dealt) -> None:
    unit = dealt.any_unit(openly=True)
    if aircraft := dealt.battle.sides[dealt.side].backing.lose_aircraft():
        dealt.say(f"Grounded for good: {listed(support.name for support in aircraft)}.")
    if unit and unit.vehicle:
        wrecking.penetrate(dealt.play, unit, 1, "medium", dealt.battle.front(unit.side))
    elif unit:
        die, standing = quality(unit), [*unit.fighters, *unit.supporters]
        faces = [dealt.dice.roll(die) for _ in standing]
        hit = [figure for figure, face in zip(standing, faces, strict=True) if face < TARGET]
        result = f"{wording.are(hit)} {strong('down')}" if hit else "no one is hurt"
        notes = "".join(f" ({note})" for note in marks.notes(unit, "quality"))
        dealt.say(f"{unit.label}, D{die} each{notes}: {shown(faces, TARGET)} → {result}.")
        if hit:
            knock_down(dealt.play, unit, hit)
            _check_nerve(dealt, unit)


def _stray_mortars(dealt: Dealt) -> None:
    if unit := dealt.any_unit(openly=True):
        _blast(dealt, unit, _MORTARS, Fall(shells=Support(mission="artillery", blast=_MORTARS)))


def tripwire(dealt: Dealt) -> None:
    """Set off a trap under one of a side's units, unless it is found. Cover is no help."""
    unit = dealt.any_unit(openly=True)
    if unit and not _finds_the_trap(dealt, unit):
        near = [u for u in blasting.under(dealt.battle, unit.at, _HEARD) if u is not unit]
        _blast(dealt, unit, _TRAP, Fall(proofs=("against-mines",), sheltered=False))
        for other in near:
            if not (other.hidden or (other.vehicle and marks.confidence(other) == "high")):
                check_morale(dealt.play, other, morale.Trigger("a booby trap nearby"), unit.at)


def _blast(dealt: Dealt, unit: Unit, blast: Blast, fall: Fall) -> None:
    dealt.say(f"{unit.label} is caught by {blast.name}.")
    blasting.hit(dealt.play, blast, unit, dealt.battle.front(unit.side), fall)


def _finds_the_trap(dealt: Dealt, unit: Unit) -> bool:
    near = [
        f for f in dealt.battle.fighting(unit.side) if not f.hidden and f.range_to(unit) <= _SWEPT
    ]
    if nose := next(filter(hiding.has_a_nose, near), None):
        dealt.say(f"The animal with {nose.label} {strong('finds the trap')}.")
        return True
    sweepers = [friend for friend in near if marks.has(friend, "ied-countermeasures")][:1]
    led = marks.has(unit, "pointman") or hiding.has_point_man(unit)
    sweepers += [unit] * (led and not unit.turn.rapid)
    return any(
        hindrances.passes(dealt.play, s, strong("finds the trap"), "misses the trap")
        for s in sweepers
    )


def _on_foot(unit: Unit) -> bool:
    return not (unit.vehicle or unit.robotic)


def _someone(dealt: Dealt, unit: Unit) -> list[Figure]:
    return casualties.pick([figure for figure in unit.fighters if not figure.robot], 1, dealt.dice)


def _nasty_fall(dealt: Dealt) -> None:
    if unit := dealt.any_unit(openly=True, only=_on_foot):
        hit = _someone(dealt, unit)
        dealt.say(f"In {unit.label}, {wording.are(hit)} {strong('down')}.")
        if not knock_down(dealt.play, unit, hit):
            return
        advanced = casualties.has_medic(unit)
        _check_nerve(dealt, unit)
        if "cavemen-casevac" in unit.traits:
            irregulars.carry_off(dealt.play, unit, hit)
        else:
            patients = first_aid.treat(dealt.play, unit, advanced=advanced, only=hit)
            first_aid.take_stock(dealt.play, unit, patients)


def _local_wildlife(dealt: Dealt) -> None:
    if unit := dealt.any_unit(openly=True, only=_on_foot):
        [victim], roll = _someone(dealt, unit), dealt.dice.roll(6)
        # Those who have no first aid do not keep their wounded with them.
        lost = roll == 6 or "cavemen-casevac" in unit.traits
        victim.wound = "dead" if lost else "serious"
        result = "dead" if roll == 6 else "lost" if lost else "seriously wounded"
        dealt.say(f"In {unit.label}, {victim.name} is {strong(result)} ({roll}).")
        marks.add(unit, "wildlife")
        custody.pass_on_weapons(unit)
        first_aid.pass_on_command(dealt.play, unit)
        custody.send_off(dealt.battle, unit, [victim] if lost else [], "dead")
        _check_nerve(dealt, unit)


def _check_nerve(dealt: Dealt, unit: Unit) -> None:
    check_morale(dealt.play, unit, morale.CASUALTIES, dealt.battle.front(unit.side))


CARDS = (
    Card(
        "short-round",
        "Short Round",
        "Friendly fire lands on a unit, and the force's aircraft are grounded for good.",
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
