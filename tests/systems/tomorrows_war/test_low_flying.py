"""Pop-up attacks, the strafing runs of landers, and ground fire at a VTOL's gun run."""

import pytest

from campaign.systems.tomorrows_war.rules import low_flying
from tests.systems.tomorrows_war import on_call
from tests.systems.tomorrows_war.motors import CANNON, battle, can, can_go, hull, wrecks
from tests.systems.tomorrows_war.on_call import GOOD_RUN, STEADY, call, controller, struck
from tests.systems.tomorrows_war.skirmish import PASSES, area, fails, line, stands, team, volley

HOUSE = area("building", 5, 24, 15, 27)


def behind_a_house(mobility):
    return battle(
        [hull(10, 30, CANNON, mobility=mobility), team(40, 44)], [hull(10, 10, CANNON)], HOUSE
    )


@pytest.mark.rule("veh.fly")
@pytest.mark.parametrize(
    ("mobility", "pops"), [("skimmer", False), ("flyer", True), ("lander", True)]
)
def test_only_the_two_better_classes_of_grav_vehicle_pop_up(mobility, pops):
    game = behind_a_house(mobility)
    assert (can(game, "1", "fire"), can(game, "1", "pop-up")) == (False, pops)


@pytest.mark.rule("veh.fly")
def test_a_pop_up_costs_both_sides_two_dice():
    game = behind_a_house("flyer")
    game.order("1", "pop-up", target="11")
    game.react("11", "D8: 8 2", volley("2D8", "3D8"), volley("2D8", "3D8"))
    assert game.shots == ["1>11", "11>1"]


@pytest.mark.rule("veh.fly")
def test_a_vehicle_that_has_popped_up_drops_out_of_sight_again():
    game = behind_a_house("flyer")
    game.unopposed("1", "pop-up", volley("2D8", "3D8"), target="11")
    game.end_phase()
    assert "no line of sight" in game.refusal(unit="11", action="fire", target="1")


@pytest.mark.rule("veh.fly")
@pytest.mark.parametrize(
    ("mobility", "kind", "clears"),
    [("flyer", "high-wall", True), ("flyer", "cliff", False), ("lander", "cliff", True)],
)
def test_only_a_cliff_stops_a_grav_flyer_and_nothing_a_lander(mobility, kind, clears):
    game = battle([hull(10, 30, mobility=mobility)], [team(40, 10)], line(kind, 0, 48, 24))
    assert can_go(game, "K18", manner="skimming") == clears


def strafing(mobility="lander", **unit):
    blue = [hull(10, 40, CANNON, mobility=mobility, unit=unit), team(40, 44)]
    return battle(blue, [team(10, 20), team(15, 12), team(17, 20)])


RAKED = (volley("4D8", "5D8"), STEADY)


@pytest.mark.rule("veh.fly")
def test_an_orbital_lander_strafes_all_within_six_inches_of_its_line_as_it_flies_off():
    assert not can(strafing("flyer"), "1", "strafe")
    game = strafing()
    game.unopposed("1", "strafe", *RAKED * 2, target="11")
    assert (struck(game), game.battle.find("1"), wrecks(game)) == (["11", "12"], None, {})


@pytest.mark.rule("veh.fly")
def test_a_lander_that_strafes_as_it_comes_on_stays_in_the_battle():
    game = strafing(arrives=2)
    game.next_turn()
    game.unopposed("1", "strafe", *RAKED * 2, target="11")
    assert game.unit("1").at[1] < 3


def gunship(**more):
    support = {"kind": "pylon-run", "terms": ["priority"], "vtol": "light", "tech": 1}
    return on_call.supported(support, blue=[controller(), team(40, 44)], **more)


#: Four riflemen in Optimum Range, a die down against an aircraft.
RIFLES = "4D8"


@pytest.mark.rule("air.ground-fire")
@pytest.mark.parametrize(
    ("damage", "then", "attacked", "lost"),
    [
        (1, [stands("2D10"), volley("6D8", "5D8"), STEADY], ["11"], 0),
        (1, [fails("2D10")], [], 0),
        (3, [], [], 0),
        (7, [volley("3D8", "4D8"), STEADY], ["11"], 0),
        (8, [], [], 1),
    ],
)
def test_a_vtol_on_a_gun_run_takes_ground_fire_first(damage, then, attacked, lost):
    game = gunship()
    call(game, PASSES, GOOD_RUN, volley(RIFLES, "3D8", hits=1), f"D8: {damage}", *then)
    assert (struck(game)[1:], len(game.battle.wrecks)) == (attacked, lost)
    assert game.unit("11").turn.reacted


@pytest.mark.rule("air.ground-fire")
def test_a_gunship_that_ambient_fire_has_driven_off_needs_a_morale_check_to_come_back():
    game = gunship(theirs={"ambient_fire": 2})
    call(game, PASSES, GOOD_RUN, volley("2D8", "3D8", hits=1), "D8: 5")
    game.next_turn()
    call(game, PASSES, fails("2D10"))
    assert struck(game) == []


@pytest.mark.rule("air.ground-fire", "morale.pull-back", "irr.react")
@pytest.mark.parametrize("traits", [[], ["irregular"]])
def test_no_ground_fire_comes_from_a_unit_that_has_no_reaction_left(traits):
    game = gunship(red=[team(10, 14, {"leads": "team"}, traits=traits)])
    game.unit("11").regrouping, game.unit("11").turn.reacted = 2 * (not traits), True
    call(game, PASSES, GOOD_RUN, volley("6D8", "4D8" if traits else "5D8"), STEADY)
    assert struck(game) == ["11"]


@pytest.mark.rule("air.ground-fire")
def test_a_unit_that_is_holding_its_fire_leaves_a_gun_run_alone():
    game = gunship()
    game.instruct("stance", 1, topic="aircraft", order="no")
    call(game, PASSES, GOOD_RUN, volley("6D8", "5D8"), STEADY)
    assert struck(game) == ["11"]


@pytest.mark.rule("air.ground-fire")
def test_a_gunships_dice_are_halved_only_once():
    game = gunship()
    damaged = (volley(RIFLES, "3D8", hits=1), "D8: 7", volley("3D8", "4D8"), STEADY)
    call(game, PASSES, GOOD_RUN, *damaged)
    game.next_turn()
    call(game, PASSES, GOOD_RUN, *damaged)
    assert game.battle.sides[0].backing.support[0].blast.ap == 3


@pytest.mark.rule("air.ground-fire", "hide.enter")
def test_a_hidden_unit_does_not_give_itself_away_to_fire_on_a_gun_run():
    game = gunship(red=[team(10, 14), team(30, 14, traits=["chameleon-suits"])])
    call(game, PASSES, GOOD_RUN, volley(RIFLES, "3D8"), volley("6D8", "5D8"), STEADY)
    assert game.unit("12").hidden


@pytest.mark.rule("veh.fly", "veh.damage")
def test_a_lander_with_damaged_weapons_strafes_with_half_its_dice():
    lander = strafing().unit("1")
    lander.marks += ("weapons-damaged",)
    assert low_flying.strafing(lander).blast.ap == 2
