"""Editing a campaign, at each stage of a turn."""

import pytest

from campaign import registry
from tests.scripted import Scripted
from tests.systems.tomorrows_war.campaigns.tour import (
    ALPHA,
    BRAVO,
    COMMAND,
    ECHO,
    FOXTROT,
    GUNNER,
    RIFLEMAN,
    Tour,
    briefed,
    losses,
)
from tests.systems.tomorrows_war.skirmish import BLUE, RED

#: Each edit, and how to see that it has been made.
NAMES = [
    ({"soldier": GUNNER, "name": "Pvt Quill"}, lambda t: t.name(GUNNER) == "Pvt Quill"),
    ({"team": BRAVO, "name": "Bears"}, lambda t: t.blue.team(BRAVO).name == "Bears"),
    ({"team": BRAVO, "player": "Ann"}, lambda t: t.blue.team(BRAVO).player == "Ann"),
    ({"team": BRAVO, "squad": "none"}, lambda t: t.blue.team(BRAVO).squad == ""),
    ({"what": "force", "name": "Rangers"}, lambda t: t.referee.game.sides[BLUE] == "Rangers"),
    ({"what": "force", "internal": "A mule"}, lambda t: t.blue.internal == "A mule"),
    ({"what": "campaign", "name": "Thaw"}, lambda t: t.referee.game.title == "Thaw"),
    ({"what": "campaign", "setting": "Mars"}, lambda t: t.state.setting == "Mars"),
    ({"what": "campaign", "length": "9"}, lambda t: t.state.length == 9),
    ({"what": "score", "points": "-4"}, lambda t: t.state.amendments[-1].points == -4),
]
SOLDIER = {"team": ALPHA, "role": "medic", "weapon": "RPG", "quality": 10, "morale": 6}
SOLDIER |= {"rating": -1, "status": "recuperating"}
FORCE = {"confidence": "high", "supply": "poor", "armour": "hard", "tech": 3}
SUBSTANCE = [
    *(
        (
            {"soldier": GUNNER, field: str(value)},
            lambda t, field=field, value=value: getattr(t.blue.soldier(GUNNER), field) == value,
        )
        for field, value in SOLDIER.items()
    ),
    *(
        (
            {"what": "force", field: str(value)},
            lambda t, field=field, value=value: getattr(t.blue, field) == value,
        )
        for field, value in FORCE.items()
    ),
    ({"team": ECHO, "add-developments": "hard"}, lambda t: t.blue.team(ECHO).developments),
    ({"team": ECHO, "add-fatigue": "fatigued"}, lambda t: t.blue.team(ECHO).fatigue),
    ({"team": ECHO, "drop-fatigue": "fatigued"}, lambda t: not t.blue.team(ECHO).fatigue),
    ({"what": "assets", "asset": "tank", "cost": "3"}, lambda t: t.blue.assets["tank"] == 3),
    ({"what": "assets", "asset": "helo", "cost": "none"}, lambda t: "helo" not in t.blue.assets),
    ({"what": "add-soldier", "team": ECHO}, lambda t: t.blue.soldiers[-1].team == ECHO),
    ({"what": "add-team", "name": "Golf"}, lambda t: t.blue.fireteams[-1].name == "Golf"),
    ({"what": "remove-soldier", "soldier": "a28"}, lambda t: len(t.blue.soldiers) == 34),
    ({"what": "remove-team", "team": FOXTROT}, lambda t: len(t.blue.soldiers) == 30),
]
#: The way through a turn on a real table, and then through a correction of it.
STAGES = {
    "between turns": lambda t: t.begin(),
    "orders": lambda t: t.send(),
    "at the table": lambda t: t.answer("await-table"),
    "recording": lambda t: t.enter({"dice": "ours"}),
    "confirming": lambda t: t.answer("confirm-result"),
    "rolling": lambda t: roll_the_least(t),
    "after the battle": lambda t: t.edit(what="result"),
    "correcting": lambda t: t.answer("record", **{"mission-0": "no"}),
    "confirming a correction": lambda t: t.answer("confirm-result"),
}
AWAY = ("at the table", "recording", "confirming", "rolling")


def roll_the_least(tour):
    page = tour.referee.view(BLUE).decision.page({}, choose=lambda field: field.options[0].key)
    tour.answer("roll-by-hand", **page.draft)


def edit_everything(tour, *, away):
    for draft, made in NAMES + ([] if away else SUBSTANCE):
        tour.events = tour.referee.instruct("edit", BLUE, draft, Scripted())
        assert made(tour), draft
        assert "Edited by" in tour.told(RED)
    for draft, _ in SUBSTANCE if away else ():
        assert tour.refused_edit(**draft)
    tour.referee = registry.load_game(tour.referee.dump())


@pytest.mark.rule("camp.force", "camp.setup")
@pytest.mark.parametrize("stage", STAGES)
def test_anything_is_edited_in_public_but_only_names_and_terms_while_the_troops_are_away(stage):
    tour = Tour()

    for now, go_on in STAGES.items():
        if now == stage:
            edit_everything(tour, away=stage in AWAY)
        go_on(tour)

    assert (tour.state.score, tour.state.turn) == ((7 - 4, 22), 2)
    assert (tour.name(GUNNER), tour.referee.game.sides[BLUE]) == ("Pvt Quill", "Rangers")
    assert tour.blue.soldier(GUNNER).weapon == ("SAW" if stage in AWAY else "RPG")


