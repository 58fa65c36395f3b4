"""The questions that come up in the middle of things."""

from collections.abc import Iterable, Mapping
from typing import Any, ClassVar, Generic

from pydantic import JsonValue

from campaign.kit import asking
from campaign.referee import step
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Ask, Order, Pace
from campaign.systems.platoon_scale.battle import Battle

NO = "no"
#: Whatever can go on the stack.
Next = step.Step[Battle] | Ask[Battle, Any]


class Step(step.Step[Battle]):
    """One piece of a procedure."""


class Moment(asking.Moment[Battle, Order], Generic[Order]):
    """A question about one unit."""

    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}, "pass": {"action": NO}}
    unit: str

    def minor(self, public: Battle) -> bool:
        """Return whether it is so small a matter that it is asked only at `live`, or on request."""
        return False

    def asks(self, public: Battle, own: Battle, side: int, pace: Pace) -> bool:
        wanted = pace == "live" or self.kind in own.sides[side].insists or not self.minor(public)
        return wanted and super().asks(public, own, side, pace)

    def choose(
        self, form: Form, view: Battle, prompt: str, options: Iterable[Option[Order]], usual: object
    ) -> Order:
        """Ask for one of some options, and say it. The usual one is given by its key.

        In a minor matter it is chosen already, so one tap confirms it or makes it a standing order.
        """
        unit, offered = view.unit(self.unit), list(options)
        form.focus = unit.id if unit.position else None
        default = next((option.key for option in offered if option.key == str(usual)), None)
        question = Question("action", "Choice", prompt, default, preset=self.minor(view))
        chosen = form.one(question, offered)
        form.say(f"{unit.label}: {form.answers[-1].label}.")
        return chosen


class Stance(Moment[JsonValue]):
    """A question whose answers are just the choices of the standing order of its own name."""

    question: ClassVar[str]
    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}, "pass": {}}

    def menu(self, form: Form, view: Battle, side: int) -> JsonValue:
        usual = view.stance(view.unit(self.unit), self.kind)
        return self.choose(form, view, self.question, view.topics[self.kind].choices, usual)

    def habits(self, view: Battle, order: JsonValue) -> Iterable[tuple[str, str, JsonValue]]:
        return [(self.unit, self.kind, order)]
