"""Vehicles, passengers, machines, attributes and support in a typed force."""

import pytest

from campaign import parse_scenario, registry
from campaign.dice.stream import SeededChance
from campaign.systems.tomorrows_war import marks, motor_pool
from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.force_list import read_force, read_unit
from campaign.text import plain
from tests.referee.files import edited
from tests.systems.tomorrows_war.test_force_list import figure, units
from tests.systems.tomorrows_war.test_listing import ALPHA, BLUE, quick_game


def rides(text):
    return {name: unit.get("aboard") for name, unit in units(text).items() if "figures" in unit}


def fielded(changes):
    return registry.new_game(parse_scenario(edited(changes))).game.state


def test_every_stock_design_weapon_and_attribute_can_be_named():
    for design in motor_pool.DESIGNS:
        assert read_unit(f"1 x {design.name.upper()}").keys["vehicle"] == design.name
    for weapon in STOCK_WEAPONS:
        assert figure(f"1 x Gunner w/{weapon.name}")["weapon"] == weapon.name
    for mark in marks.ATTRIBUTES.values():
        assert read_unit(f"Attributes: {mark.name}; 1 x Sgt").keys["traits"] == [mark.id]


def test_each_vehicle_is_a_unit_with_its_own_name_and_ratings():
    assert units('2 x Boar Tanks; Truck "Taxi" (D6/D8, Up-Armored); Top; 1 x Heron VTOL') == {
        "Boar Tank 1": {"vehicle": "Boar Tank"},
        "Boar Tank 2": {"vehicle": "Boar Tank"},
        "Taxi": {"vehicle": "Truck", "quality": 6, "morale": 8, "traits": ["up-armoured"]},
        "Top": {"vehicle": "Heron VTOL", "entry": "land"},
    }


def test_vehicles_under_the_title_leave_its_ratings_to_the_whole_side():
    force = read_force("# Column\nD6/D10\n1 x Truck\n## Red\n1 x Sgt")

    assert (force.title, force.keys["quality"], force.notes) == ("Column", 6, ())
    assert "aboard" not in force.keys["units"][1]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("Red; 1 x Truck; 4 x Scouts; Blue; 4 x Scouts", {"Red": "Truck", "Blue": None}),
        ("Red (on foot); 1 x Truck; 4 x Scouts", {"Red": None}),
        ("Red; 1 x Bull Tank; 4 x Scouts", {"Red": None}),
        ("1 x Bull Tank; Red (riding in Bull Tank); 4 x Scouts", {"Red": "Bull Tank"}),
        ('Red; Aboard: taxi; 1 x Sgt; Cars; 1 x Truck; 1 x Truck "Taxi"', {"Red": "Taxi"}),
        ("## Truck\n4 x Scouts", {"Passengers": "Truck"}),
        ("2 x Teams:; 1 x Truck; 2 x Scouts", {"Team 1": "Truck 1", "Team 2": "Truck 2"}),
        (
            "Old Squad; 1 x Truck; A Team; 1 x Sgt; B Team; 1 x Sgt; New Squad; C Team; 1 x Sgt",
            {"A Team": "Truck", "B Team": "Truck", "C Team": None},
        ),
        (
            "Dock Team; 4 x Scouts; Dock Squad; 1 x Badger IFV; 2 x Dock Teams",
            {"Dock Team 1": "Badger IFV", "Dock Team 2": "Badger IFV"},
        ),
    ],
)
def test_infantry_ride_in_the_vehicle_that_they_name_or_one_under_their_heading(text, expected):
    assert rides(text) == expected


def test_those_who_do_not_fit_start_on_foot_with_a_note():
    text = "Red; 1 x Truck; 13 x Scouts"

    assert rides(text) == {"Red": None}
    assert read_force(text).notes == ("“Red” starts on foot, as it has no room to ride.",)


