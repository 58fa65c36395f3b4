"""Firefights and close assaults."""

import pytest

from tests.systems.dirtside.field import HOLDS, Field, carriers, chits, foot, ground, hulk, tanks
from tests.trial import BLUE, RED, area

rule = pytest.mark.rule
PAIR = ("rifle", "rifle")
DUD = chits("G0 G0")


@rule("firefight", "fire-effectiveness", "apsw", "iavr")
def test_the_books_firefight():
    blue = foot(10.5, 54.5, "rifle", "rifle", "rifle", "APSW")
    field = Field([blue], [foot(10.5, 49.5, *PAIR, troops="powered"), hulk(13.5, 52.5, armour=4)])
    shots = {"1a.shot": "11a", "1b.shot": "11b", "1c.shot": "12a", "1d.shot": "11a"}
    drawn = chits("R2 G1", "G3 R1", "Y3 G1", "Y2 Y3 R1")

    field.fire("D8: 4", drawn, HOLDS, target="11", shots="each", **shots)

    assert [field.state(e) for e in ("11a", "11b", "12a")] == ["dead", "", "DMG"]
    scene = field.view(None).scene()
    shown = {token.label: (len(token.pips), token.status) for token in scene.tokens}
    assert (shown["11"], shown["12"], scene.wrecks) == ((1, ("Under Fire",)), (0, ("DMG",)), ())


@rule("fire-effectiveness")
@pytest.mark.parametrize(
    ("face", "draws"),
    [
        (1, []),
        (2, ["G0 G0", "G0 G0 G0"]),
        (3, ["G0 G0", "G0 G0 G0"]),
        (4, ["G0 G0"] * 2 + ["G0 G0 G0"]),
    ],
)
def test_none_half_or_all_of_the_teams_draw_and_the_target_is_under_fire(face, draws):
    field = Field([foot(10.5, 54.5, *PAIR, "APSW", "specialist")], [foot(10.5, 49.5)])

    field.fire(f"D8: {face}", *map(chits, draws))

    assert field.status("11") == ["Under Fire"]


@rule("fire-effectiveness")
def test_the_half_that_fires_is_aimed_as_if_its_targets_were_chosen_after_the_roll():
    field = Field([foot(10.5, 54.5, "rifle", "APSW")], [foot(10.5, 49.5, "rifle", "GMS")])

    field.fire("D8: 2", chits("G0 G0 G0"))

    assert "1b APSW at 11b" in field.log


@rule("mounted-fire")
def test_fire_from_on_board_is_told_in_one_line():
    field = Field([carriers(10.5, 60.5)], [foot(10.5, 56.5)])

    field.fire()

    assert field.log.splitlines()[1:] == [
        "1b and 1c, from on board: no chits, but the target is Under Fire."
    ]


@rule("fire-effectiveness", "under-fire")
def test_a_unit_under_fire_rolls_a_smaller_die_for_effect():
    field = Field([foot(10.5, 54.5, quality="veteran")], [foot(10.5, 49.5)])
    field.mark("1", "under-fire")

    field.fire("D8: 1")

    assert "ineffective" in field.log


@rule("firefight")
@pytest.mark.parametrize(
    ("troops", "far", "enough", "short"),
    [
        ("militia", 4, "R2 Y1", "R2 G3"),
        ("line", 6, "R2 Y2", "R3 G3"),
        ("powered", 8, "R2 Y2 R1", "R2 Y2 BOOM"),
    ],
)
def test_each_kind_of_troops_has_its_range_its_chits_and_its_toughness(troops, far, enough, short):
    def field(gap):
        return Field(
            [foot(10.5, 50.5 + gap, *PAIR, troops=troops)], [foot(10.5, 50.5, *PAIR, troops=troops)]
        )

    near = field(far)
    near.fire(HOLDS, chits(enough, short), HOLDS)

    assert [near.state("11a"), near.state("11b")] == ["dead", ""]
    assert "no shot" in field(far + 1).barred("1", "fire")


@rule("firefight", "cover", "dug-in")
@pytest.mark.parametrize(
    ("features", "keys", "total"),
    [
        ([], {}, 3),
        ([area("woods", 5, 45, 15, 51)], {}, 1),
        ([area("hill", 5, 45, 15, 52)], {}, 1),
        ([ground("urban", 5, 45, 15, 51)], {}, 2),
        ([], {"dug_in": True}, 2),
    ],
)
def test_cover_says_which_chits_count_for_small_arms(features, keys, total):
    field = Field([foot(10.5, 55.5)], [foot(10.5, 50.5, **keys)], *features)

    field.fire(HOLDS, chits("R1 Y2"))

    assert f"= {total} v" in field.log


