"""Hidden markers, and how they are found.

None of a unit's markers is the true one until its side says so. Meanwhile the unit is kept at one
of them, absent from the enemy's view, and acts from there only when it is given no choice.
"""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from itertools import count, islice
from typing import ClassVar, Literal

from campaign.kit import placing
from campaign.kit.asking import Habits, Moment
from campaign.kit.battle import OVER
from campaign.kit.topics import Topics, topic
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.scene import Scene
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Burst, Case, Journey, Setting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule, trait
from campaign.systems.fast_and_dirty.orders import Activation, Order
from campaign.systems.fast_and_dirty.rules import morale, sight
from campaign.systems.fast_and_dirty.special import pointing, smoke
from campaign.systems.fast_and_dirty.special.state import HiddenMarker
from campaign.systems.fast_and_dirty.steps import testing
from campaign.systems.fast_and_dirty.steps.moving import Stop
from campaign.table import grid, paths, places
from campaign.table.grid import Point
from campaign.table.paths import SLACK
from campaign.table.terrain import Kind
from campaign.text import strong

DETECTION = "Detection"
_GROWTH: tuple[Kind, ...] = ("foliage", "light-woods", "woods", "dense-woods")
#: The inches at which a marker is found: by anyone at all, from within the same wood or building,
#: by Detection, and by a vehicle that is Under Fire or not.
_STUMBLED_ON, _SEARCHED, _DETECTED, _BUTTONED_UP, _MOUNTED = 3.5, 6, 12, 6, 18
#: A marker has the footprint of the largest squad, so that a blast tells nothing of its unit.
_WIDEST = 1.25


def markers_of(battle: Battle, unit: Unit) -> list[HiddenMarker]:
    """Return a unit's markers, with the one that it is kept at first."""
    own = (marker for marker in battle.hidden_markers if marker.unit == unit.id)
    return sorted(own, key=lambda marker: math.dist(marker.at, unit.at))


def put_down(battle: Battle, side: int, spots: Sequence[tuple[Point, str]]) -> list[HiddenMarker]:
    """Add some markers, each at a point and for a unit. They are lettered from west to east."""
    taken = {marker.label for marker in battle.hidden_markers}
    free = (label for label in map(grid.column_name, count()) if label not in taken)
    ranks = sorted(range(len(spots)), key=lambda n: spots[n][0])
    labels = dict(zip(ranks, free, strict=False))
    new = [
        HiddenMarker(label=labels[n], side=side, at=at, unit=unit)
        for n, (at, unit) in enumerate(spots)
    ]
    battle.hidden_markers = sorted([*battle.hidden_markers, *new], key=lambda marker: marker.label)
    return new


def in_view(battle: Battle, eye: Point, at: Point, *, aloft: bool = False) -> bool:
    """Return whether troops at one point would find a marker at another."""
    apart = math.dist(eye, at)
    if apart <= _STUMBLED_ON:
        return True
    if around := [f for f, n in battle.ground.at(at) if n.blocks_sight or f.kind in _GROWTH]:
        return apart <= _SEARCHED + SLACK and any(f in around for f, _ in battle.ground.at(eye))
    return (aloft or battle.ground.clear(eye, at)) and not smoke.blocks(battle, eye, at)


def finds(battle: Battle, unit: Unit, at: Point, eye: Point | None = None) -> bool:
    """Return whether a unit would find a marker at a point, perhaps from some other place."""
    eye = eye or unit.at
    if unit.hidden or not unit.fit:
        return False
    if unit.vehicle:
        far = _BUTTONED_UP if morale.marker(battle, unit) else _MOUNTED
        if math.dist(eye, at) > far + SLACK:
            return False
    aloft = sight.airborne(battle, unit)
    return in_view(battle, eye, at, aloft=aloft) or any(in_view(battle, s, at) for s in unit.scouts)


def exposed(battle: Battle, side: int, at: Point) -> bool:
    """Return whether the enemy would find a side's marker at a point."""
    return any(finds(battle, enemy, at) for enemy in battle.force(1 - side))


