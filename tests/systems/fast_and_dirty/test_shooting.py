"""Sight, range, Fire Effect, hits and blasts."""

import pytest

from campaign.systems.fast_and_dirty.rules import sight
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


@rule("fire-effect", "hits", "support")
@pytest.mark.parametrize(("cover", "hits"), [((), 3), (("foliage",), 2), (("rubble",), 2)])
def test_the_books_squad_of_six_rifles_and_two_saws(cover, hits):
    features = [area(kind, 28, 24, 32, 26) for kind in cover]
    game = Field([squad(30, 40, 8, support=["SAW", "SAW"])], [squad(30, 25)], *features)
    assert game.fire(d6(3, 5), saved(hits)) == (11, hits)


@rule("hits")
@pytest.mark.parametrize(
    ("feature", "hits"),
    [
        (line("fence", 20, 40, 26.5), 2),
        (line("wall", 20, 40, 26.5), 1),
        (line("wall", 20, 40, 28), 3),
    ],
)
def test_an_obstacle_close_in_front_gives_cover(feature, hits):
    game = Field([squad(30, 40, 9)], [squad(30, 25)], feature)
    assert game.fire(d6(6, 1), saved(hits)) == (9, hits)


@rule("range", "fire-effect")
@pytest.mark.parametrize(
    ("inches", "modifier"), [(3, 2), (3.5, 0), (15, 0), (15.5, -2), (30, -2), (30.5, -4), (45, -4)]
)
def test_conscripts_with_times_five_have_bands_of_fifteen_inches(inches, modifier):
    assert Field([squad(30, 50)], [squad(30, 50 - inches)]).effect() == 2 + modifier


@rule("range")
@pytest.mark.parametrize(
    ("quality", "longest"), [("rabble", 12), ("conscript", 18), ("regular", 24), ("elite", 30)]
)
def test_nothing_is_fired_beyond_long_range(quality, longest):
    red = [squad(30, 50 - longest), squad(30 - longest * 0.6 - 0.3, 50 - longest * 0.8)]
    assert Field([squad(30, 50, quality=quality, weapon="SMG")], red).targets() == ["11"]


@rule("fire-effect")
@pytest.mark.parametrize(
    ("firer", "target", "bonus"),
    [
        ({"quality": "regular"}, {}, 3),
        ({"quality": "elite"}, {}, 4),
        ({"size": 5}, {}, 1),
        ({}, {"quality": "rabble"}, 3),
        ({}, {"bunched": True}, 4),
    ],
)
def test_what_is_added_to_fire_effect(firer, target, bonus):
    assert Field([squad(30, 40) | firer], [squad(30, 30) | target]).effect() == bonus


@rule("fire-effect")
def test_a_lone_figure_rolls_one_die():
    assert Field([squad(30, 40, 1)], [squad(30, 30)]).fire(d6(2)) == (2, 0)


@rule("support")
@pytest.mark.parametrize(
    ("y", "dice", "effect"), [(25, (1, 1, 3), 1 + 3 + 1), (24, (6, 1), 6 + 1 - 2)]
)
def test_a_launcher_adds_a_die_but_only_out_to_close_range(y, dice, effect):
    game = Field([squad(30, 40, support=["grenade launcher"])], [squad(30, y)])
    assert game.fire(d6(*dice), saved(1)) == (effect, 1)


@rule("support")
def test_a_squad_needs_someone_with_a_basic_weapon():
    assert "no one left with a basic weapon" in mistakes([squad(30, 40, 1, support=["SAW"])])


@rule("hits", "support")
def test_of_two_rifles_and_a_launcher_a_rifleman_survives_two_losses():
    game = Field([squad(30, 40)], [squad(30, 25, 3, support=["grenade launcher"])])
    game.fire(d6(4, 1), killed(2), "D3: 1")
    assert [figure.weapon for figure in game.unit("11").fit] == ["assault rifle"]


@rule("hits")
def test_no_figure_is_hit_twice_until_all_have_been():
    game = Field([squad(30, 40, 9)], [squad(30, 25, 2)])
    game.fire(d6(6, 1), killed(2), saved(1))
    assert game.unit("11").fate == "destroyed"


