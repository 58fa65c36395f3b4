"""Two sealed plans, and what becomes of orders that have gone stale."""

import pytest

from campaign import shipped_scenarios
from campaign.players.simulation import simulate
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
from tests.trial import BLUE, RED

RED_STARTS = d6(2, 5)


def posted(blue, red, *features, dice=(BLUE_STARTS,), **keys):
    return Field(blue, red, *features, pace="post", spares=False, dice=dice, **keys)


def plan(game, side, unit, action, **draft):
    game.answer("planning", by=side, unit=unit, action=action, **draft)


def play_out(game, *dice, then=BLUE_STARTS):
    game.answer("planning", by=BLUE, unit="pass")
    game.answer("planning", *dice, then, by=RED, unit="pass")


def movers(game):
    return game.facts("move", "unit")


def test_the_two_plans_are_played_turn_about_in_their_own_order():
    game = posted([squad(10, 58), squad(20, 58)], [squad(10, 2), squad(20, 2)])
    for side, unit, way in (
        (BLUE, "2", "north"),
        (BLUE, "1", "north"),
        (RED, "11", "south"),
        (RED, "12", "south"),
    ):
        plan(game, side, unit, "move", to=f"{way} 2")
    assert game.unit("2").at == (20, 58)
    play_out(game)
    assert movers(game) == ["2", "11", "1", "12"]


def test_a_move_and_fire_is_planned_in_four_answers_and_a_confirm():
    game, draft = posted([squad(30, 45)], [squad(30, 25)]), {}
    while field := game.view(BLUE).decision.page(draft).field:
        draft[field.key] = "move-fire" if field.key == "action" else field.options[0].key
    assert list(draft) == ["unit", "action", "to", "target"]


def test_a_target_that_has_died_gives_way_to_the_next_best():
    game = posted([squad(30, 40), squad(34, 40)], [squad(30, 30, 1), squad(40, 30, weapon="none")])
    for unit in "12":
        plan(game, BLUE, unit, "fire", target="11")
    play_out(game, d6(1, 1), killed(1), d6(1, 1), saved(1))
    assert game.shots == ["1>11", "2>12"]
    assert "2 Bravo cannot follow its order. 11 Kite is not on the table." in game.heard_by(BLUE)
    assert "cannot follow" not in game.heard_by(RED)


def test_a_unit_slowed_by_fire_goes_as_far_as_it_can_and_still_fires():
    game = posted([squad(30.5, 40.5)], [squad(30.5, 25.5)], dice=[RED_STARTS])
    plan(game, BLUE, "1", "move-fire", to="north 6", target="11")
    play_out(game, d6(1, 1), saved(1), d6(1, 1))
    assert (game.at("1"), game.shots) == ((30.5, 36.5), ["11>1", "1>11"])


def test_a_rush_that_fire_has_forbidden_becomes_a_move_and_fire():
    game = posted([squad(30.5, 45.5)], [squad(30.5, 15.5)], dice=[RED_STARTS])
    plan(game, BLUE, "1", "rush", to="north 12")
    play_out(game, d6(1, 1), d6(1, 1))
    assert (game.at("1"), game.shots) == ((30.5, 41.5), ["11>1", "1>11"])


def test_a_unit_is_told_that_fire_has_forbidden_its_rush():
    game = posted([squad(30.5, 45.5)], [squad(30.5, 15.5)], dice=[RED_STARTS])
    plan(game, BLUE, "1", "rush", to="Toward 11 Kite")
    play_out(game, d6(1, 1), d6(1, 1))
    assert "is Under Fire, so rushes only into cover or away" in game.heard_by(BLUE)


def test_a_unit_told_to_move_with_no_fire_keeps_quiet_when_it_is_slowed():
    game = posted([squad(30.5, 45.5)], [squad(30.5, 15.5)], dice=[RED_STARTS])
    plan(game, BLUE, "1", "move", to="north 6")
    play_out(game, d6(1, 1))
    assert (game.at("1"), game.shots) == ((30.5, 41.5), ["11>1"])


