"""Guns: the opposed roll, and the chits."""

import pytest

from campaign.systems.dirtside.rules.shots import Shot
from campaign.systems.dirtside.typed import read_element
from tests.systems.dirtside.field import HOLDS, Field, carriers, chits, foot, ground, hulk, tanks
from tests.trial import area, line

rule = pytest.mark.rule
MISS = "D8: 8"


def duel(far, *features, firer=None, **target):
    """A tank at (10.5, 66.5), and a target due north that faces it."""
    return Field([tanks(10.5, 66.5, **firer or {})], [hulk(10.5, 66.5 - far, **target)], *features)


@rule("firer-die", "target-die", "chit-draw", "penetration", "cover")
def test_the_books_shot_at_a_tank_in_the_edge_of_a_wood():
    field = duel(26, area("woods", 5, 35, 15, 41), size=4, armour=4)

    field.fire("D8: 7", "D6: 2 6", chits("G2 Y3 R1"))

    assert field.state("11a") == "DMG"
    assert field.log.splitlines()[:2] == [
        "1 Alpha fires at 11 Kite.",
        '1a HKP/3 at 11a, 26": 7 on D8 (enhanced, medium) v 2 on D6 (signature 4), 6 on D6 '
        "(soft cover). G2 Y3 R1 (red+yellow) = 4 v front armour 4 → damaged.",
    ]


@rule("firer-die")
@pytest.mark.parametrize(
    ("grade", "far", "die"),
    [
        ("basic", 18, 8),
        ("basic", 42, 4),
        ("enhanced", 30, 8),
        ("superior", 5, 12),
        ("superior", 31, 8),
    ],
)
def test_the_firers_die_goes_by_fire_control_and_range_and_a_tie_misses(grade, far, die):
    field = duel(far, firer={"fire_control": grade})

    field.fire(f"D{die}: 4", "D8: 4")

    assert "miss" in field.log


@rule("moving-fire", "activation")
@pytest.mark.parametrize("action", ["move-fire", "fire-move"])
@pytest.mark.parametrize(("inches", "die"), [(6, 10), (7, 8)])
def test_over_half_a_move_before_or_after_firing_costs_a_die_type(action, inches, die):
    field = duel(16)

    field.order("1", action, f"D{die}: 1", MISS, to=f"north {inches}")

    assert field.at("1") == (10.5, 66.5 - inches)
    assert f'at 11a, {16 if action == "fire-move" else 16 - inches}"' in field.log


@rule("moving-fire")
def test_basic_fire_control_has_no_long_shot_on_the_move():
    field = duel(40, firer={"fire_control": "basic"})

    field.order("1", "move-fire", to="north 7")

    assert field.shots == []
    assert "1 Alpha has no shot" in field.heard_by(0)


def test_a_target_that_cannot_be_fired_at_is_refused_with_the_reason():
    red = [hulk(10.5, 40.5), hulk(14.5, 40.5), hulk(10.5, 2.5)]
    field = Field([tanks(10.5, 60.5), tanks(14.5, 60.5)], red)

    field.fire("D8: 8 1", chits("R3 R3 R3"), target="11")

    assert "11 Kite is no longer on the table" in field.barred("2", "fire", target="11")
    assert "out of sight, range or arc" in field.barred("2", "fire", target="13")


