"""What an insurgency's improvements do in a battle, once a campaign has handed them out."""

import pytest

from campaign.systems.tomorrows_war import muster
from campaign.systems.tomorrows_war.fog import deck
from tests.systems.tomorrows_war.fortune import (
    LEADER,
    MISS,
    NORTH,
    SNAP,
    SOUTH,
    duel,
    extras,
    foggy,
    loses_a_man,
    next_turn_brings,
    raced,
    shot_at,
    told,
    use,
)
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FIRST_MAN,
    LAST_MAN,
    PASSES,
    RED,
    stands,
    team,
    volley,
)

TRAP = (stands("4D10"), volley("4D8", "4D8", hits=1), FIRST_MAN, stands("3D10"))


def improved(*marks, unit="1", **more):
    game = foggy(**more)
    game.unit(unit).marks = marks
    return game


def empowered(side, power, **more):
    game = foggy(**more)
    game.battle.sides[side].powers = (power,)
    return game


@pytest.mark.rule("camp.ins-ranks")
@pytest.mark.parametrize(
    ("supply", "ranks", "dice"),
    [
        ("poor", [1], 4),
        ("normal", [1], 5),
        ("abundant", [1], 5),
        ("poor", [2], 4),
        ("abundant", [2], 5),
        ("poor", [1, 2], 5),
        ("poor", [3], 5),
        ("poor", [3, 2], 5),
    ],
)
def test_improved_supplies_only_ever_raise_a_units_supplies(supply, ranks, dice):
    game = improved(*(f"supplies-{rank}" for rank in ranks), blue=[team(*SOUTH, supply=supply)])
    game.fire("1", "11", volley(f"{dice}D8", "5D8"))
    assert (f"Improved Supplies {ranks[0]}" in told(game)) is (supply != "abundant")


@pytest.mark.rule("camp.ins-ranks", "card.ammo")
def test_empty_pouches_overrides_improved_supplies():
    game = improved("supplies-1", "supplies-2", "supplies-3")
    next_turn_brings(game, "empty-pouches")
    game.fire("1", "11", volley("3D8", "4D8"))


@pytest.mark.rule("camp.ins-ranks")
@pytest.mark.parametrize(("rank", "die"), [(1, 8), (2, 8), (3, 10)])
def test_improved_troops_are_named_beside_the_dice_that_the_campaign_gave_them(rank, die):
    game = improved(f"troops-{rank}", blue=[team(*SOUTH, quality=die)])
    loses_a_man(game, "3D10", f"5D{die}")
    assert told(game).count(f"; Improved Troops {rank})") == 2


@pytest.mark.rule("camp.ins-ranks")
@pytest.mark.parametrize(
    ("mark", "traits", "reason"),
    [
        ("tactics-1", ["stealthy"], "+1 Stealthy; Improved Tactics 1"),
        ("tactics-2", [], "-1 Improved Tactics 2"),
    ],
)
def test_improved_tactics_make_a_unit_harder_to_spot(mark, traits, reason):
    red = [team(10, 23, hidden=True, ambush="hold", traits=traits)]
    game = improved(mark, unit="11", red=red)
    game.order("1", "hold", "D8: 6 5")
    assert game.facts("spotting", "found") == [False]
    assert reason in told(game, RED)


@pytest.mark.rule("camp.ins-ranks")
def test_improved_tactics_3_adds_1_to_reaction_tests():
    game = improved("tactics-3", unit="11")
    assert raced(game, "D8: 5 5", SNAP)
    assert "+1 Improved Tactics 3" in told(game)


@pytest.mark.rule("camp.ins-ranks")
def test_improved_leadership_1_gives_the_leaders_of_new_bands_d10_morale():
    bands = [{"riflemen": 3, "leader": True}] * 11
    rebels = {"hot_spots": ["U20"], "always_reinforced": True, "reinforcements": bands, "morale": 6}
    game = duel(red_side=rebels)
    game.battle.uprising.recruit.marks = ("leadership-1",)
    game.end_phase()
    game.answer("activate", "D6: 3 3 1", unit="pass")
    game.answer("arrive", action="open")

    game.fire("1", "13", volley("4D8", "5D8", hits=1), LAST_MAN, stands("3D10"))

    assert "Improved Leadership 1" in told(game)


@pytest.mark.rule("camp.ins-ranks")
def test_improved_leadership_2_adds_a_die_to_one_roll_of_several_dice():
    game = empowered(BLUE, "leadership-2", blue=[team(*SOUTH), team(20, 30, size=1), team(4, 30)])
    game.fire("2", "11", volley("1D8", "2D8"))
    game.fire("1", "11", volley("5D8", "5D8"))
    assert "+1 Improved Leadership 2" in told(game)
    game.fire("3", "11", MISS)


