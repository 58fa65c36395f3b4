"""Confidence, reactions, leaders and command."""

import pytest

from tests.systems.dirtside.field import HOLDS, Field, carriers, chits, foot, ground, hulk, tanks
from tests.trial import BLUE, RED, area

rule = pytest.mark.rule
HIT = "D8: 8 1"
KILL, DAMAGE = chits("R3 R3 R3"), chits("R3 G1 G1")


def under_the_gun(count=5, blue=1, *others, **unit):
    """Some tanks, 20" from each of some single enemy tanks."""
    guns = [tanks(10.5 + 2 * n, 60.5) for n in range(blue)]
    return Field(guns, [tanks(10.5, 40.5, count, unit), *others])


def shoot(field, element, *dice, unit="1"):
    field.fire(*dice, unit=unit, target="11", shots="each", shot=f"{element} HKP/3")


@rule("confidence", "confidence-test")
@pytest.mark.parametrize(
    ("face", "level"), [(4, "Steady"), (3, "Shaken"), (2, "Shaken"), (1, "Broken")]
)
def test_the_books_steady_regulars_test_for_their_first_casualty(face, level):
    field = under_the_gun(confidence="steady")

    shoot(field, "11a", HIT, DAMAGE, f"D8: {face}")

    assert field.tests() == [("11", 1)]
    assert field.status("11")[0] == level


@rule("confidence-test")
def test_exactly_half_the_score_drops_two_levels():
    field = under_the_gun(leadership=3)

    shoot(field, "11a", HIT, DAMAGE, "D8: 2")

    assert field.status("11")[0] == "Shaken"


@rule("quality")
@pytest.mark.parametrize(
    ("quality", "leader", "dice"), [("green", 1, "D6: 6 3"), ("veteran", 3, "D10: 5")]
)
def test_quality_gives_the_die_and_leadership_the_score(quality, leader, dice):
    field = under_the_gun(quality=quality, leadership=leader)

    shoot(field, "11a", HIT, DAMAGE, dice)

    assert f"v {leader + 1} (leader {leader}, +1 first casualty) → stays Confident" in field.log


@rule("quality")
@pytest.mark.parametrize(("face", "rating"), [(1, "Green 1"), (28, "Regular 2"), (66, "Veteran 3")])
def test_a_unit_may_draw_its_command_marker(face, rating):
    field = Field([foot(10, 60, quality="drawn")], [foot(10, 10)], dice=[f"D66: {face}"])

    assert field.unit("1").rating == rating


@rule("confidence-test")
def test_later_casualties_are_tested_for_only_at_a_quarter_at_once_or_half_in_all():
    field = under_the_gun(6, 4)
    shoot(field, "11a", HIT, KILL, HOLDS)

    shoot(field, "11b", HIT, KILL, unit="2")
    assert field.tests() == []
    shoot(field, "11c", HIT, chits("M T G1"), unit="3")
    assert field.tests() == []
    shoot(field, "11d", HIT, DAMAGE, HOLDS, unit="4")
    assert field.tests() == [("11", 2)]


@rule("confidence-test")
def test_a_quarter_of_a_unit_hit_in_one_attack_is_a_test():
    field = Field([tanks(10.5, 60.5), tanks(14.5, 60.5, 2)], [tanks(12.5, 40.5, 8)])
    shoot(field, "11a", HIT, KILL, HOLDS)
    shots = {"2a.shot": "11b", "2b.shot": "11c"}

    field.fire(HIT, KILL, HIT, KILL, HOLDS, unit="2", shots="each", **shots)

    assert field.tests() == [("11", 1)]


