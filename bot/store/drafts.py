"""Orders that are half made, kept so that a panel survives a restart."""

import json
from collections.abc import Sequence

from aiosqlite import Connection

from campaign.referee.menu import Draft


async def load(db: Connection, game: int, decision: str, user: int) -> Draft:
    """Return a player's answers so far."""
    rows = await db.execute_fetchall(
        "SELECT answers FROM drafts WHERE game = ? AND decision = ? AND user = ?",
        (game, decision, user),
    )
    return next((json.loads(answers) for (answers,) in rows), {})


async def save(db: Connection, game: int, decision: str, user: int, draft: Draft) -> None:
    """Replace a player's answers so far."""
    await db.execute(
        "INSERT OR REPLACE INTO drafts VALUES (?, ?, ?, ?)",
        (game, decision, user, json.dumps(dict(draft))),
    )


async def discard(db: Connection, game: int, decision: str, users: Sequence[int]) -> None:
    """Drop a side's drafts for a decision that it has made."""
    await db.executemany(
        "DELETE FROM drafts WHERE game = ? AND decision = ? AND user = ?",
        [(game, decision, user) for user in users],
    )
