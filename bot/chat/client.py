"""The bot's connection to Discord."""

import asyncio
import hashlib
import json
import logging
from typing import cast

import discord
import yarl
from discord import InteractionType, app_commands

from bot.chat import commands, controls
from bot.chat.delivery import Delivery
from bot.chat.permissions import INVITED_WITH
from bot.chat.replies import Interaction, apologise, caller
from bot.services import Services
from bot.services.sitting import TERMINAL, Caller
from bot.services.timers import TICK
from bot.store import notes

log = logging.getLogger(__name__)


#: The seconds that commands in hand are given when the bot is stopping.
_LAST_CALL = 3


class _Tree(app_commands.CommandTree[discord.Client]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        cast("Sitrep", self.client).take_in_hand()
        return True


class Sitrep(discord.AutoShardedClient):
    """Routes commands and controls to the services, and has their posts delivered."""

    def __init__(self, services: Services, gateway: str | None = None) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
        )
        self.services = services
        self.delivery = Delivery(self, services.posts)
        self.tree = _Tree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(self._on_command_error)
        commands.register(self.tree, services)
        self._gateway = gateway
        self._timekeeper: asyncio.Task[None] | None = None
        self._cut_off: set[int] = set()
        self._in_hand: set[asyncio.Task[object]] = set()

    @property
    def invite_link(self) -> str:
        return discord.utils.oauth_url(self.application_id or 0, permissions=INVITED_WITH)

    async def setup_hook(self) -> None:
        await self._sync_commands()
        await self.delivery.resume()
        self._timekeeper = asyncio.create_task(self._keep_time())

    async def launch_shard(
        self, gateway: yarl.URL, shard_id: int, *, initial: bool = False
    ) -> None:
        chosen = yarl.URL(self._gateway) if self._gateway else gateway
        await super().launch_shard(chosen, shard_id, initial=initial)

    def take_in_hand(self) -> None:
        """Have the running task seen to before the database is closed."""
        if task := asyncio.current_task():
            self._in_hand.add(task)
            task.add_done_callback(self._in_hand.discard)

    async def close(self) -> None:
        if self._in_hand:
            await asyncio.wait(self._in_hand, timeout=_LAST_CALL)
        tasks = [*self._in_hand, *filter(None, [self._timekeeper])]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)
        await self.delivery.stop()
        await super().close()

    async def on_interaction(self, interaction: Interaction) -> None:
        if interaction.type in (InteractionType.component, InteractionType.modal_submit):
            self.take_in_hand()
            try:
                await controls.operate(interaction, self.services)
            except Exception as error:
                await apologise(interaction, error)
            await self._follow_up(interaction)

    async def on_app_command_completion(self, interaction: Interaction, command: object) -> None:
        await self._follow_up(interaction)

    async def _on_command_error(
        self, interaction: Interaction, error: app_commands.AppCommandError
    ) -> None:
        await apologise(interaction, error.__cause__ or error)
        await self._follow_up(interaction)

    async def on_shard_disconnect(self, shard: int) -> None:
        self._cut_off.add(shard)

    async def on_shard_connect(self, shard: int) -> None:
        self._cut_off.discard(shard)

    on_shard_resumed = on_shard_connect

    async def tick(self) -> None:
        """Fire the timers that are due, and make any move that the computer owes."""
        for channel in await self.services.timers.tick():
            self.delivery.wake_unhurried(channel)
        for place in await self.services.computer.owed():
            if place.guild != TERMINAL:
                await self._move_on(place)

    async def _keep_time(self) -> None:
        """Tick, but not while players may be unable to reach the bot, which counts as an outage."""
        while True:
            try:
                if not self._cut_off:
                    await self.tick()
            except Exception:
                log.exception("The timers failed")
            await asyncio.sleep(TICK)

    async def _follow_up(self, interaction: Interaction) -> None:
        """Anything done in a channel may have queued a post, and shows that it can be reached."""
        self.take_in_hand()
        if interaction.guild_id and interaction.channel_id:
            await self._move_on(caller(interaction))

    async def _move_on(self, who: Caller) -> None:
        self.delivery.wake(who.channel)
        if await self.services.computer.play(who):
            self.delivery.wake(who.channel)

    async def _sync_commands(self) -> None:
        """Upload the commands if they have changed, since Discord limits how often that is done."""
        ours = self.tree.get_commands()
        payload = json.dumps([command.to_dict(self.tree) for command in ours], sort_keys=True)
        version = hashlib.sha256(payload.encode()).hexdigest()
        note = f"commands of {self.application_id}"
        async with self.services.db.reading() as db:
            unchanged = await notes.read(db, note) == version
        if unchanged and {c.name for c in await self.tree.fetch_commands()} == {
            c.name for c in ours
        }:
            return
        await self.tree.sync()
        async with self.services.db.writing() as db:
            await notes.write(db, note, version)
        log.info("Synced %d commands", len(ours))
