"""Rolls that raise a force, and the sum of a unit's points."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, fields
from typing import Annotated

from campaign.referee.inputs import Choice, Flag, Number, Typed
from campaign.referee.rolls import Roll
from campaign.referee.tray import Tray
from campaign.systems.fast_and_dirty.assembly import RULES
from campaign.systems.fast_and_dirty.hooks import Holder
from campaign.systems.fast_and_dirty.raising import basic, prices, priority
from campaign.systems.fast_and_dirty.raising.platoon import SQUADS, Platoon
from campaign.systems.fast_and_dirty.raising.priority import CATEGORIES, TOP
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


def _say(tray: Tray, platoon: Platoon) -> None:
    tray.say(platoon.working, *(f"{strong(head)}: {line}" for head, line in platoon.roster()))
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

    enhancement: Annotated[str, _choice("Its enhancement", list(basic.ENHANCEMENTS))]
    limitation: Annotated[str, _choice("Its limitation", list(basic.LIMITATIONS))]
    variation: Annotated[str, _choice("Its variation", list(basic.VARIATIONS))] = "none"
    varied: Annotated[int, _VARIED] = len(SQUADS)
    squads: Annotated[int, Number("Its squads, in place of the house table", 1, len(SQUADS))] = 0
    strength: Annotated[int, Number("Their size, in place of the house table", 4, 16)] = 0
    squad_leaders: Annotated[bool, Flag("Roll for each squad leader's experience")] = False
    unknown_resolve: Annotated[bool, Flag("Leave Resolve until the first casualty")] = False
    heavy_weapon: Annotated[bool, Flag("Roll for a heavy weapon")] = False
    batteries: Annotated[int, Number("Its artillery units, of which an attacker has 2", 0, 2)] = 0

    def make(self, tray: Tray) -> None:
        choices = basic.Choices(**{field.name: getattr(self, field.name) for field in fields(self)})
        _say(tray, basic.raised(tray.dice("the force"), choices))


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
        Sequence[str], Typed("Any changes, such as human wave", _several(list(priority.CHANGES)))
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
        given = {field.name: getattr(self, field.name) for field in fields(self)}
        priorities = {category: given.pop(category) for category in CATEGORIES}
        choices = priority.Choices(priorities=priorities, **given)
        _say(tray, priority.raised(tray.dice("the force"), choices))
