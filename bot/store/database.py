"""The connection and its transactions, and the lock that keeps a second process out."""

import asyncio
import logging
import os
import sqlite3
from collections.abc import AsyncIterator, Iterator
from contextlib import ExitStack, asynccontextmanager, closing, contextmanager
from pathlib import Path

import aiosqlite
from aiosqlite import Connection

from bot.store import schema
from bot.store.backups import Shelf
from campaign.refusal import Refused

log = logging.getLogger(__name__)

#: The first to have RETURNING.
_OLDEST_SQLITE = (3, 35)
_PRAGMAS = ("journal_mode = WAL", "synchronous = FULL", "foreign_keys = ON")
#: The seconds to wait for another program to let go. Everyone else is waiting meanwhile.
_PATIENCE = 1
#: What players are told of the faults that are the host's to mend.
_TROUBLES = {
    sqlite3.SQLITE_FULL: "The disk of Sitrep's host is full",
    sqlite3.SQLITE_IOERR: "The disk of Sitrep's host is full or failing",
    sqlite3.SQLITE_BUSY: "Another program has locked Sitrep's database",
    sqlite3.SQLITE_READONLY: "Sitrep's database cannot be written to",
    sqlite3.SQLITE_CORRUPT: "Sitrep's database is damaged",
}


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
            except BaseException as error:
                await asyncio.shield(self._connection.rollback())
                if trouble := _TROUBLES.get(getattr(error, "sqlite_errorcode", 0) & 0xFF):
                    log.error("%s: %s", trouble, error)
                    fix = "The game is as it was. Try again soon, and tell the host if it goes on."
                    raise Refused(f"{trouble}, so that was not done.", fix) from error
                raise


@asynccontextmanager
async def open_database(path: Path, shelf: Shelf | None = None) -> AsyncIterator[Database]:
    """Open a database, creating it, or backing it up and bringing it up to date, as need be."""
    with ExitStack() as held:
        try:
            held.enter_context(claimed(path))
            await asyncio.to_thread(prepare, path, shelf or Shelf.beside(path))
            connection = await aiosqlite.connect(path, isolation_level=None, timeout=_PATIENCE)
        except (OSError, sqlite3.Error) as error:
            raise _unusable(path, error) from error
        try:
            for pragma in _PRAGMAS:
                await connection.execute_fetchall(f"PRAGMA {pragma}")
            yield Database(connection)
        finally:
            await connection.close()


class InUse(Refused):
    """Another process has the database."""


@contextmanager
def claimed(path: Path) -> Iterator[None]:
    """Keep other processes of Sitrep's off a database. The claim ends with its process."""
    path.parent.mkdir(parents=True, exist_ok=True)
    if path.is_dir():
        raise _unusable(path, "it is a folder")
    with closing(
        sqlite3.connect(f"{path.resolve()}-lock", timeout=0.2, isolation_level=None)
    ) as lock:
        try:
            lock.execute("PRAGMA journal_mode = OFF")
            lock.execute("BEGIN EXCLUSIVE")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            fix = "Stop that one first, or set SITREP_DB to another file."
            raise InUse(f"Another Sitrep is using {path}.", fix) from error
        yield


def is_in_use(path: Path) -> bool:
    """Return whether a process has claimed a database."""
    try:
        with claimed(path):
            return False
    except InUse:
        return True


def prepare(path: Path, shelf: Shelf) -> None:
    """Create a database that has been claimed, or bring it up to date."""
    if sqlite3.sqlite_version_info < _OLDEST_SQLITE:
        raise Refused(
            f"This Python has SQLite {sqlite3.sqlite_version}, which is too old for Sitrep.",
            f"Use one that has {_OLDEST_SQLITE[0]}.{_OLDEST_SQLITE[1]} or later, or use Docker.",
        )
    # This fails with a plainer reason than SQLite would give, and keeps the secrets from others.
    os.close(os.open(path, os.O_CREAT | os.O_RDWR, 0o600))
    with closing(sqlite3.connect(path, isolation_level=None)) as connection:
        version = schema.version(connection, path)
        if 0 < version < len(schema.migrations()):
            log.info("Backed up to %s, before upgrading", shelf.back_up(f"version-{version}"))
        connection.execute(f"PRAGMA {_PRAGMAS[0]}")
        schema.migrate(connection, path)


def _unusable(path: Path, error: object) -> Refused:
    return Refused(
        f"{path} cannot be used as the database: {error}.",
        "Set SITREP_DB to a file that Sitrep may write.",
    )
