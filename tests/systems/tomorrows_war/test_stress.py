"""Combat Stress. Only Blue is Regular here, so only Blue tests."""

import pytest

from tests.systems.tomorrows_war.insurgents import card, led, preview, seen_by, told, uprising
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    CIVILIAN,
    LAST_MAN,
    RED,
    fails,
    line,
    stands,
    team,
    volley,
)

PASS, FAIL = stands("4D8"), fails("4D8")


def strained(*blue, features=(), stress=3, **rules):
    """Return a game in which Kite can see Blue, which is by default one team at (10, 30)."""
    return uprising(blue or [team(10, 30)], [led(10, 10)], *features, stress=stress, **rules)


def leader(x, y, rating, **more):
    """Return a rated leader with one man."""
    return team(x, y, {"leads": "team", "rating": rating}, size=2, **more)


def level(game, unit="1"):
    return int(card(game, unit).partition("Stress Level ")[2].split()[0].rstrip(","))


def firepower(game):
    return preview(game, unit="1", action="fire", target="11").split("Firepower ")[1].split()[0]


def shoot_at_alpha(game, *dice):
    game.end_phase()
    game.fire("11", "1", *dice or [volley("4D8", "5D8")])


@pytest.mark.rule("stress.level")
def test_without_a_background_level_there_is_no_stress():
    game = strained(stress=None)
    shoot_at_alpha(game)
    game.next_turn()

    assert "Stress" not in card(game, "1")


@pytest.mark.rule("stress.level", "stress.test")
def test_regulars_start_at_the_background_level_and_a_quiet_turn_leaves_it_there():
    game = strained()
    assert (level(game), "Stress" in card(game, "11")) == (3, False)

    game.next_turn(PASS)
    assert level(game) == 3


@pytest.mark.rule("stress.level")
def test_each_turn_under_fire_adds_two_and_the_total_runs_on():
    game = strained()
    levels = []
    for fired_on in (True, True, False):
        if fired_on:
            shoot_at_alpha(game)
        game.next_turn(PASS)
        levels.append(level(game))

    assert levels == [5, 7, 7]


@pytest.mark.rule("stress.level")
def test_dependents_add_one():
    game = strained(team(10, 30, CIVILIAN, size=5))
    game.next_turn(PASS)

    assert level(game) == 4


@pytest.mark.rule("stress.level")
@pytest.mark.parametrize(("first_aid", "expected"), [(4, 6), (6, 5)])
def test_wounded_add_one(first_aid, expected):
    game = strained()
    shoot_at_alpha(game, volley("4D8", "5D8", hits=1), LAST_MAN, stands("3D10"))
    game.next_turn(f"D6: {first_aid}", PASS)

    assert level(game) == expected


@pytest.mark.rule("stress.level")
@pytest.mark.parametrize(
    "features",
    [
        [line("wall", 6, 14, 29.2)],
        [line("high-wall", 0, 48, 20)],
        [line("wall", 6, 14, 29.2), line("high-wall", 0, 48, 20)],
    ],
)
def test_solid_cover_or_being_out_of_sight_takes_off_one(features):
    game = strained(features=features)
    game.next_turn(PASS)

    assert level(game) == 2


@pytest.mark.rule("stress.level")
@pytest.mark.parametrize(("at", "expected"), [((10, 30), 2), ((10, 10), 4)])
def test_an_objective_takes_off_one_and_the_enemys_adds_one_once(at, expected):
    game = strained(objectives=[{"kind": "reach", "name": "Well", "at": at, "points": 5}])
    game.next_turn(PASS)
    game.next_turn(PASS)

    assert level(game) == expected


@pytest.mark.rule("stress.level")
def test_the_level_never_falls_below_nothing_and_no_die_can_fail_it():
    game = strained(features=[line("high-wall", 0, 48, 20)], stress=0)
    game.next_turn()

    assert (level(game), told(game).count("Stress")) == (0, 0)


