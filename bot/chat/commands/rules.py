"""`/rule`: what a rule says, and how Sitrep reads it."""

import re
from collections.abc import Sequence

import discord
from discord import app_commands

from bot.chat import markup
from bot.chat.commands.options import SYSTEMS, WHOSE, Text, system_here
from bot.chat.message import Message, saying
from bot.chat.replies import Interaction, announce, apologise
from bot.chat.suggestions import completer, meant
from bot.services import Services
from campaign.referee.manual import Manual
from campaign.referee.manual_answers import answer, chapters, contents
from campaign.referee.manual_search import search
from campaign.referee.typed import Suggestion
from campaign.refusal import Refused
from campaign.text import tidy

_HINT = "Give /rule any of these names. A chapter's name lists all of its rules."


def register(tree: app_commands.CommandTree[discord.Client], services: Services) -> None:
    """Add `/rule`."""

    @completer
    async def rules(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
        found = search((await system_here(services, interaction)).manual(), typed)
        return [Suggestion(rule.title, rule.title, re.sub("[*`]", "", rule.text)) for rule in found]

    @tree.command()
    @app_commands.describe(
        name="A rule, or a word from one, such as cover. Leave it out for a list",
        share="Post the answer in the channel, for everyone to see",
        system=WHOSE,
    )
    @app_commands.choices(system=SYSTEMS)
    @app_commands.autocomplete(name=rules)
    async def rule(
        interaction: Interaction, name: Text = None, share: bool = False, system: Text = None
    ) -> None:
        """Explain a rule, and how Sitrep reads it where the book is unclear."""
        try:
            manual = (await system_here(services, interaction, system)).manual()
            typed = tidy(meant(name or ""))
            reply = saying(*answer(manual, typed)) if typed else _contents(manual)
        except Refused as refusal:
            await apologise(interaction, refusal)
        else:
            await announce(interaction, reply, privately=not share)


def _contents(manual: Manual) -> Message:
    """Return every rule's name if one message has room for them, and else the chapters'."""
    lines = [*markup.rendered(contents(manual)), markup.small(_HINT)]
    if markup.size("\n".join(lines)) > markup.MESSAGE:
        lines = [*markup.rendered(chapters(manual)), markup.small(_HINT)]
    return Message(markup.fitted(lines))
