"""Copies of the database, which can be made while it is in use."""

import os
import sqlite3
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass
from datetime import date
from pathlib import Path

from bot.store import schema
from campaign.refusal import Refused

#: A note that every backup has. Whoever opens one has restored it, and must change its seeds.
RESTORED = "restored"
#: The endings of the files that a database in use is made of.
PARTS = ("", "-wal", "-shm")


@dataclass(frozen=True)
class Shelf:
    """Where a database's automatic backups go, and how many daily ones are kept."""

    database: Path
    folder: Path
    keep: int = 7

    @classmethod
    def beside(cls, database: Path) -> "Shelf":
        return cls(database, database.parent / "backups")

    @property
    def dailies(self) -> list[Path]:
        """The oldest first."""
        found = self.folder.glob("*-????-??-??.db")
        return sorted(path for path in found if path.stem[:-11] == self.database.stem)

    def back_up(self, occasion: str) -> Path:
        path = self.folder / f"{self.database.stem}-{occasion}.db"
        back_up(self.database, path)
        return path

    def see_to(self, today: date) -> Path | None:
        """Make the day's backup unless there is one, and only then remove the oldest."""
        if not self.keep or any(path.stem.endswith(str(today)) for path in self.dailies):
            return None
        made = self.back_up(str(today))
        for old in [path for path in self.dailies if path != made][: 1 - self.keep or None]:
            old.unlink()
        return made


@contextmanager
def looking_at(path: Path) -> Iterator[sqlite3.Connection]:
    """Open a database of Sitrep's to be read, even while the bot is using it."""
    if not path.is_file():
        raise Refused(f"There is no database at {path}.", "Check the path, or SITREP_DB.")
    try:
        with closing(sqlite3.connect(path, isolation_level=None)) as connection:
            connection.execute("PRAGMA query_only = ON")
            if not schema.version(connection, path):
                raise Refused(f"{path} is empty.", "Check the path, or SITREP_DB.")
            yield connection
    except sqlite3.Error as error:
        raise Refused(
            f"{path} cannot be read: {error}.", "Check that it is the right file."
        ) from error


@contextmanager
def making(path: Path) -> Iterator[sqlite3.Connection]:
    """Write a new database that only its owner can read. It appears whole or not at all."""
    part = path.with_name(f"{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        part.unlink(missing_ok=True)
        os.close(os.open(part, os.O_CREAT | os.O_WRONLY, 0o600))
        try:
            with closing(sqlite3.connect(part, isolation_level=None)) as connection:
                yield connection
            part.replace(path)
        finally:
            part.unlink(missing_ok=True)
    except (OSError, sqlite3.OperationalError) as error:
        cause = getattr(error, "strerror", None) or error
        raise Refused(
            f"{path} cannot be written: {cause}.", "Check the folder and its free space."
        ) from error


def back_up(source: Path, target: Path) -> None:
    """Copy a database as it stood at one moment, into a single file."""
    if target.resolve() in (Path(f"{source.resolve()}{end}") for end in (*PARTS, "-lock")):
        raise Refused(f"{target} is part of the database itself.", "Name another file.")
    with looking_at(source) as original, making(target) as copy:
        original.backup(copy)
        copy.execute("PRAGMA journal_mode = DELETE")
        copy.execute("INSERT OR REPLACE INTO notes VALUES (?, '')", (RESTORED,))


def damage(connection: sqlite3.Connection) -> str | None:
    """Return the first thing that is wrong with a database's file, if anything is."""
    [(verdict,)] = connection.execute("PRAGMA quick_check(1)")
    return None if verdict == "ok" else " ".join(verdict.split())
