"""Checks, tests and campaign tables, rolled by themselves."""

import pytest

from campaign.refusal import Refused
from tests.systems.tomorrows_war.rolls.tray import roll, told


@pytest.mark.rule("react.test")
@pytest.mark.parametrize(
    ("actor", "reactor", "dice", "first"),
    [
        ("D8", "D6", "5 6", "reactor"),
        ("D8", "6", "5 5", "actor"),
        ("D8", "D6", "2 3", "actor"),
        ("D8", "D6 overwatch", "2 3", "reactor"),
        ("D8 running", "D6", "5 5", "reactor"),
        ("Bull Tank, D8", "D6", "5 5", "reactor"),
        ("Bull Tank, D8, unbuttoned", "D6", "5 5", "actor"),
        ("Bull Tank, D8, unbuttoned, running", "D6", "5 5", "reactor"),
    ],
)
def test_the_reactor_needs_four_or_more_and_the_higher_roll(actor, reactor, dice, first):
    assert roll("reaction", dice, actor=actor, reactor=reactor).facts["first"] == first


@pytest.mark.rule("overwatch.interrupt")
@pytest.mark.parametrize(
    ("actor", "reactor", "dice", "first"),
    [
        ("D8", "D8 overwatch", "5 4", "reactor"),
        ("D8", "D8 overwatch", "3 1", "reactor"),
        ("D8", "D8 overwatch", "6 4", "actor"),
        ("D8 overwatch", "D8", "4 5", "actor"),
    ],
)
def test_a_unit_on_overwatch_adds_one_and_has_the_initiative_in_a_tie(actor, reactor, dice, first):
    assert roll("reaction", dice, actor=actor, reactor=reactor).facts["first"] == first


@pytest.mark.rule("dice.check")
@pytest.mark.parametrize(
    ("dice", "more", "passed"),
    [
        ("4", {}, True),
        ("4", {"modifier": -1}, False),
        ("5 5", {"against": "d6"}, False),
        ("5 4", {"against": "d6"}, True),
    ],
)
def test_a_check_needs_four_and_if_opposed_more_than_the_enemy(dice, more, passed):
    assert roll("check", dice, quality="d8", **more).facts["passed"] is passed


@pytest.mark.rule("init.dice", "init.winner", "ex.init-red", "ex.init-blue")
def test_both_initiative_pools_are_worked_out():
    red = {"quality": "D8", "units": 6, "armoured": 3, "held": True, "bonus": 1}
    blue = {"enemy_quality": "D6", "enemy_units": 10, "enemy_armoured": 6}

    text = told("initiative", "4 " * 7 + "1; " + "4 " * 8 + "1 1 1", **red, **blue)

    assert ("8D8" in text, "11D6" in text) == (True, True)
    assert text.endswith("7 to 8: initiative to the enemy.")


@pytest.mark.rule("init.winner")
@pytest.mark.parametrize(
    ("held", "dice", "winner"), [({}, "4 4", None), ({"held": False}, "4 4 1", "enemy")]
)
def test_a_tie_goes_to_whoever_held_it(held, dice, winner):
    even = {"quality": "D8", "units": 2, "enemy_quality": "D8", "enemy_units": 2}

    assert roll("initiative", dice, **even, **held).facts["winner"] == winner


@pytest.mark.rule("morale.check", "morale.pull-back", "irr.morale")
@pytest.mark.parametrize(
    ("dice", "more", "result"),
    [
        ("4 4 4 3", {}, "stands"),
        ("4 4 3 3", {}, "is Pinned"),
        ("4 4 3 3", {"pinned": True}, "must Pull Back"),
        ("4 4 3 3", {"suppression": True}, "is Suppressed"),
        ("4 4 3 3", {"irregular": True}, "is Shaken"),
    ],
)
def test_a_unit_stands_only_with_more_successes_than_failures(dice, more, result):
    assert told("morale", dice, pool="4d8", **more).endswith(f"the unit {result}.")


@pytest.mark.rule("morale.pull-back", "irr.morale")
@pytest.mark.parametrize(
    ("unit", "said"),
    [
        ("2 D8/D10, pinned", "2D10 (2 figures): 4 3 → the unit must Pull Back."),
        ("2 D6/D6, irregular", "2D6 (2 figures): 4 3 → the unit breaks, and is gone."),
    ],
)
def test_a_morale_check_goes_by_what_is_said_of_a_unit(unit, said):
    assert told("morale", "4 3", pool=unit) == said


@pytest.mark.rule("cas.first-aid", "cas.advanced", "ex.aid-dead")
def test_first_aid_is_read_from_the_table_for_a_medic_or_for_none():
    alone, helped = (roll("firstaid", "1 2 3 4 5 6", casualties=6, medic=m) for m in (False, True))

    assert alone.facts["wounds"] == ["dead", "serious", "serious", "light", "light", "none"]
    assert helped.facts["wounds"] == ["dead", "serious", "light", "light", "none", "none"]
    assert [offer.roll for offer in roll("firstaid", "1 6", casualties=2).follow_ups] == ["check"]


@pytest.mark.rule("camp.casualty", "camp.develop", "camp.pools", "camp.ins-develop", "camp.mission")
@pytest.mark.parametrize(
    ("table", "dice", "result"),
    [
        ("mission", "3", "Over Run"),
        ("momentum", "6 3", "9 Momentum Points"),
        ("evacuated", "1 2", "very seriously injured"),
        ("evacuated", "4 4", "not seriously injured"),
        ("accompanied", "4 4", "incapacitated"),
        ("straggler", "1 2", "is missing"),
        ("straggler", "3 3", "taken prisoner"),
        ("straggler", "4 5, 4 4", "incapacitated"),
        ("straggler", "5 5, 4 4", "not seriously injured"),
        ("development", "5", "nothing new"),
        ("development", "6", "next rank of Firepower"),
        ("development", "1, 1 1", "Combat Fatigue: Degraded Defense"),
        ("fatigue", "2 2", "Degraded Firepower"),
        ("return to duty", "4", "returns to duty"),
        ("replacement pool", "3, 6", "a Lifer, D10/D10"),
        ("replacement", "2", "a Raw Recruit, D6/D8"),
        ("insurgency", "1", "Disillusionment"),
    ],
)
def test_the_campaign_tables(table, dice, result):
    assert result in told("table", dice, table=table, quality="D8")


def test_a_table_that_might_need_a_quality_die_asks_for_it_whatever_is_rolled():
    with pytest.raises(Refused, match="Give quality"):
        roll("table", "5", table="development")
