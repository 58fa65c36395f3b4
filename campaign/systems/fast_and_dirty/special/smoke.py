"""Smoke: a line that no one sees, fires or charges through."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import ClassVar, Literal

import shapely

from campaign.kit.actions import first_of
from campaign.kit.tactics import Candidate
from campaign.referee.menu import Form, Option, Question
from campaign.referee.scene import Circle, Scene
from campaign.referee.step import Play
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Journey, Meeting, Setting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule, trait
from campaign.systems.fast_and_dirty.menus import moves
from campaign.systems.fast_and_dirty.menus.routes import ask_move
from campaign.systems.fast_and_dirty.menus.sketch import Action, Asking, Sketch
from campaign.systems.fast_and_dirty.orders import Deed
from campaign.systems.fast_and_dirty.rules import morale
from campaign.systems.fast_and_dirty.rules.movement import CHARGE, Stride
from campaign.systems.fast_and_dirty.special.state import Screen
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.table import grid, paths, places
from campaign.table.grid import Point
from campaign.table.paths import SLACK
from campaign.text import inches

SMOKE = "Smoke"
#: In inches: how far troops throw each end of a screen, and its greatest length.
_THROW, _LENGTH = 10, 12
#: A screen of that length can stand this far off, with both of its ends in reach.
_STAND_OFF = 8
_LAUNCHERS = ("grenade launcher", "rifle grenade")

Ends = tuple[Point, Point]


def blocks(battle: Battle, *path: Point) -> bool:
    """Return whether smoke lies across a line."""
    if not battle.screens or paths.length(path) < SLACK:
        return False
    lines = shapely.linestrings([screen.ends for screen in battle.screens])
    return bool(shapely.intersects(shapely.linestrings(path), lines).any())


def clear(battle: Battle, eye: Point, point: Point) -> bool:
    """Return whether neither terrain nor smoke hides one point from another."""
    return battle.ground.clear(eye, point) and not blocks(battle, eye, point)


def _objection(battle: Battle, unit: Unit, ends: Ends) -> str:
    thrown = max(math.dist(unit.at, end) for end in ends)
    unseen = unit.vehicle and not all(clear(battle, unit.at, end) for end in ends)
    return first_of(
        (not 1 <= math.dist(*ends) <= _LENGTH + SLACK, f'Its ends must be 1" to {_LENGTH}" apart'),
        (not unit.vehicle and thrown > _THROW + SLACK, f'Both ends must be within {_THROW}"'),
        (unseen, "Both ends must be in sight"),
    )


class LaySmoke(Deed):
    """A unit lays its one screen."""

    kind: Literal["smoke"] = "smoke"
    shoots: ClassVar[bool] = True

    ends: Ends

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit = battle.able(self.unit)
        if not unit or _cannot_throw(battle, unit) or _objection(battle, unit, self.ends):
            return
        unit.use(SMOKE)
        unit.fired = True
        battle.screens.append(Screen(ends=self.ends, unit=unit.id, turn=battle.turn))
        play.tell("smoke", f"{unit.label} lays smoke {_between(self.ends)}.", unit=unit.id)


def _between(ends: Ends) -> str:
    return f"from {grid.reference(ends[0])} to {grid.reference(ends[1])}"


def _cannot_throw(battle: Battle, unit: Unit) -> str:
    return first_of(
        (SMOKE in unit.used, "has used its smoke"),
        (battle.options.atmosphere == "vacuum", "cannot make smoke in a vacuum"),
        (morale.marker(battle, unit) == "pinned", "is Pinned"),
    )


def _screens(view: Battle, unit: Unit) -> Iterator[Option[Ends]]:
    """Yield the longest screen across the line to each of the nearest enemies, and each way."""
    aims = [
        (f"Toward {enemy.label}", grid.bearing(unit.at, enemy.at), unit.range_to(enemy) - 2)
        for enemy in view.known_enemies(unit)[:3]
    ]
    aims += [(way.capitalize(), bearing, _STAND_OFF) for way, bearing in grid.COMPASS.items()]
    for name, bearing, room in aims:
        for far, half in ((_STAND_OFF, _LENGTH / 2), (3, _LENGTH / 2), (2, 2)):
            middle = grid.heading(unit.at, bearing, max(1, min(far, room)))
            left, right = (
                (view.table.holds(end) and end)
                or places.nearest(view.table.area.buffer(-SLACK), end)
                or end
                for end in (
                    grid.rounded(grid.heading(middle, bearing + turn, half)) for turn in (-90, 90)
                )
            )
            if view.table.holds(middle) and not _objection(view, unit, (left, right)):
                note = f"{inches(math.dist(unit.at, middle))} off, {_between((left, right))}"
                yield Option(name, name, (left, right), note)
                break


def _ask_screen(form: Form, sketch: Sketch) -> Sketch:
    view, unit = sketch.view, sketch.unit

    def read(text: str) -> Option[Ends]:
        found = places.read(text, view.table, unit.at, view.table.area, view.front(unit.side))
        ends = (found[0], found[-1])
        if why := "A screen has two ends" * (len(found) != 2) or _objection(view, unit, ends):
            raise Refused(f"{why}.", "Type two places, such as M14 > S14.")
        return Option(text, _between(ends), ends)

    options = [*_screens(view, unit)]
    at = form.place(
        Question("screen", "Screen", "Where does it lie?"),
        options,
        read,
        "its two ends (M14 > S14)",
    )
    form.say(f"{unit.label} lays smoke {_between(at)}.")
    return sketch.after(LaySmoke(unit=unit.id, ends=at))


def _ask(form: Form, sketch: Sketch) -> Sketch:
    stride = Stride(sketch.view, sketch.unit)
    options = [Option("after", "After the smoke", 1), Option("before", "Before it", -1)]
    options = [*options * (not moves.cannot_go(sketch, stride)), Option("stay", "It stays put", 0)]
    when = form.one(Question("moving", "Move", "When does it move?"), options)
    if when < 0:
        sketch = ask_move(form, sketch, stride)
    if any(_screens(sketch.view, sketch.unit)):
        sketch = _ask_screen(form, sketch)
    return ask_move(form, sketch, stride) if when > 0 else sketch


def _carries(case: Case) -> Sequence[Action]:
    held = (figure.weapon.lower() for figure in case.unit.fit if figure.weapon)
    return [_LAY] * any(launcher in weapon for weapon in held for launcher in _LAUNCHERS)


def _lifted(battle: Battle, unit: Unit) -> list[Screen]:
    return [screen for screen in battle.screens if screen.unit != unit.id]


def _look_past(asking: Asking, sketch: Sketch) -> Sketch:
    """A unit's own smoke will have lifted by the time that it acts."""
    screens = _lifted(sketch.view, sketch.unit)
    return replace(sketch, view=sketch.view.model_copy(update={"screens": screens}))


