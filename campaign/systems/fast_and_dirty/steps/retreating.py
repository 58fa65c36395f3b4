"""Falling back, after a morale test or an assault."""

from collections.abc import Mapping
from typing import Literal

from campaign.kit import placing
from campaign.kit.asking import Habits, UnitMoment
from campaign.referee.menu import Form, Option, Question
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.rules import guns, morale, movement, sight
from campaign.systems.fast_and_dirty.rules.movement import RETIRE
from campaign.systems.fast_and_dirty.steps.moving import Move
from campaign.table import paths, places
from campaign.table.grid import Point
from campaign.table.paths import Path
from campaign.text import inches, strong

_STAY: Option[Path | None] = Option("stay", "Stay where it is", None)


class Waver(UnitMoment[Battle, Path | None]):
    """A unit with one success for morale falls back, or stays if it may."""

    kind: Literal["waver"] = "waver"
    subject = "falling back"

    def prompt(self, view: Battle, side: int) -> str:
        return f"{strong(view.unit(self.unit).label)} wavers."

    def menu(self, form: Form, view: Battle, side: int) -> Path | None:
        unit = view.unit(self.unit)
        held = movement.rooted(view, unit) or morale.marker(view, unit) == "pinned"
        options = _options(view, unit, {} if held else form.once(movement.retreats, view, unit))
        if not options or morale.may_stay(view, unit):
            options.insert(0 if view.stance(unit, "waver") == "stay" else len(options), _STAY)
        return _ask_way(form, view, unit, options)

    def habits(self, view: Battle, order: Path | None) -> Habits:
        chose = morale.may_stay(view, view.unit(self.unit))
        return [(self.unit, "waver", "retire" if order else "stay")] if chose else []

    def apply(self, play: Play[Battle], orders: Mapping[int, Path | None]) -> None:
        unit = play.state.unit(self.unit)
        if way := orders[self.side]:
            unit.pace, unit.moved = RETIRE, round(paths.length(way), 3)
            play.then(Move(unit=unit.id, path=way, pace=RETIRE))
        else:
            play.tell("stay", f"{unit.label} stays where it is.", to=play.state.audience(unit))


class GiveGround(UnitMoment[Battle, Path | None]):
    """A unit falls back from an assault: straight away from its enemy, or to cover."""

    kind: Literal["give-ground"] = "give-ground"
    subject = "giving ground after an assault"

    origin: Point
    inches: float

    def prompt(self, view: Battle, side: int) -> str:
        return f"{strong(view.unit(self.unit).label)} must fall back {inches(self.inches)}."

    def menu(self, form: Form, view: Battle, side: int) -> Path | None:
        if not (unit := view.able(self.unit)):
            return None
        ways = form.once(movement.ways_back, view, unit, self.origin, self.inches)
        options = _options(view, unit, ways)
        if view.stance(unit, "beaten") == "straight":
            options.sort(key=lambda option: option.key != movement.STRAIGHT)
        return _ask_way(form, view, unit, options or [_STAY])

    def habits(self, view: Battle, order: Path | None) -> Habits:
        straight = movement.thrown_back(view, view.unit(self.unit), self.origin, self.inches)
        return [(self.unit, "beaten", "straight" if order == straight else "cover")]

    def apply(self, play: Play[Battle], orders: Mapping[int, Path | None]) -> None:
        if way := orders[self.side]:
            play.state.unit(self.unit).done += (guns.UPROOTED,)
            play.then(Move(unit=self.unit, path=way, pace=RETIRE))
        elif unit := play.state.able(self.unit):
            play.tell("stay", f"{unit.label} cannot fall back.", to=play.state.audience(unit))


def _options(view: Battle, unit: Unit, ways: Mapping[str, Path]) -> list[Option[Path | None]]:
    def note(way: Path) -> str:
        cover = view.covers[sight.shelter(view, unit.imagined(way[-1]))]
        return f"{inches(paths.length(way))}: {cover}"

    return [Option(name, name, way, note(way)) for name, way in ways.items()]


def _ask_way(
    form: Form, view: Battle, unit: Unit, options: list[Option[Path | None]]
) -> Path | None:
    form.focus = unit.id
    if way := form.one(Question("to", "Place", "Where does it go?"), options):
        where = places.describe(view.table, way[-1])
        form.say(f"{unit.label} falls back to {where}.", *placing.trail(unit, way, planned=True))
    else:
        form.say(f"{unit.label} stays where it is.")
    return way
