"""The real `sitrep run` process, against a stand-in for Discord on this machine."""

import asyncio
import json
import signal

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Loopback

from tests.command_line import COMMAND, environment

BOT = {"id": "42", "username": "Sitrep", "discriminator": "0", "avatar": None, "bot": True}
APPLICATION = {
    **dict.fromkeys(("name", "description", "verify_key"), "Sitrep"),
    **{"id": "42", "icon": None, "bot_public": True, "bot_require_code_grant": False, "owner": BOT},
}


class StandIn:
    """Just enough of Discord for a bot to log in, sync its commands and connect."""

    def __init__(self):
        self.commands = []
        self.identified = asyncio.get_running_loop().create_future()
        self.app = web.Application()
        self.app.router.add_get("/gateway", self._gateway)
        self.app.router.add_route("*", "/api/{path:.*}", self._rest)

    async def _rest(self, request):
        if request.headers["Authorization"] != "Bot right":
            return _json({"message": "401: Unauthorized", "code": 0}, status=401)
        if request.method == "PUT":
            self.commands = await request.json()
            return _json([])
        gateway = {"url": "ws://127.0.0.1:9", "shards": 1, "session_start_limit": {}}
        answers = {"users/@me": BOT, "oauth2/applications/@me": APPLICATION, "gateway/bot": gateway}
        return _json(answers[request.match_info["path"]])

    async def _gateway(self, request):
        socket = web.WebSocketResponse()
        await socket.prepare(request)
        await socket.send_json({"op": 10, "d": {"heartbeat_interval": 40_000}})
        async for message in socket:
            if message.json()["op"] == 2:
                self.identified.set_result(message.json()["d"])
        return socket


def _json(body, status=200):
    return web.Response(
        body=json.dumps(body), status=status, headers={"Content-Type": "application/json"}
    )


@pytest.fixture
async def launch(tmp_path):
    discord, started = StandIn(), []

    async def start(token):
        (tmp_path / ".env").write_text(f"DISCORD_TOKEN={token}\n")
        settings = {
            "DISCORD_API_URL": str(server.make_url("/api")),
            "DISCORD_GATEWAY_URL": str(server.make_url("/gateway").with_scheme("ws")),
        }
        pipes = dict.fromkeys(("stdout", "stderr"), asyncio.subprocess.PIPE)
        process = await asyncio.create_subprocess_exec(
            *COMMAND, "run", cwd=tmp_path, env=environment(**settings), **pipes
        )
        started.append(process)
        return discord, process

    async with Loopback(discord.app) as server:
        yield start
        for process in started:
            if process.returncode is None:
                process.kill()
                await process.wait()


async def test_the_bot_syncs_prints_its_invite_connects_and_stops_cleanly(launch, tmp_path):
    discord, process = await launch("right")
    identity = await asyncio.wait_for(discord.identified, 60)

    process.send_signal(signal.SIGTERM)
    printed, logged = await asyncio.wait_for(process.communicate(), 60)

    assert process.returncode == 0
    assert b"Traceback" not in logged
    assert b"https://discord.com/oauth2/authorize?client_id=42" in printed
    assert (identity["intents"], identity["shard"]) == (1, [0, 1])
    assert {command["name"] for command in discord.commands} == {
        *("battle", "order", "activate", "react", "fire"),
        *("firstaid", "pass", "board", "unit", "help"),
        *("stance", "odds", "games", "notify", "referee", "campaign"),
        *("roll", "rule", "scenario"),
    }
    assert sorted(file.name for file in tmp_path.iterdir()) == [".env", "sitrep.db"]


async def test_a_wrong_token_is_explained(launch):
    _, process = await launch("wrong")

    _, logged = await asyncio.wait_for(process.communicate(), 60)

    assert process.returncode == 2
    assert logged.splitlines()[-1].startswith(b"Discord did not accept DISCORD_TOKEN.")
