"""Whole fights between two described units."""

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from campaign.dice.stream import SeededChance
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.rolls.troops import read_troops
from tests.systems.tomorrows_war.rolls.tray import read, roll, told

PAIR = {"attacker": "Alpha: 3 D8/D10", "defender": "Guards: 3 D8/D8"}
WORDS = """4 12 d8 D6/D10 5d10 SAW 2x RPG hmg med ap:2 tl3 light hard armor solid exposed in cover
pinned running irregular shrinks no leader low confidence poor supply dependents volleys fearsome
, :"""


@pytest.mark.rule("fire.round", "react.test")
def test_the_winner_fires_first_and_the_survivors_check_morale_and_return_fire():
    text = told("exchange", "4 6; 8 2 1, 3 2 1; 9 5; 7 1, 6 2; 5 4", **PAIR)

    assert text.splitlines()[2:] == [
        "Alpha rolls 4 (D8), and Guards 6 (D8) → Guards goes first.",
        "Guards fires.",
        "Firepower 3D8 (3 figures): 8 2 1",
        "Defense 3D8 (3 figures): 3 2 1",
        "Through: 8. 1 casualty.",
        "Morale for casualties, 2D10 (2 figures): 9 5 → Alpha stands.",
        "Alpha returns fire.",
        "Firepower 2D8 (2 figures): 7 1",
        "Defense 2D8 (3 figures, -1 as the attack is smaller): 6 2",
        "Through: 7. 1 casualty.",
        "Morale for casualties, 2D8 (2 figures): 5 4 → Guards stands.",
        "Down: 1 of Alpha and 1 of Guards.",
    ]


@pytest.mark.rule("fog.draw", "ex.fog-draw", "ex.react-fire-win")
def test_a_natural_one_flags_fog_of_war_and_a_unit_that_is_wiped_out_never_fires():
    rolled = roll("exchange", "1 4; 8 8 8, 1 1 1", **PAIR)

    assert "a natural 1 draws a card for Alpha." in rolled.lines[3]
    assert rolled.facts["figures_left"] == {"attacker": 0, "defender": 3}


@pytest.mark.rule("morale.pinned")
def test_a_pinned_unit_returns_fire_a_die_lower_unless_that_is_below_d6():
    dice = "5 5; 8 1 1, 1 1 1; 3 4"

    assert "Firepower 2D6" in told("exchange", f"{dice}; 1 1, 1 1", **PAIR)
    assert "too shaken to fire" in told("exchange", dice, **PAIR | {"defender": "3 D6/D8"})


@pytest.mark.rule("fire.intimidate", "ex.morale-hmg")
def test_a_heavy_machine_gun_can_pin_before_its_dice_and_drive_back_after_them():
    units = {"attacker": "1 D8, HMG", "defender": "2 D6/D8"}

    text = told("exchange", "5 2; 1 1; 8 1 1 1, 1 1; 2", **units)

    assert text.index("is Pinned") < text.index("Firepower 4D8") < text.index("must Pull Back")


@pytest.mark.rule("irr.morale", "irr.shrink")
def test_irregulars_are_shaken_and_desert_or_at_d6_break():
    opening, mob = "5 2; 8, 1; 1 2", "3 D6/D{}, irregular, shrinks"

    shaken = told("exchange", f"{opening}; 1, 1", attacker="1 D8", defender=mob.format(8))
    broken = told("exchange", opening, attacker="1 D8", defender=mob.format(6))

    assert "is Shaken.\nDefender shrinks by 1 figure." in shaken
    assert "breaks, and is gone" in broken


@pytest.mark.rule("assault.charge")
@pytest.mark.parametrize(
    ("dice", "flees", "end"),
    [
        ("3", "never", "Alpha will not charge: 3 (D8)."),
        ("4 4", "always", "Guards flees up to a Rapid move."),
        ("4 3", "if rattled", "Guards flees up to a Rapid move, and is Pinned."),
        ("4 4; 8 1 1, 1 1; 1 1", "if rattled", "The charge is broken.\nDown: 1 of Alpha."),
    ],
)
def test_a_charge_may_balk_find_no_one_or_be_broken(dice, flees, end):
    assert told("assault", dice, **PAIR, flees=flees).endswith(end)


