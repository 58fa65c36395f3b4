"""The advanced rules for morale, movement, fire and the surroundings."""

import pytest

from tests.systems.fast_and_dirty.field import (
    Field,
    d6,
    killed,
    mistakes,
    saved,
    squad,
    team,
    vehicle,
)
from tests.trial import area, line

rule = pytest.mark.rule
FAR = [squad(5, 2)]


def duel(blue=None, red=None, *features, **options):
    return Field(
        [squad(30, 40) | (blue or {})], [squad(30, 25) | (red or {})], *features, options=options
    )


@rule("losing-heart")
def test_at_half_losses_resolve_drops_a_level_and_the_reluctant_give_up():
    blue = [squad(5 + 5 * n, 50, 8) for n in range(4)] + [squad(30, 50, resolve="reluctant")]
    game = Field(blue, FAR, options={"losing_heart": True})
    game.kill("1", 2)
    for unit in "23":
        game.kill(unit, 8)
    assert (game.unit("1").broken, game.unit("5").fate) == (False, None)
    game.kill("4", 8)
    assert (game.unit("1").broken, game.unit("5").fate) == (True, "fled")


@rule("losing-heart")
@pytest.mark.parametrize(("structures", "fate"), [(0, "fled"), (1, None)])
def test_at_three_quarters_it_drops_another_unless_structures_make_up_the_numbers(structures, fate):
    blue = [squad(10, 50, resolve="uncertain"), *(squad(20 + 5 * n, 50) for n in range(3))]
    game = Field(
        blue, FAR, spares=False, sides=[{"structures": structures}], options={"losing_heart": True}
    )
    for unit in "234":
        game.kill(unit, 6)
    assert game.unit("1").fate == fate


@rule("last-stand")
def test_a_last_stand_ignores_morale_markers_and_priority_and_never_moves():
    red = [squad(30, 30), squad(36, 30), squad(22, 28)]
    game = Field([squad(30, 40), squad(45, 50)], red, options={"last_stand": True})
    game.kill("1", 3)
    game.set("1", "pinned")
    assert game.effect(action="last-stand", target="13") == 1
    assert "last-stand" not in game.actions("2")
    game.next_turn()
    assert game.actions() == ["fire", "hold"]


@rule("variable-move")
@pytest.mark.parametrize(("dice", "far"), [((1, 2), 7), ((5, 5), 10)])
def test_the_books_rush_at_a_place_ten_inches_off(dice, far):
    game = Field([squad(30, 50)], FAR, options={"variable_move": True})
    game.order("1", "rush", d6(*dice), to="north 10")
    assert "+4 basic" in game.heard_by(None)
    assert game.at("1") == (30, 50 - far)


@rule("variable-move")
@pytest.mark.parametrize(("quality", "dice", "far"), [("regular", (2,), 4), ("elite", (2, 5), 7)])
def test_a_move_is_a_die_and_two_and_elites_roll_twice(quality, dice, far):
    game = Field([squad(30, 50, quality=quality)], FAR, options={"variable_move": True})
    game.order("1", "move", d6(*dice), to="north 8")
    assert game.at("1") == (30, 50 - far)


@rule("formations")
@pytest.mark.parametrize(("gap", "moves"), [(12, True), (13, False)])
def test_only_one_vehicle_of_a_dispersed_formation_moves(gap, moves):
    blue = [vehicle(x, 50, unit={"platoon": "Troop"}) for x in (20, 20 + gap)]
    game = Field(blue, FAR, options={"formations": True})
    game.order("1", "move", to="north 6")
    assert ("move" in game.actions("2")) == moves


def bog(mobility):
    return Field(
        [vehicle(30, 50, mobility=mobility)],
        FAR,
        area("rough", 0, 20, 54, 49),
        options={"bogging": True},
    )


