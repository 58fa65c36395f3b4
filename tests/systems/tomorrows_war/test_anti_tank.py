import pytest

from tests.systems.tomorrows_war.fortune import picking
from tests.systems.tomorrows_war.motors import (
    CANNON,
    MG,
    STAYS,
    attacks,
    battle,
    can,
    dice,
    hull,
    stance,
    wrecks,
)
from tests.systems.tomorrows_war.skirmish import (
    FAILS,
    PASSES,
    fails,
    gunner,
    stands,
    team,
    volley,
)

CREW = {"traits": ["weapon-team"]}
STEADY = stands("4D10")
SOFT, UP_ARMOURED = {"size": "soft"}, {"size": "soft", "traits": ["up-armoured"]}
TARGETS = (SOFT, UP_ARMOURED, {"size": "light"}, {"size": "medium"}, {"size": "heavy"})


def lone(weapon, y=30, **ratings):
    return team(10, y, gunner(weapon), size=1, **ratings)


def firepower(firer, **design):
    """Return how many dice each attack on a hull has."""
    return [int(pools.split("D")[0]) for pools in attacks(firer, hull(10, 10, **design))]


@pytest.mark.rule("at.non-at", "vattr.up-soft")
@pytest.mark.parametrize(
    ("firer", "found"),
    [
        (team(10, 30, size=5), [[5], [2], [], [], []]),
        (team(10, 30, size=1), [[1], [], [], [], []]),
        (team(10, 30, gunner("SAW")), [[5], [2], [], [], []]),
        (lone("GPMG"), [[3], [1], [1], [], []]),
        (lone("HMG"), [[4], [4], [4], [2], []]),
    ],
)
def test_weapons_with_no_at_rating_by_their_weight_and_the_class_of_the_target(firer, found):
    assert [firepower(firer, **design) for design in TARGETS] == found


@pytest.mark.rule("at.non-at", "ex.gpmg-apc")
def test_a_gpmg_has_one_die_against_an_apc_and_rolls_as_a_light_gun_at_minus_two():
    game = battle([team(10, 17, gunner("GPMG"))], [hull(10, 10)])
    game.fire("1", "11", volley("1D8", "3D8", hits=1), "D8: 6", *STAYS)
    assert game.facts("damage", "result") == ["Immobilized"]


@pytest.mark.rule("at.non-at")
def test_rifles_roll_on_the_small_arms_column():
    game = battle([team(10, 30)], [hull(10, 10, **SOFT)])
    game.fire("1", "11", volley("4D8", "1D6", hits=1), "D8: 8", *STAYS)
    assert game.facts("damage", "result") == ["Immobilized"]


@pytest.mark.rule("at.non-at")
def test_a_unit_is_told_when_nothing_that_it_has_can_harm_a_vehicle():
    game = battle([team(10, 30)], [hull(10, 10)])
    assert "nothing that can harm" in game.refusal(unit="1", action="fire", target="11")


@pytest.mark.rule("at.non-at", "at.infantry")
@pytest.mark.parametrize(("weapon", "alone", "in_a_team"), [("HMG", 4, 6), ("AT rocket", 3, 5)])
def test_a_weapon_team_keeps_its_bonus_against_a_vehicle(weapon, alone, in_a_team):
    assert firepower(team(10, 16, gunner(weapon))) == [alone]
    assert firepower(team(10, 16, gunner(weapon), size=2, **CREW)) == [in_a_team]


@pytest.mark.rule("at.infantry")
@pytest.mark.parametrize(
    ("weapon", "pool", "result"),
    [("RPG", "2D8", "Half Speed"), ("AT rocket", "3D8", "Immobilized")],
)
def test_an_at_weapon_rolls_its_own_dice_and_its_own_column_with_no_penalty(weapon, pool, result):
    game = battle([team(10, 30, gunner(weapon))], [hull(10, 10)])
    game.fire("1", "11", volley(pool, "3D8", hits=1), "D8: 3", *STAYS)
    assert game.facts("damage", "result") == [result]


