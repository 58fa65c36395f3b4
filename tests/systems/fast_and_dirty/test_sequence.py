"""Seizing the initiative, cards, lulls and opportunity fire."""

import pytest

from tests.systems.fast_and_dirty.field import Field, d6, killed, saved, squad
from tests.trial import BLUE, RED, area

rule = pytest.mark.rule
FAR = [squad(5, 2)]


@rule("seize")
@pytest.mark.parametrize(("dice", "goes"), [((6, 1), [BLUE, BLUE]), ((6, 2), [BLUE, RED])])
def test_a_six_against_a_one_gives_a_free_activation(dice, goes):
    game = Field([squad(30, 50)], FAR, options={"seize": True}, dice=[d6(*dice)])
    first = game.referee.waiting_on
    game.answer("activate", unit="1", action="move", to="north 6")
    assert [*first, *game.referee.waiting_on] == goes
    assert game.unit("1").spent == (RED in goes)


def dealt(blue, red, *dice, **options):
    """The deck holds Blue's units, then Red's, and then the special cards."""
    return Field(blue, red, spares=False, dice=dice, options={"cards": 1} | options)


@rule("cards")
def test_each_unit_acts_when_its_card_is_drawn():
    game = dealt([squad(30, 58), squad(40, 58)], FAR, "D3: 2")
    assert game.choices("unit") == ["2", "pass"]
    game.answer("activate", "D2: 1", unit="2", action="hold")
    assert game.choices("unit") == ["1", "pass"]
    game.answer("activate", unit="1", action="hold")
    assert game.referee.waiting_on == (RED,)


@rule("cards")
def test_with_two_cards_each_a_unit_acts_twice():
    game = dealt([squad(30, 58)], FAR, "D4: 1", cards=2)
    game.answer("activate", "D3: 2", unit="1", action="move", to="north 6")
    game.answer("activate", "D2: 1", unit="1", action="move", to="north 6")
    assert (game.at("1"), game.battle.turn) == ((30, 46), 1)


@rule("cards")
def test_the_plasma_cooler_ends_the_turn_and_the_idle_fire_at_close_range():
    game = dealt([squad(30, 40), squad(40, 50)], [squad(30, 25)], "D4: 3", plasma_cooler=True)
    game.answer("activate", "D3: 3", d6(1, 1), saved(1), "D4: 1", unit="11", action="hold")
    assert (game.shots, game.battle.turn) == (["1>11"], 2)


@rule("cards")
def test_a_commander_card_activates_a_unit_whose_own_card_is_then_skipped():
    blue = [squad(30, 58, commander=True), squad(40, 58)]
    game = dealt(blue, FAR, "D6: 5", expanded_cards=True)
    assert game.choices("unit") == ["1", "2", "pass"]
    game.answer("activate", "D4: 2", unit="2", action="hold")
    assert game.choices("unit") == ["11", "pass"]


def inspired():
    game = dealt([squad(30, 58, squad_leader="veteran")], FAR, "D4: 2", expanded_cards=True)
    game.unit("1").marker = "under-fire"
    game.answer("activate", "D3: 3", unit="11", action="hold")
    return game


@rule("cards")
def test_inspiration_removes_under_fire_or_moves_three_inches():
    game = inspired()
    game.default("inspiration", "D2: 1")
    assert game.unit("1").marker == ""
    game = inspired()
    assert 'can go 3"' in game.refusal(action="move", to="north 4")
    game.answer("inspiration", "D2: 1", action="move", to="north 3")
    assert game.at("1") == (30, 55)


@rule("cards")
def test_inspiration_can_pass_the_next_morale_test():
    game = inspired()
    game.unit("1").shaken = "terror"
    game.answer("inspiration", "D2: 1", action="morale")
    game.answer("activate", "D4: 1", unit="1", action="move", to="north 4")
    assert (game.tests, game.at("1")) == ([], (30, 54))


@rule("cards")
def test_a_reaction_card_lets_an_enemy_in_sight_fire_or_move_first():
    game = dealt(
        [squad(30, 40, commander=True)], [squad(30, 25)], "D5: 5", "D4: 1", expanded_cards=True
    )
    assert game.choices("action", unit="11") == ["fire", "away", "toward"]
    game.default("reaction", d6(1, 1), saved(1))
    assert (game.shots, game.unit("11").spent) == (["11>1"], False)
    assert game.choices("unit") == ["1", "pass"]


@rule("lull")
def test_on_two_ones_those_within_twelve_inches_withdraw_and_the_roll_is_made_again():
    game = Field([squad(30, 40), squad(45, 40)], [squad(30, 28)], options={"lull": True})
    game.next_turn(d6(1, 1))
    game.default("lull")
    game.default("lull", d6(5, 2))
    assert [game.at(unit) for unit in ("1", "2", "11")] == [(30, 46), (45, 40), (30, 22)]


