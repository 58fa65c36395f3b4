"""What the first scenario teaches as it goes."""

from campaign.kit.hints import PLANNING, STANDING_IN
from campaign.referee.hints import Hint

#: The rare things come first, since a common one that is crowded out soon has another chance.
HINTS = (
    Hint(
        "turn",
        "initiative",
        "The sides take turns to activate one unit, until all have acted. It can move and fire, "
        "assault, or Move Out.",
        "actions",
        terms=("goes to",),
    ),
    PLANNING,
    Hint(
        "assault",
        "assault-roll",
        "In an assault, numbers and Quality count for most. Both sides roll to kill, the winner "
        "more easily, and the loser falls back.",
        "close assault",
    ),
    Hint(
        "broken",
        "losses",
        "Once its losses reach its break point, a unit is broken. It fires at -3, and tests "
        "morale each time that it activates.",
        "resolve",
        terms=("broken",),
    ),
    Hint(
        "morale",
        "test",
        "With two successes a unit obeys. With one it falls back, or may keep to its cover, and "
        "with none it routs.",
        "morale",
        terms=("morale",),
    ),
    Hint(
        "rush",
        "move",
        "Troops who Move Out make a Rush: twice as far, with no fire.",
        "move out",
        terms=(" rushes ",),
    ),
    Hint(
        "fire-effect",
        "shot",
        "A unit makes one roll, for Fire Effect. A squad keeps the better of two dice, and adds "
        "its weapons and its Quality.",
        "fire effect",
    ),
    Hint(
        "cover",
        "shot",
        "Each hit costs 3 points of Fire Effect in the open, 4 in soft cover and 5 in hard.",
        "hits and cover",
    ),
    Hint(
        "damage",
        "damage",
        "Each hit rolls a die plus Damage, against a die plus armour. If it is as high, shown in "
        "bold, a figure falls.",
        "damage",
    ),
    Hint(
        "under-fire",
        "shot",
        "Any fire, even a miss, leaves troops Under Fire until they have next acted. They fire at "
        '-3 and move 2" less.',
        "under fire",
    ),
    Hint(
        "range",
        "shot",
        "Medium range is up to twice close range, and costs 2 points of Fire Effect. Long is "
        "three times, and costs 4.",
        "range",
        terms=("medium range", "long range"),
    ),
    STANDING_IN,
)
