"""The fate of casualties, the two pools, and replacements."""

import pytest

from tests.systems.tomorrows_war.campaigns.tour import (
    ALPHA,
    BRAVO,
    CORPORAL,
    FIGHTERS,
    GRENADIER,
    GUNNER,
    IN_ALPHA,
    IN_BRAVO,
    RIFLEMAN,
    WITHOUT_BRAVO,
    Tour,
    losses,
    total,
)

#: Deceased, Very Serious Injury, Serious Injury, Incapacitating Injury, Not Seriously Injured.
DEAD, HOME, SERIOUS, RESTING, FIT = "dead", "discharged", "hospital", "recuperating", "fit"
#: For each total of 2D8, from 2 to 16.
EVACUATED = [DEAD, HOME, *[SERIOUS] * 2, *[RESTING] * 2, *[FIT] * 9]
ACCOMPANIED = [DEAD, *[HOME] * 2, *[SERIOUS] * 2, *[RESTING] * 3, *[FIT] * 7]
TROOPER = "D6: 3"


def after(fates, *dice):
    tour = Tour()
    tour.fight(losses(fates), *dice)
    return tour


def ailing(**statuses):
    """Return a campaign whose pools hold some soldiers from before this turn."""
    tour = Tour()
    for soldier, status in statuses.items():
        tour.edit(soldier=soldier, status=status)
    return tour


@pytest.mark.rule("camp.casualty")
@pytest.mark.parametrize(
    ("fate", "table"), [("evacuated", EVACUATED), ("accompanied", ACCOMPANIED)]
)
def test_the_seriously_wounded_roll_two_quality_dice_on_the_table_for_where_they_are(fate, table):
    wounded = FIGHTERS[:15]

    tour = after(dict.fromkeys(wounded, fate), *map(total, range(2, 17)))

    assert tour.statuses(*wounded) == table


@pytest.mark.rule("camp.casualty")
def test_a_straggler_is_missing_on_2_or_3_and_captured_on_4_to_6():
    tour = after(dict.fromkeys(IN_ALPHA, "straggler"), *map(total, range(2, 7)))

    assert tour.statuses(*IN_ALPHA) == ["missing"] * 2 + ["captured"] * 3


@pytest.mark.rule("camp.casualty")
def test_a_straggler_is_found_as_accompanied_on_7_to_9_and_as_evacuated_on_10_or_more():
    # A second roll of 8 incapacitates the accompanied, and sends the evacuated back to duty.
    dice = [total(n) for first in (7, 8, 9, 10, 16) for n in (first, 8)]

    tour = after(dict.fromkeys(IN_ALPHA, "straggler"), *dice)

    assert tour.statuses(*IN_ALPHA) == [RESTING] * 3 + [FIT] * 2


@pytest.mark.rule("camp.casualty")
def test_the_missing_roll_again_after_each_battle_until_their_fate_is_known():
    tour = after({RIFLEMAN: "straggler"}, total(2))

    tour.fight({}, total(3))
    assert tour.statuses(RIFLEMAN) == ["missing"]
    tour.fight({}, total(10), total(8), teams=WITHOUT_BRAVO)

    assert tour.statuses(RIFLEMAN) == [FIT]


@pytest.mark.rule("camp.casualty")
def test_the_killed_the_captured_and_the_lightly_wounded_roll_nothing():
    tour = after({GUNNER: "dead", GRENADIER: "captured", RIFLEMAN: "light"})

    assert tour.statuses(GUNNER, GRENADIER, RIFLEMAN) == [DEAD, "captured", FIT]


@pytest.mark.rule("camp.casualty", "camp.pools")
def test_casualties_roll_the_troop_quality_of_their_own_platoon():
    tour = Tour()
    tour.edit(what="force", quality="10")
    tour.edit(soldier=GUNNER, status=RESTING)
    red = losses({"b15": "evacuated"}, side=1)

    tour.fight(losses({RIFLEMAN: "evacuated"}) | red, total(20, 10), "D10: 4", total(2))

    assert tour.statuses(GUNNER, RIFLEMAN) == [FIT, FIT]
    assert tour.red.soldier("b15").status == DEAD


@pytest.mark.rule("camp.pools")
def test_the_return_to_duty_pool_comes_back_on_4_or_more():
    tour = ailing(a13=RESTING, a14=RESTING)

    tour.fight({}, "D8: 3 4")

    assert tour.statuses(GUNNER, GRENADIER) == [RESTING, FIT]


