"""Fire support and powers."""

from collections.abc import Sequence

from campaign.dice.stream import Dice
from campaign.systems.platoon_scale.forces import Soldier, Unit
from campaign.systems.platoon_scale.profiles import House
from campaign.systems.platoon_scale.rules.dice import Die, Tally, successes
from campaign.table import grid
from campaign.table.grid import Point
from campaign.table.paths import SLACK

CLOCK = 12


def deviated(caller: Point, mark: Point, inches: int, hour: int, house: House) -> Point:
    """Return where a strike lands that has gone wide."""
    twelve = grid.bearing(caller, mark) if house.twelve_oclock == "away" else 0
    return grid.rounded(grid.heading(mark, twelve + hour * 360 / CLOCK, inches))


def caster(unit: Unit, target: Unit | None = None) -> Soldier | None:
    """Return a hero who has a power and the Grit to cast it, within range of any target."""
    gap = unit.gap_to(target) - SLACK if target else 0
    return next((f for f in unit.living if f.power and f.grit and gap <= f.power.range), None)


def roll_power(dice: Dice, difficulty: int, grit: int) -> list[Die]:
    """Roll a die for each point of Grit that is spent to cast a power, or to resist one."""
    return [Die.rolled(dice, Tally("difficulty", difficulty)) for _ in range(grit)]


def takes_hold(cast: Sequence[Die], resisted: Sequence[Die]) -> bool:
    """Return whether any success in casting is left, once each in resisting has cancelled one."""
    return successes(cast) > successes(resisted)
