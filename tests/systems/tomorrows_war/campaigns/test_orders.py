"""The starting forces, the campaign turn, Momentum, and the pack."""

import pytest

from campaign.refusal import Refused
from tests.systems.tomorrows_war.campaigns.tour import (
    ALPHA,
    BRAVO,
    CHARLIE,
    DELTA,
    ECHO,
    FIRST_FOUR,
    FOXTROT,
    LIEUTENANT,
    MEDIC,
    RIFLEMAN,
    SERGEANT,
    Tour,
    briefed,
    losses,
    total,
)
from tests.systems.tomorrows_war.skirmish import BLUE, RED

FIRETEAMS = (ALPHA, BRAVO, CHARLIE, DELTA, ECHO, FOXTROT)


def planning(where="table", **brief):
    tour = Tour()
    tour.begin(briefed(**brief), where=where)
    return tour


def exhaust(platoon, teams):
    for team in teams:
        platoon.team(team).fatigue = ["degraded-morale"] * 3


@pytest.mark.rule("camp.force")
def test_a_platoon_starts_trained_and_confident_with_d10_morale_and_two_positive_leaders():
    for platoon in Tour().state.forces:
        assert {(s.quality, s.morale) for s in platoon.soldiers} == {(8, 10)}
        assert (platoon.confidence, platoon.supply) == ("confident", "normal")
        rated = {s.role: s.rating for s in platoon.soldiers if s.rating}
        assert rated == {"platoon leader": 1, "platoon sergeant": 1}


@pytest.mark.rule("camp.force")
@pytest.mark.parametrize(("roll", "rating"), [(1, -1), (2, -1), (3, 1), (4, 1), (5, 1), (6, 2)])
def test_each_leader_down_to_a_squads_may_roll_once_and_on_a_6_gets_a_rating(roll, rating):
    tour = Tour()

    tour.edit("D6: 5 1", f"D6: 6 {roll}", "D6: 5 5", what="leaders")

    leaders = (LIEUTENANT, SERGEANT, "a6", "a17", "a28")
    assert [tour.blue.soldier(s).rating for s in leaders] == [1, 1, rating, 0, 0]
    assert tour.refused_edit(what="leaders")


@pytest.mark.rule("camp.sequence")
def test_a_turn_runs_from_the_mission_through_orders_and_the_battle_to_the_next_turn():
    tour, stages = Tour(), []

    for stage in (tour.begin, tour.send, lambda: tour.answer("await-table"), tour.enter):
        stages.append((tour.asking, tour.referee.waiting_on, tour.referee.either))
        stage()
    stages.append((tour.asking, tour.referee.waiting_on, tour.referee.either))
    tour.answer("confirm-result")

    assert stages == [
        ("begin-turn", (BLUE, RED), True),
        ("issue-orders", (BLUE, RED), False),
        ("await-table", (BLUE, RED), True),
        ("record", (BLUE,), False),
        ("confirm-result", (RED,), False),
    ]
    assert (tour.asking, tour.state.turn) == ("begin-turn", 2)


@pytest.mark.rule("camp.sequence")
def test_after_a_battle_come_casualties_then_development_and_then_the_pools():
    tour = Tour()
    tour.edit(soldier="a10", status="recuperating")

    tour.fight(losses({RIFLEMAN: "evacuated"}) | {"hurt-0": DELTA}, total(8), "D10: 6", "D8: 4")

    told = tour.told()
    assert told.index("victory") < told.index("injured") < told.index("gains") < told.index("duty")


@pytest.mark.rule("camp.sequence", "camp.momentum", "camp.mission")
def test_an_insurgency_has_no_mission_no_momentum_and_no_orders_to_give():
    tour = Tour("insurgency")

    tour.answer("begin-turn", briefed())

    assert tour.referee.waiting_on == (BLUE,)
    assert (tour.state.current.orders[RED].mission, tour.state.current.orders[RED].momentum) == (
        None,
        0,
    )


@pytest.mark.rule("camp.mission")
@pytest.mark.parametrize(
    ("roll", "title"),
    [
        (1, "Breaking Contact"),
        (2, "Blocking Positions"),
        (3, "Over Run"),
        (4, "Snatch and Grab"),
        (5, "Sweep and Clear"),
        (6, "Consolidate"),
    ],
)
def test_a_d6_gives_a_platoon_its_mission(roll, title):
    assert f"Your secret mission is {title}." in planning(mission=roll).prompt()


