"""The connection, its transactions and its migrations."""

import asyncio
import sqlite3
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib import resources
from pathlib import Path

import aiosqlite
from aiosqlite import Connection

from campaign.refusal import Refused

_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON")


class Database:
    """One connection behind one lock. Without it, tasks would commit each other's writes."""

    def __init__(self, connection: Connection) -> None:
        self._connection = connection
        self._lock = asyncio.Lock()

    @asynccontextmanager
    async def writing(self) -> AsyncIterator[Connection]:
        """Save everything done inside, or none of it."""
        async with self._transaction("BEGIN IMMEDIATE"):
            yield self._connection

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[Connection]:
        """Read one consistent state."""
        async with self._transaction("BEGIN"):
            yield self._connection

    @asynccontextmanager
    async def _transaction(self, begin: str) -> AsyncIterator[None]:
        async with self._lock:
            try:
                await self._connection.execute(begin)
                yield
                await self._connection.commit()
            except BaseException:
                await asyncio.shield(self._connection.rollback())
                raise


@asynccontextmanager
async def open_database(path: Path) -> AsyncIterator[Database]:
    """Open a database, creating it or bringing it up to date as need be."""
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        path.open("ab").close()  # Fails here, with a plainer reason than SQLite would give.
        connection = await aiosqlite.connect(path, isolation_level=None)
    except (OSError, sqlite3.Error) as error:
        raise _unusable(path, error) from error
    try:
        await _prepare(connection, path)
        yield Database(connection)
    finally:
        await connection.close()


def migrations() -> list[str]:
    """Return the scripts that build the schema. A database's version is how many it has had."""
    files = (resources.files(__package__) / "migrations").iterdir()
    scripts = sorted((file for file in files if file.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


async def _prepare(connection: Connection, path: Path) -> None:
    scripts = migrations()
    try:
        [(version,)] = await connection.execute_fetchall("PRAGMA user_version")
        if version > len(scripts):
            raise Refused(f"{path} was written by a newer Sitrep.", "Upgrade Sitrep to open it.")
        for pragma in _PRAGMAS:
            await connection.execute_fetchall(f"PRAGMA {pragma}")
        for number, script in enumerate(scripts[version:], version + 1):
            await connection.executescript(
                f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;"
            )
    except sqlite3.Error as error:
        raise _unusable(path, error) from error


def _unusable(path: Path, error: Exception) -> Refused:
    return Refused(
        f"{path} cannot be used as the database: {error}.",
        "Set SITREP_DB to a file that Sitrep may write.",
    )
