"""A referee's powers. Every use is posted, and none shows a side's secrets."""

from dataclasses import replace

from aiosqlite import Connection

from bot.services import seats
from bot.services.rescuing import require_referee
from bot.services.sitting import Caller, Sitting, sit
from bot.store import games, outbox
from bot.store.database import Database
from bot.store.revisions import Cause
from campaign.referee import typed
from campaign.referee.menu import Draft
from campaign.referee.typed import Suggestion
from campaign.refusal import Refused


class Refereeing:
    """For a server's managers, and for the umpire that one of them has named."""

    def __init__(self, db: Database) -> None:
        self._db = db

    async def amend(self, caller: Caller, menu: str, draft: Draft) -> str:
        """Make one of the rule system's corrections."""
        async with self._db.writing() as db:
            sitting = await _preside(db, caller)
            events = sitting.referee.instruct(menu, None, draft, sitting.chance)
            await outbox.add(db, sitting.game.id, "note", text="is refereeing.", about=caller.user)
            await sitting.save(db, events, Cause("ruling"))
        return events[0].text

    async def suggest(
        self, menu: str, caller: Caller, given: Draft, key: str, text: str
    ) -> list[Suggestion]:
        """Return the legal ways to finish one option of a correction."""
        async with self._db.reading() as db:
            sitting = await _preside(db, caller)
        return typed.suggest_for(sitting.referee.view(None).menu(menu).page, given, key, text)

    async def replace(self, caller: Caller, side: str, heir: int) -> str:
        """Give a side to another player, or to the computer."""
        async with self._db.writing() as db:
            sitting = await _preside(db, replace(caller, kind="any"))
            chosen = sitting.find_side(side)
            await outbox.add(db, sitting.game.id, "note", text="is refereeing.", about=caller.user)
            leaving = sitting.game.players(chosen)
            return await seats.replace_players(
                db, sitting, chosen, leaving, heir, ", by the referee's ruling"
            )

    async def name_umpire(self, caller: Caller, umpire: int) -> str:
        """Let someone who does not manage the server referee this battle."""
        if not caller.manager:
            raise Refused("Only a server manager can name an umpire.", "Ask one of them.")
        async with self._db.writing() as db:
            sitting = await _preside(db, caller)
            await games.set_umpire(db, sitting.game.id, umpire)
            await sitting.note(db, "is this battle's umpire.", about=umpire)
        return "They can now use /referee here."

    async def call_off(self, caller: Caller) -> bool:
        """Withdraw a battle that never began. Return False if it has."""
        async with self._db.writing() as db:
            sitting = await sit(db, caller)
            if caller.manager and sitting.game.status == "waiting":
                await sitting.withdraw(db, "calls the battle off, as referee.")
                return True
        return False


async def _preside(db: Connection, caller: Caller) -> Sitting:
    sitting = await sit(db, caller)
    require_referee(caller, sitting.game)
    sitting.require_running()
    return sitting
