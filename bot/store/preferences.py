"""How each person wants to be reminded, in every server."""

from dataclasses import astuple, dataclass
from typing import Literal

from aiosqlite import Connection

Where = Literal["channel", "dm", "none"]


@dataclass(frozen=True)
class Preferences:
    """The quiet hours are from one hour of the day up to another. Equal hours mean none."""

    hours: int = 24
    where: Where = "channel"
    quiet_from: int = 0
    quiet_until: int = 0
    zone: str = "UTC"


async def load(db: Connection, user: int) -> Preferences:
    """Return a person's preferences."""
    query = "SELECT hours, place, quiet_from, quiet_until, zone FROM preferences WHERE user = ?"
    return next(
        (Preferences(*row) for row in await db.execute_fetchall(query, (user,))), Preferences()
    )


async def save(db: Connection, user: int, chosen: Preferences) -> None:
    """Replace a person's preferences."""
    await db.execute(
        "INSERT OR REPLACE INTO preferences VALUES (?, ?, ?, ?, ?, ?)", (user, *astuple(chosen))
    )
