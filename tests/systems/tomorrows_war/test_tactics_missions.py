"""The computer with a secret mission, and against one."""

import math

import pytest

from campaign.systems.tomorrows_war.missions import BRIEFS, Mission
from campaign.systems.tomorrows_war.rules import missions
from tests.systems.tomorrows_war.skirmish import BLUE, Skirmish, area, team
from tests.systems.tomorrows_war.test_tactics import advice, destination, play_blue, site

CORNERS = {"North Gate": (14, 14), "Mast": (36, 16), "Well": (14, 34), "Shrine": (36, 34)}
LANDMARKS = [site("landmark", *at, 0, name, within=3) for name, at in CORNERS.items()]
#: Red, where it can see nothing and is near nothing.
DEN, ASLEEP = area("dense-woods", 40, 0, 48, 8), team(47, 1)


def on_a_mission(kind, blue, red=ASLEEP, **rules):
    game = Skirmish(blue, [red], DEN, objectives=LANDMARKS, **{"turns": 8} | rules)
    game.battle.scored_by = "missions"
    game.battle.sides[BLUE].mission = kind and Mission(kind=kind, strength=4 * len(blue))
    return game


@pytest.mark.parametrize("kind", BRIEFS)
def test_it_achieves_each_mission_if_left_alone(kind):
    y = 26 if BRIEFS[kind].depth is None else 43
    game = on_a_mission(kind, [team(18, y), team(26, y)], turns=5)

    play_blue(game)

    assert game.battle.debriefing.sides[BLUE].achieved


def test_in_a_raid_one_unit_waits_by_the_way_out():
    game = on_a_mission("snatch", [team(14, 30), team(26, 44)])

    while game.battle.sides[BLUE].mission.contact is None:
        order = advice(game) if game.decision.side == BLUE else game.decision.default
        game.answer(game.asking, **order)

    assert game.unit("2").at[1] >= 42


def test_it_denies_the_objective_that_the_enemy_has_gone_to():
    wall = area("high-wall", 16, 20, 17, 48, name="Screen")
    game = Skirmish([team(26, 34)], [team(14, 34)], wall, objectives=LANDMARKS, turns=1)
    game.battle.scored_by = "missions"

    assert math.dist(destination(advice(game)), CORNERS["Well"]) <= missions.DENIES


def test_its_answer_is_the_same_whatever_the_enemys_mission():
    orders = []
    for kind in ("block", "consolidate"):
        game = on_a_mission(None, [team(24, 40)])
        game.battle.sides[1].mission = Mission(kind=kind, strength=4)
        orders.append(advice(game))

    assert orders[0] == orders[1]
    assert "to" in orders[0]
