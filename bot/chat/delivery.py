"""Sending the outbox. Each channel has its own queue, so a blocked one holds up no other."""

import asyncio
import logging
from dataclasses import replace

import discord

from bot.chat.message import Message
from bot.chat.posts import post_message
from bot.services.posts import Post, Posts
from bot.services.sitting import TERMINAL

log = logging.getLogger(__name__)

#: Seconds between attempts. After the last, a channel waits until someone next uses the bot in it.
_RETRIES = (1, 5, 30, 120, 600, 3600)


class Delivery:
    """Sends each channel's posts in order, and marks one as sent only once it has arrived."""

    def __init__(self, client: discord.Client, posts: Posts) -> None:
        self._client = client
        self._posts = posts
        self._queues: dict[int, tuple[asyncio.Task[None], asyncio.Event]] = {}

    async def resume(self) -> None:
        """Send whatever was saved but not sent when the bot last stopped."""
        for guild, channel in await self._posts.backlog():
            if guild != TERMINAL:
                self.wake(channel)

    def wake(self, channel: int) -> None:
        """Send a channel's posts now, even if it was waiting to try again."""
        if channel not in self._queues:
            woken = asyncio.Event()
            self._queues[channel] = asyncio.create_task(self._drain(channel, woken)), woken
        self._queues[channel][1].set()

    async def stop(self) -> None:
        tasks = [task for task, _ in self._queues.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    async def _drain(self, channel: int, woken: asyncio.Event) -> None:
        retries = iter(_RETRIES)
        try:
            while woken.is_set():
                woken.clear()
                try:
                    while post := await self._posts.next_for(channel):
                        await self._send(channel, post)
                        await self._posts.sent(post)
                        retries = iter(_RETRIES)
                except Exception as error:
                    expected = isinstance(error, discord.HTTPException | OSError)
                    log.warning(
                        "Channel %s has a post waiting: %s", channel, error, exc_info=not expected
                    )
                    await _pause(woken, next(retries, None))
        finally:
            del self._queues[channel]

    async def _send(self, channel: int, post: Post) -> None:
        message = post_message(post)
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


async def _pause(woken: asyncio.Event, seconds: float | None) -> None:
    """Wait to be woken, but no longer than this. With no time given, do not wait at all."""
    if seconds is not None:
        alarm = asyncio.get_running_loop().call_later(seconds, woken.set)
        try:
            await woken.wait()
        finally:
            alarm.cancel()
