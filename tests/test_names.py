import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign import names

NAMES = ["Mill", "Mill Race", "Long Wall", "Stone Wall", "Café Noir", "Hill 11", "A Team", "B Team"]


def alone(name):
    return [name]


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("mill", ["Mill"]),
        ("  THE  Mill. ", ["Mill"]),
        ("longwall", ["Long Wall"]),
        ("cafe-noir", ["Café Noir"]),
        ("race", ["Mill Race"]),
        ("wall stone", ["Stone Wall"]),
        ("st w", ["Stone Wall"]),
        ("lnog wall", ["Long Wall"]),
        ("stome", ["Stone Wall"]),
        ("a team", ["A Team"]),
        ("wall", ["Long Wall", "Stone Wall"]),
        ("team", ["A Team", "B Team"]),
    ],
)
def test_a_name_is_found_by_its_best_fit(typed, meant):
    assert names.matches(typed, NAMES, alone) == meant


@pytest.mark.parametrize("typed", ["", " ?! ", "zebra", "rce", "hill 12", "hill 1", "hill 1.1"])
def test_nonsense_short_slips_and_other_numbers_match_nothing(typed):
    assert names.matches(typed, ["Mill Race", "Hill 11"], alone) == []


def test_a_decimal_point_is_part_of_its_number():
    assert names.fold("1.2") == names.fold('1,2"') != names.fold("12")


def test_names_in_other_scripts_fold_too():
    assert names.matches("МЕЛЬНИЦА", ["磨坊", "Мельница"], alone) == ["Мельница"]


def test_completions_put_the_best_fit_before_the_rest():
    assert names.completions("mill", ["Windmill", "Barn", "Mill"], alone) == ["Mill", "Windmill"]
    assert names.completions("", NAMES, alone) == NAMES


@settings(derandomize=True, database=None, deadline=None)
@given(st.text("aZ9 .,-_éßİ½Ж磨\u0301", max_size=20))
def test_any_name_with_a_letter_or_digit_finds_itself(name):
    assert names.matches(name, [name], alone) == ([name] if names.fold(name) else [])
