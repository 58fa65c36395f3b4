"""Who can see whom, past terrain, other units and cover that has not been blown."""

import math
from collections.abc import Sequence

from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.country import Screen
from campaign.systems.forge_of_war.forces import Unit
from campaign.table import paths
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path

#: How far anyone sees, or fires, inside one piece of cover.
INSIDE_COVER = 6
#: From an upper floor, fire passes over friends who are this far short of the target.
_SAFETY = 3


def footprint(unit: Unit) -> Disc:
    """Return the ground that a unit covers."""
    return Disc(unit.at, unit.radius)


def screen(battle: Battle, eye: Point, target: Unit) -> Screen:
    """Return the cover that a unit has against whatever comes from a point."""
    return battle.ground.screen(eye, footprint(target))


def sees(battle: Battle, unit: Unit, other: Unit, *, turret: bool = False) -> bool:
    """Return whether a unit, or one of its turrets, has a line of sight to another."""
    if not battle.ground.clear(footprint(unit), footprint(other), max(unit.floor, other.floor)):
        return False
    cover = screen(battle, unit.at, other)
    if cover.shared:
        if unit.range_to(other) > INSIDE_COVER + SLACK:
            return False
    elif cover.cover and other.concealed and other.side != unit.side:
        return False
    between = (u for u in battle.on_table if _in_the_way(u, unit, other))
    return all(_sees_over(unit, blocker, other, turret) for blocker in between)


def enemies_in_sight(battle: Battle, unit: Unit) -> list[Unit]:
    """Return the enemies that a unit can see, the nearest first."""
    seen = (e for e in battle.known_enemies(unit) if sees(battle, unit, e, turret=unit.vehicle))
    return sorted(seen, key=unit.range_to)


def is_seen(battle: Battle, unit: Unit) -> bool:
    """Return whether any enemy sees a unit. One that is hidden would give itself away."""
    return any(sees(battle, enemy, unit) for enemy in battle.known_enemies(unit))


def cover_from(battle: Battle, unit: Unit, enemies: Sequence[Unit]) -> int:
    """Return a unit's cover against the first of some enemies, or with none its best."""
    if enemies:
        return screen(battle, enemies[0].at, unit).cover
    return battle.ground.shelter(unit.at, unit.radius)


def concealed_along(battle: Battle, unit: Unit, path: Path) -> list[bool]:
    """Return whether a unit would be in unblown cover, at each stride of a path."""
    points = paths.sampled(path)[1]
    cover = battle.ground.occupied(points, unit.radius)
    concealed = [unit.concealed and bool(cover[0].any())]
    # Whether it is seen going in is judged from the last stride before it does.
    for before, now, (x, y) in zip(cover, cover[1:], points, strict=False):
        if (before & now).any():
            concealed.append(concealed[-1])
        elif now.any():
            entering = unit.model_copy(update={"position": (x, y), "concealed": concealed[-1]})
            concealed.append(not is_seen(battle, entering))
        else:
            concealed.append(False)
    return concealed


def _in_the_way(blocker: Unit, unit: Unit, other: Unit) -> bool:
    if blocker.hidden or blocker.id in (unit.id, other.id, unit.aboard, other.aboard):
        return False
    (ax, ay), (bx, by), (x, y) = unit.at, other.at, blocker.at
    dx, dy = bx - ax, by - ay
    share = ((x - ax) * dx + (y - ay) * dy) / max(dx * dx + dy * dy, SLACK)
    return 0 < share < 1 and math.hypot(ax + share * dx - x, ay + share * dy - y) < blocker.radius


def _sees_over(unit: Unit, blocker: Unit, other: Unit, turret: bool) -> bool:
    if unit.vehicle and unit.jump:
        return True
    if turret and blocker.side == unit.side and blocker.infantry:
        return True
    high, low = (unit, other) if unit.floor >= other.floor else (other, unit)
    friendly = blocker.side == high.side and not blocker.vehicle
    return high.floor > blocker.floor and friendly and blocker.gap_to(low) >= _SAFETY - SLACK
