"""Traits that change how troops get about."""

import math
from collections.abc import Iterator, Mapping
from typing import ClassVar, Literal

from campaign.kit.asking import Habits, UnitMoment
from campaign.kit.topics import Topics, topic
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Pace, Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced.moments import can_rush, say_move
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Meeting, Setting
from campaign.systems.fast_and_dirty.country import COVERS
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import rule, trait
from campaign.systems.fast_and_dirty.menus.routes import Route
from campaign.systems.fast_and_dirty.ratings import BASE_RANGES
from campaign.systems.fast_and_dirty.rules import movement, sight
from campaign.systems.fast_and_dirty.rules.movement import MOVE, RETIRE, RUSH, Stride
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.systems.fast_and_dirty.topics import fields
from campaign.table.grid import Point
from campaign.table.paths import Path

#: The inches that Elusive troops fall back.
_SLIP = 4
_SAFETY = (*(cover.capitalize() for cover in COVERS), "Out of sight")


class Evade(UnitMoment[Battle, Path | None]):
    """Elusive troops that are about to be fired at may first fall back."""

    kind: Literal["evade"] = "evade"
    subject = "Elusive troops"
    shortcuts: ClassVar[Mapping[str, Draft]] = {"react": {}, "pass": {"to": "stay"}}

    firer: str
    origin: Point

    def prompt(self, view: Battle, side: int) -> str:
        firer = view.find(self.firer)
        who = firer.label if firer else "An enemy"
        return f"{who} is about to fire at {view.unit(self.unit).label}, which is Elusive."

    def menu(self, form: Form, view: Battle, side: int) -> Path | None:
        unit, form.focus = view.unit(self.unit), self.unit
        ways = form.once(self._ways, view)
        options: list[Option[Path | None]] = [
            Option(name, name, way, _SAFETY[self._safety(view, way[-1])]) for name, way in ways
        ]
        order, here = view.stance(unit, "elusive"), self._safety(view, unit.at)
        gains = ways and self._safety(view, ways[0][1][-1]) > here
        goes = order == "always" or (order == "cover" and gains)
        stay: Option[Path | None] = Option("stay", "Stay put", None, _SAFETY[here])
        options.insert(len(options) if goes else 0, stay)
        if way := form.one(Question("to", "Place", "Where does it go?"), options):
            say_move(form, view, unit, "falls back", way)
        else:
            form.say(f"{unit.label} stays put.")
        return way

    def habits(self, view: Battle, order: Path | None) -> Habits:
        here = self._safety(view, view.unit(self.unit).at)
        gains = order and self._safety(view, order[-1]) > here
        return [(self.unit, "elusive", "cover" if gains else "always" if order else "never")]

    def apply(self, play: Play[Battle], orders: Mapping[int, Path | None]) -> None:
        if way := orders[self.side]:
            unit = play.state.unit(self.unit)
            unit.done += ("Elusive",)
            play.tell("evade", f"{unit.label} is Elusive, and gives ground first.", brief="")
            play.then(Move(unit=unit.id, path=way, pace=RETIRE))

    def _safety(self, view: Battle, at: Point) -> int:
        there, firer = view.unit(self.unit).imagined(at), view.find(self.firer)
        seen = sight.sees(view, firer, there) if firer else view.ground.clear(self.origin, at)
        return sight.cover(view, self.origin, there) if seen else len(COVERS)

    def _ways(self, view: Battle) -> list[tuple[str, Path]]:
        """Return the ways that lead away from the firer, the safest first."""
        unit, origin = view.unit(self.unit), self.origin
        straight = {"Straight back": movement.thrown_back(view, unit, origin, _SLIP)}
        found = straight | dict(movement.covers(Stride(view, unit, RETIRE, _SLIP)))
        near = math.dist(unit.at, origin)
        ways = [(name, w) for name, w in found.items() if w and math.dist(w[-1], origin) > near]
        return sorted(ways, key=lambda named: -self._safety(view, named[1][-1]))


