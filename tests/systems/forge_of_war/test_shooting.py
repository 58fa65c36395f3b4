"""Sight, cover, fire and taking hits."""

import pytest

from tests.systems.forge_of_war.field import Field, d10, misses, squad, vehicle
from tests.trial import BLUE, RED, area, line


def blown(field, unit="11"):
    field.instruct("status", None, unit=unit, status="blown")
    return field


def can_fire(field, unit="1"):
    return "fire" in field.choices("action", unit=unit)


@pytest.mark.rule("shoot", "profile")
@pytest.mark.parametrize(("y", "needs"), [(28, 6), (27, 5), (16, 5), (35, 7), (34.5, 6)])
def test_armour_and_range_move_the_number(y, needs):
    assert Field([squad(20, 40, 3)], [squad(20, y)]).fire(3) == [(3, needs)]


@pytest.mark.rule("shoot")
def test_nothing_is_fired_beyond_its_range():
    assert not can_fire(Field([squad(20, 40)], [squad(20, 15.5)]))


@pytest.mark.rule("shoot")
def test_each_die_at_or_under_the_number_hits_and_a_ten_is_not_special():
    field = Field([squad(20, 40, 3), squad(24, 36, sv=10)], [squad(20, 30, 9, av=0, markers=3)])

    field.order("1", "fire", d10(7, 8, 1))
    field.order("2", "fire", d10(10))

    assert field.state("11") == (6, 3)


@pytest.mark.rule("shoot", "d-markers")
def test_weapon_value_cancels_armour_and_no_more():
    field = Field([squad(20, 40, 1, "HEAP rocket", markers=2)], [squad(20, 30, av=3)])

    assert field.fire(1) == [(1, 5)]


@pytest.mark.rule("shoot")
def test_a_move_before_or_after_costs_one_and_over_six_inches_two():
    blue = [squad(20, 42), squad(24, 38), squad(12, 44, type="cavalry")]
    field = Field(blue, [squad(20, 30, av=0)])

    assert field.fire(1, action="move-fire", to="north 6") == [(1, 6)]
    assert field.fire(1, "2", then="move", to="east 6") == [(1, 6)]
    assert field.fire(1, "3", action="move-fire", to="north 7") == [(1, 5)]


@pytest.mark.rule("shoot")
@pytest.mark.parametrize(("far", "needs"), [(6, 6), (7, 5)])
def test_a_target_that_has_gone_over_six_inches_is_harder_to_hit(far, needs):
    field = Field([squad(20, 45)], [squad(20, 30)])
    field.order("1", "move", to=f"north {far}")
    field.hand_over()

    assert field.fire(1, "11", "1") == [(1, needs)]


@pytest.mark.rule("long-odds", "shoot")
def test_the_books_twenty_men_need_ones_and_then_sixes():
    house = area("building", 17, 19, 23, 25)
    field = blown(Field([squad(20, 40, 20, sv=6)], [squad(20, 22, 5, av=7, markers=3)], house))

    field.order("1", "fire", d10(1, 1, 2), misses(17), d10(6, 7))

    assert field.attacks == [(20, -4)]
    assert field.state("11") == (4, 3)


@pytest.mark.rule("long-odds")
def test_at_zero_every_one_hits():
    field = Field([squad(20, 40, 2)], [squad(20, 30, 5, av=7, markers=3)])

    field.order("1", "fire", d10(1, 2), d10(10))

    assert field.state("11") == (4, 3)


@pytest.mark.rule("shoot")
def test_the_books_aliens_need_three_as_twenty_inches_is_under_half_range():
    launcher = {"name": "HEAP missile", "heavy": False}
    aliens = squad(20, 44, 5, "HEAP missile", sv=4)
    field = Field([aliens], [squad(20, 20, 10, "none", troops="marines")], weapons=[launcher])

    assert field.fire(5, action="move-fire", to="north 4") == [(5, 3)]


@pytest.mark.rule("cover")
@pytest.mark.parametrize(
    ("kind", "needs"), [("light-woods", 6), ("woods", 5), ("trench", 4), ("bunker", 3)]
)
def test_cover_counts_once_and_weapon_value_does_not_cancel_it(kind, needs):
    field = Field([squad(20, 40, 1, "HEAP rocket")], [squad(20, 30)], area(kind, 18, 28, 22, 32))

    assert blown(field).fire(1) == [(1, needs)]


