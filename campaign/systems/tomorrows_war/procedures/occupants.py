"""What befalls those who are inside a vehicle when it is hit."""

from campaign.dice.pool import shown
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Play
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.procedures import custody
from campaign.systems.tomorrows_war.procedures.survival import Harm
from campaign.systems.tomorrows_war.procedures.wounding import knock_down
from campaign.systems.tomorrows_war.rules import damage
from campaign.systems.tomorrows_war.rules.checks import TARGET
from campaign.systems.tomorrows_war.rules.damage import Damage
from campaign.text import strong


def check_for_casualties(play: Play, vehicle: Unit, result: Damage, harm: Harm) -> list[Unit]:
    """Roll for those whom a result puts at risk. Return the units that have lost someone."""
    if not result.casualties:
        return []
    hurt = []
    for unit in (vehicle, *([] if result.crew_only else play.state.passengers(vehicle))):
        # An intelligence has its survival roll instead, unless it is lost with the hull anyway.
        minds = [figure for figure in unit.figures if figure.robot and unit is vehicle]
        people = [f for f in unit.figures if f not in minds and "invulnerable" not in f.traits]
        hit = _roll(play, unit, people, damage.casualty_die(vehicle, unit, result.shift))
        if knock_down(play, unit, hit if result.ruin else [*hit, *minds], harm):
            hurt.append(unit)
    if any(figure.down for unit in hurt if unit is not vehicle for figure in unit.figures):
        marks.give(vehicle, "casualties-aboard")
    return hurt


def _roll(play: Play, unit: Unit, people: list[Figure], die: int) -> list[Figure]:
    faces = [play.dice().roll(die) for _ in people]
    hit = [figure for figure, face in zip(people, faces, strict=True) if face < TARGET]
    if people:
        result = f"{wording.are(hit)} {strong('down')}" if hit else "no one is hurt"
        text = f"Casualty check for {unit.label}, D{die} each: {shown(faces, TARGET)} → {result}."
        play.tell("crew-check", text, brief=f"In {unit.label}, {result}." * bool(hit), unit=unit.id)
    return hit


def wake_the_machine(play: Play, unit: Unit) -> None:
    """Hand a vehicle to its own intelligence. A last man on his feet gets out, and is gone."""
    battle, first = play.state, unit.figures[0]
    marks.remove(unit, "back-up-ai", "unbuttoned", "buttoned-up")
    tq = 10 if unit.tech.weapons > 2 else 8
    mind = Figure(
        id=f"{first.id}.ai",
        name="Back-Up AI",
        side=unit.side,
        quality=tq,
        morale=10,
        robot=True,
        origin=first.origin,
    )
    leaving = unit.fighters
    unit.figures.append(mind)
    battle.muster += 1
    custody.send_off(battle, unit, leaving, "fled")
    play.tell("damage", f"The {strong('Back-Up AI')} of {unit.label} takes over.", unit=unit.id)
