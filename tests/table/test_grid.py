import math

import pytest

from campaign.table import grid


@pytest.mark.parametrize(
    ("typed", "centre"),
    [
        ("A1", (0.5, 0.5)),
        ("m14", (12.5, 13.5)),
        (" Z 3 ", (25.5, 2.5)),
        ("AA-3", (26.5, 2.5)),
        ("\uff2d\uff11\uff14", (12.5, 13.5)),
    ],
)
def test_a_reference_names_the_centre_of_its_square(typed, centre):
    assert grid.square(typed) == centre


@pytest.mark.parametrize("typed", ["", "M", "14", "14M", "ABC1", "M1000", "M1.5", "Ж4"])
def test_other_text_is_no_square(typed):
    assert grid.square(typed) is None


def test_every_square_of_the_largest_table_reads_back_from_any_point_in_it():
    for n in range(144):
        assert grid.square(grid.reference((n, n + 0.999))) == (n + 0.5, n + 0.5)


def test_north_is_up_and_east_is_right():
    assert grid.heading((5, 5), grid.COMPASS["north"], 2) == pytest.approx((5, 3))
    assert grid.heading((5, 5), grid.COMPASS["east"], 2) == pytest.approx((7, 5))


@pytest.mark.parametrize("name", grid.COMPASS)
@pytest.mark.parametrize("veer", [-22, 22])
def test_a_direction_is_the_nearest_point_of_the_compass(name, veer):
    bearing = (grid.COMPASS[name] + veer) % 360
    there = grid.heading((5, 5), bearing, 3)
    assert grid.direction((5, 5), there) == name
    assert (grid.bearing((5, 5), there), math.dist((5, 5), there)) == pytest.approx((bearing, 3))


@pytest.mark.parametrize(("start", "end", "turn"), [(350, 10, 20), (10, 350, -20), (90, 90, 0)])
def test_a_turn_goes_the_shorter_way_round(start, end, turn):
    assert grid.turn(start, end) == turn


@pytest.mark.parametrize(("bearing", "point"), [(350, "N"), (50, "NE"), (-90, "W")])
def test_a_bearing_is_named_for_the_nearest_point_of_the_compass(bearing, point):
    assert grid.initials(grid.compass(bearing)) == point
