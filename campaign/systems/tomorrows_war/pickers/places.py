"""Asking where a unit should go."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import compress

from campaign.kit.destinations import LANDMARKS, Ways
from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.objectives import Site
from campaign.systems.tomorrows_war.populace import HotSpot, Mob
from campaign.systems.tomorrows_war.procedures import custody
from campaign.systems.tomorrows_war.rules import cover, movement, sight, speed, victory
from campaign.systems.tomorrows_war.rules.cover import Shelter
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.table import paths, places
from campaign.table.grid import Point
from campaign.table.paths import Path
from campaign.table.terrain import Edge
from campaign.text import inches, listed, quoted

_RALLY = "its place of safety"

_ROUTE = Question("route", "Route", "By which route?", preset=True)


@dataclass(frozen=True)
class Place:
    """Somewhere that a unit can get to, as the player needs to judge it."""

    name: str
    mover: Unit
    path: Path
    seen_by: tuple[Unit, ...]
    shelter: Shelter
    #: The player has given its waypoints, so the route is not the referee's to choose.
    plotted: bool = False

    @property
    def prospects(self) -> str:
        """Its cover, and who can see it."""
        seen = f"seen by {listed(unit.id for unit in self.seen_by)}" if self.seen_by else "unseen"
        return f"{self.shelter}, {seen}"

    @property
    def note(self) -> str:
        pace = "run" if speed.is_rapid(self.mover, self.path) else "move"
        return f"{wording.distance(self.mover, self.path)} {pace}: {self.prospects}"


class Planner:
    """The places open to one unit, judged by the enemies that its side knows of."""

    def __init__(self, reach: Reach, enemies: Sequence[Unit] | None = None) -> None:
        self.reach = reach
        self.view = reach.battle
        self.unit = reach.unit
        self.enemies = self.view.fighting(1 - self.unit.side) if enemies is None else enemies

    def ask(self, form: Form, question: Question, *, ask_route: bool = True) -> Place:
        """Ask for a place, and then for whatever else it takes to fix the path."""
        named = [Option(place.name, place.name, place, place.note) for place in self.named]
        place = Ways(named, self._along, self._blocked, self._typed).ask(form, question)
        if ask_route and self.enemies and not place.plotted:
            routes = [
                Option("shortest", "Shortest", False),
                Option("least seen", "Least seen", True),
            ]
            if form.one(_ROUTE, routes):
                eyes = tuple(sight.Eye.of(enemy, self.unit) for enemy in self.enemies)
                path = self.reach.least_seen(place.path, sight.Watchers(self.view.ground, eyes))
                return self.judge([(place.name, path)])[0]
        return place

    @cached_property
    def named(self) -> list[Place]:
        """Moves toward what matters, then the cover in reach, the nearest first."""
        spots = sorted(self._spots(), key=lambda spot: paths.length(spot[1]))
        ways = dict([*self._advances(), *spots])
        return self.judge([way for way in ways.items() if paths.length(way[1]) >= paths.STRIDE])

    @property
    def rally(self) -> Place | None:
        """The longest move toward the place that its standing order is to evade to."""
        return next((place for place in reversed(self.named) if place.name.endswith(_RALLY)), None)

    def judge(self, ways: Sequence[tuple[str, Path]], *, plotted: bool = False) -> list[Place]:
        """Return what each of some ways leads to. Its cover is the least that any watcher meets."""
        if not ways:
            return []
        ground, ends = self.view.ground, [path[-1] for _, path in ways]
        seen_by = sight.each_sees(ground, self.enemies, ends, self.unit).tolist()
        watching = [any(row) for row in seen_by]
        enemies = list(compress(self.enemies, watching))
        covers = cover.shelters_from_each(ground, enemies, self.unit, ends)
        sights = list(zip(enemies, compress(seen_by, watching), covers, strict=True))
        unwatched = cover.surroundings(ground, self.unit, ends)
        found = []
        for index, (name, path) in enumerate(ways):
            watchers = [(enemy, shelters[index]) for enemy, seen, shelters in sights if seen[index]]
            least = min((s for _, s in watchers), key=lambda s: s.grade, default=unwatched[index])
            found.append(
                Place(name, self.unit, path, tuple(e for e, _ in watchers), least, plotted)
            )
        return found

    def _spots(self) -> Iterator[tuple[str, Path]]:
        table, reach = self.view.table, self.reach
        near = table.surveyor.gaps(self.unit.at) <= reach.limit + 1
        ahead = self.view.front(self.unit.side)
        for feature, close, screens in zip(
            table.features, near, self.view.ground.screens, strict=True
        ):
            if close and (screens or feature.kind in LANDMARKS):
                for spot in places.spots(feature, self.unit.at, reach.free, ahead):
                    if way := reach.path(spot.at):
                        yield spot.name, way
        threat = min(self.enemies, key=self.unit.range_to, default=None)
        for wreck in self.view.hulks:
            if way := reach.behind(wreck, threat.at if threat else ahead):
                yield f"Behind {wreck.label}", way
        for friend in self.view.force(self.unit.side):
            if friend.id != self.unit.id and (way := reach.to_contact(friend)):
                yield f"Beside {friend.label}", way

    def _advances(self) -> Iterator[tuple[str, Path]]:
        for name, goal in self._goals():
            walk = self.reach.toward(goal, min(self.reach.tactical, self.reach.limit))
            run = self.reach.toward(goal, self.reach.limit)
            if walk:
                yield f"Toward {name}", walk
            if run and speed.is_rapid(self.unit, run):
                yield f"{'Race' if self.unit.vehicle else 'Run'} toward {name}", run

    def _goals(self) -> Iterator[tuple[str, Point]]:
        view, unit = self.view, self.unit
        side = view.sides[unit.side]
        if (stance := view.stance(unit)).react == "evade" and stance.place:
            yield _RALLY, stance.place
        edges = [side.edge] if custody.burdens(unit) else []
        for objective in view.objectives:
            ours = unit.side in victory.scorers(view, objective) or objective.prevent
            if ours and isinstance(objective, Site) and not objective.covers(view.table, unit.at):
                yield objective.name, objective.centre(view.table)
        edges += [*victory.ways_off(view, unit), *_ways_off(view, unit.side)]
        yield from self._local_goals()
        for other in view.on_table:
            ours = other.side == unit.side or other.unaligned
            if ours and not (other.fighters or unit.touches(other)):
                yield other.label, other.at
        if custody.burdens(unit):
            yield from ((post.name, post.at) for post in side.aid_posts)
        for edge in dict.fromkeys(edges):
            yield f"the {edge} edge", movement.edge_point(view, unit, edge)

    def _local_goals(self) -> Iterator[tuple[str, Point]]:
        """Yield the nearest mob, and for Regulars the nearest Hot Spots."""
        view, unit = self.view, self.unit
        spots = view.uprising.hot_spots if view.uprising and not unit.irregular else []
        near: list[Mob | HotSpot] = [
            *sorted(view.mobs, key=unit.range_to)[:1],
            *sorted(spots, key=unit.range_to)[:2],
        ]
        if unit.fighters:
            yield from ((goal.label, goal.at) for goal in near if not unit.touches(goal))

    def _blocked(self, bearing: float) -> Refused | None:
        if next(self.reach.along(bearing, self.reach.steps), None):
            return None
        return Refused(f"{self.unit.label} cannot go that way.", "Choose another place.")

    def _along(self, bearing: float) -> list[Option[Place]]:
        ways = [(f"{far:g}", path) for far, path in self.reach.along(bearing, self.reach.steps)]
        return [Option(p.name, f'{p.name}"', p, p.note) for p in self.judge(ways)]

    def _typed(self, text: str) -> Option[Place]:
        table = self.view.table
        ahead = self.view.front(self.unit.side)
        points = places.read(text, table, self.unit.at, self.reach.free, ahead)
        path = self.reach.path(*points)
        if path is None:
            raise self._why_not(text, points)
        if paths.length(path) < paths.STRIDE:
            raise Refused(f"{self.unit.label} is there already.", "Choose another place.")
        name = places.describe(table, points[-1])
        [place] = self.judge([(name, path)], plotted=len(points) > 1)
        return Option(text, name, place, place.note)

    def _why_not(self, text: str, points: Sequence[Point]) -> Refused:
        unit, reach, place = self.unit, self.reach, quoted(text)
        distance = paths.length([unit.at, *points])
        if other := movement.crowding(self.view, unit, points[-1]):
            return Refused(f"{other.label} is in the way at {place}.", "Choose a place beside it.")
        if why := movement.off_limits(self.view, unit, points[-1]):
            return Refused(f"{unit.label} {why}.", "Choose another place, or another action.")
        if not movement.has_room(self.view, unit, points[-1]):
            return Refused(
                f"{f'{unit.label} cannot stop' if unit.hull else 'No one can stand'} at {place}.",
                "Choose a place on passable ground.",
            )
        if distance > reach.limit + paths.SLACK:
            why = " with Dependents" if unit.dependents else ""
            why = " in the mist" if marks.has(unit, "mist") else why
            why = f" from {reach.slowed_by.name}" if reach.slowed_by else why
            return Refused(
                f"{place} is {inches(distance)} away, and {unit.label} can go "
                f"{inches(reach.limit)}{why}.",
                "Choose a nearer place.",
            )
        slow = "woods" if unit.hull else "buildings"
        return Refused(
            f"{unit.label} has no way to {place} in one move.",
            f"A move of more than {inches(reach.tactical)} cannot enter {slow}, water or other "
            "slow ground, and none passes through the enemy. Choose a nearer place; /board with a "
            "unit shows its reach.",
        )


def safest(options: Sequence[Place], threat: Unit) -> Place | None:
    """Return the nearest place out of a threat's sight, or failing that the best cover."""

    def danger(place: Place) -> tuple[bool, float, bool, float]:
        seen = any(enemy.id == threat.id for enemy in place.seen_by)
        grade = place.shelter.grade if seen else math.inf
        return seen, -grade, seen and place.shelter.exposed, paths.length(place.path)

    return min(options, key=danger, default=None)


def _ways_off(view: Battle, side: int) -> list[Edge]:
    """Return the edge that a side's mission has it leave by, if any."""
    mission = view.sides[side].mission
    leaves = {"break-contact": side, "snatch": side, "overrun": 1 - side}
    return [view.sides[leaves[mission.kind]].edge] if mission and mission.kind in leaves else []
