"""The host's log. Each line says which interaction and which game it is about."""

import logging
from contextvars import ContextVar

#: Each interaction has a task of its own, and so its own values of these.
interaction: ContextVar[int | None] = ContextVar("interaction", default=None)
game: ContextVar[int | None] = ContextVar("game", default=None)


def set_up(secret: str) -> None:
    """Log to standard error, with a secret struck out of whatever might quote it."""
    handler = logging.StreamHandler()
    handler.setFormatter(_Formatter(secret))
    logging.basicConfig(level=logging.INFO, handlers=[handler])


class _Formatter(logging.Formatter):
    def __init__(self, secret: str) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s%(about)s: %(message)s")
        self._secret = secret

    def format(self, record: logging.LogRecord) -> str:
        ids = ((variable.name, variable.get()) for variable in (interaction, game))
        record.about = "".join(f" {name}={value}" for name, value in ids if value)
        return super().format(record).replace(self._secret, "[token]")
