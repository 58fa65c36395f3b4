"""Checking that a finished battle's dice were the ones promised at its start."""

from itertools import islice

from aiosqlite import Connection

from bot.services.sitting import Caller, referee_at, sit
from bot.store import games, history, seeds
from bot.store.database import Database
from bot.store.games import SavedGame
from campaign.dice.record import DiceRecord
from campaign.refusal import Refused
from campaign.text import strong

_MOST_FAULTS = 5


class Verifying:
    """Records of dice. A running game has none, since its seed would foretell them."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def record(self, caller: Caller) -> DiceRecord:
        """Return the record of a channel's newest battle or campaign."""
        async with self._db.reading() as db:
            game = (await sit(db, caller)).game
            if game.status != "over":
                raise Refused(
                    f"The seed of the dice stays secret until the {game.kind} is over.",
                    f"Check them then, against this hash: {game.seed_hash}",
                )
            return await dice_of(db, game)

    async def records(self) -> list[DiceRecord]:
        """Return the record of every finished battle."""
        async with self._db.reading() as db:
            return [await dice_of(db, await games.by_id(db, n)) for n in await games.finished(db)]


def verdict(record: DiceRecord) -> tuple[bool, list[str]]:
    """Return whether a record is sound, and what to say of it."""
    if faults := list(islice(record.faults(), _MOST_FAULTS)):
        return False, [f"{record.title}: the dice {strong('do not check out')}.", *faults]
    lost, hashes = record.unchecked, [*(era.seed_hash for era in record.earlier), record.seed_hash]
    which = "every die since it was moved" if lost else "every die"
    return True, [
        f"{record.title}: {strong(f'{which} checks out')}, {len(record.dice) - lost} in all.",
        f"The seed's hash is {hashes[0]}. It should be the one in the first post.",
        *(f"It was then restored or moved, and the hash became {later}." for later in hashes[1:]),
    ]


async def dice_of(db: Connection, game: SavedGame) -> DiceRecord:
    """Return the record of a game that is over."""
    return DiceRecord(
        title=(await referee_at(db, game.id, game.revision)).game.title,
        seed_hash=game.seed_hash,
        seed=game.seed.hex(),
        dice=await history.draws(db, game.id),
        earlier=await seeds.earlier(db, game.id),
    )
