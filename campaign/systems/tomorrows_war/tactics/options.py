"""The things that one unit could do with its activation, and what each is worth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from campaign.referee.menu import Draft
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import aiming, movement, sight, standing
from campaign.systems.tomorrows_war.rules.checks import chance_to_pass, quality
from campaign.systems.tomorrows_war.rules.movement import RAPID, TACTICAL, Reach
from campaign.systems.tomorrows_war.tactics import odds, stakes, travel, weights
from campaign.systems.tomorrows_war.tactics.danger import Danger, Exchange, Pace, at_pace
from campaign.systems.tomorrows_war.tactics.goals import A_STEP, Goal
from campaign.systems.tomorrows_war.tactics.outlook import HERE, SAMPLES
from campaign.systems.tomorrows_war.tactics.travel import Indices
from campaign.table import grid, paths
from campaign.table.paths import Path
from campaign.table.survey import Floats

#: How much a way measured from square to square may overstate the true one, in inches.
_ROUGHNESS = 0.7


@dataclass(frozen=True)
class Plan:
    """An activation: the answers to the menu, less the unit."""

    worth: float
    answers: Draft
    path: Path


class Options:
    """Searches one unit's activations."""

    def __init__(self, view: Battle, unit: Unit, goals: Sequence[Goal]) -> None:
        self.view, self.unit, self._goals = view, unit, goals
        self.danger = Danger(view, unit)
        self._around = self.danger.around
        self._reach = Reach(view, unit)
        self._turns = stakes.turns_left(view)
        self._cover_story = stakes.ambush(view) if unit.hidden else 0

    @cached_property
    def idle(self) -> Plan:
        """Doing nothing."""
        here = self._around.trails[:1]
        fire = float(self.danger.exchange("still", here, acts=False).quiet[0])
        worth = self._progress(np.array([self.unit.at]), hidden=self.unit.hidden)[0]
        worth += self._unseen(fire) if self.unit.hidden else fire
        return Plan(float(worth), {"action": "hold"}, (self.unit.at,))

    @cached_property
    def best(self) -> Plan:
        plans = [self.idle, *self._along((self.unit.at,)), *self._errands()]
        if not standing.cannot_move(self.unit):
            plans += [*self._moves(), *self._charges()]
        plans.sort(key=lambda plan: -plan.worth)
        return next(plan for plan in plans if "to" not in plan.answers or self._reach.can_move)

    @property
    def gain(self) -> float:
        """What its activation is worth."""
        return self.best.worth - self.idle.worth

    def _unseen(self, fire: float) -> float:
        return self._cover_story + weights.UNSEEN * fire

    @property
    def _creeps(self) -> bool:
        return self.unit.hidden and "stealthy" in self.unit.traits

    def _progress(self, points: Floats, *, hidden: bool = False) -> Floats:
        """Return the worth of the best goal from each of some points."""
        worth = np.zeros(len(points))
        for goal in self._goals:
            moves = goal.moves(self.view, self.unit, points)
            moves = np.maximum(moves, A_STEP * (hidden and goal.openly))
            worth = np.maximum(worth, goal.worth(moves, self._turns))
        return worth

    def _moves(self) -> Iterator[Plan]:
        """Rank every square roughly, and then work out the best of them in full."""
        progress = self._progress(self._around.points)
        paces: tuple[Pace, ...] = ("walk", "run") if self._reach.limit > TACTICAL else ("walk",)
        for pace in paces:
            places = self._within_reach(pace)
            fire = self.danger.exchange(pace, self._around.trails[places])
            shots = np.vstack([fire.after, fire.before]) if pace == "walk" else fire.after
            worth = fire.quiet + shots.max(axis=0, initial=0)
            if self._creeps:
                worth = np.maximum(worth, self._cover_story + weights.UNSEEN * fire.quiet)
            ranked = places[np.argsort(-(worth + progress[places]), kind="stable")]
            ways = (
                self._reach.path(grid.rounded(self._around.points[place]))
                for place in ranked[: weights.MOST_TRIES]
            )
            for _, path in zip(range(weights.MOST_ROUTES), filter(None, ways), strict=False):
                yield from self._along(path)

    def _within_reach(self, pace: Pace) -> Indices:
        around, unit = self._around, self.unit
        ways = travel.network(self.view.ground, unit)
        squares = ways.squares(around.points)
        start = squares[ways.standable[squares]][
            around.ranges[ways.standable[squares]].argsort()[:1]
        ]
        least, most = (TACTICAL, RAPID) if pace == "run" else (paths.STRIDE, TACTICAL)
        on_foot = ways.inches(start, most + _ROUGHNESS, running=pace == "run")[squares]
        inches = np.maximum(around.ranges, on_foot - _ROUGHNESS)
        free = ways.standable[squares] & (inches > least) & (inches <= most)
        for other in self.view.on_table:
            if other.id != unit.id:
                free &= np.hypot(*(around.points - other.at).T) >= other.radius + unit.radius
        return np.nonzero(free)[0]

    def _weigh(self, path: Path) -> tuple[Pace, Exchange, float]:
        """Return a path's pace, the fire along it, and what the going itself costs."""
        pace: Pace = "still" if len(path) == 1 else "run" if movement.is_rapid(path) else "walk"
        trail = self._around.places(paths.points_at(path, SAMPLES * paths.length(path)))
        mishaps = weights.MISHAP * len(movement.hazards(self.view, path))
        toll = mishaps * self.danger.price + weights.FIDGET * (pace != "still")
        return pace, self.danger.exchange(pace, trail[None]), toll

    def _along(self, path: Path) -> Iterator[Plan]:
        """Yield the plans that take one path: with each shot that it allows, and with none."""
        pace, fire, toll = self._weigh(path)
        base = float(self._progress(np.array(path[-1:]))[0]) - toll
        quiet, unit = float(fire.quiet[0]), at_pace(self.unit, pace)
        to = {} if pace == "still" else {"to": grid.reference(path[-1])}
        if to:
            worth = base + (self._unseen(quiet) if self._creeps else quiet)
            yield Plan(worth, {"action": "move", **to}, path)
        shots = [("move-fire" if to else "fire", unit.imagined(path[-1]), fire.after)]
        shots += [("fire-move", unit, fire.before)] if pace == "walk" else []
        for action, firer, gains in shots:
            for row in np.argsort(-gains[:, HERE], kind="stable"):
                enemy, gain = self.danger.duels[row].enemy, float(gains[row, HERE])
                if gain > 0 and not aiming.cannot_fire(self.view, firer, enemy):
                    yield Plan(
                        base + quiet + gain, {"action": action, "target": enemy.id, **to}, path
                    )
                    break

    def _errands(self) -> Iterator[Plan]:
        for goal in self._goals:
            if goal.errand and (path := self._way(*goal.errand)):
                action, what = goal.errand
                _, fire, toll = self._weigh(path)
                worth = float(goal.worth(np.zeros(1), self._turns)[0])
                if action == "capture":
                    others = [g for g in self._goals if g is not goal]
                    worth += float(
                        Options(self.view, self.unit, others)._progress(np.array(path[-1:]))[0]
                    )
                answers = {"action": action, "to" if action == "leave" else "target": what}
                if worth > 0:
                    yield Plan(worth + float(fire.quiet[0]) - toll, answers, path)

    def _way(self, action: str, what: str) -> Path | None:
        """Return the way that the menu would take on an errand, if it would allow it."""
        view, unit = self.view, self.unit
        if action == "leave":
            edge = next(e for e in ("north", "east", "south", "west") if e == what)
            path = self._reach.path(movement.edge_point(view, unit, edge))
            return None if standing.cannot_move(unit) else path
        other = view.unit(what)
        if other.position is None or (action == "capture" and not sight.aware_of(unit, other)):
            return None
        path = self._reach.to_contact(other)
        return None if path and len(path) > 1 and standing.cannot_move(unit) else path

    def _charges(self) -> Iterator[Plan]:
        view, unit = self.view, self.unit
        for row, duel in enumerate(self.danger.duels):
            enemy = duel.enemy
            if unit.range_to(enemy) > self._reach.limit + 3 or not sight.aware_of(unit, enemy):
                continue
            fight = odds.melee(unit, enemy)
            spoils = fight.kills * stakes.overrun(view, enemy) - fight.losses * stakes.overrun(
                view, unit
            )
            spoils += fight.wins * stakes.prisoners(view, enemy) - (
                1 - fight.wins
            ) * stakes.prisoners(view, unit)
            if spoils > 0 and (path := self._reach.to_contact(enemy)):
                rest = view.model_copy(update={"units": [u for u in view.units if u is not enemy]})
                _, fire, toll = Options(rest, unit, self._goals)._weigh(path)
                there = float(self._progress(np.array(path[-1:]))[0]) * fight.wins
                worth = spoils * (1 - weights.FLIGHT) + there + float(fire.quiet[0]) - toll
                goes = chance_to_pass(quality(unit))
                worth = goes * worth + (1 - goes) * self.idle.worth
                yield Plan(worth, {"action": "charge", "target": enemy.id}, path)
