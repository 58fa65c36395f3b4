"""Calling for aircraft, getting them through the air defences, and what they do."""

import pytest

from campaign.systems.tomorrows_war.rules import strikes
from campaign.systems.tomorrows_war.support import Strike
from tests.systems.tomorrows_war.fortune import NORTH, SOUTH, told
from tests.systems.tomorrows_war.on_call import (
    CREW_STEADY,
    GOOD_RUN,
    OFFICER,
    STEADY,
    THICKET,
    call,
    controller,
    no_call,
    shelled,
    struck,
    supported,
    vehicle,
)
from tests.systems.tomorrows_war.skirmish import (
    FAILS,
    FIRST_MAN,
    PASSES,
    RED,
    area,
    roll,
    stands,
    team,
    volley,
)

#: A Light PGM on a team that is keeping still.
BOMB = shelled("8D10", "5D8")
#: An interface strike on such a team, which it has Pinned.
FROM_ORBIT = volley("12D8", "5D6")
TWO_CONTROLLERS = [controller(), controller(20, 30)]


def overhead(kind="light-pgm", terms=(), *, jet=None, others=(), **more):
    """Return a game with an aircraft that has priority, and so comes at once."""
    aircraft = {"kind": kind, "terms": ["priority", *terms], **(jet or {})}
    return supported(aircraft, *others, **{"blue": [controller()], **more})


def can_call(game):
    return "call" in game.choices("action", unit="1")


@pytest.mark.rule("air.request", "attr.tac")
def test_off_the_grid_only_an_air_controller_who_sees_the_target_can_call_aircraft():
    assert "only an Air Controller" in no_call(overhead(blue=[team(*SOUTH, OFFICER)]))
    assert "no target" in no_call(overhead(features=[THICKET]))


@pytest.mark.rule("air.request")
@pytest.mark.parametrize(
    ("traits", "sensors", "terms", "needs"),
    [
        ([], 2, [], 4),
        ([], 1, [], 5),
        ([], 2, ["bad-radio"], 5),
        ([], 2, ["bad-radio", "unfamiliar"], 6),
        (["designator"], 2, ["bad-radio", "unfamiliar"], 5),
        ([], 3, ["bad-radio", "unfamiliar"], 5),
    ],
)
def test_a_request_for_aircraft_takes_a_check_with_modifiers(traits, sensors, terms, needs):
    for face in (needs - 1, needs):
        blue = [controller(*SOUTH, *traits, sensors_tech=sensors)]
        game = supported({"kind": "light-pgm", "terms": terms}, blue=blue)
        call(game, f"D8: {face}")
        assert game.facts("call", "passed") == [face == needs]


@pytest.mark.rule("air.request")
def test_a_strike_with_priority_is_asked_for_at_plus_1_and_comes_at_once():
    game = overhead()
    call(game, "D8: 3", GOOD_RUN, BOMB)
    assert struck(game) == ["11"]


@pytest.mark.rule("air.request")
def test_any_other_strike_falls_as_the_next_turn_begins_on_the_place_that_was_named():
    game = supported("light-pgm", blue=[controller()], red=[team(*NORTH), team(17, 14)])
    call(game, PASSES)
    game.unopposed("11", "move", to="north 5")
    game.unopposed("12", "move", to="west 4")
    game.next_turn(GOOD_RUN, BOMB)
    assert struck(game) == ["12"]


@pytest.mark.rule("air.request")
def test_the_enemy_does_not_learn_who_has_called_a_strike_from_hiding():
    game = supported("light-pgm", blue=[controller(hidden=True)])
    call(game, PASSES)
    [strike] = game.view(RED)._state.sides[0].backing.inbound
    assert (strike.caller, "Alpha" in told(game, RED)) == ("", False)


@pytest.mark.rule("air.request")
@pytest.mark.parametrize("face", [1, 2, 3])
def test_a_natural_1_or_2_loses_all_air_support_whatever_the_modifiers(face):
    game = overhead(others=["cluster-bombs"], blue=[controller(*SOUTH, "designator")])
    call(game, f"D8: {face}", *[GOOD_RUN, BOMB] * (face == 3), support="Light PGM")
    game.next_turn()
    assert can_call(game) is (face == 3)


