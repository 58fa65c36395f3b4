"""Each channel's numbered rolls, and the units that it has saved for them."""

from dataclasses import astuple, dataclass
from typing import Any, Literal

from aiosqlite import Connection

from campaign import names
from campaign.referee.tray import Rolled

_COLUMNS = "channel, number, guild, user, system, label, secrecy, follows, slot, stamp, result"


@dataclass(frozen=True)
class SavedRoll:
    """A roll, who made it, and who may see it."""

    channel: int
    number: int
    guild: int
    user: int
    system: str
    label: str
    secrecy: Literal["public", "private", "revealed"]
    #: The roll that called for it, and which of that roll's slots it fills.
    follows: int | None
    slot: int | None
    #: Tells it from a roll that had the same number before a restore or an erasure.
    stamp: str
    result: Rolled


async def next_number(db: Connection, channel: int) -> int:
    """Return the number that a channel's next roll will have."""
    query = "SELECT coalesce(max(number), 0) + 1 FROM rolls WHERE channel = ?"
    [(number,)] = await db.execute_fetchall(query, (channel,))
    return int(number)


async def add(db: Connection, roll: SavedRoll) -> None:
    """Keep a roll."""
    row = (*astuple(roll)[:-1], roll.result.model_dump_json())
    await db.execute(f"INSERT INTO rolls ({_COLUMNS}) VALUES ({', '.join('?' * len(row))})", row)


async def latest(db: Connection, channel: int, up_to: int | None, most: int) -> list[SavedRoll]:
    """Return a channel's rolls up to some number, the newest first."""
    rows = await db.execute_fetchall(
        f"SELECT {_COLUMNS} FROM rolls WHERE channel = ? AND number <= coalesce(?, number)"
        " ORDER BY number DESC LIMIT ?",
        (channel, up_to, most),
    )
    kept: list[list[Any]] = [[*row[:-1], Rolled.model_validate_json(row[-1])] for row in rows]
    return [SavedRoll(*row) for row in kept]


async def follow_ups(db: Connection, channel: int, number: int) -> dict[int, int]:
    """Return the numbers of the rolls that have followed one, by slot."""
    query = "SELECT slot, number FROM rolls WHERE channel = ? AND follows = ?"
    return {row[0]: row[1] for row in await db.execute_fetchall(query, (channel, number))}


async def reveal(db: Connection, channel: int, number: int) -> None:
    """Let everyone see a private roll."""
    query = "UPDATE rolls SET secrecy = 'revealed' WHERE channel = ? AND number = ?"
    await db.execute(query, (channel, number))


async def units(db: Connection, channel: int, system: str) -> dict[str, str]:
    """Return the descriptions of a channel's units, by name."""
    rows = await db.execute_fetchall(
        "SELECT name, description FROM saved_units WHERE channel = ? AND system = ?"
        " ORDER BY folded",
        (channel, system),
    )
    return {row[0]: row[1] for row in rows}


async def save_unit(
    db: Connection, guild: int, channel: int, system: str, name: str, description: str
) -> None:
    """Keep a unit, in place of any of that name."""
    await db.execute(
        "INSERT OR REPLACE INTO saved_units (channel, system, folded, guild, name, description)"
        " VALUES (?, ?, ?, ?, ?, ?)",
        (channel, system, names.fold(name), guild, name, description),
    )


async def forget_unit(db: Connection, channel: int, system: str, name: str) -> None:
    """Remove a unit."""
    query = "DELETE FROM saved_units WHERE channel = ? AND system = ? AND folded = ?"
    await db.execute(query, (channel, system, names.fold(name)))
