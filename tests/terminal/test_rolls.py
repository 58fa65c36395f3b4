"""Rolls, odds and rules on the command line."""

import json

import pytest

from tests.command_line import sitrep


def test_real_dice_are_taken_firepower_first(tmp_path):
    dice = "10,9,7,5,4,3,1,1,8,5,4,4,3,2"

    done = sitrep(tmp_path, "roll", "fire", "8d10", "6d8", "--dice", dice, "--json")

    assert json.loads(done.stdout).items() >= {"casualties": 2, "by_hand": True}.items()


def test_a_roll_is_built_from_options_and_a_seed_repeats_it(tmp_path):
    words = "roll fire --figures 4 --quality=d8 --in-cover --modifier -1 --targets 2 "
    words += "--target-quality d6 --seed 5 --system tomorrows-war"

    first, second = (sitrep(tmp_path, *words.split()).stdout for _ in range(2))

    assert first == second
    assert "3D8 (4 figures, -1 modifier)" in first
    assert "3D6 (2 figures, +1 In Cover)" in first


def test_odds_are_given_for_each_count(tmp_path):
    done = sitrep(tmp_path, "odds", "fire", "1d6", "1d6", "--json")

    assert json.loads(done.stdout)["casualties"] == pytest.approx({"0": 2 / 3, "1": 1 / 3})


@pytest.mark.parametrize(
    ("words", "said"),
    [("roll fire --help", "--target-quality"), ("rule optimum range", "Optimum Range")],
)
def test_help_is_at_hand(tmp_path, words, said):
    assert said in sitrep(tmp_path, *words.split()).stdout


@pytest.mark.parametrize(
    "words",
    [
        "roll",
        "roll dice 2d6+",
        "roll fire 8d10 6d8 --colour red",
        "odds morale 4d8",
        "roll dice d6 --system chess",
    ],
)
def test_bad_input_exits_2_with_one_message(tmp_path, words):
    done = sitrep(tmp_path, *words.split())

    assert (done.returncode, done.stdout, len(done.stderr.splitlines())) == (2, "", 1)