@pytest.mark.rule("camp.ins-ranks")
def test_the_speech_comes_with_the_first_morale_check_and_lifts_only_those_on_the_table():
    blue = [team(*SOUTH), team(20, 30), team(30, 30, arrives=3)]
    game = empowered(BLUE, "leadership-3", blue=blue)
    loses_a_man(game, "3D12")
    assert "Improved Leadership 3: die up" in told(game)
    assert [bool(game.unit(unit).marks) for unit in "123"] == [True, True, False]

    game.next_turn("D6: 6")
    loses_a_man(game, "3D12")


@pytest.mark.rule("camp.ins-ranks")
def test_the_speech_can_be_made_by_hand():
    game = empowered(BLUE, "leadership-3", blue=[team(*SOUTH, morale=8)])
    use(game, "Improved Leadership 3")
    assert not extras(game)
    loses_a_man(game, "3D10")


@pytest.mark.rule("camp.ins-ranks")
def test_disillusionment_is_named_when_the_locals_shrink():
    red = [team(*NORTH, LEADER, traits=["irregular", "shrinks"])]
    game = improved("disillusionment", unit="11", red=red)
    game.fire("1", "11", PASSES, volley("4D8", "5D8", hits=1), LAST_MAN, "D10: 9 9 1")
    assert (game.fates, "Disillusionment" in told(game)) == (["fled"], True)


@pytest.mark.rule("camp.ins-special")
def test_avengers_cost_the_unit_that_fears_them_1_on_reaction_tests():
    game = improved("avengers")
    assert raced(game, "D8: 5 5", SNAP)
    assert "-1 Avengers" in told(game)


@pytest.mark.rule("camp.ins-special")
@pytest.mark.parametrize("arrives", [0, 2])
@pytest.mark.parametrize(("face", "traits"), [(3, ()), (4, ("interpreter",))])
def test_light_of_the_revolution_tests_each_interpreter(monkeypatch, arrives, face, traits):
    weigh = muster._weigh_the_forces

    def as_a_campaign_would(battle):
        battle.sides[RED].powers = ("light-of-the-revolution",)
        weigh(battle)

    monkeypatch.setattr(muster, "_weigh_the_forces", as_a_campaign_would)
    blue = [team(*SOUTH), team(20, 30, traits=["interpreter"], arrives=arrives)]
    game = duel(blue=blue, dice=[f"D6: {face}"])
    assert game.unit("2").traits == traits
    assert "Light of the Revolution" in told(game, BLUE)


@pytest.mark.rule("camp.ins-special")
def test_night_stalkers_roll_a_bigger_morale_die():
    game = improved("night-stalkers")
    game.battle.night = True
    loses_a_man(game, "3D12")
    assert "Night Stalkers: die up" in told(game)


@pytest.mark.rule("camp.ins-special")
def test_an_unpredictable_force_makes_the_enemy_draw_once_on_turn_2():
    game = empowered(RED, "unpredictable")
    game.battle.deck.top = ["empty-pouches"]
    game.next_turn()
    assert "Blue draws a Fog of War card, as the enemy is Unpredictable" in told(game)
    game.next_turn()
    game.fire("1", "11", volley("3D8", "4D8"))


@pytest.mark.rule("camp.ins-special")
def test_unpredictable_can_be_used_by_hand_between_activations():
    game = empowered(BLUE, "unpredictable", blue=[team(*SOUTH), team(20, 30)])
    game.battle.deck.top = ["bad-press"]
    game.order("2", "hold")
    use(game, "Unpredictable")
    assert (game.battle.sides[RED].hand, extras(game)) == (["bad-press"], [])


@pytest.mark.rule("camp.ins-special")
def test_booby_trap_artists_inflict_the_trap_card_once():
    game = empowered(RED, "booby-traps")
    game.next_turn(*TRAP)
    assert "Booby Trap Artists: a trap laid by Red goes off." in told(game)
    assert game.battle.deck.cards == deck.whole()
    game.next_turn("D6: 6")


@pytest.mark.rule("camp.ins-special")
def test_a_trap_is_saved_by_order_and_set_off_by_hand():
    game = empowered(RED, "booby-traps")
    game.instruct("stance", RED, topic="powers", order="keep")
    game.next_turn()
    game.end_phase()
    use(game, "Booby Trap Artists", *TRAP)
    assert len(game.unit("1").fighters) == 3


@pytest.mark.rule("camp.ins-special")
@pytest.mark.parametrize(("face", "fates"), [(5, []), (4, ["dead"])])
def test_with_victory_or_death_the_fallen_get_up_on_a_5(face, fates):
    game = improved("victory-or-death", blue=[team(*SOUTH, traits=["cavemen-casevac"])])
    shot_at(game, volley("4D8", "5D8", hits=1), LAST_MAN, stands("3D10"))
    game.next_turn(f"D6: {face}")
    assert (game.fates, "Victory or Death" in told(game)) == (fates, not fates)
