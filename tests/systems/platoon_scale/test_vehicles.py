"""Vehicles, mechs and their passengers."""

import pytest

from campaign.systems.platoon_scale.rules import combat, movement
from tests.systems.platoon_scale.field import BLUE_FIRST, STEADY, Field, armed, hero, squad, vehicle
from tests.trial import BLUE, RED, area

FAR = squad(46, 2)
SWAMP = area("rough", 0, 30, 48, 36)
ACID = area("field", 0, 30, 48, 36, dangerous=True)
TANK = "heavy tank"


def gunner(x, y, *weapons):
    return squad(x, y, 0, "", *map(armed, weapons or ["rail gun"]))


def carried(*more, **keys):
    riders = {"aboard": "Alpha", "figures": [{"count": 2}]}
    return Field([vehicle(10, 40, "carrier"), riders, *more], [gunner(10, 20)], **keys)


@pytest.mark.rule("vehicle-move")
@pytest.mark.parametrize(("far", "shoots"), [(8, True), (9, False), (16, False)])
def test_a_vehicle_drives_eight_and_shoots_or_sixteen(far, shoots):
    game = Field([vehicle(10, 40)], [squad(20, 20)])
    assert "can go 16" in game.refusal(unit="1", action="move", to="north 17")
    game.move("1", f"north {far}")
    game.skip()

    assert (game.decision.side == BLUE) is shoots


@pytest.mark.rule("vehicle-pivot")
@pytest.mark.parametrize(
    ("far", "face", "cost"),
    [(2, "north-east", 2), (2, "south-east", 4), (4, "east", 4), (3, "east", 5)],
)
def test_each_two_inches_driven_earn_45_degrees_and_two_more_buy_90(far, face, cost):
    game = Field([vehicle(10, 40)], [FAR])
    game.move("1", f"north {far}", face=face)

    assert game.unit("1").go.used == cost


@pytest.mark.rule("vehicle-pivot", "aimed-fire")
def test_turning_on_the_spot_is_a_move():
    game = Field([vehicle(10, 40)], [FAR])
    game.act("1", "pivot", face="south")

    assert (game.unit("1").facing, game.unit("1").go.used, game.unit("1").go.moved) == (
        180,
        4,
        True,
    )
    assert (movement.turning_cost(360), movement.turning_cost(361)) == (8, 10)


@pytest.mark.rule("vehicle-difficult")
def test_a_tank_that_is_stuck_moves_again_only_after_a_turn_in_which_it_does_not_fire():
    game = Field([vehicle(10, 40, TANK)], [squad(10, 14, 0, "", armed("none"))], SWAMP)
    game.move("1", "north 6", "2")
    assert game.at("1") == (10, 35.9)
    for _ in range(2):
        game.stand_still().fire("1", "11", "1 1 1 1; 10 10", BLUE_FIRST)
        assert "stuck" in game.refusal(unit="1", action="move", to="south 2")
    game.stand_still().answer("fire", BLUE_FIRST, unit="1", target="hold")

    assert game.battle.turn == 4
    assert "move" in game.choices("action", unit="1")


@pytest.mark.rule("vehicle-difficult")
@pytest.mark.parametrize(
    ("dice", "status", "y"),
    [
        ("4", [], 34),
        ("3", ["Stuck"], 35.9),
        ("1 2", ["Stuck"], 35.9),
        ("1 1", ["Immobilized"], 35.9),
    ],
)
def test_difficult_terrain_catches_a_vehicle_where_it_enters(dice, status, y):
    game = Field([vehicle(10, 40, TANK)], [FAR], SWAMP)
    game.move("1", "north 6", dice)

    assert (game.unit("1").status, game.at("1")) == (status, (10, y))


@pytest.mark.rule("vehicle-difficult")
def test_a_stuck_vehicle_digs_out_unless_it_is_told_to_fire_and_cannot_turn_its_hull():
    game = Field([vehicle(10, 40, TANK)], [squad(20, 38)], SWAMP, pace="post")
    game.answer("planning", unit="1", action="move", to="north 6", target="hold")
    game.answer("planning", "2", unit="pass")
    game.skip()
    assert not game.unit("1").stuck

    game = Field([vehicle(10, 40, TANK)], [squad(20, 38)], SWAMP)
    game.move("1", "north 6", "2")
    game.skip()
    assert game.page(unit="1").field.default == "hold"
    assert "not a choice" in game.refusal(unit="1", target="11", swing="hull")


