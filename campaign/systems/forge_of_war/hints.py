"""What the first scenario teaches as it goes."""

from campaign.kit.hints import STANDING_IN
from campaign.referee.hints import Hint

#: The rare things come first, since a common one that is crowded out soon has another chance.
HINTS = (
    Hint(
        "initiative",
        "initiative",
        "The side that starts tries one unit after another, until a roll fails. So try your "
        "surest units first.",
        "passing the initiative",
    ),
    Hint(
        "sealing",
        "initiative",
        "By post, the side that starts plans in secret, then chooses Seal the turn. The other is "
        "pinged to play it out.",
        paces=("post",),
    ),
    Hint(
        "activation",
        "activation",
        "Low is good. A unit that rolls its Command Value (CV) or less on a D10 has two actions. "
        "A 10 always fails.",
        "activation",
    ),
    Hint(
        "charge",
        "charge",
        "A round is fought at once, and each die hits on Fighting Value (FV) or less. Defenders "
        "in cover usually strike first.",
        "close combat",
    ),
    Hint(
        "withdrawing",
        "withdraw",
        "A unit that is down to a third of its strength runs two full moves whenever it fails to "
        "activate.",
        "withdrawing",
    ),
    Hint(
        "reaction",
        "reaction",
        'Move in the open within 12" of an enemy, and it may test to fire on you at -2. Each unit '
        "can try once a turn.",
        "reaction test",
    ),
    Hint(
        "covering-fire",
        "drill",
        "Covering fire waits to shoot at an enemy as it moves. It lasts until the unit fires or "
        "next activates.",
        "covering fire",
        terms=("covering fire",),
    ),
    Hint(
        "rally",
        "activation",
        "A rally takes the place of acting. It sheds a marker for each point that the roll is "
        "under its number.",
        "rally",
        terms=("rallies", "to rally", "to shed"),
    ),
    Hint(
        "markers",
        "losses",
        "Each hit is a loss or a marker, as its owner likes. A marker takes 1 off CV, SV and FV, "
        "until the unit rallies.",
        "markers",
    ),
    Hint(
        "failing",
        "activation",
        "A unit that fails loses its actions for the turn. If it sees an enemy, it may still make "
        "one move to safety.",
        "failing to activate",
        terms=("fails to activate",),
    ),
    Hint(
        "shooting",
        "shot",
        "Each die hits on the firer's Shooting Value (SV) or less. Cover, long range and moving "
        "all lower it.",
        "shooting",
    ),
    Hint(
        "armour",
        "shot",
        "The target's Armour Value (AV) lowers the number to hit. The Weapon Value (WV) cancels "
        "it, point for point.",
        "weapon value",
        terms=(" AV",),
    ),
    Hint(
        "backfire",
        "shot",
        "A plasma rifle rolls a D10 after it fires. On a 1, its own unit takes a hit.",
        "backfire",
        terms=("Backfire",),
    ),
    STANDING_IN,
)
