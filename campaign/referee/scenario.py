"""What every scenario has, and reading one from the bytes of a TOML file."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import islice
from typing import Any

from pydantic import ValidationError

from campaign.model import Frozen
from campaign.referee.layout import Name, Prose
from campaign.referee.reading.problems import MOST_PROBLEMS, explained, refusal
from campaign.referee.reading.spelling import respelt, schema_of, spelt
from campaign.referee.reading.toml_text import read_toml
from campaign.refusal import Refused
from campaign.text import listed, quoted

LARGEST_FILE = 1_000_000


class Scenario(Frozen):
    """What every system's scenarios have."""

    system: str
    title: Name
    #: One line for a list of scenarios.
    summary: Prose = ""
    briefing: Prose = ""

    def problems(self) -> Iterator[Refused]:
        """Yield the mistakes that show only once everything is set out on the table."""
        yield from ()


def parse(file: bytes, models: Mapping[str, type[Scenario]]) -> Scenario:
    """Return the scenario in a file, using the model of the system that it names."""
    if len(file) > LARGEST_FILE:
        raise Refused("The scenario file is over 1 MB.", "Check that it is the right file.")
    data = read_toml(file)
    system = _system(data, list(models))
    schema = schema_of(models[system])
    data = respelt(data, schema, schema) | {"system": system}
    try:
        scenario = models[system].model_validate(data)
    except ValidationError as error:
        raise refusal(explained(error.errors(), data, schema)) from error
    if problems := list(islice(scenario.problems(), MOST_PROBLEMS + 1)):
        raise refusal(iter(problems))
    return scenario


def _system(data: Mapping[str, Any], systems: Sequence[str]) -> str:
    given = next((value for key, value in data.items() if key.lower() == "system"), "")
    system = spelt(given, systems) if isinstance(given, str) else None
    if system is not None and system in systems:
        return system
    named = f"names the unknown system {quoted(str(given))}" if given else "names no system"
    choices = listed((f'system = "{name}"' for name in systems), "or")
    raise Refused(f"The scenario {named if data else 'is empty'}.", f"Start it with {choices}.")
