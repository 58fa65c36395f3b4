import pytest

from tests.systems.tomorrows_war.motors import (
    CANNON,
    MG,
    attacks,
    battle,
    can,
    dice,
    hull,
    reacts_at,
    riding,
    stance,
)
from tests.systems.tomorrows_war.skirmish import (
    FAILS,
    FIRST_MAN,
    PASSES,
    area,
    fails,
    gunner,
    line,
    roll,
    stands,
    team,
    volley,
)

TANK = hull(10, 30, CANNON)
STEADY = stands("4D10")


def defense(*features, firer=TANK, **design):
    """Return the dice that a hull at 10,10 rolls against a firer's first attack."""
    return attacks(firer, hull(10, 10, **design), *features)[0].split(" v ")[1]


@pytest.mark.rule("veh.defense", "ex.vehicle-class")
@pytest.mark.parametrize(
    ("size", "pool"), [("soft", "1D6"), ("light", "3D8"), ("medium", "3D10"), ("heavy", "4D12")]
)
def test_each_class_of_vehicle_has_its_usual_defense(size, pool):
    game = battle([TANK], [hull(10, 10, size=size)])
    game.fire("1", "11", volley("4D8", pool))
    assert game.shots == ["1>11"]


@pytest.mark.rule("veh.defense")
@pytest.mark.parametrize(
    ("at", "pool"),
    [
        ((10, 30), "4D12"),
        ((29, 30), "4D12"),
        ((31, 30), "3D12"),
        ((1, 10), "3D12"),
        ((12, 2), "3D10"),
    ],
)
def test_fire_meets_the_armour_of_the_quarter_that_it_comes_from(at, pool):
    assert defense(firer=hull(*at, CANNON), front="4D12", side="3D12", rear="3D10") == pool


@pytest.mark.rule("veh.defense")
def test_cover_obscures_a_vehicle_and_cover_close_by_leaves_it_hull_down():
    def behind(y):
        return attacks(TANK, hull(10, 10), line("wall", 4, 16, y), scrub=False)

    assert (behind(20), behind(12)) == (["4D8 v 4D8"], ["4D8 v 5D8"])
    assert attacks(TANK, hull(10, 10), scrub=False) == ["4D8 v 3D8"]


@pytest.mark.rule("veh.defense")
def test_a_vehicle_at_rapid_speed_has_a_die_more_and_is_no_easier_to_hit():
    game = battle([hull(10, 40)], [hull(10, 10, CANNON)])
    game.unopposed("1", "move", to="north 12")
    game.fire("11", "1", volley("4D8", "4D8"))
    assert game.shots == ["11>1"]


@pytest.mark.rule("veh.fire", "veh.defense")
def test_each_tech_level_of_difference_is_a_die_to_whoever_has_it():
    assert attacks(hull(10, 30, CANNON, tech=3), hull(10, 10)) == ["6D8 v 3D8"]
    assert attacks(TANK, hull(10, 10, tech=3)) == ["4D8 v 5D8"]


@pytest.mark.rule("veh.fire", "veh.defense")
@pytest.mark.parametrize(
    ("weapon", "armour", "pools"),
    [
        ("heavy cannon", "3D8", "5D8 v 3D8"),
        ("autocannon", "3D8", "1D8 v 3D8"),
        ("heavy laser cannon", "3D8", "4D8 v 3D8"),
        ("heavy rail gun", "3D8", "5D8 v 2D8"),
        ("heavy energy cannon", "4D8", "5D8 v 2D8"),
        ("light energy cannon", "1D8", "3D8 v 1D8"),
    ],
)
def test_cannon_fire_their_at_dice_and_some_ignore_armour_but_never_all_of_it(
    weapon, armour, pools
):
    assert attacks(hull(10, 30, weapon), hull(10, 10, front=armour)) == [pools]


@pytest.mark.rule("veh.fire")
def test_a_laser_adds_one_to_the_damage_roll():
    game = battle([hull(10, 30, "light laser cannon")], [hull(10, 10)])
    game.fire("1", "11", volley("2D8", "3D8", hits=1), "D8: 1", STEADY, STEADY)
    assert game.facts("damage", "result") == ["Weapons Damaged"]


