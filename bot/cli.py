"""The `sitrep` command."""

import asyncio
import dataclasses
import io
import json
import sys
from pathlib import Path
from typing import Annotated, get_args

import typer

from bot.settings import load_settings
from campaign import registry
from campaign.dice.record import LARGEST_RECORD, DiceRecord, read_record
from campaign.dice.stream import SeededChance
from campaign.players import simulation
from campaign.referee.scenario import LARGEST_FILE, Scenario
from campaign.referee.step import Pace
from campaign.refusal import Refused
from campaign.text import counted, listed, plain, quoted

app = typer.Typer(
    help="Sitrep referees science-fiction miniature wargames played by post.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
)

ScenarioName = Annotated[
    str, typer.Argument(metavar="SCENARIO", help="A shipped scenario's id, or a TOML file.")
]
PaceName = Annotated[str, typer.Option(help="post, auto or live.")]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON.")]


@app.command()
def run() -> None:
    """Start the Discord bot. It reads DISCORD_TOKEN and SITREP_DB, also from .env."""
    from bot.chat.hosting import host  # Each front end is slow to import, so only one is.

    asyncio.run(host(load_settings()))


@app.command()
def play(
    scenario: Annotated[
        str | None, typer.Argument(help="A shipped scenario's id, or a TOML file.")
    ] = None,
    new: Annotated[
        bool, typer.Option("--new", help="Concede a saved battle and start again.")
    ] = False,
    both: Annotated[
        bool, typer.Option("--both", help="Play both sides, with no computer.")
    ] = False,
    side: Annotated[str | None, typer.Option(help="The side that you take.")] = None,
    pace: PaceName = "live",
    seed: Annotated[int | None, typer.Option(help="Fix a new battle's dice.")] = None,
) -> None:
    """Fight the computer in the terminal, or go on with a saved battle. It needs no token."""
    from bot.terminal.session import Terms, play_in_terminal

    chosen = _scenario(scenario) if scenario else None
    terms = Terms(both, side, _pace(pace), seed)
    asyncio.run(play_in_terminal(load_settings().sitrep_db, chosen, terms, afresh=new))


@app.command()
def scenarios(as_json: AsJson = False) -> None:
    """List the shipped scenarios."""
    shipped = registry.shipped_scenarios().items()
    if as_json:
        print(json.dumps([{"id": n, "system": s.system, "title": s.title} for n, s in shipped]))
    else:
        print("\n".join(f"{name:16}{scenario.summary}" for name, scenario in shipped))


@app.command()
def simulate(
    scenario: ScenarioName,
    games: Annotated[int, typer.Option(min=1, help="How many to play.")] = 10,
    seed: Annotated[int, typer.Option(help="The same seed plays the same games.")] = 0,
    players: Annotated[
        str, typer.Option(help="Who plays each side: random or computer.")
    ] = "random,random",
    pace: PaceName = "live",
    as_json: AsJson = False,
) -> None:
    """Play whole games with no one at the table, and total the results."""
    seats = [name.strip() for name in players.split(",")]
    if len(seats) != 2:
        raise Refused(f"{quoted(players)} is not two players.", "Write --players random,random.")
    chosen = _scenario(scenario)
    totals = simulation.simulate(chosen, games, seed, seats, _pace(pace))
    if as_json:
        print(json.dumps(dataclasses.asdict(totals)))
        return
    sides = registry.new_game(chosen).game.sides
    wins = ", ".join(f"{side} won {n}" for side, n in zip(sides, totals.wins, strict=True))
    print(f"{totals.finished} of {counted(games, 'game')} finished: {wins}, {totals.draws} drawn.")
    print(
        f"A game averaged {totals.turns / games:.1f} turns, {totals.decisions / games:.0f} "
        f"decisions and {totals.handoffs / max(1, totals.turns):.2f} hand-offs a turn. "
        f"{totals.with_casualties} had casualties."
    )


@app.command()
def verify(
    file: Annotated[Path, typer.Argument(help="The file from /battle verify, or a database.")],
) -> None:
    """Check every die of a finished battle against its seed's hash. Exits 1 if any is wrong."""
    from bot.services import open_services, verifying

    async def in_database() -> list[DiceRecord]:
        async with open_services(file) as services:
            return await services.verifying.records()

    data = _read(file, LARGEST_RECORD)
    records = asyncio.run(in_database()) if data.startswith(b"SQLite") else [read_record(data)]
    if not records:
        raise Refused(f"{file} holds no finished battle.", "Verify one once it is over.")
    verdicts = [verifying.verdict(record) for record in records]
    print(plain("\n".join(line for _, lines in verdicts for line in lines)))
    raise typer.Exit(0 if all(sound for sound, _ in verdicts) else 1)


@app.command()
def check(scenario: ScenarioName) -> None:
    """Say whether a scenario can be played, and if not, why."""
    chosen = _scenario(scenario)
    registry.new_game(chosen).start(SeededChance(b""))
    print(f"{chosen.title} is ready to play.")


@app.command()
def render(
    scenario: ScenarioName,
    output: Annotated[Path, typer.Option("--output", "-o", help="The PNG file to write.")],
) -> None:
    """Draw a scenario's table, with the units that start in view."""
    from bot.draw.board import draw_board

    referee, chance = registry.new_game(_scenario(scenario)), SeededChance(b"")
    referee.start(chance)
    while referee.waiting_on and not referee.view().turn:
        if decision := referee.view(referee.waiting_on[0]).decision:
            referee.answer(decision.id, decision.default, chance)
    try:
        output.write_bytes(draw_board(referee.view().scene()))
    except OSError as error:
        raise Refused(
            f"{output} cannot be written: {error.strerror}.", "Choose another."
        ) from error


def _scenario(name: str) -> Scenario:
    path = Path(name)
    is_path = path.suffix or len(path.parts) > 1 or name in map(str, Path().iterdir())
    if name in registry.shipped_scenarios() or not is_path:
        return registry.find_scenario(name)
    return registry.parse_scenario(_read(path, LARGEST_FILE))


def _read(path: Path, limit: int) -> bytes:
    """Return a file, or as much of it as shows that it is over a limit."""
    try:
        with path.open("rb") as file:
            return file.read(limit + 1)
    except OSError as error:
        raise Refused(f"{path} cannot be read: {error.strerror}.", "Check the path.") from error


def _pace(typed: str) -> Pace:
    paces: tuple[Pace, ...] = get_args(Pace)
    for pace in paces:
        if pace == typed.strip().lower():
            return pace
    raise Refused(f"There is no pace {quoted(typed)}.", f"Use {listed(paces, 'or')}.")


def main() -> None:
    """Run the command line. Bad input exits 2 with one plain message."""
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")  # Not every terminal has every character.
    try:
        app(prog_name="sitrep")
    except Refused as refusal:
        print(plain(str(refusal)), file=sys.stderr)
        sys.exit(2)