def _lift(play: Play[Battle], screens: list[Screen]) -> None:
    for screen in (screen for screen in play.state.screens if screen not in screens):
        play.tell("smoke-lifts", f"The smoke {_between(screen.ends)} lifts.", brief="")
    play.state.screens = screens


def _fade(play: Play[Battle], case: Setting) -> None:
    _lift(play, [screen for screen in case.battle.screens if screen.turn == case.battle.turn])


def _across(meeting: Meeting) -> bool:
    return blocks(meeting.battle, meeting.unit.at, meeting.target.at)


def _charged_through(journey: Journey) -> bool:
    return journey.pace == CHARGE and blocks(journey.battle, *journey.path)


def _drawn(case: Setting, scene: Scene) -> Scene:
    puffs = []
    for screen in case.battle.screens:
        count = math.ceil((length := paths.length(screen.ends)) / 2)
        marks = ((n + 0.5) * length / count for n in range(count))
        puffs += [Circle("smoke", paths.point_at(screen.ends, mark), 1.2, "") for mark in marks]
    return replace(scene, circles=(*scene.circles, *puffs))


def _ideas(prospect: Prospect) -> Iterator[Candidate]:
    """It screens itself when it is in the open, and too shaken to fire well."""
    view, unit = prospect.battle, prospect.unit
    if unit.position and unit.marker and not view.ground.shelter(unit.at, unit.radius):
        for move in prospect.moves("smoke", Stride(view, unit), fires=False):
            yield Candidate(move.worth + 1, {**move.draft, "moving": "after"})


_LAY = Action(
    "smoke",
    "Lay smoke",
    "Once a game, and it may move too",
    lambda s: (
        _cannot_throw(s.view, s.unit)
        or "has no room for smoke" * (not any(_screens(s.view, s.unit)))
    ),
    _ask,
)
RULES = (
    rule(
        "Smoke grenades",
        points.ACTIONS.gives(_carries),
        points.IDEAS.gives(lambda p: _ideas(p) if _carries(p) and SMOKE not in p.unit.used else ()),
        when=lambda battle: battle.options.smoke,
    ),
    trait(
        SMOKE,
        "A vehicle with this property can lay one screen a game, between two points in its sight.",
        points.ACTIONS.has(_LAY),
        points.IDEAS.gives(lambda p: () if SMOKE in p.unit.used else _ideas(p)),
        holder="vehicle",
    ),
    rule(
        SMOKE,
        points.OUT_OF_SIGHT.holds(_across),
        points.CANNOT_ASSAULT.holds(_across, "there is smoke in the way"),
        points.CANNOT_GO.holds(_charged_through, "cannot charge through smoke"),
        points.PRELUDE.change(_look_past),
        points.ACTIVATES.does(lambda play, case: _lift(play, _lifted(case.battle, case.unit))),
        points.TURN_ENDS.does(_fade),
        points.SCENE.change(_drawn),
        when=lambda battle: battle.screens,
    ),
)
