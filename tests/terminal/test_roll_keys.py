"""Each roll gives a program the keys that the manual lists, however the dice fall."""

import re
from pathlib import Path

import pytest

from campaign import registry
from campaign.dice.stream import SeededChance
from campaign.referee.roll_answers import placed

PAGE = (Path(__file__).parents[2] / "docs" / "dice.md").read_text(encoding="utf-8")

#: What is typed for each roll that needs anything.
TYPED = {
    "tomorrows-war": {
        "fire": "8d10; 6d8",
        "exchange": "4 D8; 4 D8",
        "reaction": "D8; D8",
        "check": "D8",
        "initiative": "quality: D8; units: 3; enemy quality: D8; enemy units: 3",
        "morale": "4d8",
        "firstaid": "2",
        "assault": "4 D8; 4 D8",
        "vehicle": "Bull Tank, D8; Badger IFV, D8",
        "damage": "target: light vehicle; gun: heavy",
        "artillery": "heavy mortars; caller: D8; target: 4 D8",
        "airstrike": "light pgm; air defence: heavy; target: Truck",
        "table": "mission",
    },
    "forge-of-war": {
        "fire": "5 line infantry; 8 line infantry",
        "melee": "5 line infantry; 8 line infantry",
        "activation": "5 line infantry",
        "rally": "5 line infantry, 2 markers",
        "deviation": "5",
    },
    "platoon-scale": {
        "fire": "4 troopers; 8 troopers",
        "combat": "buggy; 4 troopers",
        "suppression": "3 marines",
        "penetration": "buggy; 4",
        "ram": "buggy; heavy tank",
        "strike": "6",
        "stunt": "6",
        "terrain": "buggy; dangerous",
        "power": "5; 2",
    },
    "fast-and-dirty": {
        "fire": "8 regular; 8 regular",
        "assault": "8 regular; 8 regular",
        "morale": "8 regular",
        "test": "regular",
        "artillery": "8 regular",
        "points": "8 regular",
        "priority-force": "manpower: 3; firepower: 3; gear: 3",
    },
    "dirtside": {
        "fire": "battle tank; battle tank",
        "chits": "battle tank; battle tank",
        "confidence": "battle tank",
        "firefight": "rifle team",
        "intercept": "basic",
    },
}
ROLLS = [(system, name) for system in registry.SYSTEMS for name in registry.rolls(system)]


def listed_keys(system, name):
    heading = f"| {registry.SYSTEMS[system].title} | Its own keys |"
    table = PAGE.partition(heading)[2].partition("\n\n")[0]
    [keys] = re.findall(rf"^\| [^|]*`{name}`[^|]*\|(.*)", table, flags=re.MULTILINE)
    return frozenset(re.findall(r"`(\w+)`", keys))


@pytest.mark.parametrize(("system", "name"), [roll for roll in ROLLS if roll[1] != "dice"])
def test_a_roll_always_gives_the_keys_that_are_listed_for_it(system, name):
    kind, chance = registry.find_roll(name, system), SeededChance(b"")
    roll = kind.read(placed(kind, [TYPED[system].get(name, "")]))

    given = {frozenset(roll.rolled(chance.stream(str(n))).facts) for n in range(12)}

    assert given == {listed_keys(system, name)}
