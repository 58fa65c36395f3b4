"""Force lists in a scenario file, and the quick game."""

import json
import tomllib
from pathlib import Path

import jsonschema
import pytest

from campaign import parse_scenario, registry
from campaign.dice.stream import SeededChance
from campaign.players.simulation import play_out
from campaign.referee import skirmish
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import force_list
from tests.referee.files import edited, refusal

ALPHA = 'figures = [{ name = "Diaz", weapon = "SAW" }, "Moss"]'
BLUE = f'[[sides.units]]\nname = "Alpha"\nat = "Q18"\n{ALPHA}'
LIST = '''force = """
D10/D12
Alpha
1 × Gunner w/SAW (TL3, Med. AP:2)
Pickets
1 x Gunner w/SAW
1 x Gunner “Tiny” w/Thumper (Hvy. AP:3/AT:2(M)
"""'''


def units(changes):
    return {u.name: u for u in registry.new_game(parse_scenario(edited(changes))).game.state.units}


def test_a_units_figures_may_be_its_lines_of_a_list():
    text = 'ratings = "d6 / d10"\nfigures = """\n1 x Team Leader\n2x Riflemen w/ACR\n"""'

    alpha = units({ALPHA: text})["Alpha"]

    assert (len(alpha.figures), alpha.quality, alpha.morale) == (3, 6, 10)
    assert alpha.leader


def test_a_sides_list_is_spread_about_its_zone_and_an_entry_adds_to_a_unit():
    entry = '[[sides.units]]\nname = "alpha"\nat = "B19"\nmorale = "D6"'

    found = units({BLUE: f'zone = ["A17", "X20"]\n{LIST}\n{entry}'})

    alpha, pickets = found["alpha"], found["Blue Pickets"]
    assert (alpha.post, alpha.quality, alpha.morale) == ((1.5, 18.5), 10, 6)
    assert (pickets.post, pickets.morale, pickets.figures[1].name) == ((12, 18), 12, "Tiny")
    assert [f.weapon.ap for unit in (alpha, pickets) for f in unit.figures] == [2, 1, 3]


def test_what_is_read_but_not_refereed_is_noted():
    listed = LIST.replace("Pickets", "Pickets (Jet Packs)")

    scenario = parse_scenario(edited({BLUE: f'zone = ["A17", "X20"]\n{listed}'}))

    assert any("“Jet Packs” is not refereed" in note for note in scenario.notes)


def test_a_bad_line_is_reported_with_the_files_other_faults():
    said = refusal(
        edited({ALPHA: 'figures = """\n1 x Rifleman\n99 x Riflemen\n"""', "turns": "trns"})
    )

    assert "In “Alpha” › figures: Line 2" in said
    assert "Did you mean turns?" in said


def test_an_entry_that_misspells_a_listed_unit_is_told_which_it_may_mean():
    entry = '[[sides.units]]\nname = "Alhpa"\nat = "B19"'

    assert "Did you mean Alpha?" in refusal(edited({BLUE: f"{LIST}\n{entry}"}))


@pytest.mark.parametrize(
    ("keys", "said"),
    [("turns = 3", "the battle lasts 2"), ('side = "Blue"\nunits = ["Pickets"]', "never work")],
)
def test_a_task_that_could_never_be_done_is_refused(keys, said):
    assert said in refusal(edited({'kind = "hold"': f'kind = "task"\n{keys}'}))


def test_a_listed_unit_needs_a_place_or_a_zone():
    assert "“Blue”: Its force has nowhere to start" in refusal(edited({BLUE: LIST}))


def test_a_list_meets_the_published_schema():
    docs = Path(__file__).parents[3] / "docs"
    schema = json.loads((docs / "tomorrows-war.schema.json").read_text(encoding="utf-8"))
    validator = jsonschema.Draft202012Validator(schema)
    listed = edited({BLUE: f'zone = ["A17", "X20"]\n{LIST}'})

    validator.validate(tomllib.loads(listed.decode()))
    assert not validator.is_valid(tomllib.loads(edited({"edge": "egde"}).decode()))


def quick_game(theme=None, size=None, seed=1):
    return registry.find_system().skirmish(skirmish.arena(theme, size, seed))


@pytest.mark.slow
@pytest.mark.parametrize(("size", "pace"), [(24, "live"), (37, "post"), (72, "auto")])
def test_a_quick_game_of_any_size_is_played_to_the_end(size, pace):
    for move in play_out(quick_game(size=size), "1", ["random"] * 2, pace=pace, reload=True):
        assert not move.referee.system.faults(move.referee.game.state)

    assert move.referee.game.outcome


def test_the_same_terms_give_the_same_table():
    assert (
        quick_game("badlands", 48, 7)
        == quick_game("Badland", 48, 7)
        != quick_game("badlands", 48, 8)
    )


@pytest.mark.parametrize("force", [*force_list.stock(), "12 x Teams, each: 2 x Riflemen"])
def test_any_force_can_face_itself_on_the_smallest_table(force):
    referee, chance = registry.new_game(quick_game(size=24)), SeededChance(b"")
    referee.start(chance)

    drafts = [{"force": force}] * 2
    while referee.view().turn == 0:
        draft = drafts.pop() if drafts else {}
        referee.answer(referee.view(referee.waiting_on[0]).decision.id, draft, chance)

    assert referee.waiting_on
    assert not referee.system.faults(referee.game.state)


@pytest.mark.parametrize(
    ("force", "said"),
    [("13 x Teams, each: 1 x Rifleman", "up to 12 units"), ("3 x Civilians", "only civilians")],
)
def test_a_force_that_cannot_be_fielded_is_asked_for_again(force, said):
    referee = registry.new_game(quick_game())
    referee.start(SeededChance(b""))

    page = referee.view(0).decision.page({"force": force})

    assert page.field.key == "force"
    assert said in " ".join(page.summary)


@pytest.mark.parametrize("terms", [("moon", None), (None, 23), (None, 73)])
def test_a_table_that_cannot_be_made_is_refused(terms):
    with pytest.raises(Refused):
        quick_game(*terms)


@pytest.mark.parametrize(
    "figures",
    ["3", '["1 x Leader", "2 Riflemen"]', '["Ada", "Bo", { name = "Cy", weapon = "Rifle" }]'],
)
def test_figures_may_be_a_number_or_counted_lines_and_may_carry_a_plain_rifle(figures):
    plan = parse_scenario(edited({'["Ada", "Bo"]': figures}))

    assert [figure.weapon for figure in plan.sides[1].units[0].figures] == [None] * 3
