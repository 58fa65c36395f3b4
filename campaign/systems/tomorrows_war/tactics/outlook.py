"""Sight and cover for all the squares round a unit at once.

These are estimates for comparing places. The rules have the last word on any order.
"""

from dataclasses import dataclass
from functools import cached_property, lru_cache

import numpy as np
from numpy.typing import ArrayLike, NDArray

from campaign.systems.tomorrows_war.ground import Ground
from campaign.systems.tomorrows_war.rules.cover import NEAR, SOLID, behind_wrecks
from campaign.systems.tomorrows_war.rules.movement import RAPID
from campaign.table.grid import Point
from campaign.table.survey import Flags, Floats, Indices

Counts = NDArray[np.int_]

#: The index of the place where the unit stands.
HERE = 0
#: Where a move is sampled, as shares of its length.
SAMPLES = np.linspace(0, 1, 9)
#: Cover this near a team's centre is its own.
_OWN_COVER = NEAR + 1


class Patch:
    """A unit's own place, and then the centre of each square within a run of it."""

    def __init__(self, ground: Ground, origin: Point, run: float = RAPID) -> None:
        self.ground = ground
        table = ground.bare
        centres = np.argwhere(np.ones((table.width, table.depth))) + 0.5
        centres = centres[np.hypot(*(centres - origin).T) <= run]
        self.points: Floats = np.vstack([origin, centres])
        self.ranges: Floats = np.hypot(*(self.points - origin).T)
        self._index = np.zeros((table.width + 1, table.depth + 1), dtype=np.intp)
        self._index[tuple(centres.astype(int).T)] = np.arange(1, len(self.points))
        gaps = ground.surveyor.gaps_from(self.points)
        #: For each place, the features that are near enough to be a unit's own cover.
        self.near: Flags = gaps <= _OWN_COVER
        by_a_wreck = (ground.wreck_gaps(self.points) <= _OWN_COVER).any(axis=1)
        self.exposed: Flags = ~((self.near & ground.screens).any(axis=1) | by_a_wreck)
        #: The cover that each place has from no direction in particular.
        self.cover: Counts = (ground.cover * (gaps <= 1)).max(axis=1, initial=0)
        lines = origin + SAMPLES[:, None] * (self.points - origin)[:, None]
        #: The places on the straight way to each.
        self.trails = self.places(lines)

    def beside(self, flags: Flags) -> Flags:
        """Flag the places that are flagged, or are next to one that is."""
        return np.asarray(flags | flags[self._neighbours].any(axis=1))

    @cached_property
    def _neighbours(self) -> Indices:
        cells = self.points.astype(int)[:, None] + ((1, 0), (-1, 0), (0, 1), (0, -1))
        found = self._index[
            cells[..., 0].clip(max=len(self._index) - 1),
            cells[..., 1].clip(max=self._index.shape[1] - 1),
        ]
        return np.where(found == HERE, np.arange(len(found))[:, None], found)

    def places(self, points: ArrayLike) -> Indices:
        """Return the places that stand for some points."""
        at = np.asarray(points, dtype=float)
        found = self._index[at[..., 0].astype(int), at[..., 1].astype(int)]
        at_home = np.linalg.norm(at - self.points[HERE], axis=-1) < 0.01
        nearest = found.copy()
        lost = (found == HERE) & ~at_home
        nearest[lost] = np.linalg.norm(at[lost][:, None] - self.points, axis=-1).argmin(axis=-1)
        return np.where(at_home, HERE, nearest)


@dataclass(frozen=True)
class Outlook:
    """How each place of a patch lies to one enemy."""

    ranges: Floats
    seen: Flags
    #: The grade of cover that a unit there has from the enemy, and that the enemy has from it.
    cover: Counts
    enemy_cover: Counts
    enemy_exposed: bool


patch = lru_cache(maxsize=64)(Patch)


@lru_cache(maxsize=512)
def outlook(around: Patch, enemy: Point, optimum: int) -> Outlook:
    """Return how a patch lies to an enemy at some point, who has some Optimum Range."""
    ground = around.ground
    survey = ground.surveyor.survey(enemy, around.points)
    theirs, ours = survey.starts_in, survey.ends_in
    eye = np.maximum(ground.levels(theirs), ground.levels(ours))
    depth = np.where(theirs | ours, ground.sight_into, ground.sight_across)
    depth = np.where(theirs & ours, ground.sight_within * optimum, depth)
    blocked = ((survey.inside > depth) & (eye[:, None] < ground.tops)).any(axis=1)
    here, there = around.points, np.broadcast_to(enemy, around.points.shape)
    if len(ground.smoke):
        blocked |= ground.in_smoke(there, here)
    by_them = ground.surveyor.gaps(enemy) <= _OWN_COVER

    def grades(firer_in: Flags, by_firer: Flags, target_in: Flags, by_target: Flags) -> Counts:
        crossed = survey.touches & ~(firer_in | (by_firer & ~by_target)) & ~ground.sunken
        between = np.where(by_target, ground.cover, np.minimum(ground.cover, SOLID)) * crossed
        return np.asarray(np.where(target_in, ground.cover, between).max(axis=1, initial=0))

    cover, enemy_cover = (
        grades(theirs, by_them, ours, around.near),
        grades(ours, around.near, theirs, by_them),
    )
    screened = bool((by_them & ground.screens).any())
    if len(ground.wrecks):
        cover = np.maximum(cover, behind_wrecks(ground, there, here, 1, 1))
        enemy_cover = np.maximum(enemy_cover, behind_wrecks(ground, here, there, 1, 1))
        screened |= bool((ground.wreck_gaps(there[:1]) <= _OWN_COVER).any())
    return Outlook(
        ranges=survey.lengths,
        seen=np.asarray(~blocked),
        cover=cover,
        enemy_cover=enemy_cover,
        enemy_exposed=not screened,
    )
