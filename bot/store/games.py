"""Games, their players and their snapshots."""

import json
import zlib
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from aiosqlite import Connection

Status = Literal["waiting", "running", "over", "withdrawn"]
#: A player who was named as the opponent is `invited` until their first order, and may decline.
#: One who has `asked` to join is not yet a player.
Standing = Literal["playing", "invited", "asked"]


@dataclass(frozen=True)
class Seat:
    """One person's place on one side."""

    user: int
    side: int
    standing: Standing = "playing"


@dataclass(frozen=True)
class SavedGame:
    """A game as it stands in the database."""

    id: int
    channel: int
    status: Status
    revision: int
    seed: bytes
    counters: Mapping[str, int]
    seats: tuple[Seat, ...]

    @property
    def live(self) -> bool:
        return self.status in ("waiting", "running")

    def players(self, side: int) -> list[int]:
        return [s.user for s in self.seats if s.side == side and s.standing != "asked"]

    def sides_of(self, user: int) -> list[int]:
        return [s.side for s in self.seats if s.user == user and s.standing != "asked"]


async def create(db: Connection, guild: int, channel: int, seed: bytes, data: bytes) -> SavedGame:
    """Save a game that has not started, as revision 0."""
    [(game,)] = await db.execute_fetchall(
        "INSERT INTO games (guild, channel, status, revision, seed, counters)"
        " VALUES (?, ?, 'waiting', 0, ?, '{}') RETURNING id",
        (guild, channel, seed),
    )
    await _keep(db, game, 0, data)
    return await by_id(db, game)


async def by_id(db: Connection, game: int) -> SavedGame:
    """Return a game that is known to exist."""
    [(channel, status, revision, seed, counters)] = await db.execute_fetchall(
        "SELECT channel, status, revision, seed, counters FROM games WHERE id = ?", (game,)
    )
    rows = await db.execute_fetchall(
        "SELECT user, side, standing FROM players WHERE game = ? ORDER BY side, rowid", (game,)
    )
    seats = tuple(Seat(*row) for row in rows)
    return SavedGame(game, channel, status, revision, seed, json.loads(counters), seats)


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


async def snapshot(db: Connection, game: int, revision: int) -> bytes:
    """Return a game as it was at a revision."""
    [(data,)] = await db.execute_fetchall(
        "SELECT data FROM snapshots WHERE game = ? AND revision = ?", (game, revision)
    )
    return zlib.decompress(data)


async def advance(
    db: Connection, game: SavedGame, status: Status, data: bytes, counters: Mapping[str, int]
) -> None:
    """Save a game's next revision."""
    await db.execute(
        "UPDATE games SET status = ?, revision = ?, counters = ? WHERE id = ?",
        (status, game.revision + 1, json.dumps(counters), game.id),
    )
    await _keep(db, game.id, game.revision + 1, data)


async def withdraw(db: Connection, game: int) -> None:
    """End a game with no result."""
    await db.execute("UPDATE games SET status = 'withdrawn' WHERE id = ?", (game,))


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


async def _keep(db: Connection, game: int, revision: int, data: bytes) -> None:
    await db.execute(
        "INSERT INTO snapshots VALUES (?, ?, ?)", (game, revision, zlib.compress(data))
    )
