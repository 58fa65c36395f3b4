"""Most of what the referee asks of a rule system, for one that is built from the kit."""

import math
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import cache, cached_property, partial
from importlib import resources
from itertools import combinations, product
from typing import Any, Generic, get_args

from campaign.kit import aims, amending, board, cards, scoring, skirmish
from campaign.kit.asking import Moment
from campaign.kit.battle import OVER, SET_UP, START, B
from campaign.kit.reach import Reach
from campaign.kit.scenario import Scenario
from campaign.kit.stance import SetStance
from campaign.kit.turns import CARRY_ON
from campaign.referee.event import Event
from campaign.referee.game import Game
from campaign.referee.hints import Hint
from campaign.referee.manual import Manual, read_page
from campaign.referee.menu import Draft
from campaign.referee.rolls import Rollbook
from campaign.referee.scene import Overlay, Scene
from campaign.referee.skirmish import Arena
from campaign.referee.step import Ask, Play
from campaign.referee.system import Campaigns, Card
from campaign.table.paths import SLACK
from campaign.text import counted, inches, strong

#: The least inches of table that a close-up shows on each side of its unit, and the most.
_CLOSE_UP = (10, 24)


class System(ABC, Generic[B]):
    """See `campaign.referee.system.System`.

    Its package holds `manual.toml`, `forces.toml` and a file in `scenarios` for each of its own.
    """

    id: str
    title: str
    noun = "battle"
    campaigns: Campaigns[Any] | None = None
    game: type[Game[B, Any]]
    #: Any `kit.scenario.Scenario`.
    scenario: Any
    primer: Mapping[str, str]
    hints: Sequence[Hint] = ()
    #: What /firstaid says of when the wounded are seen to.
    care = "These rules have no first aid to order."
    rolls: Rollbook
    #: The ids of its scenarios, in the order to learn them in.
    scenarios: Sequence[str]
    #: What players call each of its own phases.
    phases: Mapping[str, str]
    #: The menu that gives the odds of an attack, and the states that a referee can put a unit in.
    odds: Ask[B, Any]
    statuses: Sequence[amending.Status] = ()
    #: How the computer answers each kind of decision. It takes the defaults of the rest.
    advisers: Mapping[str, Callable[[Any, B, int], Draft]]

    @abstractmethod
    def moves(self, view: B, unit: Any) -> Sequence[Reach]:
        """Return how far a unit could move, and how far it could run if that is different."""

    def notes(self, view: B) -> Iterator[str]:
        """Yield what else a briefing says, such as the house values that have been changed."""
        yield from ()

    def own_faults(self, state: B) -> Iterator[str]:
        """Yield whatever the system knows to be impossible about a state."""
        yield from ()

    @cached_property
    def menus(self) -> Mapping[str, Ask[B, Any]]:
        moments = (step for step in self._steps.values() if issubclass(step, Moment))
        subjects = {step.model_fields["kind"].default: step.subject for step in moments}
        return {
            "stance": SetStance(subjects=subjects),
            "odds": self.odds,
            "move": amending.MoveUnit(),
            "add": amending.AddUnit(),
            "remove": amending.RemoveUnit(),
            "status": amending.SetStatus(statuses=self.statuses),
            "score": amending.SetScore(),
            "skip": amending.Skip(),
            "end": amending.EndBattle(),
        }

    def manual(self) -> Manual:
        return _manual(self._package, self.title)

    def shipped(self) -> Mapping[str, bytes]:
        folder = resources.files(self._package) / "scenarios"
        return {name: (folder / f"{name}.toml").read_bytes() for name in self.scenarios}

    def skirmish(self, arena: Arena) -> Scenario:
        return skirmish.skirmish(self.id, self.scenario, arena)

    def begin(self, scenario: Scenario) -> Game[B, Any]:
        battle = scenario.muster()
        steps = [self._steps[kind]() for kind in (CARRY_ON, "set-up")]
        if scenario.quick:
            battle.units = []
            steps.append(self._steps["choose-forces"]())
        sides = tuple(side.name for side in scenario.sides)
        return self.game(system=self.id, title=battle.title, sides=sides, state=battle, stack=steps)

    def concede(self, play: Play[B], side: int) -> None:
        scoring.concede(play, side)

    def view(self, state: B, side: int | None) -> B:
        return state.view(side)

    def names(self, state: B) -> tuple[str, tuple[str, ...]]:
        return state.title, tuple(side.name for side in state.sides)

    def turn(self, view: B) -> int:
        return view.turn

    def heading(self, state: B) -> str:
        if state.phase in (SET_UP, OVER):
            return "Set-up" if state.phase == SET_UP else "After the battle"
        active = "" if state.active is None else state.sides[state.active].name
        where = ", ".join(filter(None, [active, self._phase(state)]))
        return " · ".join(filter(None, [f"Turn {state.turn}", where]))

    def briefing(self, view: B) -> Sequence[str]:
        def points(side: str | None) -> list[str]:
            return [f"• {aims.described(goal)}" for goal in view.objectives if goal.side == side]

        lines = [f"{view.briefing} It lasts {counted(view.turns, 'turn')}.".strip()]
        for side in view.sides:
            lines.append(f"{strong(side.name)}, from the {side.edge}. {side.briefing}".strip())
            lines += points(side.name)
        lines += [strong("Either side"), *points(None)] if points(None) else []
        return [*lines, *self.notes(view)]

    def scene(self, view: B, side: int | None) -> Scene:
        return board.scene(view, side, self._phase(view))

    def close_up(self, view: B, side: int | None, unit: str) -> Scene:
        whole, piece = self.scene(view, side), view.able(unit)
        if piece is None:
            return whole
        least, most = _CLOSE_UP
        move = min(most, max([least, *(reach.limit for reach in self.moves(view, piece))]))
        sees = partial(view.ground.sees, piece.at)
        return board.close_up(whole, unit, move, self.reach(view, unit), sees)

    def reach(self, view: B, unit: str) -> tuple[Overlay, ...]:
        piece = view.able(unit)
        moves = [reach for reach in self.moves(view, piece) if reach.limit] if piece else []
        if not moves:
            return ()
        walk = moves[0].area()
        runs = (Overlay("run", run.area() - walk, f"Run {inches(run.limit)}") for run in moves[1:])
        return (*runs, Overlay("walk", walk, f"Move {inches(moves[0].limit)}"))

    def cards(self, view: B) -> Sequence[Card]:
        return [cards.card(view, unit) for unit in view.units]

    def advise(self, decision: Ask[B, Any], view: B, side: int) -> Draft:
        adviser = self.advisers.get(getattr(decision, "kind", ""))
        return adviser(decision, view, side) if adviser else {}

    def keep_standing_orders(self, now: B, earlier: B) -> None:
        for then, force in zip(earlier.sides, now.sides, strict=True):
            then.standing, then.delegated = force.standing, force.delegated
            then.insists = force.insists
        for unit in earlier.units:
            unit.standing = (now.find(unit.id) or unit).standing

    def clear_standing_orders(self, state: B, side: int) -> None:
        force = state.sides[side]
        force.standing, force.delegated, force.insists = {}, (), ()
        for unit in state.units:
            unit.standing = {} if unit.side == side else unit.standing

    def probes(self, public: B, events: Sequence[Event]) -> bool:
        return any(event.kind in ("reveal", "deploy", "force") for event in events)

    def faults(self, state: B) -> Sequence[str]:
        return [*_faults(state), *self.own_faults(state)]

    def _phase(self, state: B) -> str:
        common = {SET_UP: "Set-up", START: "", OVER: "Battle over"}
        return {**common, **self.phases}[state.phase]

    @property
    def _package(self) -> str:
        return type(self).__module__.rpartition(".")[0]

    @cached_property
    def _steps(self) -> Mapping[str, Any]:
        """Its steps by kind, from the union that its games are saved with."""
        [union] = get_args(self.game.model_fields["stack"].annotation)
        steps = get_args(get_args(union)[0])
        return {step.model_fields["kind"].default: step for step in steps}


@cache
def _manual(package: str, title: str) -> Manual:
    text = (resources.files(package) / "manual.toml").read_text(encoding="utf-8")
    return Manual(title, (read_page(text, f"{package.replace('.', '/')}/manual.toml", {}),))


def _faults(battle: B) -> Iterator[str]:
    if len({unit.id for unit in battle.units}) != len(battle.units):
        yield "two units share a number"
    for unit in battle.units:
        if sum(state is not None for state in (unit.position, unit.aboard, unit.fate)) > 1:
            yield f"{unit.label} is in two places"
        if unit.aboard and (vehicle := battle.unit(unit.aboard)).fate and not vehicle.wreck:
            yield f"{unit.label} is in a vehicle that has gone"
        if unit.position and not battle.table.holds(unit.at):
            yield f"{unit.label} is off the table"
    for first, second in combinations(battle.on_table, 2):
        pairs = product(first.footprints, second.footprints)
        if any(math.dist(a.at, b.at) < a.radius + b.radius - 2 * SLACK for a, b in pairs):
            yield f"{first.label} is on top of {second.label}"
