"""`/referee`: corrections by a server manager or an umpire."""

from functools import partial

import discord
from discord import ButtonStyle, app_commands

from bot.chat.commands import options
from bot.chat.commands.options import Command, Text
from bot.chat.message import Message, button, control_id, saying
from bot.chat.replies import Interaction, caller, privately
from bot.services import Services

_OPTIONS = {
    "unit": "Which unit",
    "to": "Where: a square (M14) or a feature (Mill)",
    "name": "What the new unit is called",
    "figures": "How many figures it has",
    "status": "What is now true of it",
    "side": "Which side",
    "points": "Its score from now on",
    "what": "The action, or the turn",
    "winner": "A side, a draw, or on points",
}
_FOR_ADDING = _OPTIONS | {"unit": "A unit whose side, ratings and kit the new one shares"}


def register(tree: app_commands.CommandTree[discord.Client], services: Services) -> None:
    """Add the `/referee` commands."""
    group = app_commands.Group(name="referee", description="Put a battle right, in public")
    tree.add_command(group)
    refereeing = services.refereeing

    async def amend(interaction: Interaction, menu: str, **answers: object) -> Message:
        return saying(await refereeing.amend(caller(interaction), menu, options.given(answers)))

    @group.command()
    @privately
    async def move(interaction: Interaction, unit: str, to: str) -> Message:
        """Put a unit somewhere else."""
        return await amend(interaction, "move", unit=unit, to=to)

    @group.command()
    @privately
    async def add(
        interaction: Interaction, unit: str, to: str, name: Text = None, figures: int | None = None
    ) -> Message:
        """Add a unit, modelled on one that is on the table."""
        return await amend(interaction, "add", unit=unit, to=to, name=name, figures=figures)

    @group.command()
    @privately
    async def remove(interaction: Interaction, unit: str) -> Message:
        """Take a unit out of the battle."""
        return await amend(interaction, "remove", unit=unit)

    @group.command()
    @privately
    async def status(interaction: Interaction, unit: str, status: str) -> Message:
        """Set or clear what is affecting a unit."""
        return await amend(interaction, "status", unit=unit, status=status)

    @group.command()
    @privately
    async def score(interaction: Interaction, side: str, points: int) -> Message:
        """Set a side's score."""
        return await amend(interaction, "score", side=side, points=points)

    @group.command()
    @privately
    async def skip(interaction: Interaction, what: str) -> Message:
        """Get past a fault, by dropping the action in hand or the rest of the turn."""
        return await amend(interaction, "skip", what=what)

    @group.command()
    @privately
    async def end(interaction: Interaction, winner: str) -> Message:
        """End the battle, or call off one that has not begun."""
        if await refereeing.call_off(caller(interaction)):
            return saying("The battle is off.")
        return await amend(interaction, "end", winner=winner)

    corrections: list[Command] = [move, add, remove, status, score, skip, end]
    for command in corrections:
        described = _FOR_ADDING if command is add else _OPTIONS
        options.from_menu(command, described, partial(refereeing.suggest, command.name))

    @group.command()
    @app_commands.describe(side="Which side", player="Who takes over", computer="The computer does")
    @app_commands.autocomplete(side=options.sides_here(services))
    @privately
    async def replace(
        interaction: Interaction,
        side: str,
        player: discord.User | None = None,
        computer: bool = False,
    ) -> Message:
        """Give a side to another player, or to the computer."""
        heir = options.heir(player, computer)
        return saying(await refereeing.replace(caller(interaction), side, heir))

    @group.command()
    @app_commands.describe(umpire="Who may referee this battle")
    @privately
    async def umpire(interaction: Interaction, umpire: discord.User) -> Message:
        """Name an umpire for this battle."""
        return saying(await refereeing.name_umpire(caller(interaction), options.person(umpire)))

    _add_rescues(group, services)


def _add_rescues(group: app_commands.Group, services: Services) -> None:
    rescuing = services.rescuing

    @group.command()
    @privately
    async def rewind(interaction: Interaction) -> Message:
        """Undo the last order, with no one's consent."""
        return saying(await rescuing.rewind(caller(interaction)))

    @group.command()
    @privately
    async def abandon(interaction: Interaction) -> Message:
        """Drop a battle or a campaign that cannot go on, with no result."""
        game, question = await rescuing.before_abandoning(caller(interaction))
        yes = button("Abandon it", control_id("abandon", game), ButtonStyle.danger)
        return saying(question, rows=[[yes]])

    @group.command()
    @privately
    async def erase(interaction: Interaction) -> Message:
        """Delete all of this server's games, rolls and scenarios."""
        yes = button("Erase everything", control_id("erase", 0), ButtonStyle.danger)
        return saying(await rescuing.before_erasing(caller(interaction)), rows=[[yes]])
