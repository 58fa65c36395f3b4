"""Drop troops, who wait off the table until they are ordered down."""

import math
from collections.abc import Iterator
from typing import TYPE_CHECKING, Literal

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.dice.pool import shown
from campaign.kit import placing
from campaign.kit.actions import first_of
from campaign.kit.objectives import Site
from campaign.kit.plans import Planned
from campaign.kit.tactics import Candidate
from campaign.kit.topics import Topics, whether
from campaign.referee.menu import Form, Option, Question
from campaign.referee.scene import Arrow
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Setting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.menus.sketch import Action, Sketch
from campaign.systems.fast_and_dirty.orders import Deed
from campaign.systems.fast_and_dirty.ratings import D6
from campaign.systems.fast_and_dirty.special import mines, pointing
from campaign.systems.fast_and_dirty.steps import choosing, losses, testing
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.table.paths import SLACK
from campaign.table.terrain import Kind
from campaign.text import counted, strong

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

_DROP = "drop"
#: The inches that a drop point is from difficult ground and from the enemy.
_CLEAR = 6
_ANTI_AIR = {"light": 2, "moderate": 3, "heavy": 4}
_HAZARDS: tuple[Kind, ...] = ("building", "bunker", "light-woods", "woods", "dense-woods")
#: What anti-air fire and a bad landing need to hurt a figure.
_HURTS = 5


def _difficult(battle: Battle) -> BaseGeometry:
    return battle.ground.area("slow", "foot") | battle.ground.area("impassable", "foot")


def _objection(view: Battle, unit: Unit, at: Point) -> str:
    near = (math.dist(at, enemy.at) < _CLEAR + enemy.radius - SLACK for enemy in view.enemies(unit))
    return first_of(
        (
            _difficult(view).dwithin(shapely.Point(at), _CLEAR - SLACK),
            f'is within {_CLEAR}" of difficult ground',
        ),
        (any(near), f'is within {_CLEAR}" of the enemy'),
    )


def _sealed(view: Battle, unit: Unit) -> Planned | None:
    """Return a unit's order to drop, in a plan that is being carried out."""
    plan = view.sides[unit.side].plan
    order = plan.order_for(unit.id) if plan.status != "drafting" else None
    return order if order and order.draft.get("action") == _DROP else None


def _cannot_drop(sketch: Sketch) -> str:
    return "has nowhere clear to land" * (not _zones(sketch.view, sketch.unit))


def _zones(view: Battle, unit: Unit) -> list[Option[Point | None]]:
    """Return the nearest drop point to each objective, each enemy, and the middle of the table."""
    margin = _CLEAR + 0.25
    enemies = [shapely.Point(e.at).buffer(margin + e.radius) for e in view.enemies(unit)]
    free = view.table.area.buffer(-1) - shapely.union_all(
        [_difficult(view).buffer(margin), *enemies]
    )
    goals = {"its planned point": planned.ends_at} if (planned := _sealed(view, unit)) else {}
    goals |= {g.name: g.centre(view.table) for g in view.objectives if isinstance(g, Site)}
    goals |= {enemy.label: enemy.at for enemy in view.enemies(unit)[:6]}
    goals["the middle"] = (view.table.width / 2, view.table.depth / 2)
    found = ((name, goal, places.nearest(free, goal)) for name, goal in goals.items())
    return [
        Option(
            f"Near {name}",
            f"Near {name}",
            at,
            f'{grid.reference(at)}, {math.dist(at, goal):.0f}" from it',
        )
        for name, goal, at in found
        if at
    ]


