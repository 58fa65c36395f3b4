"""Rolls that need no battle. Each is a dataclass whose fields are annotated with their inputs."""

import inspect
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import MISSING, dataclass, fields
from functools import cache
from typing import ClassVar, Self, get_type_hints

from campaign import names
from campaign.dice.stream import Dice
from campaign.referee.inputs import LONGEST_INPUT, Input, Typed, explained
from campaign.referee.odds import Odds
from campaign.referee.reading.problems import unknown
from campaign.referee.reading.spelling import spelt
from campaign.referee.tray import Rolled, Tray
from campaign.refusal import Refused
from campaign.text import quoted, tidy

#: The descriptions of units, by the names that they are saved under.
Saved = Mapping[str, str]


@dataclass(frozen=True, kw_only=True)
class Roll(ABC):
    """Its docstring tells players what it is for."""

    #: What its command is called, and what its result is headed.
    name: ClassVar[str]
    title: ClassVar[str]

    @abstractmethod
    def make(self, tray: Tray) -> None:
        """Roll, and say what comes of it."""

    def odds(self) -> Odds:
        raise Refused(f"The {self.name} roll has no odds.", "Ask for those of another.")

    def rolled(self, dice: Dice, by_hand: str | None = None) -> Rolled:
        """Make the roll with Sitrep's dice, or with the faces of real ones."""
        tray = Tray(dice, by_hand)
        self.make(tray)
        return tray.result(self.title)

    @classmethod
    def purpose(cls) -> str:
        return (inspect.getdoc(cls) or cls.title).partition("\n")[0]

    @classmethod
    def has_odds(cls) -> bool:
        return cls.odds is not Roll.odds

    @classmethod
    def inputs(cls) -> Mapping[str, Input]:
        return _inputs(cls)

    @classmethod
    def input_named(cls, typed: str) -> str | None:
        key = spelt(typed, list(cls.inputs()))
        return key if key in cls.inputs() else None

    @classmethod
    def required(cls) -> list[str]:
        return [field.name for field in fields(cls) if field.default is MISSING]

    @classmethod
    def read(cls, given: Mapping[str, str], saved: Saved | None = None) -> Self:
        """Return the roll that some typed inputs describe."""
        inputs, values = cls.inputs(), {}
        for key, typed in given.items():
            if key not in inputs:
                raise Refused(*unknown(key, f"an input of the {cls.name} roll", list(inputs)))
            try:
                values[key] = read_input(inputs[key], typed, saved or {})
            except Refused as refusal:
                where = f"In {key}: " if len(inputs) > 1 else ""
                raise Refused(where + refusal.cause, refusal.fix) from refusal
        for key in cls.required():
            if key not in values:
                cause = f"The {cls.name} roll needs its {key}."
                raise Refused(cause, f"{explained(inputs[key])}.")
        return cls(**values)


@dataclass(frozen=True)
class Rollbook:
    """A system's rolls. The first has odds."""

    rolls: Sequence[type[Roll]]
    #: Returns a typed unit as it is understood, in words that it reads again the same way.
    describe: Callable[[str], str]
    #: A unit, as one might be typed.
    example: str


@cache
def _inputs(roll: type) -> Mapping[str, Input]:
    hints = get_type_hints(roll, include_extras=True)
    return {field.name: hints[field.name].__metadata__[0] for field in fields(roll)}


def read_input(kind: Input, typed: str, saved: Saved) -> object:
    """Return the value of one input."""
    takes_a_unit = isinstance(kind, Typed) and kind.takes_a_unit
    return kind.read(spelt_out(tidy(typed), saved if takes_a_unit else {}))


def spelt_out(text: str, saved: Saved) -> str:
    """Turn "Alpha, 3 figures" into "Alpha: " with its description and then the change."""
    if len(text) > LONGEST_INPUT:
        raise Refused(f"{quoted(text)} is too long.", f"Use up to {LONGEST_INPUT} characters.")
    head, _, changes = text.partition(",")
    wordy = not any(char.isdigit() or char == ":" for char in head)
    if wordy and len(found := names.matches(head, list(saved), lambda name: [name])) == 1:
        return f"{found[0]}: {saved[found[0]]}, {changes}"
    known = {names.fold(name): name for name in saved}
    for cut in reversed([n for n, char in enumerate(f"{head} ") if char == " "]):
        if (name := known.get(names.fold(head[:cut]))) and ":" not in head[:cut]:
            return f"{name}: {saved[name]}, {text[cut:]}"
    return text
