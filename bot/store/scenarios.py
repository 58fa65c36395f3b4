"""Each server's library of scenarios."""

import json
from dataclasses import dataclass

from aiosqlite import Connection


@dataclass(frozen=True)
class Entry:
    """What is known of a scenario without reading its file."""

    name: str
    title: str
    summary: str
    system: str
    sides: tuple[str, ...]
    #: Who uploaded it. None if it comes with Sitrep.
    user: int | None = None


async def entries(db: Connection, guild: int) -> list[Entry]:
    """Return a server's scenarios, in the order of their names."""
    rows = await db.execute_fetchall(
        "SELECT name, title, summary, system, sides, user FROM scenarios WHERE guild = ?"
        " ORDER BY name",
        (guild,),
    )
    return [
        Entry(row[0], row[1], row[2], row[3], tuple(json.loads(row[4])), row[5]) for row in rows
    ]


async def file_of(db: Connection, guild: int, name: str) -> bytes:
    """Return a scenario's file, just as it was uploaded."""
    query = "SELECT file FROM scenarios WHERE guild = ? AND name = ?"
    [(file,)] = await db.execute_fetchall(query, (guild, name))
    return bytes(file)


async def keep(db: Connection, guild: int, entry: Entry, file: bytes) -> None:
    """Save a scenario, in place of any of that name."""
    about = (entry.name, entry.user, entry.title, entry.summary, entry.system)
    await db.execute(
        "INSERT OR REPLACE INTO scenarios (guild, name, user, title, summary, system, sides, file)"
        " VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
        (guild, *about, json.dumps(entry.sides), file),
    )


async def delete(db: Connection, guild: int, name: str) -> None:
    """Remove a scenario."""
    await db.execute("DELETE FROM scenarios WHERE guild = ? AND name = ?", (guild, name))
