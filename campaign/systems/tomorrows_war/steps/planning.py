"""Planning a turn by post. Nothing in a plan is resolved, or seen, until it is sealed or sent."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Literal

from campaign.kit.planning import CHANGE, FALLBACK, SEAL, SEND, ask_change
from campaign.kit.plans import Planned, listing
from campaign.referee.menu import Form, Option, Question
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.plans import Plan, watches
from campaign.systems.tomorrows_war.steps import activation, extras
from campaign.systems.tomorrows_war.steps.asking import Ask
from campaign.systems.tomorrows_war.steps.chain import Declare
from campaign.systems.tomorrows_war.steps.choice import Situation
from campaign.systems.tomorrows_war.steps.following import expected, obstacle
from campaign.text import plain, strong

_FALLBACKS = (
    Option("cover", "Halt in cover", "cover", "Go to the nearest, or stay in what it has"),
    Option(
        "fire", "Fire on whoever fired", "fire", "At the nearest enemy that has fired this turn"
    ),
    Option("nothing", "Do nothing", "nothing"),
)
_SURPRISE = Question("surprise", "On a surprise", "If there is a surprise?", preset=True)
_SURPRISES = (
    Option("go on", "Go on", False, "The turn is not held up"),
    Option(
        "stop",
        "Stop and ask me",
        True,
        "On a new enemy, a casualty or an impossible order",
        delays=True,
    ),
)


@dataclass(frozen=True)
class Revised:
    """A side's plan, as its answer leaves it."""

    plan: Plan
    announce: bool = False


class Planning(Ask[Revised | Step]):
    """The side with the initiative adds to its plan, changes it, or lets it go."""

    kind: Literal["planning"] = "planning"

    shortcuts = activation.SHORTCUTS

    def sides(self, public: Battle) -> Sequence[int]:
        return [public.active]

    def waits(self, public: Battle, side: int) -> bool:
        return activation.has_something_to_do(public, side)

    def prompt(self, view: Battle, side: int) -> str:
        intro = "You have the initiative. Give each unit its order, and then seal the turn."
        plan = listing(view.sides[side].plan.orders)
        return "\n".join([intro, *extras.secrets(view, side), *plan, *_warnings(view, side)])

    def menu(self, form: Form, view: Battle, side: int) -> Revised | Step:
        plan = view.sides[side].plan
        moves = [SEAL, SEND, CHANGE] if plan.orders else [SEAL]
        chosen = activation.ask_unit(form, view, side, moves, partial(_in_its_turn, view))
        if isinstance(chosen, Unit):
            return _ask_order(form, view, chosen)
        if callable(chosen):
            return chosen(form)
        if chosen == "change":
            fixed = sum(map(watches, plan.orders))
            return Revised(Plan(orders=ask_change(form, view, plan.orders, fixed)))
        form.summary += listing(plan.orders)
        if chosen == "send":
            form.say("These are carried out, and then you are asked for more.")
            return Revised(Plan(orders=plan.orders, status="sent"))
        form.say("You seal the turn. Any unit with no order stays where it is.")
        stops = len(plan.orders) > 1 and form.one(_SURPRISE, _SURPRISES)
        watch = expected(view, side) if stops else None
        return Revised(Plan(orders=plan.orders, status="sealed", expected=watch), announce=True)

    def apply(self, play: Play, orders: Mapping[int, Revised | Step]) -> None:
        force, order = play.state.sides[play.state.active], orders[play.state.active]
        if isinstance(order, Step):
            play.then(order)
            return
        force.plan = order.plan.model_copy(update={"orders": list(order.plan.orders)})
        if order.announce and play.asked:
            play.tell("seal", f"The orders of {force.name} are sealed.", brief="")


def foreseen(view: Battle, side: int, before: str | None = None) -> Battle:
    """Return the battle as it will be if the plan goes well, up to some unit's place in it."""
    done = {}
    for order in view.sides[side].plan.orders:
        if order.unit == before:
            break
        done[order.unit] = order

    def after(unit: Unit) -> Unit:
        order = done.get(unit.id)
        if order is None:
            return unit
        moved = order.ends_at != unit.at
        return unit.imagined(order.ends_at, activated=True, moved=moved, overwatch=watches(order))

    return view.model_copy(update={"units": [after(unit) for unit in view.units]})


def _in_its_turn(view: Battle, unit: Unit) -> Situation:
    return Situation(foreseen(view, unit.side, unit.id), unit)


def _warnings(view: Battle, side: int) -> list[str]:
    """Return a line for each order that a change to the plan, or to the table, has spoiled."""
    return [
        f"{strong('Take care')}: {why}"
        for order in view.sides[side].plan.orders
        if (why := obstacle(foreseen(view, side, order.unit), order))
    ]


def _ask_order(form: Form, view: Battle, unit: Unit) -> Revised | Step:
    now, later = Situation(view, unit), _in_its_turn(view, unit)
    choice = activation.ask_action(form, now, later)
    if choice.at_once:
        step = choice.ask(form, now)
        form.say("This is done at once, and is no part of the plan.")
        return step
    step = choice.ask(form, later)
    acts = isinstance(step, Declare)
    order = Planned(
        unit=unit.id,
        draft={answer.field.key: answer.text for answer in form.answers},
        summary=plain(step.told(later.view) if isinstance(step, Declare) else form.summary[0]),
        arrows=tuple(form.arrows),
        ends_at=step.action.path[-1] if isinstance(step, Declare) else unit.at,
        fallback=form.one(FALLBACK, _FALLBACKS) if acts else "nothing",
    )
    orders = view.sides[unit.side].plan.with_order(order)
    return Revised(Plan(orders=sorted(orders, key=watches, reverse=True)))
