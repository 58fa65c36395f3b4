"""Civilian mobs: dispersing them, swaying them, steering them and sparing them."""

import math
from collections.abc import Iterator

import shapely

from campaign.referee.menu import NONE, Draft
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import COHESION, Unit
from campaign.systems.tomorrows_war.populace import Mob
from campaign.systems.tomorrows_war.rules import aiming, crowds, sight
from campaign.systems.tomorrows_war.rules.checks import quality
from campaign.systems.tomorrows_war.rules.movement import RAPID, TACTICAL
from campaign.systems.tomorrows_war.steps.mobs import idle_mobs
from campaign.systems.tomorrows_war.tactics import harm, stakes, weights
from campaign.systems.tomorrows_war.tactics.goals import Goal
from campaign.table import grid
from campaign.table.grid import Point


def at_risk(view: Battle, firer: Unit, target: Unit) -> list[Mob]:
    """Return the mobs that a shot would pass close to."""
    near = sight.at_risk(view, firer, target) if view.mobs else []
    return [mob for mob in near if isinstance(mob, Mob)]


def forbid(view: Battle, firer: Unit, target: Unit) -> bool:
    """Irregulars never fire past a mob, though the rules allow it and may even reward it."""
    return firer.irregular and bool(at_risk(view, firer, target))


def spares(view: Battle, firer: Unit, target: Unit) -> bool:
    """Return whether a shot would cost more in civilians than it is worth."""
    if not (target.supporters or at_risk(view, firer, target)):
        return False
    worth = harm.hits(aiming.shot_at(view, firer, target)) * stakes.mark(view, target)
    return forbid(view, firer, target) or worth <= strays(view, firer, target)


def strays(view: Battle, firer: Unit, target: Unit) -> float:
    """Return what a shot costs for the mobs that it passes close to."""
    return len(at_risk(view, firer, target)) * stakes.stray(view, firer)


def goals(view: Battle, unit: Unit) -> Iterator[Goal]:
    """Yield the mobs that a unit could go to, to disperse them or to arm them."""
    for mob in view.mobs:
        key, area = f"mob {mob.name}", shapely.Point(mob.at)
        if not unit.irregular:
            in_two_tries = 1 - (1 - _chance_to_disperse(view, unit)) ** 2
            points = in_two_tries * _riddance(view, unit.side, mob)
            yield Goal(key, points, area, crowds.EARSHOT, after=1)
        elif _can_arm(unit) and not (view.uses_stress and mob.steered_by == unit.side):
            points = (view.insurgency_level - 1) / 6 * _following(view, unit.side, mob)
            contact = unit.radius + mob.radius + COHESION / 2
            yield Goal(key, points, area, contact, errand=("sway", mob.name))


def dispersals(view: Battle, unit: Unit) -> Iterator[tuple[Mob, float]]:
    """Yield each mob that a unit could try to disperse now, with what the try is worth."""
    fresh = not (unit.irregular or unit.turn.moved or unit.turn.fired)
    for mob in view.mobs:
        if fresh and crowds.within(mob, unit, crowds.EARSHOT):
            yield mob, _chance_to_disperse(view, unit) * _riddance(view, unit.side, mob)


def steer(view: Battle, side: int) -> Draft:
    """Return the order for a side's next hostile mob. Empty if none is waiting for one."""
    mob = next(iter(idle_mobs(view, side)), None)
    if mob is None:
        return {}
    reach = crowds.reach_of(view, mob, side)
    # A plan's moves are foreseen in the view, but a mob goes at once, among units yet to move.
    if view.sides[side].plan.orders:
        return {"unit": mob.name, "action": "hold"}
    squares = _squares_round(mob.at) if reach.can_move else []
    ranked = sorted([mob.at, *squares], key=lambda at: -round(_appeal(view, side, mob, at), 6))
    at = next(at for at in ranked if at == mob.at or reach.path(at))
    victim = max(_taunted(view, side, at), key=lambda unit: unit.stress, default=None)
    move = {"action": "hold"} if at == mob.at else {"action": "move", "to": grid.reference(at)}
    return {"unit": mob.name, **move, "target": victim.id if victim else NONE}


def _can_arm(unit: Unit) -> bool:
    return unit.leader is not None and len(unit.fighters) > 1 and not unit.control


def _chance_to_disperse(view: Battle, unit: Unit) -> float:
    bonus = sum(reason.dice for reason in crowds.dispersal(view, unit))
    return max(0, min(1, (quality(unit) - view.insurgency_level + bonus) / quality(unit)))


def _following(view: Battle, side: int, mob: Mob) -> float:
    """Return what a side gains by arming a mob."""
    points = stakes.feat(view, side, "swayed") * (not mob.swayed)
    return (
        points + weights.FORESTALLED * stakes.feat(view, 1 - side, "dispersed") + stakes.band(view)
    )


def _riddance(view: Battle, side: int, mob: Mob) -> float:
    """Return what a side gains by dispersing a mob: its points, and the harm that it might do."""
    worth = float(stakes.feat(view, side, "dispersed"))
    if any(
        _can_arm(e) and e.irregular and e.range_to(mob) <= RAPID for e in view.fighting(1 - side)
    ):
        worth += weights.FORESTALLED * _following(view, 1 - side, mob)
    if view.uses_stress and mob.steered_by == 1 - side:
        worth += weights.TAUNT * min(stakes.turns_left(view), weights.LONG_FIGHT)
    return worth


def _squares_round(at: Point) -> list[Point]:
    """Return the squares within a mob's move."""
    steps = range(-int(TACTICAL), int(TACTICAL) + 1)
    squares = ((int(at[0]) + x + 0.5, int(at[1]) + y + 0.5) for x in steps for y in steps)
    return [square for square in squares if 1 < math.dist(square, at) <= TACTICAL]


def _regulars(view: Battle, side: int) -> list[Unit]:
    return [unit for unit in view.fighting(side) if not (unit.irregular or unit.hidden)]


def _taunted(view: Battle, side: int, at: Point) -> list[Unit]:
    enemies = _regulars(view, 1 - side) if view.uses_stress else []
    return [unit for unit in enemies if math.dist(unit.at, at) <= crowds.TAUNTING]


def _appeal(view: Battle, side: int, mob: Mob, at: Point) -> float:
    """Return what a place is worth for a mob: near enough to taunt, and out of the crossfire."""
    enemies = _regulars(view, 1 - side)
    gaps = [math.dist(enemy.at, at) for enemy in enemies]
    worth = -weights.FIDGET * (at != mob.at)
    if view.uses_stress and gaps:
        worth += weights.TAUNT * min(1, weights.PER_MOVE * crowds.TAUNTING / max(1, min(gaps)))
        worth += weights.TAUNT * bool(_taunted(view, side, at))
    heard = sum(gap <= crowds.EARSHOT for gap in gaps)
    worth -= heard * weights.HEEDED * stakes.feat(view, 1 - side, "dispersed") / 2
    lines = [shapely.LineString([own.at, e.at]) for own in view.fighting(side) for e in enemies]
    crossed = shapely.dwithin(lines, shapely.Point(at), sight.SAFETY_MARGIN + mob.radius)
    return worth - weights.CONSCIENCE * float(crossed.mean() if lines else 0)
