"""The dice referee, the odds, points, and raising a force."""

from random import Random

import icepool
import pytest

from campaign import SeededChance, registry
from campaign.referee.skirmish import arena
from campaign.refusal import Refused
from campaign.text import plain
from tests.scripted import Scripted
from tests.systems.fast_and_dirty.field import (
    SYSTEM,
    Field,
    d6,
    killed,
    mistakes,
    scenario,
    squad,
    vehicle,
)
from tests.trial import BLUE, RED, Trial

ROLLS = registry.rolls(SYSTEM.id)


def rolled(name, dice, **given):
    return ROLLS[name].read(given).rolled(Scripted(), dice)


@pytest.mark.rule("fire-effect", "hits")
def test_the_fire_roll_follows_the_books_example():
    roll = rolled("fire", "3 5, 6 1, 1 6", firer="8 conscript, 2 SAW", target="6", cover="soft")

    assert "= 11, at 4 a hit → 2 hits" in plain(roll.lines[0])
    assert roll.facts["casualties"] == 1


@pytest.mark.rule("vehicle-damage")
@pytest.mark.parametrize(
    ("arc", "dice", "destroyed"), [("front", "3, 3, 2", False), ("side", "3, 3, 2 2", True)]
)
def test_the_fire_roll_meets_a_vehicles_facing(arc, dice, destroyed):
    roll = rolled("fire", dice, firer="light rail gun", target="MBT", arc=arc)

    assert roll.facts["destroyed"] == destroyed


def test_a_typed_unit_can_have_the_values_of_a_printed_chart():
    roll = rolled("fire", "1 1, 1 1", firer="6, damage 4", target="6, armour 4")

    assert roll.facts["casualties"] == 1


@pytest.mark.rule("assault")
def test_the_assault_roll_follows_the_books_example():
    dice = "3 5, 2 4, 3 3 3 2 2 2, 5 4 4 4 4 4 4 4"

    roll = rolled("assault", dice, attacker="6 regular, heavy armour", target="8 conscript")

    assert roll.facts["losses"] == [1, 3]


@pytest.mark.rule("morale", "quality-test", "artillery")
@pytest.mark.parametrize(
    ("name", "dice", "given", "facts"),
    [
        ("morale", "3 2 2", {"unit": "regular"}, {"successes": 1}),
        ("morale", "3 2", {"unit": "regular", "vehicle_near": "yes"}, {"successes": 2}),
        ("morale", "3 2", {"unit": "regular", "fort": "trenches"}, {"successes": 2}),
        ("test", "5 4", {"rating": "marginal", "size": "2"}, {"successes": 1}),
        ("artillery", "4 4 1, 4 3, 5, 12", {"caller": "6"}, {"successes": 2, "inches": 5}),
    ],
)
def test_the_rolls_for_tests(name, dice, given, facts):
    assert rolled(name, dice, **given).facts == facts


@pytest.mark.parametrize(
    ("firer", "said"),
    [
        ("6 wizards", "not understood"),
        ("2, 2 SAW", "too many weapons"),
        ("99", "Count from 1 to 24"),
        ("6, pinned", "is Pinned"),
        ("APC, Brave", "not for that kind"),
        ("4, 4 lost", "too few figures"),
    ],
)
def test_a_unit_that_will_not_do_is_refused(firer, said):
    with pytest.raises(Refused, match=said):
        rolled("fire", "1", firer=firer, target="6")


@pytest.mark.parametrize(
    "typed",
    [SYSTEM.rolls.example, "MBT, heavy cannon, ECM, armour 8", "3 elite, light mortar, 1 lost"],
)
def test_a_unit_is_described_in_words_that_read_the_same(typed):
    described = SYSTEM.rolls.describe(typed)

    assert SYSTEM.rolls.describe(described) == described