@pytest.mark.rule("stress.level", "stress.test")
@pytest.mark.parametrize(
    ("rating", "x", "expected", "dice", "own_dice"),
    [
        (2, 16, 3, "5D8", "3D8"),
        (2, 18, 5, "5D8", "3D8"),
        (2, 18.5, 5, "4D8", "3D8"),
        (-2, 16, 7, "3D8", "1D8"),
        (-2, 18, 5, "3D8", "1D8"),
    ],
)
def test_a_leader_changes_the_level_within_six_inches_and_the_dice_within_eight(
    rating, x, expected, dice, own_dice
):
    game = strained(team(10, 30), leader(x, 30, rating), stress=5)
    game.next_turn(stands(dice), stands(own_dice))

    assert level(game) == expected


@pytest.mark.rule("stress.level", "ex.stress-mixed")
@pytest.mark.parametrize(("good", "bad", "change"), [(1, -2, +1), (2, -1, -1)])
def test_mixed_leadership_applies_the_difference(good, bad, change):
    game = strained(team(10, 30), leader(5, 30, good), leader(15, 30, bad), stress=5)
    game.next_turn(PASS, stands("3D8"), stands("1D8"))

    assert level(game) == 5 + change


@pytest.mark.rule("stress.test")
def test_two_positive_leaders_give_one_die_but_each_negative_one_costs_one():
    game = strained(team(10, 30), leader(3, 30, 1), leader(17, 30, 1))
    game.next_turn(stands("5D8"), stands("3D8"), stands("3D8"))

    game = strained(team(10, 30), leader(3, 30, -1), leader(17, 30, -1))
    game.next_turn(stands("2D8"), stands("1D8"), stands("1D8"))


@pytest.mark.rule("stress.test")
@pytest.mark.parametrize(
    ("faces", "dice"), [("5 5 5 4", "4D8"), ("5 5 4 4", "4D8"), ("5 4 4 4", "3D8")]
)
def test_a_unit_fails_if_more_dice_are_under_its_level_than_not(faces, dice):
    game = strained(stress=5)
    game.next_turn(f"D8: {faces}")

    assert firepower(game) == dice


@pytest.mark.rule("stress.test", "ex.stress-fail")
def test_a_confident_unit_with_six_dice_that_fails_has_low_confidence_and_five():
    game = strained(team(10, 30, size=6))
    game.next_turn(fails("6D8"))
    assert (firepower(game), "Low Confidence" in card(game, "1")) == ("5D8", True)

    shoot_at_alpha(game, stands("6D10"), volley("4D8", "5D8"))


@pytest.mark.rule("stress.test")
def test_a_unit_with_no_firepower_left_is_taken_off():
    game = strained(team(10, 30, size=2), team(30, 30))
    game.next_turn(fails("2D8"), PASS)
    assert game.battle.find("1")

    game.next_turn(fails("2D8"), PASS)
    assert (game.battle.find("1"), game.fates) == (None, ["evacuated"] * 2)


@pytest.mark.rule("stress.test")
def test_a_small_fresh_element_cannot_absorb_a_units_stress():
    game = strained(team(10, 30, size=5))
    game.order("1", "split", figures="1.2+1.3+1.4+1.5")
    game.end_phase()
    game.answer("activate", stands("1D8"), FAIL, unit="pass")
    game.answer("merge", merge="1b into 1")

    assert firepower(game) == "4D8"


@pytest.mark.rule("stress.test")
def test_reinforcements_do_not_test_as_they_arrive():
    game = strained(team(10, 30), team(30, 46, arrives=2))
    game.next_turn(PASS)

    assert level(game, "2") == 3


@pytest.mark.rule("stress.test")
def test_a_hidden_unit_tests_in_secret():
    game = strained(team(10, 30, hidden=True))
    game.next_turn(FAIL)

    assert ("Alpha" in told(game, RED), game.dice.streams) == (False, {"side0"})
    assert "1 Alpha loses Confidence" in told(game, BLUE)


@pytest.mark.rule("stress.level")
def test_a_hidden_leader_changes_nothing_that_the_enemy_can_see():
    seen = []
    for x in (13, 40):
        game = strained(team(10, 30), leader(x, 30, -1, hidden=True))
        game.next_turn(PASS, stands("1D8"))
        seen.append(seen_by(game, RED))

    assert seen[0] == seen[1]


