"""What people can ask of Sitrep, whether from Discord or a terminal. Each is one transaction."""

import secrets
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from pathlib import Path

from bot.services import upkeep
from bot.services.agreements import Agreements
from bot.services.archives import Archives
from bot.services.campaigning import Campaigning
from bot.services.computer import Computer
from bot.services.library import Library
from bot.services.lobby import Lobby
from bot.services.notifying import Notifying
from bot.services.orders import Orders
from bot.services.posts import Posts
from bot.services.refereeing import Refereeing
from bot.services.reports import Reports
from bot.services.rescuing import Rescuing
from bot.services.rolling import Rolling
from bot.services.seats import Seats
from bot.services.timers import Clock, Timers
from bot.services.verifying import Verifying
from bot.services.worker import Worker
from bot.store.backups import Shelf
from bot.store.database import Database, open_database


def _new_seed() -> bytes:
    return secrets.token_bytes(32)


class Services:
    """All the services of one database."""

    def __init__(self, db: Database, new_seed: Callable[[], bytes], clock: Clock) -> None:
        self.db = db
        self.worker = Worker()
        self.computer = Computer(db, self.worker)
        self.lobby = Lobby(db, new_seed)
        self.campaigning = Campaigning(db, self.lobby)
        self.library = Library(db, self.worker, self.lobby.salt)
        self.seats = Seats(db)
        self.orders = Orders(db, self.computer)
        self.agreements = Agreements(db)
        self.refereeing = Refereeing(db)
        self.rescuing = Rescuing(db)
        self.archives = Archives(db, self.worker)
        self.reports = Reports(db)
        self.rolling = Rolling(db, new_seed)
        self.verifying = Verifying(db)
        self.posts = Posts(db, clock)
        self.timers = Timers(db, clock)
        self.notifying = Notifying(db)


@asynccontextmanager
async def open_services(
    path: Path,
    new_seed: Callable[[], bytes] = _new_seed,
    clock: Clock = time.time,
    shelf: Shelf | None = None,
) -> AsyncIterator[Services]:
    """Open a database and its services, and close them cleanly afterwards."""
    async with open_database(path, shelf) as db:
        await upkeep.reseed(db, new_seed)
        services = Services(db, new_seed, clock)
        try:
            yield services
        finally:
            services.worker.close()
