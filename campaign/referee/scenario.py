"""What every scenario has, and reading one from the bytes of a TOML file."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import chain
from typing import Any, NamedTuple, Self, TypeVar

from pydantic import ValidationError, ValidationInfo, model_validator
from pydantic_core import ErrorDetails

from campaign.model import Frozen
from campaign.referee.layout import Flaw, Name, Prose
from campaign.referee.reading.problems import explained, refusal
from campaign.referee.reading.salvage import Salvage
from campaign.referee.reading.spelling import respelt, schema_of, spelt
from campaign.referee.reading.toml_text import read_toml
from campaign.refusal import Refused
from campaign.text import listed, quoted

LARGEST_FILE = 1_000_000
MOST_PROBLEMS = 40
#: Mending one fault can show another, as when a list is left empty.
_MOST_MENDINGS = 4
#: As a validation's context: its caller will ask for all of the mistakes itself.
_LENIENT = "lenient"


class Expansion(NamedTuple):
    """A file's keys once its shorthand is written out, and what there is to say of that."""

    data: dict[str, Any]
    notes: tuple[str, ...] = ()
    problems: tuple[Refused, ...] = ()


class Scenario(Frozen):
    """What every system's scenarios have."""

    system: str
    title: Name
    #: One line for a list of scenarios.
    summary: Prose = ""
    briefing: Prose = ""
    #: Explain each rule in a line, the first time that it comes up.
    hints: bool = False

    _notes: tuple[str, ...] = ()

    @property
    def notes(self) -> tuple[str, ...]:
        """What its file says that is understood, but is not refereed or had to be guessed."""
        return self._notes

    @classmethod
    def expanded(cls, data: dict[str, Any]) -> Expansion:
        """Write out whatever shorthand the system allows in a file."""
        return Expansion(data)

    def mistakes(self) -> Iterator[Refused]:
        """Yield the mistakes in how the parts fit together: in names, and in places."""
        yield from ()

    @model_validator(mode="after")
    def _fits_together(self, info: ValidationInfo) -> Self:
        if info.context != _LENIENT and (mistake := next(self.mistakes(), None)):
            raise Flaw(mistake.cause, mistake.fix)
        return self

    def problems(self) -> Iterator[Refused]:
        """Yield the mistakes that show only once everything is set out on the table."""
        yield from ()

    def cautions(self) -> Iterator[str]:
        """Yield what may not work as its author hopes. It can give secrets away to others."""
        yield from ()


Kind = TypeVar("Kind", bound=Scenario)


def parse(file: bytes, models: Mapping[str, type[Scenario]]) -> Scenario:
    """Return the scenario in a file, using the model of the system that it names."""
    if len(file) > LARGEST_FILE:
        raise Refused("The scenario file is over 1 MB.", "Check that it is the right file.")
    data = read_toml(file)
    system = _system(data, list(models))
    named = {key: value for key, value in data.items() if key.lower() != "system"}
    return validated(models[system], named | {"system": system})


def validated(
    model: type[Kind], keys: Mapping[str, Any], lead: str = "The scenario cannot be played."
) -> Kind:
    """Return the scenario that some keys describe, or refuse with all that is wrong with it."""
    schema = schema_of(model)
    data, notes, misread = model.expanded(respelt(dict(keys), schema, schema))
    try:
        scenario = model.model_validate(data, context=_LENIENT)
    except ValidationError as error:
        errors = error.errors()
        behind = () if misread else _behind(errors, Salvage(data, schema), model)
        raise refusal(
            chain(misread, explained(errors, data, schema), behind), lead, MOST_PROBLEMS
        ) from error
    problems = chain(misread, scenario.mistakes(), () if misread else scenario.problems())
    if first := next(problems, None):
        raise refusal(chain([first], problems), lead, MOST_PROBLEMS)
    scenario._notes = notes
    return scenario


def _behind(
    errors: Sequence[ErrorDetails], salvage: Salvage, model: type[Scenario]
) -> Iterator[Refused]:
    """Yield the mistakes in what is left of a file once its errors are patched over."""
    for _ in range(_MOST_MENDINGS):
        if any(error["type"] == "too_long" for error in errors):
            return
        salvage.mend(errors)
        try:
            scenario = model.model_validate(salvage.data, context=_LENIENT)
        except ValidationError as error:
            errors = error.errors()
        else:
            yield from (m for m in scenario.mistakes() if not salvage.explains(m.cause))
            yield from scenario.problems() if salvage.whole else ()
            return


def _system(data: Mapping[str, Any], systems: Sequence[str]) -> str:
    given = next((value for key, value in data.items() if key.lower() == "system"), "")
    system = spelt(given, systems) if isinstance(given, str) else None
    if system is not None and system in systems:
        return system
    named = f"names the unknown system {quoted(str(given))}" if given else "names no system"
    choices = listed((f'system = "{name}"' for name in systems), "or")
    raise Refused(f"The scenario {named if data else 'is empty'}.", f"Start it with {choices}.")
