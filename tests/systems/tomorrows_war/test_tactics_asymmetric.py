"""The computer among insurgents, militia and crowds."""

import math

import pytest

from campaign import shipped_scenarios
from campaign.players.simulation import simulate
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.rules import irregulars, sight
from tests.systems.tomorrows_war.skirmish import PASSES, Skirmish, area, gunner, team
from tests.systems.tomorrows_war.test_tactics import (
    AWAY,
    SCREEN,
    advice,
    destination,
    site,
    unopposed,
)

LEADER = {"leads": "team"}
REBELS = {"traits": ["irregular", "out-of-contact"]}


def feat(deed, side, points=4):
    return {"kind": "feat", "deed": deed, "side": side, "points": points}


def mob(x, y, **more):
    return {"name": "Crowd", "at": (x, y), **more}


def rebels_to_move(blue, red, *features, **rules):
    game = Skirmish(blue, red, *features, red_side=REBELS, **rules)
    game.end_phase()
    return game


# As Regulars.


def test_it_goes_to_a_hot_spot_and_stands_there_for_a_turn():
    red = REBELS | {"hot_spots": [(30, 34)]}
    game = unopposed([team(24, 42)], feat("hot-spot", "Blue"), red_side=red)

    game.answer("activate", **advice(game))
    game.next_turn("D6: 6")
    game.answer("activate", **advice(game))
    game.next_turn()

    assert game.battle.uprising.hot_spots == []


@pytest.mark.parametrize(("y", "action"), [(36, "disperse"), (28, "move")])
def test_it_disperses_a_mob_once_it_is_in_earshot(y, action):
    game = unopposed([team(24, 40)], feat("dispersed", "Blue"), mobs=[mob(24, y)])

    assert advice(game)["action"] == action


@pytest.mark.parametrize(("x", "fires"), [(26.5, False), (40, True)])
def test_it_does_not_fire_past_a_mob_for_a_small_gain(x, fires):
    blue = [team(24, 40, gunner("SAW"), armour="hard")]
    rules = {"mobs": [mob(x, 30)], "objectives": [feat("civilian", "Red", 10)]}
    game = Skirmish(blue, [team(24, 20)], red_side=REBELS, **rules)
    game.unit("1").turn.rooted = True

    assert ("target" in advice(game)) == fires


@pytest.mark.parametrize(("role", "fires"), [("supporter", False), ("soldier", True)])
def test_it_neither_fires_nor_fires_back_at_a_mixed_mob(role, fires):
    red = team(24, 24, LEADER, {}, {"role": role})
    game = Skirmish(
        [team(24, 42, gunner("SAW"), armour="hard")],
        [red],
        red_side=REBELS,
        objectives=[site("hold", 34, 42), feat("civilian", "Red")],
    )

    order = advice(game)

    assert ("target" in order, order["return"] == "yes") == (fires, fires)


def test_it_keeps_militia_in_touch_with_their_control_unit():
    militia = team(22, 44, LEADER, traits=["irregular"], control="Alpha")
    game = unopposed([team(25, 44), militia], site("hold", 24, 26, 1), turns=6)

    for _ in range(2):
        game.answer("activate", **advice(game))
        assert irregulars.is_supervised(game.battle, game.unit("2"))
    assert min(game.unit(unit).at[1] for unit in "12") < 42


# As insurgents.


def test_a_leader_goes_to_arm_a_mob():
    game = rebels_to_move(
        [team(24, 44)],
        [team(24, 10, LEADER)],
        area("high-wall", 0, 30, 48, 31),
        mobs=[mob(30, 12)],
        objectives=[feat("swayed", "Red")],
    )

    assert advice(game).items() >= {"action": "sway", "target": "Crowd", "mode": "arm"}.items()


@pytest.mark.parametrize(("x", "reacts"), [(24, "none"), (40, "11")])
def test_insurgents_never_fire_past_a_mob(x, reacts):
    red = [team(24, 20, LEADER, gunner("SAW"), size=8)]
    rules = {"mobs": [mob(x, 26)], "objectives": [feat("civilian", "Red", 10)]}
    game = Skirmish([team(24, 32)], red, red_side=REBELS, **rules)
    game.unit("11").turn.activated = True
    game.order("1", "move", to="S 2")

    assert advice(game).get("unit", "none") == reacts


