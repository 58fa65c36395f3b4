"""Shooting, and what can interrupt it."""

import pytest

from tests.systems.platoon_scale.field import (
    BLUE_FIRST,
    RED_FIRST,
    STEADY,
    Field,
    armed,
    hero,
    squad,
    vehicle,
)
from tests.trial import BLUE, RED, area, line

LAUNCHER = squad(10, 30, 0, "", armed("missile launcher"))
FAR = squad(44, 2)


def moved(blue, red, *features, **keys):
    """Return the Shooting Phase, with Blue's first unit having moved so that it does not aim."""
    game = Field(blue, red, *features, **keys)
    game.move("1", "south 1")
    return game.stand_still()


@pytest.mark.rule("shoot-hit", "armor-save", "cover", "profile")
def test_five_troopers_fire_on_eight_aliens_in_bushes():
    game = moved([squad(10, 30)], [squad(10, 20, 8, "scavenger")], area("foliage", 8, 18, 12, 22))
    game.fire("1", "11", "6 3 7 8 5; 6 8 1", STEADY)

    assert game.facts("hits", "hits") == [3]
    assert game.pips("11") == 6


@pytest.mark.rule("aimed-fire")
def test_a_unit_that_has_not_moved_hits_one_more_easily():
    game = Field([squad(10, 30, 2)], [squad(10, 20)]).stand_still()
    game.fire("1", "11", "5 4; 10", STEADY)

    assert game.facts("hits", "hits") == [1]


@pytest.mark.rule("shoot-hit")
def test_a_unit_cannot_fire_at_what_it_cannot_see():
    game = Field([squad(10, 30)], [squad(10, 20), squad(20, 30)], area("woods", 5, 24, 15, 26))

    assert "cannot see" in game.stand_still().refusal(unit="1", target="11")


@pytest.mark.rule("armor-piercing")
def test_ap_two_turns_a_save_of_five_into_seven():
    firer = squad(10, 30, 0, "", armed("lance"), armed("lance"))
    game = moved([firer], [squad(10, 20, 5, "warden")], weapons={"lance": {"ap": 2}})
    game.fire("1", "11", "6 6; 7 6", STEADY)

    assert game.pips("11") == 4


@pytest.mark.rule("cover")
@pytest.mark.parametrize(
    ("feature", "need"),
    [
        (line("fence", 5, 15, 21.5), 7),
        (line("wall", 5, 15, 21.5), 6),
        (area("trench", 5, 19, 15, 21), 5),
        (line("wall", 5, 15, 24), 8),
    ],
)
def test_cover_that_is_close_to_the_target_improves_its_save(feature, need):
    game = moved([squad(10, 30, 2)], [squad(10, 20)], feature)
    game.fire("1", "11", f"6 6; {need} {need - 1}", STEADY)

    assert game.pips("11") == 4


@pytest.mark.rule("naturals")
def test_a_ten_always_saves_and_a_one_never_does():
    game = moved([squad(10, 30, 0, "", armed("rail gun"))], [squad(10, 20)])
    game.fire("1", "11", "6; 10; 10 10")
    assert game.pips("11") == 5

    game = Field([squad(10, 30, 1)], [squad(10, 20, 5, "warden")], area("bunker", 8, 18, 12, 22))
    game.skip()
    game.act("11", "fire", hunker="3")
    game.fire("1", "11", "6; 1", STEADY)
    assert game.pips("11") == 4


@pytest.mark.rule("wounds")
def test_a_figure_falls_with_its_last_wound():
    game = moved([squad(10, 30, 3)], [squad(10, 20, 2, "ogre")], profiles={"ogre": {"wounds": 2}})
    game.fire("1", "11", "6 6 6; 1 1 1", STEADY)

    assert [figure.hurt for figure in game.unit("11").figures] == [1, 2]


@pytest.mark.rule("armor-save")
@pytest.mark.parametrize(("order", "left"), [("troops", ["Sergeant"]), ("heroes", ["SAW gunner"])])
def test_the_target_says_who_takes_its_hits(order, left):
    target = squad(10, 20, 1, "trooper", hero(), armed("SAW"))
    game = moved([squad(10, 30, 2)], [target], asked=["casualty"])
    game.stance(RED, "luck", "no")
    game.fire("1", "11", "6 6")
    game.choose("casualty", order, "1 1", STEADY)

    assert [figure.name for figure in game.unit("11").living] == left


