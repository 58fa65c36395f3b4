"""Planning a turn by post. Nothing in a plan is resolved, or seen, until it is sealed or sent."""

from abc import abstractmethod
from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Generic, Literal

from campaign.kit import plans
from campaign.kit.battle import AnyBattle, B, Battle
from campaign.kit.commands import PASS, WHO, unit_option
from campaign.kit.pieces import U
from campaign.kit.plans import Plan, Planned
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Ask, Pace, Play
from campaign.table.grid import Point
from campaign.text import plain

Move = Literal["seal", "send", "change"]

SEAL: Option[Move] = Option(PASS, "Seal the turn", "seal", "It is then played out", ("done", "end"))
SEND: Option[Move] = Option(
    "send", "Send these first", "send", "See the result, then go on", delays=True
)
CHANGE: Option[Move] = Option("change", "Reorder or remove", "change")
FALLBACK = Question("fallback", "If it cannot", "If that is no longer possible?", preset=True)


def invite(play: Play[Any], *sides: int) -> None:
    """By post, have one side or both plan the turn before anything else is done."""
    play.state.planners = sides if play.pace == "post" else ()
    if len(play.state.planners) > 1:
        play.tell("plan", "Both sides now plan the turn.")


class Planning(Ask[B, Plan], Generic[B, U]):
    """A side adds to its plan, changes it, or lets it go. If both plan, neither waits to."""

    kind: Literal["planning"] = "planning"

    apart: ClassVar[bool] = True
    shortcuts: ClassVar[Mapping[str, Draft]] = {"activate": {}, "pass": {"unit": PASS}}
    #: What an order may fall back on, the usual thing first. See `Command.instead`.
    fallbacks: ClassVar[Sequence[Option[str]]]
    #: What a unit with no order does.
    otherwise: ClassVar[str]

    @abstractmethod
    def ready(self, view: B, side: int) -> Sequence[U]:
        """Return the side's units that can be given an order in this turn."""

    @abstractmethod
    def sketch(self, form: Form, view: B, unit: U) -> None:
        """Ask all that a unit will do, by the keys that its commands read, and say and draw it."""

    def sides(self, public: B) -> Sequence[int]:
        return public.planners

    def asks(self, public: B, own: B, side: int, pace: Pace) -> bool:
        return True

    def prompt(self, view: B, side: int) -> str:
        intro = "Give each unit its order, and then seal the turn."
        return "\n".join([intro, *plans.listing(view.sides[side].plan.orders)])

    def unplanned(self, view: B, side: int) -> list[U]:
        return [u for u in self.ready(view, side) if not view.sides[side].plan.order_for(u.id)]

    def foreseen(self, view: B, side: int, before: str | None = None) -> B:
        """Return the battle as it will be if the plan goes well, up to some unit's place in it."""
        for order in view.sides[side].plan.orders:
            if order.unit == before:
                break
            if unit := view.able(order.unit):
                view = view.with_unit(unit.imagined(order.ends_at))
        return view

    def menu(self, form: Form, view: B, side: int) -> Plan:
        plan, ready = view.sides[side].plan, self.ready(view, side)
        options: list[Option[U | Move]] = [unit_option(view, u) for u in self.unplanned(view, side)]
        options += [SEAL, SEND, CHANGE] if plan.orders else [SEAL]
        options += [
            Option(unit.id, unit.label, unit, f"Now: {order.summary}", unit.names)
            for unit in ready
            if (order := plan.order_for(unit.id))
        ]
        chosen = form.one(Question(WHO.key, WHO.title, WHO.prompt, PASS), options)
        if not isinstance(chosen, str):
            return Plan(orders=self._with_an_order(form, view, chosen))
        if chosen == "change":
            return Plan(orders=ask_change(form, view, plan.orders))
        form.summary += plans.listing(plan.orders)
        if chosen == "send":
            form.say("These are carried out, and then you are asked for more.")
            return Plan(orders=plan.orders, status="sent")
        form.say(f"You seal the turn. {self.otherwise}")
        return Plan(orders=plan.orders, status="sealed")

    def apply(self, play: Play[B], orders: Mapping[int, Plan]) -> None:
        battle, [(side, plan)] = play.state, orders.items()
        force = battle.sides[side]
        force.plan = plan.model_copy(update={"orders": list(plan.orders)})
        if plan.status != "drafting":
            battle.planners = tuple(other for other in battle.planners if other != side)
            battle.at_table = _at_the_table(battle)
        if plan.status == "sealed":
            play.tell("seal", f"The orders of {force.name} are sealed.", brief="")

    def take_back(self, now: B, earlier: B, side: int) -> None:
        now.sides[side].plan = earlier.sides[side].plan

    def _with_an_order(self, form: Form, view: B, unit: U) -> list[Planned]:
        form.focus = unit.id if unit.position else unit.aboard
        self.sketch(form, self.foreseen(view, unit.side, unit.id), unit)
        moves = [arrow for arrow in form.arrows if arrow.kind == "plan"]
        order = Planned(
            unit=unit.id,
            draft={answer.field.key: answer.text for answer in form.answers},
            summary=plain(" ".join(form.summary)),
            arrows=tuple(form.arrows),
            ends_at=moves[-1].points[-1] if moves else _resting_place(view, unit),
            fallback=form.one(FALLBACK, self.fallbacks),
        )
        return view.sides[unit.side].plan.with_order(order)


def _resting_place(view: Battle[U], unit: U) -> Point:
    """Return where a unit that does not move will be. One in reserve is beyond its own edge."""
    if unit.position or unit.aboard:
        return view.whereabouts(unit)
    return view.table.middle(view.sides[unit.side].edge)


def _at_the_table(battle: AnyBattle) -> int | None:
    """Return the side that plays the turn out. Sealing last earns no side that place."""
    if battle.planners:
        return None
    by_status = {force.plan.status: side for side, force in enumerate(battle.sides)}
    return by_status.get("sent", by_status.get("drafting"))


def ask_change(form: Form, view: Any, orders: Sequence[Planned], fixed: int = 0) -> list[Planned]:
    """Ask for an order to move or remove, and return the plan's orders as that leaves them.

    So many at the head of the plan are `fixed` there.
    """
    options = [
        Option(unit.id, unit.label, order, order.summary, unit.names)
        for order in orders
        if (unit := view.find(order.unit))
    ]
    order = form.one(Question("planned", "Order", "Whose order?"), options)
    rest = [other for other in orders if other is not order]
    changes = [
        Option(str(n + 1), f"Make it number {n + 1}", [*rest[:n], order, *rest[n:]])
        for n, other in enumerate(orders)
        if other is not order and min(n, orders.index(order)) >= fixed
    ]
    changes.append(Option("remove", "Remove it", rest))
    changed = form.one(Question("change", "Change", "What becomes of it?"), changes)
    form.summary += plans.listing(changed) or ["The plan is then empty."]
    return changed
