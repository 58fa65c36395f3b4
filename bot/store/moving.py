"""Copying a channel's games from one database to another, and erasing a server's data."""

import sqlite3
from collections.abc import Iterator, Mapping
from typing import Any

from aiosqlite import Connection

from campaign.refusal import Refused

#: The tables whose rows belong to a game, each after any that it refers to.
OF_A_GAME = (
    *("players", "snapshots", "events", "draws", "drafts"),
    *("outbox", "proposals", "waits", "reminders", "old_seeds"),
)
OF_A_SERVER = ("games", "rolls", "saved_units", "scenarios")


def copy_games(
    source: sqlite3.Connection,
    target: sqlite3.Connection,
    channel: int,
    place: Mapping[str, int],
) -> list[int]:
    """Copy a channel's games, less any live seed, perhaps to another `place`. Return their ids."""
    ids: dict[int | None, int | None] = {None: None}
    for game in list(_rows(source, "games", "channel", channel)):
        old, live = game.pop("id"), game["status"] != "over"
        game |= {**place, "parent": ids[game["parent"]], "seed": b"" if live else game["seed"]}
        try:
            ids[old] = _insert(target, "games", game)
        except sqlite3.IntegrityError as error:
            fix = "Finish it first, or name another channel."
            raise Refused(
                f"Channel {game['channel']} already has a {game['kind']}.", fix
            ) from error
        for table in OF_A_GAME:
            for row in _rows(source, table, "game", old):
                row.pop("id", None)
                _insert(target, table, row | {"game": ids[old]})
    return [new for new in ids.values() if new]


async def erase(db: Connection, guild: int) -> None:
    """Remove everything that belongs to a server, and overwrite it in the file."""
    await db.execute_fetchall("PRAGMA secure_delete = ON")
    for table in OF_A_SERVER:
        await db.execute(f"DELETE FROM {table} WHERE guild = ?", (guild,))
    await db.execute_fetchall("PRAGMA secure_delete = FAST")


async def holdings(db: Connection, guild: int) -> dict[str, int]:
    """Return how many rows a server has in each table."""
    counts = {}
    for table in OF_A_SERVER:
        query = f"SELECT count(*) FROM {table} WHERE guild = ?"
        [(counts[table],)] = await db.execute_fetchall(query, (guild,))
    return counts


def _rows(db: sqlite3.Connection, table: str, column: str, value: int) -> Iterator[dict[str, Any]]:
    order = "number" if table == "draws" else "rowid"
    found = db.execute(f"SELECT * FROM {table} WHERE {column} = ? ORDER BY {order}", (value,))
    names = [described[0] for described in found.description]
    return (dict(zip(names, row, strict=True)) for row in found)


def _insert(db: sqlite3.Connection, table: str, row: Mapping[str, Any]) -> int | None:
    columns, marks = ", ".join(f'"{name}"' for name in row), ", ".join("?" * len(row))
    return db.execute(
        f"INSERT INTO {table} ({columns}) VALUES ({marks})", [*row.values()]
    ).lastrowid