@rule("lull")
def test_a_side_chooses_who_else_withdraws_and_whose_wounded_are_rolled_for():
    game = Field([squad(5, 40), squad(45, 50)], FAR, options={"lull": True, "wounded": True})
    game.wound("2", 1)
    game.next_turn(d6(1, 1))
    game.answer("lull", withdraw="1", treat="none")
    assert (game.at("1"), game.at("2"), game.states("2")) == ((5, 46), (45, 50), (5, 1, 0))


@rule("lull", "hidden")
def test_in_a_lull_a_unit_in_hiding_stays_and_its_dice_are_secret():
    wall = area("building", 0, 34, 54, 36)
    options = {"lull": True, "wounded": True, "hiding": True}
    game = Field([squad(30, 40, hidden=True)], [squad(30, 30)], wall, options=options)
    game.unit("1").figures[-1].hurt = 1
    game.next_turn(d6(1, 1))
    game.default("lull", d6(6))
    assert (game.at("1"), game.fit("1"), game.dice.streams) == ((30, 40), 6, {"side0"})


@rule("lull")
def test_in_a_lull_the_wounded_are_treated_and_lost_weapons_found_on_a_six():
    blue = [squad(30, 50, 8, support=["SAW"]), squad(40, 50, traits=["self repairing"])]
    game = Field(blue, FAR, options={"lull": True, "wounded": True})
    game.kill("1", 1)
    game.wound("1", 1)
    game.wound("2", 2)
    game.next_turn(d6(1, 1))
    game.default("lull", d6(6))
    game.default("lull", d6(6), d6(5, 2))
    assert (game.fit("1"), game.fit("2")) == (7, 6)
    assert "SAW" in [figure.weapon for figure in game.unit("1").fit]


@rule("lull", "cards")
def test_with_cards_a_lull_comes_on_a_one_as_the_turn_ends():
    game = dealt([squad(30, 40)], [squad(30, 30)], "D2: 1", lull=True)
    game.answer("activate", unit="1", action="hold")
    game.answer("activate", d6(1), "D2: 1", unit="11", action="hold")
    assert game.at("1") == (30, 46)


@rule("lull", "cards")
def test_the_turn_is_scored_before_a_lull_draws_anyone_off_an_objective():
    keys = {"options": {"cards": 1, "lull": True}, "spares": False, "dice": ["D2: 1"]}
    mast = {"kind": "hold", "name": "Mast", "at": (30, 40), "scored": "each-turn", "points": 1}
    game = Field([squad(30, 40)], [squad(30, 30)], objectives=[mast], **keys)
    game.answer("activate", unit="1", action="hold")
    game.answer("activate", d6(1), "D2: 1", unit="11", action="hold")
    assert (game.at("1"), game.scores) == ((30, 46), (1, 0))


@rule("cards", "opportunity")
def test_a_unit_that_is_held_back_keeps_its_second_card():
    game = dealt([squad(30, 40)], [squad(30, 26)], "D4: 1", cards=2, opportunity=True)
    game.answer("activate", "D2: 1", unit="1", action="watch")
    game.answer("activate", unit="11", action="move", to="south 1")
    game.answer("opportunity", d6(1, 1), saved(1), "D2: 1", action="fire")
    assert game.choices("unit") == ["1", "pass"]


@rule("cards", "hidden")
def test_neither_the_die_nor_a_commander_card_tells_of_a_unit_in_hiding():
    blue, wall = [squad(30, 50, hidden=True, commander=True)], area("building", 0, 34, 60, 36)
    options = {"cards": 1, "expanded_cards": True, "hiding": True}
    game = Field(blue, FAR, wall, spares=False, dice=["D5: 4"], options=options)
    assert "Alpha" in game.heard_by(BLUE)
    assert "Alpha" not in game.heard_by(RED)
    assert game.dice.streams == {"referee"}


@rule("cards")
def test_inspiration_goes_to_a_squad_that_can_use_it_as_ordered():
    blue = [squad(x, 58, squad_leader="veteran") for x in (30, 40)]
    game = dealt(blue, FAR, "D6: 3", expanded_cards=True, wounded=True)
    game.unit("1").marker, game.unit("2").figures[-1].hurt = "under-fire", 1
    game.instruct("stance", BLUE, topic="inspiration", order="aid")
    game.answer("activate", "D5: 4", unit="11", action="hold")
    game.default("inspiration", d6(6), "D4: 1")
    assert game.fit("2") == 6


def watched(*features, **options):
    game = Field(
        [squad(30, 40)], [squad(30, 20)], *features, options={"opportunity": True} | options
    )
    game.order("1", "watch")
    return game


