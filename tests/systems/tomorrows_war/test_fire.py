import pytest

from campaign.systems.tomorrows_war.rules import aiming, fire
from tests.systems.tomorrows_war.skirmish import (
    FAILS,
    FIRST_MAN,
    LAST_MAN,
    PASSES,
    WINS,
    Skirmish,
    area,
    fails,
    gunner,
    itemised,
    line,
    roll,
    stands,
    team,
    volley,
)

SAW, LAUNCHER = gunner("SAW"), gunner("grenade launcher")
CREW = {"traits": ["weapon-team"]}


def pools(firer, target=None, *features, scrub=True):
    """Return the Firepower and Defense of a shot by a unit that has kept still."""
    game = Skirmish([firer], [target or team(10, 10)], *features, scrub=scrub)
    shot = aiming.shot_at(game.battle, game.unit("1"), game.unit("11"))
    return fire.firepower(shot), fire.defense(shot, fire.firepower(shot).size)


def firepower(firer, target=None):
    return str(pools(firer, target)[0])


def defense(*features, target=None):
    return str(pools(team(10, 30), target, *features)[1])


@pytest.mark.rule("fire.power", "fire.match", "def.in-cover", "ex.attack")
def test_each_hit_that_the_defense_cannot_match_is_a_casualty():
    marines = team(10, 19, SAW, LAUNCHER, size=5, quality=10)
    game = Skirmish([marines], [team(10, 10)], line("wall", 6, 14, 11.2))

    dice = ("D10: 10 9 7 5 4 3 1 1", "D8: 8 5 4 4 3 2")
    game.fire("1", "11", *dice, FIRST_MAN, LAST_MAN, stands("2D10"))

    assert len(game.unit("11").fighters) == 2


@pytest.mark.rule("fire.match")
@pytest.mark.parametrize(
    ("attack", "defence", "hits"),
    [([5], [5], 0), ([4], [3], 1), ([3, 2], [], 0), ([8, 4], [8, 4], 0), ([7, 6, 5], [6, 4, 4], 2)],
)
def test_a_defense_success_cancels_one_success_that_it_equals_or_beats(attack, defence, hits):
    assert fire.hits(attack, defence) == hits


@pytest.mark.rule("fire.power")
def test_firepower_shows_its_working():
    firer = team(10, 17, SAW, supply="abundant", weapons_tech=2)
    assert itemised(pools(firer, scrub=False)[0]) == [
        (4, "figures"),
        (1, "SAW"),
        (1, "Optimum Range"),
        (1, "target Exposed"),
        (1, "Tech Level"),
        (1, "Abundant Supplies"),
    ]


@pytest.mark.rule("fire.optimum")
@pytest.mark.parametrize("die", [6, 8, 10, 12])
def test_optimum_range_is_as_many_inches_as_the_die_has_sides(die):
    assert firepower(team(10, 10 + die, quality=die)) == f"5D{die}"
    assert firepower(team(10, 10.1 + die, quality=die)) == f"4D{die}"


@pytest.mark.rule("fire.optimum", "ex.optimum")
@pytest.mark.parametrize(
    ("inches", "mode", "dice"),
    [(7, "normal", "7D8"), (14, "normal", "6D8"), (14, "gunners", "5D8")],
)
def test_the_range_die_needs_every_weapon_that_fires_to_be_in_range(inches, mode, dice):
    game = Skirmish([team(10, 10 + inches, SAW, LAUNCHER)], [team(10, 10)])
    game.fire("1", "11", volley(dice, "5D8"), mode=mode)
    assert game.shots == ["1>11"]


@pytest.mark.rule("fire.support", "ex.support")
def test_a_support_weapon_adds_its_dice_to_its_gunners_own():
    assert (firepower(team(10, 30, SAW)), firepower(team(10, 18, SAW))) == ("5D8", "6D8")
    assert firepower(team(10, 30, gunner("RPG"))) == "6D8"
    assert firepower(team(10, 30, gunner("HMG"))) == "7D8"


@pytest.mark.rule("fire.support-move", "ex.move-medium")
@pytest.mark.parametrize("action", ["move-fire", "fire-move"])
@pytest.mark.parametrize(("weapon", "dice"), [("SAW", "4D8"), ("RPG", "4D8")])
def test_moving_costs_a_medium_weapon_a_die_and_a_light_one_nothing(action, weapon, dice):
    game = Skirmish([team(10, 30, gunner(weapon), size=3)], [team(10, 10)])
    game.unopposed("1", action, volley(dice, "5D8"), to="east 2", target="11")
    assert game.shots == ["1>11"]