@pytest.mark.rule("assault.melee")
def test_a_melee_ignores_cover_and_goes_on_until_morale_drops_below_d6():
    units = PAIR | {"defender": "Guards: 3 D8/D8, fortified cover"}
    dice = "8 1 1, 1 1 1; 1 1;  1 1, 1 1;  8 1 1, 1 1; 1"

    text = told("assault", dice, **units, in_contact=True)

    assert "2D8 (2 figures): 1 1 → Guards wavers." in text
    assert "1D6 (1 figure): 1 → Guards surrenders.\nAlpha wins" in text


@pytest.mark.rule("assault.melee")
def test_of_a_unit_that_is_wiped_out_in_a_melee_each_one_is_a_prisoner():
    text = told("assault", "8 8 8, 1 1 1; 1 2 6", **PAIR, in_contact=True)

    assert "1 taken prisoner, 2 out of the battle" in text


@pytest.mark.parametrize(
    "typed",
    [
        "4x D8/D10 w/ 2 SAWs & light armor (TL3) solid",
        "D8 / d10, 4 figures, saw, SAW, tl 3, solid cover, LIGHT ARMOUR",
    ],
)
def test_a_unit_is_read_however_it_is_spelt(typed):
    assert str(read_troops(typed)) == "4 figures D8/D10, SAW, SAW, TL3, solid cover, light armour"


@pytest.mark.parametrize(
    ("more", "understood"),
    [
        (", SAW, 1 medic, 2 dependents", ", SAW, medic, dependents"),
        (", SAW x2, light armour (1D)", ", SAW, SAW, light armour"),
        (", Hvy AP:3/AT:2(M) + 1 heavy machine gun", ", heavy AP:3, HMG"),
        (", MG, Lt AP:1 MG, tech: 3", ", LMG, light AP:1 MG, TL3"),
        (", SAW, RPG, pinned, no SAW, not pinned", ", RPG"),
    ],
)
def test_the_ways_that_players_and_the_book_put_things_are_understood(more, understood):
    assert str(read_troops(f"4 D8 D10{more}")) == f"4 figures D8/D10{understood}"


@pytest.mark.parametrize("more", ["solid cover +1", "SAW 2", "light armour 1", "-1", "+1, SAW"])
def test_a_stray_number_is_never_taken_for_the_figures(more):
    with pytest.raises(Refused, match="not clear what"):
        read_troops(f"4 D8/D10, {more}")


@pytest.mark.rule("morale.pinned")
def test_a_pinned_unit_cannot_charge():
    with pytest.raises(Refused, match="cannot charge"):
        roll("assault", "6", attacker="1 D8, pinned", defender="1 D8")


@pytest.mark.parametrize("typed", ["red one, 2 figures", "Red One 2 figures", "Red Oen, 2"])
def test_a_saved_unit_is_named_and_changed_for_one_roll(typed):
    saved = {"Red": "9 figures D6/D6", "Red One": "4 figures D8/D10, SAW"}

    troops = read("exchange", saved, attacker=typed, defender="Red").attacker

    assert (troops.name, str(troops)) == ("Red One", "2 figures D8/D10, SAW")


@seed(1)
@settings(max_examples=300, database=None, deadline=None)
@given(
    st.lists(st.sampled_from(WORDS.split()), max_size=5), st.sampled_from(["exchange", "assault"])
)
def test_any_unit_that_is_understood_can_fight_and_reads_back_the_same(words, fight):
    typed = " ".join(["6 d8", *words])
    try:
        described = str(read_troops(typed))
    except Refused:
        return
    rolled = read(fight, attacker=f"{typed}, not pinned", defender=typed).rolled(
        SeededChance(typed.encode()).stream("all")
    )

    assert str(read_troops(described)) == described
    assert all(0 <= left <= 12 for left in rolled.facts["figures_left"].values())


@pytest.mark.rule("gear.powered")
def test_a_unit_that_is_charged_by_powered_armour_checks_morale_first():
    units = {"attacker": "2 D8, powered armour", "defender": "2 D8/D10"}

    said = told("assault", "4, 3 3, 4", **units, flees="always")

    assert "facing powered armour, 2D10 (2 figures): 3 3 → Defender is Suppressed." in said
    assert "Defender keeps its head: 4 (D6)." in said