@pytest.mark.rule("air.request")
def test_a_force_asks_for_one_air_strike_a_turn():
    game = supported("light-pgm", "cluster-bombs", blue=TWO_CONTROLLERS)
    call(game, FAILS, support="Light PGM")
    assert "once a turn" in no_call(game, "2", support="Cluster Bombs")


@pytest.mark.rule("air.request")
@pytest.mark.parametrize(("tech", "farthest"), [(1, 0), (2, 6), (3, 12)])
def test_how_far_a_controller_may_move_goes_by_his_tech_level(tech, farthest):
    game = supported("light-pgm", blue=[controller(sensors_tech=tech)])
    assert no_call(game, to=f"east {farthest + 1}")
    call(game, "D8: 8", **({"to": f"east {farthest}"} if farthest else {}))
    assert game.at("1") == (10 + farthest, 30)


@pytest.mark.rule("air.request")
@pytest.mark.parametrize("dice", [[FAILS], [PASSES]])
def test_an_interface_strike_is_asked_for_once_a_battle(dice):
    game = supported("interface-strike", blue=[controller()])
    call(game, *dice)
    game.next_turn(*[GOOD_RUN, FROM_ORBIT] * (dice == [PASSES]))
    assert "again in this battle" in no_call(game)


#: By the pilot's roll from 1: shot Down, Too hot, Evades, Half strength, Good.
TABLE = {
    "none": "EHHGGGGG",
    "light": "DTEHGGGG",
    "medium": "DDTEHGGG",
    "heavy": "DDDTEHGG",
    "overwhelming": "DDDDTEHG",
}
RESULTS = {"D": "shot down", "T": "too hot", "E": "evades", "H": "half", "G": "good"}
STRIKES = {"G": [BOMB], "H": [shelled("4D10", "5D8")]}


@pytest.mark.rule("air.defense")
@pytest.mark.parametrize(("defence", "column"), TABLE.items())
def test_the_air_defence_table(defence, column):
    for face, result in enumerate(column, 1):
        game = overhead(theirs={"air_defence": defence})
        call(game, PASSES, f"D8: {face}", *STRIKES.get(result, []))
        assert game.facts("air", "run") == [RESULTS[result]]


@pytest.mark.rule("air.defense")
@pytest.mark.parametrize(
    ("jet", "theirs", "dodges_on"),
    [
        ({"terms": ["priority", "agile"]}, {}, "D8: 3"),
        ({"terms": ["priority", "slow"]}, {}, "D8: 5"),
        ({"kind": "interface-strike"}, {}, "D8: 3"),
        ({"tech": 3}, {"air_defence_tech": 1}, "D8: 2"),
        ({"tech": 1}, {"air_defence_tech": 3}, "D8: 6"),
        ({}, {"superiority": ["air", "orbit"]}, "D8: 6"),
        ({"quality": "D12"}, {}, "D12: 4"),
    ],
)
def test_the_pilots_roll_has_its_modifiers(jet, theirs, dodges_on):
    game = overhead(jet=jet, theirs={"air_defence": "medium", **theirs})
    call(game, PASSES, dodges_on)
    assert game.facts("air", "run") == ["evades"]


@pytest.mark.rule("air.defense")
@pytest.mark.parametrize(("face", "again", "points"), [(1, False, 3), (2, False, 0), (3, True, 0)])
def test_aircraft_try_again_after_dodging_and_one_shot_down_counts_as_a_vehicle(
    face, again, points
):
    rules = {"objectives": [{"kind": "knockout", "points": 3}], "turns": 2}
    game = overhead(others=["cluster-bombs"], theirs={"air_defence": "light"}, **rules)
    call(game, PASSES, f"D8: {face}", support="Light PGM")
    game.next_turn()
    assert can_call(game) is again
    game.next_turn()
    assert game.scores == (0, points)


