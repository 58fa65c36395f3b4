"""Fire missions and air strikes, with real dice."""

import pytest

from campaign.refusal import Refused
from tests.systems.tomorrows_war.rolls.test_vehicle_rolls import Ones, pools
from tests.systems.tomorrows_war.rolls.tray import read, roll, told

#: With every die a 1 they fail their Morale, and so defend with D6.
TEAM = "4 D8/D10"


def then(rolled, **more):
    """Return the roll behind the last button under another."""
    offer = rolled.follow_ups[-1]
    return {"name": offer.roll, **offer.given, **more}


@pytest.mark.parametrize(
    ("caller", "more", "least"),
    [
        ("D8", {}, 5),
        ("D8 platoon leader", {}, 4),
        ("D8, forward observer", {}, 3),
        ("D8 special forces", {"request_modifier": -1}, 4),
        ("D8", {"grid": "yes"}, 2),
    ],
)
def test_a_fire_mission_is_granted_on_a_check_with_the_callers_modifiers(caller, more, least):
    rolls = (
        roll("artillery", str(face), kind="light mortars", caller=caller, **more)
        for face in (least - 1, least)
    )

    assert [(r.facts["granted"], len(r.follow_ups)) for r in rolls] == [(False, 0), (True, 1)]


@pytest.mark.parametrize(
    ("kind", "target", "more", "dice"),
    [
        ("light mortars", TEAM, {}, ["3D8 against 3D6"]),
        ("heavy mortars", f"{TEAM}, solid cover", {"woods": "yes"}, ["7D8 against 5D6"]),
        ("light artillery", TEAM, {"c_ram": 2, "quality": "d10"}, ["8D10 against 6D6"]),
        ("medium mortars", "soft-skin", {}, ["4D8 against 1D6"]),
        ("missile salvo", "Bull Tank", {}, ["4D8 against 3D10"]),
        ("light mortars", "Bull Tank", {}, []),
    ],
)
def test_a_salvo_uses_ap_on_infantry_and_soft_skins_and_at_on_side_armour(kind, target, more, dice):
    assert pools("artillery", kind=kind, target=target, **more) == dice


def test_a_salvo_checks_morale_before_its_dice_and_again_for_casualties():
    dice = "4 4 4 4, 8 1 1, 1 1 1, 1 1 1"

    said = told("artillery", dice, kind="light mortars", target=TEAM)

    assert said.index("Morale for Light Mortars") < said.index("1 casualty")
    assert "Morale for casualties, 3D10 (3 figures): 1 1 1 → Target is Pinned." in said


def test_a_salvo_that_gets_through_armour_rolls_damage_for_its_class_of_gun():
    said = told("artillery", "8 1, 1 1 1, 6", kind="heavy mortars", target="light vehicle")

    assert "Damage from a medium gun, 6 (D8) → Vehicle Kill." in said


def test_the_button_under_a_salvo_rolls_the_same_one_against_the_next_unit():
    first = read("artillery", kind="heavy artillery", quality="d10", target="Truck").rolled(Ones())

    assert pools(**then(first, target="light vehicle")) == ["2D10 against 3D8"]


def test_a_fire_mission_needs_a_caller_or_a_target():
    with pytest.raises(Refused, match="nothing to roll"):
        roll("artillery", "", kind="light mortars")


@pytest.mark.parametrize(
    ("dice", "more", "said"),
    [
        ("2", {"request_modifier": 5}, "sent elsewhere for good"),
        ("3", {}, "no answer"),
        ("3", {"caller": "D8, TL3"}, "as the next turn begins"),
        ("3 8", {"priority": "yes"}, "makes its run"),
        ("3 8", {"grid": "yes"}, "makes its run"),
    ],
)
def test_an_aircraft_comes_next_turn_unless_the_caller_has_priority_or_a_grid(dice, more, said):
    assert said in told("airstrike", dice, **{"kind": "light pgm", "caller": "D8"} | more)


def test_a_strike_that_is_put_off_is_flown_from_its_button():
    asked = roll("airstrike", "8", kind="light pgm", caller="D8", air_defence="heavy")

    assert roll(dice="1", **then(asked)).facts["run"] == "shot down"


def test_the_pilots_roll_goes_by_the_air_defence():
    runs = [
        roll("airstrike", str(face), kind="pylon run", air_defence="light").facts["run"]
        for face in range(1, 6)
    ]

    assert runs == ["shot down", "too hot", "evades", "half", "good"]


def test_a_strike_at_half_strength_stays_so_for_every_unit_under_it():
    flown = roll("airstrike", "4", kind="medium pgm", air_defence="light")

    assert pools(**then(flown, target="heavy vehicle")) == ["5D10 against 4D12"]


@pytest.mark.parametrize(
    ("kind", "dice"),
    [
        ("light pgm", "8D10 against 3D10"),
        ("cluster bombs", "6D10 against 1D10"),
        ("strafing run", "3D8 against 1D10"),
        ("pylon run", "3D8 against 2D8"),
    ],
)
def test_each_kind_of_strike_meets_its_own_armour(kind, dice):
    assert pools("airstrike", kind=kind, strength="full", target="Bull Tank") == [dice]


def test_those_who_lose_men_to_a_gun_run_check_morale_once_on_a_smaller_die():
    dice = "8 1 1 1 1, 1 1 1 1, 4 4 4"

    said = told("airstrike", dice, kind="strafing run", strength="full", target=TEAM)

    assert (said.count("Morale"), "3D8" in said.splitlines()[-2]) == (1, True)


@pytest.mark.rule("air.strike", "irr.morale")
def test_an_interface_strike_shakes_irregulars_and_so_breaks_those_with_a_d6():
    said = told("airstrike", "", kind="interface", strength="full", target="6 D6/D6, irregular")

    assert said.endswith("Target breaks, and is gone.")
