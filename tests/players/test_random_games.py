"""Random games of every scenario, saved and loaded again at every decision.

`make test` plays each scenario by post, and puts the first to every check. The rest is slow.
"""

from itertools import pairwise
from random import Random

import pytest

from campaign import SeededChance, load_game, new_game, shipped_scenarios
from campaign.players.random_player import RandomPlayer
from campaign.players.simulation import play_out, simulate
from campaign.referee.menu import by_default

RANDOM = ("random", "random")
SLOW = pytest.mark.slow
FIRST, *OTHERS = shipped_scenarios()
scenarios = pytest.mark.parametrize("name", [FIRST, *(pytest.param(n, marks=SLOW) for n in OTHERS)])


def sound_game(name, seed, pace):
    """Play a random game to its end, checking it after every move."""
    for move in play_out(shipped_scenarios()[name], str(seed), RANDOM, pace=pace, reload=True):
        referee = move.referee
        assert referee.system.faults(referee.game.state) == []
        assert referee.waiting_on or referee.game.outcome
        for side in (None, 0, 1):
            assert referee.view(side).scene().tokens or referee.view(side).turn == 0
        yield move
    assert referee.game.outcome


@scenarios
def test_saving_and_loading_changes_nothing(name):
    never_saved = play_out(shipped_scenarios()[name], "0", RANDOM)

    for move, same in zip(sound_game(name, 0, "live"), never_saved, strict=True):
        assert (move.events, move.referee.dump()) == (same.events, same.referee.dump())


@scenarios
@pytest.mark.parametrize(("seed", "pace"), [(1, "live"), (4, "auto")])
def test_a_game_stays_sound_at_every_decision_and_ends(name, seed, pace):
    assert list(sound_game(name, seed, pace))


@pytest.mark.parametrize("name", shipped_scenarios())
@pytest.mark.parametrize("seed", [2, pytest.param(3, marks=SLOW)])
def test_by_post_a_turn_changes_hands_at_most_two_and_a_half_times(name, seed):
    moves = list(sound_game(name, seed, "post"))

    handoffs = sum(one.side != other.side for one, other in pairwise(moves))
    assert handoffs <= 2.5 * moves[-1].referee.view().turn


@scenarios
def test_the_computer_finishes_a_game_by_post_with_as_few_hand_offs(name):
    totals = simulate(shipped_scenarios()[name], 1, 0, ("computer", "computer"), "post")

    assert totals.finished == 1
    assert totals.handoffs <= 2.5 * totals.turns


@scenarios
def test_every_offered_choice_is_accepted(name):
    """At some decisions of a game, try each choice of each field of the order that was given."""
    referee, chance = new_game(shipped_scenarios()[name]), SeededChance(b"choices")
    referee.start(chance)
    player, tried = RandomPlayer(Random(name)), 0
    for number in range(40):
        if not referee.waiting_on:
            break
        decision = referee.view(referee.waiting_on[0]).decision
        draft, earlier = player.decide(decision), {}
        for answer in decision.page(draft).answers if number % 4 == 0 else ():
            field = answer.field
            for option in field.options if field.least <= 1 else ():
                order = decision.page({**earlier, field.key: option.key}, choose=by_default)
                copy = load_game(referee.dump())
                copy.answer(decision.id, order.draft, SeededChance(b"trial"))
                assert copy.system.faults(copy.game.state) == []
                tried += 1
            earlier[field.key] = answer.text
        referee.answer(decision.id, draft, chance)

    assert tried > 50
