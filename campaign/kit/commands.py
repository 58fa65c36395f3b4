"""Giving units their orders: one at a time, or from a plan that has been sealed."""

from abc import abstractmethod
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, ClassVar, Generic

from campaign.kit import cards, plans
from campaign.kit.battle import AnyBattle, B
from campaign.kit.pieces import U
from campaign.kit.plans import Planned
from campaign.referee.event import SEALED_ORDERS
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Ask, Order, Pace, Play

PASS = "pass"
WHO = Question("unit", "Unit", "Which unit?")


@dataclass(frozen=True)
class Given:
    """A unit's order, and what its side is told if that is not what it had planned."""

    unit: str
    order: Any
    excuse: str = ""


class Command(Ask[B, Given | None], Generic[B, U, Order]):
    """A side gives one unit its order, or passes. A plan that has been let go answers for it."""

    kind: str
    side: int

    shortcuts: ClassVar[Mapping[str, Draft]] = {"activate": {}, "pass": {"unit": PASS}}
    #: A planned order is the same order as long as these answers stand. Its details may give way.
    essentials: ClassVar[tuple[str, ...]] = ("action", "to", "distance", "target")
    #: What passing means.
    passing: ClassVar[str] = "Your other units do nothing"

    @abstractmethod
    def ready(self, view: B) -> Sequence[U]:
        """Return the side's units that can be given an order now."""

    @abstractmethod
    def ask_order(self, form: Form, view: B, unit: U) -> Order:
        """Ask what a unit does, and say it."""

    @abstractmethod
    def carry_out(self, play: Play[B], unit: U, order: Order) -> None:
        """Do it, or push the steps that will. The unit must then no longer be ready."""

    @abstractmethod
    def passed(self, play: Play[B]) -> None:
        """Note that the side gives no more of these orders in this turn."""

    @abstractmethod
    def instead(self, view: B, unit: U, planned: Planned | None) -> Iterator[Draft]:
        """Yield what a unit tries when its planned order is impossible, or it was given none."""

    def sides(self, public: B) -> Sequence[int]:
        return [self.side]

    def asks(self, public: B, own: B, side: int, pace: Pace) -> bool:
        return bool(self.ready(own)) and not self.follows_a_plan(own)

    def menu(self, form: Form, view: B, side: int) -> Given | None:
        if self.follows_a_plan(view):
            return next(self.from_the_plan(view), None)
        options: list[Option[U | None]] = [unit_option(view, unit) for unit in self.ready(view)]
        options.append(Option(PASS, "Pass", None, self.passing, ("done", "end")))
        question = Question(WHO.key, WHO.title, WHO.prompt, PASS)
        if (unit := form.one(question, options)) is None:
            form.say(f"You pass. {self.passing}.")
            return None
        form.focus = unit.id if unit.position else unit.aboard
        return Given(unit.id, self.ask_order(form, view, unit))

    def apply(self, play: Play[B], orders: Mapping[int, Given | None]) -> None:
        battle, given = play.state, orders[self.side]
        if play.asked:
            battle.at_table = self.side
        elif battle.sides[self.side].plan.status != "drafting":
            play.tell(SEALED_ORDERS, "", to=self.side)
        if given is None:
            self.passed(play)
            return
        if given.excuse:
            play.tell("fallback", given.excuse, to=self.side, unit=given.unit)
        self.carry_out(play, battle.unit(given.unit), given.order)

    def follows_a_plan(self, view: B) -> bool:
        """Return whether the side's plan answers for it now."""
        plan = view.sides[self.side].plan
        if plan.status == "sent":
            return any(plan.order_for(unit.id) for unit in self.ready(view))
        return plan.status == "sealed"

    def from_the_plan(self, view: B) -> Iterator[Given]:
        """Yield the orders that could be followed now: those planned first, in their order."""
        plan, ready = view.sides[self.side].plan, {unit.id: unit for unit in self.ready(view)}
        planned = [order.unit for order in plan.orders if order.unit in ready]
        for unit in (ready[unit_id] for unit_id in dict.fromkeys([*planned, *ready])):
            menu, order = partial(self.ask_order, view=view, unit=unit), plan.order_for(unit.id)
            if order and (page := plans.attempt(menu, order.draft, self.essentials)):
                yield Given(unit.id, page.order)
            for draft in self.instead(view, unit, order):
                if page := plans.attempt(menu, draft, self.essentials):
                    yield Given(unit.id, page.order, self.excuse(view, unit, order))

    def excuse(self, view: B, unit: U, order: Planned | None) -> str:
        """Return why a unit does not do what was planned for it."""
        if order is None:
            return ""
        return f"{unit.label} cannot follow its order. {self.objection(view, unit, order)}".strip()

    def objection(self, view: B, unit: U, order: Planned) -> str:
        """Return what stands in the way of a planned order, as a sentence."""
        menu = partial(self.ask_order, view=view, unit=unit)
        return plans.objection(menu, order.draft, self.essentials)


def unit_option(view: AnyBattle, unit: U) -> Option[U]:
    """Return a unit as a choice."""
    return Option(unit.id, unit.label, unit, partial(cards.summary, view, unit), unit.names)
