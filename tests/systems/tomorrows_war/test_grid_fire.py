"""Fire by way of the Grid: precise calls, fire beyond sight, and synchronized fire."""

import pytest

from campaign.systems.tomorrows_war.rules import requests
from tests.systems.tomorrows_war.fortune import NORTH, SOUTH, told
from tests.systems.tomorrows_war.on_call import (
    GOOD_RUN,
    OFFICER,
    STEADY,
    THICKET,
    battle,
    call,
    controller,
    design,
    no_call,
    shelled,
    struck,
    supported,
    vehicle,
)
from tests.systems.tomorrows_war.skirmish import (
    PASSES,
    RED,
    WINS,
    gunner,
    team,
    volley,
)

GRID = {"grid": 1}
BOMBS, BOMB = shelled("3D8", "4D8"), shelled("8D10", "5D8")
#: It sees unit 11 round the thicket.
LOOKOUT = team(30, 14)
#: Unit 11, and two vehicles that can shoot at shells.
SCREENED = [team(*NORTH), vehicle(30, 6, "Laser Tank"), vehicle(36, 6, "Laser Tank", tech=3)]


@pytest.mark.rule("grid.fires", "attr.fo", "attr.tac")
@pytest.mark.parametrize(
    ("kind", "traits", "terms", "needs"),
    [
        ("light-mortars", [], [], 2),
        ("light-mortars", [], ["other-grid", "borrowed", "bad-radio"], 4),
        ("light-mortars", ["forward-observer"], ["other-grid", "borrowed"], 3),
        ("light-pgm", [], [], 3),
        ("light-pgm", [], ["borrowed", "unfamiliar"], 4),
        ("light-pgm", ["air-controller"], ["borrowed"], 3),
    ],
)
def test_any_unit_on_a_grid_can_call_with_the_grids_own_modifiers(kind, traits, terms, needs):
    fire = [BOMBS] if kind == "light-mortars" else [GOOD_RUN, BOMB]
    for face in (needs - 1, needs):
        game = supported(
            {"kind": kind, "terms": terms}, blue=[team(*SOUTH, traits=traits)], ours=GRID
        )
        call(game, f"D8: {face}", *fire * (face == needs))
        assert struck(game) == ["11"] * (face == needs)


@pytest.mark.rule("grid.fires")
@pytest.mark.parametrize(("face", "again"), [(1, False), (2, True)])
def test_on_a_grid_only_a_natural_1_loses_the_aircraft(face, again):
    game = supported("light-pgm", ours=GRID)
    call(game, f"D8: {face}")
    game.next_turn()
    assert ("call" in game.choices("action", unit="1")) is again


@pytest.mark.rule("grid.fires")
def test_a_strike_that_is_routed_through_another_grid_comes_next_turn():
    game = supported({"kind": "light-pgm", "terms": ["other-grid"]}, ours=GRID)
    call(game, PASSES)
    game.next_turn(GOOD_RUN, BOMB)
    assert struck(game) == ["11"]


@pytest.mark.rule("grid.fires")
def test_a_caller_on_a_grid_needs_only_a_friend_to_see_the_target():
    def game(*friends, **more):
        return supported(
            "light-mortars", features=[THICKET], blue=[team(*SOUTH, OFFICER), *friends], **more
        )

    assert "no target" in no_call(game(LOOKOUT))
    assert "no target" in no_call(game(ours=GRID))
    call(game(LOOKOUT, ours=GRID), PASSES, BOMBS)


@pytest.mark.rule("grid.fires", "air.danger")
@pytest.mark.parametrize(("grid", "check"), [(1, ["D8: 5 4"]), (2, ["D8: 5; D6: 4"]), (3, [])])
def test_a_better_grid_makes_danger_close_safer(grid, check):
    game = supported("light-mortars", blue=[team(*SOUTH), team(13, 14)], ours={"grid": grid})
    call(game, PASSES, *check, BOMBS)
    assert struck(game) == ["11"]


@pytest.mark.rule("grid.fires", "grid.loss")
def test_a_mortar_on_a_working_grid_fires_beyond_its_sight_with_no_request():
    def game(**more):
        mortar = team(10, 40, gunner("light mortar"), size=2, traits=["weapon-team"])
        return battle(THICKET, blue=[mortar, LOOKOUT], **more)

    up, down = game(ours=GRID), game(ours={**GRID, "savant": True})
    down.battle.sides[0].backing.outage = "failed"
    assert game().refusal(unit="1", action="fire", target="11")
    assert down.refusal(unit="1", action="fire", target="11")
    up.fire("1", "11", STEADY, volley("7D8", "5D8"))
    assert up.shots == ["1>11"]


@pytest.mark.rule("grid.fires")
def test_only_the_mortar_of_a_rifle_team_fires_beyond_its_sight():
    game = battle(
        THICKET, blue=[team(10, 40, gunner("light mortar"), gunner("SAW")), LOOKOUT], ours=GRID
    )
    game.fire("1", "11", STEADY, volley("4D8", "5D8"))
    assert game.shots == ["1>11"]


@pytest.mark.rule("grid.sync")
@pytest.mark.parametrize(("dice", "left"), [("D6: 3; D10: 3", 2), ("D6: 2; D10: 3", 3)])
def test_each_idle_vehicle_on_a_grid_takes_a_die_from_a_salvo_on_a_3(dice, left):
    game = supported("medium-mortars", red=SCREENED, theirs=GRID)
    call(game, PASSES, dice, shelled(f"{left}D8", f"{left + 1}D8"))
    assert f"-{4 - left} shot down" in told(game)


