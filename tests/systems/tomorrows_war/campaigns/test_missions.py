"""The six missions, and how the end of a battle on the board becomes its result.

The table is the usual one of `skirmish`. Blue has two teams of four, and Red is far off.
"""

import pytest

from campaign.systems.tomorrows_war.missions import Mission
from campaign.systems.tomorrows_war.objectives import Landmark
from tests.scripted import scripted
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    FIRST_MAN,
    RED,
    Skirmish,
    stands,
    team,
    volley,
)

#: The objectives, two in each half.
FAR_WEST, FAR_EAST, NEAR_WEST, NEAR_EAST = SITES = (12, 12), (36, 12), (12, 36), (36, 36)
HOME, AWAY, REAR = (24, 45), (24, 3), (4, 45)
NO_ANSWER = {"return": "no"}


def on_mission(kind, *blue, red=((44, 22),), red_kind="consolidate", turns=5):
    sides = [[at if isinstance(at, dict) else team(*at) for at in side] for side in (blue, red)]
    game = Skirmish(*sides, turns=turns)
    battle = game.battle
    battle.scored_by = "missions"
    battle.objectives = tuple(
        Landmark(kind="landmark", name=f"Site {n}", at=at, points=0) for n, at in enumerate(SITES)
    )
    for index, own in enumerate((kind, red_kind)):
        strength = sum(len(unit.figures) for unit in battle.force(index))
        battle.sides[index].mission = Mission(kind=own, strength=strength)
    for unit in battle.units:
        for figure in unit.figures:
            figure.serial, figure.team = figure.id, unit.name
    return game


def until_turn(game, turn):
    while game.battle.turn < turn:
        game.next_turn()


def achieved(game, side=BLUE):
    """Play a battle out, and return whether a side has its mission and the 15 points for it."""
    while not game.outcome:
        game.next_turn()
    done = game.battle.debriefing.sides[side].achieved
    assert ("mission achieved: 15" in game.outcome.text.split("Its mission")[side]) == done
    return done


def end(game, *dice, winner="points"):
    game.instruct("end", None, *dice, winner=winner)
    return game.battle.debriefing


def concede(game, side):
    with scripted() as dice:
        game.referee.concede(side, dice)
    return game.battle.debriefing


def fates(result, side=BLUE):
    return {loss.soldier: loss.fate for loss in result.sides[side].losses}


@pytest.mark.rule("camp.mission")
@pytest.mark.parametrize(("turn", "done"), [(4, True), (5, False)])
def test_breaking_contact_takes_half_the_force_off_its_own_edge_by_turn_4(turn, done):
    game = on_mission("break-contact", HOME, REAR)
    until_turn(game, turn)

    game.unopposed("1", "leave", to="south")

    assert achieved(game) == done


@pytest.mark.rule("camp.mission")
@pytest.mark.parametrize(
    ("kind", "at", "size", "done"),
    [
        ("break-contact", HOME, 3, False),
        ("break-contact", AWAY, 4, False),
        ("overrun", AWAY, 4, True),
        ("overrun", AWAY, 3, False),
        ("overrun", HOME, 4, False),
    ],
)
def test_leaving_counts_only_by_the_right_edge_and_with_half_the_figures(kind, at, size, done):
    game = on_mission(kind, team(*at, size=size), REAR, turns=1)

    game.unopposed("1", "leave")

    assert achieved(game) == done


@pytest.mark.rule("camp.mission")
def test_over_run_has_until_the_last_turn():
    game = on_mission("overrun", AWAY, REAR)
    until_turn(game, 5)

    game.unopposed("1", "leave")

    assert achieved(game)


@pytest.mark.rule("camp.mission")
@pytest.mark.parametrize(
    ("at", "enemy", "done"),
    [
        ((12, 15), (12, 6.9), True),
        ((12, 15.2), (12, 6.9), False),
        ((12, 15), (12, 7), False),
        (NEAR_WEST, (44, 22), False),
    ],
)
def test_blocking_needs_a_far_objective_within_3_and_no_enemy_within_5(at, enemy, done):
    assert achieved(on_mission("block", at, REAR, red=[enemy], turns=2)) == done


@pytest.mark.rule("camp.mission")
@pytest.mark.parametrize(("turn", "done"), [(1, True), (2, False)])
def test_a_blocking_position_must_be_held_as_a_turn_starts(turn, done):
    game = on_mission("block", (12.5, 19.5), REAR, turns=2)
    until_turn(game, turn)

    game.unopposed("1", "move", to="M14")

    assert achieved(game) == done


@pytest.mark.rule("camp.mission")
def test_a_blocking_position_must_be_held_to_the_end():
    game = on_mission("block", (12.5, 13.5), REAR, turns=2)
    until_turn(game, 2)

    game.unopposed("1", "move", to="M19")

    assert not achieved(game)


