"""The Fog of War cards that are played at once."""

import pytest

from tests.systems.tomorrows_war.fortune import (
    MISS,
    SNAP,
    SOUTH,
    foggy,
    loses_a_man,
    next_turn_brings,
    opens_with,
    raced,
    shot_at,
    told,
)
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FAILS,
    FIRST_MAN,
    LAST_MAN,
    MEDIC,
    PASSES,
    RED,
    area,
    fails,
    line,
    roll,
    stands,
    team,
    volley,
)

PAIR = [team(*SOUTH), team(20, 30)]
HOUSE = area("building", 8, 28, 12, 32)
#: Two units 7" apart, which is inside the Optimum Range of D8 troops.
CLOSE = {"red": [team(10, 23)]}


def ratings(game):
    return game.view(None).card("1").details[0]


@pytest.mark.rule("card.position")
def test_dead_ground_gives_the_chosen_unit_a_defense_die_until_it_moves():
    game = opens_with("dead-ground", blue=PAIR)
    assert game.choices("target") == ["1", "2"]
    game.answer("pick-for-card", target="1")
    shot_at(game, volley("4D8", "6D8"))
    assert "+1 Dead Ground" in told(game)

    game.next_turn()
    raced(game, "D8: 2 7", SNAP)


@pytest.mark.rule("card.position")
def test_dead_ground_is_not_found_in_a_fortification():
    game = opens_with("dead-ground", features=[area("bunker", 8, 28, 12, 32)])
    assert "Dead Ground has nothing to fall on" in told(game, BLUE)
    shot_at(game, volley("4D8", "8D8"))


@pytest.mark.rule("card.position")
def test_a_unit_cannot_carry_dead_ground_along_on_the_move_that_drew_it():
    game = foggy(blue=[team(*SOUTH), team(40, 46)])
    game.battle.deck.top = ["dead-ground"]
    raced(game, "D8: 1 5", SNAP)
    assert [game.unit(unit).marks for unit in ("1", "2")] == [(), ("dead-ground",)]


@pytest.mark.rule("card.position", "card.zone")
def test_standing_orders_pick_the_unit_that_rolled_the_1():
    game = foggy(red=[team(30, 14), team(10, 14)], pace="auto")
    game.battle.deck.top = ["on-form"]
    game.instruct("stance", RED, unit="11", topic="react", order="hold")
    game.order("1", "fire", "D8: 5 1", volley("4D8", "5D10"), volley("4D10", "5D8"), target="12")
    assert game.unit("12").marks == ("on-form",)


@pytest.mark.rule("card.cheese")
def test_paper_walls_lets_the_enemy_strip_one_piece_of_unfortified_solid_cover():
    features = [HOUSE, area("bunker", 30, 28, 34, 32), line("wall", 20, 26, 40)]
    game = opens_with("paper-walls", features=features)
    assert (game.referee.waiting_on, game.choices("target")) == (
        (RED,),
        ["Building", "Wall", "Rear"],
    )
    assert "Paper Walls" in game.decision.prompt

    game.answer("pick-for-card", target="Building")

    assert "Building is no longer Solid Cover" in told(game)
    shot_at(game, MISS)


@pytest.mark.rule("card.cheese")
def test_paper_walls_is_discarded_on_a_table_with_no_solid_cover():
    assert "Paper Walls has nothing to fall on" in told(opens_with("paper-walls", reserve=False))


@pytest.mark.rule("card.bell")
@pytest.mark.parametrize(
    ("face", "morale", "after", "way"),
    [(3, 10, 8, "down"), (4, 10, 12, "up"), (1, 6, 6, "down"), (6, 12, 12, "up")],
)
def test_word_from_home_shifts_the_forces_morale(face, morale, after, way):
    game = opens_with("word-from-home", f"D6: {face}", blue=[team(*SOUTH, morale=morale)])
    loses_a_man(game, f"3D{after}")
    assert f"Word from Home: die {way}" in told(game)


@pytest.mark.rule("card.bell")
@pytest.mark.parametrize(("morale", "faces", "after"), [(12, (6, 1), 10), (6, (1, 6), 8)])
def test_a_morale_shift_past_the_last_die_is_lost(morale, faces, after):
    game = opens_with("word-from-home", f"D6: {faces[0]}", blue=[team(*SOUTH, morale=morale)])
    next_turn_brings(game, "word-from-home", f"D6: {faces[1]}")
    loses_a_man(game, f"3D{after}")


