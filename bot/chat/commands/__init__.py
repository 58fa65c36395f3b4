"""The slash commands. Each hands over what the player said, and returns the reply."""

import discord
from discord import app_commands

from bot.chat.commands import (
    battle,
    campaign,
    looking,
    orders,
    personal,
    referee,
    rolls,
    rules,
    scenario,
)
from bot.services import Services


def register(tree: app_commands.CommandTree[discord.Client], services: Services) -> None:
    """Add every command to a tree."""
    for module in (battle, campaign, orders, looking, personal, referee, rolls, rules, scenario):
        module.register(tree, services)
