"""The optional rules: covering fire, stances and Reaction Tests."""

import pytest

from tests.systems.forge_of_war.field import Field, d10, misses, squad, vehicle
from tests.trial import RED, area, line

#: Unit 11 comes out from behind it as it goes east past x = 20.
CORNER = line("high-wall", 0, 20, 33)


def covering(**draft):
    """Return unit 1 giving covering fire, with Red to act."""
    field = Field([squad(20, 42 if draft else 40)], [squad(16, 30)], CORNER)
    field.order("1", "move" if draft else "cover", **draft)
    field.hand_over()
    return field


@pytest.mark.rule("covering-fire")
def test_covering_fire_stops_a_mover_as_it_comes_into_sight_and_is_then_spent():
    field = covering()

    field.order("11", "move", to="east 12")
    assert field.unit("11").at[0] == pytest.approx(20.25, abs=0.3)
    field.default("covering-fire", misses(1))

    assert (field.attacks, field.at("11")) == ([(1, 6)], (28, 30))
    assert field.unit("1").covering is None


@pytest.mark.rule("covering-fire")
def test_covering_fire_is_given_at_a_mover_in_cover_and_with_no_penalty_for_reacting():
    field = Field([squad(20, 40)], [squad(20, 20)], area("trench", 10, 18, 30, 22))
    field.instruct("status", None, unit="11", status="blown")
    field.order("1", "cover")
    field.hand_over()

    field.order("11", "move", to="east 2")
    field.default("covering-fire", misses(1))

    assert field.attacks == [(1, 7 - 1 - 3 - 1)]


@pytest.mark.rule("covering-fire")
def test_a_mover_is_not_stopped_on_top_of_a_friend():
    field = Field([squad(20, 40)], [squad(16, 30), squad(20.5, 30)], CORNER)
    field.order("1", "cover")
    field.hand_over()

    field.order("11", "move", to="east 12")

    assert (field.asking, field.at("11")) == ("covering-fire", (22.5, 30))


@pytest.mark.rule("covering-fire")
def test_after_a_move_it_is_at_minus_two_and_no_more():
    field = covering(to="north 2", then="cover")

    field.order("11", "move", to="east 6")
    field.default("covering-fire", misses(1))

    assert field.attacks == [(1, 4)]


@pytest.mark.rule("covering-fire")
def test_its_owner_may_wait_for_the_closest_point_or_hold():
    field = Field([squad(20, 40)], [squad(20, 23), squad(40, 30)])
    field.order("1", "cover")
    field.hand_over()

    field.order("12", "move", to="west 2")
    field.answer("covering-fire", action="hold")
    field.order("11", "move", to="south 12")
    field.answer("covering-fire", misses(1), action="closest")

    assert field.attacks == [(1, 7 - 1 + 1 - 1)]


@pytest.mark.rule("covering-fire")
def test_the_hits_come_before_the_mover_fires():
    field = covering()

    field.order("11", "move-fire", to="east 6")
    field.default("covering-fire", d10(1))
    field.default("hits", misses(1))

    assert field.attacks == [(1, 7 - 1 - 1 - 1)]


@pytest.mark.rule("covering-fire")
def test_it_outlasts_the_turn_and_a_failure_but_not_another_action():
    field = covering()

    field.next_turn()
    field.fail("1")
    assert field.unit("1").covering == 0
    field.next_turn()
    field.order("1", "hold")
    assert field.unit("1").covering == 0
    field.next_turn()
    field.order("1", "cautious")
    assert field.unit("1").covering is None


@pytest.mark.rule("covering-fire")
def test_a_unit_that_has_given_it_fires_no_more_in_that_turn():
    field = covering()
    field.next_turn()
    field.hand_over()

    field.order("11", "move", to="east 6")
    field.default("covering-fire", misses(1))
    field.hand_over()

    assert "covering fire this turn" in field.refusal(unit="1", action="fire")


@pytest.mark.rule("stance")
def test_cautious_troops_are_harder_to_hit_worse_shots_and_slow():
    field = Field([squad(20, 40)], [squad(20, 30), squad(26, 32, 1, "HEAP rocket")])

    assert field.fire(1, action="cautious", then="fire") == [(1, 5)]
    field.hand_over()
    assert field.fire(1, "11", "1") == [(1, 5)]
    assert field.fire(1, "12", "1") == [(1, 7)]
    field.next_turn()
    assert field.choices("distance", unit="1", action="move", to="south")[-1] == "6"
    field.order("1", "stand", then="move", to="south 6")
    assert field.at("1") == (20, 46)