@pytest.mark.rule("weapons", "suppressive")
def test_a_saw_has_three_attacks_at_ap_one_and_its_target_tests_on_two_dice():
    game = moved([squad(10, 30, 1, "trooper", armed("SAW"))], [squad(10, 20)])
    game.fire("1", "11", "6 6 1 6; 8 9 8; 10 10")

    assert game.pips("11") == 4
    assert game.morale("11") == "shaken"


@pytest.mark.rule("blast", "weapons")
def test_a_blast_hits_every_figure_of_each_unit_within_three_inches():
    game = moved([LAUNCHER], [squad(10, 20, 3), squad(13, 20, 2), squad(6.5, 20)])
    game.fire("1", "11", "6; 8 7 8; 7 8; 10 10; 10 10")

    assert [game.pips(unit) for unit in ("11", "12", "13")] == [2, 1, 5]


@pytest.mark.rule("blast", "armor-save")
def test_every_hit_of_a_volley_with_a_blast_in_it_calls_for_a_save():
    firer = squad(10, 30, 0, "", armed("blaster"), armed("missile launcher"))
    game = moved([firer], [squad(10, 20, 3)])
    game.fire("1", "11", "6 6; 7 8 8; 7; 10 10")

    assert game.pips("11") == 1


@pytest.mark.rule("blast")
def test_a_blast_that_misses_does_nothing_but_cause_a_test():
    game = moved([LAUNCHER], [squad(10, 20), squad(13, 20)])
    game.fire("1", "11", "5; 10 10")

    assert (game.morale("11"), game.morale("12")) == ("shaken", "steady")


@pytest.mark.rule("blast", "weapons")
def test_a_missile_is_a_single_shot_at_a_vehicle_or_near_friends():
    game = moved([LAUNCHER], [vehicle(10, 20)])
    game.fire("1", "11", "6; 4; 10 10")
    assert game.facts("penetration", "result") == ["immobilized"]

    game = moved([LAUNCHER, squad(13, 20)], [squad(10, 20)])
    game.fire("1", "11", "6; 9; 10 10")
    assert (game.pips("11"), game.pips("2")) == (4, 5)


@pytest.mark.rule("fire-into-combat", "shoot-eligible")
def test_each_hit_fired_into_a_fight_may_strike_a_friend():
    game = Field([squad(10, 25), squad(20, 20, 2), squad(30, 20)], [squad(10, 20)])
    game.charge("1", "11")
    assert game.stand_still().ready == ["2", "3"]
    game.fire("2", "11", "9 9; 5 6; 1; 1", STEADY, STEADY)

    assert (game.pips("1"), game.pips("11")) == (4, 4)


@pytest.mark.rule("hunker-down")
def test_an_active_unit_hunkers_down_with_no_roll_and_trades_shooting_for_its_save():
    game = Field([squad(10, 30, 2)], [squad(10, 20, 2), FAR]).stand_still()
    game.fire("1", "11", "7 6; 10", STEADY, hunker="2")
    assert game.facts("hits", "hits") == [1]
    game.fire("11", "1", "9 9; 6 5", STEADY, BLUE_FIRST)

    assert game.pips("1") == 1
    assert game.unit("1").go.hunker == 0


@pytest.mark.rule("hunker-down", "quality-test")
def test_a_passive_unit_must_pass_a_test_to_hunker_and_has_one_try():
    game = Field([squad(10, 30, 1), squad(14, 30, 1)], [squad(10, 20)], asked=["hunker"])
    game.stand_still().fire("1", "11")
    game.choose("hunker", "3", "7; 9; 5", STEADY)
    assert game.pips("11") == 4
    game.fire("2", "11", "1", STEADY)
    assert "no use for hunker" in game.refusal(unit="11", target="1", hunker="1")

    game = Field([squad(10, 30, 1)], [squad(10, 20)], asked=["hunker"])
    game.stand_still().fire("1", "11")
    game.choose("hunker", "3", "8; 9; 5", STEADY)
    assert game.pips("11") == 5


@pytest.mark.rule("hunker-down")
def test_a_unit_that_has_run_or_has_shot_cannot_hunker():
    game = Field(
        [squad(10, 30, 1), squad(14, 40)], [squad(10, 20, 1), squad(14, 20, 1)], asked=["hunker"]
    )
    game.move("2", "north 5")
    game.stand_still().fire("1", "11")
    game.choose("hunker", "0", "1", STEADY)
    game.fire("11", "1", "1", STEADY)
    game.fire("12", "2", "1", STEADY, BLUE_FIRST)

    assert game.battle.turn == 2


