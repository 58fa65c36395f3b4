import codecs
import re
import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign import Refused, SeededChance, new_game, parse_scenario
from campaign.registry import shipped_files
from tests.referee.files import FEATURES, FILE, OBJECTIVE, after, edited, refusal

SAVED = {
    "with a byte-order mark": FILE.encode("utf-8-sig"),
    "with two byte-order marks": codecs.BOM_UTF8 + FILE.encode("utf-8-sig"),
    "as UTF-16": FILE.encode("utf-16"),
    "as big-endian UTF-16": codecs.BOM_UTF16_BE + FILE.encode("utf-16-be"),
    "as unmarked UTF-16": FILE.encode("utf-16-le"),
    "as UTF-32": FILE.encode("utf-32"),
    "as Windows-1252": FILE.encode("cp1252"),
    "with separate accents": unicodedata.normalize("NFD", FILE).encode(),
    "with Windows line ends": FILE.replace("\n", "\r\n").encode(),
    "with old Mac line ends": FILE.replace("\n", "\r").encode(),
    "with an end-of-file mark": FILE.encode() + b"\x1a",
    "in a code fence": f"\n```toml\n{FILE}```\n".encode(),
    "with no-break spaces": FILE.replace(" ", "\xa0").encode(),
    "with curly quotes": re.sub(r'"([^"]*)"', r"“\1”", FILE).encode(),
    "with one curly quote": edited({'"south"': '"south”'}),
    "with a zero-width space": edited({"turns": "\u200bturns"}),
    "with keywords in capitals": edited({"south": "SOUTH", '"hold"': '"Hold"'}),
    "with a full stop": edited({"south": "south."}),
    "in full-width letters": edited({"south": "\uff53outh", "Q18": "\uff31\uff11\uff18"}),
    "with a space for a hyphen": edited({"light-woods": "light woods"}),
    "with the system's title": edited({"tomorrows-war": "Tomorrow's War"}),
    "with keys in capitals": edited({"system": "System", "[table]": "[Table]", "at =": "AT ="}),
    "with a tag in capitals": edited({'kind = "hold"': 'Kind = "HOLD"'}),
    "with names in another case": edited({'"Blue"': '"blue"', '"Café"\n': '"cafe"\n'}),
    "with numbers as text": edited({"turns = 2": 'turns = "2"', "2.5": '"2.5"'}),
    "with inches for a square": edited({'"Q18"': "[16.5, 17.5]"}),
    "with a default spelt out": edited(after('edge = "south"', 'quality = "d8"\nMay-Hide = false')),
}


@pytest.mark.parametrize("way", SAVED)
def test_a_file_reads_the_same_however_it_was_saved(way):
    assert parse_scenario(SAVED[way]).model_dump() == parse_scenario(FILE.encode()).model_dump()


@pytest.mark.parametrize(
    "written",
    ['"Say “go”, then #run"', "'Say “go”, then #run'", '"""Say “go”, then #run"""'],
)
def test_curly_quotes_inside_text_are_kept(written):
    file = edited(after("turns = 2", f"summary = {written}  # It's “fine”"))
    assert parse_scenario(file).summary == "Say “go”, then #run"


@pytest.mark.parametrize(
    ("file", "told"),
    [
        (b"", "is empty"),
        (b"#" * 1_000_001, "over 1 MB"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "as UTF-8"),
        (rb"{\rtf1\ansi system}", "not plain text"),
        (FILE.replace("Café", "Мельница").encode("cp1251"), "as UTF-8"),
        (FILE.encode("utf-16")[:-1], "as UTF-8"),
        (b'{"system": "tomorrows-war"}', "line 1.*not TOML"),
        (b"a = " + b"[" * 100_000, "too many brackets"),
        (b"a" + b".a" * 400_000 + b" = 1", "line 1.*far too long"),
        (b"\na = " + b"9" * 5000, "line 2.*far too long"),
        (b'a = "' + b'\\"' * 400_000, "no closing quote"),
        (b'a = """' + b'\\"""' * 200_000, "no closing quote"),
    ],
    ids=range(12),
)
def test_a_file_that_is_no_scenario_is_refused(file, told):
    assert re.search(told, refusal(file))


