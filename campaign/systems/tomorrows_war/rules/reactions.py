"""What a unit can do about an enemy's action, and what it does if left to itself."""

import math
from collections.abc import Sequence
from functools import cached_property

from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import aiming, fire, hiding, sight, standing
from campaign.systems.tomorrows_war.rules.aiming import Opening
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.table import paths

#: Reacting costs a unit its End Phase, so one that is not under fire wants at least these odds.
WORTH_A_SHOT = 0.5


class Prospect:
    """One unit's chances against the action in hand."""

    def __init__(self, view: Battle, unit: Unit) -> None:
        self.view, self.unit = view, unit
        self.chain = view.running
        self.actor = view.unit(self.chain.action.unit)
        self.targeted = unit.id in self.chain.action.targets
        self.reach = Reach(view, unit)

    @property
    def can_react(self) -> bool:
        allowed = self.chain.reactors is None or self.unit.id in self.chain.reactors
        return allowed and (bool(self.openings) or self.can_move)

    @cached_property
    def openings(self) -> Sequence[Opening]:
        """Where on the actor's path it could fire."""
        alert = self.unit.turn.overwatch if self.view.phase == "end" else True
        if self.targeted or (alert and not standing.may_only_return_fire(self.unit)):
            return aiming.openings(self.view, self.unit, self.actor, self.chain.path)
        return []

    @cached_property
    def can_move(self) -> bool:
        unit = self.unit
        allowed = self.targeted and not unit.turn.moved if self.view.phase == "end" else True
        held = standing.may_only_return_fire(unit) or standing.cannot_move(unit)
        if not allowed or held or unit.turn.reaction_moved:
            return False
        return bool(self._in_sight) and self.reach.can_move

    @cached_property
    def charge_point(self) -> float | None:
        """The nearest point on the actor's path at which it could be charged."""
        if not self.can_move or self.view.phase == "end" or self.chain.action.charges:
            return None
        path = self.chain.path
        point = min(self._in_sight, key=lambda p: math.dist(paths.point_at(path, p), self.unit.at))
        there = self.actor.imagined(paths.point_at(path, point))
        return point if self.reach.to_contact(there) else None

    @cached_property
    def favoured(self) -> Opening | None:
        """The point at which it would fire."""
        return self._spring or (aiming.best(self.openings) if self.openings else None)

    @property
    def lies_in_wait(self) -> bool:
        return not sight.aware_of(self.actor, self.unit)

    @property
    def would_react(self) -> bool:
        if self.lies_in_wait:
            return self._spring is not None
        if self.targeted or self.unit.turn.overwatch:
            return True
        return bool(self.favoured and fire.chance_of_a_hit(self.favoured.shot) >= WORTH_A_SHOT)

    @cached_property
    def _spring(self) -> Opening | None:
        if not self.lies_in_wait:
            return None
        path = self.chain.path
        return hiding.moment_to_spring(self.view, self.unit, self.actor, path, self.openings)

    @cached_property
    def _in_sight(self) -> list[float]:
        if not sight.aware_of(self.unit, self.actor):
            return []
        marks = paths.strides(self.chain.path)
        points = paths.points_at(self.chain.path, marks)
        seen = sight.sees_points(self.view.ground, self.unit, points, self.actor)
        return [mark for mark, visible in zip(marks, seen, strict=True) if visible]


def prospects(view: Battle) -> list[Prospect]:
    """Return the units that can react to the action in hand, the nearest first."""
    actor = view.able(view.running.action.unit)
    if actor is None:
        return []
    units = sorted(view.fighting(1 - actor.side), key=actor.range_to)
    return [prospect for unit in units if (prospect := Prospect(view, unit)).can_react]
