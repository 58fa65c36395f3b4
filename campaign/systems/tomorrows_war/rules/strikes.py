"""Who and what is under a salvo or an air strike."""

import math
from collections.abc import Sequence

import shapely

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import structures
from campaign.systems.tomorrows_war.support import Blast, Strike, Support
from campaign.table import grid
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path
from campaign.table.terrain import Feature

#: Friends this near a target are in Danger Close.
DANGER_CLOSE = 4.0
#: How far to either side of its line a strafing run fires.
STRAFED = 6.0
#: Smoke of the first radius blocks sight. At the second it lasts a turn longer, and is no wider.
CLOUD, THICK_CLOUD = 6.0, 8.0


def strafed(battle: Battle, point: Point, bearing: float) -> Path:
    """Return the line of a strafing run, from one edge of the table to another."""
    far = battle.table.width + battle.table.depth
    line = shapely.LineString([grid.heading(point, bearing, way * far) for way in (-1, 1)])
    return tuple(map(grid.rounded, shapely.get_coordinates(line & battle.table.area)))


def cloud_radius(blast: Blast) -> float:
    """Return the radius of a battery's smoke, or 0 if it is only enough to screen one unit."""
    return min(blast.radius, THICK_CLOUD) if blast.radius >= CLOUD else 0


def caught(battle: Battle, side: int, support: Support, strike: Strike, point: Point) -> list[Unit]:
    """Return whom a strike falls on, with the caller's friends who are in Danger Close.

    A pilot with guns picks his targets: he leaves out friends, and unless told otherwise the
    enemies who are near them.
    """
    units = [u for u in battle.on_table if u.fighters and not marks.has(u, "flying")]
    units.sort(key=lambda unit: math.dist(unit.at, point))
    if support.mission == "cluster":
        units = [unit for unit in units if not structures.holding(battle, unit)]
    if support.mission == "strafe":
        line = shapely.LineString(strafed(battle, point, strike.bearing))
        under = [u for u in units if line.distance(shapely.Point(u.at)) <= STRAFED + SLACK]
    else:
        under = [u for u in units if Disc(point, support.blast.radius).holds(u.at)]
    friends = [unit for unit in units if unit.side == side]
    if strike.astray:
        return [unit for unit in under if unit.side == side or not support.gun_run]
    if not support.gun_run:
        close = [f for f in friends if math.dist(f.at, point) <= DANGER_CLOSE and f not in under]
        return [*under, *close]
    enemies = [u for u in under if u.side != side and (u.tracked or u.spotted_by or not u.hidden)]
    close = [f for f in friends if any(f.range_to(enemy) <= DANGER_CLOSE for enemy in enemies)]
    if strike.danger_close:
        return [*enemies, *close]
    return [e for e in enemies if all(e.range_to(friend) > DANGER_CLOSE for friend in close)]


def buildings_under(
    battle: Battle, support: Support, point: Point, victims: Sequence[Unit]
) -> list[Feature]:
    """Return the buildings that are tested: those with their middles, or a victim, under it."""
    if not _demolishes(support):
        return []
    built = (f for f in battle.table.features if f.kind in structures.BUILDINGS)
    at, radius = shapely.Point(point), support.blast.radius + SLACK
    held = [structures.holding(battle, unit) for unit in victims]
    return [
        f
        for f in built
        if f in held or f.shape.covers(at) or f.shape.centroid.distance(at) <= radius
    ]


def aiming_marks(battle: Battle, caller: Unit, support: Support) -> list[Unit]:
    """Return a stand-in at the middle of each building that some support could bring down."""
    built = (f for f in battle.table.features if f.kind in structures.BUILDINGS)
    own = structures.holding(battle, caller)
    foe = 1 - caller.side
    return [
        Unit(id=f.name, name=f.name, side=foe, figures=[], strength=0, position=_middle(f))
        for f in built
        if _demolishes(support) and f != own and structures.can_be_harmed(battle, f)
    ]


def _middle(building: Feature) -> Point:
    inside = building.shape.point_on_surface()
    return grid.rounded((inside.x, inside.y))


def _demolishes(support: Support) -> bool:
    explodes = not support.gun_run and support.mission != "cluster"
    return explodes and support.blast.ap >= structures.DEMOLISHES


def danger_die(grid: int) -> int | None:
    """Return the die that a caller must beat to spare his friends. With none, they are safe."""
    return (10, 8, 6, None)[grid]
