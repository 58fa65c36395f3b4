"""What each kind of terrain does to sight, cover and movement."""

import copy
import math
from collections.abc import Sequence
from dataclasses import dataclass, field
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
#: How something gets about. Wheels and tracks are alike, and so are air cushions and skimmers.
#: What flies at the `treetops` clears everything but a cliff.
Gait = Literal["foot", "wheels", "hover", "legs", "treetops", "air"]
ALOFT: tuple[Gait, ...] = ("treetops", "air")
#: A cloud of smoke or a wreck: its centre and its radius.
Round = tuple[float, float, float]

#: By the Defense dice that each gives.
COVER_GRADES = ("no cover", "Solid Cover", "Improved Cover", "Fortified Cover", "Reinforced Cover")
#: The training with which impassable ground can be crossed after all, at some risk.
SKILLS: dict[Kind, Trait] = {"river": "swimmers", "cliff": "climbers", "high-wall": "climbers"}

_VERGE = 0.3
_Obstacles = dict[Going, list[tuple[Feature, BaseGeometry]]]


class Effect(Frozen):
    """The part of a feature's nature that a scenario may change."""

    cover: int = 0
    going: Going = "open"
    #: Its going for vehicles, if that is not what its kind and `going` would make it.
    vehicles: Going | None = None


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
    "rubble": Nature(Effect(cover=1, going="slow"), screens=True),
}
_SOLID: dict[Kind, Going] = dict.fromkeys(("building", "bunker"), "impassable")
_WHEELS: dict[Kind, Going] = {
    **_SOLID,
    "dense-woods": "impassable",
    **dict.fromkeys(("woods", "trench", "wall", "sandbags"), "slow"),
}
#: Where vehicles differ from infantry.
_DRIVING: dict[Gait, dict[Kind, Going]] = {
    "wheels": _WHEELS,
    "hover": {**_WHEELS, **dict.fromkeys(("stream", "ford", "river", "rough", "trench"), "open")},
    "legs": {**_SOLID, "woods": "slow"},
}
#: What a road makes no obstacle to a vehicle.
_CLEARED: tuple[Kind, ...] = ("woods", "dense-woods", "foliage", "rough", "rubble")


class Ground:
    """A table as this system reads it. Each array has an entry for each feature.

    Many are kept, so it holds no more of the table than it needs.
    """

    def __init__(self, table: Table, effects: tuple[Effect, ...], smoke: Sequence[Round]) -> None:
        self.smoke = np.array(smoke, dtype=float).reshape(-1, 3)
        self.wrecks = np.empty((0, 3))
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
        self._packed, self._effects = table.packed, effects
        self._obstacles: dict[Gait, _Obstacles] = {"foot": _obstacles(table, effects, "foot")}

    def obstacles(
        self, going: Going, gait: Gait = "foot"
    ) -> Sequence[tuple[Feature, BaseGeometry]]:
        """Return the slow or the impassable features, less the ways that lead across them."""
        if gait not in self._obstacles:
            table = Table.model_validate_json(self._packed)
            self._obstacles[gait] = _obstacles(table, self._effects, gait)
        return self._obstacles[gait][going]

    def in_smoke(self, starts: Floats, ends: Floats) -> Flags:
        """Flag the lines that touch a cloud."""
        return np.asarray(crosses(self.smoke, starts, ends).any(axis=1))

    def wreck_gaps(self, points: Floats) -> Floats:
        """Return how far each of some points is from the edge of each wreck."""
        to = points.reshape(-1, 1, 2) - self.wrecks[:, :2]
        return np.asarray(np.linalg.norm(to, axis=-1) - self.wrecks[:, 2])

    @remembered_of(TABLES)
    def littered(self, wrecks: tuple[Round, ...]) -> "Ground":
        """Return the same ground with some wrecks on it."""
        ground = copy.copy(self)
        ground.wrecks = np.array(wrecks, dtype=float)
        return ground

    def levels(self, inside: Flags, among: Flags | None = None) -> Floats:
        """Return the level of some points, given which features, or which of some, each is in."""
        floors = self._floors if among is None else self._floors[among]
        return np.asarray((inside * floors).max(axis=-1, initial=0))

    @remembered_of(2048)
    def level(self, point: Point) -> int:
        return int(self.levels(self.surveyor.gaps(point) == 0))

    @remembered_of(2 * TABLES)
    def closed_to(self, gait: Gait) -> BaseGeometry:
        area = shapely.union_all([shape for _, shape in self.obstacles("impassable", gait)])
        shapely.prepare(area)
        return area

    @remembered_of(2 * TABLES)
    def open_to(self, gait: Gait) -> BaseGeometry:
        """Return the ground that is safely inside the table and clear of anything impassable."""
        return (self.bare.area - self.closed_to(gait)).buffer(-_VERGE, join_style="mitre")

    @property
    def impassable(self) -> BaseGeometry:
        return self.closed_to("foot")

    @property
    def standing_room(self) -> BaseGeometry:
        return self.open_to("foot")


def crosses(rounds: Floats, starts: Floats, ends: Floats) -> Flags:
    """Flag, in a row for each of some lines, the clouds or the wrecks that it touches."""
    a, along = starts[:, None], (ends - starts)[:, None]
    to = rounds[:, :2] - a
    share = (to * along).sum(axis=-1) / np.maximum((along * along).sum(axis=-1), 1e-9)
    gaps = np.linalg.norm(to - share.clip(0, 1)[..., None] * along, axis=-1)
    return np.asarray(gaps < rounds[:, 2])


def ground_of(table: Table, effects: tuple[Effect, ...], smoke: tuple[Round, ...] = ()) -> Ground:
    """Return the ground of a table, which is worked out once for all the games on it."""
    return _ground(table.packed, _EFFECTS.dump_json(effects), smoke)


@remembered(TABLES)
def _ground(table: str, effects: bytes, smoke: tuple[Round, ...]) -> Ground:
    return Ground(Table.model_validate_json(table), _EFFECTS.validate_json(effects), smoke)


def _obstacles(table: Table, effects: Sequence[Effect], gait: Gait) -> _Obstacles:
    crossings = [f.shape for f in table.features if f.kind in ("bridge", "ford")]
    roads = [f.shape for f in table.features if f.kind == "road" and gait != "foot"]
    found: _Obstacles = {"slow": [], "impassable": []}
    for feature, shape, effect in zip(table.features, table.surveyor.shapes, effects, strict=True):
        if (going := _going(feature.kind, effect, gait)) in found:
            is_water = feature.kind in ("river", "stream")
            ways = crossings if is_water else roads if feature.kind in _CLEARED else []
            found[going].append((feature, shape - shapely.union_all(ways) if ways else shape))
    return found


def _going(kind: Kind, effect: Effect, gait: Gait) -> Going:
    if gait == "foot" or (gait, kind) == ("treetops", "cliff"):
        return effect.going
    if gait in ALOFT:
        return "open"
    usual = _DRIVING[gait].get(kind, effect.going)
    closed = effect.going == "impassable" != NATURES[kind].effect.going
    return effect.vehicles or ("impassable" if closed else usual)


def _floor(feature: Feature) -> int:
    """Return the level that a unit in a feature sees from. It takes a building's top storey."""
    if feature.kind in ("building", "bunker"):
        return feature.level + max(0, feature.height - 1)
    return feature.level if feature.kind == "hill" else 0