def test_a_move_toward_an_enemy_follows_it_when_others_have_come_nearer():
    red = [squad(x, y, weapon="none") for x, y in ((30.5, 20.5), (45, 38), (3, 38))]
    game = posted([squad(30.5, 45.5)], red, dice=[RED_STARTS])
    plan(game, BLUE, "1", "move", to="Toward 11 Kite")
    plan(game, RED, "13", "move", to="east 6")
    play_out(game)
    assert game.at("1") == (30.5, 39.5)
    assert "cannot follow" not in game.heard_by(BLUE)


@pytest.mark.parametrize(("advance", "at", "assaults"), [(6, 33.6, ["1"]), (1, 34.5, [])])
def test_an_assault_can_be_planned_on_an_enemy_that_may_come_within_reach(advance, at, assaults):
    game = posted([squad(30.5, 40.5)], [squad(30.5, 25.5, weapon="none")], dice=[RED_STARTS])
    plan(game, BLUE, "1", "assault", target="11")
    plan(game, RED, "11", "move", to=f"south {advance}")
    play_out(game, *((d6(4, 1, 4, 1), d6(*[1] * 12)) if assaults else (d6(1, 1), saved(1))))
    assert (game.at("1"), game.facts("assault", "unit")) == ((30.5, at), assaults)


@pytest.mark.parametrize(("size", "assaults"), [(6, ["1"]), (8, [])])
def test_an_assault_whose_target_has_gone_takes_only_a_weaker_enemy(size, assaults):
    red = [squad(30.5, 31.5, 2, weapon="none"), squad(38.5, 38.5, size, weapon="none")]
    game = posted([squad(30.5, 40.5)], red)
    plan(game, BLUE, "1", "assault", target="11")
    game.instruct("remove", None, unit="11")
    play_out(game, *((d6(4, 1, 4, 1), d6(*[1] * 12)) if assaults else (d6(1, 1), saved(1))))
    assert game.facts("assault", "unit") == assaults
    assert "11 Kite is not on the table" in game.heard_by(BLUE)


def test_a_planned_shell_is_held_back_if_its_target_has_come_too_near_a_friend():
    blue = [team(10, 50, "heavy mortar"), squad(30, 35, weapon="none")]
    game = posted(blue, [squad(30, 26, weapon="none")], dice=[RED_STARTS])
    plan(game, BLUE, "1", "fire", target="11")
    plan(game, RED, "11", "move", to="south 6")
    play_out(game)
    assert game.shots == []
    assert "for the sake of its own side" in game.heard_by(BLUE)


def test_fire_at_standard_speed_can_be_planned_before_there_is_a_target():
    tank = vehicle(10, 58, "light chain gun", control="hyper-tech")
    game = posted([tank], [squad(10, 2, weapon="none")], dice=[RED_STARTS])
    plan(game, BLUE, "1", "rush", to="north 18", target="any")
    plan(game, RED, "11", "move", to="south 6")
    play_out(game, d6(1))
    assert game.shots == ["1>11"]


def test_an_assault_on_an_enemy_that_has_gone_becomes_a_move_and_fire():
    game = posted([squad(30.5, 40.5)], [squad(30.5, 31.5)], dice=[RED_STARTS])
    plan(game, BLUE, "1", "assault", target="11")
    plan(game, RED, "11", "move", to="north 6")
    play_out(game, d6(1, 1), saved(1))
    assert (game.at("1"), game.shots) == ((30.5, 34.5), ["1>11"])


def test_a_unit_that_cannot_fire_first_still_ends_up_just_where_it_was_sent():
    game = posted([squad(30.1, 40.1)], [squad(30, 25, weapon="none"), squad(2, 2, weapon="SMG")])
    plan(game, BLUE, "1", "fire-move", to="south 4", target="11")
    game.instruct("remove", None, unit="11")
    play_out(game)
    assert game.at("1") == (30.1, 44.1)


