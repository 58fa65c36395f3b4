import pytest

from campaign.systems.tomorrows_war.rules import morale
from tests.systems.tomorrows_war.skirmish import (
    CIVILIAN,
    FIRST_MAN,
    RED,
    Skirmish,
    area,
    fails,
    gunner,
    stands,
    team,
    volley,
)

CANNON = {"name": "cannon", "weight": "heavy", "ap": 4}


def under_fire(*features, **red):
    """Return a game in which three Blue teams can shoot at unit 11."""
    blue = [team(10, 30), team(4, 30), team(16, 30)]
    return Skirmish(blue, [team(10, 10, **red)], *features, reserve=True)


def pin(game):
    game.fire("1", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, fails("3D10"))


def pin_again(game, defense="4D6"):
    """Hit one more of a Pinned team of three. Its Defense mostly holds, sparing the fallen man."""
    game.fire("2", "11", "D8: 8 1 1 1", stands(defense), "D6: 1", fails("2D10"))


@pytest.mark.rule("morale.check")
@pytest.mark.parametrize(
    ("faces", "holds"),
    [([4, 4, 3], True), ([4, 4, 3, 3], False), ([4, 3, 3], False), ([4], True), ([3], False)],
)
def test_a_unit_stands_only_with_more_successes_than_failures(faces, holds):
    assert morale.stands(faces) is holds


@pytest.mark.rule("morale.trigger")
def test_confident_troops_ignore_small_arms_that_miss():
    game = under_fire()
    game.fire("1", "11", volley("4D8", "5D8"))
    assert game.facts("morale", "result") == []


@pytest.mark.rule("morale.trigger", "morale.check", "ex.morale-once")
def test_one_volley_calls_for_one_check_by_those_left_standing():
    game = under_fire(size=6)
    game.fire("1", "11", volley("4D8", "5D8", hits=3), "D6: 1 2 3", stands("3D10"))
    assert game.facts("morale", "result") == ["stands"]


@pytest.mark.rule("morale.trigger", "ex.morale-low")
def test_low_confidence_troops_check_for_being_fired_on_and_again_for_casualties():
    game = under_fire(confidence="low")
    game.fire("1", "11", stands("4D10"), volley("4D8", "5D8", hits=1), FIRST_MAN, stands("3D10"))
    assert game.facts("morale", "result") == ["stands", "stands"]


@pytest.mark.rule("morale.trigger", "morale.pull-back", "ex.morale-hmg")
def test_a_heavy_machine_gun_can_pin_before_its_dice_and_force_a_pull_back_after():
    game = Skirmish([team(10, 30, gunner("HMG"))], [team(10, 10)], reserve=True)
    game.fire("1", "11", fails("4D10"), volley("7D8", "5D6", hits=1), FIRST_MAN, fails("3D10"))
    assert game.facts("morale", "result") == ["is Pinned", "must Pull Back"]


@pytest.mark.rule("morale.trigger")
def test_a_four_die_weapon_can_pin_even_high_confidence_troops():
    red = [team(10, 10, confidence="high")]
    game = Skirmish([team(10, 30, gunner("cannon"))], red, weapons=[CANNON])
    game.fire("1", "11", fails("4D10"), volley("8D8", "5D6"))
    assert game.facts("morale", "result") == ["is Pinned"]


@pytest.mark.rule("morale.trigger")
def test_a_unit_that_hits_a_civilian_checks_and_if_pinned_does_not_move_on():
    game = Skirmish([team(10, 30)], [team(10, 10, CIVILIAN, size=5)], reserve=True)

    checks = (stands("4D10"), fails("4D10"))
    game.unopposed("1", "fire-move", volley("4D8", "5D8", 1), *checks, target="11", to="east 4")

    assert (game.facts("morale", "unit"), game.at("1")) == (["11", "1"], (10, 30))


@pytest.mark.rule("morale.pinned")
def test_a_pinned_unit_fires_a_die_type_lower_and_recovers_when_the_turn_ends():
    game = under_fire()
    pin(game)
    game.end_phase()
    assert "head down" in game.refusal(unit="11", action="move", to="north 2")
    game.fire("11", "1", volley("3D6", "4D8"))

    game.next_turn("D6: 6")
    game.fire("1", "11", volley("4D8", "5D8"))
    assert game.shots == ["1>11"]


@pytest.mark.rule("morale.pinned")
def test_pinned_d6_troops_cannot_fire():
    game = under_fire(quality=6)
    game.fire("1", "11", volley("4D8", "5D6", hits=1), FIRST_MAN, fails("3D10"))
    game.end_phase()
    assert "too shaken to fire" in game.refusal(unit="11", action="fire")