@rule("leader-loss")
@pytest.mark.parametrize(
    ("before", "face", "after"), [(2, 3, 3), (2, 4, 2), (2, 5, 2), (2, 6, 1), (3, 1, 3), (1, 6, 1)]
)
def test_a_dead_leader_is_a_test_at_plus_3_and_a_secret_successor(before, face, after):
    field = under_the_gun(3, leadership=before)

    shoot(field, "11c", HIT, KILL, HOLDS, f"D6: {face}", "D2: 2")

    assert (field.tests(), field.unit("11").leadership) == ([("11", 3)], after)
    assert field.dice.streams == {"all", "side1"}
    assert "11b now leads" in field.heard_by(RED)
    assert "11b" not in field.heard_by(BLUE)


@rule("leader-loss")
def test_the_enemy_cannot_tell_which_element_leads():
    def seen(leader, side):
        referee = under_the_gun(3, leader=leader).referee
        return referee.system.view(referee.game.state, side).model_dump_json()

    assert seen(1, BLUE) == seen(2, BLUE)
    assert seen(1, None) == seen(2, None)
    assert seen(1, RED) != seen(2, RED)


@rule("panic")
def test_green_troops_may_panic_at_first_contact_and_lose_an_activation():
    field = under_the_gun(1, 2, quality="green")

    field.fire("D8: 1 1", "D6: 4")
    assert (field.tests("reaction"), field.status("11")) == ([("11", 2)], ["Panic"])
    assert "must recover" in field.barred("11", "fire")
    field.order("11", "recover")
    field.fire("D8: 1 1", unit="2")

    assert (field.status("11"), field.unit("11").activated) == ([], True)


@rule("panic", "assault-stand")
def test_panic_comes_before_the_test_to_stand_and_the_panicked_draw_no_chits():
    field = Field([foot(10.5, 54.5)], [foot(10.5, 50.5, quality="green")])
    field.order("1", "assault", HOLDS, "D6: 1 6")

    field.answer("stand-fast", chits("G0 G0"), "D6: 6", HOLDS, fight="on")

    assert "11a" not in field.log.partition("Round 1: 11 Kite")[2]


@rule("under-fire")
def test_vehicles_are_under_fire_only_for_a_casualty():
    field = under_the_gun(5, 2)

    shoot(field, "11a", HIT, chits("M G1 G1"))
    assert field.status("11") == []
    shoot(field, "11b", HIT, DAMAGE, HOLDS, unit="2")
    assert field.status("11") == ["Under Fire"]


@rule("under-fire", "reaction-test")
@pytest.mark.parametrize(
    ("unit", "threat"), [(foot(10.5, 60.5), 1), (tanks(10.5, 60.5), 0), (carriers(10.5, 60.5), 0)]
)
@pytest.mark.parametrize("passes", [True, False])
def test_a_unit_under_fire_must_test_to_move_and_then_loses_the_marker(unit, threat, passes):
    field = Field([unit], [hulk(60, 10)])
    field.mark("1", "under-fire")

    field.order("1", "move", f"D8: {2 + threat + passes}", to="north 2")

    assert field.tests("reaction") == [("1", threat)]
    assert (field.at("1"), field.status("1")) == ((10.5, 58.5 if passes else 60.5), [])


@rule("reaction-test")
def test_a_unit_that_will_not_move_still_fires_from_where_it_is():
    field = under_the_gun(1)
    field.mark("1", "under-fire")

    field.order("1", "move-fire", "D8: 1", "D8: 1 1", to="north 10")

    assert field.shots == ["1>11"]


@rule("confidence-effects", "reaction-test")
@pytest.mark.parametrize(
    ("unit", "to", "tested"),
    [
        (foot(10.5, 60.5), "north 2", True),
        (foot(10.5, 60.5), "south 2", False),
        (foot(10.5, 60.5, dug_in=True), "south 2", True),
        (carriers(10.5, 60.5, armour=0), "north 2", True),
        (carriers(10.5, 60.5), "north 2", False),
    ],
)
def test_shaken_infantry_test_to_advance_or_to_leave_cover(unit, to, tested):
    field = Field([unit | {"confidence": "shaken"}], [hulk(10.5, 20.5)])

    field.order("1", "move", *["D8: 3"] * tested, to=to)

    assert (field.at("1") == (10.5, 60.5)) == tested


