"""The commands that give orders. An option's name is the key of the menu field that it fills."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from bot.chat.message import Message, saying
from bot.chat.panel import panel_message
from bot.chat.replies import Interaction, caller, privately
from bot.chat.suggestions import completer, meant
from bot.services import Services
from campaign.referee.typed import Suggestion
from campaign.refusal import Refused

_OPTIONS = {
    "unit": "Which of your units",
    "action": "What it does",
    "reaction": "How it reacts",
    "to": "Where: a square (M14), a feature (Mill), a direction (NE 4) or waypoints (M14 > Mill)",
    "distance": "How many inches, after a bare direction",
    "target": "Which enemy, or which friend to join or collect",
    "mode": "Normal, suppressing or split fire",
    "route": "The shortest way, or the least seen",
    "point": "Where on the enemy's path to fire",
    "care": "What to do for the wounded or the prisoners",
    "first": "The first answer: follow the suggestions. OK accepts an order as it stands",
    **dict.fromkeys(("second", "third", "fourth", "fifth", "sixth"), "The next answer"),
}

Text = str | None


def register(tree: app_commands.CommandTree[discord.Client], services: Services) -> None:
    """Add `/order` and its shortcuts."""
    orders = services.orders

    async def shortcut(interaction: Interaction, command: str, **options: Text) -> Message:
        given = _given(options)
        # A bare command shows the panel, unless its name is the whole order.
        at_once = bool(given) or not options
        panel = await orders.shortcut(caller(interaction), command, given, at_once=at_once)
        return panel_message(panel)

    @tree.command()
    @privately
    async def activate(
        interaction: Interaction,
        unit: Text = None,
        action: Text = None,
        to: Text = None,
        target: Text = None,
        distance: Text = None,
        mode: Text = None,
        route: Text = None,
    ) -> Message:
        """Give one of your units its orders."""
        move = {"to": to, "distance": distance, "route": route}
        return await shortcut(
            interaction, "activate", unit=unit, action=action, target=target, mode=mode, **move
        )

    @tree.command()
    @privately
    async def fire(
        interaction: Interaction, unit: Text = None, target: Text = None, mode: Text = None
    ) -> Message:
        """Order one of your units to fire."""
        return await shortcut(interaction, "fire", unit=unit, target=target, mode=mode)

    @tree.command()
    @privately
    async def react(
        interaction: Interaction,
        unit: Text = None,
        reaction: Text = None,
        to: Text = None,
        distance: Text = None,
        point: Text = None,
    ) -> Message:
        """Answer what the enemy is doing. Join several units with +."""
        return await shortcut(
            interaction,
            "react",
            unit=unit,
            reaction=reaction,
            to=to,
            distance=distance,
            point=point,
        )

    @tree.command(name="pass")
    @privately
    async def pass_(interaction: Interaction) -> Message:
        """Do not react, or end your phase."""
        return await shortcut(interaction, "pass")

    @tree.command()
    @privately
    async def firstaid(interaction: Interaction, unit: Text = None, care: Text = None) -> Message:
        """See your wounded, and call a medic, escort them, hand them over or abandon them."""
        if unit or care:
            return await shortcut(interaction, "firstaid", unit=unit, care=care)
        who = caller(interaction)
        wounded = await services.reports.wounded(who)
        try:
            panel = await orders.shortcut(who, "firstaid", {}, at_once=False)
        except Refused:
            when = "First aid is rolled as each turn starts. Other care is given in your own phase."
            return saying(*wounded, when)
        else:
            return panel_message(replace(panel, preface=wounded))

    @tree.command()
    @privately
    async def order(
        interaction: Interaction,
        first: Text = None,
        second: Text = None,
        third: Text = None,
        fourth: Text = None,
        fifth: Text = None,
        sixth: Text = None,
    ) -> Message:
        """Answer whatever you are being asked, one answer after another."""
        answers = [meant(text) for text in (first, second, third, fourth, fifth, sixth) if text]
        return panel_message(await orders.in_sequence(caller(interaction), answers))

    commands: list[app_commands.Command[Any, ..., None]] = [activate, fire, react, firstaid, order]
    for command in commands:
        keys = [parameter.name for parameter in command.parameters]
        app_commands.describe(**{key: _OPTIONS[key] for key in keys})(command)
        for key in keys:
            command.autocomplete(key)(_suggester(services, command.name, keys, key))


def _suggester(services: Services, command: str, keys: Sequence[str], key: str) -> Any:
    @completer
    async def suggest(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
        who, filled = caller(interaction), _given(dict(iter(interaction.namespace)))
        if command == "order":
            earlier = [filled[name] for name in keys[: keys.index(key)] if name in filled]
            return await services.orders.suggest_next(who, earlier, typed)
        filled.pop(key, None)
        return await services.orders.suggest(who, command, filled, key, typed)

    return suggest


def _given(options: dict[str, Text]) -> dict[str, str]:
    return {key: meant(value) for key, value in options.items() if value}
