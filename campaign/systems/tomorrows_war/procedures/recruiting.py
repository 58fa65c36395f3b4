"""New units joining a battle."""

from collections.abc import Sequence
from itertools import chain, count

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.dice.stream import Dice
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import TEAM_LEADER, Unit
from campaign.systems.tomorrows_war.people import GIVEN_NAMES
from campaign.systems.tomorrows_war.populace import Band
from campaign.systems.tomorrows_war.rules import movement
from campaign.systems.tomorrows_war.support import Support
from campaign.systems.tomorrows_war.this_turn import ThisTurn
from campaign.table import grid
from campaign.text import strong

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


def call_up(play: Play) -> list[Unit]:
    """Add the reserves that have been sent for. Return those that come on at their own edge."""
    battle, marching = play.state, []
    for index, side in enumerate(battle.sides):
        called = [reserve for reserve in side.reserves if reserve.called]
        side.reserves = [reserve for reserve in side.reserves if not reserve.called]
        units = [unit for reserve in called for unit in reserve.units]
        for unit in units:
            enlist(battle, unit)
            unit.post = unit.post or battle.table.middle(side.edge)
            face_the_enemy(battle, unit)
        for transport in sorted(units, key=lambda unit: unit.entry is None):
            embark(battle, transport, units)
        side.backing.airmobile |= any(unit.entry for unit in units)
        marching += [unit for unit in units if not (unit.aboard or unit.entry)]
        for support in (support for reserve in called for support in reserve.support):
            controller = put_on_call(battle, index, support)
            play.tell("on-call", f"{strong(support.name)} is now on call for {side.name}.")
            if controller:
                play.tell("on-call", f"{controller.label} has its Air Controller.", to=index)
    return marching


def face_the_enemy(battle: Battle, unit: Unit) -> None:
    """Turn a hull that has yet to come on toward the far edge."""
    if unit.hull:
        unit.facing = grid.COMPASS[battle.sides[1 - unit.side].edge]


def seats(unit: Unit) -> int:
    """Return how many figures a unit can bring on inside it."""
    return unit.hull.seats if unit.hull and unit.hull.ride != "on-top" else 0


def embark(battle: Battle, transport: Unit, units: Sequence[Unit]) -> None:
    """Put inside a vehicle that has yet to come on each unit that is on foot, and fits."""
    for unit in units:
        taken = sum(len(rider.figures) for rider in battle.passengers(transport))
        if not (unit.hull or unit.aboard) and taken + len(unit.figures) <= seats(transport):
            unit.aboard, unit.post, unit.hidden = transport.id, None, False


def put_on_call(battle: Battle, side: int, support: Support) -> Unit | None:
    """Give a side a battery or an aircraft. Return the unit that can call it, if it flies."""
    battle.sides[side].backing.support.append(support)
    units = [u for u in battle.units if u.side == side and u.fighters and not u.hull]
    if not (support.flies and units):
        return None

    def fitness(unit: Unit) -> tuple[int, ...]:
        rank = unit.leader.command if unit.leader else 0
        placed = (not unit.irregular, not unit.aboard, not unit.lone)
        return marks.has(unit, "air-controller"), *placed, rank

    controller = max(units, key=fitness)
    marks.give(controller, "air-controller")
    return controller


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
