"""What an insurgency gains, and loses, as a campaign goes on."""

from campaign.systems.tomorrows_war.marks.mark import Mark

DISILLUSIONMENT = Mark(
    "disillusionment",
    "Disillusionment",
    "Local fighters desert on each 1 of a Morale Check.",
    {"morale": 0},
)

#: Each area's three ranks, the lowest first.
RANKS = {
    "supplies": (
        Mark(
            "supplies-1",
            "Improved Supplies 1",
            "On a 4+ before a battle, every unit's supplies are a level better.",
            {"supply": 1},
        ),
        Mark("supplies-2", "Improved Supplies 2", "No unit is poorly supplied.", supply="normal"),
        Mark(
            "supplies-3",
            "Improved Supplies 3",
            "Each unit starts with Abundant Supplies on a 4+.",
            supply="abundant",
        ),
    ),
    "troops": (
        Mark(
            "troops-1",
            "Improved Troops 1",
            "Each local unit starts as D8/D10 on a 4+.",
            {"quality": 0, "morale": 0},
        ),
        Mark(
            "troops-2",
            "Improved Troops 2",
            "Every unit is at least D8/D10.",
            {"quality": 0, "morale": 0},
        ),
        Mark(
            "troops-3",
            "Improved Troops 3",
            "Each unit starts as D10/D10 on a 4+.",
            {"quality": 0, "morale": 0},
        ),
    ),
    "tactics": (
        Mark("tactics-1", "Improved Tactics 1", "Every unit is Stealthy.", {"concealment": 0}),
        Mark("tactics-2", "Improved Tactics 2", "The enemy spots at -1."),
        Mark("tactics-3", "Improved Tactics 3", "Every unit reacts at +1.", {"reaction": 1}),
    ),
    "leadership": (
        Mark(
            "leadership-1",
            "Improved Leadership 1",
            "Leaders have a Morale of at least D10.",
            {"morale": 0},
        ),
        Mark("leadership-2", "Improved Leadership 2", "Once a battle, adds a die to one roll."),
        Mark(
            "leadership-3",
            "Improved Leadership 3",
            "Once a battle, a speech raises the Morale of every unit on the table.",
            {"morale": 1},
        ),
    ),
}

#: By the roll of a D6.
SPECIAL = (
    Mark(
        "avengers",
        "Avengers",
        "Irregulars who oppose the insurgency react at -1.",
        {"reaction": -1},
    ),
    Mark(
        "light-of-the-revolution",
        "Light of the Revolution",
        "Each enemy interpreter and local scout must pass a check, or desert before the battle.",
    ),
    Mark("night-stalkers", "Night Stalkers", "Morale is a die higher at night.", {"morale": 1}),
    Mark("unpredictable", "Unpredictable", "Once a battle, the enemy must draw a Fog of War card."),
    Mark("booby-traps", "Booby Trap Artists", "Once a battle, an enemy unit walks into a trap."),
    Mark("victory-or-death", "Victory or Death", "The fallen get up again on a 5 or 6."),
)
