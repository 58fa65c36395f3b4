"""One volley on someone else's table, and its odds."""

import re

import icepool
import pytest

from campaign.refusal import Refused
from tests.systems.tomorrows_war.rolls.tray import pools, read, roll, told

FOUR = {"figures": 4, "quality": "D8", "targets": 4, "target_quality": "D8"}


@pytest.mark.rule("fire.match", "ex.attack")
def test_the_dice_are_paired_and_what_is_not_stopped_is_a_casualty():
    text = told("fire", "10,9,7,5,4,3,1,1, 8,5,4,4,3,2", firepower="8d10", defense="6d8")

    assert text.endswith("Stopped: 7 by 8, 5 by 5, 4 by 4. Through: 10, 9. 2 casualties.")


@pytest.mark.rule("fire.power", "def.cover", "def.in-cover", "ex.attack")
def test_the_pools_are_built_and_show_their_reasons():
    firer = {"figures": 5, "quality": "d10", "weapons": "SAW, grenade launcher", "range": 9}
    target = {"targets": 4, "target_quality": "D8", "cover": "solid", "in_cover": True}

    lines = told("fire", "1 " * 14, **firer, **target).splitlines()

    assert "8D10 (5 figures, +1 SAW, +1 grenade launcher, +1 Optimum Range)" in lines[0]
    assert "6D8 (4 figures, +1 Solid Cover, +1 In Cover)" in lines[1]


@pytest.mark.rule("fire.power", "unit.supply", "unit.tech", "def.armour", "def.basic")
@pytest.mark.parametrize(
    ("said", "firepower", "defense"),
    [
        ({}, 4, 4),
        ({"range": 8}, 5, 4),
        ({"range": 9}, 4, 4),
        ({"cover": "exposed"}, 5, 4),
        ({"cover": "fortified"}, 4, 7),
        ({"armour": "hard"}, 4, 6),
        ({"supply": "poor"}, 3, 3),
        ({"supply": "abundant"}, 5, 4),
        ({"tech": 3, "target_tech": 1, "armour": "light"}, 6, 5),
        ({"tech": 2, "target_tech": 3, "armour": "light"}, 4, 6),
        ({"movement": "rapid"}, 3, 3),
        ({"target_movement": "rapid"}, 5, 4),
        ({"weapons": "GPMG"}, 6, 4),
        ({"weapons": "Med. AP:2", "movement": "tactical"}, 5, 4),
        ({"weapons": "2x SAW"}, 6, 4),
        ({"volleys": 2}, 2, 2),
        ({"suppress": True}, 2, 2),
        ({"modifier": -1, "defense_modifier": 2}, 3, 5),
    ],
)
def test_each_option_changes_the_dice_as_the_book_says(said, firepower, defense):
    assert pools(**FOUR, **said) == f"{firepower}D8 against {defense}D8"


@pytest.mark.rule("fire.cap", "ex.cap")
def test_a_free_bonus_comes_before_the_cap_and_a_penalty_after_it():
    many = {"figures": 18, "quality": "D6", "defense": "1d6"}

    assert pools(**many, modifier=2, supply="poor") == "9D6 against 1D6"
    assert pools(**many, modifier=-2) == "8D6 against 1D6"


def test_a_pool_is_final_unless_more_is_said_of_its_side():
    assert pools(firepower="12d8", defense="4d6+1d10", modifier=1) == "13D8 against 4D6+1D10"
    assert pools(firepower="3d8", defense="6d8", cover="solid") == "3D8 against 4D8"


def test_what_a_final_pool_leaves_out_is_said_and_weapons_add_up():
    text = told("fire", "1, 1", firepower="1d8", defense="1 D8/D8, exposed, running, TL3")

    assert "not counted: target Exposed, target running and Tech Level." in text
    assert pools(firepower="4 D8/D10, SAW", weapons="RPG", defense="d6") == "7D8 against 1D6"


@pytest.mark.rule("ex.overkill")
def test_no_more_fall_than_there_are():
    rolled = roll("fire", "8 8 8 8 8 8, 1 1 1 1", firepower="6d8", targets=4, target_quality="d8")

    assert rolled.facts["casualties"] == 4
    assert [offer.roll for offer in rolled.follow_ups] == ["firstaid", "firstaid"]


@pytest.mark.rule("morale.trigger", "fire.suppress")
def test_morale_is_offered_for_casualties_or_for_suppression_and_not_otherwise():
    shot = FOUR | {"target_quality": "D8/D10"}

    hit = roll("fire", "8 1 1 1, 1 1 1 1", **shot).follow_ups[0]
    [cowed] = roll("fire", "4 1 1 1 1, 8 1 1 1", **shot, weapons="LMG").follow_ups

    assert (hit.given["pool"], hit.given["suppression"]) == ("3D10", "False")
    assert (cowed.given["pool"], cowed.given["suppression"]) == ("4D10", "True")
    assert not roll("fire", "4 1 1 1, 8 1 1 1", **shot).follow_ups


@pytest.mark.parametrize(
    ("given", "dice", "said"),
    [
        ({"firepower": "8d10"}, "", "defense is not known"),
        ({"figures": 4, "defense": "2d6"}, "", "firepower is not known"),
        ({"firepower": "8", "defense": "2d6"}, "", "In firepower: “8” is not a pool"),
        ({"firepower": "2d6+3", "defense": "2d6"}, "", "a number besides its dice"),
        ({"firepower": "31d6", "defense": "2d6"}, "", "up to 30 dice"),
        ({"firepower": "d6+d8", "defense": "d6", "range": 3}, "", "cannot be built on"),
        (FOUR | {"quality": "d7"}, "", "never rated D7"),
        (FOUR | {"weapons": "GMPG"}, "", "Did you mean GPMG"),
        (FOUR | {"weapons": "5 SAW"}, "", "more support weapons than figures"),
        (FOUR | {"volleys": 4}, "", "nothing to roll"),
        (FOUR, "1 2 3 4 5", "run out after 5, at Defense, 4D8"),
        (FOUR, "1 2 3 4 5 6 7 8 1", "takes 8 dice, not 9"),
        (FOUR, "1 2 9 4 5 6 7 8", "Die 3 shows 9, but it is a D8"),
        (FOUR, "1 2 3, 4 5 6 7 8", "Firepower is 4D8, but its dice stop after 3"),
        (FOUR | {"firepower": "8d10"}, "", "gives the firepower twice"),
        (FOUR, "1 2 x", "“x” is not the face"),
    ],
)
def test_a_mistake_is_named(given, dice, said):
    with pytest.raises(Refused, match=re.escape(said)):
        roll("fire", dice, **given)


@pytest.mark.rule("fire.match")
@pytest.mark.parametrize(
    ("attack", "defence"), [([10] * 8, [8] * 6), ([8, 8, 10], [6, 6, 12]), ([6] * 3, [])]
)
def test_the_odds_are_those_that_icepool_finds(attack, defence):
    typed = ["+".join(f"d{sides}" for sides in pool) or "0" for pool in (attack, defence)]
    fired, held = (icepool.Pool([icepool.d(s) for s in pool]) for pool in (attack, defence))
    successes = fired.keep_outcomes(lambda face: face >= 4)
    exact = successes.max_pair_drop("<=", held).size()

    chances = read("fire", firepower=typed[0], defense=typed[1]).odds().chances

    assert chances == pytest.approx([float(exact.probability(n)) for n in range(len(attack) + 1)])


@pytest.mark.rule("morale.pinned")
def test_pinned_d6_troops_cannot_fire():
    with pytest.raises(Refused, match="cannot fire"):
        pools(firepower="4 D6, pinned", defense="4d8")
