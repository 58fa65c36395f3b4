"""Calling for guns and aircraft, and jamming the enemy's Grid."""

import math
from collections.abc import Iterator

from campaign.referee.menu import Draft
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import cover, net, requests, strikes
from campaign.systems.tomorrows_war.rules.checks import chance_to_pass, quality
from campaign.systems.tomorrows_war.support import Strike, Support
from campaign.systems.tomorrows_war.tactics import demolition, harm, stakes, weights

#: The share of its dice that an aircraft strikes with, by how its run goes.
_STRIKES_WITH = {"good": 1.0, "half": 0.4}


def calls(view: Battle, unit: Unit) -> Iterator[tuple[float, Draft]]:
    """Yield each call that a unit could make with no friend in Danger Close, and its worth."""
    force = view.sides[unit.side]
    planned = {order.draft.get("support") for order in force.plan.orders}
    taken = [support for support in force.backing.support if support.name in planned]
    for index, support in enumerate(force.backing.support):
        clash = any(other is support or other.flies or support.flies for other in taken)
        if clash or requests.cannot_call(view, unit, support):
            continue
        comes = _comes(view, unit, support)
        for enemy in sorted(view.fighting(1 - unit.side), key=unit.range_to)[
            : weights.MOST_ENEMIES
        ]:
            if requests.can_direct(view, unit, support, enemy):
                strike = Strike(support=index, caller=unit.id, points=(enemy.at,))
                if (worth := _worth(view, unit.side, support, strike)) > 0:
                    answers = {"action": "call", "support": support.name, "target": enemy.id}
                    yield comes * worth, answers


def jamming(view: Battle, unit: Unit) -> float:
    """Return what a turn's jamming is worth: the chance of it, by all who would lose their Grid."""
    backing = view.sides[1 - unit.side].backing
    if not (marks.has(unit, "ecm") and backing.grid and stakes.turns_left(view)):
        return 0
    way_in = chance_to_pass(net.jamming_die(quality(unit), unit.tech.sensors, backing.grid))
    lost = 1 + len(backing.support) + len(view.fighting(1 - unit.side)) * (not backing.savant)
    return way_in * weights.JAMS * lost * stakes.strength(view)


def _comes(view: Battle, unit: Unit, support: Support) -> float:
    """Return the chance that a call is answered, gets through and finds its target still there."""
    linked = bool(net.link(view, unit))
    chance = requests.chance(unit, support, linked=linked)
    if not support.flies:
        return chance
    runs = requests.run_chances(support, view.sides[1 - unit.side].backing)
    chance *= sum(share * _STRIKES_WITH.get(run, 0) for run, share in runs.items())
    if linked or "priority" in support.terms:
        return chance
    return chance * weights.STAYS_PUT * bool(stakes.turns_left(view))


def _worth(view: Battle, side: int, support: Support, strike: Strike) -> float:
    """Return what a strike would do, or nothing if it could fall on a friend or a crowd."""
    point, blast = strike.points[0], support.blast
    caught = strikes.caught(view, side, support, strike, point)
    crowd = any(math.dist(mob.at, point) <= blast.radius + mob.radius for mob in view.mobs)
    if crowd or any(unit.side == side for unit in caught):
        return 0
    worth = 0.0
    for enemy in caught:
        grade = cover.surroundings(view.ground, enemy, enemy.at)[0].grade
        hits = harm.blast(blast, enemy, grade) + weights.SHELL_SHOCK * (not enemy.armoured)
        worth += hits * stakes.mark(view, enemy)
    for building in strikes.buildings_under(view, support, point, caught):
        prize = demolition.prize(view, side, building.name)
        prize -= demolition.prize(view, 1 - side, building.name) * (not prize)
        worth += prize * demolition.falls(view, building, blast.ap, blast.die)
    return worth
