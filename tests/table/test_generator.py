import random
from collections import Counter
from functools import cache
from itertools import combinations

import numpy as np
import pytest
import shapely

from campaign import names
from campaign.referee.layout import FeatureSpec, TableSpec
from campaign.table import grid
from campaign.table.generator import THEMES, generate

STRONGPOINTS = {"building", "bunker", "woods", "dense-woods"}
COVER = STRONGPOINTS | {"wall", "high-wall", "sandbags", "trench"}
ROUTES = {"road", "stream", "bridge", "ford"}
FLAT = ROUTES | {"field", "rough"}
MAY_OVERLAP = [
    {"road"},
    {"road", "stream"},
    *({route, crossing} for route in ("road", "stream") for crossing in ("bridge", "ford")),
    *({"hill", kind} for kind in ("woods", "building", "wall")),
]
WAYS = np.array([(1, 0), (0, 1), (-1, 0), (0, -1)])
SIZES = [(24, 24), (30, 48), (72, 24)]


class Sample:
    """A generated table, read as a scenario's would be."""

    def __init__(self, theme, seed, width, depth):
        generated = generate(theme, seed, width, depth)
        spec = TableSpec[FeatureSpec](width=width, depth=depth, features=generated.features)
        self.name, self.table = generated.name, spec.table()
        self.label = f"{theme} {seed} at {width}×{depth}"
        self.features = [(feature, feature.shape) for feature in self.table.features]
        self.middle = np.array([width, depth]) / 2
        self.scale = width * depth / 36**2
        self.squares = np.mgrid[:width, :depth].reshape(2, -1).T + 0.5
        self.points = shapely.points(self.squares)
        self.cover = shapely.union_all(self.shapes(COVER))
        shapely.prepare(self.cover)

    def __repr__(self):
        return self.label

    def shapes(self, kinds):
        return [shape for feature, shape in self.features if feature.kind in kinds]

    def offsets(self, kinds):
        return shapely.get_coordinates(shapely.centroid(self.shapes(kinds))) - self.middle


@cache
def generated(theme):
    usual = [Sample(theme, seed, 36, 36) for seed in range(21)]
    return usual + [Sample(theme, 0, *size) for size in SIZES]


@pytest.fixture(params=THEMES)
def tables(request):
    return generated(request.param)


def test_a_seed_always_gives_the_same_table_and_leaves_global_randomness_alone():
    before = random.getstate()
    assert generate("farmland", 7) == generate("farmland", 7) != generate("farmland", 8)
    assert random.getstate() == before


@pytest.mark.parametrize(
    ("asked", "complaint"),
    [(("moon", 1), "farmland"), (("township", 1, 23), "23×36"), (("township", 1, 36, 73), "36×73")],
)
def test_an_unknown_theme_or_an_odd_size_is_refused(asked, complaint):
    with pytest.raises(ValueError, match=complaint):
        generate(*asked)


def test_there_are_nine_to_eleven_items_to_the_square_yard(tables):
    for t in tables:
        scenery = [shape for feature, shape in t.features if feature.kind not in FLAT]
        items = shapely.get_num_geometries(
            shapely.union_all(shapely.buffer(scenery, 0.8, quad_segs=3))
        )
        assert round(9 * t.scale) <= items <= round(11 * t.scale), t


def test_cover_is_normally_within_six_inches_in_every_half(tables):
    for t in tables:
        near = shapely.dwithin(t.cover, t.points, 6)
        for way in WAYS:
            assert near[(t.squares - t.middle) @ way >= 0].mean() >= 0.93, t


def test_cover_further_on_is_always_within_twelve_inches_unless_the_edge_is(tables):
    for t in tables:
        for way in WAYS:
            progress, end = (t.squares - t.middle) @ way, abs(t.middle @ way)
            for line in np.unique(progress[progress < end - 12]):
                start, side = t.middle + way * (line + 1.99), way[::-1] * 99
                ends = np.array([start + side, start - side + way * 99])
                ahead = shapely.clip_by_rect(t.cover, *ends.min(axis=0), *ends.max(axis=0))
                assert shapely.dwithin(ahead, t.points[progress == line], 12.001).all(), t


def test_each_quadrant_has_two_places_to_hold_and_none_is_on_a_centre_line(tables):
    for t in tables:
        offsets = t.offsets(STRONGPOINTS)
        quadrants = Counter(map(tuple, offsets > 0))
        assert len(quadrants) == 4, t
        assert min(quadrants.values()) >= 2, t
        assert abs(offsets).min() > 2, t
        assert shapely.area(shapely.buffer(t.shapes(STRONGPOINTS), -0.7)).min() > 1, t


def test_there_is_cover_to_deploy_in_at_each_edge_and_each_side_of_the_centre_lines(tables):
    for t in tables:
        rim = shapely.get_coordinates(t.cover.segmentize(0.5)) - t.middle
        for way in WAYS:
            progress = rim @ way
            assert progress.max() > abs(t.middle @ way) - 5, t
            assert ((progress > 0) & (progress < 3)).any(), t


def test_every_half_has_its_share_of_cover_and_as_many_hills_and_bunkers(tables):
    for t in tables:
        cover = [(f, shape) for f, shape in t.features if f.kind in COVER]
        shelter = np.array([s.area * (1.5 / f.width if f.is_line else 1) for f, s in cover])
        for way in WAYS:
            assert shelter[t.offsets(COVER) @ way > 0].sum() >= 0.42 * shelter.sum(), t
            for kind in ("hill", "bunker"):
                assert np.sign(t.offsets({kind}) @ way).sum() == 0, t


def test_scenery_keeps_clear_of_the_edge_and_overlaps_only_where_that_makes_sense(tables):
    for t in tables:
        inland = t.table.area.buffer(-1)
        assert all(inland.covers(shape) for f, shape in t.features if f.kind not in ROUTES), t
        shapes = [shape for _, shape in t.features]
        for a, b in shapely.STRtree(shapes).query(shapes, "intersects").T:
            assert a == b or {t.features[i][0].kind for i in (a, b)} in MAY_OVERLAP, t


def test_nothing_impassable_cuts_off_any_ground(tables):
    for t in tables:
        blocked = shapely.union_all(t.shapes({"high-wall", "cliff", "river"})).buffer(0.45)
        free = t.table.area - blocked
        assert free.geom_type == "Polygon", t
        assert free.covers(t.table.area.exterior), t


def test_roads_join_up_and_cross_streams_by_a_bridge_or_a_ford(tables):
    for t in tables:
        roads = shapely.union_all(t.shapes({"road"}))
        assert all(part.intersects(t.table.area.exterior) for part in shapely.get_parts(roads)), t
        wet = roads & shapely.union_all(t.shapes({"stream"}))
        assert wet.difference(shapely.union_all(t.shapes({"bridge", "ford"}))).area < 0.05, t


def test_corners_are_few(tables):
    for t in tables:
        corners = sum(len(shape.exterior.coords) - 1 for _, shape in t.features)
        assert corners < 220 * max(t.scale, 1), t


def test_names_are_short_and_cannot_be_mistaken(tables):
    for t in tables:
        called = [feature.name for feature in t.table.features]
        assert max(map(len, [t.name, *called])) <= 20, t
        assert not any(grid.square(n) or n.startswith(("Toward", "Run", "Beside")) for n in called)
    for t in tables[:2]:
        for one, other in combinations(t.table.features, 2):
            assert not names.matches(one.name, [other], lambda f: [f.name]), t
            assert not names.matches(other.name, [one], lambda f: [f.name]), t
