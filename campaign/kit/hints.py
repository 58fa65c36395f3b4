"""The hints that suit more than one system."""

from campaign.referee.hints import Hint

PLANNING = Hint(
    "planning",
    "plan",
    "By post, each side gives its orders in secret, first to last, then chooses Seal the turn. The "
    "referee takes one from each in turn.",
)
STANDING_IN = Hint(
    "standing-orders",
    "stand-in",
    "Standing orders answer for a side that is not being asked. Change yours at any time with "
    "/stance.",
)
