"""Finding what a person meant by a name, forgiving case, spacing, accents and near misses."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Sequence
from functools import lru_cache
from typing import TypeVar

from rapidfuzz.distance import OSA

T = TypeVar("T")

#: A decimal point belongs to its number, or 1.2 would be 12.
_WORD = re.compile(r"(?:[^\W_]|(?<=\d)[.,](?=\d))+")


def words(name: str) -> list[str]:
    """Return a name's words in lower case, without accents, punctuation or a leading "the"."""
    letters = (c for c in unicodedata.normalize("NFKD", name) if not unicodedata.combining(c))
    found = [word.replace(",", ".") for word in _WORD.findall("".join(letters).casefold())]
    return found[1:] if len(found) > 1 and found[0] == "the" else found


@lru_cache(4096)
def fold(name: str) -> str:
    """Return the form in which two spellings of a name are equal."""
    return "".join(words(name))


def matches(typed: str, things: Sequence[T], names: Callable[[T], Iterable[str]]) -> list[T]:
    """Return the things that best fit what was typed. Several mean that it is ambiguous.

    A whole name beats whole words of one, which beat the starts of words, which beat a slip of
    the thumb. Numbers are never guessed at: 12 is not a near miss for 11.
    """
    if not fold(typed):
        return []
    for fits in (_same, _has_words, _starts_words, _near, _near_a_word):
        found = [thing for thing in things if any(fits(typed, name) for name in names(thing))]
        if found:
            return found
    return []


def completions(typed: str, things: Sequence[T], names: Callable[[T], Iterable[str]]) -> list[T]:
    """Return the things that a half-typed name may become, best first."""
    best = matches(typed, things, names)
    start = fold(typed)
    rest = [t for t in things if t not in best and any(start in fold(name) for name in names(t))]
    return best + rest


def _same(typed: str, name: str) -> bool:
    return fold(typed) == fold(name)


def _has_words(typed: str, name: str) -> bool:
    return set(words(typed)) <= set(words(name))


def _starts_words(typed: str, name: str) -> bool:
    return all(
        any(word == part or (part.isalpha() and word.startswith(part)) for word in words(name))
        for part in words(typed)
    )


def _near(typed: str, name: str) -> bool:
    wanted, form = fold(typed), fold(name)
    slips = 0 if len(wanted) < 4 else 1 if len(wanted) < 8 else 2
    alike = len(words(typed)) <= len(words(name)) and _digits(wanted) == _digits(form)
    return alike and OSA.distance(wanted, form) <= slips


def _near_a_word(typed: str, name: str) -> bool:
    return any(_near(typed, word) for word in words(name))


def _digits(text: str) -> str:
    return "".join(char for char in text if char.isdigit() or char == ".")
