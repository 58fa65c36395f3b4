"""A unit's whole order, which is given before any test that it must take."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial

from campaign.kit.actions import WHAT, imply_action, refusal
from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Choice
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.menus import moves, shots, transport
from campaign.systems.fast_and_dirty.menus.sketch import Action, Asking, Sketch
from campaign.systems.fast_and_dirty.orders import Order
from campaign.systems.fast_and_dirty.rules import morale, movement
from campaign.systems.fast_and_dirty.steps.acting import Hold
from campaign.text import inches


def _ask_hold(form: Form, sketch: Sketch) -> Sketch:
    unit = sketch.unit
    form.say(f"{unit.label} {'tries to get going again' if unit.disabled else 'holds'}.")
    return sketch.after(Hold(unit=unit.id))


_HOLD = Action("hold", "Hold", "Do nothing", lambda sketch: "", _ask_hold, ("wait",))
_FIRST = (shots.FIRE, moves.ADVANCE, moves.ASSAULT, transport.UNLOAD, moves.LEAVE, *moves.MOVES)


def ask_order(form: Form, view: Battle, unit: Unit, *, ahead: bool = False) -> Order:
    """Ask what a unit does."""
    imply_action(form)
    sketch = Sketch(view, unit, ahead).after(pace="", moved=0)
    sketch = points.PRELUDE(Asking(view, unit, form), sketch)
    case = Case(sketch.view, sketch.unit)
    duties = points.DUTIES(case)
    offered = [*_FIRST, transport.BOARD, *duties, *points.ACTIONS(case)]
    actions = [action for action in offered if action.from_reserve == (unit.position is None)]
    options = [_option(action, sketch) for action in (*actions, _HOLD)]
    action = form.one(WHAT, options)
    sketch = action.ask(form, replace(sketch, action=action.key))
    if action in duties and not unit.vehicle:
        sketch = _ask_second_duty(form, sketch, [duty for duty in duties if duty is not action])
    sketch = points.RIDER(Asking(sketch.view, sketch.unit, form), sketch)
    if action.activates and unit.position and (why := morale.cause(view, unit)):
        form.say(f"First it must test morale ({why}).")
    return Order(action.key, sketch.steps, sketch.unit.busy, action.activates)


def _option(action: Action, sketch: Sketch) -> Option[Action]:
    barred = None if action is _HOLD else partial(_barred, action, sketch)
    note = partial(_note, action, sketch)
    return Option(action.key, action.label, action, note, action.aliases, barred)


def _note(action: Action, sketch: Sketch) -> str:
    if not action.pace:
        return action.note
    far = inches(movement.allowance(sketch.view, sketch.unit, action.pace))
    rushes = action.pace == movement.RUSH and not sketch.unit.vehicle
    return f"Up to {far}, {'in a Rush with no fire' if rushes else action.note}"


def _barred(action: Action, sketch: Sketch) -> Refused | None:
    unit = sketch.unit
    halted = unit.disabled and action is not transport.UNLOAD
    words = "is out of action" * halted or "has no one on their feet" * (not unit.fit)
    words = (
        words
        or points.CANNOT_CHOOSE(Choice(sketch.view, unit, action.key))
        or action.objection(sketch)
    )
    return refusal(unit, words)


def _ask_second_duty(form: Form, sketch: Sketch, duties: Sequence[Action]) -> Sketch:
    """A Command action is any two different duties, of which firing is one."""
    options: list[Option[Action | None]] = [_option(shots.FIRE, sketch)]
    options += [
        Option("nothing", "Nothing more", None),
        *(_option(duty, sketch) for duty in duties),
    ]
    second = form.one(Question("then", "The rest", "What do the others do?", preset=True), options)
    return second.ask(form, sketch) if second else sketch
