"""Passengers and a commander in his hatch: what they add to fire, and how they are fired at."""

from collections.abc import Mapping
from dataclasses import replace

from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import armour, cover, fire
from campaign.systems.tomorrows_war.rules.cover import Shelter
from campaign.systems.tomorrows_war.rules.shot import Shot, reasons
from campaign.systems.tomorrows_war.vehicles import Ride
from campaign.systems.tomorrows_war.weapons import Weapon

#: Stand for a vehicle's passengers among its weapons, and among the places of those.
PASSENGERS, SEATS = Weapon(name="passengers", weight="light", ap=0), -1
#: The share of their Firepower that passengers keep, and the dice that they then lose.
_FROM_ABOARD: Mapping[Ride, tuple[float, int]] = {
    "closed": (0, 0),
    "ports": (0.5, 0),
    "hatches": (0.5, 0),
    "open": (1, 1),
    "on-top": (1, 2),
}


def own_shot(shot: Shot, unit: Unit) -> Shot:
    """Return the shot that one of the firer's passengers has, with what it can use from there."""
    ride = armour.hull_of(shot.firer).ride
    carried = (figure.weapon for figure in unit.fighters if figure.weapon)
    unready = tuple(weapon for weapon in carried if not _handy(weapon, ride))
    there = unit.imagined(shot.firer.at)
    whole = Shot(there, shot.target, unit.fighters, shot.range, shot.shelter, unready=unready)
    return replace(whole, riders=shot.riders, passengers=(unit,), carrier=shot.firer)


def jolted(pool: Pool, carrier: Unit) -> Pool:
    """Return what a passenger keeps of an attack of its own."""
    share, lost = _FROM_ABOARD[armour.hull_of(carrier).ride]
    pool = pool.plus(int(pool.size * share) - lost - pool.size, "from aboard")
    return pool.plus(-carrier.turn.rapid, "at speed")


def firepower(shot: Shot, own: Shot) -> Pool:
    """Return the dice that a passenger's own shot adds to its vehicle's."""
    share, lost = _FROM_ABOARD[armour.hull_of(shot.firer).ride]
    if shot.defensive and share:
        share, lost = 0.5, 0
    full = fire.attack_dice(own) + reasons(own, (fire.support_weapons, fire.near_target))
    dice = max(0, int(full.size * share) - lost) if own.figures else 0
    return Pool(full.die, (Reason(dice, f"from {own.firer.label}"),))


def exposed(shot: Shot) -> Shot | None:
    """Return the shot at whoever is out in the air on a vehicle: riders, or else its commander."""
    target, hull = shot.target, armour.hull_of(shot.target)
    riders = [unit for unit in shot.riders if unit.fighters and hull.ride in ("open", "on-top")]
    if riders:
        unit, walled = riders[0], hull.ride == "open" and hull.size != "soft"
    elif marks.has(target, "unbuttoned"):
        commander = [target.leader or target.fighters[0]]
        unit, walled = target.model_copy(update={"figures": commander}), True
    else:
        return None
    bare = unit.imagined(target.at, rapid=False).model_copy(update={"prone": True, "hull": None})
    return replace(shot, target=bare, shelter=Shelter(cover.SOLID * walled))


def _handy(weapon: Weapon, ride: Ride) -> bool:
    """Nothing with a back-blast or a ground mount fires from aboard, and from inside far less."""
    if weapon.launched or weapon.tripod or weapon.weight == "heavy" or weapon.kind == "mortar":
        return False
    if ride in ("open", "on-top"):
        return True
    small = weapon.weight == "light" and weapon.kind != "flame"
    return small and not (weapon.grenades and ride == "ports")
