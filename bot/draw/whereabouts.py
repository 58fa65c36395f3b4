"""Which feature each of some points is on, in or by, and which are on fire."""

from collections.abc import Sequence
from dataclasses import dataclass

import shapely

from bot.draw.cache import LAYERS
from bot.draw.terrain import layer
from bot.draw.viewport import Viewport
from campaign.referee.scene import Scene
from campaign.table.grid import Point
from campaign.table.terrain import Feature, Table

#: A unit lines a wall without standing on it.
LINED = ("ford", "fence", "wall", "sandbags", "high-wall")
_BESIDE = 1.25


@dataclass(frozen=True)
class _Outlines:
    """The shapes of a table's features as WKB, as threads cannot share a geometry."""

    wkb: tuple[bytes, ...]

    @property
    def weight(self) -> int:
        return sum(len(each) + 50 for each in self.wkb) + 500


@LAYERS.keep
def _outlines(table: Table) -> _Outlines:
    return _Outlines(tuple(feature.shape.wkb for feature in table.features))


def on_fire(scene: Scene, view: Viewport) -> list[Feature]:
    """Return the features in view that are burning."""
    alight = (feature for feature in scene.table.features if feature.name in scene.burning)
    return [feature for feature in alight if feature.shape.intersects(view.area)]


def uppermost(table: Table, points: Sequence[Point]) -> dict[Point, Feature]:
    """Return the uppermost feature at each of some points that has any."""
    if not (points and table.features):
        return {}
    shapes = shapely.from_wkb(_outlines(table).wkb)
    reaches = [_BESIDE if feature.kind in LINED else 0 for feature in table.features]
    pairs = shapely.STRtree(shapely.points(points)).query(shapes, "dwithin", reaches).T.tolist()
    found = [(points[point], table.features[feature]) for feature, point in reversed(pairs)]
    return dict(sorted(found, key=lambda pair: layer(pair[1])))
