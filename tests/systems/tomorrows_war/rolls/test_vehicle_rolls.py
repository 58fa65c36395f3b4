"""Fire at vehicles and from them, and the damage tables, with real dice."""

import re

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign import registry
from campaign.dice.stream import SeededChance
from campaign.refusal import Refused
from campaign.text import plain
from tests.systems.tomorrows_war.rolls.tray import read, roll, told
from tests.systems.tomorrows_war.skirmish import Skirmish, gunner, team, volley

describe = registry.find_system().rolls.describe


class Ones:
    def roll(self, sides):
        return 1


def pools(name="vehicle", **given):
    """Return each attack's dice, as "4D8 against 3D8", when every die shows a 1."""
    text = plain("\n".join(read(name, **given).rolled(Ones()).lines))
    found = re.findall(r"Firepower (\d+D\d+).*\nDefense (\d+D\d+)", text)
    return [" against ".join(pair) for pair in found]


@pytest.mark.rule("ex.vehicle-hit")
def test_the_books_hit_on_a_light_vehicle_brews_it_up():
    said = told("vehicle", "3 4 6 8, 2 3 5, 9", firer="4d8", gun="medium", target="light vehicle")

    assert "→ 2 hits.\nDamage from a medium gun, 9 (D10) → Brew Up." in said
    assert "Troop Quality Check, on a die one size smaller" in said


@pytest.mark.parametrize(
    ("target", "defence"),
    [
        ("soft-skin", "1D6"),
        ("light vehicle", "3D8"),
        ("medium vehicle, obscured", "4D10"),
        ("heavy vehicle, hull-down", "6D12"),
        ("Medium Vehicle, rapid, smoke", "5D10"),
        ("light vehicle, armour 2d6, front 5D10", "5D10"),
    ],
)
def test_defense_is_the_armour_with_a_die_for_speed_smoke_and_each_kind_of_cover(target, defence):
    assert pools(firer="4d8", gun="heavy", target=target) == [f"4D8 against {defence}"]


@pytest.mark.parametrize(
    ("arc", "defence"), [("front", "4D12"), ("side", "3D10"), ("rear", "2D10")]
)
def test_the_arc_picks_the_armour(arc, defence):
    assert pools(firer="1d8", gun="heavy", target="Bull Tank", arc=arc) == [
        f"1D8 against {defence}"
    ]


@pytest.mark.parametrize(
    ("firer", "target", "dice"),
    [
        ("Boar Tank, D10", "heavy vehicle", ["5D10 against 3D12"]),
        ("Boar Tank, D10", "heavy vehicle, TL1", ["6D10 against 3D12"]),
        ("Boar Tank, D10, weapons damaged", "heavy vehicle, TL3", ["2D10 against 4D12"]),
        ("light vehicle, D8, Gun (Hvy AP:1/AT:3(M))", "heavy vehicle", ["3D8 against 4D12"]),
        ("4 D8/D10, ATGM", "heavy vehicle, deck 2d8", ["4D8 against 2D8"]),
        ("4 D8/D10, RPG", "medium vehicle, bar armor", ["2D8 against 4D10"]),
        ("1 D8/D10, GPMG", "light vehicle", ["1D8 against 3D8"]),
        ("Otter Hover Tank, D8, main gun out", "5 D6/D12, light armour", ["3D8 against 4D6"]),
    ],
)
def test_a_firer_rolls_each_weapon_that_can_harm_the_target(firer, target, dice):
    assert pools(firer=firer, target=target) == dice


@pytest.mark.parametrize("target", ["soft-skin", "Field Gun"])
def test_modifiers_change_both_pools(target):
    shot = {"firer": "4 D8/D10", "target": target}
    before, after = (
        [int(dice) for dice in re.findall(r"(\d+)D", pools(**shot, **more)[0])]
        for more in ({}, {"modifier": 2, "defense_modifier": 1})
    )

    assert after == [before[0] + 2, before[1] + 1]


def test_it_rolls_the_dice_that_the_board_does():
    battle = Skirmish(
        [team(24, 30, gunner("AT rocket"))],
        [{"vehicle": "Badger IFV", "at": (24, 10), "facing": "east"}],
        reserve=True,
    )
    [dice] = pools(firer="4 D8/D10, AT rocket, TL1", target="Badger IFV", arc="side", range=20)

    battle.fire("1", "11", volley(*dice.split(" against ")))

    assert (dice, battle.facts("fire", "hits")) == ("3D8 against 5D8", [0])


@pytest.mark.parametrize(("hits", "die"), [(1, 8), (2, 10), (3, 12), (7, 12)])
def test_each_hit_after_the_first_shifts_the_damage_die_up_to_a_d12(hits, die):
    assert f"(D{die})" in told("damage", "1", target="heavy vehicle", gun="light", hits=hits)


@pytest.mark.parametrize(
    ("target", "gun", "face", "result"),
    [
        ("heavy vehicle", "light", 3, "Vehicle Suppressed"),
        ("medium vehicle", "medium", 3, "Half Speed"),
        ("medium vehicle, half speed", "medium", 3, "Immobilized"),
        ("medium vehicle, deathtrap", "medium", 4, "Vehicle Kill"),
        ("soft-skin", "small arms", 8, "Immobilized"),
        ("light vtol", "heavy", 8, "Crash"),
    ],
)
def test_the_table_goes_by_the_class_the_gun_and_what_has_gone_before(target, gun, face, result):
    assert roll("damage", str(face), target=target, gun=gun).facts["damage"] == [result]


