"""Choosing a force for the quick game: a stock one, or one that is rolled up."""

from collections.abc import Mapping, Sequence
from typing import Any, ClassVar, Literal

from campaign.kit import skirmish
from campaign.referee.menu import Draft, Form, Option, Question
from campaign.referee.step import Ask, Play
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.raising import basic, priority
from campaign.systems.fast_and_dirty.raising.priority import CATEGORIES, POINTS, TOP
from campaign.systems.fast_and_dirty.scenario import Scenario
from campaign.text import counted, listed, strong

#: The id of a stock force, or what has been chosen for one that is to be rolled.
Recipe = str | basic.Choices | priority.Choices

_BASIC, _PRIORITY = "basic-force", "priority-force"
_LEVELS = ("Low", "Medium", "High", "Top")
#: A house list, in place of the book's Exceptional Troops.
_TRAITS = ("Brave", "Agile", "Shock Troops", "Swift", "Tough")
#: Forces are mustered on a table of this size, which has room for any.
_PARADE = 48


class ChooseForces(Ask[Battle, Recipe]):
    """Each side picks its force, without seeing the other's."""

    kind: Literal["choose-forces"] = "choose-forces"

    shortcuts: ClassVar[Mapping[str, Draft]] = {}

    def sides(self, public: Battle) -> Sequence[int]:
        return (0, 1)

    def waits(self, public: Battle, side: int) -> bool:
        return True

    def prompt(self, view: Battle, side: int) -> str:
        return "Choose your force, or have one rolled up."

    def menu(self, form: Form, view: Battle, side: int) -> Recipe:
        options = [Option(key, f.title, key, f.summary) for key, f in Scenario.stock().items()]
        options += [
            Option(_BASIC, "Roll a basic force", _BASIC, "A platoon, with three choices of yours"),
            Option(_PRIORITY, "Roll by priorities", _PRIORITY, f"Share out {POINTS} points first"),
        ]
        chosen = form.one(Question("force", "Force", "Which force?"), options)
        if chosen in (_BASIC, _PRIORITY):
            return _ask_basic(form) if chosen == _BASIC else _ask_priorities(form)
        units = (unit for unit in _mustered([{"force": chosen}] * 2).units if unit.side == side)
        form.summary += [f"{strong(unit.name)}: {next(unit.details())}" for unit in units]
        return chosen

    def apply(self, play: Play[Battle], orders: Mapping[int, Recipe]) -> None:
        battle = play.state
        whole = _mustered([_raised(play, side, orders[side]) for side in (0, 1)])
        battle.units, battle.batteries = whole.units, whole.batteries
        battle.intel, battle.psionics = whole.intel, whole.psionics


def _raised(play: Play[Battle], side: int, recipe: Recipe) -> dict[str, Any]:
    """Tell what a side fields, and return it as the keys of a scenario's side."""
    name = play.state.sides[side].name
    if isinstance(recipe, str):
        force = Scenario.stock()[recipe]
        size = counted(len(force.units), "unit")
        play.tell("force", f"{name} fields {strong(force.title)}: {size}.")
        return {"force": recipe}
    if isinstance(recipe, basic.Choices):
        platoon = basic.raised(play.dice(), recipe)
    else:
        platoon = priority.raised(play.dice(), recipe)
    head = f"{name} rolls up {strong('a platoon')}."
    play.tell("force", f"{head} {platoon.working}", brief=head)
    for heading, line in platoon.roster():
        play.tell("roster", f"{strong(heading)}: {line}.")
    return platoon.keys


def _mustered(forces: Sequence[Mapping[str, Any]]) -> Battle:
    data = skirmish.keys("", _PARADE, "Parade", ["", ""])
    data["sides"] = [side | dict(force) for side, force in zip(data["sides"], forces, strict=True)]
    battle = Scenario.model_validate(Scenario.expanded(data).data).muster()
    assert isinstance(battle, Battle)
    return battle


def _ask_extras(form: Form, *extras: str) -> list[str]:
    options = [Option(extra.replace(" ", "-"), extra.capitalize(), extra) for extra in extras]
    return form.several(Question("extras", "Options", "Any optional rules?", preset=True), options)


def _ask_basic(form: Form) -> basic.Choices:
    def ask(key: str, changes: Mapping[str, basic.Change], beside: str = "") -> str:
        options = [
            Option(
                name,
                name.capitalize(),
                name,
                change.note,
                (),
                (beside and basic.clash(beside, name)) or None,
            )
            for name, change in changes.items()
        ]
        return form.one(Question(key, key.capitalize(), f"Which {key}?"), options)

    variation, enhancement = (
        ask("variation", basic.VARIATIONS),
        ask("enhancement", basic.ENHANCEMENTS),
    )
    limitation = ask("limitation", basic.LIMITATIONS, enhancement)
    extras = _ask_extras(form, "heavy weapon", "artillery", "squad leaders", "unknown resolve")
    picks = [name for name in (variation, enhancement, limitation, *extras) if name != "none"]
    form.say(f"A basic platoon is rolled up, with {listed(picks)}.")
    return basic.Choices(
        variation=variation,
        enhancement=enhancement,
        limitation=limitation,
        heavy_weapon="heavy weapon" in extras,
        batteries=int("artillery" in extras),
        squad_leaders="squad leaders" in extras,
        unknown_resolve="unknown resolve" in extras,
    )


def _ask_priorities(form: Form) -> priority.Choices:
    given: dict[str, int] = {}
    for category in CATEGORIES:
        left, later = POINTS - sum(given.values()), len(CATEGORIES) - len(given) - 1
        levels = range(max(0, left - TOP * later), min(TOP, left) + 1)
        options = [Option(str(n), _LEVELS[n], n, counted(n, "point")) for n in levels]
        prompt = f"What priority has {category}? You have {counted(left, 'point')} left."
        even = str(min(levels, key=lambda level: abs(level - left / (later + 1))))
        given[category] = form.one(Question(category, category.capitalize(), prompt, even), options)
    open_ = [name for name, (category, _) in priority.CHANGES.items() if given[category]]
    changes = form.several(
        Question("changes", "Changes", "Any changes to every squad?", preset=True),
        [Option(name.replace(" ", "-"), name.capitalize(), name) for name in open_],
    )
    trait = form.one(
        Question("trait", "Trait", "Which trait are any picks spent on?", preset=True),
        [Option(name, name, name) for name in _TRAITS],
    )
    extras = _ask_extras(form, "heroic characters", "psionics", "not like us")
    ranks = listed(f"{_LEVELS[level]} {category}" for category, level in given.items())
    form.say(f"A platoon is rolled up, with {ranks}.")
    return priority.Choices(
        priorities=given,
        changes=changes,
        traits=[trait] * (2 + TOP),
        heroes="heroic characters" in extras,
        psionics="psionics" in extras,
        not_like_us="not like us" in extras,
    )
