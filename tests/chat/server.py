"""A Discord server with the real bot in it, on a real SQLite file, and ways to use it."""

import hashlib
from contextlib import AsyncExitStack, asynccontextmanager
from unittest.mock import patch

import discord
import simcord
from discord import ButtonStyle

from bot.chat.client import Sitrep
from bot.services import open_services

#: Simcord fires a timer by the real clock too, and then fails whatever is under way. So the bot's
#: tick is made longer than any test.
TICK = 600


class Server:
    """One channel, a player for each side, and an onlooker."""

    def __init__(self, path, seed):
        self.expects_a_fault = False
        #: What the bot takes the time to be.
        self.now = 1_800_000_000.0
        self._path = path
        self._seed = hashlib.sha256(seed.encode()).digest()
        self._database = AsyncExitStack()

    async def boot(self):
        opened = open_services(self._path, lambda: self._seed, lambda: self.now)
        self.services = await self._database.enter_async_context(opened)
        self.db = self.services.db
        return Sitrep(self.services)

    def move_in(self, env):
        self.env = env
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("battle")
        self.first, self.second, self.onlooker = (
            self.guild.add_member(env.create_user(name)) for name in ("first", "second", "onlooker")
        )
        managers = self.guild.create_role(
            "managers", permissions=discord.Permissions(manage_guild=True)
        )
        self.manager = self.guild.add_member(env.create_user("manager"), roles=[managers])
        self.managers = managers

    async def shut(self):
        await self._database.aclose()

    async def restart(self):
        """Replace the bot and its connection with new ones, which know only what was saved."""
        await self.env.settle()
        await self.shut()
        await self.env.restart_bot(await self.boot())

    async def begin(self, scenario="mill-crossing", pace="live", **terms):
        terms = {"scenario": scenario, "opponent": self.second, "pace": pace, **terms}
        return await self.use(self.first, "battle new", **terms)

    async def wait(self, hours):
        """Let time pass with the bot running, ticking as rarely as is not an outage."""
        for _ in range(round(hours * 4)):
            self.now += 900
            await self.env.advance_time(TICK)

    async def use(self, member, command, **options):
        """Use a slash command, and return the reply."""
        return reply_to(await member.slash(self.channel, command, **options))

    async def suggestions(self, member, command, option, typed="", **filled):
        """Return autocomplete's values, by their names."""
        found = await member.autocomplete(self.channel, command, option, typed, **filled)
        return {choice["name"]: choice["value"] for choice in found}

    async def tap(self, member, message, label):
        """Tap the button whose label starts so, and return the private message that results."""
        target = next(b for b in buttons(message) if b.label.startswith(label))
        return self._after(member, message, await member.click(message, custom_id=target.custom_id))

    async def choose(self, member, message, *labels):
        """Choose the options of a message's menu whose labels start so."""
        options = menu(message).options
        values = [next(o.value for o in options if o.label.startswith(label)) for label in labels]
        return self._after(member, message, await member.select(message, values))

    async def type_in(self, member, message, text):
        form = await member.click(message, label="Type it")
        return self._after(member, message, await member.submit_modal(form, {"answer": text}))

    async def panel(self, member):
        """Tap Your move on the newest post that has it."""
        post = next(p for p in reversed(self.posts) if "Your move" in labels(p))
        return await self.tap(member, post, "Your move")

    @property
    def posts(self):
        """The channel as everyone sees it."""
        return [m for m in self.channel.history(viewer=self.onlooker) if not m.flags.ephemeral]

    @property
    def over(self):
        return self.posts[-1].content.startswith("Battle over")

    def to_move(self, here=None):
        """Return who is being waited on, as the channel tells it. Of two, one may be `here`."""
        text = next(p.content for p in reversed(self.posts) if "Waiting on" in p.content)
        waiting = text.rpartition("Waiting on")[2]
        line_up = next(p.content for p in self.posts if "SHA-256" in p.content).splitlines()
        seats = [x for x in line_up if "<@" in x and x.partition(":")[0] in waiting]
        players = [self.first if self.first.mention in seat else self.second for seat in seats]
        return here if here in players else players[0]

    def sent(self):
        """Return the body of each post that the bot has tried to send."""
        requests = self.env.http_requests
        return [r.json for r in requests if r.method == "POST" and r.path.endswith("/messages")]

    def pinged(self):
        """Return whom each post named and was allowed to ping."""
        assert all(not body["allowed_mentions"]["parse"] for body in self.sent())
        return [
            [int(u) for u in body["allowed_mentions"].get("users", []) if str(u) in body["content"]]
            for body in self.sent()
        ]

    async def saved(self):
        """Return every snapshot, and the state of the dice."""
        async with self.db.reading() as db:
            return await db.execute_fetchall("SELECT data, counters FROM snapshots, games")

    def _after(self, member, message, result):
        assert result.acknowledged
        if result.followups:
            return result.followups[-1].message
        if message.flags.ephemeral:
            return next(m for m in self.channel.history(viewer=member) if m.id == message.id)
        return result.response.message


@asynccontextmanager
async def open_server(path, seed="rangers"):
    server = Server(path, seed)
    env = simcord.Env(await server.boot(), shard_count=1, settle_timeout=45)
    try:
        with patch("bot.chat.client.TICK", TICK):
            await env.start()
            server.move_in(env)
            yield server
    finally:
        await env.shutdown()
        await server.shut()
    assert server.expects_a_fault or not env.errors


def reply_to(result):
    assert result.acknowledged
    return result.response.message


def buttons(message):
    items = (item for row in message.components for item in row.children)
    return [item for item in items if isinstance(item, discord.Button)]


def labels(message):
    return [button.label for button in buttons(message)]


def menu(message):
    items = (item for row in message.components for item in row.children)
    return next((item for item in items if isinstance(item, discord.SelectMenu)), None)


def forward_button(message):
    """Return the button that moves the game on, going by its colour alone."""
    onward = (ButtonStyle.primary, ButtonStyle.success)
    return next((button for button in buttons(message) if button.style in onward), None)
