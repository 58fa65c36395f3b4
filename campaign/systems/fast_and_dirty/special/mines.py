"""Minefields, and the engineers and vehicles that get through them."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

import shapely

from campaign.kit.objectives import Site
from campaign.referee.scene import Scene
from campaign.referee.step import Play
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Attack, Journey, Setting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule, trait
from campaign.systems.fast_and_dirty.menus.sketch import Asking, Sketch
from campaign.systems.fast_and_dirty.orders import Deed, Travel
from campaign.systems.fast_and_dirty.ratings import applying, total
from campaign.systems.fast_and_dirty.rules import sight
from campaign.systems.fast_and_dirty.special import pointing, ruins
from campaign.systems.fast_and_dirty.special.state import Mine
from campaign.systems.fast_and_dirty.steps import hits
from campaign.systems.fast_and_dirty.steps.moving import Stop
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.systems.fast_and_dirty.weapons import Weapon
from campaign.systems.fast_and_dirty.wording import working
from campaign.table import paths
from campaign.table.paths import SLACK, Path
from campaign.text import counted, listed, quoted, strong

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

ENGINEER, _CLEARING = "Engineer", "Mine Clearing"
#: The inches at which a marker is met, and the roll that gets a unit by.
_DANGER, _SAFE = 4, 5
#: What the computer would give, in figures, to keep out of a real minefield.
_DREAD = 9


def met(battle: Battle, unit: Unit, path: Path) -> Iterator[tuple[float, Mine]]:
    """Yield each marker that a move meets, and how far along. One that it only leaves is not."""
    if not battle.mines or not path or sight.airborne(battle, unit):
        return
    marks, places = paths.sampled(path) if path[1:] else ([0.0], [path[0]])
    for mine in battle.mines:
        nearer = math.dist(path[0], mine.at) - SLACK if path[1:] else math.inf
        reach = min(nearer, _DANGER + unit.radius + SLACK)
        near = (
            mark for mark, at in zip(marks, places, strict=True) if math.dist(at, mine.at) <= reach
        )
        if (mark := next(near, None)) is not None:
            yield mark, mine


class Encounter(Deed):
    """A unit has come up to a minefield marker."""

    kind: Literal["mine"] = "mine"

    mine: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit, mine = (
            battle.able(self.unit),
            next((m for m in battle.mines if m.label == self.mine), None),
        )
        if not (unit and mine):
            return
        head = f"{unit.label} comes to minefield {mine.label}"
        if battle.has(unit, _CLEARING):
            battle.mines.remove(mine)
            play.tell("mine", f"{head}, and {strong('clears it')}.", result="cleared")
            return
        [face], bonus = d6(play), applying((battle.has(unit, ENGINEER), 2, ENGINEER))
        head += f", and needs {_SAFE}+: {working(str(face), bonus)} →"
        if face + total(bonus) >= _SAFE:
            play.tell("mine", f"{head} {strong('it gets by')}.", result="passed")
        elif not mine.real:
            battle.mines.remove(mine)
            play.tell("mine", f"{head} {strong('it is a dummy')}.", result="dummy")
        else:
            _detonate(play, unit, mine, head)


def _detonate(play: Play[Battle], unit: Unit, mine: Mine, head: str) -> None:
    battle, house, mine.found = play.state, play.state.house, True
    if not _dangers(unit, mine):
        play.tell("mine", f"{head} it is {strong(sort(mine))}, and lies quiet.", result="quiet")
        return
    count = play.dice().roll(3)
    text = f"{head} it is {strong(sort(mine))}, and makes {strong(counted(count, 'hit'))} (D3)."
    play.tell("mine", text, result="real")
    weapon = Weapon(
        name="mine",
        damage=house.mine_damage[mine.heavy],
        anti_tank=house.mine_anti_tank[mine.heavy],
    )
    hits.suffer(play, Attack(battle, unit, weapon, mine.at, marks=False, arc="bottom"), count)


def sort(mine: Mine) -> str:
    """Return what kind a minefield is."""
    return f"{'heavy ' * mine.heavy}{mine.kind}"


def _stops(journey: Journey) -> Iterator[Stop]:
    """A leap is in the air until it lands."""
    unit, path = journey.unit, journey.path
    start = paths.length(path) if journey.pace == "leap" else 0
    standing = not path[1:] and unit.position == path[0] and not unit.moved
    for mark, mine in () if standing else met(journey.battle, unit, path[-1:] if start else path):
        yield Stop(start + mark, f"mine {mine.label}", [Encounter(unit=unit.id, mine=mine.label)])


def _warn(asking: Asking, sketch: Sketch) -> Sketch:
    for step in (step for step in sketch.steps if isinstance(step, Travel) and step.path[1:]):
        if labels := [mine.label for _, mine in met(sketch.view, sketch.unit, step.path)]:
            asking.form.say(f'That way comes within {_DANGER}" of minefield {listed(labels)}.')
    return sketch


def _peril(journey: Journey, peril: float) -> float:
    """A marker is worth a detour, and a minefield that is known to be real a long one."""
    battle, unit = journey.battle, journey.unit
    risks = (
        _DREAD * _dangers(unit, mine) if mine.kind else _DREAD / 3
        for _, mine in met(battle, unit, journey.path)
    )
    nerve = 0 if battle.has(unit, _CLEARING) else 0.5 if battle.has(unit, ENGINEER) else 1
    return peril + nerve * sum(risks)


def _dangers(unit: Unit, mine: Mine) -> bool:
    return mine.real and unit.vehicle == (mine.kind == "anti-vehicle")


def _drawn(case: Setting, scene: Scene) -> Scene:
    def meaning(mine: Mine) -> str:
        known = mine.kind is not None and case.battle.turn > 0
        return f"{sort(mine)} mines" if mine.real else "dummy mines" if known else "possible mines"

    return pointing.signed(scene, ((m.at, m.label, meaning(m), m.side) for m in case.battle.mines))


class CutWire(Deed):
    """Engineers have reached some barbed wire."""

    kind: Literal["cut-wire"] = "cut-wire"

    wire: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        if (unit := battle.able(self.unit)) and self.wire in battle.wire:
            battle.wire = tuple(name for name in battle.wire if name != self.wire)
            ruins.relay(
                battle, [each for each in ruins.terrain(battle) if each[0].name != self.wire]
            )
            play.tell("wire", f"{unit.label} clears {strong(self.wire)} away.", unit=unit.id)


def wire_met(journey: Journey) -> Iterator[Stop]:
    """Yield a stop where a unit's footprint first touches each piece of wire."""
    battle, unit = journey.battle, journey.unit
    for name in battle.wire if journey.path[1:] else ():
        marks, places = paths.sampled(journey.path)
        touching = shapely.dwithin(
            battle.table.feature(name).shape, shapely.points(places), unit.radius
        )
        if touching.any():
            yield Stop(
                marks[int(touching.argmax())], f"wire {name}", [CutWire(unit=unit.id, wire=name)]
            )


def muster(plan: "Scenario", battle: Battle) -> None:
    """Note the barbed wire."""
    battle.wire = tuple(feature.name for feature in plan.table.features if feature.wire)


def check(plan: "Scenario") -> Iterator[Refused]:
    """Yield each objective that engineers could remove."""
    wire = [feature.name for feature in plan.table.features if feature.wire]
    named = [goal.name for goal in plan.objectives if isinstance(goal, Site) and not goal.at]
    named += [target.name for target in plan.demolitions]
    named += [feature.name for feature in plan.table.features if feature.fort]
    for name in (name for name in wire if name in named):
        cause = f"{quoted(name)} is wire, which can be cleared away."
        yield Refused(cause, "Do not make it an objective, a target or a fortification too.")


RULES = (
    rule(
        "Mines",
        points.STOPS.gives(_stops),
        points.RIDER.change(_warn),
        points.PERIL.change(_peril),
        points.SCENE.change(_drawn),
        when=lambda battle: battle.mines,
    ),
    trait(_CLEARING, "It removes any minefield marker that it meets, unharmed.", holder="vehicle"),
)
