"""The table as one gait finds it: what a path costs, and how much of one can be paid for."""

import math
from collections.abc import Iterator, Sequence
from itertools import pairwise

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from campaign.memo import remembered_of
from campaign.systems.dirtside import mobility
from campaign.systems.dirtside.mobility import DIFFICULT, IMPASSABLE, POOR, WOODS, Pace, Terrain
from campaign.table.paths import SLACK, Path
from campaign.table.survey import GRAZE
from campaign.table.terrain import Table

#: So many inches of one going.
Stretch = tuple[float, float]

_WATERS = ("water", "stream")
#: The terrain that lies on top of any other, from the bottom up.
_WAYS = ("road", "highway", "ford")
#: A way into the edge of a wood may be so many times as long as the edge is deep.
_SLANT = 2


class Going:
    """The ground of a table, divided by what it costs one gait."""

    def __init__(self, table: Table, terrains: Sequence[Terrain], gait: str, edge: float) -> None:
        self.open = mobility.GAITS[gait]["open"]
        self.areas: dict[float, BaseGeometry] = {}
        left: BaseGeometry = table.area.buffer(1, join_style="mitre")
        for shape, going in reversed([(left, self.open), *_layers(table, terrains, gait, edge)]):
            if not (part := shape & left).is_empty:
                self.areas[going] = self.areas.get(going, shapely.Polygon()) | part.buffer(0)
            left -= shape
        #: The woods of which it can enter only the edge, and the most inches that it drives there.
        self.woods, self._deepest = _shut_woods(table, terrains, gait), _SLANT * edge
        shapely.prepare(shapes := [*self.areas.values(), self.woods])
        rings = shapely.get_rings(shapely.get_parts(shapes))
        corners, ring = shapely.get_coordinates(rings, return_index=True)
        joined = ring[:-1] == ring[1:]
        self._tails, self._sides = corners[:-1][joined], np.diff(corners, axis=0)[joined]

    def cost(self, path: Path, pace: Pace) -> float:
        """Return the movement factors that a path takes. It is infinite if it cannot be driven."""
        return sum(_price(inches, going, pace) for inches, going in self.stretches(path))

    def afford(self, path: Path, factors: float, pace: Pace) -> float:
        """Return the inches of a path that some movement factors pay for."""
        gone = 0.0
        for inches, going in self.stretches(path):
            if (price := _price(inches, going, pace)) > factors + SLACK:
                part = max(0, factors) / mobility.rate(going, pace)
                return gone + (math.floor(part + SLACK) if going == DIFFICULT else part)
            gone, factors = gone + inches, factors - price
        return gone

    @remembered_of(8192)
    def stretches(self, path: Path) -> list[Stretch]:
        """Return the goings that a path passes through, in order."""
        found: list[Stretch] = []
        for inches, going in self._in_or_out(path):
            if found and (going == found[-1][1] or inches < GRAZE):
                found[-1] = (found[-1][0] + inches, found[-1][1])
            elif inches >= GRAZE:
                found.append((inches, going))
        return found

    def _in_or_out(self, path: Path) -> Iterator[Stretch]:
        """A move may go out of the edge of a wood and may end in one, but not along or through."""
        depth, left, entered = 0.0, False, False
        pieces = (piece for leg in pairwise(path) for piece in self._pieces(leg))
        for inches, going, wooded in pieces:
            if inches < GRAZE:
                yield inches, going
            elif wooded:
                allowed = min(inches, max(0, self._deepest - depth))
                depth, entered = depth + inches, left
                yield from ((allowed, going), (inches - allowed, IMPASSABLE))
            else:
                depth, left = 0, True
                yield inches, IMPASSABLE if entered else going

    def _pieces(self, leg: Path) -> Iterator[tuple[float, float, bool]]:
        """Yield the inches and the going of each part of a leg, and whether it is in `woods`."""
        start, end = np.array(leg)
        along, offsets, sides = end - start, self._tails - start, self._sides
        with np.errstate(divide="ignore", invalid="ignore"):
            turn = along[0] * sides[:, 1] - along[1] * sides[:, 0]
            on_leg = (offsets[:, 0] * sides[:, 1] - offsets[:, 1] * sides[:, 0]) / turn
            on_side = (offsets[:, 0] * along[1] - offsets[:, 1] * along[0]) / turn
        met = (on_leg > 0) & (on_leg < 1) & (on_side >= 0) & (on_side <= 1)
        cuts, length = sorted({0.0, 1.0, *on_leg[met].round(6).tolist()}), math.dist(*leg)
        for near, far in pairwise(cuts):
            x, y = start + along * (near + far) / 2
            here = (g for g in sorted(self.areas) if shapely.intersects_xy(self.areas[g], x, y))
            wooded = not self.woods.is_empty and bool(shapely.contains_xy(self.woods, x, y))
            yield (far - near) * length, next(here, IMPASSABLE), wooded


def _price(inches: float, going: float, pace: Pace) -> float:
    """Difficult ground is paid for by the inch that has been started."""
    paid = math.ceil(inches - SLACK) if going == DIFFICULT else inches
    return paid * mobility.rate(going, pace)


def _shut_woods(table: Table, terrains: Sequence[Terrain], gait: str) -> BaseGeometry:
    """Return the woods that are impassable to a gait which crosses open ground, less any roads."""
    goings, features = mobility.GAITS[gait], list(zip(table.features, terrains, strict=True))
    woods = [
        f.shape for f, t in features if t in WOODS and goings[t] == IMPASSABLE > goings["open"]
    ]
    roads = [f.shape for f, terrain in features if terrain in _WAYS]
    return shapely.union_all([shapely.Polygon(), *woods]) - shapely.union_all(
        [shapely.Polygon(), *roads]
    )


def _layers(
    table: Table, terrains: Sequence[Terrain], gait: str, edge: float
) -> Iterator[tuple[BaseGeometry, float]]:
    """Yield each feature with its going. A later one covers an earlier."""
    goings, features = mobility.GAITS[gait], list(zip(table.features, terrains, strict=True))

    def all_of(*kinds: str) -> BaseGeometry:
        return shapely.union_all([f.shape for f, terrain in features if terrain in kinds])

    ground: list[tuple[BaseGeometry, float]] = []
    for feature, terrain in features:
        if terrain in WOODS and goings[terrain] == IMPASSABLE:
            ground += [(feature.shape, POOR), (feature.shape.buffer(-edge), IMPASSABLE)]
        elif terrain not in (*_WAYS, "open"):
            ground.append((feature.shape, goings[terrain]))
    if goings["open"] == IMPASSABLE:
        yield all_of("water"), goings["water"]
    else:
        yield from sorted(ground, key=lambda layer: layer[1])
    if gait not in mobility.ROADLESS:
        yield all_of("road") - all_of("urban", *_WATERS), goings["road"]
        yield all_of("highway") - all_of(*_WATERS), goings["highway"]
        yield all_of("ford"), goings["ford"]
        yield from ((f.shape, goings["road"]) for f in table.features if f.kind == "bridge")
