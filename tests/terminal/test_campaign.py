"""`sitrep campaign`, with its input piped."""

import json

import pytest

from tests.command_line import sitrep

#: Begins a turn on a real table, and takes the usual answers for both sides to its end.
A_TABLE_TURN = "where: table ok\n" + "ok\n" * 4


def campaign(folder, typed, *arguments):
    done = sitrep(folder, "campaign", "--seed", "1", *arguments, typed=typed)
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


@pytest.mark.slow
def test_the_defaults_alone_play_a_campaign_against_the_computer_to_its_end(tmp_path):
    shown = campaign(tmp_path, "\n" * 1000, "insurgency", "--turns", "1")

    assert "Battle over" in shown
    assert "Campaign Victory Points" in shown
    assert "Campaign over: Tour of Duty." in shown


def test_a_finished_campaign_stays_open_to_be_read_until_another_takes_its_place(tmp_path):
    campaign(tmp_path, A_TABLE_TURN + "end campaign\n", "insurgency", "--both")

    shown = campaign(tmp_path, "logs history 1\nexport files/old\n")

    assert "Mission achieved · +15" in shown
    assert (tmp_path / "files/old/campaign.json").exists()
    assert "is over" not in campaign(tmp_path, "", "--new")


def test_the_books_are_kept_resumed_and_read(tmp_path):
    campaign(tmp_path, A_TABLE_TURN, "insurgency", "--both")

    shown = campaign(
        tmp_path, "edit\nteam alpha name: Aces ok\nlogs\nlogs history 1\nlogs force resistance\n"
    )

    for words in ("Going on with", "Aces · 1st Squad", "Mission achieved · +15", "Insurgency Log"):
        assert words in shown
    assert (tmp_path / "sitrep.png").read_bytes().startswith(b"\x89PNG")


def test_an_export_is_taken_up_in_another_database(tmp_path):
    campaign(tmp_path, A_TABLE_TURN + "export\n", "insurgency", "--both")
    other = tmp_path / "other"
    other.mkdir()

    campaign(other, "export\n", "../campaign.json", "--both")

    archive = (other / "campaign.json").read_bytes()
    assert archive == (tmp_path / "campaign.json").read_bytes()
    assert len(json.loads(archive)["campaign"]["history"]) == 1


def test_a_bad_file_ends_no_saved_campaign(tmp_path):
    campaign(tmp_path, "")
    (tmp_path / "lads.csv").write_text("Name,Team\nAmes,One\n")

    done = sitrep(tmp_path, "campaign", "lads.csv", "--new")

    assert done.returncode == 2
    assert "not an exported campaign" in done.stderr
    shown = campaign(tmp_path, "import lads.csv\nlogs\n")
    assert "Going on with" in shown
    assert "Ames" in shown


def test_whoever_keeps_the_books_for_both_sides_says_whose_roster_it_is(tmp_path):
    (tmp_path / "lads.csv").write_text("Name,Team\nAmes,One\n")

    campaign(tmp_path, "import lads.csv side: red wholesale\nexport\n", "--both")

    assert b"Ames" in (tmp_path / "roster-2.csv").read_bytes()
    assert b"Ames" not in (tmp_path / "roster.csv").read_bytes()


def test_campaigns_are_simulated(tmp_path):
    done = sitrep(
        tmp_path, "simulate", "--campaign", "regular", "--turns", "2", "--games", "1", "--json"
    )

    assert json.loads(done.stdout).items() >= {"games": 1, "finished": 1, "battles": 2}.items()
    assert sitrep(tmp_path, "simulate", "--campaign", "crusade").returncode == 2
    assert sitrep(tmp_path, "simulate").returncode == 2
