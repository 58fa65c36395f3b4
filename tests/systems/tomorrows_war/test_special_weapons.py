"""Advanced support weapons, short arms, flamethrowers, mortars and silenced fire."""

import pytest

from campaign.systems.tomorrows_war.scenario import Scenario
from tests.systems.tomorrows_war.fortune import NO_ANSWER, duel, raced, told
from tests.systems.tomorrows_war.skirmish import (
    FAILS,
    FIRST_MAN,
    LAST_MAN,
    PASSES,
    RED,
    area,
    fails,
    gunner,
    line,
    stands,
    team,
    volley,
)
from tests.systems.tomorrows_war.specialists import (
    MISSES,
    SPOTS,
    attacks,
    dice,
    foe,
    hand_to_hand,
    having,
    off,
    versus,
    wounds,
)

SMART, LASER = gunner("smart gun"), gunner("support laser")
GAUSS, PLASMA = gunner("support gauss gun"), gunner("plasma gun")
FLAMER, MORTAR = gunner("flamethrower"), gunner("light mortar")
WALL = line("wall", 6, 14, 15.2)
HOUSE = area("building", 7, 11, 13, 17, name="House")
CARRIER = {"at": (10, 14), "vehicle": "Ox Carrier", "tech": 1, "facing": "south"}


def crew(weapon, inches=20, **more):
    """Return a Weapon Team of two."""
    return having("weapon-team", at=off(inches), figures=[weapon], size=2, **more)


@pytest.mark.rule("wpn.advanced")
@pytest.mark.parametrize(
    ("weapon", "expected"),
    [
        (gunner("GPMG"), "6D8 v 6D8"),
        (SMART, "7D8 v 6D8"),
        (GAUSS, "7D8 v 6D8"),
        (LASER, "6D8 v 6D8"),
        (PLASMA, "6D8 v 5D8"),
    ],
)
def test_with_its_unit_each_technology_has_one_effect(weapon, expected):
    assert dice(having(figures=[weapon]), None, WALL) == expected


@pytest.mark.rule("wpn.advanced", "ex.adv-pooled")
@pytest.mark.parametrize(("inches", "firepower"), [(12, "9D8"), (12.5, "8D8")])
def test_a_laser_and_an_energy_weapon_give_half_as_much_range_again_and_pierce_a_die(
    inches, firepower
):
    game = versus(having(at=off(inches), figures=[LASER, PLASMA]), foe(armour="light"))
    game.fire("1", "11", volley(firepower, "5D8"))
    assert "-1 pierced by plasma gun" in told(game)


@pytest.mark.rule("wpn.advanced")
def test_two_weapons_of_one_technology_have_its_effect_once():
    assert dice(having(figures=[GAUSS, GAUSS])) == "9D8 v 5D8"


@pytest.mark.rule("wpn.advanced")
def test_a_light_weapon_gains_nothing_by_its_technology():
    light = [{"name": "gauss SAW", "weight": "light", "ap": 1, "kind": "gauss"}]
    assert dice(having(figures=[gunner("gauss SAW")]), weapons=light) == "5D8 v 5D8"


@pytest.mark.rule("wpn.advanced")
def test_an_energy_weapon_pierces_only_what_cover_and_armour_there_is():
    assert dice(having(figures=[PLASMA]), scrub=False) == "7D8 v 4D8"


@pytest.mark.rule("wpn.advanced")
@pytest.mark.parametrize(
    ("weapon", "by_level"),
    [
        (SMART, ["7D8 v 8D8", "7D8 v 8D8", "7D8 v 8D8"]),
        (LASER, ["7D8 v 8D8", "7D8 v 8D8", "8D8 v 8D8"]),
        (GAUSS, ["7D8 v 8D8", "7D8 v 7D8", "7D8 v 7D8"]),
        (PLASMA, ["7D8 v 8D8", "7D8 v 7D8", "7D8 v 6D8"]),
    ],
)
def test_in_a_weapon_team_the_effects_add_up_with_tech_level(weapon, by_level):
    found = [dice(crew(weapon, 30, tech=n), foe(armour="hard", tech=n), WALL) for n in (1, 2, 3)]
    assert found == by_level


@pytest.mark.rule("wpn.advanced")
def test_a_gunner_who_fires_by_himself_has_the_effects_of_a_team():
    game = versus(having(at=off(30), figures=[LASER]))
    game.fire("1", "11", volley("4D8", "5D8"), mode="gunners")
    assert "Optimum Range" in told(game)