@rule("firefight")
def test_assault_teams_join_a_firefight_only_if_the_scenario_says_so():
    forces = [foot(10.5, 55.5, "assault", "specialist")], [foot(10.5, 50.5)]
    allowed = Field(*forces, house={"assault_teams_shoot": True})

    allowed.fire(HOLDS, chits("R2 R2"))

    assert allowed.state("11a") == "dead"
    assert "no shot" in Field(*forces).barred("1", "fire")


@rule("apsw")
def test_a_vehicles_apsw_reaches_12_inches_with_no_roll_for_effect():
    near, far = (Field([tanks(10.5, y, apsw=True)], [foot(10.5, 50.5)]) for y in (62.5, 63.5))

    near.fire(chits("R1 Y1 R2"))

    assert near.state("11a") == "dead"
    assert "no shot" in far.barred("1", "fire")


@rule("iavr")
def test_a_rocket_reaches_4_inches_and_an_f_leaves_a_team_no_worse():
    near, far = (Field([foot(10.5, y, *PAIR)], [hulk(10.5, 50.5)]) for y in (54.5, 55.5))

    near.fire(chits("F R3", "M Y1"))

    assert (near.state("1a"), near.state("11a")) == ("", "IMM")
    assert "no shot" in far.barred("1", "fire")


@rule("guns-v-infantry")
@pytest.mark.parametrize(
    ("weapon", "reach", "drawn"),
    [
        ("HEL/5", 36, "Y2 Y2"),
        ("RFAC/1", 12, "Y2 Y2"),
        ("HVC/4", 27, "Y2 Y2"),
        ("MDC/3", 36, "Y2 Y2"),
        ("DFFG/1", 8, "R2 R2 F"),
        ("SLAM/4", 12, "Y1 Y1 Y1 Y1"),
    ],
)
def test_a_gun_draws_at_infantry_with_no_roll_whatever_their_cover(weapon, reach, drawn):
    def field(far):
        return Field([tanks(10.5, 20.5 + far, weapons=[weapon])], [foot(10.5, 20.5, dug_in=True)])

    near = field(reach)
    near.fire(chits(drawn))

    assert near.state("11a") == "dead"
    assert "no shot" in field(reach + 1).barred("1", "fire")


@rule("guns-v-infantry")
@pytest.mark.parametrize("weapon", ["HKP/3", "GMS/H"])
def test_penetrators_and_missiles_are_no_use_against_infantry(weapon):
    field = Field([tanks(10.5, 55.5, weapons=[weapon])], [foot(10.5, 50.5)])

    assert "no shot" in field.barred("1", "fire")


@rule("softskins")
@pytest.mark.parametrize(("drawn", "state"), [("R2 Y2", ""), ("R3 Y2", "dead"), ("M G3", "IMM")])
def test_small_arms_need_5_points_against_a_softskin(drawn, state):
    soft, hard = (Field([foot(10.5, 55.5)], [hulk(10.5, 50.5, armour=n)]) for n in (0, 1))

    soft.fire(HOLDS, chits(drawn))

    assert soft.state("11a") == state
    assert "no shot" in hard.barred("1", "fire")


def storming(*features, blue=None, red=None, y=57.5, **keys):
    """Two teams, 5" short of two that are at (10.5, 50.5)."""
    attackers, defenders = foot(10.5, y, *PAIR, **blue or {}), foot(10.5, 50.5, *PAIR, **red or {})
    return Field([attackers], [defenders], *features, **keys)


@rule("assault-charge")
@pytest.mark.parametrize(("level", "threat"), [("confident", 0), ("steady", 1), ("shaken", 3)])
def test_a_charge_takes_a_test_by_confidence_and_failing_it_ends_the_activation(level, threat):
    field = storming(blue={"confidence": level})

    field.order("1", "assault", f"D8: {2 + threat}")
    assert field.tests("reaction") == [("1", threat)]

    field.default("balk")

    assert (field.at("1"), field.unit("11").activated) == ((10.5, 57.5), False)


