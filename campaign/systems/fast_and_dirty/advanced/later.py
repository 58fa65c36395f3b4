"""By post, the orders that follow on from a planned one.

One is for the second activation of a unit that has two, and one for a character who leaves it.
Each is kept in the first order's answers, under a prefix, and takes its place in the plan when due.
"""

from campaign.kit.plans import Planned
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced.characters import Detach, Join, leaving
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.menus.orders import ask_order
from campaign.systems.fast_and_dirty.menus.sketch import Asking, Sketch
from campaign.systems.fast_and_dirty.orders import Activation, Travel
from campaign.systems.fast_and_dirty.steps.moving import Leave
from campaign.systems.fast_and_dirty.steps.transport import Board

_SECOND, _LEAVER = "second", "leaver"
#: The mood of a unit whose order follows on from another, so that no more follow on from it.
_LATER = "later"
_AGAIN = Question("again", "Second activation", "What does it do the second time?", preset=True)
_SECOND_ORDERS = (
    Option("fire", "Stay put, and fire if it can", "fire"),
    Option("order", "Give it a second order", "order"),
    Option("same", "The same again", "same"),
)


def _acts_twice(view: Battle, unit: Unit) -> bool:
    first = next((order.unit for order in view.sides[unit.side].plan.orders), unit.id)
    return unit.goes > 1 or (view.seized == unit.side and first == unit.id)


def _ask_later(form: Form, key: str, title: str, view: Battle, unit: Unit) -> None:
    """Its move is not drawn as a plan, or the first order would be taken to end there."""
    unit, drawn = unit.but(marker="", busy=0, moods=(_LATER,)), len(form.arrows)
    form.say("Then:")
    with form.group(key, title):
        ask_order(form, view.with_unit(unit), unit, ahead=True)
    form.arrows[drawn:] = [
        arrow.model_copy(update={"kind": "move"}) if arrow.kind == "plan" else arrow
        for arrow in form.arrows[drawn:]
    ]


def _ask(asking: Asking, sketch: Sketch) -> Sketch:
    form, view, unit, steps = asking.form, sketch.view, sketch.unit, sketch.steps
    if not (sketch.ahead and unit.position) or unit.hidden or _LATER in unit.moods:
        return sketch
    start = next((step.path[0] for step in steps if isinstance(step, Travel)), unit.at)
    for step in (step for step in steps if isinstance(step, Detach)):
        one = leaving(view, unit.imagined(start), step.leader)
        apart = view.model_copy(update={"units": [*view.units, one]})
        _ask_later(form, _LEAVER, one.label, apart, one)
    if _acts_twice(view, unit) and not any(isinstance(s, Board | Join | Leave) for s in steps):
        again = form.one(_AGAIN, _SECOND_ORDERS)
        if again == "order":
            _ask_later(form, _SECOND, "Second order", view, unit)
        else:
            form.say(f"Its second activation: {form.answers[-1].label.lower()}.")
    return sketch


def _following(planned: Planned, key: str, unit: str) -> list[Planned]:
    """Return the order that follows on under some prefix, if there is one."""
    prefix = f"{key}."
    draft = {k.removeprefix(prefix): v for k, v in planned.draft.items() if k.startswith(prefix)}
    ways = [arrow for arrow in planned.arrows if arrow.kind == "move" and "to" in draft]
    ways = ways[:1] if key == _LEAVER else ways[-1:]
    changes = {
        "unit": unit,
        "draft": draft,
        "arrows": tuple(way.model_copy(update={"kind": "plan"}) for way in ways),
        "ends_at": ways[0].points[-1] if ways else planned.ends_at,
    }
    return [planned.model_copy(update=changes)] if draft else []


def _move_on(play: Play[Battle], activation: Activation) -> None:
    """Opportunity fire uses up a planned order only if that was to hold back for it."""
    unit, order = activation.unit, activation.order
    plan = play.state.sides[unit.side].plan
    planned = plan.order_for(unit.id)
    if not planned or (order.reflex and planned.draft.get("action") != "watch"):
        return
    repeats = unit.spent or planned.draft.get(_AGAIN.key) == "same"
    orders = [planned] if repeats else _following(planned, _SECOND, unit.id)
    for step in (step for step in order.steps if isinstance(step, Detach)):
        orders += _following(planned, _LEAVER, step.leader.id)
    place = plan.orders.index(planned)
    plan.orders = [*plan.orders[:place], *orders, *plan.orders[place + 1 :]]


RULES = (rule("Later orders", points.RIDER.change(_ask), points.ACTIVATES.does(_move_on)),)
