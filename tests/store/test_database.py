"""Transactions and migrations, on a real file."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from bot.store import games, notes, schema
from bot.store.database import open_database
from campaign import Refused


def pragma(path, name):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(f"PRAGMA {name}").fetchone()[0]


async def test_a_new_database_gets_every_migration_and_its_folder(tmp_path):
    path = tmp_path / "new" / "sitrep.db"

    async with open_database(path) as db, db.reading() as connection:
        settings = [
            await connection.execute_fetchall(f"PRAGMA {name}")
            for name in ("synchronous", "foreign_keys")
        ]

    assert settings == [[(2,)], [(1,)]]
    assert pragma(path, "journal_mode") == "wal"
    assert pragma(path, "user_version") == len(schema.migrations())


async def test_only_the_new_migrations_run_and_a_failed_one_leaves_no_trace(tmp_path, monkeypatch):
    path, shipped = tmp_path / "sitrep.db", schema.migrations()
    async with open_database(path) as db, db.writing() as connection:
        await notes.write(connection, "kept", "yes")
    monkeypatch.setattr(schema, "migrations", lambda: [*shipped, "DELETE FROM notes; nonsense"])
    with pytest.raises(Refused):
        async with open_database(path):
            pass
    monkeypatch.setattr(schema, "migrations", lambda: [*shipped, "CREATE TABLE more (x)"])

    async with open_database(path) as db, db.reading() as connection:
        assert await notes.read(connection, "kept") == "yes"

    assert pragma(path, "user_version") == len(shipped) + 1


async def test_an_old_sqlite_is_refused_before_any_database_is_made(tmp_path, monkeypatch):
    monkeypatch.setattr(sqlite3, "sqlite_version_info", (3, 34, 1))

    with pytest.raises(Refused, match=r"too old.*3\.35 or later"):
        async with open_database(tmp_path / "sitrep.db"):
            pass

    assert not (tmp_path / "sitrep.db").exists()


async def test_a_database_from_a_newer_release_is_refused_untouched(tmp_path):
    path = tmp_path / "sitrep.db"
    pragma_set = sqlite3.connect(path)
    pragma_set.execute("PRAGMA user_version = 999")
    pragma_set.close()
    before = path.read_bytes()

    with pytest.raises(Refused, match="newer Sitrep"):
        async with open_database(path):
            pass

    assert path.read_bytes() == before


@pytest.mark.parametrize("name", ["notes.txt", ".", "notes.txt/sitrep.db"])
async def test_what_cannot_be_a_database_is_refused_with_the_fix(tmp_path, name):
    (tmp_path / "notes.txt").write_text("These are someone's notes. " * 20)

    with pytest.raises(Refused, match="Set SITREP_DB"):
        async with open_database(tmp_path / name):
            pass


async def test_a_cancelled_transaction_is_not_committed_by_the_next(tmp_path):
    async with open_database(tmp_path / "sitrep.db") as db:
        written = asyncio.Event()

        async def write(name, then):
            async with db.writing() as connection:
                await notes.write(connection, name, "x")
                written.set()
                await then

        doomed = asyncio.create_task(write("doomed", asyncio.Future()))
        await written.wait()
        other = asyncio.create_task(write("other", asyncio.sleep(0)))
        doomed.cancel()
        await other

        async with db.reading() as connection:
            assert await notes.read(connection, "doomed") is None
            assert await notes.read(connection, "other") == "x"


async def test_a_battle_from_before_campaigns_goes_on_beside_one(tmp_path, monkeypatch):
    path, shipped = tmp_path / "sitrep.db", schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: shipped[:1])
    async with open_database(path) as db, db.writing() as connection:
        await connection.execute(
            "INSERT INTO games (guild, channel, status, revision, seed, seed_hash, counters)"
            " VALUES (1, 2, 'running', 0, x'00', '', '{}')"
        )
    monkeypatch.undo()

    async with open_database(path) as db, db.writing() as connection:
        await games.create(connection, 1, 2, "campaign", b"", None)
        playing = await games.in_channel(connection, 2, "any")
        with pytest.raises(sqlite3.IntegrityError):
            await games.create(connection, 1, 2, "battle", b"", None)

    assert (playing.id, playing.kind, playing.parent) == (1, "battle", None)
