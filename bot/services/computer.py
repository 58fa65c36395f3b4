"""The computer's moves. It thinks in another process, so that it holds no one else up."""

import contextlib
import logging
import sqlite3

from bot.services.sitting import Caller, Sitting, sit
from bot.services.worker import Worker
from bot.store import outbox, waits
from bot.store.database import Database
from bot.store.games import COMPUTER
from campaign import registry
from campaign.referee.menu import Draft
from campaign.referee.view import Asked

log = logging.getLogger(__name__)

_STUCK = (
    "The computer could not make its move, and will go on trying. If nothing comes of it, a server "
    "manager can use /referee skip or /referee rewind."
)


class Computer:
    """Plays each side that has been given to it, from that side's view alone."""

    def __init__(self, db: Database, worker: Worker) -> None:
        self._db = db
        self._worker = worker

    async def owed(self) -> list[Caller]:
        """Return the places in which it is the computer's move."""
        async with self._db.reading() as db:
            owed = await waits.on_the_computer(db)
        return [Caller(guild, channel, COMPUTER) for guild, channel, _ in owed]

    async def play(self, watcher: Caller) -> bool:
        """Move until the wait passes to a person. Return whether there may be something to post.

        A failure is no concern of the order that led here, which is saved. The next tick retries.
        """
        try:
            return await self._play(watcher)
        except Exception:
            log.exception("The computer could not move in channel %s", watcher.channel)
            with contextlib.suppress(sqlite3.Error):
                await self._own_up(watcher.channel)
            return True

    async def _own_up(self, channel: int) -> None:
        """Say once that it is stuck, which also lets go the post that was held for its reply."""
        async with self._db.writing() as db:
            for *_, game in await waits.on_the_computer(db, channel):
                last = await outbox.latest(db, game)
                if last is None or last.text != _STUCK:
                    await outbox.add(db, game, "note", text=_STUCK)

    async def _play(self, watcher: Caller) -> bool:
        moved = False
        while sitting := await self._turn(watcher):
            decision = sitting.view.decision
            if decision is None:
                break
            draft = await self._think(sitting, decision)
            events = sitting.referee.answer(decision.id, draft, sitting.chance)
            async with self._db.writing() as db:
                if await sitting.unchanged(db):
                    await sitting.save(db, events, sitting.order(decision.side, events))
            moved = True
        return moved

    async def _turn(self, watcher: Caller) -> Sitting | None:
        async with self._db.reading() as db:
            owed = await waits.on_the_computer(db, watcher.channel)
            if not owed:
                return None
            sitting = await sit(db, Caller(watcher.guild, watcher.channel, COMPUTER, owed[0][2]))
        sitting.present.add(watcher.user)
        return sitting

    async def _think(self, sitting: Sitting, decision: Asked) -> Draft:
        """Return the computer's answer. Should it fail, the default keeps the game going."""
        try:
            return await self._worker.run(_advise, sitting.referee.brief(decision.side))
        except Exception:
            log.exception("The computer could not decide in game %s", sitting.game.id)
            return decision.default


def _advise(brief: bytes) -> Draft:
    return registry.load_game(brief).briefed().advice()
