"""Running the bot as a process."""

import asyncio
import contextlib
import logging
import signal

import aiohttp
import discord
import yarl
from discord.gateway import DiscordWebSocket

from bot.chat.client import Sitrep
from bot.services import open_services
from bot.settings import Settings
from campaign.refusal import Refused

log = logging.getLogger(__name__)


async def host(settings: Settings) -> None:
    """Serve until told to stop, and then close the database cleanly."""
    if settings.discord_token is None:
        raise Refused(
            "DISCORD_TOKEN is not set.",
            "Put DISCORD_TOKEN=your-token in a file named .env here; docs/hosting.md shows where "
            "to get one. To play without Discord, use `sitrep play`.",
        )
    discord.utils.setup_logging()
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False  # Sitrep has no voice.
    _redirect(settings)
    _stop_on_signals()
    with contextlib.suppress(asyncio.CancelledError):
        async with (
            open_services(settings.sitrep_db) as services,
            Sitrep(services, settings.discord_gateway_url) as bot,
        ):
            await _log_in(bot, settings.discord_token.get_secret_value())
            print(f"Invite Sitrep to a server: {bot.invite_link}", flush=True)
            await bot.connect()
    log.info("Stopped")


async def _log_in(bot: Sitrep, token: str) -> None:
    try:
        await bot.login(token)
    except discord.LoginFailure as error:
        raise Refused(
            "Discord did not accept DISCORD_TOKEN.",
            "Reset the token on the Bot page of the developer portal, and copy it again.",
        ) from error
    except (aiohttp.ClientError, OSError, discord.HTTPException) as error:
        raise Refused(f"Discord cannot be reached: {error}.", "Check the connection.") from error


def _redirect(settings: Settings) -> None:
    if settings.discord_api_url:
        discord.http.Route.BASE = settings.discord_api_url.rstrip("/")
    if settings.discord_gateway_url:
        DiscordWebSocket.DEFAULT_GATEWAY = yarl.URL(settings.discord_gateway_url)


def _stop_on_signals() -> None:
    if task := asyncio.current_task():
        for stop in (signal.SIGTERM, signal.SIGINT):
            with contextlib.suppress(NotImplementedError):  # Windows has only Ctrl+C.
                asyncio.get_running_loop().add_signal_handler(stop, task.cancel)
