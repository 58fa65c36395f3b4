"""Who can see whom, and what cover they have."""

import math

from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Meeting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.ratings import Arc
from campaign.table import grid
from campaign.table.grid import Point
from campaign.table.paths import SLACK


def airborne(battle: Battle, unit: Unit) -> bool:
    """Return whether a unit is above the terrain."""
    if (hull := unit.hull) and hull.mobility == "fly":
        return not (hull.landed or hull.touched_down or hull.immobilized or hull.disabled)
    return bool(points.AIRBORNE(Case(battle, unit)))


def sees(battle: Battle, unit: Unit, other: Unit) -> bool:
    """Return whether a unit has a line of sight to another."""
    clear = (
        battle.ground.clear(unit.at, other.at) or airborne(battle, unit) or airborne(battle, other)
    )
    return clear and not points.OUT_OF_SIGHT(Meeting(battle, unit, other))


def enemies_in_sight(battle: Battle, unit: Unit) -> list[Unit]:
    """Return the enemies that a unit can see, the nearest first."""
    return [enemy for enemy in battle.known_enemies(unit) if sees(battle, unit, enemy)]


def cover(battle: Battle, origin: Point, unit: Unit) -> int:
    """Return the grade of a unit's cover against whatever comes from a point."""
    return _felt(battle, unit, battle.ground.screen(origin, unit.at, unit.radius))


def shelter(battle: Battle, unit: Unit) -> int:
    """Return a unit's cover against the nearest enemy, or with none known the best that it has."""
    if enemies := battle.known_enemies(unit):
        return cover(battle, enemies[0].at, unit)
    return _felt(battle, unit, battle.ground.shelter(unit.at, unit.radius))


def in_the_way(battle: Battle, unit: Unit, target: Unit) -> Unit | None:
    """Return any friendly troops through whom some others would have to fire."""
    if unit.vehicle or airborne(battle, unit) or airborne(battle, target):
        return None
    (ax, ay), (bx, by) = unit.at, target.at
    dx, dy = bx - ax, by - ay
    for friend in battle.friends(unit):
        x, y = friend.at
        share = ((x - ax) * dx + (y - ay) * dy) / max(dx * dx + dy * dy, SLACK)
        across = math.hypot(ax + share * dx - x, ay + share * dy - y)
        masks = 0 < share < 1 and across < friend.radius and not (friend.vehicle or friend.hidden)
        if masks and friend.at != unit.at and not airborne(battle, friend):
            return friend
    return None


def off_bearing(unit: Unit, point: Point, bearing: float = 0) -> float:
    """Return the degrees between a point and a line that is at some bearing to a unit's front."""
    return round(abs(grid.turn(unit.facing + bearing, grid.bearing(unit.at, point))), 1)


def arc(vehicle: Unit, origin: Point) -> Arc:
    """Return the facing that a vehicle shows to a point. The corners count as its side."""
    off = off_bearing(vehicle, origin)
    return "front" if off < 45 else "rear" if off > 135 else "side"


def _felt(battle: Battle, unit: Unit, grade: int) -> int:
    return 0 if airborne(battle, unit) else points.COVER(Case(battle, unit), grade)
