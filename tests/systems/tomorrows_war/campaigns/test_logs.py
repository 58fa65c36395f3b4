"""The Regular Platoon Log, the Insurgency Log, and the other pages."""

import csv

import pytest

from tests.systems.tomorrows_war.campaigns.tour import (
    ALPHA,
    GRENADIER,
    GUNNER,
    RIFLEMAN,
    Tour,
    losses,
    total,
)
from tests.systems.tomorrows_war.skirmish import BLUE, RED

RATINGS = ["Troop Quality", "Morale", "Confidence", "Supply Quality"]
TERMS = ["Campaign", "No. of turns", "Turn no.", "Setting", "Force"]
HEAD = [*TERMS, *RATINGS, "Internal assets", "Available assets"]
FOOT = ["Victory Points", "Return to Duty Pool", "Replacement Pool"]


@pytest.fixture(scope="module")
def tour():
    tour = Tour("insurgency", name="Thaw", setting="Mars", turns=4)
    lost = losses({GUNNER: "evacuated", GRENADIER: "evacuated", RIFLEMAN: "dead"})
    record = lost | {"hurt-0": ALPHA, "mission-0": "no"}
    tour.fight(record, total(6), total(4), "D10: 6", "D10: 8")
    return tour


@pytest.mark.rule("camp.platoon-log")
def test_the_platoon_log_has_every_box_of_the_books_sheet(tour):
    sheet = tour.sheet(BLUE)
    head, foot = dict(sheet.head), dict(sheet.foot)

    assert (sheet.title, list(head), list(foot)) == ("Regular Platoon Log", HEAD, FOOT)
    assert list(head.values())[:9] == [
        *("Thaw", "4", "2", "Mars", "First Platoon", "D8", "D10", "Confident", "Normal")
    ]
    assert "For 8: Tank," in head["Available assets"]
    assert list(foot.values()) == [
        "3",
        f"1: {tour.name(GUNNER)}",
        f"2: {tour.name(GRENADIER)} and {tour.name(RIFLEMAN)}",
    ]


@pytest.mark.rule("camp.platoon-log")
def test_it_lists_each_team_with_its_advancements_and_each_soldier_with_his_pool(tour):
    sheet = tour.sheet(BLUE)
    _, alpha, bravo, *_ = sheet.bands

    assert sheet.columns == ("Role", "Name", "Ret. to duty", "Replace?")
    assert (alpha.title, alpha.notes) == ("Alpha · 1st Squad", (("Advancements", "Firepower 1"),))
    assert [row.cells for row in bravo.rows[1:]] == [
        ("Gunner, SAW", tour.name(GUNNER), "Recuperating", ""),
        ("Gunner, grenade launcher", tour.name(GRENADIER), "", "In hospital"),
        ("Rifleman", tour.name(RIFLEMAN), "", "Killed"),
    ]


@pytest.mark.rule("camp.ins-log")
def test_the_insurgency_log_has_every_box_and_each_advancement_with_its_type(tour):
    sheet = tour.sheet(RED)
    head, foot = dict(sheet.head), dict(sheet.foot)

    assert (sheet.title, list(head), list(foot)) == ("Insurgency Log", HEAD, FOOT)
    assert list(head.values())[4:9] == ["The Resistance", "D6", "D8", "Low", "Poor"]
    assert foot["Victory Points"] == "15"
    assert sheet.columns == ("Advancement", "Type", "Description")
    assert [row.cells for row in sheet.bands[0].rows] == [
        ("Improved Tactics 1", "Tactics", "Every unit is Stealthy.")
    ]


@pytest.mark.rule("camp.ins-log")
def test_a_packs_insurgency_has_what_its_scenarios_give_it():
    assert "Tier 1" not in Tour(pack="salt-war").log(RED)


@pytest.mark.rule("camp.platoon-log", "camp.points")
def test_the_history_the_score_the_fallen_and_a_service_record_tell_of_the_turn(tour):
    history = tour.log(page="history")

    for line in ("2 wounded · -2", "1 killed · -2", "Momentum unspent · +7", "Mission: Over Run"):
        assert line in history
    assert "A decisive victory to The Resistance" in history
    assert [line.values for line in tour.sheet(page="score").chart] == [(3,), (15,)]
    assert f"{tour.name(RIFLEMAN)} · Rifleman · Killed · Turn 1" in tour.log(page="fallen")
    assert "Turn 1 · Alpha gained Firepower 1." in tour.log(soldier="a6")


def test_the_exported_history_names_the_mission_and_counts_no_insurgent_casualties(tour):
    file = tour.referee.export()["history.csv"].decode("utf-8-sig")
    ours, theirs = csv.DictReader(file.splitlines())

    assert (ours["Mission"], ours["Margin"], ours["Killed"]) == ("Over Run", "decisive", "1")
    assert (theirs["Mission"], theirs["Outcome"], theirs["Killed"]) == ("", "won", "")


def test_the_chart_and_the_exported_history_put_an_edit_to_the_score_in_the_same_turn():
    tour = Tour()
    tour.fight()
    tour.edit(what="score", points="5")
    tour.fight()

    rows = csv.DictReader(tour.referee.export()["history.csv"].decode().splitlines())

    assert tour.sheet(page="score").chart[BLUE].values == (27, 49)
    assert [row["Score"] for row in rows][::2] == ["27", "49"]
