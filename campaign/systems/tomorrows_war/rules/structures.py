"""Buildings under explosives: what it takes to bring one down, or to make a hole in it."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import compress

import numpy as np
import shapely

from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Structure
from campaign.systems.tomorrows_war.forces import COHESION, Tech, Unit
from campaign.systems.tomorrows_war.rules import gunnery
from campaign.systems.tomorrows_war.rules.checks import TARGET, chance_to_pass
from campaign.systems.tomorrows_war.rules.cover import Shelter
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.systems.tomorrows_war.this_turn import ThisTurn
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table.grid import Point
from campaign.table.paths import SLACK
from campaign.table.survey import Floats
from campaign.table.terrain import Feature, Kind

BUILDINGS: tuple[Kind, ...] = ("building", "bunker")
WALLS: tuple[Kind, ...] = (*BUILDINGS, "high-wall")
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


def is_shut(battle: Battle, wall: Feature) -> bool:
    """Return whether infantry must breach a wall to get through it."""
    return battle.effects[battle.table.features.index(wall)].going == "impassable"


def can_be_harmed(battle: Battle, wall: Feature) -> bool:
    """Return whether there is any use in setting about a wall."""
    structure = built(battle, wall)
    return wall.kind in WALLS and not structure.burning and structure.strength != "exotic"


def is_against(unit: Unit, wall: Feature) -> bool:
    """Return whether a unit is in contact with a wall."""
    return bool(wall.shape.distance(shapely.Point(unit.at)) <= unit.radius + COHESION + SLACK)


def has_hands(unit: Unit) -> bool:
    """Return whether a unit can set breaching charges. Machines and beasts need gear for it."""
    unfit = unit.robotic or marks.has(unit, "no-firearms") or marks.has(unit, "riding")
    return not unfit or bool(marks.total(unit, "breaching"))


def explosive(weapon: Weapon) -> bool:
    """Return whether a weapon can hole a wall: with shells, warheads or heavy grenades."""
    shell = weapon.explosive or (weapon.grenades and weapon.ap >= DEMOLISHES)
    return shell and weapon.kind != "flame"


def demolishes(weapon: Weapon) -> bool:
    """Return whether a weapon can knock a building down."""
    return weapon.ap >= DEMOLISHES and explosive(weapon)


def targeted(battle: Battle, part: Shot) -> Feature | None:
    """Return the building at which an attack is really made, as its target is inside."""
    if part.at_hull or not any(map(demolishes, part.weapons)):
        return None
    feature = holding(battle, part.target)
    return None if feature == holding(battle, part.firer) else feature


def heaviest(part: Shot) -> Shot:
    """Return the share of an attack that tells on a building: one weapon, without any rifles."""
    if part.weapon:
        return part
    weapon = max(filter(demolishes, part.weapons), key=lambda weapon: weapon.ap)
    gunner = [figure for figure in part.figures if figure.weapon == weapon][:1]
    return replace(part, weapon=weapon, figures=gunner, helpers=(), dice_used=0)


def on_the_wall(part: Shot, at: Point) -> Shot:
    """Return an attack on masonry at some point, in which nothing about those behind it counts."""
    bare = {"position": at, "hull": None, "marks": (), "turn": ThisTurn(), "armour": "light"}
    wall = part.firer.model_copy(update=bare | {"tech": Tech(armour=part.tech)})
    return replace(part, target=wall, shelter=Shelter(), suppress=False, passengers=())


def battering(part: Shot) -> Pool:
    """Return the dice that an attack on those in a building rolls against the building."""
    return gunnery.firepower(on_the_wall(heaviest(part), part.target.at))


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
    ours, theirs = map(_successes, (battering(part), strength(built(battle, feature))))
    falls = float(np.tril(np.outer(ours, theirs), -1).sum()) * can_be_harmed(battle, feature)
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
