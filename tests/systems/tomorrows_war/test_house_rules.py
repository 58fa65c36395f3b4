"""House rules, rolled reinforcements and a longer first initiative."""

import pytest

from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FAILS,
    FIRST_MAN,
    PASSES,
    RED,
    Skirmish,
    fails,
    stands,
    team,
    volley,
)
from tests.systems.tomorrows_war.test_objectives import briefing


def test_a_reinforcement_is_rolled_for_each_turn_until_it_comes():
    game = Skirmish([team(10, 30), team(20, 47, arrives=2, arrives_on=5)], [team(10, 10)])
    assert "Bravo may arrive from turn 2, on a D6 of 5 or more." in briefing(game)
    game.next_turn("D6: 4")
    assert "2 Bravo is delayed" in game.heard_by(RED)
    assert "2" not in game.known_to(RED)
    game.next_turn("D6: 5")
    assert "2" in game.known_to(RED)
    game.next_turn()


def test_the_enemy_learns_nothing_of_a_hidden_reinforcement():
    blue = [team(10, 30), team(20, 47, arrives=2, arrives_on=5, hidden=True)]
    game = Skirmish(blue, [team(10, 10)])
    for roll in ("D6: 1", "D6: 6"):
        game.next_turn(roll)
        assert game.dice.streams == {"side0"}
        assert "Bravo" not in game.heard_by(RED) + briefing(game)


def test_the_initiative_may_be_fixed_for_the_first_turns():
    game = Skirmish([team(10, 30)], [team(10, 10)], keeps_initiative=False, initiative_turns=2)
    game.next_turn()
    with pytest.raises(AssertionError, match="an extra D8"):
        game.next_turn()


def test_an_ambush_may_need_no_check():
    rules = {"ambush_check": False}
    game = Skirmish([team(10, 22, hidden=True)], [team(10, 10)], house=rules)
    game.fire("1", "11", volley("4D8", "5D8"))
    assert game.facts("ambush", "passed") == [True]
    assert briefing(game).endswith("House rules\n• An ambush always goes first, with no check.")


def test_spotting_may_be_unopposed():
    red = [team(10, 23, hidden=True, ambush="hold")]
    game = Skirmish([team(10, 30)], red, house={"opposed_spotting": False})
    game.order("1", "hold", PASSES)
    assert "11" in game.known_to(BLUE)


def test_casualties_may_be_no_hindrance_to_running():
    rules = {"casualty_penalty": False}
    game = Skirmish([team(10, 30)], [team(10, 10)], house=rules, reserve=True)
    game.fire("1", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, stands("3D10"))
    game.unopposed("11", "move", to="east 10")
    assert game.at("11") == (20, 10)


def test_a_unit_that_never_surrenders_fights_on_below_d6():
    rules = {"never_surrender": ["kite"]}
    game = Skirmish([team(10, 28)], [team(10, 20, morale=6)], house=rules, reserve=True)
    game.order("1", "charge", PASSES, FAILS, target="11")
    first = (volley("4D8", "4D8", hits=1), FIRST_MAN, fails("3D6"), volley("3D8", "3D8"))
    last = (volley("4D8", "3D8", hits=3), "D6: 2 2 2 2")
    game.answer("receive-charge", *first, *last, reaction="stand")
    assert not game.unit("1").prisoners


@pytest.mark.parametrize(("margin", "winner"), [(1, BLUE), (2, None)])
def test_the_lead_that_wins_may_be_changed(margin, winner):
    well = {"kind": "hold", "name": "Well", "at": (10, 30), "points": 1}
    rules = {"winning_margin": margin, "objectives": [well], "turns": 1}
    game = Skirmish([team(10, 30)], [team(10, 10)], **rules)
    game.next_turn()
    assert game.outcome.winner == winner


def test_a_side_that_is_wiped_out_may_still_win_on_points():
    camp = {"kind": "reach", "name": "Camp", "at": (10, 10), "points": 5}
    rules = {"house": {"wipe_out_loses": False}, "objectives": [camp]}
    game = Skirmish([team(10, 30)], [team(10, 10, size=1)], **rules)
    game.fire("1", "11", volley("4D8", "2D8", hits=1), "D6: 1")
    assert game.outcome.winner == RED
