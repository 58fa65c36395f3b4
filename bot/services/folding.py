"""Telling the computer's replies in the same post as the order that they answer.

What goes together follows from the saved rows alone, and nothing is sent while more may join it.
So a post that is tried again, even after a crash, is the same post.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from aiosqlite import Connection

from bot.store import history, revisions, waits
from bot.store.games import COMPUTER, SavedGame
from bot.store.outbox import Outgoing
from campaign.referee.event import Event
from campaign.referee.hints import MOST_AT_ONCE

#: The most entries of the outbox that one post stands for, and the most characters of their events.
MOST_ENTRIES, _MOST_TEXT = 12, 1100


@dataclass(frozen=True)
class Folded:
    """Some entries of the outbox, as one."""

    entry: Outgoing
    numbers: tuple[int, ...]
    #: All that the public was told in them.
    events: Sequence[Event]

    def takes(self, other: "Folded") -> bool:
        """Return whether both can be told together, with none of their dice left out for it."""
        events = [*self.events, *other.events]
        short = _length(events) <= _MOST_TEXT or not (self._has_news and other._has_news)
        return short and sum(len(event.hints) for event in events) <= MOST_AT_ONCE

    def joined(self, other: "Folded") -> "Folded":
        """Return both as one. It is numbered as the longer, whose dice a summary must lead to."""
        longer = max(self, other, key=lambda part: _length(part.events))
        pings = tuple(dict.fromkeys((*self.entry.pings, *other.entry.pings)))
        entry = replace(other.entry, number=longer.entry.number, pings=pings)
        return Folded(entry, (*self.numbers, *other.numbers), [*self.events, *other.events])

    @property
    def _has_news(self) -> bool:
        return any(event.brief for event in self.events)


async def fold(db: Connection, game: SavedGame, unsent: Sequence[Outgoing]) -> Folded | None:
    """Return the next post of a channel's queue, or None while the computer may add to it."""
    post, computer = await _alone(db, unsent[0]), game.sides_of(COMPUTER)
    if post.entry.kind != "report" or not computer:
        return post
    for entry in unsent[1:]:
        if (entry.game, entry.kind) != (game.id, "report"):
            return post
        reply = await _alone(db, entry)
        by_computer = await revisions.author(db, game.id, entry.revision) in computer
        if not (by_computer and entry.revision > post.entry.revision and post.takes(reply)):
            return post
        post = post.joined(reply)
    thinking = any(owed == game.id for *_, owed in await waits.on_the_computer(db, game.channel))
    return None if thinking and len(unsent) < MOST_ENTRIES else post


async def _alone(db: Connection, entry: Outgoing) -> Folded:
    events = await history.events(db, entry.game, entry.revision)
    return Folded(entry, (entry.number,), [event for event in events if event.known_to(None)])


def _length(events: Sequence[Event]) -> int:
    return sum(len(event.text) for event in events)