@rule("assault-charge")
def test_a_charge_is_a_double_move_to_within_2_inches_by_troops_on_foot():
    field = storming(y=58.5)

    field.order("1", "assault", "D8: 3", HOLDS)

    assert (field.at("1"), field.asking) == ((10.5, 54.5), "stand-fast")
    assert "no enemy within" in storming(y=59.5).barred("1", "assault")
    assert "no troops on foot" in Field([carriers(10.5, 54.5)], [foot(10.5, 50.5)]).barred(
        "1", "assault"
    )


@rule("assault-charge")
def test_troops_who_will_not_charge_may_have_orders_to_move_anyway():
    field = storming()
    field.stance(BLUE, "balk", "move")

    field.order("1", "assault", "D8: 1")
    field.default("balk")

    assert field.at("1") == (10.5, 55.5)


@rule("assault-charge")
def test_troops_who_will_not_charge_may_move_anywhere_but_not_fire():
    field = storming(y=56.5)
    field.order("1", "assault", "D8: 1")

    field.answer("balk", instead="elsewhere", to="east 2")

    assert (field.at("1"), field.shots, field.asking) == ((12.5, 56.5), [], "activate")


@rule("assault-charge", "woods")
def test_troops_within_a_wood_are_assaulted_only_by_those_who_go_in_after_them():
    near, far = (storming(area("woods", 5, 45, 15, 53.2), y=y) for y in (57, 58.5))

    near.order("1", "assault", HOLDS, HOLDS)

    assert (near.at("1"), near.asking) == ((10.5, 53), "stand-fast")
    assert "no enemy within" in far.barred("1", "assault")


@rule("assault-stand")
@pytest.mark.parametrize(("troops", "threat", "back"), [("line", 2, 2), ("powered", 3, 3)])
def test_a_defender_that_fails_falls_back_and_loses_its_activation(troops, threat, back):
    field = storming(blue={"troops": troops}, red={"troops": troops})

    field.order("1", "assault", HOLDS, f"D8: {2 + threat}")

    assert field.tests() == [("11", threat)]
    assert (field.at("11"), field.at("1")) == ((10.5, 50.5 - back), (10.5, 50.5))
    assert (field.status("11"), field.unit("11").activated) == (["Steady", "Under Fire"], True)


@rule("assault-stand")
def test_a_defender_may_fall_back_by_choice():
    field = storming()
    field.order("1", "assault", HOLDS, HOLDS)

    field.answer("stand-fast", fight="off")

    assert (field.at("11"), field.status("11")) == ((10.5, 48.5), ["Under Fire"])


@rule("assault-stand", "confidence-effects")
def test_broken_infantry_rout_when_assaulted_and_cannot_assault():
    field = storming(area("woods", 5, 45, 15, 51), red={"confidence": "broken"})
    assert "lost its nerve" in field.barred("11", "assault")

    field.order("1", "assault", HOLDS)

    assert (field.status("11")[0], field.at("11")) == ("Routed", (10.5, 48.5))


@rule("assault-round", "assault-outcome")
def test_both_sides_draw_at_once_and_cover_lasts_for_one_round():
    field = storming(area("woods", 5, 45, 15, 51))
    field.order("1", "assault", HOLDS, HOLDS)

    field.answer("stand-fast", chits("R2 Y2", "R3 G3", "G2 G2", "G0 G0"), HOLDS, HOLDS, fight="on")
    assert [field.state(e) for e in ("11a", "11b", "1a", "1b")] == ["dead", "", "dead", ""]
    assert field.tests() == [("11", 3), ("1", 3)]

    field.answer("fight-on", fight="on")
    field.answer("stand-fast", chits("G2 G2"), DUD, fight="on")
    assert (field.unit("11").fate, field.at("1")) == ("destroyed", (10.5, 50.5))


@rule("assault-round")
def test_assault_teams_draw_three_and_only_red_counts_against_those_dug_in():
    field = Field([foot(10.5, 54.5, "assault", "GMS")], [foot(10.5, 50.5, dug_in=True)])
    field.order("1", "assault", HOLDS, HOLDS)

    field.answer("stand-fast", chits("R3 Y3 G3", "Y3 Y3"), DUD, HOLDS, HOLDS, fight="on")

    assert field.state("11a") == ""


@rule("assault-round")
def test_vehicles_fight_with_their_apsws_and_are_fought_with_rockets():
    field = Field([foot(10.5, 54.5, *PAIR)], [tanks(10.5, 50.5, apsw=True)])
    field.order("1", "assault", HOLDS, HOLDS)

    field.answer("stand-fast", chits("R3 Y1", "G1 G1 G2"), fight="on")

    assert (field.state("11a"), field.state("1a")) == ("dead", "dead")


