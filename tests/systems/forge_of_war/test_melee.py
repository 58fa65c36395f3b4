"""Close combat."""

import pytest

from tests.systems.forge_of_war.field import Field, d10, misses, squad, vehicle
from tests.trial import BLUE, RED, area, line


def locked(blue=3, red=3, **keys):
    """Return a new turn, with units 1 and 11 in close combat."""
    field = Field([squad(20, 36, blue, **keys)], [squad(20, 30, red)])
    field.order("1", "charge", misses(blue + red))
    field.next_turn()
    return field


@pytest.mark.rule("charge")
def test_a_charge_is_up_to_two_moves_and_a_round_is_fought_at_once():
    assert "charge" not in Field([squad(20, 44.5)], [squad(20, 30)]).choices("action", unit="1")
    field = Field([squad(20, 44, 2)], [squad(20, 30, 3)])

    field.order("1", "charge", misses(5))

    assert field.blows == [("1", 2, 5), ("11", 3, 5)]
    assert field.referee.waiting_on == (BLUE,)


@pytest.mark.rule("charge", "actions")
def test_a_unit_may_fire_and_then_charge_one_move():
    field = Field([squad(20, 38)], [squad(20, 30)])

    field.order("1", "fire", misses(3), then="charge")

    assert (field.attacks, len(field.blows)) == ([(1, 5)], 2)


@pytest.mark.rule("melee", "first-strike")
def test_in_the_open_the_fallen_still_strike():
    field = Field([squad(20, 36, 2, markers=3)], [squad(20, 30, 1, markers=3)])

    field.order("1", "charge", d10(2, 10), d10(2))

    assert (field.state("1"), field.unit("11").fate) == ((1, 3), "destroyed")


@pytest.mark.rule("melee")
@pytest.mark.parametrize(
    ("keys", "ours", "theirs"),
    [
        ({"fv": 7}, (1, 6), 5),
        ({"fv": 8}, (1, 8), 4),
        ({"fv": 4}, (1, 2), 6),
        ({"markers": 2}, (1, 3), 5),
        ({"melee_value": 3}, (1, 8), 5),
        ({"weapon": "pistol"}, (1, 6), 5),
        ({"attacks": 3}, (3, 5), 5),
    ],
)
def test_the_modifiers(keys, ours, theirs):
    field = Field([squad(20, 36, **keys)], [squad(20, 30)])

    field.order("1", "charge", misses(ours[0] + 1))

    assert field.blows == [("1", *ours), ("11", 1, theirs)]


@pytest.mark.rule("first-strike", "melee", "long-odds")
def test_the_books_cultists_charge_a_barricade():
    cultists, marines = squad(20, 38, 20, fv=5), squad(20, 30, 10, troops="marines")
    field = Field([cultists], [marines], line("sandbags", 10, 30, 31.5))

    field.order("1", "charge", d10(*[8] * 7, 9, 9, 9))
    assert field.blows == [("11", 10, 8)]
    field.answer("hits", d10(1), misses(12), d10(8), markers="0")
    assert field.blows == [("1", 13, -2)]
    field.default("hits")

    assert (field.state("1"), field.state("11")) == ((13, 0), (10, 1))


@pytest.mark.rule("first-strike", "inside-cover")
@pytest.mark.parametrize(
    ("kind", "needs"), [("light-woods", 5), ("woods", 3), ("trench", 2), ("bunker", 1)]
)
def test_cover_gives_the_first_strike_and_hard_cover_helps_in_that_turn_only(kind, needs):
    field = Field([squad(20, 36)], [squad(20, 30)], area(kind, 18, 28, 22, 31))

    field.order("1", "charge", misses(2))
    assert field.blows == [("11", 1, 5), ("1", 1, needs)]
    field.next_turn()
    field.answer("activate", misses(2), unit="1", action="fight")
    assert field.blows == [("1", 1, 5), ("11", 1, 5)]


@pytest.mark.rule("inside-cover")
@pytest.mark.parametrize(
    ("cover", "needs"), [(area("woods", 18, 28, 22, 31), 3), (line("fence", 10, 30, 31), 5)]
)
def test_hard_cover_still_helps_when_the_defender_fights_on_in_the_same_turn(cover, needs):
    field = Field([squad(20, 36)], [squad(20, 30)], cover)
    field.order("1", "charge", misses(2))
    field.hand_over()

    field.answer("activate", misses(2), unit="11", action="fight")

    assert field.blows == [("11", 1, 5), ("1", 1, needs)]


