"""Games and their players."""

import json
from collections.abc import Mapping
from dataclasses import asdict, dataclass, field
from typing import Any, Literal

from aiosqlite import Connection

from campaign.dice.stream import seed_hash

Status = Literal["waiting", "running", "over", "withdrawn"]
Kind = Literal["battle", "campaign"]
#: A player who was named as the opponent is `invited` until their first order, and may decline.
#: One who has `asked` to join is not yet a player, and a `former` one is no longer.
Standing = Literal["playing", "invited", "asked", "former"]

#: The computer, as a player.
COMPUTER = 0

#: A campaign and the battle that is being fought for it have the same players.
_LINKED = (
    "channel = (SELECT channel FROM games WHERE id = :game) AND (id = :game OR status = 'running'"
    " AND (parent = :game OR id = (SELECT parent FROM games WHERE id = :game)))"
)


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
    kind: Kind
    #: The campaign that a battle is fought for, and the deadline that a campaign gives its battles.
    parent: int | None
    battle_deadline: int | None
    channel: int
    status: Status
    revision: int
    seed: bytes = field(repr=False)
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
    db: Connection, guild: int, channel: int, kind: Kind, seed: bytes, deadline: int | None
) -> int:
    """Add a game that has not started, at revision 0, and return its id."""
    deadlines = (deadline, None) if kind == "battle" else (None, deadline)
    [(game,)] = await db.execute_fetchall(
        "INSERT INTO games (guild, channel, kind, seed, seed_hash, deadline, battle_deadline,"
        " status, revision, counters) VALUES (?, ?, ?, ?, ?, ?, ?, 'waiting', 0, '{}')"
        " RETURNING id",
        (guild, channel, kind, seed, seed_hash(seed), *deadlines),
    )
    return int(game)


async def adopt(db: Connection, campaign: int, battle: int) -> None:
    """Make a battle a campaign's, with that campaign's players."""
    await db.execute("UPDATE games SET parent = ? WHERE id = ?", (campaign, battle))
    await db.execute(
        "INSERT INTO players SELECT ?, user, side, replace(standing, 'invited', 'playing')"
        " FROM players WHERE game = ? ORDER BY rowid",
        (battle, campaign),
    )


async def by_id(db: Connection, game: int) -> SavedGame:
    """Return a game that is known to exist."""
    [row] = await db.execute_fetchall(
        "SELECT id, kind, parent, battle_deadline, channel, status, revision, seed, seed_hash,"
        " deadline, paused, umpire, counters, misses FROM games WHERE id = ?",
        (game,),
    )
    seats = await db.execute_fetchall(
        "SELECT user, side, standing FROM players WHERE game = ? ORDER BY side, rowid", (game,)
    )
    *columns, counters, misses = row
    missed = {int(side): count for side, count in json.loads(misses).items()}
    values: list[Any] = [*columns, json.loads(counters), missed, tuple(Seat(*s) for s in seats)]
    return SavedGame(*values)


async def in_channel(
    db: Connection,
    channel: int,
    kind: Kind | Literal["any"],
    game: int | None = None,
    user: int | None = None,
) -> SavedGame | None:
    """Return the game with this id if it belongs to the channel, or else the one that is meant.

    That is the newest of its kind. Among live games, the user's own come first, and then a battle.
    """
    rows = await db.execute_fetchall(
        "SELECT id FROM games WHERE channel = :channel"
        " AND (id = :game OR :game IS NULL AND status != 'withdrawn' AND :kind IN (kind, 'any'))"
        " ORDER BY status = 'over', status != 'over' AND id NOT IN (SELECT game FROM players"
        "  WHERE game = id AND user = :user AND standing IN ('playing', 'invited')),"
        " status != 'over' AND kind = 'campaign', id DESC LIMIT 1",
        {"channel": channel, "kind": kind, "game": game, "user": user},
    )
    return next(iter([await by_id(db, found) for (found,) in rows]), None)


async def running_in(db: Connection, guild: int) -> list[int]:
    """Return the channels of a server's running battles, newest first, less campaigns'."""
    rows = await db.execute_fetchall(
        "SELECT channel FROM games WHERE guild = ? AND kind = 'battle' AND status = 'running'"
        " AND parent IS NULL ORDER BY id DESC",
        (guild,),
    )
    return [channel for (channel,) in rows]


async def played_by(db: Connection, guild: int, user: int) -> list[int]:
    """Return the games that someone is playing in a server."""
    rows = await db.execute_fetchall(
        "SELECT DISTINCT id FROM games JOIN players ON game = id WHERE guild = ? AND user = ?"
        " AND status IN ('waiting', 'running') AND standing IN ('playing', 'invited') ORDER BY id",
        (guild, user),
    )
    return [game for (game,) in rows]


async def finished(db: Connection) -> list[int]:
    """Return every game that has been played to its end."""
    rows = await db.execute_fetchall("SELECT id FROM games WHERE status = 'over' ORDER BY id")
    return [game for (game,) in rows]


async def live(db: Connection, *, seedless: bool) -> list[tuple[int, Status]]:
    """Return the games that are not over, or just those of them that have come with no seed."""
    query = "SELECT id, status FROM games WHERE status IN ('waiting', 'running')"
    rows = await db.execute_fetchall(query + " AND seed = x''" * seedless)
    return [(game, status) for game, status in rows]


async def skip_ids(db: Connection, count: int) -> None:
    """Leave some ids unused."""
    await db.execute("UPDATE sqlite_sequence SET seq = seq + ? WHERE name = 'games'", (count,))


async def advance(
    db: Connection, game: SavedGame, status: Status, counters: Mapping[str, int]
) -> None:
    """Move a game on to its next revision."""
    await db.execute(
        "UPDATE games SET status = ?, revision = ?, counters = ? WHERE id = ?",
        (status, game.revision + 1, json.dumps(counters), game.id),
    )


async def relocate(db: Connection, game: int, channel: int) -> list[int]:
    """Put a game in another channel, with its whole campaign if it has one. Return them all."""
    rows = await db.execute_fetchall(
        "UPDATE games SET channel = :channel WHERE (SELECT coalesce(parent, id) FROM games"
        " WHERE id = :game) IN (id, parent) RETURNING id",
        {"game": game, "channel": channel},
    )
    return [moved for (moved,) in rows]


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


async def abandon(db: Connection, game: int) -> None:
    """Withdraw a game, and any battle that is being fought for it, with their unsent posts."""
    query = "SELECT id FROM games WHERE id = :game OR parent = :game AND status = 'running'"
    for (dropped,) in await db.execute_fetchall(query, {"game": game}):
        await withdraw(db, dropped)
        await db.execute("DELETE FROM outbox WHERE game = ? AND NOT sent", (dropped,))


async def seat(db: Connection, game: int, place: Seat) -> None:
    """Add a person to a side, or change their standing on it."""
    await db.execute(
        f"INSERT INTO players SELECT id, :user, :side, :standing FROM games WHERE {_LINKED}"
        " ON CONFLICT DO UPDATE SET standing = excluded.standing",
        {"game": game, **asdict(place)},
    )


async def drop_requests(db: Connection, game: int, user: int) -> None:
    """Forget that a person has asked to join."""
    await db.execute(
        "DELETE FROM players WHERE user = :user AND standing = 'asked'"
        f" AND game IN (SELECT id FROM games WHERE {_LINKED})",
        {"game": game, "user": user},
    )
