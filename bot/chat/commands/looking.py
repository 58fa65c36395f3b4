"""The commands that only show things, and only to the caller."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.chat import pages
from bot.chat.commands.options import Text, from_menu, given
from bot.chat.commands.rolls import saved_units
from bot.chat.controls import board_message
from bot.chat.message import Message, saying
from bot.chat.replies import Interaction, caller, privately
from bot.chat.suggestions import completer, matching, meant
from bot.services import Services
from campaign.referee.typed import Suggestion
from campaign.refusal import Refused

_SHOT = {
    "unit": "Who fires",
    "target": "At whom. Leave it out to compare them all",
    "to": "Where it would move to first",
    "mode": "Normal or suppressing fire",
    "firepower": "With no battle: a pool such as 8d10 or 4d8+1d10, or a unit",
    "defense": "And the pool or unit that it is rolled against",
    "range": "The inches between those two units",
}


def register(tree: app_commands.CommandTree[discord.Client], services: Services) -> None:
    """Add `/board`, `/unit`, `/odds` and `/help`."""

    @completer
    async def known_units(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
        cards = (await services.reports.view(caller(interaction))).cards
        return matching(typed, [Suggestion(card.key, card.label, card.summary) for card in cards])

    @tree.command()
    @app_commands.describe(unit="A unit to look at closely, with its reach and what it can see")
    @app_commands.autocomplete(unit=known_units)
    @privately
    async def board(interaction: Interaction, unit: str | None = None) -> Message:
        """See the table as your side knows it."""
        return await board_message(services, caller(interaction), unit and meant(unit))

    @tree.command()
    @app_commands.describe(unit="Which unit. Leave it out for a list of all that you know of")
    @app_commands.autocomplete(unit=known_units)
    @privately
    async def unit(interaction: Interaction, unit: str | None = None) -> Message:
        """See a unit's figures, weapons, wounds and state."""
        lines = await services.reports.units(caller(interaction), unit and meant(unit))
        return saying(*lines)

    @tree.command()
    @privately
    async def odds(
        interaction: Interaction,
        unit: Text = None,
        target: Text = None,
        to: Text = None,
        mode: Text = None,
        firepower: Text = None,
        defense: Text = None,
        range: app_commands.Range[int, 0, 200] | None = None,
    ) -> Message:
        """See the exact odds of a shot in the battle, or of any two pools."""
        who, pools = (
            caller(interaction),
            given({"firepower": firepower, "defense": defense, "range": range}),
        )
        shot = given({"unit": unit, "to": to, "target": target, "mode": mode})
        if pools and shot:
            raise Refused(
                "unit, target, to and mode are for a shot in the battle.",
                "Leave them out. A unit in firepower can be described as suppressing.",
            )
        if shot or (not pools and await services.reports.has_a_battle(who)):
            return saying(*await services.reports.odds(who, shot))
        chances = await services.rolling.odds(who, "fire", pools)
        return saying(*chances.lines(), scene=chances.sheet())

    from_menu(odds, _SHOT, services.reports.suggest_odds)
    app_commands.autocomplete(firepower=saved_units(services), defense=saved_units(services))(odds)

    topics = [app_commands.Choice(name=title, value=title) for title in pages.HELP]

    @tree.command(name="help")
    @app_commands.describe(topic="What to read about")
    @app_commands.choices(topic=topics)
    @privately
    async def help_(interaction: Interaction, topic: str | None = None) -> Message:
        """Learn how to play."""
        return pages.help_message(list(pages.HELP).index(topic) if topic else 0)
