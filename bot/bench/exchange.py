"""One interaction, and all that the bot says to it."""

import asyncio
import time
from dataclasses import dataclass, field

from bot.bench import payloads
from bot.bench.payloads import EPHEMERAL, Json, Message

_MESSAGE, _THINKING, _UPDATE, _CHOICES, _FORM = 4, 5, 7, 8, 9


class Unanswered(Exception):
    """The bot stopped before it had replied."""


@dataclass(eq=False)
class Exchange:
    """Its times are in seconds since it was sent, and None for what has not happened."""

    channel: int
    #: The message whose control was used.
    source: Message | None = None
    id: int = field(default_factory=payloads.new_id)
    #: When it was sent, by `time.monotonic`.
    at: float = field(default_factory=time.monotonic)
    acknowledged_in: float | None = None
    answered_in: float | None = None
    original: Message | None = None
    follow_ups: list[Message] = field(default_factory=list)
    #: Autocomplete's values, by their names.
    choices: dict[str, str] = field(default_factory=dict)
    form: Json | None = None
    #: It has been answered, or never will be.
    settled: asyncio.Event = field(default_factory=asyncio.Event)

    @property
    def reply(self) -> Message:
        """The newest message that answers it."""
        message = self.follow_ups[-1] if self.follow_ups else self.original
        if message is None or self.answered_in is None:
            raise Unanswered
        return message

    async def answered(self, patience: float = 60) -> "Exchange":
        async with asyncio.timeout(patience):
            await self.settled.wait()
        if self.answered_in is None:
            raise Unanswered
        return self

    def acknowledge(self, body: Json, files: dict[str, bytes]) -> Message | None:
        """Take the bot's first response. Return the message that it adds, if any."""
        kind, data = body["type"], body.get("data") or {}
        self.acknowledged_in = time.monotonic() - self.at
        self.original = self._new(data) if kind in (_MESSAGE, _THINKING) else self.source
        if kind in (_MESSAGE, _UPDATE):
            self.edit(data, files)
        elif kind == _CHOICES:
            self.choices = {choice["name"]: choice["value"] for choice in data["choices"]}
            self._answer()
        elif kind == _FORM:
            self.form = data
            self._answer()
        return None if self.original is self.source else self.original

    def edit(self, body: Json, files: dict[str, bytes]) -> None:
        if self.original:
            self.original.write(body, files)
            self._answer()

    def follow_up(self, body: Json, files: dict[str, bytes]) -> Message:
        message = self._new(body)
        message.write(body, files)
        self.follow_ups.append(message)
        self._answer()
        return message

    def _new(self, body: Json) -> Message:
        return Message(self.channel, private=bool(body.get("flags", 0) & EPHEMERAL), is_reply=True)

    def _answer(self) -> None:
        if self.answered_in is None:
            self.answered_in = time.monotonic() - self.at
        self.settled.set()
