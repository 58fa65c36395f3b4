"""Marks: every perk, fatigue result and lasting card, and how the rules ask what they add."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain
from typing import TypeVar, get_args

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war.forces import Confidence, Supply, Unit
from campaign.systems.tomorrows_war.marks import developments, fortunes, improvements
from campaign.systems.tomorrows_war.marks.mark import Mark, Point

_Level = TypeVar("_Level")


def _by_id(*groups: Iterable[Mark]) -> Mapping[str, Mark]:
    return {mark.id: mark for mark in chain(*groups)}


DEVELOPMENTS = _by_id(*developments.RANKS.values(), developments.SPECIAL, developments.LEADERSHIP)
FATIGUE = _by_id(developments.FATIGUE)
IMPROVEMENTS = _by_id(
    *improvements.RANKS.values(), improvements.SPECIAL, [improvements.DISILLUSIONMENT]
)
MARKS = {**DEVELOPMENTS, **FATIGUE, **IMPROVEMENTS, **_by_id(fortunes.FORTUNES)}

#: Each from the worst to the best.
_CONFIDENCE: tuple[Confidence, ...] = get_args(Confidence)
_SUPPLY: tuple[Supply, ...] = get_args(Supply)


def of(unit: Unit) -> list[Mark]:
    """Return the marks that are telling on a unit, in the order that it got them."""
    ids: Iterable[str] = unit.marks
    if "loss-of-edge" in unit.marks:
        ids = (mark for mark in ids if mark == "snap-out" or mark not in DEVELOPMENTS)
    return [MARKS[mark] for mark in ids]


def has(unit: Unit, mark: str) -> bool:
    """Return whether one mark is telling on a unit."""
    return mark in unit.marks and MARKS[mark] in of(unit)


def at(unit: Unit, *points: Point) -> list[Reason]:
    """Return what a unit's marks add at some points, by name. Repeats are added together."""
    if not unit.marks:
        return []
    added: Counter[str] = Counter()
    for mark in of(unit):
        for point in points:
            if point in mark.adds:
                added[mark.name] += mark.adds[point]
    return [Reason(amount, name) for name, amount in added.items()]


def total(unit: Unit, *points: Point) -> int:
    """Return the sum of what a unit's marks add at some points."""
    return sum(reason.dice for reason in at(unit, *points)) if unit.marks else 0


def notes(unit: Unit, *points: Point) -> tuple[str, ...]:
    """Return the marks that change the type of a die, as the account of a roll names them."""
    if not unit.marks:
        return ()
    ways = {-1: ": die down", 0: "", 1: ": die up"}
    named = (r.why + ways[(r.dice > 0) - (r.dice < 0)] for r in at(unit, *points))
    return (*named, *(["Loss of Edge"] if "loss-of-edge" in unit.marks else []))


def stepped(unit: Unit, point: Point, level: _Level, scale: Sequence[_Level]) -> _Level:
    """Return a level as each of a unit's marks moves it in turn. A step off the scale is lost."""
    index = scale.index(level)
    for mark in of(unit):
        index = max(0, min(len(scale) - 1, index + mark.adds.get(point, 0)))
    return scale[index]


def confidence(unit: Unit) -> Confidence:
    """Return a unit's Confidence as things stand."""
    if "on-form" in unit.marks:
        return "high"
    return stepped(unit, "confidence", unit.confidence, _CONFIDENCE)


def supplies(unit: Unit) -> list[Reason]:
    """Return the die that supplies gain or lose a unit, and each mark that has changed them."""
    level = _SUPPLY.index(unit.supply)
    found = [Reason(level - 1, f"{unit.supply.capitalize()} Supplies")]
    # Stockpiles come first, then any windfall, and a shortage overrides both.
    for mark in sorted(of(unit), key=lambda mark: (mark.supply == "poor", not mark.supply)):
        least = _SUPPLY.index(mark.supply) if mark.supply else level + mark.adds.get("supply", 0)
        now = 0 if mark.supply == "poor" else min(len(_SUPPLY) - 1, max(level, least))
        found.append(Reason(now - level, mark.name))
        level = now
    return [reason for reason in found if reason.dice]


def add(unit: Unit, mark: str) -> None:
    """Give a unit a mark, even one that it has already."""
    unit.marks = (*unit.marks, MARKS[mark].id)


def remove(unit: Unit, *marks: str) -> None:
    """Take every copy of some marks from a unit."""
    unit.marks = tuple(mark for mark in unit.marks if mark not in marks)


def lapse(unit: Unit, lasts: str) -> None:
    """End the marks that last so long."""
    kept = (MARKS[mark].becomes if MARKS[mark].lasts == lasts else mark for mark in unit.marks)
    unit.marks = tuple(filter(None, kept))
