"""The snapshot: everything about a game that is saved, apart from its dice and its log."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from campaign.model import Model
from campaign.referee.step import Outcome, Pace, State
from campaign.refusal import Refused

Steps = TypeVar("Steps")

#: Each turns a snapshot, as raw JSON, into the next format. The first upgrades format 1.
UPGRADES: Sequence[Callable[[dict[str, Any]], None]] = ()
FORMAT = len(UPGRADES) + 1


class Decision(Model):
    """A question that the step on top of the stack has put to one side."""

    id: str
    side: int
    #: The side's answer, kept secret until every side that was asked has given one.
    sealed: dict[str, str] | None = None


class Game(Model, Generic[State, Steps]):
    """One game of one rule system."""

    format: int = FORMAT
    system: str
    title: str
    sides: tuple[str, ...]
    pace: Pace = "live"
    #: It was begun at a pace that someone chose, which stands whoever the opponent turns out to be.
    pace_chosen: bool = False
    state: State
    #: What is left to do. The last step is the next.
    stack: list[Steps]
    decisions: list[Decision] = []
    outcome: Outcome | None = None
    #: It gives its system's hints, each once, and these are the keys of those that it has given.
    hints: bool = False
    hinted: list[str] = []


def upgraded(snapshot: dict[str, Any]) -> dict[str, Any]:
    """Bring a raw snapshot up to the current format."""
    if snapshot["format"] > FORMAT:
        raise Refused("A newer Sitrep saved this game.", "Ask the host to upgrade the bot.")
    for upgrade in UPGRADES[snapshot["format"] - 1 :]:
        upgrade(snapshot)
    return snapshot | {"format": FORMAT}