@pytest.mark.rule("elevation", "charge")
@pytest.mark.parametrize(
    ("attacker", "can"),
    [(squad(20, 41), True), (squad(20, 42), False), (squad(20, 36, type="monstrous"), False)],
)
def test_only_infantry_charge_upstairs_and_a_floor_takes_three_inches(attacker, can):
    field = Field([attacker], [squad(20, 30)], area("building", 18, 27, 22, 31, height=2))
    field.hand_over()
    field.order("11", "climb")
    field.hand_over()

    assert ("charge" in field.choices("action", unit="1")) == can


@pytest.mark.rule("first-strike")
def test_grenades_make_it_simultaneous_and_a_fence_is_still_an_obstacle():
    field = Field([squad(20, 36, grenades=True)], [squad(20, 30)], line("fence", 10, 30, 31))

    field.order("1", "charge", misses(2))

    assert field.blows == [("1", 1, 3), ("11", 1, 5)]


@pytest.mark.rule("first-strike", "inside-cover")
def test_cover_that_both_are_in_helps_neither():
    field = Field([squad(20, 35)], [squad(20, 30)], area("woods", 10, 20, 30, 40))

    field.order("1", "charge", misses(2))

    assert field.blows == [("1", 1, 5), ("11", 1, 5)]


@pytest.mark.rule("first-strike")
def test_a_second_charge_from_outside_meets_the_same_cover():
    field = Field([squad(20, 36), squad(26, 30)], [squad(20, 30)], area("woods", 19, 29, 21, 31))
    field.order("1", "charge", misses(2))

    field.order("2", "charge")
    field.default("round", misses(2))

    assert field.blows == [("11", 1, 5), ("2", 1, 3)]


@pytest.mark.rule("melee-continue")
def test_each_engaged_unit_brings_a_round_with_no_roll_and_does_nothing_else():
    field = locked()

    assert field.choices("action", unit="1") == ["fight", "disengage"]
    assert "Alpha 100%" in field.decision.prompt
    field.answer("activate", misses(6), unit="1", action="fight")
    assert field.referee.waiting_on == (BLUE,)
    field.hand_over()
    field.answer("activate", misses(6), unit="11", action="fight")
    assert [unit for unit, *_ in field.blows] == ["11", "1"]


@pytest.mark.rule("melee-continue")
def test_a_unit_with_two_foes_strikes_one_and_by_default_the_first():
    field = Field([squad(20, 36), squad(26, 30)], [squad(20, 30)])
    field.order("1", "charge", misses(2))

    field.order("2", "charge")
    assert field.choices("target") == ["1", "2"]
    field.default("round", misses(2))

    assert field.facts("blows", "target") == ["11", "1"]


@pytest.mark.rule("melee-continue")
def test_a_standing_order_can_have_it_strike_the_weakest():
    field = Field([squad(20, 36, 2), squad(26, 30)], [squad(20, 30)])
    field.instruct("stance", RED, unit="11", topic="foe", order="weakest")
    field.order("1", "charge", misses(3))

    field.order("2", "charge")
    field.default("round", misses(2))

    assert field.facts("blows", "target") == ["11", "2"]


@pytest.mark.rule("disengage")
def test_disengaging_is_a_full_move_homeward_and_any_action_but_a_charge():
    field = locked()

    assert "charge" not in field.choices("then", unit="1", action="disengage")
    field.order("1", "disengage", misses(3), then="fire")

    assert field.at("1") == (20, 38.1)
    assert (field.blows, field.shots, field.unit("11").engaged) == ([], ["1>11"], ())


@pytest.mark.rule("disengage")
@pytest.mark.parametrize(("markers", "state"), [(0, (3, 1)), (3, (2, 3))])
def test_failing_to_costs_a_marker_or_a_wound_and_the_initiative(markers, state):
    field = locked(markers=markers)

    field.fail("1", action="disengage")

    assert (field.state("1"), field.unit("1").engaged) == (state, ("11",))
    assert field.referee.waiting_on == (RED,)


@pytest.mark.rule("withdraw", "melee-continue")
def test_at_a_third_it_must_roll_and_is_struck_unanswered_as_it_runs():
    field = locked()
    field.wound("1", 2)
    field.order("1", "fight", misses(4))
    field.next_turn()

    field.fail("1", misses(3), action="fight")

    assert (field.blows, field.at("1")) == ([("11", 3, 5)], (20, 44.1))


@pytest.mark.rule("vehicles", "vehicle-damage")
def test_only_melee_weapons_harm_a_vehicle_and_one_with_no_fv_is_not_held():
    field = Field([squad(26, 30, melee_value=3), squad(14, 30)], [vehicle(20, 30)])

    assert "charge" not in field.choices("action", unit="2")
    field.order("1", "charge", d10(2))

    assert field.blows == [("1", 1, 6 + 3 + 1 - 7)]
    assert (field.unit("11").markers, field.unit("11").engaged) == (2, ())
