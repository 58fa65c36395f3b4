"""What the arguments of several commands have in common."""

from pathlib import Path
from typing import Annotated, get_args

import typer

from bot.files import read_file
from campaign import names, registry
from campaign.referee import skirmish
from campaign.referee.scenario import LARGEST_FILE, Scenario
from campaign.referee.step import Pace
from campaign.referee.terms import Kind, Terms
from campaign.refusal import Refused
from campaign.text import listed, quoted

SCENARIO = typer.Argument(
    metavar="SCENARIO", help=f"A shipped scenario's id, a TOML file, or {skirmish.NAME}."
)
ScenarioName = Annotated[str, SCENARIO]
PaceName = Annotated[
    str,
    typer.Option(
        help="How a turn is played. With live, every choice is asked; with auto, standing orders "
        "make the reactions; with post, turns are planned and sealed."
    ),
]
Both = Annotated[bool, typer.Option("--both", help="Play both sides, with no computer.")]
SideName = Annotated[
    str | None, typer.Option(help="The name of the side that you take, if not the first.")
]
SystemName = Annotated[
    str | None, typer.Option(help=f"Whose rules: {listed(registry.SYSTEMS, 'or')}.")
]
AsJson = Annotated[bool, typer.Option("--json", help="Print JSON, for a program to read.")]


def scenario_named(name: str, system: str | None = None) -> Scenario:
    """Return a shipped scenario, a file's, or a quick game such as skirmish:township:48:7."""
    path, (first, *table) = Path(name), name.split(":")
    if skirmish.is_meant(first):
        return registry.find_system(system).skirmish(skirmish.read_arena(table))
    is_path = path.suffix or len(path.parts) > 1 or name in map(str, Path().iterdir())
    if name in registry.shipped_scenarios() or not is_path:
        chosen = registry.find_scenario(name)
    else:
        chosen = registry.parse_scenario(read_file(path, LARGEST_FILE))
    registry.require_system(chosen.title, chosen.system, system)
    return chosen


def terms_named(kind: str, turns: int | None) -> Terms:
    """Return the terms of a kind of campaign, or of a pack."""
    kinds: tuple[Kind, ...] = get_args(Kind)
    found = names.matches(kind, [*kinds, *registry.packs()], lambda name: [name])
    if len(found) != 1:
        choices = listed([*kinds, *registry.packs()], "or")
        raise Refused(f"There is no campaign {quoted(kind)}.", f"Use {choices}.")
    return next((Terms(k, turns) for k in kinds if k in found), Terms(pack=found[0]))


def pace_named(typed: str) -> Pace:
    """Return the pace that was meant."""
    paces: tuple[Pace, ...] = get_args(Pace)
    for pace in paces:
        if pace == typed.strip().lower():
            return pace
    raise Refused(f"There is no pace {quoted(typed)}.", f"Use {listed(paces, 'or')}.")
