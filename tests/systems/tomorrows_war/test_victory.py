import pytest

from campaign.systems.tomorrows_war.rules import victory
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    CIVILIAN,
    Skirmish,
    stands,
    team,
    volley,
)

WELL = {"name": "Well", "at": (10, 30), "points": 5}


def contest(*objectives, blue=None, red=None, turns=2, **more):
    blue, red = blue or [team(10, 30)], red or [team(10, 10)]
    return Skirmish(blue, red, objectives=list(objectives), turns=turns, **more)


@pytest.mark.rule("turn.victory")
@pytest.mark.parametrize(
    ("lead", "margin"),
    [
        (0, None),
        (4, None),
        (5, "marginal"),
        (9, "marginal"),
        (10, "decisive"),
        (14, "decisive"),
        (15, "total"),
    ],
)
def test_the_margin_of_victory_goes_up_every_five_points(lead, margin):
    assert (victory.margin(lead), victory.margin(-lead)) == (margin, margin)


@pytest.mark.rule("turn.victory")
@pytest.mark.parametrize(("points", "winner"), [(4, None), (5, BLUE)])
def test_ground_held_at_the_end_is_scored_once(points, winner):
    game = contest(WELL | {"kind": "hold", "points": points})
    game.next_turn()
    assert game.scores == (0, 0)

    game.next_turn()
    assert (game.scores, game.outcome.winner) == ((points, 0), winner)


@pytest.mark.rule("turn.victory")
def test_ground_may_be_scored_each_turn_that_it_is_held_alone():
    game = contest(WELL | {"kind": "hold", "scored": "each-turn", "within": 4}, red=[team(10, 21)])
    game.next_turn()
    game.end_phase()
    game.order("11", "move", to="south 5.5")
    assert game.scores == (5, 0)
    assert "A marginal victory" in game.outcome.text


def test_an_objective_scores_only_for_the_side_that_it_names():
    game = contest(WELL | {"kind": "hold", "side": "Red"}, turns=1)
    game.next_turn()
    assert game.scores == (0, 0)


@pytest.mark.parametrize("kind", ["hold", "reach"])
def test_a_hidden_unit_scores_for_its_ground_only_when_the_battle_is_over(kind):
    game = contest(WELL | {"kind": kind}, blue=[team(10, 30, hidden=True)])
    game.next_turn()
    assert game.scores == (0, 0)
    game.next_turn()
    assert game.scores == (5, 0)


@pytest.mark.rule("turn.victory")
def test_reaching_a_place_is_scored_once_and_for_good():
    game = contest(WELL | {"kind": "reach"}, blue=[team(10, 36)])
    game.unopposed("1", "move", to="north 4")
    assert game.scores == (5, 0)

    game.next_turn()
    game.unopposed("1", "move", to="south 6")
    game.next_turn()
    assert game.scores == (5, 0)


@pytest.mark.rule("turn.victory")
def test_each_soldier_who_leaves_by_the_exit_scores_and_leaving_is_no_defeat():
    exit_west = {"kind": "exit", "edge": "west", "side": "Blue", "points": 3}
    game = contest(exit_west)
    game.unopposed("1", "leave")
    assert (game.scores, game.outcome.winner) == ((12, 0), BLUE)
    assert "A decisive victory" in game.outcome.text


@pytest.mark.rule("turn.victory")
def test_each_civilian_brought_home_scores():
    blue = [team(10, 38), team(10, 44, CIVILIAN, CIVILIAN, size=2)]
    game = contest({"kind": "escort", "side": "Blue", "points": 8}, blue=blue)
    game.unopposed("1", "collect")
    game.next_turn()
    assert game.scores == (0, 0)

    game.unopposed("1", "move", to="south 5")
    game.next_turn()
    assert game.scores == (16, 0)
    assert "A total victory" in game.outcome.text


@pytest.mark.rule("turn.victory")
def test_enemy_dead_and_seriously_wounded_score_once_first_aid_has_told():
    goals = [{"kind": "casualty", "fate": f, "points": p} for f, p in (("dead", 3), ("serious", 1))]
    game = contest(*goals)
    game.fire("1", "11", volley("4D8", "5D8", hits=3), "D8: 1 3 5", stands("1D10"))
    assert game.scores == (0, 0)

    game.next_turn("D6: 1 2 4")
    assert game.scores == (4, 0)


@pytest.mark.rule("turn.victory", "assault.pow")
def test_each_prisoner_scores():
    goal = {"kind": "casualty", "fate": "captured", "points": 2}
    game = contest(goal, red=[team(10, 21)], reserve=True)
    game.fire("1", "11", volley("4D8", "5D8", hits=4))
    game.next_turn()
    game.order("1", "capture")
    assert game.scores == (8, 0)


@pytest.mark.rule("turn.victory", "turn.sequence")
def test_a_side_with_no_one_left_to_fight_loses_at_once():
    game = contest(WELL | {"kind": "hold", "side": "Red"})
    game.fire("1", "11", volley("4D8", "5D8", hits=4), "D6: 6 6 6 6")
    assert (game.battle.turn, game.outcome.winner) == (1, BLUE)
