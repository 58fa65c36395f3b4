"""Cover: what shields a unit from a given firer, and whether it is Exposed."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np
from numpy.typing import ArrayLike

from campaign.memo import remembered_of
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.forces import COHESION, Unit
from campaign.systems.tomorrows_war.ground import COVER_GRADES, Ground, crosses
from campaign.systems.tomorrows_war.rules import sight
from campaign.table.grid import Point
from campaign.table.survey import Flags, Floats, Indices

#: Cover this many inches from a footprint is that unit's own.
NEAR = 2.0
SOLID = 1


@dataclass(frozen=True)
class Shelter:
    """What the terrain does for a target."""

    #: The Defense dice of its best cover. Grades are never added together.
    grade: int = 0
    exposed: bool = False

    def __str__(self) -> str:
        if self.exposed:
            return "Exposed, but with cover in between" if self.grade else "Exposed"
        return COVER_GRADES[self.grade] if self.grade else "near cover"


#: There are only a few kinds of shelter, and one of each will do for all.
_shared = cache(Shelter)


def shelters(ground: Ground, firer: Unit, target: Unit, points: ArrayLike) -> Sequence[Shelter]:
    """Return a target's shelter from a firer at each of some points.

    It has the grade of what it is in or close behind, and Solid Cover from anything else that
    the fire crosses, unless that is the firer's own cover.
    """
    return shelters_from_each(ground, [firer], target, points)[0]


def shelters_from_each(
    ground: Ground, firers: Sequence[Unit], target: Unit, points: ArrayLike
) -> Sequence[Sequence[Shelter]]:
    """Return what `shelters` would for several firers."""
    footprints = tuple((*firer.at, firer.radius) for firer in firers)
    return _shelters(ground, footprints, np.asarray(points, dtype=float).tobytes(), target.radius)


def shelter(ground: Ground, firer: Unit, target: Unit) -> Shelter:
    """Return a target's shelter from a firer, where it stands."""
    return shelters(ground, firer, target, target.at)[0]


def surroundings(ground: Ground, unit: Unit, points: ArrayLike) -> list[Shelter]:
    """Return the shelter that a unit has at some points from what it is in or up against."""
    at = np.asarray(points, dtype=float)
    gaps = _gaps(ground, at.tobytes())
    grades = (ground.cover * (gaps <= unit.radius)).max(axis=1, initial=0)
    screened = ((gaps <= NEAR + unit.radius) & ground.screens).any(axis=1)
    if len(ground.wrecks):
        nearest = ground.wreck_gaps(at).min(axis=1) - unit.radius
        grades, screened = np.maximum(grades, nearest <= COHESION), screened | (nearest <= NEAR)
    return list(_graded(grades, screened))


def behind_wrecks(
    ground: Ground, starts: Floats, ends: Floats, firers: Floats | float, target: float
) -> Flags:
    """Flag the lines of fire that cross a wreck, given the radii of the tokens at their ends.

    A wreck that only the firer is near is its own cover, and shields no one else.
    """
    own = (ground.wreck_gaps(starts) <= NEAR + firers) & (ground.wreck_gaps(ends) > NEAR + target)
    return np.asarray((crosses(ground.wrecks, starts, ends) & ~own).any(axis=1))


def with_armour(shelter: Shelter, firer: Unit, target: Unit, among: Sequence[Unit]) -> Shelter:
    """Return a shelter with the Solid Cover of any armoured vehicle that the fire passes over."""
    hulls = [unit for unit in among if unit.armoured and not marks.total(unit, "airborne")]
    if shelter.grade or not hulls:
        return shelter

    def is_near(hull: Unit, unit: Unit) -> bool:
        return hull.range_to(unit) <= hull.radius + unit.radius + NEAR

    crossed = sight.fired_over(firer, target, hulls)
    shields = any(is_near(hull, target) or not is_near(hull, firer) for hull in crossed)
    return _shared(SOLID, shelter.exposed) if shields else shelter


def in_cover(unit: Unit, *, exposed: bool) -> bool:
    """Return whether a unit is In Cover with no need for a check."""
    if marks.has(unit, "riding"):
        return False
    awkward = (exposed or unit.irregular) and not marks.has(unit, "snipers")
    return unit.prone or not (unit.turn.moved or unit.turn.charging or awkward)


def may_try_cover(unit: Unit, *, exposed: bool) -> bool:
    """Return whether a unit that is shot at takes a check to get In Cover."""
    if in_cover(unit, exposed=exposed) or unit.turn.tried_cover or marks.has(unit, "riding"):
        return False
    return unit.heads_down or not (unit.turn.moved or unit.turn.charging)


def can_hide_at(ground: Ground, unit: Unit, point: Point) -> bool:
    """Return whether a place is fit to begin the battle Hidden: in cover, or right behind it."""
    gaps = ground.surveyor.gaps(point)
    return bool((ground.screens & (gaps <= unit.radius + COHESION / 2)).any())


@remembered_of(3000)
def _shelters(
    ground: Ground, firers: tuple[tuple[float, float, float], ...], points: bytes, radius: float
) -> tuple[tuple[Shelter, ...], ...]:
    surveyor, ends = ground.surveyor, np.frombuffer(points).reshape(-1, 2)
    starts, radii = np.split(np.reshape(firers, (-1, 3)), [2], axis=1)
    near = _gaps(ground, points) <= NEAR + radius
    screened = (near & ground.screens).any(axis=1)
    grades = np.zeros((len(starts), len(ends)), dtype=int)
    firer, end = np.indices(grades.shape).reshape(2, -1)
    if (met := (ground.cover > 0) & surveyor.near(starts, ends)).any():
        survey = surveyor.survey(starts[firer], ends[end], met)
        near, cover = near[:, met][end], ground.cover[met]
        by_firer = surveyor.gaps_from(starts, met) <= NEAR + radii
        firers_own = survey.starts_in | (by_firer[firer] & ~near)
        crossed = survey.touches & ~firers_own & ~ground.sunken[met]
        between = np.where(near, cover, np.minimum(cover, SOLID)) * crossed
        grades[firer, end] = np.where(survey.ends_in, cover, between).max(axis=1)
    if len(ground.wrecks):
        shielded = behind_wrecks(ground, starts[firer], ends[end], radii[firer], radius)
        grades = np.maximum(grades, SOLID * shielded.reshape(grades.shape))
        screened |= (ground.wreck_gaps(ends) <= NEAR + radius).any(axis=1)
    return tuple(_graded(row, screened) for row in grades)


@remembered_of(32)
def _gaps(ground: Ground, points: bytes) -> Floats:
    return ground.surveyor.gaps_from(np.frombuffer(points))


def _graded(grades: Indices, screened: Flags) -> tuple[Shelter, ...]:
    return tuple(map(_shared, grades.tolist(), (~screened).tolist()))