@pytest.mark.rule("veh.fire", "veh.vs-infantry")
def test_a_vehicle_fires_its_main_gun_and_one_other_at_their_ap_dice_whatever_the_range():
    tank = hull(10, 40, "heavy cannon", MG, "mounted HMG", unit={"quality": 10})
    assert (
        attacks(tank, team(10, 10)) == attacks(tank, team(10, 35)) == ["6D10 v 5D8", "4D10 v 5D8"]
    )


@pytest.mark.rule("veh.fire")
def test_a_vehicle_can_fire_just_one_of_its_weapons():
    game = battle([hull(10, 30, CANNON, MG)], [team(10, 10)])
    game.fire("1", "11", STEADY, volley("3D8", "4D8"), mode="Only its mounted MG")
    assert game.shots == ["1>11"]


@pytest.mark.rule("veh.fire")
def test_a_main_gun_that_can_do_no_harm_does_not_make_room_for_a_second_secondary_weapon():
    target = hull(10, 10, size="heavy", front="4D12")
    assert attacks(hull(10, 30, MG, CANNON, CANNON), target) == ["4D8 v 4D12"]


@pytest.mark.rule("veh.fire")
def test_a_vehicle_can_share_its_main_gun_and_one_other_between_two_targets():
    game = battle([hull(10, 30, CANNON, MG, MG)], [team(10, 10), hull(20, 10), team(30, 10)])
    split = {"unit": "1", "action": "fire", "target": "11", "mode": "split"}
    assert "takes 1, not 2" in game.refusal(**split, also="12+13")

    script = (STEADY, volley("3D8", "4D8"), volley("4D8", "3D8"))
    game.fire("1", "11", *script, mode="split", also="12", **{"11.weapons": "2"})

    assert game.shots == ["1>11", "1>12"]


@pytest.mark.rule("veh.fire")
def test_a_vehicle_loses_a_die_for_each_reaction_after_the_first():
    game = two_on_one()
    duel(game, "1", volley("4D8", "3D8"), volley("4D8", "3D8"))
    duel(game, "2", volley("3D8", "3D8"), volley("4D8", "3D8"))
    assert game.shots == ["11>2", "2>11"]


def two_on_one(*traits, weapon=CANNON):
    return battle([TANK, hull(20, 30, CANNON)], [hull(10, 10, weapon, traits=traits)])


def duel(game, tank, *script):
    """Have one of Blue's tanks fire at 11, which reacts and wins the test."""
    game.order(tank, "fire", target="11")
    if tank == "1":
        game.react("11")
        game.interrupt("none", "D8: 1 8", *script)
    else:
        game.react("11", "D8: 1 8", *script)


@pytest.mark.rule("vattr.slow-gun", "vattr.slow-turret", "vattr.arc")
@pytest.mark.parametrize(
    ("traits", "later"),
    [
        ([], -1),
        (["slow-firing"], -2),
        (["slow-turret"], -2),
        (["restricted-arc"], -2),
        (["slow-firing", "slow-turret"], -3),
    ],
)
def test_a_slow_vehicle_is_at_minus_one_in_each_test_after_its_first(traits, later):
    game = two_on_one(*traits)
    assert reacts_at(game, "11") == (8, -1)
    duel(game, "1", volley("4D8", "3D8"), volley("4D8", "3D8"))
    assert reacts_at(game, "11") == (8, later)


@pytest.mark.rule("vattr.slow-gun", "veh.fire")
def test_an_energy_cannon_is_always_slow_to_fire():
    game = two_on_one(weapon="medium energy cannon")
    duel(game, "1", volley("4D8", "1D8"), volley("4D8", "3D8"))
    assert reacts_at(game, "11") == (8, -2)


