"""Marks: every perk, fatigue result and lasting card, and how the rules ask what they add."""

from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from functools import lru_cache
from itertools import chain
from typing import TypeVar, get_args

from campaign.dice.pool import Reason
from campaign.systems.tomorrows_war.forces import Confidence, Supply, Unit
from campaign.systems.tomorrows_war.marks import (
    developments,
    fortunes,
    hulls,
    improvements,
    states,
    troops,
)
from campaign.systems.tomorrows_war.marks.mark import Mark, Point

_Level = TypeVar("_Level")


def _by_id(*groups: Iterable[Mark]) -> Mapping[str, Mark]:
    return {mark.id: mark for mark in chain(*groups)}


DEVELOPMENTS = _by_id(*developments.RANKS.values(), developments.SPECIAL, developments.LEADERSHIP)
FATIGUE = _by_id(developments.FATIGUE)
IMPROVEMENTS = _by_id(
    *improvements.RANKS.values(), improvements.SPECIAL, [improvements.DISILLUSIONMENT]
)
#: What a scenario can give a unit, among its traits.
ATTRIBUTES = _by_id(
    troops.GEAR,
    troops.SMALL_ARMS,
    troops.DRUGS,
    troops.TRAINING,
    troops.NATURE,
    troops.MACHINES,
    hulls.ATTRIBUTES,
)
MARKS = {
    **DEVELOPMENTS,
    **FATIGUE,
    **IMPROVEMENTS,
    **ATTRIBUTES,
    **_by_id(fortunes.FORTUNES, states.STATES, hulls.DAMAGE, hulls.BREAKDOWNS, hulls.STATES),
}

#: What goes with how a unit is built or suited, so that it cannot be shared or taken aboard.
OF_THE_BODY = {
    mark.id for mark in MARKS.values() if mark.speed or {"armour", "survival"} & set(mark.adds)
}
#: Each from the worst to the best.
_CONFIDENCE: tuple[Confidence, ...] = get_args(Confidence)
_SUPPLY: tuple[Supply, ...] = get_args(Supply)


def of(unit: Unit) -> Sequence[Mark]:
    """Return the marks that are telling on a unit, in the order that it got them."""
    return _telling(unit.marks)


def has(unit: Unit, mark: str) -> bool:
    """Return whether one mark is telling on a unit."""
    return mark in unit.marks and MARKS[mark] in of(unit)


def at(unit: Unit, *points: Point) -> list[Reason]:
    """Return what a unit's marks add at some points, by name. Repeats are added together."""
    return list(_added(unit.marks, points)) if unit.marks else []


def total(unit: Unit, *points: Point) -> int:
    """Return the sum of what a unit's marks add at some points."""
    return sum(reason.dice for reason in _added(unit.marks, points)) if unit.marks else 0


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


def of_a_kind(first: Unit, second: Unit) -> bool:
    """Return whether two units have the same suits, mounts and natures, and so could be one."""
    kinds = (
        {m for m in unit.marks if m in OF_THE_BODY or "dumb" in MARKS[m].adds}
        for unit in (first, second)
    )
    return next(kinds) == next(kinds)


def add(unit: Unit, mark: str) -> None:
    """Give a unit a mark, even one that it has already."""
    unit.marks = (*unit.marks, MARKS[mark].id)


def give(unit: Unit, mark: str) -> None:
    """Give a unit a mark, unless it has it."""
    if mark not in unit.marks:
        add(unit, mark)


def with_what_they_bring(given: Sequence[str]) -> list[str]:
    """Return some traits and attributes, and all that come with them."""
    brought = (with_what_they_bring(MARKS[x].brings) if x in MARKS else () for x in given)
    return list(dict.fromkeys(chain(given, *brought)))


def remove(unit: Unit, *marks: str) -> None:
    """Take every copy of some marks from a unit."""
    unit.marks = tuple(mark for mark in unit.marks if mark not in marks)


def lapse(unit: Unit, lasts: str) -> None:
    """End the marks that last so long."""
    kept = (MARKS[mark].becomes if MARKS[mark].lasts == lasts else mark for mark in unit.marks)
    unit.marks = tuple(filter(None, kept))


@lru_cache(4096)
def _telling(ids: tuple[str, ...]) -> tuple[Mark, ...]:
    if "loss-of-edge" in ids:
        ids = tuple(mark for mark in ids if mark == "snap-out" or mark not in DEVELOPMENTS)
    points = {point for mark in ids for point in MARKS[mark].adds}
    return tuple(MARKS[mark] for mark in ids if MARKS[mark].unless not in points)


@lru_cache(16384)
def _added(ids: tuple[str, ...], points: tuple[Point, ...]) -> tuple[Reason, ...]:
    added: Counter[str] = Counter()
    for mark in _telling(ids):
        for point in points:
            if point in mark.adds:
                added[mark.name] += mark.adds[point]
    return tuple(Reason(amount, name) for name, amount in added.items())
