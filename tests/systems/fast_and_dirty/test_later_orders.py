"""By post: second activations, characters who leave, and orders that wait on the enemy."""

import pytest

from tests.systems.fast_and_dirty.field import BLUE_STARTS, Field, d6, saved, squad, vehicle
from tests.trial import BLUE, RED

rule = pytest.mark.rule
SEIZED = {"options": {"seize": True}, "dice": [d6(6, 1)]}
ONWARD = {"again": "order", "second.action": "move"}


def posted(*blue, red=(5, 2), **keys):
    return Field(blue, [squad(*red, weapon="none")], pace="post", spares=False, **keys)


def play_out(game, *dice, **order):
    game.answer("planning", by=BLUE, unit="1", **order)
    game.answer("planning", by=BLUE, unit="pass")
    game.answer("planning", *dice, by=RED, unit="pass")


@rule("seize")
def test_a_unit_with_no_second_order_stays_and_fires():
    game = posted(squad(30, 50), red=(30, 30), **SEIZED)
    play_out(game, d6(1, 1), saved(1), BLUE_STARTS, action="move", to="north 6")
    assert (game.at("1"), game.shots) == ((30, 44), ["1>11"])
    assert "cannot follow" not in game.heard_by(BLUE)


@rule("seize")
@pytest.mark.parametrize(
    ("second", "end"), [(ONWARD | {"second.to": "east 5"}, (35, 44)), ({"again": "same"}, (30, 38))]
)
def test_a_second_order_is_followed_from_where_the_first_ends(second, end):
    game = posted(squad(30, 50), **SEIZED)
    play_out(game, BLUE_STARTS, action="move", to="north 6", **second)
    assert game.at("1") == end


@rule("seize")
def test_only_the_first_unit_of_the_plan_is_offered_one():
    game = posted(squad(30, 50), squad(40, 50), **SEIZED)
    game.answer("planning", by=BLUE, unit="1", action="hold")
    assert "no use for again" in game.refusal(unit="2", action="hold", again="same")


@rule("cards")
def test_with_two_cards_a_second_order_that_is_spoilt_goes_as_far_as_it_can():
    game = posted(squad(30, 50), options={"cards": 2}, dice=())
    second = ONWARD | {"second.to": "east 6"}
    game.answer("planning", by=BLUE, unit="1", action="move", to="north 1", **second)
    game.unit("1").traits = ("Slow",)
    game.answer("planning", by=BLUE, unit="pass")
    game.answer("planning", "D4: 1", "D3: 1", "D2: 1", by=RED, unit="pass")
    assert game.unit("1").at == pytest.approx((34, 49), abs=0.5)
    assert "cannot follow" in game.heard_by(BLUE)


@rule("characters")
def test_a_character_who_leaves_follows_an_order_of_his_own():
    game = posted(squad(30, 50), {"leadership": "novice", "joins": "Alpha"})
    his = {"leaver.action": "rush", "leaver.to": "east 10"}
    play_out(game, BLUE_STARTS, action="move", to="north 6", detach="2", **his)
    assert (game.at("1"), game.unit("2").at[0]) == ((30, 44), pytest.approx(40, abs=0.5))


@rule("last-stand")
def test_a_last_stand_that_finds_no_target_is_made_with_no_excuse():
    game = posted(squad(50, 58), options={"last_stand": True})
    play_out(game, BLUE_STARTS, action="last-stand", target="any")
    assert game.unit("1").last_stand
    assert "cannot follow" not in game.heard_by(BLUE)


@rule("shock", "t-combat-drugs", "v-close-in-defense")
@pytest.mark.parametrize(
    ("blue", "action", "far", "dice", "told"),
    [
        (vehicle(30, 50, traits=["shock"]), "shock", 18, [1] * 3, "runs down"),
        (vehicle(30, 50, traits=["close in defense"]), "canister", 16, [1, 1], "blast catches"),
        (squad(30, 50, traits=["combat drugs"]), "drugs", 18, [1, 1, 3] + [1] * 19, "Drugs"),
    ],
)
def test_a_close_attack_can_be_planned_for_an_enemy_that_is_not_yet_near(
    blue, action, far, dice, told
):
    game = posted(blue, red=(30, 50 - far), dice=[d6(2, 5)])
    game.answer("planning", by=RED, unit="11", action="rush", to="south 12")
    play_out(game, d6(*dice), BLUE_STARTS, action=action)
    assert told in game.heard_by(RED)
