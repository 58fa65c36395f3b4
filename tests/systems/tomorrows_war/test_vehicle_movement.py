import pytest

from tests.systems.tomorrows_war.motors import (
    CANNON,
    MG,
    battle,
    can,
    can_go,
    dice,
    hull,
    reacts_at,
    riding,
)
from tests.systems.tomorrows_war.skirmish import (
    FAILS,
    LOSES,
    PASSES,
    area,
    gunner,
    team,
    volley,
)

FAR_OFF = team(40, 10)


def alone(*features, **design):
    return battle([hull(10, 40, **design), team(30, 46)], [FAR_OFF], *features)


def farthest(*features, **design):
    """Return the longest of some moves north that a vehicle is allowed."""
    game = alone(*features, **design)
    return next((n for n in (21, 20, 11, 10) if can_go(game, f"north {n}")), 0)


def across(kind):
    """Return a belt of terrain from edge to edge, just north of the vehicle."""
    return area(kind, 0, 34, 48, 38)


@pytest.mark.rule("veh.move")
@pytest.mark.parametrize(("inches", "modifier"), [(10, 0), (10.1, -1), (20, -1)])
def test_a_vehicle_is_at_rapid_speed_beyond_ten_inches_and_then_reacts_at_minus_one(
    inches, modifier
):
    game = alone(traits=["panoramic-sights"])
    game.unopposed("1", "move", to=f"north {inches}")
    assert (game.at("1"), reacts_at(game, "1")) == ((10, 40 - inches), (8, modifier))


@pytest.mark.rule("veh.move")
@pytest.mark.parametrize(
    ("mobility", "kind", "inches"),
    [
        ("wheeled", "light-woods", 20),
        ("wheeled", "woods", 10),
        ("wheeled", "rough", 10),
        ("tracked", "rough", 10),
        ("tracked", "stream", 10),
        ("tracked", "dense-woods", 0),
        ("tracked", "river", 0),
        ("tracked", "building", 0),
        ("hover", "river", 20),
        ("hover", "rough", 20),
        ("hover", "cliff", 0),
        ("skimmer", "river", 20),
        ("skimmer", "dense-woods", 0),
        ("walker", "dense-woods", 10),
    ],
)
def test_terrain_slows_or_stops_a_vehicle_by_how_it_gets_about(mobility, kind, inches):
    assert farthest(across(kind), mobility=mobility) == inches


@pytest.mark.rule("vattr.amphibious")
def test_an_amphibious_vehicle_swims_from_the_bank_at_tactical_speed():
    assert farthest(across("river"), traits=["amphibious"]) == 10
    assert farthest(area("river", 0, 32, 48, 35), traits=["amphibious"]) == 0


@pytest.mark.rule("veh.move")
@pytest.mark.parametrize(("faces", "bearing"), [("travel", 90), ("west", 270), ("threat", 0)])
def test_a_vehicle_ends_its_move_facing_as_it_is_told(faces, bearing):
    game = battle([hull(10, 40), team(30, 46)], [team(15, 10)])
    game.unopposed("1", "move", to="east 5", faces=faces)
    assert game.unit("1").facing == bearing


@pytest.mark.rule("veh.move")
def test_a_vehicle_can_turn_on_the_spot_and_has_then_moved():
    game = alone()
    game.unopposed("1", "pivot", faces="south")
    unit = game.unit("1")
    assert (unit.facing, unit.at, unit.turn.moved) == (180, (10, 40), True)


@pytest.mark.rule("veh.move")
def test_a_vehicle_can_go_on_overwatch_but_cannot_hide_or_charge():
    game = battle([hull(10, 40, MG)], [team(10, 33)])
    assert [can(game, "1", a) for a in ("overwatch", "hide", "charge")] == [True, False, False]


@pytest.mark.rule("veh.fly")
@pytest.mark.parametrize(
    ("mobility", "manners"),
    [
        ("flyer", ["ground", "skimming"]),
        ("lander", ["ground", "skimming", "flying"]),
        ("thrust", ["ground", "skimming", "flying"]),
    ],
)
def test_which_vehicles_can_leave_the_ground(mobility, manners):
    assert alone(mobility=mobility).choices("manner", unit="1", action="move") == manners