@pytest.mark.rule("camp.pools")
def test_the_replacement_pool_rolls_second_and_moves_up_on_4_or_more_or_goes_home():
    tour = ailing(a6=SERIOUS, a12=SERIOUS, a26=RESTING)

    tour.fight({}, "D8: 8", "D8: 4", "D8: 3", TROOPER)

    assert tour.statuses("a26", "a6", CORPORAL) == [FIT, RESTING, HOME]
    assert len(tour.blue.fit(tour.blue.team(BRAVO))) == 4


@pytest.mark.rule("camp.pools")
def test_the_pools_first_roll_in_the_turn_after_the_wound():
    tour = after({GUNNER: "evacuated", RIFLEMAN: "evacuated"}, total(4), total(6))

    tour.fight({}, "D8: 4", "D8: 4")
    assert tour.statuses(GUNNER, RIFLEMAN) == [RESTING, FIT]
    tour.fight({}, "D8: 4")

    assert tour.statuses(GUNNER) == [FIT]


@pytest.mark.rule("camp.pools")
def test_a_replacement_is_raw_on_1_or_2_a_trooper_on_3_to_5_and_a_lifer_on_6():
    lost = dict(zip(FIGHTERS, [DEAD, "captured", HOME] * 2, strict=False))
    tour = ailing(**lost)

    tour.fight({}, "D6: 1 2 3 4 5 6", teams="a11+a16+a22+a27")

    newcomers = [(s.quality, s.morale) for s in tour.blue.soldiers if s.record[0].turn]
    assert newcomers == [(6, 8), (6, 8), (8, 8), (8, 8), (8, 8), (10, 10)]
    assert tour.statuses(*lost) == list(lost.values())


@pytest.mark.rule("camp.pools")
def test_a_replacement_takes_the_place_and_the_weapon_once_and_fights_with_his_own_dice():
    tour = after({GUNNER: "dead"})
    tour.fight({}, "D6: 6")
    tour.fight()

    figures = tour.battle().named("Bravo").figures

    assert len(figures) == 4
    assert (figures[1].weapon.name, figures[1].quality) == ("SAW", 10)
    assert figures[1].name != tour.name(GUNNER)


@pytest.mark.rule("camp.pools")
def test_a_team_fights_without_those_who_are_away_but_with_a_leader_and_its_weapons():
    tour = ailing(a12=RESTING, a13=SERIOUS)

    figures = tour.battle().named("Bravo").figures

    assert [figure.serial for figure in figures] == [GRENADIER, RIFLEMAN]
    assert {figure.weapon.name for figure in figures} == {"SAW", "grenade launcher"}
    assert [figure.command for figure in figures] == [1, 0]


@pytest.mark.rule("camp.synergy", "ex.synergy")
@pytest.mark.parametrize(("roll", "left"), [(5, []), (6, ["firepower-1", "hard"])])
def test_a_team_that_is_half_replaced_tests_at_minus_one_for_each_newcomer(roll, left):
    tour = Tour()
    tour.teach(BRAVO, "firepower-1", "hard")
    tour.fight(losses({GUNNER: "evacuated", RIFLEMAN: "evacuated"}), total(4), total(5))

    tour.fight({}, "D8: 3", TROOPER, "D8: 1", TROOPER, f"D8: {roll}")

    assert tour.blue.team(BRAVO).developments == left


@pytest.mark.rule("camp.synergy")
def test_fewer_than_half_at_once_call_for_no_test():
    tour = ailing(a9=DEAD, a10=DEAD, a15=DEAD)
    tour.teach(ALPHA, "hard")
    tour.teach(BRAVO, "hard")

    tour.fight(losses({GUNNER: "dead"}), "D6: 3 3 3")
    tour.fight({}, TROOPER)

    assert tour.blue.team(ALPHA).developments == tour.blue.team(BRAVO).developments == ["hard"]


@pytest.mark.rule("camp.synergy")
@pytest.mark.parametrize(("roll", "left"), [(7, []), (8, ["hard"])])
def test_a_team_that_is_wholly_replaced_needs_an_8(roll, left):
    tour = ailing(**dict.fromkeys(IN_BRAVO, DEAD))
    tour.teach(BRAVO, "hard")

    tour.fight({}, "D6: 1 1 1 1", f"D8: {roll}", teams=WITHOUT_BRAVO)

    assert tour.blue.team(BRAVO).developments == left
