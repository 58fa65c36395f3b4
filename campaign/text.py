"""Text for players, free of any platform's markup.

Emphasis is marked with two control characters, which `tidy` removes from whatever people type.
A front end can therefore escape a whole line, and only then turn the marks into its own bold.
"""

import unicodedata
from collections.abc import Iterable, Iterator

_OPEN, _CLOSE = "\x02", "\x03"
_JOINERS = "\u200c\u200d"  # Invisible, but emoji and some scripts are spelt with them.
_UNSEEN = ("Cc", "Cf", "Cs")


def strong(text: object) -> str:
    """Mark text to be shown in bold."""
    return f"{_OPEN}{plain(str(text))}{_CLOSE}"


def plain(text: str) -> str:
    """Drop the emphasis from a line."""
    return text.replace(_OPEN, "").replace(_CLOSE, "")


def spans(text: str) -> Iterator[tuple[str, bool]]:
    """Split a line into its runs, each with whether it is bold."""
    for index, run in enumerate(text.replace(_CLOSE, _OPEN).split(_OPEN)):
        if run:
            yield run, index % 2 == 1


def tidy(typed: str) -> str:
    """Return what a person typed as one line, without control or direction characters."""
    if typed.isascii() and typed.isprintable():  # Every name in a game is tidied as it is loaded.
        return " ".join(typed.split())
    visible = (
        char
        for char in typed
        if char.isspace() or char in _JOINERS or unicodedata.category(char) not in _UNSEEN
    )
    return " ".join(unicodedata.normalize("NFC", "".join(visible)).split())


def quoted(typed: str, limit: int = 40) -> str:
    """Quote what a person typed, briefly, for a refusal."""
    text = tidy(typed)
    return f"“{text if len(text) <= limit else text[: limit - 1] + '…'}”"


def listed(items: Iterable[str], last: str = "and") -> str:
    """Join items as a sentence does: "a, b and c"."""
    *first, final = list(items) or [""]
    return f"{', '.join(first)} {last} {final}" if first else final


def counted(number: int, noun: str, plural: str = "") -> str:
    """Return "1 hit" or "2 hits"."""
    return f"{number} {noun if number == 1 else plural or noun + 's'}"


def inches(distance: float) -> str:
    """Return a distance to a tenth of an inch: `6"` or `4.5"`."""
    return f'{round(distance, 1):g}"'
