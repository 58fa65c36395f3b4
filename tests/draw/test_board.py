import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from typing import get_args

import numpy as np
import pytest
import shapely
from PIL import Image, ImageChops

from bot.draw import frame, palette
from bot.draw.board import draw_board
from bot.draw.cache import DECALS, LAYERS, SPRITES
from bot.draw.rulers import map_corner
from bot.draw.tokens import counter
from bot.draw.viewport import Viewport
from campaign.referee.scene import Arrow, Banner, Marker, Overlay, Pip
from campaign.table.terrain import Feature
from tests.draw.scenes import (
    CROWDS,
    HOT_SPOTS,
    KINDS,
    VALLEY,
    battle,
    block,
    crush,
    jumble,
    line,
    scene,
    unit,
)

LIMIT = 250_000


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGB")


def map_of(shown):
    """The picture without its heading, rulers and key."""
    view = Viewport.of(shown)
    left, top = map_corner(view)
    top += frame.heading(shown.title, shown.caption).height
    return opened(draw_board(shown)).crop((left, top, left + view.size[0], top + view.size[1]))


def colour_at(shown, point):
    return map_of(shown).getpixel(tuple(map(round, Viewport.of(shown).pixel(point))))


def all_differ_on_a_phone_in_grey(scenes):
    small = [np.array(map_of(each).convert("L").reduce(3), dtype=int) for each in scenes]
    return all(
        (abs(one - other) > 24).sum() >= 4 for n, one in enumerate(small) for other in small[:n]
    )


def strip(**contents):
    return scene(width=36, depth=6, **contents)


def test_threads_that_start_with_nothing_cached_draw_the_same_bytes(monkeypatch):
    scenes = [battle(), battle(window=(6, 10, 26, 22))]
    alone = [draw_board(each) for each in scenes]
    for cache in (LAYERS, DECALS, SPRITES):
        monkeypatch.setattr(cache, "_pictures", type(cache._pictures)())
        monkeypatch.setattr(cache, "size", 0)

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw_board, scenes * 2)) == alone * 2


def test_one_picture_leaves_no_trace_on_the_next():
    empty = draw_board(scene(*VALLEY))
    draw_board(battle())
    assert draw_board(scene(*VALLEY)) == empty


@pytest.mark.parametrize(("width", "depth"), [(12, 12), (144, 144), (144, 12), (12, 144)])
def test_every_size_of_table_makes_a_picture_that_suits_a_phone(width, depth):
    picture = opened(draw_board(scene(width=width, depth=depth, tokens=(unit(1, 0, 6, 6),))))
    assert picture.width == 1200
    assert picture.height < 1.5 * picture.width


@pytest.mark.parametrize("kind", ["woods", "rough"])
def test_a_crowded_table_covered_in_detail_is_still_a_small_file(kind):
    covered = scene(block("Wilds", kind, 0, 0, 36, 48), *VALLEY, depth=48, tokens=crush().tokens)
    assert len(draw_board(covered)) < LIMIT


@pytest.mark.parametrize("seed", range(6))
def test_any_jumble_is_drawn_as_a_small_png(seed):
    png = draw_board(jumble(seed))
    assert Image.open(io.BytesIO(png)).format == "PNG"
    assert len(png) < LIMIT


def test_a_token_stands_on_its_square_in_the_table_and_in_a_close_up():
    whole = scene(tokens=(unit(1, 1, 20.5, 9.5),))
    for shown in (whole, replace(whole, window=(15, 5, 27, 17))):
        assert colour_at(shown, (20.95, 9.5)) == palette.SIDES[1]
        assert colour_at(shown, (23.5, 9.5)) == palette.GROUND


def test_edges_are_smoothed():
    colours = map_of(strip(tokens=(unit(1, 1, 5, 3, pips=()),))).getcolors()
    between = [c for _, c in colours if c[0] > 200 and palette.SIDES[1][2] + 30 < c[2] < 160]
    assert len(between) >= 2


def test_sides_differ_in_outline():
    outlines = [np.array(counter("", side, 30).resize((60, 60)))[..., 3] > 127 for side in (0, 1)]
    assert (outlines[0] != outlines[1]).mean() > 0.2


def test_ready_spent_hidden_and_active_units_differ_without_colour():
    states = [{}, {"spent": True}, {"hidden": True}, {"active": True}, {"status": ("Pinned",)}]
    states.append({"spent": True, "hidden": True})
    assert all_differ_on_a_phone_in_grey(strip(tokens=(unit(1, 0, 5, 3, **s),)) for s in states)


def test_the_five_pips_differ_without_colour():
    units = (unit(1, 0, 5, 3, pips=[kind] * 3) for kind in get_args(Pip))
    assert all_differ_on_a_phone_in_grey(strip(tokens=(each,)) for each in units)