MISTAKES = [
    ({'system = "tomorrows-war"': ""}, 'names no system. Start it with system = "tomorrows-war"'),
    ({"tomorrows-war": "chess"}, "unknown system “chess”"),
    ({'"south"': "south"}, "line 18, “edge = south”. A value cannot be read. Put text in quotes"),
    ({'"south"': '"south'}, "line 18.*no closing quote"),
    ({'"Crossroads"': r'"C:\maps"'}, "line 2.*backslash"),
    ({'"Ada", "Bo"': '"Ada" "Bo"'}, "Put commas between"),
    ({'"Diaz", ': '"Diaz",\n'}, "Keep it on one line"),
    (after("turns = 2", "turns = 3"), "line 6.*given twice"),
    (after("turns = 2", "Turns = 3"), "“Turns” is given twice"),
    ({"turns = 2": "trns = 2"}, r"“trns” is not a key here. Did you mean turns\?$"),
    (after('"Q18"', 'armur = "light"'), r"In sides › “Blue” › units › “Alpha”: .* mean armour"),
    (after('"Q18"', "speed = 3"), "“speed” is not a key here. Use ratings, quality, morale"),
    ({"turns = 2": ""} | after("depth = 20", "turns = 2"), r"In table: .*top of the file.*\]\.$"),
    ({"points = 5": "pionts = 5"}, r"In objectives › “Café”: .* Did you mean points\?$"),
    ({'title = "Crossroads"': ""}, "The key “title” is missing. Add it."),
    ({"depth = 20": "height = 20"}, r"“height” is not a key here. Did you mean depth\?$"),
    ({"[[sides.units]]": "[[units]]"}, r"“units” is not a key here. Write \[\[sides.units\]\]"),
    ({"[table]\n": ""}, r"“width” is not a key here. Put it under \[table\]"),
    ({'["K11", "N14"]': '"K11:N14"'}, r'not a list. Write one such as \["A1", "F4"\]'),
    ({"width = 24": 'width = 24"'}, "line 8.*Something follows its value"),
    ({'edge = "south"': ""}, "“Blue”: The key “edge” is missing. Add it: north, east, south or"),
    ({"Crossroads": ""}, "In title: It has no letter or digit"),
    ({"Crossroads": "x" * 33}, "In title: .* Use at most 32 characters"),
    ({"Hold on": "x" * 600}, "In briefing: .* Use at most 600 characters"),
    ({'"Crossroads"': "7"}, "“7” is not text. Put it in quotes"),
    ({"turns = 2": "turns = 0"}, "In turns: “0” is out of range. Use a number from 1 to 100"),
    ({"turns = 2": "turns = 2.5"}, "“2.5” is not a whole number"),
    ({"turns = 2": "turns = true"}, "“true” is not a whole number"),
    ({"2.5": "nan"}, "“Copse” › circles.*Use a number from 0.1 to 144"),
    (after('"Q18"', 'hidden = "maybe"'), "“maybe” is not true or false"),
    (after('"Q18"', 'traits = "stealthy"'), "traits: “stealthy” is not a list"),
    (after('"Q18"', 'quality = "D7"'), "quality: “7” is not a choice here. Use 6, 8, 10 or 12"),
    ({"building": "biulding"}, r"“Café” › kind: .* Did you mean building\?"),
    (
        {'"hold"': '"seize"'},
        "“seize” is not a kind here. Use casualty, claim, contact",
    ),
    ({'kind = "hold"': ""}, "The key “kind” is missing. Add it: casualty, claim"),
    ({"[[objectives]]": "[objectives]"}, "In objectives: This is not a list.*double brackets"),
    ({'"Ada", "Bo"': ""}, "“Pickets” › figures: The list has 0 entries. Give it 1 to 24"),
    ({'"Ada"': "4"}, "figures › entry 1: “4” is not a group of keys"),
    ({'[[sides]]\nname = "Red"\nedge = "north"': ""}, "In sides: .* 1 entry. Give it exactly 2"),
    ({'"K11", "N14"': '"K11"'}, "“Café” › box: The list has 1 entry. Give it exactly 2"),
    ({'"Q18"': '"the mill"'}, "“Alpha” › at: “the mill” is not a place. Write a square"),
    ({'"Q18"': "[1, 2, 3]"}, "is not a place"),
    ({'"Q18"': "[1, inf]"}, "“inf” is not a number"),
    ({'"Q18"': '"Q21"'}, "The unit “Alpha” is off the table. Move it to between A1 and X20"),
    ({'"E5"': '"BZ90"'}, "“Copse” is off the table"),
    ({'"E5"': "[1e300, 5]"}, "“Copse” › circles.*far off the table"),
    ({', box = ["K11", "N14"]': ""}, "“Café”: It needs one shape"),
    ({'"N14"]': '"N14"], width = 2'}, "Only a line can have a width"),
    ({'box = ["K11", "N14"]': 'outline = ["A1", "D4", "D1", "A4"]'}, "crosses itself"),
    ({"[8, 8.5]": "[0, 8.5]"}, "“Race”: .*covers no ground"),
    ({"2.5]": '2.5], ["S5", 1]'}, "circles do not overlap"),
    ({"Copse": "the CAFE"}, "Two features are called “Café”"),
    ({"Copse": "B2"}, "“B2” is the name of a square"),
    ({"Pickets": "alpha"}, "Two units are called “Alpha”"),
    ({"Pickets": "2"}, "“2” of Red would be mistaken for a unit's number"),
    ({'"Blue"': '"Bleu"'}, r"In initiative: “Bleu” is not a side. Did you mean Blue\?"),
    (after("points = 5", 'side = "Green"'), "“Green” is not a side. Use Blue or Red"),
    ({'"Café"\n': '"Cpose"\n'}, r"“Cpose” is not a feature. Did you mean Copse\?"),
    ({FEATURES: ""}, "“Café” is not a feature. An objective elsewhere needs"),
    ({"SAW": "GMPG"}, r"“Alpha” › “Diaz”: “GMPG” is not a weapon. Did you mean GPMG\?"),
    ({"points = 5": ""}, "“Café”: The key “points” is missing. Add it, or wins"),
    (after("points = 5", "from_turn = 2\nuntil_turn = 1"), "“Café”: Its turns are out of order"),
    (after("points = 5", "from_turn = 3"), "counts from turn 3, but the battle lasts 2 turns"),
    ({'"hold"': '"task"\nunits = ["Alpah"]'}, r"“Alpah” is not a unit. Did you mean Alpha\?"),
    ({'"hold"': '"claim"\nrule = "Sing."\nprevent = true'}, "cannot have turns or be prevented"),
    ({'weapon = "SAW"': 'traits = ["keeps-up"]'}, "“Diaz”: Only a civilian has traits"),
    (after("points = 5", '[house]\nnever_surrender = ["Zed"]'), "“Zed” is not a unit"),
    ({'"north"': '"south"'}, "Both sides have the south edge"),
    ({'"Ada", "Bo"': '{ name = "Ada", role = "civilian" }'}, "Red has only civilians"),
    ({OBJECTIVE: '[[objectives]]\nkind = "escort"\npoints = 1'}, "no one to escort"),
    ({'"F5"': '"R18"'}, '“Pickets” is on top of “Alpha” at Q18. Put them at least 2" apart'),
    ({'"F5"': '"C9"'}, "“Pickets” of Red is in Race at C9"),
    (after('"F5"', 'or_at = ["C9"]'), "is in Race at C9"),
    (after('"Q18"', "hidden = true"), "“Alpha” of Blue is hidden in the open at Q18"),
    (after('"Q18"', "arrives = 3"), "arrives on turn 3, but the battle lasts 2 turns"),
    (after('"south"', 'zone = ["A19", "X20"]'), "outside its zone at Q18.*between A19 and X20"),
    (after('"south"', 'zone = ["A18", "Z20"]'), "zone of Blue is off the table"),
    (
        after('"south"', 'zone = ["A5", "X20"]') | after('"north"', 'zone = ["A1", "X5"]'),
        "zones overlap.*deploys_first",
    ),
    (
        {"line = [[0, 8.5], [8, 8.5]]": 'box = ["A1", "X19"]'},
        "too little passable ground for 2 units",
    ),
]


