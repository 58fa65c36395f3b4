"""The `sitrep` command."""

import asyncio
import dataclasses
import io
import json
import sys
from pathlib import Path
from typing import Annotated, get_args

import typer

from bot.files import read_file, write_file
from bot.settings import load_settings
from bot.terminal import rolling
from campaign import names, registry
from campaign.dice.record import LARGEST_RECORD, DiceRecord, read_record
from campaign.players import simulation
from campaign.referee import manual_answers, skirmish
from campaign.referee.reading.schema import published_schema
from campaign.referee.rolls import Roll
from campaign.referee.scenario import LARGEST_FILE, Scenario
from campaign.referee.step import Pace
from campaign.referee.terms import USUAL_LENGTH, Kind, Terms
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
Both = Annotated[bool, typer.Option("--both", help="Play both sides, with no computer.")]
SideName = Annotated[str | None, typer.Option(help="The side that you take.")]
SystemName = Annotated[str | None, typer.Option(help="Whose rules.")]
Words = Annotated[list[str] | None, typer.Argument()]
Help = Annotated[bool, typer.Option("--help")]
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
    both: Both = False,
    side: SideName = None,
    pace: PaceName = "live",
    seed: Annotated[int | None, typer.Option(help="Fix a new battle's dice.")] = None,
) -> None:
    """Fight the computer in the terminal, or go on with a saved battle. It needs no token."""
    from bot.terminal.session import Setup, play_in_terminal

    chosen = _scenario(scenario) if scenario else None
    setup = Setup(both, side, _pace(pace), seed)
    asyncio.run(play_in_terminal(load_settings().sitrep_db, chosen, setup, afresh=new))


@app.command(name="campaign")
def campaign_(
    kind: Annotated[
        str | None,
        typer.Argument(help="regular, insurgency, a pack, or an exported campaign.json."),
    ] = None,
    turns: Annotated[
        int, typer.Option(min=0, max=99, help="How many battles it lasts. 0 is open-ended.")
    ] = USUAL_LENGTH,
    new: Annotated[
        bool, typer.Option("--new", help="End a saved campaign and start again.")
    ] = False,
    both: Both = False,
    side: SideName = None,
    pace: PaceName = "live",
    seed: Annotated[int | None, typer.Option(help="Fix a new campaign's dice.")] = None,
) -> None:
    """Play a campaign in the terminal, keep the books of one, or go on with the one saved."""
    from bot.terminal.campaigning import campaign_in_terminal
    from bot.terminal.session import Setup

    path, setup = Path(kind or "regular"), Setup(both, side, _pace(pace), seed)
    start = (
        read_file(path, registry.largest_import())
        if path.suffix
        else _terms(str(path), turns or None)
    )
    asyncio.run(campaign_in_terminal(load_settings().sitrep_db, start, setup, afresh=new))


@app.command()
def scenarios(as_json: AsJson = False) -> None:
    """List the shipped scenarios."""
    shipped = registry.shipped_scenarios().items()
    if as_json:
        print(json.dumps([{"id": n, "system": s.system, "title": s.title} for n, s in shipped]))
    else:
        print("\n".join(f"{name:16}{scenario.summary}" for name, scenario in shipped))
        print(f"{skirmish.NAME:16}{skirmish.SUMMARY}")


