"""Hits on vehicles, and the damage that they do."""

from collections.abc import Sequence
from typing import Literal

from campaign.dice.stream import Dice
from campaign.systems.platoon_scale.battle import COVERS
from campaign.systems.platoon_scale.forces import Soldier, Unit
from campaign.systems.platoon_scale.profiles import House
from campaign.systems.platoon_scale.rules.dice import D10, Die, Tally, by_working
from campaign.systems.platoon_scale.rules.saves import Hit
from campaign.table import grid
from campaign.table.grid import Point
from campaign.text import strong

Damage = Literal["none", "battered", "immobilized", "sights-hit", "breached", "killed", "explodes"]

EXPLOSION = 4
#: By how far a score is above the armor, and by each two faces of the die for dangerous terrain.
_ABOVE: tuple[Damage, ...] = ("none", "immobilized", "sights-hit", "breached", "killed", "explodes")
_TERRAIN: tuple[Damage, ...] = ("battered", "sights-hit", "breached", "killed", "explodes")
WORDS: dict[Damage, str] = {
    "none": "no damage",
    "battered": "battered: -1 on dangerous terrain rolls",
    "immobilized": "immobilized",
    "sights-hit": "sights hit: shoots 2 worse",
    "breached": "breached: armor 2 worse",
    "killed": "destroyed",
    "explodes": "it explodes",
}
#: Bearings this close are equal.
HAIR = 0.2


def on_flank(vehicle: Unit, source: Point, house: House) -> bool:
    """Return whether something coming from a point strikes a vehicle's side or rear."""
    return abs(grid.turn(vehicle.facing, grid.bearing(vehicle.at, source))) > house.front_arc + HAIR


def score(vehicle: Unit, hit: Hit) -> Tally:
    """Return the Armor Score that a hit must beat."""
    hull, cover = vehicle.hull, hit.cover or 0
    assert hull is not None
    front = Tally("front armor", vehicle.figures[0].armor)
    plate = Tally("flank armor", hull.flank) if hit.flank else front
    return plate.plus(-2 * hull.breached, "breached").plus(cover, COVERS[cover])


def roll_against(dice: Dice, vehicle: Unit, hit: Hit, what: str = "AP") -> Die:
    """Roll a penetration test. The die's number is the least that does any damage."""
    armor = score(vehicle, hit)
    roll = f"D10 + {hit.ap} {what}" if hit.ap else "D10"
    why = f"{roll} against {armor.explained}"
    return Die(face=dice.roll(D10), need=armor.total - hit.ap + 1, why=why)


def damage(face: int, need: int, shift: int = 0) -> Damage:
    """Return what a penetration die does. A 1 always fails, but a 10 need not succeed."""
    return "none" if face == 1 else _ABOVE[max(0, min(5, face + shift - need + 1))]


def test_told(die: Die) -> str:
    """Return a penetration test's die and result."""
    done = damage(die.face, die.need, die.shift)
    if done == "none":
        return failures_told([die])
    above = die.face + die.shift - die.need + 1
    return f"{die.why}: {strong(str(die))} → {above} above, {strong(WORDS[done])}."


def failures_told(dice: Sequence[Die]) -> str:
    """Return the dice of some penetration tests that did nothing."""
    runs = (f"{why}: {' '.join(map(str, alike))}" for why, alike in by_working(dice).items())
    return f"{'; '.join(runs)} → no damage."


def chance_of_damage(vehicle: Unit, hit: Hit) -> float:
    """Return the chance that a hit does anything."""
    return max(0, min(9, D10 + hit.ap - score(vehicle, hit).total)) / D10


def must_test(unit: Unit, threats: list[Hit], house: House) -> bool:
    """Return whether being attacked with some weapons calls for a suppression test."""
    if not unit.armored or house.vehicles_test == "always":
        return True
    return house.vehicles_test != "never" and any(chance_of_damage(unit, hit) for hit in threats)


def terrain_damage(face: int) -> Damage:
    """Return the row of the table for serious damage in dangerous terrain."""
    return _TERRAIN[(face - 1) // 2]


def close_ap(figure: Soldier) -> int:
    """Return the AP with which a figure strikes a vehicle that it touches."""
    return 1 + max([figure.close_ap, *(weapon.ap for weapon in figure.weapons)])


def mark(vehicle: Unit, done: Damage) -> None:
    """Put damage on a vehicle."""
    hull = vehicle.hull
    assert hull is not None
    hull.immobilized |= done == "immobilized"
    hull.stuck &= not hull.immobilized
    hull.battered += done == "battered"
    hull.sights_hit += done == "sights-hit"
    hull.breached += done == "breached"
    if done in ("killed", "explodes"):
        vehicle.figures[0].hurt = vehicle.figures[0].wounds
