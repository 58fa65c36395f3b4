"""Points, and raising a force."""

from random import Random

import pytest
from pydantic import ValidationError

from campaign import SeededChance, registry
from campaign.referee.skirmish import arena
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.cases import Case
from campaign.systems.fast_and_dirty.rules import quality
from campaign.systems.fast_and_dirty.scenario import Scenario
from tests.systems.fast_and_dirty.field import (
    SYSTEM,
    Field,
    d6,
    killed,
    mistakes,
    rolled,
    scenario,
    squad,
    team,
    vehicle,
)
from tests.trial import BLUE, RED, Trial

ROLLS = registry.rolls(SYSTEM.id)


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
        ({"variation": "assault troops"}, "", "weapon", ["SMG"] * 5),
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
        ({"enhancement": "recon", "limitation": "under strength"}, "5 2 2", "size", [7, 7, 7, 5]),
        ({"enhancement": "fire-power"}, "2", "support", [["flame thrower", "SAW"], ["SAW", "SAW"]]),
        ({"enhancement": "heavy troopers"}, "", "armour", ["heavy", "heavy", "improved"]),
        ({"enhancement": "longer range"}, "", "traits", [["Longer Range", "Close Order"]]),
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
def test_the_limitation_inflexible_cuts_coherency_and_does_not_stop_fire_on_the_move():
    traits = column(rolled("basic-force", BASIC, **QUIET), "traits")[0]

    field = Field([squad(30, 40, traits=[*traits, "Recon"])], [squad(30, 30)])

    assert quality.coherency(Case(field.battle, field.unit("1"))) == 2
    assert "move-fire" in field.actions()


@pytest.mark.rule("basic-force")
def test_the_referee_can_roll_a_platoon_before_any_choice_is_made():
    assert "1 × limitation" in rolled("basic-force", BASIC).lines[-1]
    with pytest.raises(Refused, match="together"):
        rolled("basic-force", BASIC, enhancement="manpower")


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
@pytest.mark.parametrize(("given", "found"), [("steady", "determined"), ("uncertain", "steady")])
def test_unknown_resolve_is_rolled_at_the_first_casualty_and_war_weariness_counts(given, found):
    field = Field([squad(30, 40)], [squad(30, 30, unknown_resolve=True, resolve=given)])

    field.hit(killed(1), d6(6))

    assert field.unit("11").resolve == found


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
    assert "1 × trait" in roll.lines[-1]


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
    assert able["traits"] == ["Shock Troops", "Tough", "Shaky", "Brave"]
    assert (leader["aptitude"], hero["traits"][:2]) == ("competent", ["Agile", "Legend"])


@pytest.mark.rule("priority-force")
@pytest.mark.parametrize(
    ("given", "said"),
    [({"gear": "3"}, "come to 3"), (TOP | {"changes": "local militia"}, "a point in training")],
)
def test_priorities_come_to_nine_and_a_change_needs_its_category(given, said):
    with pytest.raises(Refused, match=said):
        ROLLS["priority-force"].read(given).rolled(SeededChance(b"1").stream("all"), None)


def faces(dice):
    return d6(*dice.replace(",", "").split())


def open_choice(**keys):
    zones = [("Blue", "south", [(0, 40), (47, 47)]), ("Red", "north", [(0, 0), (47, 7)])]
    sides = [dict(zip(("name", "edge", "zone"), side, strict=True)) for side in zones]
    return Scenario.model_validate(
        {"system": SYSTEM.id, "title": "Trial", "turns": 4, "choose_forces": True, "sides": sides}
        | {"table": {"width": 48, "depth": 48}, **keys}
    )


def rolling(dice, plan=None, **draft):
    game = Trial(SYSTEM, plan or open_choice())
    game.answer("choose-forces", **draft)
    game.answer("choose-forces", faces(dice), force="the-brood")
    return game


@pytest.mark.rule("basic-force")
def test_the_dice_are_rolled_in_the_open_and_then_a_player_picks_his_squads_in_private():
    game = rolling(BASIC, force="basic-force")
    assert "Charlie" in game.heard_by(RED)
    assert (game.referee.waiting_on, "Brood" in game.heard_by(BLUE)) == ((BLUE,), False)
    picks = {"variation": "more support", "enhancement": "veterans", "limitation": "war weary"}
    squads = {
        "more-support-for": "Baker",
        "veterans-for": "Charlie",
        "war-weary-for": "Baker+Charlie",
    }

    game.answer("customize", d6(6), **picks, **squads)

    assert [(len(u.figures), u.quality, u.resolve) for u in game.battle.units[:3]] == [
        (8, "rabble", "uncertain"),
        (7, "conscript", "uncertain"),
        (8, "elite", "steady"),
    ]
    assert "grenade launcher" in game.unit("2").weapons


