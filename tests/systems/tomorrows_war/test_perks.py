"""What a team's developments and fatigue do in a battle."""

import pytest

from campaign.referee.menu import ASK
from tests.systems.tomorrows_war.fortune import (
    LEADER,
    MISS,
    NORTH,
    SNAP,
    SOUTH,
    duel,
    extras,
    loses_a_man,
    next_turn_brings,
    picking,
    raced,
    shot_at,
    told,
    use,
)
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    CIVILIAN,
    FAILS,
    FIRST_MAN,
    LAST_MAN,
    LOSES,
    PASSES,
    RED,
    WINS,
    area,
    fails,
    gunner,
    stands,
    team,
    volley,
)

WOOD = area("woods", 8, 28, 12, 32)


def veterans(*perks, features=(), special=(LEADER,), ratings=None, **more):
    """Return a game in which unit 1 has some perks."""
    blue = [team(*SOUTH, *special, perks=list(perks), **ratings or {})]
    return duel(*features, blue=blue, **more)


def saving(game):
    game.instruct("stance", BLUE, topic="powers", order="keep")
    return game


# Ranks.


@pytest.mark.rule("camp.ranks")
def test_firepower_1_re_rolls_the_lowest_die_once_a_battle():
    game = veterans("Firepower 1")
    game.fire("1", "11", "D8: 3 1 2 3", "D8: 8", fails("5D8"), FIRST_MAN, stands("3D10"))
    assert "Firepower 1: a 1 re-rolled to 8" in told(game)

    game.next_turn("D6: 6")
    game.fire("1", "11", MISS)


@pytest.mark.rule("camp.ranks")
def test_firepower_1_is_not_spent_when_every_die_succeeds():
    game = veterans("Firepower 1")
    game.fire("1", "11", "D8: 4 4 4 4", stands("5D8"))
    assert game.unit("1").marks == ("firepower-1",)


@pytest.mark.rule("camp.ranks")
def test_of_equally_low_dice_the_biggest_is_re_rolled():
    game = veterans("Firepower 1", "Degraded Firepower")
    game.fire("1", "11", "D8: 1 2 2; D6: 1", "D8: 2", fails("5D8"))


@pytest.mark.rule("camp.ranks")
def test_an_order_to_save_abilities_stops_re_rolls_and_the_extra_die():
    game = saving(veterans("Firepower 1", "Situational Awareness"))
    game.fire("1", "11", MISS)
    assert game.unit("1").marks == ("firepower-1", "command-die")


@pytest.mark.rule("camp.ranks")
def test_the_elements_of_a_split_team_share_one_use():
    game = veterans("Firepower 1")
    game.order("1", "split", figures="Man 3+Man 4")
    game.fire("1b", "11", "D8: 1 1 1", fails("3D8"))
    assert game.unit("1").marks == ()


@pytest.mark.rule("camp.ranks")
@pytest.mark.parametrize(("y", "firepower"), [(20, "5D8"), (19.9, "4D8")])
def test_firepower_2_adds_2_inches_to_optimum_range(y, firepower):
    game = veterans("Firepower 2", red=[team(10, y)])
    game.fire("1", "11", volley(firepower, "5D8"))
    assert ("+1 Optimum Range by Firepower 2" in told(game)) is (y == 20)


@pytest.mark.rule("camp.ranks")
def test_firepower_3_attacks_with_a_bigger_die_and_defends_as_before():
    game = veterans("Firepower 3")
    game.fire("1", "11", volley("4D10", "5D8"))
    assert "Firepower 3: die up" in told(game)
    shot_at(game, MISS)


@pytest.mark.rule("camp.ranks")
def test_firepower_3_tells_in_close_assault():
    game = veterans("Firepower 3", red=[team(10, 22)])
    game.order("1", "charge", PASSES, FAILS, target="11")
    game.answer("receive-charge", volley("4D10", "4D8", hits=4), "D6: 2 2 2 2", reaction="stand")


@pytest.mark.rule("camp.ranks")
def test_defense_1_re_rolls_the_lowest_die_once_it_could_stop_a_hit():
    game = veterans("Defense 1")
    shot_at(game, MISS)
    game.next_turn()
    shot_at(game, "D8: 6 1 1 1", "D8: 3 3 2 3 3", "D8: 6")
    assert "Defense 1: a 2 re-rolled to 6) → no hits" in told(game)

    game.next_turn()
    loses_a_man(game, "3D10")