@pytest.mark.rule("air.strike")
@pytest.mark.parametrize(
    ("kind", "dice", "radius"),
    [("light-pgm", "8D10", 4), ("medium-pgm", "10D10", 8), ("cluster-bombs", "6D10", 8)],
)
def test_bombs_strike_each_unit_within_their_radius(kind, dice, radius):
    game = overhead(kind, red=[team(*NORTH), team(10 + radius, 14), team(9.5 - radius, 14)])
    call(game, PASSES, GOOD_RUN, *[shelled(dice, "5D8")] * 2)
    assert struck(game) == ["11", "12"]


@pytest.mark.rule("air.strike")
@pytest.mark.parametrize(
    ("kind", "firepower", "armour"),
    [
        ("light-pgm", "8D10", "4D8"),
        ("cluster-bombs", "6D10", "2D8"),
        ("strafing-run", "3D8", "2D8"),
        ("pylon-run", "3D8", "3D6"),
    ],
)
def test_strafing_and_cluster_bombs_cost_armour_2_dice_and_a_gunship_hits_the_deck(
    kind, firepower, armour
):
    game = overhead(kind, red=[vehicle(*NORTH)])
    call(game, PASSES, GOOD_RUN, CREW_STEADY, volley(firepower, armour))
    assert struck(game) == ["11"]


@pytest.mark.rule("air.strike")
def test_a_pgm_tests_a_building_but_cluster_bombs_spare_it_and_those_in_it():
    more = {"features": [area("building", 11, 8, 14, 12)], "red": [team(*NORTH), team(12, 11)]}
    cluster, pgm = overhead("cluster-bombs", **more), overhead(**more)
    call(cluster, PASSES, GOOD_RUN, shelled("6D10", "5D8"))
    call(pgm, PASSES, GOOD_RUN, roll("8D10"), roll("6D8"), BOMB, shelled("7D10", "6D8"))
    assert (struck(cluster), struck(pgm)) == (["11"], ["11", "12"])


@pytest.mark.rule("air.strike")
def test_a_strafing_run_engages_enemies_within_6_inches_of_a_line_across_the_table():
    red = [team(*NORTH), team(40, 20), team(30, 20.5)]
    game = overhead("strafing-run", jet={"ap": 4}, red=red)
    call(game, PASSES, GOOD_RUN, *[volley("4D8", "5D8"), STEADY] * 2, run="east")
    assert struck(game) == ["11", "12"]


@pytest.mark.rule("air.strike")
def test_a_gunship_engages_enemies_within_8_inches_and_leaves_friends_alone():
    red = [team(*NORTH), team(18, 14), team(1.5, 14)]
    game = overhead("pylon-run", red=red, blue=[controller(10, 21)])
    call(game, PASSES, GOOD_RUN, *[volley("6D8", "5D8"), STEADY] * 2)
    assert struck(game) == ["11", "12"]


@pytest.mark.rule("air.strike")
@pytest.mark.parametrize(("kind", "dice"), [("strafing-run", "5D8"), ("pylon-run", "6D8")])
def test_a_gun_run_lowers_the_morale_check_of_those_it_hits_and_lifts_its_own_sides(kind, dice):
    game = overhead(kind)
    call(game, PASSES, GOOD_RUN, volley(dice, "5D8", hits=1), FIRST_MAN, stands("3D8"))
    game.fire("11", "1", volley("3D8", "4D8", hits=1), FIRST_MAN, stands("3D12"))


@pytest.mark.rule("air.strike", "air.danger")
def test_a_pilot_fires_on_enemies_within_4_inches_of_friends_only_if_told_to():
    def game():
        return overhead("pylon-run", blue=[controller(), team(14, 14)])

    wary, told_to = game(), game()
    call(wary, PASSES, GOOD_RUN)
    call(told_to, PASSES, GOOD_RUN, "D8: 8; D10: 7", volley("6D8", "5D8"), STEADY, close="yes")
    assert (struck(wary), struck(told_to)) == ([], ["11"])