def test_a_hostile_mob_goes_to_taunt_and_keeps_out_of_the_line_of_fire():
    crowd = mob(28, 34, steered_by="Red")
    game = rebels_to_move([team(24, 40)], [team(24, 10, LEADER)], mobs=[crowd], stress=1)

    game.answer("activate", **advice(game))

    assert game.unit("1").harried == ("taunts",)
    assert not sight.at_risk(game.battle, game.unit("11"), game.unit("1"))


def test_a_hostile_mob_gets_out_of_earshot_if_taunts_are_no_use():
    rules = {"mobs": [mob(24, 35, steered_by="Red")], "objectives": [feat("dispersed", "Blue")]}
    game = rebels_to_move([team(24, 40)], [AWAY], SCREEN, **rules)

    assert math.dist(destination(advice(game)), (24, 40)) > 6


def test_it_slips_away_to_a_site_that_is_too_far_to_run_to():
    ground = area("high-wall", 0, 30, 48, 31), area("building", 40, 8, 44, 12)
    flag = site("hold", 42, 10, side="Red")
    game = rebels_to_move([team(24, 44)], [team(4, 10, LEADER)], *ground, objectives=[flag])

    order = advice(game)

    assert order["action"] == "slip"
    assert math.dist(destination(order), (42, 10)) <= 2


def test_of_two_targets_it_fires_at_the_one_on_its_hot_spot():
    red = REBELS | {"hot_spots": [(32, 31)]}
    game = Skirmish(
        [team(16, 30), team(32, 30)],
        [team(24, 16, LEADER, size=9)],
        red_side=red,
        objectives=[feat("hot-spot", "Blue")],
    )
    game.end_phase()

    assert advice(game)["target"] == "2"


@pytest.mark.parametrize(("size", "entry"), [(3, "merge 11"), (9, "hide")])
def test_a_band_with_no_leader_joins_a_leader_who_has_room(size, entry):
    red = REBELS | {"hot_spots": [(24, 2)], "reinforcements": [{"riflemen": 4}] * 11}
    game = Skirmish([team(24, 44)], [team(22, 2, LEADER, size=size)], SCREEN, red_side=red)
    game.end_phase()
    game.answer("activate", "D6: 1 1 1 1", unit="pass")

    assert advice(game)["12.action"] == entry


# What the menus would refuse.


@pytest.mark.parametrize("mark", ["mist", "garbled"])
def test_it_neither_runs_nor_fires_far_in_a_mist_or_without_orders(mark):
    blue = [team(24, 44, gunner("HMG"), armour="hard")]
    game = Skirmish(blue, [team(24, 4)], objectives=[site("hold", 24, 20, 20)])
    marks.add(game.unit("1"), mark)

    order = advice(game)

    if mark == "mist":
        assert "target" not in order
        assert math.dist(destination(order), (24, 44)) <= 6
    else:
        assert "to" not in order


def test_a_unit_that_was_shaken_does_not_attack():
    game = rebels_to_move([team(24, 30, size=1)], [team(24, 25, LEADER, size=9)])
    assert "target" in advice(game)

    game.unit("11").turn.recovering = True

    assert "target" not in advice(game)


def test_irregulars_who_have_fired_do_not_fire_at_a_charge():
    game = Skirmish([team(24, 36)], [team(24, 30, LEADER, size=6)], red_side=REBELS)
    game.unit("11").turn.fired = True
    game.order("1", "charge", PASSES, PASSES, target="11")

    assert advice(game)["reaction"] == "stand"


def test_it_finishes_a_game_by_post_against_itself():
    short = shipped_scenarios()["pump-station"].model_copy(update={"turns": 2})

    totals = simulate(short, 1, 1, ["computer"] * 2, "post")

    assert totals.finished == totals.with_casualties == 1