@pytest.mark.parametrize(("changes", "told"), MISTAKES, ids=[told for _, told in MISTAKES])
def test_a_mistake_is_refused_with_its_place_cause_and_fix(changes, told):
    assert re.search(told, refusal(edited(changes)))


@pytest.mark.parametrize(
    ("changes", "warned"),
    [
        ({}, False),
        ({"points = 5": "points = 4"}, True),
        ({"points = 5": 'points = 4\nscored = "each-turn"'}, False),
        ({"points = 5": "points = 4", "turns = 2": "turns = 2\nwinning_margin = 4"}, False),
    ],
)
def test_the_author_is_warned_if_the_objectives_cannot_win_it(changes, warned):
    cautions = parse_scenario(edited(changes)).cautions()

    assert any("takes a lead of 5" in caution for caution in cautions) == warned


def test_a_key_may_be_spelt_the_american_way():
    plan = parse_scenario(edited(after('"south"', 'armor = "hard"\nair_defense = "light"')))

    assert (plan.sides[0].armour, plan.sides[0].air_defence) == ("hard", "light")


def test_a_list_that_lacks_several_entries_is_one_mistake():
    file = shipped_files()["cinder-flats"] + b"\n[house.pot]\nred = [1, 2]\n"

    with pytest.raises(Refused) as refused:
        parse_scenario(file)

    assert str(refused.value).count("The list has 2 entries. Give it exactly 4.") == 1