def expected_losses():
    """Six Conscripts, at light armour in the open."""
    tells = icepool.d6 + 2 >= icepool.d6 + 1
    losses = ((icepool.d6.highest(2) + 2) // 3) @ tells.map({True: 1, False: 0})
    return [float(losses.probability(count)) for count in range(3)]


def test_the_odds_of_fire_are_exact():
    odds = ROLLS["fire"].read({"firer": "6", "target": "6"}).odds()

    assert odds.chances == pytest.approx(expected_losses())


def test_the_odds_menu_gives_fire_and_an_assault_or_says_why_not():
    field = Field([squad(30, 40)], [squad(30, 30), vehicle(40, 30)])

    def said(target):
        return plain(
            " ".join(field.view(BLUE).menu("odds").page({"unit": "1", "target": target}).summary)
        )

    assert f"0 · {expected_losses()[0]:.1%}" in said("11")
    assert "In an assault" in said("11")
    assert "no anti-tank weapon" in said("12")


@pytest.mark.rule("points")
@pytest.mark.parametrize(
    ("unit", "points"),
    [
        ("1", 4),
        ("1 regular, improved armour", 6.5),
        ("8 regular, improved armour, SAW, Trigger Happy", 57.2),
        ("2 elite, determined, heavy power armour, SMG", 47.5),
        ("10 rabble, reluctant, no armour", 6),
    ],
)
def test_points_are_added_and_then_multiplied(unit, points):
    assert rolled("points", None, unit=unit).facts["points"] == points


@pytest.mark.rule("points")
def test_a_scenario_is_held_to_its_budget_at_its_own_prices():
    tough, sides = (
        [squad(30, 40, traits=["Tough"]), vehicle(40, 40, unit={"cost": 50})],
        [{"budget": 80}],
    )

    assert "no price for Tough" in mistakes(tough, sides=sides)
    assert "costs 86 points" in mistakes(tough, sides=sides, house={"prices": {"Tough": 2}})
    assert scenario(tough, [squad(5, 5)], sides=sides, house={"prices": {"Tough": 1}})


#: Three squads of eight: their Quality, Resolve and armour, the basic weapon, and their support.
BASIC = "3, 3, 1 4 5, 1 5 6, 1 5 6, 3, 1 4 5"
QUIET = {"enhancement": "improved intel", "limitation": "inflexible"}


def column(roll, key):
    return [unit.get(key) for unit in roll.facts["units"]]


@pytest.mark.rule("basic-force")
def test_a_basic_force_is_rolled_on_the_books_tables():
    roll = rolled("basic-force", BASIC, **QUIET)

    assert column(roll, "size") == [8, 8, 8, 3, 1]
    assert column(roll, "quality") == ["rabble", "conscript", "regular", "regular", "regular"]
    assert column(roll, "resolve") == ["uncertain", "steady", "determined", "steady", "steady"]
    assert column(roll, "armour") == ["none", "light", "improved", "light", "light"]
    assert column(roll, "support") == [["flame thrower"], ["SAW"], ["grenade launcher"], None, None]
    assert set(column(roll, "weapon")) == {"assault carbine"}
    assert roll.facts["improved_intel"]


@pytest.mark.rule("basic-force")
@pytest.mark.parametrize(
    ("choice", "more", "key", "values"),
    [
        ({"variation": "assault troops"}, "", "weapon", ["SMG"] * 4),
        (
            {"variation": "energy weapons", "varied": "1"},
            "",
            "support",
            [["plasma rifle"], ["SAW"]],
        ),
        ({"variation": "heavy rifles"}, "", "weapon", ["gauss rifle", "assault carbine"]),
        ({"variation": "human wave"}, "", "size", [10, 10, 10, 3]),
        ({"variation": "improved command"}, "", "size", [8, 8, 8, 5]),
        ({"variation": "local militia"}, "", "quality", ["rabble", "rabble", "conscript"]),
        ({"variation": "lone leader"}, "", "size", [9, 9, 9, 1]),
        ({"variation": "more support", "varied": "1"}, "2", "size", [7, 8]),
        ({"enhancement": "fire-power"}, "2", "support", [["flame thrower", "SAW"], ["SAW", "SAW"]]),
        ({"enhancement": "heavy troopers"}, "", "armour", ["heavy", "heavy", "improved"]),
        ({"enhancement": "longer range"}, "", "traits", [["Longer Range", "Inflexible"]]),
        ({"enhancement": "manpower"}, "", "size", [10, 10, 10, 3]),
        ({"enhancement": "recon"}, "5 2 2", "size", [8, 8, 8, 5, 3]),
        (
            {"enhancement": "urban assault"},
            "",
            "support",
            [["flame thrower", *["assault shotgun"] * 2]],
        ),
        ({"enhancement": "veterans"}, "", "quality", ["conscript", "conscript"]),
        ({"limitation": "inexperienced"}, "", "quality", ["rabble", "rabble", "conscript"]),
        ({"limitation": "militia"}, "", "armour", ["none", "light", "none"]),
        ({"limitation": "no grenades"}, "", "traits", [["No Grenades"]] * 4),
        ({"limitation": "shorter range"}, "", "traits", [["Shorter Range"]] * 4),
        ({"limitation": "under gunned"}, "", "support", [None, None, ["grenade launcher"]]),
        ({"limitation": "under strength"}, "", "size", [7, 7, 7, 3]),
        ({"limitation": "war weary"}, "", "resolve", ["reluctant", "uncertain", "determined"]),
        (
            {"squad_leaders": "yes"},
            "2 4 5",
            "squad_leader",
            ["inexperienced", "experienced", "veteran"],
        ),
        ({"heavy_weapon": "yes"}, "3", "heavy", [*[None] * 5, "light chain gun"]),
    ],
)
def test_each_choice_for_a_basic_force(choice, more, key, values):
    roll = rolled("basic-force", f"{BASIC} {more}", **QUIET | choice)

    assert column(roll, key)[: len(values)] == values


@pytest.mark.rule("basic-force")
def test_a_limitation_cannot_undo_an_enhancement():
    with pytest.raises(Refused, match="would undo"):
        rolled("basic-force", BASIC, enhancement="manpower", limitation="under strength")


@pytest.mark.rule("basic-force")
@pytest.mark.parametrize(("trait", "added"), [("Longer Range", 2), ("Shorter Range", 0)])
def test_longer_and_shorter_range_change_the_multiplier_by_one(trait, added):
    far = {"Longer Range": 18, "Shorter Range": 13}[trait]

    assert Field([squad(30, 40, traits=[trait])], [squad(30, 40 - far)]).effect() == added


@pytest.mark.rule("basic-force")
def test_improved_intel_adds_one_until_its_die_is_a_one():
    field = Field([squad(30, 40)], [squad(5, 5)], sides=[{"improved_intel": True}], dice=[d6(3, 3)])
    assert field.battle.up == BLUE

    field.next_turn(d6(1, 4))
    field.next_turn(d6(3, 4))

    assert field.battle.up == RED


@pytest.mark.rule("basic-force")
def test_unknown_resolve_is_rolled_at_the_first_casualty():
    field = Field([squad(30, 40)], [squad(30, 30, unknown_resolve=True)])

    field.hit(killed(1), d6(6))

    assert field.unit("11").resolve == "determined"


TOP = {"manpower": "3", "firepower": "3", "gear": "3"}
LOW = {"support": "3", "training": "3", "aggression": "3"}


@pytest.mark.rule("priority-force")
def test_top_manpower_firepower_and_gear():
    dice = (
        "5, 5, 5, 2 2 2 2, 5 1 1 1 1, 3, 5 4 4 4, 5 1, 6, 5 5, 2 3 3 6, 5 1, 1 1, 1, 5 1, 5 5, 5 1"
    )

    roll = rolled("priority-force", dice, **TOP)

    assert column(roll, "size")[:6] == [12, 12, 12, 12, 5, 1]
    assert column(roll, "support")[:3] == [
        ["SAW", "rifle grenades"],
        ["SAW", "plasma rifle"],
        ["SAW"],
    ]
    assert column(roll, "traits")[:2] == [["Jump Packs", "Hardened"], None]
    assert column(roll, "quality")[:4] == ["rabble", "conscript", "conscript", "conscript"]
    assert column(roll, "squad_leader")[:2] == ["experienced", "inexperienced"]
    first, *_, leader, gun = roll.facts["units"]
    assert (first["weapon"], first["armour"], first["resolve"]) == (
        "gauss rifle",
        "heavy",
        "reluctant",
    )
    assert (leader["leadership"], gun["heavy"]) == ("inspiring", "light rail gun")
    assert [battery["weapon"] for battery in roll.facts["artillery"]] == ["light mortar"] * 2
    assert "1 of the traits" in roll.lines[-1]


@pytest.mark.rule("priority-force")
def test_top_training_and_aggression_with_the_optional_tables():
    none = "1 1 1 1 1"
    dice = f"1, 1, 1, 2 2, 1 1, 3, {none}, {none}, 1 6, 5 1 1 1 1, 5 1 1 1 1, 2, "
    dice += f"{none}, {none}, {none}"
    options = {
        "heroes": "yes",
        "psionics": "yes",
        "not_like_us": "yes",
        "traits": "Brave",
        "specialists": "Medic",
    }

    roll = rolled(
        "priority-force",
        f"{dice}, 5 1 1, 6, 5, 3, 5, 3",
        **LOW,
        **options,
        changes="independent leader",
    )

    able, baker, leader, hero = roll.facts["units"]
    assert (able["size"], able["weapon"], able["armour"], able["resolve"]) == (
        5,
        "SMG",
        "none",
        "determined",
    )
    assert (able["quality"], baker["quality"], able["personalities"]) == (
        "conscript",
        "elite",
        ["Medic"],
    )
    assert able["traits"] == ["Brave", "Shock Troops", "Tough", "Shaky"]
    assert (leader["aptitude"], hero["traits"][:2]) == ("competent", ["Agile", "Legend"])


@pytest.mark.rule("priority-force")
@pytest.mark.parametrize(
    ("given", "said"),
    [({"gear": "3"}, "come to 3"), (TOP | {"changes": "local militia"}, "a point in training")],
)
def test_priorities_come_to_nine_and_a_change_needs_its_category(given, said):
    with pytest.raises(Refused, match=said):
        rolled("priority-force", "1", **given)


@pytest.mark.rule("basic-force")
def test_a_quick_game_can_field_a_rolled_force_against_a_stock_one():
    game = Trial(SYSTEM, SYSTEM.skirmish(arena(None, 36, 1)))
    game.answer("choose-forces", force="basic-force", variation="none", extras="artillery", **QUIET)

    game.answer(
        "choose-forces", d6(*map(int, BASIC.replace(",", "").split()), 5), force="the-brood"
    )

    blue = [unit for unit in game.battle.units if unit.side == BLUE]
    assert [len(unit.figures) for unit in blue] == [8, 8, 8, 4]
    assert ([b.weapon.name for b in game.battle.batteries], game.battle.intel) == (
        ["medium cannon"],
        (BLUE,),
    )
    assert game.battle.psionics


@pytest.mark.rule("priority-force")
@pytest.mark.parametrize("seed", range(12))
def test_whatever_is_chosen_and_rolled_for_a_quick_game_can_be_fielded(seed):
    referee, chance = (
        registry.new_game(SYSTEM.skirmish(arena(None, 24, 1))),
        SeededChance(bytes(seed)),
    )
    referee.start(chance)
    random = Random(seed)

    def choose(field):
        keys = [option.key for option in field.options]
        return "+".join(keys) if field.kind == "several" else random.choice(keys)

    for side, force in enumerate(["basic-force", "priority-force"]):
        decision = referee.view(side).decision
        referee.answer(decision.id, decision.page({"force": force}, choose=choose).draft, chance)

    assert {unit.side for unit in referee.game.state.units} == {BLUE, RED}
    assert referee.game.stack[-1].kind == "deploy"
