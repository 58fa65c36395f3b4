"""Points, grid references and compass directions.

The table is measured in inches from its north-west corner: x runs east and y runs south.
A grid reference names the centre of a one-inch square, so `A1` is (0.5, 0.5).
"""

import math
import re
import unicodedata

Point = tuple[float, float]

#: Each direction with its bearing in degrees.
COMPASS = {
    "north": 0,
    "north-east": 45,
    "east": 90,
    "south-east": 135,
    "south": 180,
    "south-west": 225,
    "west": 270,
    "north-west": 315,
}

_REFERENCE = re.compile(r"([A-Za-z]{1,2})[\s-]*([0-9]{1,3})")


def column_name(index: int) -> str:
    """Return the letters of a column, counted from 0: A to Z, then AA, AB and so on."""
    first, last = divmod(index, 26)
    return (chr(ord("A") + first - 1) if first else "") + chr(ord("A") + last)


def reference(point: Point) -> str:
    """Return the reference of the square that holds a point."""
    return f"{column_name(int(point[0]))}{int(point[1]) + 1}"


def square(text: str) -> Point | None:
    """Return the centre of the square that a reference names, or None if it is not one."""
    found = _REFERENCE.fullmatch(unicodedata.normalize("NFKC", text).strip())
    if not found:
        return None
    column = 0
    for letter in found[1].upper():
        column = column * 26 + ord(letter) - ord("A") + 1
    return (column - 0.5, int(found[2]) - 0.5)


def heading(origin: Point, bearing: float, distance: float) -> Point:
    """Return the point at a distance along a bearing."""
    angle = math.radians(bearing)
    return (origin[0] + distance * math.sin(angle), origin[1] - distance * math.cos(angle))


def bearing(origin: Point, target: Point) -> float:
    """Return the bearing from one point to another, in degrees clockwise from north."""
    return math.degrees(math.atan2(target[0] - origin[0], origin[1] - target[1])) % 360


def turn(start: float, end: float) -> float:
    """Return the shorter turn from one bearing to another, in degrees. Clockwise is positive."""
    return (end - start + 180) % 360 - 180


def compass(bearing: float) -> str:
    """Return the compass direction nearest to a bearing."""
    return list(COMPASS)[round(bearing / 45) % 8]


def direction(origin: Point, target: Point) -> str:
    """Return the compass direction nearest to the bearing of a target."""
    return compass(bearing(origin, target))


def initials(direction: str) -> str:
    """Return a compass direction in short: "NE"."""
    return "".join(part[0] for part in direction.upper().split("-"))


def rounded(point: Point) -> Point:
    """Return a point to a thousandth of an inch, which is how points are saved."""
    return (round(float(point[0]), 3), round(float(point[1]), 3))
