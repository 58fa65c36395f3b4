"""Demolition charges: rigging them, getting clear, and setting them off."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, ClassVar, Literal

from campaign.kit import naming, scoring
from campaign.kit.tactics import Candidate
from campaign.kit.victory import Award
from campaign.referee.menu import Form, Option, Question
from campaign.referee.scene import Scene
from campaign.referee.step import Play
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Setting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule, trait
from campaign.systems.fast_and_dirty.menus.sketch import Action, Sketch
from campaign.systems.fast_and_dirty.orders import Activation, Deed
from campaign.systems.fast_and_dirty.ratings import KILL
from campaign.systems.fast_and_dirty.rules import morale
from campaign.systems.fast_and_dirty.special import mines, pointing, ruins
from campaign.systems.fast_and_dirty.special.errands import errand
from campaign.systems.fast_and_dirty.special.keys import Demolition
from campaign.systems.fast_and_dirty.special.state import Charge
from campaign.systems.fast_and_dirty.steps import losses, testing
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.table.paths import SLACK
from campaign.text import counted, strong

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

_RIGGING, _DETONATION = "rigging", "detonation"
#: The inches from a footprint to charges that it is clear of.
_CLEAR = 4
#: A badly damaged target falls on this roll.
_FALLS = 4


def _targets(battle: Battle, side: int) -> list[Demolition]:
    return [each for each in battle.demolitions if each.side in (None, battle.sides[side].name)]


def _riggable(battle: Battle, unit: Unit) -> list[str]:
    rigged = {charge.target for charge in battle.charges if charge.side == unit.side}
    bare = (each.name for each in _targets(battle, unit.side) if each.name not in rigged)
    reach = unit.radius + battle.house.rigging_reach + SLACK
    return [name for name in bare if unit.charges and ruins.gap(battle, name, unit.at) <= reach]


def _spot(battle: Battle, charge: Charge) -> Point:
    return places.nearest(battle.table.feature(charge.target).shape, charge.at) or charge.at


def _is_clear(battle: Battle, unit: Unit, charge: Charge) -> bool:
    outside = ruins.gap(battle, charge.target, unit.at)
    return (
        bool(outside) and math.dist(unit.at, _spot(battle, charge)) >= _CLEAR + unit.radius - SLACK
    )


def _rigged(battle: Battle, unit: Unit) -> list[Charge]:
    return [c for c in battle.charges if c.unit == unit.id and c.state == "rigged"]


def _live(battle: Battle, unit: Unit) -> list[Charge]:
    """Return the charges that a unit could set off. Its last man need not be clear of them."""
    return [c for c in _rigged(battle, unit) if len(unit.fit) == 1 or _is_clear(battle, unit, c)]


class Rig(Deed):
    """One of a unit tries to rig a charge."""

    kind: Literal["rig"] = "rig"
    bold: ClassVar[bool] = True

    target: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit = battle.able(self.unit)
        if not (unit and self.target in _riggable(battle, unit)):
            return
        test = testing.roll(play, unit, _RIGGING, 1 if morale.marker(battle, unit) else 2)
        results = ("fails to rig", "needs one more activation here to rig", "rigs")
        testing.tell(play, unit, _RIGGING, test, f"{results[test.successes]} {self.target}")
        if test.successes:
            done = test.successes > 1
            unit.charges -= done
            where = {"target": self.target, "unit": unit.id, "side": unit.side, "at": unit.at}
            battle.charges.append(
                Charge.model_validate(where | {"state": "rigged" if done else "begun"})
            )


class Detonate(Deed):
    """One of a unit sets off a charge."""

    kind: Literal["detonate"] = "detonate"
    bold: ClassVar[bool] = True

    target: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit = battle.able(self.unit)
        charge = unit and next((c for c in _live(battle, unit) if c.target == self.target), None)
        if not (unit and charge):
            return
        test = testing.roll(play, unit, _DETONATION, 3)
        result = ("only scorches", "badly damages", "destroys")[min(2, test.successes)]
        testing.tell(play, unit, _DETONATION, test, f"{result} {self.target}")
        battle.charges.remove(charge)
        if not _is_clear(battle, unit, charge):
            losses.inflict(play, unit, [(f, KILL) for f in unit.fit for _ in range(f.wounds)])
        if test.successes > 1:
            destroy(play, self.target, unit.side)
        elif test.successes:
            battle.damaged = {self.target: unit.side} | battle.damaged


def destroy(play: Play[Battle], name: str, side: int) -> None:
    """Bring down a structure by any means, and score it if it is one of a side's targets."""
    battle = play.state
    worth = sum(each.points for each in _targets(battle, side) if each.name == name)
    battle.demolitions = tuple(each for each in battle.demolitions if each.name != name)
    battle.charges = [charge for charge in battle.charges if charge.target != name]
    battle.damaged.pop(name, None)
    ruins.collapse(play, name)
    scoring.award(play, [Award(side=side, points=worth, why=f"destroying {name}")] * bool(worth))


def _crumble(play: Play[Battle], case: Setting) -> None:
    for name, side in list(case.battle.damaged.items()):
        [face] = d6(play)
        result = strong("it falls" if face >= _FALLS else "it stands")
        play.tell("crumble", f"{name} is badly damaged, and falls on {_FALLS}+: {face} → {result}.")
        if face >= _FALLS:
            destroy(play, name, side)


def _resume(play: Play[Battle], case: Activation) -> None:
    for charge in case.battle.charges:
        if charge.unit == case.unit.id and charge.state == "begun":
            charge.state = "finishing"


