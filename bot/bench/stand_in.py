"""Enough of Discord, on this machine, for the real bot to be run against it."""

import asyncio
import json
import re
import socket
import time
from collections import defaultdict
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager
from typing import Any, TypeVar

from aiohttp import web

from bot.bench import payloads
from bot.bench.exchange import Exchange
from bot.bench.faults import Fault, Request, Route
from bot.bench.gateway import Gateway
from bot.bench.payloads import BOT, Json, Message

TOKEN = "stand-in"

_Found = TypeVar("_Found")
_Answer = tuple[int, object]
_Handler = Callable[[Request, web.Request], _Answer]

_LONGEST_CONTENT, _LONGEST_NONCE = 2000, 25
_LARGEST_REQUEST = 25 * 2**20
#: The seconds for which a nonce is remembered. Discord says only "a few minutes".
_NONCE_WINDOW = 120


class StandIn:
    """Every server and channel exists. A person's direct messages have that person's id."""

    def __init__(self, *, recording: bool = True) -> None:
        self.url = ""
        self.gateway = Gateway(self._announce)
        self.commands: list[Json] = []
        #: Every request, if it is recording. If not, files are kept by name alone.
        self.requests: list[Request] = []
        #: What people have attached to commands, by id.
        self.uploads: dict[int, bytes] = {}
        self._recording = recording
        self._messages: defaultdict[int, list[Message]] = defaultdict(list)
        self._exchanges: dict[int, Exchange] = {}
        self._nonces: dict[str, Message] = {}
        self._faults: list[Fault] = []
        self._changed = asyncio.Event()

    def posts(self, channel: int) -> list[Message]:
        """Return what the bot has sent to a channel, apart from its replies."""
        return [message for message in self._messages[channel] if not message.is_reply]

    def history(self, channel: int) -> list[Message]:
        """Return all that an onlooker sees in a channel."""
        return list(self._messages[channel])

    def delete(self, message: Message) -> None:
        self._messages[message.channel].remove(message)

    def expire_nonces(self, channel: int) -> None:
        self._nonces = {n: first for n, first in self._nonces.items() if first.channel != channel}

    def fail(self, route: Route, status: int = 500, code: int = 0, **terms: Any) -> Fault:
        """Fail some requests from now on. `Fault` lists the terms."""
        self._faults.append(Fault(route, status, code, **terms))
        return self._faults[-1]

    def mend(self) -> None:
        """Clear every fault."""
        while self._faults:
            self._faults.pop().clear()

    async def until(self, found: Callable[[], _Found | None], patience: float = 60) -> _Found:
        """Wait for something to be true, looking again whenever the bot does anything."""
        async with asyncio.timeout(patience):
            while not (result := found()):
                await self._changed.wait()
        return result

    async def interact(self, exchange: Exchange, payload: Json) -> None:
        """Send the bot an interaction."""
        self._exchanges[exchange.id] = exchange
        ids = {"id": str(exchange.id), "token": str(exchange.id), "application_id": str(BOT)}
        await self.gateway.dispatch("INTERACTION_CREATE", payload | ids)

    def give_up(self) -> None:
        """Stop waiting for replies, because the bot has stopped."""
        for exchange in self._exchanges.values():
            exchange.settled.set()
        self._announce()

    def application(self) -> web.Application:
        app = web.Application(client_max_size=_LARGEST_REQUEST)
        app.router.add_get("/gateway", self.gateway.serve)
        app.router.add_get("/uploads/{id}", self._upload)
        gateway = {"url": self.gateway.url, "shards": 1, "session_start_limit": {}}
        routes: list[tuple[str, str, Route, _Handler]] = [
            ("GET", "users/@me", "login", lambda *_: (200, payloads.user(BOT))),
            ("GET", "oauth2/applications/@me", "login", lambda *_: (200, payloads.application())),
            ("GET", "gateway/bot", "login", lambda *_: (200, gateway)),
            ("*", "applications/{bot}/commands", "commands", self._commands),
            ("POST", "channels/{channel}/messages", "post", self._post),
            ("POST", "users/@me/channels", "inbox", _inbox),
            ("POST", "interactions/{id}/{token}/callback", "callback", self._callback),
            ("PATCH", "webhooks/{bot}/{token}/messages/@original", "edit", self._edit),
            ("POST", "webhooks/{bot}/{token}", "follow-up", self._follow_up),
        ]
        for method, path, route, handler in routes:
            app.router.add_route(method, f"/api/{path}", self._serving(route, handler))
        return app

    def _announce(self) -> None:
        self._changed.set()
        self._changed = asyncio.Event()

    def _serving(self, route: Route, handler: _Handler) -> Callable[[web.Request], Any]:
        async def serve(raw: web.Request) -> web.Response:
            signed = raw.headers.get("Authorization") == f"Bot {TOKEN}"
            if not signed and "token" not in raw.match_info:
                return _response(*_error(401, 0))
            try:
                request = await self._read(route, raw)
            except ConnectionError:  # The bot died while it was sending.
                return _response(*_error(400, 50109))
            try:
                request.status, body = await self._answer(request, raw, handler)
            finally:
                self._announce()
            return _response(request.status or 500, body)

        return serve

    async def _read(self, route: Route, raw: web.Request) -> Request:
        body, files = await _contents(raw)
        if "token" in raw.match_info:
            channel: int | None = self._exchange(raw).channel
        else:
            channel = int(raw.match_info.get("channel") or body.get("recipient_id", 0)) or None
        files = files if self._recording else dict.fromkeys(files, b"")
        request = Request(route, channel, body, files, time.monotonic())
        if self._recording:
            self.requests.append(request)
        return request

    async def _answer(self, request: Request, raw: web.Request, handler: _Handler) -> _Answer:
        fault = next((fault for fault in self._faults if fault.strikes(request)), None)
        if fault is None:
            return _error(400, 50035) if _too_long(request.body) else handler(request, raw)
        fault.hits += 1
        answer = handler(request, raw) if fault.after_effect else None
        if fault.how == "refuse":
            limit = {"retry_after": fault.retry_after, "global": fault.everywhere}
            return _error(fault.status, fault.code, **limit)
        if fault.how != "drop":
            self._announce()
            await fault.cleared.wait()
        if fault.how == "delay":
            return answer or handler(request, raw)
        if raw.transport:
            raw.transport.abort()
        return 0, None

    def _commands(self, request: Request, raw: web.Request) -> _Answer:
        if raw.method == "PUT":
            self.commands = request.body["items"]
        ids = {"id": "1", "application_id": str(BOT)}
        return 200, [{"name": c["name"], "description": "", **ids} for c in self.commands]

    def _post(self, request: Request, raw: web.Request) -> _Answer:
        nonce = request.body.get("nonce")
        first = self._nonces.get(nonce) if nonce and request.body.get("enforce_nonce") else None
        if first and request.at - first.at < _NONCE_WINDOW:
            return 200, first.json()
        message = Message(request.channel or 0, nonce=nonce)
        message.write(request.body, request.files)
        if nonce:
            self._nonces[nonce] = message
        return 200, self._shown(message).json()

    def _callback(self, request: Request, raw: web.Request) -> _Answer:
        exchange = self._exchange(raw)
        if exchange.acknowledged_in is not None:
            return _error(400, 40060)
        if message := exchange.acknowledge(request.body, request.files):
            self._shown(message)
        return 200, {"interaction": {"id": str(exchange.id)}}

    def _edit(self, request: Request, raw: web.Request) -> _Answer:
        exchange = self._exchange(raw)
        exchange.edit(request.body, request.files)
        return (200, exchange.original.json()) if exchange.original else _error(404, 10015)

    def _follow_up(self, request: Request, raw: web.Request) -> _Answer:
        exchange = self._exchange(raw)
        if exchange.acknowledged_in is None:
            return _error(404, 10015)
        return 200, self._shown(exchange.follow_up(request.body, request.files)).json()

    async def _upload(self, raw: web.Request) -> web.Response:
        return web.Response(body=self.uploads[int(raw.match_info["id"])])

    def _exchange(self, raw: web.Request) -> Exchange:
        return self._exchanges[int(raw.match_info["token"])]

    def _shown(self, message: Message) -> Message:
        if not message.private:
            self._messages[message.channel].append(message)
        return message


