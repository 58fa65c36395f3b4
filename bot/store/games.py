"""Games and their players."""

import json
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal

from aiosqlite import Connection

from campaign.dice.stream import seed_hash

Status = Literal["waiting", "running", "over", "withdrawn"]
#: A player who was named as the opponent is `invited` until their first order, and may decline.
#: One who has `asked` to join is not yet a player, and a `former` one is no longer.
Standing = Literal["playing", "invited", "asked", "former"]

#: The computer, as a player.
COMPUTER = 0


@dataclass(frozen=True)
class Seat:
    """One person's place on one side."""

    user: int
    side: int
    standing: Standing = "playing"

    @property
    def commands(self) -> bool:
        return self.standing in ("playing", "invited")


@dataclass(frozen=True)
class SavedGame:
    """A game as it stands in the database."""

    id: int
    channel: int
    status: Status
    revision: int
    seed: bytes
    seed_hash: str
    deadline: int | None
    paused: bool
    umpire: int | None
    counters: Mapping[str, int]
    misses: Mapping[int, int]
    seats: tuple[Seat, ...]

    @property
    def live(self) -> bool:
        return self.status in ("waiting", "running")

    def players(self, side: int) -> list[int]:
        return [s.user for s in self.seats if s.side == side and s.commands]

    def sides_of(self, user: int) -> list[int]:
        return [s.side for s in self.seats if s.user == user and s.commands]


async def create(
    db: Connection, guild: int, channel: int, seed: bytes, deadline: int | None
) -> int:
    """Add a game that has not started, at revision 0, and return its id."""
    [(game,)] = await db.execute_fetchall(
        "INSERT INTO games (guild, channel, status, revision, seed, seed_hash, counters, deadline)"
        " VALUES (?, ?, 'waiting', 0, ?, ?, '{}', ?) RETURNING id",
        (guild, channel, seed, seed_hash(seed), deadline),
    )
    return int(game)


async def by_id(db: Connection, game: int) -> SavedGame:
    """Return a game that is known to exist."""
    [row] = await db.execute_fetchall(
        "SELECT id, channel, status, revision, seed, seed_hash, deadline, paused, umpire,"
        " counters, misses FROM games WHERE id = ?",
        (game,),
    )
    seats = await db.execute_fetchall(
        "SELECT user, side, standing FROM players WHERE game = ? ORDER BY side, rowid", (game,)
    )
    *columns, counters, misses = row
    missed = {int(side): count for side, count in json.loads(misses).items()}
    values: list[Any] = [*columns, json.loads(counters), missed, tuple(Seat(*s) for s in seats)]
    return SavedGame(*values)


async def in_channel(db: Connection, channel: int, game: int | None = None) -> SavedGame | None:
    """Return a channel's newest game, or the one with this id if it belongs to the channel."""
    [(found,)] = await db.execute_fetchall(
        "SELECT max(id) FROM games"
        " WHERE channel = ? AND (id = ? OR (? IS NULL AND status != 'withdrawn'))",
        (channel, game, game),
    )
    return await by_id(db, found) if found else None


async def running_in(db: Connection, guild: int) -> list[int]:
    """Return the channels of a server's running games, the newest first."""
    rows = await db.execute_fetchall(
        "SELECT channel FROM games WHERE guild = ? AND status = 'running' ORDER BY id DESC",
        (guild,),
    )
    return [channel for (channel,) in rows]


async def played_by(db: Connection, guild: int, user: int) -> list[int]:
    """Return the battles that someone is playing in a server."""
    rows = await db.execute_fetchall(
        "SELECT DISTINCT id FROM games JOIN players ON game = id WHERE guild = ? AND user = ?"
        " AND status IN ('waiting', 'running') AND standing IN ('playing', 'invited') ORDER BY id",
        (guild, user),
    )
    return [game for (game,) in rows]


async def finished(db: Connection) -> list[int]:
    """Return every battle that has been fought to its end."""
    rows = await db.execute_fetchall("SELECT id FROM games WHERE status = 'over' ORDER BY id")
    return [game for (game,) in rows]


async def advance(
    db: Connection, game: SavedGame, status: Status, counters: Mapping[str, int]
) -> None:
    """Move a game on to its next revision."""
    await db.execute(
        "UPDATE games SET status = ?, revision = ?, counters = ? WHERE id = ?",
        (status, game.revision + 1, json.dumps(counters), game.id),
    )


async def set_paused(db: Connection, game: int, *, paused: bool) -> None:
    """Stop or start a game's timers."""
    await db.execute("UPDATE games SET paused = ? WHERE id = ?", (paused, game))


async def set_umpire(db: Connection, game: int, user: int) -> None:
    """Name a game's umpire."""
    await db.execute("UPDATE games SET umpire = ? WHERE id = ?", (user, game))


async def set_misses(db: Connection, game: int, side: int, count: int) -> None:
    """Record how many deadlines a side has missed in a row."""
    query = "UPDATE games SET misses = json_set(misses, ?, ?) WHERE id = ?"
    await db.execute(query, (f'$."{side}"', count, game))


async def withdraw(db: Connection, game: int) -> None:
    """End a game with no result."""
    await db.execute("UPDATE games SET status = 'withdrawn' WHERE id = ?", (game,))
    await db.execute("DELETE FROM waits WHERE game = ?", (game,))


async def seat(db: Connection, game: int, place: Seat) -> None:
    """Add a person to a side, or change their standing on it."""
    await db.execute(
        "INSERT INTO players VALUES (?, ?, ?, ?)"
        " ON CONFLICT DO UPDATE SET standing = excluded.standing",
        (game, place.user, place.side, place.standing),
    )


async def drop_requests(db: Connection, game: int, user: int) -> None:
    """Forget that a person has asked to join."""
    await db.execute(
        "DELETE FROM players WHERE game = ? AND user = ? AND standing = 'asked'", (game, user)
    )
