import pytest

from tests.systems.tomorrows_war.motors import (
    CANNON,
    battle,
    can,
    can_go,
    dice,
    hull,
    wrecks,
)
from tests.systems.tomorrows_war.skirmish import (
    FAILS,
    FIRST_MAN,
    PASSES,
    fails,
    gunner,
    stands,
    team,
    volley,
)

pytestmark = pytest.mark.rule("gun.crewed")

STEADY = stands("4D10")


def gun(x=10, y=30, **design):
    return hull(x, y, CANNON, size="gun", **design)


def test_a_gun_stays_where_it_is_put_unless_it_can_be_manhandled_four_inches():
    assert not can(battle([gun()], [team(10, 10)]), "1", "move")
    game = battle([gun(mobility="manhandled")], [team(10, 10)])
    assert (can_go(game, "north 4"), can_go(game, "north 4.5")) == (True, False)


def test_a_gun_that_is_moved_fires_as_after_a_rapid_move():
    game = battle([gun(mobility="manhandled")], [hull(10, 10)])
    order = {"to": "north 2", "target": "11"}
    assert "Firepower 3D8" in " ".join(game.page(unit="1", action="move-fire", **order).summary)
    game.unopposed("1", "move-fire", volley("3D8", "3D8"), **order)


def test_a_gun_turns_45_degrees_a_turn_until_it_bears():
    game = battle([gun()], [hull(20, 40)])
    assert not can(game, "1", "fire")

    game.unopposed("1", "pivot", faces="south")
    assert abs(game.unit("1").facing - 180) == 135
    game = battle([gun()], [hull(20, 40)])
    game.unopposed("1", "pivot")
    game.next_turn()
    game.fire("1", "11", volley("4D8", "3D8"))

    assert game.unit("1").facing == 90


def test_a_gun_fires_once_a_turn():
    game = battle([gun()], [hull(10, 10)])
    game.fire("1", "11", volley("4D8", "3D8"))
    assert dice(game) == []
    game.next_turn()
    assert dice(game) == ["4D8 v 3D8"]


def test_a_gun_can_be_towed_by_a_vehicle_with_seats_for_its_crew():
    game = battle([gun(), hull(13, 30, seats=4)], [hull(10, 5)])
    game.unopposed("1", "board", target="2")
    game.next_turn()
    game.unopposed("2", "move", to="east 20")
    game.next_turn()
    game.order("2", "unload")
    game.next_turn()

    assert game.unit("1").touches(game.unit("2"))
    assert game.unit("1").hull.size == "gun"
    assert dice(game) == ["4D8 v 3D8"]


def shelled(*script, **design):
    game = battle([hull(10, 30, CANNON)], [gun(10, 10, **design)])
    game.fire("1", "11", stands(f"{design.get('crew', 4)}D10"), *script)
    return game


@pytest.mark.parametrize(("traits", "crew"), [([], "4D8"), (["gun-shield"], "5D8")])
def test_fire_at_a_gun_meets_4d8_and_strikes_its_crew_with_a_die_fewer(traits, crew):
    game = shelled(volley("3D8", crew), volley("4D8", "4D8"), traits=traits)
    assert len(game.facts("fire", "hits")) == 2


def test_any_result_but_suppression_destroys_a_gun_and_its_crew_checks_morale():
    game = shelled(volley("3D8", "4D8"), volley("4D8", "4D8", hits=1), "D8: 1", fails("4D10"))
    assert (wrecks(game), game.unit("11").turn.pinned) == ({"11": "wrecked"}, True)


def test_a_gun_survives_being_suppressed():
    game = battle([team(10, 30, gunner("RPG"), size=1)], [gun(10, 10)])
    game.fire("1", "11", volley("1D8", "2D8"), volley("2D8", "4D8", hits=1), "D8: 1")
    assert (game.facts("damage", "result"), wrecks(game)) == (["Vehicle Suppressed"], {})


def test_rifles_fire_at_a_guns_crew_which_checks_morale_as_infantry_do():
    game = battle([team(10, 30)], [gun(10, 10)])
    game.fire("1", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, fails("3D10"))
    assert (len(game.unit("11").fighters), game.unit("11").heads_down) == (3, True)


@pytest.mark.parametrize(("lost", "pools"), [(2, ["4D8 v 3D8"]), (3, [])])
def test_a_gun_is_silent_once_more_than_half_its_crew_are_casualties(lost, pools):
    game = battle([gun()], [hull(10, 10)])
    for figure in game.unit("1").figures[:lost]:
        figure.wound = "serious"
    assert dice(game) == pools


def test_a_gun_whose_crew_is_overrun_is_left_abandoned():
    game = battle([team(10, 18)], [gun(10, 10)])
    melee = (volley("4D8", "4D8", hits=4), "D6: 2 2 2 2")
    game.order("1", "charge", PASSES, FAILS, *melee, target="11")
    assert wrecks(game) == {"11": "abandoned"}


def test_a_crew_that_loses_its_gun_but_not_its_nerve_stays_put_and_can_still_act():
    game = shelled(volley("3D8", "4D8"), volley("4D8", "4D8", hits=1), "D8: 1", stands("4D10"))
    game.end_phase()
    assert game.at("11") == (10, 10)
    assert can(game, "11", "move")


def test_a_machine_gun_rakes_a_guns_crew_whatever_its_at_rating():
    assert dice(battle([hull(10, 30, "mounted HMG")], [gun(10, 10)])) == ["4D8 v 5D8"]


def test_a_machine_gun_still_fires_at_the_crew_of_a_gun_that_the_cannon_has_destroyed():
    game = battle([hull(10, 30, CANNON, "mounted MG"), team(40, 44)], [gun(10, 10)])
    shell = (stands("4D10"), volley("3D8", "4D8"), volley("4D8", "4D8", hits=1), "D8: 1")
    game.fire("1", "11", *shell, stands("4D10"), volley("3D8", "4D8"))
    assert game.shots == ["1>11"] * 3


@pytest.mark.parametrize(("traits", "crew"), [([], "5D8"), (["gun-shield"], "6D8")])
def test_a_gun_shield_is_solid_cover_against_rifles(traits, crew):
    assert dice(battle([team(10, 30)], [gun(10, 10, traits=traits)])) == [f"4D8 v {crew}"]


def test_a_crew_whose_gun_has_fired_still_has_its_rifles():
    game = battle([gun()], [team(10, 10)])
    game.unit("1").turn.volleys = 1
    assert dice(game) == ["3D8 v 4D8"]


@pytest.mark.rule("team.sniper")
def test_a_heavy_sniper_rifle_can_put_a_gun_out_of_action():
    game = battle([team(10, 30, gunner("heavy sniper rifle"), size=1)], [gun(10, 10)])
    game.fire("1", "11", STEADY, volley("1D8", "4D8", hits=1), "D8: 2", STEADY)
    assert wrecks(game) == {"11": "wrecked"}


def test_a_shell_that_fells_the_whole_crew_still_strikes_the_gun():
    game = shelled(volley("3D8", "4D8", hits=3), volley("4D8", "4D8", hits=1), "D8: 1", crew=3)
    assert wrecks(game) == {"11": "wrecked"}


def test_the_odds_against_a_gun_take_in_its_crew():
    game = battle([hull(10, 30, CANNON)], [gun(10, 10)])
    said = " ".join(game.page(unit="1", action="fire", target="11").summary)
    assert "3D8 (4 for medium cannon, -1 aimed at the gun)" in said
    assert "Then Firepower 4D8" in said
