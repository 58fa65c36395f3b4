"""Checking the names that one part of a scenario gives of another."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, TypeVar

from campaign import names
from campaign.kit.objectives import Goal, Selective, Site
from campaign.referee.layout import repeats
from campaign.referee.reading.problems import unknown
from campaign.refusal import Refused
from campaign.text import counted, quoted

G = TypeVar("G", bound=Goal)


def speller(owners: Iterable[Any]) -> Callable[[str], str]:
    """Return what respells a name as its owner spells it. One with no owner is left as it is."""
    known = {names.fold(owner.name): owner.name for owner in owners}
    return lambda name: known.get(names.fold(name), name)


def respelt(goals: Sequence[G], table: Any, sides: Sequence[Any]) -> list[G]:
    """Return objectives with the sides, units and features that they name spelt aright."""
    side, unit = speller(sides), speller(unit for side in sides for unit in side.units)
    feature, found = speller(table.features if table else ()), []
    for goal in goals:
        update: dict[str, object] = {"side": goal.side and side(goal.side)}
        if isinstance(goal, Site) and goal.at is None:
            update["name"] = feature(goal.name)
        if isinstance(goal, Selective):
            update["units"] = tuple(map(unit, goal.units))
        found.append(goal.model_copy(update=update))
    return found


def unknown_names(
    where: str, given: Iterable[str | None], what: str, known: Sequence[str], hint: str = ""
) -> Iterator[Refused]:
    """Yield a refusal for each of some names that is not among those known."""
    for name in given:
        if name and name not in known:
            cause, fix = unknown(name, what, known)
            yield Refused(f"In {where}: {cause}", f"{fix if known else ''} {hint}".strip())


def twins(named: Mapping[str, Sequence[Any]]) -> Iterator[Refused]:
    """Yield each name that two things of a sort share."""
    for what, things in named.items():
        for name in repeats([thing.name for thing in things]):
            yield Refused(f"Two {what} are called {quoted(name)}.", "Give each its own name.")


def entry(goal: Goal, number: int) -> str:
    """Return where in a file an objective is."""
    name = getattr(goal, "name", None)
    return f"objectives › {quoted(name) if name else f'entry {number}'}"


def objective_mistakes(plan: Any, goal: Goal, number: int) -> Iterator[Refused]:
    """Yield what an objective names that its scenario does not have."""
    where = entry(goal, number)
    yield from unknown_names(where, [goal.side], "a side", [side.name for side in plan.sides])
    if isinstance(goal, Site) and goal.at is None:
        features, hint = (
            [f.name for f in plan.table.features],
            "An objective elsewhere needs an “at”.",
        )
        yield from unknown_names(where, [goal.name], "a feature", features, hint)
    if isinstance(goal, Selective):
        yield from unknown_names(where, goal.units, "a unit", [unit.name for unit in plan.units])
    if (first := goal.stages[-1].first) > plan.turns:
        cause = f"It counts from turn {first}, but the battle lasts {counted(plan.turns, 'turn')}."
        yield Refused(f"In {where}: {cause}", "Start it sooner, or add turns.")
