"""What a unit's card says of its vehicle or its gun."""

from collections.abc import Iterator, Mapping

from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import armour, gunnery, speed
from campaign.systems.tomorrows_war.vehicles import Class, Mobility, Ride
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table import grid
from campaign.text import counted, inches, listed

_CLASSES: Mapping[Class, str] = {"soft": "Soft-skinned vehicle", "gun": "Gun"}
_MOBILITIES: Mapping[Mobility, str] = {
    "skimmer": "grav skimmer",
    "flyer": "grav flyer",
    "lander": "grav lander",
    "thrust": "direct thrust",
    "vtol": "VTOL",
}
_RIDES: Mapping[Ride, str] = {
    "closed": "shut in",
    "ports": "with firing ports",
    "hatches": "with top hatches",
    "open": "in the open",
    "on-top": "on top",
}


def summary(unit: Unit) -> str:
    """Return `Ox Carrier, crew 2 of 2`."""
    return f"{armour.hull_of(unit).name}, crew {len(unit.fighters)} of {unit.strength}"


def details(view: Battle, unit: Unit) -> Iterator[str]:
    """Yield a line each for how a hull moves, its armour, each weapon and its seats."""
    hull, (tactical, rapid) = armour.hull_of(unit), speed.speeds(unit)
    kind = _CLASSES.get(hull.size, f"{hull.size.capitalize()} vehicle")
    paces = " or ".join(map(inches, dict.fromkeys((tactical, rapid))))
    moves = f"moves {paces}" if tactical else "does not move"
    facing = grid.compass(unit.facing)
    yield f"{kind}, {_MOBILITIES.get(hull.mobility, hull.mobility)}; {moves}; facing {facing}"
    plates = zip(("front", "side", "rear", "deck"), hull.armour, strict=True)
    yield f"Armour: {', '.join(f'{arc} {dice}D{die}' for arc, (dice, die) in plates)}"
    working = gunnery.mounts(unit)
    for index, weapon in enumerate(hull.weapons):
        state = "" if index in working else ", cannot fire now"
        yield f"{'Also' if index else 'Main gun'}: {_dice(weapon)}{state}"
    if hull.seats:
        aboard = listed(passenger.label for passenger in view.passengers(unit))
        yield f"{counted(hull.seats, 'seat')}, {_RIDES[hull.ride]}: {aboard or 'empty'}"


def _dice(weapon: Weapon) -> str:
    """Return `medium cannon, 4 dice at infantry and 4 at armour (a medium gun)`."""
    if weapon.placed:
        return f"{weapon.name}, {weapon.at} dice to {inches(weapon.blast)}"
    piercing = f" and {weapon.at} at armour (a {weapon.gun} gun)" if weapon.at else ""
    dice = f"{weapon.ap} {'die' if weapon.ap == 1 else 'dice'}"
    return f"{weapon.name}, {dice} at infantry{piercing}{', halved' * weapon.damaged}"
