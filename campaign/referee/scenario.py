"""Reading a scenario from the bytes of a TOML file."""

import codecs
import tomllib
from collections.abc import Mapping
from typing import Any

from pydantic import ValidationError

from campaign.model import Frozen
from campaign.referee.layout import Name, Prose
from campaign.refusal import Refused
from campaign.text import listed, quoted

LARGEST_FILE = 1_000_000
_MOST_PROBLEMS = 10


class Scenario(Frozen):
    """What every system's scenarios have."""

    system: str
    title: Name
    #: One line for a list of scenarios.
    summary: Prose = ""
    briefing: Prose = ""


def parse(file: bytes, models: Mapping[str, type[Scenario]]) -> Scenario:
    """Return the scenario in a file, using the model of the system that it names."""
    if len(file) > LARGEST_FILE:
        raise Refused("The scenario file is over 1 MB.", "Check that it is the right file.")
    try:
        data = tomllib.loads(_decoded(file))
    except (tomllib.TOMLDecodeError, UnicodeDecodeError, RecursionError) as error:
        raise Refused(f"The scenario is not TOML: {error}.", "Mend it and try again.") from error
    system = data.get("system")
    if not isinstance(system, str) or system not in models:
        named = f"names the unknown system {quoted(str(system))}" if system else "names no system"
        choices = listed((f'system = "{name}"' for name in models), "or")
        raise Refused(f"The scenario {named}.", f"Start it with {choices}.")
    try:
        return models[system].model_validate(data)
    except ValidationError as error:
        problems = [
            f"{_place(data, problem['loc'])}{problem['msg'].removeprefix('Value error, ')}"
            for problem in error.errors()[:_MOST_PROBLEMS]
        ]
        cause = f"The scenario cannot be played. {'; '.join(problems)}."
        raise Refused(cause, "Mend it and try again.") from error


def _decoded(file: bytes) -> str:
    """Return the text of a file, however an editor saved it."""
    if file.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        text = file.decode("utf-16")
    else:
        try:
            text = file.decode("utf-8-sig")
        except UnicodeDecodeError:
            text = file.decode("cp1252")
    return text.replace("\r\n", "\n").replace("\r", "\n")


def _place(data: Any, path: tuple[int | str, ...]) -> str:
    """Return where a problem is, calling each entry of a list by its name if it has one."""
    parts = []
    for key in path:
        if isinstance(key, int):
            data = data[key] if isinstance(data, list) and key < len(data) else None
            name = data.get("name") if isinstance(data, dict) else None
            parts.append(quoted(name) if isinstance(name, str) else f"entry {key + 1}")
        else:
            data = data.get(key) if isinstance(data, dict) else None
            parts.append(key)
    return f"{' › '.join(parts)}: " if parts else ""