@pytest.mark.rule("cover", "los")
def test_a_wall_shelters_those_who_line_it_and_hides_those_farther_back():
    wall = line("wall", 10, 30, 32)

    assert blown(Field([squad(20, 40)], [squad(20, 30)], wall)).fire(1) == [(1, 4)]
    assert Field([squad(20, 22)], [squad(20, 30)], wall).fire(1) == [(1, 6)]
    assert not can_fire(blown(Field([squad(20, 40)], [squad(20, 29)], wall)))


@pytest.mark.rule("cover", "los")
def test_those_who_line_a_wall_see_over_it():
    wall = line("wall", 10, 30, 38.5)

    assert Field([squad(20, 40)], [squad(20, 30)], wall).fire(1) == [(1, 6)]
    assert not can_fire(Field([squad(20, 41)], [squad(20, 30)], wall))


@pytest.mark.rule("los")
@pytest.mark.parametrize("kind", ["light-woods", "building", "hill"])
def test_terrain_between_blocks_sight(kind):
    assert not can_fire(Field([squad(20, 40)], [squad(20, 30)], area(kind, 18, 34, 22, 36)))


@pytest.mark.rule("los")
def test_units_block_sight():
    field = Field([squad(20, 40), squad(20, 35)], [squad(20, 30), squad(20, 25)])

    assert not can_fire(field)
    assert field.choices("target", unit="2", action="fire") == ["11"]


@pytest.mark.rule("los")
def test_no_one_fires_into_close_combat():
    field = Field([squad(20, 35), squad(30, 30)], [squad(20, 30), squad(30, 20)])
    field.order("1", "charge", misses(2), target="11")

    assert "in close combat" in field.refusal(unit="2", action="fire", target="11")


@pytest.mark.rule("blown-cover")
def test_a_unit_in_cover_is_safe_until_it_fires_and_not_in_later_turns():
    field = Field([squad(20, 40)], [squad(20, 30)], area("woods", 18, 28, 22, 32))
    assert not can_fire(field)

    field.hand_over()
    field.fire(1, "11", "1")
    field.next_turn()

    assert field.fire(1) == [(1, 4)]


@pytest.mark.rule("blown-cover")
@pytest.mark.parametrize(
    ("start", "to", "seen"), [((20, 44), "north 3", 0), ((20, 36), "south 3", 1)]
)
def test_only_a_unit_that_was_seen_going_in_can_be_fired_at(start, to, seen):
    field = Field([squad(*start)], [squad(20, 25)], area("woods", 15, 38, 25, 42))

    field.order("1", "move", to=to)
    field.hand_over()

    assert can_fire(field, "11") == seen


@pytest.mark.rule("blown-cover")
def test_blown_cover_stays_blown_for_a_unit_that_moves_within_it():
    wood, corner = area("woods", 10, 38, 30, 42), line("high-wall", 0, 18, 36)
    field = blown(Field([squad(16, 40)], [squad(16, 25)], wood, corner), "1")

    field.order("1", "move", to="west 2")

    assert not field.unit("1").concealed


@pytest.mark.rule("inside-cover")
def test_inside_one_wood_range_is_six_inches_blown_or_not():
    wood = area("woods", 10, 20, 30, 45)

    assert Field([squad(20, 40)], [squad(20, 34)], wood).fire(1) == [(1, 4)]
    assert not can_fire(blown(Field([squad(20, 40)], [squad(20, 33.5)], wood)))


@pytest.mark.rule("targeting")
def test_anti_tank_weapons_may_take_a_vehicle_while_the_rest_fire_at_troops():
    red = [squad(20, 30), vehicle(30, 40), squad(14, 32)]
    field = Field([squad(20, 40, 4, specials=["HEAP rocket"])], red)

    assert field.choices("split", unit="1", action="fire", target="11") == ["none", "12"]
    assert field.fire(4, split="12") == [(3, 6), (1, 4)]
    assert field.shots == ["1>11", "1>12"]


