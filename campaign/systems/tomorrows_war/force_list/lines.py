"""The lines of a force list, without their markup."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from campaign.refusal import Refused
from campaign.text import quoted, tidy

MOST_CHARACTERS = 20_000
#: This also bounds the work of every pattern that reads a line.
LONGEST_LINE = 300

_PLAIN = str.maketrans("×✕“”„«»‘’–—−[]_|", 'xx"""""\'\'---() ,', "*\\`")
_FENCE = re.compile(r"```(?:[a-z]{1,10}\s*+$)?")
_MARKUP = re.compile(r"(?:[#>•·■▪◦ ]|[-+](?!\d\b)|\d{1,2}[.)] )*+")
_NEXT_FIGURE = re.compile(r"(?:,|(?<=:)|(?<= -)) ?(?=\d{1,3} ?x ?[a-z\"]{2})", re.I)
_RUNS_ON = re.compile(r"(?:\band|&|\bw/|\bwith)$", re.I)
_CARRIES_ON = re.compile(r"(?:weapon )?\(|(?:(?:lt|med|hvy)\.? ?)?a[pt] ?: ?\d", re.I)


@dataclass(frozen=True)
class Line:
    """One statement, and how it was set out."""

    number: int
    typed: str
    text: str
    #: How many # it began with.
    level: int = 0
    #: How far in its bullet stood, if it had one.
    bullet: int | None = None

    def blamed(self, flaw: Refused) -> Refused:
        """Return a problem as this line's."""
        return Refused(f"Line {self.number}, {quoted(self.typed, 60)}: {flaw.cause}", flaw.fix)


def plain(typed: str) -> str:
    """Return text with plain quotes, dashes and brackets, and no emphasis."""
    return tidy(typed.translate(_PLAIN))


def lines_of(text: str) -> list[Line]:
    """Return a list's statements, each joined to whatever ran over from it."""
    if len(text) > MOST_CHARACTERS:
        raise Refused(
            f"The list has {len(text):,} characters, and the most is {MOST_CHARACTERS:,}.",
            "Leave out everything but the ratings, the headings and the figures.",
        )
    lines: list[Line] = []
    for line in _statements(text):
        last = lines[-1] if lines and not line.level else None
        if last and _runs_over(last.text, line.text):
            lines[-1] = replace(last, text=f"{last.text} {line.text}")
        else:
            lines.append(line)
    return lines


def _runs_over(first: str, second: str) -> bool:
    unclosed = first.count("(") > first.count(")")
    closes = second.count(")") > second.count("(") and not second[0].isdigit()
    return bool((unclosed and closes) or _CARRIES_ON.match(second) or _RUNS_ON.search(first[-6:]))


def _statements(text: str) -> Iterator[Line]:
    rows = text.splitlines()
    for number, row in enumerate(rows, 1):
        for place, typed in enumerate(_FENCE.sub("", row).split(";"), 1):
            words = plain(typed)
            markup = found[0] if (found := _MARKUP.match(words)) else ""
            level = markup.count("#")
            bulleted = not level and (markup or typed.lstrip().startswith("* "))
            bullet = len(typed) - len(typed.lstrip()) if bulleted else None
            for part in _NEXT_FIGURE.split(words[len(markup) :]):
                if any(char.isalnum() for char in part):
                    shown = number if len(rows) > 1 else place
                    yield Line(shown, typed, part.strip("# "), level, bullet)
                level = 0
