"""The table as these rules see it: woods are seen into only so far, and going depends on gait."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from campaign.kit.ground import Going, Ground, Nature
from campaign.memo import remembered_of
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path
from campaign.table.survey import Flags
from campaign.table.terrain import TABLES, Feature, Kind, Table

SOFT, HARD = 1, 2
COVERS = ("no cover", "soft cover", "hard cover")
#: Gaits that no unit has. They pick out very difficult ground, and obstacles of a man's height.
MIRED, CLIMBING = "mired", "climbing"
#: Added to a vehicle's gait if it swims.
AFLOAT = "-afloat"

_SHUT: dict[str, Going] = {"vehicle": "impassable"}
_LOW: dict[str, Going] = {"vehicle": "open"}
NATURES: Mapping[Kind, Nature] = {
    "rough": Nature(going="slow"),
    "cliff": Nature(going="impassable"),
    "river": Nature(going="slow", gaits=_SHUT),
    "foliage": Nature(cover=SOFT),
    "light-woods": Nature(cover=SOFT),
    "woods": Nature(cover=SOFT, going="slow"),
    "dense-woods": Nature(cover=SOFT, going="slow"),
    "fence": Nature(cover=SOFT, going="obstacle", gaits=_LOW),
    "wall": Nature(cover=HARD, going="obstacle", gaits=_LOW),
    "sandbags": Nature(cover=HARD, going="obstacle", gaits=_LOW),
    "high-wall": Nature(going="obstacle", gaits=_SHUT, blocks_sight=True),
    "trench": Nature(cover=HARD),
    "rubble": Nature(cover=HARD, going="slow"),
    "building": Nature(cover=HARD, gaits=_SHUT, blocks_sight=True),
    "bunker": Nature(cover=HARD, gaits=_SHUT, blocks_sight=True),
}
#: The inches of each kind of growth through which anyone can see.
_DEPTHS: Mapping[Kind, float] = {"foliage": 4, "light-woods": 4, "woods": 4, "dense-woods": 2}


def by_gait(
    nature: Nature, kind: Kind, *, mire: bool, swamp: bool, barred: bool, bogging: bool
) -> Nature:
    """Return a feature's nature with its going for each mobility type.

    Wheels enter difficult ground only in a battle in which they can bog down.
    """
    foot: Going = "obstacle" if barred else "slow" if mire or swamp else nature.going
    usual, water = nature.gaits.get("vehicle", foot), kind == "river"
    rough = usual == "slow"
    gaits: dict[str, Going] = {
        "walk": usual,
        "warp": usual,
        "hover": "slow" if water else usual,
        "track": "impassable" if rough and (swamp or kind == "dense-woods") else usual,
        "wheel": "impassable" if rough and not bogging else usual,
    }
    gaits |= {f"{gait}{AFLOAT}": "slow" if water else going for gait, going in gaits.items()}
    gaits[MIRED] = "slow" if mire else "open"
    gaits[CLIMBING] = (
        "obstacle" if foot == "obstacle" and (barred or kind == "high-wall") else "open"
    )
    return nature.model_copy(update={"going": foot, "gaits": nature.gaits | gaits})


class Country(Ground):
    """A table whose woods swallow sight."""

    def __init__(self, table: Table, natures: Sequence[Nature]) -> None:
        super().__init__(table, natures)
        self._depths = np.array([_DEPTHS.get(f.kind, 0) for f in table.features], dtype=float)
        self._growth = self._depths > 0

    def sees(self, eye: Point, points: ArrayLike, rise: int = 0) -> Flags:
        seen = super().sees(eye, points, rise)
        if not self._growth.any():
            return seen
        inside = self._surveyor.survey(eye, points, self._growth).inside
        return np.asarray(seen & ((inside / self._depths[self._growth]).sum(axis=1) <= 1 + SLACK))

    @remembered_of(8192)
    def clear(self, eye: Point, point: Point) -> bool:
        """Return whether the terrain lets those at two points see each other."""
        return bool(self.sees(eye, point)[0])

    @remembered_of(8192)
    def screen(self, eye: Point, point: Point, radius: float) -> int:
        """Return the cover that a token has against whatever comes from a point."""
        return int(self.cover(eye, point, radius)[0])

    @remembered_of(4096)
    def shelter(self, point: Point, radius: float) -> int:
        return super().shelter(point, radius) if self.natures else 0

    @remembered_of(4 * TABLES)
    def of_kinds(self, *kinds: Kind) -> BaseGeometry:
        """Return the ground that some kinds of feature cover."""
        return shapely.union_all([f.shape for f in self.table.features if f.kind in kinds])

    def on_roads(self, path: Path) -> float:
        """Return the inches of a path that are on roads and bridges."""
        roads = self.of_kinds("road", "bridge")
        return (
            float(shapely.intersection(shapely.linestrings(path), roads).length)
            if len(path) > 1
            else 0
        )

    @remembered_of(TABLES)
    def water(self) -> BaseGeometry:
        """Return the rivers, less the ways across them."""
        return self.of_kinds("river") - self.of_kinds("bridge", "ford")

    def crossed(self, path: Path) -> list[Feature]:
        """Return the features that a path passes right over, and neither starts nor ends in."""
        if len(path) < 2 or not self.natures:
            return []
        survey = self._surveyor.survey(path[:-1], path[1:])
        over = survey.touches.any(axis=0) & ~survey.starts_in[0] & ~survey.ends_in[-1]
        return [feature for feature, flag in zip(self.table.features, over, strict=True) if flag]


@remembered_of(TABLES)
def country_of(ground: Ground) -> Country:
    """Return a table's ground as these rules see it."""
    return Country(ground.table, ground.natures)
