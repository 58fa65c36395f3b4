"""Line of sight, and line of fire."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import compress
from typing import NamedTuple, Self

import numpy as np
from numpy.typing import ArrayLike

from campaign.memo import remembered_of
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.ground import Ground
from campaign.systems.tomorrows_war.populace import Mob
from campaign.table.grid import Point
from campaign.table.paths import SLACK
from campaign.table.survey import Flags, Floats

#: A friend whose centre is this near the line of fire blocks it, in inches.
SAFETY_MARGIN = 2.0
#: Sight of up to this many points is remembered. More are a picture or a search, asked for once.
_FEW = 40


class Eye(NamedTuple):
    """All that sight depends on in a viewer, and in whoever it looks for."""

    x: float
    y: float
    optimum: int
    #: How far to either side a line of sight may start, and may end.
    here: float
    there: float
    #: One of the two has risen above the terrain.
    aloft: bool

    @classmethod
    def of(cls, viewer: Unit, seen: Unit | None) -> Self:
        here, there = (u.radius if u and (u.lone or u.hull) else 0 for u in (viewer, seen))
        aloft = _is_aloft(viewer) or (seen is not None and _is_aloft(seen))
        return cls(*viewer.at, viewer.quality, here, there, aloft)


@dataclass(frozen=True)
class Watchers:
    """Counts the eyes that see each of some points."""

    ground: Ground
    eyes: tuple[Eye, ...]

    def __call__(self, points: Floats) -> Floats:
        seen = [_visible(self.ground, [eye], points)[0] for eye in self.eyes]
        return np.asarray(np.sum(seen, axis=0), dtype=float)


def sees_points(ground: Ground, viewer: Unit, points: ArrayLike, seen: Unit | None = None) -> Flags:
    """Flag the points at which a viewer could see a unit.

    Sight runs from centre to centre, but any part of a lone figure will do, at either end.
    """
    return np.asarray(each_sees(ground, [viewer], points, seen)[0])


def each_sees(
    ground: Ground, viewers: Sequence[Unit], points: ArrayLike, seen: Unit | None = None
) -> Flags:
    """Return what `sees_points` would for several viewers, a row to each."""
    ends = np.asarray(points, dtype=float).reshape(-1, 2)
    eyes = tuple(Eye.of(viewer, seen) for viewer in viewers)
    if len(ends) > _FEW:
        return _visible(ground, eyes, ends)
    flags = np.frombuffer(_few_visible(ground, eyes, ends.tobytes()), dtype=bool)
    return flags.reshape(len(eyes), len(ends))


def sees(ground: Ground, viewer: Unit, seen: Unit) -> bool:
    """Return whether there is a line of sight, whether or not anyone is hiding."""
    return bool(sees_points(ground, viewer, seen.at, seen)[0])


def aware_of(viewer: Unit, enemy: Unit) -> bool:
    """Return whether a unit may engage an enemy: a hidden one, only once it has spotted it."""
    return not enemy.hidden or viewer.id in enemy.spotted_by


def in_the_way(
    battle: Battle, firer: Unit, target: Unit, among: Sequence[Unit] | None = None
) -> Unit | Mob | None:
    """Return whoever blocks the line of fire. Irregulars fire past anyone.

    Of the units, only those `among` some are looked at, if it is given.
    """
    if firer.irregular or Eye.of(firer, target).aloft:
        return None
    for unit in _bystanders(battle.on_table if among is None else among, firer, target):
        margin = SAFETY_MARGIN if unit.side == firer.side else unit.radius
        if _near_the_line(battle, firer, target, unit.at, margin):
            return unit
    mobs = (m for m in battle.mobs if _near_the_line(battle, firer, target, m.at, m.radius))
    return next(mobs, None)


def near_the_fire(battle: Battle, firer: Unit, points: Floats) -> list[Unit]:
    """Return the units that may be in the way of a shot at any of some points."""
    units = battle.on_table
    dx, dy = (points - firer.at).T
    x, y = (np.array([unit.at for unit in units]) - firer.at).T[..., None]
    length = np.hypot(dx, dy)
    beside = abs(x * dy - y * dx) <= (SAFETY_MARGIN + SLACK) * length
    between = abs(x * dx + y * dy - length**2 / 2) <= (length / 2 + SLACK) * length
    return list(compress(units, (beside & between).any(axis=1)))


def at_risk(battle: Battle, firer: Unit, target: Unit) -> list[Unit | Mob]:
    """Return the mobs that a shot may hit by mistake, and for Irregulars the friends too."""
    found: list[Unit | Mob] = [
        mob
        for mob in battle.mobs
        if _near_the_line(battle, firer, target, mob.at, SAFETY_MARGIN + mob.radius)
    ]
    for unit in _bystanders(battle.on_table, firer, target) if firer.irregular else ():
        friend = unit.side == firer.side and unit.fighters and not unit.hull
        if friend and _near_the_line(battle, firer, target, unit.at, SAFETY_MARGIN):
            found.append(unit)
    return found


def fired_over(firer: Unit, target: Unit, among: Sequence[Unit]) -> list[Unit]:
    """Return those of some units whose tokens a line of fire crosses."""
    near = _bystanders(among, firer, target)
    return [unit for unit in near if _off_the_line(firer.at, target.at, unit.at) < unit.radius]


def has_line_of_fire(battle: Battle, firer: Unit, target: Unit) -> bool:
    """Return whether nothing but a want of dice could stop one unit from firing at another."""
    return (
        aware_of(firer, target)
        and sees(battle.ground, firer, target)
        and not in_the_way(battle, firer, target)
    )


def _is_aloft(unit: Unit) -> bool:
    """Return whether a vehicle has popped up, or is making a gun run."""
    return "popped-up" in unit.marks or "gun-run" in unit.marks


def _bystanders(units: Sequence[Unit], firer: Unit, target: Unit) -> list[Unit]:
    """Return the other units that fire could meet. The hidden and the fallen are too low."""
    start, end = firer.at, target.at
    near = (u for u in units if _off_the_line(start, end, u.at) <= SAFETY_MARGIN)
    ends = (firer.id, target.id, firer.clings_to, target.clings_to)
    return [u for u in near if not (u.id in ends or u.hidden or u.wiped_out)]


def _near_the_line(battle: Battle, firer: Unit, target: Unit, point: Point, margin: float) -> bool:
    if _off_the_line(firer.at, target.at, point) > margin:
        return False
    return len({battle.ground.level(at) for at in (firer.at, target.at, point)}) == 1


@remembered_of(6000)
def _few_visible(ground: Ground, eyes: tuple[Eye, ...], points: bytes) -> bytes:
    return _visible(ground, eyes, np.frombuffer(points).reshape(-1, 2)).tobytes()


def _visible(ground: Ground, eyes: Sequence[Eye], points: Floats) -> Flags:
    rows = np.array(eyes, dtype=float).reshape(-1, len(Eye._fields)).repeat(len(points), axis=0)
    starts, ends = rows[:, :2], np.tile(points, (len(eyes), 1))
    optimum, here, there, aloft = rows.T[2:, :, None]
    clear = _clear(ground, starts, ends, optimum, aloft)
    again = np.flatnonzero(~clear & (here + there > 0)[:, 0])
    if len(again):  # A vehicle or a lone figure may yet see, or be seen, by the edge of its token.
        a, b, along = starts[again], ends[again], (ends - starts)[again]
        across = along[:, ::-1] * (-1, 1) / np.maximum(np.hypot(*along.T), 1e-9)[:, None]
        lines = [(a + way * here[again] * across, b) for way in (1, -1)]
        lines += [(a, b + way * there[again] * across) for way in (1, -1)]
        a, b = map(np.concatenate, zip(*lines, strict=True))
        each = (np.tile(column[again], (len(lines), 1)) for column in (optimum, aloft))
        aslant = _clear(ground, a, b, *each)
        clear[again] = aslant.reshape(len(lines), -1).any(axis=0)
    return clear.reshape(len(eyes), len(points))


def _clear(ground: Ground, starts: Floats, ends: Floats, optimum: Floats, aloft: Floats) -> Flags:
    near = ground.affects_sight & ground.surveyor.near(starts, ends)
    clear = ~ground.in_smoke(starts, ends) if len(ground.smoke) else np.ones(len(ends), dtype=bool)
    if not near.any():
        return clear
    survey = ground.surveyor.survey(starts, ends, near)
    here, there = survey.starts_in, survey.ends_in
    level = ground.levels(here | there, near)
    depth = np.where(here | there, ground.sight_into[near], ground.sight_across[near])
    depth = np.where(here & there, ground.sight_within[near] * optimum, depth)
    looming = (level[:, None] < ground.tops[near]) & (here | there | (aloft == 0))
    blocked = ((survey.inside > depth) & looming).any(axis=1)
    return np.asarray(clear & ~blocked)


def _off_the_line(start: Point, end: Point, point: Point) -> float:
    """Return how far a point is from a line, or infinity if it is not between the two ends."""
    dx, dy = end[0] - start[0], end[1] - start[1]
    px, py = point[0] - start[0], point[1] - start[1]
    if not 0 < px * dx + py * dy < dx * dx + dy * dy:
        return math.inf
    return abs(px * dy - py * dx) / math.hypot(dx, dy)
