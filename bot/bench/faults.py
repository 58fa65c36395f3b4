"""Ways for the stand-in to fail a request."""

import asyncio
import math
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Literal

from bot.bench.payloads import Json

#: A `post` goes to a channel, and an `inbox` is opened for direct messages. A `callback`
#: acknowledges an interaction, and an `edit` or a `follow-up` answers it.
Route = Literal["login", "commands", "post", "inbox", "callback", "edit", "follow-up"]


@dataclass
class Request:
    """One request of the bot's."""

    route: Route
    #: The channel that it bears on, if any.
    channel: int | None
    body: Json
    files: dict[str, bytes]
    #: When it arrived, by `time.monotonic`.
    at: float
    #: The status of its answer, or 0 if it has had none.
    status: int = 0


@dataclass(eq=False)
class Fault:
    """What happens to some requests in place of their answer."""

    route: Route
    status: int = 500
    #: Discord's own code for the error.
    code: int = 0
    #: Without one, it strikes in every channel.
    channel: int | None = None
    times: float = math.inf
    only_if: Callable[[Request], object] = lambda _: True
    #: To `drop` is to cut the connection. To `hang` is to wait until cleared, and then drop. To
    #: `delay` is to wait until cleared, and then give the usual answer.
    how: Literal["refuse", "drop", "hang", "delay"] = "refuse"
    #: The request takes effect, and only its answer is lost.
    after_effect: bool = False
    #: The seconds that a 429 asks the bot to wait, and whether that goes for every route.
    retry_after: float = 0.05
    everywhere: bool = False
    hits: int = 0
    cleared: asyncio.Event = field(default_factory=asyncio.Event)

    def strikes(self, request: Request) -> bool:
        return (
            self.route == request.route
            and self.channel in (None, request.channel)
            and self.hits < self.times
            and not self.cleared.is_set()
            and bool(self.only_if(request))
        )

    def clear(self) -> None:
        self.cleared.set()
