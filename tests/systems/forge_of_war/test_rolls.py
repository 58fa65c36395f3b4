"""The dice referee, and the odds."""

import icepool
import pytest

from campaign.refusal import Refused
from campaign.registry import find_roll
from campaign.text import plain
from tests.scripted import Scripted
from tests.systems.forge_of_war.field import SYSTEM, Field, squad
from tests.trial import BLUE


def roll(name, faces, **given):
    return find_roll(name, SYSTEM.id).read(given).rolled(Scripted(), faces)


def test_the_books_missile_by_hand():
    rolled = roll("fire", "4", firer="2 figures, HEAP missile", target="APC", arc="front")

    assert (rolled.facts["light_damage"], rolled.facts["moderate_damage"]) == (2, 0)


def test_the_books_cultists_by_hand():
    given = {"attacker": "13 figures, fv5", "defender": "10 marines", "obstacle": "yes"}

    rolled = roll("melee", "1 2 2 2 2 2 2 2 2 2 2 2 2 8", **given)

    assert "13D10 needing -2" in plain(rolled.lines[0])
    assert rolled.facts["hits"] == 1
    [reply] = rolled.follow_ups
    assert "10D10 needing 8" in plain(roll(reply.roll, "9 " * 10, **reply.given).lines[0])


@pytest.mark.parametrize(("face", "removed"), [("5", 1), ("4", 2)])
def test_the_books_rally_by_hand(face, removed):
    assert roll("rally", face, unit="cv9, 3 markers").facts["removed"] == removed


def test_the_books_shell_by_hand():
    assert roll("deviation", "4 5 3", sv="7", long="yes").facts == {"inches": 2, "hour": 3}


@pytest.mark.parametrize(("face", "passed"), [("7", True), ("8", False)])
def test_an_activation_by_hand(face, passed):
    rolled = roll("activation", face, unit="10 line infantry, 5 lost, 1 marker", cover="hard")

    assert rolled.facts["passed"] is passed


@pytest.mark.parametrize(
    ("armour", "die"),
    [
        (1, icepool.d10 <= 6),
        (11, icepool.map(lambda a, b: a == 1 and b <= 6, icepool.d10, icepool.d10)),
    ],
)
def test_the_odds_are_exact(armour, die):
    given = {"firer": "4 figures, shotgun", "target": f"av{armour}", "range": "6"}

    odds, hits = find_roll("fire", SYSTEM.id).read(given).odds(), 8 @ die

    assert odds.chances == pytest.approx([float(hits.probability(n)) for n in range(9)])


@pytest.mark.parametrize(
    "typed",
    [
        SYSTEM.rolls.example,
        "Alpha: 5 marines, plasma rifle, hiding, 2 lost, elite, grenades",
        "armour, av9, tank cannon, 2 heavy machine guns",
        "12 rioters, unarmed, melee2, attacks2",
        "APC, 2 markers",
    ],
)
def test_a_unit_is_described_in_words_that_read_the_same(typed):
    described = SYSTEM.rolls.describe(typed)

    assert SYSTEM.rolls.describe(described) == described
    assert len(described.split(", ")) == len(typed.split(", "))


@pytest.mark.parametrize(
    ("firer", "told"),
    [
        ("5 wombats", "not understood"),
        ("99 marines", "size cannot be that"),
        ("0 marines", "size cannot be that"),
        ("2 figures, 3 minigun", "too few figures"),
        ("3 figures, 3 lost", "too few figures"),
        ("hiding", "is Hiding"),
        ("unarmed", "no weapon"),
    ],
)
def test_a_unit_that_cannot_be_is_refused(firer, told):
    with pytest.raises(Refused, match=told):
        roll("fire", None, firer=firer, target="marines")


@pytest.mark.rule("shoot")
def test_a_weapon_has_no_dice_beyond_its_range():
    given = {"firer": "2 figures, SMG, 1 light support weapon", "target": "marines", "range": "13"}

    assert find_roll("fire", SYSTEM.id).read(given).odds().chances[-1] == pytest.approx(0.4**3)


def test_the_odds_of_a_shot_on_the_table():
    field = Field([squad(20, 40, 5)], [squad(20, 30)])

    page = field.view(BLUE).menu("odds").page({"unit": "1", "target": "11"})

    assert "5D10: 3.00 hits on average." in map(plain, page.summary)
