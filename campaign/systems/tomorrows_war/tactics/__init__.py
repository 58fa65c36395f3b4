"""How the computer plays. It is given a view, and so knows no more than a person would."""

from collections.abc import Callable, Mapping
from typing import Any

from campaign.referee.menu import Draft
from campaign.referee.step import Ask
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.tactics import activation, claims, hot_spots, reactions

#: By the kind of decision. The defaults of the others are already what a good player would do.
_ADVISERS: Mapping[str, Callable[[Battle, int], Draft]] = {
    "activate": activation.choose,
    "agree-claims": claims.agree,
    "arrive": hot_spots.arrive,
    "interrupt": reactions.interrupt,
    "react": reactions.react,
    "receive-charge": reactions.receive_charge,
}


def advise(decision: Ask[Battle, Any], view: Battle, side: int) -> Draft:
    """Return a good answer to a decision. What it leaves out takes the menu's default."""
    adviser = _ADVISERS.get(getattr(decision, "kind", ""))
    return adviser(view, side) if adviser else {}