@pytest.mark.rule("camp.ranks")
def test_defense_2_digs_in_on_the_first_turn_in_cover_and_lasts_until_the_team_moves():
    game = veterans("Defense 2", features=[WOOD])
    assert "Defense 2: 1 Alpha digs in" in told(game)
    shot_at(game, volley("4D8", "7D8"))
    assert "+1 Defense 2" in told(game)

    game.next_turn()
    game.unopposed("1", "move", to="north 1")
    game.next_turn()
    shot_at(game, volley("4D8", "6D8"))


@pytest.mark.rule("camp.ranks")
def test_defense_2_can_be_used_by_hand_anywhere_before_the_first_activation():
    blue = [team(*SOUTH, perks=["Defense 2"]), team(20, 30)]
    early, late = duel(blue=blue), duel(blue=blue)
    use(early, "Defense 2 for 1 Alpha")
    late.order("2", "hold")

    assert (extras(early), extras(late)) == ([], [])
    shot_at(early, volley("4D8", "6D8"))


@pytest.mark.rule("camp.ranks")
def test_defense_2_is_no_use_in_a_fortification():
    game = veterans("Defense 2", features=[area("bunker", 8, 28, 12, 32)])
    assert (game.unit("1").marks, extras(game)) == (("defense-2",), [])


@pytest.mark.rule("camp.ranks")
def test_defense_3_defends_with_a_bigger_die():
    game = veterans("Defense 3")
    game.fire("1", "11", MISS)
    shot_at(game, volley("4D8", "5D10"))
    assert "Defense 3: die up" in told(game)


@pytest.mark.rule("camp.ranks")
def test_reaction_1_re_rolls_the_first_lost_test():
    game = veterans("Reaction 1")
    assert not raced(game, "D8: 2 7 8", SNAP)
    assert "Reaction 1: a 2 re-rolled" in told(game)

    game.next_turn()
    assert raced(game, WINS, SNAP)


@pytest.mark.rule("camp.ranks")
def test_reaction_2_cancels_minuses_and_smaller_dice():
    game = veterans("Reaction 2", "Degraded Reactions")
    assert not raced(game, "D8: 5 5", volley("5D8", "4D8"), to="south 8")
    assert "Reaction 2: no penalty" in told(game)


@pytest.mark.rule("camp.ranks")
def test_reaction_3_reacts_with_a_bigger_die():
    game = veterans("Reaction 3")
    assert not raced(game, "D10: 9; D8: 8", SNAP)
    assert "Reaction 3: die up" in told(game)


# Special developments.


@pytest.mark.rule("camp.special")
@pytest.mark.parametrize(("joins", "firepower"), [("yes", "6D8"), ("no", "4D8")])
def test_advanced_overwatch_adds_half_its_firepower_and_counts_as_fire(joins, firepower):
    game = duel(blue=[team(*SOUTH), team(20, 30, perks=["Advanced Overwatch"])])
    game.instruct("stance", BLUE, topic="joins", order=joins)
    game.order("2", "overwatch")
    game.fire("1", "11", volley(firepower, "5D8"))

    assert ("+2 2 Bravo, Advanced Overwatch" in told(game)) is (joins == "yes")
    assert game.unit("2").turn.volleys == (joins == "yes")


@pytest.mark.rule("camp.special")
@pytest.mark.parametrize(
    ("perk", "ours", "theirs"),
    [
        ("Get Some", volley("5D8", "5D8"), volley("4D8", "4D8")),
        ("Cover Fire", volley("3D8", "4D8"), volley("4D8", "6D8")),
    ],
)
def test_the_winner_of_a_test_may_swap_a_die_between_its_pools(perk, ours, theirs):
    winner, loser, unwilling = veterans(perk), veterans(perk), veterans(perk)
    for game in (winner, loser):
        game.order("1", "fire", target="11", trade=perk)
    unwilling.order("1", "fire", target="11")

    winner.react("11", LOSES, ours, theirs)
    loser.react("11", WINS, MISS, MISS)
    unwilling.react("11", LOSES, MISS, MISS)

    assert f"+1 {perk}" in told(winner)
    assert f"-1 {perk}" in told(winner)


@pytest.mark.rule("camp.special")
def test_babysitters_lose_no_firepower_to_dependents():
    game = veterans("Babysitters", special=[CIVILIAN], ratings={"size": 5})
    game.fire("1", "11", MISS)
    assert "-1 Dependents, +1 Babysitters" in told(game)


@pytest.mark.rule("camp.special")
@pytest.mark.parametrize(("to", "dice"), [("south 6", MISS), ("south 7", volley("5D8", "4D8"))])
def test_alley_dogs_are_in_cover_after_a_tactical_move(to, dice):
    game = veterans("Alley Dogs")
    game.unopposed("1", "move", to=to)
    shot_at(game, dice)
    assert ("+1 In Cover by Alley Dogs" in told(game)) is (to == "south 6")


