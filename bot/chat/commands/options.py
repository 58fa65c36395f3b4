"""What the options of several commands have in common."""

from collections.abc import Awaitable, Callable, Container, Mapping, Sequence
from dataclasses import replace
from typing import Any, Literal

import discord
from discord import app_commands

from bot.chat.replies import Interaction, caller
from bot.chat.suggestions import completer, matching, meant
from bot.services import Services, narration
from bot.services.sitting import Caller
from bot.store.games import COMPUTER, Kind
from campaign import registry
from campaign.referee.menu import Draft
from campaign.referee.system import System
from campaign.referee.typed import Suggestion
from campaign.refusal import Refused

Text = str | None
Command = app_commands.Command[Any, ..., None]
#: Given the caller, the other options, the one being typed and its text so far.
Suggest = Callable[[Caller, Draft, str, str], Awaitable[Sequence[Suggestion]]]

PACES = [
    app_commands.Choice(name=f"{p}: {what}", value=str(p)) for p, what in narration.PACES.items()
]
SYSTEMS = [app_commands.Choice(name=s.title, value=s.id) for s in registry.SYSTEMS.values()]
WHOSE = "Whose rules: those of this channel's battle, unless you choose"


async def system_here(
    services: Services, interaction: Interaction, typed: str | None = None
) -> System[Any]:
    """Return the system that is typed or in a command's option, or else the channel's."""
    typed = typed or interaction.namespace.system
    if interaction.guild_id is None:
        return registry.find_system(typed)
    return await services.reports.system(caller(interaction), typed)


def given(options: Mapping[str, object]) -> dict[str, str]:
    """Return the options that were filled in, as answers to the menu fields of the same names."""
    filled = {key: value for key, value in options.items() if not isinstance(value, bool | None)}
    return {key: meant(str(value)) for key, value in filled.items() if value != ""}


def from_menu(
    command: Command, descriptions: Mapping[str, str], suggest: Suggest, only: Container[str] = ()
) -> None:
    """Describe a command's options, and have those that take text, or `only` some, use a menu."""

    def completes(key: str) -> Any:
        @completer
        async def complete(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
            others = {k: v for k, v in given(dict(iter(interaction.namespace))).items() if k != key}
            return await suggest(caller(interaction), others, key, typed)

        return complete

    app_commands.describe(**{p.name: descriptions[p.name] for p in command.parameters})(command)
    for parameter in command.parameters:
        is_text = parameter.type is discord.AppCommandOptionType.string
        if is_text and parameter.name in (only or descriptions):
            command.autocomplete(parameter.name)(completes(parameter.name))


def sides_here(services: Services, kind: Kind | Literal["any"] = "any") -> Any:
    """Return the autocomplete for a side of the channel's battle or campaign."""

    @completer
    async def complete(interaction: Interaction, typed: str) -> Sequence[Suggestion]:
        view = await services.reports.view(replace(caller(interaction), kind=kind))
        return sides(view.sides, typed)

    return complete


def sides(names: Sequence[str], typed: str) -> Sequence[Suggestion]:
    """Return the sides that a half-typed name may become."""
    return matching(typed, [Suggestion(name, name) for name in names])


async def attached(file: discord.Attachment, most: int) -> bytes:
    """Return what is in a file, which is not even fetched if it is over so many bytes."""
    if file.size > most:
        raise Refused(f"That file is over {most // 10**6} MB.", "Check that it is the right one.")
    return await file.read()


def person(user: discord.User) -> int:
    """Return the id of someone who can play."""
    if user.bot:
        raise Refused("A bot cannot play.", "Name a person, or choose computer: True.")
    return user.id


def player_or_computer(user: discord.User | None, computer: bool) -> int | None:
    """Return whichever of the two was named, if either was."""
    if user and computer:
        raise Refused("That names both a person and the computer.", "Choose one.")
    return person(user) if user else COMPUTER if computer else None


def heir(user: discord.User | None, computer: bool) -> int:
    """Return who is to take over a side."""
    chosen = player_or_computer(user, computer)
    if chosen is None:
        raise Refused("No one is named to take over.", "Name a player, or choose computer: True.")
    return chosen