@pytest.mark.rule("card.grounded")
@pytest.mark.parametrize(("y", "firepower"), [(23, "4D8"), (24, "5D8")])
def test_gale_warning_cuts_optimum_range_to_6_inches_for_both_sides(y, firepower):
    game = opens_with("gale-warning", red=[team(10, y)])
    game.fire("1", "11", volley(firepower, "5D8"))
    assert "Gale Warning" in told(game)
    shot_at(game, volley(firepower, "5D8"))


@pytest.mark.rule("card.mist")
def test_ground_mist_ends_optimum_range_long_shots_and_running_for_both_sides():
    game = opens_with("ground-mist", red=[team(10, 26), team(28, 30), team(20, 14)])
    assert 'mist stops all fire beyond 18"' in game.refusal(unit="1", action="fire", target="13")
    assert game.page(unit="1", action="fire", target="12").order
    assert game.refusal(unit="1", action="move", to="south 7")

    game.fire("1", "11", MISS)

    assert "Ground Mist" in told(game)
    assert game.refusal(unit="11", action="move", to="north 7")


@pytest.mark.rule("card.mist")
def test_a_run_is_refused_in_the_name_of_the_mist():
    assert (
        "mist" in opens_with("ground-mist").refusal(unit="1", action="move", to="south 7").lower()
    )


@pytest.mark.rule("card.clouds")
@pytest.mark.parametrize("weather", ["gale-warning", "ground-mist"])
def test_fair_skies_ends_bad_weather_until_more_comes(weather):
    game = opens_with(weather, **CLOSE)
    next_turn_brings(game, "fair-skies")
    assert "Blue plays Fair Skies" in told(game)
    game.fire("1", "11", volley("5D8", "5D8"))

    next_turn_brings(game, weather)
    game.fire("1", "11", MISS)


@pytest.mark.rule("card.clouds")
def test_fair_skies_in_fair_weather_is_discarded():
    assert "It has no effect." in told(opens_with("fair-skies"))


@pytest.mark.rule("card.ammo")
@pytest.mark.parametrize("supply", ["poor", "normal", "abundant"])
def test_empty_pouches_leaves_the_drawers_force_poorly_supplied(supply):
    game = opens_with("empty-pouches", blue=[team(*SOUTH, supply=supply)])
    game.fire("1", "11", volley("3D8", "4D8"))
    assert ("Poor Supplies" if supply == "poor" else "Empty Pouches") in told(game)
    shot_at(game, MISS)


@pytest.mark.rule("card.ammo")
def test_a_card_on_the_force_tells_on_those_who_arrive_later():
    game = opens_with("empty-pouches", blue=[team(*SOUTH), team(20, 30, arrives=2)])
    game.next_turn()
    game.fire("2", "11", volley("3D8", "4D8"))


@pytest.mark.rule("card.colonel")
def test_crossed_wires_gives_the_enemy_the_next_initiative_only():
    game = opens_with("crossed-wires", keeps_initiative=False)
    assert "Blue plays Crossed Wires" in told(game)
    game.next_turn()
    assert game.battle.initiative == RED

    game.next_turn(roll("1D8", 1), roll("3D8"))
    assert game.battle.initiative == BLUE


@pytest.mark.rule("card.colonel")
def test_with_a_fixed_initiative_crossed_wires_allows_moves_only_into_cover_for_two_turns():
    game = opens_with("crossed-wires", features=[area("woods", 8, 33, 14, 38)])
    for _ in range(2):
        assert game.refusal(unit="1", action="move", to="north 2")
        assert game.page(unit="1", action="move", to="south 4").order
        game.fire("1", "11", MISS)
        game.next_turn()
    assert game.page(unit="1", action="move", to="north 2").order


@pytest.mark.rule("card.colonel")
@pytest.mark.parametrize(("turns", "holder"), [(1, RED), (2, BLUE)])
def test_crossed_wires_halts_a_force_while_the_scenario_still_fixes_the_initiative(turns, holder):
    game = opens_with("crossed-wires", keeps_initiative=False, initiative_turns=turns)
    assert ("may move only to get into cover" in told(game)) is (holder == BLUE)
    game.next_turn()
    assert game.battle.initiative == holder


@pytest.mark.rule("card.colonel")
def test_a_unit_that_crossed_wires_holds_still_is_told_why():
    assert "garbled orders" in opens_with("crossed-wires").refusal(unit="1", action="move")


