"""A side's phase: one unit after another, until it passes or has none left."""

from collections.abc import Mapping, Sequence
from typing import Literal

from campaign import names
from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.battle import Ask, Battle, Play, Step
from campaign.systems.tomorrows_war.cards import summary
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.procedures import scoring, spotting
from campaign.systems.tomorrows_war.rules import standing, victory
from campaign.systems.tomorrows_war.steps.actions import CHOICES, Choice, Situation
from campaign.systems.tomorrows_war.steps.care import care_options

PASS = "pass"


class NextActivation(Step):
    """Takes stock between activations, and ends the battle if a side has no one left."""

    kind: Literal["next-activation"] = "next-activation"

    def run(self, play: Play) -> None:
        spotting.lose_track(play.state)
        spotting.reveal_contacts(play)
        scoring.award(play, victory.newly_reached(play.state))
        if scoring.spent_sides(play.state):
            scoring.finish(play)
        else:
            play.then(Activate())


class Activate(Ask[Step | None]):
    """The active side gives one unit its orders, or passes."""

    kind: Literal["activate"] = "activate"

    shortcuts = {
        "activate": {},
        "fire": {"action": "fire"},
        "firstaid": {"action": "care"},
        "pass": {"unit": PASS},
    }

    def sides(self, public: Battle) -> Sequence[int]:
        return [public.active]

    def waits(self, public: Battle, side: int) -> bool:
        """A side with hidden units is always asked, or their being spent would show."""
        units = public.fighting(side)
        wounded = (u for u in units if any(f.wound == "serious" for f in u.soldiers))
        return (
            public.sides[side].in_hiding
            or any(not standing.cannot_activate(public, unit) for unit in units)
            or (not public.under_way and any(care_options(public, unit) for unit in wounded))
        )

    def prompt(self, view: Battle, side: int) -> str:
        if view.phase == "end":
            return "End Phase: your units that did not react may move and fire."
        first = "" if view.under_way else " Any Overwatch must come first."
        return f"You have the initiative: activate a unit.{first}"

    def menu(self, form: Form, view: Battle, side: int) -> Step | None:
        wanted = _wanted(form)
        question = Question("unit", "Unit", "Which unit?", None if wanted else PASS)
        unit = form.one(question, _units(form, view, side, wanted))
        if unit is None:
            form.say("You pass: your remaining units stay where they are.")
            return None
        form.focus = unit.id
        now = Situation(view, unit)
        options = [Option(c.key, c.label, c, c.note, c.aliases, _barred(now, c)) for c in CHOICES]
        question = Question("action", "Action", f"What does {unit.label} do?")
        return form.one(question, options).ask(form, now)

    def apply(self, play: Play, orders: Mapping[int, Step | None]) -> None:
        battle = play.state
        if order := orders[battle.active]:
            play.then(order, NextActivation())
        elif play.asked:
            play.tell("pass", f"No more activations for {battle.sides[battle.active].name}.")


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


def _units(form: Form, view: Battle, side: int, wanted: Choice | None) -> list[Option[Unit | None]]:
    """List the units that can act, then passing, then those that can only see to their wounded."""
    ready: list[Option[Unit | None]] = []
    others: list[Option[Unit | None]] = []
    for unit in view.force(side):
        spent = standing.cannot_activate(view, unit)
        if wanted:
            barred = _barred(Situation(view, unit), wanted)
        else:
            barred = None if care_options(view, unit) else spent
        note = "Can only see to its wounded and prisoners" if spent else summary(view, unit)
        option = Option(unit.id, unit.label, unit, note, unit.names, barred)
        (others if spent else ready).append(option)
    if not wanted:
        return [*ready, Option(PASS, "Pass", None, "End your phase", ("done", "end")), *others]
    options = [*ready, *others]
    if all(option.barred for option in options) and not form.given("unit"):
        cause = " ".join(option.barred.cause for option in options[:4] if option.barred)
        raise Refused(cause or "You have no units left.", "Choose another action, or pass.")
    return options
