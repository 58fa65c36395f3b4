"""Random games of every scenario, saved and loaded again at every decision."""

from random import Random

import pytest

from campaign import SeededChance, load_game, new_game, shipped_scenarios
from campaign.players.random_player import RandomPlayer
from campaign.players.simulation import play_out, simulate
from campaign.referee.menu import by_default

RANDOM = ("random", "random")
scenarios = pytest.mark.parametrize("name", shipped_scenarios())


@scenarios
@pytest.mark.parametrize(
    ("seed", "pace"), list(enumerate(["live", "live", "post", "post", "auto"]))
)
def test_a_game_stays_sound_at_every_decision_and_ends(name, seed, pace):
    for move in play_out(shipped_scenarios()[name], str(seed), RANDOM, pace=pace, reload=True):
        referee = move.referee
        assert referee.system.faults(referee.game.state) == []
        assert referee.waiting_on or referee.game.outcome
        for side in (None, 0, 1):
            assert referee.view(side).scene().tokens or referee.view(side).turn == 0

    assert referee.game.outcome


@scenarios
@pytest.mark.parametrize("player", ["random", "computer"])
def test_by_post_a_turn_changes_hands_at_most_two_and_a_half_times(name, player):
    totals = simulate(shipped_scenarios()[name], 1, 0, (player, player), "post")

    assert totals.finished == 1
    assert totals.handoffs <= 2.5 * totals.turns


@scenarios
def test_saving_and_loading_changes_nothing(name):
    def story(reload):
        moves = play_out(shipped_scenarios()[name], "same", RANDOM, reload=reload)
        return [(move.events, move.referee.dump()) for move in moves]

    assert story(reload=True) == story(reload=False)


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
