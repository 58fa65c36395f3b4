import pytest

from campaign.refusal import Refused
from tests.systems.tomorrows_war.skirmish import (
    FIRST_MAN,
    PASSES,
    Skirmish,
    area,
    line,
    stands,
    team,
    volley,
)


def alone(*features, at=(10, 30), **ratings):
    """Return a game in which Red is out of the way, in the far corner."""
    return Skirmish([team(*at, **ratings)], [team(40, 4)], *features, reserve=True)


def can_go(game, place):
    try:
        return game.page(unit="1", action="move", to=place).order is not None
    except Refused:
        return False


@pytest.mark.rule("move.tactical", "move.rapid")
@pytest.mark.parametrize(("inches", "rapid"), [(6, False), (6.1, True), (12, True)])
def test_a_move_is_tactical_up_to_six_inches_and_rapid_up_to_twelve(inches, rapid):
    game = alone()
    game.unopposed("1", "move", to=f"north {inches}")
    assert (game.at("1"), game.unit("1").turn.rapid) == ((10, 30 - inches), rapid)


@pytest.mark.rule("move.tactical")
def test_a_move_is_measured_along_its_route():
    game = alone(line("high-wall", 6, 14, 28))
    game.unopposed("1", "move", to="north 4")
    assert (game.at("1"), game.unit("1").turn.rapid) == ((10, 26), True)


@pytest.mark.rule("move.rapid")
def test_a_unit_that_runs_and_fires_loses_a_die():
    game = alone()
    game.unopposed("1", "move-fire", volley("3D8", "4D8"), to="north 7", target="11")
    assert game.shots == ["1>11"]


@pytest.mark.rule("move.rapid")
def test_a_unit_cannot_fire_and_then_run():
    refusal = alone().refusal(unit="1", action="fire-move", target="11", to="north 7")
    assert 'can go 6"' in refusal


@pytest.mark.rule("move.rapid")
def test_a_unit_that_has_run_is_shot_at_with_an_extra_die_all_turn():
    game = alone()
    game.unopposed("1", "move", to="north 7")
    game.fire("11", "1", volley("5D8", "4D8"))
    assert game.shots == ["11>1"]


@pytest.mark.rule("terrain.building")
def test_a_building_is_entered_from_any_side_but_only_at_a_tactical_pace():
    house = area("building", 20, 20, 26, 26)
    for outside, way in [((23, 29), "north"), ((23, 17), "south"), ((17, 23), "east")]:
        game = alone(house, at=outside)
        assert (can_go(game, f"{way} 6"), can_go(game, f"{way} 7")) == (True, False)


@pytest.mark.rule("terrain.building")
def test_a_unit_cannot_run_out_of_a_building():
    game = alone(area("building", 8, 28, 12, 32))
    assert 'can go 6" from Building' in game.refusal(unit="1", action="move", to="north 7")


@pytest.mark.rule("terrain.water", "terrain.vertical", "terrain.woods", "terrain.rough")
@pytest.mark.parametrize(
    ("kind", "changes", "walks", "runs"),
    [
        ("stream", {}, True, False),
        ("river", {}, False, False),
        ("cliff", {}, False, False),
        ("hill", {}, True, True),
        ("hill", {"going": "slow"}, True, False),
        ("light-woods", {}, True, True),
        ("woods", {}, True, True),
        ("dense-woods", {}, True, False),
        ("foliage", {}, True, False),
        ("rough", {}, True, False),
        ("rough", {"going": "open"}, True, True),
    ],
)
def test_terrain_may_forbid_running_or_any_crossing(kind, changes, walks, runs):
    game = alone(area(kind, 0, 26, 48, 28, **changes))
    assert (can_go(game, "north 6"), can_go(game, "north 9")) == (walks, runs)


