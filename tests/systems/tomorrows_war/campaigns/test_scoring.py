"""Victory Points, the margin, and what they come to over a campaign."""

import pytest

from tests.scripted import Scripted
from tests.systems.tomorrows_war.campaigns.tour import (
    GUNNER,
    IN_ALPHA,
    LIEUTENANT,
    RIFLEMAN,
    SERGEANT,
    Tour,
    briefed,
    losses,
    total,
)
from tests.systems.tomorrows_war.skirmish import BLUE, RED

FAILED = {"mission-0": "no"}
NO_GROWTH = "D10: 2"


def previewed(tour, record):
    """Return both sides' Victory Points as the form shows them, and its verdict."""
    *_, blue, red, verdict = (x for x in tour.page(**record).summary if "also cost" not in x)
    return *(int(line.split(": ")[1].split()[0]) for line in (blue, red)), verdict


@pytest.fixture(scope="module")
def regulars():
    tour = Tour()
    tour.play(briefed(command=4), attach=LIEUTENANT)
    return tour


@pytest.fixture(scope="module")
def insurgents():
    tour = Tour("insurgency")
    tour.play()
    return tour


@pytest.mark.rule("camp.vp", "camp.momentum")
def test_a_mission_is_worth_15_and_momentum_that_is_left_its_face_value(regulars):
    assert previewed(regulars, {"momentum-0": "3", "mission-1": "no"})[:2] == (15 + 4, 7)


@pytest.mark.rule("camp.vp")
@pytest.mark.parametrize(
    ("fate", "soldier", "officer"),
    [
        ("light", 1, 2),
        ("evacuated", 1, 2),
        ("accompanied", 1, 2),
        ("straggler", 1, 2),
        ("dead", 2, 3),
        ("captured", 3, 4),
    ],
)
def test_a_casualty_costs_its_own_side_and_an_officer_a_point_more(
    regulars, fate, soldier, officer
):
    assert previewed(regulars, losses({RIFLEMAN: fate}))[:2] == (22 - soldier, 22)
    assert previewed(regulars, losses({LIEUTENANT: fate}))[:2] == (22 - officer, 22)


@pytest.mark.rule("camp.points")
def test_the_form_warns_of_what_prisoners_will_cost(regulars):
    page = regulars.page(**losses({RIFLEMAN: "captured", LIEUTENANT: "captured"}))

    assert page.summary[-1].endswith("cost Blue Platoon 10 Campaign Victory Points.")


@pytest.mark.rule("camp.vp")
def test_a_sergeant_is_no_officer():
    tour = Tour()
    tour.play(briefed(command=4), attach=SERGEANT)

    assert previewed(tour, losses({SERGEANT: "dead"}))[0] == 22 - 2


@pytest.mark.rule("camp.vp")
def test_regulars_score_3_for_an_afv_disabled_and_5_for_one_destroyed(regulars):
    lost = {"also-1": "vehicles", "disabled-1": "2", "destroyed-1": "1"}

    assert previewed(regulars, lost)[:2] == (22 + 6 + 5, 22)


@pytest.mark.rule("camp.vp")
@pytest.mark.parametrize(
    ("record", "points"),
    [
        ({}, (22, 0)),
        (FAILED, (7, 15)),
        ({"dispersed-0": "2"}, (32, 0)),
        ({"leaders-1": "3"}, (22, -3)),
        ({"also-0": "vehicles", "disabled-0": "2"}, (22, 10)),
        ({"also-0": "vehicles", "destroyed-0": "2"}, (22, 14)),
        ({"civilians-1": "3"}, (22, 15)),
        ({"swayed-1": "2"}, (22, 6)),
        (losses({RIFLEMAN: "dead"}), (20, 0)),
        ({"also-0": "points", "cards-0": "3", "cards-1": "-3"}, (25, -3)),
    ],
)
def test_insurgents_score_by_a_list_of_their_own(insurgents, record, points):
    assert previewed(insurgents, record)[:2] == points


def scoring(blue, red):
    """Return the record of a battle with these totals."""
    cards = {"cards-0": str(blue - 22), "cards-1": str(red - 22)}
    return {"also-0": "points", "also-1": "points", **cards}


