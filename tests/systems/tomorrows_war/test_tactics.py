"""The computer's choices in small positions, and in whole games."""

import math

import pytest

from campaign import shipped_scenarios
from campaign.players.simulation import simulate
from campaign.systems.tomorrows_war import views
from campaign.systems.tomorrows_war.tactics.activation import choose
from campaign.table import grid
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    CIVILIAN,
    FAILS,
    MEDIC,
    PASSES,
    RED,
    Skirmish,
    area,
    gunner,
    team,
)

#: A wall across the whole table, behind which Red takes no part.
SCREEN = area("high-wall", 0, 5, 48, 6, name="Screen")
AWAY = team(24, 2)
ESCORT = {"kind": "escort", "side": "Blue", "points": 5}
PRISONERS = {"kind": "casualty", "fate": "captured", "points": 2}


def site(kind, x, y, points=5, name="Flag", **more):
    return {"kind": kind, "name": name, "at": (x, y), "points": points, **more}


def unopposed(blue, *objectives, features=(), **rules):
    return Skirmish(blue, [AWAY], SCREEN, *features, objectives=objectives, **rules)


def advice(game):
    return game.decision.advice()


def destination(order):
    return grid.square(order["to"])


def play_blue(game):
    """Take the advice for Blue, and do nothing for Red, to the end of a battle with no dice."""
    while not game.outcome:
        order = advice(game) if game.decision.side == BLUE else game.decision.default
        game.answer(game.asking, **order)


def knock_down(unit, figures=99):
    for figure in unit.figures[:figures]:
        figure.down = 1


# Objectives.


@pytest.mark.parametrize("kind", ["hold", "reach"])
def test_it_goes_to_a_site_and_scores_it(kind):
    game = unopposed([team(8, 44)], site(kind, 30, 24))

    play_blue(game)

    assert game.scores == (5, 0)


def test_its_units_share_out_the_sites():
    sites = site("hold", 10, 26, name="West"), site("hold", 38, 26, name="East")
    game = unopposed([team(20, 44), team(23, 44)], *sites, turns=3)

    play_blue(game)

    assert game.scores == (10, 0)


@pytest.mark.parametrize(("turns", "points"), [(1, 2), (4, 9)])
def test_it_takes_the_richer_site_only_if_there_is_time(turns, points):
    sites = site("hold", 4, 44, 2, name="Near"), site("hold", 40, 44, 9, name="Far")
    game = unopposed([team(14, 44)], *sites, turns=turns)

    play_blue(game)

    assert game.scores == (points, 0)


def test_it_goes_the_long_way_round_to_a_bridge():
    crossing = area("river", 0, 33, 48, 35), area("bridge", 28, 32, 31, 36)
    game = unopposed([team(12, 38)], site("hold", 12, 29), features=crossing)

    play_blue(game)

    assert game.scores == (5, 0)


def test_it_leaves_by_an_exit():
    game = unopposed([team(28, 30)], {"kind": "exit", "side": "Blue", "edge": "east", "points": 2})

    play_blue(game)

    assert game.fates == ["left"] * 4


def test_it_collects_civilians_and_walks_them_home():
    game = unopposed([team(10, 44), team(24, 34, CIVILIAN, CIVILIAN, size=2)], ESCORT)

    play_blue(game)

    assert game.scores == (10, 0)


def test_with_only_casualties_to_score_it_closes_with_the_enemy():
    wood = area("woods", 14, 14, 34, 22)
    game = Skirmish([team(24, 44)], [team(24, 6)], wood, objectives=[PRISONERS])

    assert destination(advice(game))[1] < 40


# Fire and cover.


def test_it_fires_at_the_easier_target():
    bunker = area("bunker", 12, 22, 16, 26)
    blue = team(24, 42, gunner("SAW"), armour="hard")
    game = Skirmish([blue], [team(14, 24), team(34, 20)], bunker, scrub=False)

    assert advice(game)["target"] == "12"


def test_it_does_not_pick_a_fight_with_a_bunker():
    ground = area("bunker", 22, 10, 26, 14), area("building", 18, 30, 30, 33, name="Barn")
    red = team(24, 12, gunner("HMG"), size=6, armour="hard")
    game = Skirmish([team(24, 35, size=2)], [red], *ground)

    assert "target" not in advice(game)


def test_it_takes_the_covered_part_of_a_site():
    house = area("building", 26, 28, 30, 32)
    flag = site("hold", 24, 30, within=4, scored="each-turn")
    game = Skirmish([team(25, 35)], [team(24, 8)], house, scrub=False, objectives=[flag])

    x, y = destination(advice(game))

    assert 26 < x < 30
    assert y > 28


def test_it_advances_by_the_side_that_the_enemy_cannot_see():
    wall = area("high-wall", 23.5, 10, 24.5, 41)
    red = team(40, 30, gunner("GPMG"), size=6)
    flag = site("reach", 24, 12, within=4)
    game = Skirmish([team(22, 40)], [red], wall, scrub=False, objectives=[flag])

    x, y = destination(advice(game))

    assert x < 24
    assert y < 36


