"""What a hit does to a vehicle or a gun, and when its crew leaves it."""

from dataclasses import replace

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.marks.states import MANNERS
from campaign.systems.tomorrows_war.procedures import crewing, custody, nerve, occupants
from campaign.systems.tomorrows_war.procedures.nerve import check_morale
from campaign.systems.tomorrows_war.procedures.survival import PLAIN, Harm
from campaign.systems.tomorrows_war.rules import armour, damage, morale, sight
from campaign.systems.tomorrows_war.rules.checks import LOWEST_DIE, check, shifted
from campaign.systems.tomorrows_war.rules.damage import Column, Damage
from campaign.systems.tomorrows_war.rules.morale import Trigger
from campaign.systems.tomorrows_war.this_turn import Setback
from campaign.systems.tomorrows_war.vehicles import Ruin, Wreck
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.text import plain, strong

#: Crews are shaken by what happens to friends this near.
_IN_SIGHT_OF_IT = 12.0
_SHOT_UP = Trigger("damage to its vehicle")


def penetrate(
    play: Play,
    unit: Unit,
    hits: int,
    column: Column,
    threat: Point,
    *modifiers: Reason,
    harm: Harm = PLAIN,
) -> Damage:
    """Roll for the damage that so many unmatched successes do, and return the table's result."""
    hull = armour.hull_of(unit)
    roll = check(damage.damage_die(hits), play.dice(), *modifiers, *marks.at(unit, "damage"))
    result = damage.result(damage.table_of(hull), column, roll.total)
    account = f"Damage from {damage.in_words(column)}, {plain(str(roll))}"
    suffer(play, unit, result, threat, account, harm)
    return result


def suffer(
    play: Play, unit: Unit, result: Damage, threat: Point, account: str, harm: Harm = PLAIN
) -> None:
    """Apply one result of a damage table."""
    hull = armour.hull_of(unit)
    result = damage.as_it_falls(unit, result)
    verdict = f"{unit.label}: {strong(result.name)}."
    play.tell("damage", f"{account} → {verdict}", brief=verdict, unit=unit.id, result=result.name)
    if hull.mobility == "vtol":
        _in_the_air(play, unit, result, threat)
    elif result.ruin:
        _destroy(play, unit, result, threat, harm)
    else:
        _cripple(play, unit, result, threat, harm)


def wreck(play: Play, unit: Unit, state: Ruin, threat: Point) -> None:
    """Part a hull from everyone in it. Machines go with it, and a gun's crew stays where it is."""
    battle = play.state
    crewing.button_up(unit)
    battle.wrecks.append(_remains(battle, unit, state))
    lee = grid.heading(unit.at, grid.bearing(threat, unit.at), 3)
    for passenger in battle.passengers(unit):
        custody.set_down(battle, passenger, unit, lee)
        passenger.hidden = False
        marks.give(passenger, "just-dismounted")
        text = f"{passenger.label} is out, at {places.describe(battle.table, passenger.at)}."
        play.tell("unload", text, unit=passenger.id)
    if unit.vehicle:
        marks.give(unit, "pistols")
        unit.turn.activated = unit.turn.outdrawn = True
        unit.turn.setback = Setback(pull_back=False, bailing=True, threat=threat)
    marks.remove(
        unit, "vehicle-suppressed", "casualties-aboard", "swarmed", *(m.id for m in MANNERS)
    )
    marks.lapse(unit, "vehicle")
    unit.hull, unit.entry, unit.operator, unit.turn.overwatch = None, None, None, False
    unit.name = f"{battle.wrecks[-1].name} crew"
    custody.kill(battle, unit, [figure for figure in unit.figures if figure.robot])


def _remains(battle: Battle, unit: Unit, state: Ruin) -> Wreck:
    return Wreck(
        id=unit.id,
        name=next((figure.origin for figure in unit.figures), "") or unit.name,
        side=unit.side,
        hull=armour.hull_of(unit),
        position=unit.position,
        facing=unit.facing,
        state=state,
        marks=tuple(mark for mark in unit.marks if marks.MARKS[mark].lasts == "vehicle"),
        crew=unit.strength,
        turn=battle.turn,
    )


def crew_lost(play: Play, unit: Unit, threat: Point) -> bool:
    """See to a hull whose crew is too few to work it. Return whether it is out of the fight."""
    last = unit.vehicle and len(unit.fighters) == 1 < unit.strength and not unit.robotic
    if unit.hull is None or unit.aboard or (unit.fighters and not last):
        return unit.hull is None
    if marks.has(unit, "back-up-ai"):
        occupants.wake_the_machine(play, unit)
        return False
    play.tell("damage", f"{unit.label} {strong('has too few left')} to work it.", unit=unit.id)
    if unit.vehicle:
        bail_out(play, unit, threat, "wrecked")
    else:
        wreck(play, unit, "abandoned", threat)
    return True


def bail_out(play: Play, unit: Unit, threat: Point, state: Ruin = "abandoned") -> None:
    """Have a crew leave its vehicle, which costs it a die of Troop Quality for good."""
    wreck(play, unit, state, threat)
    if unit.fighters and unit.quality == LOWEST_DIE:
        play.tell("bail-out", f"{unit.label} {strong('has had enough')}, and is gone.")
        for figure in unit.fighters:
            figure.fled = True
    for figure in unit.fighters:
        figure.quality = shifted(figure.quality, -1)
    if state != "abandoned":
        _unnerve_the_others(play, unit, threat, destroyed=True)