@pytest.mark.rule("camp.special")
def test_irregulars_shrink_from_a_fearsome_team_on_a_1_or_2():
    red = [team(*NORTH, LEADER, size=6, traits=["irregular", "shrinks"])]
    game = veterans("Fearsome", red=red)
    game.fire("1", "11", PASSES, volley("4D8", "5D8", hits=1), "D6: 6", "D10: 9 9 9 2 1")
    assert game.fates == ["fled", "fled"]
    assert "from a Fearsome team" in told(game)


@pytest.mark.rule("camp.special")
def test_a_fearsome_charge_halves_defensive_fire():
    game = veterans("Fearsome", red=[team(10, 22, size=5)])
    game.order("1", "charge", PASSES, PASSES, target="11")
    melee = (volley("4D8", "4D8"), volley("5D8", "4D8", hits=4), "D6: 2 2 2 2")
    # Five figures in Optimum Range have six dice.
    game.answer("receive-charge", volley("3D8", "2D8"), *melee, reaction="fire")
    assert "-3 charged by a Fearsome team" in told(game)


@pytest.mark.rule("camp.special")
def test_cowboys_split_their_fire_one_more_way():
    game = veterans("Cowboys", red=[team(x, 14) for x in (4, 14, 24, 34)], reserve=False)
    order = {"unit": "1", "action": "fire", "target": "11"}
    assert game.page(**order, mode="split").field.most + 1 == 3
    assert "Cowboys" in game.page(**order, mode=ASK).field.options[-1].note


@pytest.mark.rule("camp.special")
def test_shoot_and_scoot_fires_and_then_runs_at_the_usual_cost():
    game = veterans("Shoot and Scoot")
    game.unopposed("1", "scoot", volley("3D8", "4D8"), target="11", to="south 10")
    assert game.at("1") == (10, 40)
    assert "with Shoot and Scoot" in told(game)


@pytest.mark.rule("camp.special")
def test_shoot_and_scoot_is_not_for_the_untrained_or_the_burdened():
    hurt, escort = veterans("Shoot and Scoot"), veterans("Shoot and Scoot", special=[CIVILIAN])
    hurt.unit("1").figures[1].wound = "light"
    for game in (duel(), hurt, escort):
        assert "scoot" not in game.choices("action", unit="1")


@pytest.mark.rule("camp.special")
def test_eyes_on_the_prize_keeps_arrivals_6_inches_off():
    game = veterans("Eyes on the Prize", red=[team(*NORTH), team(10, 26, arrives=2)])
    game.next_turn()
    assert game.unit("12").range_to(game.unit("1")) >= 6
    assert "Eyes on the Prize" in told(game)


@pytest.mark.rule("camp.special")
def test_eyes_on_the_prize_does_nothing_in_the_first_turn():
    game = veterans("Eyes on the Prize", red=[team(*NORTH), team(10, 26, arrives=1)])
    assert game.at("12") == (10, 26)


@pytest.mark.rule("camp.special")
def test_bushmasters_move_3_inches_before_the_first_turn():
    game = veterans("Bushmasters")
    assert game.refusal(unit="1", to="north 4")

    game.answer("creep", unit="1", to="north 3")

    assert (game.at("1"), game.battle.turn) == ((10, 27), 1)
    assert "Bushmasters: 1 Alpha moves" in told(game)
    shot_at(game, MISS)


@pytest.mark.rule("camp.special")
def test_a_hard_team_re_rolls_its_first_death():
    game = veterans("Hard")
    shot_at(game, volley("4D8", "5D8", hits=2), "D8: 5 8", stands("2D10"))
    game.next_turn("D6: 1 6 1", PASSES)
    assert "Man 3 is unhurt (6, re-rolled as they are Hard); Man 4 is dead" in told(game)


@pytest.mark.rule("camp.special")
def test_an_ace_point_man_spots_from_the_next_range_up_while_he_lives():
    red = [team(10, 20, hidden=True, ambush="hold")]
    game, bereft = veterans("Ace Point Man", red=red), veterans("Ace Point Man", red=red)
    bereft.unit("1").figures[-1].wound = "serious"

    game.order("1", "hold", "D8: 7 2")
    bereft.order("1", "hold")

    assert "spots 11 Kite" in told(game)
    assert "Ace Point Man" in told(game)


