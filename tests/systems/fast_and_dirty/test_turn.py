"""The turn, actions, Resolve and morale."""

import pytest

from campaign.systems.fast_and_dirty.rules import morale
from campaign.text import plain
from tests.systems.fast_and_dirty.field import (
    BLUE_STARTS,
    Field,
    d6,
    killed,
    saved,
    squad,
    team,
    vehicle,
)
from tests.trial import BLUE, RED, area, line

rule = pytest.mark.rule
FAR = [squad(5, 2)]


@rule("initiative")
def test_the_higher_die_chooses_who_starts_and_a_tie_is_rolled_again():
    game = Field([squad(30, 50)], FAR)
    game.instruct("skip", None, d6(3, 3, 2, 4), what="turn")
    assert game.referee.waiting_on == (RED,)
    game.answer("initiative", start="second")
    assert game.referee.waiting_on == (BLUE,)


@rule("initiative")
def test_the_sides_alternate_and_surplus_units_act_in_a_row():
    game = Field([squad(10, 50), squad(20, 50), squad(30, 50)], FAR, spares=False)
    goes = []
    for unit in ("1", "11", "2"):
        goes += game.referee.waiting_on
        game.answer("activate", unit=unit, action="hold")
    assert goes == [BLUE, RED, BLUE]
    assert game.choices("unit") == ["3", "pass"]
    game.answer("activate", d6(5, 2), unit="3", action="hold")
    assert game.battle.turn == 2


@rule("actions")
def test_a_unit_may_fire_before_it_moves():
    game = Field([squad(30, 35)], [squad(30, 20)])
    assert game.fire(d6(1, 1), saved(1), action="fire-move", to="south 6") == (3, 1)
    assert game.at("1") == (30, 41)


@rule("actions")
def test_troops_that_move_out_do_not_fire():
    game = Field([squad(30, 35)], [squad(30, 20)])
    assert "no use for target" in game.refusal(unit="1", action="rush", to="north 8", target="11")


def test_the_units_of_a_side_that_passes_fire_if_they_can():
    game = Field([squad(30, 35)], [squad(30, 20)])
    game.answer("activate", d6(1, 1), saved(1), unit="pass")
    assert game.shots == ["1>11"]


@rule("resolve")
@pytest.mark.parametrize(
    ("resolve", "losses"), [("reluctant", 1), ("uncertain", 2), ("steady", 4), ("determined", 6)]
)
def test_a_unit_breaks_when_its_losses_reach_its_resolve(resolve, losses):
    game = Field([squad(30, 50, 8, resolve=resolve)], FAR)
    if losses > 1:
        game.kill("1", losses - 1)
    game.order("1", "hold")
    game.kill("1", 1)
    for _ in range(2):
        game.next_turn()
        game.order("1", "hold", d6(4, 4, 1))
        assert game.tests == [("morale", 4, 2)]


def broken(*features, blue=(), red=FAR, **keys):
    game = Field([squad(30, 40, **keys), *blue], red, *features)
    game.kill("1", 3)
    return game


@rule("morale", "quality-test")
@pytest.mark.parametrize(
    ("quality", "needs"), [("rabble", 5), ("conscript", 4), ("regular", 3), ("elite", 2)]
)
def test_two_dice_that_reach_its_quality_let_a_unit_obey(quality, needs):
    game = broken(quality=quality)
    game.order("1", "move", d6(needs, needs, needs - 1), to="north 6")
    assert game.tests == [("morale", needs, 2)]
    assert game.at("1") == (30, 34)


@rule("morale")
def test_with_no_success_a_unit_routs():
    game = broken()
    game.order("1", "hold", d6(3, 3, 3))
    assert game.unit("1").fate == "fled"


@rule("morale")
def test_with_one_success_it_falls_back_a_move_and_fires_at_minus_three():
    game = broken(red=[squad(30, 32)])
    game.order("1", "move-fire", d6(4, 1, 1), d6(6, 1), saved(1), to="east 2", target="11")
    assert game.at("1") == (30, 46)
    assert game.facts("shot", "effect") == [6 + 1 - 3]


