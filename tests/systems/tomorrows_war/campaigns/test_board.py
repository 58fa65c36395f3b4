"""Setting out a campaign's battle on the board, reserves, and taking its result back."""

import pytest

from campaign import registry
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.procedures import custody
from campaign.systems.tomorrows_war.rules import missions
from campaign.table import grid
from tests.systems.tomorrows_war.campaigns.tour import (
    ALPHA,
    BRAVO,
    ECHO,
    GUNNER,
    LIEUTENANT,
    RIFLEMAN,
    Engagement,
    Tour,
    briefed,
    total,
)
from tests.systems.tomorrows_war.skirmish import BLUE, RED

OPPOSITE = {"north": "south", "east": "west", "south": "north", "west": "east"}
QUADRANTS = ("north-west", "north-east", "south-east", "south-west")
#: For each mission, the nearest and farthest that it deploys from its own edge of a 36" table.
ZONES = {
    "break-contact": (15, 18),
    "block": (0, 6),
    "overrun": (0, 6),
    "snatch": (0, 6),
    "sweep": (0, 5),
    "consolidate": (15, 18),
}
BLUE_WINS, RED_WINS = "D8: 8 1", "D8: 1 8"


@pytest.fixture(scope="module")
def launched():
    tour = Tour()
    tour.battle(brief=[briefed(command=4)], attach=LIEUTENANT)
    return tour.referee.dump()


@pytest.fixture
def tour(launched):
    tour = Tour()
    tour.referee = registry.load_game(launched)
    return tour


def opened(tour, *dice):
    return Engagement(registry.next_battle(tour.referee), *dice)


def with_the_choice_of_edge(tour):
    battle = opened(tour, BLUE_WINS)
    battle.answer("name-objectives")
    battle.answer("name-objectives", BLUE_WINS)
    return battle


def depth(at, edge):
    return {"north": at[1], "south": 36 - at[1], "west": at[0], "east": 36 - at[0]}[edge]


def square(edge, inches):
    """Return the square whose centre is so far in from an edge."""
    inches = inches if edge in ("north", "west") else 36 - inches
    return grid.reference((1.5, inches) if edge in ("north", "south") else (inches, 1.5))


def send_for(battle, reserve):
    while battle.asking != "activate" or battle.decision.side != BLUE:
        battle.take()
    battle.take(unit="more", extra=reserve)


@pytest.mark.rule("camp.table", "camp.length")
def test_a_generated_battle_is_36_inches_square_and_lasts_5_to_8_turns(tour):
    battle = opened(tour)

    assert (battle.battle.table.width, battle.battle.table.depth) == (36, 36)
    briefing = battle.view(None).briefing[0]
    assert "It lasts 5 to 8 turns. It is played with Fog of War and Combat Stress." in briefing


@pytest.mark.rule("camp.table")
@pytest.mark.parametrize(("dice", "first"), [(BLUE_WINS, BLUE), (f"D8: 4 4; {RED_WINS}", RED)])
def test_the_sides_name_one_objective_in_each_quadrant_by_turns_high_die_first(tour, dice, first):
    battle = opened(tour, dice)
    choices = {quadrant: battle.choices(quadrant) for quadrant in QUADRANTS}
    wishes = [{q: names[index] for q, names in choices.items()} for index in (0, -1)]
    assert wishes[BLUE] != wishes[RED]

    battle.answer("name-objectives", **wishes[BLUE], first="south-east")
    battle.answer("name-objectives", BLUE_WINS, **wishes[RED], first="south-east")

    order = ("south-east", "north-west", "north-east", "south-west")
    named = [wishes[(first + n) % 2][quadrant] for n, quadrant in enumerate(order)]
    assert [site.name for site in battle.battle.objectives] == named
    centres = [site.centre(battle.battle.table) for site in battle.battle.objectives]
    assert len({(x < 18, y < 18) for x, y in centres}) == 4


