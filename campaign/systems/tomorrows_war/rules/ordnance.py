"""What each technology of weapon does that a plain slug-thrower does not."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.weapons import Technology, Weapon


@dataclass(frozen=True)
class Edge:
    """One advantage of a weapon."""

    firepower: int = 0
    #: The dice of cover or armour that it ignores.
    ignores: int = 0
    #: What it adds to the damage roll, and to the weapon's dice against vehicles.
    damage: int = 0
    at: int = 0
    #: What it multiplies Optimum Range by.
    optimum: float = 1


Edges = list[tuple[str, Edge]]

#: Lighter weapons gain nothing by their technology.
_ADVANCED_FROM = 2
#: When it fires with the rest of its unit.
_POOLED: Mapping[Technology, Edge] = {
    "ballistic": Edge(firepower=1),
    "laser": Edge(optimum=1.5),
    "gauss": Edge(firepower=1),
    "energy": Edge(ignores=1),
}
#: When it fires by itself or in a Weapon Team: one more for each Tech Level.
_ALONE: Mapping[Technology, Sequence[Edge]] = {
    "ballistic": (Edge(firepower=1), Edge(damage=1), Edge(at=1)),
    "laser": (Edge(optimum=math.inf), Edge(damage=1), Edge(firepower=1)),
    "gauss": (Edge(firepower=1), Edge(ignores=1), Edge(at=1)),
    "energy": (Edge(firepower=1), Edge(ignores=1), Edge(ignores=1)),
}
_MOUNTED: Mapping[Technology, Edge] = {
    "laser": Edge(damage=1),
    "gauss": Edge(ignores=1),
    "energy": Edge(ignores=2),
}


def pooled(weapons: Sequence[Weapon]) -> Edges:
    """Return what some weapons add to their unit's fire."""
    return [(w.name, _POOLED[w.kind]) for w in _one_of_each(weapons) if w.kind in _POOLED]


def alone(weapons: Sequence[Weapon], tech: int) -> Edges:
    """Return what some weapons have when no rifles fire with them."""
    return [
        (weapon.name, edge)
        for weapon in _one_of_each(weapons)
        for edge in _ALONE.get(weapon.kind, ())[: weapon.tech or tech]
    ]


def mounted(weapons: Sequence[Weapon]) -> Edges:
    """Return what a vehicle's weapons have."""
    return [(weapon.name, _MOUNTED[weapon.kind]) for weapon in weapons if weapon.kind in _MOUNTED]


def slow_to_aim(unit: Unit) -> bool:
    """Return whether a unit is a Weapon Team with an energy weapon, which reacts at -1."""
    weapons = (figure.weapon for figure in unit.fighters if figure.weapon)
    return "weapon-team" in unit.traits and any(w.kind == "energy" for w in _one_of_each(weapons))


def _one_of_each(weapons: Iterable[Weapon]) -> Iterable[Weapon]:
    return {weapon.kind: weapon for weapon in weapons if weapon.ap >= _ADVANCED_FROM}.values()