def _finish(play: Play[Battle], case: Case) -> None:
    battle, unit = case.battle, case.unit
    for charge in [c for c in battle.charges if c.unit == unit.id and c.state == "finishing"]:
        stayed = unit.position == charge.at and unit.fit and unit.charges
        did = "finishes rigging" if stayed else "gives up rigging"
        play.tell("rigged", f"{unit.label} {strong(did)} {charge.target}.", unit=unit.id)
        if stayed:
            charge.state, unit.charges = "rigged", unit.charges - 1
        else:
            battle.charges.remove(charge)


def _forget(play: Play[Battle], case: Setting) -> None:
    """No one else can set off the charges of a unit that has gone."""
    battle = case.battle
    battle.charges = [c for c in battle.charges if (unit := battle.find(c.unit)) and not unit.fate]


def _jobs(sketch: Sketch) -> list[Option[Rig | Detonate]]:
    view, unit = sketch.view, sketch.unit
    jobs: list[Option[Rig | Detonate]] = [
        Option(
            f"detonate {c.target}",
            f"Set off the charge on {c.target}",
            Detonate(unit=unit.id, target=c.target),
            "" if _is_clear(view, unit, c) else "It will kill him",
        )
        for c in _live(view, unit)
    ]
    return jobs + [
        Option(f"rig {name}", f"Rig a charge on {name}", Rig(unit=unit.id, target=name))
        for name in _riggable(view, unit)
    ]


def _cannot(sketch: Sketch) -> str:
    if _jobs(sketch):
        return ""
    if _rigged(sketch.view, sketch.unit):
        return f'must first get {_CLEAR}" clear of its charge'
    return f'has no target within {sketch.view.house.rigging_reach}" that it could rig'


def _ask(form: Form, sketch: Sketch) -> Sketch:
    job = form.one(Question("job", "Demolition", "What is done?"), jobs := _jobs(sketch))
    said = next(option for option in jobs if option.value is job)
    form.say(f"{sketch.unit.label}: {'. '.join(filter(None, [said.label, said.note]))}.")
    return sketch.after(job, busy=sketch.unit.busy + 1)


def _equipped(case: Case) -> bool:
    return not case.unit.vehicle and bool(case.unit.charges or _rigged(case.battle, case.unit))


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    """A unit with charges makes for a target, rigs it, backs off and blows it."""
    view, unit = prospect.battle, prospect.unit
    if not (unit.position and _equipped(prospect)):
        return
    own = [charge for charge in view.charges if charge.unit == unit.id]
    yield Candidate(30, {"action": "demolish"})
    for charge in own:
        if charge.state != "rigged":
            yield from (Candidate(25, {"action": action}) for action in ("fire", "hold"))
        away = grid.bearing(_spot(view, charge), view.table.middle(view.sides[unit.side].edge))
        for turn in (0, 60, -60) if charge.state == "rigged" else ():
            if view.table.holds(at := grid.heading(unit.at, away + turn, 2 * _CLEAR)):
                yield from errand(prospect, 20, at)
    spots = (ruins.centre(view.table.feature(each.name)) for each in _targets(view, unit.side))
    if not own and (spot := min(spots, key=lambda at: math.dist(at, unit.at), default=None)):
        yield from errand(prospect, 10, spot)


def _drawn(case: Setting, scene: Scene) -> Scene:
    battle = case.battle
    targets = [
        (
            ruins.centre(battle.table.feature(t.name)),
            "X",
            "badly damaged" if t.name in battle.damaged else "demolition target",
            None,
        )
        for t in battle.demolitions
    ]
    charges = [
        (
            _spot(battle, c),
            "C",
            "charge" if c.state == "rigged" else "charge being rigged",
            c.side,
        )
        for c in battle.charges
    ]
    return pointing.signed(scene, [*targets, *charges])


def _notes(case: Setting) -> Iterator[str]:
    for each in case.battle.demolitions:
        worth = f", for {counted(each.points, 'point')}" * bool(each.points)
        yield f"{each.side or 'Either side'} can demolish {each.name}{worth}."


def check(plan: "Scenario") -> Iterator[Refused]:
    """Yield each target that names no feature, or no side."""
    features, sides = ([each.name for each in some] for some in (plan.table.features, plan.sides))
    yield from naming.twins({"demolitions": plan.demolitions})
    for target in plan.demolitions:
        yield from naming.unknown_names("demolitions", [target.name], "a feature", features)
        yield from naming.unknown_names("demolitions", [target.side], "a side", sides)


_DEMOLISH = Action("demolish", "Demolition", "One man rigs a charge or sets it off", _cannot, _ask)
RULES = (
    rule(
        "Demolitions",
        points.DUTIES.gives(lambda case: [_DEMOLISH] * _equipped(case)),
        points.ACTIVATES.does(_resume),
        points.FINISHES.does(_finish),
        points.LOOK_ROUND.does(_forget),
        points.TURN_ENDS.does(_crumble),
        points.IDEAS.gives(_ideas),
        points.SCENE.change(_drawn),
        points.NOTES.gives(_notes),
        when=lambda battle: battle.demolitions,
    ),
    trait(
        mines.ENGINEER,
        "One of its dice succeeds when it rigs or sets off a charge. It adds 2 to get by a "
        "minefield, and clears away any barbed wire that it touches.",
        points.SURE_DICE.add(1, lambda trial: trial.purpose in (_RIGGING, _DETONATION)),
        points.STOPS.gives(mines.wire_met),
    ),
)
