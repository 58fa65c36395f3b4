"""The table as these rules see it: woods and towns have an edge, and hills a crest."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike
from shapely.geometry.base import BaseGeometry

from campaign.kit import ground
from campaign.kit.ground import Ground, Nature
from campaign.memo import remembered_of
from campaign.systems.dirtside.going import Going
from campaign.systems.dirtside.mobility import IMPASSABLE, NORMAL, WOODS, Terrain
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.survey import GRAZE, Flags, Surveyor
from campaign.table.terrain import TABLES, Kind, Table

SOFT, DUG_IN = 1, 2
COVERS = ("no cover", "soft cover", "dug in")

#: What each kind of feature is, unless a scenario says otherwise. Any other is open ground.
TERRAINS: Mapping[Kind, Terrain] = {
    "field": "cultivated",
    "hill": "hills",
    "rough": "rough",
    "rubble": "rough",
    "cliff": "mountains",
    "high-wall": "mountains",
    "stream": "stream",
    "river": "water",
    "road": "road",
    "bridge": "road",
    "ford": "ford",
    "light-woods": "light-woods",
    "woods": "light-woods",
    "dense-woods": "dense-woods",
    "foliage": "scrub",
    "building": "urban",
    "bunker": "urban",
}
#: The terrain that blocks sight, and has an edge and an inside.
CLOSE = (*WOODS, "urban")
THICKET = Nature(cover=SOFT, blocks_sight=True)
NATURES: Mapping[Kind, Nature] = {
    "cliff": Nature(blocks_sight=True),
    "high-wall": Nature(blocks_sight=True),
    "rubble": Nature(cover=SOFT),
    "wall": Nature(cover=SOFT),
    "sandbags": Nature(cover=SOFT),
    "trench": Nature(cover=DUG_IN),
    "bunker": Nature(cover=DUG_IN, blocks_sight=True),
}

#: The rise of a VTOL that has popped up or is flying high. It sees over anything.
ALOFT = 20
_VERGE = 0.1


class Post(NamedTuple):
    """What the ground at one point is."""

    cover: int
    #: It is past the edge of a wood or a town.
    within: bool
    urban: bool
    water: bool
    #: The level of the hill that it is on, if any, and which feature that is.
    level: int
    hill: int | None


class Screen(NamedTuple):
    """What a token has against fire from some point."""

    soft: bool = False
    urban: bool = False
    dug_in: bool = False
    #: It is on a hill that the firer is neither on nor above.
    crest: bool = False


class Country(Ground):
    """A table with the terrain type of each of its features."""

    def __init__(
        self, table: Table, natures: Sequence[Nature], terrains: Sequence[Terrain], edge: float
    ) -> None:
        super().__init__(table, natures)
        self.terrains, self._edge = terrains, edge
        self._urban = np.array([terrain == "urban" for terrain in terrains], dtype=bool)
        self._water = np.array([terrain == "water" for terrain in terrains], dtype=bool)
        self._bridges = np.array([f.kind == "bridge" for f in table.features], dtype=bool)
        close = np.array([terrain in CLOSE for terrain in terrains], dtype=bool) & self._blocks
        insides = shapely.buffer(self._surveyor.shapes[close], -edge, join_style="mitre")
        parts, owners = shapely.get_parts(insides, return_index=True)
        solid = ~shapely.is_empty(parts)
        self._insides = Surveyor(list(parts[solid])) if solid.any() else None
        self._owners = np.nonzero(close)[0][owners[solid]]

    @remembered_of(16 * TABLES)
    def going(self, gait: str) -> Going:
        return Going(self.table, self.terrains, gait, self._edge)

    @remembered_of(16 * TABLES)
    def shapes(self, going: ground.Going, gait: str) -> list[BaseGeometry]:
        """Return the ground that a gait cannot cross, or that is slower to it than the open."""
        lie = self.going(gait)
        wanted = {
            "impassable": [IMPASSABLE],
            "slow": [cost for cost in lie.areas if max(NORMAL, lie.open) < cost < IMPASSABLE],
        }.get(going, [])
        area = shapely.union_all([lie.areas[cost] for cost in wanted if cost in lie.areas])
        return [part for part in shapely.get_parts(area) if part.area]

    @remembered_of(16 * TABLES)
    def open_to(self, gait: str) -> BaseGeometry:
        return (self.table.area - self.area("impassable", gait)).buffer(-_VERGE, join_style="mitre")

    def bears(self, point: Point, gait: str) -> bool:
        barred = self.area("impassable", gait)
        return self.table.holds(point) and not barred.dwithin(shapely.Point(point), GRAZE)

    def sees(self, eye: Point, points: ArrayLike, rise: int = 0) -> Flags:
        """Those at the edge of a wood see out of it, but no one sees into it or through it."""
        seen = super().sees(eye, points, rise)
        if self._insides is None or not seen.any():
            return seen
        line = self._insides.survey(eye, points)
        blocked = line.starts_in | line.ends_in
        if rise < ALOFT and line.touches.any():
            ends = self._surveyor.survey(eye, points)
            blocked |= line.touches & (ends.starts_in | ends.ends_in)[:, self._owners]
        return np.asarray(seen & ~blocked.any(axis=1))

    @remembered_of(8192)
    def clear(self, eye: Point, points: tuple[Point, ...], rise: int) -> list[bool]:
        """As `sees`, for points that are asked about again and again."""
        return list(self.sees(eye, points, rise).tolist()) if points else []

    @remembered_of(16384)
    def post(self, point: Point) -> Post:
        held = self._surveyor.gaps(point) == 0
        levels = held * self._hills * self._tops
        return Post(
            cover=int((held * self._cover).max(initial=0)),
            within=bool(self._insides and (self._insides.gaps(point) == 0).any()),
            urban=bool((held & self._urban).any()),
            water=bool((held & self._water).any() and not (held & self._bridges).any()),
            level=int(levels.max(initial=0)),
            hill=int(levels.argmax()) if levels.any() else None,
        )

    @remembered_of(16384)
    def shelter(self, point: Point, radius: float) -> int:
        return max(super().shelter(point, radius), SOFT * bool(self.post(point).level))

    @remembered_of(16384)
    def screen(self, eye: Point, token: Disc) -> Screen:
        """Return the cover that the terrain gives a token against fire from a point."""
        post = self.post(token.at)
        cover = post.cover
        if not cover and self._lines.any() and self.shelter(token.at, token.radius):
            cover = min(SOFT, int(self.cover(eye, token.at, token.radius)[0]))
        firer = self.post(eye)
        crest = post.hill not in (None, firer.hill) and post.level >= firer.level
        return Screen(cover >= SOFT, post.urban, cover >= DUG_IN, crest)


@remembered_of(TABLES)
def country_of(plain: Ground, terrains: tuple[Terrain, ...], edge: float) -> Country:
    """Return a table's ground as these rules see it."""
    return Country(plain.table, plain.natures, terrains, edge)
