"""What Momentum buys: in the battle, in its score, and on a real table."""

import pytest

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.procedures import custody
from campaign.systems.tomorrows_war.vehicles import Wreck
from campaign.table import grid
from campaign.text import plain
from tests.systems.tomorrows_war.campaigns.tour import (
    ALPHA,
    CHARLIE,
    DELTA,
    IN_DELTA,
    LIEUTENANT,
    Tour,
    briefed,
    total,
)
from tests.systems.tomorrows_war.skirmish import BLUE, RED

pytestmark = pytest.mark.rule("camp.momentum")

RICH = [briefed(momentum=12, command=4)]


def bought(*assets, tour=None, **orders):
    """Return a battle in which Blue, with 12 points and its lieutenant, has bought some assets."""
    buys = {f"buy{number}": asset for number, asset in enumerate(assets, 1)}
    return (tour or Tour()).battle(brief=RICH, attach=LIEUTENANT, **buys, **orders)


def send_for(battle, *reserves, **draft):
    for reserve in reserves:
        while battle.asking != "activate" or battle.decision.side != BLUE:
            battle.take()
        battle.take(unit="more", extra=reserve, **draft)


def on_call(battle):
    return battle.battle.sides[BLUE].backing.support


def the_score(tour, battle, *dice):
    battle.instruct("end", None, winner="points")
    tour.report(battle, *dice)
    return [side.items for side in tour.last.sides]


@pytest.mark.parametrize(
    ("tech", "carrier", "tank", "suits"),
    [
        ("1", "Ox Carrier", "Bull Tank", "early-powered-armour"),
        ("2", "Badger IFV", "Boar Tank", "powered-armour"),
        ("3", "Wraith Grav Carrier", "Spectre Grav Tank", "advanced-powered-armour"),
    ],
)
def test_vehicles_and_suits_are_of_the_platoons_tech_level(tech, carrier, tank, suits):
    tour = Tour()
    tour.edit(what="force", tech=tech)
    tour.edit(what="assets", asset="tank", cost="0")

    battle = bought("apc", "powered-team", "tank", tour=tour)

    assert [battle.named(name).hull.name for name in ("Carrier", "Tank")] == [carrier, tank]
    assert marks.has(battle.named("Ironsides"), suits)
    assert {battle.named(name).tech.weapons for name in ("Tank", "Ironsides")} == {int(tech)}


@pytest.mark.parametrize("edge", ["north", "east"])
def test_a_tank_deploys_facing_the_enemy_and_takes_orders(edge):
    battle = bought("tank").until("choose-edge")
    mine = battle.decision.side == BLUE
    battle.take(to=edge)
    send_for(battle.until_turn(1), "Sniper team")

    tank = battle.named("Tank")
    assert tank.facing == (grid.COMPASS[edge] + 180 * mine) % 360
    assert "move" in battle.choices("action", unit=tank.id)


def test_a_sniper_team_starts_hidden_and_the_rest_of_the_platoon_does_not():
    battle = bought("snipers").until_turn(1)

    assert [unit.name for unit in battle.battle.force(BLUE) if unit.hidden] == ["Snipers"]
    assert battle.named("Snipers").id not in battle.known_to(RED)


def test_a_transport_usually_starts_with_the_last_two_teams_aboard():
    battle = bought("apc").until_turn(1)

    riders = battle.battle.passengers(battle.named("Carrier"))
    assert [(unit.name, unit.position) for unit in riders] == [("Charlie", None), ("Delta", None)]


def test_only_those_who_fit_and_have_no_other_ride_are_offered_a_seat():
    tour = Tour()
    tour.begin(*RICH)
    buys = {"buy1": "apc", "buy2": "truck", "buy3": "specops-team"}

    # Alpha and Charlie are five strong, and the carrier has nine seats.
    assert tour.choices("apc2", **buys, apc1=ALPHA) == [DELTA, "a11", "specops-team", "none"]
    seated = buys | {"apc1": ALPHA, "apc2": "specops-team"}
    assert tour.choices("truck1", **seated) == [DELTA, CHARLIE, "a11", "none"]
    assert "Aboard the Carrier: Alpha and SpecOps fireteam." in tour.page(**seated).summary