@pytest.mark.rule("camp.mission")
@pytest.mark.parametrize(
    ("start", "to", "order", "done"),
    [
        ((12.5, 19.5), "M15", ("move", "leave"), True),
        ((12.5, 19.5), "M16", ("move", "leave"), False),
        ((12.5, 19.5), "M15", ("leave", "move"), False),
        ((12.5, 19.5), "M15", ("move",), False),
        ((12.5, 30.5), "M36", ("move", "leave"), False),
    ],
)
def test_snatch_and_grab_reaches_a_far_objective_and_then_takes_a_unit_home(start, to, order, done):
    game = on_mission("snatch", start, HOME, REAR, turns=1)

    for action in order:
        if action == "move":
            game.unopposed("1", "move", to=to)
        else:
            game.unopposed("2", "leave")

    assert achieved(game) == done


@pytest.mark.rule("camp.mission")
@pytest.mark.parametrize(
    ("turn", "to", "size", "done"),
    [(4, "Y24", 4, True), (5, "Y24", 4, False), (1, "Y25", 4, False), (1, "Y24", 3, False)],
)
def test_sweep_and_clear_takes_half_the_force_over_the_centre_by_turn_4(turn, to, size, done):
    game = on_mission("sweep", team(24.5, 27.5, size=size), REAR, turns=turn)
    until_turn(game, turn)

    game.unopposed("1", "move", to=to)

    assert achieved(game) == done


@pytest.mark.rule("camp.mission")
def test_sweep_and_clear_fails_if_any_enemy_unit_leaves():
    game = on_mission("sweep", (24.5, 27.5), REAR, red=[(40, 3), (44, 22)], turns=1)
    game.unopposed("1", "move", to="Y24")
    game.end_phase()

    game.unopposed("11", "leave")

    assert not achieved(game)


@pytest.mark.rule("camp.mission")
def test_prisoners_do_not_make_up_the_numbers_of_a_sweep():
    game = on_mission("sweep", team(24.5, 27.5, size=3), REAR, turns=1)
    prisoner = game.unit("11").figures.pop()
    prisoner.captive = True
    game.unit("1").figures.append(prisoner)

    game.unopposed("1", "move", to="Y24")

    assert not achieved(game)


@pytest.mark.rule("camp.mission")
@pytest.mark.parametrize(
    ("second", "enemy", "done"),
    [
        ((36, 39), (36, 30.9), True),
        ((36, 39.2), (44, 22), False),
        ((36, 39), (36, 31), False),
        (FAR_EAST, (44, 22), False),
    ],
)
def test_consolidating_holds_both_objectives_in_its_own_half_at_the_end(second, enemy, done):
    assert achieved(on_mission("consolidate", NEAR_WEST, second, red=[enemy], turns=1)) == done


@pytest.mark.rule("camp.mission")
def test_both_sides_can_achieve_their_missions():
    game = on_mission("consolidate", NEAR_WEST, NEAR_EAST, red=[FAR_WEST, FAR_EAST], turns=1)

    assert achieved(game, BLUE)
    assert achieved(game, RED)
    assert (game.scores, game.outcome.winner) == ((15, 15), None)


@pytest.mark.rule("camp.mission", "camp.vp")
@pytest.mark.parametrize(
    ("kind", "turn", "done"),
    [
        ("break-contact", 4, True),
        ("break-contact", 5, False),
        ("block", 4, True),
        ("block", 5, False),
        ("overrun", 5, True),
        ("snatch", 5, True),
        ("sweep", 4, True),
        ("sweep", 5, False),
        ("consolidate", 5, True),
    ],
)
def test_a_side_whose_enemy_concedes_achieves_a_mission_that_is_still_possible(kind, turn, done):
    game = on_mission(kind, HOME, REAR)
    game.battle.turn = turn

    assert concede(game, RED).sides[BLUE].achieved == done
    assert game.outcome.winner == BLUE


@pytest.mark.rule("camp.mission")
@pytest.mark.parametrize("kind", ["break-contact", "overrun", "sweep"])
def test_a_mission_for_half_the_force_is_not_possible_with_less(kind):
    game = on_mission(kind, team(*HOME, size=3), REAR)
    game.instruct("remove", None, unit="2")

    assert not concede(game, RED).sides[BLUE].achieved


@pytest.mark.rule("camp.mission", "camp.margin")
def test_conceding_forfeits_a_mission_and_the_battle_but_not_the_other_points():
    game = on_mission("consolidate", NEAR_WEST, NEAR_EAST, red_kind="break-contact")
    game.battle.turn, game.battle.sides[BLUE].momentum = 5, 9

    assert not concede(game, BLUE).sides[BLUE].achieved
    assert (game.scores, game.outcome.winner) == ((9, 0), RED)


