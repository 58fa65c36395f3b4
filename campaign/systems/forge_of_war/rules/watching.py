"""Where along an enemy's move a unit could give covering fire, or react."""

from collections.abc import Iterator
from functools import cached_property

import numpy as np

from campaign.kit import placing
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules import melee, sight
from campaign.systems.forge_of_war.rules.aiming import Aim
from campaign.systems.forge_of_war.rules.movement import Stride
from campaign.table import grid, paths
from campaign.table.paths import SLACK, Path

REACTION_RANGE = 12


def watches(battle: Battle, unit: Unit) -> bool:
    """Return whether a unit could interrupt a move. One that is hidden must mean to."""
    if unit.hiding or unit.gave_cover or battle.foes(unit):
        return False
    topic = "reaction" if unit.covering is None else "covering"
    if unit.hidden and battle.stance(unit, topic) == "hold":
        return False
    return unit.covering is not None or (battle.options.reaction and not unit.tested)


def counter_charge(battle: Battle, unit: Unit, mover: Unit) -> Path | None:
    """Return the one move by which a unit with nothing to fire could meet another."""
    if unit.armed or not melee.can_harm(unit, mover):
        return None
    return Stride(battle, unit).to_contact(mover)


class Passage:
    """A unit's way along a path, as its enemies see it."""

    def __init__(self, battle: Battle, mover: Unit, path: Path, *, begun: bool) -> None:
        """Unless the move has `begun`, no one can act before its first stride."""
        self.battle, self.mover, self.path, self._first = battle, mover, path, int(not begun)
        self.marks, self._points = paths.sampled(path)

    @cached_property
    def concealed(self) -> list[bool]:
        return sight.concealed_along(self.battle, self.mover, self.path)

    def openings(self, watcher: Unit, *, closest: bool = False) -> Iterator[int]:
        """Yield the strides at which an enemy could act, the soonest or the closest first."""
        ranges = np.hypot(*(self._points - watcher.at).T)
        reach = max((gun.weapon.range for gun in watcher.guns), default=0)
        near = ranges <= (REACTION_RANGE if watcher.covering is None else reach) + SLACK
        near[: self._first] = False
        if near.any():
            radii, rise = (watcher.radius, self.mover.radius), watcher.floor
            near &= self.battle.ground.sees(watcher.at, self._points, rise, radii)
        strides = [int(stride) for stride in np.flatnonzero(near)]
        for stride in sorted(strides, key=lambda n: ranges[n]) if closest else strides:
            if self._is_open(watcher, stride):
                yield stride

    def _is_open(self, watcher: Unit, stride: int) -> bool:
        battle, (x, y) = self.battle, self._points[stride]
        at, moved = grid.rounded((x, y)), self.mover.moved + self.marks[stride]
        there = {"position": at, "moved": moved, "concealed": self.concealed[stride]}
        mover = self.mover.model_copy(update=there)
        if watcher.covering is None and sight.screen(battle, watcher.at, mover).cover:
            return False
        if any(map(mover.touches, battle.enemies(mover))) or not placing.has_room(
            battle, mover, at
        ):
            return False
        battle = battle.with_unit(mover)
        if watcher.covering is not None:
            return bool(Aim(battle, watcher, covering=watcher.covering).shots(mover))
        if watcher.armed:
            return bool(Aim(battle, watcher, reacting=True).shots(mover))
        return sight.sees(battle, watcher, mover) and bool(counter_charge(battle, watcher, mover))
