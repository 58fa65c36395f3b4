"""The turn, moving, and the end of a battle."""

import pytest

from campaign import registry
from campaign.systems.platoon_scale.menus.moving import Choices
from tests.systems.platoon_scale.field import (
    BLUE_FIRST,
    RED_FIRST,
    STEADY,
    Field,
    squad,
)
from tests.trial import BLUE, RED, area, line

FAR = squad(44, 2)
HAZARD = area("field", 5, 35, 15, 38)
WALL = line("high-wall", 2, 20, 38)


@pytest.mark.rule("phases")
def test_both_sides_move_before_either_shoots_and_the_winner_goes_first_in_each_phase():
    game, seen = Field([squad(10, 30)], [squad(10, 20)], first=RED_FIRST), []
    for dice in ("", "", "", BLUE_FIRST):
        seen.append((game.asking, game.decision.side))
        game.skip(dice)

    assert seen == [("move", RED), ("move", BLUE), ("fire", RED), ("fire", BLUE)]
    assert (game.battle.turn, game.asking, game.decision.side) == (2, "move", BLUE)


@pytest.mark.rule("initiative", "shaken")
def test_each_troubled_unit_costs_one_initiative_and_a_tie_is_rolled_again():
    game = Field([squad(10, 30, 1), squad(14, 30, 1)], [squad(10, 20), squad(14, 20)]).stand_still()
    game.fire("1", "11", "1; 8 8 1")
    game.fire("2", "12", "1; 8 1 1")
    game.skip("5 7; 5 6")

    assert game.battle.first == BLUE
    assert (game.morale("11"), game.morale("12")) == ("steady", "pinned")


@pytest.mark.rule("move", "shoot-eligible")
@pytest.mark.parametrize(("far", "shoots"), [(4, True), (5, False), (8, False)])
def test_a_unit_shoots_only_after_a_standard_move(far, shoots):
    game = Field([squad(10, 30)], [squad(10, 10)])
    assert "can go 8" in game.refusal(unit="1", action="move", to="north 9")
    game.move("1", f"north {far}")
    game.skip()

    assert game.at("1") == (10, 30 - far)
    assert (game.decision.side == BLUE) is shoots


@pytest.mark.rule("difficult-terrain")
def test_four_inches_of_difficult_ground_cost_eight_and_the_shot():
    game = Field([squad(10, 30)], [squad(10, 10)], area("rough", 0, 20, 48, 30))
    assert "too slow" in game.refusal(unit="1", action="move", to="north 5")
    game.move("1", "north 4")
    game.skip()

    assert game.unit("1").go.used == 8
    assert game.decision.side == RED


@pytest.mark.rule("difficult-terrain")
def test_only_the_inches_in_difficult_ground_count_double():
    game = Field([squad(10, 32)], [FAR], area("rough", 0, 20, 48, 30))
    game.move("1", "north 3")

    assert game.unit("1").go.used == 4


@pytest.mark.rule("measuring", "coherency")
@pytest.mark.parametrize(("y", "in_range"), [(14, True), (13.9, False)])
def test_a_whole_unit_measures_its_range_between_the_edges_of_the_tokens(y, in_range):
    game = Field([squad(10, 40)], [squad(10, y), squad(20, 40)]).stand_still()

    assert ("11" in game.choices("target", unit="1")) is in_range
    game.fire("1", "11" if in_range else "12", "1 1 1 1 1", STEADY)


@pytest.mark.rule("control-zone", "charge")
def test_only_a_charge_enters_a_control_zone_and_it_is_gone_while_its_unit_fights():
    game = Field([squad(10, 26), squad(16, 20), squad(40, 40)], [squad(10, 20)])
    assert "too near" in game.refusal(unit="2", action="move", to="west 3.5")
    game.charge("1", "11")
    game.move("2", "west 3.5")

    assert [foe.id for foe in game.battle.foes(game.unit("11"))] == ["1"]
    assert game.at("2") == (12.5, 20)