@rule("confidence-effects")
def test_a_broken_unit_in_the_open_must_make_for_cover_and_broken_armour_cannot_advance():
    woods = [area("woods", 5, 54, 15, 60), area("woods", 5, 44, 8, 48, name="Nearer")]
    field = Field([tanks(10.5, 50.5, unit={"confidence": "broken"})], [hulk(10.5, 5.5)], *woods)
    assert "must withdraw" in field.barred("1", "hold")

    field.order("1", "withdraw")
    assert 54 < field.unit("1").at[1] < 55
    field.next_turn()

    assert "may not advance" in field.barred("1", "move", to="north 2")
    field.order("1", "move", to="south 1")


@rule("confidence-effects")
def test_routed_armour_fires_only_at_its_attacker_as_it_runs_off_the_table():
    field = Field(
        [tanks(10.5, 40.5), tanks(14.5, 30.5)], [tanks(10.5, 20.5, unit={"confidence": "routed"})]
    )
    field.fire("D8: 1 1")

    field.order("11", "withdraw", "D6: 1", "D8: 1")
    assert (field.shots, field.at("11")) == (["11>1"], (10.5, 8.5))
    field.instruct("remove", None, unit="1")
    field.next_turn()
    field.order("11", "withdraw")

    assert (field.shots, field.unit("11").fate) == ([], "fled")


@rule("confidence-effects")
def test_routed_infantry_do_not_fire_and_surrender_if_cut_off():
    routed = foot(10.5, 20.5, confidence="routed")
    field = Field([foot(10.5, 25.5)], [routed], ground("water", 0, 10, 70, 12))
    field.fire("D8: 1")

    field.order("11", "withdraw")

    assert field.shots == []
    assert "surrenders" in field.log


@rule("confidence-effects", "pass")
def test_a_unit_that_must_withdraw_does_so_even_if_it_is_passed_over():
    field = Field([tanks(10.5, 40.5, unit={"confidence": "routed"})], [hulk(60, 10)])
    field.answer("activate", unit="pass")

    field.answer("activate", "D6: 1", unit="pass")

    assert field.at("1") == (10.5, 52.5)


@rule("rally")
@pytest.mark.parametrize(("face", "level"), [(3, "Broken"), (4, "Shaken")])
def test_the_books_broken_regulars_are_rallied_by_a_veteran_commander(face, level):
    commander = foot(50, 60, quality="veteran", leadership=1, commander=True)
    field = Field([foot(10, 60, confidence="broken"), commander], [hulk(60, 10)])

    field.order("1", "rally", f"D8: {face}")

    assert field.status("1") == [level]
    assert (field.unit("1").activated, field.unit("2").activated) == (True, False)


@rule("command-loss", "rally")
def test_losing_the_commander_shakes_the_force_and_stops_new_advances_for_the_turn():
    others = [tanks(40.5, 10.5), tanks(50.5, 10.5), hulk(58.5, 10.5)]
    field = under_the_gun(2, 1, *others, commander=True)
    field.order("12", "move", to="south 2")
    field.next_turn()

    shoot(field, "11b", HIT, KILL, HOLDS, "D6: 4")

    assert [field.status(unit)[:1] for unit in ("11", "12", "13", "14")] == [["Steady"]] * 3 + [[]]
    assert "may not advance" in field.barred("13", "move", to="south 2")
    field.order("12", "move", to="south 2")
    field.next_turn()
    assert "no command unit" in field.barred("12", "rally")
    field.order("13", "move", to="south 2")


@rule("cybertank")
def test_a_cybertank_takes_no_test_and_is_never_under_fire():
    field = under_the_gun(1, cybertank=True)

    field.fire(HIT, DAMAGE)
    assert (field.state("11a"), field.status("11")) == ("DMG", [])

    field.order("11", "move", to="south 2")
    assert field.at("11") == (10.5, 42.5)
