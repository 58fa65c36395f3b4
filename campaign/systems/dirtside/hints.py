"""What the first scenario teaches as it goes."""

from campaign.kit.hints import PLANNING, STANDING_IN
from campaign.referee.hints import Hint

#: The rare things come first, since a common one that is crowded out soon has another chance.
HINTS = (
    Hint(
        "turn",
        "start",
        "The sides take turns to activate one platoon, until all have acted. It may move and "
        "fire, in either order.",
        "activation",
    ),
    PLANNING,
    Hint(
        "assault",
        "assault",
        'Attackers who pass a test have a double move, to get within 2". It is the way to clear '
        "infantry out of cover.",
        "close assault",
    ),
    Hint(
        "objective",
        "objective",
        "A marker stays yours until an enemy moves over it. Only those that you hold at the end "
        "count.",
        "objectives",
    ),
    Hint(
        "under-fire",
        "reaction",
        "Infantry who are shot at are Under Fire, as is any unit that takes damage. To move, it "
        "must pass a test.",
        "under fire",
        terms=("under fire",),
    ),
    Hint(
        "special-chits",
        "shot",
        "M immobilises, and BOOM destroys. T leaves the target unable to fire, and F does that to "
        "the firer.",
        "special chits",
        terms=("systems down", "immobilised", "BOOM"),
    ),
    Hint(
        "opportunity-fire",
        "shot",
        "A unit that has not yet acted may fire on an enemy as it moves. That uses up its "
        "activation.",
        "opportunity fire",
        terms=("opportunity fire",),
    ),
    Hint(
        "direct-fire",
        "shot",
        "A shot hits if the firer's die beats the target's. Closing in makes your die larger, and "
        "a low signature makes theirs.",
        "direct fire",
        terms=("signature",),
    ),
    Hint(
        "chits",
        "shot",
        "A hit draws a chit for each class of the weapon: R2 is a red 2. Only the colours named "
        "count, and they are in bold.",
        "chits",
        terms=(" armour ",),
    ),
    Hint(
        "confidence",
        "confidence",
        "A unit's die must beat its leadership plus the threat, or it slips: Confident, Steady, "
        "Shaken, Broken, Routed.",
        "confidence tests",
    ),
    Hint(
        "damage",
        "shot",
        "Chits that add up to a vehicle's armour damage it, and any more knock it out. Its sides "
        "and rear are thinner.",
        "damage",
        terms=(" armour ",),
    ),
    Hint(
        "wasted",
        "shot",
        "Every shot is declared before any is rolled, so one at a target that is already dead is "
        "wasted.",
        "wasted",
        terms=("wasted",),
    ),
    STANDING_IN,
)