@pytest.mark.rule("charge")
@pytest.mark.parametrize(("y", "reaches"), [(30, True), (30.5, False)])
def test_a_charge_reaches_as_far_as_a_maximum_move(y, reaches):
    game = Field([squad(10, y)], [squad(10, 20)])

    assert ("charge" in game.choices("action", unit="1")) is reaches


@pytest.mark.rule("dangerous-terrain")
def test_each_figure_that_ends_in_dangerous_terrain_saves_on_a_one_or_two():
    game = Field([squad(10, 40)], [FAR], HAZARD, hazards={"Field": 1})
    game.move("1", "north 3", "1 2 3 9 10; 8 9")

    assert game.pips("1") == 4


@pytest.mark.rule("dangerous-terrain")
def test_infantry_pass_through_dangerous_terrain_safely():
    game = Field([squad(10, 40)], [FAR], HAZARD, hazards={"Field": 0})
    game.move("1", "north 6")

    assert game.pips("1") == 5


@pytest.mark.rule("stunts", "quality-test")
@pytest.mark.parametrize(
    ("dice", "low", "high"), [("8 9 10", 34, 34), ("8 9 7", 37, 38), ("8 7 7", 38, 39)]
)
def test_a_stunt_goes_on_stops_beyond_or_stops_short_by_its_successes(dice, low, high):
    game = Field([squad(10, 40)], [FAR], WALL)
    assert "too slow" in game.refusal(unit="1", action="move", to="north 6")
    game.move("1", "north 6", dice, action="stunt")

    assert low <= game.unit("1").at[1] <= high
    assert not game.unit("1").prone


@pytest.mark.rule("stunts")
@pytest.mark.parametrize(("levels", "saves"), [(1, 1), (2, 3)])
def test_a_fall_leaves_a_unit_prone_with_a_save_for_every_two_model_heights(levels, saves):
    game = Field([squad(10, 40, 2)], [FAR], WALL | {"height": levels})
    game.move("1", "north 6", "7 7 7", "8 " * (2 * saves - 1) + "7", action="stunt")

    assert game.unit("1").prone
    assert game.pips("1") == 1


@pytest.mark.rule("stunts")
@pytest.mark.parametrize(("width", "jumps"), [(3, True), (3.5, False)])
def test_a_gap_can_be_jumped_up_to_three_model_heights(width, jumps):
    game = Field([squad(10, 40)], [FAR], line("river", 0, 48, 37, width=width))

    assert ("stunt" in game.choices("action", unit="1")) is jumps


@pytest.mark.rule("stunts")
def test_a_ladder_is_climbed_at_full_speed_with_no_roll():
    game = Field([squad(10, 40)], [FAR], WALL, ladders=["High-Wall"])
    game.move("1", "north 8")

    assert game.at("1") == (10, 32)


@pytest.mark.rule("prone")
def test_a_prone_unit_crawls_at_half_speed_or_pays_two_inches_to_stand():
    game = Field([squad(10, 40)], [FAR])
    game.act("1", "fire", prone="yes")
    game.skip(BLUE_FIRST)

    assert "can go 4" in game.refusal(unit="1", action="crawl", to="north 5")
    assert "can go 6" in game.refusal(unit="1", action="move", to="north 7")
    game.move("1", "north 3")
    assert game.unit("1").go.ran
    assert not game.unit("1").prone


@pytest.mark.rule("prone")
@pytest.mark.parametrize(("bonus", "hits", "left"), [("cover", 0, 1), ("aim", 1, 0)])
def test_a_prone_unit_has_one_better_cover_or_shooting(bonus, hits, left):
    game = Field([squad(10, 30, 1)], [squad(10, 20, 1)])
    game.act("1", "fire", prone="yes", bonus=bonus)
    game.skip()
    game.fire("1", "11", "4", "10" * hits, STEADY)
    assert game.facts("hits", "hits") == [hits]
    game.fire("11", "1", "9; 7", f"{STEADY}; {BLUE_FIRST}" * left)

    assert game.pips("1") == left


