"""Choosing where an aircraft comes down, in a battle whose scenario does not say."""

import math
from collections.abc import Mapping, Sequence
from itertools import compress
from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import posting
from campaign.systems.tomorrows_war.steps.asking import Ask
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.text import quoted

#: The suggested place is this share of the way from a side's own edge to the enemy's.
_FORWARD = 1 / 3
_MOST_OFFERED = 20


class PickLandingZones(Ask[Mapping[str, Point]]):
    """Before anyone deploys, a side with aircraft says in secret where each will land."""

    kind: Literal["pick-landing-zones"] = "pick-landing-zones"
    who: tuple[int, ...]
    shortcuts = {"pass": {}}

    def sides(self, public: Battle) -> Sequence[int]:
        return self.who

    def waits(self, public: Battle, side: int) -> bool:
        return True

    def prompt(self, view: Battle, side: int) -> str:
        return "Choose where to land on turn 1. The enemy is not told."

    def menu(self, form: Form, view: Battle, side: int) -> Mapping[str, Point]:
        zones: dict[str, Point] = {}
        for unit in (unit for unit in view.units if unit.side == side and lands(unit)):
            with form.group(unit.id, unit.label):
                zones[unit.id] = at = ask_zone(form, view, unit, list(zones.values()))
            form.say(f"{unit.label} lands at {places.describe(view.table, at)}.")
        return zones

    def apply(self, play: Play, orders: Mapping[int, Mapping[str, Point]]) -> None:
        for unit_id, at in (zone for zones in orders.values() for zone in zones.items()):
            play.state.unit(unit_id).post = at


def lands(unit: Unit) -> bool:
    """Return whether a unit is an aircraft that needs a landing zone."""
    return unit.entry in ("land", "rope")


def steps_for(units: Sequence[Unit]) -> list[PickLandingZones]:
    """Return the step that some units call for, if any of them flies."""
    who = tuple(sorted({unit.side for unit in units if lands(unit)}))
    return [PickLandingZones(who=who)] if who else []


def ask_zone(form: Form, view: Battle, aircraft: Unit, taken: Sequence[Point] = ()) -> Point:
    """Ask for a place in the open, anywhere on the table."""
    table, ahead = view.table, view.front(aircraft.side)
    home = view.front(1 - aircraft.side)
    wanted = grid.heading(home, grid.bearing(home, ahead), math.dist(home, ahead) * _FORWARD)
    room = form.once(_open_ground, view, aircraft.radius, taken)

    def read(text: str) -> Option[Point]:
        at = places.read(text, table, wanted, room, ahead)[-1]
        if not room.dwithin(shapely.Point(at), 0.1):
            raise Refused(f"There is no room to land at {quoted(text)}.", "Choose open ground.")
        return Option(text, places.describe(table, at), at)

    usual = places.nearest(room, wanted) or wanted
    others = [at for at in posting.lattice(view) if shapely.contains_xy(room, *at)]
    options = [Option("suggested", places.describe(table, usual), usual, "Suggested")]
    options += [Option(grid.reference(at), places.describe(table, at), at) for at in others]
    question = Question("to", "Landing zone", "Where does it land?", preset=True)
    return form.place(question, options[:_MOST_OFFERED], read, "a square (M14)")


def _open_ground(view: Battle, radius: float, taken: Sequence[Point]) -> BaseGeometry:
    obstacles = [feature.shape for feature in compress(view.table.features, view.ground.screens)]
    obstacles += [shapely.Point(at).buffer(radius) for at in taken]
    inside = view.table.area.buffer(-radius)
    return (view.ground.standing_room & inside) - shapely.union_all(obstacles).buffer(radius)
