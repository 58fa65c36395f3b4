"""Dice as people type them: `2d6+3`, `4d6kh3`, `8d10>=4`, `8d10 t4`, `3d8 4+`."""

import operator
import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from campaign.refusal import Refused
from campaign.text import counted, quoted, tidy

MOST_DICE, MOST_SIDES, MOST_TERMS = 200, 1000, 12
LARGEST_NUMBER, LONGEST = 100_000, 100

_COMPARISONS: Mapping[str, Callable[[int, int], bool]] = {
    ">=": operator.ge,
    "<=": operator.le,
    ">": operator.gt,
    "<": operator.lt,
    "=": operator.eq,
}
_SPELLINGS = str.maketrans({"−": "-", "–": "-", "≥": ">=", "≤": "<="})
_SIGN = re.compile(r" ?([+-])")
_DICE = re.compile(r" ?([0-9]*) ?d ?([0-9]+|%)(?: ?(kh|kl|k|dh|dl) ?([0-9]*))?")
_NUMBER = re.compile(r" ?([0-9]+)")
_TARGET = re.compile(r" ?(?:(>=|<=|>|<|=|t) ?([0-9]+)|([0-9]+)\+$)")
_EXAMPLES = "Try 2d6+3, 4d6kh3 or 8d10>=4."


@dataclass(frozen=True)
class Handful:
    """Some dice of one type, of which only the highest or the lowest may be kept."""

    count: int
    sides: int
    kept: int
    keeps_highest: bool = True
    #: -1 if it is taken away.
    sign: int = 1

    def __str__(self) -> str:
        keeping = f"k{'h' if self.keeps_highest else 'l'}{self.kept}"
        return f"{self.count}D{self.sides}{keeping if self.kept < self.count else ''}"


@dataclass(frozen=True)
class Target:
    """What makes a die a success."""

    comparison: str
    number: int

    def met_by(self, face: int) -> bool:
        return _COMPARISONS[self.comparison](face, self.number)

    def __str__(self) -> str:
        words = {
            ">=": "{}+",
            "<=": "{} or less",
            ">": "over {}",
            "<": "under {}",
            "=": "exactly {}",
        }
        return words[self.comparison].format(self.number)


@dataclass(frozen=True)
class Expression:
    """Dice to be added up, or with a target, counted."""

    handfuls: tuple[Handful, ...]
    #: Added to the total, or with a target to each die.
    modifier: int = 0
    target: Target | None = None
    #: Added to the count of successes.
    extra: int = 0


def parse(typed: str) -> Expression:
    """Return the dice that were meant, or refuse, naming the limit or pointing at the place."""
    if len(typed) > LONGEST:
        raise Refused(f"That is over {LONGEST} characters.", _EXAMPLES)
    reader = _Reader(unicodedata.normalize("NFKC", tidy(typed)).translate(_SPELLINGS).lower())
    handfuls, modifier = reader.terms()
    target, extra = reader.target(), 0
    while target and (sign := reader.sign()):
        extra += sign * reader.number()
    reader.finish()
    _check(handfuls, target)
    return Expression(tuple(handfuls), modifier, target, extra)


class _Reader:
    def __init__(self, text: str) -> None:
        self._text, self._at = text, 0

    def terms(self) -> tuple[list[Handful], int]:
        handfuls, modifier, sign = [], 0, self.sign() or 1
        while sign:
            if dice := self._take(_DICE):
                handfuls.append(_handful(dice, sign))
            else:
                modifier += sign * self.number()
            sign = self.sign()
        return handfuls, modifier

    def sign(self) -> int:
        """Return 1 or -1, or 0 if no sign comes next."""
        found = self._take(_SIGN)
        return int(f"{found[1]}1") if found else 0

    def number(self) -> int:
        found = self._take(_NUMBER)
        if found is None:
            raise self._lost()
        return _bounded(found[1])

    def target(self) -> Target | None:
        found = self._take(_TARGET)
        if found is None:
            return None
        return Target(
            found[1] if found[1] in _COMPARISONS else ">=", _bounded(found[2] or found[3])
        )

    def finish(self) -> None:
        if self._at < len(self._text):
            raise self._lost()

    def _take(self, pattern: re.Pattern[str]) -> re.Match[str] | None:
        found = pattern.match(self._text, self._at)
        self._at = found.end() if found else self._at
        return found

    def _lost(self) -> Refused:
        read, rest = self._text[: self._at], self._text[self._at :]
        if not rest:
            cause = f"Something is missing after {quoted(read)}." if read else "No dice are given."
        else:
            cause = (
                f"{quoted(rest)} makes no sense{f' after {quoted(read)}' if read else ' as dice'}."
            )
        return Refused(cause, _EXAMPLES)


def _bounded(digits: str) -> int:
    if int(digits) > LARGEST_NUMBER:
        raise Refused(f"{quoted(digits)} is over {LARGEST_NUMBER:,}.", "Use a smaller number.")
    return int(digits)


def _handful(found: re.Match[str], sign: int) -> Handful:
    count, sides = int(found[1] or 1), 100 if found[2] == "%" else int(found[2])
    if not count:
        raise Refused(f"{quoted(found[0])} is no dice at all.", "Roll at least one.")
    if not 2 <= sides <= MOST_SIDES:
        fix = f"A die has 2 to {MOST_SIDES:,} sides."
        raise Refused(f"There is no die like those of {quoted(found[0])}.", fix)
    way, some = found[3], int(found[4] or 1)
    kept = count if not way else count - some if way.startswith("d") else some
    if not 1 <= kept <= count:
        cause = f"{quoted(found[0])} has {counted(count, 'die', 'dice')} to choose from."
        raise Refused(cause, "Keep at least one of them, and no more than there are.")
    return Handful(count, sides, kept, way not in ("kl", "dh"), sign)


def _check(handfuls: list[Handful], target: Target | None) -> None:
    if not handfuls:
        raise Refused("There are no dice in that.", _EXAMPLES)
    if sum(handful.count for handful in handfuls) > MOST_DICE:
        raise Refused(f"That is over {MOST_DICE} dice.", "Make it more than one roll.")
    if len(handfuls) > MOST_TERMS:
        raise Refused(f"That is over {MOST_TERMS} lots of dice.", "Write d6+d6 as 2d6.")
    if target and any(handful.sign < 0 for handful in handfuls):
        raise Refused("Dice cannot be taken from a count of successes.", "Join them with +.")
