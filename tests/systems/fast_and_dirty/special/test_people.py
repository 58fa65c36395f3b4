"""Psionics and non-combatants."""

import pytest

from campaign.systems.fast_and_dirty.ratings import total
from campaign.systems.fast_and_dirty.rules import assault
from tests.systems.fast_and_dirty.field import (
    Field,
    d6,
    saved,
    squad,
)
from tests.trial import RED

EASILY = d6(4, 4, 1)


def minds(red=None, **keys):
    blue = [squad(30, 40, 1, aptitude="competent"), squad(36, 40)]
    return Field(blue, red or [squad(30, 30)], **keys)


def invoke(field, power, subject, *dice):
    field.order("1", "hold", *(dice or [EASILY]), power=power, subject=subject)


@pytest.mark.rule("psionic", "psionic-demoralize")
@pytest.mark.parametrize(
    ("dice", "strength", "marker"),
    [((4, 4, 1), 3, "under-fire"), ((4, 3, 1), 2, "under-fire"), ((3, 3, 3), 2, "")],
)
def test_a_power_takes_one_success_and_drains_strength_without_two(dice, strength, marker):
    field = minds()

    invoke(field, "demoralize", "11", d6(*dice))

    assert (field.unit("1").strength, field.unit("11").marker) == (strength, marker)


@pytest.mark.rule("psionic")
def test_he_needs_strength_and_a_target_within_twelve_inches():
    spent = Field([squad(30, 40, 1, aptitude="master", strength=0)], [squad(30, 30)])

    assert "no use for power" in spent.refusal(unit="1", action="hold", power="harm")
    assert "harm" not in minds([squad(30, 27)]).choices("power", unit="1", action="hold")


@pytest.mark.rule("psionic")
def test_he_may_move_into_range_first():
    field = minds([squad(30, 25)])

    field.order("1", "move", EASILY, to="north 4", power="demoralize")

    assert field.unit("11").marker == "under-fire"


@pytest.mark.rule("psionic")
def test_with_a_squad_he_uses_his_own_aptitude_and_does_not_fire():
    mind = {"size": 1, "aptitude": "master", "leadership": "novice", "joins": "Alpha"}
    field = Field([squad(30, 40, 5), mind], [squad(30, 30)])

    field.order("1", "fire", d6(2, 1, 1), d6(1, 1), target="11", power="terror")

    assert (field.tests, field.facts("shot", "effect")) == ([("aptitude", 2, 1)], [2])
    assert field.unit("1").attached[0].strength == 2


@pytest.mark.rule("psionic-demoralize", "psionic-inspire")
@pytest.mark.parametrize(
    ("power", "unit", "before", "after"),
    [
        ("demoralize", "11", "under-fire", "pinned"),
        ("inspire", "2", "pinned", "under-fire"),
        ("inspire", "2", "under-fire", ""),
    ],
)
def test_powers_that_change_a_marker(power, unit, before, after):
    field = minds()
    field.set(unit, before)

    invoke(field, power, unit)

    assert field.unit(unit).marker == after


@pytest.mark.rule("psionic-enhance", "psionic-degrade")
@pytest.mark.parametrize(
    ("power", "unit", "target", "added"), [("enhance", "2", "11", 4), ("degrade", "11", "2", 0)]
)
def test_enhance_and_degrade_last_for_one_activation(power, unit, target, added):
    field = minds()
    invoke(field, power, unit)

    assert field.effect(unit, target) == added
    assert (field.unit(unit).auras, field.unit(unit).auras_now) == ((), ())


@pytest.mark.rule("psionic-enhance")
def test_enhance_counts_in_an_assault():
    field = minds([squad(36, 33, weapon="none")])
    invoke(field, "enhance", "2")

    assert field.clash("2", target="11")[0] == 3


@pytest.mark.rule("psionic-expose", "psionic-shield")
@pytest.mark.parametrize(
    ("power", "unit", "firer", "armour"), [("shield", "2", "11", 3), ("expose", "11", "2", -1)]
)
def test_shield_and_expose_change_armour_by_two(power, unit, firer, armour):
    field = minds()
    invoke(field, power, unit)

    field.fire(d6(1, 1), saved(1), unit=firer, target=unit)

    assert field.facts("damage", "armour") == [armour]


