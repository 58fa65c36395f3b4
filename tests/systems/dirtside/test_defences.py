"""Missiles and what stops them, VTOLs, and opportunity fire."""

import pytest

from tests.systems.dirtside.field import HOLDS, Field, carriers, chits, foot, hulk, tanks
from tests.trial import BLUE, RED, area

rule = pytest.mark.rule
DUD = chits("G1 G1 G1")


def launchers(count=1, weapon="enhanced GMS/L", y=60.5):
    return tanks(10.5, y, count, weapons=[weapon])


def ads(x, y, grade="enhanced", active=True, **design):
    return tanks(x, y, 1, {"sensors": active}, weapons=[], ads=grade, **design)


def vtol(x, y, mode="low", **design):
    return tanks(x, y, 1, {"mode": mode}, **{"mobility": "attack VTOL"} | design)


@rule("missiles")
@pytest.mark.parametrize(
    ("target", "dice", "hit"),
    [
        ({}, "D4: 4", True),
        ({"ecm": "superior"}, "D10: 5", False),
        ({"ecm": "basic", "pds": "enhanced"}, "D6: 1; D8: 5", False),
        ({"ecm": "basic", "pds": "enhanced"}, "D6: 4; D8: 4", True),
    ],
)
def test_a_missile_must_beat_ecm_and_any_pds_whatever_the_cover(target, dice, hit):
    field = Field([launchers()], [hulk(10.5, 40.5, **target)], area("hill", 5, 35, 15, 42))

    field.order("1", "move-fire", "D8: 5", dice, *[chits("R3 Y1 G3")] * hit, to="east 12")

    assert field.state("11a") == "dead" * hit


@rule("missiles", "ranges", "chit-validity")
def test_a_heavy_missile_reaches_48_inches_and_draws_five_chits():
    heavy = Field([launchers(1, "superior GMS/H")], [hulk(10.5, 12.5, plating="reactive")])
    light = Field([launchers()], [hulk(10.5, 23.5)])

    heavy.fire("D10: 2", "D4: 1", chits("R1 R1 R1 Y3 G3"))

    assert heavy.state("11a") == "DMG"
    assert "no shot" in light.barred("1", "fire")


@rule("ads-intercept")
@pytest.mark.parametrize(("count", "die"), [(1, 8), (2, 6), (3, 4), (4, 4)])
def test_an_ads_has_a_smaller_die_for_each_missile_after_the_first(count, die):
    field = Field([launchers(count)], [hulk(10.5, 30.5), ads(10.5, 18.5)])
    left = ["D8: 1; D4: 1"] * (count == 4)

    field.fire(*[f"D{die}: 3; D8: 2"] * min(3, count), *left, target="11")

    assert field.log.count("shot down") == min(3, count)


@rule("ads-intercept")
@pytest.mark.parametrize(("order", "die", "engaged"), [("all", 4, 4), ("3", 6, 3)])
def test_a_superior_ads_engages_four_missiles_or_as_many_as_it_is_told(order, die, engaged):
    field = Field([launchers(4)], [hulk(10.5, 30.5), ads(10.5, 18.5, "superior")])
    field.stance(RED, "missiles", order)

    field.fire(*[f"D{die}: 3; D8: 2"] * engaged, *["D8: 1; D4: 1"] * (4 - engaged), target="11")

    assert field.log.count("shot down") == engaged


@rule("ads-intercept")
def test_a_tie_lets_a_missile_through_and_the_ads_is_ready_for_the_next_attack():
    field = Field([launchers(2), launchers(y=64.5)], [hulk(10.5, 30.5), ads(10.5, 20.5)])
    field.stance(RED, "missiles", "1")

    field.fire("D8: 4 4", "D8: 1; D4: 1", "D8: 1; D4: 1", target="11")
    field.fire("D8: 5 4", unit="2")

    assert "shot down" in field.log


@rule("ads-intercept")
@pytest.mark.parametrize(
    ("battery", "features"),
    [
        (ads(10.5, 17.5), []),
        (ads(10.5, 20.5, active=False), []),
        (ads(10.5, 20.5), [area("hill", 5, 23, 15, 26)]),
    ],
)
def test_an_ads_must_be_active_near_and_in_sight(battery, features):
    field = Field([launchers()], [hulk(10.5, 30.5), battery], *features)

    field.fire("D8: 1", "D4: 1", target="11")

    assert "ADS" not in field.log


