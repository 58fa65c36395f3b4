import pytest

from campaign.systems.tomorrows_war.rules import victory
from tests.systems.tomorrows_war.skirmish import (
    BLUE,
    CIVILIAN,
    FIRST_MAN,
    RED,
    Skirmish,
    area,
    stands,
    team,
    volley,
)

CONTACT = {"kind": "contact", "points": 3}
ESCORT = {"kind": "escort", "points": 7}


def envoy(*traits):
    return CIVILIAN | {"name": "Envoy", "traits": list(traits)}


def test_contact_scores_once_and_whoever_has_him_last_brings_him_off():
    blue = [team(10, 36), team(10, 30, envoy(), size=1), team(7, 33), team(40, 40)]
    game = Skirmish(blue, [team(40, 2)], objectives=[CONTACT, ESCORT | {"edges": ["west"]}])
    assert "leave" not in game.choices("action", unit="3")
    game.unopposed("1", "collect")
    assert victory.ledger(game.battle, BLUE) == {"making contact with 1 civilian": 3}

    game.unopposed("3", "move", to="H32")
    game.order("1", "care", care="pass 3")
    game.next_turn()
    game.unopposed("3", "move", to="west 4")
    game.next_turn()
    game.unopposed("3", "leave")
    assert game.scores == (10, 0)


def test_a_hidden_unit_makes_no_contact():
    blue = [team(10, 32, hidden=True), team(10, 30, envoy(), size=1)]
    assert Skirmish(blue, [team(10, 10)], objectives=[CONTACT]).scores == (0, 0)


@pytest.mark.parametrize(("traits", "dice"), [((), "3D8"), (("keeps-up",), "4D8")])
def test_one_who_keeps_up_costs_his_escort_no_firepower(traits, dice):
    game = Skirmish([team(10, 30, envoy(*traits), size=5)], [team(10, 10)])
    game.fire("1", "11", volley(dice, f"{int(dice[0]) + 1}D8"))


def test_a_hit_never_falls_on_one_who_is_invulnerable():
    game = Skirmish([team(10, 30)], [team(10, 10, envoy("invulnerable"), size=5)], reserve=True)
    game.fire("1", "11", volley("4D8", "5D8", hits=1), FIRST_MAN, stands("3D10"))
    assert [figure.name for figure in game.unit("11").figures if figure.down] == ["Man 2"]


def test_one_whose_escort_is_wiped_out_runs_for_cover_away_from_the_enemy():
    huts = area("building", 8, 4, 12, 7), area("building", 13, 12, 16, 15, name="Nearer")
    red = [team(10, 10, envoy("invulnerable", "runs-for-cover"), size=2)]
    game = Skirmish([team(10, 30)], red, *huts, reserve=True)
    game.fire("1", "11", volley("4D8", "2D8", hits=1))
    assert [figure.name for figure in game.unit("11b").figures] == ["Envoy"]
    assert game.unit("11b").at[1] < 8
    assert "Envoy runs from 11 Kite" in game.heard_by(None)


def test_either_side_may_collect_the_unaligned_and_score_for_them():
    blue = [team(40, 40), team(10, 6, envoy("unaligned"), size=1)]
    game = Skirmish(blue, [team(10, 1.5)], objectives=[ESCORT])
    game.end_phase()
    assert "capture" not in game.choices("action", unit="11")
    game.unopposed("11", "collect")
    game.end_phase()
    game.unopposed("11", "move", to="north 2.4")
    assert victory.ledger(game.battle, RED) == {"1 brought to safety": 7}