@pytest.mark.rule("psionic-harm")
@pytest.mark.parametrize(
    ("wounded", "die", "states"),
    [(False, 3, (6, 0, 0)), (False, 4, (5, 0, 1)), (True, 5, (5, 1, 0)), (True, 6, (5, 0, 1))],
)
def test_harm_fells_a_figure_on_a_four(wounded, die, states):
    field = minds(options={"wounded": wounded})

    invoke(field, "harm", "11", EASILY, d6(die))

    assert field.states("11") == states


@pytest.mark.rule("psionic-heal")
@pytest.mark.parametrize(("die", "fit"), [(3, 5), (4, 6)])
def test_heal_restores_a_wounded_figure_on_a_four(die, fit):
    field = minds(options={"wounded": True})
    field.wound("2", 1)

    invoke(field, "heal", "2", EASILY, d6(die))

    assert field.fit("2") == fit


@pytest.mark.rule("psionic-terror", "t-fearless")
@pytest.mark.parametrize(("traits", "tests"), [([], 1), (["Fearless"], 0)])
def test_terror_forces_a_morale_test_on_all_but_the_fearless(traits, tests):
    field = minds([squad(30, 30, traits=traits)])
    invoke(field, "terror", "11")

    field.order("11", "hold", *[EASILY] * tests)

    assert len(field.tests) == tests


@pytest.mark.rule("psionic-embolden")
def test_embolden_spares_a_broken_unit_one_test():
    field = minds()
    field.kill("2", 3)
    invoke(field, "embolden", "2")

    field.order("2", "hold")
    assert field.tests == []
    field.next_turn()
    field.order("2", "hold", EASILY)
    assert field.tests == [("morale", 4, 2)]


def crowd(*blue):
    return Field([squad(30, 40, quality="elite", traits=["Non-combatant"]), *blue], [squad(30, 30)])


@pytest.mark.rule("civilians")
def test_non_combatants_only_move_out_and_never_toward_an_enemy_in_sight():
    field = crowd()

    assert field.actions() == ["rush", "hold"]
    assert (field.reach("rush", way="south"), field.reach("rush")) == (12, 0)


@pytest.mark.rule("civilians")
def test_left_alone_they_rush_straight_away():
    field = crowd()

    field.order("1", "hold")

    assert field.at("1") == (30, 52)


@pytest.mark.rule("civilians")
def test_fire_at_them_is_at_plus_two_and_they_are_rabble():
    field = crowd()
    field.instruct("stance", RED, unit="11", topic="civilians", order="attack")

    assert field.effect("11", "1") == 2 + 2 + 1


@pytest.mark.rule("civilians")
def test_they_are_spared_unless_a_side_says_otherwise_and_shield_no_one():
    blue = [squad(30, 36, traits=["Non-combatant"]), squad(40, 40)]
    field = Field(blue, [squad(30, 30, quality="rabble")])
    field.turn_to("11")

    assert "spare non-combatants" in field.refusal(unit="11", action="fire", target="1")
    assert "assault" not in field.actions("11")
    field.with_ones(unit="11", action="fire", target="any", herd="none")
    assert field.shots == ["11>2"]


@pytest.mark.rule("civilians")
def test_they_hold_no_ground_and_kill_no_one():
    field = crowd()
    field.instruct("stance", RED, unit="11", topic="civilians", order="attack")
    assert not field.unit("1").holds_ground

    assert total(assault.kill_dice(field.battle, field.unit("1"), field.unit("11"))) == 0


@pytest.mark.rule("psionic-harm")
def test_the_side_that_is_harmed_chooses_the_figure():
    field = minds([squad(30, 30, support=["SAW"])])
    invoke(field, "harm", "11", EASILY, d6(4))

    field.answer("losses", loss1="SAW gunner")

    assert [figure.name for figure in field.unit("11").figures if figure.dead] == ["SAW gunner"]


@pytest.mark.rule("civilians")
@pytest.mark.parametrize(("unit", "to"), [("2", "west 4"), ("11", "south 5")])
@pytest.mark.parametrize(("die", "at"), [(4, (24, 34)), (3, (30, 40))])
def test_either_side_can_take_them_in_hand_from_four_inches(unit, to, die, at):
    field = crowd(squad(39, 40))

    field.order(unit, "move", d6(die), to=to, herd="1", send="west 6 > north 6")

    assert field.at("1") == at
