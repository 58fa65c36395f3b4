import math
from dataclasses import replace

import numpy as np
import pytest

from bot.draw import palette
from bot.draw.board import draw_board
from bot.draw.hulls import Build, corners
from bot.draw.layout import lay_out
from campaign.referee.scene import Circle
from campaign.table.grid import heading
from tests.draw.scenes import OUTLINES, VALLEY, armour, block, scene, unit, vehicle, wreck
from tests.draw.test_board import LIMIT, all_differ_on_a_phone_in_grey, colour_at, map_of, strip


def labelled(shown):
    return [placed.label.text for placed in lay_out(shown).labels]


def test_outlines_sides_and_states_of_vehicles_differ_without_colour():
    looks = [{"outline": outline} for outline in OUTLINES] + [{"armed": False}]
    looks += [{state: True} for state in ("spent", "hidden", "active")]
    tokens = [vehicle(1, 0, 5, 3, **look) for look in looks]
    tokens += [vehicle(1, 1, 5, 3), unit(1, 0, 5, 3)]
    assert all_differ_on_a_phone_in_grey(strip(tokens=(each,)) for each in tokens)


@pytest.mark.parametrize("outline", OUTLINES)
@pytest.mark.parametrize("facing", [0, 90, 225, -30])
def test_a_dark_nose_points_the_way_that_a_vehicle_faces(outline, facing):
    shown = strip(tokens=(vehicle(1, 0, 5, 3, outline, facing, armed=False, pips=()),))
    assert colour_at(shown, heading((5, 3), facing, 0.75)) == palette.FRAME
    assert colour_at(shown, heading((5, 3), facing, -0.75)) != palette.FRAME


@pytest.mark.parametrize("outline", OUTLINES)
def test_a_hull_fits_its_radius(outline):
    assert np.hypot(*corners(Build(outline, 45, True, 75)).T).max() <= 76


def test_facings_that_are_nearly_the_same_share_a_picture():
    one, other = (draw_board(strip(tokens=(vehicle(1, 0, 5, 3, facing=f),))) for f in (358, 3))
    assert one == other


def test_pips_and_passengers_keep_clear_of_the_nose():
    layout = lay_out(scene(tokens=(vehicle(1, 0, 9, 9, facing=180, carries=("2", "3")),)))
    assert [placed.label.text for placed in layout.labels] == ["1 strength", "carries units 2 & 3"]
    assert all(placed.box[1] < layout.pieces[0].centre[1] for placed in layout.labels)


def test_wrecks_show_their_state_and_side_without_colour():
    wrecks = [
        wreck("Tank", side, 5, 3, state)
        for side in (0, 1)
        for state in ("abandoned", "wrecked", "burning")
    ]
    assert all_differ_on_a_phone_in_grey(strip(wrecks=(each,)) for each in wrecks)


def test_a_unit_shows_over_wrecks_smoke_blasts_and_fire():
    shown = scene(
        block("Mill", "building", 3, 1, 4, 4),
        depth=6,
        tokens=(unit(1, 0, 5, 3),),
        wrecks=(wreck("Tank", 1, 5, 3, "burning"),),
        circles=(Circle("smoke", (5, 3), 3, "Shells"), Circle("blast", (5, 3), 3, "Mortars")),
        burning=("Mill",),
    )
    assert colour_at(shown, (5.55, 3)) == palette.SIDES[0]
    assert {"Tank", "Mortars"} <= set(labelled(shown))


def test_terrain_shows_through_smoke():
    smoke = (Circle("smoke", (5, 3), 2.5, "Shells"),)
    wooded = scene(block("Wood", "dense-woods", 0, 0, 20, 6), depth=6, circles=smoke)
    veiled = colour_at(wooded, (3.5, 3.5))
    assert math.dist(veiled, colour_at(strip(circles=smoke), (3.5, 3.5))) > 30
    assert math.dist(veiled, palette.THICKET) > 100


@pytest.mark.parametrize(
    ("at", "radius"), [((-1, 3), 3), ((14, 3), 3), ((6, 3), 60), ((6, 3), 0.01)]
)
def test_a_circle_shows_however_little_of_it_is_in_view(at, radius):
    empty = scene(window=(0, 0, 12, 6))
    for kind in ("smoke", "blast"):
        shown = replace(empty, circles=(Circle(kind, at, radius, "Mortars"),))
        assert map_of(shown) != map_of(empty)
    assert labelled(shown) == ["Mortars"]


def test_damage_outside_a_close_up_does_not_show_in_it_or_its_key():
    beyond = armour(window=(8, 0, 16, 6), tokens=(), arrows=())
    assert draw_board(beyond) == draw_board(replace(beyond, wrecks=(), circles=(), burning=()))


def test_every_kind_of_feature_can_burn_and_the_file_stays_small():
    ablaze = armour(burning=tuple(feature.name for feature in VALLEY))
    assert [bool(blaze.flames) for blaze in lay_out(ablaze).blazes] == [True] * len(VALLEY)
    assert len(draw_board(ablaze)) < LIMIT
