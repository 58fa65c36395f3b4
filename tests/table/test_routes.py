import math

import numpy as np
import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.table import paths
from campaign.table.routes import Router
from campaign.table.terrain import Table

TABLE = Table(width=20, depth=20)
WALL = shapely.box(9, 7, 10, 13)
START = (7.0, 10.0)
POINTS = st.tuples(*[st.integers(0, 19).map(lambda n: n + 0.5)] * 2)
BOXES = st.builds(
    lambda x, y, width, depth: shapely.box(x, y, x + width, y + depth),
    *(st.integers(0, 18), st.integers(0, 18), st.integers(1, 7), st.integers(1, 7)),
)


def watched_north_of_the_eleventh_row(points):
    return (points[:, 1] < 11).astype(float)


def test_open_ground_is_crossed_in_a_straight_line_up_to_the_limit():
    router = Router(TABLE, START, [], 6)
    assert router.shortest((13, 10)) == (START, (13, 10))
    assert router.shortest((13.1, 10)) is None


def test_the_way_round_a_wall_hugs_its_corners_and_counts_against_the_limit():
    way = Router(TABLE, START, [WALL], 12).shortest((12, 10))
    assert paths.length(way) == pytest.approx(2 * math.hypot(1.8, 3.2) + 1.4)
    assert Router(TABLE, START, [WALL], 8).shortest((12, 10)) is None


@pytest.mark.parametrize(
    "barred",
    [
        [shapely.box(9, 0, 10, 20)],
        [shapely.box(9, 0, 10, 10), shapely.box(9, 10, 10, 20)],
        [shapely.box(11, 9, 13, 11)],
        [shapely.box(4, 7, 10, 13) - shapely.box(5, 8, 9, 12)],
    ],
)
def test_no_way_leaves_the_table_slips_through_a_seam_or_enters_barred_ground(barred):
    assert Router(TABLE, START, barred, 100).shortest((12, 10)) is None


def test_a_way_is_found_through_a_gap_in_one_shape():
    river = shapely.box(9, 0, 10, 20) - shapely.box(8, 14, 11, 16)
    way = Router(TABLE, START, [river], 12).shortest((12, 10))
    assert way[1:3] == ((8.8, 14.2), (10.2, 14.2))


def test_the_way_onward_has_what_is_left_of_the_limit():
    onward = Router(TABLE, START, [WALL], 6).onward((START, (7, 6)))
    assert onward.shortest((9, 6)) == ((7, 6), (9, 6))
    assert onward.shortest((9.5, 6)) is None


@settings(derandomize=True, database=None, deadline=None, max_examples=100)
@given(st.lists(BOXES, max_size=8), POINTS, POINTS, st.sampled_from([12, 24]))
def test_routes_keep_to_the_table_the_limit_and_free_ground(barred, start, end, limit):
    router = Router(TABLE, start, barred, limit)
    shortest, back = router.shortest(end), Router(TABLE, end, barred, limit).shortest(start)
    assert (shortest is None) == (back is None)
    if shortest:
        assert paths.length(shortest) == pytest.approx(paths.length(back), abs=0.01)
        sly = router.least_seen(end, watched_north_of_the_eleventh_row) if limit == 12 else shortest
        for way in (shortest, sly):
            assert (way[0], way[-1]) == (start, end)
            assert all(map(TABLE.holds, way))
            assert paths.length(way) <= limit + paths.SLACK
            assert all((shapely.LineString(way) & box.buffer(-0.02)).length == 0 for box in barred)


def test_the_least_seen_way_dips_out_of_sight():
    way = Router(TABLE, (5, 10), [], 12).least_seen((13, 10), watched_north_of_the_eleventh_row)
    assert (shapely.LineString(way) & shapely.box(0, 0, 20, 11)).length < 4


def test_with_no_one_watching_the_least_seen_way_is_no_longer_than_the_shortest():
    router = Router(TABLE, START, [WALL], 12)
    way = router.least_seen((12, 10), lambda points: np.zeros(len(points)))
    assert paths.length(way) <= paths.length(router.shortest((12, 10)))
    assert router.least_seen((19.5, 19.5), watched_north_of_the_eleventh_row) is None


@pytest.mark.parametrize("barred", [[], [WALL]])
def test_the_reach_that_is_drawn_is_where_there_is_a_way_to(barred):
    router = Router(TABLE, START, barred, 8)
    reach = router.reach()
    assert TABLE.area.covers(reach)
    for x, y in np.random.default_rng(1).uniform(0, 20, (300, 2)):
        if reach.boundary.distance(shapely.Point(x, y)) > 0.4:
            assert shapely.contains_xy(reach, x, y) == bool(router.shortest((x, y)))


def test_a_long_move_is_searched_with_no_more_work_than_a_short_one():
    def points_weighed(limit):
        asked = []

        def watchers(points):
            asked.append(len(points))
            return points[:, 0] * 0

        Router(Table(width=144, depth=144), (72, 72), [], limit).least_seen((72, 73), watchers)
        return sum(asked)

    assert points_weighed(60) <= 1.2 * points_weighed(12)