@rule("morale")
@pytest.mark.parametrize(("enemy", "stays"), [(31.5, True), (32, False)])
def test_in_cover_with_no_enemy_within_eight_inches_it_may_stay(enemy, stays):
    game = broken(area("rubble", 28, 39, 32, 41), red=[squad(30, enemy)])
    game.order("1", "hold", d6(4, 1, 1))
    if stays:
        assert game.choices("to") == ["stay", "Straight back"]
        game.default("waver")
    assert (game.unit("1").at == (30, 40)) == stays


@rule("morale")
def test_a_fighting_vehicle_near_is_worth_one_die():
    game = broken(blue=[vehicle(36, 40, "light machine gun")])
    game.order("1", "hold", d6(4, 1))
    assert game.tests == [("morale", 4, 2)]


@rule("morale")
def test_a_veteran_squad_leader_adds_one_to_each_die():
    game = broken(squad_leader="veteran")
    game.order("1", "hold", d6(3, 3, 1))
    assert game.tests == [("morale", 3, 2)]


@rule("under-fire")
def test_a_miss_leaves_a_unit_under_fire_until_it_has_activated():
    game = Field([squad(30, 40, 2)], [squad(30, 25)])
    assert game.fire(d6(1, 2)) == (2, 0)
    assert (game.reach(unit="11"), game.reach("rush", unit="11")) == (4, 8)
    assert game.fire(d6(3, 3), unit="11", target="1") == (3 + 2 - 3, 0)
    assert game.unit("11").marker == ""


@rule("under-fire")
def test_fire_at_a_unit_that_is_under_fire_is_at_minus_one():
    game = Field([squad(30, 40)], [squad(30, 25)])
    game.set("11", "under-fire")
    assert game.effect() == 2 - 1


@rule("under-fire")
def test_under_fire_a_unit_rushes_only_into_cover_or_away():
    game = Field([squad(30, 40)], [squad(30, 15)], area("light-woods", 32, 33, 36, 37))
    game.set("1", "under-fire")
    assert "rushes only into cover or away" in game.refusal(unit="1", action="rush", to="north 7")
    game.order("1", "rush", to="AH36")
    assert game.at("1") == (33.5, 35.5)


@rule("under-fire")
def test_the_enemys_side_of_a_wall_is_no_cover_to_rush_to():
    game = Field([squad(30, 40)], [squad(30, 15)], line("wall", 20, 40, 35))
    game.set("1", "under-fire")
    assert "rushes only into cover" in game.refusal(unit="1", action="rush", to="north 6.5")
    game.order("1", "rush", to="north 4")
    assert game.at("1") == (30, 36)


@rule("under-fire")
def test_under_fire_a_unit_has_the_priority_of_one_level_lower():
    game = Field([squad(30, 40)], [squad(30, 30), squad(40, 30)])
    game.set("1", "under-fire")
    assert game.targets() == ["11"]


@rule("under-fire")
@pytest.mark.parametrize(
    ("mount", "open_topped", "penalty"),
    [("turret", False, 1), ("external", True, 1), ("pintle", False, 3), ("turret", True, 3)],
)
def test_a_vehicle_under_fire_loses_one_or_three_for_an_exposed_gunner(mount, open_topped, penalty):
    gun = {"weapon": "light machine gun", "mount": mount}
    game = Field([vehicle(30, 40, gun, open_topped=open_topped)], [squad(30, 25)])
    game.set("1", "under-fire")
    assert game.effect() == 3 - penalty


@rule("under-fire", "resolve")
def test_being_broken_and_under_fire_costs_three_in_all():
    game = broken(red=[squad(30, 25)])
    game.set("1", "under-fire")
    assert game.fire(d6(6, 6, 6), d6(4, 1)) == (4 + 1 - 3, 0)


