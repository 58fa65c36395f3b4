"""What a campaign has handed out reaches the next battle, by name."""

import pytest

from campaign.systems.tomorrows_war import marks
from tests.systems.tomorrows_war.campaigns.tour import BRAVO, ECHO, RIFLEMAN, Tour
from tests.systems.tomorrows_war.skirmish import BLUE, RED

LOCALS = ("Jackals", "Kestrels", "Lynxes", "Magpies")
CELLS = ("The Faithful", *LOCALS)
#: Loss of Edge would mask the rest.
TEAM_MARKS = {
    "developments": list(marks.DEVELOPMENTS),
    "fatigue": [mark for mark in marks.FATIGUE if mark != "loss-of-edge"],
}


def veterans(team):
    tour = Tour()
    for field, ids in TEAM_MARKS.items():
        setattr(tour.blue.team(team), field, list(ids))
    return tour


def lacking(text):
    names = (marks.MARKS[mark].name for ids in TEAM_MARKS.values() for mark in ids)
    return [name for name in names if f"{name}: " not in text]


def rising(improvements, *dice, **orders):
    tour = Tour("insurgency")
    tour.red.improvements = list(improvements)
    return tour.battle(*dice, **orders)


def ratings(battle):
    return [(battle.named(cell).quality, battle.named(cell).morale) for cell in CELLS]


def supplies(battle, cells=CELLS):
    """Return the Firepower die that each cell's supplies gain or lose it."""
    return [sum(r.dice for r in marks.supplies(battle.named(cell))) for cell in cells]


def having(battle, name):
    return [cell for cell in CELLS if f"{name}: " in battle.card(cell)]


def reinforced(battle):
    """Play on until a band has come, and return it."""
    battle.battle.uprising.automatic = True
    return battle.until("arrive").named("Band")


@pytest.mark.rule("camp.develop", "camp.fatigue")
def test_every_development_and_fatigue_result_goes_into_battle_with_its_own_team():
    battle = veterans(BRAVO).battle()

    assert lacking(battle.card("Bravo")) == []
    assert [unit.name for unit in battle.battle.units if unit.marks] == ["Bravo"]
    battle.until_turn(1)
    assert battle.battle.sides[BLUE].plan_b
    assert "Master of Chaos" in battle.heard_by(None)


@pytest.mark.rule("camp.develop", "camp.fatigue", "camp.momentum")
def test_a_team_that_is_sent_for_brings_them_too():
    battle = veterans(ECHO).battle().until_turn(1)
    while battle.decision.side != BLUE:
        battle.take()

    battle.take(unit="more", extra="Echo")

    # One of them is used up as soon as the team arrives.
    assert lacking(battle.until_turn(2).card("Echo")) == ["Snap Out of It"]
    assert "Snap Out of It" in battle.heard_by(None)


@pytest.mark.rule("camp.develop", "camp.fatigue")
def test_the_sheet_for_a_real_table_explains_them_all():
    tour = veterans(BRAVO)
    tour.begin()

    tour.send()

    assert lacking(tour.prompt(BLUE)) == []
    assert "Firepower 1" not in tour.prompt(RED)


@pytest.mark.rule("camp.fatigue", "camp.special")
def test_loss_of_edge_and_the_point_man_go_into_battle():
    tour = Tour()
    tour.teach(BRAVO, "point-man")
    tour.teach(BRAVO, "loss-of-edge", field="fatigue")

    bravo = tour.battle().named("Bravo")

    assert [figure.serial for figure in bravo.figures if figure.point_man] == [RIFLEMAN]
    assert [mark.name for mark in marks.of(bravo)] == ["Loss of Edge"]


@pytest.mark.rule("camp.ins-develop")
def test_an_insurgency_starts_with_a_tier_1_cell_and_four_local_ones():
    battle = rising([])

    assert ratings(battle) == [(8, 10), *[(6, 8)] * 4]
    assert [battle.named(cell).confidence for cell in CELLS] == ["confident", *["low"] * 4]
    assert supplies(battle) == [0, -1, -1, -1, -1]
    assert len(battle.battle.mobs) == 2


@pytest.mark.rule("camp.setup")
def test_the_five_hot_spots_are_not_on_the_table_until_the_objectives_are_named():
    battle = rising([])
    assert (battle.asking, battle.battle.uprising.hot_spots) == ("name-objectives", [])

    assert len(battle.until("place-hot-spots").battle.uprising.hot_spots) == 5


@pytest.mark.rule("camp.ins-develop")
@pytest.mark.parametrize("quality", [6, 8])
def test_disillusionment_makes_the_locals_shrink_however_good_they_are(quality):
    tour = Tour("insurgency")
    tour.edit(by=RED, what="force", quality=str(quality))
    tour.improve("disillusionment")

    battle = tour.battle()

    assert having(battle, "Disillusionment") == list(LOCALS)
    assert [cell for cell in CELLS if "shrinks" in battle.named(cell).traits] == list(LOCALS)


@pytest.mark.rule("camp.ins-ranks")
@pytest.mark.parametrize(
    ("rank", "dice", "levels"),
    [
        (1, ["D6: 3"], [0, -1, -1, -1, -1]),
        (1, ["D6: 4"], [1, 0, 0, 0, 0]),
        (2, [], [0, 0, 0, 0, 0]),
        (3, ["D6: 4 3 4 1 6"], [1, 0, 1, 0, 1]),
    ],
)
def test_improved_supplies(rank, dice, levels):
    battle = rising([f"supplies-{n}" for n in range(1, rank + 1)], *dice)

    assert supplies(battle) == levels
    assert bool(having(battle, f"Improved Supplies {rank}")) == (dice != ["D6: 3"])