def test_forty_mistakes_are_told_at_once_and_the_rest_are_left():
    strays = "\n".join(f"stray{number} = 1" for number in range(2000))
    lines = refusal(edited(after("turns = 2", strays))).splitlines()
    assert len(lines) == 41
    assert lines[-1] == "There is more."


TANGLE = {
    "points": "pionts",
    'initiative = "Blue"': 'initiative = "Bleu"',
    '"Q18"': '"Q40"',
    "Pickets": "alpha",
    "SAW": "GMPG",
}
TANGLED = [
    "In objectives › “Café”: “pionts” is not a key here. Did you mean points?",
    "In initiative: “Bleu” is not a side. Did you mean Blue?",
    "The unit “Alpha” is off the table.",
    "Two units are called “Alpha”.",
    "“GMPG” is not a weapon. Did you mean GPMG?",
]


@pytest.mark.parametrize(
    ("more", "also"),
    [
        ({'"F5"': '"C9"'}, "is in Race at C9"),
        ({"turns = 2": "turns = 0"}, "“0” is out of range"),
        ({'title = "Crossroads"': ""}, "“title” is missing"),
        ({'"north"': '"up"'}, "“up” is not a choice"),
        ({'"F5"': '"the mill"'}, "“the mill” is not a place"),
        ({'"Ada", "Bo"': "4, 'Bo'"}, "“4” is not a group"),
        ({'"K11", "N14"': '"K11"'}, "box: The list has 1 entry"),
        ({'"building"': '"biulding"'}, "Did you mean building?"),
        (after('"south"', "speed = 3"), "“speed” is not a key"),
    ],
)
def test_mistakes_of_every_sort_are_told_together_and_none_is_made_up(more, also):
    told = refusal(edited(TANGLE | more))
    assert [text for text in [*TANGLED, also] if text not in told] == []
    assert len(told.splitlines()) == len(TANGLED) + 1


def vast(units=100, features=500, width=144):
    huts = "".join(
        f'{{ name = "Hut {n}", kind = "building", box = [[{at}], [{at}]] }},\n'
        for n in range(features)
        for at in [f"{n % 25 * 5}, {20 + n // 25 % 20 * 5}"]
    )
    text = 'system = "tomorrows-war"\ntitle = "Vast"\nturns = 1\n'
    text += f"[table]\nwidth = {width}\ndepth = 144\nfeatures = [{huts}]\n"
    for edge, y in (("north", 2), ("south", 130)):
        text += f'[[sides]]\nname = "{edge}"\nedge = "{edge}"\n'
        for n in range(units):
            at = [2 + n % 40 * 3, y + n // 40 % 4 * 3]
            text += f'[[sides.units]]\nname = "{edge} {n}"\nat = {at}\nfigures = ["Al", "Bo"]\n'
    return text.encode()


def test_the_largest_scenario_starts_with_a_number_for_each_unit():
    referee = new_game(parse_scenario(vast()))
    referee.start(SeededChance(b"seed"))
    assert [unit.id for unit in referee.game.state.units] == [str(n) for n in range(1, 201)]


@pytest.mark.parametrize(
    ("size", "told"),
    [({"units": 101}, "1 to 100"), ({"features": 501}, "0 to 500"), ({"width": 145}, "12 to 144")],
)
def test_anything_larger_is_refused(size, told):
    assert told in refusal(vast(**size))


@pytest.mark.parametrize(("kind", "count", "most"), [("wall", 30, 4000), ("high-wall", 3, 400)])
def test_a_table_of_too_many_corners_is_refused(kind, count, most):
    zigzag = [[step / 5, step % 2] for step in range(100)]
    walls = "".join(
        f'{{ name = "Wall {n}", kind = "{kind}", line = {zigzag} }},' for n in range(count)
    )
    assert f"the most is {most}." in refusal(edited({"features = [": f"features = [{walls}"}))


VALUES = [m.span() for m in re.finditer(r'"[^"\n]+"|[\d.]+|\[[^\[\]\n]+,[^\[\]\n]+\]|\w+', FILE)]
ODD = ['""', "0", "-1", "1e99", "true", "[]", "{}", "[[]]", "[{}]", '"A1"', "2020-01-01", "kind"]


@settings(derandomize=True, database=None, deadline=None, max_examples=200)
@given(st.sampled_from(VALUES), st.sampled_from(ODD))
def test_any_value_anywhere_is_refused_in_plain_words_or_starts_a_game(span, odd):
    try:
        scenario = parse_scenario((FILE[: span[0]] + odd + FILE[span[1] :]).encode())
    except Refused as refused:
        told = str(refused)
    else:
        told = new_game(scenario).start(SeededChance(b"seed"))[-1].text
    assert not re.search("Input should|Field required|Value error|None", told)
