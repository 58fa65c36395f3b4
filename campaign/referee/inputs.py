"""What a roll is told. Each input is declared once, for the slash command and the command line."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from campaign import names
from campaign.dice import notation
from campaign.dice.pool import Pool, Reason
from campaign.refusal import Refused
from campaign.text import listed, quoted

LONGEST_INPUT = 200
#: The most dice in a pool, and the most sides that they have.
LARGEST_POOL, LARGEST_DIE = 30, 20

_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")
_POOL = re.compile(r"[0-9d+ ]+|none", re.IGNORECASE)
_AS_GIVEN = "dice"


@dataclass(frozen=True)
class Typed:
    """Text that a function reads."""

    about: str
    read: Callable[[str], Any]
    #: It may begin with the name of a saved unit.
    takes_a_unit: bool = False


@dataclass(frozen=True)
class Number:
    """A whole number."""

    about: str
    low: int
    high: int

    def read(self, text: str) -> int:
        digits = _WHOLE.fullmatch(text.replace("−", "-").strip('"”″ '))
        if digits and self.low <= int(digits[0]) <= self.high:
            return int(digits[0])
        fix = f"Give a whole number from {self.low} to {self.high}."
        raise Refused(f"{quoted(text)} will not do.", fix)


@dataclass(frozen=True)
class Choice:
    """One of a few things, by name."""

    about: str
    options: Mapping[str, Any]

    def read(self, text: str) -> Any:
        found = names.matches(text, list(self.options), lambda name: [name])
        if len(found) > 1:
            raise Refused(f"{quoted(text)} could be {listed(found, 'or')}.", "Say which.")
        if not found:
            raise Refused(f"{quoted(text)} is not a choice.", f"Use {listed(self.options, 'or')}.")
        return self.options[found[0]]


@dataclass(frozen=True)
class Flag:
    """Yes or no."""

    about: str

    def read(self, text: str) -> bool:
        answers = {"yes": True, "no": False, "true": True, "false": False}
        return bool(Choice(self.about, answers).read(text))


Input = Typed | Number | Choice | Flag


def explained(kind: Input) -> str:
    """Return what an input is for, with its range or its choices."""
    if isinstance(kind, Number):
        return f"{kind.about} ({kind.low} to {kind.high})"
    return f"{kind.about}: {listed(kind.options, 'or')}" if isinstance(kind, Choice) else kind.about


def is_pool(text: str) -> bool:
    """Return whether some text is meant as a pool and nothing else."""
    return bool(_POOL.fullmatch(text))


def read_pool(text: str) -> Pool:
    """Return the dice of `8d10`, or of `4d8+1d10`. There are none in `0`."""
    if names.fold(text).partition("d")[0] in ("0", "none") and "+" not in text:
        return Pool.of(6, 0, _AS_GIVEN)
    fix = "Give dice such as 8d10, or 4d8+1d10."
    if not is_pool(text) or "d" not in text.lower():
        raise Refused(f"{quoted(text)} is not a pool of dice.", fix)
    dice = notation.parse(text)
    if dice.modifier or dice.target:
        raise Refused(f"{quoted(text)} has a number besides its dice.", fix)
    sides = [handful.sides for handful in dice.handfuls for _ in range(handful.count)]
    if len(sides) > LARGEST_POOL or max(sides) > LARGEST_DIE:
        limit = f"A pool has up to {LARGEST_POOL} dice, of up to {LARGEST_DIE} sides."
        raise Refused(f"{quoted(text)} is too large.", limit)
    odd = tuple(sides[dice.handfuls[0].count :])
    return Pool(sides[0], (Reason(len(sides), _AS_GIVEN),), odd)


def accounted(pool: Pool) -> str:
    """Return a pool with its working, unless it is just as it was typed."""
    return str(pool) if [r.why for r in pool.reasons] == [_AS_GIVEN] else pool.explained()
