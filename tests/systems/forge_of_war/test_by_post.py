"""Sealed turns, standing orders, secrets and the computer."""

import pytest

from campaign.players.simulation import simulate
from campaign.registry import shipped_scenarios
from tests.systems.forge_of_war.field import SYSTEM, Field, d10, misses, squad
from tests.trial import BLUE, RED, area, line

WOOD = area("woods", 15, 27, 25, 33)


def test_sealed_orders_run_until_one_fails_and_again_when_the_initiative_returns():
    blue = [squad(20, 40), squad(30, 40), squad(40, 40)]
    field = Field(blue, [squad(20, 10)], pace="post")
    for unit in "213":
        field.answer("planning", unit=unit, action="move", to="north 6")
        assert not field.heard_by(RED)

    field.answer("planning", d10(1, 10), unit="pass")
    assert [field.unit(unit).at[1] for unit in "123"] == [40, 34, 40]
    assert field.referee.waiting_on == (RED,)
    field.fail("Spare", d10(1, 1))

    assert field.at("3") == (40, 34)
    assert field.referee.waiting_on == (RED,)


def test_a_planned_shot_whose_target_has_gone_takes_another():
    red = [squad(20, 30, markers=3), squad(30, 30)]
    field = Field([squad(20, 40), squad(26, 40)], red, pace="post")
    for unit in "12":
        field.answer("planning", unit=unit, action="fire", target="11")

    field.answer("planning", d10(1, 1), d10(1, 10), d10(1), unit="pass")

    assert field.shots == ["1>11", "2>12"]
    assert "cannot follow its order" in field.heard_by(BLUE)
    assert "cannot follow" not in field.heard_by(RED)


def sealed(field, *dice, **order):
    """Plan one order, have unit 11 vanish or move, and seal the turn."""
    moved_to = order.pop("enemy_to", None)
    field.answer("planning", **order)
    if moved_to:
        field.instruct("move", None, unit="11", to=moved_to)
    else:
        field.instruct("remove", None, unit="11")
    field.answer("planning", *dice, unit="pass")


def test_a_planned_move_is_still_made_when_there_is_nothing_left_to_fire_at():
    field = Field([squad(20, 40)], [squad(20, 30)], pace="post")

    sealed(field, d10(1, 1), unit="1", action="fire", target="11", then="move", to="south 6")

    assert field.at("1") == (20, 46)


def test_a_planned_shot_with_no_target_becomes_covering_fire():
    field = Field([squad(20, 40)], [squad(20, 30)], pace="post")

    sealed(field, d10(1, 1), unit="1", action="fire", target="11")

    assert field.unit("1").covering == 0


def test_a_planned_charge_that_cannot_reach_still_closes():
    field = Field([squad(20, 40, 1, "none")], [squad(20, 30)], pace="post")

    sealed(field, d10(1, 1), unit="1", action="charge", target="11", enemy_to="U10")

    assert field.unit("1").at[1] == pytest.approx(28, abs=0.1)


def test_a_planned_charge_is_not_pushed_through_ground_that_it_was_not_to_be():
    rough = area("rough", 0, 20, 50, 39)
    field = Field([squad(20, 40, 1, "none")], [squad(20, 35)], rough, pace="post")

    sealed(field, d10(1, 1), unit="1", action="charge", target="11", enemy_to="U28")

    assert (field.state("1"), field.blows) == ((1, 0), [])
    assert "only by pushing through" in field.heard_by(BLUE)


def test_a_planned_disengage_survives_the_loss_of_its_target():
    field = Field([squad(20, 36)], [squad(30, 36), squad(20, 30)])
    field.order("1", "charge", misses(2), target="12")
    field.referee.game.pace = "post"
    field.instruct("skip", None, d10(9, 2), what="turn")
    field.default("initiative")

    sealed(field, d10(1, 10, 1), unit="1", action="disengage", then="fire", target="11")

    assert (field.blows, field.shots) == ([], ["1>12"])


@pytest.mark.parametrize(("face", "aboard"), [(1, None), (10, "1")])
def test_passengers_get_out_only_where_they_planned_to(face, aboard):
    blue = [{"at": (20, 50), "troops": "APC"}, {"aboard": "Alpha"}]
    field = Field(blue, [squad(20, 5)], line("high-wall", 0, 50, 10), pace="post")
    field.answer("planning", unit="1", action="move", to="north 24")
    field.answer("planning", unit="2", action="unload")

    if aboard:
        field.answer("planning", d10(face), unit="pass")
        field.fail("Spare", d10(1, 1))
    else:
        field.answer("planning", d10(face, 1, 1), unit="pass")

    assert field.unit("2").aboard == aboard
    assert ("transport is not at" in field.heard_by(BLUE)) == bool(aboard)