@pytest.mark.rule("heavy-weapons")
def test_a_heavy_weapon_takes_a_second_man_and_an_action_after_any_move():
    field = Field([squad(20, 42, 3, specials=["heavy machine gun"])], [squad(20, 30)])

    assert field.fire(4) == [(1, 6), (3, 7)]
    field.next_turn()
    assert field.fire(2, action="move-fire", to="north 1") == [(2, 5)]
    field.next_turn()
    assert field.fire(2) == [(2, 6)]
    field.next_turn()
    assert field.fire(4, action="set-up-fire") == [(1, 6), (3, 7)]


@pytest.mark.rule("heavy-weapons")
def test_a_lone_gunner_cannot_fire_unless_he_is_in_power_armour():
    blue = [squad(20, 40, 1, "minigun"), squad(24, 40, 1, "minigun", troops="marines")]
    field = Field(blue, [squad(20, 30)])

    assert not can_fire(field)
    assert field.fire(4, "2", action="move-fire", to="north 1") == [(4, 6)]


@pytest.mark.rule("apply-hits", "d-markers")
@pytest.mark.parametrize(
    ("training", "cap"),
    [("elite", 5), ("veteran", 4), ("professional", 3), ("militia", 2), ("horde", 1)],
)
def test_hits_are_markers_up_to_the_cap_and_then_figures(training, cap):
    field = Field([squad(20, 40, 6)], [squad(20, 30, 10, training=training)])

    field.order("1", "fire", d10(*[1] * 6))
    assert field.referee.waiting_on == (RED,)
    assert "not a choice" in field.refusal(markers="7")
    field.default("hits")

    assert field.state("11") == (10 - (6 - cap), cap)


@pytest.mark.rule("apply-hits")
@pytest.mark.parametrize(
    ("draft", "left"),
    [({}, ["special", "leader"]), ({"losses": "leader"}, ["basic", "special"])],
)
def test_the_owner_may_lose_figures_instead_and_says_which(draft, left):
    red = squad(20, 30, 3, specials=["SMG"], leader={"cv": 9})
    field = Field([squad(20, 40, 2)], [red])

    field.order("1", "fire", d10(1, 1))
    field.answer("hits", markers="0", **draft)

    assert [figure.role for figure in field.unit("11").figures if figure.alive] == left


@pytest.mark.rule("wounds")
def test_a_wounded_figure_falls_before_another_is_hurt():
    field = Field([squad(20, 40, 4)], [squad(20, 30, 3, wounds=3, markers=3)])

    field.order("1", "fire", d10(1, 1, 1, 1))

    assert sorted(figure.hurt for figure in field.unit("11").figures) == [0, 1, 3]


@pytest.mark.rule("weapon-list")
@pytest.mark.parametrize("weapon", ["assault rifle", "advanced rifle"])
def test_rifles_have_two_dice_within_twelve_and_none_beyond_on_the_move(weapon):
    field = Field([squad(20, 43, 1, weapon)], [squad(20, 30)])

    assert field.choices("target", unit="1", action="move-fire", to="east 1") == ["any"]
    assert field.fire(1) == [(1, 6)]
    field.next_turn()
    assert field.fire(2, action="move-fire", to="north 1") == [(2, 6)]
    field.next_turn()
    field.order("1", "move", to="south 1")
    field.next_turn()
    field.order("1", "fire", then="move", to="south 1")
    assert field.shots == []


@pytest.mark.rule("flamer")
@pytest.mark.parametrize(("size", "hits"), [(4, 4), (9, 6)])
def test_flame_hits_without_a_roll_and_half_as_much_at_its_edge(size, hits):
    red = [squad(20, 30, size, av=5, markers=3, wounds=2), squad(23.5, 30, 5, markers=3)]
    field = Field([squad(20, 40, 1, "flame thrower")], red)

    field.order("1", "fire", target="11")

    assert sum(figure.hurt for figure in field.unit("11").figures) == hits
    assert field.state("12") == (2, 3)


@pytest.mark.rule("flamer")
def test_flame_rolls_one_ordinary_die_at_a_vehicle():
    assert Field([squad(20, 40, 1, "flame thrower")], [vehicle(26, 40)]).fire(1) == [(1, 1)]


