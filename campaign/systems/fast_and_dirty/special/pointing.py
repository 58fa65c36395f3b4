"""Points on the table that no unit moves to: asking for them, missing them, and marking them."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from campaign.referee.menu import Form, Option, Question
from campaign.referee.scene import Marker, Scene
from campaign.referee.step import Play
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.steps.testing import d6
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.text import inches, quoted

#: Directions are rolled as hours on a clock, with 12 to the north.
_CLOCK = 12
_TYPING = "a square (M14), a feature (Mill) or a direction (NE 4)"


class Drift(NamedTuple):
    """How far something has missed by: a die for each failure, and an hour on the clock."""

    faces: Sequence[int] = ()
    hour: int = _CLOCK

    @property
    def inches(self) -> int:
        return sum(self.faces)

    def carries(self, point: Point) -> Point:
        return grid.rounded(grid.heading(point, self.hour * 360 / _CLOCK, self.inches))

    def __str__(self) -> str:
        dice = f" ({'+'.join(map(str, self.faces))})" * (len(self.faces) > 1)
        return f"{inches(self.inches)}{dice} off, at {self.hour} o'clock"


def drift(play: Play[Battle], failures: int) -> Drift:
    """Roll for the scatter that comes of some failed dice."""
    return Drift(d6(play, failures), play.dice().roll(_CLOCK)) if failures else Drift()


def toward(start: Point, goal: Point, far: float) -> Point:
    """Return a goal, or the point that is so far along the line to it."""
    far = min(far, math.dist(start, goal))
    return grid.rounded(grid.heading(start, grid.bearing(start, goal), far))


def ask_point(
    form: Form,
    question: Question,
    view: Battle,
    unit: Unit,
    options: Sequence[Option[Point | None]],
    objection: Callable[[Point], str],
) -> Point | None:
    """Ask for a point as `ask_place` does, with directions taken from a unit."""
    return ask_place(form, question, view, unit.side, options, objection, unit.position)


def ask_place(
    form: Form,
    question: Question,
    view: Battle,
    side: int,
    options: Sequence[Option[Point | None]],
    objection: Callable[[Point], str],
    origin: Point | None = None,
) -> Point | None:
    """Ask for one of some points, or for any that is typed. An objection follows its name."""

    def barred(name: str, at: Point | None) -> Refused | None:
        why = at and ("is off the table" * (not view.table.holds(at)) or objection(at))
        return Refused(f"{quoted(name)} {why}.", "Choose another place.") if why else None

    def read(text: str) -> Option[Point | None]:
        start = origin or view.table.middle(view.sides[side].edge)
        at = places.read(text, view.table, start, view.table.area, view.front(side))[-1]
        if refusal := barred(text, at):
            raise refusal
        return Option(text, places.describe(view.table, at), at)

    offered = [
        Option(o.key, o.label, o.value, o.note, o.aliases, partial(barred, o.label, o.value))
        for o in options
    ]
    return form.place(question, offered, read, _TYPING)


def signed(scene: Scene, signs: Iterable[tuple[Point, str, str, int | None]]) -> Scene:
    """Return a scene with more signs, each a place, a label, its meaning in the key and a side."""
    markers = (Marker("entry", at, name, side, label) for at, label, name, side in signs)
    return replace(scene, markers=(*scene.markers, *markers))
