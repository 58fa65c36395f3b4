"""The book's table of terrain effects, cell by cell, and the house values that bear on it."""

import math

import pytest

from campaign.systems.dirtside.mobility import GAITS
from tests.systems.dirtside.field import Field, carriers, foot, ground, hulk, tanks
from tests.trial import area

FAR = [hulk(60.5, 10.5)]
COSTS = {"E": 0.5, "N": 1, "P": 2, "D": 3, "X": math.inf}
TERRAINS = (
    *("road", "open", "scrub", "rough", "cultivated", "urban", "hills"),
    *("mountains", "swamp", "water", "stream", "ford", "light-woods", "dense-woods"),
)


@pytest.mark.rule("terrain")
@pytest.mark.parametrize(
    ("gait", "row"),
    [
        ("foot", "ENNNNNN PPXDDNP"),
        ("powered", "ENNNNNN PPPDDNP"),
        ("low-wheeled", "EPDXDPP XXXXDXX"),
        ("high-wheeled", "ENPDPPP XDXDDXX"),
        ("tracked", "ENNPPPP DXXDDDX"),
        ("gev", "EEPDDDP XNEDDXX"),
        ("grav", "EENNNPP DNEEEXX"),
        ("combat-walker", "NNNNNDN PPPNNPP"),
        ("transport-walker", "NNNNNDN PPXNNPP"),
    ],
)
def test_what_an_inch_of_each_terrain_costs(gait, row):
    costs = [COSTS[going] for going in row.replace(" ", "")]

    assert [GAITS[gait][terrain] for terrain in TERRAINS] == costs


def test_a_scenario_sets_the_shortest_whole_move():
    field = Field([foot(10.5, 68.5)], FAR, ground("stream", 0, 0, 40, 70), house={"least_move": 2})

    assert field.goes() == 2


def test_a_scenario_sets_the_depth_of_a_woods_edge():
    blue, wood = [tanks(10.5, 68.5, mobility="fast GEV")], area("woods", 0, 50, 40, 60)
    field = Field(blue, FAR, wood, house={"wood_edge": 3})

    field.order("1", "move", to="K58")

    assert field.at("1") == (10.5, 57.5)


def test_a_scenario_sets_how_far_from_the_bank_a_boat_lands_troops():
    boat = carriers(14.5, 60.5, mobility="landing craft")
    usual, generous = (
        Field([boat], FAR, ground("water", 0, 0, 20, 70), house=house)
        for house in ({}, {"landing": 6})
    )

    assert "cannot put troops down" in usual.barred("1", "unload", when="here")
    generous.order("1", "unload", when="here")
    assert len(generous.unit("1").on_foot) == 2


def test_a_scenario_sets_the_size_of_tokens_and_the_gap_between_them():
    field = Field([tanks(10.5, 60.5, 2)], FAR, house={"vehicle_radius": 1, "spacing": 2})

    assert math.dist(field.element("1a").at, field.element("1b").at) == pytest.approx(4)
