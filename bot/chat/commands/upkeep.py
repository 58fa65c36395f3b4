"""The `/battle` commands that keep a game fair and moving."""

from collections.abc import AsyncIterator, Sequence
from typing import cast

import discord
from discord import app_commands

from bot.chat import permissions
from bot.chat.commands import options
from bot.chat.message import Message, saying
from bot.chat.replies import Interaction, caller, privately
from bot.services import Services, archives, verifying
from bot.services.sitting import Caller
from campaign.referee.step import Pace
from campaign.text import strong


def register(battle: app_commands.Group, services: Services) -> None:
    """Add them to the group."""

    @battle.command()
    @privately
    async def undo(interaction: Interaction) -> Message:
        """Take back your last order, or agree to the other side's request to."""
        return saying(await services.agreements.undo(caller(interaction)))

    @battle.command()
    @app_commands.describe(pace="How the rest of the battle is played")
    @app_commands.choices(pace=options.PACES)
    @privately
    async def pace(interaction: Interaction, pace: str) -> Message:
        """Propose another pace, or agree to the one proposed."""
        return saying(await services.agreements.change_pace(caller(interaction), cast(Pace, pace)))

    @battle.command()
    @privately
    async def pause(interaction: Interaction) -> Message:
        """Stop the reminders and the deadline."""
        return saying(await services.timers.pause(caller(interaction), paused=True))

    @battle.command()
    @privately
    async def resume(interaction: Interaction) -> Message:
        """Start the reminders and the deadline again."""
        return saying(await services.timers.pause(caller(interaction), paused=False))

    @battle.command()
    @app_commands.describe(
        player="Who takes over",
        computer="The computer takes over",
        side="The other side, if its players have left the server. Leave it out for your own",
    )
    @app_commands.autocomplete(side=options.sides_here(services))
    @privately
    async def handover(
        interaction: Interaction,
        player: discord.User | None = None,
        computer: bool = False,
        side: str | None = None,
    ) -> Message:
        """Give your side, or one that has been deserted, to someone else or to the computer."""
        who, heir = caller(interaction), options.heir(player, computer)
        others = await services.seats.players(who) if side else []
        departed = [user async for user in _departed(interaction, others)]
        return saying(await services.seats.hand_over(who, heir, side, departed))

    @battle.command()
    @privately
    async def verify(interaction: Interaction) -> Message:
        """Check every die of a finished battle against the hash posted at its start."""
        return await verification(services, caller(interaction))

    @battle.command()
    @privately
    async def export(interaction: Interaction) -> Message:
        """Save the battle as files: whole if it is over, and until then as you know it."""
        who = caller(interaction)
        files, view = await services.archives.export(who), await services.reports.view(who)
        whole = "/battle import takes battle.json, in any channel or server."
        partial = "This is the battle as you know it. Once it is over, it can be exported whole."
        return Message(
            saying(f"{strong(view.title)}. {whole if len(files) > 1 else partial}").content,
            documents=files,
        )

    @battle.command(name="import")
    @app_commands.describe(file="The battle.json of a finished battle")
    @privately
    async def import_(interaction: Interaction, file: discord.Attachment) -> Message:
        """Bring a finished battle here, to be read and verified."""
        permissions.require(interaction)
        content = await options.attached(file, archives.LARGEST_FILE)
        return saying(await services.archives.take(caller(interaction), content))


async def verification(services: Services, who: Caller) -> Message:
    """Return the verdict on a finished game's dice, with their record."""
    record = await services.verifying.record(who)
    own_check = "To check for yourself, run: sitrep verify dice.json"
    text = saying(*verifying.verdict(record)[1], own_check).content
    return Message(text, documents={"dice.json": record.model_dump_json().encode()})


async def _departed(interaction: Interaction, users: Sequence[int]) -> AsyncIterator[int]:
    """Yield those who are no longer in the server. Members are not cached, so each is looked up."""
    for user in users if interaction.guild else ():
        try:
            await interaction.client.http.get_member(interaction.guild_id or 0, user)
        except discord.NotFound:
            yield user
