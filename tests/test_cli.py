"""The `sitrep` command."""

import json

import pytest
from PIL import Image

from tests.command_line import ROOT, from_cold, sitrep

SCENARIO = ROOT / "campaign/systems/tomorrows_war/scenarios/tin-hollow.toml"


def test_scenarios_are_listed_with_the_one_to_learn_on_first(tmp_path):
    listed = json.loads(sitrep(tmp_path, "scenarios", "--json").stdout)

    assert listed[0] == {"id": "mill-crossing", "system": "tomorrows-war", "title": "Mill Crossing"}
    assert [entry["system"] for entry in listed].count("tomorrows-war") == 13


def test_simulate_totals_its_games_and_repeats_them_for_a_seed(tmp_path):
    arguments = ("simulate", "mill-crossing", "--games", "2", "--seed", "5", "--json")
    first, second = (json.loads(run(tmp_path, *arguments).stdout) for run in (sitrep, from_cold))

    assert first == second
    assert list(first)[:7] == [
        "games",
        "finished",
        "wins",
        "draws",
        "turns",
        "decisions",
        "handoffs",
    ]
    assert first["finished"] == sum(first["wins"]) + first["draws"] == 2
    assert 0 < first["handoffs"] < first["decisions"]


def test_a_file_is_checked_and_drawn(tmp_path):
    checked = sitrep(tmp_path, "check", str(SCENARIO))
    sitrep(tmp_path, "render", str(SCENARIO), "-o", "board.png")

    assert checked.stdout.endswith("Tin Hollow is ready to play.\n")
    assert "In view for Assault Platoon: 1 " in checked.stdout
    with Image.open(tmp_path / "board.png") as picture:
        assert picture.width == 1200


@pytest.mark.parametrize(
    ("arguments", "told"),
    [
        (["simulate", "waterloo"], "Choose mill-crossing"),
        (["simulate", "mill-crossing", "--players", "random"], "is not two players"),
        (["simulate", "mill-crossing", "--players", "random,wizard"], "no player “wizard”"),
        (["check", "missing.toml"], "missing.toml cannot be read"),
        (["play", "broken.toml"], "The scenario cannot be read"),
        (["render", "mill-crossing", "-o", "broken.toml/board.png"], "cannot be written"),
        (["run"], "DISCORD_TOKEN is not set"),
    ],
)
def test_bad_input_exits_2_with_one_plain_message(tmp_path, arguments, told):
    (tmp_path / "broken.toml").write_text("title = ")

    # Should a token be found after all, the bot is pointed at a closed port of this machine.
    done = sitrep(tmp_path, *arguments, DISCORD_API_URL="http://127.0.0.1:9")

    assert (done.returncode, done.stdout) == (2, "")
    assert told in done.stderr
    assert len(done.stderr.splitlines()) == 1
