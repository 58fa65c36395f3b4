"""What a unit can do about an enemy's action, and what it does if left to itself."""

import math
from collections.abc import Iterator, Sequence
from functools import cached_property

from campaign.systems.tomorrows_war import marks, topics
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import TEAM_LEADER, Unit
from campaign.systems.tomorrows_war.rules import aiming, hiding, sight, speed, standing
from campaign.systems.tomorrows_war.rules.aiming import Opening
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.rules.odds import chance_of_a_hit
from campaign.systems.tomorrows_war.rules.shot import Shot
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
        self.stance = view.stance(unit)

    @cached_property
    def reach(self) -> Reach:
        return reach(self.view, self.unit)

    @property
    def can_react(self) -> bool:
        allowed = self.chain.reactors is None or self.unit.id in self.chain.reactors
        allowed = allowed and not standing.has_had_its_reaction(self.unit)
        allowed = allowed and not standing.driverless(self.view, self.unit)
        return allowed and (bool(self.openings) or self.can_move)

    @cached_property
    def openings(self) -> Sequence[Opening]:
        """Where on the actor's path it could fire."""
        alert = self.unit.turn.overwatch if self.view.phase == "end" else True
        if self.unit.unsupervised and self.unit.turn.fired:
            return []
        if self.targeted or (alert and not standing.may_only_return_fire(self.unit)):
            return list(aiming.openings(self.view, self.unit, self.actor, self.chain.path))
        return []

    @cached_property
    def can_move(self) -> bool:
        unit = self.unit
        allowed = self.targeted and not unit.turn.moved if self.view.phase == "end" else True
        held = standing.may_only_return_fire(unit) or standing.cannot_move(unit) or unit.turn.task
        moved = unit.turn.reaction_moved or (unit.unsupervised and unit.turn.moved)
        if not allowed or held or moved or marks.has(unit, "on-duty"):
            return False
        return bool(self._in_sight) and self.reach.can_move

    @cached_property
    def charge_point(self) -> float | None:
        """The nearest point on the actor's path at which it could be charged."""
        if not self.can_move or self.view.phase == "end" or self.chain.action.charges:
            return None
        if self.unit.turn.recovering or standing.cannot_charge(self.unit, self.actor):
            return None
        path = self.chain.path
        point = min(self._in_sight, key=lambda p: math.dist(paths.point_at(path, p), self.unit.at))
        there = self.actor.imagined(paths.point_at(path, point))
        return point if self.reach.to_contact(there) else None

    @cached_property
    def favoured(self) -> Opening | None:
        """The point at which it would fire."""
        found = self._ordered or self.openings
        if not found:
            return None
        point = "first" if self.stance.react == "ambush" and self._ordered else self.stance.point
        return aiming.best(found) if point == "best" else found[0 if point == "first" else -1]

    @property
    def lies_in_wait(self) -> bool:
        return not sight.aware_of(self.actor, self.unit)

    @property
    def evades(self) -> bool:
        """Left to itself it would move rather than fire."""
        if self.stance.react == "evade":
            return self.can_move
        return self.targeted and not self.openings and self.view.phase == "action"

    @cached_property
    def reluctance(self) -> str:
        """Why its standing orders would not have it react. Empty if they would."""
        stance = self.stance
        place = stance.place and math.dist(stance.place, self.unit.at) > 2 * self.unit.radius
        if stance.react != "hold" and self.evades and (self.targeted or place):
            return ""
        if not self.openings:
            return "it has no shot"
        if self._ordered:
            return ""
        if standing.keeps_jamming(self.view, self.unit):
            return "firing would end its jamming"
        if all(opening.dice <= stance.reserve for opening in self.openings):
            return f"it is keeping {stance.reserve} dice in reserve"
        if stance.react in ("judgement", "ask"):
            return "it is waiting to ambush" if self.lies_in_wait else "its odds are under even"
        return f"its order is “{topics.how_it_reacts(self.view, stance)}”"

    @property
    def hindrance(self) -> str:
        """Why it cannot react at all."""
        if self.unit.id == self.chain.action.charges:
            return "being charged"
        if not self._in_sight:
            return "no sight"
        if standing.has_had_its_reaction(self.unit):
            return "has had its one reaction"
        if self.unit.turn.recovering:
            return "Shaken"
        if standing.may_only_return_fire(self.unit):
            return "may only return fire"
        return "not on Overwatch" if self.view.phase == "end" else "no shot"

    @cached_property
    def _ordered(self) -> Sequence[Opening]:
        """The shots that its standing orders would have it take."""
        stance, unit = self.stance, self.unit
        found = [o for o in self.openings if o.dice > stance.reserve]
        if stance.react == "hold" or self.evades or not found:
            return []
        if standing.keeps_jamming(self.view, unit):
            return []
        if self.targeted or stance.react == "at-will":
            return found
        if stance.react in ("within", "ambush"):
            return [opening for opening in found if opening.shot.range <= stance.inches]
        if stance.react == "only":
            return [opening for opening in found if _is_kind(opening.shot, stance.target)]
        if stance.react in ("return", "evade"):
            return []
        if self.lies_in_wait:
            spring = hiding.moment_to_spring(self.view, unit, self.actor, self.chain.path, found)
            return [spring] if spring else []
        if unit.turn.overwatch:
            return found if stance.interrupts == "yes" else []
        return found if chance_of_a_hit(self.view, aiming.best(found).shot) >= WORTH_A_SHOT else []

    @cached_property
    def _in_sight(self) -> list[float]:
        if not sight.aware_of(self.unit, self.actor):
            return []
        marks, points = paths.sampled(self.chain.path)
        seen = sight.sees_points(self.view.ground, self.unit, points, self.actor)
        return [mark for mark, visible in zip(marks, seen, strict=True) if visible]


def reach(view: Battle, unit: Unit) -> Reach:
    """Return the moves with which a unit can react. Once it has fired, they are Tactical."""
    held = unit.turn.fired and not (unit.robotic or standing.can_scoot(unit))
    return Reach(view, unit, speed.speeds(unit).tactical if held else math.inf)


def prospects(view: Battle) -> list[Prospect]:
    """Return the units that can react to the action in hand, the nearest first."""
    return list(_prospects(view))


def anyone_can_react(view: Battle) -> bool:
    """Return whether there are any prospects, looking no further than the first."""
    return any(_prospects(view))


def _prospects(view: Battle) -> Iterator[Prospect]:
    if actor := view.able(view.running.action.unit):
        units = sorted(view.fighting(1 - actor.side), key=actor.range_to)
        yield from (prospect for unit in units if (prospect := Prospect(view, unit)).can_react)


def _is_kind(shot: Shot, kind: str) -> bool:
    """Return whether a target is the unit, or of the kind, that a standing order names."""
    target = shot.target
    kinds = {
        "running": target.turn.rapid,
        "exposed": shot.shelter.exposed,
        "teams": "weapon-team" in target.traits,
        "vehicles": target.hull is not None,
        "infantry": target.hull is None,
        "leaders": any(figure.command > TEAM_LEADER for figure in target.fighters),
    }
    return kinds.get(kind, kind in (target.id, target.family))