@pytest.mark.rule("card.confusion")
def test_a_back_seat_commander_gives_away_the_initiative_until_a_5_or_6():
    game = opens_with("back-seat-commander", keeps_initiative=False)
    game.next_turn("D6: 4")
    assert (game.battle.initiative, "Back-Seat Commander" in told(game)) == (RED, True)

    game.next_turn("D6: 5", roll("1D8", 1), roll("3D8"))
    assert game.battle.initiative == BLUE


@pytest.mark.rule("card.confusion")
def test_a_back_seat_commander_cannot_move_a_fixed_initiative():
    game = opens_with("back-seat-commander")
    assert "It has no effect." in told(game)
    game.next_turn()
    assert game.battle.initiative == BLUE


@pytest.mark.rule("card.friendly")
def test_short_round_fells_each_figure_of_a_random_unit_that_rolls_under_4():
    game = opens_with("short-round", "D2: 2; D8: 4 3 8 1", stands("2D10"), blue=PAIR)
    assert "Blue plays Short Round" in told(game)
    assert [figure.down for figure in game.unit("2").figures] == [0, 1, 0, 1]


@pytest.mark.rule("card.friendly")
def test_short_round_does_not_spare_the_unarmed_of_a_mixed_mob():
    mob = team(*SOUTH, {}, {"role": "supporter"}, size=2)
    game = opens_with("short-round", "D8: 4 3", stands("1D10"), blue=[mob])
    assert game.fates == ["dead"]


@pytest.mark.rule("card.incoming")
def test_stray_mortars_strike_with_6d6_against_armour_and_cover():
    # Four figures, light armour, Solid Cover and In Cover. A salvo calls for a check of its own.
    dice = (stands("4D10"), volley("6D6", "7D8", hits=1), FIRST_MAN, stands("3D10"))
    game = opens_with("stray-mortars", *dice, blue=[team(*SOUTH, armour="light")], features=[HOUSE])
    assert "Blue plays Stray Mortars" in told(game)
    assert len(game.unit("1").fighters) == 3


@pytest.mark.rule("card.step")
def test_tripwire_strikes_with_4d8_against_armour_but_not_cover():
    dice = (stands("4D10"), volley("4D8", "5D8", hits=1), FIRST_MAN, stands("3D10"))
    game = opens_with("tripwire", *dice, blue=[team(*SOUTH, armour="light")], features=[HOUSE])
    assert "Blue plays Tripwire" in told(game)
    assert len(game.unit("1").fighters) == 3


@pytest.mark.rule("card.step", "attr.pointman")
def test_an_ace_point_man_finds_a_tripwire_as_any_pointman_does():
    game = opens_with("tripwire", PASSES, blue=[team(*SOUTH, perks=["Ace Point Man"])])
    assert "finds the trap" in told(game)


@pytest.mark.rule("card.step")
def test_a_unit_that_a_card_pins_makes_for_cover_before_anyone_activates():
    wood = area("woods", 8, 33, 14, 38)
    game = opens_with("tripwire", fails("4D10"), volley("4D8", "4D6"), features=[wood], pace="live")
    if game.asking == "retreat":
        game.default("retreat")
    assert game.unit("1").at[1] > 32


@pytest.mark.rule("card.mad")
@pytest.mark.parametrize(("check", "after"), [(PASSES, MISS), (FAILS, volley("3D8", "4D8"))])
def test_trigger_happy_adds_a_die_for_a_turn_and_may_use_up_the_ammunition(check, after):
    game = opens_with("trigger-happy")
    game.fire("1", "11", volley("5D8", "5D8"))
    assert "+1 Trigger Happy" in told(game)

    game.next_turn(check)
    game.fire("1", "11", after)


@pytest.mark.rule("card.zone")
def test_on_form_raises_quality_morale_and_confidence_for_one_turn():
    game = opens_with("on-form", blue=[team(*SOUTH, confidence="low")])
    assert "High Confidence" in ratings(game)
    game.fire("1", "11", volley("4D10", "5D8"))
    assert "On Form: die up" in told(game)
    loses_a_man(game, "3D12", defense="5D10")

    game.next_turn("D6: 6")
    assert "Low Confidence" in ratings(game)
    game.fire("1", "11", MISS)