@rule("assault-round", "softskins")
def test_a_team_with_no_rockets_fights_a_softskin_with_its_small_arms():
    field = Field([foot(10.5, 54.5, "APSW")], [hulk(10.5, 50.5, armour=0)])
    field.order("1", "assault", HOLDS)

    field.answer("stand-fast", chits("R2 Y2 G1"), fight="on")

    assert "1a APSW at 11a" in field.log
    assert field.state("11a") == "dead"


@rule("assault-round")
def test_any_armed_vehicle_fights_another_as_if_it_had_rockets():
    blue = carriers(10.5, 54.5, teams=["specialist"], unit={"mounted": False}, apsw=True)
    field = Field([blue], [hulk(10.5, 50.5)])
    field.order("1", "assault", HOLDS)

    field.answer("stand-fast", chits("R3 Y1"), fight="on")

    assert "1a IAVR at 11a" in field.log
    assert field.state("11a") == "dead"


@rule("assault-outcome")
def test_vehicles_do_not_carry_on_an_assault_once_their_troops_are_gone():
    blue = carriers(10.5, 54.5, teams=["rifle"], unit={"mounted": False})
    field = Field([blue], [foot(10.5, 50.5)])
    field.order("1", "assault", HOLDS, HOLDS)

    field.answer("stand-fast", DUD, chits("R3 R3"), HOLDS, HOLDS, fight="on")

    assert (field.facts("fall-back", "unit"), field.asking) == (["1"], "activate")


@rule("apfc")
def test_hull_charges_go_off_at_troops_who_take_a_position_beside_them():
    field = Field([foot(10.5, 54.5)], [tanks(10.5, 50.5, apfc=True)])
    field.mark("11", "immobile")

    field.order("1", "assault", HOLDS, "D8: 4", chits("R2 R2"))

    assert field.state("1a") == "dead"


@rule("assault-outcome")
def test_an_attacker_that_fails_after_the_defender_holds_falls_back_under_fire():
    field = storming()
    field.order("1", "assault", HOLDS, HOLDS)

    field.answer("stand-fast", *[DUD] * 4, "D8: 4", "D8: 3", fight="on")

    assert field.tests() == [("11", 1), ("1", 1)]
    assert (field.at("1"), field.status("1")) == ((10.5, 56.5), ["Steady", "Under Fire"])


@rule("assault-outcome")
def test_an_attacker_may_break_off_after_a_round():
    field = storming()
    field.order("1", "assault", HOLDS, HOLDS)
    field.answer("stand-fast", *[DUD] * 4, HOLDS, HOLDS, fight="on")

    field.answer("fight-on", fight="off")

    assert (field.at("1"), field.status("1")) == ((10.5, 56.5), ["Under Fire"])


def pincer():
    return Field([foot(10.5, 54.5), foot(14.5, 50.5)], [foot(10.5, 50.5)])


@rule("combined-assault")
def test_two_units_assault_together_and_one_tests_harder_once_the_other_has_gone():
    field = pincer()
    field.order("1", "assault", HOLDS, HOLDS, HOLDS, joins="yes")
    field.answer("stand-fast", *[DUD] * 3, HOLDS, "D8: 3", HOLDS, fight="on")
    field.answer("fight-on", fight="on")

    field.answer("stand-fast", *[DUD] * 2, HOLDS, HOLDS, fight="on")

    assert field.tests() == [("11", 1), ("2", 2)]
    assert field.unit("2").activated


@rule("combined-assault")
def test_a_combined_assault_may_be_called_off_if_one_unit_balks():
    field = pincer()
    field.order("1", "assault", HOLDS, "D8: 1", joins="yes")

    field.answer("fight-on", fight="off")
    field.answer("balk", instead="elsewhere", to="south 2")
    field.default("balk")

    assert (field.at("1"), field.unit("11").activated) == ((10.5, 56.5), False)


@rule("combined-assault")
def test_a_planned_assault_goes_in_with_those_of_its_company_that_still_can():
    blue = [foot(10.5, 54.5), foot(14.5, 50.5), foot(40.5, 50.5)]
    field = Field(blue, [foot(10.5, 50.5)], pace="post")
    field.answer("planning", by=BLUE, unit="1", action="assault", target="11", joins="yes")
    field.answer("planning", by=BLUE, unit="pass")
    field.answer("planning", by=RED, unit="11", action="hold")

    field.answer("planning", HOLDS, HOLDS, "D8: 4", by=RED, unit="pass")

    assert "Close assault by 1 Alpha and 2 Bravo" in field.log


