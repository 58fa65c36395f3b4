"""Sending the outbox. Each channel has its own queue, so a blocked one holds up no other."""

import asyncio
import contextlib
import logging
from dataclasses import replace

import discord

from bot.chat.message import Message
from bot.chat.posts import post_message
from bot.services.posts import Post, Posts
from bot.services.sitting import TERMINAL

log = logging.getLogger(__name__)

#: Seconds between attempts. After the last, a channel waits until someone next uses the bot in it.
RETRY_AFTER = (1, 5, 30, 120, 600, 3600)


class Delivery:
    """Sends each channel's posts in order, and marks one as sent only once it has arrived."""

    def __init__(self, client: discord.Client, posts: Posts) -> None:
        self._client = client
        self._posts = posts
        self._senders: dict[int, asyncio.Task[None]] = {}
        #: The channels that may have had a post queued since their sender last looked.
        self._woken: set[int] = set()
        self._retries: dict[int, asyncio.Task[None]] = {}

    async def resume(self) -> None:
        """Send whatever was saved but not sent when the bot last stopped."""
        for guild, channel in await self._posts.backlog():
            if guild != TERMINAL:
                self.wake(channel)

    def wake(self, channel: int, failures: int = 0) -> None:
        """Send a channel's posts now, even if it was waiting to try again."""
        if retry := self._retries.pop(channel, None):
            retry.cancel()
        self._woken.add(channel)
        if channel not in self._senders:
            self._senders[channel] = asyncio.create_task(self._drain(channel, failures))

    async def stop(self) -> None:
        tasks = [*self._senders.values(), *self._retries.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _retry(self, channel: int, failures: int) -> None:
        await asyncio.sleep(RETRY_AFTER[failures])
        del self._retries[channel]
        self.wake(channel, failures + 1)

    async def _drain(self, channel: int, failures: int) -> None:
        try:
            while channel in self._woken:
                self._woken.remove(channel)
                while post := await self._posts.next_for(channel):
                    await self._send(channel, post)
                    await self._posts.sent(post)
                    failures = 0
        except Exception as error:
            expected = isinstance(error, discord.HTTPException | OSError)
            log.warning("Channel %s has a post waiting: %s", channel, error, exc_info=not expected)
            if failures < len(RETRY_AFTER):
                self._retries[channel] = asyncio.create_task(self._retry(channel, failures))
        finally:
            del self._senders[channel]

    async def _send(self, channel: int, post: Post) -> None:
        if post.entry.direct:
            with contextlib.suppress(discord.HTTPException):  # Their messages may be closed.
                inbox = await self._client.create_dm(discord.Object(post.entry.about or 0))
                await self._post(inbox.id, post, post_message(post))
                return
        message = post_message(replace(post, entry=replace(post.entry, direct=False)))
        try:
            await self._post(channel, post, message)
        except discord.Forbidden:
            if message.scene is None:
                raise
            await self._post(channel, post, replace(message, scene=None))  # It may lack only files.

    async def _post(self, channel: int, post: Post, message: Message) -> None:
        pinged = [discord.Object(user) for user in post.entry.pings]
        await self._client.get_partial_messageable(channel).send(
            message.content,
            view=message.view(),
            files=await message.files(),
            nonce=post.nonce,
            allowed_mentions=discord.AllowedMentions(users=pinged),
        )
