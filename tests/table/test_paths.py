import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.table import paths

ELBOW = ((0, 0), (3, 0), (3, 4))
POINTS = st.tuples(st.integers(0, 12), st.integers(0, 12))


def test_a_path_is_measured_round_its_corners_and_stops_at_its_ends():
    assert paths.length(ELBOW) == 7
    assert [paths.point_at(ELBOW, d) for d in (-1, 2, 5, 9)] == [(0, 0), (2, 0), (3, 2), (3, 4)]


def test_a_part_keeps_only_the_corners_inside_it():
    assert paths.between(ELBOW, 1, 5) == ((1, 0), (3, 0), (3, 2))
    assert paths.between(ELBOW, 3, 99) == ((3, 0), (3, 4))
    assert paths.between(ELBOW, 2, 2) == ((2, 0),)


def test_strides_take_in_both_ends_once():
    assert paths.strides(((0, 0), (1.2, 0))) == [0, 0.5, 1, 1.2]
    assert paths.strides(((0, 0), (1, 0))) == [0, 0.5, 1]


def test_standing_still_is_a_path():
    still = ((2, 2),)
    assert (paths.strides(still), paths.between(still, 0, 6)) == ([0], still)


@settings(derandomize=True, database=None, deadline=None)
@given(st.lists(POINTS, min_size=1, max_size=5).map(tuple), st.floats(0, 1))
def test_a_path_cut_in_two_loses_nothing(path, share):
    total = paths.length(path)
    first, second = paths.between(path, 0, share * total), paths.between(path, share * total, total)
    assert first[-1] == pytest.approx(second[0], abs=0.02)
    assert paths.length(first) + paths.length(second) == pytest.approx(total, abs=0.05)
