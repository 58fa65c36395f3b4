"""How the columns of a sheet's table share its width, and how large their lettering can be."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from bot.draw import palette
from bot.draw.lettering import LEGIBLE
from bot.draw.page import Style

HEADING = Style(LEGIBLE + 1, palette.WHITE, bold=True)

_GAP = 26
#: The sizes of lettering, from the best. Prose wraps at any size, so it is set in the second.
_SIZES = (33, 31, 29, LEGIBLE)
_NUMBER = re.compile(r"[-+−–]?\d*")


@dataclass(frozen=True)
class Column:
    """Where one column lies."""

    left: float
    width: float
    #: It holds amounts, which line up on the right.
    amounts: bool = False


def fit_columns(
    headings: Sequence[str], rows: Sequence[Sequence[str]], left: float, right: float
) -> tuple[list[Column], int]:
    """Return columns as wide as their contents need, and the size of their lettering.

    Every row has a cell for each heading. Where there is too little room, the widest wrap.
    """
    cells = [[row[index] for row in rows] for index in range(len(headings))]
    room = right - left - _GAP * (len(headings) - 1)
    size = _size(headings, cells, room)
    widths = _capped(_needs(headings, cells, size), room)
    numeric = [any(column) and all(map(_NUMBER.fullmatch, column)) for column in cells]
    spare = (room - sum(widths)) / max(numeric.count(False), 1)
    columns = []
    for index, (width, numbers) in enumerate(zip(widths, numeric, strict=True)):
        columns.append(Column(left, width + (0 if numbers else spare), numbers and index > 0))
        left += columns[-1].width + _GAP
    return columns, size


def _size(headings: Sequence[str], cells: Sequence[Sequence[str]], room: float) -> int:
    """Return the largest size at which nothing wraps, or else at which no word is broken."""
    for size in _SIZES[:-1]:
        if sum(_needs(headings, cells, size)) <= room:
            return size
    words = [" ".join(column).split() for column in cells]
    for size in _SIZES[1:]:
        widths = _capped(_needs(headings, cells, size), room)
        longest = _needs([""] * len(words), words, size)
        if all(word <= width for word, width in zip(longest, widths, strict=True)):
            return size
    return _SIZES[-1]


def _needs(headings: Sequence[str], cells: Sequence[Sequence[str]], size: int) -> list[float]:
    style = Style(size, palette.INK)
    return [
        max([HEADING.width(heading), *map(style.width, column)])
        for heading, column in zip(headings, cells, strict=True)
    ]


def _capped(needs: Sequence[float], room: float) -> list[float]:
    """Give the narrow columns all that they need, and the wide ones equal shares of the rest."""
    for index, need in enumerate(sorted(needs)):
        share = room / (len(needs) - index)
        if need > share:
            return [min(each, share) for each in needs]
        room -= need
    return list(needs)
