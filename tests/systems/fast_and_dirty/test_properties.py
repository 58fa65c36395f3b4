"""Vehicle properties."""

import pytest

from tests.systems.fast_and_dirty.field import (
    Field,
    d6,
    killed,
    mistakes,
    saved,
    squad,
    team,
    vehicle,
)
from tests.trial import area

rule = pytest.mark.rule
FAR = [squad(5, 2)]
MG, CANNON = "light machine gun", "light autocannon"


def tanks(ours=(), theirs=(), gun=CANNON, y=25):
    return Field([vehicle(30, 45, gun, traits=ours)], [vehicle(30, y, traits=theirs)])


@rule("v-targeting", "v-ecm", "v-stealth")
@pytest.mark.parametrize(
    ("ours", "theirs", "bonus"),
    [(["advanced targeting"], [], 2), (["advanced targeting"], ["ECM"], 0), ([], ["stealth"], -2)],
)
def test_what_properties_add_to_fire_at_a_vehicle(ours, theirs, bonus):
    assert tanks(ours, theirs).effect() == bonus


@rule("v-targeting")
def test_targeting_is_no_help_against_troops():
    assert (
        Field([vehicle(30, 45, MG, traits=["advanced targeting"])], [squad(30, 30)]).effect() == 3
    )


@rule("v-weapons-control")
def test_improved_weapons_control_fires_one_more_weapon():
    game = Field(
        [vehicle(30, 45, MG, MG, MG, control="primitive", traits=["weapons control"])],
        [squad(30, 30, 12)],
    )
    game.effect()
    assert game.shots == ["1>11"] * 2


@rule("v-stabilizer")
def test_a_stabilizer_fires_at_standard_speed():
    assert tanks(["stabilizer"]).effect(action="rush", to="north 14") == 0


@rule("v-supercharged", "v-under-powered")
@pytest.mark.parametrize(
    ("trait", "speeds"), [("supercharged", (16, 22)), ("under powered", (8, 14))]
)
def test_an_engine_changes_both_speeds_by_four(trait, speeds):
    game = Field([vehicle(30, 50, traits=[trait])], FAR)
    assert (game.reach(), game.reach("rush")) == speeds


@rule("v-amphibious")
def test_an_amphibian_swims_at_half_speed_and_fires_badly_from_its_turret_only():
    guns = (MG, {"weapon": MG, "mount": "hull"})
    game = Field(
        [vehicle(30, 50, *guns, traits=["amphibious"])],
        [squad(30, 30)],
        area("river", 0, 35, 54, 50),
    )
    assert game.reach() == 6
    assert game.effect(action="move-fire", to="north 2") == 3 - 3
    assert game.shots == ["1>11"]


@rule("v-urban-warfare")
def test_an_urban_warfare_kit_has_front_armour_all_round():
    game = Field([team(30, 10, CANNON)], [vehicle(30, 25, armour="MBT", traits=["urban warfare"])])
    game.fire(d6(3), d6(1, 2))
    assert game.facts("penetration", "armour") == [9]


@rule("v-fragile")
def test_any_penetration_kills_a_fragile_vehicle():
    game = tanks([], ["fragile"])
    game.fire(d6(3), d6(3, 1, 1))
    assert game.unit("11").wreck


@rule("v-energy-screen")
def test_an_energy_screen_stops_a_hit_on_five_or_more():
    game = tanks([], ["energy screen"])
    game.fire(d6(6), d6(5, 4), d6(1, 2))
    assert len(game.facts("penetration", "power")) == 1


@rule("v-reactive-armour")
def test_reactive_armour_stops_only_missiles_on_four_or_more():
    game = tanks([], ["reactive armour"], "missile launcher")
    game.fire(d6(3), d6(4))
    assert game.facts("penetration", "power") == []
    game = tanks([], ["reactive armour"])
    game.fire(d6(3), d6(1, 2))
    assert game.facts("penetration", "power") == [2]


@rule("v-cybertank")
def test_a_cybertank_shrugs_off_two_system_hits_and_never_tests_morale():
    game = tanks([], ["cybertank"])
    game.fire(d6(6), d6(3, 1, 2), d6(3, 1, 2))
    game.order("11", "move", to="north 2")
    game.next_turn()
    game.fire(d6(4), d6(6, 1, 2))
    assert game.unit("11").wreck
    assert "carries no one" in mistakes([vehicle(30, 45, seats=4, traits=["cybertank"])])


@rule("v-jump-jets")
def test_a_walker_jumps_ten_inches_over_six_of_height_and_not_onto_troops():
    def walker(height, red=FAR):
        block = area("building", 0, 46, 54, 47.5, height=height)
        return Field([vehicle(30, 50, mobility="walk", traits=["jump jets"])], red, block)

    assert (walker(2).reach("leap"), walker(3).reach("leap")) == (10, 2)
    assert walker(2, [squad(30, 37)]).reach("leap") == 8
    assert "not a walker" in mistakes([vehicle(30, 45, traits=["jump jets"])])


@rule("v-close-in-defense")
def test_close_in_defense_blasts_all_the_troops_within_four_inches():
    blue = [vehicle(30, 40, traits=["close in defense"]), squad(34, 40), squad(24.5, 40)]
    game = Field(blue, [squad(30, 36)])
    game.order("1", "canister", d6(1, 2), saved(1), d6(1, 1))
    assert game.facts("strike", "unit") == ["2", "11"]


@rule("v-close-in-defense")
def test_it_goes_off_when_an_assault_reaches_the_vehicle():
    game = Field(
        [squad(30, 36, 1, anti_tank_grenades=True)], [vehicle(30, 28, traits=["close in defense"])]
    )
    game.order("1", "assault", d6(4), d6(1, 2), killed(1))
    assert (game.unit("1").fate, game.facts("penetration", "power")) == ("destroyed", [])


@rule("shock")
def test_a_shock_vehicle_kills_on_four_and_the_survivors_strike_back():
    game = Field(
        [vehicle(30, 40, traits=["shock"], armour="MBT")],
        [squad(30, 30, 4, anti_tank_grenades=True)],
    )
    game.order("1", "shock", d6(4, 6, 3), d6(1, 2, 1, 2))
    assert (game.fit("11"), game.facts("penetration", "armour")) == (2, [9, 9])


@rule("v-jump-jets", "bogging")
def test_a_walker_does_not_bog_down_in_ground_that_it_jumps_over():
    walker = vehicle(30, 50, mobility="walk", traits=["jump jets"])
    game = Field([walker], FAR, area("rough", 0, 43, 54, 48), options={"bogging": True})
    game.order("1", "leap", to="north 10")
    assert (game.tests, game.at("1")) == ([], (30, 40))


@rule("v-cybertank")
def test_a_cybertank_is_killed_outright_as_any_vehicle_is():
    game = tanks([], ["cybertank"])
    game.fire(d6(3), d6(3, 2, 2))
    assert game.unit("11").wreck


@rule("v-close-in-defense")
def test_a_vehicle_that_is_out_of_action_fires_no_canister_at_an_assault():
    game = Field(
        [squad(30, 36, 1, anti_tank_grenades=True)], [vehicle(30, 28, traits=["close in defense"])]
    )
    game.unit("11").hull.disabled = True
    game.order("1", "assault", d6(4), d6(1, 2))
    assert game.facts("strike", "unit") == []