@pytest.mark.rule("stress.level")
def test_a_hidden_enemy_adds_no_stress():
    seen = []
    for y in (24, 4):
        red = [led(10, 10), led(40, y, hidden=True)]
        game = uprising([team(10, 30)], red, line("high-wall", 0, 48, 20), stress=3)
        game.next_turn(PASS)
        seen.append(seen_by(game, BLUE))

    assert seen[0] == seen[1]


@pytest.mark.rule("stress.regain")
@pytest.mark.parametrize(
    ("faces", "dice", "confidence"),
    [("3 3 3 1", "4D8", "Confident"), ("3 3 1 1", "3D8", "Low Confidence")],
)
def test_a_unit_left_alone_in_cover_regains_a_die_by_passing_a_second_test(faces, dice, confidence):
    game = strained()
    game.next_turn(FAIL)
    game.next_turn(PASS, f"D8: {faces}")

    assert (firepower(game), f", {confidence}," in card(game, "1")) == (dice, True)


@pytest.mark.rule("stress.regain")
def test_it_regains_nothing_in_a_turn_in_which_it_fails_and_one_die_at_a_time():
    game = strained()
    game.next_turn(FAIL)
    game.next_turn(FAIL)
    assert firepower(game) == "2D8"

    game.next_turn(PASS, PASS)
    assert firepower(game) == "3D8"


@pytest.mark.rule("stress.regain")
def test_a_unit_that_was_fired_on_cannot_try():
    game = strained()
    game.next_turn(FAIL)
    shoot_at_alpha(game, stands("4D10"), volley("4D8", "5D8"))
    game.next_turn(PASS)

    assert firepower(game) == "3D8"


HELD = {"kind": "hold", "name": "Well", "at": (10, 30), "points": 1, "scored": "each-turn"}


@pytest.mark.rule("stress.regain")
@pytest.mark.parametrize(
    ("rules", "tries"),
    [
        ({}, False),
        ({"features": [line("high-wall", 0, 48, 20)]}, True),
        ({"objectives": [HELD]}, True),
    ],
)
def test_an_exposed_unit_can_try_if_it_is_unseen_or_has_just_won_an_objective(rules, tries):
    game = strained(scrub=False, stress=5, **rules)
    game.next_turn(FAIL)
    game.next_turn(PASS, *[PASS] * tries)

    assert ("regains Confidence" in told(game)) == tries


@pytest.mark.rule("stress.regain")
def test_a_positive_leader_within_eight_inches_lets_it_try():
    game = strained(team(10, 30), leader(18, 30, 1), scrub=False, stress=5)
    game.next_turn(fails("5D8"), stands("3D8"))
    game.next_turn(stands("5D8"), stands("5D8"), stands("3D8"))

    assert "1 Alpha regains Confidence" in told(game)


@pytest.mark.rule("stress.regain")
def test_an_objective_that_a_friend_has_won_is_no_cause_to_try():
    objectives = [HELD | {"at": (30, 30)}]
    game = strained(team(10, 30), team(30, 30), scrub=False, stress=5, objectives=objectives)
    game.next_turn(FAIL, FAIL)
    game.next_turn(PASS, PASS, PASS)

    assert [game.unit(unit).marks for unit in "12"] == [("frayed",), ()]


@pytest.mark.rule("stress.regain")
@pytest.mark.parametrize("supported", [False, True])
def test_air_support_in_the_turn_before_lets_it_try_once(supported):
    game = strained(scrub=False, stress=5)
    game.next_turn(FAIL)
    game.unit("1").supported = supported
    game.next_turn(PASS, *[PASS] * supported)

    assert ("regains Confidence" in told(game)) == supported
    assert not game.unit("1").supported


@pytest.mark.rule("stress.test")
@pytest.mark.parametrize(("figure", "spent"), [({}, True), ({"weapon": "SAW"}, False)])
def test_a_support_weapons_dice_must_be_lost_too_before_a_unit_is_ineffective(figure, spent):
    game = strained(team(10, 30, figure, size=1), team(44, 44, size=1), stress=5)
    game.next_turn(fails("1D8"), stands("1D8"))

    assert (game.battle.find("1") is None) is spent