@app.command()
def simulate(
    scenario: Annotated[
        str | None, typer.Argument(help="A shipped scenario's id, or a TOML file.")
    ] = None,
    campaign: Annotated[
        str | None, typer.Option(help="Play campaigns instead: regular, insurgency or a pack.")
    ] = None,
    turns: Annotated[
        int, typer.Option(min=1, max=99, help="The length of each campaign.")
    ] = USUAL_LENGTH,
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
    if (scenario is None) == (campaign is None):
        raise Refused("Name a scenario, or a kind of --campaign.", "Give one, and not both.")
    if campaign is not None:
        tour = simulation.simulate_campaigns(
            _terms(campaign, turns), games, seed, seats, _pace(pace)
        )
        text = (
            f"{tour.finished} of {counted(games, 'campaign')} finished, in {tour.battles} battles."
        )
        print(json.dumps(dataclasses.asdict(tour)) if as_json else text)
        return
    chosen = _scenario(scenario or "")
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
def verify(
    file: Annotated[Path, typer.Argument(help="The file from /battle verify, or a database.")],
) -> None:
    """Check every die of a finished battle against its seed's hash. Exits 1 if any is wrong."""
    from bot.services import open_services, verifying

    async def in_database() -> list[DiceRecord]:
        async with open_services(file) as services:
            return await services.verifying.records()

    data = read_file(file, LARGEST_RECORD)
    records = asyncio.run(in_database()) if data.startswith(b"SQLite") else [read_record(data)]
    if not records:
        raise Refused(f"{file} holds no finished battle.", "Verify one once it is over.")
    verdicts = [verifying.verdict(record) for record in records]
    print(plain("\n".join(line for _, lines in verdicts for line in lines)))
    raise typer.Exit(0 if all(sound for sound, _ in verdicts) else 1)


@app.command()
def check(scenario: ScenarioName) -> None:
    """Say all that is wrong with a scenario, or else show it."""
    from bot.services import narration
    from bot.terminal.screen import Screen

    chosen, screen = _scenario(scenario), Screen()
    view = registry.preview(chosen)
    screen.say(*narration.preview(chosen, view), "")
    screen.map(view.scene())
    screen.say("", f"{chosen.title} is ready to play.")


@app.command(name="bench")
def bench_() -> None:
    """Measure how fast Sitrep is on this machine."""
    from bot.bench import odds

    for line in odds.measure():
        print(line)


@app.command()
def schema(system: SystemName = None) -> None:
    """Print the JSON Schema of a scenario file, for an editor."""
    print(published_schema(registry.find_system(system).scenario), end="")


@app.command()
def rule(name: Words = None, system: SystemName = None) -> None:
    """Explain a rule, or list them."""
    manual = registry.find_system(system).manual()
    lines = (
        manual_answers.answer(manual, " ".join(name)) if name else manual_answers.contents(manual)
    )
    print(plain("\n".join(lines)))


@app.command()
def render(
    scenario: ScenarioName,
    output: Annotated[Path, typer.Option("--output", "-o", help="The PNG file to write.")],
) -> None:
    """Draw a scenario's table, with the units that start in view."""
    from bot.draw.board import draw_board

    write_file(output, draw_board(registry.preview(_scenario(scenario)).scene()))


def _roll(command: str, words: list[str], system: str | None, *, helping: bool) -> Roll | None:
    if helping:
        print("\n".join(rolling.usage(command, next(iter(words), None), system)))
        return None
    return rolling.read_roll(registry.find_roll("".join(words[:1]), system), words[1:])


def _scenario(name: str) -> Scenario:
    """Return a shipped scenario, a file's, or a quick game such as skirmish:township:48:7."""
    path, (first, *table) = Path(name), name.split(":")
    if skirmish.is_meant(first):
        return registry.find_system().skirmish(skirmish.read_arena(table))
    is_path = path.suffix or len(path.parts) > 1 or name in map(str, Path().iterdir())
    if name in registry.shipped_scenarios() or not is_path:
        return registry.find_scenario(name)
    return registry.parse_scenario(read_file(path, LARGEST_FILE))


def _terms(kind: str, turns: int | None) -> Terms:
    kinds: tuple[Kind, ...] = get_args(Kind)
    found = names.matches(kind, [*kinds, *registry.packs()], lambda name: [name])
    if len(found) != 1:
        choices = listed([*kinds, *registry.packs()], "or")
        raise Refused(f"There is no campaign {quoted(kind)}.", f"Use {choices}.")
    return next((Terms(k, turns) for k in kinds if k in found), Terms(pack=found[0]))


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
