from itertools import combinations

import numpy as np

from bot.draw import palette
from bot.draw.terrain import LOOKS, patches, terrain
from bot.draw.viewport import Viewport
from tests.draw.scenes import KINDS, VALLEY, block, line, scene


def drawn(*features, width=36):
    shown = scene(*features, width=width, depth=6)
    view = Viewport.of(shown)
    return terrain(patches(shown.table, view), view).picture().convert("RGB")


def difference(one, other):
    """How many pixels differ clearly, at the size of a phone."""
    one, other = (np.array(picture.reduce(3), dtype=int) for picture in (one, other))
    return (abs(one - other).max(axis=2) > 16).sum()


def test_every_kind_has_a_look_and_is_on_the_test_table():
    assert set(LOOKS) == {feature.kind for feature in VALLEY} == set(KINDS)


def test_no_kind_looks_like_another_or_like_open_ground():
    pictures = {kind: drawn(block("It", kind, 1, 1, 6, 4)) for kind in KINDS} | {"open": drawn()}
    pairs = combinations(pictures, 2)
    assert [(a, b) for a, b in pairs if difference(pictures[a], pictures[b]) < 100] == []


def test_a_thin_wall_still_shows_on_the_largest_table():
    wall = line("Wall", "wall", 0.1, (10, 3), (30, 3))
    assert difference(drawn(wall, width=144), drawn(width=144)) > 100


def test_a_bridge_lies_over_its_river_whichever_is_listed_first():
    river = line("Aln", "river", 2, (0, 3), (36, 3))
    bridge = line("Span", "bridge", 2, (9, 1), (9, 5))
    assert drawn(bridge, river) == drawn(river, bridge) != drawn(river)


def test_a_wood_hides_neither_its_stream_nor_its_hill():
    wood = block("Wood", "dense-woods", 0, 0, 12, 6)
    stream = line("Beck", "stream", 1, (1, 3.5), (11, 3.5))
    assert drawn(wood, stream).getpixel((165, 105)) == palette.STREAM
    assert difference(drawn(wood, block("Hill", "hill", 2, 1, 6, 4)), drawn(wood)) > 100
