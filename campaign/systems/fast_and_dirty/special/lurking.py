"""Going into hiding, moving its markers, and coming out again."""

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, ClassVar, Literal

from campaign.kit import placing
from campaign.kit.actions import first_of
from campaign.kit.topics import Topics, topic
from campaign.referee.scene import Arrow
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Setting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule, trait
from campaign.systems.fast_and_dirty.orders import Activation, Deed
from campaign.systems.fast_and_dirty.rules import sight
from campaign.systems.fast_and_dirty.rules.movement import MOVE, Stride
from campaign.systems.fast_and_dirty.special import hiding
from campaign.systems.fast_and_dirty.special.state import HiddenMarker
from campaign.systems.fast_and_dirty.steps import testing
from campaign.systems.fast_and_dirty.steps.firing import Fire
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.table import grid, paths, places
from campaign.table.grid import Point
from campaign.table.paths import Path
from campaign.text import counted, listed, strong

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

_STEALTH = "Stealth"
MARKERS = 3
#: How far apart, in inches, markers are kept when no one says where they go.
_SPREAD = 5


def cannot_hide(battle: Battle, unit: Unit) -> str:
    """Return why a unit cannot go into hiding, if it cannot."""
    watcher = next(
        (e for e in battle.known_enemies(unit) if e.fit and sight.sees(battle, e, unit)), None
    )
    return first_of(
        (unit.vehicle or unit.sentry, "is not infantry"),
        (unit.hidden, "is in hiding already"),
        (battle.has(unit, "Obvious Target"), "is an Obvious Target"),
        (watcher, f"can be seen by {watcher and watcher.label}"),
        (hiding.exposed(battle, unit.side, unit.at), "would be found at once"),
    )


def spots_near(battle: Battle, unit: Unit, start: Point, others: Sequence[Point]) -> list[Point]:
    """Return places in a move of a point for a marker: unseen, in cover, and near some others."""

    def rank(at: Point) -> tuple[object, ...]:
        gap = min(math.dist(at, other) for other in others)
        apart = abs(math.dist(at, others[0]) - _SPREAD)
        sheltered = battle.ground.shelter(at, unit.radius) > 0
        return (
            gap < _SPREAD / 2,
            hiding.exposed(battle, unit.side, at),
            round(apart - 2 * sheltered, 2),
        )

    ring = (grid.heading(start, way, far) for far in (_SPREAD, 3) for way in grid.COMPASS.values())
    spots = (at for at in (start, *map(grid.rounded, ring)) if battle.ground.bears(at, unit.gait))
    return sorted(spots, key=rank)


def _scatter(battle: Battle, unit: Unit, given: Sequence[Point], total: int) -> list[Point]:
    """Return some places, made up to a total with others that are near a unit."""
    spots = list(given)
    while len(spots) < total:
        spots.append(next(iter(spots_near(battle, unit, unit.at, spots)), unit.at))
    return spots


def _creep(play: Play[Battle], unit: Unit, moves: Sequence[tuple[HiddenMarker, Path]]) -> None:
    """Each marker stops where it is first in view, and is then turned over."""
    battle, kept, arrows = play.state, hiding.markers_of(play.state, unit)[0], []
    for marker, path in sorted(moves, key=lambda move: move[0].label):
        seen = (
            m
            for m in paths.strides(path)
            if hiding.exposed(battle, unit.side, paths.point_at(path, m))
        )
        path = paths.between(path, 0, next(seen, paths.length(path)))
        marker.at = path[-1]
        arrows += [Arrow(kind="move", side=unit.side, points=path)] * (len(path) > 1)
    unit.stirred = bool(arrows)
    placing.stand(battle, unit, kept.at)
    kept.at = unit.at
    markers = sorted((marker for marker, _ in moves), key=lambda marker: marker.label)
    where = listed(f"{m.label} at {places.describe(battle.table, m.at)}" for m in markers)
    play.tell("markers", f"Hidden markers are now {where}.", arrows=arrows)
    points.LOOK_ROUND(play, Setting(battle))


