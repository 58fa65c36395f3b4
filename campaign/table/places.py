"""Places as players name them: a square, a spot of a feature, or a direction and distance."""

import math
import re
import unicodedata
from dataclasses import dataclass

import shapely
import shapely.ops
from shapely import LineString
from shapely.geometry.base import BaseGeometry

from campaign import names
from campaign.memo import remembered, remembered_of
from campaign.refusal import Refused
from campaign.table import grid
from campaign.table.grid import Point
from campaign.table.terrain import Feature, Table
from campaign.text import listed, quoted

MOST_WAYPOINTS = 6
HOW_TO_TYPE = "a square (M14), a feature (Mill), a direction (NE 4) or waypoints (M14 > Mill)"

#: How far inside an area a unit's centre stands: in cover, and still able to see out.
_INSET = 0.7
#: How far from a wall or the like a unit's centre stands.
_STAND_OFF = 0.9
#: Lines that units stand behind. They stand on or in any other.
BARRIERS = {"fence", "wall", "sandbags", "high-wall"}

_WAYPOINTS = re.compile(r"->|[>→›]|\bthen\b", re.IGNORECASE)
_DISTANCE = r"([0-9]{1,3}(?:[.,][0-9]+)?|\.[0-9]+)\s*(?:[\"“”]|['’\u2032]{2}|in(?:ch|ches)?\b)?"
_HEADINGS = (
    re.compile(rf"([a-z -]+?)\s*{_DISTANCE}", re.IGNORECASE),
    re.compile(rf"{_DISTANCE}\s*([a-z -]+)", re.IGNORECASE),
)
_BEARINGS = {
    spelling: degrees
    for name, degrees in grid.COMPASS.items()
    for spelling in (names.fold(name), grid.initials(name).lower())
}


@dataclass(frozen=True)
class Spot:
    """Somewhere to stand at a feature."""

    name: str
    at: Point


def spots(feature: Feature, origin: Point, free: BaseGeometry, ahead: Point) -> list[Spot]:
    """Return the places to stand at a feature, on free ground, the nearest to an origin first.

    A wall has a spot on each side. An area has its nearest spot and, if it is large, another on
    the edge that faces what lies ahead.
    """
    return list(_spots(free, feature, origin, ahead))


@remembered_of(256)
def _spots(free: BaseGeometry, feature: Feature, origin: Point, ahead: Point) -> tuple[Spot, ...]:
    found = []
    rooms = [room & free for room in _standing_room(feature)]
    for room in rooms:
        at = nearest(room, origin)
        if at is not None:
            found.append(Spot(_spot_name(feature, at), at))
    found.sort(key=lambda spot: math.dist(origin, spot.at))
    if found and feature.kind not in BARRIERS and not feature.is_line:
        front = nearest(rooms[0], ahead)
        if front is not None and math.dist(front, found[0].at) > 3:
            centre = feature.shape.centroid
            side = grid.direction((centre.x, centre.y), front)
            found.append(Spot(f"{feature.name}, {side} edge", front))
    return tuple(found)


def nearest(area: BaseGeometry, origin: Point) -> Point | None:
    """Return the point of an area that is nearest to an origin, or None if there is no area."""
    if area.is_empty:
        return None
    x, y = shapely.get_coordinates(shapely.shortest_line(area, shapely.points(origin)))[0]
    return grid.rounded((x, y))


def describe(table: Table, point: Point) -> str:
    """Return a point as a report gives it: "Mill (N15)", or just "N15" in the open."""
    surveyor = table.surveyor
    here = [
        (shape.area, feature.name)
        for feature, shape, gap in zip(
            table.features, surveyor.shapes, surveyor.gaps(point).tolist(), strict=True
        )
        if gap <= (_STAND_OFF + 0.5 if feature.kind in BARRIERS else 0)
    ]
    if not here:
        return grid.reference(point)
    _, smallest = min(here, key=lambda found: found[0])
    return f"{smallest} ({grid.reference(point)})"


def read(text: str, table: Table, origin: Point, free: BaseGeometry, ahead: Point) -> list[Point]:
    """Return the points that a typed place passes through, each measured from the one before."""
    parts = _WAYPOINTS.split(unicodedata.normalize("NFKC", text))
    legs = [leg for part in parts if (leg := part.strip(" ,"))]
    if not 0 < len(legs) <= MOST_WAYPOINTS:
        raise Refused(f"A place has 1 to {MOST_WAYPOINTS} waypoints.", f"Type {HOW_TO_TYPE}.")
    points = [origin]
    for leg in legs:
        points.append(grid.rounded(_read_one(leg, table, points[-1], free, ahead)))
    return points[1:]


def _read_one(text: str, table: Table, origin: Point, free: BaseGeometry, ahead: Point) -> Point:
    # "N4" is a square and "N 4" a direction, but "NE4" can only be a direction.
    square = grid.square(text)
    heading = _heading(text, origin)
    if square and table.holds(square) and (heading is None or " " not in text):
        return square
    point = heading or square
    # A feature may well be called "OP 1" or "East 2".
    if point is None or any(names.fold(f.name) == names.fold(text) for f in table.features):
        return _spot(text, table, origin, free, ahead)
    if not table.holds(point):
        corner = grid.reference((table.width - 1, table.depth - 1))
        raise Refused(f"{quoted(text)} is off the table.", f"Choose a place from A1 to {corner}.")
    return point


def _heading(text: str, origin: Point) -> Point | None:
    for pattern, order in zip(_HEADINGS, ((1, 2), (2, 1)), strict=True):
        if found := pattern.fullmatch(text):
            way, distance = found.group(*order)
            if (degrees := _BEARINGS.get(names.fold(way))) is not None:
                return grid.heading(origin, degrees, float(distance.replace(",", ".")))
    return None


def _spot(text: str, table: Table, origin: Point, free: BaseGeometry, ahead: Point) -> Point:
    features = names.matches(text, table.features, lambda feature: [feature.name])
    owners = {
        spot: feature
        for feature in features or table.features
        for spot in spots(feature, origin, free, ahead)
    }
    named = names.matches(text, list(owners), lambda spot: [spot.name])
    features = features or list(dict.fromkeys(owners[spot] for spot in named))
    if not features:
        raise Refused(f"No place here is called {quoted(text)}.", f"Type {HOW_TO_TYPE}.")
    if len(features) > 1:
        choices = listed((feature.name for feature in features[:6]), "or")
        raise Refused(f"{quoted(text)} could be {choices}.", "Type more of the name.")
    if not owners:
        raise Refused(f"There is no room to stand at {features[0].name}.", "Choose another place.")
    return (named or list(owners))[0].at


@remembered(512)
def _standing_room(feature: Feature) -> tuple[BaseGeometry, ...]:
    if feature.is_line and feature.kind in BARRIERS:
        line = LineString(feature.points)
        trim = min(1.0, line.length * 0.45)
        inner = LineString(shapely.ops.substring(line, trim, line.length - trim).coords)
        return tuple(inner.offset_curve(way * (_STAND_OFF + feature.width / 2)) for way in (1, -1))
    inner_area = feature.shape.buffer(-_INSET)
    if not inner_area.is_empty:
        return (inner_area,)
    return (LineString(feature.points) if feature.is_line else feature.shape.point_on_surface(),)


def _spot_name(feature: Feature, at: Point) -> str:
    if not (feature.is_line and feature.kind in BARRIERS):
        return feature.name
    wall = nearest(feature.shape, at) or at
    return f"{feature.name}, {grid.direction(wall, at)} side"
