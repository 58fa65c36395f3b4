"""Infantry on an armoured vehicle's back, round after round."""

from campaign.systems.tomorrows_war import marks, views
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import COHESION, Unit
from campaign.systems.tomorrows_war.orders import Volley
from campaign.systems.tomorrows_war.procedures import (
    blasting,
    hindrances,
    melee,
    moving,
    piercing,
    wrecking,
)
from campaign.systems.tomorrows_war.procedures.shooting import shoot
from campaign.systems.tomorrows_war.rules import aiming, refuge
from campaign.systems.tomorrows_war.rules.assault import swarming_pools
from campaign.systems.tomorrows_war.rules.blasts import Fall
from campaign.systems.tomorrows_war.support import Blast
from campaign.text import strong

_GRENADES = Blast(name="Anti-Personnel Grenades", ap=3)
#: How far from a vehicle's middle its crew may have got, and yet be caught.
_POUNCE = refuge.BAILING + 3 * COHESION


def can_beat_off(battle: Battle, defender: Unit, charger: Unit) -> bool:
    """Return whether a unit has any defensive fire for a charger."""
    fires = not aiming.cannot_fire(battle, defender, charger, defensive=True)
    return fires or marks.has(defender, "anti-personnel-grenades")


def beat_off(play: Play, defender: Unit, charger: Unit) -> None:
    """Give a charger defensive fire, and then the grenades of a vehicle that has them."""
    shoot(play, defender, Volley.at(charger.id), defensive=True)
    if marks.has(defender, "anti-personnel-grenades"):
        blasting.hit(play, _GRENADES, charger, defender.at, Fall(sheltered=False, unnerves=False))


def attack(play: Play, unit: Unit, vehicle: Unit) -> None:
    """Fight one round. The infantry hang on for as long as the crew is inside."""
    headline = f"{unit.label} assaults {vehicle.label}"
    play.tell("blow", f"{headline}.", brief="", unit=unit.id)
    if hits := piercing.roll(play, vehicle, *swarming_pools(unit, vehicle), headline, unit):
        wrecking.penetrate(play, vehicle, hits, "light", unit.at)
    unit.clings_to, unit.rounds, unit.turn.activated = vehicle.id, unit.rounds + 1, True
    if vehicle.vehicle:
        marks.give(vehicle, "swarmed")
    elif not any(w.id == vehicle.id and w.state == "abandoned" for w in play.state.wrecks):
        let_go(play.state, unit)


def go_on(play: Play, unit: Unit) -> None:
    """Begin a turn with another round, or with a melee against a crew that has bailed out."""
    battle = play.state
    vehicle = battle.able(unit.clings_to or "")
    near = vehicle and unit.fighters and unit.range_to(vehicle) <= unit.radius + _POUNCE
    if not (vehicle and near and battle.stance(unit).clings == "yes"):
        let_go(battle, unit)
    elif not vehicle.vehicle:
        let_go(battle, unit)
        unit.turn.activated = True
        melee.fight(play, unit, vehicle)
    else:
        _break_off(play, vehicle, unit)
        if unit.clings_to:
            _press_on(play, unit, vehicle)


def _break_off(play: Play, vehicle: Unit, unit: Unit) -> None:
    """Have a vehicle drive off, if those are its orders or it has nothing to fire."""
    battle, wish = play.state, play.state.stance(vehicle).charged
    helpless = wish == "judgement" and not can_beat_off(battle, vehicle, unit)
    if vehicle.turn.activated or not (wish == "flee" or helpless):
        return
    for way in refuge.flights(views.view(battle, vehicle.side), vehicle, unit.at, steady=True)[:1]:
        vehicle.turn.activated = True
        if len(path := moving.keep_pace(play, vehicle, way)) > 1:
            moving.dash(play, vehicle, path, "drives off to")


def _press_on(play: Play, unit: Unit, vehicle: Unit) -> None:
    """Fight another round, if the infantry pass their check and weather the vehicle's fire."""
    battle = play.state
    if not hindrances.passes(play, unit, "presses its assault", strong("breaks off its assault")):
        _run_off(play, unit)
        return
    if battle.stance(vehicle).charged != "stand":
        beat_off(play, vehicle, unit)
    if unit.fighters and unit.turn.setback is None and vehicle.vehicle:
        attack(play, unit, vehicle)
    elif unit.fighters and unit.turn.setback:
        _run_off(play, unit)
    else:
        let_go(battle, unit)


def _run_off(play: Play, unit: Unit) -> None:
    """Give an assault up, with a Rapid move that stands for any that lost nerve would force."""
    battle = play.state
    let_go(battle, unit)
    unit.turn.activated, unit.turn.setback = True, None
    moving.dash(play, unit, refuge.bolt(views.view(battle, unit.side), unit), "runs to")


def let_go(battle: Battle, unit: Unit) -> None:
    """End a unit's assault, and free any vehicle that has no one left on it."""
    unit.clings_to, unit.rounds = None, 0
    held = {other.clings_to for other in battle.units}
    for vehicle in (other for other in battle.units if other.id not in held):
        marks.remove(vehicle, "swarmed")
