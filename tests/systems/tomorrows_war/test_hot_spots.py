"""The Insurgency Level, Hot Spots, and battles of no fixed length."""

import math

import pytest

from tests.systems.tomorrows_war.insurgents import led, preview, seen_by, told, uprising
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FAILS,
    PASSES,
    RED,
    Skirmish,
    area,
    roll,
    stands,
    team,
    volley,
)

SPOTS = [(8, 8), (16, 8), (24, 8), (32, 8), (24, 20)]
COMES, NO_ONE = "D6: 1", "D6: 6"
#: A total of 6 on the table: two riflemen and an RPG.
THREE_MEN = "D6: 3 3"
SHUT = [{"kind": "feat", "deed": "hot-spot", "points": 3, "side": "Blue"}]


def insurgency(*features, blue=None, red=None, side=None, **rules):
    """Return a game in which Red's first band will be unit 12."""
    blue, red = blue or [team(10, 44)], red or [led(44, 20)]
    side = {"hot_spots": SPOTS, **(side or {})}
    return uprising(blue, red, *features, red_side=side, reserve=False, **rules)


def call(game, spot, table=THREE_MEN):
    game.next_turn(COMES, table, f"D6: {spot}")


def live_spots(game):
    return [spot.number for spot in game.battle.uprising.hot_spots]


@pytest.mark.rule("irr.insurgency")
@pytest.mark.parametrize(
    ("level", "face", "come"), [(3, 2, True), (3, 3, True), (3, 4, False), (1, 1, True)]
)
def test_from_turn_two_bands_come_unless_the_roll_is_over_the_level(level, face, come):
    game = insurgency(insurgency_level=level)
    game.next_turn(f"D6: {face}", *[THREE_MEN, "D6: 1"] * come)

    assert game.asking == ("arrive" if come else "activate")
    assert f"Insurgency Level {level}" in told(game)


@pytest.mark.rule("irr.insurgency")
def test_the_level_is_four_unless_the_scenario_says_otherwise():
    game = insurgency()
    game.next_turn("D6: 5")
    game.next_turn("D6: 4", THREE_MEN, "D6: 1")

    assert game.asking == "arrive"


@pytest.mark.rule("irr.insurgency")
def test_automatic_reinforcements_need_no_test():
    game = insurgency(side={"always_reinforced": True})
    game.next_turn(THREE_MEN, "D6: 1")

    assert game.asking == "arrive"


@pytest.mark.rule("irr.insurgency")
@pytest.mark.parametrize(
    ("table", "size", "band"),
    [
        ("1 1", ["D6: 4"], "4 figures, no leader"),
        ("1 2", ["D3: 2"], "3 figures, SAW, no leader"),
        ("1 4", ["D3: 3"], "4 figures, RPG, no leader"),
        ("2 4", [], "3 figures, RPG, no leader"),
        ("3 4", ["D6: 6"], "9 figures, RPG, no leader"),
        ("4 5", ["D6: 1"], "3 figures, SAW, led"),
        ("5 5", ["D6: 2"], "4 figures, RPG, led"),
        ("5 6", ["D6: 5"], "6 figures, GPMG, no leader"),
    ],
)
def test_the_table_says_who_comes(table, size, band):
    game = insurgency()
    game.next_turn(COMES, f"D6: {table}", "D6: 1", *size)

    assert f"12 Band ({band})" in preview(game)


@pytest.mark.rule("irr.insurgency", "hotspot.arrive")
@pytest.mark.parametrize(
    ("table", "size", "figures"), [("2 2", "3", 3), ("4 4", "3", 3), ("6 6", "3 4", 8)]
)
def test_rolling_again_brings_another_band_with_its_own_hot_spot(table, size, figures):
    game = insurgency()
    game.next_turn(COMES, f"D6: {table}", "D6: 1", f"D6: {size}", THREE_MEN, "D6: 4")
    game.default("arrive")

    assert [len(game.unit(unit).figures) for unit in ("12", "13")] == [figures, 3]
    assert (game.at("12"), game.at("13")) == (SPOTS[0], SPOTS[3])


@pytest.mark.rule("irr.insurgency")
def test_a_scenario_can_bring_its_own_table_and_bands_share_the_sides_ratings():
    row = {"riflemen": 2, "leader": True, "supporters": 2}
    game = insurgency(side={"reinforcements": [row] * 11, "quality": 6})
    call(game, 1)
    game.default("arrive")

    band = game.unit("12")
    assert (len(band.fighters), len(band.figures), band.quality) == (3, 5, 6)
    assert band.irregular


@pytest.mark.rule("irr.insurgency")
def test_insurgents_with_a_hot_spot_left_are_not_beaten():
    game = insurgency(blue=[team(44, 40), team(10, 44)], red=[led(44, 20, size=1)])
    game.fire("1", "11", FAILS, volley("4D8", "1D8", hits=1))

    assert game.outcome is None


@pytest.mark.rule("hotspot.arrive")
def test_a_band_comes_on_within_four_inches_of_the_spot_that_it_rolls():
    game = insurgency()
    call(game, 2)
    assert game.refusal(spot="3")
    assert 'within 4" of Hot Spot 2' in game.refusal(to="south 5")

    game.answer("arrive", to="south 4", action="open")
    assert (game.at("12"), game.known_to(BLUE)) == ((16, 12), ["1", "11", "12"])


