"""The commands of the dice referee."""

import asyncio
from pathlib import Path
from typing import Annotated

import typer
from typer.core import TyperOption

from bot.cli.arguments import AsJson, SystemName
from bot.files import read_file
from bot.terminal import rolling
from campaign import registry
from campaign.dice.record import LARGEST_RECORD, DiceRecord, read_record
from campaign.referee import manual_answers
from campaign.refusal import Refused
from campaign.text import plain

app = typer.Typer()

Words = Annotated[
    list[str] | None,
    typer.Argument(metavar="ROLL", help="Which roll, and then its inputs. --help lists them."),
]
Help = Annotated[bool, typer.Option("--help", help="List the rolls, or the inputs of one.")]


@app.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
def roll(
    context: typer.Context,
    roll: Words = None,
    dice: Annotated[
        str | None, typer.Option(help="Dice rolled by hand, in order, such as 10,9,4.")
    ] = None,
    seed: Annotated[int | None, typer.Option(help="The same number rolls the same dice.")] = None,
    system: SystemName = None,
    as_json: AsJson = False,
    help_: Help = False,
) -> None:
    """Roll dice for a game on any table: roll fire 8d10 6d8."""
    if help_:
        _explain(context, roll, system)
    else:
        made = rolling.to_roll(roll or [], system)
        print(plain(rolling.rolled(made, dice, seed, as_json=as_json)))


@app.command(add_help_option=False, context_settings={"ignore_unknown_options": True})
def odds(
    context: typer.Context,
    roll: Words = None,
    system: SystemName = None,
    as_json: AsJson = False,
    help_: Help = False,
) -> None:
    """Work out the exact odds of a roll: odds fire 8d10 6d8."""
    if help_:
        _explain(context, roll, system)
    else:
        print(plain(rolling.weighed(rolling.to_weigh(roll or [], system), as_json=as_json)))


@app.command()
def rule(
    name: Annotated[
        list[str] | None,
        typer.Argument(
            metavar="NAME",
            help="A rule, or a word from one, such as cover. Leave it out for a list.",
        ),
    ] = None,
    system: SystemName = None,
) -> None:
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


def _explain(context: typer.Context, words: list[str] | None, system: str | None) -> None:
    """Print help that has a roll's own inputs, which the command line's parser does not know."""
    flags = (each for each in context.command.params if isinstance(each, TyperOption))
    options = {flag.opts[0]: flag.help or "" for flag in flags}
    name = words[0] if words else None
    print("\n".join(rolling.usage(context.info_name or "", name, system, options)))