@pytest.mark.rule("fire.support-move", "ex.move-heavy")
def test_a_heavy_weapon_loses_two_dice_for_a_move_and_is_silent_after_a_run():
    hmg = team(10, 30, gunner("HMG"), size=3, **CREW)
    assert firepower(hmg) == "8D8"

    walked, ran = Skirmish([hmg], [team(10, 10)]), Skirmish([hmg], [team(10, 10)])
    walked.unopposed("1", "move-fire", stands("4D10"), volley("6D8", "5D8"), to="E 6", target="11")
    ran.unopposed("1", "move-fire", volley("2D8", "3D8"), to="E 7", target="11")

    assert "HMG" in walked.heard_by(None)
    assert "HMG" not in ran.heard_by(None)


@pytest.mark.rule("fire.diminish")
def test_each_volley_costs_a_die_until_none_are_left_and_the_next_turn_restores_them():
    blue = [team(x, 30, size=1) for x in (4, 10, 16)]
    game = Skirmish(blue, [team(10, 10, size=2)])
    for unit, dice in (("1", "2D8"), ("2", "1D8")):
        game.order(unit, "move", to="south 2", **{"return": "no"})
        game.react("11")
        game.interrupt("none", WINS, volley(dice, "1D8"))

    game.order("3", "move", to="south 2")
    assert game.choices("reaction", unit="11") == ["move"]

    game.react("none")
    game.order("1", "move", to="south 2")
    assert "2D8 against" in game.page(unit="11").summary[0]


@pytest.mark.rule("fire.cap", "ex.cap")
def test_firepower_is_capped_at_ten_before_any_penalty():
    mob = (SAW, SAW, gunner("RPG"), gunner("RPG"))
    assert firepower(team(10, 17, *mob, size=13, supply="abundant")) == "10D8"
    assert firepower(team(10, 30, *mob, size=13, supply="poor")) == "9D8"


@pytest.mark.rule("fire.split", "ex.split")
def test_fire_is_split_by_whole_figures_with_their_weapons():
    game = Skirmish([team(10, 30, SAW, LAUNCHER)], [team(10, 10), team(20, 10)])
    assert not game.page(unit="1", action="fire", target="11").order.action.volley.suppress

    game.fire("1", "11", volley("3D8", "4D8"), volley("3D8", "4D8"), mode="split")

    assert game.shots == ["1>11", "1>12"]


@pytest.mark.rule("fire.split", "fire.cap")
def test_a_split_volley_has_ten_dice_in_all():
    game = Skirmish([team(10, 30, size=14)], [team(10, 10), team(20, 10)])
    game.fire("1", "11", volley("7D8", "5D8"), volley("3D8", "4D8"), mode="split")
    assert game.shots == ["1>11", "1>12"]


@pytest.mark.rule("fire.split")
@pytest.mark.parametrize(("die", "targets"), [(8, 2), (10, 3), (12, 4)])
def test_better_troops_engage_more_targets(die, targets):
    game = Skirmish([team(20, 30, size=6, quality=die)], [team(x, 10) for x in (5, 15, 25, 35)])
    field = game.page(unit="1", action="fire", target="11", mode="split").field
    assert field.most + 1 == targets


@pytest.mark.rule("fire.split")
def test_d6_troops_cannot_split_their_fire():
    game = Skirmish([team(10, 30, quality=6)], [team(10, 10), team(20, 10)])
    assert game.choices("mode", unit="1", action="fire", target="11") == ["normal", "suppress"]


@pytest.mark.rule("fire.team", "ex.team")
def test_a_trained_weapon_team_has_two_extra_dice():
    assert firepower(team(10, 30, gunner("LMG"), size=2, **CREW)) == "5D8"
    assert firepower(team(10, 30, gunner("GPMG"), size=2, **CREW)) == "6D8"
    assert firepower(team(10, 30, gunner("LMG"), size=2)) == "3D8"
    assert firepower(team(10, 30, gunner("LMG"), size=2, quality=6, **CREW)) == "3D6"