@pytest.mark.rule("camp.ins-ranks")
@pytest.mark.parametrize(
    ("rank", "dice", "cells", "named"),
    [
        (1, ["D6: 4 3 6 1"], [(8, 10), (8, 10), (6, 8), (8, 10), (6, 8)], ["Jackals", "Lynxes"]),
        (2, [], [(8, 10)] * 5, list(LOCALS)),
        (3, ["D6: 4 3 4 1 1"], [(10, 10), (8, 10), (10, 10), (8, 10), (8, 10)], CELLS[:3:2]),
    ],
)
def test_improved_troops(rank, dice, cells, named):
    battle = rising([f"troops-{n}" for n in range(1, rank + 1)], *dice)

    assert ratings(battle) == cells
    assert having(battle, f"Improved Troops {rank}") == list(named)


@pytest.mark.rule("camp.ins-ranks", "camp.ins-special")
def test_what_holds_for_the_whole_insurgency_holds_for_its_reinforcements():
    held = ["tactics-1", "tactics-2", "tactics-3", "supplies-1", "supplies-2", "troops-1"]
    held += ["troops-2", "victory-or-death", "night-stalkers", "disillusionment"]
    battle = rising(held, "D6: 4")
    for_all = ["Improved Tactics 1", "Improved Tactics 2", "Improved Tactics 3"]
    for_all += ["Victory or Death", "Night Stalkers"]
    assert all(having(battle, name) == list(CELLS) for name in for_all)

    band = reinforced(battle)

    for name in (*for_all, "Improved Supplies 2", "Improved Troops 2", "Disillusionment"):
        assert f"{name}: " in battle.card("Band")
    assert (band.quality, band.morale, supplies(battle, ["Band"])) == (8, 10, [0])
    assert {"stealthy", "shrinks"} <= set(band.traits)


@pytest.mark.rule("camp.ins-ranks")
def test_a_windfall_of_supplies_reaches_reinforcements_and_rolls_for_single_cells_do_not():
    battle = rising(["supplies-1", "troops-1"], "D6: 4", "D6: 6 6 6 6")

    band = reinforced(battle)

    assert (band.quality, supplies(battle, ["Band"])) == (6, [0])


@pytest.mark.rule("camp.ins-ranks")
def test_improved_leadership_raises_the_leaders_morale_and_gives_two_abilities():
    battle = rising(["leadership-1", "leadership-2", "leadership-3"])
    uprising = battle.battle.uprising
    uprising.table = tuple(band.model_copy(update={"leader": True}) for band in uprising.table)

    assert [figure.morale for figure in battle.named("Jackals").figures] == [10, 8, 8, 8, 8]
    assert having(battle, "Improved Leadership 1") == list(LOCALS)
    assert battle.battle.sides[RED].powers == ("leadership-2", "leadership-3")
    assert [figure.morale for figure in reinforced(battle).figures[:2]] == [10, 8]


@pytest.mark.rule("camp.ins-special")
@pytest.mark.parametrize(("roll", "night"), [(3, False), (4, True)])
def test_night_stalkers_get_their_night_on_4_or_more(roll, night):
    battle = rising(["night-stalkers"], f"D6: {roll}")

    assert ("It is night." in battle.view(None).briefing[0]) == night
    assert having(battle, "Night Stalkers") == list(CELLS) * night


@pytest.mark.rule("camp.ins-special")
def test_avengers_cow_the_militia_whether_it_starts_or_is_sent_for():
    assert "Avengers: " in rising(["avengers"], buy1="militia").card("Militia")

    battle = rising(["avengers"]).until_turn(1)
    battle.take(unit="more", extra="Local militia")
    battle.until_turn(2)

    assert [u.name for u in battle.battle.units if "avengers" in u.marks] == ["Militia"]


@pytest.mark.rule("camp.ins-special")
def test_the_insurgencys_abilities_are_used_in_the_battle():
    battle = rising(["light-of-the-revolution", "unpredictable", "booby-traps"]).until_turn(2)

    for name in ("Light of the Revolution", "Unpredictable", "Booby Trap Artists"):
        assert name in battle.heard_by(None)


@pytest.mark.rule("camp.ins-ranks", "camp.setup")
def test_a_packs_insurgents_have_the_improvements_too():
    tour = Tour(pack="salt-war")
    tour.improve("troops-1", "troops-2", "tactics-1")

    units = [unit for unit in tour.battle().battle.units if unit.side == RED]

    assert {(unit.quality, "stealthy" in unit.traits) for unit in units} == {(8, True)}


@pytest.mark.rule("camp.ins-ranks")
def test_the_insurgents_sheet_gives_each_cell_as_the_rolls_have_left_it():
    tour = Tour("insurgency")
    tour.improve("supplies-1", "troops-1")
    tour.begin()

    tour.send("D6: 4", "D6: 4 1 1 1")

    assert "Unless noted: D6/D8, low confidence, normal supply, no armour" in tour.prompt(RED)
    assert "Jackals (D8/D10): " in tour.prompt(RED)
    assert "Improved Troops 1 for Kestrels: no (1)." in tour.prompt(RED)
    assert "Jackals" not in tour.prompt(BLUE) + tour.told(BLUE)
