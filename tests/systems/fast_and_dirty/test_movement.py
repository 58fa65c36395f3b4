"""Troops and vehicles on the move, and transports."""

import pytest

from tests.systems.fast_and_dirty.field import Field, d6, mistakes, saved, squad, vehicle
from tests.trial import area, line

rule = pytest.mark.rule
FAR = [squad(5, 2)]


def across(kind, **keys):
    return area(kind, 0, 20, 54, 48, **keys)


@rule("move")
def test_troops_move_six_inches_and_rush_twelve():
    game = Field([squad(30, 50)], FAR)
    assert (game.reach(), game.reach("rush")) == (6, 12)


@rule("move")
@pytest.mark.parametrize(("y", "reaches"), [(38.2, True), (37.5, False)])
def test_an_assault_adds_four_inches(y, reaches):
    assert ("assault" in Field([squad(30, 50)], [squad(30, y)]).actions()) == reaches


@rule("terrain")
@pytest.mark.parametrize(
    ("feature", "far"),
    [
        (across("light-woods"), 12),
        (across("rough"), 2 + 5),
        (across("rough", very_difficult=True), 2 + 3),
        (line("wall", 0, 54, 48), 11),
        (line("high-wall", 0, 54, 48), 9),
        (across("building"), 12),
        (across("building", barred=True), 9),
    ],
)
def test_what_the_ground_costs_a_rush(feature, far):
    assert Field([squad(30, 50)], FAR, feature).reach("rush") == far


@rule("vehicle-move")
@pytest.mark.parametrize(
    ("mobility", "speeds"),
    [
        ("fly", (14, 20)),
        ("hover", (10, 16)),
        ("track", (12, 18)),
        ("walk", (6, 12)),
        ("wheel", (9, 12)),
    ],
)
def test_cautious_and_standard_speed_across_country(mobility, speeds):
    game = Field([vehicle(30, 50, mobility=mobility)], FAR)
    assert (game.reach(), game.reach("rush")) == speeds


@rule("vehicle-move")
def test_wheels_have_their_full_speed_on_a_road():
    road = {"name": "Road", "kind": "road", "line": [(30, 60), (30, 0)]}
    assert Field([vehicle(30, 50, mobility="wheel")], FAR, road).reach("rush") == 24


@rule("vehicle-move")
def test_a_scenario_can_change_a_speed():
    assert Field([vehicle(30, 50)], FAR, house={"speeds": {"track": (8, 14)}}).reach("rush") == 14


@rule("vehicle-move", "terrain")
@pytest.mark.parametrize(
    ("mobility", "feature", "cautious"),
    [
        ("track", across("rough"), 12),
        ("walk", across("dense-woods"), 6),
        ("hover", across("river"), 10),
        ("track", across("dense-woods"), 0),
        ("track", across("rough", swamp=True), 0),
        ("track", across("river"), 0),
        ("wheel", across("rough"), 0),
    ],
)
def test_difficult_ground_is_crossed_at_cautious_speed_if_at_all(mobility, feature, cautious):
    game = Field([vehicle(30, 48.5, mobility=mobility)], FAR, feature)
    assert (game.reach(), game.reach("rush")) == (cautious, 0)


@rule("vehicle-move")
@pytest.mark.parametrize("mobility", ["fly", "warp"])
def test_a_flyer_or_a_warp_vehicle_crosses_anything_and_can_go_anywhere(mobility):
    game = Field([vehicle(30, 50, mobility=mobility)], FAR, area("cliff", 0, 44, 54, 46))
    assert game.reach() == (14 if mobility == "fly" else 10)
    game.order("1", "scoot", to="K3")
    assert game.at("1") == (10.5, 2.5)


@rule("vehicle-move")
def test_a_flyer_sees_over_terrain_and_cannot_be_assaulted_until_it_lands():
    red = [squad(30, 34, anti_tank_grenades=True)]
    game = Field(
        [vehicle(30, 40, "light machine gun", mobility="fly")], red, line("high-wall", 20, 40, 37)
    )
    assert "11" in game.targets()
    assert "assault" not in game.actions("11")
    game.order("1", "move", to="east 1", height="landed")
    assert "assault" in game.actions("11")


