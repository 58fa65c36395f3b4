"""The move that a failed Morale Check forces."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import Literal

from pydantic import JsonValue

from campaign.referee.menu import Form, Option, Question
from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.pickers.places import Planner
from campaign.systems.tomorrows_war.procedures import moving
from campaign.systems.tomorrows_war.rules import refuge
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.steps.asking import Moment
from campaign.table import places
from campaign.table.paths import Path

NEAREST = "nearest"
_MOST_CHOICES = 5


class Retreat(Moment[Path]):
    """A unit that is Pinned or Suppressed goes to cover, and one that must Pull Back falls back."""

    kind: Literal["retreat"] = "retreat"
    subject = "running for cover"
    unit: str

    shortcuts = {"react": {}, "pass": {"to": NEAREST}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [public.unit(self.unit).side]

    def prompt(self, view: Battle, side: int) -> str:
        unit = view.unit(self.unit)
        if unit.turn.setback and unit.turn.setback.bailing:
            return f"{unit.label} must get clear of the hull."
        return f"{unit.label} has lost its nerve, and must make for cover."

    def menu(self, form: Form, view: Battle, side: int) -> Path:
        unit = view.unit(self.unit)
        form.focus = unit.id
        ways = _ways(view, unit)
        if not ways:
            return (unit.at,)
        if view.stance(unit).pinned == "rear":
            ways = _homeward_first(view, side, ways)
        path = ask_way(form, Planner(Reach(view, unit)), ways)
        form.say(f"{unit.label} {wording.moves(view, unit, path)}.", *wording.plan(unit, path))
        return path

    def concerns(self, view: Battle, side: int) -> Iterable[Unit]:
        return [view.unit(self.unit)]

    def habits(self, view: Battle, side: int, order: Path) -> Iterable[tuple[Unit, str, JsonValue]]:
        unit = view.unit(self.unit)
        ways = _ways(view, unit)
        nearest, rear = order in ways[:1], order in _homeward_first(view, side, ways)[:1]
        return [] if nearest == rear else [(unit, "pinned", "rear" if rear else "nearest")]

    def apply(self, play: Play, orders: Mapping[int, Path]) -> None:
        unit = play.state.unit(self.unit)
        setback, unit.turn.setback = unit.turn.setback, None
        if setback and len(path := orders[unit.side]) > 1:
            verb = (
                "scrambles to"
                if setback.bailing
                else "pulls back to"
                if setback.pull_back
                else "ducks away to"
            )
            facing = unit.facing
            moving.dash(play, unit, path, verb)
            unit.facing = facing  # A vehicle reverses.
        if unit.turn.setback and unit.fighters:  # A mishap on the way has shaken it again.
            play.then(Retreat(unit=unit.id))


def _ways(view: Battle, unit: Unit) -> Sequence[Path]:
    return refuge.after_setback(view, unit, unit.turn.setback) if unit.turn.setback else []


def _homeward_first(view: Battle, side: int, ways: Sequence[Path]) -> list[Path]:
    home = view.front(1 - side)
    return sorted(ways, key=lambda way: math.dist(way[-1], home))


def ask_way(form: Form, planner: Planner, ways: Sequence[Path]) -> Path:
    """Ask which of a few fixed moves a unit makes. The first is the default."""
    named = {places.describe(planner.view.table, way[-1]): way for way in reversed(ways)}
    judged = planner.judge(sorted(named.items(), key=lambda way: ways.index(way[1])))
    options = [Option(p.name, p.name, p.path, p.note) for p in judged[:_MOST_CHOICES]]
    options[0] = replace(options[0], aliases=(NEAREST,))
    return form.one(Question("to", "Place", "Where does it go?"), options)