class Hide(Deed):
    """A unit tries to hide, and its markers part. If it fails, it fires if it can."""

    kind: Literal["hide"] = "hide"
    travels: ClassVar[bool] = True
    bold: ClassVar[bool] = True

    ways: tuple[Path, ...]
    #: If it fails, it first makes the first marker's move.
    moves: bool = True

    def run(self, play: Play[Battle]) -> None:
        battle, way = play.state, self.ways[0]
        if not (unit := battle.able(self.unit)) or unit.at != way[0]:
            return
        sure = battle.options.night or battle.has(unit, _STEALTH)
        results = ("slips away", "fails to hide")
        if not cannot_hide(battle, unit) and (
            sure or testing.passes(play, unit, "hiding", results)
        ):
            play.tell("hide", f"{unit.label} {strong('goes into hiding')}.", unit=unit.id)
            unit.hidden = True
            markers = hiding.put_down(
                battle, unit.side, [(each[-1], unit.id) for each in self.ways]
            )
            for marker in markers:
                marker.at = unit.at
            _creep(play, unit, list(zip(markers, self.ways, strict=True)))
            return
        stride = Stride(battle, unit)
        if moves := self.moves and len(way := stride.cut(way, stride.limit)) > 1:
            unit.pace, unit.moved = MOVE, round(paths.length(way), 3)
        play.then(*[Move(unit=unit.id, path=way)] * moves, Fire(unit=unit.id))


class Creep(Deed):
    """The markers of a unit in hiding move."""

    kind: Literal["creep"] = "creep"
    travels: ClassVar[bool] = True
    bold: ClassVar[bool] = True

    ways: dict[str, Path]

    def run(self, play: Play[Battle]) -> None:
        if (unit := play.state.able(self.unit)) and unit.hidden:
            markers = hiding.markers_of(play.state, unit)
            _creep(play, unit, [(m, self.ways.get(m.label, (m.at,))) for m in markers])


class Emerge(Deed):
    """A unit comes out at one of its markers. If it is not there after all, its order is lost."""

    kind: Literal["emerge"] = "emerge"

    marker: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit = battle.able(self.unit)
        marker = unit and next(
            (m for m in hiding.markers_of(battle, unit) if m.label == self.marker), None
        )
        if marker and not hiding.turn_over(play, marker, claimed=True):
            play.unwind_to("finish")
        points.LOOK_ROUND(play, Setting(battle))


def _take_post(play: Play[Battle], case: Activation) -> None:
    """A unit that means to come out at a marker takes any test there, and fires from there."""
    labels = [step.marker for step in case.order.steps if isinstance(step, Emerge)]
    for marker in hiding.markers_of(case.battle, case.unit) if labels else ():
        if marker.label in labels:
            placing.stand(case.battle, case.unit, marker.at)


def _set_up(play: Play[Battle], case: Setting) -> None:
    battle = case.battle
    for side, force in enumerate(battle.sides):
        troops = [unit for unit in battle.force(side) if not unit.vehicle]
        spots = [
            (at, unit.id)
            for unit in troops
            if unit.hidden
            for at in _scatter(battle, unit, [unit.at, *unit.decoys], MARKERS)
        ]
        if battle.options.night and troops:
            [extra] = d6(play)
            play.tell("dummies", f"The night gives {force.name} {counted(extra, 'dummy marker')}.")
            for unit in (troops[n % len(troops)] for n in range(extra)):
                others = [unit.at, *(at for at, _ in spots)]
                spots.append((_scatter(battle, unit, others, len(others) + 1)[-1], ""))
        hiding.put_down(battle, side, spots)
    for unit in battle.units:
        unit.decoys = ()


def _in_a_lull(play: Play[Battle], case: Case) -> None:
    battle, unit = case.battle, case.unit
    if unit.fit and battle.stance(unit, "lull-hiding") == "yes" and not cannot_hide(battle, unit):
        play.tell("hide", f"{unit.label} {strong('goes into hiding')}.", unit=unit.id)
        unit.hidden, spots = True, _scatter(battle, unit, [unit.at], MARKERS)
        hiding.put_down(battle, unit.side, [(at, unit.id) for at in spots])


def muster(plan: "Scenario", battle: Battle) -> None:
    """Hide the units that start in hiding."""
    for spec, unit in zip(plan.units, battle.units, strict=True):
        unit.hidden = spec.hidden


RULES = (
    rule(
        "Hiding",
        points.BATTLE_BEGINS.does(_set_up),
        points.ACTIVATES.does(_take_post),
        points.LULL.does(_in_a_lull),
        when=lambda battle: battle.options.hiding,
    ),
    trait(_STEALTH, "It needs no roll to go into hiding."),
)
TOPICS: Topics = {
    "lull-hiding": topic("Out of sight in a lull", ("no", "Stay as it is"), ("yes", "Hide")).only(
        lambda view, side: view.options.hiding and view.options.lull
    ),
}