@rule("vehicle-move")
def test_a_flyer_strafes_only_what_is_straight_ahead():
    game = Field(
        [vehicle(30, 55, "light machine gun", mobility="fly")], [squad(30, 25), squad(40, 37)]
    )
    assert game.choices("target", unit="1", action="rush", to="north 18") == ["11"]


@rule("transport")
def test_troops_board_by_moving_into_contact_if_there_are_seats():
    blue = [squad(30, 50), vehicle(30, 44, seats=6), squad(34, 50, 4, armour="light power")]
    game = Field(blue, FAR)
    assert "board" not in game.actions("3")
    game.order("1", "board")
    assert game.unit("1").aboard == "2"


@rule("transport")
def test_a_heavy_weapon_takes_a_seat():
    riders = {"size": 4, "heavy": "light mortar", "aboard": "Alpha"}
    assert "needs 7 seats" in mistakes([vehicle(30, 44, seats=6), riders])


def carrier(red, **keys):
    return Field([vehicle(30, 40, seats=8, **keys), {"aboard": "Alpha"}], red)


@rule("transport")
def test_setting_down_takes_both_activations_and_the_troops_may_fire():
    game = carrier([squad(30, 25)])
    assert game.choices("unit") == ["1", "3", "pass"]
    game.order("1", "unload", d6(1, 1), saved(1), target="11")
    assert game.shots == ["2>11"]
    assert game.unit("2").gap_to(game.unit("1")) <= 1
    assert game.unit("1").spent
    assert game.unit("2").spent


@rule("transport")
def test_troops_can_get_out_into_an_assault():
    game = carrier([squad(30, 35, weapon="none")])
    game.order("1", "unload", d6(3, 1, 4, 1), d6(*[1] * 12), then="assault")
    assert game.totals == [4, 4]


@rule("transport")
def test_a_team_does_not_fire_as_it_gets_out():
    game = Field(
        [vehicle(30, 40, seats=8), {"aboard": "Alpha", "heavy": "light cannon"}], [squad(30, 25)]
    )
    game.order("1", "unload")
    assert game.unit("2").position
    assert game.shots == []


@rule("transport", "vehicle-move")
def test_a_flyer_touches_down_to_unload_until_it_next_activates():
    game = carrier(FAR, mobility="fly")
    game.order("1", "unload", then="nothing")
    assert "Landed" in game.unit("1").status
    game.next_turn()
    game.order("1", "hold")
    assert "Landed" not in game.unit("1").status


def test_a_unit_leaves_by_an_edge_that_it_scores_for():
    goal = {"kind": "exit", "side": "Blue", "edge": "north", "points": 3, "per": "unit"}
    game = Field([squad(30, 10)], FAR, objectives=[goal])
    game.order("1", "leave")
    assert game.scores == (3, 0)


@rule("terrain", "vehicle-move")
def test_very_difficult_ground_costs_a_vehicle_three_inches_for_one():
    assert Field([vehicle(30, 45)], FAR, across("rough", very_difficult=True)).reach() == 4


@rule("vehicle-move")
@pytest.mark.parametrize(("way", "shots"), [("AE40", ["1>11"]), ("AB50 > AE44 > AE40", [])])
def test_a_strafing_run_is_flown_in_a_straight_line(way, shots):
    game = Field([vehicle(30.5, 55.5, "light machine gun", mobility="fly")], [squad(30.5, 25)])
    game.with_ones(unit="1", action="rush", to=way)
    assert (game.at("1"), game.shots) == ((30.5, 39.5), shots)


def test_a_place_on_offer_says_from_whom_a_wall_would_give_cover():
    red = [squad(30.5, 20), squad(50, 41.5)]
    field = Field([squad(30.5, 45.5)], red, line("wall", 26, 35, 40))

    ways = field.page(unit="1", action="move", to="north").field.options

    assert {o.key: o.note for o in ways}["4"] == '4": no cover from 12; hard cover from 11'


def test_an_action_says_how_far_the_unit_could_go_as_things_stand():
    field = Field([squad(30, 45)], [squad(30, 10)])
    field.set("1", "under-fire")

    notes = {option.key: option.note for option in field.page(unit="1").field.options}

    assert notes["move"].startswith('Up to 4"')
    assert notes["rush"].startswith('Up to 8"')
