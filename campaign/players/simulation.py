"""Whole games with no one at the table."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from random import Random
from typing import Protocol

from campaign import registry
from campaign.dice.stream import SeededChance
from campaign.players.computer import ComputerPlayer
from campaign.players.random_player import RandomPlayer
from campaign.referee.event import Event
from campaign.referee.menu import Draft
from campaign.referee.referee import Referee
from campaign.referee.scenario import Scenario
from campaign.referee.step import Pace
from campaign.referee.view import Asked
from campaign.refusal import Refused
from campaign.text import listed, quoted

#: A game that needs more decisions than this is stuck.
MOST_DECISIONS = 20_000


class Player(Protocol):
    """Anything that can answer a decision from its side's view."""

    def decide(self, decision: Asked) -> Draft: ...


PLAYERS: Mapping[str, Callable[[Random], Player]] = {
    "random": RandomPlayer,
    "computer": lambda _: ComputerPlayer(),
}


@dataclass
class Totals:
    """Sums over some games."""

    games: int = 0
    finished: int = 0
    wins: list[int] = field(default_factory=lambda: [0, 0])
    draws: int = 0
    turns: int = 0
    decisions: int = 0
    #: How often an answer was needed from a side other than the one that had last answered.
    handoffs: int = 0
    #: The games in which anyone was hit.
    with_casualties: int = 0


@dataclass(frozen=True)
class Move:
    """One answer, with the game as it stood afterwards."""

    side: int
    events: Sequence[Event]
    referee: Referee


def play_out(
    scenario: Scenario,
    seed: str,
    players: Sequence[str],
    *,
    pace: Pace = "live",
    reload: bool = False,
) -> Iterator[Move]:
    """Play one game. With `reload`, it is saved and loaded again before every decision."""
    if unknown := next((name for name in players if name not in PLAYERS), None):
        raise Refused(f"There is no player {quoted(unknown)}.", f"Use {listed(PLAYERS, 'or')}.")
    seats = [PLAYERS[name](Random(f"{seed}/{side}")) for side, name in enumerate(players)]
    chance = SeededChance(hashlib.sha256(seed.encode()).digest())
    referee = registry.new_game(scenario, pace)
    referee.start(chance)
    for _ in range(MOST_DECISIONS):
        referee = registry.load_game(referee.dump()) if reload else referee
        decision = referee.view(referee.waiting_on[0]).decision if referee.waiting_on else None
        if decision is None:
            return
        events = referee.answer(decision.id, seats[decision.side].decide(decision), chance)
        yield Move(decision.side, events, referee)


def simulate(
    scenario: Scenario, games: int, seed: int, players: Sequence[str], pace: Pace = "live"
) -> Totals:
    """Play some games, the same ones for the same seed, and add up what happened."""
    totals = Totals(games=games)
    for number in range(games):
        last = None
        for move in play_out(scenario, f"{seed}/{number}", players, pace=pace):
            totals.decisions += 1
            totals.handoffs += last is not None and move.side != last.side
            last = move
        view = last.referee.view() if last else None
        if view and view.outcome:
            totals.finished += 1
            totals.with_casualties += view.outcome.hits > 0
            totals.turns += view.turn
            if view.outcome.winner is None:
                totals.draws += 1
            else:
                totals.wins[view.outcome.winner] += 1
    return totals