@pytest.mark.rule("wpn.advanced")
@pytest.mark.parametrize(("weapon", "rating"), [(SMART, 1), (GAUSS, 2), (LASER, 1)])
def test_at_tech_level_three_ballistic_and_gauss_weapons_gain_a_point_of_at(weapon, rating):
    game = versus(having(figures=[weapon], size=1, tech=3), CARRIER | {"tech": 3})
    [attack] = attacks(game)
    assert attack.startswith(f"{rating + 1}D8 v ")  # Each has a die more for its technology.


@pytest.mark.rule("wpn.advanced")
@pytest.mark.parametrize(("weapon", "wins"), [(PLASMA, False), (GAUSS, True)])
def test_a_team_with_an_energy_weapon_reacts_at_minus_one(weapon, wins):
    game = versus(red=foe("weapon-team", figures=[weapon], size=2))
    shots = [volley("8D8" if wins else "7D8", "4D8")]
    assert raced(game, "D8: 2 4", *shots) is wins


@pytest.mark.rule("wpn.close")
@pytest.mark.parametrize(("inches", "firepower"), [(10, "9D10"), (10.5, "4D6")])
def test_smgs_have_a_die_each_within_optimum_range_and_roll_d6_beyond_it(inches, firepower):
    assert dice(having("smgs", at=off(inches), quality=10)) == f"{firepower} v 5D8"


@pytest.mark.rule("wpn.close")
def test_a_gunner_keeps_his_own_dice_among_smgs():
    assert dice(having("smgs", figures=[gunner("SAW")])) == "2D8+3D6 v 5D8"


@pytest.mark.rule("wpn.close")
@pytest.mark.parametrize(("die", "firepower"), [(10, "5D8"), (8, "5D6"), (6, "5D6")])
def test_pistols_fire_on_a_smaller_die(die, firepower):
    assert dice(having("pistols", at=off(6), quality=die)) == f"{firepower} v 5D8"


@pytest.mark.rule("wpn.close")
def test_pistols_cannot_fire_beyond_optimum_range():
    game = versus(having("pistols", at=off(8.5)))
    assert "nothing that can harm" in game.refusal(unit="1", action="fire", target="11")


@pytest.mark.rule("wpn.close", "attr.claws")
@pytest.mark.parametrize(
    "arms", [["smgs"], ["pistols"], ["blades"], ["natural-weapons"], ["smgs", "blades"]]
)
def test_a_close_assault_weapon_is_one_more_die_for_each_figure_in_a_melee(arms):
    game = hand_to_hand(having(*arms, at=off(8)), None, volley("8D8", "4D8", 4), "D6: 2 2 2 2")
    assert game.battle.find("11") is None


@pytest.mark.rule("wpn.close")
def test_blades_do_nothing_for_fire():
    assert dice(having("blades", at=off(5))) == "5D8 v 5D8"


def torch(inches=7, **more):
    return having(at=off(inches), figures=[FLAMER], size=1, **more)


@pytest.mark.rule("wpn.flame")
def test_a_flamethrower_attacks_by_itself_with_six_dice_and_no_range_or_team_bonus():
    assert dice(having(at=off(8), figures=[FLAMER])) == "6D8 v 4D8, 4D8 v 5D8"
    assert dice(crew(FLAMER, 5)) == "6D8 v 4D8, 2D8 v 3D8"


@pytest.mark.rule("wpn.flame")
def test_beyond_eight_inches_its_bearer_is_a_rifleman():
    assert dice(having(at=off(8.5), figures=[FLAMER])) == "4D8 v 5D8"


@pytest.mark.rule("wpn.flame")
@pytest.mark.parametrize(("inches", "flames"), [(12, ["10D8 v 4D8"]), (12.5, [])])
def test_a_vehicles_flamer_has_ten_dice_to_twelve_inches(inches, flames):
    design = {"name": "Torch", "size": "light", "weapons": ["mounted flamer"]}
    game = versus({"at": off(inches), "vehicle": "Torch"}, vehicles=[design])
    assert attacks(game) == flames


@pytest.mark.rule("wpn.flame")
def test_only_basic_defense_counts_against_flame():
    assert dice(torch(), foe("powered-armour", "strong-stimulants"), WALL) == "6D8 v 4D8"


@pytest.mark.rule("wpn.flame")
def test_flame_intimidates_and_a_failed_check_after_it_is_a_pull_back_even_with_no_hits():
    game = versus(torch())
    game.fire("1", "11", stands("4D10"), volley("6D8", "4D8"), fails("4D10"))
    assert game.facts("morale", "result") == ["stands", "must Pull Back"]


