"""The commands that give orders. An option's name is the key of the menu field that it fills."""

from dataclasses import replace

import discord
from discord import app_commands

from bot.chat.commands.options import Command, Suggest, Text, from_menu, given
from bot.chat.message import Message, saying
from bot.chat.panel import panel_message
from bot.chat.replies import Interaction, caller, privately
from bot.chat.suggestions import meant
from bot.services import Services
from bot.services.orders import STANCE
from bot.services.sitting import Caller
from campaign.referee.menu import Draft
from campaign.referee.typed import Suggestion
from campaign.refusal import Refused
from campaign.table.places import HOW_TO_TYPE

_SEQUENCE = ("first", "second", "third", "fourth", "fifth", "sixth")
_OPTIONS = {
    "unit": "Which of your units",
    "action": "What it does",
    "reaction": "How it reacts",
    "to": f"Where: {HOW_TO_TYPE}",
    "distance": "How many inches, after a bare direction",
    "target": "Which enemy, or which friend",
    "mode": "The kind of fire, if there is a choice",
    "route": "Which way to go, if there is a choice",
    "point": "Where on the enemy's path to fire, if there is a choice",
    "care": "What to do for the wounded or the prisoners",
    "first": "The first answer: follow the suggestions. OK accepts an order as it stands",
    **dict.fromkeys(_SEQUENCE[1:], "The next answer"),
    "always": "Do this from now on, without being asked",
    "order": "The standing order. Choose a topic first to see its orders",
    "topic": "What the standing order is about",
    "inches": "The range, for an order that has one",
}


def register(tree: app_commands.CommandTree[discord.Client], services: Services) -> None:
    """Add `/order` and its shortcuts."""
    orders = services.orders

    async def shortcut(interaction: Interaction, command: str, **options: object) -> Message:
        who, answers, always = caller(interaction), given(options), bool(options.get("always"))
        # A bare command shows the panel, unless its name is the whole order.
        at_once = bool(answers) or always or command == "pass"
        panel = await orders.shortcut(who, command, answers, at_once=at_once, always=always)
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
        always: bool = False,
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
            always=always,
        )

    @tree.command(name="pass")
    @privately
    async def pass_(interaction: Interaction) -> Message:
        """Do nothing, end your phase or seal your turn."""
        return await shortcut(interaction, "pass")

    @tree.command()
    @privately
    async def firstaid(interaction: Interaction, unit: Text = None, care: Text = None) -> Message:
        """See your wounded, and give them whatever care the rules allow."""
        if unit or care:
            return await shortcut(interaction, "firstaid", unit=unit, care=care)
        who = caller(interaction)
        wounded = await services.reports.wounded(who)
        try:
            panel = await orders.shortcut(who, "firstaid", {}, at_once=False)
        except Refused:
            return saying(*wounded, (await services.reports.system(who)).care)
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
        always: bool = False,
    ) -> Message:
        """Answer whatever you are being asked, one answer after another."""
        answers = [meant(text) for text in (first, second, third, fourth, fifth, sixth) if text]
        return panel_message(await orders.in_sequence(caller(interaction), answers, always=always))

    @tree.command()
    @privately
    async def stance(
        interaction: Interaction,
        unit: Text = None,
        order: Text = None,
        inches: Text = None,
        target: Text = None,
        to: Text = None,
        topic: Text = None,
    ) -> Message:
        """See or set the standing orders that answer for you when you are not asked."""
        details = {"inches": inches, "target": target, "to": to}
        return await shortcut(interaction, STANCE, unit=unit, topic=topic, order=order, **details)

    def suggester(name: str) -> Suggest:
        return lambda who, others, key, typed: orders.suggest(who, name, others, key, typed)

    async def suggest_next(who: Caller, others: Draft, key: str, typed: str) -> list[Suggestion]:
        earlier = [others[name] for name in _SEQUENCE[: _SEQUENCE.index(key)] if name in others]
        return await orders.suggest_next(who, earlier, typed)

    shortcuts: list[Command] = [activate, fire, react, firstaid, stance]
    for command in shortcuts:
        from_menu(command, _OPTIONS, suggester(command.name))
    from_menu(order, _OPTIONS, suggest_next)
