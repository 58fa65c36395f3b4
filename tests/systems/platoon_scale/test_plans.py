"""Turns that are planned and sealed."""

import pytest

from tests.systems.platoon_scale.field import STEADY, Field, armed, hero, squad, vehicle
from tests.trial import BLUE, RED


def test_by_post_one_sealed_order_both_moves_and_fires_and_stays_secret_until_then():
    game = Field([squad(10, 30, 1)], [squad(10, 20), squad(16, 20)], pace="post")
    game.answer("planning", unit="1", action="move", to="north 2", target="12")
    assert not game.heard_by(RED)
    assert not game.view(RED).scene().arrows
    game.answer("planning", unit="pass")
    assert (game.at("1"), game.decision.side) == ((10, 28), RED)
    game.skip("1", STEADY)

    assert game.shots == ["1>12"]
    assert (game.asking, game.decision.side) == ("fire", RED)


@pytest.mark.parametrize(("fallback", "shots"), [("best", ["1>11"]), ("hold", [])])
def test_a_planned_target_that_has_gone_out_of_range_gives_way_to_the_fallback(fallback, shots):
    game = Field([squad(10, 40, 1)], [squad(20, 30), squad(10, 15)], pace="post")
    game.answer("planning", unit="1", action="fire", target="12", fallback=fallback)
    game.answer("planning", unit="pass")
    game.move("12", "north 4")
    game.skip(f"1; {STEADY}" * len(shots))

    assert game.shots == shots
    assert "cannot follow its order" in game.heard_by(BLUE)


def test_a_plan_carries_the_details_of_its_shot():
    game = Field([squad(10, 30, 0, "", armed("missile launcher"))], [squad(10, 20)], pace="post")
    game.answer("planning", unit="1", action="fire", target="best", hunker="2", mode="single")
    game.answer("planning", unit="pass")
    game.skip("7; 9; 10 10")

    assert "7+ (Shoot 6, -1 aimed, +2 hunkered)" in game.log
    assert game.pips("11") == 4


@pytest.mark.parametrize(("risk", "shots"), [("no", []), ("yes", ["1>11"])])
def test_a_planned_shot_does_not_go_into_a_new_fight_unless_it_was_told_to(risk, shots):
    game = Field([squad(10, 34, 1), squad(10, 26)], [squad(10, 20), squad(10, 7.5)], pace="post")
    game.answer("planning", unit="1", action="fire", target="11", risk=risk)
    game.answer("planning", unit="pass")
    game.charge("11", "2")
    game.skip(f"1; {STEADY}" * len(shots))

    assert game.shots == shots


def forestalled(blue, red, **order):
    """Return a game in which Blue's order is sealed, and Red is to make a Valorous Move."""
    game = Field(blue, red, pace="post")
    game.stance(RED, "valorous-movement", "yes")
    game.answer("planning", unit="1", **order)
    game.answer("planning", unit="pass")
    return game


def test_a_planned_charge_never_falls_on_another_enemy():
    red = [squad(10, 22, 0, "", hero()), vehicle(18, 30)]
    game = forestalled([squad(10, 30)], red, action="charge", target="11")
    game.move("11", "north 8")

    assert not game.battle.foes(game.unit("1"))
    assert 26 <= game.unit("1").at[1] < 30


def test_a_planned_walk_that_is_blocked_stops_short_and_keeps_its_shot_and_details():
    order = {"action": "move", "to": "north 4", "target": "best", "hunker": "1"}
    game = forestalled([squad(10, 30)], [squad(17, 27.5, 0, "", hero()), squad(40, 2)], **order)
    game.move("11", "west 4.3")

    assert game.unit("1").go.moved
    assert (game.unit("1").go.ran, game.unit("1").go.hunker) == (False, 1)


def test_a_plan_counts_the_seats_and_strikes_that_it_has_used():
    blue = [vehicle(10, 30, "carrier"), squad(14, 30, 6), squad(6, 30, 6), squad(20, 30)]
    game = Field(blue, [squad(10, 20)], pace="post", sides=[{"fire_support": True}])
    game.answer("planning", unit="2", action="embark")
    game.answer("planning", unit="4", action="fire", target="strike", mark="11")

    assert "embark" not in game.choices("action", unit="3")
    assert "strike" not in game.choices("target", unit="3", action="fire")


def test_a_place_alone_means_a_move():
    game = Field([squad(10, 30)], [squad(10, 2)])
    game.answer("move", unit="1", to="north 3")

    assert game.at("1") == (10, 27)


def test_the_enemy_cannot_tell_which_still_units_were_given_an_order():
    def heard(*orders):
        game = Field([squad(10, 30), squad(14, 30)], [squad(10, 20)], pace="post")
        for order in (*orders, {"unit": "pass"}):
            game.answer("planning", **order)
        return game.heard_by(RED)

    assert heard({"unit": "2", "action": "fire", "target": "11"}) == heard()
    assert "1 Alpha and 2 Bravo stay where they are." in heard()


def test_a_plan_knows_that_a_vehicle_must_stay_for_troops_who_board_it():
    game = Field([vehicle(10, 30, "carrier"), squad(14, 30)], [squad(10, 2)], pace="post")
    game.answer("planning", unit="2", action="embark")

    assert "move" not in game.choices("action", unit="1")


def test_an_order_that_is_given_again_does_not_count_its_own_strike():
    game = Field([squad(10, 30)], [squad(10, 20)], pace="post", sides=[{"fire_support": True}])
    game.answer("planning", unit="1", action="fire", target="strike", mark="11")

    assert "strike" in game.choices("target", unit="1", action="fire")
