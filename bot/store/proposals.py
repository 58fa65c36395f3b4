"""What one side has asked for that needs the other's consent. A game has one at a time."""

from dataclasses import astuple, dataclass
from typing import Literal

from aiosqlite import Connection


@dataclass(frozen=True)
class Proposal:
    """An undo, a change of pace, or the end of a campaign."""

    kind: Literal["undo", "pace", "end"]
    side: int
    value: str
    #: The number of the post that made it, which its button carries.
    post: int


async def make(db: Connection, game: int, proposal: Proposal) -> None:
    """Keep a proposal, in place of any other."""
    await db.execute(
        "INSERT OR REPLACE INTO proposals VALUES (?, ?, ?, ?, ?)", (game, *astuple(proposal))
    )


async def pending(db: Connection, game: int) -> Proposal | None:
    """Return the proposal that awaits an answer."""
    query = "SELECT kind, side, value, post FROM proposals WHERE game = ?"
    return next((Proposal(*row) for row in await db.execute_fetchall(query, (game,))), None)


async def drop(db: Connection, game: int, kind: str) -> None:
    """Forget a proposal of some kind, if there is one."""
    await db.execute("DELETE FROM proposals WHERE game = ? AND kind = ?", (game, kind))
