"""Traits that change how troops get about."""

from collections.abc import Mapping
from typing import ClassVar, Literal

from campaign.kit import placing
from campaign.kit.topics import Topics, topic
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Pace, Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.advanced.moments import UnitMoment
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Meeting, Setting
from campaign.systems.fast_and_dirty.hooks import rule, trait
from campaign.systems.fast_and_dirty.menus.routes import Route
from campaign.systems.fast_and_dirty.ratings import BASE_RANGES
from campaign.systems.fast_and_dirty.rules import movement, sight
from campaign.systems.fast_and_dirty.rules.movement import MOVE, RETIRE, RUSH, Stride
from campaign.systems.fast_and_dirty.steps.acting import Habits
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.systems.fast_and_dirty.topics import fields
from campaign.table import places
from campaign.table.paths import Path

#: The inches that Elusive troops fall back.
_SLIP = 4


def _slip_away(play: Play[Battle], meeting: Meeting) -> None:
    battle, firer, unit = meeting.battle, meeting.unit, meeting.target
    order = battle.stance(unit, "elusive")
    if (
        "Elusive" in unit.done
        or order == "never"
        or unit.pace == "charge"
        or movement.stuck(battle, unit)
    ):
        return

    def safety(way: Path) -> int:
        there = unit.imagined(way[-1])
        return sight.cover(battle, firer.at, there) if sight.sees(battle, firer, there) else 3

    sheltered = (way for _, way in movement.covers(Stride(battle, unit, RETIRE, _SLIP)))
    ways = [way for way in (movement.thrown_back(battle, unit, firer.at, _SLIP), *sheltered) if way]
    ways = [way for way in ways if unit.imagined(way[-1]).range_to(firer) > meeting.range]
    best = max(ways, key=safety, default=None)
    if best and (order == "always" or safety(best) > safety((unit.at,))):
        unit.done += ("Elusive",)
        Move(unit=unit.id, path=best, pace=RETIRE).run(play)


class Infiltrate(UnitMoment[Path | None]):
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
        stride, form.focus = Stride(view, unit, MOVE if unit.burdened else RUSH), unit.id
        options = [Option("advance", "Infiltrate", True)] * stride.can_move
        options.insert(
            view.stance(unit, "infiltrate") == "advance", Option("stay", "Stay put", False)
        )
        if not form.one(Question("action", "Action", "What does it do?", preset=True), options):
            form.say(f"{unit.label} stays put.")
            return None
        way = Route(stride).ask(form)
        where = places.describe(view.table, way[-1])
        form.say(f"{unit.label} slips forward to {where}.", *placing.trail(unit, way, planned=True))
        return way

    def habits(self, view: Battle, order: Path | None) -> Habits:
        return [(None, "infiltrate", "advance" if order else "stay")]

    def apply(self, play: Play[Battle], orders: Mapping[int, Path | None]) -> None:
        if way := orders[self.side]:
            play.then(Move(unit=self.unit, path=way, pace=RUSH))


def _infiltrate(play: Play[Battle], _: Setting) -> None:
    battle = play.state
    units = (unit for unit in battle.on_table if battle.has(unit, "Infiltration"))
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
    ),
    trait(
        "Air Mobile",
        "An aircraft need not touch down to set it down, unless it has a heavy weapon.",
        points.ABSEILS.holds(),
    ),
    trait(
        "Elusive",
        'Once a turn, it can fall back 4" before fire at it is worked out.',
        points.AIMED_AT.does(_slip_away),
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
