"""Setting up, the sequence of play, objectives and hidden markers."""

import pytest

from campaign.table import grid
from tests.systems.dirtside.field import SYSTEM, Field, foot, hulk, scenario, tanks
from tests.trial import BLUE, RED, Trial, area

rule = pytest.mark.rule


def lines(blue, red, **keys):
    units = [[foot(5 + 5 * n, y) for n in range(count)] for count, y in ((blue, 60), (red, 10))]
    return Field(*units, reserves=False, **keys)


def hold(field, *dice):
    unit = field.choices("unit")[0]
    field.answer("activate", *dice, unit=unit, action="hold")
    return unit


def known(field, side):
    return [marker.name for marker in field.view(side).scene().markers]


def all_that_is_known(field, side):
    return SYSTEM.view(field.battle, side).model_dump_json(), field.heard_by(side)


@rule("alternation", "first-activation", "turn-end")
def test_the_books_turn_of_two_units_against_three():
    field = lines(2, 3, starts=False)
    assert field.decision.side == BLUE
    field.answer("first-or-second", start="first")

    assert [hold(field) for _ in range(5)] == ["1", "11", "2", "12", "13"]

    assert field.view(None).turn == 2
    field.answer("first-or-second", start="second")
    assert field.choices("unit")[:3] == ["11", "12", "13"]


@rule("first-activation")
@pytest.mark.parametrize(("face", "side"), [(3, BLUE), (4, RED)])
def test_equal_sides_roll_for_the_choice(face, side):
    assert lines(2, 2, starts=False, dice=[f"D6: {face}"]).decision.side == side


@rule("pass")
def test_only_a_side_with_fewer_units_left_may_pass():
    field = lines(2, 3)

    field.answer("activate", unit="wait")
    assert "only with fewer" in field.refusal(unit="wait")
    hold(field)

    assert field.decision.side == BLUE
    assert "only with fewer" in field.refusal(unit="wait")


@rule("pass", "opportunity-fire")
def test_a_side_that_ends_its_turn_still_takes_opportunity_fire():
    field = Field([tanks(10.5, 60.5)], [tanks(10.5, 40.5)], watchful=True, pace="auto")
    field.answer("activate", unit="pass")

    field.answer("activate", "D8: 1 1", unit="11", action="move", to="east 3")

    assert (field.shots, field.decision.side) == (["1>11"], RED)


def marker(name, x, y, value=None):
    return {"name": name, "at": (x, y)} | ({"value": value} if value else {})


def contested(blue=None, red=None, **keys):
    """Blue has laid Home, and Red has laid Mid and Deep, which is in Red's rear area."""
    ours = {"markers": [marker("Home", 10.5, 50.5, 1)]}
    theirs = {"markers": [marker("Mid", 10.5, 35.5, 3), marker("Deep", 10.5, 20.5, 2)]}
    return Field(blue, red or [hulk(60.5, 10.5)], sides=[ours, theirs], **keys)


@rule("objectives")
def test_a_marker_is_taken_by_moving_over_it_and_only_then_shows_its_value():
    field = contested([tanks(10.5, 40.5)], [tanks(10.5, 25.5)])
    assert known(field, BLUE) == ["Home (1)", "Mid", "Deep"]

    field.order("1", "move", to="north 8")

    assert known(field, BLUE) == ["Home (1)", "Mid (3)", "Deep"]
    assert known(field, None) == ["Home", "Mid", "Deep"]
    assert "worth" not in field.heard_by(None)
    assert field.battle.markers[1].holder == BLUE
    field.order("11", "move", to="Mid")
    assert field.battle.markers[1].holder == RED


@rule("objectives")
def test_a_vtol_takes_no_marker_and_no_one_takes_one_from_under_an_enemy():
    blue = [tanks(10.5, 40.5, mobility="attack VTOL"), tanks(10.5, 25.5)]
    field = contested(blue, [foot(10.5, 19.5)])

    field.order("1", "move", to="Mid")
    field.order("2", "move", to="north 4.2")

    assert [marker.holder for marker in field.battle.markers] == [None, None, RED]


@rule("objectives")
def test_values_are_drawn_by_secret_dice_and_laid_where_their_owner_likes():
    def laid(first):
        sides = [{"markers": [marker("Home", 10.5, 50.5), marker("Mid", 10.5, 35.5)]}]
        keys = {"sides": sides, "starts": False, "dice": ["D14: 7; D13: 11"]}
        field = Field([foot(5, 60)], [foot(5, 10), foot(9, 10)], **keys)
        field.answer("objectives", **{"1.value": first})
        return field

    low, high = laid("1"), laid("3")

    assert (known(low, BLUE), known(high, BLUE)) == (
        ["Home (1)", "Mid (3)"],
        ["Home (3)", "Mid (1)"],
    )
    assert all_that_is_known(low, RED) == all_that_is_known(high, RED)