@pytest.mark.rule("at.infantry", "at.atgm")
@pytest.mark.parametrize(("weapon", "pool"), [("AT rocket", "2D8"), ("ATGM", "2D8")])
def test_moving_costs_an_at_weapon_what_it_costs_any_other_of_its_weight(weapon, pool):
    game = battle([lone(weapon)], [hull(10, 10)])
    game.unopposed("1", "move-fire", volley(pool, "3D8"), to="north 2", target="11")
    assert game.shots == ["1>11"]


@pytest.mark.rule("at.infantry")
def test_even_a_d6_team_can_fire_its_rocket_at_a_vehicle_and_its_rifles_at_infantry():
    game = battle([team(10, 30, gunner("RPG"), quality=6)], [hull(10, 10), team(20, 10)])
    game.fire("1", "11", volley("2D6", "3D8"), volley("3D6", "4D8"), mode="split", also="12")
    assert game.shots == ["1>11", "1>12"]


# Guided missiles.


@pytest.mark.rule("at.atgm")
@pytest.mark.parametrize(("inches", "found"), [(5.9, []), (6, [4])])
def test_a_missile_needs_six_inches_to_arm(inches, found):
    assert firepower(lone("ATGM", 10 + inches)) == found


@pytest.mark.rule("at.atgm")
def test_a_missile_rolls_as_a_heavy_gun():
    game = battle([lone("ATGM")], [hull(10, 10)])
    game.fire("1", "11", volley("4D8", "3D8", hits=1), "D8: 2", *STAYS)
    assert game.facts("damage", "result") == ["Immobilized"]


@pytest.mark.rule("at.atgm")
@pytest.mark.parametrize(("tech", "pools"), [(1, "4D8 v 4D12"), (2, "5D8 v 2D8"), (3, "6D8 v 2D8")])
def test_from_tech_level_two_a_missile_attacks_the_deck(tech, pools):
    assert attacks(lone("ATGM", tech=tech), hull(10, 10, front="4D12", deck="2D8")) == [pools]


@pytest.mark.rule("at.atgm")
def test_every_missile_after_the_first_needs_a_check_which_uses_up_the_activation():
    game = battle([lone("ATGM"), team(30, 40)], [hull(10, 10)])
    game.fire("1", "11", volley("4D8", "3D8"))
    game.next_turn()

    game.fire("1", "11", FAILS)
    assert (game.shots, can(game, "1", "move")) == ([], False)
    game.next_turn()
    game.fire("1", "11", PASSES, volley("4D8", "3D8"))

    assert game.shots == ["1>11"]


STRIKES = volley("3D8", "3D8")
RAKED = (STEADY, volley("3D8", "4D8"))


@pytest.mark.rule("at.atgm")
@pytest.mark.parametrize(
    ("script", "attacked"),
    [
        ((FAILS, STRIKES), ["11"]),
        ((PASSES, FAILS), []),
        ((PASSES, PASSES, *RAKED, STRIKES), ["1", "11"]),
        ((PASSES, PASSES, STEADY, "D8: 4 1 1", "D8: 8 1 1 1", fails("4D10")), ["1"]),
    ],
)
def test_a_vehicle_that_sees_a_primitive_missile_swerves_and_machine_guns_its_crew(
    script, attacked
):
    game = battle([team(10, 30, gunner("wire-guided missile"))], [hull(10, 10, CANNON, MG)])
    game.fire("1", "11", *script)
    assert game.facts("fire", "target") == attacked


@pytest.mark.rule("at.atgm")
def test_a_standing_order_has_a_vehicle_only_swerve():
    game = battle([team(10, 30, gunner("wire-guided missile"))], [hull(10, 10, CANNON, MG)])
    stance(game, "11", "missile", "swerve")
    game.fire("1", "11", PASSES, PASSES, STRIKES)
    assert game.shots == ["1>11"]


