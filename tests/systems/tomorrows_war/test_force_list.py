import time

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from campaign import names
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.designs import WeaponSpec
from campaign.systems.tomorrows_war.force_list import (
    read_force,
    read_ratings,
    read_unit,
    read_weapon,
    stock,
)
from campaign.systems.tomorrows_war.specs import FigureSpec, SideSpec

WARDENS = """\
# Canal Wardens
Initiative Level: D8
Confidence Level: High
Supply Quality Level: Poor
Overall Tech Level: 3
Body Armor: Hard Armor (2D)
Troop Quality/Morale: D8/D10

## Lock Team
1 x Team Leader "Cpl Imre" w/Carbine
1 x Gunner w/SAW
2 x Riflemen w/Rifle

## Weir Team (D10/D12, Stealthy)
1 x Medic
"""
TUBE = {"name": "Tube", "weight": "medium"}


def figure(line):
    return read_unit(line).keys["figures"][0]


def units(text):
    return {unit.pop("name"): unit for unit in read_force(text).keys["units"]}


def sizes(text):
    return {name: len(unit["figures"]) for name, unit in units(text).items()}


def refusal(text, read=read_force):
    with pytest.raises(Refused) as caught:
        read(text)
    return str(caught.value)


def assert_valid(side):
    people = [unit["figures"] for unit in side["units"] if "vehicle" not in unit]
    for named in (side["units"], *people):
        assert len({names.fold(FigureSpec(name=each["name"]).name) for each in named}) == len(named)
    for keys in (keys for figures in people for keys in figures):
        if isinstance(weapon := keys.get("weapon"), dict):
            WeaponSpec(**weapon)
        else:
            assert weapon in (None, *(known.name for known in STOCK_WEAPONS))
    units = [unit | {"at": "A1"} for unit in side["units"]]
    for unit in units:
        assert any(char.isalpha() for char in unit["name"])
        if "vehicle" not in unit:
            unit["figures"] = [keys | {"weapon": None} for keys in unit["figures"]]
    SideSpec(**side | {"name": "Blue", "edge": "south", "units": units})


def test_a_force_is_read_into_the_keys_of_a_side():
    force = read_force(WARDENS)

    assert (force.title, force.notes) == ("Canal Wardens", ())
    assert force.keys == {
        "initiative_die": 8,
        "confidence": "high",
        "supply": "poor",
        "tech": 3,
        "armour": "hard",
        "quality": 8,
        "morale": 10,
        "units": [
            {
                "name": "Lock Team",
                "figures": [
                    {"name": "Cpl Imre", "leads": "team"},
                    {"name": "Gunner", "weapon": "SAW"},
                    {"name": "Rifleman 1"},
                    {"name": "Rifleman 2"},
                ],
            },
            {
                "name": "Weir Team",
                "quality": 10,
                "morale": 12,
                "traits": ["stealthy"],
                "figures": [{"name": "Medic", "role": "medic"}],
            },
        ],
    }


@pytest.mark.parametrize(
    "retyped",
    [
        WARDENS.replace("\n", "; "),
        WARDENS.replace("\n", "\r\n\r\n"),
        WARDENS.replace(" x ", "×"),
        WARDENS.replace(" ", "\u00a0 "),
        WARDENS.replace('"Cpl Imre"', "“Cpl Imre”"),
        WARDENS.replace("w/", "with "),
        WARDENS.replace(")", ""),
        WARDENS.replace("## ", "").replace("# ", ""),
        WARDENS.replace("\n1 x", "\n- 1 x").replace("\n2 x", "\n* 2 x"),
        WARDENS.replace("## Lock Team", "**Lock Team**").replace("Level:", "Level:**"),
        WARDENS.replace("High\n", "High "),
        WARDENS.replace("Troop Quality/Morale: ", ""),
        f"\ufeff```text\n{WARDENS}```",
    ],
)
def test_it_is_the_same_force_however_it_is_typed(retyped):
    assert read_force(retyped) == read_force(WARDENS)


@pytest.mark.parametrize("case", [str.lower, str.upper])
def test_case_changes_only_the_names(case):
    assert str(read_force(case(WARDENS))).lower() == str(read_force(WARDENS)).lower()