@pytest.mark.rule("plasma")
@pytest.mark.parametrize(("face", "asking"), [(1, "hits"), (2, "activate")])
def test_plasma_backfires_on_a_one(face, asking):
    field = Field([squad(20, 40, 1, "plasma rifle")], [squad(20, 30, av=6)])

    field.order("1", "fire", misses(2), d10(face))

    assert field.attacks == [(2, 7)]
    assert (field.asking, field.referee.waiting_on) == (asking, (BLUE,))


@pytest.mark.rule("plasma", "vehicle-damage")
def test_a_backfire_is_light_damage_to_a_vehicle():
    field = Field([vehicle(20, 40, turret=["plasma rifle"])], [squad(20, 30)])

    field.order("1", "fire", misses(2), d10(1))

    assert (field.asking, field.unit("1").markers) == ("activate", 1)


@pytest.mark.rule("sniper")
@pytest.mark.parametrize(("face", "state"), [(10, (5, 4)), (1, (4, 4))])
def test_a_sniper_adds_a_marker_past_the_cap_hit_or_miss(face, state):
    field = Field([squad(20, 40, 1, "sniper rifle")], [squad(20, 30, 5, markers=3)])

    field.order("1", "fire", d10(face))

    assert field.state("11") == state


@pytest.mark.rule("sniper")
def test_a_sniper_does_not_shake_cavalry():
    field = Field([squad(20, 40, 1, "sniper rifle")], [squad(20, 30, 5, type="cavalry")])

    field.fire(1)

    assert field.state("11") == (5, 0)


def battery(*red, y=50, spotter_sv=8, **keys):
    """Return a heavy mortar of SV 7 that is blind behind a wall, and its spotter."""
    blue = [squad(20, y, 2, "heavy mortar"), squad(10, 20, sv=spotter_sv)]
    return Field(blue, red, line("high-wall", 0, 50, 35), **keys)


@pytest.mark.rule("indirect")
def test_the_books_shell_at_long_range_deviates_two_inches():
    field = battery(squad(20, 20, 5), squad(25.5, 20, 5), squad(18.5, 17.5, 5))

    field.order("1", "fire", d10(4, 5), "D12: 3", misses(3 + 2), target="11")

    assert field.battle.blasts[0].at == pytest.approx((22, 20))
    # Range costs nothing, and the second unit has only its edge under the blast.
    assert field.attacks == [(3, 7), (2, 7)]


@pytest.mark.rule("indirect")
def test_at_half_range_one_die_is_rolled_against_the_lower_sv():
    field = battery(squad(20, 20, 2), y=44, spotter_sv=4)

    field.order("1", "fire", d10(5), "D12: 12", misses(2))

    assert field.battle.blasts[0].at == pytest.approx((20, 19))
    assert field.attacks == [(2, 7)]


@pytest.mark.rule("indirect")
def test_an_accurate_shell_rolls_one_die_and_strikes_a_vehicle_on_top():
    smart = {"name": "heavy mortar", "accurate": True}
    field = battery(vehicle(20, 20), weapons=[smart, {"name": "carbine"}])

    field.order("1", "fire", d10(7), misses(1))

    assert field.attacks == [(1, 7 - 7 + 1)]


@pytest.mark.rule("indirect")
def test_the_best_spotter_is_used_and_none_in_close_combat():
    blue = [squad(20, 50, 2, "heavy mortar"), squad(10, 20, sv=4), squad(30, 20, sv=9)]
    field = Field(blue, [squad(20, 20), squad(30, 15)], line("high-wall", 0, 50, 35))

    assert field.choices("spotter", unit="1", action="fire", target="11") == ["3", "2"]
    field.order("3", "charge", misses(2), target="12")
    assert field.choices("spotter", unit="1", action="fire", target="11") == ["2"]
    field.instruct("remove", None, unit="2")
    assert not can_fire(field)


def test_a_move_and_fire_says_where_there_is_no_shot_and_why():
    field = Field([squad(20, 46, 1, "assault rifle")], [squad(20, 30)])
    order = {"unit": "1", "action": "move-fire", "to": "north"}

    notes = {option.key: option.note for option in field.page(**order).field.options}

    assert [far for far, note in notes.items() if "no shot" in note] == ["1", "2", "3"]
    assert 'reach only 12" on the move' in field.page(**order, distance="3").summary[1]