@asynccontextmanager
async def open_stand_in(*, recording: bool = True) -> AsyncIterator[StandIn]:
    """Serve a stand-in on a free port of the loopback address."""
    discord = StandIn(recording=recording)
    with socket.create_server(("127.0.0.1", 0)) as listener:
        address = f"127.0.0.1:{listener.getsockname()[1]}"
        discord.url, discord.gateway.url = f"http://{address}", f"ws://{address}/gateway"
        runner = web.AppRunner(discord.application(), access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            await web.SockSite(runner, listener).start()
            yield discord
        finally:
            discord.mend()
            await runner.cleanup()


async def _contents(raw: web.Request) -> tuple[Json, dict[str, bytes]]:
    """Return a request's JSON and its files. A list is returned under `items`."""
    files, text = {}, await raw.read()
    if boundary := raw.headers.get("Content-Type", "").partition("boundary=")[2]:
        for part in text.split(f"--{boundary}".encode())[1:-1]:
            head, _, data = part.removesuffix(b"\r\n").partition(b"\r\n\r\n")
            if named := re.search(r'filename="(.*)"', head.decode()):
                files[named[1]] = data
            else:
                text = data
    body = json.loads(text or b"{}")
    return body if isinstance(body, dict) else {"items": body}, files


def _too_long(body: Json) -> bool:
    content = (body.get("data") or body).get("content") or ""
    return len(content) > _LONGEST_CONTENT or len(body.get("nonce", "")) > _LONGEST_NONCE


def _inbox(request: Request, raw: web.Request) -> _Answer:
    person = request.channel or 0
    return 200, {"id": str(person), "type": 1, "recipients": [payloads.user(person)]}


def _error(status: int, code: int, **more: object) -> _Answer:
    return status, {"message": f"Error {code or status}", "code": code, **more}


def _response(status: int, body: object) -> web.Response:
    """Clients want this exact type, and take a 429 that has no `Via` for a ban."""
    headers = {"Content-Type": "application/json", "Via": "1.1 google"}
    return web.Response(body=json.dumps(body).encode(), status=status, headers=headers)
