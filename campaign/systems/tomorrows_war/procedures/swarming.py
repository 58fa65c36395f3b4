"""Infantry on an armoured vehicle's back, round after round."""

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import COHESION, Setback, Unit
from campaign.systems.tomorrows_war.orders import Volley
from campaign.systems.tomorrows_war.procedures import (
    blasting,
    hindrances,
    melee,
    piercing,
    wrecking,
)
from campaign.systems.tomorrows_war.procedures.blasting import Fall
from campaign.systems.tomorrows_war.procedures.shooting import shoot
from campaign.systems.tomorrows_war.rules.assault import swarming_pools
from campaign.systems.tomorrows_war.rules.refuge import BAILING
from campaign.systems.tomorrows_war.support import Blast
from campaign.text import strong

_GRENADES = Blast(name="Anti-Personnel Grenades", ap=3)


def beat_off(play: Play, vehicle: Unit, unit: Unit) -> None:
    """Set off a vehicle's grenades among those who are rushing it."""
    if marks.has(vehicle, "anti-personnel-grenades"):
        blasting.hit(play, _GRENADES, unit, vehicle.at, Fall(sheltered=False, unnerves=False))


def attack(play: Play, unit: Unit, vehicle: Unit) -> None:
    """Fight one round. The infantry hang on for as long as the crew is inside."""
    headline = f"{unit.label} assaults {vehicle.label}"
    play.tell("blow", f"{headline}.", brief="", unit=unit.id)
    if hits := piercing.roll(play, vehicle, *swarming_pools(unit, vehicle), headline, unit):
        wrecking.penetrate(play, vehicle, hits, "light", unit.at)
    unit.clings_to, unit.rounds, unit.turn.activated = vehicle.id, unit.rounds + 1, True
    if vehicle.vehicle:
        marks.give(vehicle, "swarmed")
    elif play.state.wrecks[-1].state != "abandoned":
        let_go(play.state, unit)


def go_on(play: Play, unit: Unit) -> None:
    """Begin a turn with another round, or with a melee against a crew that has bailed out."""
    battle = play.state
    vehicle = battle.able(unit.clings_to or "")
    near = (
        vehicle and unit.fighters and unit.range_to(vehicle) <= unit.radius + BAILING + 2 * COHESION
    )
    if not (vehicle and near and battle.stance(unit).clings == "yes"):
        let_go(battle, unit)
    elif not vehicle.vehicle:
        let_go(battle, unit)
        unit.turn.activated = True
        melee.fight(play, unit, vehicle)
    elif not hindrances.passes(play, unit, "presses its assault", strong("breaks off its assault")):
        let_go(battle, unit)
        unit.turn.setback = Setback(pull_back=True, threat=vehicle.at)
    else:
        unit.clings_to = None  # For as long as it is being shot at.
        shoot(play, vehicle, Volley.at(unit.id), defensive=True)
        beat_off(play, vehicle, unit)
        if unit.fighters and unit.turn.setback is None and vehicle.vehicle:
            attack(play, unit, vehicle)
        else:
            let_go(battle, unit)


def let_go(battle: Battle, unit: Unit) -> None:
    """End a unit's assault, and free any vehicle that has no one left on it."""
    unit.clings_to, unit.rounds = None, 0
    held = {other.clings_to for other in battle.units}
    for vehicle in (other for other in battle.units if other.id not in held):
        marks.remove(vehicle, "swarmed")
