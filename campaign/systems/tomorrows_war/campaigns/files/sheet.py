"""Finding a roster's columns in a spreadsheet, and what each row says under them."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from campaign import names
from campaign.referee.reading.problems import refusal
from campaign.referee.reading.spreadsheet import Row, Sheet, column_letter, read_csv
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.campaigns.files.columns import COLUMNS
from campaign.text import listed, quoted

_NEEDED = ("name", "team")
#: Reading stops at this many problems, as only the first few are told.
_ENOUGH = 50
_HEADINGS = {
    names.fold(word): key
    for key, column in COLUMNS.items()
    for word in filter(None, (column.heading, *column.synonyms.split(",")))
}
_STAND_INS = {
    key: [names.fold(word) for word in column.stand_ins.split(",") if word]
    for key, column in COLUMNS.items()
}


@dataclass(eq=False)
class Line:
    """A row's cells that are not empty, by the key of their column."""

    row: int
    cells: dict[str, str]


@dataclass
class Remarks:
    """What is wrong with a roster, and what its owner should know of how it was read."""

    problems: list[tuple[int, Refused]] = field(default_factory=list)
    ignored: list[str] = field(default_factory=list)

    def object(self, row: int, cause: str, fix: str, heading: str = "") -> None:
        place = f"Row {row}, {heading}" if heading else f"Row {row}"
        self.problems.append((row, Refused(f"{place}: {cause}", fix)))
        if len(self.problems) >= _ENOUGH:
            self.settle()

    def settle(self) -> None:
        """Refuse the roster if anything is wrong with it, from the top row down."""
        if self.problems:
            in_order = sorted(self.problems, key=lambda problem: problem[0])
            raise refusal((problem for _, problem in in_order), "The roster cannot be imported.")


def read_lines(file: bytes, remarks: Remarks) -> list[Line]:
    """Return the rows of a roster that say anything in a known column."""
    sheet = read_csv(file, _merit)
    columns = _columns(sheet, remarks)
    remarks.settle()
    lines = []
    for row in sheet.rows:
        if extra := next(filter(None, row.cells[len(sheet.headings.cells) :]), None):
            remarks.object(
                row.number,
                f"{quoted(extra)} lies beyond the last heading.",
                "Give its column a heading, or put quotes round a cell with a comma in it.",
            )
        elif cells := {key: cell for key, index in columns.items() if (cell := _at(row, index))}:
            lines.append(Line(row.number, cells))
    if not lines and not remarks.problems:
        remarks.object(sheet.headings.number, "No one is listed below it.", "Add the soldiers.")
    return lines


def _at(row: Row, index: int) -> str:
    return row.cells[index] if index < len(row.cells) else ""


def _meanings(headings: Sequence[str]) -> dict[str, list[int]]:
    """Return the columns that could be each of a roster's."""
    # A heading may explain itself in brackets: "Morale (die)".
    folded = [names.fold(heading[:60].partition("(")[0]) for heading in headings]
    found: dict[str, list[int]] = {}
    for index, heading in enumerate(folded):
        if heading in _HEADINGS:
            found.setdefault(_HEADINGS[heading], []).append(index)
    for key, words in _STAND_INS.items():
        if key not in found and (word := next((w for w in words if w in folded), None)):
            found[key] = [index for index, heading in enumerate(folded) if heading == word]
    if found.get("squad") == found.get("team"):
        found.pop("squad", None)
    return found


def _merit(cells: Sequence[str]) -> float:
    found = _meanings(cells)
    share = len(found) / max(1, sum(map(bool, cells)))
    return 100 * sum(key in found for key in _NEEDED) + len(found) + share


def _columns(sheet: Sheet, remarks: Remarks) -> dict[str, int]:
    row, headings = sheet.headings.number, sheet.headings.cells
    found = _meanings(headings)
    if missing := [COLUMNS[key].heading for key in _NEEDED if key not in found]:
        remarks.object(
            row,
            f"There is no {listed(missing, 'or')} heading.",
            "Put a row of headings above the soldiers, with at least Name and Team.",
        )
    for key, indexes in found.items():
        if len(indexes) > 1:
            both = listed(f"{quoted(headings[i])} (column {column_letter(i)})" for i in indexes[:2])
            remarks.object(
                row, f"{both} could both be the {COLUMNS[key].heading}.", "Remove or rename one."
            )
    columns = {key: indexes[0] for key, indexes in found.items()}
    remarks.ignored += _unused(sheet, set(range(len(headings))) - set(columns.values()))
    return columns


def _unused(sheet: Sheet, indexes: Iterable[int]) -> list[str]:
    headings = sheet.headings.cells
    return [
        f"column {quoted(headings[index], 20) if headings[index] else column_letter(index)}"
        for index in sorted(indexes)
        if headings[index] or any(_at(row, index) for row in sheet.rows)
    ]
