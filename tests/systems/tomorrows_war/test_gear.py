"""Jump packs, powered armour, exoskeletons, drugs, smoke and chameleon suits."""

import pytest

from tests.systems.tomorrows_war.fortune import MISS, NO_ANSWER, duel, raced, shot_at, told
from tests.systems.tomorrows_war.insurgents import uprising
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FAILS,
    LAST_MAN,
    PASSES,
    RED,
    WINS,
    Skirmish,
    area,
    fails,
    gunner,
    line,
    stands,
    team,
    volley,
)
from tests.systems.tomorrows_war.specialists import (
    SPOTS,
    attacks,
    dice,
    foe,
    hand_to_hand,
    having,
    off,
    versus,
    wounds,
)

JUMP = {"manner": "jumping"}
WIPED_OUT = "D6: 2 2 2 2"


@pytest.mark.rule("move.jump", "attr.jump")
@pytest.mark.parametrize(("inches", "rapid"), [(8, False), (8.5, True), (16, True)])
def test_a_jump_is_tactical_to_eight_inches_and_rapid_to_sixteen(inches, rapid):
    game = versus(having("jump-troops"))
    assert game.refusal(unit="1", action="move", to="east 17", **JUMP)

    game.unopposed("1", "move", to=f"east {inches}", **JUMP)

    assert (game.at("1"), game.unit("1").turn.rapid) == ((10 + inches, 30), rapid)


@pytest.mark.rule("move.jump", "attr.jump")
@pytest.mark.parametrize("barrier", [line("high-wall", 0, 48, 27), line("river", 0, 48, 27)])
def test_only_a_jump_clears_a_wall_or_a_river(barrier):
    assert versus(None, None, barrier).refusal(unit="1", action="move", to="K23")

    game = versus(having("jump-troops"), None, barrier)
    game.unopposed("1", "move", to="north 7", **JUMP)
    assert game.at("1") == (10, 23)


@pytest.mark.rule("move.jump")
@pytest.mark.parametrize(("manner", "caught"), [("jumping", True), ("ground", False)])
def test_jumpers_react_at_minus_one(manner, caught):
    shots = [volley("3D8" if caught else "4D8", "3D8" if caught else "4D8")]
    game = versus(having("jump-troops"))
    assert raced(game, "D8: 4 4", *shots, manner=manner) is caught


@pytest.mark.rule("move.jump")
def test_fire_at_jumpers_loses_a_die():
    game = versus(having("jump-troops"))
    game.unopposed("1", "move", to="east 3", **JUMP)
    assert attacks(game, "11", "1") == ["3D8 v 3D8"]


@pytest.mark.rule("move.jump")
@pytest.mark.parametrize(
    ("kind", "attack", "defence"),
    [("woods", "4D8", "5D8"), ("rough", "4D8", "5D8"), ("stream", "2D8", "3D8")],
)
def test_a_bad_landing_is_an_attack_against_which_only_armour_helps(kind, attack, defence):
    ground = line(kind, 14, 20, 30, width=3) if kind == "stream" else area(kind, 14, 27, 20, 33)
    game = versus(having("jump-troops", armour="light"), None, ground)
    hurt = (volley(attack, defence, hits=1), LAST_MAN, stands("3D10"))
    game.unopposed("1", "move", FAILS, *hurt, to="east 7", **JUMP)
    assert wounds(game, "1") == ["none", "none", "none", "down"]

    game = versus(having("jump-troops"), None, ground)
    game.unopposed("1", "move", PASSES, to="east 7", **JUMP)
    assert "lands well" in told(game)


@pytest.mark.rule("gear.powered")
@pytest.mark.parametrize(
    ("suit", "defence"),
    [
        ("early-powered-armour", "8D8"),
        ("powered-armour", "8D8"),
        ("recon-powered-armour", "7D8"),
        ("advanced-powered-armour", "8D8"),
    ],
)
def test_powered_armour_is_three_dice_or_two_for_recon_in_place_of_any_other(suit, defence):
    assert dice(red=foe(suit)) == dice(red=foe(suit, armour="hard")) == f"4D8 v {defence}"


