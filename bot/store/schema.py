"""The migrations that build the schema. A database's version is how many it has had."""

import sqlite3
from importlib import resources
from pathlib import Path

from campaign.refusal import Refused


def migrations() -> list[str]:
    """Return the scripts, in order."""
    files = (resources.files(__package__) / "migrations").iterdir()
    scripts = sorted((file for file in files if file.name.endswith(".sql")), key=lambda f: f.name)
    return [script.read_text(encoding="utf-8") for script in scripts]


def version(connection: sqlite3.Connection, path: Path) -> int:
    """Return a database's version, or refuse one that this Sitrep must not touch."""
    [(found,)] = connection.execute("PRAGMA user_version")
    if found > len(migrations()):
        raise Refused(f"{path} was written by a newer Sitrep.", "Upgrade Sitrep to open it.")
    if not found and connection.execute("SELECT 1 FROM sqlite_master").fetchone():
        raise Refused(f"{path} is some other program's database.", "Name one of Sitrep's.")
    return int(found)


def migrate(connection: sqlite3.Connection, path: Path) -> None:
    """Bring a database up to date. A migration that fails leaves no trace."""
    done = version(connection, path)
    for number, script in enumerate(migrations()[done:], done + 1):
        connection.executescript(
            f"BEGIN IMMEDIATE; {script}; PRAGMA user_version = {number}; COMMIT;"
        )
