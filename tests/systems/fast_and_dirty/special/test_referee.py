"""The dice referee, and the odds."""

import icepool
import pytest

from campaign import registry
from campaign.refusal import Refused
from campaign.text import plain
from tests.systems.fast_and_dirty.field import (
    SYSTEM,
    Field,
    rolled,
    squad,
    vehicle,
)
from tests.trial import BLUE

ROLLS = registry.rolls(SYSTEM.id)


@pytest.mark.rule("fire-effect", "hits")
def test_the_fire_roll_follows_the_books_example():
    roll = rolled("fire", "3 5, 6 1, 1 6", firer="8 conscript, 2 SAW", target="6", cover="soft")

    assert "= 11, at 4 a hit → 2 hits" in plain(roll.lines[0])
    assert roll.facts["casualties"] == 1


@pytest.mark.rule("vehicle-damage")
@pytest.mark.parametrize(
    ("arc", "dice", "destroyed"), [("front", "3, 3, 2", False), ("side", "3, 3, 2 2", True)]
)
def test_the_fire_roll_meets_a_vehicles_facing(arc, dice, destroyed):
    roll = rolled("fire", dice, firer="light rail gun", target="MBT", arc=arc)

    assert roll.facts["destroyed"] == destroyed


def test_a_typed_unit_can_have_the_values_of_a_printed_chart():
    roll = rolled("fire", "1 1, 1 1", firer="6, damage 4", target="6, armour 4")

    assert roll.facts["casualties"] == 1


@pytest.mark.rule("assault")
def test_the_assault_roll_follows_the_books_example():
    dice = "3 5, 2 4, 3 3 3 2 2 2, 5 4 4 4 4 4 4 4"

    roll = rolled("assault", dice, attacker="6 regular, heavy armour", defender="8 conscript")

    assert roll.facts == {
        "winner": "attacker",
        "losses": {"attacker": 1, "defender": 3},
        "destroyed": False,
    }


@pytest.mark.rule("morale", "quality-test", "artillery")
@pytest.mark.parametrize(
    ("name", "dice", "given", "facts"),
    [
        ("morale", "3 2 2", {"unit": "regular"}, {"successes": 1}),
        ("morale", "3 2", {"unit": "regular", "vehicle_near": "yes"}, {"successes": 2}),
        ("morale", "3 2", {"unit": "regular", "fort": "trenches"}, {"successes": 2}),
        ("test", "5 4", {"rating": "marginal", "size": "2"}, {"successes": 1}),
        ("artillery", "4 4 1, 4 3, 5, 12", {"caller": "6"}, {"successes": 2, "inches": 5}),
        ("artillery", "4 3 1", {"caller": "6"}, {"successes": 1, "inches": None}),
    ],
)
def test_the_rolls_for_tests(name, dice, given, facts):
    assert rolled(name, dice, **given).facts == facts


@pytest.mark.parametrize(
    ("firer", "said"),
    [
        ("6 wizards", "not understood"),
        ("2, 2 SAW", "too many weapons"),
        ("99", "Count from 1 to 24"),
        ("6, pinned", "is Pinned"),
        ("APC, Brave", "not for that kind"),
        ("4, 4 lost", "too few figures"),
    ],
)
def test_a_unit_that_will_not_do_is_refused(firer, said):
    with pytest.raises(Refused, match=said):
        rolled("fire", "1", firer=firer, target="6")


@pytest.mark.parametrize(
    "typed",
    [SYSTEM.rolls.example, "MBT, heavy cannon, ECM, armour 8", "3 elite, light mortar, 1 lost"],
)
def test_a_unit_is_described_in_words_that_read_the_same(typed):
    described = SYSTEM.rolls.describe(typed)

    assert SYSTEM.rolls.describe(described) == described


def expected_losses():
    """Six Conscripts, at light armour in the open."""
    tells = icepool.d6 + 2 >= icepool.d6 + 1
    losses = ((icepool.d6.highest(2) + 2) // 3) @ tells.map({True: 1, False: 0})
    return [float(losses.probability(count)) for count in range(3)]


def test_the_odds_of_fire_are_exact():
    odds = ROLLS["fire"].read({"firer": "6", "target": "6"}).odds()

    assert odds.chances == pytest.approx(expected_losses())


def test_the_odds_menu_gives_fire_and_an_assault_or_says_why_not():
    field = Field([squad(30, 40)], [squad(30, 30), vehicle(40, 30)])

    def said(target):
        return plain(
            " ".join(field.view(BLUE).menu("odds").page({"unit": "1", "target": target}).summary)
        )

    assert f"0 · {expected_losses()[0]:.1%}" in said("11")
    assert "In an assault" in said("11")
    assert "no anti-tank weapon" in said("12")


@pytest.mark.parametrize(
    ("firer", "target", "saves", "share"),
    [
        ("6", "6", "Save", 4 / 6),
        ("missile launcher", "APC", "Reactive Armour", 3 / 6),
        ("missile launcher", "APC", "Reactive Armour, Energy Screen", 3 / 6 * 4 / 6),
        ("light rail gun", "APC", "Reactive Armour", 1),
    ],
)
def test_the_odds_allow_for_saves(firer, target, saves, share):
    def mean(target):
        chances = ROLLS["fire"].read({"firer": firer, "target": target}).odds().chances
        return sum(count * chance for count, chance in enumerate(chances))

    assert mean(f"{target}, {saves}") == pytest.approx(share * mean(target))