@rule("encounter")
def test_a_side_lays_half_of_its_markers_in_its_rear_and_all_6_inches_apart():
    sides = [{"markers": [{"value": 1}] * 3}, {"markers": [marker("Theirs", 60.5, 35.5, 1)]}]
    field = Field([foot(5, 60)], [foot(5, 10), foot(9, 10)], sides=sides, starts=False)

    assert "rear area or the middle" in field.refusal(**{"1.to": "K10"})
    assert "in your rear area." in field.refusal(**{"1.to": "K40", "2.to": "U40", "3.to": "AE40"})
    assert 'within 6" of Theirs' in field.refusal(**{"2.to": "BI40"})
    field.answer("objectives", **{"1.to": "K60", "2.to": "On Theirs"})

    assert [m.at for m in field.battle.markers[:2]] == [(10.5, 59.5), (60.5, 35.5)]


@rule("encounter", "objectives")
def test_the_end_may_be_declared_with_most_markers_and_one_in_the_enemys_rear():
    field = contested([tanks(10.5, 50.5), tanks(10.5, 35.5), tanks(10.5, 25.5)])
    assert "do not hold" in field.refusal(unit="declare")
    field.order("3", "move", to="Deep")
    field.turn_to("1")

    field.answer("activate", unit="declare")

    assert (field.outcome.winner, field.scores) == (BLUE, (6, 0))


@rule("encounter")
def test_one_marker_in_the_enemys_rear_is_not_enough_and_equal_totals_draw():
    ours = {"markers": [marker("Home", 10.5, 50.5, 2), marker("Deep", 10.5, 20.5, 2)]}
    field = Field([tanks(10.5, 20.5)], [hulk(10.5, 50.5)], sides=[ours], turns=1)
    assert "do not hold" in field.refusal(unit="declare")

    field.answer("activate", unit="pass")
    field.answer("activate", unit="pass")

    assert (field.outcome.winner, field.scores) == (None, (2, 2))


@rule("attack-defence")
def test_the_defender_starts_with_every_marker_and_the_attacker_may_end_it_too_soon():
    theirs = {"markers": [marker("Mid", 10.5, 35.5, 1), marker("Deep", 10.5, 20.5, 2)]}
    field = Field([tanks(10.5, 40.5)], [hulk(60.5, 10.5)], sides=[None, theirs], defender="Red")
    field.order("1", "move", to="Mid")
    assert "do not hold" in field.refusal(unit="declare")
    field.turn_to("1")

    field.answer("activate", unit="declare")

    assert (field.outcome.winner, field.scores) == (RED, (1, 2))


@rule("attack-defence")
def test_a_standing_order_declares_the_end_only_once_no_unseen_value_could_matter():
    theirs = {
        "markers": [
            marker(n, 10.5, y, v) for n, y, v in (("A", 40.5, 3), ("B", 30.5, 1), ("C", 9.5, 1))
        ]
    }
    blue = [tanks(10.5, 45.5), tanks(15.5, 30.5)]
    field = Field(blue, [hulk(60.5, 10.5)], sides=[None, theirs], defender="Red")
    field.stance(BLUE, "declare", "sure")

    field.order("1", "move", to="A")
    assert field.outcome is None
    field.order("2", "move", to="B")

    assert field.outcome.winner == BLUE


def deploying(**keys):
    blue, red = ([{"vehicles": ["3 battle tank"], "leader": 1}] * count for count in (1, 2))
    return Trial(SYSTEM, scenario(blue, red, deploy=True, **keys))


@rule("deployment", "encounter")
def test_in_an_encounter_both_deploy_within_6_inches_of_their_baselines():
    field = deploying()
    assert field.referee.waiting_on == (BLUE, RED)
    assert "outside your zone" in field.refusal(to="K64")

    field.answer("deploy", to="K65")
    field.default("deploy")

    assert [e.at for e in field.unit("1").figures] == [(8.5, 64.5), (10.5, 64.5), (12.5, 64.5)]


@rule("deployment", "attack-defence")
def test_a_defender_deploys_first_anywhere_but_the_attackers_rear():
    field = deploying(defender="Red")
    assert field.referee.waiting_on == (RED,)
    assert "outside your zone" in field.refusal(**{"11.to": "K48"})

    field.answer("deploy", **{"11.to": "K46"})

    assert (field.referee.waiting_on, field.known_to(BLUE)) == ((BLUE,), ["1", "11", "12"])


