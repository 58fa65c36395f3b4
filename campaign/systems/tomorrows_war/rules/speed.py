"""How fast a unit is, and how it gets about."""

import math
from collections.abc import Mapping, Sequence
from itertools import pairwise
from typing import NamedTuple

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.ground import Gait
from campaign.systems.tomorrows_war.vehicles import Mobility
from campaign.table import grid, paths
from campaign.table.paths import SLACK, Path


class Speeds(NamedTuple):
    """The inches of a Tactical move and of a Rapid one."""

    tactical: float
    rapid: float


ON_FOOT, DRIVING, MANHANDLED = Speeds(6, 12), Speeds(10, 20), Speeds(4, 4)
#: The degrees that a gun can be turned in a turn.
TRAVERSE = 45
_STILL = Speeds(0, 0)
_GAITS: Mapping[Mobility, Gait] = {
    "wheeled": "wheels",
    "tracked": "wheels",
    "manhandled": "wheels",
    "walker": "legs",
}
#: The ways that each can leave the ground.
_MANNERS: Mapping[Mobility, tuple[str, ...]] = {
    "flyer": ("skimming",),
    "lander": ("skimming", "flying"),
    "thrust": ("skimming", "flying"),
}


def speeds(unit: Unit) -> Speeds:
    """Return how far a unit can go, as things stand."""
    tactical, rapid = _unhindered(unit)
    if not unit.marks:
        return Speeds(tactical, rapid)
    for mark in marks.of(unit):
        tactical, rapid = mark.speed or (tactical, rapid)
    share = 0 if marks.total(unit, "immobile") else 0.5 if marks.total(unit, "half-speed") else 1
    rapid = tactical if marks.total(unit, "tactical-only") else rapid
    return Speeds(tactical * share, rapid * share)


def is_rapid(unit: Unit, path: Path) -> bool:
    """Return whether a move is too long to be Tactical."""
    return paths.length(path) > speeds(unit).tactical + SLACK


def hurries(unit: Unit, path: Path) -> bool:
    """Return whether a move has the penalties of a Rapid one, as any move of a gun has."""
    return is_rapid(unit, path) or (unit.hull is not None and not unit.vehicle)


def footing_of(unit: Unit) -> Gait:
    """Return what settles where a unit can stop."""
    return _GAITS.get(unit.hull.mobility, "hover") if unit.hull else "foot"


def gait(unit: Unit) -> Gait:
    """Return what settles what a unit can cross."""
    if not marks.total(unit, "airborne"):
        return footing_of(unit)
    return "treetops" if unit.hull and unit.hull.mobility == "flyer" else "air"


def manners(unit: Unit) -> Sequence[str]:
    """Return the marks for the ways in which a unit can move, besides along the ground."""
    if unit.hull:
        return _MANNERS.get(unit.hull.mobility, ())
    return ("jumping",) if marks.has(unit, "jump-troops") and not unit.dependents else ()


def going(unit: Unit, *worn: str) -> Unit:
    """Return a copy of a unit as it would be with some marks, such as that for jumping."""
    new = [mark for mark in worn if mark not in unit.marks]
    return unit.model_copy(update={"marks": (*unit.marks, *new)}) if new else unit


def facing_along(unit: Unit, path: Path, distance: float = math.inf) -> float:
    """Return the bearing of a hull, so many inches along a move."""
    if unit.hull is None or len(path) < 2 or distance <= 0:
        return unit.facing
    if unit.turn.faces is not None and distance >= paths.length(path) - SLACK:
        return unit.turn.faces
    return heading(path, distance)


def turned(unit: Unit, bearing: float) -> float:
    """Return how near to a bearing a hull can turn without moving: a gun, only so far."""
    most = 180 if unit.vehicle else TRAVERSE
    turn = grid.turn(unit.facing, bearing)
    return round((unit.facing + max(-most, min(most, turn))) % 360, 1)


def heading(path: Path, distance: float = math.inf) -> float:
    """Return the bearing of a path so many inches along it."""
    for start, end in pairwise(path):
        distance -= math.dist(start, end)
        if distance <= 0:
            break
    return round(grid.bearing(start, end), 1)


def _unhindered(unit: Unit) -> Speeds:
    if unit.hull is None:
        return ON_FOOT
    if unit.hull.mobility in ("fixed", "vtol", "dropship"):
        return _STILL
    if unit.hull.mobility == "manhandled":
        return MANHANDLED
    ponderous = unit.hull.size == "gigantic" and not marks.has(unit, "swift")
    return Speeds(DRIVING.tactical, DRIVING.tactical) if ponderous else DRIVING