@pytest.mark.rule("stance")
def test_hiding_is_free_and_helps_armour_and_rallying_until_the_unit_moves():
    field = Field([squad(20, 52, markers=1)], [squad(20, 30)])

    field.order("1", "move", to="north 12", hide="yes")
    field.next_turn()
    assert field.needs("1", "rally") == 7
    field.hand_over()
    assert field.fire(1, "11", "1") == [(1, 4)]
    field.next_turn()
    field.order("1", "move", to="south 1")
    assert not field.unit("1").hiding


@pytest.mark.rule("stance")
def test_no_one_fires_from_hiding():
    field = Field([squad(20, 40)], [squad(20, 30)])
    field.order("1", "hold", hide="yes")
    field.next_turn()

    assert "no use for hide" in field.refusal(unit="1", action="fire", hide="yes")
    field.fire(1)
    assert not field.unit("1").hiding


@pytest.mark.rule("stance")
@pytest.mark.parametrize(
    ("order", "word"),
    [({"action": "cautious"}, "-1 AV)"), ({"action": "hold", "hide": "yes"}, "+2")],
)
def test_a_charge_ends_caution_and_has_two_more_against_those_hiding(order, word):
    field = Field([squad(20, 36)], [squad(20, 30)])
    field.answer("activate", d10(1), unit="1", **order)
    field.hand_over()

    field.order("11", "charge", misses(2))

    assert field.blows[0] == ("11", 1, 5)
    assert word in field.heard_by(None)
    assert field.unit("1").status == ["In melee"]


@pytest.mark.rule("stance")
@pytest.mark.parametrize(
    ("keys", "can"), [({"av": 4}, 1), ({"av": 5}, 0), ({"type": "cavalry"}, 0)]
)
def test_only_infantry_of_armour_four_or_less_have_stances(keys, can):
    field = Field([squad(20, 40, **keys)], [squad(20, 30)])

    assert ("cautious" in field.choices("action", unit="1")) == can


@pytest.mark.rule("reaction")
@pytest.mark.parametrize(("dice", "attacks"), [((7, 10), [(1, 4)]), ((8,), [])])
def test_an_enemy_tests_once_a_turn_at_twelve_inches_and_fires_at_minus_two(dice, attacks):
    field = Field([squad(20, 45), squad(26, 36)], [squad(20, 30)], reaction=True)

    field.order("1", "move", to="north 6")
    assert (field.at("1"), field.referee.waiting_on) == ((20, 42), (RED,))
    field.default("reaction", d10(*dice))
    assert (field.attacks, field.at("1")) == (attacks, (20, 39))
    field.order("2", "move", to="east 1")

    assert field.asking == "activate"
    assert not field.unit("11").tried


@pytest.mark.rule("reaction")
def test_no_one_tests_against_a_move_in_cover_or_while_hiding():
    wood = area("woods", 15, 35, 25, 45)
    field = Field(
        [squad(20, 40), squad(28, 30)], [squad(20, 30), squad(34, 30)], wood, reaction=True
    )
    field.instruct("status", None, unit="1", status="blown")

    field.order("1", "move", to="north 2")
    assert field.asking == "activate"
    field.order("2", "hold", hide="yes")
    field.hand_over()
    field.order("12", "move", to="east 2")
    assert field.asking == "activate"


@pytest.mark.rule("reaction")
@pytest.mark.parametrize(("cv", "face", "y"), [(4, 10, 24), (5, 10, 30), (4, 9, 30)])
def test_a_ten_puts_a_unit_of_cv_under_five_to_flight(cv, face, y):
    field = Field([squad(20, 40)], [squad(20, 30, cv=cv)], reaction=True)

    field.order("1", "move", to="north 1")
    field.default("reaction", d10(face))

    assert field.at("11") == (20, y)


@pytest.mark.rule("reaction")
def test_a_unit_with_nothing_to_fire_charges_when_one_move_reaches():
    field = Field([squad(20, 41)], [squad(20, 30, 2, "none")], reaction=True)

    field.order("1", "move-fire", to="north 6")
    field.default("reaction", d10(1), misses(3))

    assert field.blows == [("11", 2, 5), ("1", 1, 5)]
    assert (field.at("1"), field.shots) == ((20, 38), [])


@pytest.mark.rule("reaction")
def test_a_unit_with_a_gun_fires_even_at_an_enemy_that_it_could_charge():
    field = Field([squad(20, 37)], [squad(20, 30)], reaction=True)

    field.order("1", "move", to="north 1")
    field.default("reaction", d10(1), misses(1))

    assert (field.shots, field.blows) == (["11>1"], [])


@pytest.mark.rule("reaction", "charge")
def test_a_charge_meets_no_one_if_its_target_flees():
    field = Field([squad(20, 40)], [squad(20, 30, cv=4)], reaction=True)

    field.order("1", "charge")
    field.default("reaction", d10(10))

    assert (field.blows, field.unit("1").engaged) == ([], ())


