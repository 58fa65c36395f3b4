"""Rolls, odds and rules on the command line."""

import json
import shlex

import pytest

from bot import cli
from bot.docs.entries import shell_commands


@pytest.fixture
def sitrep(monkeypatch, capsys):
    """Run the command line in this process. Return its status, its output and its errors."""

    def run(words):
        monkeypatch.setattr("sys.argv", ["sitrep", *shlex.split(words)])
        with pytest.raises(SystemExit) as ended:
            cli.main()
        return ended.value.code, *capsys.readouterr()

    return run


def test_real_dice_are_taken_firepower_first(sitrep):
    _, printed, _ = sitrep("roll fire 8d10 6d8 --dice 10,9,7,5,4,3,1,1,8,5,4,4,3,2 --json")

    facts = json.loads(printed)
    assert facts.items() >= {"roll": "fire", "casualties": 2, "by_hand": True}.items()
    assert facts["text"][1] == "Defense 6D8: 8 5 4 4 3 2"


def test_a_roll_is_built_from_options_and_a_seed_repeats_it(sitrep):
    words = "roll fire --figures 4 --quality=d8 --in-cover --modifier -1 --targets 2 "
    words += "--target-quality d6 --seed 5 --system tomorrows-war"

    first, second = (sitrep(words)[1] for _ in range(2))

    assert first == second
    assert "3D8 (4 figures, -1 modifier)" in first
    assert "3D6 (2 figures, +1 In Cover)" in first


@pytest.mark.parametrize("words", ["fire 1d6 1d6", "1d6 1d6", "--defence 1d6 1d6"])
def test_odds_are_given_for_each_count(sitrep, words):
    _, printed, _ = sitrep(f"odds {words} --json")

    assert json.loads(printed)["casualties"] == pytest.approx({"0": 2 / 3, "1": 1 / 3})


@pytest.mark.parametrize(
    ("words", "said"),
    [
        ("roll fire --help", "--target-quality"),
        ("roll --help", "Dice rolled by hand"),
        ("rule optimum range", "Optimum Range"),
        ("roll 2d6+3 --dice 1,2", "Total: 6"),
    ],
)
def test_help_and_answers_are_at_hand(sitrep, words, said):
    assert said in sitrep(words)[1]


def test_any_system_rolls_and_weighs(sitrep):
    duel = 'fire "1 line infantry" "5 line infantry" --system forge-of-war --json'

    assert json.loads(sitrep(f"roll {duel} --dice 7,8")[1])["hits"] == 1
    assert round(json.loads(sitrep(f"odds {duel}")[1])["average"], 2) == 1.4


def test_the_help_for_odds_lists_only_rolls_that_have_them(sitrep):
    _, printed, _ = sitrep("odds --help")

    assert ("  fire " in printed, "  morale " in printed) == (True, False)


def test_every_argument_and_flag_says_what_it_is_for():
    assert not [(e.name, o.name) for e in shell_commands() for o in e.options if not o.about]


def test_odds_name_what_they_count_with_a_key_that_has_no_space(sitrep):
    odds = json.loads(sitrep("odds confidence 'rifle team' --system dirtside --json")[1])

    assert odds["counts"] == "levels_lost"
    assert list(odds["levels_lost"]) == ["0", "1", "2"]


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
def test_bad_input_exits_2_with_one_message(sitrep, words):
    status, printed, complaint = sitrep(words)

    assert (status, printed, len(complaint.splitlines())) == (2, "", 1)