@pytest.mark.parametrize(
    ("gear", "weapon"),
    [
        ("Carbine", None),
        ("Sub-machine gun", None),
        ("Chainsaw", None),
        ("SAW", "SAW"),
        ("K4 GPMG", "GPMG"),
        ("heavy machine gun", "HMG"),
        ("RPG-40", "RPG"),
        ("Rifle & Grenade Launcher", "grenade launcher"),
        ("SAW (TL3, Lt. AP:1)", {"name": "SAW", "weight": "light", "ap": 1, "tech": 3}),
        ("Tube (Med. AP:2/AT:2(M))", TUBE | {"ap": 2, "at": 2, "gun": "medium"}),
        ("Tube(med AT3/ap: 1(L)", TUBE | {"ap": 1, "at": 3}),
        ("Tube, Hvy. AP:4", {"name": "Tube", "weight": "heavy", "ap": 4}),
        ("Rifle and Tube\n(Med. Support)", {"name": "Tube", "weight": "medium", "ap": 2}),
        ("LMG (Lt. AP:2)", {"name": "LMG", "weight": "light", "ap": 2, "suppresses": True}),
        ("Flamer (Lt. AP:2)", {"name": "Flamer", "weight": "light", "ap": 2, "kind": "flame"}),
        ("Tube (GWS, Med. AP:2)", TUBE | {"ap": 2, "kind": "gauss"}),
        ("RPG (Med. AP:3)", TUBE | {"name": "RPG", "ap": 3, "at": 2, "kind": "rocket"}),
        ("GL (Med. AP:2)", TUBE | {"name": "GL", "ap": 2, "grenades": True}),
        ("AGL (Med. AP:3)", TUBE | {"name": "AGL", "ap": 3, "suppresses": True, "tripod": True}),
        ("flame thrower", "flamethrower"),
        ("Medium Mortar", "medium mortar"),
        ("60mm mortar", "light mortar"),
        ("wire guided missile", "wire-guided missile"),
        ("Rifle & Satchel Charge", "satchel charge"),
        ("anti-materiel rifle", "heavy sniper rifle"),
    ],
)
def test_a_weapon_is_a_rifle_a_stock_one_or_its_stats(gear, weapon):
    assert figure(f"1 x Trooper w/{gear}").get("weapon") == weapon


@pytest.mark.parametrize(
    ("line", "keys"),
    [
        ("1 x Fireteam Leader", {"leads": "team"}),
        ("1 x Asst. Squad Leader", {"leads": "team"}),
        ("Sgt. Oyelaran w/Rifle", {"leads": "squad"}),
        ("1 x Lt. w/Pistol", {"leads": "platoon"}),
        ("1 x Lt. Machine Gunner", {"weapon": "LMG"}),
        ("1 x Platoon Leader (+2 Positive Leader)", {"leads": "platoon", "rating": 2}),
        ("1 x Negative Squad Leader w/Rifle", {"leads": "squad", "rating": -1}),
        ("Corpsman", {"role": "medic"}),
        ("1 x Rifleman (Medic)", {"role": "medic"}),
        ("3 Civilians", {"role": "civilian"}),
        ("Riflemen x3 (D10/D12)", {"quality": 10, "morale": 12}),
        ("1 x Gunner (GPMG)", {"weapon": "GPMG"}),
        ("1 x Assistant GPMG Gunner", {}),
    ],
)
def test_a_figure_is_known_by_its_label(line, keys):
    assert figure(line) | {"name": ""} == keys | {"name": ""}
    assert read_unit(line).notes == ()


@pytest.mark.parametrize(
    ("line", "note"),
    [
        ("1 x Gunner w/Thumper", "“Thumper” has no stats"),
        ("1 x Gunner", "has no weapon named"),
        ("1 x Gunner w/SAW & RPG", "“RPG” is left out"),
        ("1 x Gunner w/Tube (AP:3)", "counts as heavy"),
        ("1 x Scout w/Rifle and Jet Pack", "“Jet Pack” is not refereed."),
        ("1 x Sniper w/Rifle", "only under a heading such as Sniper Team"),
        ("2 x Wheeled APCs w/HMG", "name a design"),
        ("1 x ZX-9", "seems to be a vehicle"),
        ("Class: Light\nFront Armor: 2D8\nAttributes:\nLifesaver", "A vehicle's stats"),
        ("On Grid? Yes. TL2", "The Grid belongs to a side"),
        ("On Grid? Sometimes (TL2)", "only sometimes has is left out"),
        ("Attributes:\n- Night Eyes", "“Night Eyes” is not refereed."),
        ("Morale: D8-D12", "is a range, so D8 is used"),
    ],
)
def test_what_is_not_refereed_is_noted(line, note):
    [noted] = read_unit(f"1 x Rifleman\n{line}").notes
    assert note in noted