@pytest.mark.parametrize("pack", [None, "salt-war"])
def test_a_helo_lands_its_passengers_on_turn_1_where_its_side_chose_in_secret(pack):
    tour = Tour(pack=pack)
    brief = [briefed(None if pack else 3, 12)]
    battle = tour.battle(brief=brief, buy1="helo", helo1=DELTA, helo2="none")
    battle.until("pick-landing-zones").events = []
    helo = battle.named("Helo").id
    square = battle.page().answers[0].field.options[-1]
    battle.take(**{f"{helo}.to": square.key})
    assert square.label not in battle.heard_by(RED)
    assert helo not in battle.known_to(RED)

    battle.until_turn(1)

    assert f"Helo comes in to land at {square.label}" in plain(battle.heard_by(RED))
    assert battle.named("Delta").touches(battle.named("Helo"))


def test_a_helo_cannot_land_in_cover():
    battle = bought("helo").until("pick-landing-zones")
    state = battle.battle
    thicket = state.objectives[0].centre(state.table)

    said = battle.refusal(**{f"{battle.named('Helo').id}.to": grid.reference(thicket)})

    assert "no room to land" in said


def test_a_helos_crew_is_no_part_of_the_force_that_a_mission_counts():
    assert bought("helo").battle.sides[BLUE].mission.strength == 5 + 4 + 5 + 4 + 1


@pytest.mark.parametrize(
    ("asset", "mission", "dice", "radius"),
    [
        ("mortars", "artillery", 3, 3),
        ("artillery", "artillery", 8, 6),
        ("vtol", "strafe", 5, 0),
        ("fixed-wing", "pgm", 8, 4),
        ("gunship", "pylon", 6, 8),
        ("interface-strike", "interface", 12, 6),
    ],
)
def test_fire_support_is_on_call_and_the_first_team_can_ask_for_it(asset, mission, dice, radius):
    battle = bought(asset).until_turn(1)
    while battle.asking != "activate" or battle.decision.side != BLUE:
        battle.take()
    alpha, anvil = battle.named("Alpha"), battle.named("Anvil")
    custody.stand(battle.battle, anvil, grid.heading(alpha.at, 90, 2.5))

    battle.take(unit=alpha.id, action="call", target=anvil.id)
    battle.take(unit="none")

    [support] = on_call(battle)
    assert (support.mission, support.blast.ap, support.blast.radius) == (mission, dice, radius)
    assert support.asked == 1
    assert marks.has(battle.named("Alpha"), "air-controller") == (mission != "artillery")


def test_an_aircraft_that_is_sent_for_is_on_call_from_the_next_turn_with_its_controller():
    battle = bought().until_turn(1)
    send_for(battle, "Fixed-wing support")
    assert not on_call(battle)

    battle.until_turn(2)

    assert [support.name for support in on_call(battle)] == ["Fixed-wing support"]
    assert marks.has(battle.named("Alpha"), "air-controller")
    assert battle.battle.sides[BLUE].momentum == 12 - 8


def test_a_force_and_its_transport_are_bought_apart_and_come_on_together():
    battle = bought().until_turn(1)
    send_for(battle, "Echo", "IFV or APC", "Local militia")

    battle.until_turn(2)

    carrier = battle.named("Carrier")
    assert [unit.name for unit in battle.battle.passengers(carrier)] == ["Echo"]
    assert carrier.position
    assert battle.named("Militia").position
    assert battle.battle.sides[BLUE].momentum == 12 - 2 - 6 - 2
    assert not battle.referee.system.faults(battle.battle)


def test_a_helo_that_is_sent_for_lands_those_who_were_sent_for_with_it():
    battle = bought().until_turn(1)
    send_for(battle, "SpecOps fireteam", "Transport helo")

    battle.until_turn(2)

    assert "landed" in battle.named("Helo").marks
    assert battle.named("Wraith").touches(battle.named("Helo"))


def lose(battle, name, state):
    unit = battle.named(name)
    if state in marks.MARKS:
        marks.add(unit, state)
        return
    down = state == "shot down"
    wreck = Wreck(id=unit.id, name=name, side=BLUE, hull=unit.hull, position=None)
    wreck.position, wreck.state = (None, "wrecked") if down else (unit.at, state)
    battle.battle.wrecks.append(wreck)
    unit.hull = None


