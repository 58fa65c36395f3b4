"""The thirds of the table, where objective markers may lie, and when the end may be declared."""

import math
from collections.abc import Iterator, Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.systems.dirtside.battle import Battle, Marker
from campaign.systems.dirtside.elements import Stand
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path
from campaign.table.terrain import Edge, Table

#: The inches from its baseline within which a side deploys, and the least between two markers.
DEPLOYMENT, APART = 6, 6
MOST_VALUE = 3


def strip(table: Table, edge: Edge, inches: float) -> BaseGeometry:
    """Return the ground within some distance of an edge."""
    return table.edge(edge).buffer(inches, cap_style="flat") & table.area


def third(table: Table, edge: Edge) -> float:
    """Return the depth of the rear area at an edge."""
    return (table.depth if edge in ("north", "south") else table.width) / 3


def rear_area(view: Battle, side: int) -> BaseGeometry:
    """Return the third of the table that is nearest to a side's baseline."""
    edge = view.sides[side].edge
    return strip(view.table, edge, third(view.table, edge))


def main_area(view: Battle) -> BaseGeometry:
    """Return the ground that is in neither side's rear area."""
    return view.table.area - rear_area(view, 0) - rear_area(view, 1)


def in_rear(view: Battle, side: int, point: Point) -> bool:
    """Return whether a point is in a side's rear area."""
    return bool(rear_area(view, side).covers(shapely.Point(point)))


def ground_for(
    view: Battle, side: int, laid: Sequence[Point], left: int
) -> tuple[BaseGeometry, str]:
    """Return where a side's next marker may lie, and its name. That is one of some `left`."""
    count, defending = len(laid) + left, side == view.defender
    rear, main = rear_area(view, side), main_area(view)
    to_rear, to_main = (
        max(0, least - sum(area.covers(shapely.Point(at)) for at in laid))
        for area, least in (
            (rear, owed_to_the_rear(count, defending=defending)),
            (main, count // 2),
        )
    )
    to_main *= defending
    if to_rear + to_main < left and defending:
        return view.table.area, "the table"
    if to_rear + to_main < left or (to_rear and to_main):
        return rear | main, "your rear area or the middle third of the table"
    return (rear, "your rear area") if to_rear else (main, "the middle third of the table")


def owed_to_the_rear(count: int, *, defending: bool) -> int:
    """Return how many of a side's markers, at least, must be in its own rear area."""
    return 1 if defending else count // 2


def crowded_by(marker: Marker, point: Point, others: Sequence[Marker]) -> Marker | None:
    """Return a marker that one would be too near at a point. It may lie right on an enemy's."""
    for other in others:
        far = math.dist(other.at, point)
        stacked = other.side != marker.side and far <= SLACK
        if other.name != marker.name and far < APART - SLACK and not stacked:
            return other
    return None


def sites(view: Battle, area: BaseGeometry, centre: Point) -> Iterator[Point]:
    """Yield the squares of an area on which a marker could lie, from some point outward."""
    west, north, east, south = map(round, area.bounds)
    squares = [(x + 0.5, y + 0.5) for x in range(west, east) for y in range(north, south)]
    for at in sorted(squares, key=lambda at: math.dist(at, centre)):
        if shapely.contains_xy(area, *at) and view.ground.bears(at, "vehicle"):
            yield at


def touches(view: Battle, stand: Stand, way: Path, marker: Marker) -> bool:
    """Return whether a token that goes some way passes over a marker. A VTOL never does."""
    if stand.lead.altitude:
        return False
    reach = stand.radius + view.house.objective_radius + SLACK
    if len(way) == 1:
        return math.dist(way[0], marker.at) <= reach
    return bool(shapely.LineString(way).dwithin(shapely.Point(marker.at), reach))


def may_declare(view: Battle, side: int) -> bool:
    """Return whether a side may declare the end of the game."""
    held = [marker for marker in view.markers if marker.holder == side]
    if view.defender is not None:
        return side != view.defender and bool(held)
    deep = any(in_rear(view, 1 - side, marker.at) for marker in held)
    return 2 * len(held) > len(view.markers) and deep


def worth_asking(view: Battle, side: int) -> bool:
    """Return whether a side may declare the end and might win, as far as everyone knows."""
    own, theirs = (sum(m.holder == holder for m in view.markers) for holder in (side, 1 - side))
    return may_declare(view, side) and MOST_VALUE * own > theirs


def least_lead(view: Battle, side: int) -> int:
    """Return a side's lead in points if each marker that it has not seen is the worst for it."""
    own = sum(marker.value or 1 for marker in view.markers if marker.holder == side)
    theirs = sum(marker.value or MOST_VALUE for marker in view.markers if marker.holder == 1 - side)
    return own + view.sides[side].score - theirs - view.sides[1 - side].score