def test_a_unit_has_its_ratings_beside_its_figures():
    assert read_unit("D6/D8; Weapon Team:; Light Armour; 1 x Gunner w/HMG").keys == {
        "quality": 6,
        "morale": 8,
        "armour": "light",
        "traits": ["weapon-team"],
        "figures": [{"name": "Gunner", "weapon": "HMG"}],
    }


def test_the_tech_level_of_one_thing_is_not_the_whole_units():
    unit = read_unit("Attributes: Night Eyes (TL1), Stealthy (TL3); Armour: Hard (TL1); 1 x Sgt")
    levels = {key: value for key, value in unit.keys.items() if "tech" in key}
    assert levels == {"stealth_tech": 3, "armour_tech": 1}


def test_one_unit_cannot_be_two():
    assert "Line 2, “Moss”: It makes a second" in refusal("1 x Sgt\nMoss\n1 x Medic", read_unit)


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("2 x Riflemen; 1 x Medic", {"Unit": 3}),
        ("Red: 1 x Leader, 3 x Riflemen; Blue – 2 x Scouts", {"Red": 4, "Blue": 2}),
        ("2 x Fireteams, each:; 4 x Riflemen", {"Fireteam 1": 4, "Fireteam 2": 4}),
        ("Team 1; 2 x Scouts; Team 1; 3 x Scouts", {"Team 1 (1)": 2, "Team 1 (2)": 3}),
        ("1 Section; 2 Riflemen; 2 Section; 3 Riflemen", {"1 Section": 2, "2 Section": 3}),
        ("Harbour Guard; 2 x Scouts; Scouts; 3 x Scouts", {"Harbour Guard": 2, "Scouts": 3}),
        ("Red; 2 x Scouts; Weapon Team; 1 x Gunner w/HMG", {"Red": 2, "Weapon Team": 1}),
        ("Red Team; Weapon Team; 1 x Gunner w/HMG", {"Red Team": 1}),
        ("2 x Squads:; Gun Team; 2 x Scouts", {"Gun Team 1": 2, "Gun Team 2": 2}),
        (
            "Dock Team; 3 x Scouts; Dock Squad; 1 x Sgt; 2 x Dock Teams",
            {"Dock Squad": 1, "Dock Team 1": 3, "Dock Team 2": 3},
        ),
    ],
)
def test_headings_make_units(text, expected):
    assert sizes(text) == expected


def test_a_squads_ratings_reach_its_own_teams_alone():
    force = units("D8/D8; Old Squad (D10/D10); A; 1 x Sgt; B; 1 x Sgt; New Squad; C; 1 x Sgt")
    assert [unit.get("quality") for unit in force.values()] == [10, 10, None]


def test_a_heading_over_every_unit_rates_the_side():
    force = read_force("Dock Squad; D10/D8; Red Team; 1 x Sgt; Blue Team; 1 x Sgt").keys
    assert (force["quality"], force["units"][0].get("quality")) == (10, None)


def test_a_unit_keeps_its_sides_traits_beside_its_own():
    force = units("Attributes: Swimmers; MG Team; 1 x Gunner w/LMG")
    assert force["MG Team"]["traits"] == ["swimmers", "weapon-team"]


def test_long_names_are_shortened_and_stay_distinct():
    long = "Extraordinarily Well Turned Out Harbour"
    assert_valid(read_force(f"12 x {long} Teams:\n12 x {long} Guards\n1 x Harbour Guard 1").keys)


@pytest.mark.parametrize(
    ("worn", "traits"), [("Light", []), ("None", []), ("Recon Powered", ["recon-powered-armour"])]
)
def test_a_unit_with_armour_of_its_own_does_not_wear_its_sides_powered_armour(worn, traits):
    text = f"Body Armour: Powered\nSuits\n2 x Troopers\nLevy\nArmour: {worn}\n2 x Riflemen"

    force = read_force(text).keys

    assert force["traits"] == ["powered-armour"]
    assert [unit.get("traits") for unit in force["units"]] == [None, traits]


def test_a_second_set_of_basic_attributes_holds_for_every_unit_after_it():
    text = "## Guard Basic Attributes\nD10/D10\n## Alpha\n2 x Riflemen\n"
    text += "## Levy Basic Attributes\nD6/D8\n## Bravo\n2 x Riflemen\n## Charlie\n2 x Riflemen"

    assert [unit.get("quality") for unit in units(text).values()] == [None, 6, 6]


