"""Asking where a unit goes."""

import re
from collections.abc import Sequence

from campaign.kit import placing
from campaign.kit.actions import ask_facing
from campaign.kit.destinations import Destinations
from campaign.kit.reach import Reach
from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.country import COVERS
from campaign.systems.fast_and_dirty.menus.sketch import Sketch
from campaign.systems.fast_and_dirty.orders import Travel
from campaign.systems.fast_and_dirty.rules import sight
from campaign.systems.fast_and_dirty.rules.movement import RUSH, Stride
from campaign.systems.fast_and_dirty.steps.moving import Land, Move, verb
from campaign.table import grid, paths, places
from campaign.table.grid import Point
from campaign.table.paths import Path
from campaign.text import inches, listed, quoted

_TOWARD = "head for "
_EXACTLY = re.compile(r"([0-9]+\.[0-9]+) ([0-9]+\.[0-9]+)")


def toward(place: str | Point) -> str:
    """Return what to type to go as far as a unit can on the way to a place."""
    return _TOWARD + (place if isinstance(place, str) else f"{place[0]:.3f} {place[1]:.3f}")


class Route(Destinations):
    """The places open to one unit. It can also be told to head for one that is out of reach."""

    reach: Stride

    def note(self, path: Path) -> str:
        """A wall is cover from some of the enemy and not from others, so each is named."""
        view, there = self.reach.battle, self.reach.unit.imagined(path[-1])
        watchers: dict[int, list[str]] = {}
        for enemy in (enemy for enemy in view.enemies(there) if not enemy.hidden):
            if sight.sees(view, enemy, there):
                watchers.setdefault(sight.cover(view, enemy.at, there), []).append(enemy.id)
        covers = (f"{COVERS[grade]} from {listed(watchers[grade])}" for grade in sorted(watchers))
        lie = "; ".join(covers) or f"{COVERS[sight.shelter(view, there)]}, unseen"
        return f"{inches(paths.length(path))}: {lie}"

    def typed(self, text: str) -> Option[Path]:
        if text.lower().startswith("toward "):
            return self._advance(text, text.partition(" ")[2])
        if not text.lower().startswith(_TOWARD):
            return super().typed(text)
        view, unit, place = self.view, self.unit, text[len(_TOWARD) :]
        exactly = _EXACTLY.fullmatch(place)
        if exactly and view.table.holds(goal := (float(exactly[1]), float(exactly[2]))):
            return self._nearer(text, "that", goal)
        way = places.read(place, view.table, unit.at, self._free, view.front(unit.side))
        return self._nearer(text, "that", way[-1])

    def exact(self, text: str) -> bool:
        return any(text == f"Toward {unit.label}" for unit in self.view.units)

    def _advance(self, text: str, name: str) -> Option[Path]:
        """Return a move toward a goal that is not on offer, or say why there is none."""
        units = {unit.label: unit.position for unit in self.view.units}
        if goal := (units | dict(self.goals())).get(name):
            return self._nearer(text, name, goal)
        if name in units:
            raise Refused(f"{name} is not on the table.", "Choose another place.")
        fix = f"Choose a place on offer, or type {quoted(_TOWARD)} and any other."
        raise Refused(f"{quoted(text)} is not open to {self.unit.label}.", fix)

    def _nearer(self, text: str, name: str, goal: Point) -> Option[Path]:
        unit, far = self.unit, paths.length((self.unit.at, goal)) >= paths.STRIDE
        if far and (path := self.reach.toward(goal)):
            return self._option(text, places.describe(self.view.table, path[-1]), path)
        step = grid.heading(unit.at, grid.bearing(unit.at, goal), 1)
        why = self.reach.objection((unit.at, step)) if far else ""
        cause = f"{unit.label} {why or f'can get no nearer to {name}'}."
        raise Refused(cause, "Choose another place.")

    def _why_not(self, place: str, points: Sequence[Point]) -> Refused:
        if way := Reach.path(self.reach, *points):
            return Refused(
                f"{self.unit.label} {self.reach.objection(way)}.", "Choose another place."
            )
        return super()._why_not(place, points)


def going(form: Form, sketch: Sketch, move: Travel) -> Sketch:
    """Say and draw a move, and return the sketch with it made."""
    view, unit, path = sketch.view, sketch.unit, move.path
    facing = unit.facing
    if len(path) > 1:
        far, where = inches(paths.length(path)), places.describe(view.table, path[-1])
        form.say(
            f"{unit.label} {verb(unit, move.pace)} {far} to {where}.",
            *placing.trail(unit, path, planned=True),
        )
        facing = round(grid.bearing(*path[-2:]), 1)
    if isinstance(move, Move) and move.facing is not None:
        facing = move.facing
    moods = (*unit.moods, *["swerving"] * (len(path) > 2))
    return sketch.after(
        move,
        position=path[-1],
        pace=move.pace,
        moved=paths.length(path),
        facing=facing,
        moods=moods,
    )


def ask_move(form: Form, sketch: Sketch, stride: Stride) -> Sketch:
    """Ask for a place that a move can reach. An aircraft at speed holds its line."""
    unit, hull = sketch.unit, sketch.unit.hull
    path, flies = Route(stride).ask(form), hull is not None and hull.mobility == "fly"
    facing = ask_facing(form) if hull and not (flies and stride.pace == RUSH) else None
    sketch = going(form, sketch, Move(unit=unit.id, path=path, pace=stride.pace, facing=facing))
    return ask_landing(form, sketch, landed=False)


def ask_landing(form: Form, sketch: Sketch, *, landed: bool) -> Sketch:
    """Ask whether an aircraft ends up on the ground, given whether it otherwise would."""
    unit, hull = sketch.unit, sketch.unit.hull
    if not hull or hull.mobility != "fly":
        return sketch
    options = [Option("airborne", "In the air", False), Option("landed", "Landed", True)]
    question = Question(
        "height", "Height", "Where does it end up?", options[landed].key, preset=True
    )
    lands = form.one(question, options)
    if lands != landed:
        form.say(f"It {'lands' if lands else 'takes off'}.")
    after = hull.model_copy(update={"landed": lands, "touched_down": False})
    return sketch.after(*[Land(unit=unit.id, landed=lands)] * (lands != landed), hull=after)
