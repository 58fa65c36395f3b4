"""Answering an interaction, and the one place where errors become messages."""

import functools
import logging
import secrets
from collections.abc import Awaitable, Callable, Coroutine
from typing import Any, Concatenate, ParamSpec

import aiohttp
import discord
from discord import InteractionResponseType

from bot import logs
from bot.chat import markup
from bot.chat.crowding import queueing, turn_of
from bot.chat.message import Message
from bot.services.sitting import Caller
from campaign.refusal import Refused

log = logging.getLogger(__name__)

Interaction = discord.Interaction[discord.Client]
Options = ParamSpec("Options")


def caller(interaction: Interaction, game: int | None = None) -> Caller:
    """Return who is asking, and where."""
    if interaction.guild_id is None or interaction.channel_id is None:
        raise Refused("Battles are fought in servers.", "Use this in a server's channel.")
    manager = interaction.permissions.manage_guild or interaction.permissions.administrator
    return Caller(interaction.guild_id, interaction.channel_id, interaction.user.id, game, manager)


async def begin(interaction: Interaction, *, in_place: bool = False) -> None:
    """Acknowledge in private. With `in_place`, the reply replaces the private message clicked."""
    if in_place and interaction.message and interaction.message.flags.ephemeral:
        await interaction.response.defer()
    else:
        await interaction.response.defer(ephemeral=True, thinking=True)


async def show(interaction: Interaction, message: Message) -> None:
    """Give the reply to an interaction that has been acknowledged."""
    await interaction.edit_original_response(
        content=message.content, view=message.view(), attachments=await message.files()
    )


async def announce(interaction: Interaction, *messages: Message, privately: bool = False) -> None:
    """Reply with no deferral, which would settle who sees it before a refusal is ruled out."""
    for message in messages:
        send = (
            interaction.followup.send
            if interaction.response.is_done()
            else interaction.response.send_message
        )
        await send(message.content, view=message.view(), ephemeral=privately)


def privately(
    handler: Callable[Concatenate[Interaction, Options], Awaitable[Message]],
) -> Callable[Concatenate[Interaction, Options], Coroutine[Any, Any, None]]:
    """Make a command of a function that returns its reply, or refuses, in private."""

    @functools.wraps(handler)
    async def command(
        interaction: Interaction, /, *args: Options.args, **named: Options.kwargs
    ) -> None:
        await begin(interaction)
        async with turn_of(interaction.user.id):
            await show(interaction, await handler(interaction, *args, **named))

    return refusing(command)


def refusing(
    handler: Callable[Concatenate[Interaction, Options], Awaitable[None]],
) -> Callable[Concatenate[Interaction, Options], Coroutine[Any, Any, None]]:
    """Make a command of a function that gives its own reply. A refusal is made in private."""

    @functools.wraps(handler)
    async def command(
        interaction: Interaction, /, *args: Options.args, **named: Options.kwargs
    ) -> None:
        logs.interaction.set(interaction.id)
        try:
            with queueing(interaction.user.id):
                await handler(interaction, *args, **named)
        except Refused as refusal:
            await apologise(interaction, refusal)

    return command


async def apologise(interaction: Interaction, error: BaseException) -> None:
    """Tell a player, in private, why nothing happened."""
    more: list[str] = []
    if isinstance(error, Refused):
        text, *more = markup.paged(markup.rendered([str(error)]), markup.MESSAGE)
    else:
        reference = secrets.token_hex(4)
        log.error("Fault %s", reference, exc_info=error)
        text = (
            f"Sitrep ran into a fault (reference `{reference}`). Nothing that was saved is lost. "
            "Use /battle status to see how things stand, and give the host that reference. If it "
            "blocks a battle, a server manager can use /referee skip or /referee rewind."
        )
    try:
        if not interaction.response.is_done():
            await interaction.response.send_message(text, ephemeral=True)
        elif interaction.response.type is InteractionResponseType.deferred_message_update:
            await interaction.followup.send(text, ephemeral=True)  # The panel stays as it was.
        else:
            await interaction.edit_original_response(content=text)
        for rest in more:
            await interaction.followup.send(rest, ephemeral=True)
    except (discord.HTTPException, aiohttp.ClientError, OSError) as failure:
        log.warning("A reply could not be sent: %s", failure)
