"""Scenario files, the dice referee, the odds and the computer."""

import re

import icepool
import pytest

from campaign import registry
from campaign.players.simulation import play_out, simulate
from campaign.refusal import Refused
from campaign.systems.platoon_scale.profiles import PROFILES
from campaign.text import plain
from tests.scripted import Scripted
from tests.systems.platoon_scale.field import STEADY, SYSTEM, Field, armed, scenario, squad
from tests.trial import BLUE

ROLLS = registry.rolls(SYSTEM.id)
EXAMPLE = re.search(r"```toml(.*)```", SYSTEM.manual().chapters[-1].note, re.DOTALL)[1]


def rolled(name, dice, **given):
    return ROLLS[name].read(given).rolled(Scripted(), dice)


@pytest.mark.rule("profile")
def test_the_stock_profiles_have_the_books_numbers_and_the_manual_shows_them():
    book = {
        (3, 6, 1, 8, 8, 0, 0, 0), (4, 6, 1, 6, 8, 1, 1, 1), (4, 5, 1, 6, 5, 0, 0, 0),
        (5, 5, 1, 4, 5, 2, 1, 1), (5, 9, 1, 8, 8, 0, 0, 0), (6, 9, 1, 6, 8, 1, 1, 1),
        (2, 6, 1, 9, 9, 0, 0, 0), (4, 5, 1, 5, 5, 0, 0, 0), (5, 5, 1, 3, 5, 2, 1, 2),
        (4, 5, 1, 6, 8, 0, 0, 0), (4, 5, 1, 6, 8, 1, 1, 1), (3, 5, 1, 6, 5, 0, 0, 0),
        (4, 5, 1, 4, 5, 1, 2, 1),
    }  # fmt: skip
    ours = {name: tuple(profile.model_dump().values()) for name, profile in PROFILES.items()}
    table = next(rule.table for rule in SYSTEM.manual().entries if rule.title == "Profiles")
    shown = {
        row[0]: re.findall(r"\d+", " ".join(row).replace("none", "0 0 0")) for row in table[1:]
    }

    assert set(ours.values()) == book
    assert {name: tuple(map(int, stats)) for name, stats in shown.items()} == ours


def test_the_manuals_example_is_a_scenario_and_its_house_value_is_briefed():
    game = registry.new_game(registry.parse_scenario(EXAMPLE.encode())).game

    assert "House values: friendly fire 3." in SYSTEM.briefing(game.state)


@pytest.mark.parametrize(
    ("old", "new", "said"),
    [
        ('"corporal"', '"corpral"', "corporal"),
        ('weapon = "flamer"', 'weapon = "bow"', "bow"),
        ('vehicle = "buggy"', 'vehicle = "cart"', "cart"),
        (', vehicle = "buggy"', "", "either figures or a vehicle"),
        ("count = 4", "count = 20", "over 20 figures"),
        ("house = ", "hazards = { Pool = 1 }\nhouse = ", "Pool"),
        ('vehicle = "buggy"', 'vehicle = "buggy", move = [9, 3]', "backward"),
    ],
)
def test_a_mistake_in_a_file_is_named(old, new, said):
    with pytest.raises(Refused, match=said):
        registry.parse_scenario(EXAMPLE.replace(old, new).encode())


def test_a_house_value_changes_play():
    game = Field(
        [squad(10, 25), squad(20, 20, 1), squad(30, 20)],
        [squad(10, 20)],
        house={"friendly_fire": 3},
    )
    game.charge("1", "11")
    game.stand_still().fire("2", "11", "9; 4; 1", STEADY)

    assert (game.pips("1"), game.pips("11")) == (5, 4)


