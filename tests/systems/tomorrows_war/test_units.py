import pytest

from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FIRST_MAN,
    LAST_MAN,
    LOSES,
    PASSES,
    Skirmish,
    area,
    stands,
    team,
    volley,
)

ENEMY = [team(10, 10)]


def leader(rank, morale):
    return {"leads": rank, "morale": morale}


def nerve_of(red, dice, *features):
    """Shoot at a Low Confidence unit 11 of Morale D8, and return what its check came to."""
    game = Skirmish([team(10, 30)], red, *features, red_side={"confidence": "low", "morale": 8})
    game.fire("1", "11", stands(dice), volley("4D8", "5D8"))
    return game.facts("morale", "dice")


@pytest.mark.rule("unit.ratings")
def test_troop_quality_sets_the_dice_that_fight_and_morale_the_dice_that_hold():
    game = Skirmish([team(10, 30, quality=12, morale=6)], [team(10, 10, quality=6, morale=12)])
    game.fire("1", "11", volley("4D12", "5D6", hits=1), FIRST_MAN, stands("3D12"))
    assert game.facts("morale", "result") == ["stands"]


@pytest.mark.rule("unit.ratings")
def test_a_unit_is_confident_and_normally_supplied_unless_the_scenario_says_otherwise():
    details = " ".join(Skirmish([team(10, 30)], ENEMY).view(BLUE).card("1").details)
    assert "Confident" in details
    assert "normal supplies" in details


@pytest.mark.rule("unit.supply", "ex.supply")
@pytest.mark.parametrize(("supply", "dice"), [("normal", 4), ("poor", 3), ("abundant", 5)])
def test_supplies_add_or_take_a_firepower_die(supply, dice):
    game = Skirmish([team(10, 30, supply=supply)], [team(10, 10, size=2)])
    game.fire("1", "11", volley(f"{dice}D8", "3D8"))
    assert game.shots == ["1>11"]


@pytest.mark.rule("unit.tech", "ex.tech")
@pytest.mark.parametrize(
    ("weapons", "target", "firepower", "defense"),
    [
        (2, {"tech": 1, "armour": "light"}, "5D8", "6D8"),
        (2, {"tech": 2, "armour": "light"}, "4D8", "6D8"),
        (1, {"armour_tech": 3, "armour": "light"}, "4D8", "8D8"),
        (3, {"tech": 3, "armour": "none"}, "6D8", "5D8"),
    ],
)
def test_the_higher_of_weapon_and_armour_tech_gains_the_difference(
    weapons, target, firepower, defense
):
    game = Skirmish([team(10, 30, weapons_tech=weapons)], [team(10, 10, **target)])
    game.fire("1", "11", volley(firepower, defense))
    assert game.shots == ["1>11"]


@pytest.mark.rule("unit.mixed", "ex.mixed")
def test_with_mixed_dice_each_figure_rolls_his_own_but_tests_and_range_go_by_the_majority():
    veteran = {"quality": 10, "morale": 8}
    blue = [team(10, 19, {"leads": "team"}, veteran, size=5, confidence="low")]
    game = Skirmish(blue, ENEMY, mixed_dice=True)
    game.order("1", "fire", target="11")

    ours, nerve = volley("4D8+1D10", "5D8"), stands("4D10+1D8")
    game.react("11", LOSES, ours, nerve, volley("4D8", "4D8+1D10"))

    assert game.shots == ["1>11", "11>1"]


@pytest.mark.rule("unit.merge")
@pytest.mark.parametrize(("veterans", "die"), [(1, 8), (2, 8), (3, 10)])
def test_a_mixed_unit_uses_the_dice_of_its_majority_or_the_lower_of_a_tie(veterans, die):
    game = Skirmish([team(10, 30, *[{"quality": 10}] * veterans)], ENEMY)
    game.fire("1", "11", volley(f"4D{die}", "5D8"))
    assert game.shots == ["1>11"]


@pytest.mark.rule("unit.split")
@pytest.mark.parametrize(("acts", "ready"), [("new", "1b"), ("rest", "1")])
def test_only_one_element_acts_in_the_turn_of_a_split_and_both_do_after(acts, ready):
    game = Skirmish([team(10, 30)], ENEMY)
    game.order("1", "split", figures="1.3+1.4", acts=acts)
    assert game.choices("unit") == [ready, "pass"]
    game.fire(ready, "11", volley("2D8", "3D8"))

    game.next_turn()
    game.default("merge")
    assert game.choices("unit") == ["1", "1b", "pass"]


@pytest.mark.rule("unit.split", "unit.merge")
def test_split_elements_may_reform_at_the_start_of_a_later_turn():
    game = Skirmish([team(10, 30)], ENEMY)
    game.order("1", "split", figures="1.3+1.4")
    game.next_turn()

    game.answer("merge", merge="1b into 1")

    assert (game.known_to(BLUE), game.unit("1").strength) == (["1", "11"], 4)