@pytest.mark.rule("hotspot.arrive")
def test_by_default_it_comes_on_hidden_in_the_best_cover():
    game = insurgency(area("woods", 5, 10, 7, 12), area("bunker", 10, 6, 13, 9))
    call(game, 1)
    game.default("arrive")

    assert "12 Band arrives at Bunker" in told(game, RED)
    assert game.known_to(BLUE) == ["1", "11"]


@pytest.mark.rule("hotspot.arrive")
def test_a_band_can_act_in_the_turn_that_it_comes_on():
    game = insurgency()
    call(game, 1)
    game.default("arrive")
    game.end_phase()
    game.order("12", "move", PASSES, to="south 3")

    assert game.at("12") == (8, 11)


@pytest.mark.rule("hotspot.arrive")
@pytest.mark.parametrize(("order", "spot"), [(None, 4), ("2", 2)])
def test_on_a_six_the_player_picks_and_by_default_the_spot_nearest_an_objective(order, spot):
    game = insurgency(objectives=[{"kind": "hold", "name": "Well", "at": (40, 8), "points": 1}])
    if order:
        game.instruct("stance", RED, topic="spot", order=order)
    call(game, 6)
    assert sorted(game.choices("spot")) == ["1", "2", "3", "4", "5"]

    game.default("arrive")
    assert game.at("12") == SPOTS[spot - 1]


@pytest.mark.rule("hotspot.arrive")
def test_a_band_may_merge_with_a_friend_at_its_hot_spot():
    game = insurgency(red=[led(8, 10)])
    game.instruct("stance", RED, topic="arrival", order="merge")
    call(game, 1)
    assert "merge into 11 Kite" in preview(game)

    game.default("arrive")
    assert (len(game.unit("11").fighters), game.battle.find("12")) == (7, None)


@pytest.mark.rule("hotspot.arrive", "irr.initiative")
def test_it_may_merge_when_both_sides_are_irregular_too():
    game = insurgency(red=[led(8, 10)], blue_side={"traits": ["irregular"]})
    call(game, 1)

    assert game.choices("action") == ["hide", "open", "merge 11"]


@pytest.mark.rule("hotspot.arrive")
def test_with_no_one_there_an_order_to_merge_or_charge_gives_way_to_hiding():
    game = insurgency()
    game.instruct("stance", RED, topic="arrival", order="charge")
    call(game, 1)
    assert game.choices("action") == ["hide", "open"]

    game.default("arrive")
    assert game.unit("12").hidden


@pytest.mark.rule("hotspot.arrive")
@pytest.mark.parametrize("pace", ["live", "auto"])
def test_a_player_who_leaves_reinforcements_to_standing_orders_is_not_asked(pace):
    game = insurgency(pace=pace)
    game.instruct("stance", RED, topic="prompts", order="arrive")
    call(game, 1)

    assert (game.asking, game.at("12")) == ("activate", SPOTS[0])


@pytest.mark.rule("hotspot.arrive")
def test_by_post_the_bands_are_placed_in_the_same_visit_as_the_end_phase():
    game = insurgency(pace="post")
    game.seal()
    game.answer("activate", COMES, THREE_MEN, "D6: 1", unit="pass")

    assert (game.asking, game.view(None).waiting_on) == ("arrive", (RED,))


@pytest.mark.rule("hotspot.arrive")
def test_the_regulars_learn_the_hot_spot_but_not_who_comes_or_where_they_hide():
    seen = []
    for dice, entry in (
        ((THREE_MEN, "D6: 1"), {"to": "south 2"}),
        (("D6: 5 5", "D6: 1", "D6: 6"), {"to": "east 3"}),
        ((THREE_MEN, "D6: 1"), {"action": "merge 11"}),
    ):
        game = insurgency(red=[led(6, 6, hidden=True)])
        game.next_turn(COMES, *dice)
        before = seen_by(game, BLUE)
        game.answer("arrive", **entry)
        seen.append((before, seen_by(game, BLUE)))

    assert seen[0] == seen[1] == seen[2]
    assert told(game, BLUE) == "A band comes on at Hot Spot 1."


@pytest.mark.rule("hotspot.arrive")
def test_a_hidden_enemy_changes_nothing_about_how_a_band_may_come_on():
    seen = []
    for at in ((8, 10), (40, 40)):
        game = insurgency(blue=[team(10, 44), team(*at, hidden=True)])
        call(game, 1)
        seen.append((seen_by(game, RED), game.choices("action"), preview(game)))

    assert seen[0] == seen[1]


@pytest.mark.rule("hotspot.neutralize")
@pytest.mark.parametrize(("y", "left"), [(22.5, [1, 2, 3, 4]), (23, [1, 2, 3, 4, 5])])
def test_regulars_neutralize_a_hot_spot_by_standing_in_contact_for_a_turn(y, left):
    game = insurgency(blue=[team(24, y)], objectives=SHUT)
    game.next_turn(NO_ONE)

    assert (live_spots(game), game.scores) == (left, (3 * (5 - len(left)), 0))