@pytest.mark.rule("camp.vp")
@pytest.mark.parametrize(
    ("state", "points"),
    [
        ("half-speed", {}),
        ("immobilized", {"1 enemy AFV disabled": 3}),
        ("main-gun-out", {"1 enemy AFV disabled": 3}),
        ("abandoned", {"1 enemy AFV disabled": 3}),
        ("wrecked", {"1 enemy AFV disabled": 3}),
        ("burning", {"1 enemy AFV destroyed": 5}),
        ("shot down", {"1 enemy AFV destroyed": 5}),
    ],
)
def test_regulars_score_for_an_afv_and_nothing_for_a_soft_skin(state, points):
    tour = Tour()
    battle = bought("tank", "truck", tour=tour, truck1="none").until_turn(1)
    lose(battle, "Tank", state)
    lose(battle, "Truck", "burning")

    assert the_score(tour, battle)[RED] == {"Momentum unspent": 7} | points


@pytest.mark.rule("camp.vp")
def test_insurgents_score_5_for_any_vehicle_disabled_and_7_for_one_destroyed():
    tour = Tour("insurgency")
    battle = bought("tank", "truck", tour=tour, truck1="none").until_turn(1)
    lose(battle, "Tank", "wrecked")
    lose(battle, "Truck", "burning")

    items = the_score(tour, battle, "D10: 2")[RED]

    assert (items["1 enemy vehicle disabled"], items["1 enemy vehicle destroyed"]) == (5, 7)


@pytest.mark.rule("camp.vp", "camp.casualty", "camp.develop")
def test_crews_cost_what_other_troops_do_and_wounded_passengers_are_accompanied():
    tour = Tour()
    battle = bought("apc", tour=tour).until_turn(1)
    crew = battle.named("Carrier").figures
    crew[0].wound = "light"
    custody.kill(battle.battle, battle.named("Carrier"), crew[2:])
    battle.named("Delta").figures[-1].wound = "serious"

    # An 8 would make him fit if he had been evacuated, and only the platoon's own man rolls.
    items = the_score(tour, battle, total(8))[BLUE]

    assert (items["2 wounded"], items["1 killed"]) == (-2, -2)
    assert tour.statuses(*IN_DELTA) == ["fit", "fit", "fit", "recuperating"]
    assert [tour.blue.soldier(soldier).battles for soldier in IN_DELTA] == [1] * 4


@pytest.mark.rule("camp.force")
def test_the_sheet_for_a_real_table_gives_the_numbers_of_what_was_bought_and_what_still_can_be():
    tour = Tour()
    tour.begin(*RICH)

    tour.send(buy1="tank", buy2="mortars")

    sheet = tour.prompt()
    assert "Boar Tank: heavy, tracked, TL2; front 4D12, side 3D12, rear 3D10, deck 2D8" in sheet
    assert "heavy rail gun AP:3/AT:5(H)" in sheet
    assert 'Light mortars on call: AP:3, 3" radius, on D8.' in sheet
    assert "For 2: Echo, Foxtrot, Local militia, Sniper team." in sheet
    assert f"Delta, {tour.name(LIEUTENANT)}, Tank and Light mortars." in sheet
    assert "Boar" not in tour.prompt(RED)


@pytest.mark.rule("camp.vp")
def test_the_record_of_a_real_table_asks_unprompted_after_a_vehicle_and_its_crew():
    tour = Tour()
    record = {"destroyed-0": "1", "attached-dead-0": "2", "attached-accompanied-0": "1"}

    tour.fight(record, brief=RICH, buy1="tank")

    blue, red = (side.items for side in tour.last.sides)
    assert blue == {"mission achieved": 15, "1 wounded": -1, "2 killed": -4, "Momentum unspent": 4}
    assert red["1 enemy AFV destroyed"] == 5


@pytest.mark.rule("camp.force", "camp.ins-special")
def test_a_platoons_local_scout_goes_with_its_first_team_and_is_tested_by_the_revolution():
    tour = Tour("insurgency")
    tour.edit(what="force", scout="yes")
    tour.improve("light-of-the-revolution")
    battle = tour.battle()
    assert marks.has(battle.named("Alpha"), "indigenous-scout")

    heard = battle.until_turn(1).heard_by(None)

    assert "the scout of 1 Alpha" in heard
    assert "the interpreter of 1 Alpha" in heard
