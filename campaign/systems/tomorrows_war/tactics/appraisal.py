"""What places, and the ways to them, are worth to one unit."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from campaign.referee.menu import Draft
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import movement, speed
from campaign.systems.tomorrows_war.tactics import stakes, travel, weights
from campaign.systems.tomorrows_war.tactics.danger import Danger, Exchange, Pace
from campaign.systems.tomorrows_war.tactics.goals import A_STEP, Goal
from campaign.systems.tomorrows_war.tactics.outlook import HERE, SAMPLES
from campaign.table import grid, paths
from campaign.table.grid import Point
from campaign.table.paths import Path
from campaign.table.survey import Floats, Indices

#: How much a way measured from square to square may overstate the true one, in inches.
_ROUGHNESS = 0.7


class Trip(NamedTuple):
    """One path, weighed."""

    pace: Pace
    fire: Exchange
    #: Its worth with no shot: to a unit that shows itself, and to one that need not.
    openly: float
    quietly: float


class Appraisal:
    """Adds what a place does for a unit's goals to the fire that it brings."""

    def __init__(self, view: Battle, unit: Unit, goals: Sequence[Goal]) -> None:
        self.view, self.unit, self._goals = view, unit, goals
        self.danger = Danger(view, unit)
        self._around = self.danger.around
        self._creeps = unit.hidden and "stealthy" in unit.traits
        self._so_far = float(self.progress(unit.at)[HERE])
        self._vigil = self._for_keeping_still()

    def progress(self, points: Floats | Point, besides: Goal | None = None) -> Floats:
        """Return the worth of the best goal from each of some points."""
        places = np.reshape(points, (-1, 2))
        worth = np.zeros(len(places))
        for goal in self._goals:
            if goal is not besides:
                moves = goal.moves(self.view, self.unit, places)
                worth = np.maximum(worth, goal.worth(moves, stakes.turns_left(self.view)))
        return worth

    def idling(self) -> float:
        """Return the worth of doing nothing. In hiding, it has yet to claim the ground it is on."""
        fire = float(self.danger.exchange("still", self._around.trails[:1], acts=False).quiet[HERE])
        if not self.unit.hidden:
            return self._so_far + fire + self._vigil
        here, turns = np.array([self.unit.at]), stakes.turns_left(self.view)
        claims = (
            goal.worth(
                np.maximum(goal.moves(self.view, self.unit, here), A_STEP * goal.openly), turns
            )
            for goal in self._goals
        )
        progress = max((float(worth[HERE]) for worth in claims), default=0)
        return progress + stakes.ambush(self.view) + weights.UNSEEN * fire

    def trip(self, path: Path, prize: float | None = None) -> Trip:
        """Weigh a path. The `prize` is what getting to its end achieves, if not mere progress."""
        pace: Pace = (
            "still" if len(path) == 1 else "run" if speed.is_rapid(self.unit, path) else "walk"
        )
        trail = self._around.places(paths.points_at(path, SAMPLES * paths.length(path)))
        fire = self.danger.exchange(pace, trail[None])
        there = self.progress(path[-1]) if prize is None else np.array([prize])
        mishaps = (
            weights.MISHAP
            * len(movement.hazards(self.view, path))
            * (speed.gait(self.unit) == "foot")
        )
        toll = mishaps * self.danger.price + weights.FIDGET * (pace != "still")
        toll -= self._vigil * (pace == "still")
        openly, quietly = (float(worth[0]) - toll for worth in self._worths(fire, there))
        return Trip(pace, fire, openly, quietly)

    def facing(self, path: Path) -> Draft:
        """Return the answer to which way a hull ends a move, unless the usual one will do."""
        way = self.unit.hull and self.danger.facing(int(self._around.places([path[-1]])[0]))
        return {"faces": way} if way else {}

    def promising(self, pace: Pace) -> list[Point]:
        """Return the best squares at a pace, supposing that the way to each is straight."""
        places = self._within_reach(pace)
        fire = self.danger.exchange(pace, self._around.trails[places])
        openly, quietly = self._worths(fire, self.progress(self._around.points[places]))
        shots = np.vstack([fire.after, fire.before]) if pace == "walk" else fire.after
        worth = np.maximum(quietly, openly + shots.max(axis=0, initial=0))
        best = places[np.argsort(-worth.round(6), kind="stable")[: weights.MOST_TRIES]]
        return [grid.rounded(point) for point in self._around.points[best]]

    def _for_keeping_still(self) -> float:
        """Return what the unit gains by not moving in this turn, over merely being where it is."""
        view, unit, here = self.view, self.unit, np.array([self.unit.at])
        if unit.turn.moved or unit.arrives >= max(1, view.turn):
            return 0
        gains = (
            goal.points + float(self.progress(here, besides=goal)[HERE]) - self._so_far
            for goal in self._goals
            if goal.vigil and goal.moves(view, unit, here)[HERE] == 0
        )
        return max(gains, default=0)

    def _worths(self, fire: Exchange, there: Floats) -> tuple[Floats, Floats]:
        openly = fire.quiet + self._so_far + fire.arrives * (there - self._so_far)
        unseen = weights.UNSEEN * fire.quiet + there + stakes.ambush(self.view)
        return openly, unseen if self._creeps else openly

    def _within_reach(self, pace: Pace) -> Indices:
        around, unit = self._around, self.unit
        ways = travel.network(self.view.ground, unit)
        squares = ways.squares(around.points)
        free = ways.standable[squares]
        start = squares[[np.where(free, around.ranges, np.inf).argmin()]]
        tactical, rapid = (min(inches, weights.FARTHEST) for inches in speed.speeds(unit))
        least, most = (tactical, rapid) if pace == "run" else (paths.STRIDE, tactical)
        on_foot = ways.inches(start, most + _ROUGHNESS, running=pace == "run")[squares]
        inches = np.maximum(around.ranges, on_foot - _ROUGHNESS)
        free &= (around.ranges >= paths.STRIDE) & (inches > least) & (inches <= most)
        for other in self.view.on_table:
            if other.id != unit.id:
                free &= np.hypot(*(around.points - other.at).T) >= other.radius + unit.radius
        return np.nonzero(free)[0]