@rule("ranges")
@pytest.mark.parametrize(
    ("weapon", "limits"),
    [
        ("RFAC/1", (8, 12, 16)),
        ("RFAC/2", (12, 18, 24)),
        ("HVC/3", (16, 24, 32)),
        ("HVC/4", (18, 27, 36)),
        ("HKP/3", (18, 30, 42)),
        ("HKP/5", (30, 42, 54)),
        ("MDC/1", (8, 16, 24)),
        ("MDC/3", (24, 36, 48)),
        ("MDC/4", (30, 42, 54)),
        ("MDC/5", (36, 48, 60)),
        ("DFFG/1", (4, 8, 12)),
        ("DFFG/2", (6, 12, 18)),
        ("DFFG/4", (10, 20, 30)),
        ("DFFG/5", (12, 24, 36)),
        ("HVC/5", (20, 30, 40)),
        ("HKP/4", (24, 36, 48)),
        ("MDC/2", (12, 24, 36)),
        ("DFFG/3", (8, 16, 24)),
        ("SLAM/4", (12, 24, 36)),
        ("HEL/1", (60,)),
    ],
)
def test_each_band_ends_where_the_table_says(weapon, limits):
    firer, target = read_element(weapon), read_element("size 3").element

    def band(far):
        return Shot(firer.element, firer.weapons[0], target, far).band

    assert [band(far) for far in limits] == [*range(len(limits))]
    assert [band(far + 0.5) for far in limits] == [*range(1, len(limits)), None]


@rule("target-die")
@pytest.mark.parametrize(
    ("design", "die"),
    [
        ({"size": 1}, 12),
        ({"size": 5}, 4),
        ({"size": 4, "stealth": 2}, 10),
        ({"size": 1, "stealth": 2}, 12),
        ({"size": 3, "mobility": "combat walker"}, 6),
    ],
)
def test_the_targets_die_goes_by_its_signature(design, die):
    field = duel(20, **design)

    field.fire("D8: 1", f"D{die}: 1")

    assert "miss" in field.log


@rule("target-die", "cover")
def test_only_the_best_second_die_is_rolled_and_the_higher_roll_counts():
    field = duel(20, area("hill", 5, 40, 15, 48), area("woods", 5, 40, 15, 47))

    field.fire("D8: 7", "D8: 1", "D10: 7")

    assert "(hull down) → miss" in field.log


@rule("target-die")
def test_a_vehicle_that_is_turret_down_has_a_d12_and_cannot_fire():
    field = Field(
        [tanks(10.5, 60.5)], [tanks(10.5, 40.5)], area("hill", 5, 35, 15, 42), watchful=True
    )
    field.order("11", "hold", crest="turret")
    field.next_turn()

    field.order("1", "move-fire", "D8: 1", "D8: 1", "D12: 1", to="east 1")

    assert field.asking == "activate"
    assert "turret down" in field.log


@rule("cover")
@pytest.mark.parametrize(("y", "dice"), [(47.5, ["D6: 1"]), (45.5, []), (50.5, [])])
def test_a_wall_covers_only_those_close_behind_it(y, dice):
    field = duel(20, line("wall", 5, 15, y))

    field.fire("D8: 1", "D8: 1", *dice)

    assert ("soft cover" in field.log) == bool(dice)


@rule("chit-validity")
@pytest.mark.parametrize(
    ("weapon", "far", "plating", "total"),
    [
        ("HEL/3", 10, "plain", 1),
        ("HEL/3", 10, "ablative", 2),
        ("HVC/3", 10, "plain", 4),
        ("HVC/3", 20, "plain", 1),
        ("HVC/3", 30, "plain", 2),
        ("HKP/3", 10, "plain", 6),
        ("MDC/3", 30, "plain", 4),
        ("MDC/3", 40, "reactive", 1),
        ("DFFG/3", 8, "plain", 12),
        ("DFFG/3", 16, "plain", 6),
        ("DFFG/3", 24, "plain", 3),
        ("SLAM/3", 10, "plain", 4),
        ("SLAM/3", 10, "reactive", 1),
    ],
)
def test_which_colours_count(weapon, far, plating, total):
    die = {"HVC/3": {10: 10, 20: 8, 30: 6}, "DFFG/3": {8: 10, 16: 8, 24: 6}}.get(
        weapon, {10: 10, 30: 8, 40: 6}
    )[far]
    field = duel(far, firer={"weapons": [weapon]}, armour=9, plating=plating)

    field.fire(f"D{die}: 6", "D8: 1", chits("R1 Y3 G2"))

    assert f"= {total} v" in field.log


