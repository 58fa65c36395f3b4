"""Keeping one person's flood of commands from holding up anyone else."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field

from campaign.refusal import Refused

#: How many of one person's commands may be in hand at once. They are carried out one at a time.
MOST_IN_HAND = 4
_COMMANDS = "commands"


@dataclass
class _Queue:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


_queues: dict[tuple[int, str], _Queue] = {}


@contextmanager
def queueing(user: int, purpose: str = _COMMANDS) -> Iterator[None]:
    """Join a person's own queue, or refuse if it is full."""
    queue = _queues.setdefault((user, purpose), _Queue())
    if queue.length >= MOST_IN_HAND:
        raise Refused("Sitrep is still busy with your last few commands.", "Wait for them first.")
    queue.length += 1
    try:
        yield
    finally:
        queue.length -= 1
        if not queue.length:
            del _queues[user, purpose]


def turn_of(user: int) -> asyncio.Lock:
    """Return what a command in a person's queue waits for, once it has been acknowledged."""
    return _queues[user, _COMMANDS].turn