@pytest.mark.rule("basic-force")
def test_a_scenario_sets_the_house_tables_and_the_values_that_a_rolled_force_has():
    house = {"platoon_size": [1, 2, 2, 2, 2, 2], "squad_strength": [4, 5, 7, 7, 7, 7]}
    house |= {"body_armour": {"light": 3}}
    plan = open_choice(house=house, weapons=[{"name": "assault rifle", "damage": 5}])
    game = rolling("1, 2, 2, 2, 2, 6, 2", plan, force="basic-force")

    game.answer("customize", variation="none", **QUIET)

    able, command = (unit for unit in game.battle.units if unit.side == BLUE)
    assert (len(able.figures), able.armour, command.name) == (5, 3, "Command")
    assert able.weapons["assault rifle"].damage == 5


@pytest.mark.rule("priority-force")
def test_a_player_hands_out_what_he_has_rolled_with_traits_from_the_scenarios_list():
    none, one = "1 1 1 1 1", "5 1 1 1 1"
    dice = f"1, 1, 1, 2 2, 5 1, 3, {none}, {none}, 1 6, {one}, {one}, 2, {one}, {none}, {one}"
    plan = open_choice(house={"exceptional_traits": ["Fanatic", "Stealth"]})
    levels = {"manpower": "0", "firepower": "0", "gear": "0"}
    game = rolling(dice, plan, force="priority-force", **levels)
    assert game.choices("trait-1", changes="none") == ["Fanatic", "Stealth", "none"]
    picks = {"changes": "assault-troops", "trait-1": "Stealth", "specialist-1": "Lucky"}
    things = (
        "assault-troops",
        "rifle-grenades-1",
        "stealth-1",
        "lucky-1",
        "hardened",
        "promotion-1",
    )

    game.answer("customize", **picks, **{f"{thing}-for": "Baker" for thing in things})

    able, baker = game.battle.units[:2]
    assert (able.own_traits, able.experience, baker.experience) == ([], -1, 0)
    assert baker.own_traits == ["Assault Troops", "Stealth", "Hardened", "Lucky"]
    assert set(baker.weapons) == {"SMG", "SAW", "rifle grenades"}


@pytest.mark.parametrize(
    ("keys", "said"),
    [
        ({"house": {"exceptional_traits": ["Hero"]}}, "not a trait for any squad"),
        ({"house": {"exceptional_traits": ["Braev"]}}, "not a trait for any squad"),
        ({"house": {"platoon_size": [3, 4]}}, "at least 6"),
        ({"weapons": [{"name": "SAW", "kind": "heavy"}]}, "Leave its kind"),
    ],
)
def test_a_scenario_of_chosen_forces_is_told_what_is_wrong(keys, said):
    with pytest.raises(ValidationError, match=said):
        open_choice(**keys)


@pytest.mark.rule("basic-force")
def test_a_quick_game_can_field_a_rolled_force_against_a_stock_one():
    game = Trial(SYSTEM, SYSTEM.skirmish(arena(None, 36, 1)))
    game.answer("choose-forces", force="basic-force", extras="artillery")
    game.answer("choose-forces", faces(f"{BASIC} 5"), force="the-brood")

    game.answer("customize", variation="none", **QUIET)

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
        return "+".join(random.sample(keys, field.most))

    for side, force in enumerate(["basic-force", "priority-force"]):
        decision = referee.view(side).decision
        referee.answer(decision.id, decision.page({"force": force}, choose=choose).draft, chance)
    for side in (BLUE, RED):
        decision = referee.view(side).decision
        referee.answer(decision.id, decision.page({}, choose=choose).draft, chance)

    assert {unit.side for unit in referee.game.state.units} == {BLUE, RED}
    assert referee.game.stack[-1].kind == "deploy"


@pytest.mark.rule("basic-force")
def test_longer_range_does_nothing_for_a_heavy_weapon():
    gun = team(30, 45, traits=["Longer Range"])

    assert Field([gun], [squad(30, 45 - 22)]).effect() == 3 - 2
