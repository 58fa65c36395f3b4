"""The commands for those who write scenarios."""

import json
from pathlib import Path
from typing import Annotated

import typer

from bot.cli.arguments import AsJson, ScenarioName, SystemName, scenario_named
from bot.files import write_file
from campaign import registry
from campaign.referee import skirmish
from campaign.referee.reading.schema import published_schema

app = typer.Typer()


@app.command()
def scenarios(as_json: AsJson = False) -> None:
    """List the shipped scenarios."""
    shipped = registry.shipped_scenarios().items()
    if as_json:
        print(json.dumps([{"id": n, "system": s.system, "title": s.title} for n, s in shipped]))
    else:
        for system in registry.SYSTEMS.values():
            print(f"{system.title} ({system.id})")
            print(*(f"  {n:18}{s.summary}" for n, s in shipped if s.system == system.id), sep="\n")
        print(f"With any --system\n  {skirmish.NAME:18}{skirmish.SUMMARY}")


@app.command()
def check(scenario: ScenarioName, system: SystemName = None) -> None:
    """Say all that is wrong with a scenario, or else show it."""
    from bot.services import narration
    from bot.terminal.screen import Screen

    chosen, screen = scenario_named(scenario, system), Screen()
    view = registry.preview(chosen)
    screen.say(*narration.preview(chosen, view), "")
    screen.map(view.scene())
    screen.say("", *chosen.cautions(), f"{chosen.title} is ready to play.")


@app.command()
def render(
    scenario: ScenarioName,
    output: Annotated[Path, typer.Option("--output", "-o", help="The PNG file to write.")],
    system: SystemName = None,
) -> None:
    """Draw a scenario's table, with the units that start in view."""
    from bot.draw.board import draw_board

    write_file(output, draw_board(registry.preview(scenario_named(scenario, system)).scene()))


@app.command()
def schema(system: SystemName = None) -> None:
    """Print the JSON Schema of a scenario file, for an editor."""
    print(published_schema(registry.find_system(system).scenario), end="")
