"""Activating a unit: one at a time, or from a sealed plan."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import ClassVar, Literal

from campaign.kit import planning, scoring
from campaign.kit.commands import PASS, WHO, Command, Given, unit_option
from campaign.kit.plans import Planned
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Pace, Play
from campaign.refusal import Refused
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.forces import Unit
from campaign.systems.dirtside.menus import excuses, orders
from campaign.systems.dirtside.menus.sketch import Order, activated
from campaign.systems.dirtside.rules import objectives, sequence, withdrawal
from campaign.systems.dirtside.steps.adapting import next_best
from campaign.systems.dirtside.steps.drills import Begin, End
from campaign.text import counted, strong

#: In place of a unit: letting the enemy go again, and declaring the end of the game.
WAIT, DECLARE = "wait", "declare"
_SAID = {WAIT: "You let the enemy go", PASS: "You end your turn", DECLARE: "You declare the end"}


def activate(play: Play[Battle], unit: Unit, order: Order) -> None:
    """Push the steps of one activation."""
    unit.activated = True
    play.then(Begin(unit=unit.id), *order, End(unit=unit.id))


def declare(play: Play[Battle], side: int) -> None:
    """End the game at one side's word."""
    name = strong(play.state.sides[side].name)
    play.tell("declare", f"The end is declared by {name}, and the markers are turned over.")
    scoring.finish(play)


def prospects(view: Battle, side: int) -> str:
    """Return what a side knows of how declaring the end would turn out."""
    sure = objectives.least_lead(view, side) >= view.winning_margin
    return f"The markers are turned over. You {'are sure to' if sure else 'may not'} win"


class Activate(Command[Battle, Unit, Order]):
    """A side activates one unit, passes, or ends its turn."""

    kind: Literal["activate"] = "activate"

    shortcuts: ClassVar[Mapping[str, Draft]] = {**Command.shortcuts, "fire": {"action": "fire"}}
    essentials = (*Command.essentials, "who")
    passing = "Your other units keep watch for opportunity fire"

    def prompt(self, view: Battle, side: int) -> str:
        left = counted(len(self.ready(view)), "unit")
        return f"Your go: activate one unit. You have {left} left."

    def ready(self, view: Battle) -> Sequence[Unit]:
        return [unit for unit in view.force(self.side) if not unit.activated]

    def asks(self, public: Battle, own: Battle, side: int, pace: Pace) -> bool:
        """It is asked even if it has only dummies left, or the enemy would know."""
        return not self.follows_a_plan(own)

    def menu(self, form: Form, view: Battle, side: int) -> Given | None:
        if self.follows_a_plan(view):
            return super().menu(form, view, side)
        options: list[Option[Unit | str]] = [unit_option(view, unit) for unit in self.ready(view)]
        options += _words(view, side)
        chosen = form.one(Question(WHO.key, WHO.title, WHO.prompt, PASS), options)
        if isinstance(chosen, str):
            option = next(option for option in options if option.key == chosen)
            form.say(f"{_SAID[chosen]}. {option.note}.")
            return None if chosen == PASS else Given(chosen, [])
        form.focus = chosen.id
        return Given(chosen.id, self.ask_order(form, view, chosen))

    def ask_order(self, form: Form, view: Battle, unit: Unit) -> Order:
        return orders.ask_order(form, activated(view, unit, planning=False))

    def apply(self, play: Play[Battle], orders: Mapping[int, Given | None]) -> None:
        given = orders[self.side]
        if given and given.unit == DECLARE:
            declare(play, self.side)
        elif given and given.unit == WAIT:
            play.state.at_table = self.side
            self._wait(play)
        else:
            super().apply(play, orders)

    def carry_out(self, play: Play[Battle], unit: Unit, order: Order) -> None:
        play.state.up = 1 - self.side
        activate(play, unit, order)

    def passed(self, play: Play[Battle]) -> None:
        battle, plan = play.state, play.state.sides[self.side].plan
        if not play.asked and plan.status == "sent":
            # None of the orders that are left can be followed, so it is asked for others.
            stuck = {unit.id for unit in self.ready(battle) if not _on_watch(battle, unit)}
            self._explain(play, stuck)
            plan.orders = [order for order in plan.orders if order.unit not in stuck]
        elif not play.asked and sequence.may_pass(battle, self.side):
            self._wait(play)
        else:
            if not play.asked:
                self._explain(play, {u.id for u in self.ready(battle) if not _on_watch(battle, u)})
            battle.done += (self.side,)
            name = battle.sides[self.side].name
            play.tell("done", f"No more units of {name} will activate in this turn.", brief="")

    def instead(self, view: Battle, unit: Unit, planned: Planned | None) -> Iterator[Draft]:
        yield from ({"action": action} for action in ("recover", "withdraw"))
        if planned and planned.fallback == "best":
            yield from next_best(view, planned)
        if planned.fallback != "nothing" if planned else not unit.hidden:
            yield {"action": "fire"}

    def _explain(self, play: Play[Battle], stuck: Collection[str]) -> None:
        """Tell the side why the orders of some units have come to nothing."""
        view = play.state.view(self.side)
        for order in (o for o in view.sides[self.side].plan.orders if o.unit in stuck):
            excuse = self.excuse(view, view.unit(order.unit), order)
            play.tell("fallback", excuse, to=self.side, unit=order.unit)

    def objection(self, view: Battle, unit: Unit, order: Planned) -> str:
        why = excuses.why_not(view, unit, order.draft, self.essentials)
        return "It" + why.removeprefix(unit.label) if why.startswith(f"{unit.label} ") else why

    def follows_a_plan(self, view: Battle) -> bool:
        plan = view.sides[self.side].plan
        if plan.status == "sent":
            return any(plan.order_for(u.id) and not _on_watch(view, u) for u in self.ready(view))
        return plan.status == "sealed"

    def from_the_plan(self, view: Battle) -> Iterator[Given]:
        """Those on watch fire only when nothing else can be done, not even passing."""
        watchers = []
        for given in super().from_the_plan(view):
            if _on_watch(view, view.unit(given.unit)):
                watchers.append(Given(given.unit, given.order))
            else:
                yield given
        if view.sides[self.side].plan.status == "sealed" and not sequence.may_pass(view, self.side):
            yield from watchers

    def _wait(self, play: Play[Battle]) -> None:
        play.state.up = 1 - self.side
        play.tell("pass", f"The go is passed up by {play.state.sides[self.side].name}.", brief="")