@rule("hits")
@pytest.mark.parametrize(("kind", "hits"), [("rough", 4), ("foliage", 3), ("rubble", 2)])
def test_a_hit_takes_three_points_in_the_open_four_in_soft_cover_and_five_in_hard(kind, hits):
    blue = [squad(30, 40, 8, support=["SAW", "SAW"])]
    game = Field(blue, [squad(30, 25)], area(kind, 28, 24, 32, 26))
    assert game.fire(d6(6, 1), saved(hits)) == (12, hits)


@rule("fire-effect")
@pytest.mark.parametrize(
    ("target", "features"),
    [
        ({"quality": "rabble"}, [area("foliage", 28, 28, 32, 32)]),
        ({"bunched": True, "size": 2}, []),
    ],
)
def test_rabble_in_cover_and_a_bunch_of_two_are_no_easier_to_hit(target, features):
    assert Field([squad(30, 40)], [squad(30, 30) | target], *features).effect() == 2


@rule("damage")
@pytest.mark.parametrize(
    ("armour", "defence", "left"),
    [("light", 4, 5), ("light", 5, 6), ("heavy", 2, 5), ("heavy", 3, 6)],
)
def test_damage_that_equals_the_defence_kills(armour, defence, left):
    game = Field([squad(30, 40)], [squad(30, 25, armour=armour)])
    game.fire(d6(1, 1), d6(3, defence))
    assert game.fit("11") == left


@rule("damage")
def test_a_scenario_can_change_a_weapon_and_an_armour():
    changes = {
        "weapons": [{"name": "assault rifle", "damage": 5}],
        "house": {"body_armour": {"light": 4}},
    }
    game = Field([squad(30, 40)], [squad(30, 25)], **changes)
    game.fire(d6(1, 1), saved(1))
    assert (game.facts("damage", "power"), game.facts("damage", "armour")) == ([5], [4])


@rule("los")
@pytest.mark.parametrize(
    ("kind", "depth", "seen"),
    [
        ("light-woods", 4, True),
        ("light-woods", 4.5, False),
        ("dense-woods", 2, True),
        ("dense-woods", 2.5, False),
    ],
)
def test_sight_goes_only_so_far_into_woods(kind, depth, seen):
    game = Field([squad(30, 40)], [squad(30, 30 - depth)], area(kind, 20, 20, 40, 30))
    assert (bool(game.targets()), bool(game.targets("11"))) == (seen, seen)


@rule("los")
def test_a_building_blocks_sight():
    assert Field([squad(30, 40)], [squad(30, 25)], area("building", 28, 30, 32, 34)).targets() == []


@rule("los")
def test_troops_cannot_fire_through_friendly_troops_but_a_vehicle_can():
    game = Field(
        [squad(30, 40), squad(30, 35), vehicle(30, 45, "light machine gun")], [squad(30, 25)]
    )
    assert (game.targets("1"), game.targets("3")) == ([], ["11"])


@rule("los", "terrain")
def test_each_opening_lets_two_rifles_or_one_support_weapon_fire():
    house = area("building", 28, 38, 32, 42, openings=3)
    assert Field([squad(30, 40, 10, support=["SAW"])], [squad(30, 25)], house).effect() == 2 + 1


@rule("fire-priority")
@pytest.mark.parametrize(
    ("quality", "count"), [("rabble", 1), ("conscript", 2), ("regular", 3), ("elite", 4)]
)
def test_a_unit_chooses_among_so_many_of_the_nearest(quality, count):
    red = [squad(30 + 3 * n, 30) for n in range(4)]
    assert (
        Field([squad(30, 40, quality=quality)], red, spares=False).targets()
        == ["11", "12", "13", "14"][:count]
    )


@rule("fire-priority")
def test_a_unit_that_can_harm_none_of_them_cannot_fire():
    game = Field([squad(30, 40, quality="rabble")], [vehicle(30, 35), squad(36, 35)])
    assert "fire" not in game.actions()