RIDGE = area("hill", 0, 50, 14, 52)


def ambush(real=(10.5, 40.5), dummy=(5.5, 30.5), **keys):
    hidden = [tanks(*real, 2, {"hidden": True, "dug_in": True}), foot(2.5, 20.5, hidden=True)]
    return Field([tanks(10.5, 55.5)], hidden, RIDGE, sides=[None, {"dummies": [dummy]}], **keys)


@rule("hidden-units")
def test_the_enemy_cannot_tell_a_unit_from_a_dummy():
    one, other = ambush(), ambush(real=(5.5, 30.5), dummy=(10.5, 40.5))

    for side in (BLUE, None):
        assert all_that_is_known(one, side) == all_that_is_known(other, side)
    assert [t.label for t in one.view(BLUE).scene().tokens if t.hidden] == ["A?", "B?", "C?"]
    assert one.known_to(BLUE) == ["1", "2", "13"]


@rule("hidden-units")
def test_markers_are_turned_over_by_sight_from_anywhere_along_a_move():
    field = ambush()

    field.order("1", "move", to="east 4 > west 4")
    assert field.facts("reveal", "unit") == []
    field.mark("1", "fresh")
    field.order("1", "move", to="east 6 > west 6")

    assert field.facts("reveal", "unit") == ["12", None, "11"]
    assert field.at("1") == (10.5, 55.5)
    assert "Marker B at F31 is a dummy" in field.log
    assert field.battle.dug_in(field.element("11b").at)


@rule("hidden-units")
def test_a_hidden_unit_shows_itself_when_it_is_activated():
    field = ambush()

    field.order("12", "hold")

    assert "12" in field.known_to(BLUE)


@rule("hidden-units", "first-activation", "pass")
def test_a_dummy_counts_as_a_unit_and_its_side_is_asked_even_with_nothing_else_left():
    field = ambush(starts=False, watchful=True)
    assert "2 to 4" in field.log
    field.answer("first-or-second", start="first")

    for unit in ("11", "12", "13"):
        field.order(unit, "hold")
    field.answer("activate", unit="pass")

    assert (field.decision.side, field.choices("unit")) == (RED, ["pass"])


@rule("hidden-units")
def test_suggested_hiding_places_are_dealt_in_secret_and_dummies_can_be_moved():
    hidden = [foot(2.5, 20.5, hidden=True), foot(8.5, 20.5, hidden=True)]
    sides = [None, {"dummies": [(5.5, 30.5)]}]
    plan = scenario([foot(5, 66)], hidden, RIDGE, sides=sides, deploy=True, defender="Red")
    field = Trial(SYSTEM, plan, ["D3: 3; D2: 1"])
    assert field.dice.streams == {"side1"}
    assert field.view(BLUE).scene().tokens[1:] == ()

    field.answer("deploy", **{"dummy1.to": "M5", "12.to": "B9"})

    assert (field.at("11"), field.at("12")) == ((5.5, 30.5), (1.5, 8.5))
    assert "A at B9, B at F31 and C at M5" in field.heard_by(BLUE)


def laying(count, **keys):
    sides = [{"markers": [{"value": 1}] * count}]
    return Field([foot(5, 60)], [foot(5, 10), foot(9, 10)], sides=sides, starts=False, **keys)


def lay(*squares):
    return {f"{number}.to": square for number, square in enumerate(squares, 1)}


@rule("encounter")
def test_a_side_may_lay_more_than_half_of_its_markers_in_its_rear():
    field = laying(3)

    field.answer("objectives", **lay("K60", "U60", "AE60"))

    assert [marker.at[1] for marker in field.battle.markers] == [59.5] * 3


@rule("encounter")
def test_a_marker_that_has_yet_to_be_laid_makes_way_for_one_that_is():
    field = laying(2)
    second = field.battle.markers[1].at

    field.answer("objectives", **lay(grid.reference(second)))

    assert field.battle.markers[0].at == second
    assert field.battle.markers[1].at[1] > 70 * 2 / 3


@rule("attack-defence")
def test_a_defender_owes_one_marker_to_its_rear_and_half_to_the_middle():
    field = laying(4, defender="Blue")
    assert "the middle third" in field.refusal(**lay("K60", "U60", "AE60"))
    assert "in your rear area." in field.refusal(**lay("K40", "U40", "AE40", "AO40"))

    field.answer("objectives", **lay("K10", "U40", "AE40", "AO60"))

    assert [marker.at[1] for marker in field.battle.markers] == [9.5, 39.5, 39.5, 59.5]