@pytest.mark.rule("card.down")
@pytest.mark.parametrize(("who", "wound"), [(LAST_MAN, "light"), (FIRST_MAN, "serious")])
def test_a_nasty_fall_is_treated_at_once_by_a_medic_unless_he_is_the_one_who_fell(who, wound):
    game = opens_with("nasty-fall", who, stands("3D10"), "D6: 3", blue=[team(*SOUTH, MEDIC)])
    assert "Blue plays Nasty Fall" in told(game)
    assert [(figure.wound, figure.down) for figure in game.unit("1").casualties] == [(wound, 0)]


@pytest.mark.rule("card.down")
@pytest.mark.parametrize(("face", "left"), [(5, 3), (6, 4)])
def test_without_first_aid_whoever_has_a_nasty_fall_is_lost_except_on_a_6(face, left):
    blue = [team(*SOUTH, traits=["cavemen-casevac"])]
    game = opens_with("nasty-fall", LAST_MAN, stands("3D10"), f"D6: {face}", blue=blue)
    assert (len(game.unit("1").figures), len(game.unit("1").fighters)) == (left, left)


@pytest.mark.rule("card.step")
def test_an_animal_within_8_inches_finds_a_tripwire_without_a_roll():
    blue = [team(*SOUTH), team(18, 30, {"role": "animal"})]
    assert "finds the trap" in told(opens_with("tripwire", "D2: 1", blue=blue))


@pytest.mark.rule("card.amped")
def test_eyes_open_adds_1_to_reaction_tests_for_good():
    game = opens_with("eyes-open")
    game.next_turn()
    assert not raced(game, "D8: 4 5", SNAP)
    assert "+1 Eyes Open" in told(game)


@pytest.mark.rule("card.gas")
def test_masks_on_costs_1_on_reaction_tests_and_a_die_type_however_often_it_is_drawn():
    game = opens_with("masks-on", blue=[team(*SOUTH, quality=10)])
    next_turn_brings(game, "masks-on")
    assert raced(game, "D8: 5 5", SNAP)
    assert "4 (D8: 5, -1 Masks On; Masks On: die down)" in told(game)


@pytest.mark.rule("card.field-book")
@pytest.mark.parametrize(("face", "wounds", "fates"), [(5, ["serious"], []), (6, [], ["dead"])])
def test_local_wildlife_costs_a_figure_and_a_morale_die_type(face, wounds, fates):
    game = opens_with("local-wildlife", LAST_MAN, f"D6: {face}", stands("3D8"))
    assert "Local Wildlife: die down" in told(game)
    assert ([figure.wound for figure in game.unit("1").casualties], game.fates) == (wounds, fates)


@pytest.mark.rule("card.field-book")
def test_a_unit_without_first_aid_does_not_carry_a_man_whom_the_wildlife_has_bitten():
    blue = [team(*SOUTH, traits=["cavemen-casevac"])]
    game = opens_with("local-wildlife", LAST_MAN, "D6: 5", stands("3D8"), blue=blue)
    assert (len(game.unit("1").figures), game.fates) == (3, ["dead"])


@pytest.mark.rule("card.stomach")
@pytest.mark.parametrize(
    ("face", "test", "reason"), [(4, "D8: 4 5", "+1 Noises Off"), (5, "D8: 5 5", "-1 Noises Off")]
)
def test_noises_off_sharpens_or_unnerves_a_unit(face, test, reason):
    game = opens_with("noises-off", f"D6: {face}")
    assert f"1 Alpha, on a {face}: it reacts at {reason[:2]}." in told(game)
    assert raced(game, test, SNAP) is (face == 5)
    assert reason in told(game)


@pytest.mark.rule("card.bad-day")
def test_cold_feet_lowers_morale_and_confidence():
    game = opens_with("cold-feet")
    shot_at(game, stands("4D8"), MISS)
    assert "Morale for Low Confidence, 4D8 (4 figures; Cold Feet: die down)" in told(game)


@pytest.mark.rule("card.good-day")
def test_fire_in_the_belly_raises_morale_and_confidence():
    game = opens_with("fire-in-the-belly", blue=[team(*SOUTH, confidence="low")])
    loses_a_man(game, "3D12")
    assert "Fire in the Belly: die up" in told(game)


@pytest.mark.rule("card.good-day", "card.bad-day")
def test_confidence_that_cannot_rise_is_not_saved_up():
    game = opens_with("fire-in-the-belly", blue=[team(*SOUTH, confidence="high")])
    next_turn_brings(game, "cold-feet")
    assert ", Confident," in ratings(game)
