"""Insurgents coming on at their Hot Spots."""

import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Pace
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks, views, wording
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.forces import COHESION, Unit
from campaign.systems.tomorrows_war.objectives import Site
from campaign.systems.tomorrows_war.populace import HotSpot
from campaign.systems.tomorrows_war.procedures import custody, recruiting
from campaign.systems.tomorrows_war.procedures.neutralizing import guards, uprising_of
from campaign.systems.tomorrows_war.rules import cover
from campaign.systems.tomorrows_war.steps.asking import Moment
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.text import counted, quoted, strong

#: How near its Hot Spot a unit comes on, in inches.
SPREAD = 4.0
#: The roll that lets a player pick the Hot Spot.
FREE_PICK = 6


@dataclass(frozen=True)
class Arrival:
    """Where a band comes on and how: hidden, in view, or to merge with or charge another unit."""

    unit: str
    spot: HotSpot
    at: Point | None
    how: str = "open"
    other: str = ""


class Arrive(Moment[Sequence[Arrival]]):
    """The insurgents place the bands that have just been rolled for."""

    kind: Literal["arrive"] = "arrive"
    subject = "reinforcements"
    shortcuts = {"pass": {}}

    def sides(self, public: Battle) -> Sequence[int]:
        return [uprising_of(public).side] if uprising_of(public).arriving else []

    def waits(self, public: Battle, side: int) -> bool:
        return True

    def attends(self, public: Battle, side: int, pace: Pace) -> bool:
        return True  # It has just played its End Phase.

    def prompt(self, view: Battle, side: int) -> str:
        return f'Reinforcements! Each band comes on within {SPREAD:g}" of its Hot Spot.'

    def menu(self, form: Form, view: Battle, side: int) -> Sequence[Arrival]:
        arrivals = []
        for unit_id, number in uprising_of(view).arriving.items():
            unit = view.unit(unit_id)
            with form.group(unit.id, unit.label):
                arrival = _ask_arrival(form, view, unit, number)
            arrivals.append(arrival)
            if arrival.at:
                placed = unit.imagined(arrival.at)
                view = view.model_copy(update={"units": [*view.units, placed]})
        return arrivals

    def apply(self, play: Play, orders: Mapping[int, Sequence[Arrival]]) -> None:
        uprising_of(play.state).arriving = {}
        for arrival in (arrival for arrivals in orders.values() for arrival in arrivals):
            _come_on(play, play.state.unit(arrival.unit), arrival)


def ask_spot(form: Form, view: Battle, spots: Sequence[HotSpot]) -> HotSpot:
    """Ask for one of some Hot Spots. The first is the default."""
    options = [Option(str(s.number), s.label, s, places.describe(view.table, s.at)) for s in spots]
    return form.one(Question("spot", "Hot Spot", "At which Hot Spot?", preset=True), options)


def _ask_arrival(form: Form, view: Battle, unit: Unit, number: int) -> Arrival:
    stance = view.stance(unit)
    goals = [goal.centre(view.table) for goal in view.objectives if isinstance(goal, Site)]

    def appeal(spot: HotSpot) -> tuple[bool, float]:
        gaps = (math.dist(spot.at, goal) for goal in goals)
        return spot.number != stance.spot, min(gaps, default=0)

    spots = (s for s in uprising_of(view).hot_spots if number in (s.number, FREE_PICK))
    spot = ask_spot(form, view, sorted(spots, key=appeal))
    room = recruiting.arrival_ground(view, unit) & shapely.Point(spot.at).buffer(SPREAD, 8)
    band = f"{unit.label} ({_strength(unit)})"
    if room.is_empty:
        form.say(f"{band} finds no way on at {spot.label}.")
        return Arrival(unit.id, spot, None)
    ways = _ways_on(view, unit, spot)
    default = next((way.key for way in ways if way.value[0] == stance.arrival), None)
    how, other = form.one(Question("action", "Entry", "How does it come on?", default, True), ways)
    label = form.answers[-1].label
    way = label[0].lower() + label[1:]
    at = spot.at if how == "merge" else _ask_place(form, view, unit, spot, room)
    where = spot.label if how == "merge" else places.describe(view.table, at)
    form.say(f"{band} comes on at {where}: {way}.", *wording.plan(unit, (spot.at, at)))
    return Arrival(unit.id, spot, None if how == "merge" else at, how, other)