@pytest.mark.rule("hunker-down")
def test_a_unit_with_nothing_to_fire_cannot_hunker():
    game = Field([squad(10, 30, 0, "", armed("none"))], [FAR])

    assert "no use for hunker" in game.refusal(unit="1", action="fire", hunker="3")


def watched(**keys):
    """Return a game in which Blue is on overwatch, and Red is 2" out of its range."""
    game = Field([squad(10, 40, 1)], [squad(10, 12), FAR], **keys)
    game.act("1", "overwatch")
    return game


@pytest.mark.rule("overwatch")
@pytest.mark.parametrize(("test", "y"), [("8 8 1", 20), ("8 1 1", 17), ("1 1 1", 14)])
def test_overwatch_fires_at_first_sight_and_the_mover_goes_on_as_its_morale_allows(test, y):
    game = watched()
    game.move("11", "south 8", "5", test)

    assert game.facts("hits", "hits") == [0]
    assert game.at("11") == (10, y)
    assert not game.unit("1").overwatch


@pytest.mark.rule("overwatch", "pinned")
@pytest.mark.parametrize(("far", "y", "shoots"), [(4, 15, True), (8, 17, False), (5, 17, False)])
def test_being_pinned_halves_what_is_left_of_the_standard_move_too(far, y, shoots):
    game = watched()
    game.move("11", f"south {far}", "1; 8 1 1")

    assert (game.at("11"), game.unit("11").go.ran) == ((10, y), not shoots)


@pytest.mark.rule("overwatch")
def test_overwatch_may_wait_for_the_last_moment_and_its_unit_does_not_shoot_again():
    game = watched(asked=["overwatch"])
    game.move("11", "south 4")
    assert game.at("11") == (10, 14)
    game.choose("overwatch", "wait", "1", STEADY)
    assert '(22")' in game.log
    game.skip()

    assert (game.asking, game.decision.side) == ("fire", RED)


@pytest.mark.rule("overwatch")
def test_a_mover_may_stop_where_it_was_fired_on():
    game = watched(asked=["press-on"])
    game.move("11", "south 8", "1", STEADY)
    game.choose("press-on", "stop")

    assert game.at("11") == (10, 14)
    assert not game.unit("11").go.ran


@pytest.mark.rule("overwatch")
def test_overwatch_lasts_into_the_next_turn_until_its_own_move():
    game = Field([squad(10, 40, 1)], [squad(10, 12)], first=RED_FIRST)
    game.skip()
    game.act("1", "overwatch", RED_FIRST)
    game.move("11", "south 4", "1", STEADY)
    assert game.shots == ["1>11"]

    game = watched()
    game.skip(BLUE_FIRST)
    game.skip()
    assert not game.unit("1").overwatch


@pytest.mark.rule("overwatch", "control-zone")
def test_a_charge_that_is_pinned_stops_outside_the_control_zone():
    game = Field([squad(10, 30, 1)], [squad(10, 23.5), FAR])
    game.act("1", "overwatch")
    game.charge("11", "1", "1; 8 1 1")

    assert game.at("11") == (10, 27)


@pytest.mark.rule("overwatch")
def test_overwatch_lets_a_vehicle_that_it_cannot_hurt_go_by():
    game = Field([squad(10, 40)], [vehicle(10, 20, "heavy tank"), FAR])
    game.act("1", "overwatch")
    game.move("11", "south 4")

    assert game.unit("1").overwatch


@pytest.mark.rule("fire-support")
def test_a_strike_that_fails_with_a_four_lands_four_inches_off_at_seven_oclock():
    red = [squad(10, 20), squad(7, 25, 2)]
    game = Field([squad(10, 40, 5, "marine")], red, sides=[{"fire_support": True}]).stand_still()
    game.fire("1", "strike", "4; D12: 7; 9 10; 10 10", mark="11")

    assert game.battle.blasts[0].at == pytest.approx((8, 23.46), abs=0.01)
    assert (game.pips("11"), game.pips("12"), game.shots) == (5, 1, [])
    assert game.battle.strikes[BLUE] == 0