def test_a_unit_told_to_stay_put_does_so():
    game = posted([squad(30, 40)], [squad(30, 25)], dice=[RED_STARTS])
    plan(game, BLUE, "1", "move", to="north 6", fallback="nothing")
    play_out(game, d6(1, 1), saved(1), d6(1, 1))
    assert game.at("1") == (30, 40)


def test_a_unit_that_has_broken_since_falls_back_with_no_one_asked():
    game = posted([squad(30, 40, resolve="reluctant")], [squad(30, 25)], dice=[RED_STARTS])
    plan(game, BLUE, "1", "move", to="north 2")
    play_out(game, d6(1, 1), killed(1), d6(4, 1, 1), d6(1, 1))
    assert (game.at("1"), game.battle.turn) == ((30, 44), 2)


def test_troops_who_get_out_fire_at_the_next_best_target():
    game = posted(
        [vehicle(30, 40, seats=6), {"aboard": "Alpha"}],
        [squad(30, 30, weapon="none"), squad(40, 30, weapon="none")],
        dice=[RED_STARTS],
    )
    plan(game, BLUE, "1", "unload", target="11")
    game.instruct("remove", None, unit="11")
    play_out(game, d6(1, 1), saved(1))
    assert game.shots == ["2>12"]


@pytest.mark.rule("opportunity")
def test_a_unit_planned_to_hold_back_is_watching_from_the_start():
    game = posted(
        [squad(30, 40)], [squad(30, 22)], dice=[RED_STARTS], options={"opportunity": True}
    )
    plan(game, BLUE, "1", "watch")
    plan(game, RED, "11", "move", to="south 6")
    play_out(game, d6(1, 1), saved(1))
    assert game.shots == ["1>11"]


@pytest.mark.rule("last-stand")
def test_a_last_stand_is_made_although_its_target_has_gone():
    red = [squad(30, 30, weapon="none"), squad(2, 2)]
    game = posted([squad(50, 50)], red, options={"last_stand": True})
    plan(game, BLUE, "1", "last-stand", target="11")
    game.instruct("remove", None, unit="11")
    play_out(game)
    assert game.unit("1").last_stand


@pytest.mark.rule("cards")
def test_by_post_the_cards_decide_whose_sealed_order_comes_next():
    game = posted([squad(10, 58), squad(20, 58)], [squad(10, 2)], dice=(), options={"cards": 1})
    for side, unit, way in ((BLUE, "1", "north"), (BLUE, "2", "north"), (RED, "11", "south")):
        plan(game, side, unit, "move", to=f"{way} 2")
    play_out(game, "D3: 2", then="D2: 2")
    assert movers(game) == ["2", "11", "1"]


@pytest.mark.rule("seize")
def test_by_post_a_unit_that_acts_twice_fires_if_it_has_already_arrived():
    game = posted(
        [squad(30.5, 44.5)],
        [squad(30.5, 25.5, weapon="none")],
        dice=[d6(6, 1)],
        options={"seize": True},
    )
    plan(game, BLUE, "1", "move-fire", to="AE41", target="11")
    play_out(game, d6(1, 1), saved(1), d6(1, 1))
    assert (game.at("1"), game.shots) == ((30.5, 40.5), ["1>11"] * 2)


@pytest.mark.slow
def test_the_computer_beats_a_random_player_by_post():
    assert (
        simulate(shipped_scenarios()["cold-harbour"], 1, 0, ("computer", "random"), "post").wins[0]
        == 1
    )


def test_a_side_is_told_when_the_facing_that_it_chose_spoils_its_shot():
    tank = vehicle(30.5, 50.5, {"weapon": "light autocannon", "mount": "hull"})
    game = posted([tank], [squad(50.5, 49.5, weapon="none")])
    plan(game, BLUE, "1", "move-fire", to="north 1", facing="east", target="11")
    game.instruct("move", None, unit="11", to="AE30")
    play_out(game)
    assert "cannot follow its order. 1 Alpha cannot fire at 11 Kite: " in game.heard_by(BLUE)