@pytest.mark.rule("camp.mission")
@pytest.mark.parametrize(("kind", "done"), [("consolidate", True), ("sweep", False)])
def test_a_side_that_marches_off_keeps_its_mission_and_leaves_the_table_to_the_other(kind, done):
    game = on_mission("break-contact", HOME, red_kind=kind)

    game.unopposed("1", "leave")

    assert game.outcome
    assert (achieved(game, BLUE), achieved(game, RED)) == (True, done)


@pytest.mark.rule("camp.vp", "camp.margin")
@pytest.mark.parametrize(
    ("winner", "side", "scores"),
    [("points", BLUE, (15, 0)), ("draw", None, (15, 0)), ("Red", RED, (0, 15))],
)
def test_a_referee_ends_a_battle_as_it_stands_or_as_if_one_side_conceded(winner, side, scores):
    game = on_mission("consolidate", NEAR_WEST, NEAR_EAST)

    end(game, winner=winner)

    assert (game.outcome.winner, game.scores) == (side, scores)


@pytest.mark.rule("camp.casualty", "camp.vp")
@pytest.mark.parametrize(
    ("aid", "fate", "points"),
    [(1, "dead", -2), (2, "accompanied", -1), (4, "light", -1), (6, None, 0)],
)
def test_a_man_who_is_down_at_the_end_is_what_first_aid_makes_of_him(aid, fate, points):
    game = on_mission("overrun", (10, 30), REAR, red=[(10, 14), (44, 22)])
    game.fire("1", "11", volley("4D8", "5D8", 1), FIRST_MAN, stands("3D10"), **NO_ANSWER)

    result = end(game, f"D6: {aid}")

    assert fates(result, RED) == ({"11.1": fate} if fate else {})
    assert game.scores[RED] == points


@pytest.mark.rule("camp.develop")
@pytest.mark.parametrize("hits", [0, 1])
def test_a_team_is_engaged_by_any_fire_and_hurts_the_enemy_only_with_a_hit(hits):
    game = on_mission("overrun", (10, 30), REAR, red=[(10, 14), (44, 22)])
    aftermath = [FIRST_MAN, stands("3D10")] * hits
    game.fire("1", "11", volley("4D8", "5D8", hits), *aftermath, **NO_ANSWER)

    result = end(game, *["D6: 6"] * hits)

    assert result.sides[BLUE].teams == {"Alpha": ("hurt",) * hits, "Bravo": ()}
    assert result.sides[RED].teams == {"Kite": ("engaged",), "Lynx": ()}


@pytest.mark.rule("camp.casualty")
@pytest.mark.parametrize(("gap", "fate"), [(2, "accompanied"), (2.2, "straggler")])
def test_the_wounded_are_accompanied_by_any_friend_within_2(gap, fate):
    game = on_mission("overrun", (10, 30), (12 + gap, 30))
    for figure in game.unit("1").figures:
        figure.wound = "serious"

    assert set(fates(end(game)).values()) == {fate}


@pytest.mark.rule("camp.casualty", "camp.mission")
def test_the_wounded_who_are_carried_off_the_table_are_evacuated_and_count_as_leaving():
    game = on_mission("break-contact", HOME, REAR)
    game.unit("1").figures[0].wound, game.unit("1").figures[1].wound = "serious", "light"

    game.unopposed("1", "leave")

    result = end(game)
    assert fates(result) == {"1.1": "evacuated", "1.2": "light"}
    assert result.sides[BLUE].achieved


@pytest.mark.rule("camp.casualty")
def test_the_wounded_who_are_handed_over_are_evacuated():
    game = on_mission("break-contact", (24, 47), REAR)
    game.unit("1").figures[0].wound = "serious"

    game.next_turn()

    assert fates(end(game)) == {"1.1": "evacuated"}


@pytest.mark.rule("camp.casualty", "camp.develop")
def test_the_abandoned_are_stragglers_and_their_team_is_marked():
    game = on_mission("overrun", (10, 30), REAR)
    game.unit("1").figures[0].wound = "serious"

    game.order("1", "care", care="abandon")

    result = end(game)
    assert fates(result) == {"1.1": "straggler"}
    assert result.sides[BLUE].teams["Alpha"] == ("abandoned",)


@pytest.mark.rule("camp.casualty", "camp.vp")
@pytest.mark.parametrize("handed_over", [False, True])
def test_prisoners_count_whether_they_are_under_guard_or_handed_over(handed_over):
    game = on_mission("overrun", (10, 47), REAR, red=[team(10, 43, size=2), (44, 22)])
    for figure in game.unit("11").figures:
        figure.wound = "serious"
    game.unopposed("1", "capture")
    if handed_over:
        game.instruct("move", None, unit="1", to="K47")
        game.next_turn()

    result = end(game)

    assert game.fates == ["captured"] * 2 * handed_over
    assert fates(result, RED) == {"11.1": "captured", "11.2": "captured"}
    assert game.scores[RED] == -6
