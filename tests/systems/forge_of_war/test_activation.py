"""The turn, activating, failing and rallying."""

import pytest

from tests.systems.forge_of_war.field import BLUE_STARTS, SYSTEM, Field, d10, scenario, squad
from tests.trial import BLUE, RED, Trial, area, line

FAR = [squad(20, 5)]


@pytest.mark.rule("initiative")
def test_ties_are_rolled_again_and_the_winner_may_go_second():
    field = Trial(SYSTEM, scenario([squad(20, 40)], FAR), [d10(4, 4, 3, 8)])

    assert field.referee.waiting_on == (RED,)
    assert field.decision.default == {"start": "first"}
    field.answer("initiative", start="second")
    assert (field.asking, field.referee.waiting_on) == ("activate", (BLUE,))


@pytest.mark.rule("activation", "initiative-pass")
@pytest.mark.parametrize(("face", "side"), [(7, BLUE), (8, RED)])
def test_a_side_keeps_the_initiative_until_it_rolls_over_a_cv(face, side):
    field = Field([squad(20, 40)], FAR)

    field.answer("activate", d10(face), unit="1", action="move", to="north 6")

    assert field.battle.active == BLUE
    if side == RED:
        field.default("default-action")
    assert field.referee.waiting_on == (side,)
    assert field.at("1") == ((20, 34) if side == BLUE else (20, 40))


@pytest.mark.rule("activation")
def test_a_ten_always_fails_and_a_one_can():
    field = Field([squad(20, 40, cv=10, commander=True)], [squad(20, 5, cv=1, markers=1)])

    field.fail("1")
    assert field.facts("activation", "needs") == [11]
    field.default("default-action")
    field.order("11", "hold")
    assert field.asking == "default-action"


@pytest.mark.rule("activation", "d-markers")
@pytest.mark.parametrize(
    ("kind", "needs"), [("light-woods", 6), ("woods", 7), ("trench", 8), ("bunker", 8)]
)
def test_markers_lower_the_cv_and_cover_raises_it(kind, needs):
    field = Field([squad(20, 40, markers=2)], FAR, area(kind, 18, 38, 22, 42))

    assert field.needs("1") == needs


@pytest.mark.rule("activation")
@pytest.mark.parametrize(("lost", "needs"), [(4, 7), (5, 6)])
def test_half_strength_costs_one(lost, needs):
    field = Field([squad(20, 40, 10)], FAR)
    field.wound("1", lost)

    assert field.needs("1") == needs


@pytest.mark.rule("activation")
def test_the_commander_helps_within_twelve_inches_and_in_sight():
    blue = [squad(20, 40, commander=True), squad(32, 40), squad(7, 40), squad(20, 48)]
    field = Field(blue, FAR, area("building", 18, 43, 22, 45))

    # The last sees neither him nor the enemy.
    assert [field.needs(unit) for unit in "1234"] == [8, 8, 7, 8]
    assert "no enemy in sight" in field.heard_by(None)
    assert "Force Commander" not in field.heard_by(None)


@pytest.mark.rule("activation")
def test_a_leader_lends_his_cv_while_he_lives():
    field = Field([squad(20, 40, 4, leader={"cv": 9})], FAR)
    assert field.needs("1") == 9

    field.wound("1", 1)
    field.next_turn()
    assert field.needs("1") == 7


@pytest.mark.rule("terrifying")
@pytest.mark.parametrize("action", ["hold", "rally"])
@pytest.mark.parametrize(("y", "needs"), [(26, 5), (25, 6)])
def test_a_terrifying_enemy_within_two_moves_costs_one(action, y, needs):
    field = Field([squad(20, 40, markers=1)], [squad(20, y, terrifying=True)])

    assert field.needs("1", action) == needs


@pytest.mark.rule("initiative-pass")
def test_each_unit_is_tried_once_and_a_side_left_alone_tries_all_of_its_own():
    wall = line("high-wall", 0, 60, 20)
    field = Field([squad(20, 40)], [squad(20, 5), squad(30, 5)], wall, reserves=False)

    field.order("1", "hold")
    field.fail("11")
    assert field.choices("unit") == ["12", "pass"]
    field.fail("12", BLUE_STARTS)
    assert field.battle.turn == 2


@pytest.mark.rule("initiative-pass")
def test_passing_does_not_spare_a_unit_its_roll():
    field = Field([squad(20, 40, markers=2)], FAR)

    field.answer("activate", d10(3, 1), unit="pass")

    assert field.state("1") == (1, 0)
    assert field.referee.waiting_on == (RED,)


@pytest.mark.rule("actions")
def test_a_unit_moves_twice_but_fires_once():
    field = Field([squad(20, 40)], [squad(20, 20)])

    seconds = field.choices("then", unit="1", action="fire")
    assert "move" in seconds
    assert not {"fire", "cover"} & set(seconds)
    assert "can go 6" in field.refusal(unit="1", action="move-fire", to="north 7")
    assert "no use for then" in field.refusal(unit="1", action="move", to="north 7", then="fire")
    field.order("1", "move", to="north 12")
    assert field.at("1") == (20, 28)