def _strength(unit: Unit) -> str:
    kit = [f.weapon.name for f in unit.figures if f.weapon]
    return ", ".join(
        [counted(len(unit.figures), "figure"), *kit, "led" if unit.leader else "no leader"]
    )


def _ways_on(view: Battle, unit: Unit, spot: HotSpot) -> list[Option[tuple[str, str]]]:
    ways = [Option("hide", "Hidden", ("hide", "")), Option("open", "In view", ("open", ""))]
    ways += [
        Option(f"merge {friend.id}", f"Merge into {friend.label}", ("merge", friend.id))
        for friend in view.fighting(unit.side)
        if friend.irregular == unit.irregular and marks.of_a_kind(friend, unit) and not friend.hull
        if friend.arrives < view.turn and math.dist(friend.at, spot.at) <= SPREAD
    ]
    ways += [
        Option(f"charge {enemy.id}", f"Charge {enemy.label}", ("charge", enemy.id))
        for enemy in guards(view, spot)
    ]
    return ways


def _ask_place(form: Form, view: Battle, unit: Unit, spot: HotSpot, room: BaseGeometry) -> Point:
    table, ahead = view.table, view.front(unit.side)

    def read(text: str) -> Option[Point]:
        at = places.read(text, table, spot.at, room, ahead)[-1]
        if room.distance(shapely.Point(at)) > 0.1:
            fix = f'Choose free ground within {SPREAD:g}" of {spot.label}.'
            raise Refused(f"No one can come on at {quoted(text)}.", fix)
        return Option(text, places.describe(table, at), at)

    clear = _out_of_contact(view, unit, room)
    found = {
        place.name: place.at
        for feature, screens in zip(table.features, view.ground.screens, strict=True)
        if screens and feature.shape.dwithin(clear, 1)
        for place in places.spots(feature, spot.at, clear, ahead)
    }
    found[spot.label] = places.nearest(clear, spot.at) or spot.at
    shelters = cover.surroundings(view.ground, unit, list(found.values()))
    ranked = sorted(zip(found.items(), shelters, strict=True), key=lambda way: -way[1].grade)
    options = [Option(n, n, at, f"{grid.reference(at)}, {shelter}") for (n, at), shelter in ranked]
    question = Question("to", "Place", "Where does it come on?", preset=True)
    return form.place(question, options, read, "a square (M14) or a feature (Mill)")


def _out_of_contact(view: Battle, unit: Unit, room: BaseGeometry) -> BaseGeometry:
    """Return the part of some ground where no enemy would find a band at once, or else it all."""
    clear = room - shapely.union_all(
        [
            shapely.Point(enemy.at).buffer(enemy.radius + unit.radius + COHESION + 0.25)
            for enemy in view.fighting(1 - unit.side)
        ]
    )
    return room if clear.is_empty else clear


def _come_on(play: Play, unit: Unit, arrival: Arrival) -> None:
    battle, spot = play.state, arrival.spot
    if arrival.how != "merge" and arrival.at is None:
        why = ", for Eyes on the Prize" if recruiting.watchful(battle, unit.side) else ""
        play.tell("lost", f"A band finds no way on at {spot.label}{why}, and {strong('is lost')}.")
        custody.send_off(battle, unit, list(unit.figures), "fled")
        return
    wary = any(math.dist(e.at, spot.at) < 10 for e in recruiting.watchful(battle, unit.side))
    play.tell("band", f"A band comes on at {spot.label}{', clear of Eyes on the Prize' * wary}.")
    if arrival.at is None:
        host = battle.unit(arrival.other)
        text = f"{wording.are(unit.figures)} now with {host.label}."
        play.tell("merge", text, to=views.audience(battle, host), unit=host.id)
        custody.transfer(battle, unit, list(unit.figures), host)
        return
    custody.stand(battle, unit, arrival.at)
    unit.hidden, unit.turn.storms = arrival.how == "hide", arrival.other or None
    text = f"{strong(unit.label)} arrives at {places.describe(battle.table, unit.at)}."
    play.tell("arrival", text, to=views.audience(battle, unit), unit=unit.id)