@pytest.mark.rule("fire.team")
@pytest.mark.parametrize(("crew", "left", "dice"), [(4, 2, 5), (5, 2, 3), (2, 1, 2)])
def test_a_weapon_team_loses_its_bonus_below_half_strength_or_at_one_man(crew, left, dice):
    game = Skirmish([team(10, 30, SAW, size=crew, **CREW)], [team(10, 10)])
    for figure in game.unit("1").figures[left:]:
        figure.wound = "serious"
    assert f"Firepower {dice}D8" in " ".join(game.page(unit="1", action="fire").summary)


@pytest.mark.rule("fire.suppress")
@pytest.mark.parametrize(
    ("size", "confidence", "dice", "results"),
    [
        (5, "confident", ["D8: 4 1 1", "D8: 8 1 1 1", fails("4D10")], ["is Suppressed"]),
        (5, "confident", ["D8: 4 1 1", "D8: 8 1 1 1", stands("4D10")], ["stands"]),
        (5, "confident", ["D8: 3 3 3", "D8: 8 1 1 1"], []),
        (4, "confident", ["D8: 4 1", "D8: 8 1 1"], []),
        (5, "high", ["D8: 4 1 1", "D8: 8 1 1 1"], []),
        (3, "low", [stands("4D10"), "D8: 4", "D8: 8 1", fails("4D8")], ["stands", "is Suppressed"]),
    ],
)
def test_suppression_costs_two_dice_and_works_by_confidence(size, confidence, dice, results):
    game = Skirmish([team(10, 30, size=size)], [team(10, 10, confidence=confidence)])
    game.fire("1", "11", *dice, mode="suppress")
    assert game.facts("morale", "result") == results


@pytest.mark.rule("fire.suppress")
@pytest.mark.parametrize(
    ("firer", "suppresses"),
    [
        (team(10, 30, gunner("LMG")), True),
        (team(10, 30, SAW, size=2, **CREW), True),
        (team(10, 30, SAW), False),
    ],
)
def test_machine_guns_and_weapon_teams_always_suppress_at_no_cost(firer, suppresses):
    game = Skirmish([firer], [team(10, 10)])
    game.fire("1", "11", roll("5D8", 1), roll("5D8", 1), *[fails("4D10")] * suppresses)
    assert game.unit("11").turn.suppressed is suppresses


@pytest.mark.rule("fire.suppress")
def test_a_casualty_check_takes_the_place_of_the_suppression_check():
    game = Skirmish([team(10, 30, gunner("LMG"))], [team(10, 10)])
    game.fire("1", "11", volley("5D8", "5D8", hits=1), FIRST_MAN, fails("3D10"))
    assert game.facts("morale", "result") == ["is Pinned"]


@pytest.mark.rule("fire.suppress", "morale.pinned")
def test_suppression_is_like_a_pin_but_never_adds_up_to_a_pull_back():
    game = Skirmish([team(x, 30, gunner("LMG")) for x in (4, 10, 16)], [team(10, 10)])
    game.fire("1", "11", roll("5D8", 1), roll("5D8", 1), fails("4D10"))
    game.fire("2", "11", "D8: 4 1 1 1 1", roll("5D6", 1))
    game.fire("3", "11", volley("5D8", "5D6", hits=1), FIRST_MAN, fails("3D10"))

    assert (game.facts("morale", "result"), game.at("11")) == (["is Pinned"], (10, 10))


@pytest.mark.rule("fire.intimidate")
def test_even_high_confidence_troops_check_against_a_three_die_weapon():
    game = Skirmish([team(10, 30, gunner("HMG"))], [team(10, 10, confidence="high")])
    game.fire("1", "11", fails("4D10"), volley("7D8", "5D6"))
    assert game.facts("morale", "result") == ["is Suppressed"]


@pytest.mark.rule("fire.intimidate")
def test_a_scenario_may_make_a_smaller_weapon_intimidating():
    screamer = {"name": "screamer", "weight": "light", "ap": 1, "intimidating": True}
    game = Skirmish([team(10, 30, gunner("screamer"))], [team(10, 10)], weapons=[screamer])
    game.fire("1", "11", fails("4D10"), volley("5D8", "5D6"))
    assert game.facts("morale", "result") == ["is Suppressed"]


@pytest.mark.rule("def.basic", "ex.def-basic")
def test_basic_defense_is_the_lesser_of_the_figures_and_the_attack():
    militia = team(10, 10, size=8, quality=6)
    game = Skirmish([team(10, 30, SAW)], [militia], line("wall", 4, 20, 11.2))
    game.order("1", "fire", target="11")

    game.react("11", "D8: 7; D6: 2", volley("5D8", "6D6"), reaction="move", to="east 3")

    assert game.shots == ["1>11"]


