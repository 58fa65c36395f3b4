"""The computer's choices with vehicles, fire support and special troops."""

import math

import pytest

from campaign.table import grid
from tests.systems.tomorrows_war.skirmish import Skirmish, area, gunner, team
from tests.systems.tomorrows_war.test_tactics import (
    advice,
    destination,
    play_blue,
    site,
    unopposed,
)

LEADER = {"leads": "platoon"}
KNOCKOUT = {"kind": "knockout", "points": 4}
RIDERS = {"aboard": "Alpha", "figures": ["Ada", "Bo", "Cy"]}
MORTARS = {"support": [{"kind": "heavy-mortars"}]}
BUSTER = {"name": "buster", "weight": "medium", "ap": 6, "at": 2, "kind": "rocket"}


def vehicle(design, x, y, **more):
    return {"vehicle": design, "at": (x, y), **more}


def activation(game):
    """Return the advice, having taken any that is only to lay smoke."""
    while (order := advice(game)).get("action") == "smoke":
        game.answer(game.asking, **order)
    return order


# Vehicles.


def test_a_vehicle_drives_farther_than_troops_can_run():
    game = unopposed([vehicle("Truck", 24, 44)], site("reach", 24, 25))

    assert math.dist(destination(advice(game)), (24, 25)) <= 2


def test_a_vehicle_goes_round_what_only_troops_can_cross():
    block = area("building", 0, 28, 36, 32)
    game = unopposed([vehicle("Ox Carrier", 8, 36)], site("hold", 8, 22), features=[block])

    play_blue(game)

    assert game.scores == (5, 0)


def test_a_tank_faces_the_gun_that_can_harm_it_and_not_the_nearest_vehicle():
    red = [vehicle("Truck", 12, 30), team(46, 30, gunner("AT rocket"), size=2)]
    blue = [vehicle("Badger IFV", 24, 44)]
    game = Skirmish(blue, red, objectives=[site("reach", 24, 30, 30)])

    assert activation(game)["faces"] == "east"


def test_a_tank_hunter_fires_at_the_hull_that_scores():
    blue = [team(24, 40, gunner("ATGM"), size=2)]
    red = [vehicle("Truck", 14, 14), team(34, 14)]
    game = Skirmish(blue, red, objectives=[KNOCKOUT])

    assert advice(game)["target"] == "11"


def test_riflemen_fire_at_troops_and_not_at_nearer_armour():
    wreck = {"name": "Hulk", "size": "heavy"}
    red = [vehicle("Hulk", 10, 36), team(30, 20, size=2)]
    game = Skirmish([team(24, 40, size=6)], red, objectives=[KNOCKOUT], vehicles=[wreck])

    assert advice(game)["target"] == "12"


def test_a_tank_works_round_to_thinner_armour():
    shell = {"name": "Shell", "size": "medium", "front": "6D12", "side": "6D12", "rear": "1D6"}
    blue, red = [vehicle("Badger IFV", 29, 24)], [vehicle("Shell", 24, 24, facing="south")]
    game = Skirmish(blue, red, objectives=[KNOCKOUT], vehicles=[shell])

    order = activation(game)

    assert order["action"] == "move-fire"
    assert abs((grid.bearing((24, 24), destination(order)) + 180) % 360 - 180) <= 45


def test_troops_with_a_charge_assault_a_tank_that_they_cannot_shoot():
    hulk = {"name": "Hulk", "size": "heavy", "front": "2D8"}
    blue = [team(24, 30, gunner("satchel charge"), size=2)]
    game = Skirmish(blue, [vehicle("Hulk", 24, 24)], objectives=[KNOCKOUT], vehicles=[hulk])

    assert advice(game)["action"] in ("charge", "plant")


def test_a_bomb_car_is_driven_into_a_tank():
    red = [vehicle("Mastiff Gun Drone", 24, 28, tech=3)]
    game = Skirmish([vehicle("Bomb Car", 24, 44)], red, objectives=[KNOCKOUT | {"side": "Blue"}])

    assert advice(game)["action"] == "plant"