@pytest.mark.rule("vattr.field")
@pytest.mark.parametrize(("level", "left"), [(1, 3), (2, 2), (3, 1)])
def test_a_detonation_field_takes_a_die_a_level_from_a_missile_and_none_from_a_rocket(level, left):
    field = [f"detonation-field-{level}"]
    assert (firepower(lone("ATGM"), traits=field), firepower(lone("RPG"), traits=field)) == (
        [left],
        [2],
    )


def defended(trait, weapon, *others, **ratings):
    blue = [lone(weapon, **ratings), team(14, 30, gunner(weapon), size=1)]
    return battle(blue, [hull(10, 10, traits=[trait]), *others])


@pytest.mark.rule("vattr.apd")
@pytest.mark.parametrize(("level", "die"), [(1, 6), (2, 8), (3, 10)])
def test_point_defence_stops_a_missile_on_a_four_and_is_at_minus_one_for_the_next(level, die):
    game = defended(f"point-defence-{level}", "ATGM")

    game.fire("1", "11", f"D{die}: 4")
    assert game.facts("fire", "hits") == []
    game.fire("2", "11", f"D{die}: 4", volley("4D8", "3D8"))
    assert game.facts("fire", "hits") == [0]


@pytest.mark.rule("vattr.apd", "at.atgm")
def test_a_missile_of_tech_level_three_is_harder_to_shoot_down():
    game = defended("point-defence-2", "ATGM", tech=3)
    game.fire("1", "11", "D8: 4", volley("6D8", "3D8"))
    assert game.facts("missile", "passed") == [False]


@pytest.mark.rule("vattr.apd")
@pytest.mark.parametrize(
    ("level", "at", "script"),
    [
        (1, (12, 17), ("D6: 6", FAILS, volley("6D8", "5D8"))),
        (1, (12, 17), ("D6: 6", PASSES)),
        (1, (13, 17), ("D6: 6",)),
        (1, (12, 19), ("D6: 6",)),
        (2, (12, 17), ("D8: 6",)),
    ],
)
def test_the_oldest_point_defence_endangers_infantry_along_the_missiles_path(level, at, script):
    game = defended(f"point-defence-{level}", "RPG", team(*at))
    game.fire("1", "11", *script)
    assert game.facts("fire", "target") == ["12"] * (FAILS in script)


@pytest.mark.rule("vattr.era", "veh.defense")
def test_reactive_armour_gives_each_side_a_die_against_its_first_rocket():
    blue = [lone("RPG"), team(14, 30, gunner("RPG"), size=1), team(30, 10, gunner("RPG"), size=1)]
    game = battle(blue, [hull(10, 10, traits=["reactive-armour"])])

    game.fire("1", "11", volley("2D8", "4D8"))

    assert (dice(game, "2"), dice(game, "3")) == (["2D8 v 3D8"], ["2D8 v 4D8"])


@pytest.mark.rule("vattr.era", "at.atgm")
@pytest.mark.parametrize(
    ("weapon", "pools"),
    [("wire-guided missile", "3D8 v 4D8"), ("ATGM", "4D8 v 3D8"), ("plasma gun", "3D8 v 3D8")],
)
def test_reactive_armour_is_no_use_against_a_modern_missile_or_a_gun(weapon, pools):
    assert attacks(lone(weapon), hull(10, 10, traits=["reactive-armour"])) == [pools]


@pytest.mark.rule("vattr.era")
def test_reactive_armour_going_off_attacks_infantry_within_four_inches():
    game = defended("reactive-armour", "RPG", team(14, 10, armour="light"), team(5.5, 10))
    game.fire("1", "11", volley("2D8", "4D8"), volley("4D8", "6D8"))
    assert game.facts("fire", "target") == ["11", "12"]


# Charges.