@pytest.mark.rule("unit.merge")
@pytest.mark.parametrize(("hits", "asking"), [(1, "activate"), (2, "merge")])
def test_units_merge_only_once_one_is_at_half_strength(hits, asking):
    game = Skirmish([team(10, 30)], [team(10, 10), team(13, 10)])
    who = [FIRST_MAN, LAST_MAN][:hits]
    game.fire("1", "11", volley("4D8", "5D8", hits), *who, stands(f"{4 - hits}D10"))

    game.next_turn(*["D6: 1"] * hits, PASSES)

    assert game.asking == asking


@pytest.mark.rule("unit.merge", "unit.cohesion")
@pytest.mark.parametrize(("gap", "asking"), [(1.0, "merge"), (1.1, "activate")])
def test_a_lone_figure_may_merge_with_a_unit_within_an_inch(gap, asking):
    assert Skirmish([team(10, 30), team(11.5 + gap, 30, size=1)], ENEMY).asking == asking


@pytest.mark.rule("unit.merge")
def test_merged_units_fight_as_one():
    game = Skirmish([team(10, 30), team(12, 30, size=1, quality=12)], ENEMY)
    assert game.page(**game.decision.default).order == []

    game.answer("merge", merge="2 into 1")
    game.fire("1", "11", volley("5D8", "5D8"))

    assert game.known_to(BLUE) == ["1", "11"]


@pytest.mark.rule("leader.morale")
def test_a_unit_uses_the_morale_of_its_own_leader():
    assert nerve_of([team(10, 10, leader("team", 12))], "4D12") == [[12] * 4]


@pytest.mark.rule("leader.morale", "ex.leader")
@pytest.mark.parametrize("morale", [10, 6])
def test_a_unit_must_use_the_morale_of_a_higher_leader_in_sight(morale):
    red = [team(10, 10, leader("team", 8)), team(30, 4, leader("squad", morale), size=1)]
    assert nerve_of(red, f"4D{morale}") == [[morale] * 4]


@pytest.mark.rule("leader.morale")
def test_a_leader_out_of_sight_or_of_another_team_lends_no_morale():
    red = [team(10, 10), team(30, 10, leader("squad", 12)), team(10, 4, leader("team", 12))]
    assert nerve_of(red, "4D8", area("building", 18, 6, 22, 14)) == [[8] * 4]


@pytest.mark.rule("leader.morale")
def test_of_several_leaders_in_sight_the_senior_counts():
    red = [team(10, 10), team(16, 10, leader("squad", 12)), team(40, 4, leader("platoon", 6))]
    assert nerve_of(red, "4D6") == [[6] * 4]


def with_a_lone_leader():
    blue = [team(10, 30), team(16, 30, leader("squad", 10), size=1), team(40, 40)]
    return Skirmish(blue, ENEMY)


@pytest.mark.rule("leader.join")
def test_a_unit_joined_by_a_leader_may_still_fire_but_not_move():
    game = with_a_lone_leader()
    game.unopposed("2", "join", target="1")

    assert "used its move" in game.refusal(unit="1", action="move", to="north 2")
    game.fire("1", "11", volley("5D8", "5D8"))
    assert game.known_to(BLUE) == ["1", "3", "11"]


@pytest.mark.rule("leader.join")
def test_a_leader_who_joins_an_activated_unit_is_finished_for_the_turn():
    game = with_a_lone_leader()
    game.order("1", "hold")
    game.unopposed("2", "join", target="1")
    assert game.choices("unit") == ["3", "pass"]


@pytest.mark.rule("unit.split", "unit.cohesion")
@pytest.mark.parametrize("figures", ["1.4", "1.3+1.4"])
def test_split_elements_stand_in_cohesion_and_out_of_each_others_fire(figures):
    game = Skirmish([team(10, 30)], [team(17, 15)])
    game.order("1", "split", figures=figures)
    game.next_turn()
    game.default("merge")
    assert game.choices("unit", action="fire") == ["1", "1b"]


@pytest.mark.rule("unit.split")
@pytest.mark.parametrize(("acts", "ready"), [("new", "1b"), ("rest", "1")])
def test_the_player_chooses_which_element_acts(acts, ready):
    game = Skirmish([team(10, 30)], [team(10, 10)])
    game.order("1", "split", figures="1.3+1.4", acts=acts)

    assert game.choices("unit") == [ready, "pass"]


@pytest.mark.rule("unit.split", "unit.merge")
def test_a_unit_that_reforms_still_counts_its_dead_toward_half_strength():
    game = Skirmish([team(10, 30)], [team(10, 10)])
    game.unit("1").strength = 6
    game.order("1", "split", figures="1.3+1.4")
    game.next_turn()

    game.answer("merge", merge="1b into 1")

    assert game.unit("1").strength == 6
