"""Berserk troops, and combat drugs."""

from collections.abc import Iterator

from campaign.kit.tactics import Candidate
from campaign.referee.menu import Form
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced.moments import overruled
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import trait
from campaign.systems.fast_and_dirty.menus.routes import going
from campaign.systems.fast_and_dirty.menus.sketch import Action, Asking, Sketch
from campaign.systems.fast_and_dirty.orders import Activation, Order
from campaign.systems.fast_and_dirty.ratings import D6
from campaign.systems.fast_and_dirty.rules import assault, movement
from campaign.systems.fast_and_dirty.rules.movement import CHARGE, Stride
from campaign.systems.fast_and_dirty.steps import losses
from campaign.systems.fast_and_dirty.steps.assaulting import Assault
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.text import strong

_DRUGS, _BERSERK = "drugs", "berserk"
_HIGH = ("Berserk", "Fearless", "Swift")


def _charge(battle: Battle, unit: Unit) -> Assault | None:
    """Return the assault on the nearest enemy that a unit could make, whatever its marker."""
    unit = unit.but(marker="")
    if not unit.position or unit.team or movement.rooted(battle, unit):
        return None
    found = assault.in_reach(Stride(battle, unit, CHARGE))
    return next((Assault(unit=unit.id, target=enemy.id, path=way) for enemy, way in found), None)


def _raging(case: Case) -> bool:
    return _BERSERK in case.unit.moods


def _see_red(play: Play[Battle], activation: Activation) -> None:
    unit, order = activation.unit, activation.order
    if not (order.reflex or order.action == "unload") and _charge(activation.battle, unit):
        unit.moods += (_BERSERK,)
        play.tell("berserk", f"{unit.label} goes {strong('berserk')}.", unit=unit.id)


def _go_in(play: Play[Battle], case: Case, order: Order) -> Order:
    charge = _charge(case.battle, case.unit) if _raging(case) else None
    return overruled(order, "assault", charge) if charge else order


def _warn(asking: Asking, sketch: Sketch) -> Sketch:
    if charge := _charge(sketch.view, sketch.unit):
        target = sketch.view.unit(charge.target)
        asking.form.say(f"It is Berserk: whatever its order, it will assault {target.label}.")
    return sketch


def _cannot_dose(sketch: Sketch) -> str:
    if _DRUGS in sketch.unit.used:
        return "has used its drugs"
    charges = sketch.ahead or _charge(sketch.view, sketch.unit.but(passing=_HIGH))
    return "has no enemy in reach, even with its drugs" * (not charges)


def _ask_dose(form: Form, sketch: Sketch) -> Sketch:
    charge = _charge(sketch.view, sketch.unit.but(passing=_HIGH))
    if charge is None:
        form.say(f"{sketch.unit.label} takes its drugs and assaults, if an enemy comes in reach.")
        return sketch
    sketch = going(form, sketch, charge)
    form.say(f"It takes its drugs, and assaults {sketch.view.unit(charge.target).label}.")
    return sketch


def _dose(play: Play[Battle], activation: Activation) -> None:
    unit = activation.unit
    if activation.order.action == _DRUGS:
        unit.use(_DRUGS)
        unit.passing, unit.moods = _HIGH, (*unit.moods, _BERSERK, _DRUGS)
        play.tell("drugs", f"{unit.label} takes its {strong('Combat Drugs')}.", unit=unit.id)


def _come_down(play: Play[Battle], case: Case) -> None:
    if _DRUGS in case.unit.moods:
        losses.by_chance(play, case.unit, D6, D6 + 1, "comes down from the drugs")


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    high = prospect.unit.but(passing=_HIGH, moods=(_BERSERK,))
    if high.position:
        for worth, _ in list(prospect.assaults(_DRUGS, Stride(prospect.battle, high, CHARGE)))[:1]:
            yield Candidate(worth - 0.5, {"action": _DRUGS})


TRAITS = (
    trait(
        "Combat Drugs",
        """Once a game it can be Berserk, Fearless and Swift, and assault the nearest enemy. Each \
survivor is then wounded on a 6.""",
        points.ACTIONS.has(
            Action(_DRUGS, "Combat Drugs", "Once: a berserk charge", _cannot_dose, _ask_dose)
        ),
        points.ACTIVATES.does(_dose),
        points.FINISHES.does(_come_down),
        points.IDEAS.gives(_ideas),
    ),
    trait(
        "Berserk",
        """If it activates in reach of an enemy, it ignores its Resolve and its marker, and \
assaults the nearest at +2.""",
        points.PRELUDE.change(_warn),
        points.CANNOT_CHOOSE.holds(
            lambda choice: choice.action == "watch" and _charge(choice.battle, choice.unit),
            "is Berserk, and will not wait",
        ),
        points.ACTIVATES.does(_see_red),
        points.UNBREAKABLE.holds(_raging),
        points.RESPONSIVE.holds(_raging),
        points.MARKER.becomes("", _raging),
        points.OBEYS.change(_go_in),
        points.ASSAULT.add(2, _raging),
    ),
)