@pytest.mark.rule("camp.table")
def test_each_side_dices_for_the_edge_with_its_best_troop_quality():
    tour = Tour()
    tour.battle(buy1="specops-team")
    battle = opened(tour, "D10: 9; D8: 8")
    battle.answer("name-objectives")

    battle.answer("name-objectives", "D10: 2; D8: 3")

    assert (battle.asking, battle.referee.waiting_on) == ("choose-edge", (RED,))


@pytest.mark.rule("camp.table", "camp.mission")
@pytest.mark.parametrize("edge", OPPOSITE)
def test_each_mission_deploys_in_its_own_zone_from_any_edge(tour, edge):
    choosing = with_the_choice_of_edge(tour).referee.dump()
    battle = opened(tour)
    for kind, (near, far) in ZONES.items():
        battle.referee = registry.load_game(choosing)
        for side in battle.battle.sides:
            side.mission.kind = kind
        battle.take(to=edge)
        for inches in (near - 0.5, far + 0.5)[near == 0 :]:
            with pytest.raises(Refused, match="outside your zone"):
                battle.page(**{"1.to": square(edge, inches)})

        battle.until("activate")

        state = battle.battle
        for side, own in ((BLUE, edge), (RED, OPPOSITE[edge])):
            corners = sorted(depth(corner, own) for corner in state.sides[side].zone)
            assert (state.sides[side].edge, corners) == (own, [near + 0.5, far - 0.5])
            assert all(near <= depth(unit.at, own) <= far for unit in state.force(side))
            assert len(missions.sites(state, side, far=True)) == 2
        assert not any(one.touches(other) for one in state.force(0) for other in state.force(1))


@pytest.mark.rule("camp.table")
def test_the_insurgents_place_their_hot_spots_between_the_objectives_and_the_edges():
    battle, asked = Tour("insurgency").battle(), []

    while battle.battle.turn == 0:
        asked.append(battle.asking)
        if battle.asking == "place-hot-spots":
            assert battle.referee.waiting_on == (RED,)
            first = grid.reference(battle.battle.uprising.hot_spots[0].at)
            assert "too near" in battle.refusal(**{"2.to": first})
        battle.take()

    assert list(dict.fromkeys(asked)) == [
        *("name-objectives", "place-hot-spots", "choose-edge", "deploy")
    ]


@pytest.mark.rule("camp.table")
def test_each_side_chooses_whether_to_open_with_a_fog_of_war_card(tour):
    battle = opened(tour).until("deploy")

    battle.take(card="yes")
    battle.take()

    assert battle.heard_by(None).count("to open the battle") == 1


@pytest.mark.rule("camp.momentum")
@pytest.mark.parametrize("edge", OPPOSITE)
def test_a_reserve_comes_on_at_its_own_edge_before_the_next_initiative_check(tour, edge):
    battle = with_the_choice_of_edge(tour)
    battle.take(to=edge)
    send_for(battle, "Echo")
    assert "Echo" not in [unit.name for unit in battle.battle.units]

    battle.until_turn(2)

    assert depth(battle.named("Echo").at, edge) <= 1.1
    assert battle.battle.sides[BLUE].momentum == 5
    heard = battle.heard_by(None)
    assert heard.index("Echo") < heard.rindex("Initiative to")
    assert not battle.referee.system.faults(battle.battle)


@pytest.mark.rule("camp.momentum")
def test_a_reserve_can_be_stood_down_and_none_is_offered_that_cannot_be_paid_for(tour):
    battle = opened(tour)
    send_for(battle, "SpecOps squad")
    assert [o.label for o in battle.page(unit="more").answers[-1].field.options] == [
        "Stand down SpecOps squad"
    ]

    send_for(battle, "SpecOps squad")

    assert battle.battle.sides[BLUE].momentum == 7
    assert len(battle.until_turn(2).battle.force(BLUE)) == 5


