"""Bringing buildings down, breaching them, and storming them."""

import pytest

from campaign.systems.tomorrows_war.rules import aiming, odds
from tests.systems.tomorrows_war.fortune import duel, told
from tests.systems.tomorrows_war.skirmish import (
    FAILS,
    LAST_MAN,
    PASSES,
    area,
    fails,
    gunner,
    line,
    roll,
    stands,
    team,
    volley,
)
from tests.systems.tomorrows_war.specialists import foe, having, off, versus

GUNS = {
    "weapons": [{"name": "big gun", "weight": "heavy", "ap": 6, "at": 5, "gun": "heavy"}],
    "vehicles": [{"name": "Tank", "size": "heavy", "weapons": ["big gun"]}],
}
FAR = foe(at=(40, 8))
SHUT = {"going": "impassable"}
#: The defence of a team that keeps still in a building.
INDOORS = "6D8"
WIPED_OUT = "D6: 2 2 2 2"


def house(**more):
    """Return a building that unit 11 is in the middle of. Its south wall is 3" from it."""
    return area("building", 7, 11, 13, 17, name="House", **more)


def tank(x=10, y=36, **more):
    return {"at": (x, y), "vehicle": "Tank", **more}


def kind(game):
    return game.battle.table.feature("House").kind


@pytest.mark.rule("bldg.destroy", "ex.building")
def test_a_building_is_weakened_by_one_shot_and_brought_down_on_its_occupants_by_the_next():
    game = duel(house(fortified=1), blue=[tank(), tank(20)], **GUNS)

    game.fire("1", "11", roll("6D8", 4), roll("7D8", 5), stands("4D10"), volley("5D8", INDOORS))
    assert kind(game) == "building"

    game.fire("2", "11", roll("6D8", 6), roll("6D8", 4), stands("4D10"), volley("7D8", INDOORS))
    assert kind(game) == "rubble"


@pytest.mark.rule("bldg.destroy")
@pytest.mark.parametrize(
    ("built", "strength"),
    [
        ({}, "6D8"),
        ({"strength": "weak", "construction": "D6"}, "3D6"),
        ({"strength": "reinforced", "construction": "D10"}, "9D10"),
        ({"strength": "reinforced", "fortified": 3, "construction": "D12"}, "12D12"),
        ({"fortified": 2}, "8D8"),
    ],
)
def test_a_building_rolls_its_strength_and_stands_on_a_tie(built, strength):
    for successes, result in ((2, "building"), (1, "rubble")):
        game = versus(tank(), FAR, house(**built), **GUNS)
        game.unopposed("1", "demolish", roll("6D8", 2), roll(strength, successes), target="House")
        assert kind(game) == result


@pytest.mark.rule("bldg.destroy")
def test_tech_level_tells_against_those_inside_but_not_against_the_walls():
    game = versus(tank(tech=3), None, house(), **GUNS)
    game.fire("1", "11", volley("6D8", "6D8"), stands("4D10"), volley("7D8", INDOORS))
    assert kind(game) == "building"


@pytest.mark.rule("bldg.destroy")
def test_nothing_marks_an_exotic_structure():
    game = versus(
        tank(),
        None,
        house(
            strength="exotic",
        ),
        **GUNS,
    )
    assert "no building that it could harm" in game.refusal(unit="1", action="demolish")

    game.fire("1", "11", stands("4D10"), volley("5D8", INDOORS))
    assert kind(game) == "building"


@pytest.mark.rule("bldg.destroy")
@pytest.mark.parametrize(
    ("firer", "rolls"),
    [
        (having(figures=[gunner("RPG")]), [volley("6D8", INDOORS)]),
        (
            {"at": (10, 36), "vehicle": "Ox Carrier", "tech": 1},
            [stands("4D10"), volley("4D8", INDOORS)],
        ),
    ],
)
def test_only_an_explosive_weapon_of_four_dice_tests_a_building(firer, rolls):
    game = versus(firer, None, house())
    assert "demolish" not in game.choices("action", unit="1")

    game.fire("1", "11", *rolls)
    assert game.facts("building", "fell") == []


@pytest.mark.rule("bldg.destroy")
def test_rifles_add_nothing_against_the_building_nor_against_its_other_occupants():
    red = [foe(at=(8.5, 15.5)), team(11.5, 12.5, hidden=True)]
    game = duel(house(), blue=[having(figures=[gunner("ATGM")])], red=red)

    target = (stands("4D10"), volley("7D8", INDOORS))
    neighbour = (stands("4D10"), volley("4D8", INDOORS))
    game.fire("1", "11", volley("5D8", "6D8"), *target, *neighbour)

    assert "The blast reaches 12 Lynx" in told(game)


@pytest.mark.rule("bldg.destroy")
def test_the_odds_of_a_shot_allow_for_the_walls():
    def chance(**built):
        game = versus(tank(), None, house(**built), **GUNS)
        shot = aiming.shot_at(game.battle, game.unit("1"), game.unit("11"))
        return odds.chance_of_a_hit(game.battle, shot)

    assert chance(strength="weak") > chance(strength="reinforced") > chance(strength="exotic")