@rule("ads-sensors")
def test_active_sensors_raise_the_signature_and_undo_stealth_and_ecm():
    battery = ads(10.5, 40.5, active=False, stealth=1, ecm="superior")
    field = Field([tanks(10.5, 62.5), tanks(14.5, 62.5), launchers()], [battery])
    field.fire("D8: 1", "D10: 1")

    field.order("11", "hold", sensors="on")

    assert field.state("11a") == "ADS"
    field.fire("D8: 1", "D6: 1", unit="2")
    field.fire("D8: 1 1", "D8: 1; D4: 1", unit="3")


@rule("ads-ground", "ads-sensors")
def test_an_ads_fires_at_the_ground_as_an_rfac_2_once_it_is_switched_off():
    field = Field([ads(10.5, 58.5)], [hulk(10.5, 40.5)])
    assert "nothing to fire" in field.barred("1", "fire")

    field.order("1", "hold", sensors="off")
    field.next_turn()
    field.fire("D8: 8 1", chits("R3 Y3"))

    assert "RFAC/2" in field.log
    assert field.state("11a") == "DMG"


@rule("ads-sensors", "one-weapon")
def test_switching_sensors_is_the_vehicles_combat_action():
    battery = tanks(10.5, 58.5, ads="basic")
    field = Field([battery], [hulk(10.5, 40.5)])

    field.fire(sensors="on")

    assert (field.shots, field.state("1a")) == ([], "ADS")


@rule("vtol")
@pytest.mark.parametrize(
    ("design", "mode", "wanted", "far"),
    [
        ("attack VTOL", "low", "low", 60),
        ("transport VTOL", "high", "high", 48),
        ("transport VTOL", "low", "high", 24),
        ("transport VTOL", "landed", "low", 24),
        ("attack VTOL", "low", "landed", 30),
    ],
)
def test_a_change_of_mode_takes_half_of_a_vtols_move(design, mode, wanted, far):
    field = Field([vtol(10.5, 68.5, mode, mobility=design)], [hulk(60, 30)])

    field.order("1", "move", mode=wanted, to="toward K1")

    assert (field.at("1"), field.unit("1").altitude) == ((10.5, 68.5 - far), wanted)


@rule("vtol")
@pytest.mark.parametrize(("mode", "far"), [("low", 24), ("high", 48)])
def test_close_terrain_slows_only_a_low_vtol(mode, far):
    flier = vtol(10.5, 68.5, mode, mobility="transport VTOL")

    assert Field([flier], [hulk(60, 30)], area("hill", 0, 0, 50, 70)).goes() == far


@rule("vtol", "facing")
def test_a_high_vtol_sees_over_hills_strikes_the_top_and_is_out_of_reach_of_guns():
    field = Field([vtol(10.5, 60.5, "high")], [tanks(10.5, 40.5)], area("hill", 5, 48, 15, 52))

    field.fire("D8: 2 1", DUD)

    assert "top armour 2" in field.log
    assert "no shot" in field.barred("11", "fire")


@rule("vtol")
def test_a_high_vtol_over_a_wood_sees_and_is_seen_but_does_not_see_into_one():
    woods = [area("woods", 5, 55, 15, 65), area("woods", 25, 35, 35, 45, name="Copse")]
    field = Field([vtol(10.5, 60.5, "high")], [ads(10.5, 40.5), hulk(30.5, 40.5)], *woods)
    assert "out of sight" in field.barred("1", "fire", target="12")

    field.fire("D8: 4", "D8: 1 5", "D8: 1", "D6: 1", target="11")

    assert field.shots == ["11>1", "1>11"]


@rule("vtol", "confidence-test")
@pytest.mark.parametrize(("mode", "tests"), [("low", [("11", 0)]), ("landed", [])])
def test_infantry_under_air_attack_test_at_plus_0_with_no_casualty(mode, tests):
    field = Field([vtol(10.5, 60.5, mode, apsw=True)], [foot(10.5, 50.5)])

    field.fire(DUD, *[HOLDS] * len(tests))

    assert field.tests() == tests


@rule("vtol")
def test_the_odds_count_a_crash_as_a_kill():
    """A D8 beats a D8 28 times in 64. Against armour 9 only the 5 BOOMs and the 7 Ms will do."""
    field = Field([tanks(10.5, 60.5, weapons=["RFAC/1"])], [vtol(10.5, 50.5, armour=9)])

    summary = field.view(BLUE).menu("odds").page({"unit": "1"}).summary

    assert f"{28 / 64 * 12 / 119:.0%} to kill" in summary[2]


