"""A unit's activation: its morale, its order, and the removal of its marker."""

from typing import Literal

from campaign.kit import placing
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.orders import Activation, Deed, Order
from campaign.systems.fast_and_dirty.rules import morale, movement
from campaign.systems.fast_and_dirty.rules.morale import MORALE
from campaign.systems.fast_and_dirty.steps import testing
from campaign.systems.fast_and_dirty.steps.firing import Fire
from campaign.systems.fast_and_dirty.steps.retreating import Waver
from campaign.text import listed

#: The successes with which a unit acts as it is told.
STEADY = 2
_RESULTS = ("routs", "wavers", "stands firm")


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
    if unit.disabled and order.action != "unload":
        _repair(play, unit)
    elif successes < STEADY:
        unit.moods += ("wavering",)
        fire = order.fire or (Fire(unit=unit.id),) * bool(order.travel and not unit.hidden)
        play.then(Waver(side=unit.side, unit=unit.id), *(() if unit.vehicle else fire))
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
    result = "is abandoned" if stranded else _RESULTS[min(test.successes, STEADY)]
    testing.tell(play, unit, MORALE, test, result, why)
    if stranded or not test.successes:
        if riders := listed(passenger.label for passenger in battle.passengers(unit)):
            text = f"That puts {riders} on foot." if stranded else f"It takes {riders} with it."
            play.tell("passengers", text, unit=unit.id)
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
