"""Every state that a game has been in, and what led to each."""

import zlib
from dataclasses import astuple, dataclass
from typing import Literal

from aiosqlite import Connection


@dataclass(frozen=True)
class Cause:
    """Why there is a revision."""

    #: A `setting` is a standing order or the pace. A `ruling` is a referee's, or a deadline's.
    kind: Literal["start", "order", "setting", "ruling", "undo"]
    side: int | None = None
    #: The order can be taken back without the other side's consent. Of an undo: it took back
    #: nothing but its own side's order, so what others had done since still stands.
    free: bool = False
    #: The revision that an undo went back to.
    restores: int | None = None


async def keep(db: Connection, game: int, revision: int, data: bytes, cause: Cause) -> None:
    """Save a snapshot."""
    await db.execute(
        "INSERT INTO snapshots VALUES (?, ?, ?, ?, ?, ?, ?)",
        (game, revision, zlib.compress(data), *astuple(cause)),
    )


async def amend_start(db: Connection, game: int, data: bytes) -> None:
    """Replace the snapshot of a game that has yet to begin."""
    query = "UPDATE snapshots SET data = ? WHERE game = ? AND revision = 0"
    await db.execute(query, (zlib.compress(data), game))


async def snapshot(db: Connection, game: int, revision: int) -> bytes:
    """Return a game as it was at a revision."""
    [(data,)] = await db.execute_fetchall(
        "SELECT data FROM snapshots WHERE game = ? AND revision = ?", (game, revision)
    )
    try:
        return zlib.decompress(data)
    except (zlib.error, TypeError):
        return b""  # Which is no game, and is refused as any other damage is.


async def author(db: Connection, game: int, revision: int) -> int | None:
    """Return the side whose order made a revision, if an order did."""
    query = "SELECT side FROM snapshots WHERE game = ? AND revision = ? AND kind = 'order'"
    return next((side for (side,) in await db.execute_fetchall(query, (game, revision))), None)


async def prune(db: Connection, game: int, last: int) -> None:
    """Drop what only undo could need, now that a game is over. Unsent posts keep their boards."""
    await db.execute(
        "UPDATE snapshots SET data = x'' WHERE game = :game AND revision < :last"
        " AND revision NOT IN (SELECT revision FROM outbox WHERE game = :game AND NOT sent)",
        {"game": game, "last": last},
    )
    await db.execute("DELETE FROM drafts WHERE game = ?", (game,))


async def line_of_play(db: Connection, game: int) -> list[tuple[int, Cause]]:
    """Return the orders and rulings that stand, with their revisions, the newest first."""
    rows = await db.execute_fetchall(
        "SELECT revision, kind, side, free, restores FROM snapshots"
        " WHERE game = ? AND kind IN ('order', 'ruling', 'undo') ORDER BY revision DESC",
        (game,),
    )
    line = []
    # The newest revision that still stands: of one side, or under None of anyone.
    newest: dict[int | None, int] = {}
    for revision, kind, side, free, restores in rows:
        whose = None if kind == "undo" and not free else side
        if any(revision > newest.get(undoer, revision) for undoer in (None, whose)):
            continue
        if kind == "undo":
            newest[whose] = restores
        else:
            line.append((revision, Cause(kind, side, bool(free))))
    return line


async def last_order(db: Connection, game: int, side: int | None) -> int:
    """Return the revision of a side's last order or undo, or 0 if it has given none."""
    [(revision,)] = await db.execute_fetchall(
        "SELECT max(revision) FROM snapshots"
        " WHERE game = ? AND side = ? AND kind IN ('order', 'undo')",
        (game, side),
    )
    return int(revision or 0)
