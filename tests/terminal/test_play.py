"""`sitrep play`, with its input piped."""

from pathlib import Path

from prompt_toolkit.completion import CompleteEvent
from prompt_toolkit.document import Document

from bot.services import open_services
from bot.services.lobby import Opening
from bot.services.sitting import TERMINAL, Caller
from bot.terminal.keyboard import OrderCompleter
from campaign import new_game, shipped_scenarios
from tests.command_line import sitrep

#: In this scenario the initiative is fixed, so the same lines are always in turn.
DEPLOYED = "ok\nok\n"


def play(folder, typed, *arguments, both=True):
    done = sitrep(
        folder, "play", "--seed", "1", *(["--both"] if both else []), *arguments, typed=typed
    )
    assert (done.returncode, done.stderr) == (0, "")
    return done.stdout


def test_menu_numbers_alone_fight_a_battle_to_its_end(tmp_path):
    shown = play(tmp_path, "1\n" * 3000, both=False)

    assert "Battle over: Mill Crossing." in shown
    assert "Firepower" in shown
    assert (tmp_path / "sitrep.png").read_bytes().startswith(b"\x89PNG")


def test_a_battle_is_resumed_with_its_half_made_order(tmp_path):
    first = play(tmp_path, DEPLOYED + "alpha move to S 2 ok\nbravo\n", "downed-courier")

    second = play(tmp_path, "hold\n\nlog\nquit\n")

    assert "The game is saved." in first
    assert "Going on with Downed Courier" in second
    assert "1 Alpha moves" in second
    assert "2 Bravo holds its position." in second


def test_new_starts_again_and_each_scenario_keeps_its_own_battle(tmp_path):
    play(tmp_path, DEPLOYED, "downed-courier")
    assert "Going on" not in play(tmp_path, "", "tin-hollow")
    assert "Rescue Team. You have the initiative" in play(tmp_path, "", "downed-courier")

    assert "Cane Cutters. Deploy" in play(tmp_path, "", "downed-courier", "--new")


def test_bad_input_is_explained_and_asked_for_again(tmp_path):
    lines = [
        "99",
        "zulu",
        "alpha move narnia",
        "alpha, move, N 20",
        "1 2",
        "unit 77",
        "\x00\x1b[2J",
    ]

    shown = play(tmp_path, DEPLOYED + "\r\n".join(lines), "downed-courier")

    for told in (
        "99 is not on the menu.",
        "“zulu” is not a choice for unit.",
        "No place here is called “narnia”.",
        'is 20" away',
        "takes one answer",
        "“77” is not a unit",
    ):
        assert told in shown
    assert "\x1b" not in shown
    assert "1 Alpha moves" not in shown


def test_a_preset_is_changed_by_its_number_or_by_name(tmp_path):
    by_number = "2\nironwood\n"
    by_name = "sickle hiding: in view\n"

    shown = play(tmp_path, by_number + by_name + "\n", "downed-courier")

    assert "11 Machete at Ironwood" in shown
    assert "Cane Cutters deployed: 12 Sickle at" in shown


def test_looking_things_up_changes_nothing_and_conceding_ends_it(tmp_path):
    typed = DEPLOYED + "help\nrules\nunit bravo\nboard alpha\nfirstaid\nconcede\n"

    shown = play(tmp_path, typed, "downed-courier")

    for told in ("Tab to complete", "Moving and firing", "Doc Gallo, medic", "No one is wounded."):
        assert told in shown
    assert "Rescue Team conceded" in shown


async def test_tab_completes_each_answer_of_a_typed_order(tmp_path):
    who = Caller(TERMINAL, -1, 1)
    async with open_services(tmp_path / "sitrep.db") as services:
        await services.lobby.open(
            who, new_game(shipped_scenarios()["downed-courier"]), Opening(who.user)
        )
        await services.orders.in_sequence(who, ["ok"])
        completer = OrderCompleter(await services.orders.in_sequence(who, ["ok"]))

    def completed(line):
        return [c.text for c in completer.get_completions(Document(line), CompleteEvent())]

    assert completed("al") == ["1 Alpha"]
    assert completed("1 Alpha overw") == ["overwatch"]
    assert completed("alpha move sapl") == ["Saplings"]
    assert completed("zulu mo") == []


def test_the_readmes_sample_of_play_is_what_its_seed_gives(tmp_path):
    readme = (Path(__file__).parents[2] / "README.md").read_text(encoding="utf-8")
    sample = readme.partition("```text\n")[2].partition("```")[0].splitlines()
    typed = "".join(f"{line[2:]}\n" for line in sample if line.startswith("> "))

    shown = sitrep(tmp_path, "play", "--seed", "3", typed=typed).stdout

    assert typed
    assert [line for line in sample if line not in shown] == []