@rule("moving-fire", "opportunity-fire")
def test_a_vehicle_that_is_immobilised_early_in_its_move_fires_with_its_whole_die():
    field = crossing()
    field.order("1", "move-fire", to="east 10")

    field.answer("opportunity", "D8: 8 1", chits("M G1 G1"), "D8: 1 1", fire="fire")

    assert field.shots == ["11>1", "1>11"]


@rule("vtol", "passengers")
def test_a_vtol_that_is_immobilised_crashes_with_all_aboard():
    field = Field([tanks(10.5, 60.5)], [carriers(10.5, 40.5, mobility="transport VTOL")])

    field.fire("D8: 2 1", chits("M G1 G1"))

    assert field.unit("11").fate == "destroyed"


@rule("vtol", "ads-sensors")
@pytest.mark.parametrize(
    ("dice", "aborts", "state"),
    [
        (["D8: 3"], True, ""),
        (["D8: 4", "D8: 4", "D8: 5", "D6: 1"], False, ""),
        (["D8: 4", "D8: 5", "D8: 1", "D6: 5"], True, ""),
        (["D8: 4", "D8: 6", "D8: 1", "D6: 5", chits("BOOM G1 Y1"), HOLDS], True, "DMG"),
    ],
)
def test_an_ads_engages_a_vtol_once_as_it_comes_within_36_inches(dice, aborts, state):
    field = Field([vtol(10.5, 60.5, "high", ecm="basic")], [ads(10.5, 20.5)])

    field.order("1", "move", *dice, to="north 10")

    assert field.at("1") == (10.5, 56.5 if aborts else 50.5)
    assert field.unit("1").altitude == ("low" if aborts else "high")
    assert ("Steady" in field.status("1"), field.state("1a")) == (aborts, state)


@rule("pop-up")
def test_a_pop_up_fires_over_cover_and_draws_only_opportunity_fire():
    red = [tanks(10.5, 40.5), tanks(14.5, 40.5)]
    field = Field([vtol(10.5, 60.5)], red, area("hill", 5, 55, 18, 58), watchful=True)
    assert "no shot" in field.barred("1", "fire")

    field.order("1", "pop-up", target="11")
    field.answer("opportunity", "D8: 6", "D8: 1", "D6: 6", "D8: 1 1", **{"11.fire": "fire"})

    assert field.shots == ["11>1", "1>11"]
    assert "(pop-up)" in field.log
    assert "no shot" in field.barred("12", "fire")


@rule("pop-up")
def test_only_a_low_vtol_pops_up():
    field = Field([vtol(10.5, 60.5, "high"), tanks(20.5, 60.5)], [hulk(10.5, 40.5)])

    assert all("not a VTOL flying low" in field.barred(unit, "pop-up") for unit in "12")


def crossing(**keys):
    """A tank that comes out from behind a hill 3" into its move east, 20" from an enemy."""
    hill = area("hill", 0, 58.5, 13, 59.5)
    return Field([tanks(10.5, 60.5)], [tanks(13.4, 40.5)], hill, watchful=True, **keys)


@rule("opportunity-fire")
def test_opportunity_fire_halts_a_move_at_first_sight_and_uses_up_the_firer():
    field = crossing()

    field.order("1", "move", to="east 10")
    assert field.at("1") == (13.5, 60.5)
    field.answer("opportunity", "D8: 1 1", fire="fire")

    assert field.at("1") == (20.5, 60.5)
    assert field.decision.side == RED
    assert "11" not in field.choices("unit")


@rule("opportunity-fire")
def test_a_unit_may_hold_its_fire_or_wait_for_its_last_chance():
    held, waited = crossing(), crossing()
    for field in (held, waited):
        field.order("1", "move", to="east 10")

    held.answer("opportunity", fire="hold")
    waited.answer("opportunity", "D8: 8 1", chits("R3 R3 R3"), fire="wait")

    assert "11" in held.choices("unit")
    assert waited.spot("1a") == (20.5, 60.5)
    assert waited.state("1a") == "dead"


@rule("opportunity-fire")
def test_a_unit_that_is_waiting_fires_if_the_mover_halts_early():
    red = [tanks(10.5, 40.5), tanks(14.5, 40.5)]
    field = Field([tanks(10.5, 60.5)], red, watchful=True)
    field.order("1", "move", to="east 10")
    answers = {"11.fire": "fire", "12.fire": "wait"}
    field.answer("opportunity", "D8: 8 1", chits("R2 G1 G1"), HOLDS, **answers)

    field.answer("press-on", "D8: 1 1", go="halt")

    assert field.shots == ["12>1"]