@pytest.mark.rule("def.basic")
def test_a_unit_always_has_one_defense_die():
    game = Skirmish([team(10, 20, size=1), team(40, 44, arrives=5)], [team(10, 10)], reserve=True)
    game.order("1", "charge", PASSES, PASSES)
    game.answer("receive-charge", volley("5D8", "1D8", hits=1), reaction="fire")
    assert game.facts("fire", "defense") == [[8]]


@pytest.mark.rule("def.armour")
@pytest.mark.parametrize(("armour", "dice"), [("none", "5D8"), ("light", "6D8"), ("hard", "7D8")])
def test_body_armour_adds_defense_dice(armour, dice):
    assert defense(target=team(10, 10, armour=armour)) == dice


@pytest.mark.rule("def.cover", "terrain.woods", "terrain.building", "ex.cover-half")
@pytest.mark.parametrize(
    ("feature", "dice"),
    [
        (line("fence", 6, 14, 11.2), "5D8"),
        (line("wall", 9.7, 14, 11.2), "6D8"),
        (line("wall", 10.3, 14, 11.2), "5D8"),
        (line("wall", 6, 14, 8.8), "5D8"),
        (area("woods", 6, 6, 14, 10.5), "6D8"),
        (area("dense-woods", 6, 6, 14, 10.5), "6D8"),
        (area("building", 6, 6, 14, 12), "6D8"),
        (line("sandbags", 6, 14, 11.2), "7D8"),
        (line("trench", 6, 14, 10), "7D8"),
        (area("bunker", 6, 6, 14, 12), "8D8"),
        (area("bunker", 6, 6, 14, 12, cover=4), "9D8"),
    ],
)
def test_cover_that_shields_the_centre_of_a_unit_adds_its_grade(feature, dice):
    assert defense(feature) == dice


@pytest.mark.rule("def.cover")
def test_intervening_cover_counts_as_solid_unless_it_is_the_firers_own():
    assert defense(line("sandbags", 6, 14, 20)) == "6D8"
    assert defense(line("sandbags", 6, 14, 28.8)) == "5D8"


@pytest.mark.rule("def.cover")
def test_only_the_best_grade_of_cover_counts():
    assert defense(line("wall", 6, 14, 20), line("trench", 6, 14, 10)) == "7D8"


@pytest.mark.rule("def.exposed")
@pytest.mark.parametrize(("gap", "dice"), [(1.9, "4D8"), (2.1, "5D8")])
def test_a_unit_more_than_two_inches_from_any_cover_is_exposed(gap, dice):
    shed = area("building", 11 + gap, 6, 20, 14)
    assert str(pools(team(10, 30), None, shed, scrub=False)[0]) == dice


@pytest.mark.rule("def.in-cover", "def.exposed")
@pytest.mark.parametrize(("check", "dice"), [(PASSES, "5D8"), (FAILS, "4D8")])
def test_an_exposed_unit_checks_once_a_turn_to_get_in_cover(check, dice):
    game = Skirmish([team(10, 30), team(20, 30)], [team(10, 10)], scrub=False)
    game.fire("1", "11", check, volley("5D8", dice))
    game.fire("2", "11", volley("5D8", dice))
    assert game.shots == ["2>11"]


@pytest.mark.rule("def.in-cover")
def test_a_unit_that_moves_is_not_in_cover_unless_it_is_pinned_and_passes_a_check():
    game = Skirmish([team(10, 30)], [team(10, 10), team(20, 10)], reserve=True)
    game.unopposed("1", "move", to="east 2")
    game.fire("11", "1", volley("4D8", "4D8", hits=1), FIRST_MAN, fails("3D10"))

    game.fire("12", "1", "D6: 4", volley("4D8", "4D6"))

    assert game.unit("1").prone


@pytest.mark.rule("fire.split")
def test_each_part_of_a_split_volley_suffers_for_its_own_target():
    game = Skirmish([team(10, 30, SAW, LAUNCHER)], [team(10, 10), team(20, 10)])
    game.unit("12").marks = ("jumping",)

    game.fire("1", "11", volley("3D8", "4D8"), volley("2D8", "3D8"), mode="split")

    assert "-1 target Jumping" in game.heard_by(None)
