"""`sitrep doctor`: whether all is well, and if not, what to do."""

import shutil
import tempfile
from collections.abc import AsyncIterator, Awaitable, Callable
from pathlib import Path

import discord

from bot.chat import hosting
from bot.draw.lettering import font
from bot.settings import Settings
from bot.store import backups, schema
from bot.store.database import is_in_use
from campaign.refusal import Refused
from campaign.text import counted, listed

_MEGABYTE = 10**6
#: The bytes of free space that are wanted, besides room for one more backup.
_SPARE = 100 * _MEGABYTE


async def examine(settings: Settings) -> AsyncIterator[tuple[bool, str]]:
    """Yield a line for each thing that is checked, with whether it is sound."""
    checks: dict[str, Callable[[Settings], Awaitable[str]]] = {
        "Token": _token,
        "Database": _database,
        "Backups": _backups,
        "Fonts": _fonts,
    }
    for name, check in checks.items():
        try:
            yield True, f"{name}: {await check(settings)}"
        except Refused as refusal:
            yield False, f"{name}: {refusal}"
        except OSError as error:
            yield False, f"{name}: {error}. Check the path and its permissions."


async def _token(settings: Settings) -> str:
    token = hosting.token_of(settings)
    hosting.redirect(settings)
    async with discord.Client(intents=discord.Intents.none()) as client:
        await hosting.log_in(client, token)
        return f"Discord accepts it, as {client.user}."


async def _database(settings: Settings) -> str:
    path = settings.sitrep_db
    if not (path.exists() and path.stat().st_size):
        _require_room(path.parent, 0)
        return f"there is none at {path.resolve()}, so an empty one will be made."
    use = ", and Sitrep is running on it" if is_in_use(path) else ""
    with backups.looking_at(path) as connection:
        if damage := backups.damage(connection):
            raise Refused(f"{path} is damaged: {damage}.", "Use sitrep restore with a backup.")
        [(games,)] = connection.execute("SELECT count(*) FROM games")
        old = schema.version(connection, path) < len(schema.migrations())
    _require_room(path.parent, 0)
    upgrade = " It will be backed up and upgraded at the next start." * old
    return f"{path} is sound, with {counted(games, 'game')}{use}.{upgrade}"


async def _backups(settings: Settings) -> str:
    shelf, path = settings.shelf, settings.sitrep_db
    if not shelf.keep:
        return "daily ones are off."
    _require_room(shelf.folder, path.stat().st_size if path.exists() else 0)
    newest = f"The newest is {shelf.dailies[-1].name}." if shelf.dailies else "There is none yet."
    return f"{shelf.keep} daily ones are kept in {shelf.folder}. {newest}"


async def _fonts(settings: Settings) -> str:
    try:
        faces = [" ".join(map(str, font(20, bold).getname())) for bold in (False, True)]
    except (OSError, ImportError) as error:
        fix = "Run pip install --force-reinstall font-roboto pillow."
        raise Refused(f"They cannot be loaded: {error}.", fix) from error
    return f"{listed(faces)} are installed."


def _require_room(folder: Path, needed: int) -> None:
    folder = next(path for path in (folder.resolve(), *folder.resolve().parents) if path.exists())
    with tempfile.TemporaryFile(dir=folder):
        free = shutil.disk_usage(folder).free
    if free < needed + _SPARE:
        raise Refused(f"{folder} has only {free // _MEGABYTE} MB free.", "Make more room.")
