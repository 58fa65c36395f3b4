"""How a trait or an advanced rule is defined: as its effects, each at a named point.

    trait("Tough", "Its armour counts 1 more.", ARMOUR.add(1))

The points themselves are listed in `points`. The core rules consult them, and know no trait.
"""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Generic, Literal, NamedTuple, TypeVar

from campaign.dice.pool import Reason
from campaign.referee.step import Play

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.battle import Battle
    from campaign.systems.fast_and_dirty.cases import Setting
    from campaign.systems.fast_and_dirty.forces import Unit

C = TypeVar("C", bound="Setting")
T = TypeVar("T")
#: What can have a trait: a unit of troops, a vehicle, or one figure of a squad.
Holder = Literal["troops", "vehicle", "figure"]


def _always(_: object) -> bool:
    return True


class Effect(NamedTuple):
    """What a rule does at one point."""

    point: Point[Any]
    work: Callable[..., Any]


@dataclass(frozen=True)
class Rule:
    """Some effects. With a `holder` they are a trait's, and act for the units that have it."""

    name: str
    effects: Sequence[Effect]
    in_play: Callable[[Battle], object] = _always
    holder: Holder | None = None
    #: What players are told of a trait.
    text: str = ""
    #: The other traits that it brings with it, as things stand.
    grants: Callable[[Battle, Unit], Iterable[str]] = lambda battle, unit: ()


def rule(name: str, *effects: Effect, when: Callable[[Battle], object] = _always) -> Rule:
    """Return a rule for every unit, in the battles that use it."""
    return Rule(name, effects, when)


def trait(
    name: str,
    text: str,
    *effects: Effect,
    holder: Holder = "troops",
    grants: Callable[[Battle, Unit], Iterable[str]] = lambda battle, unit: (),
) -> Rule:
    """Return a trait, a vehicle's property or a personality."""
    return Rule(name, effects, holder=holder, text=text, grants=grants)


class Rulebook:
    """Every rule that can be in play. At each point they act in the order given."""

    def __init__(self, *rules: Rule) -> None:
        self.rules = rules
        self._traits = {(r.name, r.holder == "vehicle"): r for r in rules if r.holder}
        self._at: dict[Point[Any], list[tuple[Rule, Callable[..., Any]]]] = defaultdict(list)
        for each in rules:
            for effect in each.effects:
                self._at[effect.point].append((each, effect.work))

    def held_by(self, holder: Holder) -> list[Rule]:
        return [each for each in self.rules if each.holder == holder]

    def traits(self, battle: Battle, unit: Unit) -> list[str]:
        """Return a unit's traits with all that they bring. One gained twice counts once."""
        found = list(dict.fromkeys(unit.own_traits))
        for name in found:
            granted = self._traits[name, unit.vehicle].grants(battle, unit)
            found += [other for other in granted if other not in found]
        return found

    def acting(
        self, point: Point[Any], battle: Battle, unit: Unit | None
    ) -> Iterator[tuple[str, Callable[..., Any]]]:
        """Yield the name and the work of each effect that is in force at a point."""
        effects = self._at.get(point, ())
        traits = self.traits(battle, unit) if unit and effects else ()
        for each, work in effects:
            if each.holder is None:
                if each.in_play(battle):
                    yield each.name, work
            elif unit and each.name in traits and (each.holder == "vehicle") == unit.vehicle:
                yield each.name, work


class Point(Generic[C]):
    """A place in the rules at which effects act. It heeds the traits of one unit of its case."""

    def __init__(self, whose: str = "unit") -> None:
        self._whose = whose

    def _acting(self, case: C) -> Iterator[tuple[str, Callable[..., Any]]]:
        return case.battle.rules.acting(self, case.battle, getattr(case, self._whose, None))


class Modifier(Point[C]):
    """A number to which rules add, each for a reason."""

    def add(
        self, amount: int | Callable[[C], int], when: Callable[[C], object] = _always, why: str = ""
    ) -> Effect:
        def work(case: C) -> tuple[int, str]:
            return (amount(case) if callable(amount) else amount) if when(case) else 0, why

        return Effect(self, work)

    def __call__(self, case: C) -> list[Reason]:
        found = ((name, work(case)) for name, work in self._acting(case))
        return [Reason(amount, why or name) for name, (amount, why) in found if amount]


class Flag(Point[C]):
    """Something that any one rule can make so. It gives that rule's words, or its name."""

    def holds(self, when: Callable[[C], object] = _always, why: str = "") -> Effect:
        return Effect(self, lambda case: (when(case), why))

    def __call__(self, case: C) -> str:
        found = ((name, *work(case)) for name, work in self._acting(case))
        return next((why or name for name, holds, why in found if holds), "")


class Value(Point[C], Generic[C, T]):
    """Something that each rule in turn may change."""

    def change(self, work: Callable[[C, T], T]) -> Effect:
        return Effect(self, work)

    def becomes(self, value: T, when: Callable[[C], object] = _always) -> Effect:
        return Effect(self, lambda case, before: value if when(case) else before)

    def __call__(self, case: C, value: T) -> T:
        for _, work in self._acting(case):
            value = work(case, value)
        return value


class Offer(Point[C], Generic[C, T]):
    """A list to which rules add."""

    def gives(self, work: Callable[[C], Iterable[T]]) -> Effect:
        return Effect(self, work)

    def has(self, *items: T) -> Effect:
        return Effect(self, lambda case: items)

    def __call__(self, case: C) -> list[T]:
        return [item for _, work in self._acting(case) for item in work(case)]


class Event(Point[C]):
    """A moment at which rules may roll dice, change the battle and push steps."""

    def does(self, work: Callable[[Play[Battle], C], object]) -> Effect:
        return Effect(self, work)

    def __call__(self, play: Play[Battle], case: C) -> None:
        for _, work in self._acting(case):
            work(play, case)


class Upshot(Point[C], Generic[C, T]):
    """A result that each rule in turn may change, by rolling dice if need be."""

    def change(self, work: Callable[[Play[Battle], C, T], T]) -> Effect:
        return Effect(self, work)

    def __call__(self, play: Play[Battle], case: C, value: T) -> T:
        for _, work in self._acting(case):
            value = work(play, case, value)
        return value
