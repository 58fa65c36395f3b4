"""Rolled moves, vehicle formations, and bogging down."""

from collections.abc import Iterator
from typing import Literal

from campaign.dice.pool import Reason
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced.moments import own_dice
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Journey, Setting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.menus.sketch import Asking, Sketch
from campaign.systems.fast_and_dirty.orders import Activation, Deed, Order
from campaign.systems.fast_and_dirty.ratings import D6, total
from campaign.systems.fast_and_dirty.rules import movement
from campaign.systems.fast_and_dirty.rules.movement import MOVE, RUSH, Stride
from campaign.systems.fast_and_dirty.steps import testing
from campaign.systems.fast_and_dirty.steps.moving import Stop
from campaign.systems.fast_and_dirty.wording import best_of, working
from campaign.table import paths
from campaign.table.paths import Path
from campaign.text import inches, strong

#: In inches: the gap that a formation allows, and how often difficult ground is tested for.
_FORMATION, _BOG_EVERY = 12, 6
_AT_BEST = "at best"


def _rolled(journey: Journey) -> bool:
    return not journey.unit.vehicle and journey.pace in (MOVE, RUSH)


def _roll_the_move(play: Play[Battle], journey: Journey, path: Path) -> Path:
    """A move is offered as if its dice were all sixes, and cut short by as much as they are not."""
    battle, unit, pace = journey.battle, journey.unit, journey.pace
    if not _rolled(journey) or len(path) < 2:
        return path
    kept = 2 if pace == RUSH else 1
    faces = own_dice(play, unit, 2 if unit.quality == "elite" else kept)
    reasons = movement.modifiers(battle, unit, pace)
    best = kept * (movement.RATE + total(reasons))
    short, stride = kept * D6 - sum(sorted(faces)[-kept:]), Stride(battle, unit, pace)
    far = stride.limit * max(0, best - short) / max(1, best)
    added = [Reason(kept * r.dice, "basic" if r.why == _AT_BEST else r.why) for r in reasons]
    rolled = working(best_of(faces, kept), [*added, *["halved"] * (stride.limit < best)])
    text = f"{unit.label} rolls for its {pace}: {rolled} → {strong(inches(far))}."
    play.tell("rolled-move", text, brief="", to=battle.audience(unit))
    return stride.cut(path, far)


def _formation(battle: Battle, unit: Unit) -> list[Unit]:
    together = (other for other in battle.force(unit.side) if other.platoon == unit.platoon)
    return [other for other in together if other.vehicle] if unit.vehicle and unit.platoon else []


def _note_the_dispersed(play: Play[Battle], _: Setting) -> None:
    battle, dispersed = play.state, []
    for unit in battle.on_table:
        formation, linked = _formation(battle, unit), [unit]
        for one in linked:
            linked += [o for o in formation if o.is_within(_FORMATION, one) and o not in linked]
        dispersed += [unit.id] * (len(linked) < len(formation))
    battle.dispersed = tuple(dispersed)


def _must_wait(case: Case) -> bool:
    battle, unit = case.battle, case.unit
    others = (other for other in _formation(battle, unit) if other.id != unit.id)
    return unit.id in battle.dispersed and any(other.moved for other in others)


def _bogged(case: Case) -> bool:
    return bool(case.unit.hull and case.unit.hull.bogged)


def _soft_spots(journey: Journey) -> Iterator[Stop]:
    unit, path, ground = journey.unit, journey.path, journey.battle.ground
    on_the_ground = unit.hull and unit.hull.mobility in ("track", "walk", "wheel")
    if not on_the_ground or journey.pace == "leap":
        return
    tests = 0
    for mark in paths.strides(path) if ground.inches_in(path, "slow", unit.gait) else ():
        if (
            ground.inches_in(paths.between(path, 0, mark), "slow", unit.gait)
            > tests * _BOG_EVERY + paths.SLACK
        ):
            tests += 1
            yield Stop(mark, f"bogging {tests}", [Bog(unit=unit.id)])


def _test(play: Play[Battle], unit: Unit, results: tuple[str, str]) -> None:
    assert unit.hull is not None
    needed = 2 if unit.hull.mobility == "wheel" else 1
    unit.hull.bogged = not testing.passes(play, unit, "bogging", results, 2, needed)


class Bog(Deed):
    """A vehicle in difficult ground tests whether it bogs down."""

    kind: Literal["bog"] = "bog"

    def run(self, play: Play[Battle]) -> None:
        if unit := play.state.able(self.unit):
            _test(play, unit, ("keeps going", "bogs down"))


def _hope(asking: Asking, sketch: Sketch) -> Sketch:
    """A bogged vehicle may be told to move, in case it gets free."""
    if not (hull := sketch.unit.hull) or not hull.bogged:
        return sketch
    asking.form.say("It is bogged down, and moves only if it gets free.")
    return sketch.after(hull=hull.model_copy(update={"bogged": False}))


def _struggle(play: Play[Battle], activation: Activation) -> None:
    if _bogged(activation):
        _test(play, activation.unit, ("gets free", "stays bogged"))


def _stay_stuck(play: Play[Battle], case: Case, order: Order) -> Order:
    return order.standing_still() if _bogged(case) else order


RULES = (
    rule(
        "Variable movement",
        points.RATE.add(2, _rolled, _AT_BEST),
        points.SETS_OFF.change(_roll_the_move),
        when=lambda battle: battle.options.variable_move,
    ),
    rule(
        "Formations",
        points.TURN_BEGINS.does(_note_the_dispersed),
        points.CANNOT_MOVE.holds(_must_wait, "is in a dispersed formation, and another has moved"),
        when=lambda battle: battle.options.formations,
    ),
    rule(
        "Bogging",
        points.STOPS.gives(_soft_spots),
        points.ROOTED.holds(_bogged, "is bogged down"),
        points.PRELUDE.change(_hope),
        points.ACTIVATES.does(_struggle),
        points.OBEYS.change(_stay_stuck),
        when=lambda battle: battle.options.bogging,
    ),
)
