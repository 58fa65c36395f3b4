"""When to ride, and when to get out."""

import math
from collections.abc import Iterator, Sequence

import numpy as np

from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import carriage
from campaign.systems.tomorrows_war.rules import speed, standing
from campaign.systems.tomorrows_war.tactics import stakes, weights
from campaign.systems.tomorrows_war.tactics.goals import Goal


def awaited(view: Battle, vehicle: Unit) -> bool:
    """Return whether a friend has orders to board a vehicle, which must then keep still."""
    drafts = (order.draft for order in view.sides[vehicle.side].plan.orders)
    return any(draft["action"] == "board" and draft["target"] == vehicle.id for draft in drafts)


def lifts(view: Battle, unit: Unit, goals: Sequence[Goal]) -> Iterator[tuple[float, Unit]]:
    """Yield each vehicle that a unit could board, with the worth of its best goal by that means."""
    for vehicle in view.fighting(unit.side):
        fit = vehicle.hull and carriage.can_board(view, unit, vehicle)
        if fit and not _near_the_enemy(view, vehicle) and speed.speeds(vehicle).tactical:
            here, turns = np.array([vehicle.at]), stakes.turns_left(view)
            rides = (g.worth(g.moves(view, vehicle, here) + _stop(g), turns) for g in goals)
            yield max((float(worth[0]) for worth in rides), default=0), vehicle


def should_unload(view: Battle, vehicle: Unit, goals: Sequence[Goal], *, stays: bool) -> bool:
    """Return whether a vehicle has taken its passengers as far as it will, or as is safe."""
    aboard = [unit for unit in view.passengers(vehicle) if unit.fighters]
    if not aboard or awaited(view, vehicle):
        return False
    if not speed.speeds(vehicle).tactical:
        return True
    here, walker = np.array([vehicle.at]), aboard[0].imagined(vehicle.at)
    turns = stakes.turns_left(view)
    goal = max(goals, key=lambda g: g.worth(g.moves(view, vehicle, here), turns)[0], default=None)
    if goal and not _stop(goal):
        return False
    walk = float(goal.moves(view, walker, here)[0]) if goal else math.inf
    stuck = stays and not standing.cannot_move(vehicle) and _near_the_enemy(view, vehicle)
    return stuck or walk <= weights.LAST_LEG


def _stop(goal: Goal) -> int:
    """Return the turns that it takes to get out. Those who are leaving the table need not."""
    return int(not (goal.errand and goal.errand[0] == "leave"))


def _near_the_enemy(view: Battle, vehicle: Unit) -> bool:
    enemies = view.fighting(1 - vehicle.side)
    return any(vehicle.range_to(enemy) <= weights.FRONT_LINE for enemy in enemies)
