"""Rolls for a real table, the odds, and scenario files."""

from fractions import Fraction

import pytest

from campaign import registry
from campaign.refusal import Refused
from campaign.text import plain
from tests.scripted import scripted
from tests.systems.dirtside.field import SYSTEM, Field, chits, hulk, tanks


def roll(name, *dice, **given):
    with scripted(*dice) as script:
        return registry.find_roll(name, "dirtside").read(given).rolled(script)


def odds(**given):
    return registry.find_roll("fire", "dirtside").read(given).odds()


def test_a_hit_offers_its_chits():
    shot = {"firer": "battle tank", "target": "size 4, armour 4", "range": "26", "cover": "soft"}

    hit = roll("fire", "D8: 7", "D6: 2 6", **shot)
    [offer] = hit.follow_ups
    drawn = roll(offer.roll, chits("G2 Y3 R1"), **offer.given)

    assert (hit.facts, drawn.facts) == (
        {"hits": 1, "destroyed": None, "damaged": None},
        {"destroyed": False, "damaged": True},
    )


def test_small_arms_draw_at_once():
    rolled = roll("fire", chits("Y2 Y3 R1"), firer="APSW team", target="powered team")

    assert rolled.facts["destroyed"]


@pytest.mark.parametrize(
    ("firer", "target", "far", "working"),
    [
        ("GMS/H, superior", "armour 3", "20", "D10 (superior guidance)"),
        ("GMS team, enhanced", "armour 3", "20", "D8 (enhanced guidance)"),
        ("rifle team", "armour 3", "4", "2 chits (red+yellow) v front armour 3"),
        ("battle tank", "militia, GMS", "12", "3 chits (red+yellow, in the open) v 3 to kill"),
    ],
)
def test_a_typed_firer_uses_the_weapon_that_suits_its_target(firer, target, far, working):
    assert working in odds(firer=firer, target=target, range=far).working[0]


@pytest.mark.parametrize(
    ("firer", "target", "drawn"),
    [("specialist team", "line team", "G2 G2"), ("heavy tank", "armour 3", "R2 Y2")],
)
def test_in_an_assault_a_specialist_draws_two_chits_and_so_does_a_tank(firer, target, drawn):
    assert roll("chits", chits(drawn), firer=firer, target=target, assault="yes").facts["destroyed"]


def test_the_odds_of_the_books_confidence_test():
    test = registry.find_roll("confidence", "dirtside").read({"unit": "regular 2", "threat": "1"})

    assert test.odds().chances == [5 / 8, 2 / 8, 1 / 8]


def test_the_tests_and_the_interception():
    assert roll("confidence", "D8: 1", unit="regular 2").facts == {"passed": False, "drop": 2}
    assert roll("firefight", "D6: 3", unit="regular 2", teams="5", under_fire="yes").facts == {
        "teams": 3
    }
    assert roll("intercept", "D6: 4 3 3 3", ads="enhanced", missiles="2").facts == {"stopped": 1}


def test_the_odds_of_a_one_chit_gun_are_those_worked_by_hand():
    """A D8 beats a D8 28 times in 64. Red 2s and 3s and the BOOMs kill: 30 chits of 119."""
    found = odds(firer="RFAC/1, enhanced", target="armour 1", range="10")

    assert found.chances[1] == pytest.approx(float(Fraction(28, 64) * Fraction(30, 119)))


def test_the_odds_of_rifles_are_those_worked_by_hand():
    """Two reds make 4: a 3 with any of the 20 1s or 15 2s, two 3s, or two 2s."""
    found = odds(firer="rifle team", target="line team", range="6", cover="soft")

    assert found.chances[1] == pytest.approx((10 * 35 + 45 + 105) / (119 * 118 / 2))


def test_the_odds_menu_explains_each_shot_of_a_volley():
    field = Field([tanks(10.5, 60.5, 2, weapons=["RFAC/1"])], [hulk(10.5, 50.5, armour=1)])

    summary = list(map(plain, field.view(0).menu("odds").page({}).summary))

    assert f"{1 - (1 - 28 / 64 * 30 / 119) ** 2:.2f} elements destroyed" in summary[1]
    assert "D8 (enhanced, medium) v D8 (signature 3), then 1 chit (red)" in summary[2]


@pytest.mark.parametrize(
    ("given", "why"),
    [
        ({"firer": "HKP/9"}, "not a weapon"),
        ({"firer": "f\N{LATIN SMALL LETTER DOTLESS I}xed HKP/3"}, "not a weapon"),
        ({"firer": "superior HKP/3"}, "fire control"),
        ({"firer": "2x GMS/L"}, "is no gun"),
        ({"firer": "HKP/1"}, "no HKP/1"),
        ({"firer": "banana"}, "not understood"),
        ({"firer": "size 9"}, "size cannot be that"),
        ({"firer": "rifle team, armour 3"}, "mixes a team"),
        ({"firer": "rifle team, HKP/3"}, "no weapon"),
        ({"firer": "HKP/3", "range": "43"}, "no shot"),
    ],
)
def test_a_bad_roll_is_refused(given, why):
    with pytest.raises(Refused, match=why):
        roll("fire", target="battle tank", **given)


@pytest.mark.parametrize(
    ("old", "new", "why"),
    [
        ('"3 heavy tank"', '"3 hevy tank"', "heavy tank"),
        ('"2 rifle", "APSW"', '"2 sniper", "APSW"', "a kind of team"),
        ('["2 gunship"]', '["gunship", "APC"]', "mixes VTOLs"),
        ('["2 gunship"]', "[]", "has 0 elements"),
        ("dummies = [", "dummies = [[1, 1], ", "3 dummies for 4 hidden units"),
        ('defender = "Wardens"', 'defender = "Expedition"', "draws no objective markers"),
        ('defender = "Wardens"', 'defender = "Nobody"', "a side"),
        ("turns = 7", 'vehicles = [{ name = "X", weapons = ["HVC/1"] }]', "no HVC/1"),
        ("turns = 7", "house = { objective_markers = [1, 1, 1] }", "not 5 objective markers"),
        ('terrain = "swamp"', 'going = "slow"', "no use for going"),
    ],
)
def test_a_bad_scenario_is_refused_with_its_cause(old, new, why):
    file = SYSTEM.shipped()["sluice-line"].decode()
    assert old in file

    with pytest.raises(Refused, match=why):
        registry.parse_scenario(file.replace(old, new).encode())