@pytest.mark.rule("vattr.arc")
@pytest.mark.parametrize(
    ("script", "shots"), [((FAILS,), ["2>11"]), ((PASSES, volley("3D8", "3D8")), ["11>2", "2>11"])]
)
def test_with_a_restricted_arc_each_reaction_after_the_first_needs_a_check(script, shots):
    game = two_on_one("restricted-arc")
    duel(game, "1", volley("4D8", "3D8"), volley("4D8", "3D8"))
    duel(game, "2", *script, volley("4D8", "3D8"))
    assert game.shots == shots


@pytest.mark.rule("vattr.control", "vattr.hitter", "vattr.mgs")
@pytest.mark.parametrize(
    ("trait", "main", "secondary"),
    [("enhanced-fire-control", 5, 4), ("heavy-hitter", 5, 3), ("improved-mgs", 4, 4)],
)
def test_attributes_that_add_a_firepower_die(trait, main, secondary):
    found = attacks(hull(10, 30, CANNON, MG, traits=[trait]), team(10, 10))
    assert [pools.split(" v ")[0] for pools in found] == [f"{main}D8", f"{secondary}D8"]


@pytest.mark.rule("vattr.hitter")
def test_dice_that_are_copied_from_the_book_already_allow_for_attributes():
    tank = hull(10, 30, CANNON, traits=["heavy-hitter"], as_printed=True)
    assert attacks(tank, hull(10, 10)) == ["4D8 v 3D8"]


@pytest.mark.rule("vattr.technical")
@pytest.mark.parametrize(("inches", "pool"), [(16, "4D8"), (16.1, "3D8")])
def test_a_technical_has_only_the_optimum_range_of_a_support_weapon(inches, pool):
    truck = hull(10, 10 + inches, "mounted HMG", size="soft", traits=["technical"])
    assert attacks(truck, team(10, 10))[0].startswith(pool)


@pytest.mark.rule("vattr.obsolete", "vattr.up-afv", "vattr.up-soft")
@pytest.mark.parametrize(
    ("size", "trait", "pool"),
    [
        ("medium", "obsolete", "2D8"),
        ("medium", "up-armoured", "4D10"),
        ("soft", "up-armoured", "2D6"),
    ],
)
def test_attributes_that_change_the_armour_all_round(size, trait, pool):
    assert defense(size=size, traits=[trait]) == pool
    assert defense(firer=hull(30, 10, CANNON), size=size, traits=[trait]) == pool


@pytest.mark.rule("vattr.conventional", "vattr.energy", "vattr.laser", "vattr.bar", "vattr.counter")
@pytest.mark.parametrize(
    ("trait", "proof_against"),
    [
        ("advanced-conventional-armour", [CANNON, "medium rail gun", "RPG", "ATGM"]),
        ("energy-resistant-armour", ["medium energy cannon", "RPG", "ATGM"]),
        ("laser-resistant-armour", ["medium laser cannon"]),
        ("bar-armour", ["RPG", "ATGM"]),
        ("countermeasures", ["ATGM"]),
    ],
)
def test_special_armour_has_a_die_more_against_its_own_kinds_of_weapon(trait, proof_against):
    weapons = [
        CANNON,
        "medium rail gun",
        "medium laser cannon",
        "medium energy cannon",
        "RPG",
        "ATGM",
    ]
    for weapon in weapons:
        plain, proofed = (
            int(defense(firer=hull(10, 30, weapon), front="4D8", traits=traits)[0])
            for traits in ([], [trait])
        )
        assert proofed - plain == (weapon in proof_against), weapon


@pytest.mark.rule("vattr.smoke", "veh.defense")
def test_smoke_dischargers_need_no_check_and_give_a_die_until_the_turn_ends():
    game = battle([TANK], [hull(10, 10, CANNON)])

    game.order("1", "smoke")
    game.unopposed("1", "move", to="south 3")
    game.fire("11", "1", volley("4D8", "4D8"))
    game.next_turn()

    assert dice(game, "11", "1") == ["4D8 v 3D8"]


@pytest.mark.rule("vattr.smoke")
@pytest.mark.parametrize("design", [{"size": "soft"}, {"traits": ["no-smoke"]}])
def test_only_armoured_vehicles_have_smoke_as_standard(design):
    assert not can(battle([hull(10, 30, **design)], [team(10, 10)]), "1", "smoke")


