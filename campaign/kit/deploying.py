"""Setting up: each unit to its place."""

import math
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, ClassVar, Literal

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.kit import placing
from campaign.kit.battle import AnyBattle
from campaign.kit.pieces import Piece
from campaign.referee.layout import box
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Ask, Play, Step
from campaign.refusal import Refused
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.table.terrain import Feature, Table
from campaign.text import listed, quoted

PROMPT = "Deploy in the shaded zone. Take the places suggested, or change any of them."

#: The inches between the centres of units whose places are suggested.
_APART = 5.0


@dataclass(frozen=True)
class Zone:
    """The ground on which one unit may start."""

    table: Table
    corners: tuple[Point, Point]
    #: The features that are worth offering, and the way that the enemy lies.
    cover: Sequence[Feature]
    ahead: Point
    #: Where on the table the unit could stand, as an area and as a test.
    free: BaseGeometry
    has_room: Callable[[Point], bool]

    def ask(self, form: Form, suggested: Point) -> Point:
        """Ask where the unit starts."""
        table, zone = self.table, box(self.corners)
        free = form.once(shapely.intersection, self.free, zone)

        def read(text: str) -> Option[Point]:
            at = places.read(text, table, suggested, free, self.ahead)[-1]
            if not zone.covers(shapely.Point(at)):
                between = " and ".join(map(grid.reference, self.corners))
                raise Refused(f"{quoted(text)} is outside your zone.", f"Deploy between {between}.")
            if not self.has_room(at):
                raise Refused(f"There is no room at {quoted(text)}.", "Choose another place.")
            return Option(text, places.describe(table, at), at)

        options = form.once(Zone._places, self, suggested, free)
        question = Question("to", "Place", "Where does it start?", preset=True)
        return form.place(question, options, read, "a square (M14) or a feature (Mill)")

    def _places(self, suggested: Point, free: BaseGeometry) -> list[Option[Point]]:
        post = (
            suggested if self.has_room(suggested) else places.nearest(free, suggested) or suggested
        )
        near = (f for f in self.cover if f.shape.dwithin(box(self.corners), 1))
        return [Option("suggested", places.describe(self.table, post), post, "Suggested")] + [
            Option(spot.name, spot.name, spot.at, grid.reference(spot.at))
            for feature in near
            for spot in places.spots(feature, suggested, free, self.ahead)
        ]


class SetUp(Step[Any]):
    """Puts down the units whose places are fixed, and suggests one for each of the others."""

    kind: Literal["set-up"] = "set-up"

    def run(self, play: Play[Any]) -> None:
        battle: AnyBattle = play.state
        for index, side in enumerate(battle.sides):
            own = [unit for unit in battle.units if unit.side == index and not unit.aboard]
            first = [unit for unit in own if not unit.arrives]
            for unit, post in zip(first, posts(battle, index, len(first)), strict=True):
                unit.post = unit.post or post
            for unit in own:
                unit.post = unit.post or battle.table.middle(side.edge)
                if not (side.zone or unit.arrives):
                    placing.stand(battle, unit, unit.post)
        play.then(Deploy())


class Deploy(Ask[Any, Mapping[str, Point]]):
    """Each side that has a zone places its units in it, unseen by the other."""

    kind: Literal["deploy"] = "deploy"

    shortcuts: ClassVar[Mapping[str, Draft]] = {"pass": {}}

    def sides(self, public: AnyBattle) -> Sequence[int]:
        return [index for index, side in enumerate(public.sides) if side.zone]

    def waits(self, public: AnyBattle, side: int) -> bool:
        return True

    def prompt(self, view: AnyBattle, side: int) -> str:
        return PROMPT

    def menu(self, form: Form, view: AnyBattle, side: int) -> Mapping[str, Point]:
        chosen = {}
        for unit in [unit for unit in view.units if unit.side == side and to_deploy(unit)]:
            with form.group(unit.id, unit.label):
                at = chosen[unit.id] = form.once(zone_of, view, unit).ask(form, unit.post)
            moved = placing.trail(unit, (unit.post, at), planned=True) if at != unit.post else []
            form.say(f"{unit.label} at {places.describe(view.table, at)}.", *moved)
            view = view.with_unit(unit.imagined(at))
        return chosen

    def apply(self, play: Play[Any], orders: Mapping[int, Mapping[str, Point]]) -> None:
        battle: AnyBattle = play.state
        for side, chosen in orders.items():
            for unit_id, at in chosen.items():
                placing.stand(battle, battle.unit(unit_id), at)
            seen = (unit for unit in battle.force(side) if not unit.hidden)
            where = listed(f"{u.label} at {places.describe(battle.table, u.at)}" for u in seen)
            play.tell("deploy", f"{battle.sides[side].name} deployed: {where or 'none in view'}.")


def to_deploy(unit: Piece) -> bool:
    """Return whether a unit has a place to start from, and is not yet in it."""
    return bool(unit.post) and not (unit.position or unit.arrives or unit.aboard or unit.fate)


def zone_of(view: AnyBattle, unit: Piece) -> Zone:
    """Return the ground on which a unit may start."""
    cover = zip(view.table.features, view.natures, strict=True)
    corners = view.sides[unit.side].zone
    assert corners is not None
    return Zone(
        view.table,
        corners,
        [feature for feature, nature in cover if nature.cover],
        view.front(unit.side),
        placing.free_ground(view, unit),
        lambda at: placing.has_room(view, unit, at),
    )


def posts(
    battle: AnyBattle, side: int, count: int, apart: float = _APART
) -> Sequence[Point | None]:
    """Return places abreast along the front of a side's zone, from its middle outward."""
    corners = battle.sides[side].zone
    if corners is None:
        return [None] * count
    zone, ahead = box(corners), battle.table.edge(battle.sides[1 - side].edge)
    west, north, east, south = map(round, zone.bounds)
    centre = (zone.centroid.x, zone.centroid.y)
    squares = [(x + 0.5, y + 0.5) for x in range(west, east) for y in range(north, south)]
    squares = [at for at in squares if battle.ground.bears(at, "vehicle")] or [centre]
    far = dict(zip(squares, shapely.distance(shapely.points(squares), ahead), strict=True))
    chosen: list[Point] = []
    for at in sorted(squares, key=lambda at: (far[at], math.dist(at, centre))):
        if len(chosen) < count and all(math.dist(at, other) >= apart for other in chosen):
            chosen.append(at)
    return [*chosen, *[centre] * (count - len(chosen))]
