"""The rule systems, and the ways to begin or resume a game of any of them."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import Any

from campaign import names
from campaign.dice.stream import SeededChance
from campaign.referee import scenario
from campaign.referee.plain_dice import PlainDice
from campaign.referee.referee import Referee
from campaign.referee.rolls import Roll
from campaign.referee.scenario import Scenario
from campaign.referee.step import Pace
from campaign.referee.system import Campaigns, Rules, System
from campaign.referee.terms import Terms
from campaign.referee.view import View
from campaign.refusal import Refused
from campaign.systems.dirtside.system import Dirtside
from campaign.systems.fast_and_dirty.system import FastAndDirty
from campaign.systems.forge_of_war.system import ForgeOfWar
from campaign.systems.platoon_scale.system import PlatoonScale
from campaign.systems.tomorrows_war.system import TomorrowsWar
from campaign.text import listed, quoted

#: The first is the default.
_IN_ORDER: Sequence[System[Any]] = (
    TomorrowsWar(),
    ForgeOfWar(),
    PlatoonScale(),
    FastAndDirty(),
    Dirtside(),
)
SYSTEMS: Mapping[str, System[Any]] = {system.id: system for system in _IN_ORDER}
CAMPAIGNS: Mapping[str, Campaigns[Any]] = {
    system.campaigns.id: system.campaigns for system in SYSTEMS.values() if system.campaigns
}
_ALL: Mapping[str, Rules[Any]] = {**SYSTEMS, **CAMPAIGNS}


def find_system(typed: str | None = None) -> System[Any]:
    """Return the system that was meant, by its id or its title, or with none named the default."""
    systems = list(SYSTEMS.values())
    found = names.matches(typed, systems, lambda s: (s.id, s.title)) if typed else systems[:1]
    if len(found) != 1:
        raise Refused(f"There is no system {quoted(typed or '')}.", f"Use {listed(SYSTEMS, 'or')}.")
    return found[0]


def system_of(rules: str) -> System[Any]:
    """Return the system that a game belongs to, given the id that it is saved with."""
    owners = {system.campaigns.id: system for system in SYSTEMS.values() if system.campaigns}
    return {**SYSTEMS, **owners}[rules]


def campaign_system() -> System[Any]:
    """Return the system whose campaigns are played."""
    return system_of(_campaigns().id)


def require_system(title: str, own: str, typed: str | None) -> None:
    """Refuse a scenario of one system, if another was asked for."""
    if typed and (wanted := find_system(typed)).id != own:
        cause = f"{title} is a scenario for {SYSTEMS[own].title}, not {wanted.title}."
        raise Refused(cause, f"Leave out the system, or play {listed(wanted.shipped(), 'or')}.")


def rolls(system: str | None = None) -> Mapping[str, type[Roll]]:
    """Return a system's rolls by name, with plain dice among them."""
    return {PlainDice.name: PlainDice} | {r.name: r for r in find_system(system).rolls.rolls}


def find_roll(typed: str, system: str | None = None) -> type[Roll]:
    """Return the roll that was meant."""
    known = rolls(system)
    found = names.matches(typed, list(known), lambda name: [name])
    if len(found) != 1:
        whose = f" in {find_system(system).title}" if system else ""
        cause = f"There is no roll {quoted(typed)}{whose}." if typed else "No roll is named."
        raise Refused(cause, f"Choose {listed(known, 'or')}.")
    return known[found[0]]


def find_odds(typed: str, system: str | None = None) -> type[Roll]:
    """Return the roll whose odds were meant, or with none named the system's first."""
    known = [roll for roll in find_system(system).rolls.rolls if roll.has_odds()]
    found = find_roll(typed, system) if typed else known[0]
    if found not in known:
        fix = f"Ask for those of {listed((roll.name for roll in known), 'or')}."
        raise Refused(f"There are no odds for a {found.name} roll.", fix)
    return found


