"""Sensible places for things on a table that no one has designed."""

import math
from collections.abc import Sequence

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.populace import HOT_SPOT_GAP
from campaign.systems.tomorrows_war.rules import cover
from campaign.table import grid, places
from campaign.table.grid import Point

#: Suggested posts are this far apart, so that friends do not mask each other's fire.
_APART = 3.2
#: They are this far from the centre line, so that they are out of contact with the enemy's.
_BACK = 1.6


def landmarks(battle: Battle) -> dict[str, list[str]]:
    """Return the features that could be each quadrant's objective, the most central in it first."""
    table, found = battle.table, {}
    middle = (table.width / 2, table.depth / 2)
    for quadrant in ("north-west", "north-east", "south-east", "south-west"):
        heart = grid.heading(middle, grid.COMPASS[quadrant], math.dist(middle, (0, 0)) / 2)
        inside = {
            name: math.dist(at, heart)
            for name, at in hideouts(battle).items()
            if all((at[axis] - middle[axis]) * (heart[axis] - middle[axis]) > 0 for axis in (0, 1))
        }
        if inside:
            found[quadrant] = sorted(inside, key=inside.__getitem__)
    return found


def hideouts(battle: Battle) -> dict[str, Point]:
    """Return the middle of each area that gives cover, by name."""
    features = zip(battle.table.features, battle.ground.cover, strict=True)
    centres = {f.name: f.shape.centroid for f, grade in features if grade and not f.is_line}
    points = {name: grid.rounded((at.x, at.y)) for name, at in centres.items()}
    return {name: at for name, at in points.items() if is_passable(battle, at)}


def lattice(battle: Battle) -> list[Point]:
    """Return passable squares spread evenly over the table, each a Hot Spot's gap from the next."""
    step = int(HOT_SPOT_GAP) + 1
    xs, ys = range(2, battle.table.width, step), range(2, battle.table.depth, step)
    points = ((x + 0.5, y + 0.5) for y in ys for x in xs)
    return [at for at in points if is_passable(battle, at)]


def spread(
    points: Sequence[Point], count: int, gap: float, taken: Sequence[Point] = ()
) -> list[Point]:
    """Return the first so many points that are a gap from each other, and from those taken."""
    chosen: list[Point] = []
    for point in points:
        if len(chosen) < count and all(math.dist(point, at) >= gap for at in (*taken, *chosen)):
            chosen.append(point)
    return chosen


def is_passable(battle: Battle, at: Point) -> bool:
    """Return whether the ground at a point can be stood on."""
    return bool(shapely.contains_xy(battle.ground.standing_room, *at))


def can_hide(battle: Battle, unit: Unit, at: Point) -> bool:
    """Return whether a unit may start hidden at a point."""
    if marks.total(unit, "starts-hidden"):
        return True
    return battle.sides[unit.side].may_hide and cover.can_hide_at(battle.ground, unit, at)


def posts(battle: Battle, side: int, zone: BaseGeometry, count: int) -> list[Point]:
    """Return places to start in a zone: in cover if there is any, and near its middle."""
    room = (battle.ground.standing_room & zone.buffer(-0.3)) - _centre_line(battle).buffer(_BACK)
    centre = (zone.centroid.x, zone.centroid.y)
    home, ahead = battle.front(1 - side), battle.front(side)
    covered = [
        spot.at
        for feature, grade in zip(battle.table.features, battle.ground.cover, strict=True)
        if grade and feature.shape.dwithin(room, 1)
        for spot in places.spots(feature, home if feature.is_line else ahead, room, ahead)[:1]
    ]
    west, north, east, south = map(round, zone.bounds)
    squares = [(x + 0.5, y + 0.5) for x in range(west, east) for y in range(north, south)]
    squares = [at for at in squares if shapely.contains_xy(room, *at)]
    ranked = [
        *sorted(covered, key=lambda at: math.dist(at, centre)),
        *sorted(squares, key=lambda at: math.dist(at, centre)),
    ]
    found = spread(ranked, count, _APART, [mob.at for mob in battle.mobs])
    return found + [centre] * (count - len(found))


def _centre_line(battle: Battle) -> BaseGeometry:
    middle = battle.table.middle
    if battle.sides[0].edge in ("north", "south"):
        return shapely.LineString([middle("west"), middle("east")])
    return shapely.LineString([middle("north"), middle("south")])
