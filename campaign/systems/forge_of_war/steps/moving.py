"""Moving, and the covering fire and reactions that can interrupt it."""

import math
from collections.abc import Mapping
from typing import ClassVar, Literal

from campaign.kit import placing
from campaign.kit.asking import Habits, UnitMoment
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Play, Step
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules import command, melee, movement, sight, watching
from campaign.systems.forge_of_war.rules.aiming import Aim
from campaign.systems.forge_of_war.rules.damage import Harm
from campaign.systems.forge_of_war.rules.movement import FLOOR, STAND_OFF
from campaign.systems.forge_of_war.rules.values import D10, Test
from campaign.systems.forge_of_war.rules.watching import Passage
from campaign.systems.forge_of_war.steps.firing import Fire
from campaign.systems.forge_of_war.steps.melee import Contact
from campaign.systems.forge_of_war.steps.suffering import Suffer
from campaign.systems.forge_of_war.wording import prospect, storey, toll_in_words
from campaign.table import paths, places
from campaign.table.grid import Point
from campaign.table.paths import Path
from campaign.table.terrain import Edge
from campaign.text import inches, strong

_DOES = {
    "fire": "fires at {}",
    "closest": "fires when {} is closest",
    "test": "tests to react to {}",
    "hold": "lets {} pass",
}


class Move(Step[Battle]):
    """A unit goes along a path, as far as the next enemy that can interrupt it."""

    kind: Literal["move"] = "move"
    unit: str
    path: Path
    verb: str = "moves"
    #: What the going costs it, the floor that it ends on, and the way that it then faces.
    toll: Harm = Harm()
    floor: int = 0
    facing: float | None = None
    airborne: bool = False
    #: The part of the move that has been made, if it has been interrupted.
    walked: Path = ()
    #: It is itself a reaction, so draws none.
    unwatched: bool = False
    #: The enemies that have had their chance, and those that are waiting for a closer shot.
    answered: tuple[str, ...] = ()
    waiting: tuple[str, ...] = ()

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit = battle.free(self.unit)
        if not unit or unit.immobilized or math.dist(unit.at, self.path[0]) > paths.STRIDE:
            if self.walked and (stopped := battle.able(self.unit)):
                self._cut_short(play, stopped, self.walked)
            return
        placing.reveal(play, unit)
        unit.hiding, unit.deployed, unit.covering = False, False, None
        if len(self.path) > 1:
            unit.moved, unit.floor = unit.moved + FLOOR * unit.floor * (not self.airborne), 0
        stop = self._interruption(battle, unit) if len(self.path) > 1 or self.begun else None
        made = paths.between(self.path, 0, stop[0]) if stop else self.path
        walked = (*self.walked[:-1], *self._go(play, unit, made, stopped=bool(stop)))
        if math.dist(unit.at, made[-1]) > paths.STRIDE:
            self._cut_short(play, unit, walked)
        elif stop:
            self._interrupt(play, *stop, walked)
        else:
            self._finish(play, unit)

    def _interrupt(self, play: Play[Battle], mark: float, watcher: Unit, walked: Path) -> None:
        rest = paths.between(self.path, mark, paths.length(self.path))
        so_far = {"walked": walked, "answered": (*self.answered, watcher.id)}
        onward = self.model_copy(update={"path": rest, **so_far})
        if watcher.id in self.waiting:
            play.then(Fire(unit=watcher.id, target=self.unit, why="covering"), onward)
        else:
            moment = Reaction if watcher.covering is None else CoveringFire
            play.then(moment(side=watcher.side, unit=watcher.id, move=onward))

    @property
    def begun(self) -> bool:
        return bool(self.walked)

    def _interruption(self, battle: Battle, unit: Unit) -> tuple[float, Unit] | None:
        passage, stops = Passage(battle, unit, self.path, begun=self.begun), []
        for enemy in () if self.unwatched else battle.enemies(unit):
            if enemy.id not in self.answered and watching.watches(battle, enemy):
                openings = passage.openings(enemy, closest=enemy.id in self.waiting)
                if (stride := next(openings, None)) is not None:
                    stops.append((passage.marks[stride], enemy))
        return min(stops, key=lambda stop: stop[0], default=None)

    def _go(self, play: Play[Battle], unit: Unit, path: Path, *, stopped: bool) -> Path:
        """Return the way that it went, which an enemy that was hidden may have cut short."""
        if len(path) < 2:
            return path
        battle, before = play.state, unit.model_copy()
        path = placing.travel(play, unit, path, STAND_OFF)
        unit.concealed = sight.concealed_along(battle, before, path)[-1]
        unit.moved = round(unit.moved + paths.length(path), 3)
        where = f"{places.describe(battle.table, unit.at)} ({inches(paths.length(path))})"
        verb, to = "goes on" if self.begun else self.verb, ", and is seen at" if stopped else " to"
        text = f"{unit.label} {verb}{to} {where}."
        play.tell("move", text, arrows=placing.trail(unit, path), unit=unit.id)
        return path

    def _finish(self, play: Play[Battle], unit: Unit) -> None:
        floor = min(self.floor, play.state.ground.upper_floors(unit.at)) if self.floor else 0
        if floor != unit.floor:
            unit.moved, unit.floor = unit.moved + FLOOR * abs(floor - unit.floor), floor
            play.tell("climb", f"{unit.label} climbs to {storey(floor)}.", unit=unit.id)
        if self.facing is not None:
            unit.facing = self.facing
        _pay(play, unit, self.toll)

    def _cut_short(self, play: Play[Battle], unit: Unit, walked: Path) -> None:
        """Pay for as much of the going as it has covered."""
        start = unit.imagined(walked[0])
        due = movement.Stride(play.state, start, push=True).toll(walked)
        hits, light = min(due.hits, self.toll.hits), min(due.light, self.toll.light)
        _pay(play, unit, Harm(hits=hits, light=light))