@rule("opportunity-fire")
def test_a_unit_that_has_been_activated_gets_no_chance():
    field = crossing()
    field.mark("11", "activated")

    field.order("1", "move", to="east 10")

    assert field.asking == "activate"


@rule("opportunity-fire", "under-fire", "damage")
@pytest.mark.parametrize(("go", "x"), [("on", 16.5), ("halt", 13.5)])
def test_a_mover_that_is_damaged_tests_at_once_and_has_its_move_cut(go, x):
    field = crossing()
    field.order("1", "move", to="east 10")

    field.answer("opportunity", "D8: 8 1", chits("R2 G1 G1"), HOLDS, fire="fire")
    field.answer("press-on", go=go)

    assert field.at("1") == (x, 60.5)
    assert "Under Fire" in field.status("1")


@rule("travel-mode", "under-fire")
def test_a_mover_that_is_put_under_fire_loses_the_easy_rate():
    blue = tanks(10.5, 60.5, 2, mobility="slow GEV")
    field = Field([blue], [tanks(10.5, 40.5)], watchful=True)
    field.order("1", "move", to="east 24")
    field.answer("opportunity", "D8: 8 1", chits("R3 G1 G1"), HOLDS, fire="fire")

    field.answer("press-on", go="on")

    assert field.spot("1b") == (12.5 + 1 + 11.5, 60.5)


@rule("opportunity-fire")
def test_standing_orders_take_the_chance_when_no_one_is_asked():
    field = crossing(pace="auto")
    field.stance(RED, "opportunity", "first")
    field.mark("11", "under-fire")

    field.answer("activate", "D8: 1 1", by=BLUE, unit="1", action="move", to="east 10")

    assert field.shots == ["11>1"]
    assert field.status("11") == []


@rule("apfc")
@pytest.mark.parametrize("mover", ["1", "11"])
def test_hull_charges_go_off_at_each_team_within_an_inch(mover):
    field = Field([tanks(10.5, 50.5, apfc=True)], [foot(10.5, 46.5, "rifle", "rifle")])
    way = "north 2" if mover == "1" else "south 2"

    field.order(mover, "move", chits("R2 Y2", "R3 G3"), HOLDS, to=way)

    assert [field.state("11a"), field.state("11b")] == ["dead", ""]


@rule("apfc", "iavr")
def test_hull_charges_blunt_rockets_unless_their_own_troops_are_out():
    escorted = carriers(10.5, 50.5, unit={"mounted": False}, apfc=True, armour=3)
    alone = Field([foot(10.5, 53.5)], [hulk(10.5, 50.5, apfc=True, plating="reactive")])
    near = Field([foot(12.5, 53.5)], [escorted])

    alone.fire(chits("R3 Y1"))
    near.order("1", "move-fire", chits("R1 G1"), to="north 1", shots="each", shot="11a IAVR")

    assert "(yellow, APFC) = 1" in alone.log
    assert "(red+yellow) = 1" in near.log


@rule("vtol", "cover")
@pytest.mark.parametrize(("mode", "dice"), [("low", []), ("landed", ["D10: 1"])])
def test_a_vtol_in_flight_has_no_cover(mode, dice):
    field = Field([tanks(10.5, 60.5)], [vtol(10.5, 40.5, mode)], area("hill", 5, 35, 15, 42))

    field.fire("D8: 1 1", *dice)

    assert ("hull down" in field.log) == bool(dice)


@rule("ads-intercept", "panic")
def test_an_ads_whose_unit_has_panicked_stops_no_missiles():
    field = Field([launchers()], [hulk(10.5, 30.5), ads(10.5, 20.5)])
    field.mark("12", "panicked")

    field.fire("D8: 1", "D4: 1", target="11")

    assert "ADS" not in field.log


@rule("cybertank", "vtol")
def test_a_cybertank_takes_no_reaction_test_under_air_defence():
    flier = hulk(10.5, 60.5, {"mode": "high"}, mobility="attack VTOL")
    field = Field([flier], [ads(10.5, 20.5)])

    field.order("1", "move", "D8: 1", "D12: 5", to="north 10")

    assert (field.tests("reaction"), field.at("1")) == ([], (10.5, 50.5))