@pytest.mark.rule("hotspot.neutralize")
def test_the_turn_of_getting_there_does_not_count_but_firing_does_no_harm():
    game = insurgency(blue=[team(24, 26)])
    game.unopposed("1", "move", to="north 5")
    game.next_turn(NO_ONE)
    assert 5 in live_spots(game)

    game.fire("1", "11", FAILS, volley("4D8", "4D8"))
    game.next_turn(NO_ONE)
    assert 5 not in live_spots(game)


@pytest.mark.rule("hotspot.neutralize")
@pytest.mark.parametrize("guard", [{"traits": ["irregular"]}, {"hidden": True}])
def test_irregulars_and_hidden_units_neutralize_nothing(guard):
    game = insurgency(blue=[team(10, 44), team(24, 21, **guard)])
    game.next_turn(NO_ONE)

    assert 5 in live_spots(game)


@pytest.mark.rule("hotspot.neutralize")
def test_a_band_that_rolls_a_neutralized_spot_is_lost_and_a_six_cannot_pick_it():
    game = insurgency(blue=[team(24, 21)])
    call(game, 5)
    assert (game.asking, game.battle.find("12")) == ("activate", None)
    assert "A band is lost" in told(game)

    call(game, 6)
    assert sorted(game.choices("spot")) == ["1", "2", "3", "4"]


@pytest.mark.rule("hotspot.neutralize", "irr.insurgency")
def test_with_no_hot_spot_left_there_is_no_test():
    game = insurgency(blue=[team(24, 21)], side={"hot_spots": [(24, 20)]})
    game.next_turn()

    assert (game.battle.turn, live_spots(game)) == (2, [])


def contested(**rules):
    """Return a game in which a band is to come on at a Hot Spot that Alpha has just reached."""
    game = insurgency(blue=[team(24, 26), team(10, 44)], **rules)
    game.unopposed("1", "move", to="north 6")
    call(game, 5)
    return game


@pytest.mark.rule("hotspot.neutralize", "hotspot.arrive")
def test_a_band_can_hide_beside_the_unit_at_its_hot_spot():
    game = contested()
    game.default("arrive")

    assert math.dist(game.unit("12").at, SPOTS[4]) <= 4
    assert "12" not in game.known_to(BLUE)


@pytest.mark.rule("hotspot.neutralize")
def test_a_band_may_charge_the_unit_at_its_hot_spot_at_once():
    game = contested()
    game.answer("arrive", PASSES, PASSES, FAILS, action="charge 1", to="north 4")
    assert game.asking == "receive-charge"

    # Three men and an RPG strike first, and Alpha strikes back at all three.
    blows = volley("5D8", "4D8"), roll("4D8", 3), roll("3D8"), "D6: 6 6 6"
    game.answer("receive-charge", *blows, reaction="stand")
    assert game.battle.find("12") is None


@pytest.mark.rule("hotspot.neutralize", "irr.command")
def test_a_leaderless_band_that_fails_its_check_does_not_charge():
    game = contested()
    game.answer("arrive", FAILS, action="charge 1", to="north 4")

    assert (game.asking, game.at("12")) == ("activate", (24, 16))


@pytest.mark.rule("hotspot.neutralize", "stress.level")
def test_a_hot_spot_that_is_worth_points_eases_stress_as_an_objective():
    game = insurgency(blue=[team(24, 21)], objectives=SHUT, stress=3)
    game.next_turn(NO_ONE, stands("4D8"))

    assert "Level 2 (3 before, +1 another turn, -1 own objectives" in told(game)


def at_the_end_of_turn_five():
    game = Skirmish([team(10, 40)], [team(10, 10)], turns=8, variable_length=True)
    for _ in range(4):
        game.next_turn()
    return game


@pytest.mark.rule("camp.length")
@pytest.mark.parametrize(
    ("rolls", "turns"),
    [(["D6: 3"], 5), (["D6: 4", "D8: 3"], 6), (["D6: 4", "D8: 4", "D10: 3"], 7)],
)
def test_from_turn_five_play_goes_on_only_on_a_four_with_a_growing_die(rolls, turns):
    game = at_the_end_of_turn_five()
    for die in rolls:
        assert game.outcome is None
        game.next_turn(die)

    assert (game.outcome is not None, game.battle.turn) == (True, turns)


@pytest.mark.rule("camp.length")
def test_turn_eight_is_always_the_last():
    game = at_the_end_of_turn_five()
    for die in ("D6: 6", "D8: 8", "D10: 10"):
        game.next_turn(die)
    assert "This is the last turn" in told(game)

    game.next_turn()
    assert game.outcome


@pytest.mark.rule("hotspot.arrive")
def test_a_band_does_not_merge_into_the_crew_of_a_vehicle():
    truck = {"name": "Truck", "size": "soft", "crew": 2}
    game = insurgency(red=[{"at": (8, 10), "vehicle": "Truck"}], vehicles=[truck])
    call(game, 1)

    assert game.choices("action") == ["hide", "open"]