@pytest.mark.rule("terrain.water")
@pytest.mark.parametrize(("kind", "runs"), [("ford", False), ("bridge", True)])
def test_a_ford_is_waded_and_a_bridge_is_open_ground(kind, runs):
    game = alone(area("river", 0, 26, 48, 28), area(kind, 8, 25.5, 12, 28.5))
    assert (can_go(game, "north 6"), can_go(game, "north 9")) == (True, runs)


@pytest.mark.rule("terrain.woods")
def test_indigenous_troops_run_through_heavy_foliage():
    assert can_go(alone(area("foliage", 0, 26, 48, 28), traits=["indigenous"]), "north 9")


OBSTACLES = pytest.mark.parametrize(
    ("kind", "trait"), [("river", "swimmers"), ("cliff", "climbers")]
)


@pytest.mark.rule("terrain.water", "terrain.vertical")
@OBSTACLES
def test_trained_troops_cross_only_from_the_edge_at_a_tactical_pace_and_with_a_check(kind, trait):
    obstacle = area(kind, 0, 27, 48, 29)
    assert not can_go(alone(obstacle, at=(10, 32), traits=[trait]), "north 6")
    game = alone(obstacle, traits=[trait])
    assert not can_go(game, "north 7")

    game.unopposed("1", "move", PASSES, to="north 6")

    assert game.at("1") == (10, 24)


@pytest.mark.rule("terrain.water", "terrain.vertical")
@OBSTACLES
def test_a_failed_crossing_is_a_4d8_attack_that_ignores_armour(kind, trait):
    game = alone(area(kind, 0, 27, 48, 29), traits=[trait], armour="hard", quality=10)

    mishap = (volley("4D8", "4D10", hits=1), FIRST_MAN, stands("3D10"))
    game.unopposed("1", "move", "D10: 3", *mishap, to="north 6")

    assert (game.at("1"), len(game.unit("1").fighters)) == ((10, 24), 3)


def sees(kind, y, target_y):
    """Return whether a unit can fire north at another, with terrain from y = 5 to y = 25."""
    game = Skirmish([team(10, y)], [team(10, target_y)], area(kind, 0, 5, 20, 25))
    return "fire" in game.choices("action", unit="1")


@pytest.mark.rule("terrain.woods")
@pytest.mark.parametrize(("kind", "depth"), [("dense-woods", 1), ("woods", 3), ("foliage", 1)])
def test_sight_reaches_only_so_far_into_or_out_of_woods(kind, depth):
    near, deep = 25 - depth + 0.1, 25 - depth - 0.1
    assert (sees(kind, 40, near), sees(kind, near, 40)) == (True, True)
    assert (sees(kind, 40, deep), sees(kind, deep, 40)) == (False, False)


@pytest.mark.rule("terrain.woods")
@pytest.mark.parametrize(("kind", "inches"), [("dense-woods", 4), ("woods", 8), ("foliage", 4)])
def test_units_in_the_same_wood_see_half_or_all_of_their_optimum_range(kind, inches):
    assert (sees(kind, 20, 20.1 - inches), sees(kind, 20, 19.9 - inches)) == (True, False)


@pytest.mark.rule("terrain.woods")
def test_light_woods_never_block_sight():
    assert sees("light-woods", 40, 2)


@pytest.mark.parametrize(
    ("typed", "at"), [("toward flag", (24, 34)), ("Run toward flag", (24, 28))]
)
def test_a_move_toward_an_objective_can_be_typed_loosely(typed, at):
    flag = {"kind": "hold", "name": "Red Flag", "at": (24, 10), "points": 1}
    game = Skirmish([team(24, 40)], [team(2, 2)], objectives=[flag])

    game.unopposed("1", "move", to=typed)

    assert game.at("1") == at


@pytest.mark.rule("terrain.water")
def test_swimmers_in_powered_armour_take_no_check():
    game = alone(area("river", 0, 27, 48, 29), traits=["swimmers", "powered-armour"])
    game.unopposed("1", "move", to="north 6")

    assert game.at("1") == (10, 24)
