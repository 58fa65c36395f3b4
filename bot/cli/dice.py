"""The commands of the dice referee."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.arguments import (
    AsJson,
    Help,
    SystemName,
    Words,
)
from bot.files import read_file
from bot.terminal import rolling
from campaign import registry
from campaign.dice.record import LARGEST_RECORD, DiceRecord, read_record
from campaign.referee import manual_answers
from campaign.referee.rolls import Roll
from campaign.refusal import Refused
from campaign.text import plain

app = typer.Typer()


@app.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
def roll(
    words: Words = None,
    dice: str | None = None,
    seed: int | None = None,
    system: SystemName = None,
    as_json: AsJson = False,
    help_: Help = False,
) -> None:
    """Roll dice for a game on any table: roll fire 8d10 6d8."""
    if made := _roll("roll", words or [], system, helping=help_):
        print(plain(rolling.rolled(made, dice, seed, as_json=as_json)))


@app.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
def odds(
    words: Words = None, system: SystemName = None, as_json: AsJson = False, help_: Help = False
) -> None:
    """Work out the exact odds of a roll: odds fire 8d10 6d8."""
    if made := _roll("odds", words or [], system, helping=help_):
        print(plain(rolling.weighed(made, as_json=as_json)))


@app.command()
def rule(name: Words = None, system: SystemName = None) -> None:
    """Explain a rule, or list them."""
    manual = registry.find_system(system).manual()
    lines = (
        manual_answers.answer(manual, " ".join(name)) if name else manual_answers.contents(manual)
    )
    print(plain("\n".join(lines)))


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help="The file from /battle verify, or a database.")],
) -> None:
    """Check every die of a finished battle against its seed's hash. Exits 1 if any is wrong."""
    from bot.services import open_services, upkeep, verifying

    async def in_database() -> list[DiceRecord]:
        with upkeep.copy_of(file) as copy:
            async with open_services(copy) as services:
                return await services.verifying.records()

    data = read_file(file, LARGEST_RECORD)
    records = asyncio.run(in_database()) if data.startswith(b"SQLite") else [read_record(data)]
    if not records:
        raise Refused(f"{file} holds no finished battle.", "Verify one once it is over.")
    verdicts = [verifying.verdict(record) for record in records]
    print(plain("\n".join(line for _, lines in verdicts for line in lines)))
    raise typer.Exit(0 if all(sound for sound, _ in verdicts) else 1)


def _roll(command: str, words: list[str], system: str | None, *, helping: bool) -> Roll | None:
    if helping:
        print("\n".join(rolling.usage(command, next(iter(words), None), system)))
        return None
    find = registry.find_odds if command == "odds" and words else registry.find_roll
    return rolling.read_roll(find("".join(words[:1]), system), words[1:])