@pytest.mark.parametrize(
    ("name", "dice", "given", "facts"),
    [
        (
            "fire",
            "6 3 7 8 5 6 8 1",
            {"firer": "5 troopers", "target": "8 scavengers", "cover": "light"},
            {"hits": 3, "casualties": 2},
        ),
        (
            "fire",
            "5 9",
            {"firer": "marine with rail gun", "target": "heavy tank", "arc": "side"},
            {"casualties": 0, "damage": ["sights-hit"]},
        ),
        (
            "combat",
            "1 1 1 1 7 1 1 1 9",
            {"attacker": "8", "defender": "3, F6", "fought": "2"},
            {"winner": "attacker", "hits": 3, "casualties": 2},
        ),
        ("combat", "5 5", {"attacker": "buggy", "defender": "4"}, {"winner": None, "hits": 0}),
        (
            "combat",
            "7",
            {"attacker": "1, close AP 4", "defender": "buggy"},
            {"casualties": 1, "damage": ["killed"]},
        ),
        (
            "suppression",
            "6 1",
            {"unit": "2 marines, lost 3", "suppressive": "yes"},
            {"result": "suppressed"},
        ),
        ("initiative", "6 5 6 6", {"shaken": "1"}, {"winner": "enemy"}),
        ("penetration", "4", {"vehicle": "buggy", "ap": "5"}, {"damage": ["immobilized"]}),
        (
            "ram",
            "7 6",
            {"rammer": "buggy", "rammed": "buggy", "arc": "rear"},
            {"rammed": "killed", "rammer": "immobilized"},
        ),
        ("strike", "4 7", {"quality": "6"}, {"inches": 4, "hour": 7}),
        ("stunt", "6 5 9", {"quality": "6"}, {"successes": 2}),
        ("terrain", "2", {"unit": "heavy tank", "ground": "difficult"}, {"result": "stuck"}),
        ("terrain", "2 3 1", {"unit": "3", "ground": "dangerous"}, {"saves": 2}),
        (
            "terrain",
            "4 1",
            {"unit": "buggy, immobilized, battered 1", "ground": "dangerous"},
            {"result": "damaged", "damage": "battered", "saves": 0},
        ),
        ("power", "7 7 9", {"difficulty": "7", "grit": "2", "resist": "1"}, {"cast": True}),
    ],
)
def test_a_roll_takes_real_dice(name, dice, given, facts):
    assert rolled(name, dice, **given).facts.items() >= facts.items()


@pytest.mark.parametrize("typed", ["", "5 dragons", "21 troopers", "3, hunker 4", "1 with bow"])
def test_a_unit_that_cannot_be_read_is_refused(typed):
    with pytest.raises(Refused, match="In firer"):
        ROLLS["fire"].read({"firer": typed, "target": "5"})


def test_the_odds_of_fire_are_exact():
    def wound(hit, save):
        return icepool.Die({1: hit * (10 - save), 0: 100 - hit * (10 - save)})

    given = {"firer": "4 troopers, trooper with SAW", "target": "3 wardens", "cover": "heavy"}
    wounds = (4 @ wound(5, 8) + 3 @ wound(5, 7)).map(lambda count: min(count, 3))

    assert ROLLS["fire"].read(given).odds().chances == pytest.approx(
        list(map(float, wounds.probabilities()))
    )


def test_the_odds_of_a_blast_are_those_of_one_hit_on_everyone():
    given = {"firer": "1 with missile", "target": "2 troopers", "blast": "yes"}

    assert ROLLS["fire"].read(given).odds().chances == pytest.approx([0.545, 0.21, 0.245])


def test_the_odds_of_a_volley_count_its_blast_before_its_other_hits():
    given = {"firer": "1, 1 with missile", "target": "2 troopers", "blast": "yes"}
    hits, falls = 0.5, 0.7
    both_fall = hits * (falls**2 + 2 * falls * (1 - falls) * hits * falls)

    assert ROLLS["fire"].read(given).odds().chances[2] == pytest.approx(both_fall)


def test_the_odds_on_the_board_give_the_working():
    game = Field([squad(10, 30, 0, "", armed("rail gun"))], [squad(10, 20)])
    page = game.view(BLUE).menu("odds").page({"unit": "1", "target": "11"})

    assert "0.54 wounds on average" in plain(" ".join(page.summary))


@pytest.mark.parametrize(
    ("forces", "pace"),
    [(("line-platoon", "iron-wardens"), "live"), (("waste-raiders", "marine-detachment"), "post")],
)
def test_the_stock_forces_fight_a_sound_battle(forces, pace):
    zones = (["A33", "AV38"], ["A17", "AV22"])
    sides = [
        {"zone": zone, "units": SYSTEM.scenario.stock()[force].units}
        for force, zone in zip(forces, zones, strict=True)
    ]
    chosen = scenario([], [], sides=sides, turns=3)
    for move in play_out(chosen, "stock", ("computer", "random"), pace=pace):
        assert not SYSTEM.faults(move.referee.game.state)

    assert move.referee.game.outcome.hits


@pytest.mark.slow
@pytest.mark.parametrize(("side", "pace"), [(0, "post"), (1, "live")])
def test_the_computer_beats_the_random_player(side, pace):
    players = ("computer", "random")[:: 1 - 2 * side]

    assert simulate(registry.find_scenario("relay-station"), 1, 1, players, pace).wins[side] == 1
