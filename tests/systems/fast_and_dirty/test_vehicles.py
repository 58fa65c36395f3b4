"""Fire at vehicles, and by them."""

import pytest

from tests.systems.fast_and_dirty.field import Field, d6, squad, team, vehicle
from tests.trial import area

rule = pytest.mark.rule
ONE_HIT = d6(3)
MG, CANNON, LIGHT = "light machine gun", "heavy autocannon", "light autocannon"


def hit(*dice, more=(), **keys):
    """An autocannon (anti-tank 2) hits the front of an APC (armour 5) once."""
    game = Field([team(30, 45, LIGHT)], [vehicle(30, 25, **keys), *more])
    game.fire(ONE_HIT, *dice)
    return game


@rule("vehicle-damage")
def test_a_hit_that_equals_the_armour_penetrates_and_with_no_ones_kills():
    game = hit(d6(3), d6(2, 2), more=[squad(34, 25), squad(25.5, 25)])
    assert game.unit("11").wreck == (30, 25)
    assert [game.unit(unit).marker for unit in ("12", "13")] == ["under-fire", ""]


@rule("vehicle-damage")
def test_with_one_one_it_is_out_of_action_until_both_dice_pass():
    game = hit(d6(3), d6(1, 5))
    assert game.actions("11") == ["hold"]
    game.order("11", "hold", d6(4, 4, 4), d6(4, 3))
    game.next_turn()
    game.order("11", "hold", d6(4, 4))
    game.next_turn()
    assert "move" in game.actions("11")


@rule("vehicle-damage", "morale")
def test_with_two_ones_the_crew_test_morale_once_and_may_fall_back_at_standard_speed():
    game = Field([team(30, 58, LIGHT)], [vehicle(30, 30, MG)])
    game.fire(ONE_HIT, d6(3), d6(1, 1))
    game.order("11", "fire", d6(4, 1, 1))
    assert (game.at("11"), game.shots) == ((30, 12), [])
    game.next_turn()
    game.order("11", "hold")
    assert game.tests == []


@rule("vehicle-damage", "morale")
def test_a_hit_that_fails_immobilizes_on_a_one_and_a_wavering_crew_then_bail_out():
    game = hit(d6(2), d6(1))
    assert "move" not in game.actions("11")
    game.order("11", "hold", d6(4, 1, 1))
    assert game.unit("11").wreck


@rule("vehicle-damage")
def test_passengers_of_a_wreck_die_on_four_or_more():
    game = hit(d6(3), d6(2, 2), d6(3, 4, 6, 1), seats=4, more=[{"aboard": "Kite", "size": 4}])
    riders = game.unit("12")
    assert (len(riders.fit), riders.marker) == (2, "under-fire")
    assert riders.at[1] < 25


@rule("vehicle-damage")
def test_only_anti_tank_weapons_count_against_a_vehicle():
    blue = [squad(30, 35, 9, support=["SAW", "plasma rifle", "fusion gun"]), squad(36, 35)]
    game = Field(blue, [vehicle(30, 25)])
    assert game.targets("2") == []
    assert game.fire(d6(2, 1), d6(1, 2)) == (2 + 1, 1)
    assert game.facts("penetration", "power") == [3]


@rule("facing")
@pytest.mark.parametrize(
    ("at", "armour"), [((30, 45), 8), ((39, 35), 8), ((40, 35), 7), ((40, 15), 7), ((30, 10), 6)]
)
def test_armour_goes_by_the_facing_and_a_corner_is_the_side(at, armour):
    game = Field([team(*at, LIGHT)], [vehicle(30, 25, armour="medium tank")])
    game.fire(ONE_HIT, d6(1, 2))
    assert game.facts("penetration", "armour") == [armour]


@rule("facing")
def test_a_hull_gun_bears_only_ahead_until_the_vehicle_turns():
    game = Field([vehicle(30, 40, {"weapon": MG, "mount": "hull"})], [squad(30, 25), squad(45, 40)])
    assert game.targets() == ["11"]
    assert game.choices("target", unit="1", action="turn", facing="east") == ["12"]


@rule("facing")
def test_a_vehicle_faces_the_way_that_it_went_unless_told_otherwise():
    game = Field([vehicle(30, 40), vehicle(40, 50)], [squad(5, 2)])
    game.order("1", "move", to="east 4")
    game.order("2", "move", to="east 4", facing="north")
    assert [game.unit(unit).facing for unit in "12"] == [90, 0]


STILL, SLOW, CAUTIOUS, STANDARD = ("fire", 0), ("move-fire", 6), ("move-fire", 8), ("rush", 14)


