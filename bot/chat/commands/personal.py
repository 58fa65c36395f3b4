"""The commands that are about a person rather than one battle."""

from collections.abc import Sequence
from typing import cast

import discord
from discord import ButtonStyle, app_commands

from bot.chat import markup
from bot.chat.commands.options import Text
from bot.chat.message import Message, button, control_id, saying
from bot.chat.permissions import is_deleted
from bot.chat.replies import Interaction, caller, privately
from bot.chat.suggestions import completer
from bot.services import Services, notifying
from bot.services.panel import waiting_line
from bot.services.reports import Listing
from bot.store.preferences import Where
from campaign import names
from campaign.referee.typed import Suggestion
from campaign.text import strong

_WHERE = {"In the battle's channel": "channel", "By direct message": "dm", "No reminders": "none"}
#: Each channel that is not cached costs a request.
_MOST_LOOKED_UP = 25


def register(tree: app_commands.CommandTree[discord.Client], services: Services) -> None:
    """Add `/games` and `/notify`."""

    @tree.command()
    @privately
    async def games(interaction: Interaction) -> Message:
        """List your battles and campaigns in this server, those that are waiting on you first."""
        who = caller(interaction)
        found = await services.reports.games(who.guild, who.user)
        if not found:
            return saying("You have no battles in this server. Start one with /battle new.")
        gone = [
            g for g in found[:_MOST_LOOKED_UP] if await is_deleted(interaction.client, g.channel)
        ]
        lines = [*map(_stranded, gone), *(_listed(game) for game in found if game not in gone)]
        row = [
            button(
                f"Bring {g.view.title} here",
                control_id("bring", g.game, g.channel),
                ButtonStyle.primary,
            )
            for g in gone[: markup.ROW]
        ]
        first, *rest = markup.paged(lines, markup.MESSAGE - markup.OPTION)
        left_out = sum(len(page.splitlines()) for page in rest)
        return Message(f"{first}\nAnd {left_out} more." if rest else first, [row])

    @tree.command()
    @app_commands.describe(
        every="How long a battle waits on you before each reminder: 12h, 2d",
        where="Where reminders go",
        quiet="The hours with no reminders: 22-7, or none",
        zone="Your time zone, for the quiet hours",
    )
    @app_commands.choices(where=[app_commands.Choice(name=n, value=v) for n, v in _WHERE.items()])
    @app_commands.autocomplete(zone=_zones)
    @privately
    async def notify(
        interaction: Interaction,
        every: Text = None,
        where: Text = None,
        quiet: Text = None,
        zone: Text = None,
    ) -> Message:
        """See or change how you are reminded of battles that are waiting on you."""
        place = cast(Where | None, where)
        return saying(
            await services.notifying.choose(interaction.user.id, every, place, quiet, zone)
        )


def _stranded(game: Listing) -> str:
    return markup.render(f"{game.view.title}, {game.view.heading}. Its channel has been deleted.")


def _listed(game: Listing) -> str:
    state = f"{strong('Your move')}." if game.their_move else waiting_line(game.view)
    text = markup.render(f"{game.view.title}, {game.view.heading}. {state}")
    asked = f" Asked {markup.moment(game.since)}." if game.since else ""
    return f"<#{game.channel}> {text}{' Paused.' if game.paused else asked}"


@completer
async def _zones(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
    start = names.fold(typed)
    return [Suggestion(zone, zone) for zone in notifying.zones() if start in names.fold(zone)]
