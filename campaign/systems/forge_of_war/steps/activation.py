"""Trying a unit: its roll, and what comes of it."""

from collections.abc import Iterator, Mapping, Sequence
from typing import ClassVar, Literal

from campaign.kit import planning
from campaign.kit.commands import PASS, Command
from campaign.kit.plans import Planned
from campaign.referee.menu import Draft, Form, Option, by_default, walk
from campaign.referee.step import Play
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.menus.orders import Order, ask_order
from campaign.systems.forge_of_war.rules import command
from campaign.systems.forge_of_war.rules.values import D10, Test
from campaign.systems.forge_of_war.steps import failing
from campaign.systems.forge_of_war.steps.adapting import adaptations, own_devices
from campaign.systems.forge_of_war.steps.transport import scramble
from campaign.text import counted, strong

_SHORTCUTS: Mapping[str, Draft] = {
    "activate": {},
    "fire": {"action": "fire"},
    "pass": {"unit": PASS},
}
_LEFT_ALONE = "fight on, rally or hold, and still roll for it"
_VERBS = {"hold": "activates, and holds", "fight": "stands its ground", "disengage": "gets away"}


class Activate(Command[Battle, Unit, Order]):
    """The side with the initiative picks a unit, declares its actions and rolls for it."""

    kind: Literal["activate"] = "activate"

    shortcuts: ClassVar[Mapping[str, Draft]] = _SHORTCUTS
    essentials: ClassVar[tuple[str, ...]] = (
        *("action", "to", "distance", "target", "vehicle", "mode", "rush", "from"),
        *("then", "then.to", "then.distance", "then.target", "then.mode", "then.rush"),
    )
    passing: ClassVar[str] = f"Your other units {_LEFT_ALONE}"

    def prompt(self, view: Battle, side: int) -> str:
        return f"You have the initiative until a roll fails.\n{_chances(view, self.ready(view))}"

    def ready(self, view: Battle) -> Sequence[Unit]:
        return view.untried(self.side)

    def ask_order(self, form: Form, view: Battle, unit: Unit) -> Order:
        return ask_order(form, view, unit)

    def carry_out(self, play: Play[Battle], unit: Unit, order: Order) -> None:
        attempt(play, unit, order)

    def passed(self, play: Play[Battle]) -> None:
        play.state.passed += (self.side,)

    def instead(self, view: Battle, unit: Unit, planned: Planned | None) -> Iterator[Draft]:
        if planned and planned.fallback == "adapt":
            yield from adaptations(view, unit, planned.draft)
        if planned:
            yield own_devices(view, unit)


class Planning(planning.Planning[Battle, Unit]):
    """By post, a side lines up its units' orders. Each failed roll lets the enemy in."""

    shortcuts: ClassVar[Mapping[str, Draft]] = _SHORTCUTS
    fallbacks: ClassVar[Sequence[Option[str]]] = (
        Option("adapt", "Do what it can", "adapt", "Another target, or whichever action it can"),
        Option("nothing", "Rally or hold", "nothing"),
    )
    otherwise: ClassVar[str] = f"Units with no order {_LEFT_ALONE}."

    def prompt(self, view: Battle, side: int) -> str:
        turns = "Units roll in the order that you pick them, and each failure lets the enemy in."
        intro, *orders = super().prompt(view, side).splitlines()
        chances = _chances(view, self.unplanned(view, side))
        return "\n".join(filter(None, [f"{intro} {turns}", *orders, chances]))

    def ready(self, view: Battle, side: int) -> Sequence[Unit]:
        return view.untried(side)

    def sketch(self, form: Form, view: Battle, unit: Unit) -> None:
        ask_order(form, view, unit, ahead=True)


def _chances(view: Battle, units: Sequence[Unit]) -> str:
    """Return how sure some units are to keep the initiative, which is what decides their order."""
    chances = ", ".join(f"{u.name} {command.chance_to_act(view, u):.0%}" for u in units)
    return f"Chance to act: {chances}." if units else ""


def leave_to_itself(play: Play[Battle], unit: Unit) -> None:
    """Try a unit whose side has passed."""
    view = play.state.view(unit.side)
    page = walk(
        lambda form: ask_order(form, view, unit), own_devices(view, unit), choose=by_default
    )
    assert page.order is not None
    attempt(play, unit, page.order)


def attempt(play: Play[Battle], unit: Unit, order: Order) -> None:
    """Roll for a unit's order. If that fails, the initiative passes."""
    battle, unit.tried = play.state, True
    if order.door:
        succeeds = scramble(play, unit, order.door)
    elif order.kind == "rally":
        succeeds = _rally(play, unit)
    else:
        succeeds = (order.kind == "fight" and not unit.shattered) or _activate(play, unit, order)
    unit.triumphant = False
    if succeeds:
        unit.withdrawing = False
        unit.covering = 0 if order.kind == "hold" and unit.covering is not None else None
        unit.engaged = () if order.kind == "disengage" else unit.engaged
        play.then(*order.steps)
        return
    if not order.door:
        failing.fail(play, unit)
    battle.yielding = True


def _activate(play: Play[Battle], unit: Unit, order: Order) -> bool:
    battle = play.state
    needs = command.activation(unit, command.situation(battle, unit))
    test = Test(needs, play.dice(battle.audience(unit)).roll(D10))
    failure = "fails to disengage" if order.kind == "disengage" else "fails to activate"
    _tell(play, unit, test, _VERBS.get(order.kind, "activates") if test.passed else failure)
    return test.passed


def _rally(play: Play[Battle], unit: Unit) -> bool:
    battle = play.state
    needs = command.rally(unit, command.situation(battle, unit))
    test = Test(needs, play.dice(battle.audience(unit)).roll(D10))
    removed = command.rallied(unit, test)
    unit.markers -= removed or 0
    lasting = unit.markers and not command.removable(unit)
    left = f"{unit.markers} left" + ", for its losses" * bool(lasting)
    shed = f"rallies, and sheds {counted(removed or 0, 'marker')} ({left})"
    results = {None: "fails to rally", 0: "passes, but by too little to shed a marker"}
    _tell(play, unit, test, results.get(removed, shed))
    return removed is not None


def _tell(play: Play[Battle], unit: Unit, test: Test, result: str) -> None:
    play.tell(
        "activation",
        f"{strong(unit.label)} {test} → {strong(result)}.",
        brief="" if result.startswith("activates") else f"{unit.label} {result}.",
        to=play.state.audience(unit),
        unit=unit.id,
        needs=test.needs.total,
    )
