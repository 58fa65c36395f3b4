"""A referee's corrections."""

import pytest

from campaign import Refused
from tests.systems.tomorrows_war import motors
from tests.systems.tomorrows_war.skirmish import BLUE, Skirmish, team


@pytest.fixture
def game():
    return Skirmish([team(24, 40), team(40, 40)], [team(24, 20), team(4, 4, hidden=True)])


def test_a_correction_cancels_the_action_in_hand_and_puts_a_new_question(game):
    game.order("1", "fire", target="11")
    stale = game.decision.id

    game.instruct("remove", None, unit="11")

    assert "The action in hand is cancelled." in game.heard_by(None)
    assert (game.asking, game.referee.waiting_on) == ("activate", (BLUE,))
    assert game.decision.id != stale


def test_setting_the_score_disturbs_nothing(game):
    game.order("1", "fire", target="11")
    asked = game.decision.id

    game.instruct("score", None, side="red", points="7")
    game.instruct("score", None, side="red", points="-2")

    assert (game.scores, game.decision.id) == ((0, -2), asked)


def test_units_are_moved_and_added_and_can_then_act(game):
    game.instruct("move", None, unit="2", to="C45")
    game.instruct("add", None, unit="1", to="E45", name="Cooks", figures="2")
    game.instruct("remove", None, unit="cooks")
    game.instruct("add", None, unit="1", to="G45")

    assert game.at("2") == (2.5, 44.5)
    assert game.choices("unit") == ["1", "2", "202", "pass"]


def test_a_spent_unit_can_be_given_its_turn_back(game):
    game.order("1", "hold")

    game.instruct("status", None, unit="1", status="fresh")

    assert "1" in game.choices("unit")


@pytest.mark.parametrize(("winner", "side"), [("Red", 1), ("draw", None), ("points", None)])
def test_the_battle_can_be_ended(game, winner, side):
    game.instruct("end", None, winner=winner)

    assert game.outcome.winner == side


def test_a_hidden_unit_is_no_more_known_to_the_referee_than_to_anyone(game):
    with pytest.raises(Refused, match="“12” is not a choice"):
        game.instruct("remove", None, unit="12")


@pytest.mark.parametrize(
    ("menu", "draft"),
    [("move", {"unit": "2", "to": "C45"}), ("add", {"unit": "1", "to": "C45"})],
)
def test_a_correction_elsewhere_leaves_the_action_in_hand_alone(game, menu, draft):
    game.order("1", "move", to="N 2")

    game.instruct(menu, None, **draft)
    game.react("none")

    assert game.at("1") == (24, 38)


def test_a_vehicle_is_turned_and_repaired():
    game = motors.battle([motors.hull(10, 30)], [team(40, 4)])
    game.unit("1").marks += ("immobilized",)

    game.instruct("status", None, unit="1", status="east")
    assert (game.unit("1").facing, motors.can(game, "1", "move")) == (90, False)

    game.instruct("status", None, unit="1", status="repaired")
    assert motors.can(game, "1", "move")


def test_the_passengers_of_a_vehicle_that_is_removed_are_left_on_the_ground():
    game = motors.battle([motors.hull(10, 30, seats=4), motors.riding("Alpha")], [team(40, 4)])

    game.instruct("remove", None, unit="1")

    assert game.choices("unit") == ["2", "pass"]
