"""A referee's ways past a fault. None of them needs the game as it stands to be readable."""

from dataclasses import replace

from aiosqlite import Connection

from bot.services.sitting import Caller, Sitting, referee_at, sit
from bot.store import games, moving, outbox, revisions
from bot.store.database import Database
from bot.store.games import SavedGame
from bot.store.revisions import Cause
from campaign.refusal import Refused
from campaign.text import counted, listed, strong

_HOLDINGS = {"games": "game", "rolls": "roll", "saved_units": "saved unit", "scenarios": "scenario"}


class Rescuing:
    """For a server's managers, and in a battle for its umpire."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def rewind(self, caller: Caller) -> str:
        """Take a battle back to before its last order or ruling."""
        async with self._db.writing() as db:
            game = await _live_game(db, caller)
            line = await revisions.line_of_play(db, game.id)
            if not line:
                raise Refused("No order has been given yet.", "/referee abandon drops the battle.")
            revision = line[0][0] - 1
            earlier = await referee_at(db, game.id, revision)
            try:
                sitting = await sit(db, replace(caller, game=game.id))
            except Refused:
                sitting = Sitting(caller, game, await referee_at(db, game.id, revision))
            events = sitting.referee.take_back(earlier, None, sitting.chance, public=True)
            await outbox.add(db, game.id, "note", text="is refereeing.", about=caller.user)
            await sitting.save(db, events, Cause("undo", restores=revision), everyone=True)
        return "The last order is undone. Any dice are rolled afresh."

    async def before_abandoning(self, caller: Caller) -> tuple[int, str]:
        """Return the game that would be dropped, and a question to make sure of it."""
        async with self._db.reading() as db:
            game = await _live_game(db, replace(caller, kind="any"))
        again = " The campaign's battle will begin again." * bool(game.parent)
        return game.id, f"Drop this {game.kind}, with no result?{again} This cannot be undone."

    async def abandon(self, caller: Caller) -> str:
        """Drop a game, so that its channel is free. Return what to tell the channel."""
        async with self._db.writing() as db:
            game = await _live_game(db, caller)
            await games.abandon(db, game.id)
            other = await games.in_channel(db, caller.channel, "campaign")
            if other and other.status == "running":
                await (await sit(db, replace(caller, game=other.id))).see_to_the_battle(db)
        return f"The referee has {strong('abandoned')} the {game.kind}."

    async def before_erasing(self, caller: Caller) -> str:
        _require_manager(caller)
        async with self._db.reading() as db:
            held = await moving.holdings(db, caller.guild)
        things = listed(counted(count, _HOLDINGS[table]) for table, count in held.items())
        return (
            f"Erase {strong('everything')} that Sitrep has of this server, in every channel: "
            f"{things}? Games in progress end. This cannot be undone."
        )

    async def erase(self, caller: Caller) -> str:
        _require_manager(caller)
        async with self._db.writing() as db:
            await moving.erase(db, caller.guild)
        return "It is erased. Posts stay in Discord, and the host's backups last until they expire."


async def _live_game(db: Connection, caller: Caller) -> SavedGame:
    game = await games.in_channel(db, caller.channel, caller.kind, caller.game)
    if game is None or not game.live:
        cause = f"That {game.kind} is over." if game else "No game is being played here."
        raise Refused(cause, "Only one that is being played can be put right.")
    require_referee(caller, game)
    return game


def require_referee(caller: Caller, game: SavedGame) -> None:
    """Refuse anyone but a manager or the game's umpire."""
    if not caller.manager and caller.user != game.umpire:
        raise Refused(
            "Only a server manager or this battle's umpire can referee.",
            "Ask one of them. A manager names an umpire with /referee umpire.",
        )


def _require_manager(caller: Caller) -> None:
    if not caller.manager:
        raise Refused("Only a server manager can erase its data.", "Ask one of them.")