@rule("blast")
def test_a_blast_between_two_squads_is_rolled_against_each():
    game = Field([team(30, 45, "medium cannon")], [squad(27, 25), squad(33, 25)])
    game.order(
        "1", "fire", d6(4), d6(2, 3), saved(2), d6(1, 1), saved(1), target="11", impact="with-12"
    )
    assert game.facts("strike", "effect") == [2 + 3 + 1, 1 + 1 + 1]
    assert [game.unit(unit).marker for unit in ("11", "12")] == ["under-fire"] * 2


@rule("blast", "quality-test")
def test_a_shell_that_fails_to_range_in_does_no_harm():
    game = Field([team(30, 45, "medium cannon")], [squad(30, 25)])
    game.order("1", "fire", d6(3), target="11")
    assert (game.tests, game.fit("11")) == ([("ranging", 4, 0)], 6)


@rule("blast")
def test_a_blast_catches_friends_but_no_vehicle():
    game = Field([team(30, 45, "medium cannon"), squad(33, 25)], [squad(30, 25), vehicle(27, 25)])
    dice = d6(4), d6(1, 1), saved(1), d6(1, 1), saved(1)
    game.order("1", "fire", *dice, target="11", danger="risk")
    assert game.facts("strike", "unit") == ["2", "11"]


@rule("blast")
def test_at_a_vehicle_a_blast_weapon_adds_no_fire_effect():
    assert Field([team(30, 45, "heavy cannon")], [vehicle(30, 25)]).fire(d6(2)) == (2, 0)


def test_a_gun_that_would_catch_friends_gives_way_to_one_that_would_not():
    tank = vehicle(30, 45, "heavy cannon", "light beam", control="primitive")
    game = Field([tank, squad(33, 25)], [squad(30, 25)])
    game.fire(d6(2))
    assert "with its light beam" in game.heard_by(None)


def test_hidden_friends_are_not_in_the_way():
    game = Field([squad(30, 40), squad(30, 35)], [squad(30, 25)])
    game.unit("2").hidden = True
    assert sight.in_the_way(game.battle, game.unit("1"), game.unit("11")) is None


def test_a_scenario_can_take_away_an_anti_tank_rating():
    forces = [team(30, 45, "heavy machine gun")], [vehicle(30, 25)]
    assert Field(*forces).targets() == ["11"]
    changed = [{"name": "heavy machine gun", "anti_tank": "none"}]
    assert Field(*forces, weapons=changed).targets() == []


@pytest.mark.parametrize(
    ("unit", "keys", "said"),
    [
        ({"crew": 3}, {}, "has a crew, but no heavy weapon"),
        (
            {},
            {"weapons": [{"name": "SAW", "damage": 4}]},
            "support weapon, so has no use for damage",
        ),
        ({}, {"house": {"speeds": {"track": (18, 12)}}}, "Give the lower one first"),
    ],
)
def test_a_value_that_would_be_ignored_or_senseless_is_refused(unit, keys, said):
    assert said in mistakes([squad(30, 40) | unit], **keys)


def test_only_a_building_has_openings():
    woods = area("woods", 20, 20, 30, 30, openings=2)
    table = {"width": 60, "depth": 60, "features": [woods]}
    assert "is not a building" in mistakes([squad(30, 40)], table=table)


def test_those_who_carry_support_weapons_are_named_for_them():
    support = ["SAW", "fusion gun", "grenade launcher", "plasma rifle", "flame thrower"]
    field = Field([squad(30, 40, support=support)], [squad(30, 10)])

    assert [figure.name for figure in field.unit("1").figures[1:]] == [
        "SAW gunner",
        "fusion gunner",
        "grenadier",
        "plasma gunner",
        "flame thrower operator",
    ]


@pytest.mark.rule("blast", "hits")
@pytest.mark.parametrize(("y", "hits"), [(26.5, 2), (23.5, 4)])
def test_a_wall_is_cover_from_a_shell_only_if_it_faces_the_gun(y, hits):
    field = Field([team(30, 45, "light cannon")], [squad(30, 25)], line("wall", 25, 35, y))

    field.order("1", "fire", d6(4), d6(6, 6), saved(hits), target="11")

    assert field.facts("strike", "hits") == [hits]