@pytest.mark.rule("fire-support")
def test_a_strike_may_be_called_on_any_place_in_sight_and_lands_there_on_a_pass():
    wood = area("woods", 20, 28, 30, 32)
    game = Field([squad(10, 40)], [squad(10, 20, 1)], wood, sides=[{"fire_support": True}])
    assert "cannot see" in game.stand_still().refusal(unit="1", target="strike", mark="AM21")
    game.fire("1", "strike", "8; 10; 10 10", mark="L21")

    assert game.battle.blasts[0].at == (11.5, 20.5)


@pytest.mark.rule("fire-support", "hunker-down")
def test_a_strike_can_be_aimed_beside_an_unseen_enemy_who_may_hunker_down():
    house, keys = area("building", 9, 22, 11, 24), {"sides": [{"fire_support": True}]}
    game = Field([squad(10, 40)], [squad(10, 20, 1)], house, asked=["hunker"], **keys)
    assert game.stand_still().choices("target", unit="1") == ["hold", "strike"]
    game.fire("1", "strike", mark="11")
    game.choose("hunker", "3", "8; 8; 7; 10 10", BLUE_FIRST)

    assert game.facts("saves", "wounds") == [0]


@pytest.mark.rule("prone", "overwatch")
def test_a_prone_unit_keeps_its_bonus_while_its_overwatch_lasts():
    game = Field([squad(10, 40, 1)], [squad(10, 12)], first=RED_FIRST)
    game.skip()
    game.act("1", "overwatch", RED_FIRST, prone="yes", bonus="aim")
    game.move("11", "south 4", "5; 10", STEADY)

    assert game.facts("hits", "hits") == [1]


def test_units_that_fire_at_will_each_take_their_best_target_and_the_enemy_is_still_asked():
    blue = [squad(10, 30, 1), squad(40, 30, 1), squad(44, 30, 1)]
    game = Field(blue, [squad(6, 10), squad(42, 10)]).stand_still()
    game.fire("3", "hold")
    game.answer("fire", "1", STEADY, "1", STEADY, unit="all")

    assert game.shots == ["1>11", "2>12"]
    assert (game.asking, game.decision.side) == ("fire", RED)


@pytest.mark.rule("overwatch")
def test_overwatch_can_be_kept_for_a_charge():
    game = Field([squad(10, 30, 1)], [squad(20, 20), squad(10, 22), FAR])
    game.stance(BLUE, "overwatch", "charges")
    game.act("1", "overwatch")
    game.move("11", "south 4")
    game.charge("12", "1", "1", STEADY)

    assert game.shots == ["1>12"]


@pytest.mark.rule("overwatch", "broken")
def test_a_mover_that_overwatch_breaks_flees_and_does_not_go_on():
    game = Field([squad(20, 40, 2)], [squad(20, 12, 3), FAR])
    game.act("1", "overwatch")
    game.move("11", "south 8", "9 9; 1 1; 1 1 1")

    assert (game.morale("11"), game.at("11")) == ("broken", (20, 6))


@pytest.mark.rule("hunker-down", "overwatch")
def test_a_mover_is_active_and_so_hunkers_down_under_overwatch_with_no_roll():
    game = watched(asked=["hunker"])
    game.move("11", "south 4")
    game.choose("hunker", "2", "9; 6", STEADY)

    assert (game.pips("11"), game.unit("11").go.hunker) == (5, 2)


@pytest.mark.rule("fire-support")
@pytest.mark.parametrize(("twelve", "lands"), [("away", (24, 20)), ("north", (20, 16))])
def test_twelve_oclock_is_where_the_house_value_puts_it(twelve, lands):
    keys = {"sides": [{"fire_support": True}], "house": {"twelve_oclock": twelve}}
    game = Field([squad(10, 20)], [squad(20, 20)], **keys).stand_still()
    game.fire("1", "strike", "4; D12: 12", mark="11")

    assert game.battle.blasts[0].at == pytest.approx(lands)


@pytest.mark.rule("fire-into-combat")
def test_a_unit_does_not_fire_into_a_fight_unless_it_is_told_to():
    game = Field([squad(10, 25), squad(20, 20)], [squad(10, 20)])
    game.charge("1", "11")

    assert game.stand_still().page(unit="2").field.default == "hold"


def test_a_shot_is_never_said_to_average_more_wounds_than_its_target_has():
    game = Field([squad(10, 30, 10)], [squad(10, 20, 2), squad(20, 20, 10)]).stand_still()
    notes = {option.key: option.note for option in game.page(unit="1").field.options}

    assert notes["11"].endswith("likely to wipe it out")
    assert notes["12"].endswith("4.2 wounds on average")
