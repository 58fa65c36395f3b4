"""A unit as a player types it for a roll: perhaps a name and a colon, and then some phrases."""

import re
from dataclasses import dataclass

from pydantic import ValidationError

from campaign.refusal import Refused
from campaign.text import quoted

_COUNTED = re.compile(r"(?:([0-9]{1,3})(?: +|$))?(.*)")


@dataclass(frozen=True, kw_only=True)
class Described:
    """Something that has been typed, and the words that it was understood as."""

    name: str
    words: str

    @property
    def typed(self) -> str:
        """It as it could be typed again, with its name."""
        return f"{self.name}: {self.words}" if self.name else self.words


def name_and_phrases(text: str) -> tuple[str, list[str]]:
    """Return the name in some text, if it has one, and whatever is between its commas."""
    name, _, rest = text.rpartition(":")
    return name.strip(), [phrase.strip() for phrase in rest.split(",") if phrase.strip()]


def count_and_words(phrase: str) -> tuple[int | None, str]:
    """Return the number that a phrase begins with, and the rest. A bare number is of figures."""
    parts = _COUNTED.fullmatch(phrase)
    assert parts is not None
    return int(parts[1]) if parts[1] else None, parts[2] or "figures"


def not_understood(phrase: str, what: str, example: str) -> Refused:
    """Return the refusal of a phrase, in something such as "a unit"."""
    return Refused(f"{quoted(phrase)} is not understood.", f"Write {what} as {example}.")


def out_of_bounds(error: ValidationError, fix: str) -> Refused:
    """Return the refusal of a value that a profile cannot have."""
    return Refused(f"Its {error.errors()[0]['loc'][0]} cannot be that.", fix)