@pytest.mark.rule("camp.table")
@pytest.mark.parametrize(
    ("roll", "parties"),
    [
        (3, []),
        (4, [LIEUTENANT, SERGEANT, MEDIC]),
        (5, [LIEUTENANT, SERGEANT, MEDIC]),
        (6, ["a2-a4", "a3-a4", LIEUTENANT, SERGEANT, MEDIC]),
    ],
)
def test_an_officer_or_a_medic_comes_on_4_or_5_and_both_on_a_6(roll, parties):
    assert planning(command=roll).choices("attach") == [*parties, "none"]


@pytest.mark.rule("camp.sequence", "camp.momentum")
def test_two_squads_go_out_free_and_no_fewer():
    tour = planning()

    assert (len(tour.page().order.teams), tour.page().order.spent) == (4, 0)
    for teams in ("a5+a11+a16", f"{FIRST_FOUR}+{ECHO}"):
        with pytest.raises(Refused, match="takes 4"):
            tour.page(teams=teams)


@pytest.mark.rule("camp.momentum")
def test_each_asset_costs_what_the_book_says():
    tour = planning(momentum=12)
    costs = {
        2: ("snipers", "mortars", ECHO),
        3: ("truck", "specops-team"),
        6: ("apc", "specops-squad", "helo", "powered-team"),
        8: ("tank", "vtol", "artillery", "fixed-wing"),
        10: ("gunship",),
        12: ("interface-strike",),
    }

    for cost, assets in costs.items():
        assert {tour.page(buy1=asset).order.spent for asset in assets} == {cost}


@pytest.mark.rule("camp.momentum")
def test_a_squad_costs_5_where_that_is_less_than_its_teams():
    tour = planning()
    assert f"squad-{ECHO}" not in tour.choices("buy1")

    tour.edit(what="assets", asset="own-team", cost="3")
    orders = tour.page(buy1=f"squad-{ECHO}").order

    assert (orders.teams, orders.spent) == (list(FIRETEAMS), 5)


@pytest.mark.rule("camp.momentum")
def test_nothing_is_sold_twice_or_for_more_than_is_left():
    tour = planning(momentum=5)

    assert tour.choices("buy2", buy1="truck") == [
        *("none", ECHO, FOXTROT, "militia", "snipers", "mortars")
    ]
    assert "snipers" not in tour.choices("buy2", buy1="snipers")


@pytest.mark.rule("camp.momentum")
def test_the_board_offers_all_that_a_real_table_does():
    offers = [planning(venue, momentum=12).choices("buy1") for venue in ("board", "table")]

    assert offers[0] == offers[1]
    assert len(offers[0]) == 3 + 15


@pytest.mark.rule("camp.momentum", "camp.table")
def test_what_is_bought_starts_the_battle_and_the_rest_is_in_reserve():
    battle = Tour().battle(brief=[briefed(momentum=9, command=6)], buy1=ECHO, buy2="specops-team")

    force = battle.battle.sides[BLUE]
    units = [unit.name for unit in battle.battle.units if unit.side == BLUE]
    assert units == ["Alpha", "Bravo", "Charlie", "Delta", "Echo", "Command", "Wraith"]
    assert [figure.serial for figure in battle.named("Command").figures] == [LIEUTENANT, MEDIC]
    assert force.momentum == 4
    assert [(r.name, r.cost) for r in force.reserves] == [
        *[("Foxtrot", 2), ("Local militia", 2), ("Sniper team", 2), ("Light mortars", 2)],
        ("Soft-skin transport", 3),
    ]


@pytest.mark.rule("camp.table")
def test_a_real_table_is_diced_for_with_each_sides_best_die_and_nothing_is_generated():
    tour = planning()
    tour.answer("issue-orders", buy1="specops-team")

    tour.answer("issue-orders", "D10: 9; D8: 8", "D10: 3; D8: 3; D10: 1; D8: 2", "D10: 5; D8: 4")

    for side in (BLUE, RED):
        assert "Blue Platoon names the first objective" in tour.prompt(side)
        assert "Red Platoon picks an edge" in tour.prompt(side)
        assert "Blue Platoon deploys first" in tour.prompt(side)


@pytest.mark.rule("camp.sequence")
def test_a_platoon_with_fewer_than_four_teams_sends_what_it_has():
    tour = Tour()
    exhaust(tour.blue, FIRETEAMS[1:])

    battle = tour.battle(teams=ALPHA)

    assert [unit.name for unit in battle.battle.units if unit.side == BLUE] == ["Alpha"]


