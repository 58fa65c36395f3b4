"""Asking where a unit should go."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property, partial
from typing import Generic, TypeVar

from shapely.geometry.base import BaseGeometry

from campaign import names
from campaign.kit import placing, victory
from campaign.kit.objectives import Exit, Site
from campaign.kit.reach import Reach, edge_point
from campaign.referee.menu import Form, Option, Question
from campaign.refusal import Refused
from campaign.table import grid, paths, places
from campaign.table.grid import Point
from campaign.table.paths import Path
from campaign.text import inches, listed, quoted

T = TypeVar("T")

WHERE = Question("to", "Place", "Where to?")
#: Features worth going to, besides those that give cover.
LANDMARKS = ("hill", "bridge", "ford")

_HOW_FAR = Question("distance", "Distance", "How far?")
_NEAREST_ENEMIES = 2


@dataclass(frozen=True)
class Ways(Generic[T]):
    """The three ways to give a place: by a name on offer, by a direction, or typed."""

    named: Sequence[Option[T]]
    #: Each returns the places on a bearing, keyed by their inches; and why there are none.
    along: Callable[[float], Sequence[Option[T]]]
    blocked: Callable[[float], Refused | None]
    typed: Callable[[str], Option[T]]
    #: Returns whether some text is for `typed` alone, however like it a name on offer is.
    exact: Callable[[str], bool] = lambda text: False

    def ask(self, form: Form, question: Question) -> T:
        options: list[Option[T | str]] = [*self.named]
        options += [
            Option(way, way.capitalize(), way, "Then choose how far", (), partial(self.blocked, at))
            for way, at in grid.COMPASS.items()
        ]
        chosen = form.place(question, options, self._read, places.HOW_TO_TYPE)
        if not isinstance(chosen, str):
            return chosen

        def read(text: str) -> Option[T]:
            place = self.typed(f"{chosen} {text}")
            return Option(text, place.label, place.value)

        return form.place(_HOW_FAR, self.along(grid.COMPASS[chosen]), read, "a number of inches")

    def _read(self, text: str) -> Option[T]:
        """A place that is not a feature, such as "Toward Mill", can only be one on offer."""
        offered = names.matches(text, self.named, lambda option: [option.label])
        relative = offered and names.words(text)[0] in ("toward", "run", "race", "beside")
        if relative and not self.exact(text):
            best = min(offered, key=lambda option: len(option.label))
            return Option(text, best.label, best.value, best.note)
        return self.typed(text)


class Destinations:
    """The places open to one unit, judged by what its side knows."""

    #: The word for going further than a walk.
    hurry = "Run"

    def __init__(
        self, reach: Reach, walk: float | None = None, pace: Callable[[Path], str] | None = None
    ) -> None:
        """Beyond a `walk`, a move is a run. `pace` says what a move costs the unit: "no fire"."""
        self.reach, self.view, self.unit = reach, reach.battle, reach.unit
        self.walk, self._pace = min(walk or reach.limit, reach.limit), pace

    def ask(self, form: Form, question: Question = WHERE) -> Path:
        """Ask for a place, and return the way there."""
        found = form.once(_named, self)
        named = [self._option(name, name, path) for name, path in found]
        return Ways(named, self._along, self._blocked, self.typed, self.exact).ask(form, question)

    def exact(self, text: str) -> bool:
        """Return whether some text names a place so surely that no other is to be guessed at."""
        return False

    @cached_property
    def named(self) -> list[tuple[str, Path]]:
        """Moves toward what matters, then the cover in reach, the nearest first."""
        spots = sorted(self._spots(), key=lambda spot: paths.length(spot[1]))
        ways = dict([*self._advances(), *spots])
        return [way for way in ways.items() if paths.length(way[1]) >= paths.STRIDE]

    def note(self, path: Path) -> str:
        """Return a move's length, its cover, and who can see its end."""
        view, end = self.view, path[-1]
        enemies = view.enemies(self.unit)
        seen = view.ground.sees(end, [enemy.at for enemy in enemies]) if enemies else ()
        watchers = [enemy.id for enemy, sees in zip(enemies, seen, strict=True) if sees]
        cover = view.covers[view.ground.shelter(end, self.unit.radius)]
        pace = f" ({said})" if self._pace and (said := self._pace(path)) else ""
        sight = f"seen by {listed(watchers)}" if watchers else "unseen"
        return f"{inches(paths.length(path))}{pace}: {cover}, {sight}"

    def _option(self, key: str, label: str, path: Path) -> Option[Path]:
        return Option(key, label, path, partial(self.note, path))

    def _spots(self) -> Iterator[tuple[str, Path]]:
        view, unit = self.view, self.unit
        near = view.table.surveyor.gaps(unit.at) <= self.reach.limit + 1
        for feature, nature, close in zip(view.table.features, view.natures, near, strict=True):
            if close and (nature.cover or feature.kind in LANDMARKS):
                for spot in places.spots(feature, unit.at, self._free, view.front(unit.side)):
                    if way := self.reach.path(spot.at):
                        yield spot.name, way

    def _advances(self) -> Iterator[tuple[str, Path]]:
        for name, goal in self.goals():
            walk, run = self.reach.toward(goal, self.walk), None
            if walk:
                yield f"Toward {name}", walk
            if self.walk < self.reach.limit:
                run = self.reach.toward(goal)
            if run and self.reach.cost(run) > self.walk + paths.SLACK:
                yield f"{self.hurry} toward {name}", run

    def goals(self) -> Iterator[tuple[str, Point]]:
        """Yield what is worth moving toward, with its name."""
        view, unit = self.view, self.unit
        for goal in view.objectives:
            ours = unit.side in victory.scorers(view, goal)
            if isinstance(goal, Site) and not goal.covers(view.table, unit.at):
                yield goal.name, goal.centre(view.table)
            elif isinstance(goal, Exit) and ours:
                yield f"the {goal.edge} edge", edge_point(view, unit, goal.edge)
        for enemy in sorted(view.enemies(unit), key=unit.range_to)[:_NEAREST_ENEMIES]:
            yield enemy.label, enemy.at

    @cached_property
    def _free(self) -> BaseGeometry:
        return placing.free_ground(self.view, self.unit)

    def _along(self, bearing: float) -> list[Option[Path]]:
        ways = self.reach.along(bearing)
        return [self._option(f"{far:g}", inches(far), path) for far, path in ways]

    def _blocked(self, bearing: float) -> Refused | None:
        if next(self.reach.along(bearing), None):
            return None
        return Refused(f"{self.unit.label} cannot go that way.", "Choose another place.")

    def typed(self, text: str) -> Option[Path]:
        """Return the way to a place that has been typed, or refuse it."""
        view, unit = self.view, self.unit
        points = places.read(text, view.table, unit.at, self._free, view.front(unit.side))
        path = self.reach.path(*points)
        if path is None:
            raise self._why_not(quoted(text), points)
        if paths.length(path) < paths.STRIDE:
            raise Refused(f"{unit.label} is there already.", "Choose another place.")
        return self._option(text, places.describe(view.table, points[-1]), path)

    def _why_not(self, place: str, points: Sequence[Point]) -> Refused:
        unit, limit, distance = self.unit, self.reach.limit, paths.length([self.unit.at, *points])
        if distance > limit + paths.SLACK:
            cause = f"{place} is {inches(distance)} away, and {unit.label} can go {inches(limit)}."
            return Refused(cause, "Choose a nearer place.")
        if enemy := self.reach.too_near(points[-1]):
            return Refused(f"{place} is too near {enemy.label}.", "Keep farther off, or charge.")
        if not placing.has_room(self.view, unit, points[-1]):
            return Refused(
                f"There is no room for {unit.label} at {place}.", "Choose another place."
            )
        return Refused(
            f"The way to {place} is too slow or too long for {unit.label}.",
            "Choose a nearer place; /board with a unit shows its reach.",
        )


def _named(destinations: Destinations) -> list[tuple[str, Path]]:
    return destinations.named
