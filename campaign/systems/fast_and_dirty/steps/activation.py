"""Choosing the next unit and its order: at once, or in a plan for the whole turn."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, Literal

from campaign.kit import planning
from campaign.kit.commands import PASS, Command
from campaign.kit.plans import Planned
from campaign.referee.menu import Draft, Form, Option, by_default, walk
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.menus.orders import ask_order
from campaign.systems.fast_and_dirty.orders import Order
from campaign.systems.fast_and_dirty.steps import acting
from campaign.systems.fast_and_dirty.steps.adapting import adaptations, own_devices
from campaign.text import counted, listed

_SHORTCUTS: Mapping[str, Draft] = {
    "activate": {},
    "fire": {"action": "fire"},
    "firstaid": {"action": "aid"},
    "pass": {"unit": PASS},
}
_LEFT_ALONE = "stay put, and fire if they can"


def waiting(battle: Battle, side: int) -> list[Unit]:
    """Return a side's units that have an activation left in this turn."""
    own = (u for u in battle.units if u.side == side and u.goes > 0 and not (u.held_back or u.fate))
    cases = (Case(battle, unit) for unit in own)
    return [
        c.unit for c in cases if (c.unit.position or points.IN_RESERVE(c)) and not points.INERT(c)
    ]


def ready(battle: Battle, side: int) -> list[Unit]:
    """Return those that could be the next to activate."""
    return [unit for unit in waiting(battle, side) if not battle.called or unit.id in battle.called]


class Activate(Command[Battle, Unit, Order]):
    """The side whose go it is picks a unit, and gives it an order."""

    kind: Literal["activate"] = "activate"
    shortcuts: ClassVar[Mapping[str, Draft]] = _SHORTCUTS
    essentials: ClassVar[tuple[str, ...]] = (
        "action",
        "to",
        "distance",
        "target",
        "vehicle",
        "passenger",
        "then",
    )
    passing: ClassVar[str] = f"Your other units {_LEFT_ALONE}"

    def prompt(self, view: Battle, side: int) -> str:
        if view.called:
            return f"It is the go of {listed((unit.label for unit in self.ready(view)), 'or')}."
        if view.seized == side:
            return "You have seized the initiative. The unit that you choose will act again."
        return (
            f"Your go: activate one unit. You have {counted(len(self.ready(view)), 'unit')} left."
        )

    def ready(self, view: Battle) -> Sequence[Unit]:
        return ready(view, self.side)

    def ask_order(self, form: Form, view: Battle, unit: Unit) -> Order:
        return ask_order(form, view, unit)

    def carry_out(self, play: Play[Battle], unit: Unit, order: Order) -> None:
        take_go(play, unit, order)

    def passed(self, play: Play[Battle]) -> None:
        play.state.passed += (self.side,)

    def instead(self, view: Battle, unit: Unit, planned: Planned | None) -> Iterator[Draft]:
        if planned and planned.fallback == "adapt":
            yield from adaptations(unit, planned)
        yield from own_devices(unit)


class Planning(planning.Planning[Battle, Unit]):
    """By post, each side lines up its units' orders, and the referee takes them in turn."""

    shortcuts: ClassVar[Mapping[str, Draft]] = _SHORTCUTS
    fallbacks: ClassVar[Sequence[Option[str]]] = (
        Option(
            "adapt", "Do what it can", "adapt", "Go as far as it can, and fire at the next best"
        ),
        Option("nothing", "Stay put", "nothing", "And fire if it can"),
    )
    otherwise: ClassVar[str] = f"Units with no order {_LEFT_ALONE}."

    def prompt(self, view: Battle, side: int) -> str:
        first = view.up if view.seized is None else view.seized
        turns = f"The sides act in turn, a unit at a time, and {view.sides[first].name} will start."
        turns += " Its first unit acts twice." * (view.seized is not None)
        drawn = "The cards will decide the order in which units act."
        return f"{drawn if view.options.cards else turns} {super().prompt(view, side)}"

    def ready(self, view: Battle, side: int) -> Sequence[Unit]:
        return waiting(view, side)

    def sketch(self, form: Form, view: Battle, unit: Unit) -> None:
        ask_order(form, view, unit, ahead=True)


def take_go(play: Play[Battle], unit: Unit, order: Order) -> None:
    """Activate a unit as its side's go. One that was seized costs the unit and its side nothing."""
    battle = play.state
    if battle.seized == unit.side and not battle.called:
        battle.seized = None
        unit.goes += order.activates
    elif not battle.called:
        battle.up = 1 - unit.side
    battle.called = ()
    acting.activate(play, unit, order)


def leave_to_itself(play: Play[Battle], unit: Unit) -> None:
    """Activate a unit whose side has passed."""
    view = play.state.view(unit.side)
    draft = next(iter(own_devices(unit)))
    page = walk(
        lambda form: ask_order(form, view, unit),
        draft,
        choose=lambda field: "hold" if field.key == "action" else by_default(field),
        forgiving=True,
    )
    assert page.order is not None
    take_go(play, unit, page.order)