@pytest.mark.rule("bldg.destroy")
@pytest.mark.parametrize(
    ("successes", "blast", "result"),
    [(1, ("5D8", "6D8"), "rubble"), (0, ("3D8", "5D8"), "building")],
)
def test_a_satchel_charge_can_bring_a_building_down_while_its_unit_runs(successes, blast, result):
    game = versus(having(at=off(8), figures=[gunner("satchel charge")]), None, house())
    rolls = (PASSES, roll("4D8", successes), roll("6D8"), volley(*blast))

    game.unopposed("1", "demolish", *rolls, target="blow up House")

    assert kind(game) == result
    assert not any(figure.weapon for figure in game.unit("1").figures)


@pytest.mark.rule("bldg.breach", "ex.breach")
@pytest.mark.parametrize(("face", "breached"), [(3, True), (2, False)])
def test_gear_and_training_against_a_reinforced_wall_come_to_plus_one(face, breached):
    legion = having("breaching-gear", "breachers", at=off(4.5), quality=10)
    game = versus(legion, FAR, house(strength="reinforced", **SHUT))

    game.unopposed("1", "breach", f"D10: {face}", target="House")

    assert (game.unit("1").at[1] < 17) is breached


@pytest.mark.rule("bldg.breach")
@pytest.mark.parametrize(
    ("built", "needs"),
    [({}, 4), ({"strength": "weak"}, 3), ({"fortified": 1}, 5), ({"fortified": 3}, 7)],
)
def test_any_infantry_can_walk_up_and_breach_with_a_check_that_the_wall_modifies(built, needs):
    for face in (needs - 1, needs):
        game = versus(having(at=off(10)), FAR, house(**built, **SHUT))
        game.unopposed("1", "breach", f"D8: {face}", target="House")
        assert game.facts("breach", "passed") == [face == needs]


@pytest.mark.rule("bldg.breach")
def test_a_breach_lets_others_in_and_a_failed_one_can_be_tried_next_turn():
    game = duel(house(**SHUT), blue=[having(at=off(4.5)), team(16, 14)], red=[FAR])
    game.unopposed("1", "breach", FAILS, target="House")
    assert game.refusal(unit="2", action="move", to="west 4")

    game.next_turn()
    game.unopposed("1", "breach", PASSES, target="House")
    game.unopposed("2", "move", to="west 4")
    assert game.at("2") == (12, 14)


@pytest.mark.rule("bldg.breach")
def test_a_high_wall_can_be_breached_but_not_an_exotic_one():
    wall = line("high-wall", 0, 48, 28.5, name="Wall")
    assert "breach" not in versus(None, None, wall | {"strength": "exotic"}).choices(
        "action", unit="1"
    )

    game = versus(None, None, wall)
    game.unopposed("1", "breach", PASSES, target="Wall")
    game.next_turn()
    game.unopposed("1", "move", to="north 4")
    assert game.at("1") == (10, 26)


def rocketeer(inches):
    """Return one man with a rocket of AP 2, so many inches from the house."""
    return having(at=off(3 + inches), figures=[gunner("RPG")], size=1)


@pytest.mark.rule("bldg.breach")
@pytest.mark.parametrize(("held", "opened"), [(1, True), (2, False)])
def test_a_stand_off_breach_must_beat_the_walls_dice_less_one(held, opened):
    game = versus(rocketeer(6), FAR, house(**SHUT))
    game.unopposed("1", "demolish", roll("3D8", 2), roll("5D8", held), target="breach House")

    assert (game.battle.effects[-1].going != "impassable", kind(game)) == (opened, "building")


@pytest.mark.rule("bldg.breach")
def test_a_stand_off_breach_needs_a_heavy_weapon_within_six_inches():
    machine_gun = having(at=off(6), figures=[gunner("HMG")])
    for unit in (rocketeer(7), machine_gun):
        assert "demolish" not in versus(unit, FAR, house(**SHUT)).choices("action", unit="1")


@pytest.mark.rule("bldg.breach")
@pytest.mark.parametrize(("successes", "blast"), [(1, ("4D8", "6D8")), (0, ("2D8", "4D8"))])
def test_those_inside_take_a_die_more_if_it_is_breached_and_a_die_fewer_if_not(successes, blast):
    game = versus(rocketeer(6), None, house())
    rolls = (roll("3D8", successes), roll("5D8"), volley(*blast))
    game.unopposed("1", "demolish", *rolls, target="breach House")
    assert "The blast reaches 11 Kite" in told(game)


def storm(*rolls, traits=(), size=4):
    game = versus(having(*traits, at=off(4.5)), foe(size=size), house())
    game.unopposed("1", "breach", PASSES, *rolls, target="House")
    return game


@pytest.mark.rule("bldg.storm", "ex.breach-assault")
def test_stormed_defenders_cannot_flee_and_fire_two_dice_fewer():
    melee = (volley("4D8", "4D8", 4), "D6: 1 2 3 4", *[fails("2D10"), volley("2D8", "2D8")])
    rest = (volley("4D8", "2D8", 2), "D6: 2 2 2 2 2 2")
    game = storm(PASSES, volley("5D8", "6D8"), *melee, *rest, size=6)

    assert "(6 figures, +1 Optimum Range, -2 stunned)" in told(game)
    assert game.battle.find("11") is None


