"""Whole games with no one at the table."""

import hashlib
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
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
from campaign.referee.step import NO_SIDE, Pace
from campaign.referee.terms import Terms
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


@dataclass
class CampaignTotals:
    """Sums over some campaigns."""

    games: int = 0
    finished: int = 0
    battles: int = 0
    wins: list[int] = field(default_factory=lambda: [0, 0])
    draws: int = 0


@dataclass(frozen=True)
class Move:
    """One answer, or with no side a battle's result, and the game as it stood afterwards."""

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
    referee, chance = registry.new_game(scenario, pace), _chance(seed)
    referee.start(chance)
    return _moves(referee, _seats(players, seed), chance, reload=reload)


def play_campaign(
    terms: Terms, seed: str, players: Sequence[str], *, pace: Pace = "live", reload: bool = False
) -> Iterator[Move]:
    """Play a campaign and each of its battles. What either side may answer takes its default."""
    seats, chance = _seats(players, seed), _chance(seed)
    campaign = registry.new_campaign(replace(terms, salt=seed), pace)
    campaign.start(chance)
    while True:
        for move in _moves(campaign, seats, chance, reload=reload):
            campaign = move.referee
            yield move
        battle = registry.next_battle(campaign)
        if battle is None:
            return
        battle.start(chance)
        for move in _moves(battle, seats, chance, reload=reload):
            battle = move.referee
            yield move
        if battle.game.outcome is None:
            return
        yield Move(NO_SIDE, campaign.report(battle, chance), campaign)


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


def simulate_campaigns(
    terms: Terms, games: int, seed: int, players: Sequence[str], pace: Pace = "live"
) -> CampaignTotals:
    """Play some campaigns, checking after every move that each is sound."""
    totals = CampaignTotals(games=games)
    for number in range(games):
        outcome, dead = None, set[str]()
        for move in play_campaign(terms, f"{seed}/{number}", players, pace=pace):
            game, rules = move.referee.game, registry.CAMPAIGNS.get(move.referee.game.system)
            faults = list(move.referee.system.faults(game.state))
            if rules:
                faults += [
                    f"{soldier} is no longer dead" for soldier in dead - rules.dead(game.state)
                ]
                dead = rules.dead(game.state)
            if faults:
                raise AssertionError(f"Campaign {number} of seed {seed}: {'; '.join(faults)}")
            totals.battles += move.side == NO_SIDE
            outcome = game.outcome if rules else None
        if outcome:
            totals.finished += 1
            totals.draws += outcome.winner is None
            totals.wins = [won + (outcome.winner == side) for side, won in enumerate(totals.wins)]
    return totals


def _seats(players: Sequence[str], seed: str) -> list[Player]:
    if unknown := next((name for name in players if name not in PLAYERS), None):
        raise Refused(f"There is no player {quoted(unknown)}.", f"Use {listed(PLAYERS, 'or')}.")
    return [PLAYERS[name](Random(f"{seed}/{side}")) for side, name in enumerate(players)]


def _chance(seed: str) -> SeededChance:
    return SeededChance(hashlib.sha256(seed.encode()).digest())


def _moves(
    referee: Referee, seats: Sequence[Player], chance: SeededChance, *, reload: bool
) -> Iterator[Move]:
    side = NO_SIDE
    for _ in range(MOST_DECISIONS):
        referee = registry.load_game(referee.dump()) if reload else referee
        # Whoever has just answered is still at the table, and so answers first.
        waiting = referee.waiting_on
        side = side if side in waiting else next(iter(waiting), NO_SIDE)
        decision = referee.view(side).decision if waiting else None
        if decision is None:
            return
        draft = decision.default if referee.either else seats[decision.side].decide(decision)
        yield Move(decision.side, referee.answer(decision.id, draft, chance), referee)