@pytest.mark.rule("vattr.smoke")
def test_a_standing_order_lays_smoke_under_fire():
    game = battle([TANK], [hull(10, 10)])
    stance(game, "11", "smoke", "fired-on")
    game.fire("1", "11", volley("4D8", "4D8"))
    assert game.facts("smoke", "unit") == ["11"]


@pytest.mark.rule("vattr.melee")
@pytest.mark.parametrize(
    ("target", "pools"), [(hull(10, 10), "3D8 v 3D8"), (team(10, 10), "4D8 v 5D8")]
)
def test_a_melee_weapon_is_fired_like_any_other_but_only_in_contact(target, pools):
    def from_afar(inches):
        return attacks(hull(10, 10 + inches, "power claw", mobility="walker"), target)

    assert (from_afar(3), from_afar(4)) == ([pools], [])


@pytest.mark.rule("veh.vs-infantry")
@pytest.mark.parametrize(
    ("weapon", "pools"), [(CANNON, ("4D8", "5D6")), ("light rail gun", ("2D8", "2D6"))]
)
def test_a_main_gun_is_intimidating(weapon, pools):
    game = battle([hull(10, 30, weapon)], [team(10, 10)])
    game.fire("1", "11", fails("4D10"), volley(*pools))
    assert game.unit("11").heads_down


@pytest.mark.rule("veh.vs-infantry")
def test_a_weapon_of_four_dice_is_fired_at_the_building_and_a_lighter_one_at_those_inside():
    def fired(weapon, *script):
        game = battle([hull(10, 30, weapon)], [team(10, 10)], area("building", 7, 7, 13, 11))
        game.fire("1", "11", *script)
        return game.facts("fire", "firepower")[-1]

    assert fired(CANNON, roll("4D8"), roll("6D8", 1), STEADY, volley("3D8", "5D8")) == [8] * 3
    assert fired(MG, STEADY, volley("3D8", "5D8")) == [8] * 3


# Passengers.

SAW, LAUNCHER = gunner("SAW"), gunner("grenade launcher")


def laden(ride, *special, weapons=(), red=(), **more):
    carrier = hull(10, 30, *weapons, seats=8, ride=ride)
    return battle([carrier, riding("Alpha", *special, **more)], [team(10, 10, size=10), *red])


@pytest.mark.rule("veh.riders")
@pytest.mark.parametrize(
    ("ride", "pools"),
    [
        ("closed", []),
        ("ports", ["3D8"]),
        ("hatches", ["4D8"]),
        ("open", ["7D8"]),
        ("on-top", ["6D8"]),
    ],
)
def test_what_passengers_can_fire_depends_on_how_they_ride(ride, pools):
    game = laden(ride, SAW, LAUNCHER, size=6)
    assert [found.split(" v ")[0] for found in dice(game)] == pools


@pytest.mark.rule("veh.riders")
def test_those_who_are_shut_in_have_no_shot_however_easy_the_target():
    game = battle([hull(10, 30, seats=4, tech=3), riding("Alpha")], [team(10, 10)], scrub=False)
    assert not can(game, "1", "fire")


@pytest.mark.rule("veh.riders")
@pytest.mark.parametrize("weapon", ["RPG", "HMG", "AGL", "light mortar"])
def test_nothing_with_a_back_blast_or_a_ground_mount_fires_from_aboard(weapon):
    assert dice(laden("open", gunner(weapon))) == ["3D8 v 4D8"]


@pytest.mark.rule("veh.riders")
def test_passengers_add_their_own_dice_to_the_vehicles_attack():
    game = laden("ports", weapons=[MG], quality=10)
    game.fire("1", "11", stands("10D10"), volley("3D8+2D10", "6D8"))
    assert game.shots == ["1>11"]


@pytest.mark.rule("veh.riders")
def test_passengers_can_take_a_target_of_their_own():
    game = laden("open", weapons=[MG], red=[team(30, 10)])
    script = (stands("10D10"), volley("3D8", "4D8"), volley("3D8", "4D8"))
    game.fire("1", "11", *script, mode="split", also="12")
    assert game.shots == ["1>11", "1>12"]


