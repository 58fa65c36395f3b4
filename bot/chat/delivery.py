"""Sending the outbox. Each channel has its own queue, so a blocked one holds up no other."""

import asyncio
import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager
from dataclasses import dataclass, replace
from http import HTTPStatus

import aiohttp
import discord

from bot.chat.message import Message
from bot.chat.permissions import NO_CHANNEL
from bot.chat.posts import bare_message, plain_message, post_message
from bot.services.posts import Post, Posts, Unreadable
from bot.services.sitting import TERMINAL

log = logging.getLogger(__name__)

#: Seconds between attempts while Discord is failing: three days in all. After the last, a channel
#: waits until someone next uses the bot in it.
RETRY_AFTER = (1, 5, 15, 30, 60, 120, *[600] * 432)
#: The same for a channel that has shut the bot out, which it takes a person to mend.
KNOCK_AFTER = (60, 600, 3600, 6 * 3600, 24 * 3600)
#: Seconds between the channels that are tried with no one waiting there.
UNHURRIED = 0.5
#: Discord bans a host that is refused 10,000 times in ten minutes. An attempt is refused twice at
#: most, so this many turns of this many seconds allow 7,200.
TURNS, TURN = 12, 2.0
#: The seconds allowed for a request. Its next try should come while Discord remembers its nonce.
PATIENCE = 45
#: The seconds that posts on their way are given when the bot is stopping.
LAST_CALL = 5

_NO_PERMISSION = 50013
#: Explicit content, too large, a bad body, AutoMod and a harmful link.
_WILL_NEVER_DO = (20009, 40005, 50035, 200000, 240000)


@dataclass
class _Turn:
    refused: bool = False


class _Turns:
    """Limits the posts under way. A turn ends when its post arrives, or else when its time is up.

    So a slow channel cannot keep a turn, and a channel that refuses cannot get through many.
    """

    def __init__(self) -> None:
        self._free = asyncio.Semaphore(TURNS)

    @asynccontextmanager
    async def take(self) -> AsyncIterator[_Turn]:
        await self._free.acquire()
        loop, turn = asyncio.get_running_loop(), _Turn()
        ended = loop.create_future()
        ended.add_done_callback(lambda _: self._free.release())
        timer = loop.call_later(TURN, ended.cancel)
        yield turn
        if not turn.refused:
            timer.cancel()
            ended.cancel()