@pytest.mark.rule("gear.powered", "gear.exo")
@pytest.mark.parametrize(
    ("gear", "tactical", "most"),
    [
        ("early-powered-armour", 6, 6),
        ("powered-armour", 6, 12),
        ("recon-powered-armour", 8, 16),
        ("advanced-powered-armour", 8, 16),
        ("exoskeletons", 8, 16),
    ],
)
def test_each_suit_has_its_speeds(gear, tactical, most):
    assert versus(having(gear)).refusal(unit="1", action="move", to=f"east {most + 1}")
    for inches in (tactical, min(most, tactical + 1), most):
        game = versus(having(gear))
        game.unopposed("1", "move", to=f"east {inches}")
        assert (game.at("1"), game.unit("1").turn.rapid) == ((10 + inches, 30), inches > tactical)


@pytest.mark.rule("gear.powered")
@pytest.mark.parametrize(("inches", "firepower"), [(16, "5D8"), (16.5, "4D8")])
def test_powered_armour_doubles_optimum_range(inches, firepower):
    assert dice(having("powered-armour", at=off(inches))) == f"{firepower} v 5D8"


@pytest.mark.rule("gear.powered")
def test_powered_armour_intimidates_only_troops_without_it():
    game = versus(having("powered-armour"))
    game.fire("1", "11", fails("4D10"), volley("5D8", "5D6"))
    assert game.facts("morale", "result") == ["is Suppressed"]

    game = versus(having("powered-armour"), foe("early-powered-armour"))
    game.fire("1", "11", volley("5D8", "8D8"))
    assert game.facts("morale", "result") == []


@pytest.mark.rule("gear.powered")
@pytest.mark.parametrize(
    ("suit", "wound"), [("powered-armour", "light"), ("early-powered-armour", "serious")]
)
def test_all_but_early_suits_treat_their_wearers(suit, wound):
    game = versus(red=foe(suit))
    game.fire("1", "11", volley("4D8", "8D8", hits=1), LAST_MAN, stands("3D10"))
    game.next_turn("D6: 3")
    assert wounds(game, "11")[-1] == wound


@pytest.mark.rule("gear.drugs")
@pytest.mark.parametrize(("drug", "wins"), [(["awareness-drugs"], True), ([], False)])
def test_awareness_drugs_add_one_to_a_reaction_test(drug, wins):
    assert raced(versus(red=foe(*drug)), "D8: 2 3", volley("4D8", "4D8")) is wins


@pytest.mark.rule("gear.drugs")
def test_performance_drugs_add_one_die_to_fire_and_one_to_a_melee():
    assert dice(having("performance-drugs")) == "5D8 v 5D8"

    dosed = having("performance-drugs", at=off(8))
    game = hand_to_hand(dosed, None, volley("5D8", "4D8", hits=4), WIPED_OUT)
    assert game.battle.find("11") is None


@pytest.mark.rule("gear.drugs")
@pytest.mark.parametrize(("die", "dosed"), [(6, 8), (8, 10), (10, 10), (12, 12)])
def test_frenzy_drugs_raise_troop_quality_as_far_as_d10(die, dosed):
    assert dice(having("frenzy-drugs", quality=die)) == f"4D{dosed} v 5D8"


@pytest.mark.rule("gear.drugs")
def test_frenzy_drugs_add_one_to_a_reaction_test():
    game = versus(red=foe("frenzy-drugs", quality=6))
    assert raced(game, "D8: 2 3", volley("4D8", "4D8"))


def maddened(inches, *rolls):
    """Return a game in which unit 11, on frenzy drugs, has lost a man and failed its check."""
    game = duel(blue=[having(at=off(inches)), team(46, 46)], red=[foe("frenzy-drugs", quality=6)])
    game.fire("1", "11", volley("4D8", "5D8", hits=1), LAST_MAN, fails("3D10"), *rolls)
    return game


