"""The campaign's tables."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from campaign.referee.inputs import Choice, Number, Typed
from campaign.referee.rolls import Roll
from campaign.referee.tray import Tray
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.campaigns.after_action import tables
from campaign.systems.tomorrows_war.missions import BRIEFS
from campaign.systems.tomorrows_war.result import Fate
from campaign.systems.tomorrows_war.rolls.checks import read_die
from campaign.systems.tomorrows_war.rules.checks import TARGET
from campaign.text import counted, strong


class _Throws:
    """The dice of one result, and the account of them."""

    def __init__(self, tray: Tray, quality: int | None) -> None:
        self.shown: list[str] = []
        self._tray, self._quality = tray, quality

    @property
    def quality(self) -> int:
        if self._quality is None:
            raise Refused("That table uses Troop Quality dice.", "Give quality, such as D8.")
        return self._quality

    def total(self, count: int, sides: int) -> int:
        name = f"{count if count > 1 else ''}D{sides}"
        dice = self._tray.dice(name)
        faces = [dice.roll(sides) for _ in range(count)]
        self.shown.append(f"{name}: {'+'.join(map(str, faces))}")
        return sum(faces)


def _mission(throws: _Throws) -> str:
    brief = list(BRIEFS.values())[throws.total(1, 6) - 1]
    return f"{strong(brief.title)}. {brief.aim} {brief.deployment}"


def _momentum(throws: _Throws) -> str:
    return f"{strong(counted(throws.total(2, 6), 'Momentum Point'))}."


def _wounds(table: Fate, throws: _Throws) -> str:
    return f"he {strong(tables.wounds(table, throws.total(2, throws.quality))[1])}."


def _straggler(throws: _Throws) -> str:
    match tables.straggler(throws.total(2, throws.quality)):
        case "missing":
            return f"he {strong('is missing')}. Roll again after the next battle."
        case "captured":
            return f"he {strong('has been taken prisoner')}."
        case table:
            return f"found, and on the {table} table {_wounds(table, throws)}"


def _chart(chart: tables.Chart, throws: _Throws) -> str:
    roll = throws.total(1, 10)
    if chart is tables.DEVELOPMENT and roll == tables.WORN_DOWN:
        return f"Combat Fatigue: {_fatigue(throws)}"
    marks = chart.ranks.get(roll, ())
    if drawn := chart.draws.get(roll):
        marks = [drawn[throws.total(1, len(drawn)) - 1]]
    if len(marks) > 1:
        return f"the next rank of {strong(marks[0].name.removesuffix(' 1'))}."
    return f"{strong(marks[0].name)}. {marks[0].text}" if marks else "nothing new."


def _development(throws: _Throws) -> str:
    _ = throws.quality  # Asked for before the roll, which may or may not come to need it.
    return _chart(tables.DEVELOPMENT, throws)


def _fatigue(throws: _Throws) -> str:
    mark = tables.fatigue(throws.total(2, throws.quality))
    return f"{strong(mark.name)}. {mark.text}"


def _return_to_duty(throws: _Throws) -> str:
    back = throws.total(1, throws.quality) >= TARGET
    return f"he {strong('returns to duty')}." if back else "he is still recuperating."


def _replacement_pool(throws: _Throws) -> str:
    if throws.total(1, throws.quality) >= TARGET:
        return f"he {strong('moves to the Return to Duty Pool')}."
    return f"he is sent home, and replaced by {_replacement(throws)}"


def _replacement(throws: _Throws) -> str:
    return f"{strong(tables.replacement(throws.total(1, 6)))}."


_TABLES: Mapping[str, Callable[[_Throws], str]] = {
    "Mission": _mission,
    "Momentum": _momentum,
    "Evacuated casualty": partial(_wounds, "evacuated"),
    "Accompanied casualty": partial(_wounds, "accompanied"),
    "Straggler": _straggler,
    "Development": _development,
    "Fatigue": _fatigue,
    "Return to Duty": _return_to_duty,
    "Replacement Pool": _replacement_pool,
    "Replacement": _replacement,
    "Insurgency": partial(_chart, tables.INSURGENCY),
}


@dataclass(frozen=True, kw_only=True)
class Table(Roll):
    """Roll on one of the campaign's tables."""

    name, title = "table", "Campaign table"

    table: Annotated[str, Choice("Which table", {name: name for name in _TABLES})]
    quality: Annotated[int | None, Typed("The team's Troop Quality: D8", read_die)] = None
    times: Annotated[int, Number("How many rolls", 1, 8)] = 1

    def make(self, tray: Tray) -> None:
        for _ in range(self.times):
            throws = _Throws(tray, self.quality)
            result = _TABLES[self.table](throws)
            tray.say(f"{self.table} ({', '.join(throws.shown)}): {result}")
