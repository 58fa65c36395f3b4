"""The commands that play games."""

import asyncio
import dataclasses
import json
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.arguments import (
    SCENARIO,
    AsJson,
    Both,
    PaceName,
    SideName,
    SystemName,
    pace_named,
    scenario_named,
    terms_named,
)
from bot.files import read_file
from bot.settings import load_settings
from campaign import registry
from campaign.players import simulation
from campaign.referee.terms import USUAL_LENGTH
from campaign.refusal import Refused
from campaign.text import counted, quoted

app = typer.Typer()


@app.command()
def play(
    scenario: Annotated[str | None, SCENARIO] = None,
    new: Annotated[
        bool, typer.Option("--new", help="Concede a saved battle and start again.")
    ] = False,
    both: Both = False,
    side: SideName = None,
    pace: PaceName = "live",
    seed: Annotated[
        int | None, typer.Option(help="The same number gives a new battle the same dice.")
    ] = None,
    system: SystemName = None,
) -> None:
    """Fight the computer in the terminal, or go on with a saved battle. It needs no token."""
    from bot.terminal.session import Setup, play_in_terminal

    name = scenario or (system and registry.first_scenario(system))
    chosen = scenario_named(name, system) if name else None
    setup = Setup(both, side, pace_named(pace), seed)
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
    seed: Annotated[
        int | None, typer.Option(help="The same number gives a new campaign the same dice.")
    ] = None,
) -> None:
    """Play a campaign in the terminal, keep the books of one, or go on with the one saved."""
    from bot.terminal.campaigning import campaign_in_terminal
    from bot.terminal.session import Setup

    path, setup = Path(kind or "regular"), Setup(both, side, pace_named(pace), seed)
    start = (
        read_file(path, registry.largest_import())
        if path.suffix
        else terms_named(str(path), turns or None)
    )
    asyncio.run(campaign_in_terminal(load_settings().sitrep_db, start, setup, afresh=new))


@app.command()
def simulate(
    scenario: Annotated[str | None, SCENARIO] = None,
    campaign: Annotated[
        str | None, typer.Option(help="Play campaigns instead: regular, insurgency or a pack.")
    ] = None,
    turns: Annotated[
        int, typer.Option(min=1, max=99, help="The length of each campaign.")
    ] = USUAL_LENGTH,
    games: Annotated[int, typer.Option(min=1, help="How many to play.")] = 10,
    seed: Annotated[int, typer.Option(help="The same number plays the same games.")] = 0,
    players: Annotated[
        str, typer.Option(help="Who plays the two sides, with a comma between: random or computer.")
    ] = "random,random",
    pace: PaceName = "live",
    system: SystemName = None,
    as_json: AsJson = False,
) -> None:
    """Play whole games with no one at the table, and total the results."""
    seats = [name.strip() for name in players.split(",")]
    if len(seats) != 2:
        raise Refused(f"{quoted(players)} is not two players.", "Write --players random,random.")
    if (scenario is None) == (campaign is None):
        raise Refused("Name a scenario, or a kind of --campaign.", "Give one, and not both.")
    if campaign is not None:
        if system and (wanted := registry.find_system(system)) is not registry.campaign_system():
            raise Refused(f"{wanted.title} has no campaigns.", "Leave out --system.")
        tour = simulation.simulate_campaigns(
            terms_named(campaign, turns), games, seed, seats, pace_named(pace)
        )
        text = (
            f"{tour.finished} of {counted(games, 'campaign')} finished, in {tour.battles} battles."
        )
        print(json.dumps(dataclasses.asdict(tour)) if as_json else text)
        return
    chosen = scenario_named(scenario or "", system)
    totals = simulation.simulate(chosen, games, seed, seats, pace_named(pace))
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
