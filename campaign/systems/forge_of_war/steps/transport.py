"""Getting into and out of a transport, and bailing out of one that has been stopped."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from campaign.kit import placing
from campaign.kit.asking import Habits, UnitMoment
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Play, Step
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules import command, sight
from campaign.systems.forge_of_war.rules.values import D10, Test
from campaign.systems.forge_of_war.steps.hits import TakeHits
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.text import counted, strong

#: Getting out of a vehicle counts as a move of this many inches.
STEP_DOWN = 1


class Board(Step[Battle]):
    """Troops get into a transport that they have reached."""

    kind: Literal["board"] = "board"
    unit: str
    vehicle: str

    def run(self, play: Play[Battle]) -> None:
        unit, vehicle = play.state.free(self.unit), play.state.able(self.vehicle)
        if unit and vehicle and unit.touches(vehicle):
            placing.reveal(play, vehicle)
            placing.board(unit, vehicle)
            unit.cautious = unit.hiding = unit.concealed = unit.deployed = False
            unit.floor = 0
            play.tell("board", f"{unit.label} boards {vehicle.label}.", unit=unit.id)


def _alight(battle: Battle, unit: Unit, at: Point) -> None:
    """Passengers who get out into cover are concealed, if no one sees their transport."""
    vehicle = battle.carrier(unit)
    seen = vehicle is None or sight.is_seen(battle, vehicle)
    placing.stand(battle, unit, at)
    unit.deployed = False
    unit.concealed = not seen and bool(battle.ground.shelter(unit.at, unit.radius))


class Unload(Step[Battle]):
    """Passengers get out."""

    kind: Literal["unload"] = "unload"
    unit: str
    at: Point

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit = battle.unit(self.unit)
        vehicle = battle.unit(unit.aboard or "")
        placing.reveal(play, vehicle)
        _alight(battle, unit, self.at)
        unit.moved += STEP_DOWN
        where = places.describe(battle.table, unit.at)
        play.tell("unload", f"{unit.label} gets out of {vehicle.label} at {where}.", unit=unit.id)


class Stricken(Step[Battle]):
    """Gives passengers their chance to bail out, if their transport has just been stopped."""

    kind: Literal["stricken"] = "stricken"
    unit: str
    threat: Point | None = None
    was_mobile: bool

    def run(self, play: Play[Battle]) -> None:
        unit = play.state.unit(self.unit)
        vehicle = play.state.carrier(unit)
        if vehicle and (vehicle.fate or (vehicle.immobilized and self.was_mobile)):
            play.then(BailOut(side=unit.side, unit=unit.id, threat=self.threat))


class BailOut(UnitMoment[Battle, Point | None]):
    """Passengers may try to get out of a transport that has just been stopped."""

    kind: Literal["bail-out"] = "bail-out"
    subject = "bailing out"
    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}, "pass": {"action": "stay"}}
    #: Where the fire came from.
    threat: Point | None = None

    def prompt(self, view: Battle, side: int) -> str:
        unit = view.unit(self.unit)
        needs = command.activation(unit, command.situation(view, unit))
        return f"The transport of {unit.label} is stricken. Getting out needs {needs}."

    def menu(self, form: Form, view: Battle, side: int) -> Point | None:
        unit = view.unit(self.unit)
        options = [
            Option("bail", "Bail out", True, "A hit for each point that it fails by"),
            Option("stay", "Stay aboard", False, "It can try when it is activated"),
        ]
        question = Question("action", "Action", "What does it do?", view.stance(unit, "bail"))
        bails = form.one(question, options)
        form.say(f"{unit.label} {'tries to bail out' if bails else 'stays aboard'}.")
        return ask_door(form, view, unit, self.threat) if bails else None

    def habits(self, view: Battle, order: Point | None) -> Habits:
        return [(self.unit, "bail", "bail" if order else "stay")]

    def apply(self, play: Play[Battle], orders: Mapping[int, Point | None]) -> None:
        if door := orders[self.side]:
            scramble(play, play.state.unit(self.unit), door)


def ask_door(form: Form, view: Battle, unit: Unit, threat: Point | None = None) -> Point:
    """Ask where a passenger gets out. The usual side is away from a threat, or else the rear."""
    vehicle = view.carrier(unit)
    assert vehicle is not None
    away = grid.bearing(threat, vehicle.at) if threat else vehicle.facing + 180
    doors = placing.beside(view, unit, vehicle, grid.heading(vehicle.at, away, 3))
    sides = {grid.direction(vehicle.at, at): at for at in reversed(doors)}
    options = [
        Option(way, f"On the {way} side", at)
        for way, at in sorted(sides.items(), key=lambda side: doors.index(side[1]))
    ]
    question = Question("door", "Gets out", "On which side does it get out?", preset=True)
    return form.one(question, options) if options else vehicle.at


def scramble(play: Play[Battle], unit: Unit, door: Point) -> bool:
    """Roll for passengers to bail out, and return whether they do."""
    battle = play.state
    test = Test(command.activation(unit, command.situation(battle, unit)), play.dice().roll(D10))
    if hits := command.bail_out_hits(test):
        result = f"is trapped, and takes {counted(hits, 'hit')}"
        play.then(TakeHits(side=unit.side, unit=unit.id, hits=hits))
    else:
        _alight(battle, unit, door)
        result = f"bails out at {places.describe(battle.table, unit.at)}"
    text = f"{unit.label} tests to bail out: {test} → {strong(result)}."
    brief = f"{unit.label} {result}."
    play.tell("bail-out", text, brief=brief, unit=unit.id, needs=test.needs.total)
    return test.passed