def sappers(weapon, *others, y=17, size=4, **design):
    blue = [team(10, y, gunner(weapon), size=size), team(40, 40)]
    return battle(blue, [hull(10, 10, **design), *others])


@pytest.mark.rule("at.charges")
@pytest.mark.parametrize(("size", "morale"), [(4, "4D10"), (1, "1D8")])
def test_going_in_takes_a_morale_check_on_a_smaller_die_for_a_lone_figure(size, morale):
    game = sappers("satchel charge", size=size)
    game.order("1", "plant", fails(morale), target="11")
    assert (game.at("1"), game.unit("1").turn.pinned) == ((10, 17), True)


@pytest.mark.rule("at.charges")
def test_setting_a_charge_takes_a_troop_quality_check():
    game = sappers("satchel charge")
    game.unopposed("1", "plant", STEADY, FAILS, target="11")
    assert (game.facts("fire", "hits"), game.unit("1").figures[0].weapon.name) == (
        [],
        "satchel charge",
    )


@pytest.mark.rule("at.charges")
@pytest.mark.parametrize(
    ("weapon", "pool", "result"),
    [
        ("improvised sticky bomb", "2D8", "Half Speed"),
        ("sticky bomb", "3D8", "Half Speed"),
        ("satchel charge", "4D8", "Immobilized"),
        ("limpet mine", "4D8", "Immobilized"),
    ],
)
def test_a_charge_is_used_up_and_its_bearers_run_with_the_move_that_they_have_left(
    weapon, pool, result
):
    game = sappers(weapon)

    game.unopposed(
        "1", "plant", STEADY, PASSES, volley(pool, "3D8", hits=1), "D8: 3", *STAYS, target="11"
    )

    assert game.facts("damage", "result") == [result]
    assert (game.unit("1").at[1] > 18, game.unit("1").figures[0].weapon) == (True, None)


@pytest.mark.rule("at.charges")
def test_the_blast_catches_infantry_even_its_own_but_no_other_vehicle():
    game = sappers("satchel charge", team(7, 10), hull(13, 10), y=26)
    blasts = (volley("4D8", "3D8"), volley("4D8", "4D8"), volley("4D8", "5D8"))
    game.unopposed("1", "plant", STEADY, PASSES, *blasts, target="11")
    assert game.facts("fire", "target") == ["11", "1", "12"]


@pytest.mark.rule("at.charges")
@pytest.mark.parametrize(("gap", "offered"), [(13.9, True), (14.1, False)])
def test_a_charge_is_placed_from_two_inches_off_at_the_end_of_a_rapid_move(gap, offered):
    game = sappers("satchel charge", y=10 + 1.25 + gap + 1)
    assert ("plant" in game.choices("action", unit="1")) == offered


@pytest.mark.rule("at.charges")
def test_the_enemy_may_react_to_those_who_are_carrying_a_charge():
    game = sappers("satchel charge", team(30, 17))
    game.order("1", "plant", STEADY, target="11")
    pinning = (volley("4D8", "4D8", hits=1), "D8: 8", fails("3D10"))
    stance(game, "1", "answers", "no")

    game.react("12")
    game.interrupt("none", "D8: 1 8", *pinning, volley("3D6", "4D8"))

    assert "11" not in game.facts("fire", "target")


@pytest.mark.rule("at.charges")
def test_a_suicide_vest_kills_its_wearer_whatever_else_it_does():
    game = sappers("suicide vest", size=1)
    game.unopposed("1", "plant", stands("1D8"), PASSES, volley("6D8", "3D8"), target="11")
    assert (game.fates, game.battle.find("1")) == (["dead"], None)


def bomber(weapon="car bomb"):
    return battle([hull(10, 28, weapon, size="soft", crew=1)], [hull(10, 10, MG)])


