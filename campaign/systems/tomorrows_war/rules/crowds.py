"""Civilian mobs: who can reach them, how they drift, and what helps to disperse them."""

import math

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.populace import Mob
from campaign.systems.tomorrows_war.rules.movement import TACTICAL, Reach
from campaign.table import paths
from campaign.table.paths import SLACK, Path

#: How near a unit must be to disperse a mob, and how near a drifting mob will come to one.
EARSHOT = 6.0
TAUNTING = 4.0
DRIFT = 3.0

_MOODS = {"hostile": -1, "neutral": 0, "friendly": 1}


def within(mob: Mob, unit: Unit, reach: float) -> bool:
    """Return whether a unit is so many inches or less from a mob."""
    return math.dist(mob.at, unit.at) <= reach + SLACK


def dispersal(battle: Battle, unit: Unit) -> list[Reason]:
    """Return the modifiers to a unit's roll to disperse a mob."""
    own, enemy = battle.sides[unit.side], battle.sides[1 - unit.side]
    guilty = bool(own.feats.get("civilian"))
    return [
        Reason(-guilty, "civilians hurt"),
        Reason(bool(enemy.feats.get("civilian")) and not guilty, "enemy has hurt civilians"),
        Reason(_MOODS[own.civilians], f"{own.civilians} civilians"),
        Reason("interpreter" in unit.traits, "interpreter"),
        *marks.at(unit, "persuasion"),
    ]


def reach_of(view: Battle, mob: Mob, side: int, limit: float = TACTICAL) -> Reach:
    """Return a mob's moves, of up to some inches."""
    others = [other for other in view.mobs if other.name != mob.name]
    return Reach(view.model_copy(update={"mobs": others}), mob.token(side), limit)


def drift(public: Battle, mob: Mob) -> Path | None:
    """Return a mob's move toward the nearest gunfire, which stops short of any unit."""
    firers = (unit.at for unit in public.on_table if unit.turn.fired)
    goal = min(firers, key=lambda at: math.dist(at, mob.at), default=None)
    if goal is None or any(within(mob, unit, EARSHOT) for unit in public.on_table):
        return None
    way = reach_of(public, mob, 0).toward((goal[0], goal[1]), DRIFT)
    if way is None:
        return None
    for mark in paths.strides(way):
        there = mob.model_copy(update={"at": paths.point_at(way, mark)})
        if any(within(there, unit, EARSHOT) for unit in public.on_table):
            return paths.between(way, 0, mark)
    return way
