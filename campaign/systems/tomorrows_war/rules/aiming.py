"""Measuring a shot on the table."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.orders import Aim, Volley
from campaign.systems.tomorrows_war.rules import cover, fire, sight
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

    @property
    def edge(self) -> int:
        """Firepower dice less Defense dice."""
        attack = fire.firepower(self.shot).size
        return attack - fire.defense(self.shot, attack).size


def shot_at(battle: Battle, firer: Unit, target: Unit, *, defensive: bool = False) -> Shot:
    """Return the shot that a whole unit would have, whether or not it has a line of fire."""
    shot = replace(_unaided(battle, firer, target), defensive=defensive)
    return replace(shot, helpers=_helpers(battle, firer, target))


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


def openings(battle: Battle, firer: Unit, target: Unit, path: Path) -> list[Opening]:
    """Return each stride of a target's path at which a unit has a shot, in order."""
    if _silenced(firer) or not sight.aware_of(firer, target):
        return []
    marks = paths.strides(path)
    points = paths.points_at(path, marks)
    seen = sight.sees_points(battle.ground, firer, points, target)
    if not seen.any():
        return []
    found = []
    shelters = cover.shelters(battle.ground, firer, target, points)
    for mark, (x, y), visible, shelter in zip(marks, points, seen, shelters, strict=True):
        there = target.model_copy(update={"position": rounded((x, y))})
        if visible and not (
            _lost_in_the_mist(firer, there) or sight.in_the_way(battle, firer, there)
        ):
            shot = Shot(firer, there, firer.fighters, firer.range_to(there), shelter)
            if fire.firepower(shot).size:
                found.append(Opening(mark, replace(shot, helpers=_helpers(battle, firer, there))))
    return found


def best(found: Sequence[Opening]) -> Opening:
    """Return the opening with the most Firepower over Defense, the earliest of equals."""
    return max(found, key=lambda opening: opening.edge)


def _unaided(battle: Battle, firer: Unit, target: Unit) -> Shot:
    shelter = cover.shelter(battle.ground, firer, target)
    return Shot(firer, target, firer.fighters, firer.range_to(target), shelter)


def _helpers(battle: Battle, firer: Unit, target: Unit) -> list[tuple[Unit, int]]:
    """Return the friends on Advanced Overwatch who can join in a shot, with half their dice."""
    halves = (
        (unit, fire.firepower(_unaided(battle, unit, target)).size // 2)
        for unit in battle.units
        if unit.turn.overwatch and marks.has(unit, "advanced-overwatch")
        if unit.side == firer.side and unit.id != firer.id and unit.fighters and not unit.hidden
        if battle.stance(unit).joins == "yes" and sight.sees(battle.ground, unit, firer)
        if not cannot_fire(battle, unit, target)
    )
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