def _cripple(play: Play, unit: Unit, result: Damage, threat: Point, harm: Harm) -> None:
    if result.mark:
        marks.give(unit, result.mark)
    if result in (damage.WEAPON_DAMAGED, damage.WEAPON_OUT):
        _lose_a_weapon(play, unit, wholly=result == damage.WEAPON_OUT)
    if result == damage.SUPPRESSED:
        crewing.flinch(play, unit)
    hurt = occupants.check_for_casualties(play, unit, result, harm)
    if not crew_lost(play, unit, threat) and unit.vehicle:
        doubts = result.bail_out or marks.confidence(unit) == "low"
        if doubts and _bails_out(play, unit):
            bail_out(play, unit, threat)
        elif result.unnerves:
            check_morale(play, unit, _SHOT_UP, threat)
            hurt = [other for other in hurt if other is not unit]
        if result.bail_out or result.unnerves:
            _unnerve_the_others(play, unit, threat, destroyed=False)
    for other in hurt:
        check_morale(play, other, morale.CASUALTIES, threat)


def _destroy(play: Play, unit: Unit, result: Damage, threat: Point, harm: Harm = PLAIN) -> None:
    battle, gun = play.state, not unit.vehicle
    if result.kills_all:
        for passenger in battle.passengers(unit):
            battle.wrecks += [_remains(battle, passenger, "burning")] if passenger.hull else []
            custody.kill(battle, passenger, list(passenger.figures))
        play.tell("crew-check", f"No one gets out of {unit.label}.", unit=unit.id)
    hurt = occupants.check_for_casualties(play, unit, result, harm)
    wreck(play, unit, result.ruin or "wrecked", threat)
    if result.kills_all:
        custody.kill(battle, unit, list(unit.figures))
    for other in hurt:
        check_morale(play, other, morale.CASUALTIES, threat)
    if gun:
        check_morale(play, unit, Trigger("losing its gun"), threat)
    else:
        _unnerve_the_others(play, unit, threat, destroyed=True)


def _in_the_air(play: Play, unit: Unit, result: Damage, threat: Point) -> None:
    """Apply a result to a VTOL. Only one that is coming in to land crashes on the table."""
    battle, landed = play.state, marks.has(unit, "landed")
    landing = unit.entry == "land" and not marks.has(unit, "lifting-off")
    if result == damage.PING and not landed:
        _, faces, told = nerve.roll_morale(play, unit, 0)
        stands = morale.stands(faces)
        play.tell(
            "morale",
            f"Morale {told} → {unit.label} {'holds steady' if stands else 'jinks'}.",
            brief="",
        )
        result = result if stands else damage.JINK
    if result == damage.WITHDRAW:
        marks.give(unit, "withdrawing")
    elif result.mark:
        marks.give(unit, result.mark)
    elif result == damage.CRASH and not landing:
        _destroy(play, unit, damage.CATASTROPHE, threat)
        battle.wrecks[-1].position = None
    elif result == damage.FORCED_LANDING and landing:
        _destroy(play, unit, replace(result, casualties=False), threat)
    elif result.ruin:
        if result == damage.FORCED_LANDING:
            column, row = divmod(play.dice().roll(4) - 1, 2)
            quarter = (
                battle.table.width * (1 + 2 * column) / 4,
                battle.table.depth * (1 + 2 * row) / 4,
            )
            custody.stand(battle, unit, quarter)
            where = places.describe(battle.table, unit.at)
            play.tell("damage", f"{unit.label} comes down at {where}.", unit=unit.id)
        _destroy(play, unit, result, threat)


def _lose_a_weapon(play: Play, unit: Unit, *, wholly: bool) -> None:
    """Halve one of a gigantic vehicle's weapons at random. A second such hit knocks it out."""
    hull = armour.hull_of(unit)
    if not hull.weapons:
        return
    weapons = list(hull.weapons)
    index = play.dice().roll(len(weapons)) - 1 if weapons[1:] else 0
    weapon = weapons[index]
    wholly = wholly or weapon.damaged
    weapons[index : index + 1] = [] if wholly else [weapon.model_copy(update={"damaged": True})]
    unit.hull = hull.model_copy(update={"weapons": tuple(weapons)})
    play.tell(
        "damage", f"Its {weapon.name} is {'knocked out' if wholly else 'down to half its dice'}."
    )


def _bails_out(play: Play, unit: Unit) -> bool:
    if unit.robotic:
        return False
    _, faces, told = nerve.roll_morale(play, unit, marks.total(unit, "bail-out-die"))
    bails = not morale.stands(faces)
    verdict = f"The crew of {unit.label} {strong('bails out') if bails else 'stays put'}."
    play.tell("bail-out", f"Bail Out Check, {told} → {verdict}", brief=verdict * bails, bails=bails)
    return bails


def _unnerve_the_others(play: Play, victim: Unit, threat: Point, *, destroyed: bool) -> None:
    battle = play.state
    nervous = ("low", "confident") if destroyed else ("low",)
    cause = Trigger(f"seeing a friendly vehicle {'destroyed' if destroyed else 'damaged'}")
    for unit in battle.fighting(victim.side):
        near = unit.vehicle and unit is not victim and unit.range_to(victim) <= _IN_SIGHT_OF_IT
        if (
            near
            and not unit.hidden
            and marks.confidence(unit) in nervous
            and sight.sees(battle.ground, unit, victim)
        ):
            check_morale(play, unit, cause, threat)
