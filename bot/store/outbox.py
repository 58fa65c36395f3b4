"""Posts, saved in the same transaction as what they announce and sent afterwards."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from sqlite3 import Row
from typing import Literal

from aiosqlite import Connection

Kind = Literal[
    "invitation",
    "briefing",
    "report",
    "result",
    "request",
    "proposal",
    "note",
    "reminder",
    "warning",
]

_COLUMNS = "game, number, revision, kind, text, about, pings, direct"


@dataclass(frozen=True)
class Outgoing:
    """A public post. Its words and picture are made from its revision when it is sent."""

    game: int
    number: int
    revision: int
    kind: Kind
    text: str = ""
    #: The person that a note or a request is about.
    about: int | None = None
    pings: tuple[int, ...] = ()
    #: It is no secret, but would rather be sent to that person than to the channel.
    direct: bool = False


async def add(
    db: Connection,
    game: int,
    kind: Kind,
    *,
    text: str = "",
    about: int | None = None,
    pings: Sequence[int] = (),
    direct: bool = False,
) -> int:
    """Queue a post about a game's current revision, and return its number."""
    [(number,)] = await db.execute_fetchall(
        f"INSERT INTO outbox ({_COLUMNS})"
        " SELECT id, (SELECT count(*) + 1 FROM outbox WHERE game = games.id), revision,"
        " ?, ?, ?, ?, ? FROM games WHERE id = ? RETURNING number",
        (kind, text, about, json.dumps(list(pings)), direct, game),
    )
    return int(number)


async def next_for(db: Connection, channel: int, most: int) -> list[Outgoing]:
    """Return the oldest posts that a channel has not had."""
    rows = await db.execute_fetchall(
        f"SELECT {_COLUMNS} FROM outbox WHERE NOT sent"
        " AND game IN (SELECT id FROM games WHERE channel = ?) ORDER BY id LIMIT ?",
        (channel, most),
    )
    return [_outgoing(row) for row in rows]


async def owed(db: Connection, channel: int) -> int:
    """Return how many posts a channel has not had."""
    [(count,)] = await db.execute_fetchall(
        "SELECT count(*) FROM outbox WHERE NOT sent"
        " AND game IN (SELECT id FROM games WHERE channel = ?)",
        (channel,),
    )
    return int(count)


async def find(db: Connection, game: int, number: int) -> Outgoing | None:
    """Return one of a game's posts, sent or not."""
    query = f"SELECT {_COLUMNS} FROM outbox WHERE game = ? AND number = ?"
    return next(map(_outgoing, await db.execute_fetchall(query, (game, number))), None)


async def latest(db: Connection, game: int) -> Outgoing | None:
    """Return a game's newest post, sent or not."""
    query = f"SELECT {_COLUMNS} FROM outbox WHERE game = ? ORDER BY number DESC LIMIT 1"
    return next(map(_outgoing, await db.execute_fetchall(query, (game,))), None)


async def mark_sent(db: Connection, game: int, number: int) -> None:
    """Record that a post has arrived."""
    await db.execute("UPDATE outbox SET sent = 1 WHERE game = ? AND number = ?", (game, number))


async def pass_over(db: Connection, game: int) -> None:
    """Give up on a game's unsent posts."""
    await db.execute("UPDATE outbox SET sent = 1 WHERE game = ? AND NOT sent", (game,))


async def backlog(db: Connection) -> list[tuple[int, int]]:
    """Return the server and channel of each place that is owed a post, the latest first."""
    rows = await db.execute_fetchall(
        "SELECT guild, channel FROM outbox JOIN games ON games.id = game WHERE NOT sent"
        " GROUP BY guild, channel ORDER BY max(outbox.id) DESC"
    )
    return [(guild, channel) for guild, channel in rows]


def _outgoing(row: Row) -> Outgoing:
    game, number, revision, kind, text, about, pings, direct = row
    return Outgoing(game, number, revision, kind, text, about, tuple(json.loads(pings)), direct)
