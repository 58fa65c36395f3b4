"""Measuring a shot on the table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.orders import Aim, Volley
from campaign.systems.tomorrows_war.rules import cover, fire, sight
from campaign.systems.tomorrows_war.rules.cover import Shelter
from campaign.systems.tomorrows_war.rules.fire import Shot
from campaign.table import paths
from campaign.table.grid import rounded
from campaign.table.paths import Path


@dataclass(frozen=True)
class Opening:
    """A point on a target's path at which it can be shot."""

    #: Inches along the path.
    point: float
    shot: Shot
    #: Its Firepower dice, and those less the Defense dice.
    dice: int
    edge: int


def shot_at(battle: Battle, firer: Unit, target: Unit, *, defensive: bool = False) -> Shot:
    """Return the shot that a whole unit would have, whether or not it has a line of fire."""
    shot = replace(_unaided(battle, firer, target), defensive=defensive)
    return replace(shot, helpers=_helpers(battle, _on_advanced_overwatch(battle, firer), target))


def figures_for(firer: Unit, volley: Volley, aim: Aim) -> Sequence[Figure]:
    """Return who is left to fire one part of a volley."""
    if aim.figures:
        return [figure for figure in firer.fighters if figure.id in aim.figures]
    busy = {figure for other in volley.aims for figure in other.figures}
    return [figure for figure in firer.fighters if figure.id not in busy]


def cannot_fire(battle: Battle, firer: Unit, target: Unit) -> Refused | None:
    """Return why one unit cannot fire at another, if it cannot."""
    another = "Choose another target."
    if not target.fighters:
        return Refused(f"{target.label} has no one left to fight.", another)
    if why := _silenced(firer):
        return Refused(f"{firer.label} {why}.", "It can fire again next turn.")
    if _lost_in_the_mist(firer, target):
        return Refused(f'The mist stops all fire beyond {fire.MIST_RANGE}".', "Get nearer.")
    if not sight.sees(battle.ground, firer, target):
        return Refused(
            f"{firer.label} has no line of sight to {target.label}.",
            "Move first, or choose another target. /board with a unit shows what it can see.",
        )
    if not sight.aware_of(firer, target):
        return Refused(
            f"{firer.label} has not spotted {target.label} for itself.",
            f'Bring it within {firer.quality}" to search, or choose another target.',
        )
    if blocker := sight.in_the_way(battle, firer, target):
        return Refused(f"{blocker.label} is in the line of fire.", f"Move one of them. {another}")
    if not fire.firepower(_unaided(battle, firer, target)).size:
        return Refused(f"{firer.label} has no Firepower left.", "It gets its dice back next turn.")
    return None


def openings(battle: Battle, firer: Unit, target: Unit, path: Path) -> Iterator[Opening]:
    """Yield each stride of a target's path at which a unit has a shot, in order."""
    if _silenced(firer) or not sight.aware_of(firer, target):
        return
    marks, points = paths.sampled(path)
    seen = sight.sees_points(battle.ground, firer, points, target)
    if not seen.any():
        return
    shelters = cover.shelters(battle.ground, firer, target, points)
    near, figures = sight.near_the_fire(battle, firer, points), firer.fighters
    friends, optimum = _on_advanced_overwatch(battle, firer), fire.optimum_range(firer)
    # Along a path, nothing but these three things changes the dice.
    rated: dict[tuple[Shelter, bool, tuple[int, ...]], tuple[int, int] | None] = {}
    for mark, (x, y), shelter in compress(zip(marks, points.tolist(), shelters, strict=True), seen):
        there = target.model_copy(update={"position": rounded((x, y))})
        if _lost_in_the_mist(firer, there) or sight.in_the_way(battle, firer, there, near):
            continue
        helpers = _helpers(battle, friends, there)
        shot = Shot(firer, there, figures, firer.range_to(there), shelter, helpers=helpers)
        kind = (shelter, shot.within(optimum), tuple(dice for _, dice in helpers))
        if kind not in rated:
            rated[kind] = _rating(shot)
        if rating := rated[kind]:
            yield Opening(mark, shot, *rating)


def best(found: Sequence[Opening]) -> Opening:
    """Return the opening with the most Firepower over Defense, the earliest of equals."""
    return max(found, key=lambda opening: opening.edge)


def _unaided(battle: Battle, firer: Unit, target: Unit) -> Shot:
    shelter = cover.shelter(battle.ground, firer, target)
    return Shot(firer, target, firer.fighters, firer.range_to(target), shelter)


def _rating(shot: Shot) -> tuple[int, int] | None:
    """Return an opening's dice and its edge, or None if the firer has no dice of its own."""
    own = fire.firepower(replace(shot, helpers=())).size
    dice = fire.firepower(shot).size if shot.helpers else own
    return (dice, dice - fire.defense(shot, dice).size) if own else None


def _on_advanced_overwatch(battle: Battle, firer: Unit) -> list[Unit]:
    """Return the friends who would join in a unit's fire."""
    return [
        unit
        for unit in battle.units
        if unit.turn.overwatch and marks.has(unit, "advanced-overwatch")
        if unit.side == firer.side and unit.id != firer.id and unit.fighters and not unit.hidden
        if battle.stance(unit).joins == "yes" and sight.sees(battle.ground, unit, firer)
    ]


def _helpers(battle: Battle, friends: Sequence[Unit], target: Unit) -> list[tuple[Unit, int]]:
    """Return those of some friends who have a shot at a target, with half their dice."""
    able = (unit for unit in friends if not cannot_fire(battle, unit, target))
    halves = ((unit, fire.firepower(_unaided(battle, unit, target)).size // 2) for unit in able)
    return [(unit, dice) for unit, dice in halves if dice]


def _silenced(unit: Unit) -> str:
    """Return why a unit can fire at no one for the rest of the turn. Empty if it can."""
    if fire.too_shaken_to_fire(unit):
        return "is too shaken to fire"
    if unit.turn.task:
        return "is busy with its task"
    return "is recovering from being Shaken" if unit.turn.recovering else ""


def _lost_in_the_mist(firer: Unit, target: Unit) -> bool:
    return "mist" in firer.marks and firer.range_to(target) > fire.MIST_RANGE
