"""The commands that only show things, and only to the caller."""

from collections.abc import Sequence

import discord
from discord import app_commands

from bot.chat.commands import any_roll
from bot.chat.commands.options import SYSTEMS, WHOSE, Text, from_menu, given, system_here
from bot.chat.commands.rolls import saved_units
from bot.chat.controls import board_message
from bot.chat.help import help_message, page_about, pages, primer_page
from bot.chat.message import Message, saying
from bot.chat.replies import Interaction, caller, privately
from bot.chat.suggestions import completer, matching, meant
from bot.services import Services
from campaign import registry
from campaign.referee.typed import Suggestion
from campaign.refusal import Refused

_SHOT = {
    "unit": "Who fires",
    "target": "At whom. Leave it out to compare them all",
    "to": "Where it would move to first",
    "mode": "The kind of fire, if there is a choice",
}
_USUAL = registry.find_system()
_ROLL = {
    "firepower": f"For {_USUAL.title}, with no battle: a pool such as 8d10, or a unit",
    "defense": "And the pool or unit that it is rolled against",
    "range": "The inches between those two units",
    "roll": "With no battle: a roll of any system, whose inputs then follow",
    **any_roll.ABOUT,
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

    _add_odds(tree, services)
    _add_help(tree, services)


def _add_odds(tree: app_commands.CommandTree[discord.Client], services: Services) -> None:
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
        roll: Text = None,
        first: Text = None,
        second: Text = None,
        third: Text = None,
        fourth: Text = None,
        fifth: Text = None,
        sixth: Text = None,
        system: Text = None,
    ) -> Message:
        """See the exact odds of a shot in the battle, or of a roll on any table."""
        who, answers = caller(interaction), any_roll.answers(interaction)
        pools = given({"firepower": firepower, "defense": defense, "range": range})
        shot = given({"unit": unit, "to": to, "target": target, "mode": mode})
        elsewhere = bool(pools or answers or roll)
        if elsewhere and shot:
            raise Refused(
                "unit, target, to and mode are for a shot in the battle.",
                "Leave them out. A unit in a roll is described along with what it is doing.",
            )
        rules, kind = await any_roll.named(services, interaction, odds=True)
        here = rules is await services.reports.system(who)
        if shot or (here and not elsewhere and await services.reports.has_a_battle(who)):
            return saying(*await services.reports.odds(who, shot))
        if (firepower or defense) and not (roll or system):
            rules, kind = _USUAL, registry.find_odds("")
        inputs = any_roll.inputs_of(kind, interaction, pools)
        chances = await services.rolling.odds(who, rules.id, kind.name, inputs)
        return saying(*chances.lines(), scene=chances.sheet())

    from_menu(odds, _SHOT | _ROLL, services.reports.suggest_odds, only=_SHOT)
    app_commands.autocomplete(firepower=saved_units(services), defense=saved_units(services))(odds)
    any_roll.equip(odds, services, odds=True)


def _add_help(tree: app_commands.CommandTree[discord.Client], services: Services) -> None:
    @completer
    async def topics(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
        titles = pages(await system_here(services, interaction))
        return matching(typed, [Suggestion(title, title) for title in titles])

    @tree.command(name="help")
    @app_commands.describe(topic="What to read about", system=WHOSE)
    @app_commands.choices(system=SYSTEMS)
    @app_commands.autocomplete(topic=topics)
    @privately
    async def help_(interaction: Interaction, topic: Text = None, system: Text = None) -> Message:
        """Learn how to play."""
        rules = await system_here(services, interaction, system)
        page = page_about(rules, topic) if topic else primer_page(rules) if system else 0
        return help_message(rules, page)
