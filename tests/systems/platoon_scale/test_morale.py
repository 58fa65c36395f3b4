"""Suppression, and close combat."""

import pytest

from tests.systems.platoon_scale.field import BLUE_FIRST, RED_FIRST, STEADY, Field, hero, squad
from tests.trial import BLUE, RED, area

FAR = squad(46, 46)
ELITE = {"ranger": {"fight": 6}}


def shot_at(test, target=None, blue=(), *features, **keys):
    """Return a game in which Red's first unit has been missed, and has taken its test."""
    game = Field([squad(10, 30, 1), *blue], [target or squad(10, 20)], *features, **keys)
    game.stand_still().fire("1", "11", "1", test)
    return game


@pytest.mark.rule("suppression-test", "shaken", "pinned", "suppressed")
@pytest.mark.parametrize(
    ("test", "state"),
    [("8 9 10", "steady"), ("8 9 7", "shaken"), ("8 7 7", "pinned"), ("7 7 7", "suppressed")],
)
def test_even_a_miss_calls_for_three_dice_against_quality(test, state):
    assert shot_at(test).morale("11") == state


@pytest.mark.rule("suppression-test")
def test_a_unit_keeps_the_worst_result_of_the_turn():
    game = shot_at("8 1 1", None, [squad(14, 30, 1)])
    game.fire("2", "11", "1", STEADY)

    assert game.morale("11") == "pinned"


@pytest.mark.rule("suppression-test", "hero-quality")
@pytest.mark.parametrize(("leader", "state"), [("marine", "steady"), ("fool", "suppressed")])
def test_a_unit_tests_on_its_best_quality_unless_it_has_a_hero(leader, state):
    target = squad(10, 20, 2, "trooper", hero("marine"), hero(leader))
    game = shot_at("6 7 8", target, profiles={"fool": {"quality": 9, "luck": 1}})

    assert game.morale("11") == state


@pytest.mark.rule("half-strength")
@pytest.mark.parametrize(("size", "state"), [(4, "steady"), (3, "shaken")])
def test_losing_more_than_half_costs_a_success(size, state):
    game = Field([squad(10, 30, 2)], [squad(10, 20, size)]).stand_still()
    game.fire("1", "11", "9 9; 1 1", STEADY)

    assert game.morale("11") == state


@pytest.mark.rule("pinned", "suppressed")
@pytest.mark.parametrize(("test", "need", "fight"), [("6 1 1", 7, 2), ("1 1 1", 9, 0)])
def test_a_marine_who_is_pinned_shoots_on_seven_and_fights_at_two(test, need, fight):
    game = Field([squad(10, 30, 1)], [squad(10, 20, 2, "marine")])
    game.skip()
    game.move("11", "south 2")
    game.fire("1", "11", "1", test)
    game.fire("11", "1", f"{need} {need - 1}; 10", STEADY, BLUE_FIRST)
    assert game.facts("hits", "hits") == [1]
    game.charge("1", "11")
    game.skip("5; 1 1 1", "10 " * (7 - fight), STEADY, STEADY, BLUE_FIRST)

    assert game.facts("scores", "scores") == [[8, 1 + fight]]


@pytest.mark.rule("pinned")
def test_a_pinned_unit_moves_half_in_the_next_turn_and_recovers_as_that_ends():
    game = shot_at("8 1 1")
    game.skip(RED_FIRST)
    assert "can go 4" in game.refusal(unit="11", action="move", to="north 5")
    game.move("11", "north 3")
    assert game.unit("11").go.ran
    game.skip()
    game.skip("5 6")

    assert (game.morale("11"), game.battle.first) == ("steady", RED)


@pytest.mark.rule("suppressed")
def test_a_suppressed_unit_cannot_move():
    game = shot_at("1 1 1")
    game.skip(RED_FIRST)

    assert "suppressed" in game.refusal(unit="11", action="move", to="north 1")


def broken(at, blue=(), *features, ends=None):
    game = Field([squad(20, 30, 2), *blue], [squad(*at, 3), FAR], *features).stand_still()
    game.fire("1", "11", "9 9; 1 1; 1 1 1", ends or BLUE_FIRST * (not blue))
    return game


@pytest.mark.rule("broken")
def test_a_broken_unit_flees_at_once_and_in_each_movement_phase_until_it_is_gone():
    game = broken((20, 18))
    assert (game.morale("11"), game.at("11")) == ("broken", (20, 10))
    game.skip()
    assert (game.at("11"), game.ready) == ((20, 2), ["12"])
    game.skip("5 6; 9 1")
    game.skip()

    assert game.unit("11").fate == "fled"


@pytest.mark.rule("broken", "difficult-terrain")
def test_flight_pays_for_difficult_ground():
    assert broken((20, 18), (), area("rough", 0, 0, 48, 16)).at("11") == (20, 13)


@pytest.mark.rule("broken")
def test_flight_takes_the_next_edge_when_an_enemy_is_in_the_way_and_with_none_the_unit_is_lost():
    assert broken((20, 18), [squad(22, 8)]).at("11") == (12, 18)
    ring = [squad(22, 8), squad(9, 18), squad(28, 18)]
    assert broken((20, 18), ring, ends=BLUE_FIRST).unit("11").fate == "fled"


def charging(blue, red, **keys):
    game = Field([squad(10, 26, *blue)], [squad(10, 20, *red)], **keys)
    game.charge("1", "11")
    return game


