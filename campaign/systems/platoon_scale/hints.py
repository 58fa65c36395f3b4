"""What the first scenario teaches as it goes."""

from campaign.kit.hints import STANDING_IN
from campaign.referee.hints import Hint

#: The rare things come first, since a common one that is crowded out soon has another chance.
HINTS = (
    Hint(
        "turn",
        "initiative",
        "The side with the initiative moves all its units, and then the other does. They shoot in "
        "the same order.",
        "the turn",
    ),
    Hint(
        "movement",
        "initiative",
        'Infantry can move 4" and still shoot, or run 8" and not. A unit that stays still aims, '
        "and hits 1 more easily.",
        "movement",
    ),
    Hint(
        "sealing",
        "initiative",
        "By post, the side with the initiative gives each unit a move and a target, then chooses "
        "Seal the turn. The other is pinged to play it out.",
        paces=("post",),
    ),
    Hint(
        "combat",
        "scores",
        "Each unit rolls a D10 and adds its Fight. The loser takes a hit for each point that it "
        "lost by.",
        "close combat",
    ),
    Hint(
        "broken",
        "flight",
        "A broken unit flees for the nearest safe edge, until it leaves the table or a hero "
        "rallies it.",
        "broken",
    ),
    Hint(
        "overwatch",
        "stay",
        "A unit on overwatch gives up its Shooting Phase, to fire once at an enemy in the middle "
        "of a move.",
        "overwatch",
        terms=("overwatch",),
    ),
    Hint(
        "hunker",
        "hunker",
        "Hunkering down lasts for the rest of the turn. In the enemy's go, the unit must first "
        "pass a Quality test.",
        "hunker down",
    ),
    Hint(
        "valor",
        "valor",
        "Each point of a hero's Valor shifts a die by 1. Points that are spent never come back.",
        "valor",
    ),
    Hint(
        "shooting",
        "hits",
        "Each attack is a D10, which hits on the firer's Shoot or more. Successes are in bold.",
        "shooting",
    ),
    Hint(
        "saves",
        "saves",
        "Each hit is saved on the figure's Armor or more. Cover lowers that number, and the "
        "weapon's AP raises it.",
        "armor saves",
    ),
    Hint(
        "suppression",
        "suppression",
        "Any fire, even a miss, brings a test of three dice. Three successes is steady, two "
        "shaken, one pinned and none suppressed.",
        "suppression",
    ),
    Hint(
        "small-questions",
        "saves",
        "To stop being asked a small question, answer it with Do this from now on. /stance "
        "changes your standing orders.",
        paces=("live",),
    ),
    STANDING_IN,
)