def test_a_planned_assault_on_an_enemy_that_stays_out_of_reach_closes_on_it():
    field = Field([foot(10.5, 60.5)], [foot(10.5, 40.5)], pace="post")
    field.answer("planning", by=BLUE, unit="1", action="assault", target="11")
    field.answer("planning", by=BLUE, unit="pass")

    field.answer("planning", "D6: 1", by=RED, unit="pass")

    assert field.at("1") == (10.5, 58.5)
    assert "within a double move" in field.heard_by(BLUE)


@rule("follow-through")
@pytest.mark.parametrize(("face", "y"), [(4, 50.5), (5, 49.5)])
def test_a_winner_that_passes_at_plus_2_has_another_activation_toward_the_objective(face, y):
    marker = {"markers": [{"at": (10.5, 30.5), "value": 1}]}
    field = storming(red={"troops": "powered"}, sides=[None, marker])
    field.order("1", "assault", HOLDS, "D8: 4")
    assert "nearest objective" in field.refusal(action="move", to="south 2")

    field.answer("follow-through", f"D8: {face}", action="move", to="north 1")

    assert field.tests("reaction") == [("1", 2)]
    assert field.at("1") == (10.5, y)


@rule("follow-through")
def test_following_through_over_a_destroyed_defender_is_at_plus_1():
    field = Field([foot(10.5, 54.5)], [foot(10.5, 50.5)])
    field.stance(BLUE, "follow", "move-fire")
    field.order("1", "assault", HOLDS, HOLDS)
    field.answer("stand-fast", chits("R3 R3"), DUD, fight="on")

    field.default("follow-through", "D8: 4")

    assert field.tests("reaction") == [("1", 1)]
    assert field.unit("1").at[1] < 50.5


@rule("assault-round", "softskins")
def test_a_team_with_no_rockets_can_do_nothing_to_armour_in_an_assault():
    field = Field([foot(10.5, 54.5, "APSW")], [hulk(10.5, 50.5, armour=1)])
    field.order("1", "assault", HOLDS)

    field.answer("stand-fast", HOLDS, fight="on")

    assert (field.state("11a"), field.asking) == ("", "fight-on")


@rule("assault-stand", "under-fire")
def test_infantry_who_stand_to_an_assault_are_under_fire():
    field = storming()

    field.order("1", "assault", HOLDS, HOLDS)

    assert (field.asking, field.status("11")) == ("stand-fast", ["Under Fire"])


@rule("assault-outcome", "leader-loss")
def test_a_unit_that_loses_its_leader_in_an_assault_tests_at_plus_3():
    field = Field([foot(10.5, 54.5)], [foot(10.5, 50.5, "3 rifle", leader=1)])
    field.order("1", "assault", HOLDS, HOLDS)

    field.answer(
        "stand-fast", chits("R3 R3"), *[DUD] * 3, HOLDS, HOLDS, "D6: 4", "D2: 1", fight="on"
    )

    assert field.tests() == [("11", 3), ("1", 1)]


@rule("assault-charge", "opportunity-fire")
def test_a_charge_that_breaks_on_the_way_does_not_get_home():
    field = storming(blue={"confidence": "steady"}, watchful=True)
    field.order("1", "assault", HOLDS)

    field.answer("opportunity", HOLDS, chits("R3 R3"), DUD, "D8: 1", fire="fire")

    assert "does not get home" in field.log
    assert (field.at("1"), field.at("11")) == ((10.5, 56.5), (10.5, 50.5))


@rule("combined-assault")
def test_a_combined_assault_may_go_in_without_the_unit_that_balks():
    field = pincer()
    field.order("1", "assault", HOLDS, "D8: 1", joins="yes")

    field.answer("fight-on", HOLDS, fight="on")

    assert "Close assault by 1 Alpha on 11 Kite" in field.log


@rule("mounted-fire")
def test_the_odds_give_fire_from_on_board_no_chance_of_a_kill():
    field = Field([carriers(10.5, 60.5)], [foot(10.5, 56.5)])

    assert "a kill is unlikely" in field.page(unit="1", action="fire").summary[-1]
