"""Automatic backups, and refusing what cannot be backed up or restored."""

import sqlite3
from contextlib import closing
from datetime import date

import pytest

from bot.services import upkeep
from bot.store import backups, moving, schema
from bot.store.backups import Shelf
from bot.store.database import open_database
from campaign import Refused


@pytest.fixture
async def database(tmp_path):
    async with open_database(tmp_path / "sitrep.db"):
        pass
    return tmp_path / "sitrep.db"


def read(path, query):
    with closing(sqlite3.connect(path)) as connection:
        return connection.execute(query).fetchall()


@pytest.mark.parametrize(("keep", "days"), [(3, [3, 4, 5]), (1, [5]), (0, [])])
def test_one_is_made_a_day_and_only_the_oldest_dailies_are_removed(database, keep, days):
    shelf = Shelf(database, database.parent / "backups", keep)
    others = [shelf.back_up("version-1").name, shelf.back_up("test-2027-01-01").name]

    made = [shelf.see_to(date(2027, 1, day)) for day in (1, 2, 3, 4, 5, 5)]

    assert made[-1] is None
    assert {path.name for path in shelf.folder.iterdir()} == {
        *others,
        *(f"sitrep-2027-01-0{day}.db" for day in days),
    }


async def test_one_is_made_before_a_migration_which_does_not_run_without_it(database, monkeypatch):
    shipped = schema.migrations()
    monkeypatch.setattr(schema, "migrations", lambda: [*shipped, "CREATE TABLE more (x)"])
    with pytest.raises(Refused, match="cannot be written"):
        async with open_database(database, Shelf(database, database / "nowhere")):
            pass
    assert read(database, "PRAGMA user_version") == [(len(shipped),)]

    async with open_database(database):
        [backup] = (database.parent / "backups").iterdir()

    assert read(backup, "PRAGMA user_version") == [(len(shipped),)]


@pytest.mark.parametrize("fault", ["missing", "text", "cut short", "foreign", "newer", "itself"])
def test_a_bad_backup_is_refused_and_the_database_is_untouched(database, fault):
    file, before = database.with_name("backup.db"), database.read_bytes()
    if fault in ("text", "cut short"):
        file.write_bytes(b"notes " * 99 if fault == "text" else before[:9000])
    elif fault in ("foreign", "newer"):
        read(file, "CREATE TABLE recipes (x)" if fault == "foreign" else "PRAGMA user_version = 99")

    with pytest.raises(Refused):
        upkeep.restore(database if fault == "itself" else file, database)

    assert database.read_bytes() == before


@pytest.mark.parametrize("name", ["sitrep.db", "sitrep.db-wal"])
def test_a_backup_never_overwrites_the_database(database, name):
    with pytest.raises(Refused, match="the database itself"):
        backups.back_up(database, database.parent / "." / name)


def test_every_table_is_moved_with_its_game_or_erased_with_its_server(database):
    query = "SELECT m.name FROM sqlite_master m, pragma_table_info(m.name) c WHERE c.name = '{}'"
    having = {c: {n for (n,) in read(database, query.format(c))} for c in ("game", "guild")}

    assert having == {"game": set(moving.OF_A_GAME), "guild": set(moving.OF_A_SERVER)}
