"""Buildings under explosives: what it takes to bring one down, or to make a hole in it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np

from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Structure
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import gunnery
from campaign.systems.tomorrows_war.rules.checks import TARGET, chance_to_pass
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table.survey import Floats
from campaign.table.terrain import Feature, Kind

BUILDINGS: tuple[Kind, ...] = ("building", "bunker")
#: A weapon of so many dice is fired at the building rather than at those in it.
DEMOLISHES = 4
#: A breach cannot be shot from farther off.
STAND_OFF = 6.0
_DICE = {"weak": 3, "average": 6, "reinforced": 9, "exotic": 0}
_TO_BREACH = {"weak": 1, "reinforced": -1}


def built(battle: Battle, feature: Feature) -> Structure:
    """Return how a feature is built. A bunker is fortified, unless the scenario says otherwise."""
    usual = Structure(fortified=2) if feature.kind == "bunker" else Structure()
    return battle.structures.get(feature.name, usual)


def holding(battle: Battle, unit: Unit) -> Feature | None:
    """Return the building that a unit is in."""
    inside = compress(battle.table.features, battle.table.surveyor.gaps(unit.at) == 0)
    return next((feature for feature in inside if feature.kind in BUILDINGS), None)


def occupants(battle: Battle, feature: Feature) -> list[Unit]:
    """Return the units that are in a building."""
    return [unit for unit in battle.on_table if holding(battle, unit) == feature]


def explosive(weapon: Weapon) -> bool:
    """Return whether a weapon can knock a building down."""
    return weapon.kind != "flame" and bool(weapon.at or weapon.launched or weapon.kind == "mortar")


def targeted(battle: Battle, part: Shot) -> Feature | None:
    """Return the building at which an attack is really made, as its target is inside."""
    if part.at_hull or not any(w.ap >= DEMOLISHES and explosive(w) for w in part.weapons):
        return None
    feature = holding(battle, part.target)
    return feature if feature and built(battle, feature).strength != "exotic" else None


def strength(structure: Structure, *, breach: bool = False) -> Pool:
    """Return the dice that a building rolls to stay up."""
    pool = Pool.of(structure.die, _DICE[structure.strength], f"for {structure.strength} strength")
    pool = pool.plus(structure.fortified, "fortified").plus(-structure.battered, "earlier blows")
    return pool.plus(-breach, "for a breach")


def gives_way(attack: Sequence[int], held: Sequence[int]) -> bool:
    """Return whether an attack has more successes than a building."""
    return sum(face >= TARGET for face in attack) > sum(face >= TARGET for face in held)


def shaken(part: Shot, *, fell: bool) -> Shot:
    """Return the attack on those inside, once the building has fallen or stood."""
    return replace(part, luck=(*part.luck, blow(fell=fell)))


def blow(*, fell: bool) -> Reason:
    """Return what a building adds to an attack on those inside it."""
    return Reason(1, "walls giving way") if fell else Reason(-1, "walls holding")


def outcomes(battle: Battle, part: Shot) -> list[tuple[float, Shot]]:
    """Return each attack that a building may leave of one, with its chance."""
    feature = targeted(battle, part)
    if feature is None:
        return [(1, part)]
    ours, theirs = map(_successes, (gunnery.firepower(part), strength(built(battle, feature))))
    falls = float(np.tril(np.outer(ours, theirs), -1).sum())
    return [(falls, shaken(part, fell=True)), (1 - falls, shaken(part, fell=False))]


def breaching(unit: Unit, structure: Structure) -> list[Reason]:
    """Return the modifiers of the check to blow a way in."""
    return [
        *marks.at(unit, "breaching"),
        Reason(_TO_BREACH.get(structure.strength, 0), f"{structure.strength} wall"),
        Reason(-structure.fortified, "fortified"),
    ]


def _successes(pool: Pool) -> Floats:
    chances = np.ones(1)
    for die in pool.sides:
        chances = np.convolve(chances, [1 - chance_to_pass(die), chance_to_pass(die)])
    return chances
