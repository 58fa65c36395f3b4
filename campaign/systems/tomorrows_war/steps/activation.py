"""Giving one unit its orders."""

from collections.abc import Callable, Mapping, Sequence
from functools import partial
from typing import Literal, TypeVar

from campaign import names
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Pace
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import standing
from campaign.systems.tomorrows_war.steps import extras, mobs
from campaign.systems.tomorrows_war.steps.actions import CHOICES
from campaign.systems.tomorrows_war.steps.asking import Ask
from campaign.systems.tomorrows_war.steps.care import care_options
from campaign.systems.tomorrows_war.steps.choice import Choice, Situation
from campaign.systems.tomorrows_war.steps.extras import Extra
from campaign.systems.tomorrows_war.unit_cards import summary
from campaign.text import listed

Other = TypeVar("Other")

PASS = "pass"
#: Calling for fire is the job of these, so it is offered first.
_CALLERS = ("air-controller", "forward-observer")
SHORTCUTS: Mapping[str, Mapping[str, str]] = {
    "activate": {},
    "fire": {"action": "fire"},
    "firstaid": {"action": "care"},
    "pass": {"unit": PASS},
}
#: Or else "send", typed from the habit of planning, would be taken for a slip of "end".
_NOTHING_TO_SEND = Option(
    "send", "Send", None, barred=Refused("There is no plan to send.", "Choose a unit, or pass.")
)


class Activate(Ask[Step | None]):
    """The active side gives one unit its orders, or passes."""

    kind: Literal["activate"] = "activate"

    shortcuts = SHORTCUTS

    def sides(self, public: Battle) -> Sequence[int]:
        return [public.active]

    def waits(self, public: Battle, side: int) -> bool:
        return has_something_to_do(public, side)

    def asks(self, public: Battle, own: Battle, side: int, pace: Pace) -> bool:
        """By post, a side is called to every turn, even one in which it can only watch."""
        has_been = public.visited or public.under_way
        return (pace == "post" and not has_been) or self.waits(public, side)

    def prompt(self, view: Battle, side: int) -> str:
        first = "" if view.under_way else " Units that are to cover others (Overwatch) go first."
        intro = f"You have the initiative: activate a unit.{first}"
        if view.phase == "end":
            intro = "End Phase: your units that did not react may move and fire."
        return "\n".join([intro, *extras.secrets(view, side)])

    def menu(self, form: Form, view: Battle, side: int) -> Step | None:
        passing = Option(PASS, "Pass", None, "End your phase", ("done", "end"))
        unit = ask_unit(form, view, side, [passing, _NOTHING_TO_SEND])
        if unit is None:
            form.say("You pass: your remaining units stay where they are.")
            return None
        if not isinstance(unit, Unit):
            return unit(form)
        now = Situation(view, unit)
        return ask_action(form, now).ask(form, now)

    def apply(self, play: Play, orders: Mapping[int, Step | None]) -> None:
        if order := orders[play.state.active]:
            play.then(order)
        else:
            end_phase(play, announce=bool(play.asked))


def end_phase(play: Play, *, announce: bool) -> None:
    """Have the active side pass."""
    battle = play.state
    battle.passed = True
    if announce:
        play.tell("pass", f"No more activations for {battle.sides[battle.active].name}.", brief="")


def has_something_to_do(public: Battle, side: int) -> bool:
    """Return whether to wait on a side. One with hidden units may always have more to do."""
    units = public.fighting(side)
    wounded = (u for u in units if any(f.wound == "serious" for f in u.soldiers))
    return (
        public.sides[side].in_hiding
        or bool(mobs.idle_mobs(public, side))
        or any(not standing.cannot_activate(public, unit) for unit in units)
        or (not public.under_way and any(care_options(public, unit) for unit in wounded))
    )


def ask_unit(
    form: Form,
    view: Battle,
    side: int,
    others: Sequence[Option[Other]],
    later: Callable[[Unit], Situation] | None = None,
) -> Unit | Other | Extra:
    """Ask for a unit, an extra or one of some other things, the first of which is the default.

    The units that can act come first. Those with a planned order, and those that can only do what
    needs no activation, come last. For `later`, see `ask_action`.
    """
    named, besides = form.given("unit") or "", extras.options(view, side)
    is_extra = names.matches(named, besides, lambda option: option.names[:2])
    wanted, plan = None if is_extra else _wanted(form), view.sides[side].plan

    def barred(unit: Unit, spent: Refused | None) -> Refused | None:
        if wanted:
            then = later(unit) if later and not wanted.at_once else Situation(view, unit)
            return _barred(then, wanted)
        return None if spent is None or _free_choices(view, unit) else spent

    def note(unit: Unit, spent: Refused | None) -> str:
        if spent:
            return f"No activation left. It can still: {listed(_free_choices(view, unit), 'or')}"
        return "Replace its order" if plan.order_for(unit.id) else summary(view, unit)

    first: list[Option[Unit | Other | Extra]] = []
    last: list[Option[Unit | Other | Extra]] = []
    for unit in view.force(side):
        spent, planned = standing.cannot_activate(view, unit), plan.order_for(unit.id)
        about, bar = partial(note, unit, spent), partial(barred, unit, spent)
        option = Option(unit.id, unit.label, unit, about, unit.names, bar)
        (last if spent or planned else first).append(option)
    rest: list[Option[Unit | Other | Extra]] = [] if wanted else [*others, *besides]
    options = [*first, *rest, *last]
    if not form.given("unit") and all(option.barred for option in options):
        cause = " ".join(option.barred.cause for option in options[:4] if option.barred)
        raise Refused(cause or "You have no units left.", "Choose another action, or pass.")
    return form.one(
        Question("unit", "Unit", "Which unit?", None if wanted else others[0].key), options
    )


def ask_action(form: Form, now: Situation, later: Situation | None = None) -> Choice:
    """Ask what a unit does. In a plan, all but the actions taken at once start from `later`."""
    form.focus = now.unit.id

    def barred(choice: Choice) -> Refused | None:
        return _barred(now if choice.at_once else later or now, choice)

    options = [
        Option(c.key, c.label, c, partial(c.about, now), c.aliases, partial(barred, c))
        for c in CHOICES
    ]
    if any(marks.has(now.unit, job) for job in _CALLERS):
        options.sort(key=lambda option: option.key != "call")
    return form.one(Question("action", "Action", f"What does {now.unit.label} do?"), options)


def _free_choices(view: Battle, unit: Unit) -> list[str]:
    """Return what a unit can do that needs no activation."""
    now = Situation(view, unit)
    return [c.label.lower() for c in CHOICES if c.free and unit.fighters and not c.barred(now)]


def _wanted(form: Form) -> Choice | None:
    """Return the action that a typed order names or implies, before its unit has been read."""
    typed, goes, fires = (form.given(key) for key in ("action", "to", "target"))
    found = names.matches(typed or "", CHOICES, lambda choice: choice.names)
    key = found[0].key if len(found) == 1 else None
    if goes and fires and (typed is None or key in ("move", "fire")):
        key = "fire-move" if key == "fire" else "move-fire"
    elif typed is None and (goes or fires):
        key = "move" if goes else "fire"
    if key:
        form.imply("action", key)
    return next((choice for choice in CHOICES if choice.key == key), None)


def _barred(now: Situation, choice: Choice) -> Refused | None:
    spent = None if choice.free else standing.cannot_activate(now.view, now.unit)
    return spent or choice.barred(now)