@rule("bogging")
def test_tracks_test_for_every_six_inches_and_need_one_die():
    game = bog("track")
    game.order("1", "move", d6(4, 1), d6(3, 3), to="north 12")
    assert game.at("1") == (30, 42.5)
    game.next_turn()
    game.order("1", "move", d6(3, 3), to="north 2")
    assert game.at("1") == (30, 42.5)
    game.next_turn()
    game.order("1", "move", d6(4, 3), d6(4, 3), to="north 2")
    assert game.at("1") == (30, 40.5)


@rule("bogging")
def test_wheels_need_both_dice_and_a_hover_never_tests():
    game = bog("wheel")
    game.order("1", "move", d6(6, 3), to="north 4")
    assert "Bogged" in game.unit("1").status
    game = bog("hover")
    game.order("1", "move", to="north 10")
    assert game.at("1") == (30, 40)


@rule("quick-damage")
def test_with_passive_damage_the_defender_always_has_a_three():
    game = duel(damage="passive")
    game.fire(d6(4, 1), d6(2, 1))
    assert game.fit("11") == 5


@rule("quick-damage")
@pytest.mark.parametrize(("wounded", "states"), [(False, (3, 0, 3)), (True, (3, 2, 1))])
def test_with_squad_damage_each_point_of_defence_saves_a_hit(wounded, states):
    game = duel({"size": 8, "support": ["SAW", "SAW"]}, damage="squad", wounded=wounded)
    game.fire(d6(6, 1), d6(2, 4))
    assert game.states("11") == states


@rule("scatter")
@pytest.mark.parametrize(("y", "far"), [(30, 3), (20, 5)])
def test_a_shell_that_is_off_target_scatters_farther_at_longer_range(y, far):
    red = [squad(30, y), squad(30 + far + 2.5, y)]
    game = Field([team(30, 50, "missile launcher")], red, options={"scatter": True})
    caught = [d6(1, 1), saved(1)] * (2 if far == 3 else 1)
    game.order("1", "fire", d6(1), d6(3), "D12: 3", *caught, target="11")
    assert game.battle.blasts[0].at == (30 + far, y)


@rule("scattered-fire")
def test_scattered_fire_hits_on_sixes_within_ten_inches_and_marks_only_if_it_hits():
    blue = [squad(x, 40, traits=["scattered fire"]) for x in (30, 33, 45)]
    game = Field(blue, [squad(30, 31)])
    assert game.targets("3") == []
    game.order("1", "fire", d6(5, 5))
    assert game.unit("11").marker == ""
    game.order("2", "fire", d6(6, 5), killed(1))
    assert (game.fit("11"), game.unit("11").marker) == (5, "under-fire")


HEAVY = {"size": 12, "support": ["SAW"] * 3}


