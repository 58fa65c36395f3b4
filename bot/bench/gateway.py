"""The stand-in's gateway: one session at a time, which can be cut and resumed."""

import asyncio
import contextlib
from collections import deque
from collections.abc import Callable

from aiohttp import WSMsgType, web

from bot.bench import payloads
from bot.bench.payloads import Json

_DISPATCH, _HEARTBEAT, _IDENTIFY, _RESUME, _INVALID, _HELLO, _HEARD = 0, 1, 2, 6, 9, 10, 11
_MOST_REPLAYED = 1000


class Gateway:
    """Events sent while the bot is cut off reach it if it resumes, and not if it begins anew."""

    def __init__(self, changed: Callable[[], None]) -> None:
        self.url = ""
        #: What the bot said of itself as each session began.
        self.identities: list[Json] = []
        self._changed = changed
        self._session: str | None = None
        self._sequence = 0
        self._sent: deque[Json] = deque(maxlen=_MOST_REPLAYED)
        self._socket: web.WebSocketResponse | None = None

    async def dispatch(self, name: str, data: Json) -> None:
        self._sequence += 1
        self._sent.append({"op": _DISPATCH, "t": name, "s": self._sequence, "d": data})
        if self._socket is not None:
            with contextlib.suppress(ConnectionError):
                await self._socket.send_json(self._sent[-1])

    async def cut(self, *, resumable: bool = True) -> None:
        """Close the connection, as Discord does several times a day."""
        socket, self._socket = self._socket, None
        if not resumable:
            self._session = None
        if socket is not None:
            await socket.close(code=4000)

    async def serve(self, request: web.Request) -> web.WebSocketResponse:
        socket = web.WebSocketResponse(compress=False)
        try:
            with contextlib.suppress(ConnectionError):
                await socket.prepare(request)
                await socket.send_json({"op": _HELLO, "d": {"heartbeat_interval": 41_250}})
                async for message in socket:
                    if message.type is WSMsgType.TEXT:
                        await self._hear(socket, message.json())
                        self._changed()
        finally:
            if self._socket is socket:
                self._socket = None
            self._changed()
        return socket

    async def _hear(self, socket: web.WebSocketResponse, said: Json) -> None:
        if said["op"] == _HEARTBEAT:
            await asyncio.sleep(0.05)  # Any sooner, and discord.py takes it for a whole beat late.
            await socket.send_json({"op": _HEARD})
        elif said["op"] == _IDENTIFY:
            await self._begin(socket, said["d"])
        elif said["op"] == _RESUME and said["d"]["session_id"] == self._session:
            await self._resume(socket, said["d"]["seq"])
        elif said["op"] == _RESUME:
            await socket.send_json({"op": _INVALID, "d": False})

    async def _begin(self, socket: web.WebSocketResponse, identity: Json) -> None:
        self._socket, self._session, self._sequence = socket, str(payloads.new_id()), 0
        self._sent.clear()
        session = {"session_id": self._session, "resume_gateway_url": self.url}
        bot = {"user": payloads.user(payloads.BOT), "application": payloads.application()}
        await self.dispatch("READY", {"guilds": [], "shard": identity["shard"], **session, **bot})
        self.identities.append(identity)

    async def _resume(self, socket: web.WebSocketResponse, heard: int) -> None:
        while missed := next((event for event in self._sent if event["s"] > heard), None):
            await socket.send_json(missed)
            heard = missed["s"]
        self._socket = socket
        await self.dispatch("RESUMED", {})