def test_a_brew_up_checks_everyone_on_a_smaller_die_and_offers_first_aid():
    target = "light vehicle, D8/D10, 2 crew, 3 passengers"

    rolled = roll("damage", "8, 6 3, 1 2 4, 4, 3", target=target, gun="medium")

    assert "for the crew, D6 each" in rolled.lines[1]
    assert "1D10 (1 figure): 3 → the unit aboard is Pinned" in plain(rolled.lines[4])
    assert [offer.given["casualties"] for offer in rolled.follow_ups] == ["1", "2"]
    assert rolled.facts == {"hits": 1, "damage": ["Brew Up"], "casualties": 3}


@pytest.mark.rule("veh.crew")
def test_the_last_of_a_crew_bails_out_with_no_check():
    said = told("damage", "9, 1 1 5, 6", target="medium vehicle D8, 3 crew", gun="light", hits=2)

    assert "The last of the crew bails out, and it counts as destroyed." in said


@pytest.mark.rule("veh.morale")
def test_a_crew_with_low_confidence_checks_morale_when_a_gun_fires_on_it():
    shot = {"firer": "Bull Tank, D8", "target": "heavy vehicle, D8/D10, 2 crew, low confidence"}

    said = plain("\n".join(read("vehicle", **shot).rolled(Ones()).lines))

    assert "Morale for Low Confidence, 2D10 (2 figures): 1 1 → heavy vehicle is Pinned." in said


def test_a_crew_that_bails_out_leaves_nothing_for_the_next_weapon_to_fire_at():
    shot = {"firer": "Badger IFV, D8", "target": "soft-skin, D8/D10"}

    said = told("vehicle", "4 1 1 1, 1, 1, 3 3 3", **shot)

    assert said.endswith("the crew bails out.")


@pytest.mark.parametrize(
    ("name", "given", "cause"),
    [
        ("vehicle", {"firer": "4d8", "target": "Truck"}, "needs its gun"),
        ("vehicle", {"firer": "Boar Tank", "target": "Truck"}, "no Troop Quality"),
        ("vehicle", {"firer": "4 D8/D8", "target": "Boar Tank"}, "nothing that can harm"),
        ("vehicle", {"firer": "4 D8/D8", "target": "4 D8/D8"}, "Neither of them"),
        ("vehicle", {"firer": "4 D8/D8", "target": "Bour Tank"}, "Did you mean Boar Tank?"),
        ("vehicle", {"firer": "4 D8/D8", "target": "Truck, hul down"}, "Did you mean hull down?"),
        ("damage", {"target": "Boar Tank", "gun": "small arms"}, "cannot harm"),
        ("damage", {"target": "4 D8/D8", "gun": "light"}, "is not a vehicle"),
        ("fire", {"firepower": "4d8", "defense": "Boar Tank"}, "Use the vehicle roll"),
    ],
)
def test_a_roll_that_makes_no_sense_is_refused_for_its_cause(name, given, cause):
    with pytest.raises(Refused, match=re.escape(cause)):
        read(name, **given).rolled(Ones())


def test_a_saved_vehicle_is_used_by_name_and_changed_for_one_roll():
    saved = {"Fury": describe("boar tank d10/d10 tl3")}

    assert saved == {"Fury": "Boar Tank, D10/D10, TL3"}
    assert pools(saved=saved, firer="Fury", target="Fury, hull down") == ["5D10 against 5D12"]


WORDS = [
    *("Boar Tank", "Field Gun", "Mastiff Gun Drone", "light VTOL", "soft-skin", "gigantic vehicle"),
    *("D8/D10", "d6", "TL3", "0 crew", "1 crew", "9 passengers", "smoke", "no smoke", "hull down"),
    *("running", "landed", "side 2d10", "Point Defense TL2", "immobilized", "mounted flamer"),
    *("Tube (TL1 LWS, Med AP:2/AT:3(H))", "Hvy AP:3", "RPG (Med AP:3)", "2 volleys", "(", ":", "4"),
]
described = st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(", ".join)


@given(described, described)
@settings(max_examples=150, derandomize=True, database=None, deadline=None)
def test_any_vehicles_are_refused_or_read_back_alike_and_can_fight(one, other):
    try:
        firer, target = describe(f"Truck, D8, {one}"), describe(f"Truck, {other}")
    except Refused:
        return
    assert describe(firer) == firer
    for name, shot in (("vehicle", {"firer": firer}), ("artillery", {"kind": "missile salvo"})):
        try:
            rolled = read(name, target=target, **shot).rolled(SeededChance(b"").stream("all"))
        except Refused as refusal:
            assert "nothing that can harm" in str(refusal)  # noqa: PT017
        else:
            assert rolled.lines


def test_a_second_hit_of_a_kind_puts_only_the_crew_at_risk():
    target = "light vehicle, D8/D10, 2 crew, 3 passengers, immobilized"
    said = told("damage", "4, 5 6", target=target, gun="light")
    assert ("check for the crew" in said, "passengers" in said) == (True, False)


def test_two_weapons_at_infantry_call_for_one_morale_check_before_and_one_after():
    firer = "light vehicle, D8, medium cannon, mounted MG"
    cannon, machine_gun = "8 1 1 1 1, 1 1 1 1", "8 1 1 1, 1 1 1"
    dice = f"9 9 9 9, {cannon}, {machine_gun}, 9 9"
    said = told("vehicle", dice, firer=firer, target="4 D8/D10")
    assert said.count("Morale for") == 2