@pytest.mark.parametrize(
    ("lines", "traits"),
    [
        ("Body Armor: TL1 Powered Armor (3D)", ["early-powered-armour"]),
        ("Body Armor: TL2, Standard Powered Armor (3D)", ["powered-armour"]),
        ("Recon Powered Armor", ["recon-powered-armour"]),
        ("Attributes:\n- Hard to Kill\n- Point Defense (TL2)", ["hard-to-kill", "point-defence-2"]),
        ("Marksman", ["marksman"]),
        ("1 x Rifleman (JTAC); 1 x Forward Observer", ["air-controller", "forward-observer"]),
        ("Sniper Team; 1 x Sniper", ["snipers"]),
    ],
)
def test_attributes_come_from_ratings_specialists_and_headings(lines, traits):
    unit = read_unit(f"{lines}\n1 x Rifleman")

    assert (unit.keys["traits"], unit.notes) == (traits, ())


def test_a_unit_that_is_named_like_an_attribute_does_not_get_it():
    assert [u.get("traits") for u in units("Blades; 1 x Sgt; Swift; 1 x Sgt").values()] == [
        None
    ] * 2


def test_what_is_for_infantry_does_not_pass_to_their_vehicle():
    force = read_force("Attributes: Powered Armour, Stealthy; Red; 1 x Truck; 1 x Marksman").keys

    truck, red = force["units"]
    assert truck["traits"] == ["stealthy"]
    assert red["traits"] == ["powered-armour", "stealthy", "marksman"]


def test_a_robot_is_a_figure_and_a_bot_is_a_unit_that_its_heading_works():
    force = units("Red; 1 x Robot Operator; 1 x Robot w/SAW; 1 x Sentry Bot w/GPMG")

    assert [keys.get("robot") for keys in force["Red"]["figures"]] == [None, True]
    assert force["Sentry Bot"] == {
        "traits": ["sentry-bot"],
        "operator": "Red",
        "figures": [{"name": "Sentry Bot", "weapon": "GPMG", "robot": True}],
    }


@pytest.mark.parametrize(
    ("lines", "keys"),
    [
        ("Tech Level: 3; On Grid? Yes", {"tech": 3, "grid": 3}),
        ("On Grid? Yes. TL2 Troops on TL1 Grid", {"grid": 1}),
        ("On Grid? No.", {}),
        ("Air Defense: Heavy", {"air_defence": "heavy"}),
        (
            "On call: light mortar; Red; Off-board: Strafing Run",
            {"support": [{"kind": "light-mortars"}, {"kind": "strafing-run"}]},
        ),
    ],
)
def test_the_grid_and_what_is_off_the_table_belong_to_the_side(lines, keys):
    side = read_force(f"{lines}; 1 x Sgt").keys

    assert set(side.pop("units")[0]) == {"name", "figures"}
    assert side == keys


def test_a_scenarios_list_may_name_its_own_designs():
    design = 'vehicles = [{ name = "Pony", size = "light", seats = 2 }]\nturns'
    force = 'zone = ["A17", "X20"]\nforce = "Alpha; 1 x Pony; 2 x Scouts"'

    pony, alpha = fielded({"turns": design, BLUE: force}).units[:2]

    assert (pony.hull.name, alpha.aboard, alpha.post) == ("Pony", pony.id, None)


def test_a_units_figures_may_be_a_vehicle():
    alpha = fielded({ALPHA: 'figures = "1 x Gun Truck (D6/D6)"'}).units[0]

    assert (alpha.name, alpha.hull.name, alpha.quality) == ("Alpha", "Gun Truck", 6)


def test_a_quick_game_fields_both_sides_vehicles_passengers_aircraft_and_support():
    force = "On call: Light Mortars; Red; 1 x Heron VTOL; 4 x Scouts; Blue; 1 x Truck; 1 x Sgt"
    referee, chance = registry.new_game(quick_game()), SeededChance(b"")
    referee.start(chance)
    summary = plain("\n".join(referee.view(0).decision.page({"force": force}).summary))

    for _ in range(2):
        referee.answer(referee.view(referee.waiting_on[0]).decision.id, {"force": force}, chance)

    battle = referee.game.state
    assert "Red: 4 figures, D8/D8, aboard Heron VTOL.\n" in summary
    assert "On call: Light Mortars." in summary
    assert [unit.aboard for unit in battle.units if unit.aboard] == ["1", "3", "11", "13"]
    assert [len(side.backing.support) for side in battle.sides] == [1, 1]
    assert (referee.game.stack[-1].kind, referee.waiting_on) == ("pick-landing-zones", (0, 1))
