"""Sealed turns, and who is asked what at each pace."""

import pytest

from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FIRST_MAN,
    LOSES,
    PASSES,
    RED,
    WINS,
    Skirmish,
    area,
    line,
    stands,
    team,
    volley,
)

MISS = volley("4D8", "5D8")


def by_post(*features, red=None, **more):
    blue = [team(10, 40), team(30, 40)]
    return Skirmish(blue, red or [team(10, 20)], *features, pace="post", reserve=True, **more)


def planned(game):
    return [order.unit for order in game.battle.sides[BLUE].plan.orders]


def test_a_plan_is_secret_and_rolls_nothing_until_it_is_sealed():
    game = by_post()
    before = [(game.view(side).scene(), game.view(side).cards) for side in (RED, None)]

    game.plan("1", "fire", target="11")
    game.plan("2", "move", to="N 6")

    assert game.events == []
    assert [(game.view(side).scene(), game.view(side).cards) for side in (RED, None)] == before
    assert [(a.kind, a.label) for a in game.view(BLUE).scene().arrows] == [
        ("fire", "(1)"),
        ("plan", "(2)"),
    ]


def test_the_other_side_sees_one_activation_at_a_time_and_then_plays_its_end_phase():
    game = by_post()
    game.plan("1", "move", to="N 2")
    game.plan("2", "move", to="N 6")

    game.seal()
    assert "1 Alpha moves" in game.heard_by(RED)
    assert "Bravo" not in game.heard_by(RED) + game.decision.prompt
    assert len(game.view(RED).scene().arrows) == 1
    game.react("none")
    assert "2 Bravo moves" in game.decision.prompt
    game.react("none")

    assert (game.asking, game.battle.phase, game.referee.waiting_on) == ("activate", "end", (RED,))


def test_overwatch_may_be_planned_at_any_point_and_comes_first():
    game = by_post()
    game.plan("1", "move", to="N 2")
    game.plan("2", "overwatch")
    assert planned(game) == ["2", "1"]

    game.seal()

    assert game.unit("2").turn.overwatch


def test_a_plan_can_be_reordered_replaced_and_cut():
    game = by_post()
    game.plan("1", "move", to="N 2")
    game.plan("2", "hold")

    game.answer("planning", unit="change", planned="2", change="1")
    assert planned(game) == ["2", "1"]
    game.plan("2", "move", to="W 4")
    assert planned(game) == ["2", "1"]
    assert '(1) 2 Bravo moves 4"' in game.decision.prompt
    game.answer("planning", unit="change", planned="1", change="remove")

    assert planned(game) == ["2"]


def test_a_later_order_is_planned_round_where_the_earlier_ones_end():
    game = Skirmish([team(10, 40), team(14, 40)], [team(10, 20)], pace="post")
    game.plan("1", "move", to="M35")

    assert "1 Alpha is in the way" in game.refusal(unit="2", action="move", to="M35")
    game.plan("2", "move", to="K41")


def test_sending_shows_the_result_and_then_asks_for_more():
    game = by_post()
    game.plan("1", "move", to="N 2")

    game.answer("planning", unit="send")
    game.react("none")

    assert (game.asking, game.at("1")) == ("planning", (10, 38))
    assert game.choices("unit") == ["2", "pass"]


def test_the_absent_sides_overwatch_interrupts_by_its_standing_orders():
    game = by_post()
    game.plan("2", "overwatch")
    game.plan("1", "move", to="N 2", **{"return": "no"})
    game.seal()

    game.react("11", WINS, MISS, MISS, LOSES, volley("3D8", "3D8"))

    assert game.shots == ["2>11", "11>2", "11>1"]
    assert "Standing orders answer for Blue." in game.heard_by(None)
    assert game.referee.waiting_on == (RED,)


def test_a_side_is_called_to_every_turn_even_if_it_can_do_nothing():
    game = Skirmish([team(10, 40)], [team(10, 20)], pace="post")
    game.unit("11").regrouping = 2

    game.seal()

    assert game.referee.waiting_on == (RED,)


def test_a_side_in_hiding_is_shown_every_action_and_chooses_its_ambush():
    def sealed(y):
        game = by_post(red=[team(10, y, hidden=True, ambush="hold")])
        game.plan("1", "move", to="N 2")
        game.seal()
        return game

    near, far = sealed(26), sealed(2)
    assert near.asking == far.asking == "react"
    assert near.heard_by(None) == far.heard_by(None)

    near.react("11", PASSES, volley("4D8", "4D8"), MISS)

    assert near.shots == ["11>1", "1>11"]


def target_slips_away(**order):
    """Both are to fire at Kite, which has a high wall just behind it. Lynx is in the open."""
    red = [team(20, 20), team(40, 20)]
    game = by_post(line("high-wall", 16, 24, 18.4), area("building", 32, 41, 36, 45), red=red)
    game.plan("1", "fire", target="11", **{"return": "no"})
    game.plan("2", "fire", target="11", **order)
    return game