@pytest.mark.rule("gear.drugs")
def test_a_pin_sends_frenzied_troops_at_the_nearest_enemy_turn_after_turn():
    game = maddened(30)
    assert (game.at("11"), game.unit("11").turn.pinned) == ((10, 26), False)
    game.end_phase()
    assert "is Frenzied" in game.refusal(unit="11", action="fire")

    game.next_turn("D6: 6")
    assert game.at("11") == (10, 38)


@pytest.mark.rule("gear.drugs")
def test_frenzied_troops_fight_with_a_die_more_and_are_sated_by_winning():
    defensive_fire = volley("4D8", "2D8")
    game = maddened(10, PASSES, defensive_fire, volley("4D8", "4D8", hits=4), WIPED_OUT)

    assert game.battle.find("1") is None
    assert "frenzied" not in game.unit("11").marks


@pytest.mark.rule("gear.stimulants")
@pytest.mark.parametrize("drug", ["mild-stimulants", "strong-stimulants"])
def test_hopped_up_irregulars_react_without_a_leader(drug):
    dice = "3D8" if drug == "strong-stimulants" else "4D8"
    game = uprising([having()], [team(10, 14)], traits=[drug])
    assert raced(game, WINS, volley(dice, dice))

    game = uprising([having()], [team(10, 14)])
    game.order("1", "move", to="south 2", **NO_ANSWER)
    game.react("11", FAILS)
    assert game.shots == []


@pytest.mark.rule("gear.stimulants")
@pytest.mark.parametrize(("drug", "left"), [(["mild-stimulants"], 4), ([], 3)])
def test_hopped_up_irregulars_do_not_shrink(drug, left):
    game = uprising([having()], [team(10, 14)], traits=["shrinks", *drug])
    game.fire("1", "11", "D10: 9 9 9 1", FAILS, volley("4D8", f"{left}D8"))
    assert len(game.unit("11").fighters) == left


@pytest.mark.rule("gear.stimulants")
def test_only_strong_stimulants_trade_a_firepower_die_for_a_defense_die():
    assert dice(having("mild-stimulants"), foe("mild-stimulants")) == "4D8 v 5D8"
    assert dice(having("strong-stimulants")) == "3D8 v 4D8"
    assert dice(red=foe("strong-stimulants")) == "4D8 v 6D8"


@pytest.mark.rule("gear.smoke")
def test_a_smoke_grenade_gives_a_defense_die_and_costs_a_firepower_die_for_one_turn():
    game = versus(having("smoke-grenades"))
    game.order("1", "smoke", PASSES)
    assert (attacks(game), attacks(game, "11", "1")) == (["3D8 v 4D8"], ["4D8 v 6D8"])

    game.fire("1", "11", volley("3D8", "4D8"))
    game.next_turn()
    assert (attacks(game), attacks(game, "11", "1")) == (["4D8 v 5D8"], ["4D8 v 5D8"])


@pytest.mark.rule("gear.smoke")
def test_smoke_takes_a_check_which_can_be_tried_once_a_turn():
    game = versus(having("smoke-grenades"))
    game.order("1", "smoke", FAILS)

    assert attacks(game, "11", "1") == ["4D8 v 5D8"]
    assert "no smoke to lay" in game.refusal(unit="1", action="smoke")
    assert "no smoke to lay" in versus().refusal(unit="1", action="smoke")


@pytest.mark.rule("gear.smoke")
def test_a_grenade_can_screen_one_friend_within_optimum_range():
    game = duel(blue=[having("smoke-grenades"), team(18, 30), team(18.5, 34)])
    assert game.choices("screens", unit="1", action="smoke") == ["1", "2"]

    game.order("1", "smoke", PASSES, screens="2")
    assert attacks(game, "11", "2") + attacks(game, "11", "1") == ["4D8 v 6D8", "4D8 v 5D8"]


