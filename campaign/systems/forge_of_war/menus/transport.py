"""The actions that get troops into and out of a vehicle."""

import math
from collections.abc import Iterator

from campaign.kit import placing
from campaign.kit.commands import unit_option
from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.menus.moves import going, stuck
from campaign.systems.forge_of_war.menus.sketch import Action, Sketch
from campaign.systems.forge_of_war.rules.movement import Stride
from campaign.systems.forge_of_war.steps.moving import Move
from campaign.systems.forge_of_war.steps.transport import STEP_DOWN, Board, Unload, ask_door
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.table.paths import Path

#: Passengers keep to their plan if their transport is within so many inches of where it was to be.
_NEAR_ENOUGH = 3


def _rides(sketch: Sketch) -> Iterator[tuple[Unit, Path]]:
    view, unit = sketch.view, sketch.unit
    for vehicle in view.force(unit.side) if unit.infantry and unit.position else ():
        fit = not (vehicle.immobilized or view.foes(vehicle) or unit.dismounted)
        fit = fit and placing.can_carry(view, vehicle, unit)
        if fit and (way := Stride(view, unit, sketch.left - 1).to_contact(vehicle)):
            yield vehicle, way


def _ask_board(form: Form, sketch: Sketch) -> Sketch:
    view, unit, rides = sketch.view, sketch.unit, {v.id: way for v, way in _rides(sketch)}
    options = [unit_option(view, view.unit(vehicle)) for vehicle in rides]
    vehicle = form.one(Question("vehicle", "Vehicle", "Which vehicle?"), options)
    if len(way := rides[vehicle.id]) > 1:
        sketch = going(form, sketch, Move(unit=unit.id, path=way))
    form.say(f"{unit.label} boards {vehicle.label}.")
    return sketch.after(Board(unit=unit.id, vehicle=vehicle.id), actions=sketch.left)


def _check_the_stop(form: Form, at: Point) -> None:
    """Note where the transport is, so that a planned order is not followed somewhere else."""
    here, meant = grid.reference(at), form.given("from") or ""
    options = [Option(here, here, None)]
    if meant != here and (square := grid.square(meant)):
        astray = Refused(f"Its transport is not at {meant}.", "Get out where it is, or wait.")
        near = math.dist(square, at) <= _NEAR_ENOUGH
        options.append(Option(meant, meant, None, barred=None if near else astray))
    form.one(Question("from", "Stop", "Where is the transport?", preset=True), options)


def _ask_unload(form: Form, sketch: Sketch) -> Sketch:
    view, unit = sketch.view, sketch.unit
    _check_the_stop(form, view.whereabouts(unit))
    at = ask_door(form, view, unit)
    arrows = placing.trail(unit, (view.whereabouts(unit), at), planned=True)
    form.say(f"{unit.label} gets out at {places.describe(view.table, at)}.", *arrows)
    out = {"position": at, "aboard": None, "deployed": False, "moved": unit.moved + STEP_DOWN}
    return sketch.after(Unload(unit=unit.id, at=at), unit=unit.model_copy(update=out))


BOARD = Action(
    "board",
    "Board",
    "Get into a transport",
    lambda sketch: (
        stuck(sketch) or "has no transport with room in reach" * (not any(_rides(sketch)))
    ),
    _ask_board,
    aliases=("embark",),
)
UNLOAD = Action(
    "unload",
    "Get out",
    "One action",
    lambda sketch: "is not aboard a vehicle" * (not sketch.unit.aboard),
    _ask_unload,
    aliases=("disembark",),
)