@rule("fire-control")
@pytest.mark.parametrize(
    ("control", "guns", "move", "fired"),
    [
        ("primitive", [CANNON, MG], STILL, 1),
        ("improved", [CANNON, LIGHT, MG], CAUTIOUS, 2),
        ("improved", [CANNON, LIGHT], STILL, 1),
        ("improved", [MG], STANDARD, 0),
        ("extensive", [CANNON, LIGHT, LIGHT], CAUTIOUS, 2),
        ("extensive", [MG, MG], STANDARD, 1),
        ("extensive", [CANNON], STANDARD, 0),
        ("hyper-tech", [CANNON, LIGHT, MG], CAUTIOUS, 3),
        ("hyper-tech", [CANNON, LIGHT], STANDARD, 1),
        ("ultratech", [CANNON, LIGHT, MG], STANDARD, 2),
        ("defensive", [CANNON, LIGHT, MG], STILL, 3),
        ("defensive", [CANNON, MG, MG], SLOW, 1),
        ("close-support", [CANNON, CANNON, LIGHT, MG], STILL, 3),
        ("close-support", [CANNON, LIGHT, MG], SLOW, 2),
        ("close-support", [LIGHT, MG], CAUTIOUS, 0),
    ],
)
def test_fire_control_limits_the_weapons_that_fire(control, guns, move, fired):
    game, (action, far) = (
        Field([vehicle(30, 45, *guns, control=control)], [squad(30, 20, 12)]),
        move,
    )
    order = {"unit": "1", "action": action} | ({"to": f"north {far}"} if far else {})
    game.with_ones(**order, **({"target": "11"} if game.page(**order).field else {}))
    assert len(game.shots) == fired


@rule("fire-control", "fire-priority")
def test_a_conscript_tank_splits_its_guns_between_the_two_nearest():
    red = [squad(30, 32), vehicle(36, 30), squad(20, 25)]
    game = Field([vehicle(30, 45, CANNON, MG, MG, control="hyper-tech")], red)
    assert game.targets() == ["11", "12"]
    game.with_ones(unit="1", action="fire", target="11", gun1="12")
    assert game.shots == ["1>12", "1>11", "1>11"]


@rule("transport", "vehicle-damage")
def test_troops_can_get_out_of_a_transport_that_is_out_of_action():
    game = hit(d6(3), d6(1, 5), seats=4, more=[{"aboard": "Kite", "size": 4}])
    game.order("11", "unload", d6(4, 4, 4), then="nothing")
    assert (game.unit("12").aboard, game.unit("11").disabled) == (None, True)


@rule("vehicle-move", "morale")
def test_a_vehicle_falls_back_through_difficult_ground_at_cautious_speed():
    game = Field([team(30, 58, LIGHT)], [vehicle(30, 30)], area("rough", 0, 6, 54, 28))
    game.fire(ONE_HIT, d6(3), d6(1, 1))
    game.order("11", "hold", d6(4, 1, 1))
    assert game.at("11") == (30, 18)


@rule("fire-control")
def test_a_defensive_vehicle_that_turns_is_not_completely_stationary():
    game = Field([vehicle(30, 45, CANNON, MG, MG, control="defensive")], [squad(30, 20, 12)])
    game.with_ones(unit="1", action="turn", facing="east", target="11")
    assert len(game.shots) == 1


@rule("fire-effect", "under-fire")
def test_a_vehicle_that_is_under_fire_is_no_harder_to_hit():
    game = Field([team(30, 45, LIGHT)], [vehicle(30, 25)])
    game.set("11", "under-fire")
    assert game.effect() == 0


def test_a_scenario_can_change_the_borrowed_armour_and_grenades():
    house = {"front_armour": {"APC": 9}, "side_loss": 3, "rear_loss": 5, "grenade_anti_tank": 1}
    game = Field([squad(30, 33, 1, anti_tank_grenades=True)], [vehicle(30, 25)], house=house)
    assert game.unit("11").hull.armour == {"front": 9, "side": 6, "rear": 4, "bottom": 4}
    game.order("1", "assault", d6(4), d6(6, 2))
    assert game.facts("penetration", "power") == [1]


@pytest.mark.rule("vehicle-damage")
def test_the_odds_against_a_vehicle_are_those_of_its_armour():
    """One die makes a hit on 3 to 5 and two on a 6. Each needs a 3 to get through armour 5."""
    game = Field([team(30, 40, "light autocannon")], [vehicle(30, 25)])

    hits = 3 / 6 + 2 / 6
    summary = game.page(unit="1", action="fire").summary

    assert f"about {hits * 4 / 6:.0%} to penetrate" in summary[0]


@pytest.mark.rule("morale", "transport")
@pytest.mark.parametrize(("immobilized", "fate"), [(True, None), (False, "fled")])
def test_passengers_are_told_of_when_their_crew_gives_up(immobilized, fate):
    game = Field([vehicle(30, 40, seats=6), {"size": 6, "aboard": "Alpha"}], [squad(5, 2)])
    game.unit("1").hull.immobilized = immobilized
    game.set("1", "shaken")

    game.order("1", "hold", d6(1, 1, 1))

    assert (game.unit("2").fate, "2 Bravo" in game.heard_by(None)) == (fate, True)


@pytest.mark.rule("pinning")
def test_what_would_pin_troops_leaves_a_vehicle_under_fire():
    game = Field([vehicle(30, 40)], [squad(5, 2)])

    game.set("1", "pinned")

    assert game.unit("1").marker == "under-fire"


@pytest.mark.rule("vehicle-move")
def test_a_flyer_that_has_landed_is_airborne_again_once_it_moves():
    game = Field([vehicle(30, 40, mobility="fly")], [squad(5, 2)])
    game.order("1", "move", to="north 2", height="landed")
    assert "Landed" in game.unit("1").status
    game.next_turn()

    game.order("1", "move", to="north 2")

    assert "Landed" not in game.unit("1").status