@rule("penetration", "special-chits", "damage")
@pytest.mark.parametrize(
    ("drawn", "state"),
    [
        ("R3 G1 Y2", "dead"),
        ("Y3 R1 M", "DMG IMM"),
        ("R3 G3 G3", ""),
        ("T R0 G1", "SYS"),
        ("BOOM G0 G0", "dead"),
    ],
)
def test_what_the_chits_do_to_armour_4(drawn, state):
    field = duel(20, armour=4)

    field.fire("D8: 2", "D8: 1", chits(drawn))

    assert field.state("11a") == state


@rule("penetration")
@pytest.mark.parametrize(
    ("weapon", "armour", "drawn", "state"),
    [
        ("RFAC/2", 0, "R3 Y3", "DMG"),
        ("DFFG/3", 2, "R3 G1 Y1", "dead"),
        ("DFFG/3", 3, "R3 G1 Y1", ""),
    ],
)
def test_a_total_of_0_damages_a_softskin_and_halves_are_kept(weapon, armour, drawn, state):
    field = duel(20, firer={"weapons": [weapon]}, armour=armour)

    field.fire("D6: 2", "D8: 1", chits(drawn))

    assert field.state("11a") == state


@rule("chit-draw", "special-chits")
def test_a_class_1_gun_draws_one_chit_which_may_be_enough():
    field = duel(10, firer={"weapons": ["RFAC/1"]}, armour=5)

    field.fire("D8: 2", "D8: 1", chits("BOOM"))

    assert field.state("11a") == "dead"
    assert [wreck.at for wreck in field.view(None).scene().wrecks] == [(10.5, 56.5)]
    field.next_turn()
    assert field.view(None).scene().wrecks == ()


@rule("chit-draw")
def test_a_scenario_can_change_the_pot():
    pot = {"red": [0, 0, 0, 10], "yellow": [0] * 4, "green": [0] * 4, "mobility": 0}
    field = Field([tanks(10.5, 60.5)], [hulk(10.5, 40.5, armour=9)], house={"pot": pot})

    field.fire("D8: 2", "D8: 1", "D22: 10; D21: 9; D20: 8")

    assert "R3 R3 R3" in field.log


@rule("special-chits", "multi-mount")
def test_an_f_voids_its_draw_and_the_firers_other_hits():
    field = duel(20, firer={"weapons": ["2x HKP/3"]})

    field.fire("D8: 8 8", "D8: 1", chits("BOOM R3 F"))

    assert (field.state("1a"), field.state("11a")) == ("SYS", "")


@rule("multi-mount", "chit-draw")
@pytest.mark.parametrize(("dice", "draws"), [("D8: 5 4", 1), ("D8: 5 6", 2)])
def test_each_barrel_that_beats_the_one_roll_draws_from_a_full_pot(dice, draws):
    field = duel(20, firer={"weapons": ["2x HKP/3"]})

    field.fire(dice, "D8: 4", chits(*["R1 R1 G1"] * draws))

    assert field.log.count("no effect") == draws


@rule("damage")
def test_a_damaged_vehicle_has_half_its_move_and_the_next_range_band():
    near, far = duel(10, armour=9), duel(31)
    near.mark("1", "damaged")
    far.mark("1", "damaged")

    assert near.reach(way="east") == 6
    near.order("1", "move-fire", "D6: 6", "D8: 1", chits("R1 Y1 G3"), to="east 4")
    assert "= 2 v" in near.log
    assert "no shot" in far.barred("1", "fire")


@rule("special-chits")
def test_an_immobilised_vehicle_fires_and_one_with_its_systems_down_moves():
    field = Field([tanks(10.5, 60.5), tanks(20.5, 60.5)], [hulk(10.5, 40.5)])
    field.mark("1", "immobile")
    field.mark("2", "systems-down")

    assert "is immobilised" in field.barred("1", "move")
    assert "no shot" in field.barred("2", "fire")
    field.fire("D8: 1", MISS)
    field.order("2", "move", "D6: 1", to="north 5")
    assert field.at("2") == (20.5, 55.5)