@rule("opportunity")
def test_a_unit_held_back_spends_its_activation_on_a_mover_in_close_range():
    game = watched()
    game.order("11", "rush", to="south 10")
    assert game.at("11") == (30, 25)
    game.answer("opportunity", d6(1, 1), killed(1), action="fire")
    assert (game.at("11"), game.fit("11"), game.unit("11").marker) == ((30, 30), 5, "")
    assert game.unit("1").spent


@rule("opportunity")
def test_at_longer_range_it_fires_only_if_its_orders_say_so():
    game = watched()
    game.order("11", "move", to="south 2")
    assert game.asking == "activate"
    game = watched()
    game.instruct("stance", BLUE, topic="opportunity", order="any")
    game.order("11", "move", to="south 2")
    assert game.asking == "opportunity"
    game = Field([squad(30, 40)], [squad(30, 20)], options={"opportunity": True})
    game.instruct("stance", BLUE, topic="opportunity", order="eager")
    game.order("11", "move", to="south 2")
    assert game.asking == "opportunity"


@rule("opportunity")
def test_a_unit_that_has_acted_takes_no_opportunity_fire():
    game = Field([squad(30, 40), squad(40, 40)], [squad(30, 28)], options={"opportunity": True})
    game.instruct("stance", BLUE, topic="opportunity", order="always")
    game.order("1", "hold")
    game.order("11", "move", to="south 2")
    game.answer("opportunity", d6(1, 1), saved(1), action="fire")
    assert game.shots == ["2>11"]


@rule("opportunity")
def test_a_broken_unit_tests_morale_before_it_fires():
    game = watched()
    game.kill("1", 3)
    game.order("11", "move", to="south 6")
    game.answer("opportunity", d6(1, 1, 1), action="fire")
    assert (game.unit("1").fate, game.shots, game.at("11")) == ("fled", [], (30, 26))


@rule("opportunity", "pinning")
def test_a_mover_that_is_pinned_goes_no_farther():
    blue = [squad(30, 40, 12, support=["SAW", "SAW"])]
    game = Field(
        blue,
        [squad(30, 20)],
        area("rubble", 20, 25, 40, 25.2),
        options={"opportunity": True, "pinning": True},
    )
    game.order("1", "watch")
    game.order("11", "rush", to="south 10")
    game.answer("opportunity", d6(6, 1), saved(2), action="fire")
    assert game.at("11") == (30, 25)


@rule("cards")
def test_the_cards_that_are_left_are_in_no_ones_view():
    game = dealt([squad(30, 58), squad(40, 58)], FAR, "D3: 2")
    assert len(game.battle.deck) == 2
    assert [game.battle.view(side).deck for side in (BLUE, RED, None)] == [()] * 3


@rule("cards")
def test_a_parting_shot_is_at_the_nearest_enemy_and_not_at_the_best():
    blue = [squad(30, 40)]
    red = [squad(30, 30, weapon="none", armour="heavy"), squad(40, 30, weapon="none")]
    game = dealt(blue, red, "D4: 2", plasma_cooler=True)
    game.answer("activate", "D3: 3", d6(1, 1), saved(1), "D4: 1", unit="11", action="hold")
    assert game.shots == ["1>11"]


@rule("cards")
@pytest.mark.parametrize(
    ("answer", "at"), [({"unit": "pass"}, (30, 25)), ({"unit": "11", "action": "away"}, (30, 19))]
)
def test_a_reaction_may_be_a_move_or_be_let_go(answer, at):
    game = dealt(
        [squad(30, 40, commander=True)], [squad(30, 25)], "D5: 5", "D4: 1", expanded_cards=True
    )
    game.answer("reaction", **answer)
    assert (game.shots, game.at("11")) == ([], at)


@rule("opportunity", "morale")
def test_a_unit_that_falls_back_draws_no_opportunity_fire():
    game = Field([squad(30, 40)], [squad(30, 32, weapon="none")], options={"opportunity": True})
    game.order("1", "watch")
    game.set("11", "shaken")
    game.order("11", "hold", d6(4, 1, 1))
    assert (game.at("11"), game.asking, game.shots) == ((30, 26), "activate", [])


@rule("lull", "support")
def test_the_last_rifleman_does_not_take_up_a_lost_weapon():
    game = Field([squad(30, 50, 2, support=["SAW"])], FAR, options={"lull": True})
    game.kill("1", 1)
    game.next_turn(d6(1, 1))
    game.default("lull")
    game.default("lull", d6(5, 2))
    assert [figure.weapon for figure in game.unit("1").fit] == ["assault rifle"]


@rule("opportunity", "morale")
def test_a_unit_that_is_held_back_and_never_fires_still_tests_morale_as_the_turn_ends():
    game = Field([squad(30, 58)], FAR, spares=False, options={"opportunity": True})
    game.set("1", "shaken")
    game.order("1", "watch")
    game.order("11", "hold", d6(4, 4, 1), d6(5, 2))
    assert game.tests == [("morale", 4, 2)]
