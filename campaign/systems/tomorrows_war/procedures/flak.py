"""Ground fire at a VTOL that is on call, as it makes a gun run."""

from collections.abc import Iterator

from campaign.dice.pool import Pool, Reason, shown
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Figure, Tech, Unit
from campaign.systems.tomorrows_war.procedures import hindrances, missiles, piercing
from campaign.systems.tomorrows_war.procedures.spotting import reveal
from campaign.systems.tomorrows_war.rules import (
    aiming,
    armour,
    blasts,
    damage,
    gunnery,
    low_flying,
    morale,
)
from campaign.systems.tomorrows_war.rules.checks import TARGET, check
from campaign.systems.tomorrows_war.rules.damage import Column, Damage
from campaign.systems.tomorrows_war.rules.requests import Run
from campaign.systems.tomorrows_war.support import Support
from campaign.table.grid import Point
from campaign.text import plain, strong

#: The crew of an aircraft on call, and their Morale.
_CREW, _MORALE = 2, 10


def meet(play: Play, side: int, support: Support, over: Point) -> Run | None:
    """Fire on a gun run. Return what comes of the run, if that stops it."""
    vtol = _aircraft(side, support, over)
    for result in _hits(play, vtol):
        if result.ruin:
            support.lost = True
            return "shot down"
        if result.mark == "weapons-damaged":
            support.blast = support.blast if support.damaged else blasts.halved(support.blast)
            support.damaged = True
        elif result != damage.PING or not _holds(play, vtol, "holds steady", "jinks"):
            support.driven_off = result == damage.WITHDRAW
            play.tell("air", f"{support.name} {strong('breaks off')}, and makes no strike.")
            return "evades"
    return None


def comes_back(play: Play, side: int, support: Support) -> bool:
    """Take the Morale Check of a VTOL that has been made to withdraw."""
    support.driven_off = not _holds(play, _aircraft(side, support), "comes back", "stays away")
    return not support.driven_off


def _aircraft(side: int, support: Support, over: Point | None = None) -> Unit:
    """Return a stand-in for an aircraft, which is never one of the battle's units."""
    pilot = Figure(id="", name="Pilot", side=side, quality=support.quality, morale=_MORALE)
    return Unit(
        id="",
        name=support.name,
        side=side,
        figures=[pilot] * _CREW,
        strength=_CREW,
        position=over,
        tech=Tech(armour=support.tech),
        hull=support.airframe,
        marks=("flying", "gun-run"),
    )


def _hits(play: Play, vtol: Unit) -> Iterator[Damage]:
    """Make each attack on an aircraft, for as long as more are wanted, and yield its damage."""
    battle, foe = play.state, 1 - vtol.side
    if ambient := battle.sides[foe].backing.ambient_fire:
        attack, defence = Pool.of(8, ambient, "for ground fire"), armour.plating(vtol, "left")
        if hits := piercing.roll(play, vtol, attack, defence, f"Ground fire at {vtol.label}"):
            yield _damage(play, vtol, hits, damage.ambient_column(ambient))
        return
    for unit in sorted(battle.fighting(foe), key=vtol.range_to):
        if not low_flying.fires_at_aircraft(battle, unit) or aiming.cannot_fire(battle, unit, vtol):
            continue
        if not hindrances.manages_to_fire(play, unit):
            continue
        reveal(play, unit)
        rated = gunnery.rated(missiles.readied(play, aiming.shot_at(battle, unit, vtol)))
        marks.remove(unit, "jamming")
        unit.turn.volleys += 1
        unit.turn.fired = unit.turn.reacted = True
        for part, pool in rated:
            means = f" with its {part.weapon.name}" if part.weapon else ""
            headline = f"{part.firer.label} fires at {vtol.label}{means}"
            play.tell("blow", f"{headline}.", brief="", unit=unit.id)
            if hits := piercing.roll(play, vtol, pool, armour.defense(part), headline):
                yield _damage(play, vtol, hits, damage.column_of(part), *damage.modifiers(part))


def _damage(play: Play, vtol: Unit, hits: int, column: Column, *modifiers: Reason) -> Damage:
    roll = check(damage.damage_die(hits), play.dice(), *modifiers)
    result = damage.result(damage.table_of(armour.hull_of(vtol)), column, roll.total)
    verdict = f"{vtol.label}: {strong(result.name)}."
    text = f"Damage from {damage.in_words(column)}, {plain(str(roll))} → {verdict}"
    play.tell("damage", text, brief=verdict, result=result.name)
    return result


def _holds(play: Play, vtol: Unit, passed: str, failed: str) -> bool:
    pool = morale.morale_dice(vtol, None)
    faces = pool.roll(play.dice())
    verdict = f"{vtol.label} {passed if morale.stands(faces) else strong(failed)}."
    play.tell("morale", f"Morale {pool.explained()}: {shown(faces, TARGET)} → {verdict}")
    return morale.stands(faces)