class Drop(Deed):
    """A unit comes down. It does no more in this turn, and keeps any marker that it lands with."""

    kind: Literal["drop"] = "drop"

    at: Point

    def run(self, play: Play[Battle]) -> None:
        battle, unit = play.state, play.state.unit(self.unit)
        unit.position, unit.drop, unit.goes, unit.stirred = self.at, False, 0, True
        test = testing.roll(play, unit, _DROP, 3)
        failures = test.size - test.successes
        result = ("drops true", "scatters", "scatters", "scatters, and lands Pinned")[failures]
        testing.tell(play, unit, _DROP, test, result)
        drift = pointing.drift(play, failures)
        at = places.nearest(battle.table.area.buffer(-SLACK), drift.carries(self.at)) or self.at
        placing.stand(battle, unit, at)
        lands = f"lands at {places.describe(battle.table, unit.at)}{f', {drift}' * bool(failures)}"
        play.tell("landing", f"{strong(unit.label)} {lands}.", unit=unit.id)
        if not test.successes:
            losses.mark(unit, "pinned")
        if any(feature.kind in _HAZARDS for feature, _ in battle.ground.at(unit.at)):
            losses.by_chance(play, unit, _HURTS + unit.powered, D6 + unit.powered, "lands badly")
        met = mines.met(battle, unit, (unit.at,)) if unit.position else ()
        play.then(*(mines.Encounter(unit=unit.id, mine=mine.label) for _, mine in met))
        if unit.position and battle.force_stance(1 - unit.side, "anti-air") == "yes":
            _fire_at(play, unit)


def _fire_at(play: Play[Battle], unit: Unit) -> None:
    faces = sorted(d6(play, play.state.anti_air[1 - unit.side]), reverse=True)
    text = f"Anti-air fire kills on {_HURTS}+: {shown(faces, _HURTS)}. {unit.label} is Under Fire."
    play.tell("anti-air", text, brief="", dice=len(faces))
    losses.mark(unit)
    choosing.take_losses(play, unit, sum(face >= _HURTS for face in faces))


def _ask(form: Form, sketch: Sketch) -> Sketch:
    view, unit = sketch.view, sketch.unit
    question = Question("zone", "Drop point", "Where does it come down?")
    zones = form.once(_zones, view, unit)
    at = pointing.ask_point(
        form, question, view, unit, zones, lambda at: _objection(view, unit, at)
    )
    assert at is not None
    edge = view.table.middle(view.sides[unit.side].edge)
    arrow = Arrow(kind="plan", side=unit.side, points=(pointing.toward(at, edge, 3), at))
    form.say(f"{unit.label} drops on {places.describe(view.table, at)}.", arrow)
    return sketch.after(Drop(unit=unit.id, at=at))


def _stand_by(play: Play[Battle], case: Setting) -> None:
    """With no post, they do not arrive as reinforcements do."""
    for side, force in enumerate(case.battle.sides):
        waiting = [unit for unit in case.battle.units if unit.drop and unit.side == side]
        for unit in waiting:
            unit.post = None
        if waiting:
            count = counted(len(waiting), "unit")
            play.tell("reserve", f"Overhead for {force.name}: {count} of drop troops.")


def _waiting(case: Case) -> bool:
    return case.unit.drop and case.battle.turn >= case.unit.arrives


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    """They come down from the second turn, as near to an objective as they can."""
    view, unit = prospect.battle, prospect.unit
    if not unit.drop:
        return
    yield Candidate(-1000 * (view.turn > 1), {"action": "hold"})
    goals = [goal.centre(view.table) for goal in view.objectives if isinstance(goal, Site)]
    for zone in _zones(view, unit):
        if at := zone.value:
            far = min(math.dist(at, goal) for goal in goals or [view.front(unit.side)])
            yield Candidate(-far, {"action": _DROP, "zone": zone.key})


def muster(plan: "Scenario", battle: Battle) -> None:
    """Hold the drop troops back, and count each side's anti-air dice."""
    first, second = (_ANTI_AIR[side.anti_air] * side.anti_air_units for side in plan.sides)
    battle.anti_air = (first, second)
    battle.drops = tuple({unit.side for unit in battle.units if unit.drop})
    for unit in (unit for unit in battle.units if unit.drop):
        unit.arrives = max(1, unit.arrives)


_COME_DOWN = Action(
    _DROP,
    "Drop",
    "It does nothing more in this turn",
    _cannot_drop,
    _ask,
    from_reserve=True,
    activates=False,
)
RULES = (
    rule(
        "Drop troops",
        points.BATTLE_BEGINS.does(_stand_by),
        points.IN_RESERVE.holds(_waiting),
        points.ACTIONS.gives(lambda case: [_COME_DOWN] * case.unit.drop),
        points.IDEAS.gives(_ideas),
    ),
)
TOPICS: Topics = {
    "anti-air": whether("Drop troops overhead", "Fire at them", "Hold fire").only(
        lambda view, side: 1 - side in view.drops
    )
}
