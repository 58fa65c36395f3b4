"""What a host does with the database as a whole: checking it, restoring it, and moving games."""

import sqlite3
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from datetime import datetime
from pathlib import Path

from bot.services.timers import LAST_TICK, TICK
from bot.store import backups, games, moving, notes, outbox, schema, seeds, waits
from bot.store.backups import Shelf
from bot.store.database import Database, claimed, is_in_use, prepare
from campaign.dice.stream import seed_hash
from campaign.refusal import Refused

#: Ids are moved on by this much, as old buttons may carry those of games that a restore has lost.
_LOST_GAMES = 100_000
_MISSED_TICKS = 5
#: A note that every export has.
_ONE_CHANNEL = "one channel"


async def reseed(database: Database, new_seed: Callable[[], bytes]) -> None:
    """Give a new seed to each game that has been restored or moved, and tell its players."""
    async with database.writing() as db:
        restored = await notes.take(db, backups.RESTORED)
        if restored:
            await games.skip_ids(db, _LOST_GAMES)
        for game, status in await games.live(db, seedless=not restored):
            seed = new_seed()
            await seeds.change(db, game, seed)
            how = "restored from a backup, and later orders are lost" if restored else "moved here"
            text = f"This game has been {how}. Its dice have a new seed, whose SHA-256 is"
            await outbox.add(db, game, "note", text=f"{text} {seed_hash(seed)}")
            if status == "running":
                await outbox.add(db, game, "report", pings=await waits.renew_for_all(db, game))


def pulse(database: Path) -> tuple[bool, str]:
    """Return whether the bot is at work. It ticks only while it can write and reach Discord."""
    if not (database.exists() and is_in_use(database)):
        return False, "Sitrep is not running on this database."
    with backups.looking_at(database) as connection:
        last = connection.execute("SELECT value FROM notes WHERE name = ?", (LAST_TICK,)).fetchone()
    if not last or time.time() - float(last[0]) > _MISSED_TICKS * TICK:
        return False, "Sitrep is stuck, or cut off from Discord. See its log."
    return True, "Sitrep is running."


def restore(backup: Path, database: Path) -> Path | None:
    """Put a backup in a database's place. Return where the one that was there has been put."""
    with backups.looking_at(backup) as connection:
        if damage := backups.damage(connection):
            raise Refused(f"{backup} is damaged: {damage}.", "Restore an earlier backup.")
        if connection.execute("SELECT 1 FROM notes WHERE name = ?", (_ONE_CHANNEL,)).fetchone():
            raise Refused(f"{backup} is one channel's games, not a backup.", "Use sitrep import.")
    if database.exists() and backup.samefile(database):
        raise Refused(f"{backup} is the database itself.", "Name a backup.")
    with claimed(database):
        incoming = database.with_name(f"{database.name}.incoming")
        backups.back_up(backup, incoming)
        aside = database.with_name(f"{database.stem}-replaced-{datetime.now():%Y%m%d-%H%M%S}.db")
        # Moved rather than copied, as it may be too damaged to read.
        for ending in backups.PARTS:
            if (file := Path(f"{database}{ending}")).exists():
                file.replace(f"{aside}{ending}")
        incoming.replace(database)
    return aside if aside.exists() else None


def export_channel(database: Path, channel: int, file: Path) -> int:
    """Write a channel's games, secrets and all, to a database of their own. Return how many."""
    if file.exists():
        raise Refused(f"{file} exists already.", "Name a new file.")
    with backups.looking_at(database) as source, backups.making(file) as target:
        if schema.version(source, database) < len(schema.migrations()):
            raise Refused(f"{database} is from an older Sitrep.", "Start the bot once first.")
        schema.migrate(target, file)
        source.execute("BEGIN")
        target.execute("BEGIN")
        if not (copied := moving.copy_games(source, target, channel, {})):
            fix = "Copy the channel's id in Discord, with Developer Mode on."
            raise Refused(f"Channel {channel} has no games.", fix)
        target.execute("INSERT INTO notes VALUES (?, '')", (_ONE_CHANNEL,))
        target.execute("COMMIT")
    return len(copied)


def import_channel(file: Path, shelf: Shelf, guild: int | None, channel: int | None) -> int:
    """Add the games that were exported to a file, perhaps in another place. Return how many."""
    place = {name: value for name, value in (("guild", guild), ("channel", channel)) if value}
    with copy_of(file) as copy, closing(sqlite3.connect(copy, isolation_level=None)) as source:
        schema.migrate(source, file)
        channels = source.execute("SELECT DISTINCT channel FROM games").fetchall()
        if len(channels) != 1:
            raise Refused(
                f"{file} is not one channel's games.", "For a backup, use sitrep restore."
            )
        with claimed(shelf.database):
            prepare(shelf.database, shelf)
            with closing(sqlite3.connect(shelf.database)) as target, target:
                return len(moving.copy_games(source, target, channels[0][0], place))


@contextmanager
def copy_of(database: Path) -> Iterator[Path]:
    """Make a copy that can be upgraded and read, with no harm to the original."""
    with tempfile.TemporaryDirectory() as folder:
        backups.back_up(database, Path(folder, "copy.db"))
        yield Path(folder, "copy.db")
