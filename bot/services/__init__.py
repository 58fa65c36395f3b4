"""What people can ask of Sitrep, whether from Discord or a terminal. Each is one transaction."""

import secrets
from collections.abc import Callable

from bot.services.lobby import Lobby
from bot.services.orders import Orders
from bot.services.posts import Posts
from bot.services.reports import Reports
from bot.store.database import Database


def _new_seed() -> bytes:
    return secrets.token_bytes(32)


class Services:
    """All the services of one database."""

    def __init__(self, db: Database, new_seed: Callable[[], bytes] = _new_seed) -> None:
        self.db = db
        self.lobby = Lobby(db, new_seed)
        self.orders = Orders(db)
        self.reports = Reports(db)
        self.posts = Posts(db)
