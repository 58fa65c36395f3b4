"""What stands on the table. Each rule system decides what it does to sight, cover and movement."""

from functools import cached_property
from typing import Literal

import shapely
from shapely import LineString, Polygon
from shapely.geometry.base import BaseGeometry

from campaign.memo import remembered
from campaign.model import Frozen
from campaign.table.grid import Point
from campaign.table.survey import Surveyor

#: How many tables have their geometry kept.
TABLES = 220

Edge = Literal["north", "east", "south", "west"]

Kind = Literal[
    "field",
    "hill",
    "rough",
    "cliff",
    "stream",
    "river",
    "road",
    "ford",
    "bridge",
    "light-woods",
    "woods",
    "dense-woods",
    "foliage",
    "trench",
    "fence",
    "wall",
    "sandbags",
    "high-wall",
    "building",
    "bunker",
    "rubble",
]


class Feature(Frozen):
    """A named piece of terrain: an area, or a line with a width."""

    name: str
    kind: Kind
    #: The corners of an area, or the points along a line.
    points: tuple[Point, ...]
    #: How wide a line is, in inches. An area has no width.
    width: float = 0
    #: The level of the ground it stands on. A hill's is the level of its top.
    level: int = 0
    #: How many levels it rises above that ground.
    height: int = 0

    @property
    def is_line(self) -> bool:
        return self.width > 0

    @property
    def shape(self) -> Polygon:
        """The ground that it covers. Each is new, as threads cannot safely share a geometry."""
        if self.is_line:
            line = LineString(self.points)
            return line.buffer(self.width / 2, cap_style="flat", join_style="mitre")
        return Polygon(self.points)


class Table(Frozen):
    """A battlefield, in inches."""

    width: int
    depth: int
    features: tuple[Feature, ...] = ()

    @cached_property
    def surveyor(self) -> Surveyor:
        """Measures lines against the features, in their order."""
        return _surveyor(self.packed)

    @cached_property
    def packed(self) -> str:
        """The table in a tenth of the memory, by which what is worked out about it is found."""
        return self.model_dump_json()

    @property
    def area(self) -> Polygon:
        return shapely.box(0, 0, self.width, self.depth)

    def holds(self, point: Point) -> bool:
        return 0 <= point[0] < self.width and 0 <= point[1] < self.depth

    def edge(self, edge: Edge) -> BaseGeometry:
        x, y = self.width, self.depth
        ends = {
            "north": [(0, 0), (x, 0)],
            "east": [(x, 0), (x, y)],
            "south": [(0, y), (x, y)],
            "west": [(0, 0), (0, y)],
        }
        return LineString(ends[edge])

    def middle(self, edge: Edge) -> Point:
        centre = self.edge(edge).centroid
        return (centre.x, centre.y)

    def feature(self, name: str) -> Feature:
        return next(feature for feature in self.features if feature.name == name)


@remembered(TABLES)
def _surveyor(table: str) -> Surveyor:
    return Surveyor([feature.shape for feature in Table.model_validate_json(table).features])
