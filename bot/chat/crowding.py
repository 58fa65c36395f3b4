"""Keeping one person's flood of commands from holding up others, and a crowd's out of memory."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from dataclasses import dataclass, field

from campaign.refusal import Refused

#: How many of one person's commands may be in hand at once. They are carried out one at a time.
MOST_IN_HAND = 4
#: How many people's commands are worked on at once. The rest wait, with no game loaded.
MOST_AT_ONCE = 64
_COMMANDS = "commands"


@dataclass
class _Queue:
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)
    length: int = 0


_queues: dict[tuple[int, str], _Queue] = {}
_rooms: dict[asyncio.AbstractEventLoop, asyncio.Semaphore] = {}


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


@asynccontextmanager
async def turn_of(user: int) -> AsyncIterator[None]:
    """Wait, once acknowledged, for a person's earlier commands, and then for room to work in."""
    room = _rooms.setdefault(asyncio.get_running_loop(), asyncio.Semaphore(MOST_AT_ONCE))
    async with _queues[user, _COMMANDS].turn, room:
        yield