def test_a_vehicle_with_no_shot_crosses_fire_behind_smoke():
    van = {"name": "Van", "size": "light", "front": "1D6"}
    red = [team(40, 30, gunner("AT rocket"), size=2)]
    goals = [site("reach", 24, 30, 60)]
    game = Skirmish([vehicle("Van", 24, 44)], red, objectives=goals, vehicles=[van])

    assert advice(game)["action"] == "smoke"


# Transports.


@pytest.mark.parametrize(("y", "action"), [(36, "unload"), (12, "move")])
def test_passengers_ride_until_they_are_near_their_goal(y, action):
    game = unopposed([vehicle("Truck", 24, 44), RIDERS], site("hold", 24, y))

    assert advice(game)["action"] == action


def test_passengers_stay_aboard_to_leave_the_table():
    leave = {"kind": "exit", "side": "Blue", "edge": "west", "points": 1}
    game = unopposed([vehicle("Truck", 10, 44), RIDERS], leave)

    play_blue(game)

    assert game.scores == (4, 0)


@pytest.mark.parametrize("pace", ["live", "post"])
def test_slow_troops_board_a_vehicle_that_waits_for_them(pace):
    leave = {"kind": "exit", "side": "Blue", "edge": "west", "points": 1}
    blue = [vehicle("Truck", 44, 44), team(44, 40, traits=["early-powered-armour"])]
    game = unopposed(blue, leave, pace=pace)

    play_blue(game)

    assert game.scores == (5, 0)


# Fire support and the Grid.


def test_a_leader_calls_the_guns_on_the_thickest_of_the_enemy():
    red = [team(8, 12), team(36, 12), team(39, 12)]
    game = Skirmish([team(24, 44, LEADER, size=2)], red, blue_side=MORTARS)

    order = advice(game)

    assert order["action"] == "call"
    assert order["target"] in ("12", "13")


def test_it_calls_nothing_down_on_its_own_troops():
    blue = [team(24, 44, LEADER, size=2), team(40, 15)]
    game = Skirmish(blue, [team(36, 12)], blue_side=MORTARS)
    game.unit("2").turn.activated = True

    assert advice(game).get("action") != "call"


def test_by_post_it_asks_for_a_battery_once():
    blue = [team(x, 44, LEADER, size=2) for x in (14, 34)]
    game = Skirmish(blue, [team(22, 12), team(25, 12)], blue_side=MORTARS, pace="post")
    first = advice(game)
    game.answer("planning", **first)

    assert first["action"] == "call"
    assert advice(game).get("action") != "call"


@pytest.mark.parametrize(("backing", "jams"), [({"grid": 2}, True), ({}, False)])
def test_a_jammer_jams_if_there_is_a_grid(backing, jams):
    game = unopposed([team(24, 44, traits=["ecm"], tech=3)], red_side=backing, turns=8)

    assert (advice(game).get("action") == "jam") == jams


# Buildings and special troops.


def demolition(y):
    goal = {"kind": "demolish", "name": "Building", "side": "Blue", "points": 8}
    features = [area("building", 22, 10, 26, 14), area("high-wall", 16, 30, 32, 31)]
    return unopposed([team(24, y, gunner("buster"))], goal, features=features, weapons=[BUSTER])


def test_it_fires_on_a_building_that_it_must_bring_down():
    assert advice(demolition(26))["action"] == "demolish"


def test_it_goes_to_get_a_sight_of_such_a_building():
    game = demolition(33)

    while not game.outcome and (order := advice(game)).get("action") != "demolish":
        game.answer(game.asking, **(game.decision.default if game.decision.side else order))

    assert 1 < game.battle.turn < 5


def test_jump_troops_go_over_a_wall():
    wall = area("high-wall", 0, 38, 48, 39)
    game = unopposed([team(24, 44, traits=["jump-troops"])], site("hold", 24, 30), features=[wall])

    play_blue(game)

    assert game.scores == (5, 0)


def test_creatures_with_no_guns_close_in_under_fire():
    beasts = team(24, 44, size=7, traits=["no-firearms", "natural-weapons"])
    game = Skirmish([beasts], [team(24, 22)])

    assert math.dist(destination(advice(game)), (24, 22)) <= 12