@pytest.mark.rule("at.charges")
@pytest.mark.parametrize(("weapon", "pool"), [("car bomb", "8D8"), ("truck bomb", "10D8")])
def test_a_vehicle_bomb_is_driven_home_and_rolls_as_a_heavy_gun(weapon, pool):
    game = bomber(weapon)
    blast = (volley(pool, "3D8", hits=1), "D8: 2", *STAYS)
    game.unopposed("1", "plant", stands("1D8"), PASSES, *blast, target="11")
    assert (game.facts("damage", "result")[-1], wrecks(game)) == ("Immobilized", {"1": "burning"})


@pytest.mark.rule("at.charges")
def test_any_hit_on_the_way_sets_a_vehicle_bomb_off_harmlessly():
    game = bomber()
    game.order("1", "plant", stands("1D8"), target="11")
    game.react("11", "D8: 1 8", volley("3D8", "2D6", hits=1), "D8: 1")
    assert (game.facts("fire", "target"), wrecks(game)) == (["1"], {"1": "burning"})


# Mines and shells.


def trapped(*script, traits=(), others=()):
    """Return a game in which unit 1, a hull, has set off a booby trap as turn 1 began."""
    blue = [hull(10, 30, traits=traits), *others]
    script = [picking("tripwire"), *[f"D{len(blue)}: 1"] * bool(others), *script]
    opening = {"opening_card": True}
    return battle(blue, [team(10, 10)], fog_of_war=True, blue_side=opening, dice=script)


@pytest.mark.rule("vattr.mine", "vattr.hardened")
@pytest.mark.parametrize(
    ("traits", "armour"),
    [([], 3), (["mine-resistant"], 4), (["hardened"], 4), (["hardened", "mine-resistant"], 5)],
)
def test_hardened_and_mine_resistant_hulls_have_a_die_more_against_a_mine(traits, armour):
    game = trapped(STEADY, volley("2D8", f"{armour}D8"), traits=traits)
    assert game.facts("fire", "defense") == [[8] * armour]


@pytest.mark.rule("vattr.hardened", "vattr.mine")
@pytest.mark.parametrize(("trait", "armour"), [("hardened", 2), ("mine-resistant", 1)])
def test_only_a_hardened_hull_has_a_die_more_against_artillery(trait, armour):
    truck = hull(10, 30, size="soft", traits=[trait])
    script = [picking("stray-mortars"), STEADY, volley("6D6", f"{armour}D6")]
    opening = {"opening_card": True}
    game = battle([truck], [team(10, 10)], fog_of_war=True, blue_side=opening, dice=script)
    assert game.facts("fire", "defense") == [[6] * armour]


@pytest.mark.rule("vattr.ied")
@pytest.mark.parametrize(
    ("x", "script", "goes_off"),
    [
        (18, [PASSES], False),
        (18, [FAILS, STEADY, volley("2D8", "3D8")], True),
        (18.5, [STEADY, volley("2D8", "3D8")], True),
    ],
)
def test_ied_countermeasures_may_find_a_trap_within_eight_inches(x, script, goes_off):
    sweeper = hull(x, 30, traits=["ied-countermeasures"], unit={"confidence": "high"})
    assert bool(trapped(*script, others=[sweeper]).facts("fire", "hits")) is goes_off


@pytest.mark.rule("veh.morale")
@pytest.mark.parametrize(("x", "checks"), [(20, ["1", "2"]), (20.5, ["1"])])
def test_a_crew_checks_morale_for_a_trap_within_ten_inches(x, checks):
    script = (STEADY, volley("2D8", "3D8"), *[STEADY] * (len(checks) - 1))
    assert trapped(*script, others=[hull(x, 30)]).facts("morale", "unit") == checks


@pytest.mark.rule("at.charges", "morale.pinned")
def test_a_pinned_unit_cannot_run_in_with_a_charge():
    game = sappers("satchel charge", y=20)
    game.unit("1").turn.pinned = True
    assert "plant" not in game.choices("action", unit="1")