def test_ratings_under_a_title_that_names_a_team_are_the_sides():
    assert read_force("Strike Team\nD10/D12\nAlpha Team\n2 x Riflemen").keys["quality"] == 10


def test_a_line_may_count_a_unit_that_is_set_out_below_it():
    text = "Squad\n- 1 x Squad Leader\n- 2 x Fireteams\nRifle Fireteam\n- 3 x Riflemen"

    assert sizes(text) == {"Squad": 1, "Rifle Fireteam 1": 3, "Rifle Fireteam 2": 3}


def test_a_line_may_count_a_squad_that_is_only_its_teams():
    text = "Rifle Squad\nGun Group Team\n2 x Riflemen\nAssault Team\n3 x Riflemen\n"
    text += "Platoon\n- 1 x Lieutenant\n- 2 x Rifle Squads"

    assert list(sizes(text).values()) == [1, 2, 3, 2, 3]


@pytest.mark.parametrize(
    ("first", "second", "expected"),
    [
        ("", "### ", [1, 2, 3, 2, 3]),
        ("### ", "### ", [1, 2, 3, 2, 3]),
        ("#### ", "#### ", [1, 2, 3, 2, 3]),
        ("#### ", "### ", [3, 1, 2, 2]),
    ],
)
def test_a_team_leaves_its_squad_only_if_the_levels_of_heading_tell_them_apart(
    first, second, expected
):
    text = f"### Rifle Squad\n{first}Red Team\n2 x Riflemen\n{second}Blue Team\n3 x Riflemen\n"
    text += "### Platoon\n- 1 x Lieutenant\n- 2 x Rifle Squads"

    assert list(sizes(text).values()) == expected


def test_units_that_count_each_other_are_refused():
    text = "Red Team\n- 1 x Rifleman\n- 1 x Blue Team\nBlue Team\n- 1 x Rifleman\n- 1 x Red Team"

    assert "No other unit is “Red Team”" in refusal(text)


def test_a_chain_of_units_that_each_count_the_next_has_an_end():
    text = "".join(f"Team {n}\n- 1 x Team {n + 1}\n" for n in range(400))

    assert "more than 100 units" in refusal(f"{text}Team 400\n1 x Rifleman")


def test_attributes_support_and_robots_go_by_the_books_own_words():
    text = "Attributes: Terminal Air Controller, TL3 Stealth, Chameleon Suit\n"
    force = read_force(f"{text}1 x FO (Light Artillery on Call)\n1 x AGP w/GPMG").keys

    assert force["traits"] == ["air-controller", "stealthy", "chameleon-suits"]
    assert (force["stealth_tech"], force["support"]) == (3, [{"kind": "light-artillery"}])
    assert force["units"][0]["figures"][1]["robot"]


def test_every_problem_is_told_with_its_line_and_its_fix():
    text = "D7/D10\nConfidence: Hihg\nMoral: D8\nGrenadeir\n25 x Riflemen\n3 x Squads\nwhat now"

    assert refusal(text).splitlines() == [
        "Line 1, “D7/D10”: “D7” is not a Troop Quality. Use D6, D8, D10 or D12.",
        "Line 2, “Confidence: Hihg”: “Hihg” is not a Confidence Level. Did you mean High?",
        "Line 3, “Moral: D8”: “Moral” is not a rating. Did you mean Morale?",
        "Line 4, “Grenadeir”: “Grenadeir” is not a kind of figure. Did you mean Grenadier?",
        "Line 5, “25 x Riflemen”: It brings its unit to 25 figures, and the most is 24. "
        "Split the unit under two headings.",
        "Line 6, “3 x Squads”: No other unit is “Squad”. "
        "End the line with a colon and list its figures, or use another unit's heading.",
        "Line 7, “what now”: It is not a figure, a rating or a heading with figures under it. "
        "Write figures as 2 x Riflemen w/Rifle and ratings as D8/D10, or remove it.",
    ]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "no figures"),
        ("1 x Tank", "name a design"),
        ("0 x Riflemen", "none of them"),
        ("D8/D8; D6/D6; 1 x Sgt", "Line 2, “D6/D6”: The Troop Quality is given twice."),
        ("1 x Gunner w/SAW (Lt. AP:x)", "AP is not a number"),
        ("2 x Riflemen D10", "has two dice"),
        ("1 x Sgt (+4)", "cannot be rated +4"),
        ("1 x Gunner w/Tube (Hvy. AP:11)", "AP:11 is out of range"),
        ("1 x Gunner w/Tube (Hvy. AP:1/AT:11(H))", "AT:11 is out of range"),
        ("1 x Gunner w/Tube (TL4, Hvy. AP:1)", "no Tech Level 4"),
        ("On call: Light Mortors; 1 x Sgt", "Did you mean light mortars?"),
        ("101 x Trucks", "more than 100 units"),
        ("Red (aboard Taxi); 1 x Sgt", "There is no vehicle “Taxi”."),
        ('1 x Truck "Taxi"; Red (aboard Taxy); 1 x Sgt', "Did you mean Taxi?"),
        ("1 x Truck; Red (aboard Truck); 13 x Scouts", "“Truck” has no room for “Red”."),
        ("1 x Sgt w/Rifle, 3 Riflemen", "more than one kind of figure"),
        ("1 x Weapon Team w/HMG", "its figures are not given"),
        ("101 x Teams:; 1 x Sgt", "more than 100 units"),
        ("Team; 1 x Sgt;" * 101, "more than 100 units"),
        ("9" * 200 + " x Riflemen", "the most is 24"),
        ("x" * 301, "too long"),
        ("x" * 20_001, "the most is 20,000"),
    ],
    ids=lambda value: value[:20],
)
def test_a_list_is_refused_for_its_cause(text, cause):
    assert cause in refusal(text)


