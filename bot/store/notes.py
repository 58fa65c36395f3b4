"""Small things that the bot remembers about itself."""

from aiosqlite import Connection


async def read(db: Connection, name: str) -> str | None:
    """Return a note, if there is one."""
    rows = await db.execute_fetchall("SELECT value FROM notes WHERE name = ?", (name,))
    return next((str(value) for (value,) in rows), None)


async def write(db: Connection, name: str, value: str) -> None:
    """Keep a note, in place of any of the same name."""
    await db.execute("INSERT OR REPLACE INTO notes VALUES (?, ?)", (name, value))


async def take(db: Connection, name: str) -> bool:
    """Remove a note, and return whether it was there."""
    return bool(await db.execute_fetchall("DELETE FROM notes WHERE name = ? RETURNING 1", (name,)))
