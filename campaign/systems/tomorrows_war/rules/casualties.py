"""Who is hit, how badly, and where the wounded can be left."""

import math
from collections.abc import Sequence

import shapely

from campaign.dice.stream import Dice
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import COHESION, Figure, Unit, Wound
from campaign.systems.tomorrows_war.rules import net
from campaign.systems.tomorrows_war.rules.checks import TARGET
from campaign.table.paths import SLACK

#: By the roll of a D6.
STANDARD: Sequence[Wound] = ("dead", "serious", "serious", "light", "light", "none")
ADVANCED: Sequence[Wound] = ("dead", "serious", "light", "light", "none", "none")

BURNS: Sequence[Wound] = ("dead", "dead", "dead", "dead", "dead", "none")
_SEVERITY: Sequence[Wound] = ("none", "light", "serious", "dead")


def pick(figures: Sequence[Figure], count: int, dice: Dice) -> list[Figure]:
    """Return so many figures at random. A number that comes up twice goes to the next figure."""
    if count >= len(figures):
        return list(figures)
    share = math.ceil(6 / len(figures))  # Five figures share a D10, three a D6.
    chosen: list[int] = []
    for _ in range(count):
        index = (dice.roll(share * len(figures)) - 1) // share
        while index in chosen:
            index = (index + 1) % len(figures)
        chosen.append(index)
    return [figures[index] for index in chosen]


def victims(
    unit: Unit, hits: int, defended: Sequence[int], dice: Dice, *, unarmed_first: bool = True
) -> list[Figure]:
    """Return who is hit. If most Defense dice failed, one hit falls on someone helpless."""
    helpless = [f for f in unit.figures if f.helpless and "invulnerable" not in f.traits]
    careless = 2 * sum(face < TARGET for face in defended) > len(defended)
    stray = pick(helpless, 1, dice) if hits and careless else []
    hits -= len(stray)
    unarmed = unit.supporters[: hits if unarmed_first else max(0, hits - len(unit.fighters))]
    return stray + unarmed + pick(unit.fighters, hits - len(unarmed), dice)


def picked_out(unit: Unit, *, leader_first: bool) -> list[Figure]:
    """Return the one leader or gunner whom a sniper would choose, if the unit has any."""
    gunners = sorted(
        (f for f in unit.fighters if f.weapon), key=lambda f: -(f.weapon.ap if f.weapon else 0)
    )
    leaders = [unit.leader] if unit.leader else []
    return ([*leaders, *gunners] if leader_first else [*gunners, *leaders])[:1]


def worse(first: Wound, second: Wound) -> Wound:
    """Return the graver of two wounds. A figure only ever has its worst."""
    return max(first, second, key=_SEVERITY.index)


def has_medic(unit: Unit) -> bool:
    """Return whether a unit gives Advanced First Aid."""
    trained = "advanced-first-aid" in unit.traits
    return bool(marks.total(unit, "self-aid")) or any(
        trained or f.role == "medic" for f in unit.fighters
    )


def carer(battle: Battle, unit: Unit) -> Unit | None:
    """Return who gives a unit First Aid: itself, a friend in cohesion, or itself by the Grid."""
    if unit.fighters or marks.total(unit, "self-aid"):
        return unit
    if unit.aboard:
        friend = battle.able(unit.aboard)
    else:
        near = [f for f in battle.fighting(unit.side) if f.touches(unit) and not f.hidden]
        friend = max(near, key=has_medic, default=None)
    return friend or (unit if unit.soldiers and net.link(battle, unit) else None)


def handover_point(battle: Battle, unit: Unit) -> str | None:
    """Return the aid post or home edge that a unit is in contact with, if any."""
    side = battle.sides[unit.side]
    reach = unit.radius + COHESION + SLACK
    for post in side.aid_posts:
        if math.dist(post.at, unit.at) <= reach:
            return post.name
    at_home = battle.table.edge(side.edge).distance(shapely.Point(unit.at)) <= reach
    return f"the {side.edge} edge" if at_home else None
