"""Measuring a shot on the table."""

from collections.abc import Sequence
from dataclasses import dataclass

from campaign.refusal import Refused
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
    shelter = cover.shelter(battle.ground, firer, target)
    return Shot(firer, target, firer.fighters, firer.range_to(target), shelter, defensive=defensive)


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
    if fire.too_shaken_to_fire(firer):
        return Refused(f"{firer.label} is too shaken to fire.", "It recovers next turn.")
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
    if not fire.firepower(shot_at(battle, firer, target)).size:
        return Refused(f"{firer.label} has no Firepower left.", "It gets its dice back next turn.")
    return None


def openings(battle: Battle, firer: Unit, target: Unit, path: Path) -> list[Opening]:
    """Return each stride of a target's path at which a unit has a shot, in order."""
    if fire.too_shaken_to_fire(firer) or not sight.aware_of(firer, target):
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
        if visible and not sight.in_the_way(battle, firer, there):
            shot = Shot(firer, there, firer.fighters, firer.range_to(there), shelter)
            if fire.firepower(shot).size:
                found.append(Opening(mark, shot))
    return found


def best(found: Sequence[Opening]) -> Opening:
    """Return the opening with the most Firepower over Defense, the earliest of equals."""
    return max(found, key=lambda opening: opening.edge)
