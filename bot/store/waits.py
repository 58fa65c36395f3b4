"""Who is being waited on and since when, for reminders, deadlines and the computer's moves."""

from collections.abc import Sequence
from dataclasses import dataclass

from aiosqlite import Connection

from bot.store.games import COMPUTER

#: Nothing is ever due within so many seconds of a prompt.
SOONEST = 1800
_TICKING = (
    "SELECT guild, channel, game, side, since, due, warned FROM waits JOIN games ON id = game"
    " WHERE since IS NOT NULL AND NOT paused"
    " AND NOT EXISTS (SELECT 1 FROM outbox WHERE outbox.game = waits.game AND NOT sent)"
)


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
        "UPDATE waits SET since = :now, due = :now + (SELECT deadline FROM games WHERE id = :game),"
        " idle_until = :now + :soonest"
        " WHERE game = :game AND since IS NULL"
        " AND NOT EXISTS (SELECT 1 FROM outbox WHERE game = :game AND NOT sent)",
        {"game": game, "now": now, "soonest": SOONEST},
    )


async def renew_for_all(db: Connection, game: int) -> list[int]:
    """Stop a game's clocks until a new prompt is delivered. Return the people who are waited on."""
    sides = await db.execute_fetchall("SELECT side FROM waits WHERE game = ?", (game,))
    await renew(db, game, [side for (side,) in sides], prompted=True)
    rows = await db.execute_fetchall(
        "SELECT DISTINCT user FROM waits JOIN players USING (game, side)"
        " WHERE game = ? AND user != ? AND standing IN ('playing', 'invited')",
        (game, COMPUTER),
    )
    return [user for (user,) in rows]


async def ticking(db: Connection, game: int) -> list[Wait]:
    """Return a game's waits, unless it is paused or has a post that has yet to arrive."""
    return [Wait(*row) for row in await db.execute_fetchall(f"{_TICKING} AND game = ?", (game,))]


async def stirring(db: Connection, now: float, most: int) -> list[Wait]:
    """Return some ticking waits for which something may be due, the longest overdue first."""
    query = f"{_TICKING} AND idle_until <= ? ORDER BY idle_until LIMIT ?"
    return [Wait(*row) for row in await db.execute_fetchall(query, (now, most))]


async def idle(db: Connection, wait: Wait, until: float | None) -> None:
    """Leave a wait alone until some time, or with None for good, unless it has been renewed."""
    await db.execute(
        "UPDATE waits SET idle_until = ? WHERE game = ? AND side = ? AND since = ?",
        (until, wait.game, wait.side, wait.since),
    )


async def stir(db: Connection, user: int) -> None:
    """Have the waits of someone's games looked at again."""
    query = (
        "UPDATE waits SET idle_until = 0 WHERE game IN (SELECT game FROM players WHERE user = ?)"
    )
    await db.execute(query, (user,))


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
    await db.execute(
        "UPDATE waits SET due = due + ?, warned = 0, idle_until = 0 WHERE due", (seconds,)
    )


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
    here = "players.user" if channel is None else "channel = :channel AND +players.user"
    rows = await db.execute_fetchall(
        "SELECT DISTINCT guild, channel, id FROM waits JOIN players USING (game, side)"
        f" JOIN games ON id = game WHERE {here} = :computer AND standing = 'playing'",
        {"computer": COMPUTER, "channel": channel},
    )
    return [(guild, channel, game) for guild, channel, game in rows]