@pytest.mark.rule("default-move")
def test_a_unit_that_fails_in_the_open_makes_for_cover_that_is_no_nearer_the_enemy():
    near = area("light-woods", 18, 36, 22, 39, name="Near", blocks_sight=False)
    field = Field([squad(20, 40)], FAR, near, area("trench", 18, 43, 22, 46))

    field.fail("1")
    field.default("default-action")

    assert 43 <= field.unit("1").at[1] <= 46
    assert not field.unit("1").hiding


@pytest.mark.rule("default-move")
def test_it_may_move_toward_cover_that_is_out_of_reach_but_usually_stays():
    field = Field([squad(20, 40)], FAR, area("trench", 18, 50, 22, 53))

    field.fail("1")
    assert field.decision.default["action"] == "stay"
    field.answer("default-action", action="cover")

    assert field.at("1") == (20, 46)


@pytest.mark.rule("default-move")
def test_it_may_back_straight_away_and_hide():
    field = Field([squad(20, 40)], FAR)

    field.fail("1")
    assert field.decision.default["action"] == "stay"
    field.answer("default-action", action="retreat", hide="yes")

    assert field.at("1") == (20, 46)
    assert field.unit("1").hiding


@pytest.mark.rule("default-move")
def test_with_no_enemy_in_sight_it_does_not_move():
    field = Field([squad(20, 40)], FAR, line("high-wall", 0, 50, 20), area("woods", 18, 42, 22, 46))

    field.fail("1")

    assert (field.asking, field.at("1")) == ("activate", (20, 40))


@pytest.mark.rule("withdraw")
def test_at_a_third_it_runs_twelve_inches_then_pays_a_marker_and_then_leaves():
    field = Field([squad(20, 30, 9)], FAR, area("woods", 15, 33, 25, 38))
    field.wound("1", 6)

    field.fail("1")
    assert (field.at("1"), field.state("1")) == ((20, 42), (3, 0))
    field.next_turn()
    field.fail("1")
    assert (field.at("1"), field.state("1")) == ((20, 54), (3, 1))
    field.next_turn()
    field.fail("1")
    assert field.unit("1").fate == "fled"


@pytest.mark.rule("withdraw")
def test_a_withdrawing_unit_at_its_cap_loses_a_deserter_and_a_success_ends_the_run():
    field = Field([squad(20, 10, 9, markers=3)], FAR)
    field.wound("1", 6)
    field.fail("1")

    field.next_turn()
    field.fail("1")
    assert field.state("1") == (2, 3)
    field.next_turn()
    field.order("1", "hold")
    field.next_turn()
    field.fail("1")
    assert field.state("1") == (2, 3)


@pytest.mark.rule("withdraw", "impassable")
def test_a_river_stops_a_withdrawal():
    field = Field([squad(20, 30, 9)], FAR, line("river", 0, 60, 36, width=2))
    field.wound("1", 6)

    field.fail("1")

    assert field.at("1") == (20, 34.5)


@pytest.mark.rule("withdraw")
def test_the_last_man_of_a_withdrawing_unit_can_desert():
    field = Field([squad(20, 10, 3, markers=3)], FAR)
    field.wound("1", 2)
    field.fail("1")
    field.next_turn()

    field.fail("1")

    assert field.unit("1").fate == "destroyed"
    assert "costs a deserter" in field.heard_by(None)


@pytest.mark.rule("withdraw")
def test_four_of_ten_is_more_than_a_third():
    field = Field([squad(20, 30, 10)], FAR)
    field.wound("1", 6)

    field.fail("1")

    assert field.asking == "default-action"


@pytest.mark.rule("rally")
@pytest.mark.parametrize(("face", "left", "keeps"), [(5, 2, 1), (4, 1, 1), (6, 3, 1), (7, 3, 0)])
def test_a_rally_at_six_removes_a_marker_for_each_point_under(face, left, keeps):
    field = Field([squad(20, 40, cv=9, markers=3)], FAR, area("woods", 18, 38, 22, 42))

    field.answer("activate", d10(face), unit="1", action="rally")

    assert field.facts("activation", "needs") == [6]
    assert field.state("1") == (1, left)
    assert field.asking == ("activate" if keeps else "default-action")


@pytest.mark.rule("rally")
def test_a_one_always_removes_a_marker():
    field = Field([squad(20, 40, cv=3, markers=3)], FAR)

    field.order("1", "rally")

    assert (field.state("1"), field.referee.waiting_on) == ((1, 2), (BLUE,))


@pytest.mark.rule("rally")
def test_wiping_out_the_last_enemy_in_sight_helps_twice():
    field = Field([squad(20, 40, markers=1)], [squad(20, 30, markers=3)])
    field.order("1", "fire", d10(1))

    field.next_turn()

    assert field.needs("1", "rally") == 7 - 1 + 1 + 1


@pytest.mark.rule("permanent-markers")
@pytest.mark.parametrize(("lost", "left"), [(3, 0), (4, 1), (5, 1), (6, 2)])
def test_losses_leave_markers_that_no_rally_removes(lost, left):
    field = Field([squad(20, 40, 8, markers=3)], FAR)
    field.wound("1", lost)

    field.order("1", "rally")

    assert field.unit("1").markers == left
    field.next_turn()
    assert "rally" not in field.choices("action", unit="1")


def test_the_prompt_gives_each_units_chance():
    field = Field([squad(20, 40, markers=2), squad(30, 40, cv=10)], FAR)

    assert "Alpha 50%, Bravo 90%" in field.decision.prompt