def _pay(play: Play[Battle], unit: Unit, due: Harm) -> None:
    # Fire on the way may have filled its cap, and no figure is ever lost to an obstacle.
    markers = due.light if unit.vehicle else min(due.light, unit.room)
    if toll := Harm(hits=due.hits, light=markers):
        text = f"The ground costs {unit.label} {toll_in_words(toll)}."
        play.tell("toll", text, brief="", unit=unit.id)
        play.then(Suffer(unit=unit.id, harm=toll))


class Leave(Step[Battle]):
    """A unit that has got to the end of its path goes off the table. With no edge, it has fled."""

    kind: Literal["leave"] = "leave"
    unit: str
    at: Point
    edge: Edge | None = None

    def run(self, play: Play[Battle]) -> None:
        unit = play.state.free(self.unit)
        if unit and unit.imagined(self.at).range_to(unit) < unit.radius:
            placing.take_off(play.state, unit, "left" if self.edge else "fled", self.edge)
            how = f"leaves by the {self.edge} edge" if self.edge else "flees the table"
            play.tell("leave", f"{strong(unit.label)} {how}.", unit=unit.id)


class _Watch(UnitMoment[Battle, str]):
    """An enemy's move has stopped where a unit could act. It holds the rest of that move."""

    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}, "fire": {}, "pass": {"action": "hold"}}
    topic: ClassVar[str]
    move: Move

    def prompt(self, view: Battle, side: int) -> str:
        unit, mover = view.unit(self.unit), view.unit(self.move.unit)
        return f"{mover.label} is moving, {inches(unit.range_to(mover))} from {unit.label}."

    def choose(self, form: Form, view: Battle, options: list[Option[str]]) -> str:
        unit, mover = view.unit(self.unit), view.unit(self.move.unit)
        form.focus = unit.id
        question = Question("action", "Action", "What does it do?", view.stance(unit, self.topic))
        choice = form.one(question, [*options, Option("hold", "Let it pass", "hold")])
        does = _DOES[choice].format(mover.label)
        odds = f" ({options[0].note})" if choice == options[0].key else ""
        form.say(f"{unit.label} {does}{odds}.")
        return choice

    def habits(self, view: Battle, order: str) -> Habits:
        return [(self.unit, self.topic, order)]


class CoveringFire(_Watch):
    """A unit that is giving covering fire picks its moment."""

    kind: Literal["covering-fire"] = "covering-fire"
    subject = "covering fire"
    topic = "covering"

    def menu(self, form: Form, view: Battle, side: int) -> str:
        unit, mover = view.unit(self.unit), view.unit(self.move.unit)
        aim = Aim(view, unit, covering=unit.covering)
        options = [
            Option("fire", "Fire now", "fire", lambda: prospect(view, aim.shots(mover))),
            Option("closest", "Wait until it is closest", "closest", "Which may be now"),
        ]
        return self.choose(form, view, options)

    def apply(self, play: Play[Battle], orders: Mapping[int, str]) -> None:
        move = self.move
        if orders[self.side] == "closest":
            later = {"answered": move.answered[:-1], "waiting": (*move.waiting, self.unit)}
            play.then(move.model_copy(update=later))
        elif orders[self.side] == "hold":
            play.then(move)
        else:
            play.then(Fire(unit=self.unit, target=move.unit, why="covering"), move)


class Reaction(_Watch):
    """A unit may test to fire at, or to charge, an enemy that is moving in the open."""

    kind: Literal["reaction"] = "reaction"
    subject = "Reaction Tests"
    topic = "reaction"

    def menu(self, form: Form, view: Battle, side: int) -> str:
        unit, mover = view.unit(self.unit), view.unit(self.move.unit)

        def note() -> str:
            chance = command.chance_to_act(view, unit)
            shots = Aim(view, unit, reacting=True).shots(mover)
            return f"{chance:.0%} to pass" + (f"; {prospect(view, shots)}" if shots else "")

        label = "Test to fire" if unit.armed else "Test to charge"
        return self.choose(form, view, [Option("test", label, "test", note, ("fire", "charge"))])

    def apply(self, play: Play[Battle], orders: Mapping[int, str]) -> None:
        play.then(self.move)
        if orders[self.side] == "hold":
            return
        battle = play.state
        unit, mover = battle.unit(self.unit), battle.unit(self.move.unit)
        unit.tested = True
        placing.reveal(play, unit)
        needs = command.activation(unit, command.situation(battle, unit))
        test = Test(needs, play.dice().roll(D10))
        result = "reacts" if test.passed else "panics" if command.panics(test) else "does not react"
        play.tell(
            "reaction",
            f"{unit.label} tests to react: {test} → {strong(result)}.",
            brief="" if test.passed else f"{unit.label} {result}.",
            unit=unit.id,
            needs=needs.total,
        )
        if command.panics(test):
            if way := movement.homeward(battle, unit, mover):
                play.then(_reacting(battle, unit, way, "flees"))
        elif test.passed and (way := watching.counter_charge(battle, unit, mover)):
            play.then(
                _reacting(battle, unit, way, "charges"),
                Contact(unit=unit.id, target=mover.id, defences=melee.Defences()),
            )
        elif test.passed:
            play.then(Fire(unit=unit.id, target=mover.id, why="reaction"))


def _reacting(battle: Battle, unit: Unit, path: Path, verb: str) -> Move:
    toll = movement.Stride(battle, unit).toll(path)
    return Move(unit=unit.id, path=path, verb=verb, toll=toll, unwatched=True)
