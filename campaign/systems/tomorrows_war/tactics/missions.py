"""Sharing the goals out, so that a side's units do not all go for the same one."""

from collections import Counter
from dataclasses import replace

import numpy as np

from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import standing
from campaign.systems.tomorrows_war.tactics import (
    briefs,
    demolition,
    hot_spots,
    mobs,
    stakes,
    weights,
)
from campaign.systems.tomorrows_war.tactics.goals import Goal, goals, hunt


def missions(view: Battle, side: int) -> dict[str, list[Goal]]:
    """Return each unit's goals, with their points cut for the friends who have a better claim."""
    units = view.fighting(side)
    wanted = {unit.id: _wanted(view, unit) for unit in units}
    bids = [(unit.id, goal, _bid(view, unit, goal)) for unit in units for goal in wanted[unit.id]]
    claims: Counter[str] = Counter()
    places: dict[str, tuple[str, int]] = {}
    while bids := [bid for bid in bids if bid[0] not in places and bid[2] > 0]:
        unit_id, goal, _ = max(bids, key=lambda bid: bid[2] * bid[1].shared ** claims[bid[1].key])
        places[unit_id] = goal.key, claims[goal.key]
        claims[goal.key] += 1
    found = {}
    for unit in units:
        key, place = places.get(unit.id, ("", 0))
        found[unit.id] = [
            replace(g, points=g.points * g.shared ** (place if g.key == key else claims[g.key]))
            for g in wanted[unit.id]
        ]
        if not any(g.key == key and g.points >= weights.HUNT / 2 for g in found[unit.id]):
            found[unit.id].append(hunt(view, unit))
    return found


def _wanted(view: Battle, unit: Unit) -> list[Goal]:
    """Return all that a unit could usefully go for."""
    return [
        replace(goal, points=goal.points * weights.DUTY)
        for source in (goals, hot_spots.goals, mobs.goals, briefs.goals, demolition.goals)
        for goal in source(view, unit)
        if goal.points > 0 and _can_score(unit, goal)
    ]


def _can_score(unit: Unit, goal: Goal) -> bool:
    """A Stealthy unit stays hidden as it moves, and so cannot show itself at a site."""
    return not (goal.openly and unit.hidden and "stealthy" in unit.traits)


def _bid(view: Battle, unit: Unit, goal: Goal) -> float:
    """Return what a unit could make of a goal, counting this turn's move if it has one left."""
    moves = goal.moves(view, unit, np.array([unit.at]))
    free = not (standing.cannot_activate(view, unit) or standing.cannot_move(unit))
    worth = goal.worth(np.maximum(0, moves - free), stakes.turns_left(view))
    return float(worth[0] * weights.PER_MOVE ** min(moves[0], free))