@pytest.mark.rule("camp.momentum", "camp.fatigue")
@pytest.mark.parametrize("arrives", [True, False])
def test_a_reserve_is_paid_for_and_has_fought_only_if_it_arrived(tour, arrives):
    tour.blue.team(ECHO).fatigue = ["fatigued"]
    battle = opened(tour)
    send_for(battle, "Echo")
    battle.until_turn(1 + arrives).instruct("end", None, winner="points")

    tour.report(battle, *[total(2)] * arrives)

    assert tour.last.sides[BLUE].items == {"Momentum unspent": 7 - 2 * arrives}
    assert tour.blue.team(ECHO).fatigue == ["fatigued", "degraded-defense"] * arrives
    assert tour.blue.soldier("a28").battles == arrives


@pytest.mark.rule("camp.sequence", "camp.vp", "camp.casualty", "camp.develop")
def test_a_battles_casualties_and_deeds_go_through_the_after_action_sequence(tour):
    battle = opened(tour).until_turn(1)
    figures = {f.serial: f for unit in battle.battle.units for f in unit.figures}
    figures[GUNNER].wound, figures[RIFLEMAN].wound = "serious", "light"
    figures[LIEUTENANT].wound = "light"
    battle.battle.deeds = {ALPHA: ["engaged", "hurt"], BRAVO: ["engaged"]}
    battle.instruct("score", None, side="Blue Platoon", points="3")
    battle.instruct("end", None, winner="points")

    tour.report(battle, total(7), "D10: 7")

    assert tour.state.score == battle.scores == (7 + 3 - 1 - 1 - 2, 7)
    assert tour.statuses(GUNNER, RIFLEMAN) == ["recuperating", "fit"]
    assert tour.blue.team(ALPHA).developments == ["defense-1"]
    assert (tour.asking, tour.last.title) == ("begin-turn", battle.battle.title)


@pytest.mark.rule("camp.mission", "camp.vp")
@pytest.mark.parametrize("kind", ZONES)
def test_conceding_before_deployment_does_not_rob_the_enemy_of_its_mission(tour, kind):
    battle = opened(tour)
    battle.battle.sides[BLUE].mission.kind = kind

    battle.concede(RED)
    tour.report(battle)

    assert (tour.state.score, tour.last.winner) == ((22, 7), BLUE)


@pytest.mark.rule("camp.mission")
def test_no_one_has_consolidated_before_there_are_objectives(tour):
    battle = opened(tour)
    battle.battle.sides[BLUE].mission.kind = "consolidate"

    battle.instruct("end", None, winner="points")

    assert battle.scores == (7, 7)


@pytest.mark.rule("camp.vp", "camp.ins-develop")
def test_the_board_keeps_the_insurgents_score_too():
    tour = Tour("insurgency")
    battle = tour.battle().until_turn(1)
    for side, deed in ((BLUE, "dispersed"), (BLUE, "civilian"), (RED, "civilian"), (RED, "swayed")):
        battle.battle.credit(side, deed)
    for figure in battle.named("Jackals").figures[:2]:
        figure.down = 1
    battle.instruct("end", None, "D6: 1 1", winner="points")

    tour.report(battle, "D10: 10")

    # Of the two who fell, only the leader costs a point.
    assert tour.state.score == (7 + 5, 15 + 2 * 5 + 3 - 1)
    assert tour.red.improvements == ["leadership-1"]


@pytest.mark.rule("cas.abandon", "camp.casualty")
def test_an_abandoned_man_is_left_to_the_straggler_table_with_no_roll_for_capture():
    tour = Tour()
    battle = tour.battle().until_turn(1)
    bravo = battle.named("Bravo")
    bravo.figures[-1].wound = "serious"
    custody.send_off(battle.battle, bravo, bravo.figures[-1:], "abandoned")
    battle.concede(RED)

    tour.report(battle, total(3))

    assert tour.statuses(RIFLEMAN) == ["missing"]