@pytest.mark.rule("grid.sync")
def test_vehicles_that_have_fired_at_shells_do_nothing_else_but_do_it_again():
    blue = [team(*SOUTH, OFFICER), team(20, 30, OFFICER), team(30, 30)]
    game = supported("medium-mortars", "heavy-mortars", blue=blue, red=SCREENED, theirs=GRID)
    call(game, PASSES, "D6: 1; D10: 1", shelled("4D8", "5D8"), support="Medium Mortars")
    call(game, PASSES, "D6: 6; D10: 6", shelled("4D8", "5D8"), unit="2", support="Heavy Mortars")
    game.order("3", "move", to="north 2")
    assert game.choices("unit") == ["11"]
    game.react("none")
    assert game.refusal(unit="12", action="fire", target="1")


@pytest.mark.rule("grid.sync")
@pytest.mark.parametrize(
    "why", ["no Grid", "no fit weapon", "ordered not to", "has reacted", "Pinned", "Swarmed"]
)
def test_no_fire_goes_up_unless_a_vehicle_is_linked_armed_willing_and_idle(why):
    red = [team(*NORTH), vehicle(30, 6, "Tank" if why == "no fit weapon" else "Laser Tank")]
    game = supported("light-mortars", red=red, theirs={} if why == "no Grid" else GRID)
    if why == "ordered not to":
        game.instruct("stance", RED, topic="umbrella", order="never")
    game.unit("12").turn.reacted = why == "has reacted"
    game.unit("12").turn.pinned = why == "Pinned"
    game.unit("12").marks += ("swarmed",) * (why == "Swarmed")
    call(game, PASSES, BOMBS)
    assert "Synchronized" not in told(game)


@pytest.mark.rule("grid.sync", "air.defense")
def test_synchronized_fire_is_medium_air_defence_and_costs_the_pilot_1():
    jet = {"kind": "light-pgm", "terms": ["priority"]}
    game = supported(jet, blue=[controller()], red=SCREENED, theirs=GRID)
    call(game, PASSES, "D8: 5")
    assert game.facts("air", "run") == ["evades"]


@pytest.mark.rule("grid.sync")
def test_against_a_vtol_the_vehicles_on_target_are_the_firepower_and_it_gains_a_die():
    craft = design("Wasp", mobility="vtol", crew=2)
    blue = [team(*SOUTH), vehicle(30, 30, "Wasp", entry="land", arrives=2)]
    red = [vehicle(x, 6, "Laser Tank") for x in (10, 20, 30)]
    game = battle(blue=blue, red=red, theirs={"grid": 3}, vehicles=[craft])
    game.instruct("stance", RED, topic="umbrella", order="vtols")
    game.next_turn("D6: 3 3 3", volley("2D10", "5D8"))
    assert struck(game) == ["2"]


def beam_rifles(*traits, ours=GRID, **more):
    blue = [team(*SOUTH, OFFICER, traits=["beam-rifles", *traits], **more), team(14, 33)]
    return battle(blue=blue, red=[vehicle(*NORTH), team(30, 14)], ours=ours)


@pytest.mark.rule("grid.sync")
def test_beam_rifles_on_a_grid_attack_armour_as_a_light_gun_with_a_die_fewer():
    game = beam_rifles()
    game.fire("1", "11", volley("3D8", "5D10", hits=1), "D8: 1")
    assert "Damage from a light gun, 1 (D8)" in told(game)


@pytest.mark.rule("grid.sync")
def test_a_unit_that_has_synchronized_may_then_only_return_fire():
    blue = [vehicle(*SOUTH), team(30, 30), team(40, 46)]
    game = battle(blue=blue, red=[team(*NORTH, traits=["beam-rifles"])], theirs=GRID)
    game.order("1", "move", to="south 2", **{"return": "no"})
    game.react("11")
    game.interrupt("none", WINS, volley("3D8", "2D8"))
    game.order("2", "move", to="south 2")
    assert game.asking == "activate"


@pytest.mark.rule("grid.sync", "grid.irregular")
def test_no_one_off_a_grid_synchronizes_nor_do_irregulars_who_are_on_one():
    for game in (beam_rifles(ours={}), beam_rifles("irregular", control="Bravo")):
        assert "nothing that can harm" in game.refusal(unit="1", action="fire", target="11")


@pytest.mark.rule("grid.sync")
def test_a_light_support_weapon_adds_nothing_to_synchronized_small_arms():
    blue = [team(*SOUTH, gunner("SAW"), traits=["beam-rifles"])]
    game = battle(blue=blue, red=[vehicle(*NORTH)], ours=GRID)
    game.fire("1", "11", volley("3D8", "5D10"))
    assert game.shots == ["1>11"]


@pytest.mark.rule("grid.sync")
def test_vehicles_keep_their_turn_when_a_vtol_comes_unless_told_to_fire_on_it():
    game = battle(red=SCREENED, theirs=GRID)
    assert len(requests.umbrella(game.battle, RED)) == 2
    assert requests.umbrella(game.battle, RED, against_a_vtol=True) == []


@pytest.mark.rule("grid.sync")
def test_a_salvo_that_is_shot_down_to_no_dice_harms_no_one():
    game = supported({"kind": "light-mortars", "ap": 2}, red=SCREENED, theirs=GRID)
    call(game, PASSES, "D6: 3; D10: 3", STEADY)
    assert "11 Kite is unharmed by Light Mortars" in told(game)
