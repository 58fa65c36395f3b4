"""`/scenario`: a server's library."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import app_commands

from bot.chat import markup, pages
from bot.chat.commands.options import attached
from bot.chat.message import Message, saying
from bot.chat.replies import Interaction, caller, privately
from bot.chat.suggestions import completer, matching, meant
from bot.services import Services
from bot.services.library import Preview
from bot.store.scenarios import Entry
from campaign import names, registry
from campaign.referee.scenario import LARGEST_FILE
from campaign.referee.typed import Suggestion
from campaign.text import strong


def register(tree: app_commands.CommandTree[discord.Client], services: Services) -> None:
    """Add the `/scenario` commands."""
    group = app_commands.Group(name="scenario", description="This server's scenarios")
    tree.add_command(group)
    library, known = services.library, scenario_names(services)

    @group.command()
    @app_commands.describe(
        file="A TOML file. /scenario download gives one to start from",
        name="What to keep it as. Leave it out to use its title",
    )
    @privately
    async def upload(
        interaction: Interaction, file: discord.Attachment, name: str | None = None
    ) -> Message:
        """Check a scenario file, and keep it for this server."""
        content = await attached(file, LARGEST_FILE)
        did, preview = await library.upload(caller(interaction), content, name)
        return _preview(preview, did, *preview.cautions)

    @group.command(name="list")
    @privately
    async def list_(interaction: Interaction) -> Message:
        """List the scenarios that can be played here."""
        return pages.library_message(await library.entries(caller(interaction)), 0)

    @group.command()
    @app_commands.describe(name="Which scenario")
    @app_commands.autocomplete(name=known)
    @privately
    async def show(interaction: Interaction, name: str) -> Message:
        """See a scenario's table, briefing and forces."""
        return _preview(await library.preview(caller(interaction), meant(name)))

    @group.command()
    @app_commands.describe(name="Which scenario")
    @app_commands.autocomplete(name=known)
    @privately
    async def download(interaction: Interaction, name: str) -> Message:
        """Get the file of a scenario that you uploaded, or of one that comes with Sitrep."""
        name, file = await library.download(caller(interaction), meant(name))
        text = f"{strong(name)}. Change it in any text editor, and use /scenario upload."
        return Message(markup.render(text), documents={f"{name}.toml": file})

    @group.command()
    @app_commands.describe(name="Which scenario")
    @app_commands.autocomplete(name=scenario_names(services, uploads_only=True))
    @privately
    async def delete(interaction: Interaction, name: str) -> Message:
        """Remove a scenario that you uploaded. Battles of it go on."""
        name, file = await library.delete(caller(interaction), meant(name))
        text = f"Deleted {strong(name)}. Here is its file, in case you want it again."
        return Message(markup.render(text), documents={f"{name}.toml": file})


def scenario_names(services: Services, *more: Suggestion, uploads_only: bool = False) -> Any:
    """Return the autocomplete for a scenario of the server's. The first to learn on stays first."""

    @completer
    async def complete(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
        entries = await services.library.entries(caller(interaction))
        system = interaction.namespace.system
        offered = [
            e for e in entries if (e.user or not uploads_only) and system in (None, e.system)
        ]
        found = [Suggestion(e.name, e.title, _note(e)) for e in _mixed(offered)]
        by_name = matching(typed, [*found[:1], *more, *found[1:]])
        theirs = {e.name for e in names.matches(typed, offered, lambda e: [_rules(e)])}
        return [*by_name, *(s for s in found if s.text in theirs and s not in by_name)]

    return complete


def _mixed(entries: Sequence[Entry]) -> list[Entry]:
    """Return each system's first scenario and then the rest, since only so many are shown."""
    firsts = [*{entry.system: entry for entry in reversed(entries)}.values()]
    return sorted(entries, key=lambda entry: entry not in firsts)


def _note(entry: Entry) -> str:
    """An upload may have the title of another scenario, and is then told apart by its name."""
    renamed = entry.user and names.fold(entry.name) != names.fold(entry.title)
    return f"{_rules(entry)}{f', as {entry.name}' if renamed else ''}. {entry.summary}".strip()


def _rules(entry: Entry) -> str:
    return registry.find_system(entry.system).title


def _preview(preview: Preview, *lead: str) -> Message:
    return saying(*lead, *preview.lines, scene=preview.scene)