def test_fire_can_be_planned_before_there_is_a_target():
    field = Field([squad(20, 40)], [squad(20, 30)], line("high-wall", 0, 50, 35), pace="post")

    assert field.choices("target", unit="1", action="fire") == ["any"]


@pytest.mark.parametrize(
    ("order", "state"), [("markers", (5, 3)), ("one", (3, 1)), ("figures", (2, 0))]
)
def test_a_standing_order_takes_the_hits_of_a_side_that_is_away(order, state):
    field = Field([squad(20, 40, 3)], [squad(20, 30, 5)], pace="auto")
    field.instruct("stance", RED, unit="all", topic="hits", order=order)

    field.order("1", "fire", d10(1, 1, 1))

    assert (field.state("11"), field.referee.waiting_on) == (state, (BLUE,))


@pytest.mark.parametrize(("order", "dice"), [("test", [d10(8)]), ("hold", [])])
def test_a_standing_order_settles_a_reaction(order, dice):
    field = Field([squad(20, 40)], [squad(20, 30)], pace="auto", reaction=True)
    field.instruct("stance", RED, unit="11", topic="reaction", order=order)

    field.order("1", "move", *dice, to="north 2")

    assert field.unit("11").tested == bool(dice)


def test_a_command_with_a_place_and_a_target_moves_and_fires():
    field = Field([squad(20, 42)], [squad(20, 30)])

    field.answer("activate", d10(1), misses(1), unit="1", to="north 2", target="11")

    assert (field.at("1"), field.attacks) == ((20, 40), [(1, 5)])


def test_a_hidden_unit_rolls_in_secret_and_appears_when_it_fires():
    field = Field([squad(20, 40)], [squad(20, 30, hidden=True)], WOOD)
    field.hand_over()

    field.order("11", "hold")
    assert (field.heard_by(BLUE), field.dice.streams) == ("", {"side1"})
    assert "11" not in field.known_to(BLUE)
    field.next_turn()
    field.hand_over()
    field.fire(1, "11", "1")
    assert "11" in field.known_to(BLUE)


def test_a_hidden_unit_that_holds_its_fire_leaves_no_trace_in_a_move():
    def heard(*red):
        field = Field([squad(20, 44)], [squad(5, 5), *red], WOOD, reaction=True)
        field.instruct("stance", RED, unit="all", topic="reaction", order="hold")
        field.order("1", "move", to="north 6")
        return field.heard_by(BLUE), field.asking

    assert heard(squad(20, 30, hidden=True, terrifying=True)) == heard()


def test_a_hidden_unit_appears_when_an_enemy_comes_to_see_it():
    field = Field([squad(16, 40)], [squad(16, 26, hidden=True)], line("high-wall", 0, 18, 33))
    assert "11" not in field.known_to(BLUE)

    field.order("1", "move", to="east 8")

    assert "11" in field.known_to(BLUE)


def test_a_hidden_unit_does_not_give_itself_away_by_seeing_another():
    field = Field([squad(20, 10, hidden=True)], [squad(20, 30, hidden=True)], WOOD)

    field.order("Spare", "hold")

    assert field.unit("1").hidden


def test_a_hidden_unit_does_not_give_itself_away_by_blocking_a_shot():
    red = [squad(20, 24), squad(20, 32, hidden=True)]
    field = Field([squad(20, 40)], red, area("trench", 18, 31, 22, 33))

    field.fire(1, "1", "11")

    assert (len(field.attacks), "12" in field.known_to(BLUE)) == (1, False)


def test_a_move_that_a_hidden_unit_stops_pays_only_for_the_ground_it_covered():
    rough, wood = area("rough", 0, 30, 50, 37), area("woods", 18, 35, 22, 37.5)
    field = Field([squad(20, 44, 5)], [squad(20, 36, hidden=True)], rough, wood)

    field.order("1", "move", mode="push", to="north 12")

    assert (field.at("1"), field.state("1"), field.asking) == ((20, 40), (5, 0), "activate")


@pytest.mark.slow
@pytest.mark.parametrize(("side", "name"), list(enumerate(SYSTEM.scenarios)))
def test_the_computer_beats_the_random_player(name, side):
    players = ("computer", "random") if side == BLUE else ("random", "computer")

    assert simulate(shipped_scenarios()[name], 1, 0, players, "post").wins[side] == 1