def turn_over(play: Play[Battle], marker: HiddenMarker, *, claimed: bool | None = None) -> bool:
    """Settle what a marker is, by what its side has claimed or else by its standing order.

    Return whether its unit is there.
    """
    battle = play.state
    unit = battle.able(marker.unit)
    others = [other for other in markers_of(battle, unit) if other is not marker] if unit else []
    if unit and claimed is None:
        claimed = _is_there(battle, unit, marker)
    strayed = unit and claimed and others and _loses_its_way(play, unit)
    if unit and (not others or (claimed and not strayed)):
        _show(play, unit, marker)
        return True
    battle.hidden_markers.remove(marker)
    where = places.describe(battle.table, marker.at)
    play.tell("dummy", f"Marker {marker.label}, at {where}, is {strong('a dummy')}.")
    if unit and strayed and not others[1:]:
        _show(play, unit, others[0])
    elif unit:
        placing.stand(battle, unit, others[0].at)
        others[0].at = unit.at
    return False


def _is_there(battle: Battle, unit: Unit, marker: HiddenMarker) -> bool:
    order, sheltered = battle.stance(unit, "spotted"), battle.ground.shelter(marker.at, unit.radius)
    return order == "there" or (order == "cover" and bool(sheltered))


def _loses_its_way(play: Play[Battle], unit: Unit) -> bool:
    results = ("is where it meant to be", "is lost in the dark")
    return play.state.options.night and not testing.passes(play, unit, "its bearings", results)


def _show(play: Play[Battle], unit: Unit, marker: HiddenMarker) -> None:
    battle = play.state
    battle.hidden_markers = [other for other in battle.hidden_markers if other.unit != unit.id]
    placing.stand(battle, unit, marker.at)
    placing.reveal(play, unit)


def _open_first(battle: Battle, among: Callable[[HiddenMarker], object]) -> list[HiddenMarker]:
    """Return some markers in the order that they are turned over: the best cover last."""
    markers = filter(among, battle.hidden_markers)
    return sorted(markers, key=lambda marker: battle.ground.shelter(marker.at, 1))


def _found(battle: Battle, side: int) -> HiddenMarker | None:
    return next(iter(_open_first(battle, lambda m: m.found and m.side == side)), None)


class Spotted(Moment[Battle, bool]):
    """A side says whether its unit is at a marker that the enemy has found."""

    kind: Literal["spotted"] = "spotted"
    subject = "markers that are found"
    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}}

    def waits(self, public: Battle, side: int) -> bool:
        """It waits even at a unit's last marker, unless the enemy can tell that it is."""
        own = [marker for marker in public.hidden_markers if marker.side == side]
        return bool(own[1:] and _found(public, side))

    def prompt(self, view: Battle, side: int) -> str:
        marker = _found(view, side)
        where = marker and f"{strong(marker.label)}, at {places.describe(view.table, marker.at)}"
        return f"The enemy has found marker {where}."

    def menu(self, form: Form, view: Battle, side: int) -> bool:
        marker = _found(view, side)
        if not (marker and (unit := view.able(marker.unit))):
            form.say("It is a dummy.")
            return False
        form.focus, options = unit.id, [Option("there", f"{unit.label} is there", True)]
        if markers_of(view, unit)[1:]:
            options.insert(_is_there(view, unit, marker), Option("dummy", "It is a dummy", False))
        there = form.one(Question("spotted", "Marker", "What is it?"), options)
        form.say(f"{unit.label} is there." if there else "It is a dummy.")
        return there

    def habits(self, view: Battle, order: bool) -> Habits:
        marker = _found(view, self.side)
        unit = marker and view.able(marker.unit)
        chose = unit and markers_of(view, unit)[1:]
        return [(unit.id, "spotted", "there" if order else "dummy")] if unit and chose else []

    def apply(self, play: Play[Battle], orders: Mapping[int, bool]) -> None:
        if marker := _found(play.state, self.side):
            turn_over(play, marker, claimed=orders[self.side])
            look_round(play, Setting(play.state))


