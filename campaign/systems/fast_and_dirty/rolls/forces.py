"""Rolls that raise a force, and the sum of a unit's points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Annotated

from campaign.referee.inputs import Choice, Flag, Number, Typed
from campaign.referee.menu import NONE, Field, by_default, walk
from campaign.referee.rolls import Roll
from campaign.referee.tray import Tray
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.assembly import RULES
from campaign.systems.fast_and_dirty.hooks import Holder
from campaign.systems.fast_and_dirty.house import House
from campaign.systems.fast_and_dirty.raising import allotting, basic, prices, priority
from campaign.systems.fast_and_dirty.raising.picking import key
from campaign.systems.fast_and_dirty.raising.platoon import SQUADS, Platoon
from campaign.systems.fast_and_dirty.raising.priority import CATEGORIES, SPECIALIST, TOP, TRAIT
from campaign.systems.fast_and_dirty.ratings import D6
from campaign.systems.fast_and_dirty.rolls.combat import UNIT
from campaign.systems.fast_and_dirty.rolls.typed import Troops
from campaign.text import strong

_PRIORITY = Number("Its points of priority", 0, TOP)
_VARIED = Number("The most squads that take a change which is open to any", 1, len(SQUADS))


def _choice(about: str, options: Sequence[str]) -> Choice:
    return Choice(about, {option: option for option in options})


def _several(options: Sequence[str]) -> Callable[[str], list[str]]:
    one = _choice("", options)
    return lambda text: [one.read(part.strip()) for part in text.replace("+", ",").split(",")]


def _held_by(holder: Holder) -> list[str]:
    return [rule.name for rule in RULES.held_by(holder)]


def _extras(tables: Sequence[str], counts: Sequence[int]) -> list[str]:
    return [table for table, count in zip(tables, counts, strict=True) for _ in range(count)]


def _say(tray: Tray, platoon: Platoon) -> None:
    tray.say(platoon.working(), *(f"{strong(head)}: {line}" for head, line in platoon.roster()))
    tray.facts |= platoon.keys


@dataclass(frozen=True, kw_only=True)
class Points(Roll):
    """Add up what a squad costs in points."""

    name, title = "points", "Points"

    unit: Annotated[Troops, UNIT]

    def make(self, tray: Tray) -> None:
        unit = self.unit.unit("the squad")
        lines = prices.bill(unit, {})
        tray.say(*(f"{count} at {line}" for line, count in lines.items()))
        tray.say(f"In all, {strong(f'{prices.cost(lines):g} points')}.")
        tray.facts["points"] = prices.cost(lines)


@dataclass(frozen=True, kw_only=True)
class BasicForce(Roll):
    """Roll up a platoon on the Basic Force tables."""

    name, title = "basic-force", "Basic Force"

    enhancement: Annotated[str | None, _choice("Its enhancement", list(basic.ENHANCEMENTS))] = None
    limitation: Annotated[str | None, _choice("Its limitation", list(basic.LIMITATIONS))] = None
    variation: Annotated[str, _choice("Its variation", list(basic.VARIATIONS))] = "none"
    varied: Annotated[int, _VARIED] = len(SQUADS)
    squads: Annotated[int, Number("Its squads, in place of the house table", 1, len(SQUADS))] = 0
    strength: Annotated[int, Number("Their size, in place of the house table", 4, 16)] = 0
    squad_leaders: Annotated[bool, Flag("Roll for each squad leader's experience")] = False
    unknown_resolve: Annotated[bool, Flag("Leave Resolve until the first casualty")] = False
    heavy_weapon: Annotated[bool, Flag("Roll for a heavy weapon")] = False
    batteries: Annotated[int, Number("Its artillery units, of which an attacker has 2", 0, 2)] = 0

    def make(self, tray: Tray) -> None:
        if not (self.enhancement and self.limitation) and self._picks != (NONE, None, None):
            fix = "Give both, or give none of the three to see the platoon first."
            raise Refused("A platoon takes an enhancement and a limitation together.", fix)
        tables = {"platoon_size": self.squads, "squad_strength": self.strength}
        house = House.model_validate({name: (n,) * D6 for name, n in tables.items() if n})
        counts = (self.heavy_weapon, self.batteries, self.squad_leaders, self.unknown_resolve)
        platoon = basic.rolled(tray.dice("the force"), house, _extras(basic.EXTRAS, counts))
        sorts, platoon.varied = ("variation", "enhancement", "limitation"), self.varied
        if self.enhancement:
            draft = dict(zip(sorts, map(str, self._picks), strict=True))
            walk(partial(basic.customize, platoon=platoon), draft, choose=by_default)
        else:
            platoon.unspent.update(sorts)
        _say(tray, platoon)

    @property
    def _picks(self) -> tuple[str | None, ...]:
        return self.variation, self.enhancement, self.limitation


@dataclass(frozen=True, kw_only=True)
class PriorityForce(Roll):
    """Roll up a platoon from nine points of priority."""

    name, title = "priority-force", "Force by Priorities"

    manpower: Annotated[int, _PRIORITY] = 0
    firepower: Annotated[int, _PRIORITY] = 0
    gear: Annotated[int, _PRIORITY] = 0
    support: Annotated[int, _PRIORITY] = 0
    training: Annotated[int, _PRIORITY] = 0
    aggression: Annotated[int, _PRIORITY] = 0
    changes: Annotated[
        Sequence[str], Typed("Any changes, such as human wave", _several(list(allotting.CHANGES)))
    ] = ()
    varied: Annotated[int, _VARIED] = len(SQUADS)
    traits: Annotated[
        Sequence[str], Typed("The traits to pick, in order", _several(_held_by("troops")))
    ] = ()
    specialists: Annotated[
        Sequence[str], Typed("The specialists to pick, in order", _several(_held_by("figure")))
    ] = ()
    separately: Annotated[bool, Flag("Roll strength, Resolve and guns one by one")] = False
    heroes: Annotated[bool, Flag("Roll for heroic characters")] = False
    psionics: Annotated[bool, Flag("Roll for a psionic")] = False
    not_like_us: Annotated[bool, Flag("Roll for alien traits")] = False

    def make(self, tray: Tray) -> None:
        levels = {category: getattr(self, category) for category in CATEGORIES}
        counts = (self.separately, self.heroes, self.psionics, self.not_like_us)
        platoon = priority.rolled(tray.dice("the force"), levels, _extras(priority.EXTRAS, counts))
        platoon.varied = self.varied
        walk(
            lambda form: allotting.customize(form, platoon, levels, _held_by("troops")),
            {"changes": "+".join(map(key, self.changes)) or NONE},
            choose=self._pick,
        )
        _say(tray, platoon)

    def _pick(self, field: Field) -> str:
        """A trait or a specialist that was not named is left to be chosen."""
        sort, _, number = field.key.rpartition("-")
        named = {TRAIT: self.traits, SPECIALIST: self.specialists}.get(sort)
        return field.default if named is None else next(iter(named[int(number) - 1 :]), NONE)