@pytest.mark.rule("morale.pinned", "fire.diminish")
def test_a_pinned_unit_goes_to_cover_that_is_no_nearer_the_enemy_by_default_the_nearest():
    near, far = area("woods", 12, 4, 16, 8, name="Near"), area("woods", 2, 2, 7, 7, name="Far")
    game = under_fire(near, far, area("woods", 11.5, 11, 14, 14, name="Ahead"))
    pin(game)
    assert [place.split()[0] for place in game.choices("to")] == ["Near", "Far"]

    game.default("retreat")

    assert game.at("11") == (12.7, 7.3)
    assert "Firepower is down 1" in " ".join(game.view(RED).card("11").details)


@pytest.mark.rule("morale.pinned")
def test_a_pinned_unit_with_no_movement_left_stays_in_the_open():
    game = Skirmish([team(10, 30)], [team(10, 10)], area("woods", 18, 32, 22, 36), reserve=True)
    game.unopposed("1", "move", to="east 6")
    game.fire("11", "1", volley("4D8", "4D8", hits=1), FIRST_MAN, fails("3D10"))
    assert game.at("1") == (16, 30)


@pytest.mark.rule("morale.pull-back")
def test_a_second_pin_with_no_cover_near_sends_a_unit_six_inches_from_the_last_firer():
    game = Skirmish([team(20, 30), team(10, 30)], [team(10, 10)], reserve=True)
    pin(game)
    pin_again(game)
    assert game.at("11") == (10, 4)


@pytest.mark.rule("morale.pull-back")
def test_a_pull_back_goes_to_the_nearest_cover_however_far_the_unit_has_moved():
    red = [team(10, 10), team(20, 10)]
    cover = (area("woods", 18, 32, 22, 36), area("woods", 10, 33, 13, 37, name="Farther"))
    game = Skirmish([team(10, 30, confidence="low")], red, *cover, reserve=True)
    game.unopposed("1", "move", to="east 6")
    game.fire("11", "1", fails("4D10"), "D6: 1", volley("4D8", "4D6"))

    game.fire("12", "1", fails("4D10"), volley("4D8", "4D6"))

    assert game.at("1") == (18.7, 32.7)


@pytest.mark.rule("morale.pull-back")
def test_a_unit_in_a_defensible_position_regroups_where_it_is():
    game = under_fire(area("building", 6, 6, 14, 12))
    game.fire("1", "11", volley("4D8", "6D8", hits=1), FIRST_MAN, fails("3D10"))
    pin_again(game, defense="5D6")
    assert game.at("11") == (10, 10)
    assert "Regrouping" in game.view(None).card("11").summary


def regrouping():
    game = under_fire()
    pin(game)
    pin_again(game)
    game.next_turn("D6: 6 6")
    return game


@pytest.mark.rule("morale.pull-back")
def test_a_regrouping_unit_only_returns_fire_for_one_whole_turn():
    game = regrouping()
    game.order("2", "move", to="south 2")
    assert game.asking == "activate"

    game.order("1", "fire", target="11")
    assert game.choices("reaction", unit="11") == ["fire", "suppress"]
    game.react("none", volley("4D8", "5D8"))
    game.end_phase()
    assert "is regrouping" in game.refusal(unit="11")

    game.next_turn()
    game.end_phase()
    assert "move" in game.choices("action", unit="11")


@pytest.mark.rule("morale.pull-back")
def test_any_failed_check_while_regrouping_is_another_pull_back():
    game = regrouping()
    pin(game)
    assert game.facts("morale", "result") == ["must Pull Back"]


@pytest.mark.rule("morale.pull-back", "terrain.water")
def test_a_pinned_unit_that_is_pinned_again_while_swimming_to_cover_pulls_back_at_once():
    river, wood = area("river", 0, 7.5, 40, 9), area("woods", 6, 2, 14, 6)
    game = under_fire(river, wood, traits=["swimmers"])

    pinning = (volley("4D8", "5D8", hits=1), FIRST_MAN, fails("3D10"))
    mishap = ("D6: 1", "D8: 8 1 1 1", stands("3D6"), "D6: 1", fails("2D10"))
    game.fire("1", "11", *pinning, *mishap)

    assert game.facts("morale", "result") == ["is Pinned", "must Pull Back"]
    assert (game.at("11"), game.unit("11").turn.setback) == ((10, 5.3), None)


@pytest.mark.rule("morale.pinned")
def test_a_pinned_unit_that_has_run_has_the_rest_of_its_rapid_move_to_reach_cover():
    game = Skirmish([team(9, 30)], [team(10, 10)], area("woods", 18, 32, 22, 36), reserve=True)
    game.unopposed("1", "move", to="east 7")
    game.fire("11", "1", volley("5D8", "4D8", hits=1), FIRST_MAN, fails("3D10"))

    assert game.unit("1").at[1] > 32
