"""Fire support and powers."""

from collections.abc import Sequence
from itertools import compress

from campaign.dice.stream import Dice
from campaign.systems.platoon_scale.battle import Battle
from campaign.systems.platoon_scale.forces import Soldier, Unit
from campaign.systems.platoon_scale.profiles import House
from campaign.systems.platoon_scale.rules import shooting
from campaign.systems.platoon_scale.rules.dice import Die, Tally, successes
from campaign.table import discs, grid
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.paths import SLACK

CLOCK = 12
#: The share of its radius by which a strike is aimed off an enemy that is out of sight.
_WELL_INSIDE = 0.9


def deviated(caller: Point, mark: Point, inches: int, hour: int, house: House) -> Point:
    """Return where a strike lands that has gone wide."""
    twelve = grid.bearing(caller, mark) if house.twelve_oclock == "away" else 0
    return grid.rounded(grid.heading(mark, twelve + hour * 360 / CLOCK, inches))


def marks(battle: Battle, unit: Unit) -> list[tuple[Unit, Point]]:
    """Return each enemy that a unit's strike could catch, with a place in sight to aim at."""
    seen = {enemy.id for enemy in shooting.in_sight(battle, unit)}
    found = []
    for enemy in battle.enemies(unit) if battle.strikes[unit.side] else ():
        rim = discs.rim(Disc(enemy.at, battle.house.strike_radius * _WELL_INSIDE), unit.at)
        near = [] if enemy.id in seen else list(filter(battle.table.holds, rim))
        spots = compress(near, shooting.sees(battle, unit, near))
        if at := enemy.at if enemy.id in seen else next(spots, None):
            found.append((enemy, at))
    return sorted(found, key=lambda mark: (mark[0].id not in seen, -mark[0].alive))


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
