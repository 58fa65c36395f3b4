"""A table's sight, cover and going, for a system that says what each kind of terrain is like."""

from collections.abc import Sequence
from itertools import compress
from typing import Literal

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray
from pydantic import TypeAdapter
from shapely.geometry.base import BaseGeometry

from campaign.memo import remembered, remembered_of
from campaign.model import Frozen
from campaign.table.grid import Point
from campaign.table.paths import Path
from campaign.table.survey import GRAZE, Flags, Floats
from campaign.table.terrain import TABLES, Feature, Table

#: Slow ground costs by the inch, and an obstacle by the crossing. The system says how much.
Going = Literal["open", "slow", "obstacle", "impassable"]
#: The gait to which all ground is open.
AIR = "air"

_VERGE = 0.3
#: Cover that sight crosses counts within this many inches of a target's footprint.
_SHELTERS = 1.0


class Nature(Frozen):
    """What a feature is like."""

    #: Its grade of cover. The system says what each is called, and what it does.
    cover: int = 0
    going: Going = "open"
    #: Its going for the gaits, such as `vehicle`, for which that is different.
    gaits: dict[str, Going] = {}
    #: No one sees across it, though those in it see out and are seen.
    blocks_sight: bool = False
    dangerous: bool = False

    def going_for(self, gait: str) -> Going:
        return "open" if gait == AIR else self.gaits.get(gait, self.going)


_NATURES = TypeAdapter(tuple[Nature, ...])


class Ground:
    """A table with the nature of each of its features."""

    def __init__(self, table: Table, natures: Sequence[Nature]) -> None:
        self.table, self.natures, self._surveyor = table, natures, table.surveyor
        features = table.features
        self._cover = np.array([nature.cover for nature in natures], dtype=int)
        self._blocks = np.array([nature.blocks_sight for nature in natures], dtype=bool)
        self._lines = np.array([feature.is_line for feature in features], dtype=bool)
        self._hills = np.array([feature.kind == "hill" for feature in features], dtype=bool)
        self._tops = np.array([feature.level + feature.height for feature in features])

    def at(self, point: Point) -> list[tuple[Feature, Nature]]:
        """Return the features that hold a point."""
        both = zip(self.table.features, self.natures, strict=True)
        return list(compress(both, self._surveyor.gaps(point) == 0))

    def sees(self, eye: Point, points: ArrayLike, rise: int = 0) -> Flags:
        """Flag the points that can be seen from another. One end may `rise` above its ground.

        An end that is as high as a hill, or higher than anything else, sees over it.
        """
        among = self._blocks | self._hills
        if not among.any():
            return np.ones(np.size(points) // 2, dtype=bool)
        survey = self._surveyor.survey(eye, points, among)
        hills, tops = self._hills[among], self._tops[among]
        inside = survey.starts_in | survey.ends_in
        height = (inside * hills * tops).max(axis=1, keepdims=True) + rise
        over = np.where(hills, height >= tops, height > np.maximum(tops, 1))
        return np.asarray(~(survey.touches & ~inside & ~over).any(axis=1))

    def cover(self, eye: Point, points: ArrayLike, radius: float) -> NDArray[np.int_]:
        """Return the best grade that a token at each of some points has against fire from another.

        A feature counts if it holds the token's centre, or the fire crosses it close by.
        """
        ends = np.asarray(points, dtype=float).reshape(-1, 2)
        among = self._cover > 0
        if not among.any():
            return np.zeros(len(ends), dtype=int)
        back: Floats = eye - ends
        length = np.maximum(np.hypot(*back.T), GRAZE)[:, None]
        starts = ends + back * np.minimum(1, (radius + _SHELTERS) / length)
        survey = self._surveyor.survey(starts, ends, among)
        firers = (self._surveyor.gaps(eye) == 0)[among]
        counts = survey.ends_in | (survey.touches & ~firers)
        return np.asarray((counts * self._cover[among]).max(axis=1))

    def shelter(self, point: Point, radius: float) -> int:
        """Return the best grade that a token is in, or behind from some side."""
        gaps = self._surveyor.gaps(point)
        near = (gaps == 0) | (self._lines & (gaps <= radius + _SHELTERS))
        return int((near * self._cover).max(initial=0))

    def inches_in(self, path: Path, going: Going, gait: str) -> float:
        """Return how much of a path lies in ground of some going."""
        area = self.area(going, gait)
        if len(path) < 2 or not area.intersects(line := shapely.linestrings(path)):
            return 0
        return length if (length := float(shapely.intersection(line, area).length)) > GRAZE else 0

    def obstacles_crossed(self, path: Path, gait: str) -> int:
        shapes = self.shapes("obstacle", gait)
        if len(path) < 2 or not shapes:
            return 0
        return int(shapely.crosses(shapely.linestrings(path), shapes).sum())

    @remembered_of(8 * TABLES)
    def shapes(self, going: Going, gait: str) -> list[BaseGeometry]:
        """Return the features of some going, less the bridges, fords and roads across them."""
        features, shapes = self.table.features, self._surveyor.shapes

        def ways(*kinds: str) -> BaseGeometry:
            return shapely.union_all(shapes[[feature.kind in kinds for feature in features]])

        found = []
        for feature, shape, nature in zip(features, shapes, self.natures, strict=True):
            if nature.going_for(gait) == going:
                if feature.kind in ("river", "stream"):
                    shape -= ways("bridge", "ford")
                elif going != "impassable" and feature.kind not in ("ford", "building", "bunker"):
                    shape -= ways("road")
                found.append(shape)
        return found

    @remembered_of(8 * TABLES)
    def area(self, going: Going, gait: str) -> BaseGeometry:
        area = shapely.union_all(self.shapes(going, gait))
        shapely.prepare(area)
        return area

    @remembered_of(2 * TABLES)
    def open_to(self, gait: str) -> BaseGeometry:
        """Return the ground that is safely inside the table and clear of anything impassable."""
        return (self.table.area - self.area("impassable", gait)).buffer(-_VERGE, join_style="mitre")

    def bears(self, point: Point, gait: str) -> bool:
        """Return whether a token's centre can rest at a point."""
        barred = self.area("impassable", gait)
        return self.table.holds(point) and not shapely.contains_xy(barred, *point)


def ground_of(table: Table, natures: tuple[Nature, ...]) -> Ground:
    """Return the ground of a table, which is worked out once for all the games on it."""
    return _ground(table.packed, _NATURES.dump_json(natures))


@remembered(TABLES)
def _ground(table: str, natures: bytes) -> Ground:
    return Ground(Table.model_validate_json(table), _NATURES.validate_json(natures))
