"""The things that one unit could do with its activation, and what each is worth."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import get_args

import numpy as np

from campaign.referee.menu import Draft
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import (
    aiming,
    hiding,
    movement,
    sight,
    speed,
    standing,
    tasks,
)
from campaign.systems.tomorrows_war.rules.checks import chance_to_pass, quality
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.tactics import (
    assaults,
    demolition,
    mobs,
    slipping,
    stakes,
    support,
    transport,
    weights,
)
from campaign.systems.tomorrows_war.tactics.appraisal import Appraisal
from campaign.systems.tomorrows_war.tactics.danger import Pace, at_pace
from campaign.systems.tomorrows_war.tactics.goals import Goal
from campaign.table import grid
from campaign.table.paths import Path
from campaign.table.terrain import Edge


@dataclass(frozen=True)
class Course:
    """An activation: the answers to the menu, less the unit."""

    worth: float
    answers: Draft
    path: Path
    #: The hits to expect on the way.
    hits: float = 0


class Options:
    """Searches one unit's activations."""

    def __init__(self, view: Battle, unit: Unit, goals: Sequence[Goal]) -> None:
        self.view, self.unit, self.goals = view, unit, goals
        self._appraisal = Appraisal(view, unit, goals)
        self._reach = Reach(view, unit)
        self.idle = Course(self._appraisal.idling(), {"action": "hold"}, (unit.at,))

    @property
    def best(self) -> Course:
        return self._courses[0]

    def rule_out(self) -> None:
        """Give up the best course, as the menu will not have it."""
        del self._courses[0]

    @cached_property
    def _courses(self) -> list[Course]:
        courses = [self.idle, *self._along(self.idle.path), *self._errands()]
        courses += [*self._dispersals(), *self._vanishings(), *self._tasks(), *self._specials()]
        if self._mobile:
            courses += [*self._moves(), *self._assaults(), *self._boardings()]
        if not standing.cannot_move(self.unit):
            courses += self._flights()
        return sorted(courses, key=lambda course: -round(course.worth, 6))

    @property
    def gain(self) -> float:
        """What its activation is worth."""
        return self.best.worth - self.idle.worth

    @cached_property
    def _mobile(self) -> bool:
        held = standing.cannot_move(self.unit) or transport.awaited(self.view, self.unit)
        return not held and self._reach.can_move

    def _moves(self) -> Iterator[Course]:
        runs = self._reach.limit > self._reach.tactical
        paces: tuple[Pace, ...] = ("walk", "run") if runs else ("walk",)
        for pace in paces:
            ways = filter(None, map(self._reach.path, self._appraisal.promising(pace)))
            for path in islice(ways, weights.MOST_ROUTES):
                yield from self._along(path)

    def _along(self, path: Path) -> Iterator[Course]:
        """Yield the ways to take one path: with no shot, and with the best before and after."""
        trip = self._appraisal.trip(path)
        unit = at_pace(self.unit, trip.pace)
        to = {} if trip.pace == "still" else {"to": grid.reference(path[-1])}
        if to:
            to |= self._appraisal.facing(path)
            yield Course(trip.quietly, {"action": "move", **to}, path, float(trip.fire.hits[0]))
        shots = [("move-fire" if to else "fire", unit.imagined(path[-1]), trip.fire.after[:, 0])]
        if trip.pace == "walk":
            shots.append(("fire-move", unit, trip.fire.before[:, 0]))
        for action, firer, gains in shots:
            for row in np.argsort(-gains, kind="stable"):
                enemy = self._appraisal.danger.duels[row].enemy
                if gains[row] > 0 and self._will_fire(firer, enemy):
                    answers = {"action": action, "target": enemy.id, **to}
                    yield Course(trip.openly + float(gains[row]), answers, path)
                    break

    def _flights(self) -> Iterator[Course]:
        """Yield the moves that jump or skim."""
        for manner in speed.manners(self.unit)[:1]:
            aloft = Options(self.view, speed.going(self.unit, manner), self.goals)
            for course in aloft._moves():
                answers = {**course.answers, "manner": manner}
                yield replace(course, worth=course.worth - weights.FIDGET, answers=answers)

    def _specials(self) -> Iterator[Course]:
        """Yield what it could do from where it is with a radio, a jammer or a special weapon."""
        view, unit, here = self.view, self.unit, self.idle.path
        trip = self._appraisal.trip(here)
        shot = next(self._along(here), None)
        gain = shot.worth - trip.openly if shot else 0
        for worth, answers in support.calls(view, unit):
            if shot and not unit.hidden:
                fires = {**answers, "fires": shot.answers["target"]}
                yield Course(trip.openly + worth + weights.ON_THE_RADIO * gain, fires, here)
            yield Course((self.idle.worth if unit.hidden else trip.openly) + worth, answers, here)
        if worth := support.jamming(view, unit):
            yield Course(self.idle.worth + worth, {"action": "jam"}, here)
        for worth, name in demolition.shots(view, unit):
            yield Course(trip.openly + worth, {"action": "demolish", "target": name}, here)
        if shot and unit.hidden and marks.has(unit, "silenced"):
            yield Course(self.idle.worth + gain, {**shot.answers, "action": "silent"}, here)

    def _boardings(self) -> Iterator[Course]:
        for prize, vehicle in transport.lifts(self.view, self.unit, self.goals):
            if path := self._reach.to_contact(vehicle):
                answers = {"action": "board", "target": vehicle.id}
                yield Course(self._appraisal.trip(path, prize).openly, answers, path)

    def _will_fire(self, firer: Unit, enemy: Unit) -> bool:
        view = self.view
        return not (aiming.cannot_fire(view, firer, enemy) or mobs.forbid(view, firer, enemy))

    def _dispersals(self) -> Iterator[Course]:
        for mob, gain in mobs.dispersals(self.view, self.unit):
            answers = {"action": "disperse", "target": mob.name}
            yield Course(self.idle.worth + weights.DUTY * gain, answers, self.idle.path)

    def _tasks(self) -> Iterator[Course]:
        """Yield a turn's work on each task at hand that there is still time to finish."""
        view, unit = self.view, self.unit
        for task in () if tasks.distracted(unit) else tasks.at_hand(view, unit):
            turns = tasks.turns_to_go(view, task, unit.side)
            if view.turn + turns - 1 <= min(view.turns, task.until_turn or view.turns):
                gain = weights.DUTY * stakes.value(view, task) / turns
                answers = {"action": "task", "target": task.title}
                yield Course(self.idle.worth + gain, answers, self.idle.path)

    def _vanishings(self) -> Iterator[Course]:
        """Yield what an Irregular unit can do while no enemy sees it: hide, or slip away."""
        view, unit, goals = self.view, self.unit, self.goals
        if not unit.unsupervised or hiding.watchers(view, unit):
            return
        if not unit.hidden:
            unseen = Appraisal(view, unit.model_copy(update={"hidden": True}), goals).idling()
            gain = chance_to_pass(quality(unit)) * (unseen - self.idle.worth) - weights.FIDGET
            yield Course(self.idle.worth + gain, {"action": "hide"}, self.idle.path)
        for at in slipping.boltholes(self._appraisal):
            there = Appraisal(view, unit.imagined(at, moved=True), goals).idling()
            answers = {"action": "slip", "to": grid.reference(at)}
            yield Course(there - weights.FIDGET, answers, self.idle.path)

    def _errands(self) -> Iterator[Course]:
        for goal in self.goals:
            if goal.errand and (path := self._way(*goal.errand)):
                action, what = goal.errand
                prize = float(goal.worth(np.zeros(1), stakes.turns_left(self.view))[0])
                prize *= weights.IN_HAND if goal.clock or action == "sway" else 1
                if action in ("capture", "sway"):  # Which leave it free for something else.
                    prize += float(self._appraisal.progress(path[-1], besides=goal)[0])
                answers = {"action": action, "to" if action == "leave" else "target": what}
                answers |= {"mode": "arm"} if action == "sway" else {}
                yield Course(self._appraisal.trip(path, prize).openly, answers, path)

    def _way(self, action: str, what: str) -> Path | None:
        """Return the way that the menu would take on an errand, if it would allow it."""
        view, unit = self.view, self.unit
        if action == "leave":
            edge = next(edge for edge in get_args(Edge) if edge == what)
            return self._reach.path(movement.edge_point(view, unit, edge)) if self._mobile else None
        if action == "remount":
            path = self._reach.to_contact(next(w for w in view.wrecks if w.id == what))
        elif action == "sway":
            path = self._reach.to_contact(next(mob for mob in view.mobs if mob.name == what))
        else:
            other = view.unit(what)
            known = other.position and (other.side == unit.side or sight.aware_of(unit, other))
            path = self._reach.to_contact(other) if known else None
        return path if path and (len(path) == 1 or self._mobile) else None

    def _assaults(self) -> Iterator[Course]:
        view, unit = self.view, self.unit
        if unit.turn.recovering:
            return
        for enemy in (duel.enemy for duel in self._appraisal.danger.duels[: weights.MOST_CHARGES]):
            ways = list(assaults.ways_in(view, unit, enemy))
            blasts = [way for way in assaults.with_explosives(view, unit, enemy) if way[0] > 0]
            known = (ways or blasts) and sight.aware_of(unit, enemy)
            if not (known and (path := self._reach.to_contact(enemy))):
                continue
            for gain, answers in blasts:
                prize = gain + float(self._appraisal.progress(unit.at)[0])
                yield Course(self._appraisal.trip(path, prize).openly, answers, path)
            if ways and (worth := self._grips(enemy, path)) is not None:
                for goes, answers in ways:
                    yield Course(goes * worth + (1 - goes) * self.idle.worth, answers, path)

    def _grips(self, enemy: Unit, path: Path) -> float | None:
        """Return the worth of a charge that goes in, unless it would cost more than it gained."""
        view, unit = self.view, self.unit
        without = view.model_copy(update={"units": [u for u in view.units if u is not enemy]})
        if enemy.armoured:
            gain, wins = assaults.swarming(view, unit, enemy), 1.0
        else:
            gain, wins = assaults.melee(view, without, unit, enemy)
        if gain <= 0:
            return None
        prize = gain + float(self._appraisal.progress(path[-1])[0]) * wins
        return Appraisal(without, unit, self.goals).trip(path, prize).openly
