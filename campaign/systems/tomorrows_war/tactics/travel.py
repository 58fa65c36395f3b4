"""How far every square of the table is from somewhere, in inches and in moves."""

from functools import lru_cache

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.forces import Trait, Unit
from campaign.systems.tomorrows_war.ground import SKILLS, Gait, Ground
from campaign.systems.tomorrows_war.rules import speed
from campaign.systems.tomorrows_war.rules.speed import Speeds
from campaign.table.survey import Flags, Floats, Indices

#: A king's steps and a knight's, which between them measure any line to within 3%.
_HALF = ((1, 0), (0, 1), (1, 1), (1, -1), (2, 1), (2, -1), (1, 2), (1, -2))
_STEPS = np.array([*_HALF, *((-x, -y) for x, y in _HALF)])
_LENGTHS = np.hypot(*_STEPS.T)
_FOOTWORK: frozenset[Trait] = frozenset({*SKILLS.values(), "indigenous"})


class Network:
    """The squares of a table, joined wherever a unit of some kind can walk or run."""

    def __init__(self, ground: Ground, traits: frozenset[Trait], gait: Gait, footing: Gait) -> None:
        self._size = width, depth = ground.bare.width, ground.bare.depth
        cells = np.stack(np.divmod(np.arange(width * depth), depth), axis=1)
        self.centres: Floats = cells + 0.5
        ends = cells[:, None] + _STEPS
        self._neighbours = self.squares(ends)
        inside = ((ends >= 0) & (ends < self._size)).all(axis=2)
        walls = ground.obstacles("impassable", gait)
        barred = [shape for feature, shape in walls if SKILLS.get(feature.kind) not in traits]
        slow = [
            shape
            for feature, shape in (*walls, *ground.obstacles("slow", gait))
            if not (feature.kind == "foliage" and "indigenous" in traits)
        ]
        self._walks = np.where(inside & ~self._crossing(barred), _LENGTHS, np.inf)
        self._runs = np.where(inside & ~self._crossing(slow), _LENGTHS, np.inf)
        self.standable: Flags = ~shapely.contains_xy(ground.closed_to(footing), *self.centres.T)
        gaps = ground.surveyor.gaps_from(self.centres)
        #: The centres of the squares that are in cover, or up against it.
        self.covered: Floats = self.centres[((gaps <= 1) & (ground.cover > 0)).any(axis=1)]

    def squares(self, points: ArrayLike) -> Indices:
        """Return the squares that hold some points."""
        cells = np.clip(np.asarray(points).astype(np.intp), 0, np.array(self._size) - 1)
        return np.asarray(cells[..., 0] * self._size[1] + cells[..., 1])

    def inches(self, starts: Indices, limit: float, *, running: bool) -> Floats:
        """Return how far each square is from the nearest start, or infinity beyond a limit."""
        steps = self._runs if running else self._walks
        found = np.full(len(self.centres), np.inf)
        found[starts] = 0
        while len(starts):
            before, through = found.copy(), found[starts, None] + steps[starts]
            near = through <= limit
            np.minimum.at(found, self._neighbours[starts][near], through[near])
            starts = np.nonzero(found < before)[0]
        return found

    def _crossing(self, shapes: list[BaseGeometry]) -> Flags:
        """Flag the steps from each square that touch any of some shapes."""
        area = shapely.union_all(shapes)
        shapely.prepare(area)
        crossing = np.zeros(self._neighbours.shape, dtype=bool)
        near = np.nonzero(shapely.dwithin(area, shapely.points(self.centres), _LENGTHS.max()))[0]
        for index, step in enumerate(_STEPS):
            lines = np.stack([self.centres[near], self.centres[near] + step], axis=1)
            crossing[near, index] = shapely.intersects(area, shapely.linestrings(lines))
        return crossing


def network(ground: Ground, unit: Unit) -> Network:
    """Return the ways that are open to a unit."""
    swims: tuple[Trait, ...] = ("swimmers",) if marks.has(unit, "amphibious") else ()
    traits = _FOOTWORK.intersection(swims if unit.hull else unit.traits)
    return _network(ground, traits, speed.gait(unit), speed.footing_of(unit))


def stride(unit: Unit, *, runs: bool = True) -> Speeds:
    """Return how far a unit goes in a turn, when it `runs` if it can."""
    tactical, rapid = speed.speeds(unit)
    return Speeds(tactical, rapid if runs and (unit.vehicle or not unit.dependents) else tactical)


_network = lru_cache(maxsize=16)(Network)


def moves_to(ways: Network, area: BaseGeometry, within: float, speeds: Speeds) -> Floats:
    """Return the moves from each square to near an area. The last may be part of a move."""
    return _moves_to(ways, area.wkb, within, speeds)


@lru_cache(maxsize=256)
def _moves_to(ways: Network, area: bytes, within: float, speeds: Speeds) -> Floats:
    gaps = shapely.distance(shapely.from_wkb(area), shapely.points(ways.centres))
    gaps = np.where(ways.standable, gaps, np.inf)
    latest = np.nonzero(gaps <= max(within, gaps.min()))[0]
    moves = np.full(len(gaps), np.inf)
    moves[latest] = made = 0
    while len(latest) and speeds.tactical:
        share = ways.inches(latest, speeds.tactical, running=False) / speeds.tactical
        if speeds.rapid > speeds.tactical:
            share = np.minimum(
                share, ways.inches(latest, speeds.rapid, running=True) / speeds.rapid
            )
        latest = np.nonzero(np.isfinite(share) & np.isinf(moves))[0]
        moves[latest] = made + share[latest]
        made += 1
    return moves