@pytest.mark.rule("camp.special")
def test_an_ambush_on_an_ace_point_man_is_sprung_with_a_smaller_die():
    game = veterans("Ace Point Man", red=[team(10, 16, hidden=True, ambush="hold")])
    shot_at(game, "D6: 4", MISS)
    assert "Ace Point Man: die down" in told(game)


# Leadership.


@pytest.mark.rule("camp.leadership")
def test_able_and_willing_re_rolls_only_the_first_failed_morale_check():
    game, hit = veterans("Able and Willing"), (volley("4D8", "5D8", hits=1), LAST_MAN)
    shot_at(game, *hit, fails("3D10"), stands("3D10"))
    assert (game.facts("morale", "result"), "Able and Willing" in told(game)) == (["stands"], True)

    game.next_turn("D6: 6")
    shot_at(game, *hit, fails("3D10"))


def with_a_plan(card, **more):
    return veterans("Plan B", fog_of_war=True, dice=[picking(card)], **more)


@pytest.mark.rule("camp.leadership")
def test_plan_b_is_drawn_in_secret_and_played_as_turn_2_begins():
    game = with_a_plan("eyes-open")
    assert "Your Plan B is Eyes Open" in told(game, BLUE)
    assert ("Eyes Open" in told(game, RED), extras(game)) == (False, [])

    game.next_turn()
    assert "Blue turns to Plan B.\nBlue plays Eyes Open" in told(game)
    assert not raced(game, "D8: 4 5", SNAP)


@pytest.mark.rule("camp.leadership")
@pytest.mark.parametrize("card", ["empty-pouches", "bad-press", "fair-skies"])
def test_standing_orders_never_turn_to_a_harmful_or_idle_plan_b(card):
    game = with_a_plan(card, turns=2)
    game.next_turn()
    game.next_turn()
    assert ("Plan B" in told(game), game.scores) == (False, (0, 0))
    assert game.battle.sides[BLUE].plan_b == [card]


@pytest.mark.rule("camp.leadership")
def test_a_plan_b_of_fair_skies_waits_for_bad_weather():
    game = with_a_plan("fair-skies")
    next_turn_brings(game, "gale-warning")
    game.next_turn()
    assert "Blue plays Fair Skies" in told(game)


@pytest.mark.rule("camp.leadership")
def test_a_plan_b_that_is_saved_is_played_by_hand():
    game = saving(with_a_plan("eyes-open"))
    game.next_turn()
    use(game, "Plan B")
    assert ("Blue plays Eyes Open" in told(game), extras(game)) == (True, [])


@pytest.mark.rule("camp.leadership")
def test_a_team_that_arrives_late_still_draws_its_plan_b():
    blue = [team(*SOUTH), team(20, 30, perks=["Plan B", "Bushmasters"], arrives=3)]
    game = duel(blue=blue, fog_of_war=True, dice=[picking("eyes-open")])
    assert (game.battle.sides[BLUE].plan_b, game.asking) == (["eyes-open"], "activate")


@pytest.mark.rule("camp.leadership")
def test_the_card_perks_do_nothing_without_the_deck():
    assert veterans("Plan B", "Master of Chaos").asking == "activate"


@pytest.mark.rule("camp.leadership")
@pytest.mark.parametrize(("face", "picker"), [(4, BLUE), (3, RED)])
def test_misdirection_takes_the_choice_of_hot_spot_on_a_4_or_more(face, picker):
    band = {"riflemen": 2}
    rebels = {"hot_spots": ["C3", "AK3"], "always_reinforced": True, "reinforcements": [band] * 11}
    game = veterans("Misdirection", red_side=rebels)
    game.end_phase()
    game.answer("activate", "D6: 3 3", "D6: 6", f"D6: {face}", unit="pass")

    assert game.referee.waiting_on == (picker,)
    assert sorted(game.choices("spot")) == ["1", "2"]
    assert "Misdirection" in told(game)


@pytest.mark.rule("camp.leadership")
@pytest.mark.parametrize(
    ("answer", "top", "bottom"),
    [
        ({}, ["eyes-open"], ["masks-on"]),
        ({"target": "none"}, ["masks-on", "eyes-open"], []),
        ({"target": "1+2"}, [], ["masks-on", "eyes-open"]),
    ],
)
def test_a_master_of_chaos_puts_each_of_two_cards_on_top_or_at_the_bottom(answer, top, bottom):
    game = veterans("Master of Chaos", fog_of_war=True, dice=[picking("masks-on", "eyes-open")])
    assert "Masks On" in game.decision.prompt
    assert "masks-on" not in game.view(RED)._state.model_dump_json()

    game.answer("stack-deck", **answer)

    assert (game.battle.deck.top, game.battle.deck.bottom) == (top, bottom)
    assert "Master of Chaos: Blue has seen the next two cards." in told(game)