@pytest.mark.rule("gear.smoke")
def test_a_standing_order_has_smoke_thrown_on_coming_under_fire():
    game = versus(having("smoke-grenades"))
    game.instruct("stance", BLUE, unit="1", topic="smoke", order="fired-on")
    shot_at(game, PASSES, volley("4D8", "6D8"))
    assert game.facts("smoke", "passed") == [True]


@pytest.mark.rule("gear.smoke", "wpn.mortar")
def test_a_mortar_can_spend_its_activation_on_smoke_for_a_distant_friend():
    mortar = having("weapon-team", at=(40, 44), figures=[gunner("light mortar")], size=2)
    game = duel(blue=[having(), mortar, team(34, 44)])
    assert game.choices("target", unit="2", action="lob") == ["1"]

    game.order("2", "lob", PASSES, target="1")

    assert attacks(game, "11", "1") == ["4D8 v 6D8"]
    assert "already activated" in game.refusal(unit="2", action="fire")


@pytest.mark.rule("gear.chameleon")
def test_chameleon_suits_are_hidden_from_the_start_even_in_the_open_and_on_the_move():
    game = Skirmish([having("chameleon-suits")], [foe()], scrub=False)
    game.order("1", "move", to="north 6")
    assert (game.at("1"), game.known_to(RED)) == ((10, 24), ["11"])


@pytest.mark.rule("gear.chameleon")
def test_off_the_grid_only_the_unit_that_spots_a_chameleon_may_fire_at_it():
    game = duel(blue=[team(10, 20), team(20, 24)], red=[foe("chameleon-suits", ambush="hold")])
    game.order("1", "hold", SPOTS)
    game.answer("open-fire", target="none")
    assert "has not spotted" in game.refusal(unit="2", action="fire", target="11")


@pytest.mark.rule("gear.chameleon")
@pytest.mark.parametrize(("check", "hides"), [(PASSES, True), (FAILS, False)])
def test_a_chameleon_that_keeps_still_may_hide_again_in_full_view(check, hides):
    game = versus(having("chameleon-suits", at=off(20)))
    game.fire("1", "11", MISS)
    game.next_turn()
    game.order("1", "hide", check)
    assert ("1" not in game.known_to(RED)) is hides


@pytest.mark.rule("gear.chameleon")
def test_a_chameleon_that_has_been_spotted_may_shake_off_its_watcher():
    game = versus(having(at=off(6)), foe("chameleon-suits", ambush="hold"))
    game.order("1", "hold", SPOTS)
    game.answer("open-fire", target="none")
    game.end_phase()
    assert "11" in game.known_to(BLUE)

    game.order("11", "hide", PASSES)
    assert "11" not in game.known_to(BLUE)


@pytest.mark.rule("gear.chameleon", "attr.stealthy")
@pytest.mark.parametrize(("level", "found"), [(1, True), (2, False)])
def test_each_tech_level_of_stealth_over_the_sensors_is_worth_one(level, found):
    for trait in ("chameleon-suits", "stealthy"):
        game = versus(having(at=off(6)), foe(trait, hidden=True, ambush="hold", stealth_tech=level))
        game.order("1", "hold", "D8: 6 4")
        assert ("11" in game.known_to(BLUE)) is found


@pytest.mark.rule("gear.drugs", "veh.assault")
def test_frenzied_troops_swarm_the_armour_that_they_reach():
    vehicles = [{"name": "Car", "size": "light", "weapons": ["mounted MG"]}]
    blue = [{"at": off(10), "vehicle": "Car"}, team(46, 46)]
    game = duel(blue=blue, red=[foe("frenzy-drugs", quality=6)], vehicles=vehicles)
    game.fire("1", "11", fails("4D10"), volley("3D8", "4D8"), FAILS, volley("2D8", "3D8"))
    assert game.unit("11").clings_to == "1"