@rule("special-chits")
def test_a_crew_may_bail_out_if_the_scenario_says_so():
    field = Field([tanks(10.5, 60.5)], [tanks(10.5, 40.5)], house={"bail_out": 3})

    field.fire("D8: 2", "D8: 1", chits("M G1 G1"), "D6: 3")

    assert field.state("11a") == "dead"


@rule("repair")
@pytest.mark.parametrize(
    ("backups", "face", "state"),
    [(False, 5, "SYS"), (False, 6, ""), (True, 2, "SYS"), (True, 3, "")],
)
def test_systems_are_repaired_as_an_activation_begins(backups, face, state):
    field = duel(20, firer={"backups": backups})
    field.mark("1", "systems-down")

    field.order("1", "move-fire", f"D6: {face}", *["D8: 1 1"] * (not state), to="east 1")

    assert field.state("1a") == state


@rule("facing")
@pytest.mark.parametrize(
    ("facing", "armour"),
    [("south", "front armour 3"), ("south-east", "front armour 3"), ("east", "side armour 2")],
)
def test_the_front_is_within_45_degrees(facing, armour):
    field = duel(20, unit={"facing": facing})

    field.fire("D8: 2", "D8: 1", chits("G1 G1 G1"))

    assert armour in field.log


@rule("fixed-mount")
def test_a_fixed_gun_fires_ahead_and_only_before_it_moves():
    gun = {"weapons": ["fixed HKP/3"]}
    first, second = duel(20, firer=gun), duel(20, firer=gun)
    aside = duel(20, firer=gun | {"unit": {"facing": "north-east"}})

    first.order("1", "fire-move", "D8: 1 1", to="north 1")
    second.order("1", "move-fire", to="north 1")

    assert (first.shots, second.shots) == (["1>11"], [])
    assert "no shot" in aside.barred("1", "fire")


@rule("one-weapon")
def test_a_vehicle_fires_one_of_its_weapons():
    field = duel(10, firer={"weapons": ["MDC/4", "MDC/2"]}, armour=9)

    field.fire("D10: 9", "D8: 1", chits("G1 G1"), shots="each", shot="11a MDC/2")

    assert field.log.count(" at 11a") == 1


@rule("declare-fire")
def test_shots_at_a_target_that_is_already_dead_are_wasted():
    field = Field([tanks(10.5, 60.5, 3)], [tanks(10.5, 40.5, 3)])

    field.fire("D8: 8 1", chits("R3 R3 R3"), HOLDS, shots="each", shot="11a HKP/3")

    assert field.log.count("wasted") == 2
    assert field.unit("11").alive == 2


@rule("declare-fire")
def test_one_order_spreads_a_platoons_fire_and_any_shot_can_be_changed():
    spread, changed = (Field([tanks(10.5, 60.5, 3)], [tanks(10.5, 40.5, 3)]) for _ in range(2))

    spread.fire("D8: 1 1 1 1 1 1")
    changed.fire("D8: 1 1 1 1", shots="each", **{"1a.shot": "11b", "1c.shot": "hold"})

    assert all(spread.log.count(f"at 11{letter}") == 1 for letter in "abc")
    assert "1a HKP/3 at 11b" in changed.log
    assert "1c" not in changed.log


@rule("target-priority")
def test_fire_goes_at_the_threat_unless_it_is_ordered_elsewhere():
    enemies = [hulk(10.5, 41.5), tanks(14.5, 40.5)]
    usual, ordered = (Field([tanks(10.5, 60.5)], enemies) for _ in range(2))

    usual.fire("D8: 1 1", target="any")
    ordered.fire("D8: 1 1", target="11")

    assert (usual.shots, ordered.shots) == (["1>12"], ["1>11"])