@pytest.mark.rule("vehicle-dangerous")
@pytest.mark.parametrize(
    ("dice", "status"),
    [
        ("4", []),
        ("3", ["Immobilized"]),
        ("1 2", ["Immobilized"]),
        ("1 1 4", ["Immobilized", "Sights hit"]),
        ("1 1 5", ["Immobilized", "Breached"]),
    ],
)
def test_dangerous_terrain_immobilizes_a_vehicle_and_two_ones_damage_it(dice, status):
    game = Field([vehicle(10, 40)], [FAR], ACID)
    game.move("1", "north 8", dice)

    assert game.unit("1").status == status


@pytest.mark.rule("vehicle-dangerous")
def test_a_vehicle_immobilized_in_dangerous_terrain_rolls_each_turn_with_its_penalties():
    game = Field([vehicle(10, 40), squad(2, 46)], [FAR], ACID)
    game.move("1", "north 8", "2")
    for dice in ("4", "3 2", "4 7"):
        assert not game.unit("1").fate
        game.skip()
        game.skip(BLUE_FIRST, dice)

    assert game.unit("1").fate == "destroyed"


@pytest.mark.rule("skimmers-fliers")
def test_a_skimmer_ignores_difficult_terrain_and_is_caught_in_dangerous_on_one_or_two():
    game = Field([vehicle(10, 40, "skimmer")], [FAR], SWAMP)
    game.move("1", "north 16")
    assert game.at("1") == (10, 24)
    for die, caught in (("3", False), ("2", True)):
        game = Field([vehicle(10, 40, "skimmer")], [FAR], ACID)
        game.move("1", "north 8", die)
        assert game.unit("1").immobilized is caught


@pytest.mark.rule("skimmers-fliers")
def test_a_flier_ignores_all_terrain_and_cannot_be_charged():
    game = Field([vehicle(10, 40, "gunship")], [squad(10, 20)], ACID, area("river", 0, 26, 48, 29))
    game.move("1", "north 16")

    assert "no enemy in reach" in game.refusal(unit="11", action="charge")


@pytest.mark.rule("penetration", "vehicle-profile")
@pytest.mark.parametrize(
    ("die", "result"),
    [
        (3, "none"),
        (4, "immobilized"),
        (5, "sights-hit"),
        (6, "breached"),
        (7, "killed"),
        (8, "explodes"),
        (10, "explodes"),
    ],
)
def test_damage_goes_by_how_far_the_score_is_above_the_armor(die, result):
    game = Field([gunner(10, 30)], [vehicle(10, 20), squad(30, 30)]).stand_still()
    game.fire("1", "11", f"9; {die}", "10 10" * (die < 7))

    assert game.facts("penetration", "result") == [result]
    assert bool(game.unit("11").wreck) is (die >= 7)


@pytest.mark.rule("penetration", "vehicle-profile")
@pytest.mark.parametrize(("x", "result"), [(20, "immobilized"), (20.5, "breached")])
def test_a_tank_is_hit_on_its_front_within_45_degrees(x, result):
    game = Field([gunner(x, 30)], [vehicle(10, 20, TANK)]).stand_still()
    game.fire("1", "11", "9; 10; 10 10")

    assert game.facts("penetration", "result") == [result]


@pytest.mark.rule("penetration", "naturals")
def test_a_ten_does_not_always_penetrate_and_a_vehicle_that_is_safe_takes_no_test():
    game = Field([squad(10, 30, 1)], [vehicle(10, 20, TANK)]).stand_still()
    game.fire("1", "11", "9; 10")
    assert game.facts("penetration", "result") == ["none"]

    game = Field([gunner(10, 30, "big")], [vehicle(10, 20)], weapons={"big": {"ap": 12}})
    game.stand_still().fire("1", "11", "9; 1", STEADY)
    assert game.facts("penetration", "result") == ["none"]


@pytest.mark.rule("penetration", "cover")
def test_cover_adds_to_armor_a_breach_helps_the_next_hit_and_hit_sights_spoil_shooting():
    blue = [gunner(10, 30, "rail gun", "rail gun")]
    game = Field(blue, [vehicle(10, 20)], area("foliage", 8, 18, 12, 22)).stand_still()
    game.fire("1", "11", "9 9; 7 4; 10 10")
    assert game.facts("penetration", "result") == ["breached", "sights-hit"]
    game.fire("11", "1", "6 5 5; 10; 10 10", BLUE_FIRST)

    assert game.facts("hits", "hits") == [1]


