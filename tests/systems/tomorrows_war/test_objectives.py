"""Objectives that are timed, win outright, or are scored for the enemy's failure."""

import pytest

from campaign.systems.tomorrows_war.rules import victory
from campaign.text import plain
from tests.systems.tomorrows_war.skirmish import BLUE, RED, Skirmish, stands, team, volley

WELL = {"name": "Well", "at": (10, 30)}
REACH = WELL | {"kind": "reach", "side": "Blue"}
EXIT = {"kind": "exit", "edge": "west", "side": "Blue"}
SOONER = {"points": 10, "later": [{"from_turn": 2, "points": 7}], "until_turn": 2}


def contest(*objectives, blue=None, turns=3, **more):
    blue = blue or [team(10, 36), team(5, 40)]
    return Skirmish(blue, [team(10, 10)], objectives=list(objectives), turns=turns, **more)


def play_on(game, turns=99):
    for _ in range(turns):
        game.next_turn()


def briefing(game):
    return plain(
        "\n".join(game.referee.system.briefing(game.referee.system.view(game.battle, None)))
    )


@pytest.mark.parametrize(("waits", "points"), [(0, 10), (1, 7), (2, 0)])
def test_an_objective_is_worth_one_amount_by_the_turn_on_which_it_is_first_met(waits, points):
    game = contest(REACH | SOONER)
    play_on(game, waits)
    game.unopposed("1", "move", to="north 5")
    play_on(game)
    assert game.scores == (points, 0)


def test_each_soldier_scores_by_the_turn_on_which_he_left():
    game = contest(EXIT | SOONER, blue=[team(5, 36, size=2), team(5, 40), team(30, 40)])
    game.unopposed("1", "leave")
    game.next_turn()
    game.unopposed("2", "leave")
    play_on(game)
    assert victory.ledger(game.battle, BLUE) == {
        "2 off the west edge in turn 1": 20,
        "4 off the west edge in turn 2": 28,
    }


def test_a_place_reached_too_soon_scores_when_its_time_comes():
    game = contest(REACH | {"points": 5, "from_turn": 2}, blue=[team(10, 30)])
    assert game.scores == (0, 0)
    game.next_turn()
    assert game.scores == (5, 0)


def test_ground_with_a_last_turn_is_judged_then_and_not_again():
    game = contest(WELL | {"kind": "hold", "points": 5, "until_turn": 1}, blue=[team(10, 30)])
    game.next_turn()
    assert game.scores == (5, 0)
    play_on(game)
    assert game.scores == (5, 0)


@pytest.mark.rule("turn.victory")
def test_a_sudden_victory_ends_the_battle_at_once_whatever_the_points():
    lead = {"kind": "reach", "name": "Camp", "at": (10, 10), "points": 50}
    game = contest(REACH | {"wins": "at-once"}, lead)
    game.unopposed("1", "move", to="north 5")
    assert (game.scores, game.outcome.winner) == ((0, 50), BLUE)
    assert "An outright victory to Blue, for reaching Well." in plain(game.outcome.text)


def test_a_victory_at_the_end_waits_for_it():
    game = contest(REACH | {"wins": "at-the-end"})
    game.unopposed("1", "move", to="north 5")
    assert "Blue is set to win at the end" in plain(game.heard_by(None))
    assert not game.outcome
    play_on(game)
    assert game.outcome.winner == BLUE


def test_when_both_sides_win_outright_the_points_decide():
    game = contest({"kind": "survive", "wins": "at-the-end"}, turns=1)
    play_on(game)
    assert game.outcome.winner is None


def test_holding_ground_wins_at_once_as_a_turn_ends():
    game = contest(WELL | {"kind": "hold", "wins": "at-once"}, blue=[team(10, 30)])
    game.next_turn()
    assert (game.battle.turn, game.outcome.winner) == (1, BLUE)


@pytest.mark.parametrize(("leaves", "winner"), [(True, None), (False, RED)])
def test_a_side_may_win_by_preventing_something(leaves, winner):
    game = contest(EXIT | {"side": "Red", "prevent": True, "wins": "at-the-end"})
    if leaves:
        game.unopposed("2", "leave")
    play_on(game)
    assert game.outcome.winner == winner


def test_a_side_that_is_wiped_out_early_has_prevented_nothing():
    goal = EXIT | {"side": "Red", "prevent": True, "wins": "at-once"}
    game = Skirmish([team(10, 30)], [team(10, 10, size=1)], objectives=[goal])
    game.fire("1", "11", volley("4D8", "2D8", hits=1), "D6: 1")
    assert game.outcome.winner == BLUE


@pytest.mark.parametrize(
    ("keys", "points"),
    [
        ({}, 12),
        ({"per": "unit"}, 3),
        ({"needs": 4}, 3),
        ({"needs": 5}, 0),
        ({"units": ["alpha"]}, 0),
    ],
)
def test_a_head_count_may_go_by_units_need_a_number_or_name_who(keys, points):
    game = contest(EXIT | {"points": 3} | keys)
    game.unopposed("2", "leave")
    assert game.scores == (points, 0)


@pytest.mark.parametrize(("hits", "points"), [(2, 0), (3, 2)])
def test_a_unit_is_a_casualty_once_over_half_of_it_is(hits, points):
    goal = {"kind": "casualty", "fate": "lost", "per": "unit", "points": 2}
    game = Skirmish([team(10, 30)], [team(10, 10)], objectives=[goal], turns=1, reserve=True)
    picks = "D8: " + " ".join(["1"] * hits)
    game.fire("1", "11", volley("4D8", "5D8", hits), picks, stands(f"{4 - hits}D10"))
    game.next_turn("D6: " + " ".join(["1", *["2"] * (hits - 1)]))
    assert game.scores == (points, 0)


def test_a_side_may_score_for_each_turn_that_it_lasts_and_for_who_is_at_a_place():
    lasting = {"kind": "survive", "scored": "each-turn", "needs": 1, "from_turn": 2, "points": 1}
    there = WELL | {"kind": "gather", "within": 6, "points": 2}
    game = contest(lasting | {"side": "Red"}, there)
    play_on(game)
    assert game.scores == (8, 2)


def test_soldiers_in_hiding_are_not_counted_until_the_battle_is_over():
    lasting = {"kind": "survive", "side": "Blue", "points": 1}
    blue = [team(10, 36), team(5, 40, hidden=True)]
    game = contest(lasting | {"scored": "each-turn"}, lasting, blue=blue, turns=2)
    game.next_turn()
    assert game.scores == (4, 0)
    game.next_turn()
    assert game.scores == (4 + 4 + 8, 0)


@pytest.mark.parametrize(
    ("goal", "told"),
    [
        (REACH | SOONER, "10 points for reaching Well in turn 1, or 7 in turn 2"),
        (
            REACH | {"wins": "at-once", "from_turn": 2},
            "Victory at once for reaching Well from turn 2",
        ),
        (
            {"kind": "casualty", "fate": "captured", "prevent": True, "points": 5},
            "5 points for having no one captured",
        ),
        (
            {"kind": "survive", "needs": 6, "points": 3, "until_turn": 2},
            "3 points for at least 6 soldiers still fighting at the end of turn 2",
        ),
    ],
)
def test_the_briefing_gives_an_objective_in_plain_words(goal, told):
    assert f"• {told}" in briefing(contest(goal)).splitlines()