@pytest.mark.rule("veh.riders")
def test_passengers_who_have_fired_have_a_die_fewer_once_they_are_out():
    game = laden("open")
    game.fire("1", "11", volley("3D8", "4D8"))
    assert game.unit("2").turn.volleys == 1


@pytest.mark.rule("veh.riders")
@pytest.mark.parametrize(("ride", "pool"), [("on-top", "6D8"), ("open", "7D8")])
def test_riders_are_in_cover_and_in_an_open_afv_have_solid_cover_too(ride, pool):
    red = [hull(10, 10, seats=4, ride=ride), riding("Kite", armour="light")]
    game = battle([team(10, 30)], red)

    game.fire("1", "11", volley("4D8", pool, hits=1), FIRST_MAN, stands("3D10"))

    assert (len(game.unit("12").fighters), len(game.unit("11").fighters)) == (3, 4)


@pytest.mark.rule("veh.riders")
def test_a_firer_that_could_harm_the_vehicle_may_fire_at_its_riders_instead():
    game = battle([team(10, 30)], [hull(10, 10, size="soft", seats=4), riding("Kite")])
    assert dice(game) == ["4D8 v 1D6"]
    game.fire("1", "11", volley("4D8", "5D8"), mode="exposed")
    assert game.facts("fire", "target") == ["12"]


# Hatches.


def unbuttoned(red):
    game = battle([hull(10, 30, CANNON)], [red])
    game.order("1", "unbutton", PASSES)
    game.end_phase()
    return game


@pytest.mark.rule("veh.button")
@pytest.mark.parametrize(("check", "modifier"), [(PASSES, 0), (FAILS, -1)])
def test_a_commander_who_passes_his_check_unbuttons_and_loses_the_penalty(check, modifier):
    game = battle([TANK], [team(10, 10)])

    game.order("1", "unbutton", check)

    assert (reacts_at(game, "1"), can(game, "1", "unbutton")) == ((8, modifier), False)
    assert can(game, "1", "fire")
    game.next_turn()
    assert reacts_at(game, "1") == (8, -1)


@pytest.mark.rule("veh.button")
def test_being_buttoned_up_and_at_speed_add_up():
    game = battle([TANK], [team(10, 10)])
    game.unopposed("1", "move", to="south 12")
    assert reacts_at(game, "1") == (8, -2)


@pytest.mark.rule("veh.button")
def test_no_one_unbuttons_once_the_turn_is_under_way():
    game = battle([TANK, team(30, 40)], [team(10, 10)])
    game.unopposed("2", "move", to="south 1")
    assert not can(game, "1", "unbutton")


@pytest.mark.rule("veh.button")
def test_either_side_can_unbutton_by_standing_order_as_the_turn_begins():
    game = battle([TANK], [hull(10, 10)])
    stance(game, "11", "hatch", "open")
    game.next_turn(PASSES)
    assert (reacts_at(game, "11"), reacts_at(game, "1")) == ((8, 0), (8, -1))


@pytest.mark.rule("veh.button")
@pytest.mark.parametrize(("check", "modifier"), [(PASSES, 0), (FAILS, -1)])
def test_a_commander_is_shot_at_with_two_dice_of_cover_and_may_then_duck(check, modifier):
    game = unbuttoned(team(10, 10))
    game.fire("11", "1", volley("4D8", "3D8"), check)
    assert reacts_at(game, "1") == (8, modifier)


@pytest.mark.rule("veh.button")
def test_the_loss_of_a_commander_is_a_morale_check_on_a_smaller_die():
    game = unbuttoned(team(10, 10))
    game.fire("11", "1", volley("4D8", "3D8", hits=3), fails("3D8"))
    assert (len(game.unit("1").fighters), game.unit("1").turn.pinned) == (3, True)


