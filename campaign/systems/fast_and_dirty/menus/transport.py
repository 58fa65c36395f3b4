"""The actions of transports and their passengers."""

from collections.abc import Iterator
from dataclasses import replace

from campaign.kit import placing
from campaign.kit.actions import first_of
from campaign.kit.commands import unit_option
from campaign.referee.menu import Form, Option, Question
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.cases import Choice
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.menus import moves, shots
from campaign.systems.fast_and_dirty.menus.routes import going
from campaign.systems.fast_and_dirty.menus.sketch import Action, Sketch
from campaign.systems.fast_and_dirty.rules import aiming, movement
from campaign.systems.fast_and_dirty.rules.movement import CHARGE, MOVE, RUSH, Stride
from campaign.systems.fast_and_dirty.steps.assaulting import Assault
from campaign.systems.fast_and_dirty.steps.firing import Fire
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.systems.fast_and_dirty.steps.transport import Board, Unload, has_seats
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.table.paths import Path

#: Passengers are set down within so many inches, which may be enough to reach an enemy.
_ALIGHT = 1


def ways_to(sketch: Sketch, friend: Unit) -> tuple[Path, str] | None:
    """Return a unit's way into contact with a friend, and the slowest pace that will do."""
    view, unit = sketch.view, sketch.unit
    slow = unit.burdened or points.CANNOT_CHOOSE(Choice(view, unit, "rush"))
    for pace in (MOVE,) if slow else (MOVE, RUSH):
        if way := Stride(view, unit, pace).to_contact(friend):
            return way, pace
    return None


def _rides(sketch: Sketch) -> Iterator[tuple[Unit, Path, str]]:
    view, unit = sketch.view, sketch.unit
    for vehicle in view.friends(unit):
        if (
            has_seats(view, vehicle, unit)
            and not vehicle.disabled
            and (way := ways_to(sketch, vehicle))
        ):
            yield vehicle, *way


def _ask_board(form: Form, sketch: Sketch) -> Sketch:
    unit, rides = sketch.unit, {ride[0].id: ride for ride in _rides(sketch)}
    options = [unit_option(sketch.view, vehicle) for vehicle, _, _ in rides.values()]
    vehicle, way, pace = rides[
        form.one(Question("vehicle", "Vehicle", "Which vehicle?"), options).id
    ]
    sketch = going(form, sketch, Move(unit=unit.id, path=way, pace=pace))
    form.say(f"{unit.label} boards {vehicle.label}.")
    return sketch.after(Board(unit=unit.id, vehicle=vehicle.id))


def _doors(sketch: Sketch, passenger: Unit) -> dict[str, Point]:
    """Return a place on each side of a vehicle, the one that faces the enemy first."""
    view, vehicle = sketch.view, sketch.unit
    ahead = next((enemy.at for enemy in view.known_enemies(vehicle)), view.front(vehicle.side))
    doors: dict[str, Point] = {}
    for at in placing.beside(view, passenger, vehicle, ahead):
        doors.setdefault(grid.direction(vehicle.at, at), at)
    return doors


def _alighting(sketch: Sketch) -> list[Unit]:
    return [p for p in sketch.view.passengers(sketch.unit) if p.goes > 0 and _doors(sketch, p)]


def _cannot_unload(sketch: Sketch) -> str:
    return first_of(
        (not sketch.view.passengers(sketch.unit), "has no passengers"),
        (not _alighting(sketch), "has no one who can get out now"),
    )


def _ask_unload(form: Form, sketch: Sketch) -> Sketch:
    view, vehicle = sketch.view, sketch.unit
    riders = [unit_option(view, passenger) for passenger in _alighting(sketch)]
    unit = form.one(Question("passenger", "Passenger", "Who gets out?"), riders)
    doors = [Option(way, way.capitalize(), at) for way, at in _doors(sketch, unit).items()]
    at = form.one(Question("door", "Side", "On which side?", preset=True), doors)
    form.say(f"{vehicle.label} sets down {unit.label} at {places.describe(view.table, at)}.")
    out = Sketch(view, unit, sketch.ahead).after(position=at, aboard=None, pace=MOVE)
    stride = Stride(out.view, out.unit, CHARGE, _ALIGHT)
    options = [Option("fire", "Fire", "fire")] * (not aiming.cannot_fire(out.view, out.unit))
    options += [Option("assault", "Assault", "assault")] * (not moves.cannot_assault(out, stride))
    options.append(Option("nothing", "Nothing more", "nothing"))
    then = form.one(Question("then", "Then", "What does it do?", preset=True), options)
    if then != "nothing":
        out = shots.ask_fire(form, out) if then == "fire" else moves.ask_assault(form, out, stride)
    form.arrows[:] = [arrow for arrow in form.arrows if arrow.kind != "plan"]
    deed = next((step for step in out.steps if isinstance(step, Fire | Assault)), None)
    return replace(
        sketch, steps=(*sketch.steps, Unload(unit=vehicle.id, passenger=unit.id, at=at, then=deed))
    )


BOARD = Action(
    "board",
    "Board",
    "Get into a transport",
    lambda s: (
        movement.stuck(s.view, s.unit)
        or "has no transport with room in reach" * (not any(_rides(s)))
    ),
    _ask_board,
    ("embark",),
)
UNLOAD = Action(
    "unload",
    "Set down troops",
    "It takes both of their activations",
    _cannot_unload,
    _ask_unload,
    ("disembark",),
)
