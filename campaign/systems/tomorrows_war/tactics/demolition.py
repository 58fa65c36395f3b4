"""Bringing down the buildings that the objectives name, and guarding them."""

from collections.abc import Iterator
from math import comb

from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.objectives import Demolish
from campaign.systems.tomorrows_war.procedures import sapping
from campaign.systems.tomorrows_war.rules import gunnery, structures, tallies, victory
from campaign.systems.tomorrows_war.rules.checks import chance_to_pass
from campaign.systems.tomorrows_war.tactics import stakes, weights
from campaign.systems.tomorrows_war.tactics.goals import Goal
from campaign.table.terrain import Feature


def prize(view: Battle, side: int, name: str) -> int:
    """Return what a side gains, or denies the enemy, by the fall of a building."""
    return sum(
        stakes.value(view, goal)
        for goal in view.objectives
        if isinstance(goal, Demolish) and goal.name == name
        if side in victory.scorers(view, goal) and not tallies.count(view, goal, side)
    )


def falls(view: Battle, building: Feature, dice: int, die: int) -> float:
    """Return the chance that so many dice bring a building down."""
    built = structures.built(view, building)
    if built.strength == "exotic":
        return 0
    walls = structures.strength(built)
    held = _successes(max(0, walls.size), walls.die)
    return sum(chance * sum(held[:count]) for count, chance in enumerate(_successes(dice, die)))


def goals(view: Battle, unit: Unit) -> Iterator[Goal]:
    """Close on a building with a weapon that can wreck it, or stand by one that must not fall."""
    weapons = unit.hull.weapons if unit.hull else [f.weapon for f in unit.fighters if f.weapon]
    armed = any(structures.explosive(w) and w.ap >= structures.DEMOLISHES for w in weapons)
    for building in _named(view):
        if points := prize(view, unit.side, building.name):
            key, near = f"demolish {building.name}", weights.POINT_BLANK
            yield Goal(key, points * weights.HELP * armed, building.shape, near, after=1, shared=1)
        elif points := prize(view, 1 - unit.side, building.name):
            key, near = f"guard {building.name}", weights.PICKET_RANGE
            yield Goal(key, points * weights.SPARE, building.shape, near)


def shots(view: Battle, unit: Unit) -> Iterator[tuple[float, str]]:
    """Yield each building that it pays a unit to fire on from where it is, and what it pays."""
    for building in _named(view):
        points = prize(view, unit.side, building.name)
        friends = any(u.side == unit.side for u in structures.occupants(view, building))
        if points and not friends and (shot := sapping.wall_shot(view, unit, building)):
            attack = gunnery.firepower(shot)
            chance = falls(view, building, attack.size, attack.die)
            yield weights.DUTY * points * chance, building.name


def _named(view: Battle) -> list[Feature]:
    names = dict.fromkeys(goal.name for goal in view.objectives if isinstance(goal, Demolish))
    return [view.table.feature(name) for name in names]


def _successes(dice: int, die: int) -> list[float]:
    each = chance_to_pass(die)
    return [comb(dice, n) * each**n * (1 - each) ** (dice - n) for n in range(dice + 1)]
