"""Files that are strange but sound, which must play like any other."""

import pytest

from campaign import new_game, parse_scenario
from tests.referee.files import FEATURES, OBJECTIVE, after, assert_plays_to_the_end, edited


def unit(name: str, at: str, more: str = "") -> str:
    return f'[[sides.units]]\nname = "{name}"\nat = "{at}"\nfigures = ["Al", "Al"]\n{more}\n'


def blue(*units: str) -> dict[str, str]:
    return after('"Moss"]', "".join(units))


def feature(keys: str) -> dict[str, str]:
    return after("features = [", f'{{ name = "Oddity", {keys} }},')


ODD = {
    "no features or objectives": {FEATURES: "", OBJECTIVE: ""},
    "no one on the table at first": after('"Q18"', "arrives = 2") | after('"F5"', "arrives = 2"),
    "reinforcements all at one place": blue(*(unit(n, "Q18", "arrives = 1") for n in "XY")),
    "a drawn place that is taken": blue(unit("Bravo", "Q18", 'or_at = ["F5"]')),
    "a zone of one square": after('"south"', 'zone = ["Q18", "Q18"]'),
    "a zone with no room to spare": after('"south"', 'zone = ["Q18", "S18"]')
    | blue(unit("Bravo", "S18")),
    "overlapping zones taken in turn": after("turns = 2", 'deploys_first = "Red"')
    | after('"south"', 'zone = ["A1", "X20"]')
    | after('"north"', 'zone = ["A1", "X20"]\nmay_hide = true'),
    "everyone hidden": {'"Q18"': '"L12"\nhidden = true'} | after('"F5"', "hidden = true"),
    "enemies in contact": {'"F5"': '"S18"'},
    "a unit in the very corner": {'"F5"': "[0, 0]"},
    "a unit walled in": feature('kind = "high-wall", line = ["P17", "R17", "R19", "P19", "P17"]'),
    "one building over everything": feature('kind = "building", box = [[-900, -900], [900, 900]]'),
    "a speck of a wall": feature('kind = "wall", line = [[16, 15], [16.002, 15]]'),
    "a wall that doubles back": feature('kind = "wall", line = ["M16", "T16", "M16"]'),
    "an objective off the edge": feature('kind = "woods", circles = [[[-20, 10], 21]]')
    | {'"Café"\n': '"Oddity"\n'},
    "an objective in a river": {'"Café"\n': '"Race"\n', "points = 5": "points = -100"},
}


@pytest.mark.parametrize("oddity", ODD)
def test_an_odd_scenario_plays_to_the_end(oddity):
    assert_plays_to_the_end(edited(ODD[oddity]))


def test_a_unit_takes_its_sides_ratings_unless_it_has_its_own():
    changes = after('"south"', 'quality = "D10"\nmorale = 12\ntech = 3')
    file = edited(changes | after('"Q18"', 'quality = "D8"\nstealth_tech = 1'))
    alpha = new_game(parse_scenario(file)).game.state.units[0]
    assert (alpha.quality, alpha.morale, alpha.tech.weapons, alpha.tech.stealth) == (8, 12, 3, 1)


@pytest.mark.parametrize(("units", "first_enemy"), [(1, "11"), (10, "11"), (11, "21")])
def test_the_second_side_is_numbered_from_the_next_ten(units, first_enemy):
    file = edited(blue(*(unit(f"Team {n}", "A20", "arrives = 1") for n in range(units - 1))))
    assert new_game(parse_scenario(file)).game.state.units[-1].id == first_enemy


def test_a_feature_stands_on_the_hill_beneath_it():
    file = edited(feature('kind = "hill", level = 2, box = ["J10", "P16"]'))
    table = parse_scenario(file).table.table()
    assert [f.level for f in table.features] == [2, 2, 0, 0]
    assert table.feature("Café").shape.bounds == (10, 10, 14, 14)
