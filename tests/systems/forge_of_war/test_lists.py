"""The stock troops, weapons and forces, and scenario files."""

import pytest

from campaign.refusal import Refused
from campaign.registry import parse_scenario
from campaign.systems.forge_of_war.scenario import Scenario
from campaign.systems.forge_of_war.troops import TROOPS
from campaign.systems.forge_of_war.weapons import WEAPONS
from tests.systems.forge_of_war.field import SYSTEM, Field, d10, misses, scenario, squad, vehicle

BOOK_TROOPS = """\
special assault: elite 10 7 8 3; special field: elite 9 7 7 2; special recon: elite 9 8 7 2; \
commandos: veteran 8 7 7 2; armoured assault: veteran 8 7 8 4; line infantry: professional 7 7 6 1;\
 garrison: militia 6 5 5 1; citizens: militia 5 4 4 0; rioters: horde 3 2 4 0; \
insurgents: professional 8 6 6 0; human brutes: veteran 7 5 8 1; marines: veteran 8 7 8 4; \
assault marines: elite 9 8 8 5; marine leader: elite 10 8 8 4; brutes: professional 7 5 8 1; \
brute leader: veteran 8 5 8 2; brute general: elite 9 5 9 3; minions: militia 6 5 4 0; \
tech troopers: professional 8 7 5 2; tech elites: veteran 8 8 5 3; battle suits: elite 9 9 6 4; \
small hivers: horde 5 4 5 1; large hivers: horde 5 4 7 2; hive leader: horde 7 4 8 3; \
hive monster: horde 6 3 9 4; APC: professional 7 6 0 7"""

#: Range, Weapon Value, whether it is heavy, and dice at 10" against troops, a horde and a vehicle.
BOOK_WEAPONS = {
    "minigun": (24, 4, True, 4, 4, 4),
    "40mm cannon": (48, 4, True, 2, 2, 2),
    "advanced rifle": (24, 2, False, 2, 2, 2),
    "assault rifle": (24, 1, False, 2, 2, 2),
    "pistol": (12, 2, False, 1, 1, 1),
    "flame thrower": (12, 1, False, 0, 0, 1),
    "HE rocket": (24, 0, False, 2, 3, 0),
    "HEAP rocket": (24, 4, False, 1, 1, 1),
    "heavy machine gun": (36, 2, True, 3, 3, 3),
    "howitzer": (120, 7, False, 6, 8, 1),
    "laser cannon": (48, 6, True, 1, 1, 1),
    "light support weapon": (36, 1, False, 3, 3, 3),
    "HE missile": (48, 1, True, 2, 3, 1),
    "HEAP missile": (48, 6, True, 1, 1, 1),
    "heavy mortar": (48, 1, True, 3, 4, 1),
    "light mortar": (24, 1, True, 3, 4, 1),
    "plasma rifle": (24, 6, False, 2, 2, 2),
    "man-stopper shotgun": (12, 1, False, 2, 2, 2),
    "shotgun": (12, 0, False, 2, 2, 0),
    "sniper rifle": (36, 2, True, 1, 1, 1),
    "SMG": (12, 1, False, 2, 2, 2),
    "tank cannon": (72, 6, False, 4, 6, 1),
}


@pytest.mark.rule("troop-list", "profile")
def test_the_troops_have_the_books_values():
    book = dict(entry.split(": ") for entry in BOOK_TROOPS.split("; "))
    units = [{"name": name, "troops": name, "arrives": 1} for name in book]
    sides = [{"name": edge, "edge": edge, "units": units} for edge in ("north", "south")]

    profiles = {u.name: u.profile for u in scenario([], [], sides=sides).muster().units}

    assert {n: f"{p.training} {p.cv} {p.sv} {p.fv} {p.av}" for n, p in profiles.items()} == book


@pytest.mark.rule("weapon-list")
@pytest.mark.parametrize("name", BOOK_WEAPONS)
def test_the_weapons_have_the_books_values(name):
    weapon, (*values, troops, horde, hull) = WEAPONS[name], BOOK_WEAPONS[name]
    red = [squad(20, 30, 9), squad(10, 40, 9, troops="rioters"), vehicle(30, 40)]
    guns = [vehicle(20, 40, turret=[name])]

    assert [weapon.range, weapon.wv, weapon.heavy] == values
    for target, dice in (("11", troops), ("12", horde), ("13", hull)):
        if dice:
            field, fall = Field(guns, red), [d10(1)] * bool(weapon.blast)
            field.order("1", "fire", *fall, misses(dice + weapon.backfires), target=target)
            assert field.attacks[0][0] == dice


def test_the_manual_lists_the_stock_troops_and_weapons_as_they_are():
    tables = {rule.title: rule.table[1:] for rule in SYSTEM.manual().entries}

    assert tables["Stock troops"] == tuple(
        (name, *map(str, (p.training, p.cv, p.sv, p.fv, p.av))) for name, p in TROOPS.items()
    )
    assert [row[:3] for row in tables["Small arms"] + tables["Support weapons"]] == [
        (name, f'{weapon.range}"', str(weapon.wv)) for name, weapon in WEAPONS.items()
    ]


@pytest.mark.parametrize("force", Scenario.stock())
def test_each_stock_force_can_be_fielded(force):
    sides = [
        {"name": edge, "edge": edge, "force": force, "zone": [(0, top), (59, top + 5)]}
        for edge, top in (("north", 0), ("south", 54))
    ]
    plan = scenario([], [], **Scenario.expanded({"sides": sides}).data)

    assert [*plan.mistakes(), *plan.problems()] == []
    assert sum(unit.commander for unit in plan.muster().units) == 2


@pytest.mark.parametrize(
    ("old", "new", "told"),
    [
        ('"commandos"', '"comandos"', "commandos"),
        ('"plasma rifle"', '"plasma riffle"', "plasma rifle"),
        ("grenades = true", "seats = 4", "no use for seats"),
        ("grenades = true", 'type = "armour"', "no use for size"),
        ("grenades = true", "commander = true", "more than one Force Commander"),
        ("size = 5", 'size = 1, specials = ["SMG", "SMG"]', "more specials"),
        ("size = 5", "size = 500", "40"),
    ],
)
def test_a_mistake_in_a_file_is_named(old, new, told):
    file = SYSTEM.shipped()["slag-town"].decode().replace(old, new, 1)

    with pytest.raises(Refused, match=told):
        parse_scenario(file.encode())