@pytest.mark.rule("veh.fly")
def test_nap_of_the_earth_goes_24_inches_over_anything_but_cannot_end_in_a_building():
    game = alone(across("building"), mobility="flyer")
    ways = [can_go(game, f"north {n}", manner="skimming") for n in (4, 24, 25)]
    assert ways == [False, True, False]


@pytest.mark.rule("veh.fly")
def test_a_vehicle_that_flies_can_go_anywhere():
    game = alone(across("building"), mobility="lander")
    game.unopposed("1", "move", to="north 38", manner="flying")
    assert game.at("1") == (10, 2)


@pytest.mark.rule("veh.fly")
def test_fire_at_and_from_a_skimming_vehicle_loses_two_dice_for_that_turn():
    game = battle([hull(10, 40, CANNON, mobility="flyer")], [hull(10, 10, CANNON)])

    game.unopposed(
        "1", "move-fire", volley("2D8", "3D8"), to="north 15", manner="skimming", target="11"
    )
    game.fire("11", "1", volley("2D8", "3D8"))
    game.next_turn()

    assert dice(game, "11", "1") == ["4D8 v 3D8"]


def carrier(*others, **design):
    blue = [hull(10, 40, MG, seats=4, **design), riding("Alpha"), *others]
    return battle(blue, [team(10, 20), hull(30, 20)])


@pytest.mark.rule("veh.load")
def test_a_vehicle_cannot_both_move_and_unload_in_a_turn_but_can_still_fire():
    game = carrier()
    game.order("1", "unload")
    assert game.unit("2").touches(game.unit("1"))
    assert (can(game, "1", "move"), can(game, "1", "fire")) == (False, True)

    game = carrier(team(30, 46))
    game.unopposed("1", "move", to="north 2")
    assert not can(game, "1", "unload")


@pytest.mark.rule("veh.load")
def test_those_who_dismount_cannot_run_and_can_only_suppress():
    game = carrier()
    game.order("1", "unload")

    assert 'can go 6"' in game.refusal(unit="2", action="move", to="east 7")
    game.unopposed("2", "move-fire", volley("2D8", "3D8"), to="east 6", target="11")

    assert "suppressing" in game.heard_by(None)


@pytest.mark.rule("veh.load")
def test_those_who_dismount_cannot_open_fire_on_a_vehicle():
    game = battle([hull(10, 40, seats=4), riding("Alpha", gunner("RPG"))], [hull(40, 40)])
    game.order("1", "unload")
    assert "only just dismounted" in game.refusal(unit="2", action="fire", target="11")


@pytest.mark.rule("veh.load")
def test_those_who_dismount_react_with_their_full_firepower():
    game = battle([hull(10, 40, seats=4), riding("Alpha")], [team(40, 42)])
    game.order("1", "unload")
    game.end_phase()

    game.order("11", "fire", target="2")
    game.react("2", LOSES, volley("4D8", "5D8"), volley("4D8", "5D8"))

    assert game.shots == ["11>2", "2>11"]


@pytest.mark.rule("veh.load")
def test_passengers_may_run_to_board_and_the_vehicle_must_then_wait():
    game = battle([hull(10, 40, seats=4), team(23, 40), team(30, 46)], [FAR_OFF])

    game.unopposed("2", "board", target="1")

    assert (game.unit("2").aboard, game.unit("2").position) == ("1", None)
    assert not can(game, "1", "move")
    game.next_turn()
    game.unopposed("1", "move", to="north 20")
    game.next_turn()
    game.order("1", "unload")
    assert game.unit("2").at[1] == pytest.approx(20, abs=3)


@pytest.mark.rule("veh.load")
def test_no_one_boards_a_vehicle_that_has_moved_or_has_too_few_seats():
    assert not can(battle([hull(10, 40, seats=3), team(14, 40)], [FAR_OFF]), "2", "board")

    game = battle([hull(10, 40, seats=4), team(14, 40)], [FAR_OFF])
    assert can(game, "2", "board")
    game.unopposed("1", "move", to="north 2")
    assert not can(game, "2", "board")


