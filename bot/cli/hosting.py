"""The commands for whoever hosts the bot. Each imports what it needs, as Discord's is slow to."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.services import upkeep
from bot.settings import load_settings
from bot.store import backups
from campaign.refusal import Refused
from campaign.text import counted

app = typer.Typer()

_LARGEST_ID = 2**63 - 1


@app.command()
def run() -> None:
    """Start the Discord bot. It reads DISCORD_TOKEN and SITREP_DB, also from .env."""
    from bot.chat.hosting import host

    asyncio.run(host(load_settings()))


@app.command()
def doctor() -> None:
    """Check the token, the database, the backups and the fonts. Exits 1 if any needs mending."""
    from bot.chat.doctor import examine

    async def report() -> bool:
        all_sound = True
        async for sound, line in examine(load_settings()):
            print(f"{'ok ' if sound else 'FIX'} {line}")
            all_sound &= sound
        return all_sound

    raise typer.Exit(0 if asyncio.run(report()) else 1)


@app.command()
def health() -> None:
    """Exit 0 if the bot is running, connected and able to save, and otherwise 1."""
    sound, line = upkeep.pulse(load_settings().sitrep_db)
    print(line)
    raise typer.Exit(0 if sound else 1)


@app.command()
def backup(
    file: Annotated[Path, typer.Argument(help="The file to write.")],
    force: Annotated[bool, typer.Option("--force", help="Replace the file if it exists.")] = False,
) -> None:
    """Copy the database, even while the bot is running."""
    if file.exists() and not force:
        raise Refused(f"{file} exists already.", "Name a new file, or add --force to replace it.")
    database = load_settings().sitrep_db
    backups.back_up(database, file)
    print(f"Backed up {database} to {file}. It holds every secret, so keep it private.")


@app.command()
def restore(file: Annotated[Path, typer.Argument(help="The backup to put in place.")]) -> None:
    """Put a backup in the database's place. Stop the bot first."""
    aside = upkeep.restore(file, load_settings().sitrep_db)
    print(f"Restored {file}." + (f" What was there is now {aside}." if aside else ""))


@app.command()
def export(
    channel: Annotated[int, typer.Argument(min=1, max=_LARGEST_ID, help="The channel's id.")],
    file: Annotated[Path, typer.Argument(help="The file to write.")],
) -> None:
    """Copy a channel's games whole, running or not, to be moved to another host or channel."""
    count = upkeep.export_channel(load_settings().sitrep_db, channel, file)
    print(f"Wrote {counted(count, 'game')} to {file}, with both sides' secrets.")


@app.command(name="import")
def import_(
    file: Annotated[Path, typer.Argument(help="What sitrep export wrote.")],
    server: Annotated[
        int | None,
        typer.Option(
            min=1, max=_LARGEST_ID, help="The id of the server that they move to, if any."
        ),
    ] = None,
    channel: Annotated[
        int | None,
        typer.Option(
            min=1, max=_LARGEST_ID, help="The id of the channel that they move to, if any."
        ),
    ] = None,
) -> None:
    """Add the games that were exported. Stop the bot first."""
    settings = load_settings()
    count = upkeep.import_channel(file, settings.shelf, server, channel)
    print(f"Added {counted(count, 'game')}. Their players are told when the bot starts.")


@app.command()
def bench(
    parts: Annotated[
        list[str] | None,
        typer.Argument(help="Any of odds, boards, orders, scaling and load. Leave it out for all."),
    ] = None,
    rate: Annotated[int, typer.Option(min=1, max=100, help="The load's orders a second.")] = 20,
) -> None:
    """Measure how fast Sitrep is on this machine. It needs no token, and takes some minutes."""
    from bot.bench.suite import report

    asyncio.run(report(parts or [], rate))