@pytest.mark.rule("air.strike")
def test_an_interface_strike_pins_all_within_6_inches_and_shifts_both_sides_morale():
    game = overhead("interface-strike", red=[team(*NORTH), team(16, 14), team(3.5, 14)])
    hit = [volley("12D8", "5D6", hits=1), FIRST_MAN, stands("3D8")]
    call(game, PASSES, GOOD_RUN, FROM_ORBIT, *hit)
    assert [game.unit(unit).turn.pinned for unit in ("11", "12", "13")] == [True, True, False]
    game.fire("13", "1", volley("4D8", "5D8", hits=1), FIRST_MAN, stands("3D12"))


SPREAD_OUT = [team(*NORTH), team(20, 14), team(30, 14)]


@pytest.mark.rule("air.strike")
def test_on_a_grid_an_interface_fighter_strikes_three_designated_targets():
    blue = [controller(*SOUTH, "designator")]
    game = overhead("interface-strike", blue=blue, red=SPREAD_OUT, ours={"grid": 1})
    call(game, PASSES, GOOD_RUN, *[FROM_ORBIT] * 3, second="12", third="13")
    assert struck(game) == ["11", "12", "13"]
    assert no_call(overhead("interface-strike", blue=blue, red=SPREAD_OUT), second="12")


@pytest.mark.rule("air.strike", "attr.tac")
def test_with_no_designator_each_target_of_an_interface_strike_needs_its_own_controller():
    game = overhead("interface-strike", blue=TWO_CONTROLLERS, red=SPREAD_OUT, ours={"grid": 1})
    assert no_call(game, second="12", third="13")
    call(game, PASSES, GOOD_RUN, *[FROM_ORBIT] * 2, second="12")
    assert struck(game) == ["11", "12"]


@pytest.mark.rule("air.strike", "card.missile")
def test_a_gun_run_that_is_turned_on_its_own_side_leaves_the_enemy_alone():
    game = supported("pylon-run", blue=[controller(10, 20)], red=[team(10, 14)])
    support, at = game.battle.sides[0].backing.support[0], game.unit("1").at
    strike = Strike(support=0, caller="1", points=(at,), astray=True)
    assert strikes.caught(game.battle, 0, support, strike, at) == [game.unit("1")]


MAST = area("building", 20, 20, 24, 24, name="Mast", strength="weak")


@pytest.mark.rule("air.strike")
def test_a_guided_missile_can_be_called_on_an_empty_building():
    missile = {"kind": "light-pgm", "terms": ["priority"]}
    game = supported(missile, features=[MAST], blue=[controller()])
    call(game, PASSES, GOOD_RUN, roll("8D10", 1), roll("3D8"), target="Mast")
    assert game.facts("building", "fell") == [True]


@pytest.mark.rule("air.strike")
@pytest.mark.parametrize("kind", ["cluster-bombs", "strafing-run", "light-mortars"])
def test_what_cannot_bring_a_building_down_is_not_called_on_one(kind):
    game = supported(kind, features=[MAST], blue=[team(*SOUTH, OFFICER, traits=["air-controller"])])
    assert "Mast" in no_call(game, target="Mast")


@pytest.mark.rule("air.request")
def test_a_building_must_be_in_sight_to_be_called_on():
    screen = area("dense-woods", 12, 25, 22, 29, name="Screen")
    game = supported("light-pgm", features=[MAST, screen], blue=[controller()])
    assert "Mast" in no_call(game, target="Mast")


def test_the_preview_of_a_call_shows_its_blast_and_what_the_air_defence_may_do():
    game = supported("light-pgm", blue=[controller()], theirs={"air_defence": "light"})
    page = game.page(unit="1", action="call", target="11")
    (circle,) = game.view(0).scene(page.arrows).circles
    assert (circle.kind, circle.at, circle.radius) == ("blast", NORTH, 4)
    odds = "50% to strike in full, 12% at half strength and 12% to be shot down"
    assert odds in " ".join(page.summary)
