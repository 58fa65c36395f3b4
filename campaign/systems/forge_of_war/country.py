"""The table as these rules see it: cover blocks sight, except for those who are in it."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike

from campaign.kit.ground import Going, Ground, Nature
from campaign.memo import remembered_of
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.survey import GRAZE, Flags
from campaign.table.terrain import TABLES, Feature, Kind, Table

SOFT, HARD, FORTIFIED, BUNKER = 1, 2, 3, 4
COVERS = ("no cover", "soft cover", "hard cover", "fortified cover", "bunker")

_INDOORS: dict[str, Going] = {"mounted": "impassable", "vehicle": "impassable", "armour": "open"}
NATURES: Mapping[Kind, Nature] = {
    "rough": Nature(going="slow"),
    "cliff": Nature(going="impassable"),
    "river": Nature(going="impassable"),
    "stream": Nature(cover=SOFT, going="slow"),
    "ford": Nature(cover=SOFT, going="slow"),
    "foliage": Nature(cover=SOFT, blocks_sight=True),
    "fence": Nature(cover=SOFT, going="obstacle", blocks_sight=True),
    "light-woods": Nature(cover=SOFT, going="slow", blocks_sight=True),
    "woods": Nature(cover=HARD, going="slow", blocks_sight=True),
    "dense-woods": Nature(cover=HARD, going="slow", blocks_sight=True),
    "wall": Nature(cover=HARD, going="obstacle", blocks_sight=True),
    "sandbags": Nature(cover=HARD, going="obstacle", blocks_sight=True),
    "high-wall": Nature(going="impassable", blocks_sight=True),
    "trench": Nature(cover=FORTIFIED),
    "building": Nature(cover=HARD, going="slow", gaits=_INDOORS, blocks_sight=True),
    "rubble": Nature(cover=HARD, going="slow", gaits=_INDOORS, blocks_sight=True),
    "bunker": Nature(
        cover=BUNKER, going="slow", gaits=_INDOORS | {"armour": "impassable"}, blocks_sight=True
    ),
}

#: A footprint within this many inches of a wall or a hedge is lining it.
_LINING = 1.0
_BARRIERS = ("fence", "wall", "sandbags", "foliage")


class Screen(NamedTuple):
    """What a token has between it and a point."""

    cover: int
    #: That includes a wall, a hedge or the like.
    obstacle: bool
    #: Both are inside the same piece of cover.
    shared: bool


def is_barrier(feature: Feature) -> bool:
    """Return whether a feature is one that troops stand behind, and not in."""
    return feature.is_line and feature.kind in _BARRIERS


class Country(Ground):
    """A table whose walls and hedges are seen across only by those who line them."""

    def __init__(self, table: Table, natures: Sequence[Nature]) -> None:
        super().__init__(table, natures)
        features = table.features
        self._barriers = np.array([is_barrier(f) for f in features], dtype=bool)
        self._water = np.array([f.kind in ("stream", "ford") for f in features], dtype=bool)
        self._bridges = np.array([f.kind == "bridge" for f in features], dtype=bool)

    def sees(
        self, eye: Point, points: ArrayLike, rise: int = 0, radii: tuple[float, float] = (1, 1)
    ) -> Flags:
        """Flag the points that can be seen from another, for tokens of these radii."""
        among = self._blocks | self._hills
        if not among.any():
            return np.ones(np.size(points) // 2, dtype=bool)
        survey = self._surveyor.survey(eye, points, among)
        hills, tops, barriers = self._hills[among], self._tops[among], self._barriers[among]
        inside = survey.starts_in | survey.ends_in
        height = (inside * hills * tops).max(axis=1, keepdims=True) + rise
        blocked = survey.touches & ~inside & ~np.where(hills, height >= tops, height > tops)
        if (blocked & barriers).any():
            near = self._surveyor.gaps(eye)[among] <= radii[0] + _LINING
            far = self._surveyor.gaps_from(points, among) <= radii[1] + _LINING
            blocked &= ~(barriers & (near | far))
        return np.asarray(~blocked.any(axis=1))

    def bears(self, point: Point, gait: str) -> bool:
        """The very edge of a building will not do for those who cannot enter it."""
        barred = self.area("impassable", gait)
        return self.table.holds(point) and not barred.dwithin(shapely.Point(point), GRAZE)

    def occupied(self, points: ArrayLike, radius: float) -> Flags:
        """Flag the cover that a token is in or is lining, with a row for each of some points."""
        if not self._cover.size:
            return np.zeros((np.size(points) // 2, 0), dtype=bool)
        gaps = self._surveyor.gaps_from(points)
        dry = ((gaps == 0) & self._bridges).any(axis=1, keepdims=True)
        held = (gaps == 0) | (self._barriers & (gaps <= radius + _LINING))
        return np.asarray(held & (self._cover > 0) & ~(dry & self._water))

    @remembered_of(4096)
    def shelter(self, point: Point, radius: float) -> int:
        return int((self.occupied(point, radius)[0] * self._cover).max(initial=0))

    @remembered_of(8192)
    def clear(self, first: Disc, second: Disc, rise: int) -> bool:
        """Return whether the terrain lets two tokens see each other."""
        return bool(self.sees(first.at, second.at, rise, (first.radius, second.radius))[0])

    @remembered_of(8192)
    def screen(self, eye: Point, token: Disc) -> Screen:
        """Return the cover that a token has against whatever comes from a point."""
        if not self.shelter(token.at, token.radius):
            return Screen(0, obstacle=False, shared=False)
        held, line = self.occupied(token.at, token.radius)[0], self._surveyor.survey(eye, token.at)
        areas = held & ~self._barriers
        walls = held & self._barriers & (line.touches[0] | line.ends_in[0])
        cover = int(((areas | walls) * self._cover).max())
        return Screen(cover, bool(walls.any()), bool((areas & line.starts_in[0]).any()))

    def upper_floors(self, point: Point) -> int:
        """Return how many floors there are to climb to at a point."""
        return max((f.height - 1 for f, _ in self.at(point) if f.kind == "building"), default=0)


@remembered_of(TABLES)
def country_of(ground: Ground) -> Country:
    """Return a table's ground as these rules see it."""
    return Country(ground.table, ground.natures)