def test_a_unit_in_a_good_place_covers_a_friend_from_overwatch():
    bunker = area("bunker", 12, 28, 16, 32)
    sites = site("hold", 14, 30, within=1, name="Post"), site("hold", 34, 32, 20)
    blue = [team(14, 30, gunner("GPMG")), team(34, 42)]
    game = Skirmish(blue, [team(24, 14)], bunker, objectives=sites, turns=1)

    assert advice(game) == {"unit": "1", "action": "overwatch"}
    game.order("1", "overwatch")
    assert math.dist(destination(advice(game)), (34, 32)) <= 2


# Casualties, prisoners and charges.


def test_it_calls_a_medic():
    game = unopposed([team(20, 40), team(28, 40, MEDIC)])
    knock_down(game.unit("1"), 1)
    game.end_phase()
    game.answer("activate", unit="pass")

    game.answer("call-medic", "D6: 6", **advice(game))

    assert any(figure.role == "medic" for figure in game.unit("1").figures)


def test_it_goes_to_a_wiped_out_friend():
    game = unopposed([team(20, 40), team(29, 42)], PRISONERS)
    knock_down(game.unit("2"))

    game.answer("activate", **advice(game))

    assert game.unit("1").touches(game.unit("2"))


def test_it_takes_prisoners():
    game = Skirmish([team(24, 40)], [team(24, 32), AWAY], SCREEN, objectives=[PRISONERS])
    knock_down(game.unit("11"))

    assert advice(game).items() >= {"action": "capture", "target": "11"}.items()


@pytest.mark.parametrize(("fallen", "charges"), [(6, True), (0, False)])
def test_it_charges_a_bunker_only_if_it_should_win(fallen, charges):
    bunker = area("bunker", 22, 28, 26, 32)
    game = Skirmish([team(24, 36, size=6)], [team(24, 30, size=8)], bunker, objectives=[PRISONERS])
    knock_down(game.unit("11"), fallen)

    assert (advice(game).get("action") == "charge") == charges


@pytest.mark.parametrize(
    ("chargers", "check", "answer"), [(3, PASSES, "fire"), (3, FAILS, "stand"), (9, FAILS, "flee")]
)
def test_it_runs_only_from_a_hopeless_melee(chargers, check, answer):
    game = Skirmish([team(24, 36, size=chargers)], [team(24, 30)])
    game.order("1", "charge", PASSES, check, target="11")

    assert advice(game)["reaction"] == answer


# Hiding.


@pytest.mark.parametrize(("turn", "stays"), [(1, True), (7, False)])
def test_it_stays_hidden_from_a_distant_enemy_but_not_for_ever(turn, stays):
    game = Skirmish([team(24, 44, hidden=True)], [team(24, 20, size=3)], turns=8)
    game.battle.turn = turn

    assert (advice(game)["action"] == "overwatch") == stays


def test_it_leaves_hiding_for_a_good_ambush():
    wood = area("woods", 20, 38, 28, 44)
    blue = team(24, 39, gunner("GPMG"), size=6, hidden=True)
    game = Skirmish([blue], [team(24, 32)], wood, scrub=False)

    assert advice(game)["target"] == "11"


def test_its_answer_is_the_same_wherever_a_hidden_enemy_is():
    flag = site("hold", 24, 24)
    orders = [
        advice(Skirmish([team(24, 44)], [AWAY, lurker], SCREEN, objectives=[flag]))
        for lurker in (team(24, 33, hidden=True), team(44, 4, gunner("HMG"), hidden=True))
    ]

    assert orders[0] == orders[1]
    assert "to" in orders[0]


# Reactions.


@pytest.mark.parametrize(
    ("objectives", "reacts"), [([], "11"), ([site("hold", 34, 12, 9)], "none")]
)
def test_it_gives_up_a_shot_to_keep_an_end_phase_that_scores(objectives, reacts):
    red = team(24, 12, gunner("SAW"), armour="hard")
    game = Skirmish(
        [team(24, 40)], [red], area("woods", 6, 28, 16, 44), objectives=objectives, turns=1
    )
    game.order("1", "move", to="W 12")

    assert advice(game).get("unit", "none") == reacts


def test_a_target_fires_back():
    game = Skirmish([team(24, 30)], [team(24, 12)])
    game.order("1", "fire", target="11")

    assert advice(game) == {"unit": "11", "11.reaction": "fire"}


# Planning ahead, and whole games.


def test_choosing_changes_nothing_and_uses_each_unit_once():
    game = Skirmish([team(14, 44), team(34, 44)], [AWAY], objectives=[site("hold", 24, 24)])
    view = views.view(game.battle, BLUE)
    before = view.model_dump_json()

    assert choose(view, BLUE) == choose(view, BLUE)
    assert view.model_dump_json() == before
    for _ in range(2):
        unit = view.unit(choose(view, BLUE)["unit"])
        assert not unit.turn.activated
        unit.turn.activated = True
    assert choose(view, BLUE) == {"unit": "pass"}


@pytest.mark.parametrize("side", [BLUE, RED])
def test_it_beats_the_random_player(side):
    players = ["computer" if seat == side else "random" for seat in (BLUE, RED)]

    totals = simulate(shipped_scenarios()["mill-crossing"], 1, 1, players)

    assert totals.wins[side] == 1


def test_it_finishes_a_game_against_itself():
    short = shipped_scenarios()["downed-courier"].model_copy(update={"turns": 2})

    totals = simulate(short, 1, 1, ["computer", "computer"])

    assert totals.finished == 1
