"""CSV that is safe to open in a spreadsheet, and CSV as people and spreadsheets save it."""

import csv
import io
import re
import unicodedata
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import count, islice

from campaign import names
from campaign.referee.reading.decoding import decoded
from campaign.refusal import Refused
from campaign.text import tidy

LARGEST_SHEET = 1_000_000
MOST_ROWS, MOST_COLUMNS = 5000, 200
#: The headings are among this many rows at the top, not counting blank ones.
TOP_ROWS = 30

Cell = str | int

_DELIMITERS = ",;\t|"
_SEP_LINE = re.compile(r'\A"?sep=([^\w"\n])"?[,;\t ]*\n', re.IGNORECASE)
#: Where the list separator is a semicolon, a spreadsheet begins a new cell after each one.
_CELL_START = r"(?:\A|(?<=;))"
_FORMULA = r"""(?=['"\s]*+[-=+@\uff0d\uff1d\uff0b\uff20])"""
_UNGUARDED = re.compile(_CELL_START + _FORMULA)
_GUARD = re.compile(f"{_CELL_START}'{_FORMULA}")
_TEXT_FORMULA = re.compile(r'="([^"]*)"')
#: Three digits after a point or a comma may be thousands, so they are not guessed at.
_NUMBER = re.compile(r"[-+]?[0-9]{1,9}(?:\.(?![0-9]{3}\Z)[0-9]{1,20})?(?:[eE][-+]0[0-9])?")
_SIGNS = str.maketrans("−–,", "--.")
_WORKBOOKS = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")
_SAVE_AS = "Save it from your spreadsheet as “CSV UTF-8”."
#: A last line that no text can hold. It goes missing if a quote is left open.
_END = "\0"


@dataclass(frozen=True)
class Row:
    """A row that is not blank, numbered as a spreadsheet shows it."""

    number: int
    cells: tuple[str, ...]


@dataclass(frozen=True)
class Sheet:
    """A row of headings, and the rows below it."""

    headings: Row
    rows: tuple[Row, ...]


def write_csv(rows: Iterable[Sequence[Cell]]) -> bytes:
    """Return a file that Excel opens. Text that it would run gets an apostrophe in front."""
    out = io.StringIO()
    csv.writer(out).writerows(
        [_UNGUARDED.sub("'", cell) if isinstance(cell, str) else cell for cell in row]
        for row in rows
    )
    return out.getvalue().encode("utf-8-sig")


def read_csv(file: bytes, merit: Callable[[Sequence[str]], float]) -> Sheet:
    """Return the table in a file, with its cells tidied and without `write_csv`'s apostrophes.

    `merit` says how much a row looks like the headings. The best row settles the delimiter too.
    """
    text, delimiters = _text(file), _DELIMITERS
    if declared := _SEP_LINE.match(text):
        text, delimiters = text[declared.end() :], declared[1] + delimiters
    tops = [(row, mark) for mark in delimiters for row in _top(text, mark)]
    headings, delimiter = max(
        tops, key=lambda top: merit(top[0].cells[:MOST_COLUMNS]), default=(None, delimiters[0])
    )
    rows = list(islice(_rows(text, delimiter), MOST_ROWS + 1))
    if headings is None or not text.strip(f"{_DELIMITERS} \n"):
        raise Refused("The file is empty.", "Check that it is the right one.")
    if len(rows) > MOST_ROWS:
        raise Refused(f"The file has over {MOST_ROWS:,} rows.", "Check that it is the right one.")
    below = (row for row in rows if row.number > headings.number)
    return Sheet(headings, tuple(row for row in below if not _repeats(row, headings)))


def whole_number(cell: str) -> int | None:
    """Return the number in a cell such as `8`, `8.0`, `+1` or `−1`, if it is a whole one."""
    text = unicodedata.normalize("NFKC", cell).translate(_SIGNS)
    return int(float(text)) if _NUMBER.fullmatch(text) and float(text).is_integer() else None


def column_letter(index: int) -> str:
    """Return what a spreadsheet calls a column, where 0 is A."""
    before, last = divmod(index, 26)
    return (column_letter(before - 1) if before else "") + chr(ord("A") + last)


def _text(file: bytes) -> str:
    if file.startswith(_WORKBOOKS):
        raise Refused("The file is a workbook or an archive, not CSV.", _SAVE_AS)
    if len(file) > LARGEST_SHEET:
        raise Refused("The CSV file is over 1 MB.", "Check that it is the right one.")
    text = decoded(file)
    if text is None:
        raise Refused("The file is not CSV in an encoding that Sitrep can read.", _SAVE_AS)
    return text


def _top(text: str, delimiter: str) -> list[Row]:
    """Return the first rows, as far as they can be read with a delimiter that may be wrong."""
    top: list[Row] = []
    try:
        for row in islice(_rows(text, delimiter), TOP_ROWS):
            top.append(row)
    except Refused:
        pass
    return top


def _rows(text: str, delimiter: str) -> Iterator[Row]:
    lines = io.StringIO(f"{text}\n{_END}")
    reader = csv.reader(lines, delimiter=delimiter, skipinitialspace=True)
    for number in count(1):
        try:
            cells = next(reader)
        except csv.Error as error:
            raise _runaway(number) from error
        if cells == [_END]:
            return
        if not "".join(cells).strip():
            continue
        if cells[-1].endswith(_END) or any(_swallows(c, delimiter, len(cells)) for c in cells):
            raise _runaway(number)
        if any(cells[MOST_COLUMNS:]):
            raise Refused(
                f"Row {number} has over {MOST_COLUMNS} columns.",
                "Remove those that are not needed.",
            )
        tidied = tuple(map(_cell, cells[:MOST_COLUMNS]))
        if any(tidied):
            yield Row(number, tidied)


def _swallows(cell: str, delimiter: str, width: int) -> bool:
    """Return whether a cell of several lines is really rows that lie between two stray quotes."""
    later = cell.split("\n")[1:]
    return bool(later) and all(line.count(delimiter) >= max(1, width - 1) for line in later)


def _runaway(number: int) -> Refused:
    return Refused(
        f"Row {number} has a quotation mark that is never closed, or a cell that is far too long.",
        "Close the quotation, or shorten the cell.",
    )


def _cell(cell: str) -> str:
    text = tidy(cell) if cell else cell
    if formula := _TEXT_FORMULA.fullmatch(text):
        return formula[1].strip()
    return _GUARD.sub("", text).strip()


def _repeats(row: Row, headings: Row) -> bool:
    """Return whether a row is the headings again, as above each block of a long sheet."""
    pairs = zip(filter(None, row.cells), filter(None, headings.cells), strict=False)
    alike = all(names.fold(cell[:100]) == names.fold(title[:100]) for cell, title in pairs)
    return alike and sum(map(bool, row.cells)) == sum(map(bool, headings.cells))