@pytest.mark.rule("victory")
def test_with_no_objectives_the_larger_share_of_models_left_wins():
    game = Field([squad(10, 30, 2)], [squad(10, 20, 10)], turns=1).stand_still()
    game.fire("1", "11", "9 1; 1", STEADY)
    game.skip()

    assert game.outcome.winner == BLUE


@pytest.mark.rule("victory")
def test_a_victory_condition_is_checked_in_the_end_phase():
    flag = {"kind": "hold", "name": "Flag", "at": (10, 26), "wins": "at-once"}
    game = Field([squad(10, 30)], [FAR], objectives=[flag])
    game.move("1", "north 4")
    assert not game.outcome
    game.skip()

    assert (game.outcome.winner, game.battle.turn) == (BLUE, 1)


@pytest.mark.rule("reinforcements")
def test_reinforcements_come_on_in_an_end_phase_or_wait_for_another():
    game = Field([squad(4, 44), squad(10, 46, arrives=1)], [FAR], asked=["reserves"]).stand_still()
    game.choose("reserves", "wait", BLUE_FIRST)
    assert game.ready == ["1"]
    game.stand_still().default("reserves", BLUE_FIRST)

    assert game.ready == ["1", "2"]
    assert game.at("2") == (10, 46)


@pytest.mark.rule("reinforcements", "control-zone")
def test_reinforcements_keep_out_of_control_zones():
    game = Field([squad(46, 46), squad(10, 4, arrives=1)], [squad(10, 5)])
    game.skip()
    game.skip(BLUE_FIRST)

    assert game.unit("2").gap_to(game.unit("11")) >= 1


@pytest.mark.rule("victory")
def test_with_no_objectives_equal_shares_are_a_draw():
    game = Field([squad(4, 44, 2)], [FAR], turns=1).stand_still()

    assert game.outcome.winner is None


@pytest.mark.rule("victory")
def test_a_unit_leaves_by_the_edge_that_its_objective_names():
    way_out = {"kind": "exit", "edge": "north", "side": "Blue", "points": 1}
    game = Field([squad(10, 6), squad(4, 44)], [FAR], objectives=[way_out])
    game.act("1", "leave")

    assert (game.unit("1").fate, game.unit("1").left_by) == ("left", "north")


@pytest.mark.rule("stunts")
def test_a_failed_jump_costs_each_figure_one_save():
    game = Field([squad(10, 40, 2)], [FAR], line("river", 0, 48, 37, width=2))
    game.move("1", "north 6", "7 7 7; 8 7", action="stunt")

    assert (game.pips("1"), game.unit("1").prone) == (1, True)


@pytest.mark.rule("stunts", "control-zone")
def test_a_stunt_must_cross_something_and_keep_out_of_control_zones():
    game = Field([squad(10, 40)], [squad(12.5, 36)], WALL)

    assert "too slow" in game.refusal(unit="1", action="stunt", to="south 3")
    assert "too slow" in game.refusal(unit="1", action="stunt", to="north 8")


@pytest.mark.rule("stunts")
@pytest.mark.parametrize(("name", "at"), [("relay-station", (11, 12)), ("smelter-yards", (4, 13))])
def test_each_shipped_scenario_has_a_wall_that_troops_are_offered_to_climb(name, at):
    battle = registry.new_game(registry.find_scenario(name)).game.state
    unit = battle.unit("1").imagined(at)

    assert Choices(battle.with_unit(unit), unit).bar("stunt") is None


def test_a_fight_says_where_an_extra_die_came_from():
    game = Field([squad(10, 26)], [squad(10, 20, 4)])
    game.charge("1", "11")
    game.skip("6 2; 5; 10", STEADY, STEADY, BLUE_FIRST)

    assert "best of 6 2 (+1 die for more figures)" in game.log