def parse_scenario(file: bytes) -> Scenario:
    """Return the scenario in a TOML file, or raise `Refused` saying what is wrong with it."""
    return scenario.parse(file, {name: system.scenario for name, system in SYSTEMS.items()})


@cache
def shipped_files() -> Mapping[str, bytes]:
    """Return the files of the scenarios that come with Sitrep, by id."""
    return {name: file for system in SYSTEMS.values() for name, file in system.shipped().items()}


def shipped_scenarios() -> Mapping[str, Scenario]:
    """Return the scenarios that come with Sitrep, by id. Each is read when it is first wanted."""
    return _Shipped()


class _Shipped(Mapping[str, Scenario]):
    def __getitem__(self, name: str) -> Scenario:
        return _shipped(name)

    def __iter__(self) -> Iterator[str]:
        return iter(shipped_files())

    def __len__(self) -> int:
        return len(shipped_files())


@cache
def _shipped(name: str) -> Scenario:
    return parse_scenario(shipped_files()[name])


def find_scenario(typed: str) -> Scenario:
    """Return the shipped scenario that was meant, by its id or its title."""
    shipped = shipped_scenarios()
    if typed in shipped:
        return shipped[typed]
    found = names.matches(typed, list(shipped), lambda name: (name, shipped[name].title))
    if len(found) != 1:
        raise Refused(f"There is no scenario {quoted(typed)}.", f"Choose {listed(shipped, 'or')}.")
    return shipped[found[0]]


def first_scenario(system: str | None = None) -> str:
    """Return the id of the scenario on which to learn a system."""
    return next(iter(find_system(system).shipped()))


def new_game(chosen: Scenario, pace: Pace = "live") -> Referee:
    """Return the referee of a game that has yet to be started."""
    system = SYSTEMS[chosen.system]
    terms = {"pace": pace, "hints": chosen.hints}
    return Referee(system, system.begin(chosen).model_copy(update=terms))


def preview(chosen: Scenario) -> View:
    """Return what everyone would see of a scenario, were it set up with the usual answers."""
    referee, chance = new_game(chosen), SeededChance(b"")
    referee.start(chance)
    while referee.waiting_on and not referee.view().turn:
        if decision := referee.view(referee.waiting_on[0]).decision:
            referee.answer(decision.id, decision.default, chance)
    return replace(referee.view(), waiting_on=())


def packs() -> Mapping[str, str]:
    """Return the titles of the packs of scenarios that come with Sitrep, by id."""
    return _campaigns().packs()


def find_pack(typed: str) -> str:
    """Return the id of the pack that was meant, by its id or its title."""
    found = names.matches(typed, list(packs()), lambda name: (name, packs()[name]))
    if len(found) != 1:
        raise Refused(f"There is no pack {quoted(typed)}.", f"Choose {listed(packs(), 'or')}.")
    return found[0]


def new_campaign(terms: Terms, pace: Pace = "live") -> Referee:
    """Return the referee of a campaign that has yet to be started. The pace is its battles'."""
    rules = _campaigns()
    return Referee(rules, rules.begin(terms).model_copy(update={"pace": pace}))


def largest_import() -> int:
    """Return the most bytes that a campaign's export or roster may have."""
    return _campaigns().largest_file


def restore_campaign(file: bytes) -> Referee | None:
    """Return the referee of an exported campaign, or None if the file is not meant as one."""
    game = _campaigns().restore(file)
    return Referee(_campaigns(), game) if game else None


def next_battle(campaign: Referee) -> Referee | None:
    """Return the referee of the battle that a campaign is waiting for, yet to be started."""
    game, pace = campaign.engagement, campaign.game.pace
    return Referee(SYSTEMS[game.system], game.model_copy(update={"pace": pace})) if game else None


def load_game(snapshot: bytes) -> Referee:
    """Return the referee of a saved game."""
    return Referee.load(snapshot, _ALL)


def _campaigns() -> Campaigns[Any]:
    return next(iter(CAMPAIGNS.values()))