@pytest.mark.rule("reaction", "charge")
def test_a_charge_that_is_shot_down_fights_no_round():
    field = Field([squad(20, 40, markers=3)], [squad(20, 30)], reaction=True)

    field.order("1", "charge")
    field.default("reaction", d10(1, 1))

    assert (field.unit("1").fate, field.blows) == ("destroyed", [])


@pytest.mark.rule("reaction")
def test_a_unit_that_has_lost_its_only_gun_charges_instead():
    field = Field([squad(20, 38)], [squad(20, 30, 3, "none", specials=["SMG"])], reaction=True)
    field.order("1", "fire", d10(1))
    field.answer("hits", markers="0", losses="SMG")
    field.next_turn()

    field.order("1", "move", to="north 1")
    field.default("reaction", d10(1), misses(3))

    assert field.blows == [("11", 2, 5), ("1", 1, 5)]


@pytest.mark.rule("reaction", "impassable")
def test_armour_that_flees_through_a_building_takes_its_marker():
    tank = vehicle(20, 30, type="armour", cv=2, turret=["SMG"])
    field = Field([squad(20, 40)], [tank], area("building", 10, 15, 30, 31), reaction=True)

    field.order("1", "move", to="north 1")
    field.default("reaction", d10(10))

    assert (field.at("11"), field.unit("11").markers) == ((20, 22), 1)


@pytest.mark.rule("stance", "default-move")
@pytest.mark.parametrize(("draft", "hiding"), [({}, True), ({"hide": "no"}, False)])
def test_a_unit_that_fails_stays_hiding_or_gets_up(draft, hiding):
    field = Field([squad(20, 40)], [squad(20, 30)])
    field.order("1", "hold", hide="yes")
    field.next_turn()

    field.fail("1")
    field.answer("default-action", action="stay", **draft)

    assert field.unit("1").hiding == hiding


@pytest.mark.rule("stance", "indirect")
def test_a_cautious_mortar_crew_is_a_worse_shot_too():
    field = Field([squad(20, 50, 2, "heavy mortar")], [squad(20, 30, 5)])

    field.order("1", "cautious", d10(1), misses(3), then="fire")

    assert field.attacks == [(3, 6)]


@pytest.mark.rule("reaction", "disengage")
def test_a_unit_that_breaks_off_can_be_caught_again():
    field = Field([squad(20, 32.1)], [squad(20, 30, 1, "none")], reaction=True)
    field.order("1", "charge", misses(2))
    field.next_turn()

    field.order("1", "disengage")
    field.default("reaction", d10(1), misses(2))

    assert (field.unit("1").engaged, field.unit("11").engaged) == (("11",), ("1",))


@pytest.mark.rule("reaction", "activation")
def test_the_near_side_of_a_wall_is_open_ground():
    field = Field([squad(20, 39)], [squad(20, 30)], line("wall", 0, 50, 40.5), reaction=True)

    field.order("1", "move", to="east 6")

    assert (field.facts("activation", "needs"), field.asking) == ([7], "reaction")


@pytest.mark.rule("difficult")
def test_a_push_that_is_cut_short_still_costs_its_hit():
    rough = area("rough", 0, 37, 50, 45)
    field = Field([squad(20, 42, 3)], [squad(20, 30, 1, "none")], rough, reaction=True)

    field.order("1", "move", mode="push", to="north 6")
    field.default("reaction", d10(1), misses(4))
    field.default("hits")

    assert field.state("1") == (3, 1)


@pytest.mark.rule("flamer")
def test_flame_that_would_burn_friends_is_held_back_unless_it_is_ordered():
    blue = [squad(20, 40, 2, specials=["flame thrower"]), squad(23, 30, 4)]
    field = Field(blue, [squad(20, 30)])

    assert "burns 2 Bravo" in field.page(unit="1", action="fire", target="11").summary[0]
    assert field.fire(1, target="any") == [(1, 6)]
    assert field.asking == "activate"


@pytest.mark.rule("covering-fire")
def test_a_move_cannot_follow_covering_fire():
    field = Field([squad(20, 40)], [squad(20, 30)])

    assert "would undo that" in field.refusal(unit="1", action="cover", then="move")


def test_a_scenario_can_leave_the_optional_rules_out():
    options = dict.fromkeys(("covering_fire", "stance", "reaction"), False)
    field = Field([squad(20, 40)], [squad(20, 30)], options=options)

    assert not {"cover", "cautious"} & set(field.choices("action", unit="1"))
    assert "without the optional rules" in field.view(None).briefing[-1]
