"""Who is being waited on and since when, for reminders, deadlines and the computer's moves."""

from collections.abc import Sequence
from dataclasses import dataclass

from aiosqlite import Connection

from bot.store.games import COMPUTER


@dataclass(frozen=True)
class Wait:
    """One side's turn to answer. Times are in seconds since 1970."""

    guild: int
    channel: int
    game: int
    side: int
    #: When its prompt was delivered.
    since: float
    due: float | None
    warned: bool


async def renew(db: Connection, game: int, waiting: Sequence[int], *, prompted: bool) -> None:
    """Note who is waited on. A new prompt stops their clocks until it has been delivered."""
    kept = [] if prompted else list(waiting)
    marks = ", ".join("?" * len(kept))
    await db.execute(f"DELETE FROM waits WHERE game = ? AND side NOT IN ({marks})", (game, *kept))
    await db.executemany(
        "INSERT OR IGNORE INTO waits (game, side) VALUES (?, ?)", [(game, side) for side in waiting]
    )


async def start_clocks(db: Connection, game: int, now: float) -> None:
    """Start a game's stopped clocks, once all its posts have arrived."""
    await db.execute(
        "UPDATE waits SET since = :now, due = :now + (SELECT deadline FROM games WHERE id = :game)"
        " WHERE game = :game AND since IS NULL"
        " AND NOT EXISTS (SELECT 1 FROM outbox WHERE game = :game AND NOT sent)",
        {"game": game, "now": now},
    )


async def ticking(db: Connection, game: int | None = None) -> list[Wait]:
    """Return the waits of games that are not paused, and whose posts have all arrived."""
    rows = await db.execute_fetchall(
        "SELECT guild, channel, game, side, since, due, warned FROM waits JOIN games ON id = game"
        " WHERE since IS NOT NULL AND NOT paused AND game = coalesce(?, game)"
        " AND NOT EXISTS (SELECT 1 FROM outbox WHERE outbox.game = waits.game AND NOT sent)",
        (game,),
    )
    return [Wait(*row) for row in rows]


async def warn(db: Connection, game: int, side: int) -> None:
    """Note that a side has been warned of its deadline."""
    await db.execute("UPDATE waits SET warned = 1 WHERE game = ? AND side = ?", (game, side))


async def warned_until(db: Connection, game: int) -> float | None:
    """Return the deadline that a game's players have been warned of."""
    query = "SELECT max(due) FROM waits WHERE game = ? AND warned"
    [(due,)] = await db.execute_fetchall(query, (game,))
    return None if due is None else float(due)


async def extend(db: Connection, game: int, due: float) -> None:
    """Put off a deadline that has been warned of, to the time that the warning gave."""
    await db.execute("UPDATE waits SET due = max(due, ?) WHERE game = ? AND warned", (due, game))


async def postpone(db: Connection, seconds: float) -> None:
    """Put off every deadline. Each is warned of again, with its new time."""
    await db.execute("UPDATE waits SET due = due + ?, warned = 0", (seconds,))


async def reminders(db: Connection, wait: Wait, user: int) -> tuple[int, float]:
    """Return how often a player has been reminded of a wait, and when they last heard of it."""
    rows = await db.execute_fetchall(
        "SELECT count, last FROM reminders WHERE game = ? AND side = ? AND user = ?",
        (wait.game, wait.side, user),
    )
    return next(((count, last) for count, last in rows), (0, wait.since))


async def remind(db: Connection, wait: Wait, user: int, now: float) -> None:
    """Note that a player has been reminded."""
    await db.execute(
        "INSERT INTO reminders VALUES (?, ?, ?, 1, ?)"
        " ON CONFLICT DO UPDATE SET count = count + 1, last = excluded.last",
        (wait.game, wait.side, user, now),
    )


async def on_the_computer(db: Connection, channel: int | None = None) -> list[tuple[int, int, int]]:
    """Return the server, channel and id of each game in which it is the computer's move."""
    rows = await db.execute_fetchall(
        "SELECT DISTINCT guild, channel, id FROM waits JOIN players USING (game, side)"
        " JOIN games ON id = game"
        " WHERE user = ? AND standing = 'playing' AND channel = coalesce(?, channel)",
        (COMPUTER, channel),
    )
    return [(guild, channel, game) for guild, channel, game in rows]