@pytest.mark.rule("camp.force")
def test_a_soldier_who_is_renamed_during_a_battle_on_the_board_still_gets_its_result():
    tour = Tour()
    battle = tour.battle().until_turn(1)
    edit_everything(tour, away=True)
    battle.named("Bravo").figures[1].wound = "light"
    battle.concede(RED)

    tour.report(battle)

    assert "Lightly wounded." in tour.log(soldier="Pvt Quill")


@pytest.mark.rule("camp.force", "camp.momentum")
def test_only_an_edit_that_spoils_orders_has_them_given_again_and_with_the_same_rolls():
    tour = Tour()
    tour.begin(briefed(mission=5, momentum=9))
    tour.answer("issue-orders", by=BLUE, buy1=ECHO, teams="a5+a11+a16+a22")

    tour.edit(soldier=GUNNER, name="Pvt Quill")
    tour.edit(by=RED, what="add-team", name="Golf")
    assert tour.referee.waiting_on == (RED,)
    tour.edit(what="remove-team", team=ECHO)

    assert tour.referee.waiting_on == (BLUE, RED)
    assert "must be given again" in tour.told(BLUE)
    assert "Sweep and Clear" in tour.prompt()
    assert "9 Momentum Points" in tour.prompt()


@pytest.mark.rule("camp.sequence")
def test_the_venue_can_be_changed_until_the_orders_are_in():
    tour = Tour()
    tour.begin(briefed(momentum=8))
    tour.answer("issue-orders", by=BLUE, buy1="tank")

    tour.edit(by=RED, what="venue")
    assert tour.referee.waiting_on == (BLUE, RED)
    tour.send()

    assert tour.referee.engagement.state.sides[BLUE].momentum == 8
    assert tour.refused_edit(what="venue")


@pytest.mark.rule("camp.force")
def test_the_platoons_ratings_pass_to_everyone_without_dice_of_his_own_and_into_battle():
    tour = Tour()
    tour.edit(soldier=GUNNER, quality="6")

    tour.edit(what="force", quality="10", morale="12", confidence="high", supply="abundant")

    bravo = tour.battle().named("Bravo")
    assert [(f.quality, f.morale) for f in bravo.figures] == [(10, 12), (6, 12), (10, 12), (10, 12)]
    assert (bravo.confidence, bravo.supply) == ("high", "abundant")


@pytest.mark.rule("camp.force")
@pytest.mark.parametrize(("typed", "rating"), [("+2", 2), ("2", 2), ("-2", -2)])
def test_a_leadership_rating_is_typed_with_its_sign(typed, rating):
    tour = Tour()

    tour.edit(soldier="a6", rating=typed)

    assert tour.blue.soldier("a6").rating == rating


@pytest.mark.rule("camp.ins-log")
def test_an_insurgency_edits_its_ratings_and_improvements_and_has_no_roster():
    tour = Tour("insurgency")
    tour.improve("avengers", "tactics-1")

    tour.edit(by=RED, what="force", level="2", quality="12", **{"drop-improvements": "avengers"})

    battle = tour.battle()
    assert (battle.battle.insurgency_level, tour.red.improvements) == (2, ["tactics-1"])
    assert battle.named("The Faithful").quality == 12
    assert tour.refused_edit(by=RED, what="soldier")


@pytest.mark.rule("camp.special")
def test_the_point_man_comes_and_goes_with_the_development():
    tour = Tour()
    tour.teach(BRAVO, "point-man")
    assert tour.blue.soldier(RIFLEMAN).point_man

    tour.edit(team=BRAVO, **{"drop-developments": "point-man"})

    assert not tour.blue.soldier(RIFLEMAN).point_man


@pytest.mark.rule("camp.pools")
@pytest.mark.parametrize(
    "draft",
    [{"what": "remove-soldier", "soldier": GUNNER}, {"what": "remove-team", "team": BRAVO}],
)
def test_the_fallen_stay_on_the_roll_when_their_place_is_done_away_with(draft):
    tour = Tour()
    tour.fight(losses({GUNNER: "dead"}))

    tour.edit(**draft)
    tour.fight(teams="a5+a16+a22+a27")

    assert tour.name(GUNNER) in tour.log(page="fallen")
    assert "Killed in action." in tour.log(soldier=GUNNER)


@pytest.mark.rule("camp.force")
def test_a_platoon_keeps_a_fireteam_and_names_that_can_be_told_apart():
    tour = Tour()
    assert "in use" in tour.refused_edit(team=BRAVO, name="ALPHA")
    assert "in use" in tour.refused_edit(what="force", name="red platoon")
    assert "in use" in tour.refused_edit(soldier=GUNNER, name=tour.name(RIFLEMAN))
    tour.edit(team=ALPHA, name="team 1")
    tour.edit(what="add-team")
    assert tour.blue.teams[-1].name == "Team 2"

    for team in [team.id for team in tour.blue.teams if team.id not in (COMMAND, BRAVO)]:
        tour.edit(what="remove-team", team=team)

    assert "at least one fireteam" in tour.refused_edit(what="remove-team", team=BRAVO)