def _on_watch(view: Battle, unit: Unit) -> bool:
    fit = not unit.panicked and not withdrawal.compelled(view, unit)
    return fit and sequence.keeps_watch(view, unit)


def _words(view: Battle, side: int) -> Iterator[Option[str]]:
    """Yield what a side can say in place of activating a unit."""
    outnumbers = Refused(
        "You may pass only with fewer units left to activate than the enemy.",
        "Activate one, or end your turn.",
    )
    bar = None if sequence.may_pass(view, side) else outnumbers
    yield Option(WAIT, "Let the enemy go", WAIT, "You activate again after that", barred=bar)
    yield Option(PASS, "End your turn", PASS, Activate.passing, ("done", "end"))
    early = Refused("You do not hold the markers to declare the end.", "/rule objectives has them.")
    bar = None if objectives.may_declare(view, side) else early
    yield Option(DECLARE, "Declare the game over", DECLARE, prospects(view, side), barred=bar)


class Planning(planning.Planning[Battle, Unit]):
    """Each side lists its activations, in order."""

    shortcuts: ClassVar[Mapping[str, Draft]] = Activate.shortcuts
    fallbacks = (
        Option("best", "Do what it can", "best", "Get as near as it can, and take other targets"),
        Option("fire", "Stay, and fire", "fire"),
        Option("nothing", "Do nothing", "nothing"),
    )
    otherwise = "A unit with no order keeps watch, and fires after the others if it has a shot."

    def prompt(self, view: Battle, side: int) -> str:
        lines = [super().prompt(view, side)]
        if sequence.chooser(view) == side:
            start = view.force_stance(side, "start")
            lines.append(f"With fewer units, you will go {start}. /stance changes that.")
        if objectives.may_declare(view, side):
            lines.append("You may declare the end of the game. Set that with /stance, and seal.")
        return "\n".join(lines)

    def ready(self, view: Battle, side: int) -> Sequence[Unit]:
        return view.force(side)

    def sketch(self, form: Form, view: Battle, unit: Unit) -> None:
        orders.ask_order(form, activated(view, unit, planning=True))
