"""Valor, Grit and Luck."""

import pytest

from campaign.dice.stream import SeededChance
from tests.systems.platoon_scale.field import BLUE_FIRST, STEADY, Field, armed, hero, squad, vehicle
from tests.trial import BLUE, RED

FAR = squad(46, 2)
#: Fight 5, Shoot 5+, Quality 4+, Armor 5+, and Valor 2, Grit 1, Luck 1.
CHAMPION = hero("armored sergeant")


def led(x, y, count=4, leader=CHAMPION):
    return squad(x, y, count, "trooper", leader)


def points(game, unit):
    leader = game.unit(unit).figures[0]
    return leader.valor, leader.grit, leader.luck


@pytest.mark.rule("valor-adjust")
def test_two_valor_add_two_to_a_combat_score():
    game = Field([led(10, 26)], [squad(10, 20)], asked=["combat-valor"])
    game.charge("1", "11")
    game.skip("4; 5")
    game.choose("combat-valor", "2", "1", STEADY, STEADY, BLUE_FIRST)

    assert (game.pips("11"), points(game, "1")) == (4, (0, 1, 1))


@pytest.mark.rule("valor-adjust", "naturals")
def test_valor_turns_misses_into_hits_but_never_a_one():
    game = Field([led(10, 30, 3)], [squad(10, 20)], asked=["valor"]).stand_still()
    game.fire("1", "11", "1; 4 4 2")
    assert game.choices("action") == ["no", "1", "2"]
    game.choose("valor", "2", "1 1", STEADY)

    assert game.pips("11") == 3


@pytest.mark.rule("valor-adjust", "naturals")
def test_valor_spoils_an_enemys_save_but_never_a_ten():
    game = Field([led(10, 30, 1)], [squad(10, 20)], asked=["valor"]).stand_still()
    game.fire("1", "11", "9 9; 10 9")
    game.choose("valor", "2", STEADY)

    assert game.pips("11") == 4


@pytest.mark.rule("valor-adjust", "penetration")
def test_valor_adds_to_a_penetration_test():
    firer = squad(10, 30, 0, "", armed("rail gun", "armored sergeant"))
    game = Field([firer], [vehicle(10, 20)], asked=["valor"]).stand_still()
    game.fire("1", "11", "9; 5")
    game.choose("valor", "2")

    assert game.unit("11").fate == "destroyed"


@pytest.mark.rule("luck")
@pytest.mark.parametrize(("dice", "left", "luck"), [("6", 1, 1), ("1 6", 1, 0), ("1 1", 0, 0)])
def test_luck_is_spent_a_point_at_a_time_for_saves_on_six(dice, left, luck):
    game = Field([squad(10, 30, 1)], [led(10, 20, 0, hero("veteran leader"))]).stand_still()
    game.fire("1", "11", "9; 1", dice, STEADY * left)

    assert (game.pips("11"), points(game, "11")[2]) == (left, luck)


@pytest.mark.rule("luck", "valor-adjust")
def test_valor_saves_a_heros_life_once_luck_is_gone_and_is_not_spent_on_others():
    game = Field([squad(10, 30, 2)], [led(10, 20, 1)]).stand_still()
    game.fire("1", "11", "9 9; 7; 3 2", STEADY)

    assert (game.pips("11"), points(game, "11")) == (1, (0, 1, 0))


@pytest.mark.rule("grit-adjust")
@pytest.mark.parametrize(
    ("test", "state", "left"),
    [
        ("3 1 1", "pinned", (2, 0, 1)),
        ("2 2 1", "pinned", (1, 0, 1)),
        ("1 1 1", "suppressed", (2, 1, 1)),
        ("4 3 3", "pinned", (2, 1, 1)),
    ],
)
def test_the_fewest_points_that_avoid_being_suppressed_are_spent_grit_first(test, state, left):
    game = Field([squad(10, 30, 1)], [led(10, 20)]).stand_still()
    game.fire("1", "11", "1", test)

    assert (game.morale("11"), points(game, "11")) == (state, left)


