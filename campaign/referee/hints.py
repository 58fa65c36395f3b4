"""Hints: a line of teaching, the first time that each thing happens in a game."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from campaign.referee.event import Event
from campaign.referee.step import Pace
from campaign.text import plain

#: The most that one order brings. The rest wait until their thing next happens.
MOST_AT_ONCE = 3


@dataclass(frozen=True)
class Hint:
    """A system's explanation of one thing. Its words are fixed, so they can hold no secret."""

    #: Saved in the games that have had it.
    key: str
    #: The kind of event that it follows.
    after: str
    text: str
    #: The name of the rule that says more.
    rule: str = ""
    #: It is only for an event whose heading or text has one of these.
    terms: tuple[str, ...] = ()
    #: It is only for a game at one of these paces.
    paces: tuple[Pace, ...] = ()

    @property
    def line(self) -> str:
        return f"{self.text} (/rule {self.rule})" if self.rule else self.text

    def explains(self, event: Event, pace: Pace) -> bool:
        """Return whether it suits an event. No secret does, or the hint would give it away."""
        told = f"{event.heading}\n{plain(event.text)}"
        return (
            event.known_to(None)
            and event.kind == self.after
            and (not self.terms or any(term in told for term in self.terms))
            and (not self.paces or pace in self.paces)
        )


def teach(
    events: Sequence[Event], hints: Sequence[Hint], given: Collection[str], pace: Pace
) -> tuple[list[Event], list[str]]:
    """Return events with the hints that are due, and those hints' keys. The first have priority."""
    taught, keys = list(events), list[str]()
    for hint in (hint for hint in hints if hint.key not in given):
        place = next((n for n, event in enumerate(events) if hint.explains(event, pace)), None)
        if place is not None and len(keys) < MOST_AT_ONCE:
            event = taught[place]
            taught[place] = event.model_copy(update={"hints": (*event.hints, hint.line)})
            keys.append(hint.key)
    return taught, keys
