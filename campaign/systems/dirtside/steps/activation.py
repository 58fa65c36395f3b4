"""Activating a unit: one at a time, from a sealed plan, or again after winning an assault."""

import math
from collections.abc import Collection, Iterator, Mapping, Sequence
from typing import ClassVar, Literal

from campaign.kit import planning, scoring
from campaign.kit.asking import Habits, Moment
from campaign.kit.commands import PASS, WHO, Command, Given, unit_option
from campaign.kit.plans import Planned, without
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Pace, Play
from campaign.refusal import Refused
from campaign.systems.dirtside.battle import Battle, Victor
from campaign.systems.dirtside.forces import Unit
from campaign.systems.dirtside.menus import excuses, orders
from campaign.systems.dirtside.menus.orders import Action
from campaign.systems.dirtside.menus.places import toward
from campaign.systems.dirtside.menus.shots import ANY
from campaign.systems.dirtside.menus.sketch import Order, activated
from campaign.systems.dirtside.rules import nerve, objectives, sequence, withdrawal
from campaign.systems.dirtside.rules.aiming import HOLD
from campaign.systems.dirtside.steps import morale
from campaign.systems.dirtside.steps.drills import Begin, End
from campaign.table.grid import Point
from campaign.text import strong

#: In place of a unit: letting the enemy go again, and declaring the end of the game.
WAIT, DECLARE = "wait", "declare"
_STAY = "stay"


def activate(play: Play[Battle], unit: Unit, order: Order) -> None:
    """Push the steps of one activation."""
    unit.activated = True
    play.then(Begin(unit=unit.id), *order, End(unit=unit.id))


def declare(play: Play[Battle], side: int) -> None:
    """End the game at one side's word."""
    name = play.state.sides[side].name
    play.tell("declare", f"{strong(name)} declares the end, and the markers are turned over.")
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
        return "Activate a unit."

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
            form.say(f"{option.label}. {option.note}.")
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
            play.tell("done", f"{name} will activate no more units in this turn.", brief="")

    def instead(self, view: Battle, unit: Unit, planned: Planned | None) -> Iterator[Draft]:
        yield from ({"action": action} for action in ("recover", "withdraw"))
        if planned and planned.fallback == "best":
            yield from _next_best(view, planned)
        if planned.fallback != "nothing" if planned else not unit.hidden:
            yield {"action": "fire"}

    def _explain(self, play: Play[Battle], stuck: Collection[str]) -> None:
        """Tell the side why the orders of some units have come to nothing."""
        view = play.state.view(self.side)
        for order in (o for o in view.sides[self.side].plan.orders if o.unit in stuck):
            excuse = self.excuse(view, view.unit(order.unit), order)
            play.tell("fallback", excuse, to=self.side, unit=order.unit)

    def excuse(self, view: Battle, unit: Unit, order: Planned | None) -> str:
        if order is None:
            return ""
        why = excuses.why_not(view, unit, order.draft, self.essentials)
        return f"{unit.label} cannot follow its order. {why}".strip()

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
        play.tell("pass", f"{play.state.sides[self.side].name} passes.", brief="")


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


def _next_best(view: Battle, planned: Planned) -> Iterator[Draft]:
    """Yield an order with another target, then with a shorter move, and then with less in it."""
    draft, onward = planned.draft, toward(planned.ends_at)
    action = draft["action"]
    if action == "assault" and not view.able(draft["target"]):
        yield {"action": action}
    if action in ("assault", "regroup"):
        yield from [{"action": "move-fire", "to": onward}] * bool(planned.arrows)
        return
    ways, named = [draft], draft.get("target", ANY) not in (ANY, HOLD)
    if "to" in draft:
        ways.append(without(draft, "distance") | {"to": onward})
    for way in ways:
        yield from [way] * (way is not draft)
        yield from [way | {"target": ANY}] * named
    if action == "load":
        yield {"action": action, "when": "here"}
    if "to" in draft and action != "move":
        for simpler in ("move-fire", "move"):
            yield from (without(way, "target") | {"action": simpler} for way in ways)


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


class FollowThrough(Moment[Battle, tuple[str, Order]]):
    """A unit that has won an assault may try for a whole extra activation."""

    kind: Literal["follow-through"] = "follow-through"
    subject = "following an assault through"
    victor: Victor

    def prompt(self, view: Battle, side: int) -> str:
        unit, threat = view.unit(self.victor.unit), self._threat
        needs = f"over {unit.leadership + threat.level} on a {nerve.quality_die(unit.quality)}"
        return f"{unit.label} has won. It can follow through if it rolls {needs}."

    def menu(self, form: Form, view: Battle, side: int) -> tuple[str, Order]:
        unit = view.unit(self.victor.unit)
        sketch = activated(view, unit, planning=False, onward=_nearest_objective(view, unit))
        stay: Option[Action | None] = Option(_STAY, "Occupy the position", None)
        onward = form.once(orders.action_options, sketch, ("move-fire", "move", "assault"))
        wanted = view.stance(unit, "follow")
        usual = next((o.key for o in onward if o.key == wanted and not o.barred), _STAY)
        form.focus = unit.id
        action = form.one(Question("action", "Action", "What does it do?", usual), [stay, *onward])
        if action is None:
            form.say(f"{unit.label} stays in the position.")
            return _STAY, []
        action.ask(form, sketch)
        return "move-fire", sketch.steps

    def habits(self, view: Battle, order: tuple[str, Order]) -> Habits:
        return [(self.victor.unit, "follow", order[0])]

    def apply(self, play: Play[Battle], orders: Mapping[int, tuple[str, Order]]) -> None:
        unit, (_, order) = play.state.unit(self.victor.unit), orders[self.side]
        if order and morale.reaction_test(play, unit, self._threat, "goes on", "stays put"):
            activate(play, unit, order)

    @property
    def _threat(self) -> nerve.Threat:
        return nerve.of_following(destroyed=self.victor.destroyed)


def _nearest_objective(view: Battle, unit: Unit) -> Point:
    """Return the nearest marker that its side has yet to take, or else the enemy's baseline."""
    wanted = (marker.at for marker in view.markers if marker.holder != unit.side)
    return min(wanted, key=lambda at: math.dist(at, unit.at), default=view.front(unit.side))
