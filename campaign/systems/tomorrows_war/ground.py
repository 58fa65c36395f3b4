"""What each kind of terrain does to sight, cover and movement."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

import numpy as np
import shapely
from pydantic import TypeAdapter
from shapely.geometry.base import BaseGeometry

from campaign.memo import remembered, remembered_of
from campaign.model import Frozen
from campaign.systems.tomorrows_war.forces import Trait
from campaign.table.grid import Point
from campaign.table.survey import GRAZE, Flags, Floats
from campaign.table.terrain import TABLES, Feature, Kind, Table

#: Slow going allows only Tactical moves.
Going = Literal["open", "slow", "impassable"]

#: By the Defense dice that each gives.
COVER_GRADES = ("no cover", "Solid Cover", "Improved Cover", "Fortified Cover", "Reinforced Cover")
#: The training with which impassable ground can be crossed after all, at some risk.
SKILLS: dict[Kind, Trait] = {"river": "swimmers", "cliff": "climbers", "high-wall": "climbers"}

_VERGE = 0.3


class Effect(Frozen):
    """The part of a feature's nature that a scenario may change."""

    cover: int = 0
    going: Going = "open"


_EFFECTS = TypeAdapter(tuple[Effect, ...])


@dataclass(frozen=True)
class Nature:
    """What a kind of terrain is like."""

    effect: Effect = field(default_factory=Effect)
    #: A unit near it is not Exposed, though it may give no dice.
    screens: bool = False
    #: The inches of it that sight can cross: with neither end inside it, and with one.
    sight_across: float = math.inf
    sight_into: float = math.inf
    #: How far two units that are both inside can see, in Optimum Ranges.
    sight_within: float = math.inf


NATURES: dict[Kind, Nature] = {
    "field": Nature(),
    "road": Nature(),
    "bridge": Nature(),
    "hill": Nature(sight_across=GRAZE),
    "rough": Nature(Effect(going="slow"), screens=True),
    "cliff": Nature(Effect(going="impassable")),
    "stream": Nature(Effect(going="slow")),
    "ford": Nature(Effect(going="slow")),
    "river": Nature(Effect(going="impassable")),
    "light-woods": Nature(screens=True),
    "woods": Nature(Effect(cover=1), True, 3, 3, 1),
    "dense-woods": Nature(Effect(cover=1, going="slow"), True, 1, 1, 0.5),
    "foliage": Nature(Effect(going="slow"), True, GRAZE, 1, 0.5),
    "trench": Nature(Effect(cover=2), screens=True),
    "fence": Nature(screens=True),
    "wall": Nature(Effect(cover=1), screens=True),
    "sandbags": Nature(Effect(cover=2), screens=True),
    "high-wall": Nature(Effect(cover=1, going="impassable"), True, GRAZE),
    "building": Nature(Effect(cover=1, going="slow"), True, GRAZE),
    "bunker": Nature(Effect(cover=3, going="slow"), True, GRAZE),
}


class Ground:
    """A table as this system reads it. Each array has an entry for each feature.

    Many are kept, so it holds no more of the table than it needs.
    """

    def __init__(self, table: Table, effects: tuple[Effect, ...]) -> None:
        self.bare = Table(width=table.width, depth=table.depth)
        self.surveyor = table.surveyor
        features = table.features
        natures = [NATURES[feature.kind] for feature in features]
        self.cover = np.array([effect.cover for effect in effects], dtype=int)
        self.screens = np.array([nature.screens for nature in natures], bool) | (self.cover > 0)
        self.sunken = np.array([feature.kind == "trench" for feature in features], dtype=bool)
        self.sight_across = np.array([nature.sight_across for nature in natures])
        self.sight_into = np.array([nature.sight_into for nature in natures])
        self.sight_within = np.array([nature.sight_within for nature in natures])
        self.tops = np.array([feature.level + feature.height for feature in features])
        self._floors = np.array([_floor(feature) for feature in features])
        #: The features that block sight, or that raise those who stand in them.
        limits = self.sight_across, self.sight_into, self.sight_within
        self.affects_sight: Flags = np.isfinite(limits).any(axis=0) | (self._floors != 0)
        self._obstacles = _obstacles(table, effects)

    def obstacles(self, going: Going) -> Sequence[tuple[Feature, BaseGeometry]]:
        """Return the slow or the impassable features, less the bridges and fords across them."""
        return self._obstacles[going]

    def levels(self, inside: Flags, among: Flags | None = None) -> Floats:
        """Return the level of some points, given which features, or which of some, each is in."""
        floors = self._floors if among is None else self._floors[among]
        return np.asarray((inside * floors).max(axis=-1, initial=0))

    @remembered_of(2048)
    def level(self, point: Point) -> int:
        return int(self.levels(self.surveyor.gaps(point) == 0))

    @cached_property
    def impassable(self) -> BaseGeometry:
        area = shapely.union_all([shape for _, shape in self.obstacles("impassable")])
        shapely.prepare(area)
        return area

    @cached_property
    def standing_room(self) -> BaseGeometry:
        """The ground that is safely inside the table and clear of anything impassable."""
        return (self.bare.area - self.impassable).buffer(-_VERGE, join_style="mitre")


def ground_of(table: Table, effects: tuple[Effect, ...]) -> Ground:
    """Return the ground of a table, which is worked out once for all the games on it."""
    return _ground(table.packed, _EFFECTS.dump_json(effects))


@remembered(TABLES)
def _ground(table: str, effects: bytes) -> Ground:
    return Ground(Table.model_validate_json(table), _EFFECTS.validate_json(effects))


def _obstacles(
    table: Table, effects: Sequence[Effect]
) -> dict[Going, list[tuple[Feature, BaseGeometry]]]:
    crossings = [f.shape for f in table.features if f.kind in ("bridge", "ford")]
    found: dict[Going, list[tuple[Feature, BaseGeometry]]] = {"slow": [], "impassable": []}
    for feature, shape, effect in zip(table.features, table.surveyor.shapes, effects, strict=True):
        if effect.going in found:
            is_water = feature.kind in ("river", "stream")
            left = shape - shapely.union_all(crossings) if is_water else shape
            found[effect.going].append((feature, left))
    return found


def _floor(feature: Feature) -> int:
    """Return the level that a unit in a feature sees from. It takes a building's top storey."""
    if feature.kind in ("building", "bunker"):
        return feature.level + max(0, feature.height - 1)
    return feature.level if feature.kind == "hill" else 0