def _slip_away(meeting: Meeting) -> Iterator[Evade]:
    """It does not break off a move of its own."""
    battle, firer, unit = meeting.battle, meeting.unit, meeting.target
    moving = battle.active == unit.side and unit.pace
    if not (moving or "Elusive" in unit.done or movement.stuck(battle, unit)):
        yield Evade(side=unit.side, unit=unit.id, firer=firer.id, origin=firer.at)


class Infiltrate(UnitMoment[Battle, Path | None]):
    """Before the first turn, a unit may make a Rush."""

    kind: Literal["infiltrate"] = "infiltrate"
    subject = "infiltration"
    shortcuts: ClassVar[Mapping[str, Draft]] = {"activate": {}, "pass": {"action": "stay"}}

    def asks(self, public: Battle, own: Battle, side: int, pace: Pace) -> bool:
        """It is part of setting up, so is asked at any pace."""
        return super().asks(public, own, side, "live")

    def prompt(self, view: Battle, side: int) -> str:
        return f"{view.unit(self.unit).label} can infiltrate before the battle starts."

    def menu(self, form: Form, view: Battle, side: int) -> Path | None:
        unit = view.unit(self.unit)
        stride, form.focus = Stride(view, unit, _pace(view, unit)), unit.id
        options = [Option("advance", "Infiltrate", True)] * stride.can_move
        options.insert(
            view.stance(unit, "infiltrate") == "advance", Option("stay", "Stay put", False)
        )
        if not form.one(Question("action", "Action", "What does it do?", preset=True), options):
            form.say(f"{unit.label} stays put.")
            return None
        way = Route(stride).ask(form)
        say_move(form, view, unit, "slips forward", way)
        return way

    def habits(self, view: Battle, order: Path | None) -> Habits:
        return [(None, "infiltrate", "advance" if order else "stay")]

    def apply(self, play: Play[Battle], orders: Mapping[int, Path | None]) -> None:
        if way := orders[self.side]:
            pace = _pace(play.state, play.state.unit(self.unit))
            play.then(Move(unit=self.unit, path=way, pace=pace))


def _pace(battle: Battle, unit: Unit) -> str:
    return RUSH if can_rush(battle, unit) else MOVE


def _infiltrate(play: Play[Battle], _: Setting) -> None:
    battle = play.state
    units = (u for u in battle.on_table if battle.has(u, "Infiltration") and not u.hidden)
    play.then(*(Infiltrate(side=unit.side, unit=unit.id) for unit in units))


TRAITS = (
    trait("Swift", 'Its move is 2" longer.', points.RATE.add(2)),
    trait("Slow", 'Its move is 2" shorter.', points.RATE.add(-2)),
    trait("Agile", "Difficult ground does not slow it.", points.IGNORES_GOING.holds()),
    trait(
        "Aerial", "Obstacles up to its own height do not slow it.", points.IGNORES_OBSTACLES.holds()
    ),
    trait(
        "Flyer",
        "It is always airborne: it passes over anything, and has no cover.",
        points.AIRBORNE.holds(),
        points.IGNORES_GOING.holds(),
        points.IGNORES_OBSTACLES.holds(),
    ),
    trait(
        "Air Mobile",
        "An aircraft need not touch down to set it down, unless it has a heavy weapon.",
        points.ABSEILS.holds(),
    ),
    trait(
        "Elusive",
        'Once a turn, it can fall back 4" before fire at it is worked out.',
        points.EVADES.gives(_slip_away),
    ),
    trait(
        "Infiltration",
        "It can make a Rush before the battle starts, and has the coherency of a level higher.",
        points.COHERENCY.change(
            lambda case, far: far + (BASE_RANGES[case.unit.quality] < BASE_RANGES["elite"])
        ),
    ),
    rule("Infiltration", points.BATTLE_BEGINS.does(_infiltrate)),
)
TOPICS: Topics = {
    "elusive": topic(
        "Elusive troops",
        ("cover", "Fall back to gain cover", "Or to get out of sight"),
        ("always", "Always fall back"),
        ("never", "Stay put"),
    ).only(fields("Elusive")),
    "infiltrate": topic(
        "Infiltrators", ("advance", "Make for an objective"), ("stay", "Stay put")
    ).only(fields("Infiltration")),
}
