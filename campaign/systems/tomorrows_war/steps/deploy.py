"""Setting up: each unit to its place, in the open or in hiding."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress
from typing import Literal

from campaign.kit.deploying import PROMPT, Zone
from campaign.referee.menu import Form, Option, Question
from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Battle, Play, Step
from campaign.systems.tomorrows_war.forces import Ambush, Unit
from campaign.systems.tomorrows_war.pickers.ambush import ORDERS
from campaign.systems.tomorrows_war.procedures import airlift, custody
from campaign.systems.tomorrows_war.rules import movement
from campaign.systems.tomorrows_war.rules.posting import can_hide
from campaign.systems.tomorrows_war.steps import extras
from campaign.systems.tomorrows_war.steps.asking import Ask
from campaign.table import places
from campaign.table.grid import Point
from campaign.text import listed

_IN_THE_OPEN = "open"
_CARD = Question("card", "Opening card", "Draw a Fog of War card on turn 1?", preset=True)
_CARDS = (Option("no", "No", False), Option("yes", "Yes", True, "It may help you or harm you"))


@dataclass(frozen=True)
class Posting:
    """Where a unit starts, and its ambush order if it starts hidden."""

    unit: str
    at: Point
    ambush: Ambush | None


@dataclass(frozen=True)
class Deployment:
    """A side's postings, and whether it draws a Fog of War card on turn 1."""

    postings: Sequence[Posting]
    draws: bool


class SetUp(Step):
    """Puts down the units whose places are fixed. A unit with several draws one in secret."""

    kind: Literal["set-up"] = "set-up"
    places: dict[str, tuple[Point, ...]]

    def run(self, play: Play) -> None:
        battle = play.state
        for unit_id, choices in self.places.items():
            unit = battle.unit(unit_id)
            unit.post = choices[play.dice(unit.side).roll(len(choices)) - 1]
        for unit in battle.units:
            chooses = battle.sides[unit.side].zone and unit.fighters
            if unit.post and unit.entry and not unit.arrives:
                airlift.arrive(play, unit)
            elif unit.post and not (unit.arrives or chooses):
                custody.stand(battle, unit, unit.post)


class Deploy(Ask[Deployment]):
    """A side with a zone places its units in it. Sides that deploy together do so unseen."""

    kind: Literal["deploy"] = "deploy"
    who: tuple[int, ...]

    shortcuts = {"pass": {}}

    def sides(self, public: Battle) -> Sequence[int]:
        return self.who

    def waits(self, public: Battle, side: int) -> bool:
        return True

    def prompt(self, view: Battle, side: int) -> str:
        return "\n".join([PROMPT, *extras.secrets(view, side)])

    def menu(self, form: Form, view: Battle, side: int) -> Deployment:
        postings = []
        for unit in view.units:
            if unit.side == side and unit.post and not (unit.position or unit.arrives):
                with form.group(unit.id, unit.label):
                    posting = _ask_posting(form, view, unit.imagined(unit.post))
                postings.append(posting)
                view = view.model_copy(update={"units": [*view.units, unit.imagined(posting.at)]})
        draws = view.sides[side].opening_card
        return Deployment(postings, form.one(_CARD, _CARDS) if draws is None else draws)

    def apply(self, play: Play, orders: Mapping[int, Deployment]) -> None:
        battle = play.state
        for side, deployment in orders.items():
            battle.sides[side].opening_card = deployment.draws
            for posting in deployment.postings:
                unit = battle.unit(posting.unit)
                custody.stand(battle, unit, posting.at)
                unit.hidden, unit.ambush = posting.ambush is not None, posting.ambush or "early"
            seen = [
                f"{unit.label} at {places.describe(battle.table, unit.at)}"
                for unit in battle.force(side)
                if not unit.hidden
            ]
            name = battle.sides[side].name
            play.tell("deploy", f"{name} deployed: {listed(seen) or 'nothing is in view'}.")


def _ask_posting(form: Form, view: Battle, unit: Unit) -> Posting:
    at = form.once(_zone, view, unit).ask(form, unit.at)
    ambush = None
    if can_hide(view, unit, at):
        options: list[Option[Ambush | None]] = [*ORDERS, Option(_IN_THE_OPEN, "In view", None)]
        default = unit.ambush if unit.hidden else _IN_THE_OPEN
        ambush = form.one(Question("ambush", "Hiding", "Does it hide?", default, True), options)
    hiding = next((f", hidden: {o.label.lower()}" for o in ORDERS if o.value == ambush), "")
    arrows = wording.plan(unit, (unit.at, at)) if at != unit.at else []
    form.say(f"{unit.label} at {places.describe(view.table, at)}{hiding}.", *arrows)
    return Posting(unit.id, at, ambush)


def _zone(view: Battle, unit: Unit) -> Zone:
    return Zone(
        view.table,
        view.sides[unit.side].zone or (unit.at, unit.at),
        list(compress(view.table.features, view.ground.screens)),
        view.front(unit.side),
        movement.free_ground(view, unit),
        partial(movement.has_room, view, unit),
    )
