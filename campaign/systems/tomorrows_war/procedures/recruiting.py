"""New units joining a battle."""

from itertools import chain, count

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.dice.stream import Dice
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import TEAM_LEADER, ThisTurn, Unit
from campaign.systems.tomorrows_war.people import GIVEN_NAMES
from campaign.systems.tomorrows_war.populace import Band
from campaign.systems.tomorrows_war.rules import movement

#: No enemy may arrive this near a team with Eyes on the Prize.
_WATCHED = 6.0
#: Where the first side's numbers go on from, once they would run into the second's.
_OVERFLOW = 101


def enlist(battle: Battle, unit: Unit) -> None:
    """Give a unit a number and its force's marks, and add it to the battle. It has no place yet."""
    unit.id = _next_number(battle, unit.side)
    for index, figure in enumerate(unit.figures, 1):
        figure.id = f"{unit.id}.{index}"
    unit.marks += tuple(m for m in battle.sides[unit.side].marks if m not in unit.marks)
    unit.arrives = battle.turn
    battle.units.append(unit)
    battle.muster += len(unit.figures)


def raise_band(battle: Battle, like: Unit, band: Band, dice: Dice, name: str) -> Unit:
    """Roll the size of a band, and return it as a unit with the ratings of another."""
    riflemen = band.riflemen + sum(dice.roll(sides) for sides in band.dice)
    kinds: list[dict[str, object]] = [{"command": TEAM_LEADER}] * band.leader
    kinds += [{"weapon": weapon} for weapon in band.weapons]
    kinds += [{}] * riflemen
    kinds += [{"role": "supporter"}] * band.supporters
    # The names follow from the unit's number, which counts nothing that is secret.
    model, first = like.figures[-1], 5 * int(_next_number(battle, like.side))
    figures = [
        model.model_copy(update={"name": GIVEN_NAMES[7 * number % len(GIVEN_NAMES)], **kind})
        for number, kind in enumerate(kinds, first)
    ]
    if band.leader and marks.has(like, "leadership-1"):
        figures[0].morale = max(figures[0].morale, 10)
    strength = sum(figure.fights for figure in figures)
    update = {"name": name, "figures": figures, "strength": strength, "turn": ThisTurn()}
    return like.model_copy(update=update)


def watchful(battle: Battle, side: int) -> list[Unit]:
    """Return the enemies near whom a side's units may not arrive."""
    enemies = (enemy for enemy in battle.fighting(1 - side) if battle.turn > 1 and not enemy.hidden)
    return [enemy for enemy in enemies if marks.has(enemy, "eyes-on-the-prize")]


def arrival_ground(battle: Battle, unit: Unit) -> BaseGeometry:
    """Return the ground on which a unit may come on."""
    watched = [shapely.Point(e.at).buffer(_WATCHED + 0.05) for e in watchful(battle, unit.side)]
    return movement.free_ground(battle, unit) - shapely.union_all(watched)


def _next_number(battle: Battle, side: int) -> str:
    numbers = [(figure, int(figure.id.partition(".")[0])) for figure in battle.everyone]
    second = min(
        n for figure, n in numbers if figure.side == 1 and "unaligned" not in figure.traits
    )
    used = {number for _, number in numbers}
    wanted = count(second) if side else chain(range(1, second), count(_OVERFLOW))
    return next(str(n) for n in wanted if n not in used)