@pytest.mark.rule("wpn.flame")
@pytest.mark.parametrize(("face", "left"), [(5, 3), (6, 4)])
def test_a_burned_man_dies_unless_he_rolls_a_six(face, left):
    game = versus(torch(), foe("advanced-first-aid"))
    game.fire("1", "11", stands("4D10"), volley("6D8", "4D8", 1), LAST_MAN, stands("3D10"))
    game.next_turn(f"D6: {face}", *[PASSES] * (face < 6))
    assert wounds(game, "11") == ["none"] * left


@pytest.mark.rule("wpn.flame")
def test_a_unit_with_a_flamethrower_checks_its_morale_whenever_it_is_shot_at():
    game = versus(red=foe(figures=[FLAMER], confidence="high"))
    game.fire("1", "11", fails("4D10"), volley("4D8", "5D6"))
    assert game.facts("morale", "result") == ["is Pinned"]


@pytest.mark.rule("wpn.flame")
def test_the_tank_of_a_bearer_who_is_hit_bursts_on_a_one_as_flame_of_8d6():
    hit = (stands("4D10"), volley("4D8", "5D8", hits=1))
    game = versus(red=foe(figures=[FLAMER]))
    game.fire("1", "11", *hit, FIRST_MAN, "D6: 1", volley("8D6", "3D8", 2), "D6: 6", fails("2D10"))
    assert wounds(game, "11") == ["down", "none", "none", "down"]
    assert game.facts("morale", "result")[-1] == "must Pull Back"
    assert not any(figure.weapon for figure in game.unit("11").figures)

    for victim in (f"{FIRST_MAN}; D6: 2", LAST_MAN):
        game = versus(red=foe(figures=[FLAMER]))
        game.fire("1", "11", *hit, victim, stands("3D10"))
        assert len(game.unit("11").fighters) == 3


@pytest.mark.rule("wpn.flame")
@pytest.mark.parametrize(
    ("fortified", "rolls", "burns"),
    [(0, ["D6: 4"], True), (1, ["D6: 4"], True), (0, ["D6: 3"], False), (2, [], False)],
)
def test_a_building_catches_on_four_unless_it_is_well_fortified(fortified, rolls, burns):
    game = versus(torch(), None, HOUSE | {"fortified": fortified})
    game.fire("1", "11", stands("4D10"), volley("6D8", "4D8"), *rolls, stands("4D10"))
    assert (game.unit("11").at[1] < 11) is burns

    game.next_turn()
    if burns:
        assert game.refusal(unit="1", action="move", to="north 5")


@pytest.mark.rule("wpn.flame")
@pytest.mark.parametrize(
    ("rolls", "burns"), [(["D6: 2"], False), (["D6: 1", PASSES], False), (["D6: 1", FAILS], True)]
)
def test_against_a_vehicle_flame_has_a_die_fewer_and_may_set_it_alight(rolls, burns):
    game = versus(torch(), CARRIER)
    game.fire("1", "11", volley("5D8", "3D8"), *rolls)
    assert (game.unit("11").hull is None) is burns


@pytest.mark.rule("wpn.flame", "mount.rules")
@pytest.mark.parametrize("unit", [{"figures": [FLAMER]}, {"traits": ["cavalry"]}])
def test_untrained_troops_can_be_neither_flamers_nor_cavalry(unit):
    given = team(10, 30, *unit.get("figures", ()), traits=unit.get("traits", []), quality=6)
    sides = [
        {"name": "Blue", "edge": "south", "units": [given | {"name": "Alpha"}]},
        {"name": "Red", "edge": "north", "units": [foe(name="Kite")]},
    ]
    keys = {"system": "tomorrows-war", "title": "Green", "turns": 1, "sides": sides}
    plan = Scenario.model_validate(keys | {"table": {"width": 48, "depth": 48}})
    assert "too poorly trained" in " ".join(map(str, plan.problems()))


@pytest.mark.rule("wpn.mortar")
@pytest.mark.parametrize(
    ("weapon", "inches", "firepower"),
    [("light", 18, "2D8"), ("light", 18.5, "7D8"), ("medium", 24, "2D8"), ("medium", 25, "8D8")],
)
def test_inside_its_no_fire_zone_a_mortar_team_has_only_small_arms(weapon, inches, firepower):
    assert dice(crew(gunner(f"{weapon} mortar"), inches)).startswith(f"{firepower} v")


@pytest.mark.rule("wpn.mortar")
def test_a_heavy_mortar_never_fires_on_the_table():
    heavy = [{"name": "heavy mortar", "weight": "heavy", "ap": 6, "kind": "mortar"}]
    assert dice(crew(gunner("heavy mortar"), 33), weapons=heavy) == "2D8 v 3D8"