def test_markers_and_their_holders_differ_without_colour():
    markers = [Marker(kind, (5, 3)) for kind in ("objective", "aid", "exit", "entry", "choice")]
    markers += [Marker("objective", (5, 3), side=side) for side in (0, 1)]
    assert all_differ_on_a_phone_in_grey(strip(markers=(each,)) for each in markers)


def test_entries_and_crowds_show_their_numbers_and_differ_from_units_without_colour():
    markers = [Marker("entry", (5, 3), side=1, label=number) for number in "12"]
    markers += [
        Marker("crowd", (5, 3), side=side, label=number, radius=1.25)
        for side, number in ((None, "91"), (None, "92"), (1, "91"))
    ]
    units = [strip(tokens=(unit(number, 1, 5, 3, pips=()),)) for number in (1, 91)]
    assert all_differ_on_a_phone_in_grey([*units, *(strip(markers=(each,)) for each in markers)])


def test_a_crowd_shades_the_ground_that_it_covers():
    shown = scene(width=12, depth=6, markers=(Marker("crowd", (5.5, 3.5), radius=1.25),))
    assert colour_at(shown, (6.6, 3.5)) != palette.GROUND
    assert colour_at(shown, (6.9, 3.5)) == palette.GROUND


def test_the_key_names_entry_points_once_and_tells_of_a_hostile_crowd():
    def key(*markers):
        shown = scene(markers=markers)
        return frame.key(shown, Viewport.of(shown)).picture()

    assert key(*HOT_SPOTS) == key(HOT_SPOTS[0]) != key(replace(HOT_SPOTS[0], name="Tunnel"))
    assert key() != key(CROWDS[0]) != key(CROWDS[1])


def test_moves_fire_and_plans_differ_without_colour():
    arrows = (Arrow(kind=k, side=0, points=[(2, 3), (20, 3)]) for k in ("move", "fire", "plan"))
    assert all_differ_on_a_phone_in_grey(strip(arrows=(each,)) for each in arrows)


@pytest.mark.parametrize("kind", ["walk", "run", "unseen", "zone"])
def test_an_overlay_shades_its_area_but_not_a_hole_in_it(kind):
    area = shapely.box(1, 1, 12, 5) - shapely.box(6, 2, 9, 4)
    shaded = strip(overlays=(Overlay(kind, area, "Reach"),))
    assert colour_at(shaded, (3.5, 2.5)) != palette.GROUND
    assert colour_at(shaded, (7.5, 2.5)) == colour_at(shaded, (20.5, 2.5)) == palette.GROUND


def test_the_key_names_an_overlay_by_its_label():
    scenes = [strip(overlays=(Overlay("walk", shapely.box(1, 1, 5, 5), x),)) for x in "AB"]
    assert map_of(scenes[0]) == map_of(scenes[1])
    assert ImageChops.difference(*(opened(draw_board(each)) for each in scenes)).getbbox()


def test_what_is_outside_a_close_up_does_not_show_in_it_or_its_key():
    empty = scene(window=(0, 0, 12, 6))
    beyond = replace(
        empty,
        tokens=(unit(1, 0, 30, 30, pips=["down"], hidden=True),),
        markers=(Marker("aid", (30, 20)),),
        arrows=(Arrow(kind="fire", side=0, points=[(30, 30), (30, 20)], label="1 hit"),),
    )
    assert draw_board(beyond) == draw_board(empty)


def test_shapes_with_no_size_or_no_sense_do_not_stop_the_picture():
    bow_tie, flat = [(1, 1), (5, 5), (5, 1), (1, 5)], [(7, 1), (8, 2), (9, 3)]
    features = [
        feature
        for n, kind in enumerate(KINDS)
        for feature in (
            Feature(name="Bow", kind=kind, points=[(x + 5 * n, y) for x, y in bow_tie]),
            Feature(name="Flat", kind=kind, points=flat),
            line("Dot", kind, 1, (3, 3), (3, 3)),
            line("Loop", kind, 0.5, *[(x + 5 * n, y + 6) for x, y in bow_tie + bow_tie[:1]]),
        )
    ]
    odd = scene(
        *features,
        width=107,
        depth=12,
        tokens=(unit(1, 0, 9, 3), unit(2, 1, 9, 3), unit(3, 5, 0, 0, radius=0)),
        arrows=tuple(Arrow(kind="move", side=0, points=[(9, 3)] * n) for n in range(3)),
        overlays=(
            Overlay("walk", shapely.Polygon(), ""),
            Overlay("run", shapely.Polygon(bow_tie), "Run"),
            Overlay("zone", shapely.LineString(flat), "Edge"),
        ),
    )
    assert opened(draw_board(odd)).width == 1200


def test_long_titles_and_sides_stay_inside_the_picture():
    wordy = replace(
        strip(), title="W" * 200, caption="W" * 200, sides=(Banner("W" * 99, "W" * 99),)
    )
    picture = opened(draw_board(wordy))
    edge = picture.crop((picture.width - 6, 0, picture.width, picture.height))
    assert [colour for _, colour in edge.getcolors()] == [palette.FRAME]
