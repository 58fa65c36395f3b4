"""Treating the wounded, and carrying or leaving them."""

import pytest

from tests.systems.fast_and_dirty.field import Field, d6, killed, saved, squad, vehicle

rule = pytest.mark.rule


def hurt(wounded, *more, size=8, **keys):
    game = Field([squad(30, 40, size, **keys), *more], [squad(30, 28)], options={"wounded": True})
    game.wound("1", wounded)
    return game


@rule("wounded")
def test_six_recovers_four_stabilizes_and_less_kills():
    game = hurt(3, size=10)
    game.order("1", "aid", d6(6, 4, 3), then="nothing")
    assert game.states("1") == (8, 0, 1)
    assert [pip for token in game.view(None).scene().tokens[:1] for pip in token.pips].count(
        "serious"
    ) == 1


@rule("wounded")
def test_it_takes_two_to_treat_one_and_the_rest_fire():
    game = hurt(1)
    assert game.fire(d6(4), d6(2, 1), saved(1), action="aid") == (2 + 1, 1)
    assert hurt(3, size=8, resolve="determined").choices("patients", unit="1", action="aid") == [
        "all",
        "1",
    ]


@rule("wounded", "personality")
def test_a_medic_treats_two_alone_at_plus_one_and_fire_costs_one():
    game = hurt(2, size=4, personalities=["medic"], resolve="determined")
    game.order("1", "aid", d6(5, 3), then="nothing")
    assert game.facts("aid", "number") == [6, 4]
    game = hurt(1)
    game.set("1", "under-fire")
    game.order("1", "aid", d6(6), then="nothing")
    assert game.facts("aid", "number") == [5]


@rule("wounded", "resolve")
def test_the_stabilized_do_not_count_toward_breaking():
    game = hurt(2, resolve="uncertain")
    game.order("1", "aid", d6(4, 4, 4), d6(4, 1), then="nothing")
    assert not game.unit("1").broken


@rule("wounded")
def test_carrying_halves_the_move_and_the_bearers_do_not_fire():
    game = hurt(2)
    assert (game.reach(), game.reach(wounded="leave")) == (3, 6)
    assert game.effect(action="move-fire", to="north 1") == 4 // 3


@rule("wounded")
@pytest.mark.parametrize(("die", "broken"), [(5, False), (4, True)])
def test_leaving_them_costs_a_level_of_resolve_on_less_than_five(die, broken):
    game = hurt(2)
    game.order("1", "move", d6(die), wounded="leave", to="north 6")
    assert (game.states("1"), game.unit("1").broken) == ((6, 0, 2), broken)


@rule("wounded")
def test_a_medic_left_with_them_needs_no_roll_and_rejoins_when_he_is_done():
    game = hurt(2, personalities=["medic"])
    game.order("1", "move", wounded="medic", to="south 6")
    assert game.fit("1") == 5
    game.next_turn()
    game.order("1", "hold", d6(5, 1))
    assert game.states("1") == (7, 0, 1)


@rule("t-hardened", "t-relentless")
@pytest.mark.parametrize(
    ("trait", "draft"), [("hardened", {"wounded": "leave"}), ("relentless", {})]
)
def test_some_troops_leave_their_wounded_with_no_roll(trait, draft):
    game = hurt(1, traits=[trait])
    game.order("1", "move", to="north 6", **draft)
    assert game.states("1") == (7, 0, 1)


@rule("t-self-repairing")
def test_self_repairing_troops_need_no_aid_teams():
    game = hurt(2, traits=["self repairing"])
    assert game.fire(d6(4, 4), d6(1, 1), saved(1), action="aid") == (1 + 2, 1)


@rule("v-medevac")
def test_a_medevac_drives_up_treats_two_and_takes_the_rest():
    game = hurt(3, vehicle(30, 48, traits=["medevac"]))
    game.order("2", "aid")
    game.next_turn()
    game.order("2", "aid", d6(6, 6))
    game.order("1", "move", wounded="leave", to="east 6")
    assert (game.states("1"), game.unit("1").disheartened) == ((7, 0, 1), 0)


def target(size=6, **keys):
    return Field(
        [squad(30, 40), squad(33, 39)], [squad(30, 28, size, **keys)], options={"wounded": True}
    )


WOUND = d6(1, 1)


@rule("t-ignore-pain")
def test_those_who_ignore_pain_fight_on_until_they_roll_a_one():
    game = target(traits=["ignore pain"])
    game.hit(WOUND)
    game.order("11", "hold", d6(2))
    assert game.fit("11") == 6
    game.next_turn()
    game.order("11", "hold", d6(1))
    assert game.states("11") == (5, 0, 1)


@rule("t-regenerate")
def test_a_lone_regenerator_lies_for_an_activation_and_gets_up():
    game = target(1, traits=["regenerate"])
    game.hit(WOUND)
    assert game.actions("11") == ["hold"]
    game.order("11", "hold")
    assert game.fit("11") == 1


@rule("t-regenerate", "wounded")
def test_a_second_wound_kills_it():
    game = target(1, traits=["regenerate"])
    game.hit(WOUND)
    game.fire(d6(2, 1), WOUND, unit="2")
    assert game.unit("11").fate == "destroyed"


@rule("t-regenerate")
def test_a_squad_that_moves_does_not_regenerate():
    game = target(traits=["regenerate"])
    game.hit(WOUND)
    game.order("11", "move", to="north 1")
    assert game.fit("11") == 5


@rule("t-resilient")
def test_a_wound_takes_one_resilience_point_and_a_kill_two():
    game = target(1, traits=["resilient"], resilience=4)
    game.hit(killed(1))
    game.fire(d6(2, 1), WOUND, unit="2")
    assert (game.fit("11"), game.unit("11").figures[0].hurt) == (1, 3)


@rule("t-droid")
@pytest.mark.parametrize(("dice", "states"), [((1, 2), (6, 0, 0)), ((1, 1), (5, 0, 1))])
def test_a_droid_must_be_beaten_and_is_then_destroyed(dice, states):
    game = target(traits=["droid"])
    game.hit(d6(*dice))
    assert game.states("11") == states


@rule("wounded")
def test_leaving_wounded_a_second_time_costs_no_more_than_the_one_level():
    game = hurt(1, size=12, resolve="determined")
    game.order("1", "move", d6(1), wounded="leave", to="east 1")
    game.next_turn()
    game.wound("1", 1)
    game.order("1", "move", wounded="leave", to="east 1")
    assert (game.states("1"), game.unit("1").disheartened) == ((10, 0, 2), 1)


@rule("t-villain", "wounded")
def test_a_villain_who_is_only_wounded_can_be_treated_by_his_squad():
    villain = {"leadership": "novice", "traits": ["villain"], "joins": "Kite"}
    game = Field([squad(30, 40)], [squad(30, 28, 2), villain], options={"wounded": True})
    game.hit(WOUND, "D3: 3")
    game.order("11", "aid", d6(6), then="nothing")
    assert game.unit("11").figures[-1].state == "stabilized"


@rule("wounded", "personality")
def test_a_lucky_trooper_can_roll_again_for_a_dying_man():
    game = hurt(1, personalities=["lucky"])
    game.order("1", "aid", d6(2), d6(6), luck="now", then="nothing")
    assert game.fit("1") == 8
