"""An attack on a hull, the damage that it does, and what becomes of those inside."""

from collections.abc import Sequence
from dataclasses import dataclass, field

from campaign.dice.pool import Pool, Reason, shown
from campaign.referee.inputs import accounted
from campaign.referee.tray import Tray
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rolls import attacks
from campaign.systems.tomorrows_war.rolls.hulls import Vehicle
from campaign.systems.tomorrows_war.rules import armour, damage, fire, morale
from campaign.systems.tomorrows_war.rules.checks import TARGET, check
from campaign.systems.tomorrows_war.rules.damage import Column, Damage
from campaign.systems.tomorrows_war.rules.morale import Trigger
from campaign.text import counted, plain, strong


@dataclass
class Victim:
    """A vehicle as it was described, as it is now, its passengers, and what it has suffered."""

    vehicle: Vehicle
    unit: Unit
    riders: Sequence[Unit]
    hits: int = 0
    damage: list[str] = field(default_factory=list)

    @classmethod
    def of(cls, vehicle: Vehicle) -> "Victim":
        return cls(vehicle, vehicle.unit(vehicle.design.name), vehicle.riders())


def sum_up(tray: Tray, target: Unit | None, victim: Victim | None) -> None:
    """Give the totals of all the attacks on a target, and offer first aid for its fallen."""
    units = [*([target] if target else ()), *(victim.riders if victim else ())]
    tray.facts["hits"] = victim.hits if victim else 0
    tray.facts["damage"] = [*victim.damage] if victim else []
    tray.facts["casualties"] = sum(map(attacks.fallen, units))
    attacks.offer_first_aid(tray, *units)


def pierce(
    tray: Tray, victim: Victim, pools: tuple[Pool, Pool], column: Column, *modifiers: Reason
) -> None:
    """Roll an attack against armour, and the damage of whatever is not matched."""
    attack, defence = pools
    fired, defended = tray.roll(attack, "Firepower"), tray.roll(defence, "Defense")
    hits = fire.hits(fired, defended)
    result = strong(counted(hits, "hit")) if hits else strong("no hits")
    tray.say(
        f"Firepower {accounted(attack)}: {shown(fired, TARGET)}",
        f"Defense {accounted(defence)}: {shown(defended, TARGET)} → {result}.",
    )
    if hits:
        penetrate(tray, victim, hits, column, *modifiers)


def penetrate(tray: Tray, victim: Victim, hits: int, column: Column, *modifiers: Reason) -> None:
    """Roll on the damage table. The checks that follow are rolled if the crew's dice are known."""
    unit = victim.unit
    table, die = damage.table_of(armour.hull_of(unit)), damage.damage_die(hits)
    roll = check(die, tray.dice(f"the damage, D{die}"), *modifiers, *marks.at(unit, "damage"))
    result = damage.as_it_falls(unit, damage.result(table, column, roll.total))
    gun = column if column == "small arms" else f"a {column} gun"
    effect = f" {marks.MARKS[result.mark].text}" if result.mark else ""
    tray.say(f"Damage from {gun}, {plain(str(roll))} → {strong(result.name)}.{effect}")
    victim.hits += hits
    victim.damage.append(result.name)
    if result.mark:
        marks.give(unit, result.mark)
    if result.kills_all:
        tray.say("No one gets out.")
    elif victim.vehicle.quality:
        _roll_for_the_crew(tray, victim, result)
    else:
        _leave_to_the_players(tray, unit, result)
    if result.ruin:
        unit.hull = None


def _doubts(unit: Unit, result: Damage) -> bool:
    """Return whether a result calls for a Bail Out Check."""
    grounded = armour.hull_of(unit).mobility != "vtol" and unit.vehicle and not unit.robotic
    return grounded and not result.ruin and (result.bail_out or marks.confidence(unit) == "low")


def _leave_to_the_players(tray: Tray, unit: Unit, result: Damage) -> None:
    if result.casualties:
        smaller = ", on a die one size smaller" * bool(result.shift)
        who = "Each of the crew" if result.crew_only else "Everyone aboard"
        tray.say(f"{who} takes a Troop Quality Check{smaller}, or is a casualty.")
    if _doubts(unit, result):
        tray.say("Its crew takes a Bail Out Check, which is rolled as Morale is.")


def _roll_for_the_crew(tray: Tray, victim: Victim, result: Damage) -> None:
    unit = victim.unit
    at_risk = (unit,) if result.crew_only else (unit, *victim.riders)
    aboard = [u for u in at_risk if u.fighters and not u.robotic]
    hurt = [u for u in aboard if result.casualties and _loses_someone(tray, unit, u, result)]
    alone = len(unit.fighters) == 1 and not marks.has(unit, "back-up-ai")
    if alone and unit in hurt and unit.vehicle and not result.ruin:
        tray.say(f"The last of the crew {strong('bails out')}, and it counts as destroyed.")
        unit.hull = None
    elif unit.fighters and _doubts(unit, result):
        if _bails_out(tray, unit):
            unit.hull = None
        elif result.unnerves:
            attacks.check_morale(tray, unit, Trigger("the damage"))
            hurt = [people for people in hurt if people is not unit]
    for people in hurt:
        attacks.check_morale(tray, people, morale.CASUALTIES)


def _loses_someone(tray: Tray, vehicle: Unit, people: Unit, result: Damage) -> bool:
    die = damage.casualty_die(vehicle, people, result.shift)
    who = "crew" if people is vehicle else "passengers"
    faces = tray.roll(Pool.of(die, len(people.fighters), who), f"the casualty check for the {who}")
    down = sum(face < TARGET for face in faces)
    fate = strong(f"{down} down") if down else "no one is hurt"
    tray.say(f"Casualty check for the {who}, D{die} each: {shown(faces, TARGET)} → {fate}.")
    for figure in people.fighters[::-1][:down]:
        figure.down = 1
    return down > 0


def _bails_out(tray: Tray, unit: Unit) -> bool:
    shift = marks.total(unit, "bail-out-die")
    _, faces, told = attacks.roll_morale(tray, unit, "bailing out", shift)
    stays = morale.stands(faces)
    tray.say(f"{told} → the crew {'stays put' if stays else strong('bails out')}.")
    return not stays