@pytest.mark.rule("grit-adjust")
def test_grit_is_no_use_on_other_dice():
    game = Field(
        [led(10, 30, 0, hero("monk"))],
        [squad(10, 20)],
        profiles={"monk": {"grit": 3}},
        asked=["valor", "grit"],
    )
    game.stand_still().fire("1", "11", "4", STEADY)

    assert (game.asking, points(game, "1")) == ("fire", (0, 3, 0))


@pytest.mark.rule("rally", "half-strength")
@pytest.mark.parametrize(("x", "state", "valor"), [(18, "steady", 1), (18.5, "broken", 2)])
def test_a_hero_within_six_inches_rallies_a_unit_before_it_flees(x, state, valor):
    game = Field([squad(10, 30, 2)], [squad(10, 20, 3), led(x, 20)]).stand_still()
    game.fire("1", "11", "9 9; 1 1; 1 1 1")

    assert (game.morale("11"), points(game, "12")[0]) == (state, valor)
    assert (game.at("11") == (10, 20)) is (state == "steady")


@pytest.mark.rule("rally")
def test_a_hero_may_put_off_a_rally_until_its_side_is_about_to_act():
    game = Field([squad(10, 30, 1)], [led(10, 20)], asked=["rally"]).stand_still()
    game.fire("1", "11", "1; 1 1 1")
    game.choose("rally", "no")
    game.choose("rally", "11")

    assert (game.asking, game.morale("11")) == ("fire", "steady")


@pytest.mark.rule("valorous-move")
def test_a_valorous_move_comes_before_the_winners_and_replaces_the_usual_one():
    game = Field([squad(10, 40)], [led(10, 10), FAR], asked=["valorous"])
    game.answer("valorous", unit="11")
    assert (game.decision.side, game.ready) == (RED, ["11"])
    game.move("11", "north 4")
    assert game.decision.side == BLUE
    game.skip()

    assert (game.ready, points(game, "11")[0]) == (["12"], 1)


@pytest.mark.rule("valorous-shoot")
def test_a_valorous_shot_comes_before_the_winners_and_replaces_the_usual_one():
    game = Field([squad(10, 30)], [led(10, 20, 0)])
    game.stance(RED, "valorous-shooting", "yes")
    game.stand_still().fire("11", "1", "1", STEADY)
    game.skip(BLUE_FIRST)

    assert (game.battle.turn, points(game, "11")[0]) == (2, 1)


@pytest.mark.rule("valor-conflict")
@pytest.mark.parametrize(("dice", "first"), [("3 4", RED), ("5 5; 6 2", BLUE)])
def test_rival_valorous_actions_roll_off(dice, first):
    game = Field([led(10, 40)], [led(10, 10)], asked=["valorous"])
    game.answer("valorous", unit="11")
    game.answer("valorous", dice, unit="1")

    assert (game.asking, game.decision.side) == ("move", first)


@pytest.mark.rule("valorous-combat")
def test_a_valorous_combat_comes_first_uses_the_heros_skill_and_can_lead_to_another():
    blue = [squad(30, 26), led(10, 26)]
    game = Field(blue, [squad(30, 20), squad(10, 20, 1), squad(15, 22)], asked=["follow-up"])
    game.stance(BLUE, "valorous-combat", "yes")
    game.charge("1", "11")
    game.charge("2", "12")
    game.skip()
    game.skip("1 1 1; 2; 1", STEADY)
    assert game.facts("scores", "scores") == [[6, 5]]
    assert "can go 4" in game.refusal(action="move", to="south 5")
    first, second = f"5; 4; 10; {STEADY}; {STEADY}", f"5; 3 4; 10; {STEADY}; {STEADY}"
    game.answer("follow-up", first, second, BLUE_FIRST, action="charge")

    assert game.facts("fight", "target") == ["11", "13"]


