"""The computer goes for tasks, rescues and outright victories."""

import pytest

from tests.systems.tomorrows_war.skirmish import BLUE, CIVILIAN, Skirmish, team
from tests.systems.tomorrows_war.test_tactics import AWAY, SCREEN, play_blue, site, unopposed


def test_it_goes_to_a_task_and_sees_it_through():
    game = unopposed([team(10, 40)], site("task", 10, 25, turns=2), turns=4)
    play_blue(game)
    assert game.scores == (5, 0)


def test_it_prefers_an_outright_victory_to_points():
    prize = site("reach", 40, 30, points=0, name="Prize", wins="at-once")
    game = unopposed([team(24, 30)], site("reach", 10, 30), prize, turns=2)
    play_blue(game)
    assert "outright" in game.outcome.text


def test_it_makes_contact_and_leaves_by_the_nearest_edge_allowed():
    goals = [{"kind": "contact", "points": 3}, {"kind": "escort", "points": 7, "edges": ["west"]}]
    game = unopposed([team(14, 20), team(6, 14, CIVILIAN, size=1)], *goals, turns=3)
    play_blue(game)
    assert game.scores == (10, 0)


@pytest.mark.parametrize("reward", [{"points": 5}, {"side": "Red", "prevent": True, "points": 5}])
def test_it_brings_home_the_unaligned_whether_to_score_or_to_foil(reward):
    stray = team(10, 36, CIVILIAN | {"traits": ["unaligned"]}, size=1)
    game = Skirmish([team(10, 44)], [AWAY, stray], SCREEN, objectives=[{"kind": "escort"} | reward])
    play_blue(game)
    assert [(gone.fate, gone.figure.side) for gone in game.battle.gone] == [("evacuated", BLUE)]


def test_it_claims_nothing_and_takes_the_other_side_at_its_word():
    claim = {"kind": "claim", "name": "Dash", "rule": "Show some.", "points": 5}
    game = unopposed([team(10, 40)], claim, turns=1)
    game.end_phase()
    game.answer("activate", unit="pass")
    game.answer("make-claims", claims="Dash")
    play_blue(game)
    assert game.scores == (0, 5)