@rule("slam")
@pytest.mark.parametrize(
    ("far", "die", "splash", "states"),
    [
        (10, "D10", [], ["", ""]),
        (20, "D8", ["D6: 4"], ["", ""]),
        (20, "D8", ["D6: 5", chits("R3 R3 R3")], ["dead", ""]),
        (30, "D6", ["D6: 5 6", chits("R3 R3 R3")], ["", "dead"]),
    ],
)
def test_a_slam_hit_may_splash_those_nearby(far, die, splash, states):
    y = 66.5 - far
    targets = [hulk(10.5, y), hulk(12.5, y), hulk(7.5, y)]
    field = Field([tanks(10.5, 66.5, weapons=["SLAM/3"])], targets)

    field.fire(f"{die}: 2", "D8: 1", chits("G1 G1 G1"), *splash, target="11")

    assert [field.state("12a"), field.state("13a")] == states


@rule("slam")
def test_a_slam_that_misses_splashes_no_one_and_one_that_hits_finds_an_open_top():
    targets = [hulk(10.5, 46.5, open_top=True), foot(12.5, 46.5)]
    missed, hit = (Field([tanks(10.5, 66.5, weapons=["SLAM/3"])], targets) for _ in range(2))

    missed.fire("D8: 1 1")
    hit.fire("D8: 2 1", chits("R1 G1 G1"), "D6: 6", chits("Y2 Y2 R3"))

    assert "Splash" not in missed.log
    assert (hit.state("11a"), hit.state("12a")) == ("dead", "dead")


@rule("slam", "passengers")
def test_those_who_get_out_of_a_wreck_are_not_splashed_by_the_salvo_that_wrecked_it():
    red = carriers(10.5, 46.5, unit={"leader": 2})
    field = Field([tanks(10.5, 66.5, weapons=["SLAM/3"])], [red])

    field.fire("D8: 2 1", chits("R3 G1 G1"), "D6: 1 1", HOLDS)

    assert "Splash" not in field.log


@rule("slam", "multi-mount")
def test_each_salvo_that_hits_splashes_and_the_order_warns_of_friends():
    blue = [tanks(10.5, 66.5, weapons=["2x SLAM/3"]), hulk(12.5, 46.5)]
    field = Field(blue, [hulk(10.5, 46.5)])
    assert "may splash 2 Bravo" in field.page(unit="1", action="fire").summary[-1]

    field.fire("D8: 2 2 1", chits("G1 G1 G1", "G1 G1 G1"), "D6: 4 4")

    assert field.log.count("Splash on 2a") == 2


@rule("woods")
@pytest.mark.parametrize("terrain", ["light-woods", "dense-woods", "urban"])
def test_there_is_no_fire_into_out_of_or_through_a_wood(terrain):
    wood = ground(terrain, 5, 40, 15, 50)
    for y in (45.5, 40.5, 35.5):
        field = Field([tanks(10.5, 60.5)], [foot(10.5, y, "GMS"), hulk(10.5, 30.5)], wood)

        assert "no shot" in field.barred("1", "fire")
        assert "no shot" in field.barred("11", "fire")
    edge = Field([tanks(10.5, 60.5)], [foot(10.5, 49.5, "GMS")], wood)
    edge.fire("D6: 1", "D4: 1", unit="11")


@rule("dug-in")
def test_a_prepared_position_stays_behind_for_either_side_to_use():
    blue = [tanks(10.5, 50.5), tanks(10.5, 60.5)]
    field = Field(blue, [tanks(10.5, 40.5, unit={"dug_in": True}), tanks(10.5, 20.5)])
    field.fire("D8: 1 1", "D10: 1", unit="2", target="11")
    field.order("11", "move", to="east 10")

    assert [marker.name for marker in field.view(None).scene().markers] == ["empty dugouts"]
    field.order("1", "move", to="toward the dugouts")
    field.fire("D8: 1 1", "D10: 1", unit="12", target="1")
    assert "(dug in)" in field.log
    field.next_turn()
    field.fire("D8: 1 1", unit="2", target="11")