@rule("pinning", "night", "powered")
@pytest.mark.parametrize(
    ("red", "night", "die", "marker"),
    [
        ({}, False, 3, "under-fire"),
        ({}, False, 4, "pinned"),
        ({"quality": "regular"}, False, 5, "under-fire"),
        ({"quality": "regular"}, False, 6, "pinned"),
        ({"armour": "light power"}, False, 5, "under-fire"),
        ({}, True, 2, "pinned"),
    ],
)
def test_fire_effect_over_a_units_tolerance_pins_it(red, night, die, marker):
    game = duel(HEAVY, {"at": (30, 35)} | red, pinning=True, night=night)
    game.fire(d6(die, 1), saved((die + 9) // 3))
    assert game.unit("11").marker == marker


@rule("pinning")
def test_a_pinned_unit_does_nothing_and_does_not_even_fall_back():
    game = duel(pinning=True)
    game.kill("1", 3)
    game.set("1", "pinned")
    assert game.actions() == ["hold"]
    game.order("1", "hold", d6(4, 1, 1))
    assert (game.at("1"), game.unit("1").marker) == ((30, 40), "")


@rule("crossfire")
@pytest.mark.parametrize(
    ("second", "test", "marker"),
    [((30, 15), [3], "pinned"), ((30, 15), [4], "under-fire"), ((40, 25), [], "under-fire")],
)
def test_fire_from_opposite_sides_pins_a_unit_that_fails_a_test(second, test, marker):
    game = Field(
        [squad(30, 40, 2), squad(*second, 2)], [squad(30, 25)], options={"crossfire": True}
    )
    game.fire(d6(1, 1))
    game.fire(d6(1, 1, *test), unit="2")
    assert game.unit("11").marker == marker


@rule("disruption")
@pytest.mark.parametrize(("figure", "marker"), [(1, "pinned"), (2, "under-fire")])
def test_a_squad_whose_leader_is_killed_is_pinned(figure, marker):
    game = duel(disruption=True)
    game.hit(killed(1), d6(figure))
    assert game.unit("11").marker == marker
    assert game.events[-1].kind == ("pinned" if figure == 1 else "losses")


@rule("powered")
def test_powered_armour_adds_three_rolls_two_kill_dice_each_and_saves_on_five():
    game = duel({"size": 2, "armour": "light power"}, {"at": (30, 32), "weapon": "none", "size": 3})
    game.order("1", "assault", d6(1, 1, 4, 1), d6(1, 1, 1, 1), d6(6, 6, 1), d6(5, 4))
    assert (game.totals, game.kill_dice, game.fit("1")) == ([1 + 1 + 1 + 3, 5], [(4, 3), (3, 5)], 1)


@rule("powered", "wounded")
@pytest.mark.parametrize(("armour", "states"), [("light", (1, 2, 2)), ("heavy power", (3, 1, 1))])
def test_who_is_wounded_and_killed_in_a_wreck(armour, states):
    red = [vehicle(30, 25, seats=10), {"aboard": "Kite", "size": 5, "armour": armour}]
    game = Field([team(30, 45, "light autocannon")], red, options={"wounded": True})
    game.fire(d6(3), d6(3, 2, 2), d6(2, 3, 4, 5, 6))
    assert game.states("12") == states


@rule("atmosphere", "wounded")
@pytest.mark.parametrize(
    ("air", "traits", "margin", "dead"),
    [
        ("standard", [], 2, 0),
        ("standard", [], 3, 1),
        ("hostile", [], 1, 0),
        ("hostile", [], 2, 1),
        ("vacuum", [], 0, 0),
        ("vacuum", [], 1, 1),
        ("vacuum", ["self sealing"], 2, 0),
    ],
)
def test_the_margin_that_kills_depends_on_the_air(air, traits, margin, dead):
    suit = {"armour": "improved"}
    game = duel(suit, suit | {"traits": traits}, wounded=True, atmosphere=air)
    game.hit(d6(1 + margin, 1))
    assert game.states("11") == (5, 1 - dead, dead)


@rule("atmosphere")
@pytest.mark.parametrize(
    ("blue", "y", "bonus"),
    [
        ({}, 32, 2),
        ({}, 31.5, 0),
        ({"weapon": "laser rifle"}, 8, 2),
        ({"support": ["flame thrower"]}, 47.5, 1 + 2),
    ],
)
def test_a_vacuum_lengthens_ranges_and_snuffs_flames(blue, y, bonus):
    suit = {"armour": "improved"}
    assert (
        duel(suit | blue | {"at": (30, 50)}, suit | {"at": (30, y)}, atmosphere="vacuum").effect()
        == bonus
    )


@rule("atmosphere")
def test_a_flame_thrower_adds_nothing_to_an_assault_in_a_vacuum():
    suit = {"armour": "improved"}
    red = suit | {"at": (30, 32), "weapon": "none"}
    assert duel(suit | {"support": ["flame thrower"]}, red, atmosphere="vacuum").clash() == [1, 0]


@rule("atmosphere")
def test_no_one_enters_a_vacuum_in_light_armour():
    assert "cannot live in a vacuum" in mistakes([squad(30, 50)], options={"atmosphere": "vacuum"})


@rule("night", "t-night-vision")
@pytest.mark.parametrize(
    ("traits", "far", "bonus"),
    [([], 6, 2), ([], 12, 0), ([], 18, -2), (["night vision"], 15, 2), (["night vision"], 20, 0)],
)
def test_at_night_the_multiplier_is_two_without_night_vision(traits, far, bonus):
    assert duel({"traits": traits}, {"at": (30, 40 - far)}, night=True).effect() == bonus


@rule("night", "t-night-vision")
def test_night_vision_ends_at_twenty_inches_and_a_vehicle_is_seen_at_times_four():
    assert duel({"traits": ["night vision"]}, {"at": (30, 19)}, night=True).targets() == []
    game = Field([team(30, 40, "light autocannon")], [vehicle(30, 27)], options={"night": True})
    assert game.effect() == -2


@rule("gravity")
@pytest.mark.parametrize(("gravity", "move", "leap"), [("low", 8, 24), ("high", 4, 6)])
def test_gravity_changes_moves_and_leaps(gravity, move, leap):
    game = Field([squad(30, 50, traits=["jump packs"])], FAR, options={"gravity": gravity})
    assert (game.reach(), game.reach("leap")) == (move, leap)


@rule("gravity")
@pytest.mark.parametrize(
    ("gravity", "far", "bonus"), [("low", 30, 1 + 1 - 2), ("high", 7, 1 + 1), ("high", 8, 1)]
)
def test_gravity_changes_the_reach_of_a_launcher(gravity, far, bonus):
    assert (
        duel({"support": ["grenade launcher"]}, {"at": (30, 40 - far)}, gravity=gravity).effect()
        == bonus
    )


@rule("gravity", "t-aerial")
@pytest.mark.parametrize(("gravity", "far"), [("standard", 12), ("high", 8 - 3)])
def test_aerial_troops_clear_a_high_wall_except_in_high_gravity(gravity, far):
    game = Field(
        [squad(30, 50, traits=["aerial"])],
        FAR,
        line("high-wall", 0, 54, 48),
        options={"gravity": gravity},
    )
    assert game.reach("rush") == far


JUMPERS = {"traits": ["jump packs"]}


@rule("jump")
@pytest.mark.parametrize(("height", "far"), [(2, 12), (3, 12 - 2 * 3)])
def test_a_leap_clears_six_inches_and_pays_double_for_more(height, far):
    game = Field([squad(30, 50, **JUMPERS)], FAR, area("building", 0, 47, 54, 48, height=height))
    assert game.reach("leap") == far


@rule("jump")
def test_bounds_go_eighteen_inches_over_rough_ground_and_fire_at_minus_two():
    game = Field([squad(30, 50, **JUMPERS)], [squad(30, 20)], area("rough", 0, 30, 54, 48))
    assert game.effect(action="bound", to="north 18") == 2 - 2


@rule("jump")
@pytest.mark.parametrize(("kind", "far"), [("light-woods", 18), ("building", 7)])
def test_bounds_pass_through_light_woods_but_not_over_a_building(kind, far):
    game = Field([squad(30, 50, **JUMPERS)], FAR, area(kind, 0, 42, 54, 46))
    assert game.reach("bound") == far


@rule("jump")
def test_the_free_shot_at_a_bounding_assault_is_from_the_last_bound():
    game = Field([squad(30, 50, **JUMPERS)], [squad(30, 31, weapon="SMG")])
    assert "assault" not in game.actions()
    game.clash(action="bound-assault")
    assert game.facts("shot", "effect") == [1 + 2 - 2]
    assert game.totals


@rule("jump", "wounded")
def test_carrying_wounded_takes_two_from_a_leap_and_four_from_bounds():
    game = Field([squad(30, 50, **JUMPERS)], FAR, options={"wounded": True})
    game.wound("1", 1)
    assert (game.reach("leap"), game.reach("bound")) == (10, 14)


@rule("last-stand")
def test_a_last_stand_ignores_terror():
    game = duel({}, {"at": (30, 33), "traits": ["terrifying"]}, last_stand=True)
    assert (game.effect(action="last-stand"), game.tests) == (2, [])


@rule("losing-heart", "v-cybertank")
def test_a_cybertank_never_gives_up():
    tank = vehicle(10, 50, traits=["cybertank"], unit={"resolve": "reluctant"})
    game = Field([tank, squad(30, 50)], FAR, spares=False, options={"losing_heart": True})
    game.kill("2", 6)
    assert (game.battle.heart_lost, game.unit("1").fate) == ((1, 0), None)


@rule("bogging")
def test_a_vehicle_that_stays_bogged_fires_as_one_that_has_not_moved():
    tank = vehicle(30, 50, "light autocannon", control="defensive")
    game = Field([tank], [squad(30, 25)], options={"bogging": True})
    game.unit("1").hull.bogged = True
    game.effect(action="move-fire", to="north 2", target="any")
    assert (game.at("1"), game.shots) == ((30, 50), ["1>11"])


@rule("losing-heart")
def test_each_side_loses_heart_by_its_own_losses():
    red = [squad(5, 2), squad(15, 2, resolve="reluctant"), squad(25, 2), squad(35, 2)]
    game = Field(
        [squad(30, 50, resolve="reluctant")], red, spares=False, options={"losing_heart": True}
    )
    game.kill("13", 6)
    game.kill("14", 6)
    assert (game.unit("1").fate, game.unit("12").fate) == (None, "fled")


@rule("variable-move", "gravity")
def test_neither_dice_nor_gravity_change_a_vehicles_move():
    game = Field([vehicle(30, 50)], FAR, options={"variable_move": True, "gravity": "high"})
    assert game.reach() == 12
    game.order("1", "move", to="north 12")
    assert game.at("1") == (30, 38)


@rule("gravity", "terrain")
def test_high_gravity_makes_a_wall_no_higher_to_those_who_must_climb_it_anyway():
    wall = line("high-wall", 0, 54, 48)
    game = Field([squad(30, 50)], FAR, wall, options={"gravity": "high"})
    assert game.reach("rush") == 8 - 3


@rule("jump", "wounded")
def test_it_takes_two_to_carry_each_wounded_on_a_jump():
    near = [squad(30, 30, weapon="none")]
    game = Field([squad(30, 44, 8, **JUMPERS)], near, options={"wounded": True})
    game.wound("1", 1)
    game.effect(action="bound", to="north 4")
    assert "for 5 small arms" in game.heard_by(None)

    game = Field(
        [squad(30, 50, 5, resolve="determined", **JUMPERS)], FAR, options={"wounded": True}
    )
    game.wound("1", 2)
    game.order("1", "leap", d6(5), to="north 6")
    assert game.states("1") == (3, 1, 1)


@rule("bogging")
def test_a_bogged_vehicle_that_gets_free_makes_the_move_that_it_was_given():
    game = Field([vehicle(30, 50)], FAR, options={"bogging": True})
    game.unit("1").hull.bogged = True
    game.order("1", "move", d6(4, 1), to="north 5")
    assert game.at("1") == (30, 45)


@rule("last-stand", "assault")
def test_a_last_stand_that_loses_an_assault_does_not_fall_back():
    game = duel({"weapon": "none"}, {"at": (30, 35)}, last_stand=True)
    game.order("1", "last-stand")
    game.order("11", "assault", d6(4, 1), d6(4, 1), d6(*[1] * 12), target="1")
    assert (game.totals, game.at("1")) == ([5, 4], (30, 40))


@rule("jump", "terrain")
def test_troops_with_jump_packs_pay_for_the_going_when_they_walk():
    assert Field([squad(30, 50, **JUMPERS)], FAR, area("rough", 0, 30, 54, 52)).reach() == 3
