import pytest
import shapely
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign.refusal import Refused
from campaign.table import places
from campaign.table.terrain import Feature, Table


def block(name, kind, *bounds):
    return Feature(name=name, kind=kind, points=tuple(shapely.box(*bounds).exterior.coords[:-1]))


TABLE = Table(
    width=30,
    depth=24,
    features=(
        block("Home Field", "field", 0, 0, 12, 12),
        block("Mill", "building", 8, 4, 12, 10),
        block("OP 1", "bunker", 20, 14, 21, 15),
        Feature(name="Long Wall", kind="wall", points=((6, 16), (14, 16)), width=0.2),
        Feature(name="Stone Wall", kind="wall", points=((20, 5), (28, 5)), width=0.2),
    ),
)
HERE, AHEAD = (10, 20), (10, 0)


def read(text, free=TABLE.area):
    return places.read(text, TABLE, HERE, free, AHEAD)


SPELLINGS = {
    (12.5, 13.5): ["M14", "m14", " M 14 ", "m-14", "\uff2d\uff11\uff14"],
    (13.5, 3.5): ["N4", " n4 "],
    (10, 16): ["N 4", "north 4", "North4", 'n 4"', "N 4”", "N 4″", "4 north", "4N", "4 inches N"],
    (14.5, 20): ["E 4.5", "e4.5", "east 4,5 in", '4.5" east'],
    (9.5, 20): ["W .5"],
    (12.828, 17.172): ["NE4", "ne 4", "north-east 4", "North East 4", "4 northeast"],
    (10, 9.3): ["Mill", "the MILL", "mil", "mlil"],
    (10, 4.7): ["Mill, north edge", "mill north"],
    (10, 17): ["Long Wall", "longwall", "long", "Lnog Wall", "long wall south side"],
    (10, 15): ["Long Wall, north side", "long wall north", "Long Wall N"],
    (20.5, 14.5): ["OP 1", "op1"],
}


@pytest.mark.parametrize(("typed", "at"), [(t, at) for at, ts in SPELLINGS.items() for t in ts])
def test_a_place_is_read_as_people_type_it(typed, at):
    assert read(typed) == [at]


@pytest.mark.parametrize("join", [">", " > ", " -> ", "→", " then ", ", THEN "])
def test_each_waypoint_is_measured_from_the_one_before(join):
    assert read(join.join(["K13", "W 2", "long wall"])) == [(10.5, 12.5), (8.5, 12.5), (8.5, 15)]


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("", "1 to 6 waypoints"),
        (" > ", "1 to 6 waypoints"),
        (">".join(["A1"] * 7), "1 to 6 waypoints"),
        ("A25", "off the table. Choose a place from A1 to AD24"),
        ("A0", "off the table"),
        ("south 4", "off the table"),
        ("wall", "could be Long Wall or Stone Wall"),
        ("wall north side", "could be Long Wall or Stone Wall"),
        ("the moon", "No place here is called “the moon”. Type a square"),
        ("4", "No place here"),
    ],
)
def test_a_place_that_cannot_be_told_is_refused(typed, told):
    with pytest.raises(Refused, match=told):
        read(typed)


def test_a_spot_is_on_free_ground_or_there_is_no_room():
    assert read("Mill", TABLE.area - shapely.box(8, 8, 12, 10)) == [(10, 8)]
    with pytest.raises(Refused, match="no room to stand at Mill"):
        read("Mill", TABLE.area - TABLE.feature("Mill").shape)


def test_every_spot_can_be_typed_by_its_name():
    for feature in TABLE.features:
        for spot in places.spots(feature, HERE, TABLE.area, AHEAD):
            assert read(spot.name) == [spot.at]


def test_a_point_is_described_by_the_smallest_feature_that_it_is_at():
    described = [places.describe(TABLE, at) for at in ((9, 5), (2, 2), (10, 17), (10, 20))]
    assert described == ["Mill (J6)", "Home Field (C3)", "Long Wall (K18)", "K21"]


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.lists(st.sampled_from([*'NEs 09.,->"²٤\n', "mill", "then", "in"])).map("".join))
def test_whatever_is_typed_is_on_the_table_or_refused(typed):
    try:
        points = read(typed)
    except Refused:
        points = []
    assert all(map(TABLE.holds, points))
