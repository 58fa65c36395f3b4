"""What each command says of itself, read from the bot's command tree and from `sitrep`."""

import asyncio
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import cast

import typer
from discord import AppCommandOptionType, app_commands
from typer.core import TyperArgument, TyperGroup, TyperOption

from bot import cli
from bot.chat.client import Sitrep
from bot.services import open_services
from campaign.text import listed

_KINDS = {
    AppCommandOptionType.boolean: "True or False",
    AppCommandOptionType.user: "a person",
    AppCommandOptionType.attachment: "a file",
}


@dataclass(frozen=True)
class Option:
    """An option or an argument."""

    name: str
    about: str
    required: bool
    #: Its choices, its range or its default, if there is anything to say.
    takes: str


@dataclass(frozen=True)
class Entry:
    """A command, by the name that is typed."""

    name: str
    about: str
    options: tuple[Option, ...]


def slash_commands() -> list[Entry]:
    """Return the commands of a bot that has an empty database, and never connects."""

    async def read(database: Path) -> list[Entry]:
        async with open_services(database) as services:
            return [
                Entry(f"/{c.qualified_name}", c.description, tuple(map(_option, c.parameters)))
                for c in Sitrep(services).tree.walk_commands()
                if isinstance(c, app_commands.Command)
            ]

    with tempfile.TemporaryDirectory() as folder:
        return asyncio.run(read(Path(folder, "sitrep.db")))


def shell_commands() -> list[Entry]:
    """Return the commands of `sitrep`."""
    entries = []
    for name, command in cast(TyperGroup, typer.main.get_command(cli.app)).commands.items():
        taken = cast(list[TyperArgument | TyperOption], command.params)
        options = tuple(_flag(each) for each in taken if "--help" not in each.opts)
        entries.append(Entry(f"sitrep {name}", command.help or "", options))
    return entries


def _option(option: app_commands.Parameter) -> Option:
    takes = _KINDS.get(option.type, "")
    if option.choices:
        takes = listed((str(choice.value) for choice in option.choices), "or")
    elif option.type is AppCommandOptionType.integer:
        takes = _span(option.min_value, option.max_value)
    return Option(option.display_name, option.description, option.required, takes)


def _flag(flag: TyperArgument | TyperOption) -> Option:
    name = ", ".join(flag.opts) if isinstance(flag, TyperOption) else flag.opts[0].upper()
    usual = "" if flag.default is None or flag.default is False else f"{flag.default} by default"
    return Option(name, flag.help or "", flag.required, usual)


def _span(least: float | None, most: float | None) -> str:
    if least is None:
        return "a number"
    return f"{least} or more" if most is None else f"{least} to {most}"
