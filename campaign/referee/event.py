"""What happened, and who may know."""

from typing import Literal

from pydantic import JsonValue

from campaign.model import Frozen
from campaign.referee.scene import Arrow

#: Everyone, one side by its index, or no one until the game is over.
Audience = Literal["all", "referee"] | int

#: The kinds of event that tell a side that orders which it had left have been consulted.
SEALED_ORDERS, STANDING_ORDERS = "sealed-orders", "standing-orders"


class Event(Frozen):
    """One thing that happened. It is kept as it was told, so a rule fix never rewrites a log."""

    kind: str
    audience: Audience
    #: Where the game stood, such as "Turn 3 · Rangers".
    heading: str
    #: The whole account, with its dice.
    text: str
    #: What to say instead when space is short. Empty if the event can be left out.
    brief: str
    arrows: tuple[Arrow, ...] = ()
    #: Its numbers, for reports and tests.
    facts: dict[str, JsonValue] = {}
    #: What a newcomer is told of it, in a game that gives hints.
    hints: tuple[str, ...] = ()

    @property
    def turn(self) -> str:
        """The first part of its heading, such as "Turn 3"."""
        return self.heading.partition(" · ")[0]

    def known_to(self, side: int | None) -> bool:
        """Return whether a side, or with None the public, may know of this during the game."""
        return self.audience in ("all", side)

    def shows_a_rivals_hand(self, side: int) -> bool:
        """Return whether a side has seen what another's secret orders do, or do not do."""
        return self.kind in (SEALED_ORDERS, STANDING_ORDERS) and not self.known_to(side)