@pytest.mark.rule("camp.leadership")
def test_a_buried_card_comes_up_only_when_the_rest_are_gone():
    game = veterans("Master of Chaos", fog_of_war=True, dice=[picking("masks-on", "eyes-open")])
    game.answer("stack-deck", target="1+2")
    game.battle.deck.cards = ["good-press"]
    raced(game, "D8: 1 1", "D1: 1", volley("4D6", "4D8"))
    assert "Red plays Masks On" in told(game)


@pytest.mark.rule("camp.leadership")
def test_situational_awareness_adds_a_die_to_the_first_volley():
    game = veterans("Situational Awareness")
    game.fire("1", "11", volley("5D8", "5D8"))
    assert "+1 Situational Awareness" in told(game)

    game.next_turn()
    game.fire("1", "11", MISS)


@pytest.mark.rule("camp.leadership")
@pytest.mark.parametrize(
    ("roll", "defense", "morale"), [("defense", "6D8", "3D10"), ("morale", "5D8", "4D10")]
)
def test_the_extra_die_can_be_ordered_for_another_roll(roll, defense, morale):
    game = saving(veterans("Situational Awareness"))
    game.instruct("stance", BLUE, topic="extra", order=roll)
    game.fire("1", "11", MISS)
    loses_a_man(game, morale, defense)


@pytest.mark.rule("camp.leadership")
@pytest.mark.parametrize(("check", "firepower"), [(PASSES, "4D8"), (FAILS, "3D8+1D6")])
def test_snap_out_of_it_takes_one_check_to_shake_off_fatigue(check, firepower):
    game = veterans("Snap Out of It", "Degraded Firepower", dice=[check])
    assert "Snap Out of It" in told(game)
    game.next_turn()
    game.fire("1", "11", volley(firepower, "5D8"))


# Fatigue.


@pytest.mark.rule("camp.fatigue", "ex.fatigue")
def test_degraded_defense_turns_5d8_into_4d8_and_a_d6():
    game = veterans("Degraded Defense")
    shot_at(game, volley("4D8", "4D8+1D6"))
    assert "Degraded Defense" in told(game)


@pytest.mark.rule("camp.fatigue", "ex.fatigue")
@pytest.mark.parametrize(("times", "firepower"), [(1, "5D8+1D6"), (2, "4D8+2D6")])
def test_degraded_firepower_makes_one_die_of_6d8_smaller_each_time(times, firepower):
    game = veterans(*["Degraded Firepower"] * times, special=[gunner("SAW")], ratings={"size": 5})
    game.fire("1", "11", volley(firepower, "5D8"))
    assert "Degraded Firepower" in told(game)


@pytest.mark.rule("camp.fatigue")
def test_degraded_morale_rolls_a_smaller_morale_die():
    game = veterans("Degraded Morale")
    loses_a_man(game, "3D8")
    assert "Degraded Morale: die down" in told(game)


@pytest.mark.rule("camp.fatigue")
@pytest.mark.parametrize("quality", [8, 6])
def test_degraded_reactions_roll_a_smaller_die_but_no_less_than_d6(quality):
    game = veterans("Degraded Reactions", ratings={"quality": quality})
    raced(game, "D6: 6; D8: 2", volley("4D8", f"4D{quality}"))
    assert "Degraded Reactions: die down" in told(game)


@pytest.mark.rule("camp.fatigue")
def test_loss_of_edge_suspends_developments():
    game = veterans("Loss of Edge", "Firepower 1", "Firepower 3", "Situational Awareness")
    game.fire("1", "11", MISS)
    assert "Loss of Edge" in told(game)


@pytest.mark.rule("camp.fatigue", "camp.leadership")
def test_a_team_can_snap_out_of_loss_of_edge():
    game = veterans("Loss of Edge", "Firepower 3", "Snap Out of It", dice=[PASSES])
    game.fire("1", "11", volley("4D10", "5D8"))


@pytest.mark.rule("camp.fatigue")
def test_a_fatigued_team_tests_at_a_stress_level_higher():
    game = veterans("Fatigued", stress=1)
    # Another turn adds 1 and being left in peace takes it off, so Red is at 1 and needs no test.
    game.next_turn("D8: 1 1 1 2")
    assert "Level 2 (1 before, +1 another turn, -1 left in peace, +1 Fatigued)" in told(game)
    assert "loses Confidence" in told(game)