def _settle(play: Play[Battle]) -> None:
    """Turn over the markers that have been found, unless their side is to be asked."""
    battle = play.state
    for side in (0, 1):
        while (marker := _found(battle, side)) and not Spotted(side=side).asks(
            battle.view(None), battle.view(side), side, play.pace
        ):
            turn_over(play, marker)


def _questions(battle: Battle) -> list[Spotted]:
    return [Spotted(side=side) for side in (0, 1) if _found(battle, side)]


def look_round(play: Play[Battle], case: Setting) -> None:
    """Drop the markers of units that have shown themselves, and find any that are in view."""
    battle = case.battle
    lurking = {unit.id: unit for unit in battle.on_table if unit.hidden}
    battle.hidden_markers = [m for m in battle.hidden_markers if not m.unit or m.unit in lurking]
    for unit in lurking.values():
        for marker in markers_of(battle, unit)[:1]:
            marker.at = unit.at
    _settle(play)
    while seen := [
        m for m in battle.hidden_markers if not m.found and exposed(battle, m.side, m.at)
    ]:
        for marker in seen:
            marker.found = True
        _settle(play)
    play.then(*_questions(battle))


def _sightings(journey: Journey) -> Iterator[Stop]:
    """A move is halted for a moment wherever it brings a marker into view."""
    battle, unit, path = journey.battle, journey.unit, journey.path
    marks = paths.strides(path)[1:-1]
    eyes = [paths.point_at(path, mark) for mark in marks]
    for marker in (marker for marker in battle.hidden_markers if marker.side != unit.side):
        seen = (
            mark
            for mark, eye in zip(marks, eyes, strict=True)
            if finds(battle, unit, marker.at, eye)
        )
        yield from (Stop(mark, f"marker {marker.label}", ()) for mark in islice(seen, 1))


def _flush(play: Play[Battle], burst: Burst) -> None:
    def touched(marker: HiddenMarker) -> bool:
        return math.dist(marker.at, burst.at) <= burst.radius + _WIDEST + SLACK

    for marker in _open_first(play.state, touched):
        if marker in play.state.hidden_markers:
            turn_over(play, marker)


def detected(battle: Battle, unit: Unit) -> list[HiddenMarker]:
    """Return the enemy's markers that Detection would find from where a unit is."""
    theirs = (marker for marker in battle.hidden_markers if marker.side != unit.side)
    return [marker for marker in theirs if math.dist(marker.at, unit.at) <= _DETECTED + SLACK]


def _detect(play: Play[Battle], case: Activation) -> None:
    """One that stays in hiding finds nothing, or the enemy would learn where it is."""
    unit, steps = case.unit, case.order.steps
    shown = not unit.hidden or any(getattr(step, "kind", "") == "emerge" for step in steps)
    for marker in detected(case.battle, unit) if unit.position and shown else ():
        marker.found = True
    _settle(play)


def _ask_first(play: Play[Battle], case: Case, order: Order) -> Order:
    return replace(order, steps=(*_questions(case.battle), *order.steps))


def _drawn(case: Setting, scene: Scene) -> Scene:
    markers = case.battle.hidden_markers * (case.battle.phase != OVER)
    return pointing.signed(scene, ((m.at, f"{m.label}?", "hidden marker", m.side) for m in markers))


RULES = (
    rule(
        "Hidden markers",
        points.LOOK_ROUND.does(look_round),
        points.UNSETTLED.holds(lambda case: _questions(case.battle)),
        points.STOPS.gives(_sightings),
        points.BURSTS.does(_flush),
        points.SCENE.change(_drawn),
        when=lambda battle: battle.hidden_markers,
    ),
    trait(
        DETECTION,
        f'When it activates, every enemy marker within {_DETECTED}" is turned over.',
        points.ACTIVATES.does(_detect),
        points.OBEYS.change(_ask_first),
    ),
)
TOPICS: Topics = {
    "spotted": topic(
        "A hidden marker is found",
        ("dummy", "It is a dummy", "Unless it is the last"),
        ("cover", "The unit is there, if it is in cover"),
        ("there", "The unit is there"),
    ).only(lambda view, side: view.options.hiding),
}