@pytest.mark.rule("veh.button")
@pytest.mark.parametrize(
    ("script", "crew"), [(("D6: 1", stands("3D8"), "D8: 1"), 3), (("D6: 2", "D8: 1", PASSES), 4)]
)
def test_an_anti_tank_hit_fells_an_unbuttoned_commander_on_a_one(script, crew):
    game = unbuttoned(team(10, 10, gunner("RPG"), size=1))
    game.fire("11", "1", volley("2D8", "3D8", hits=1), *script)
    assert len(game.unit("1").fighters) == crew


@pytest.mark.rule("veh.button")
def test_anti_tank_fire_that_misses_still_tests_the_commanders_nerve():
    game = unbuttoned(hull(10, 10, CANNON))
    game.fire("11", "1", volley("4D8", "3D8"), FAILS)
    assert reacts_at(game, "1") == (8, -1)


# Gigantic vehicles.


def fort(*red, **design):
    return battle([hull(24, 24, *[CANNON] * 5, size="gigantic", **design)], red)


@pytest.mark.rule("veh.gigantic")
def test_all_fire_at_a_gigantic_vehicle_has_a_die_more():
    assert attacks(TANK, hull(10, 10, size="gigantic", front="5D12")) == ["5D8 v 5D12"]


@pytest.mark.rule("veh.gigantic")
@pytest.mark.parametrize(
    ("design", "second", "shots"),
    [
        ({}, (40, 24), ["1>11", "1>11", "1>12", "1>12"]),
        ({}, (30, 8), ["1>11", "1>11"]),
        ({"crew": 0, "tech": 2}, (40, 24), ["1>11", "1>11", "1>12"]),
    ],
)
def test_a_gigantic_vehicle_fires_two_weapons_an_arc_and_an_ai_one_more_than_its_level(
    design, second, shots
):
    level = design.get("tech", 1)
    game = fort(hull(24, 8, tech=level), hull(*second, tech=level), **design)
    weapons = {"11.weapons": "1+2"} | ({"12.weapons": "3+4"} if len(shots) > 2 else {})

    game.fire("1", "11", *[volley("4D8", "3D8")] * len(shots), mode="split", also="12", **weapons)

    assert game.shots == shots


@pytest.mark.rule("veh.fire", "fire.cap")
def test_a_vehicles_weapon_is_not_held_to_ten_dice():
    flamer = hull(10, 20, "mounted flamer", traits=["enhanced-fire-control"])
    assert attacks(flamer, team(10, 10)) == ["11D8 v 4D8"]


@pytest.mark.rule("vattr.mgs")
@pytest.mark.parametrize(("weapon", "rolls"), [(MG, 4), ("autocannon", 4), ("mounted flamer", 10)])
def test_improved_mgs_do_nothing_for_a_cannon_or_a_flamer(weapon, rolls):
    [attack] = attacks(hull(10, 20, weapon, traits=["improved-mgs"]), team(10, 10))
    assert attack.startswith(f"{rolls}D8")


@pytest.mark.rule("vattr.arc")
def test_with_a_restricted_arc_the_first_reaction_needs_no_check_after_other_fire():
    game = two_on_one("restricted-arc")
    game.unit("11").turn.volleys = 1
    duel(game, "1", volley("3D8", "3D8"), volley("4D8", "3D8"))
    assert game.shots == ["11>1", "1>11"]


@pytest.mark.rule("at.infantry", "arty.call", "wpn.silenced")
@pytest.mark.parametrize("mark", ["on-the-radio", "operating", "remote-driving", "silenced"])
def test_what_costs_a_unit_a_rifle_takes_nothing_from_its_anti_tank_weapon(mark):
    game = battle([team(10, 30, gunner("AT rocket"))], [hull(10, 10), team(20, 10)])
    game.unit("1").marks = (mark,)
    assert dice(game) == ["3D8 v 3D8"]
    assert dice(game, target="12") == ["5D8 v 5D8"]


@pytest.mark.rule("gun.crewed")
def test_a_gun_that_is_being_manhandled_has_no_die_for_speed():
    game = battle([TANK], [hull(10, 10, CANNON, size="gun", mobility="manhandled")])
    game.unit("11").turn.rapid = True
    assert dice(game) == ["3D8 v 4D8", "4D8 v 4D8"]
