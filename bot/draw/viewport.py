"""The part of the table that is shown, and where it falls in the picture."""

from dataclasses import dataclass
from functools import cached_property
from typing import Self, TypeVar

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.referee.scene import Scene
from campaign.table.grid import Point

Shape = TypeVar("Shape", bound=BaseGeometry)

#: The width of every picture: three times that of a phone.
PICTURE_WIDTH = 1200
#: The room on each side of the map for grid references.
MARGIN = 60

_WIDEST = PICTURE_WIDTH - 2 * MARGIN
_TALLEST = 1440


@dataclass(frozen=True)
class Viewport:
    """A rectangle of the table in whole inches. Pixels count from its north-west corner."""

    west: int
    north: int
    east: int
    south: int

    @classmethod
    def of(cls, scene: Scene) -> Self:
        """Return as much of a scene's window as is on the table, or else the whole table."""
        table = scene.table
        if scene.window:
            west, north, east, south = scene.window
            view = cls(max(west, 0), max(north, 0), min(east, table.width), min(south, table.depth))
            if view.columns and view.rows:
                return view
        return cls(0, 0, table.width, table.depth)

    @property
    def columns(self) -> range:
        return range(self.west, self.east)

    @property
    def rows(self) -> range:
        return range(self.north, self.south)

    @property
    def area(self) -> shapely.Polygon:
        """The ground that is shown, in inches."""
        return shapely.box(self.west, self.north, self.east, self.south)

    @cached_property
    def scale(self) -> float:
        """Pixels to the inch."""
        return min(_WIDEST / len(self.columns), _TALLEST / len(self.rows))

    @cached_property
    def size(self) -> tuple[int, int]:
        """The size of the map in pixels."""
        return (round(len(self.columns) * self.scale), round(len(self.rows) * self.scale))

    def shows(self, point: Point) -> bool:
        return self.west <= point[0] <= self.east and self.north <= point[1] <= self.south

    def middle(self, shape: BaseGeometry) -> Point:
        """Return a point well inside the part of a shape that is in view."""
        point = (shapely.make_valid(shape) & self.area).representative_point()
        return (point.x, point.y)

    def shows_part(self, centre: Point, radius: float) -> bool:
        """Return whether any of a circle is in view."""
        return self.area.distance(shapely.Point(centre)) < radius

    def pixel(self, point: Point) -> Point:
        return ((point[0] - self.west) * self.scale, (point[1] - self.north) * self.scale)

    def project(self, shape: Shape) -> Shape:
        """Return a shape in pixels."""
        return shapely.transform(shape, lambda xy: (xy - (self.west, self.north)) * self.scale)

    def clip(self, shape: BaseGeometry, bleed: float = 0) -> BaseGeometry:
        """Return the part of a shape in pixels that is on the map, or within `bleed` of it."""
        width, height = self.size
        sound = shapely.make_valid(shape)
        left, top, right, bottom = sound.bounds
        if min(left, top, width - right, height - bottom) >= -bleed:
            return sound
        return sound.intersection(shapely.box(-bleed, -bleed, width + bleed, height + bleed))
