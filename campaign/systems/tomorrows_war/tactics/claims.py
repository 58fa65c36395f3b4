"""The computer cannot judge a rule that is scored by hand. It claims none, and disputes none."""

from campaign.referee.menu import Draft
from campaign.systems.tomorrows_war.battle import Battle


def agree(view: Battle, side: int) -> Draft:
    """Take the other side at its word."""
    return {"action": "all"}