@pytest.mark.rule("camp.margin")
@pytest.mark.parametrize(
    ("high", "low", "margin"),
    [
        (11, 10, "A marginal victory"),
        (19, 10, "A marginal victory"),
        (20, 10, "A victory"),
        (29, 10, "A victory"),
        (30, 10, "A decisive victory"),
        (50, 10, "A decisive victory"),
        (3, 1, "A decisive victory"),
        # Nothing is twice a total of 0 or less, so the gap decides.
        (9, 0, "A marginal victory"),
        (10, 0, "A victory"),
        (12, -2, "A victory"),
        (13, -2, "A decisive victory"),
        (-1, -3, "A marginal victory"),
    ],
)
def test_twice_the_points_is_a_victory_and_three_times_is_decisive(regulars, high, low, margin):
    for points, winner in (((high, low), "Blue"), ((low, high), "Red")):
        *totals, verdict = previewed(regulars, scoring(*points))
        assert tuple(totals) == points
        assert verdict.startswith(f"{margin} to ")
        assert winner in verdict


@pytest.mark.rule("camp.margin")
@pytest.mark.parametrize("points", [10, 0, -4])
def test_equal_totals_are_a_draw(regulars, points):
    assert "A draw" in previewed(regulars, scoring(points, points))[2]


@pytest.mark.rule("camp.points", "camp.margin")
def test_each_prisoner_costs_5_more_campaign_points_and_leaves_the_margin_alone():
    tour = Tour()
    record = losses({GUNNER: "captured", RIFLEMAN: "straggler"}) | {"momentum-1": "5"}

    tour.fight(record, total(5))

    # 22 - 3 - 1 beats 17, and only then do the two prisoners cost 10.
    assert (tour.last.winner, tour.last.margin) == (BLUE, "marginal")
    assert tour.state.score == (8, 17)
    assert "Blue Platoon: 8 points, after 2 prisoners at 5 each." in tour.told()


@pytest.mark.rule("camp.points", "camp.vp")
def test_attached_troops_cost_what_the_platoons_own_do():
    tour = Tour()
    lost = {f"attached-{fate}-0": "1" for fate in ("accompanied", "dead", "captured")}

    tour.fight({"also-0": "attached", **lost}, buy1="snipers")

    assert tour.state.score[BLUE] == 15 + 5 - 1 - 2 - 3 - 5


@pytest.mark.rule("camp.points")
def test_a_missing_man_costs_his_5_in_the_turn_that_he_proves_a_prisoner():
    tour = Tour()
    tour.fight(losses({IN_ALPHA[4]: "straggler"}), total(3))
    assert tour.state.score[BLUE] == 21

    tour.fight({}, total(4))
    tour.fight({}, "D6: 3")

    assert [turn.sides[BLUE].points for turn in tour.state.history] == [21, 17, 22]


@pytest.mark.rule("camp.points", "camp.setup")
def test_the_higher_total_wins_the_campaign_whoever_won_more_battles():
    tour = Tour(turns=3)
    tour.fight(FAILED)
    tour.fight({"momentum-1": "1"})
    tour.fight({"momentum-1": "1"})

    tour.answer("begin-turn")

    assert tour.state.score == (7 + 22 + 22, 22 + 21 + 21)
    assert tour.referee.game.outcome.winner == RED


@pytest.mark.rule("camp.setup")
def test_level_totals_draw_the_campaign():
    tour = Tour(turns=1)
    tour.fight()

    tour.answer("begin-turn")

    assert tour.referee.game.outcome.winner is None


@pytest.mark.rule("camp.setup")
def test_a_campaign_that_has_run_its_length_can_go_on_until_it_is_ended():
    tour = Tour("insurgency", turns=1)
    tour.fight(FAILED, NO_GROWTH)

    tour.begin(end="more")
    assert (tour.state.length, tour.state.turn) == (None, 2)
    tour.referee.instruct("end", BLUE, {}, Scripted())

    assert tour.referee.game.outcome.winner == RED


@pytest.mark.rule("camp.setup")
def test_a_side_that_concedes_the_campaign_loses_it_whatever_the_score():
    tour = Tour()
    tour.fight(FAILED)

    tour.referee.concede(RED, Scripted())

    assert tour.referee.game.outcome.winner == BLUE
    assert "over" in tour.refused_edit(what="score", points="5")