@pytest.mark.parametrize("piece", ["(", "(;", "1 x ", "a", "a;", "Team;", '"', "TL1 ", "w/;", "9"])
@pytest.mark.parametrize("width", [290, 19_000])
def test_a_long_list_of_nonsense_is_quickly_dealt_with(piece, width):
    line = "1 x " + piece * (width // len(piece))
    start = time.process_time()
    try:
        read_force("\n".join([line] * (19_500 // len(line))))
    except Refused as refused:
        assert len(str(refused).splitlines()) <= 21  # noqa: PT017
    assert time.process_time() - start < 3


def test_ratings_and_a_weapons_stats_can_be_read_alone():
    assert read_ratings(" d8 / d10 ") == {"quality": 8, "morale": 10}
    assert read_weapon("Med. AP:2") == {"name": "Support weapon", "weight": "medium", "ap": 2}
    assert read_weapon("Tube (Med. AP:1/AT:2(H))") == TUBE | {"ap": 1, "at": 2, "gun": "heavy"}
    assert read_weapon("gpmg") == {"name": "GPMG", "weight": "medium", "ap": 2, "suppresses": True}
    assert "such as D8/D10" in refusal("brave", read_ratings)
    assert "such as Med. AP:2" in refusal("stick", read_weapon)


@pytest.mark.parametrize("force", stock().values(), ids=list(stock()))
def test_a_stock_force_is_short_and_wholly_refereed(force):
    reading = read_force(force.text)

    assert_valid(reading.keys)
    assert (reading.title, reading.notes) == (force.title, ())
    assert 3 <= len(reading.keys["units"]) <= (9 if force.combined_arms else 5)
    assert len(force.text) < 1500
    assert "\n" not in force.summary


PIECES = [*WARDENS.split(), *WARDENS.splitlines(), *"\n\n\n;()\"':,-/#&", "2 x ", "AP:2", "Teams"]
PIECES += ["Truck", "Sentry Bot", "aboard", "On call:", "Light PGM", "On Grid?", "Yes", "AT:2(M)"]


@given(st.lists(st.sampled_from(PIECES) | st.text(max_size=4), max_size=20).map(" ".join))
@settings(max_examples=200, derandomize=True, database=None, deadline=None)
def test_any_text_is_read_or_refused(text):
    for read in (read_force, read_unit, read_ratings, read_weapon):
        for typed in (text, f"{text}\n1 x Rifleman", f"1 x {text}"):
            try:
                found = read(typed)
            except Refused:
                continue
            if read is read_force:
                assert_valid(found.keys)


@pytest.mark.parametrize("line", ["4 x Riflemen (1 w/SAW)", "4 x Riflemen, one with SAW"])
def test_one_mans_weapon_is_never_given_to_all_on_his_line(line):
    with pytest.raises(Refused, match="not all armed alike"):
        read_unit(line)


def test_a_weapon_that_is_denied_is_not_carried_and_one_that_is_counted_is_no_heading():
    figures = read_unit("1 Team Leader\n1 SAW\n2 x Riflemen, no SAW").keys["figures"]

    assert [figure.get("weapon") for figure in figures] == [None, "SAW", None, None]