@pytest.mark.rule("powers")
@pytest.mark.parametrize(
    ("cast", "resist", "left"),
    [("6 5", "6", 5), ("6 5", "5; 1 1 1", 2), ("6 6", "1 1 1", 2), ("5 5", "", 5)],
)
def test_a_power_needs_one_success_that_is_not_resisted(cast, resist, left):
    seer = hero("high warden", power="mind lance", weapon="none")
    game = Field([led(10, 30, 0, seer)], [led(10, 20)]).stand_still()
    game.fire("1", "11", cast, resist, cast="2")

    assert (game.pips("11"), points(game, "1")[1]) == (left, 0)


@pytest.mark.rule("powers")
@pytest.mark.parametrize(
    ("answer", "dice", "left", "grit"), [("1", "6", 5, 0), ("no", "1 1 1", 2, 1)]
)
def test_a_hero_chooses_whether_to_spend_grit_on_resisting(answer, dice, left, grit):
    seer = hero("high warden", power="mind lance", weapon="none")
    game = Field(
        [led(10, 30, 0, seer), squad(2, 46)], [led(10, 20)], asked=["resist"]
    ).stand_still()
    game.fire("1", "11", "6 5", cast="2")

    game.choose("resist", answer, dice)

    assert (game.pips("11"), points(game, "11")[1]) == (left, grit)


@pytest.mark.rule("rally")
def test_a_unit_that_is_only_shaken_is_offered_its_rally_once():
    game = Field([squad(10, 30, 1)], [led(10, 20)], asked=["rally"]).stand_still()
    game.fire("1", "11", "1; 9 9 1")
    game.choose("rally", "no")

    assert (game.asking, game.morale("11")) == ("fire", "shaken")


@pytest.mark.rule("valor-adjust", "luck")
def test_no_valor_is_spent_on_a_save_that_luck_has_made():
    game = Field([squad(10, 30, 1)], [led(10, 20, 0)]).stand_still()
    game.fire("1", "11", "9; 4; 6", STEADY)

    assert points(game, "11") == (2, 1, 0)


@pytest.mark.rule("valor-adjust")
def test_two_heroes_add_to_their_combat_scores_by_turns_the_one_behind_first():
    game = Field([led(10, 26)], [led(10, 20)], asked=["combat-valor"])
    game.charge("1", "11")
    game.skip("5; 4")
    for side, spent in ((RED, "2"), (BLUE, "no")):
        assert game.decision.side == side
        game.choose("combat-valor", spent, *["10", STEADY, STEADY, BLUE_FIRST] * (side == BLUE))

    assert game.facts("saves", "unit") == ["1"]


@pytest.mark.rule("valor-adjust")
@pytest.mark.parametrize(("dice", "valor"), [("4; 5; 10", 0), ("2; 5; 10 10 10", 2)])
def test_a_standing_order_spends_valor_on_a_fight_only_if_that_turns_it(dice, valor):
    game = Field([led(10, 26)], [squad(10, 20)])
    game.stance(BLUE, "valor", "fights")
    game.charge("1", "11")
    game.skip(dice, STEADY, STEADY, BLUE_FIRST)

    assert points(game, "1")[0] == valor


@pytest.mark.rule("rally")
@pytest.mark.parametrize("fighting", [False, True])
def test_by_post_a_rally_is_put_off_unless_the_unit_is_about_to_fight(fighting):
    red = [led(10, 20), squad(30, 20)]
    game = Field([squad(20, 30, 1), squad(10, 26)], red, pace="post", asked=["rally"])
    game.answer("planning", unit="1", action="fire", target="11", risk="yes")
    game.answer("planning", unit="2", **{"action": "charge" if fighting else "overwatch"})
    game.answer("planning", unit="pass")
    game.skip("1; 4 1 1")

    assert (game.asking, game.referee.game.stack[-1].fresh) == ("rally", fighting)


@pytest.mark.parametrize(("question", "dice"), [("casualty", "9"), ("valor", "9; 7")])
def test_a_small_question_becomes_a_standing_order_with_nothing_to_choose(question, dice):
    game = Field([squad(10, 30, 1)], [led(10, 20)], asked=[question]).stand_still()
    game.fire("1", "11", dice)
    assert game.asking == question

    game.referee.answer(game.decision.id, {}, SeededChance(b"always"), always=True)

    assert question in game.battle.sides[RED].delegated