class Delivery:
    """Sends each channel's posts in order, and marks one as sent only once it has arrived."""

    def __init__(self, client: discord.Client, posts: Posts) -> None:
        self._client = client
        self._posts = posts
        self._senders: dict[int, asyncio.Task[None]] = {}
        #: The channels that may have had a post queued since their sender last looked.
        self._woken: set[int] = set()
        self._waiting: dict[int, asyncio.Task[None]] = {}
        #: The nonces of posts that have arrived, until the database has recorded that.
        self._arrived: set[str] = set()
        self._turns = _Turns()
        self._line = asyncio.Lock()
        self._stopping = False

    async def resume(self) -> None:
        """Send whatever was saved but not sent when the bot last stopped."""
        for guild, channel in await self._posts.backlog():
            if guild != TERMINAL:
                self.wake_unhurried(channel)

    def wake(self, channel: int, failures: int = 0) -> None:
        """Send a channel's posts now, even if it was waiting to try again."""
        if waiting := self._waiting.pop(channel, None):
            waiting.cancel()
        self._woken.add(channel)
        if channel not in self._senders and not self._stopping:
            self._senders[channel] = asyncio.create_task(self._drain(channel, failures))

    def wake_unhurried(self, channel: int) -> None:
        """Send a channel's posts in due course. It may be one of thousands, and long dead."""
        if channel not in self._waiting:
            self._wait(channel, 0, failures=0, in_line=True)

    async def stop(self) -> None:
        """Let the posts that are on their way be recorded, so that none is sent again."""
        self._stopping = True
        if self._senders:
            await asyncio.wait(self._senders.values(), timeout=LAST_CALL)
        tasks = [*self._senders.values(), *self._waiting.values()]
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _wait(self, channel: int, seconds: float, *, failures: int, in_line: bool) -> None:
        async def wait() -> None:
            await asyncio.sleep(seconds)
            if in_line:
                await self._line.acquire()
                asyncio.get_running_loop().call_later(UNHURRIED, self._line.release)
            del self._waiting[channel]
            self.wake(channel, failures)

        if earlier := self._waiting.get(channel):
            earlier.cancel()
        self._waiting[channel] = asyncio.create_task(wait())

    async def _drain(self, channel: int, failures: int) -> None:
        try:
            while channel in self._woken:
                self._woken.remove(channel)
                try:
                    while await self._send_next(channel):
                        failures = 0
                except Exception as error:
                    self._back_off(channel, error, failures)
        finally:
            del self._senders[channel]

    def _back_off(self, channel: int, error: Exception, failures: int) -> None:
        expected = isinstance(error, discord.HTTPException | aiohttp.ClientError | OSError)
        log.warning("Channel %s has a post waiting: %r", channel, error, exc_info=not expected)
        gone = isinstance(error, discord.HTTPException) and error.code == NO_CHANNEL
        if gone or channel in self._woken:
            return
        delays = KNOCK_AFTER if _shut_out(error) else RETRY_AFTER
        if failures < len(delays):
            self._wait(channel, delays[failures], failures=failures + 1, in_line=_shut_out(error))

    async def _send_next(self, channel: int) -> bool:
        """Send a channel's oldest post. Return whether there was one."""
        async with self._turns.take() as turn:
            try:
                post: Post | Unreadable | None = await self._posts.next_for(channel)
            except Unreadable as unreadable:
                log.exception("A post to channel %s could not be read", channel)
                post = unreadable
            if post is None or self._stopping:
                return False
            if post.nonce not in self._arrived:
                if not await self._send_directly(post, turn):
                    await self._send(channel, post, turn)
                self._arrived.add(post.nonce)
            await self._posts.sent(post)
            self._arrived.remove(post.nonce)
            return True

    async def _send_directly(self, post: Post | Unreadable, turn: _Turn) -> bool:
        if not post.entry.direct:
            return False
        try:
            async with self._patiently():
                inbox = await self._client.create_dm(discord.Object(post.entry.about or 0))
            await self._post(inbox.id, post, next(_forms(post)))
        except discord.HTTPException:  # Their messages may be closed.
            turn.refused = True
            return False
        return True

    async def _send(self, channel: int, post: Post | Unreadable, turn: _Turn) -> None:
        """Send the fullest form that Discord takes. If it takes none, the queue moves on."""
        if isinstance(post, Post):
            post = replace(post, entry=replace(post.entry, direct=False))
        for message in _forms(post):
            try:
                return await self._post(channel, post, message)
            except discord.HTTPException as error:
                lacks_files = error.code == _NO_PERMISSION and message.scene is not None
                if not (lacks_files or _unacceptable(error)):
                    raise
                log.warning("Channel %s is being sent a plainer post: %s", channel, error)
                turn.refused = True
        log.error("Discord took no form of post %s of game %s", post.entry.number, post.entry.game)
        return None

    async def _post(self, channel: int, post: Post | Unreadable, message: Message) -> None:
        pinged = [discord.Object(user) for user in post.entry.pings]
        files = await message.files()
        async with self._patiently():
            await self._client.get_partial_messageable(channel).send(
                message.content,
                view=message.view(),
                files=files,
                nonce=post.nonce,
                allowed_mentions=discord.AllowedMentions(users=pinged),
            )

    @asynccontextmanager
    async def _patiently(self) -> AsyncIterator[None]:
        try:
            async with asyncio.timeout(PATIENCE):
                yield
        except TimeoutError:
            # Cut short while it waits out a global 429, discord.py would never send again.
            self._client.http._global_over.set()
            raise


def _forms(post: Post | Unreadable) -> Iterator[Message]:
    """Yield a post, and then ever plainer stand-ins for it."""
    if isinstance(post, Post):
        try:
            full = post_message(post)
            full.view()  # This is where too many buttons would be found out.
            yield full
            if full.scene is not None:
                yield replace(full, scene=None)
            yield plain_message(post)
        except Exception:
            log.exception(
                "Post %s of game %s could not be made", post.entry.number, post.entry.game
            )
    yield bare_message(post.entry)


def _unacceptable(error: discord.HTTPException) -> bool:
    """Return whether the fault is in the post, so that sending it again is no use."""
    return error.code in _WILL_NEVER_DO or error.status == HTTPStatus.REQUEST_ENTITY_TOO_LARGE


def _shut_out(error: Exception) -> bool:
    """Return whether Discord is working, but will not have the bot post there."""
    return (
        isinstance(error, discord.HTTPException)
        and error.status < HTTPStatus.INTERNAL_SERVER_ERROR
        and error.status != HTTPStatus.TOO_MANY_REQUESTS
    )
