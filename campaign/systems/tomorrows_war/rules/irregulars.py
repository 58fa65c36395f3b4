"""Who commands Irregulars, and where they can slip away to."""

import numpy as np
import shapely

from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import hiding, sight
from campaign.table.grid import Point
from campaign.table.paths import SLACK

SUPERVISION = 6.0
#: The highest Troop Quality that Irregulars may have.
BEST_IRREGULARS = 10


def control(battle: Battle, unit: Unit) -> Unit | None:
    """Return an Irregular unit's Control unit, wherever that is, if it can still fight."""
    found = battle.find(unit.control or "")
    return found if found and found.fighters else None


def is_supervised(battle: Battle, unit: Unit) -> bool:
    """Return whether an Irregular unit is near its Control unit, and can see it."""
    mentor = control(battle, unit)
    if mentor is None or mentor.position is None or mentor.hidden:
        return False
    return unit.range_to(mentor) <= SUPERVISION + SLACK and sight.sees(battle.ground, unit, mentor)


class Shadows:
    """The squares that a unit can get to, however far, without any known enemy seeing it."""

    def __init__(self, view: Battle, unit: Unit) -> None:
        table = view.table
        xs, ys = np.meshgrid(np.arange(table.width) + 0.5, np.arange(table.depth) + 0.5)
        points = np.stack([xs.ravel(), ys.ravel()], axis=1)
        # Half a square's margin keeps a thin wall from being stepped over.
        open_ = ~shapely.contains_xy(view.ground.impassable.buffer(0.5), *points.T)
        for enemy in view.fighting(1 - unit.side):
            if not enemy.hidden:
                open_[open_] = ~sight.sees_points(view.ground, enemy, points[open_], unit)
        open_ = open_.reshape(xs.shape)
        reached = open_ & (np.hypot(xs - unit.at[0], ys - unit.at[1]) <= 1)
        reached &= not hiding.watchers(view, unit)
        while True:
            rim = np.pad(reached, 1)
            spread = open_ & (
                reached | rim[:-2, 1:-1] | rim[2:, 1:-1] | rim[1:-1, :-2] | rim[1:-1, 2:]
            )
            if (spread == reached).all():
                break
            reached = spread
        self._view, self._unit, self._reached = view, unit, reached

    def __bool__(self) -> bool:
        return bool(self._reached.any())

    def hold(self, point: Point) -> bool:
        """Return whether the unit can get to a point, and be unseen there."""
        if not (self._view.table.holds(point) and self._reached[int(point[1]), int(point[0])]):
            return False
        return not hiding.watchers(self._view, self._unit.imagined(point))