@rule("encounter", "objectives")
@pytest.mark.parametrize("answer", ["yes", "no"])
def test_the_end_may_be_declared_at_once_and_turns_every_marker_over(answer):
    blue = [tanks(10.5, 50.5), tanks(10.5, 25.5)]
    field = contested(blue, watchful=True, house={"objective_markers": (0, 0, 0)})
    field.order("2", "move", to="Deep")

    field.answer("declaration", end=answer)

    if answer == "yes":
        assert (field.scores, known(field, None)) == ((3, 0), ["Home (1)", "Mid (3)", "Deep (2)"])
    else:
        assert (field.asking, field.decision.side) == ("activate", RED)


@rule("first-activation")
def test_a_scenario_may_have_a_die_say_who_starts():
    field = lines(2, 3, starts=False, options={"random_start": True}, dice=["D6: 4"])

    assert (field.asking, field.decision.side) == ("activate", RED)


@rule("hidden-units", "vtol")
def test_a_vtol_high_over_a_wood_sees_every_marker():
    blue = tanks(10.5, 62.5, unit={"mode": "high"}, mobility="attack VTOL")
    red = [foot(10.5, 20.5, hidden=True), hulk(60.5, 10.5)]

    assert "11" in Field([blue], red, area("woods", 0, 55, 20, 70)).known_to(BLUE)


def test_a_marker_with_no_name_is_not_given_that_of_another():
    sides = [{"markers": [{"name": "Objective 2"}, {}, {}]}]
    markers = scenario([foot(5, 60)], [foot(5, 10)], sides=sides).muster().markers

    assert [marker.name[-1] for marker in markers] == ["2", "1", "3"]


def test_a_dummy_must_be_in_its_sides_zone():
    hidden = [foot(5, 5, hidden=True), foot(9, 5, hidden=True)]
    keys = {"sides": [None, {"dummies": [(5.5, 66.5)]}], "deploy": True, "defender": "Red"}

    [problem] = scenario([foot(20, 66)], hidden, **keys).problems()

    assert (
        str(problem) == "Red has a dummy outside its zone, at F67. Move it to between A1 and BR46."
    )


@pytest.mark.parametrize(
    ("keys", "cause"), [({"confidence": "routed"}, "never loses"), ({"mode": "high"}, "no VTOL")]
)
def test_a_key_that_cannot_apply_to_a_unit_is_refused(keys, cause):
    with pytest.raises(ValueError, match=cause):
        scenario([hulk(5, 60, keys)], [foot(5, 10)])


@pytest.mark.parametrize(("house", "taken"), [({}, None), ({"objective_radius": 2}, BLUE)])
def test_a_scenario_sets_the_size_of_a_marker(house, taken):
    assert contested([tanks(12.5, 35.5)], house=house).battle.markers[1].holder == taken


@pytest.mark.parametrize(("house", "found"), [({}, False), ({"stumble": 4}, True)])
def test_a_scenario_sets_how_near_a_marker_is_found_unseen(house, found):
    red = [foot(10.5, 56.5, hidden=True), hulk(60.5, 10.5)]
    field = Field([tanks(10.5, 60.5)], red, area("woods", 0, 50, 20, 59), house=house)

    assert ("11" in field.known_to(BLUE)) == found


@rule("attack-defence")
@pytest.mark.parametrize(("left", "asking"), [(2, "declaration"), (3, "activate")])
def test_an_attacker_is_not_asked_to_declare_while_it_could_not_win(left, asking):
    markers = [marker(f"Post {n}", 10.5 + 10 * n, 35.5, 1) for n in range(left + 1)]
    keys = {"sides": [None, {"markers": markers}], "defender": "Red", "watchful": True}
    field = Field([tanks(10.5, 40.5)], [hulk(60.5, 10.5)], **keys)

    field.order("1", "move", to="Post 0")

    assert field.asking == asking


@rule("hidden-units", "quality")
def test_only_its_own_side_knows_what_a_marker_hides_and_what_that_unit_drew():
    red = [foot(10.5, 20.5, hidden=True, quality="drawn"), hulk(60.5, 10.5)]
    wood = area("woods", 0, 15, 20, 25)
    field = Trial(SYSTEM, scenario([tanks(10.5, 60.5)], red, wood), ["D66: 66"])
    told = [event for event in field.events if event.kind == "quality"]

    assert [(event.known_to(BLUE), event.known_to(RED)) for event in told] == [(False, True)]
    assert [field.battle.view(side).blips[0].unit for side in (BLUE, RED)] == [None, "11"]