@pytest.mark.rule("wpn.mortar")
def test_a_mortar_fires_on_what_it_sees_with_no_request():
    game = versus(crew(MORTAR))
    game.fire("1", "11", stands("4D10"), volley("7D8", "5D8"))
    assert game.shots == ["1>11"]


@pytest.mark.rule("wpn.mortar")
@pytest.mark.parametrize(("weapon", "wins"), [(MORTAR, False), (gunner("SAW"), True)])
def test_a_mortar_on_overwatch_has_no_bonus_to_its_test(weapon, wins):
    game = duel(blue=[having(figures=[weapon], size=2)], red=[foe(), team(30, 14)])
    game.order("1", "overwatch")
    game.end_phase()
    game.order("11", "move", to="north 2", **NO_ANSWER)
    shots = volley("3D8", "3D8") if wins else volley("2D8", "2D8")
    game.react("1", "D8: 2 3" if wins else "D8: 4 3", shots)
    assert ("+1 Overwatch" in told(game)) is wins


def assassins(inches, *traits):
    return versus(having("stealthy", "silenced", at=off(inches), hidden=True), foe(*traits))


@pytest.mark.rule("wpn.silenced")
def test_silenced_weapons_lose_a_die():
    assert dice(having("silenced")) == "3D8 v 4D8"


@pytest.mark.rule("wpn.silenced", "attr.stealthy")
def test_silenced_fire_from_beyond_optimum_range_cannot_be_answered_or_traced():
    game = assassins(9)
    game.order("1", "silent", volley("3D8", "4D8", hits=1), LAST_MAN, stands("3D10"), target="11")

    assert wounds(game, "11")[-1] == "down"
    assert "1" not in game.known_to(RED)
    assert "Alpha" not in told(game, RED)


@pytest.mark.rule("wpn.silenced")
def test_within_optimum_range_its_target_may_fire_back_only_if_it_spots_the_firer():
    game = assassins(8)
    game.order("1", "silent", volley("4D8", "5D8"), MISSES, target="11")
    assert "1" not in game.known_to(RED)

    game = assassins(8)
    game.order("1", "silent", volley("4D8", "5D8"), SPOTS, volley("5D8", "5D8"), target="11")
    assert game.shots[-1] == "11>1"


@pytest.mark.rule("wpn.silenced", "attr.sensors")
def test_advanced_sensors_can_trace_silenced_fire_at_any_range():
    game = assassins(30, "advanced-sensors")
    traced = "D10: 7; D8: 2"
    game.order("1", "silent", volley("3D8", "4D8"), traced, volley("4D8", "5D8"), target="11")
    assert game.shots[-1] == "11>1"


@pytest.mark.rule("wpn.silenced")
@pytest.mark.parametrize(("how", "seen"), [({}, False), ({"reaction": "fire"}, True)])
def test_a_silenced_reaction_cannot_be_interrupted_and_leaves_its_firer_hidden(how, seen):
    game = versus(red=foe("stealthy", "silenced", hidden=True), blue=having(at=off(14)))
    game.instruct("stance", RED, topic="react", order="ask")
    game.order("1", "move", to="south 1", **NO_ANSWER)
    game.react("11", *[PASSES] * seen, volley("3D8", "3D8"), **how)
    assert (game.facts("fire", "target"), "11" in game.known_to(0)) == (["1"], seen)
    assert ("Kite" in told(game, 0)) == seen


@pytest.mark.rule("wpn.silenced")
def test_support_weapons_cannot_be_silenced():
    unit = having("stealthy", "silenced", at=off(20), figures=[gunner("SAW")], hidden=True)
    game = versus(unit)
    game.order("1", "silent", volley("2D8", "3D8"), target="11")
    assert "1" not in game.known_to(RED)

    game = versus(unit)
    game.fire("1", "11", volley("4D8", "5D8"))
    assert "1" in game.known_to(RED)


@pytest.mark.rule("wpn.silenced")
def test_fear_of_an_unseen_firer_does_not_name_it():
    game = versus(having("stealthy", "silenced", "intimidating", hidden=True))
    game.order("1", "silent", stands("4D10"), volley("3D8", "4D8"), target="11")
    assert "Morale for" in told(game, RED)
    assert "Alpha" not in told(game, RED)


@pytest.mark.rule("wpn.flame")
def test_a_flamethrower_loses_no_dice_for_moving():
    game = versus(having(at=off(6), figures=[gunner("flamethrower")], size=1))
    game.unit("1").turn.moved = True
    assert attacks(game) == ["6D8 v 4D8"]
