"""A page of a log, in terms that fit every rule system. It can be drawn, or read as text."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Literal

from campaign.text import strong

#: How a row is set off: as good news, as a warning, or as someone lost.
Tone = Literal["plain", "good", "warning", "lost"]


@dataclass(frozen=True)
class Row:
    """One line of a table, with a cell for each column. A cell may be empty."""

    cells: tuple[str, ...]
    tone: Tone = "plain"


@dataclass(frozen=True)
class Band:
    """A run of rows under a heading, such as a team. It may be a heading alone."""

    title: str
    rows: tuple[Row, ...] = ()
    #: What is true of the whole band, each with its label: ("Advancements", "Firepower 1").
    notes: tuple[tuple[str, str], ...] = ()
    tone: Tone = "plain"


@dataclass(frozen=True)
class Series:
    """One side's line on a chart: a value for each turn, from the first."""

    name: str
    side: int
    values: tuple[int, ...]


@dataclass(frozen=True)
class Sheet:
    """Everything on one page. It holds only what its reader may know."""

    title: str
    subtitle: str = ""
    #: The side whose colour it wears.
    side: int | None = None
    #: The boxes at its head and at its foot, each a label and a value.
    head: tuple[tuple[str, str], ...] = ()
    chart: tuple[Series, ...] = ()
    columns: tuple[str, ...] = ()
    bands: tuple[Band, ...] = ()
    foot: tuple[tuple[str, str], ...] = ()
    #: A chart of bars, each a label, a length, and that length in words.
    bars: tuple[tuple[str, float, str], ...] = ()

    def lines(self) -> Iterator[str]:
        """Yield the page as text."""
        yield " · ".join(filter(None, [strong(self.title), self.subtitle]))
        yield from _boxes(self.head)
        for band in self.bands:
            notes = "; ".join(f"{label}: {value}" for label, value in band.notes)
            if heading := ". ".join(filter(None, [band.title and strong(band.title), notes])):
                yield heading
            yield from (" · ".join(filter(None, row.cells)) for row in band.rows)
        yield from _boxes(self.foot)


def _boxes(boxes: tuple[tuple[str, str], ...]) -> Iterator[str]:
    return (f"{label}: {strong(value)}" for label, value in boxes)
