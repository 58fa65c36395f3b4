"""Opportunity fire: a unit that has not acted gives up its activation to fire at a mover."""

from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

from campaign.kit.asking import UnitMoment
from campaign.kit.tactics import Candidate
from campaign.kit.topics import Topics, topic
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced.sequence import call_the_platoon
from campaign.systems.fast_and_dirty.battle import ACTIVATIONS, Battle
from campaign.systems.fast_and_dirty.cases import Case, Journey, Shot
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.menus.sketch import Action, Sketch
from campaign.systems.fast_and_dirty.orders import Deed, Order
from campaign.systems.fast_and_dirty.rules import aiming, shooting, sight
from campaign.systems.fast_and_dirty.rules.aiming import Aim
from campaign.systems.fast_and_dirty.rules.movement import RETIRE
from campaign.systems.fast_and_dirty.steps import acting
from campaign.systems.fast_and_dirty.steps.firing import Fire
from campaign.systems.fast_and_dirty.steps.moving import Stop
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.systems.fast_and_dirty.wording import prospect
from campaign.table import paths
from campaign.text import inches

_WATCH = "watch"
_ANY_RANGE = ("any", "eager")


def _watching(battle: Battle, unit: Unit) -> bool:
    """One that is to be held back later in its side's plan is watching already."""
    planned = battle.sides[unit.side].plan.order_for(unit.id)
    willing = unit.held_back or (planned and planned.draft.get("action") == _WATCH)
    willing = willing or battle.stance(unit, "opportunity") in ("always", "eager")
    return bool(unit.goes > 0 and willing and not points.INERT(Case(battle, unit)))


def _shots(battle: Battle, unit: Unit, mover: Unit) -> list[Shot]:
    seen = sight.sees(battle, unit, mover)
    shots = Aim(battle, unit.but(pace="", moved=0), "opportunity").volley(mover) if seen else []
    return [shot for shot in shots if not shooting.endangered(shot)]


def _openings(journey: Journey) -> Iterator[Stop]:
    """Each fires when the mover is first in close range, or else when it is nearest."""
    battle, mover = journey.battle, journey.unit
    turning = len(journey.path) < 2 and not mover.moved
    if battle.phase != ACTIVATIONS or journey.pace == RETIRE or mover.hidden or turning:
        return
    marks = paths.strides(journey.path)
    for unit in (enemy for enemy in battle.enemies(mover) if _watching(battle, enemy)):
        there = {mark: mover.imagined(paths.point_at(journey.path, mark)) for mark in marks}
        chances = [(m, shots[0]) for m in marks if (shots := _shots(battle, unit, there[m]))]
        close = [mark for mark, shot in chances if shot.band in ("base", "close")]
        if close or (chances and battle.stance(unit, "opportunity") in _ANY_RANGE):
            mark = close[0] if close else min(chances, key=lambda chance: chance[1].range)[0]
            yield Stop(
                mark,
                f"watched by {unit.id}",
                [Opportunity(side=unit.side, unit=unit.id, target=mover.id)],
            )


class Opportunity(UnitMoment[Battle, bool]):
    """An enemy's move has stopped where a unit could fire at it."""

    kind: Literal["opportunity"] = "opportunity"
    subject = "opportunity fire"
    shortcuts: ClassVar[Mapping[str, Draft]] = {
        "react": {},
        "fire": {"action": "fire"},
        "pass": {"action": "hold"},
    }

    target: str

    def prompt(self, view: Battle, side: int) -> str:
        unit, mover = view.unit(self.unit), view.unit(self.target)
        return f"{mover.label} is moving, {inches(unit.range_to(mover))} from {unit.label}."

    def menu(self, form: Form, view: Battle, side: int) -> bool:
        unit, mover = view.unit(self.unit), view.unit(self.target)
        shots, form.focus = _shots(view, unit, mover), unit.id
        options = [Option("fire", "Fire", True, f"Its whole activation. {prospect(shots)}")] * bool(
            shots
        )
        fires = form.one(
            Question("action", "Action", "What does it do?"),
            [*options, Option("hold", "Let it pass", False)],
        )
        form.say(f"{unit.label} {'fires at' if fires else 'ignores'} {mover.label}.")
        return fires

    def apply(self, play: Play[Battle], orders: Mapping[int, bool]) -> None:
        if orders[self.side]:
            fire = Fire(unit=self.unit, target=self.target, occasion="opportunity")
            acting.activate(
                play, play.state.unit(self.unit), Order("opportunity", (fire,), reflex=True)
            )


class HoldBack(Deed):
    """A unit lets its go pass, and keeps its activation for opportunity fire."""

    kind: Literal["hold-back"] = "hold-back"

    def run(self, play: Play[Battle]) -> None:
        unit = play.state.unit(self.unit)
        unit.held_back = True
        call_the_platoon(play.state, unit)
        play.tell(
            "hold-back",
            f"{unit.label} is held back for opportunity fire.",
            to=play.state.audience(unit),
        )


def _ask(form: Form, sketch: Sketch) -> Sketch:
    unit = sketch.unit
    far = "any" if sketch.view.stance(unit, "opportunity") in _ANY_RANGE else "close"
    form.say(f"{unit.label} waits for an enemy to move at {far} range. /stance changes the range.")
    return sketch.after(HoldBack(unit=unit.id))


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    if prospect.unit.position and not prospect.unit.marker:
        yield Candidate(prospect.standing(prospect.unit) + 0.3, {"action": _WATCH})


_HOLD_BACK = Action(
    _WATCH,
    "Hold back",
    "For opportunity fire at an enemy that moves",
    lambda sketch: aiming.cannot_fire(sketch.view, sketch.unit),
    _ask,
    ("overwatch", "opportunity"),
    activates=False,
)
RULES = (
    rule(
        "Opportunity fire",
        points.ACTIONS.has(_HOLD_BACK),
        points.STOPS.gives(_openings),
        points.IDEAS.gives(_ideas),
        when=lambda battle: battle.options.opportunity,
    ),
)
TOPICS: Topics = {
    "opportunity": topic(
        "Opportunity fire",
        ("close", "If held back, at close range"),
        ("any", "If held back, at any range"),
        ("always", "If it has not acted, at close range"),
        ("eager", "If it has not acted, at any range"),
    ).only(lambda view, side: view.options.opportunity),
}