@rule("weapon-teams")
def test_a_team_rolls_one_die_and_neither_rushes_nor_fires_on_the_move():
    game = Field([team(30, 40)], [squad(30, 25)])
    assert game.actions() == ["fire", "move", "hold"]
    assert game.fire(d6(3), killed(2)) == (3 + 3, 2)


@rule("weapon-teams")
def test_each_lost_crewman_costs_a_point_of_fire_and_an_inch():
    game = Field([team(30, 40, crew=4)], [squad(30, 25)])
    game.kill("1", 1)
    assert (game.reach(), game.effect()) == (5, 3 - 1)


@rule("weapon-teams")
def test_a_squad_and_its_team_add_the_best_two_of_three_dice():
    game = Field([squad(30, 40, heavy="light machine gun")], [squad(30, 25)])
    assert game.fire(d6(2, 5, 4), saved(4)) == (5 + 4 + 2 + 3, 4)


@rule("weapon-teams")
def test_they_may_take_separate_targets_and_on_the_move_only_the_squad_fires():
    red = [squad(30, 25), squad(36, 28)]
    game = Field([squad(30, 40, heavy="light machine gun")], red)
    game.order("1", "fire", d6(1), saved(1), d6(1, 1), saved(1), target="11", heavy="12")
    assert game.shots == ["1>12", "1>11"]
    game.next_turn()
    assert game.effect(action="move-fire", to="north 1") == 2 - 1


def test_a_side_with_a_zone_deploys_before_the_initiative():
    game = Field([{}], FAR, spares=False, dice=(), sides=[{"zone": ["A55", "Z60"]}])
    game.answer("deploy", BLUE_STARTS, to="K58")
    assert (game.at("1"), game.asking) == ((10.5, 57.5), "initiative")


@rule("morale")
@pytest.mark.parametrize("draft", [{"action": "assault"}, {"action": "rush", "to": "east 9"}])
def test_troops_that_fall_back_may_fire_whatever_they_were_told(draft):
    game = broken(red=[squad(30, 32)])
    game.answer("activate", d6(4, 1, 1), d6(6, 1), saved(1), unit="1", **draft)
    assert (game.at("1"), game.facts("shot", "effect")) == ((30, 46), [6 + 1 - 3])


@rule("resolve")
def test_a_broken_unit_that_passes_its_test_still_fires_at_minus_three():
    assert broken(red=[squad(30, 25)]).fire(d6(6, 6, 6), d6(4, 1)) == (4 + 1 - 3, 0)


def test_the_log_says_when_a_unit_breaks():
    game = Field([squad(30, 40)], [squad(30, 25, resolve="reluctant")])
    game.hit(killed(1))
    assert "5 left, and it is broken" in plain(game.heard_by(None))


def test_a_hidden_vehicle_is_not_given_away_by_a_morale_test():
    game = broken(blue=[vehicle(36, 40, "light machine gun")])
    game.unit("2").hidden = True
    assert morale.test(game.battle, game.unit("1")).dice == 3


@rule("resolve")
@pytest.mark.parametrize(
    ("resolve", "losses"), [("uncertain", 2), ("steady", 4), ("determined", 6)]
)
def test_a_break_point_that_is_not_whole_must_be_exceeded(resolve, losses):
    game = Field([squad(30, 50, 7, resolve=resolve)], FAR)
    game.kill("1", losses - 1)
    assert "Broken" not in game.unit("1").status
    game.kill("1", 1)
    assert "Broken" in game.unit("1").status


@rule("morale")
@pytest.mark.parametrize(("house", "dice"), [({}, (4, 4, 1)), ({"afv_near": 7}, (4, 1))])
def test_a_scenario_says_how_near_a_fighting_vehicle_must_be(house, dice):
    game = Field([squad(30, 40), vehicle(37, 40, "light machine gun")], FAR, house=house)
    game.kill("1", 3)
    game.order("1", "hold", d6(*dice))
    assert game.tests == [("morale", 4, 2)]