@pytest.mark.rule("vattr.fire-or-move")
def test_a_fire_or_move_vehicle_does_one_or_the_other_in_a_turn():
    game = battle([hull(10, 30, CANNON, traits=["fire-or-move"])], [hull(10, 10, CANNON)])
    assert not can(game, "1", "fire-move")
    assert game.choices("target", unit="1", action="move-fire", to="north 2") == ["none"]

    game.fire("1", "11", volley("4D8", "3D8"))
    game.order("11", "fire", target="1")

    assert game.choices("reaction", unit="1") == ["fire"]


@pytest.mark.rule("veh.gigantic")
def test_a_gigantic_vehicle_keeps_to_tactical_speed_unless_it_is_swift():
    assert (farthest(size="gigantic"), farthest(size="gigantic", traits=["swift"])) == (10, 20)


@pytest.mark.rule("veh.gigantic")
@pytest.mark.parametrize(
    "ground", [area("stream", 0, 34, 48, 36), area("building", 13, 33, 16, 36)]
)
def test_a_gigantic_vehicle_checks_in_water_or_among_buildings_and_may_stick(ground):
    game = alone(ground, size="gigantic")

    game.unopposed("1", "move", FAILS, to="north 9")
    assert game.at("1") == (10, 40)
    game.next_turn(FAILS)
    assert not can(game, "1", "move")
    game.next_turn(PASSES)
    game.unopposed("1", "move", PASSES, to="north 9")

    assert game.at("1") == (10, 31)


@pytest.mark.rule("veh.gigantic")
@pytest.mark.parametrize(
    ("mobility", "bridges"), [("hover", []), ("tracked", [area("bridge", 8, 33, 12, 37)])]
)
def test_a_gigantic_vehicle_does_not_stick_on_a_cushion_or_a_bridge(mobility, bridges):
    game = alone(area("stream", 0, 34, 48, 36), *bridges, size="gigantic", mobility=mobility)
    game.unopposed("1", "move", to="north 9")
    assert game.at("1") == (10, 31)


@pytest.mark.rule("vattr.stealth")
def test_a_stealthy_vehicle_cannot_be_fired_on_until_it_is_spotted():
    game = battle([hull(10, 30, CANNON)], [hull(10, 10, traits=["stealth-hull"])])
    assert not can(game, "1", "fire")

    game.end_phase()
    game.unopposed("11", "move", to="south 5")
    game.next_turn()
    assert ("11" in game.known_to(0), game.at("11")) == (False, (10, 15))

    game.unopposed("1", "move", "D8: 8 1", to="north 8")
    assert game.choices("target") == ["11", "none"]


def remote(*others):
    car = hull(
        10, 30, CANNON, crew=0, tech=2, traits=["remote-control"], unit={"operator": "Bravo"}
    )
    return battle(
        [car, team(20, 30, quality=10, **dict(others))], [hull(10, 10, tech=2), team(20, 10)]
    )


@pytest.mark.rule("vattr.remote")
def test_a_remote_vehicle_acts_for_its_operator_who_is_a_man_short():
    game = remote()

    game.fire("1", "11", volley("4D10", "3D8"))

    assert (dice(game, "2", "12"), dice(game, "12", "2")) == (["3D10 v 4D8"], ["4D8 v 4D10"])


@pytest.mark.rule("vattr.remote")
def test_a_remote_vehicle_does_nothing_once_its_operator_is_gone():
    game = remote()
    for figure in game.unit("2").figures:
        figure.wound = "serious"

    assert "no one to drive it" in game.refusal(unit="1", action="move", to="north 2")
    game.end_phase()
    game.order("12", "move", to="north 1")
    assert game.asking == "activate"


def test_a_vehicle_races_toward_an_objective_where_infantry_would_run():
    flag = {"kind": "hold", "name": "Red Flag", "at": (10, 10), "points": 1}
    game = battle([hull(10, 40), team(30, 46)], [FAR_OFF], objectives=[flag])

    game.unopposed("1", "move", to="race toward flag")

    assert game.at("1") == (10, 20)