@pytest.mark.rule("camp.sequence", "camp.fatigue")
@pytest.mark.parametrize("where", ["board", "table"])
def test_a_platoon_that_can_field_no_one_forfeits_the_turn_and_rests(where):
    tour = Tour()
    exhaust(tour.blue, FIRETEAMS)

    tour.begin(where=where)
    tour.answer("issue-orders", by=RED, buy1="militia")

    assert (tour.last.winner, tour.state.score) == (RED, (0, 22))
    assert (tour.asking, len(tour.blue.fireteams)) == ("begin-turn", 6)


@pytest.mark.rule("camp.sequence", "camp.ins-develop")
def test_an_insurgency_grows_on_a_forfeit():
    tour = Tour("insurgency")
    exhaust(tour.blue, FIRETEAMS)

    tour.answer("begin-turn", briefed(), "D10: 8")

    assert (tour.state.score, tour.red.improvements) == ((0, 15), ["tactics-1"])


@pytest.mark.rule("camp.sequence")
def test_two_platoons_that_can_field_no_one_draw():
    tour = Tour()
    exhaust(tour.blue, FIRETEAMS)
    exhaust(tour.red, [team.replace("a", "b") for team in FIRETEAMS])

    tour.begin()

    assert (tour.last.winner, tour.state.score) == (None, (0, 0))


@pytest.mark.rule("camp.setup", "camp.vp")
def test_a_pack_is_played_in_order_for_its_scenarios_points_and_the_momentum_left():
    tour = Tour(pack="salt-war")

    for _ in range(3):
        tour.fight({"score-0": "9", "score-1": "5", "momentum-0": "2"})

    assert [t.title for t in tour.state.history] == ["Market Day", "Salt Road", "Pump Station"]
    assert (tour.state.score, tour.last.margin) == ((3 * 14, 3 * 5), "victory")
    assert tour.state.complete


@pytest.mark.rule("camp.setup")
def test_a_packs_battles_are_fought_by_the_platoon_as_the_last_one_left_it():
    tour = Tour(pack="salt-war")
    tour.fight(losses({RIFLEMAN: "dead"}) | {"hurt-0": ALPHA}, "D10: 6")

    for title, dice in (("Salt Road", ["D6: 3"]), ("Pump Station", [])):
        battle = tour.battle(buy1=ECHO).until_turn(1)
        assert battle.battle.title == title
        assert "Firepower 1" in battle.card("Alpha")
        assert tour.name(RIFLEMAN) not in battle.card("Bravo")
        assert battle.named("Echo").position
        reserve = battle.battle.sides[BLUE].reserves[0].units[0]
        assert reserve.stress == (2 if title == "Pump Station" else 0)
        battle.concede(RED)
        tour.report(battle, *dice)

        assert (tour.last.winner, tour.last.sides[BLUE].items["Momentum unspent"]) == (BLUE, 5)


@pytest.mark.rule("camp.setup")
def test_past_the_end_of_a_pack_the_missions_are_rolled():
    tour = Tour(pack="salt-war")
    for _ in range(3):
        tour.fight()

    tour.begin(briefed(mission=5), end="more")

    assert "Sweep and Clear" in tour.prompt()


@pytest.mark.rule("camp.setup")
def test_a_pack_has_its_own_name_length_and_scoring():
    tour = Tour(pack="salt-war", turns=9)

    assert (tour.state.name, tour.state.length) == ("The Salt War", 3)
    assert tour.state.names == ("Relief Column", "Salt Brethren")
    assert tour.battle().battle.scored_by == "objectives-and-momentum"


@pytest.mark.rule("camp.setup")
def test_a_packs_militia_is_supervised_even_when_the_team_that_it_followed_stays_behind():
    tour = Tour(pack="salt-war")
    tour.fight()
    for team in ("a22", "a27", "a33"):
        tour.edit(what="remove-team", team=team)

    battle = tour.battle(teams="a5+a11+a16")

    assert battle.named("Town Watch").control == battle.named("Alpha").id


@pytest.mark.rule("camp.sequence")
def test_after_the_last_turn_the_players_are_told_so_and_closing_it_names_the_winner():
    tour = Tour(turns=1)
    tour.fight({"mission-1": "no"})
    assert "That was the last turn." in tour.told()

    tour.answer("begin-turn")

    assert tour.referee.game.outcome.winner == BLUE


@pytest.mark.rule("camp.force")
@pytest.mark.parametrize(
    ("roll", "who"), [(3, "no one"), (4, "a leader or the medic"), (6, "a leader and the medic")]
)
def test_the_orders_say_whom_headquarters_can_send(roll, who):
    tour = Tour()
    tour.begin(briefed(command=roll))

    assert f"Headquarters can send {who} (D6: {roll})." in tour.prompt()
