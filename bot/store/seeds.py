"""Changing a game's seed, so that dice which were seen once are not rolled again."""

import json
from collections.abc import Sequence

from aiosqlite import Connection

from campaign.dice.record import Era
from campaign.dice.stream import seed_hash


async def change(db: Connection, game: int, seed: bytes) -> None:
    """Give a game a new seed, and keep the old one for checking the dice that it gave."""
    await db.execute(
        "INSERT INTO old_seeds SELECT id, nullif(seed, x''), seed_hash, counters FROM games"
        " WHERE id = ?",
        (game,),
    )
    query = "UPDATE games SET seed = ?, seed_hash = ? WHERE id = ?"
    await db.execute(query, (seed, seed_hash(seed), game))


async def earlier(db: Connection, game: int) -> list[Era]:
    """Return the seeds that a game had before its present one, the oldest first."""
    query = "SELECT seed, seed_hash, counters FROM old_seeds WHERE game = ? ORDER BY rowid"
    return [
        Era(seed=seed and seed.hex(), seed_hash=hashed, until=json.loads(counters))
        for seed, hashed, counters in await db.execute_fetchall(query, (game,))
    ]


async def record(db: Connection, game: int, hashed: str, eras: Sequence[Era]) -> None:
    """Give a game that was played elsewhere the hash and the old seeds that it had there."""
    await db.execute("UPDATE games SET seed_hash = ? WHERE id = ?", (hashed, game))
    await db.executemany(
        "INSERT INTO old_seeds VALUES (?, ?, ?, ?)",
        [(game, e.seed and bytes.fromhex(e.seed), e.seed_hash, json.dumps(e.until)) for e in eras],
    )