@rule("passengers")
@pytest.mark.parametrize(
    ("drawn", "dice", "states", "out"),
    [
        ("R2 G1 G1", ["D6: 5 6", HOLDS], ["", "dead"], False),
        ("R3 G1 G1", ["D6: 2 3", HOLDS, "D6: 4"], ["", "dead"], True),
        ("BOOM G1 G1", [], ["dead", "dead"], False),
        ("M G1 G1", [], ["", ""], True),
        ("T G1 G1", [], ["", ""], False),
    ],
)
def test_what_becomes_of_passengers(drawn, dice, states, out):
    field = Field([tanks(10.5, 60.5)], [carriers(10.5, 40.5)])

    field.fire("D8: 2 1", chits(drawn), *dice)

    assert [field.state("11b"), field.state("11c")] == states
    assert bool(field.unit("11").on_foot) == out


@rule("passengers")
def test_passengers_may_have_orders_to_leave_a_damaged_carrier():
    field = Field([tanks(10.5, 60.5)], [carriers(10.5, 40.5)])
    field.stance(1, "passengers", "out")

    field.fire("D8: 2 1", chits("R2 G1 G1"), "D6: 1 1", HOLDS)

    assert len(field.unit("11").on_foot) == 2


@rule("passengers")
def test_passengers_may_have_orders_to_stay_in_an_immobilised_carrier():
    field = Field([tanks(10.5, 60.5)], [carriers(10.5, 40.5)])
    field.stance(1, "passengers", "sit")

    field.fire("D8: 2 1", chits("M G1 G1"))

    assert (field.state("11a"), field.unit("11").on_foot) == ("IMM", [])


@rule("passengers")
def test_passengers_stay_in_a_boat_that_is_immobilised_far_from_land():
    boat = carriers(10.5, 40.5, mobility="landing craft")
    field = Field([tanks(10.5, 60.5)], [boat], ground("water", 0, 30, 25, 50))

    field.fire("D8: 2 1", chits("M G1 G1"))

    assert (field.state("11a"), field.unit("11").on_foot) == ("IMM", [])


@rule("passengers", "declare-fire")
def test_passengers_cannot_leave_an_immobilised_carrier_between_two_shots_of_an_attack():
    field = Field([tanks(10.5, 60.5, 2)], [carriers(10.5, 40.5)])

    field.fire("D8: 2 1", chits("M G1 G1"), "D8: 2 1", chits("BOOM G1 G1"))

    assert field.unit("11").fate == "destroyed"


@rule("fixed-mount")
@pytest.mark.parametrize("design", [{"weapons": ["limited HKP/3"]}, {"mobility": "combat walker"}])
@pytest.mark.parametrize(("facing", "bears"), [("east", True), ("south-east", False)])
def test_a_limited_turret_and_a_walker_fire_only_into_the_half_ahead(design, facing, bears):
    field = duel(20, firer=design | {"unit": {"facing": facing}})

    assert ("fire" in field.choices("action", unit="1")) == bears


@rule("special-chits", "facing")
def test_an_immobilised_vehicle_does_not_turn_with_its_unit():
    field = Field([tanks(10.5, 60.5, 2)], [hulk(60.5, 10.5)])
    field.mark("1", "immobile")

    field.order("1", "hold", facing="east")

    assert [field.element(e).facing for e in ("1a", "1b")] == [0, 90]


@rule("slam", "special-chits")
def test_a_salvo_that_misfires_splashes_no_one():
    field = Field([tanks(10.5, 66.5, weapons=["SLAM/3"])], [hulk(10.5, 46.5), hulk(12.5, 46.5)])

    field.fire("D8: 2 1", chits("F G1 G1"), target="11")

    assert ("Splash" in field.log, field.state("1a")) == (False, "SYS")


@rule("special-chits", "damage")
@pytest.mark.parametrize(
    ("drawn", "told"),
    [
        ("R3 Y1 G1", "R3 Y1 G1 (red+yellow) = 4 v front armour 3 → knocked out."),
        ("BOOM G1 G1", "BOOM G1 G1 → blown up."),
        ("F R3 R3", "F R3 R3 → misfire, 1a has its systems down."),
    ],
)
def test_a_draw_is_told_with_its_working(drawn, told):
    field = duel(20)

    field.fire("D8: 2 1", chits(drawn))

    assert told in field.log