@pytest.mark.rule("combat", "suppression-test")
def test_the_loser_of_a_fight_saves_once_for_each_point_and_both_test():
    game = charging([5, "marine"], [5])
    game.skip("6; 4; 8 7 1; 8 1 1; 6 6 1", "5 1")

    assert game.facts("scores", "scores") == [[10, 7]]
    assert game.pips("11") == 3
    assert game.facts("suppression", "result") == ["pinned", "shaken"]


@pytest.mark.rule("combat")
@pytest.mark.parametrize(("marines", "score"), [(1, 8), (2, 9)])
def test_the_majority_fights_and_a_tie_is_rolled_again(marines, score):
    game = charging([4 - marines, "trooper", hero("marine", count=marines)], [4])
    game.skip(f"5; {score - 3}; 5; {score - 4}; 10", STEADY, STEADY, BLUE_FIRST)

    assert game.facts("scores", "scores") == [[score, score], [score, score - 1]]


@pytest.mark.rule("outnumbering")
@pytest.mark.parametrize(("size", "dice"), [(4, "7"), (5, "2 7"), (7, "7 2"), (8, "2 7 3")])
def test_numbers_give_the_best_of_two_dice_or_of_three(size, dice):
    game = charging([size], [4])
    game.skip(dice, "6; 10", STEADY, STEADY, BLUE_FIRST)

    assert game.facts("scores", "scores") == [[10, 9]]


@pytest.mark.rule("multiple-combat", "outnumbering")
def test_three_mobs_of_eight_roll_two_then_three_then_five_dice_against_five_rangers():
    mobs = [squad(10, 26, 8), squad(16, 20, 8), squad(4, 20, 8)]
    game = Field(mobs, [squad(10, 20, 5, "ranger")], profiles=ELITE, asked=["fights"])
    for mob in "231":
        game.charge(mob, "11")
    game.skip()
    assert game.choices("action") == ["2v11", "3v11", "1v11"]
    game.choose("fights", "1v11", "1 4; 2; 1", STEADY, STEADY)
    game.choose("fights", "2v11", "1 1 6; 1; 1 1", STEADY, STEADY, "1 1 1 1 7; 1; 1 1 1", STEADY)

    assert game.facts("saves", "wounds") == [2, 3]
    assert game.outcome.winner == BLUE


@pytest.mark.rule("combat-continues")
def test_a_fight_goes_on_into_the_next_turn_and_neither_unit_may_leave():
    game = charging([5], [5])
    game.skip("5; 4; 10", STEADY, STEADY, BLUE_FIRST)
    assert "locked in combat" in game.refusal(unit="1", action="move", to="south 4")
    game.skip()
    game.skip("4; 5; 1", STEADY, STEADY, BLUE_FIRST)

    assert game.pips("1") == 4


@pytest.mark.rule("combat", "cover")
def test_cover_is_no_help_in_a_fight():
    game = Field([squad(10, 26)], [squad(10, 20)], area("bunker", 8, 18, 12, 21))
    game.charge("1", "11")
    game.skip("5; 4; 7", STEADY, STEADY, BLUE_FIRST)

    assert game.pips("11") == 4


@pytest.mark.rule("reckless-assault")
def test_a_reckless_unit_fights_better_and_saves_as_much_worse():
    game = Field([squad(10, 26, 5, "warden")], [squad(10, 20)], asked=["reckless"])
    game.charge("1", "11", reckless="2")
    game.skip()
    game.choose("reckless", "1", "1; 4; 7 6", STEADY, STEADY, BLUE_FIRST)

    assert game.facts("scores", "scores") == [[6, 8]]
    assert game.pips("1") == 4


@pytest.mark.rule("reckless-assault")
def test_a_unit_that_has_charged_can_still_choose_to_be_reckless_in_the_combat_phase():
    game = Field([squad(10, 26)], [squad(10, 20)], asked=["reckless"])
    game.charge("1", "11")
    game.skip()
    assert game.decision.side == BLUE
    game.choose("reckless", "3")
    game.choose("reckless", "0", "2; 4; 10", STEADY, STEADY, BLUE_FIRST)

    assert game.facts("scores", "scores") == [[8, 7]]


@pytest.mark.rule("broken", "reckless-assault")
def test_a_broken_unit_that_is_caught_only_defends_itself_and_takes_no_more_tests():
    game = Field([squad(10, 26)], [squad(10, 20)])
    game.stance(RED, "reckless", "3")
    game.charge("1", "11")
    game.unit("11").broken = game.unit("11").go.done = True
    game.battle.played.append("movement.1.start")
    game.answer("move", "5; 4; 10", STEADY, BLUE_FIRST, unit="pass")

    assert game.facts("scores", "scores") == [[8, 7]]


@pytest.mark.rule("broken")
def test_flight_goes_round_impassable_ground():
    game = broken((20, 18), (), area("river", 16, 13, 21, 15))

    assert game.unit("11").at[0] > 20
    assert game.unit("11").at[1] < 12


@pytest.mark.rule("broken")
def test_a_unit_that_breaks_at_an_edge_is_gone_at_once():
    assert broken((1, 20)).unit("11").left_by == "west"


@pytest.mark.rule("multiple-combat")
@pytest.mark.parametrize(("order", "first"), [("contact", "1v11"), ("odds", "2v11")])
def test_a_standing_order_puts_the_fights_in_order(order, first):
    game = Field([squad(10, 26), squad(16, 20, 10)], [squad(10, 20)], asked=["fights"])
    game.stance(BLUE, "fights", order)
    game.charge("1", "11")
    game.charge("2", "11")
    game.skip()

    assert game.decision.default == {"action": first}