@pytest.mark.rule("bldg.storm")
@pytest.mark.parametrize(("traits", "defence"), [([], "5D8"), (["breaching-gear"], "6D8")])
def test_stormers_have_two_defense_dice_more_or_three_with_gear(traits, defence):
    game = storm(PASSES, volley("3D8", defence), volley("4D8", "4D8", 4), WIPED_OUT, traits=traits)
    assert game.unit("1").at[1] < 17


@pytest.mark.rule("bldg.storm")
def test_rattled_defenders_neither_fire_nor_flee():
    game = storm(FAILS, volley("4D8", "4D8", 4), WIPED_OUT)
    assert (game.shots, game.battle.find("11")) == ([], None)


@pytest.mark.rule("bldg.storm")
def test_stormers_who_are_pinned_do_not_go_in():
    game = storm(PASSES, volley("3D8", "5D8", 1), LAST_MAN, fails("3D10"))
    assert (game.facts("melee", "hits"), len(game.unit("11").fighters)) == ([], 4)


@pytest.mark.rule("bldg.storm")
def test_a_hidden_garrison_does_not_make_its_building_one_to_storm():
    game = versus(having(at=off(4.5)), foe(hidden=True, ambush="hold"), house())
    assert "breach" not in game.choices("action", unit="1")


@pytest.mark.rule("bldg.breach", "bldg.storm")
def test_a_garrison_starts_in_a_shut_building_where_only_a_breach_gets_at_it():
    game = versus(having(at=off(5)), foe(), house(**SHUT))
    assert (game.at("11"), "charge" in game.choices("action", unit="1")) == ((10, 14), False)

    melee = (volley("4D8", "4D8", hits=4), WIPED_OUT)
    game.unopposed("1", "breach", PASSES, FAILS, *melee)

    assert game.battle.find("11") is None


@pytest.mark.rule("bldg.breach")
def test_a_garrison_that_is_shut_in_fires_out_but_cannot_move():
    game = versus(having(), foe(), house(**SHUT))
    game.end_phase()
    assert {"fire", "move"} & set(game.choices("action", unit="11")) == {"fire"}


@pytest.mark.rule("bldg.destroy")
@pytest.mark.parametrize("grenades", [False, True])
def test_a_grenade_launcher_of_four_dice_can_destroy_a_building(grenades):
    weapon = {"name": "thumper", "weight": "medium", "ap": 4, "grenades": grenades}
    game = versus(having(figures=[gunner("thumper")]), FAR, house(), weapons=[weapon])
    assert ("demolish" in game.choices("action", unit="1")) == grenades


@pytest.mark.rule("bldg.destroy", "veh.vs-infantry")
@pytest.mark.parametrize(("weapon", "walls"), [("autocannon", 1), ("mounted HMG", 0)])
def test_an_autocannon_is_fired_at_the_building_as_any_cannon_is(weapon, walls):
    vehicles = [{"name": "Tank", "size": "light", "weapons": [weapon]}]
    game = versus(tank(), foe(), house(), vehicles=vehicles)
    shot = volley("3D8", "5D8") if walls else volley("4D8", INDOORS)
    game.fire("1", "11", *[volley("4D8", "6D8")] * walls, stands("4D10"), shot)
    assert game.facts("building", "fell") == [False] * walls


@pytest.mark.rule("veh.load", "bldg.destroy")
def test_troops_who_have_just_dismounted_cannot_fire_on_a_building():
    game = versus(having(figures=[gunner("ATGM")]), FAR, house())
    assert "demolish" in game.choices("action", unit="1")
    game.unit("1").marks = ("just-dismounted",)
    assert "demolish" not in game.choices("action", unit="1")


@pytest.mark.rule("at.atgm", "bldg.destroy")
def test_a_missile_for_a_building_must_be_ready_like_any_other():
    game = versus(having(figures=[gunner("ATGM")]), FAR, house())
    game.unopposed("1", "demolish", volley("5D8", "6D8"), target="House")
    game.next_turn()
    game.unopposed("1", "demolish", FAILS, target="House")
    assert game.facts("missile", "passed") == [False]


@pytest.mark.rule("bldg.destroy", "at.charges")
def test_a_charge_that_is_fumbled_does_nothing_and_is_kept():
    game = versus(having(at=off(8), figures=[gunner("satchel charge")]), None, house())
    game.unopposed("1", "demolish", FAILS, target="blow up House")
    assert (kind(game), game.unit("1").figures[0].weapon.name) == ("building", "satchel charge")


@pytest.mark.rule("bldg.breach", "morale.pinned")
def test_a_pinned_unit_cannot_go_in_through_a_breach():
    game = versus(having(at=off(4.5)), foe(), house())
    game.unit("1").turn.pinned = True
    assert "breach" not in game.choices("action", unit="1")