@pytest.mark.parametrize(
    ("fallback", "then"),
    [("fire", "2 Bravo takes aim at 12 Lynx."), ("cover", "to Building"), ("nothing", "No more")],
)
def test_an_order_that_has_become_impossible_takes_its_fallback(fallback, then):
    game = target_slips_away(fallback=fallback)
    game.seal()
    game.unit("11").position = (20, 16)

    game.react("12", WINS, MISS)

    assert then in game.heard_by(None)
    assert "2 Bravo has no line of sight to 11 Kite." in game.heard_by(BLUE)
    assert "cannot follow" not in game.heard_by(RED)


def test_a_move_is_kept_when_only_its_shot_is_lost():
    game = by_post(line("high-wall", 16, 24, 18.4), red=[team(20, 20)])
    game.plan("1", "move", to="N 2")
    game.plan("2", "move-fire", to="N 2", target="11")
    game.seal()
    game.unit("11").position = (20, 16)

    game.react("none")

    assert game.at("2") == (30, 38)


@pytest.mark.parametrize(("surprise", "asked"), [("go on", "react"), ("stop", "planning")])
def test_a_plan_stops_on_a_surprise_only_if_its_side_has_asked_for_that(surprise, asked):
    game = by_post()
    game.plan("1", "fire", target="11")
    game.plan("2", "move", to="N 2")
    game.seal(surprise=surprise)

    game.react(
        "11", WINS, volley("4D8", "5D8", hits=1), FIRST_MAN, stands("3D10"), volley("3D8", "4D8")
    )

    assert game.asking == asked
    assert planned(game) == (["2"] if surprise == "stop" else [])


def test_at_the_auto_pace_standing_orders_make_every_reaction():
    game = Skirmish([team(10, 40), team(30, 40)], [team(10, 20)], pace="auto")

    game.order("1", "fire", LOSES, MISS, MISS, target="11")

    assert game.shots == ["1>11", "11>1"]
    assert (game.asking, game.referee.waiting_on) == ("activate", (BLUE,))


def test_a_change_of_pace_takes_effect_with_the_next_question():
    game = Skirmish([team(10, 40), team(30, 40)], [team(10, 20)])
    game.referee.set_pace("post", game.dice)

    game.order("1", "hold")

    assert game.asking == "planning"


def masked():
    """Bravo stands between Alpha and Kite, and is to step aside."""
    game = Skirmish([team(10, 40), team(10, 36)], [team(10, 20)], pace="post")
    game.plan("2", "move", to="E 6")
    return game


def test_a_shot_can_be_planned_that_an_earlier_order_clears_the_way_for():
    game = masked()

    game.plan("1", "fire", target="11")

    assert planned(game) == ["2", "1"]
    assert "Take care" not in game.decision.prompt


def test_a_change_that_spoils_another_order_is_pointed_out():
    game = masked()
    game.plan("1", "fire", target="11")

    game.answer("planning", unit="change", planned="1", change="1")

    assert "1 Alpha cannot follow its order. 2 Bravo is in the line of fire" in game.decision.prompt


def test_send_and_end_are_never_taken_for_each_other():
    game = by_post()
    game.plan("1", "hold")

    game.answer("planning", unit="end")

    assert game.battle.phase == "end"
    assert "no plan to send" in game.refusal(unit="send")


def test_a_side_whose_standing_orders_made_all_its_reactions_is_still_called_to_the_turn():
    game = Skirmish([team(10, 40)], [team(10, 20)], pace="post")
    game.instruct("stance", RED, topic="prompts", order="react")
    game.plan("1", "fire", target="11")

    game.seal(LOSES, MISS, MISS)

    assert (game.battle.turn, game.referee.waiting_on) == (1, (RED,))


def test_an_absent_side_can_see_why_none_of_its_units_could_react():
    game = Skirmish([team(10, 40)], [team(10, 20)], line("high-wall", 0, 48, 30), pace="auto")

    game.order("1", "move", to="N 2")

    assert "Cannot react: 11 Kite (no sight)." in game.heard_by(RED)
    assert "Cannot" not in game.heard_by(BLUE)


def test_a_plan_warns_of_an_order_that_reordering_has_cut_short():
    well = [{"kind": "hold", "name": "Well", "at": (10, 20), "points": 1}]
    game = Skirmish([team(10, 34), team(10, 40)], [team(40, 10)], pace="post", objectives=well)
    game.plan("1", "move", to="north 6")
    game.plan("2", "move", to="Toward Well")
    assert "Take care" not in game.decision.prompt

    game.answer("planning", unit="change", planned="2", change="1")

    assert "2 Bravo would now end at" in game.decision.prompt


def test_a_unit_that_has_given_up_its_activation_does_not_follow_its_order():
    game = Skirmish([team(10, 30), team(20, 30)], [team(10, 10)], pace="post", reserve=True)
    game.instruct("stance", BLUE, topic="opportunity", order="yes")
    game.plan("1", "move", to="south 2", **{"return": "no"})
    game.plan("2", "move", to="south 2")
    game.seal()

    game.react(
        "11", LOSES, WINS, volley("4D8", "4D8"), *[volley("4D8", "5D8"), volley("3D8", "4D8")]
    )

    assert game.at("2") == (20, 30)
    assert "2 Bravo has already activated" in game.heard_by(BLUE)