@pytest.mark.rule("penetration")
@pytest.mark.parametrize("kind", ["buggy", "strider"])
def test_an_explosion_hits_all_but_vehicles_within_four_inches(kind):
    red = [vehicle(10, 20), squad(14, 20, 2), squad(5.5, 20), vehicle(10, 17, kind)]
    game = Field([gunner(10, 30)], red).stand_still()
    game.fire("1", "11", "9; 8; 7 8")

    assert [game.pips(unit) for unit in ("12", "13", "14")] == [1, 5, 1]


@pytest.mark.rule("vehicle-shooting")
def test_a_vehicle_splits_its_fire_and_its_turret_turns_no_more_than_it_must():
    game = Field([vehicle(20, 30, TANK)], [squad(30, 30), squad(20, 20)]).stand_still()
    game.fire("1", "11", "1; 10 10; 1 1 1; 10 10", swing="turret", gun2="12")

    assert game.shots == ["1>11", "1>12"]
    assert (game.unit("1").facing, game.unit("1").hull.turrets) == (0, (45, None))


@pytest.mark.rule("vehicle-shooting", "aimed-fire")
def test_a_hull_turns_to_fire_for_free_but_nothing_reaches_past_135_degrees():
    game = Field([vehicle(20, 30, TANK)], [squad(30, 40), squad(19, 40)]).stand_still()
    assert "No weapon" in game.refusal(unit="1", target="12")
    game.fire("1", "11", "4 1 1 1; 10; 10 10")

    assert (game.unit("1").facing, game.facts("hits", "hits")) == (90, [1])


@pytest.mark.rule("vehicle-shooting")
def test_only_a_vehicle_with_a_weapon_in_its_hull_pivots_to_fire():
    game = Field([vehicle(20, 30), vehicle(20, 34, TANK)], [squad(30, 30)]).stand_still()

    assert "not a choice" in game.refusal(unit="1", target="11", swing="face")
    assert "face" in game.choices("swing", unit="2", target="11")


@pytest.mark.rule("penetration")
def test_the_hits_that_a_vehicle_stops_are_told_together():
    game = Field([squad(10, 30, 3)], [vehicle(10, 20, TANK)]).stand_still()
    game.fire("1", "11", "9 9 9; 4 10 2")

    assert "11 Kite stops 3 hits. D10 against front armor 14: 4 10 2 → no damage." in game.log


@pytest.mark.rule("ramming")
def test_both_vehicles_in_a_ram_strike_at_once_and_the_rammer_is_hit_on_its_front():
    game = Field([vehicle(10, 30)], [vehicle(10, 20, facing="east"), FAR])
    game.charge("1", "11")
    game.skip("7; 6", STEADY, BLUE_FIRST)

    assert game.facts("penetration", "result") == ["killed", "immobilized"]


@pytest.mark.rule("run-down")
@pytest.mark.parametrize(("dice", "left"), [("7; 5; 1 1", 8), ("5; 5", 10), ("1; 10", 10)])
def test_troops_who_are_run_down_save_by_the_difference_and_cannot_hurt_the_vehicle(dice, left):
    game = Field([vehicle(10, 30)], [squad(10, 20, 10)])
    game.charge("1", "11")
    game.skip(dice, STEADY, BLUE_FIRST)

    assert (game.pips("11"), game.unit("1").status) == (left, [])
    assert "move" in game.choices("action", unit="1")


@pytest.mark.rule("assault-vehicle")
def test_each_figure_hits_a_vehicle_once_at_its_ap_plus_one_with_no_cover():
    blue = [squad(16, 20, 1, "trooper", hero("trooper", close_ap=3), armed("rail gun"))]
    game = Field(blue, [vehicle(10, 20, TANK)], area("rubble", 8, 18, 11, 22))
    game.charge("1", "11")
    game.skip("7 10 10", STEADY, STEADY, BLUE_FIRST)

    assert game.facts("penetration", "result") == ["immobilized", "sights-hit", "none"]


@pytest.mark.rule("mechs")
def test_a_mech_walks_saves_and_fires_all_round_with_every_weapon():
    game = Field([vehicle(10, 36, "strider")], [squad(10, 44, 2), FAR], SWAMP)
    assert "too slow" in game.refusal(unit="1", action="move", to="north 5")
    game.move("1", "north 2")
    game.stand_still().fire("1", "11", "1 1 1 1; 10 10")
    game.fire("11", "1", "9 9; 4 3", STEADY, BLUE_FIRST)

    assert game.unit("1").figures[0].hurt == 1


