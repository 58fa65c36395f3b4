"""Running the bot as a process."""

import asyncio
import contextlib
import gc
import logging
import signal
from datetime import UTC, datetime

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot import logs
from bot.chat.client import Sitrep
from bot.services import open_services
from bot.services.timers import HOUR
from bot.settings import Settings
from bot.store.backups import Shelf
from campaign.refusal import Refused

log = logging.getLogger(__name__)

discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # Sitrep has no voice.

_NEW_TOKEN = "Reset the token on the Bot page of the developer portal, and copy it again."


async def host(settings: Settings) -> None:
    """Serve until told to stop, and then close the database cleanly."""
    token = token_of(settings)
    logs.set_up(secret=token)
    logging.getLogger("discord.client").setLevel(logging.WARNING)  # It only says "logging in".
    redirect(settings)
    _stop_on_signals()
    with contextlib.suppress(asyncio.CancelledError):
        async with (
            open_services(settings.sitrep_db, shelf=settings.shelf) as services,
            Sitrep(services, settings.discord_gateway_url) as bot,
        ):
            await log_in(bot, token)
            print(f"Invite Sitrep to a server: {bot.invite_link}", flush=True)
            gc.freeze()  # What is loaded by now is for good, and going over it stalls everyone.
            backing_up = asyncio.create_task(_back_up_daily(settings.shelf))
            try:
                await bot.connect()
            finally:
                backing_up.cancel()
    log.info("Stopped")


def token_of(settings: Settings) -> str:
    """Return the token, as Discord wants it."""
    if settings.discord_token is None:
        raise Refused(
            "DISCORD_TOKEN is not set.",
            "Put DISCORD_TOKEN=your-token in a file named .env here; docs/hosting.md shows where "
            "to get one. To play without Discord, use `sitrep play`.",
        )
    token = settings.discord_token.get_secret_value().strip(" \t\r\n\"'").removeprefix("Bot ")
    if not (token and token.isascii() and token.isprintable()):
        raise Refused("DISCORD_TOKEN has characters that no token has.", _NEW_TOKEN)
    return token


async def log_in(client: discord.Client, token: str) -> None:
    """Log in, or say in one line why not."""
    try:
        await client.login(token)
    except discord.LoginFailure as error:
        raise Refused("Discord did not accept DISCORD_TOKEN.", _NEW_TOKEN) from error
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        raise Refused(f"Discord cannot be reached: {error}.", "Check the connection.") from error


def redirect(settings: Settings) -> None:
    """Send everything to a proxy or a stand-in, if the settings name one."""
    if settings.discord_api_url:
        discord.http.Route.BASE = settings.discord_api_url.rstrip("/")
    if settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.discord_gateway_url)


async def _back_up_daily(shelf: Shelf) -> None:
    while True:
        try:
            if made := await asyncio.to_thread(shelf.see_to, datetime.now(UTC).date()):
                log.info("Backed up to %s", made)
        except (Refused, OSError) as error:
            log.error("The daily backup failed, and will be tried again in an hour. %s", error)
        await asyncio.sleep(HOUR)


def _stop_on_signals() -> None:
    if task := asyncio.current_task():
        for stop in (signal.SIGTERM, signal.SIGINT):
            with contextlib.suppress(NotImplementedError):  # Windows has only Ctrl+C.
                asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
