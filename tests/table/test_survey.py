import numpy as np
import pytest
import shapely

from campaign.table import regions
from campaign.table.survey import Surveyor

SHAPES = [
    shapely.box(2, 2, 6, 6),
    shapely.Polygon([(5, 5), (5, 12), (12, 12), (12, 5), (10, 5), (10, 10), (7, 10), (7, 5)]),
    shapely.Point(9, 3).buffer(3) - shapely.Point(9, 3).buffer(1),
    shapely.LineString([(0, 9), (4, 13), (13, 13)]).buffer(0.15),
]
SURVEYOR = Surveyor(SHAPES)


def test_the_surveyor_agrees_with_shapely_over_several_batches():
    starts, ends = np.random.default_rng(1).uniform(0, 14, (2, 2000, 2))
    survey = SURVEYOR.survey(starts, ends)
    lines = shapely.linestrings(np.stack([starts, ends], axis=1))[:, None]
    np.testing.assert_allclose(survey.inside, shapely.length(lines & np.array(SHAPES)), atol=1e-6)
    for points, flags in ((starts, survey.starts_in), (ends, survey.ends_in)):
        assert (flags == shapely.contains(SHAPES, shapely.points(points)[:, None])).all()
        assert (flags == (SURVEYOR.gaps_from(points) == 0)).all()


def test_lines_along_edges_and_through_corners_read_the_same_both_ways():
    starts, ends = np.random.default_rng(2).integers(0, 14, (2, 3000, 2))
    there, back = SURVEYOR.survey(starts, ends), SURVEYOR.survey(ends, starts)
    assert (there.inside == back.inside).all()
    moved = there.lengths > 0
    assert (there.starts_in == back.ends_in)[moved].all()


def test_leaving_out_the_shapes_that_are_not_near_changes_nothing():
    random, left_out = np.random.default_rng(3), 0
    for start, end in random.integers(0, 14, (300, 2, 2)):
        ends = end + random.integers(-1, 2, (3, 2))
        near = SURVEYOR.near(start, ends)
        whole, part = SURVEYOR.survey(start, ends), SURVEYOR.survey(start, ends, near)
        for table in ("inside", "starts_in", "ends_in"):
            assert (getattr(whole, table)[:, near] == getattr(part, table)).all()
            assert not getattr(whole, table)[:, ~near].any()
        left_out += (~near).sum()
    assert left_out > 100


def test_a_line_through_two_corners_crosses_and_one_that_brushes_a_corner_does_not():
    survey = SURVEYOR.survey([(0, 0), (0, 4), (0, 4.01)], [(8, 8), (4, 0), (4.01, 0)])
    assert survey.inside[0, 0] == pytest.approx(32**0.5)
    assert survey.touches[:, 0].tolist() == [True, False, False]


def test_a_line_of_no_length_is_inside_what_holds_its_point():
    survey = SURVEYOR.survey((3, 3), (3, 3))
    assert survey.starts_in.tolist() == survey.ends_in.tolist() == [[True, False, False, False]]
    assert not survey.touches.any()


def test_no_shapes_or_no_lines_give_an_empty_survey():
    assert Surveyor([]).survey((0, 0), [(1, 1), (2, 2)]).inside.shape == (2, 0)
    assert SURVEYOR.survey((0, 0), []).inside.shape == (0, 4)


def test_a_region_follows_the_points_that_pass_its_test():
    area = shapely.box(0, 0, 20, 20)
    found = regions.where(area, lambda points: np.hypot(*(points - 10).T) < 5)
    assert found.hausdorff_distance(shapely.Point(10, 10).buffer(5)) < 0.4
    assert regions.where(area, lambda points: points[:, 0] < 0).is_empty