@pytest.mark.rule("mechs")
def test_a_mech_fights_as_infantry_and_rolls_for_dangerous_terrain_as_a_vehicle():
    game = Field([vehicle(10, 26, "strider")], [squad(10, 20, 2)])
    game.charge("1", "11")
    game.skip("5; 1 1 6; 1", STEADY, STEADY, BLUE_FIRST)
    assert game.facts("scores", "scores") == [[10, 9]]

    game = Field([vehicle(10, 26, "strider")], [vehicle(10, 20), FAR])
    game.charge("1", "11")
    game.skip("6", STEADY, BLUE_FIRST)
    assert game.facts("penetration", "result") == ["killed"]

    game = Field([vehicle(10, 38, "strider")], [FAR], ACID)
    game.move("1", "north 4", "3")
    assert game.unit("1").immobilized


@pytest.mark.rule("transport")
def test_troops_get_out_of_a_halted_vehicle_and_move_and_it_must_then_stay():
    game = carried()
    game.move("2", "east 4", door="right")

    assert game.at("2") == (16.1, 40)
    assert "cannot move" in game.refusal(unit="1", action="move", to="north 2")


@pytest.mark.rule("transport", "aimed-fire")
@pytest.mark.parametrize(("far", "shooters"), [(4, ["1", "2"]), (8, ["1"])])
def test_troops_who_get_out_of_a_moving_vehicle_cannot_move_and_shoot_only_after_four(
    far, shooters
):
    game = carried()
    game.move("1", f"north {far}")
    assert game.choices("action", unit="2") == ["disembark", "fire"]
    game.act("2", "disembark")

    assert game.unit("2").go.moved
    assert game.stand_still().ready == shooters


@pytest.mark.rule("transport")
def test_troops_cannot_get_out_after_more_than_eight_inches():
    game = carried()
    game.move("1", "north 9")

    assert "not a choice" in game.refusal(unit="2", action="disembark")


@pytest.mark.rule("transport")
def test_troops_board_only_a_vehicle_that_stays_still_and_has_room():
    game = carried(squad(14, 40, 6), squad(6, 40, 7))
    assert "embark" not in game.choices("action", unit="4")
    game.act("3", "embark")
    assert game.unit("3").aboard == "1"
    assert "move" not in game.choices("action", unit="1")

    game = carried(squad(14, 40, 6))
    game.move("1", "north 1")
    assert "embark" not in game.choices("action", unit="3")


@pytest.mark.rule("transport")
def test_passengers_cannot_be_shot_at_and_save_and_test_when_their_vehicle_dies():
    game = carried().stand_still()
    game.skip()
    assert (game.decision.side, game.choices("target", unit="11")) == (RED, ["1", "hold"])
    game.fire("11", "1", "9; 9; 7 8; 8 8 1", "9 1")

    assert (game.pips("2"), game.facts("suppression", "result")) == (1, ["shaken"])
    assert game.unit("2").position


@pytest.mark.rule("transport", "control-zone")
def test_passengers_thrown_from_a_wreck_are_not_put_into_a_fight():
    riders = {"aboard": "Alpha", "figures": [{"count": 1}]}
    game = Field([vehicle(10, 30, "carrier"), riders], [gunner(10, 36)])
    game.skip()
    game.charge("11", "1", "6; 10", STEADY, STEADY, BLUE_FIRST)

    assert game.unit("1").fate == "destroyed"
    assert game.unit("2").gap_to(game.unit("11")) >= 1


def test_a_plan_knows_how_far_a_vehicle_will_have_carried_its_passengers():
    game = carried(pace="post")
    game.answer("planning", unit="1", action="move", to="north 6", target="hold")
    assert game.choices("action", unit="2") == ["disembark", "fire"]
    game.answer("planning", unit="2", action="disembark")
    game.answer("planning", unit="pass")

    assert game.at("2") == (10, 36.1)


@pytest.mark.rule("vehicle-shooting")
def test_a_turret_takes_two_turns_to_come_round_to_the_rear():
    game = Field([vehicle(20, 30)], [squad(20, 40, 0, "", armed("none"))]).stand_still()
    game.fire("1", "turn", BLUE_FIRST, swing="turret")
    game.stand_still().fire("1", "11", "1 1 1; 10 10", BLUE_FIRST)

    assert (game.shots, game.unit("1").facing) == (["1>11"], 0)


