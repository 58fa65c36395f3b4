"""What has happened in a game: its events, and every die."""

from collections.abc import Sequence

from aiosqlite import Connection

from campaign.dice.stream import Draw
from campaign.referee.event import Event


async def record(
    db: Connection, game: int, revision: int, events: Sequence[Event], draws: Sequence[Draw]
) -> None:
    """Save what one revision told and rolled."""
    await db.executemany(
        "INSERT INTO events (game, revision, audience, data) VALUES (?, ?, ?, ?)",
        [(game, revision, str(event.audience), event.model_dump_json()) for event in events],
    )
    await db.executemany(
        "INSERT INTO draws VALUES (?, ?, ?, ?, ?, ?)",
        [(game, draw.stream, draw.number, revision, draw.sides, draw.value) for draw in draws],
    )


async def events(db: Connection, game: int, revision: int | None = None) -> list[Event]:
    """Return a game's events, or one revision's, secrets and all."""
    rows = await db.execute_fetchall(
        "SELECT data FROM events WHERE game = ? AND revision = coalesce(?, revision) ORDER BY id",
        (game, revision),
    )
    return [Event.model_validate_json(data) for (data,) in rows]


async def latest(db: Connection, game: int, side: int | None) -> list[Event]:
    """Return the last things that a side, or with None the public, was told of."""
    [(revision,)] = await db.execute_fetchall(
        "SELECT max(revision) FROM events WHERE game = ? AND audience IN ('all', ?)",
        (game, str(side)),
    )
    return [event for event in await events(db, game, revision or 0) if event.known_to(side)]


async def since(db: Connection, game: int, side: int | None, revision: int) -> list[Event]:
    """Return all that a side has been told, from a revision on, less what has been undone."""
    rows = await db.execute_fetchall(
        "SELECT events.data FROM events JOIN snapshots AS cause USING (game, revision)"
        " WHERE game = ? AND revision >= ? AND audience IN ('all', ?)"
        " AND (cause.kind IN ('setting', 'undo') OR NOT EXISTS (SELECT 1 FROM snapshots AS undo"
        "  WHERE undo.game = events.game AND undo.revision > events.revision"
        "  AND undo.restores < events.revision AND (NOT undo.free OR undo.side = cause.side)))"
        " ORDER BY id",
        (game, revision, str(side)),
    )
    return [Event.model_validate_json(data) for (data,) in rows]


async def draws(db: Connection, game: int) -> list[tuple[str, int, int, int]]:
    """Return every die of a game: its stream, number, sides and face."""
    query = "SELECT stream, number, sides, value FROM draws WHERE game = ? ORDER BY stream, number"
    return [tuple(row) for row in await db.execute_fetchall(query, (game,))]
