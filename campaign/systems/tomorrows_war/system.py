"""Tomorrow's War, as the referee uses it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from importlib import resources
from itertools import combinations
from typing import Annotated, Any

from pydantic import Field

from campaign.referee import system
from campaign.referee.event import Event
from campaign.referee.game import Game
from campaign.referee.hints import Hint
from campaign.referee.manual import Manual
from campaign.referee.menu import Draft
from campaign.referee.scenario import Scenario as AnyScenario
from campaign.referee.scene import Overlay, Scene
from campaign.referee.skirmish import Arena
from campaign.referee.step import Ask
from campaign.referee.system import Card
from campaign.systems.tomorrows_war import (
    board,
    briefing,
    muster,
    skirmish,
    tactics,
    unit_cards,
    views,
)
from campaign.systems.tomorrows_war.battle import Battle, Play
from campaign.systems.tomorrows_war.campaigns.system import Campaigns
from campaign.systems.tomorrows_war.hints import HINTS
from campaign.systems.tomorrows_war.manual import manual
from campaign.systems.tomorrows_war.menus import MENUS
from campaign.systems.tomorrows_war.primer import PRIMER
from campaign.systems.tomorrows_war.procedures import scoring
from campaign.systems.tomorrows_war.rolls import ROLLS
from campaign.systems.tomorrows_war.scenario import Scenario
from campaign.systems.tomorrows_war.steps import AnyStep
from campaign.systems.tomorrows_war.steps.activation import Activate
from campaign.systems.tomorrows_war.steps.planning import Planning, foreseen
from campaign.table.paths import SLACK

#: A quick game's step musters a scenario, which needs the other steps, so it cannot be among them.
_Step = Annotated[AnyStep | skirmish.ChooseForces, Field(discriminator="kind")]
#: In the order that they are offered, which is the order to learn them in.
_SHIPPED = (
    "mill-crossing",
    "downed-courier",
    "tin-hollow",
    "market-day",
    "salt-road",
    "pump-station",
    "iron-ford",
    "glass-plain",
    "night-heron",
    "dead-signal",
    "last-shift",
    "red-beach",
    "mirror-lake",
)
#: The kinds of event that show something, and those in which something could have been found.
_REVELATIONS = {"reveal", "spotting", "deploy"}
_SEARCHES = {"action", "move", "hold"}


class TomorrowsWar:
    """See `campaign.referee.system.System`."""

    id = "tomorrows-war"
    title = "Tomorrow's War"
    care = "First aid is rolled as each turn starts. Other care is given in your own phase."
    noun = "battle"
    campaigns: system.Campaigns[Any] | None = Campaigns()
    game: type[Game[Battle, _Step]] = Game[Battle, _Step]
    scenario: type[AnyScenario] = Scenario
    primer: Mapping[str, str] = PRIMER
    hints: Sequence[Hint] = HINTS
    menus: Mapping[str, Ask[Battle, Any]] = MENUS
    rolls = ROLLS

    def manual(self) -> Manual:
        return manual()

    def shipped(self) -> Mapping[str, bytes]:
        folder = resources.files(__package__) / "scenarios"
        return {name: (folder / f"{name}.toml").read_bytes() for name in _SHIPPED}

    def skirmish(self, arena: Arena) -> Scenario:
        return skirmish.skirmish(arena)

    def begin(self, scenario: Scenario) -> Game[Battle, _Step]:
        if isinstance(scenario, skirmish.Skirmish):
            battle, steps = skirmish.begin(scenario)
        else:
            battle, steps = muster.muster(scenario), muster.opening(scenario)
        return self.game(
            system=self.id,
            title=scenario.title,
            sides=tuple(side.name for side in scenario.sides),
            state=battle,
            stack=steps[::-1],
        )

    def concede(self, play: Play, side: int) -> None:
        scoring.concede(play, side)

    def view(self, state: Battle, side: int | None) -> Battle:
        return views.view(state, side)

    def names(self, state: Battle) -> tuple[str, tuple[str, ...]]:
        return state.title, tuple(side.name for side in state.sides)

    def turn(self, view: Battle) -> int:
        return view.turn

    def heading(self, state: Battle) -> str:
        active = state.sides[state.active].name
        return {
            "set-up": "Set-up",
            "start": f"Turn {state.turn}",
            "action": f"Turn {state.turn} · {active}",
            "end": f"Turn {state.turn} · {active}, End Phase",
            "over": "After the battle",
        }[state.phase]

    def briefing(self, view: Battle) -> Sequence[str]:
        return briefing.briefing(view)

    def scene(self, view: Battle, side: int | None) -> Scene:
        return board.scene(view, side)

    def close_up(self, view: Battle, side: int | None, unit: str) -> Scene:
        return board.close_up(view, side, unit)

    def reach(self, view: Battle, unit: str) -> tuple[Overlay, ...]:
        return board.reach(view, unit)

    def cards(self, view: Battle) -> Sequence[Card]:
        return [unit_cards.card(view, unit) for unit in view.units]

    def advise(self, decision: Ask[Battle, Any], view: Battle, side: int) -> Draft:
        if isinstance(decision, Planning):
            return tactics.advise(Activate(), foreseen(view, side), side)
        return tactics.advise(decision, view, side)

    def keep_standing_orders(self, now: Battle, earlier: Battle) -> None:
        for then, force in zip(earlier.sides, now.sides, strict=True):
            then.standing, then.delegated = force.standing, force.delegated
        for unit in earlier.units:
            unit.standing = (now.find(unit.id) or unit).standing

    def clear_standing_orders(self, state: Battle, side: int) -> None:
        state.sides[side].standing, state.sides[side].delegated = {}, ()
        for unit in state.units:
            unit.standing = {} if unit.side == side else unit.standing

    def probes(self, public: Battle, events: Sequence[Event]) -> bool:
        kinds = {event.kind for event in events}
        hiding = any(side.may_hide or side.in_hiding for side in public.sides)
        return bool(kinds & _REVELATIONS or (hiding and kinds & _SEARCHES))

    def faults(self, state: Battle) -> Sequence[str]:
        return list(_faults(state))


def _faults(battle: Battle) -> Iterator[str]:
    present = [figure for unit in battle.units for figure in unit.figures]
    everyone = Counter(figure.id for figure in (*present, *(gone.figure for gone in battle.gone)))
    if len(everyone) != battle.muster or everyone.total() != battle.muster:
        yield f"{battle.muster} figures have become {everyone.total()}, {len(everyone)} distinct"
    if len({unit.id for unit in battle.units}) != len(battle.units):
        yield "two units share a number"
    yield from (
        f"{figure.name} is dead on the table" for figure in present if figure.wound == "dead"
    )
    yield from (f"{unit.label} has no figures" for unit in battle.units if not unit.figures)
    for unit in (unit for unit in battle.units if unit.aboard):
        carrier = battle.find(unit.aboard or "")
        if unit.position or not (carrier and carrier.hull):
            yield f"{unit.label} is not in its vehicle"
    for unit in battle.on_table:
        if not battle.table.holds(unit.at):
            yield f"{unit.label} is off the table"
    for first, second in combinations(battle.on_table, 2):
        if first.range_to(second) < first.radius + second.radius - 2 * SLACK:
            yield f"{first.label} is on top of {second.label}"