@pytest.mark.rule("ramming")
def test_a_rammer_has_given_up_its_shot_even_if_its_victim_drives_off():
    game = Field([vehicle(10, 26)], [vehicle(10, 20, facing="north")])
    game.charge("1", "11")
    game.move("11", "north 4")

    assert (game.asking, game.decision.side) == ("fire", RED)


@pytest.mark.rule("ramming")
def test_vehicles_that_are_left_touching_do_not_ram_again():
    game = Field([vehicle(10, 30)], [vehicle(10, 20)])
    game.charge("1", "11")
    game.skip("1; 1", STEADY, STEADY, BLUE_FIRST)
    game.skip()
    game.skip(BLUE_FIRST)

    assert (game.battle.turn, game.facts("fight", "unit")) == (3, [])


@pytest.mark.rule("broken", "assault-vehicle")
def test_broken_troops_do_not_attack_a_vehicle_that_they_touch():
    game = Field([squad(10, 22.1)], [vehicle(10, 20)])
    troops, buggy = game.unit("1"), game.unit("11")
    assert combat.matched(troops, buggy) == ("assault", troops, buggy)
    troops.broken = True

    assert combat.matched(troops, buggy) is None


@pytest.mark.rule("skimmers-fliers")
def test_a_flier_is_seen_over_terrain_has_no_cover_and_is_never_in_combat():
    wood, rubble = area("woods", 0, 24, 20, 26), area("rubble", 8, 18, 12, 22)
    blue = [gunner(10, 30), squad(12.1, 20)]
    game = Field(blue, [vehicle(10, 20, "gunship")], wood, rubble).stand_still()
    assert game.ready == ["1", "2"]
    game.fire("1", "11", "9; 4; 10 10")
    assert game.facts("penetration", "result") == ["immobilized"]
    game.skip()

    assert game.ready == ["11"]


@pytest.mark.rule("mechs", "vehicle-dangerous")
def test_a_mech_that_is_breached_saves_two_worse():
    game = Field([vehicle(10, 38, "strider")], [squad(10, 20, 2)], ACID)
    game.move("1", "north 4", "1 1 5")
    game.stand_still().skip()
    game.fire("11", "1", "9 9; 6 5", STEADY, BLUE_FIRST, "4")

    assert game.unit("1").figures[0].hurt == 1


@pytest.mark.rule("vehicle-shooting")
@pytest.mark.parametrize(("state", "swings"), [("", ["face", "turret"]), ("2", ["turret"])])
def test_a_tank_with_the_enemy_behind_it_turns_its_hull_only_if_it_can_move(state, swings):
    game = Field([vehicle(10, 36.5, TANK)], [squad(10, 46)], SWAMP)
    if state:
        game.move("1", "north 2", state)
    game.stand_still()

    offered = game.page(unit="1", target="turn").answers[-1].field.options
    assert [option.key for option in offered] == swings


@pytest.mark.rule("vehicle-difficult", "vehicle-pivot")
def test_a_vehicle_that_is_caught_does_not_make_the_turn_that_was_to_end_its_move():
    game = Field([vehicle(10, 40, TANK)], [FAR], SWAMP)
    game.move("1", "north 6", "2", face="east")

    assert game.unit("1").facing == 0


@pytest.mark.rule("overwatch", "vehicle-shooting")
def test_a_vehicle_on_overwatch_turns_its_turret_to_fire():
    game = Field([vehicle(10, 30)], [squad(20, 30), FAR])
    game.act("1", "overwatch")
    game.move("11", "east 2", "1 1 1; 10 10")

    assert (game.shots, game.unit("1").hull.turrets) == (["1>11"], (45,))


@pytest.mark.rule("vehicle-shooting")
def test_a_weapon_whose_target_another_has_destroyed_does_not_fire():
    game = Field([vehicle(20, 30, TANK)], [vehicle(20, 20), squad(23, 20, 1), FAR]).stand_still()
    game.fire("1", "11", "9; 10; 1", BLUE_FIRST, gun2="12")

    assert (game.shots, game.unit("12").fate) == (["1>11"], "destroyed")


def test_the_card_of_a_vehicle_shows_its_armor_as_it_is_now_and_where_its_turret_points():
    game = Field([vehicle(20, 30)], [gunner(30, 30)]).stand_still()
    game.fire("1", "11", "1 1 1; 10 10")
    game.fire("11", "1", "9; 4; 10 10", BLUE_FIRST)
    card = " ".join(game.unit("1").details())

    assert "Armor 6, flank 4" in card
    assert "points 45° right" in card
