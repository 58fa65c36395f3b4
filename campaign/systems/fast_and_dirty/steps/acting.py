"""A unit's activation: its morale, its order, and the removal of its marker."""

from collections.abc import Iterable, Mapping
from typing import ClassVar, Literal

from pydantic import JsonValue

from campaign.kit import placing
from campaign.kit.asking import Moment
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.orders import Activation, Deed, Order
from campaign.systems.fast_and_dirty.rules import morale, movement
from campaign.systems.fast_and_dirty.rules.morale import MORALE
from campaign.systems.fast_and_dirty.rules.movement import RETIRE
from campaign.systems.fast_and_dirty.steps import testing
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.table import paths, places
from campaign.table.paths import Path
from campaign.text import inches, strong

#: See `Moment.habits`.
Habits = Iterable[tuple[str | None, str, JsonValue]]
#: The successes with which a unit acts as it is told.
STEADY = 2


def activate(play: Play[Battle], unit: Unit, order: Order) -> None:
    """Use up one of a unit's activations on an order, or on whatever it does instead."""
    battle = play.state
    if not order.activates:
        play.then(*order.steps)
        return
    unit.goes, unit.held_back = unit.goes - 1, False
    unit.pace, unit.moved, unit.stirred, unit.fired = "", 0, False, False
    unit.settle()
    if unit.hull:
        unit.hull.touched_down = False
    play.then(Finish(unit=unit.id))
    points.ACTIVATES(play, Activation(battle, unit, order))
    if unit.fate or (unit.position and not unit.fit):
        return
    successes = check_morale(play, unit) if unit.position else STEADY
    if unit.fate:
        return
    if unit.disabled:
        _repair(play, unit)
    elif successes < STEADY:
        unit.moods += ("wavering",)
        play.then(Waver(side=unit.side, unit=unit.id), *(() if unit.vehicle else order.fire))
    else:
        if unit.position and not order.reflex:
            order = points.OBEYS(play, Case(battle, unit), order)
        unit.pace, unit.moved, unit.busy = order.pace, round(order.distance, 3), order.busy
        unit.moods += ("swerving",) * bool(order.travel and len(order.travel.path) > 2)
        play.then(*order.steps)


def check_morale(play: Play[Battle], unit: Unit) -> int:
    """Test a unit's morale if it must, and return its successes. It may be gone afterwards."""
    battle = play.state
    why, unit.shaken = morale.cause(battle, unit), ""
    if not why:
        return STEADY
    if unit.inspired:
        unit.inspired = False
        play.tell(
            "inspired",
            f"{unit.label} is inspired, and passes its morale test.",
            to=battle.audience(unit),
        )
        return STEADY
    test = testing.roll(play, unit, MORALE, morale.test(battle, unit))
    stranded = unit.vehicle and bool(movement.rooted(battle, unit)) and test.successes < STEADY
    result = (
        "is abandoned" if stranded else ("routs", "wavers", "holds")[min(test.successes, STEADY)]
    )
    testing.tell(play, unit, MORALE, test, result, why)
    if stranded or not test.successes:
        placing.take_off(battle, unit, "destroyed" if stranded else "fled")
    return test.successes


def _repair(play: Play[Battle], unit: Unit) -> None:
    assert unit.hull is not None
    results = ("is running again", "stays out of action")
    unit.hull.disabled = not testing.passes(play, unit, "repair", results, dice=2, needed=2)


class Finish(Deed):
    """A unit's activation is over, and its marker comes off."""

    kind: Literal["finish"] = "finish"

    def run(self, play: Play[Battle]) -> None:
        unit = play.state.find(self.unit)
        if unit is None or unit.fate:
            return
        points.FINISHES(play, Case(play.state, unit))
        unit.marker, unit.jammed, unit.fired_on_by = "", False, ()
        unit.settle()


class Hold(Deed):
    """A unit does nothing."""

    kind: Literal["hold"] = "hold"

    def run(self, play: Play[Battle]) -> None:
        if unit := play.state.able(self.unit):
            did = "keeps its head down" if unit.marker == "pinned" else "holds"
            play.tell("hold", f"{unit.label} {did}.", to=play.state.audience(unit), unit=unit.id)


class Waver(Moment[Battle, Path | None]):
    """A unit with one success for morale falls back, or stays if it may."""

    kind: Literal["waver"] = "waver"
    subject = "falling back"
    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}}

    unit: str

    def waits(self, public: Battle, side: int) -> bool:
        return public.find(self.unit) is not None and super().waits(public, side)

    def prompt(self, view: Battle, side: int) -> str:
        return f"{strong(view.unit(self.unit).label)} wavers."

    def menu(self, form: Form, view: Battle, side: int) -> Path | None:
        unit = view.unit(self.unit)
        form.focus = unit.id
        held = movement.rooted(view, unit) or morale.marker(view, unit) == "pinned"
        ways = [] if held else form.once(movement.retreats, view, unit)
        options: list[Option[Path | None]] = [
            Option(name, name, way, inches(paths.length(way))) for name, way in dict(ways).items()
        ]
        if not options or morale.may_stay(view, unit):
            stays = view.stance(unit, "waver") == "stay"
            options.insert(0 if stays else len(options), Option("stay", "Stay where it is", None))
        way = form.one(Question("to", "Place", "Where does it go?"), options)
        if way is None:
            form.say(f"{unit.label} stays where it is.")
        else:
            where = places.describe(view.table, way[-1])
            form.say(
                f"{unit.label} falls back to {where}.", *placing.trail(unit, way, planned=True)
            )
        return way

    def habits(self, view: Battle, order: Path | None) -> Habits:
        chose = morale.may_stay(view, view.unit(self.unit))
        return [(self.unit, "waver", "retire" if order else "stay")] if chose else []

    def apply(self, play: Play[Battle], orders: Mapping[int, Path | None]) -> None:
        if way := orders[self.side]:
            unit = play.state.unit(self.unit)
            unit.pace, unit.moved = RETIRE, round(paths.length(way), 3)
            play.then(Move(unit=unit.id, path=way, pace=RETIRE))
