"""One weapon's dice against one target."""

import math
from dataclasses import dataclass

from campaign.dice.pool import Reason
from campaign.systems.forge_of_war.country import COVERS
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules import damage
from campaign.systems.forge_of_war.rules.damage import Arc
from campaign.systems.forge_of_war.rules.values import Attack, Value
from campaign.systems.forge_of_war.weapons import Weapon
from campaign.table.paths import SLACK

#: A unit that goes farther than this in a turn is moving fast.
FAST = 6
POINT_BLANK, FLAME_RADIUS = 3, 3
REACTING = Reason(-2, "reacting")
#: The modifier to the covering fire of a unit that moved before giving it.
HASTY_COVER = -2
#: The die that gives a shell's direction is read as a clock, with 12 to the north.
CLOCK = 12
#: Within this many inches a rapid weapon has a die more.
RAPID_RANGE = 12


@dataclass(frozen=True)
class Shot:
    """So many weapons of one kind, and how things stand between them and their target."""

    firer: Unit
    target: Unit
    weapon: Weapon
    count: int
    range: float
    point_blank: bool = False
    cover: int = 0
    arc: Arc = "side"
    #: The inches that the firer moves in this turn, before or after it fires.
    moved: float = 0
    #: Given as covering fire, this is its modifier, which stands in for that for moving.
    covering: int | None = None
    reacting: bool = False


def weapon_value(weapon: Weapon, target: Unit) -> int:
    """Return the armour that a weapon cancels."""
    return weapon.wv + weapon.piercing * target.vehicle


def weight_of_fire(weapon: Weapon, target: Unit) -> int:
    """Return the dice that a weapon has against a kind of target. Some cannot harm a vehicle."""
    if target.vehicle:
        special = weapon.vehicle_dice if weapon_value(weapon, target) else 0
    else:
        special = weapon.horde_dice if target.profile.training == "horde" else None
    return weapon.dice if special is None else special


def dice_each(shot: Shot) -> int:
    """Return the dice of each weapon in a shot."""
    dice = weight_of_fire(shot.weapon, shot.target)
    if shot.range > shot.weapon.range + SLACK:
        return 0
    if dice and shot.weapon.rapid:
        return dice + 1 if shot.range <= RAPID_RANGE + SLACK else dice * (not shot.moved)
    return dice


def attack(shot: Shot) -> Attack:
    """Return the dice of direct fire."""
    value = (
        _against_armour(shot)
        .plus(-(shot.range > shot.weapon.range / 2 + SLACK), "over half range")
        .plus(shot.point_blank, "point blank")
        .plus(-(shot.target.moved > FAST + SLACK), "fast target")
    )
    if shot.covering is not None:
        value = value.plus(shot.covering, "moved to cover")
    elif shot.moved:
        value += [Reason(-2, "moving fast") if shot.moved > FAST + SLACK else Reason(-1, "moving")]
    each = dice_each(shot)
    name = named(shot) + f" ({each} dice each)" * (each > 1 and shot.count > 1)
    return Attack(name, shot.count * each, value + [REACTING] * shot.reacting)


def burst(shot: Shot, *, centred: bool) -> Attack:
    """Return the dice of one shell against a unit that is under it, or only partly so."""
    dice = min(weight_of_fire(shot.weapon, shot.target), shot.target.alive)
    return Attack(f"On {shot.target.label}", _share(dice, centred), _against_armour(shot))


def burnt(shot: Shot, *, centred: bool) -> int:
    """Return the hits of flame on troops who are in it, or only partly so."""
    return shot.count * _share(min(shot.weapon.flame, shot.target.alive), centred)


def deviation_dice(weapon: Weapon, distance: float) -> int:
    """Return how many D10 give the fall of a shell."""
    return 1 if weapon.accurate or distance <= weapon.range / 2 + SLACK else 2


def deviation(rolled: int, firer_sv: int, spotter_sv: int) -> int:
    """Return the inches by which a shell misses its aim."""
    return max(0, rolled - min(firer_sv, spotter_sv))


def sniped(shot: Shot) -> int:
    """Return the markers that a shot causes, hit or miss."""
    return shot.count * (shot.weapon.sniper and shot.target.infantry)


def named(shot: Shot) -> str:
    """Return "4 × assault rifle", or "Pistol"."""
    name = shot.weapon.name
    return f"{shot.count} × {name}" if shot.count > 1 else name[0].upper() + name[1:]


def _against_armour(shot: Shot) -> Value:
    av, why = damage.armour(shot.target, shot.arc)
    return (
        Value.of("SV", shot.firer.profile.sv, shot.firer)
        .plus(-shot.firer.cautious, "Cautious")
        .plus(-av, why)
        .plus(min(av, weapon_value(shot.weapon, shot.target)), "WV")
        .plus(-shot.cover, COVERS[shot.cover])
    )


def _share(whole: int, centred: bool) -> int:
    return whole if centred else math.ceil(whole / 2)
