"""CSV out to spreadsheets, and in from them."""

import codecs
import csv
import io

import pytest
from hypothesis import given, seed, settings
from hypothesis import strategies as st

from campaign.referee.reading import spreadsheet
from campaign.referee.reading.spreadsheet import column_letter, read_csv, whole_number, write_csv
from campaign.refusal import Refused
from campaign.text import tidy

PLAIN = "Name,Team\nMüller,Alpha\nO’Brien,Bravo\n"


def read(file):
    file = file.encode() if isinstance(file, str) else file
    return read_csv(file, lambda cells: len({"Name", "Team"} & set(cells)))


def filled(file):
    return [tuple(filter(None, row.cells)) for row in read(file).rows]


def opened(file, delimiter=","):
    return list(csv.reader(io.StringIO(file.decode("utf-8-sig")), delimiter=delimiter))


def test_excel_is_told_the_encoding():
    assert write_csv([["Zoë", 1]]) == codecs.BOM_UTF8 + "Zoë,1\r\n".encode()


@pytest.mark.parametrize("text", ["=1+1", "+1", "-5", "@SUM(A1)", "\t=1", " =1", "\uff1d1", "'=1"])
def test_text_that_would_be_run_stays_text(text):
    assert opened(write_csv([[text]])) == [["'" + text]]


def test_numbers_and_ordinary_text_are_left_alone():
    assert opened(write_csv([[-5, "O'Brien; Jr", "'Tis"]])) == [["-5", "O'Brien; Jr", "'Tis"]]


def test_no_formula_appears_where_semicolons_divide_the_cells():
    [cells] = opened(write_csv([["a;=1+1", 'b;"=2']]), ";")
    assert not any(cell.lstrip('"').startswith("=") for cell in cells)


@seed(1)
@settings(max_examples=300, deadline=None, database=None)
@given(st.lists(st.text("=+-@'\";,| aé1\\").map(tidy) | st.text().map(tidy), max_size=5))
def test_what_is_written_is_read_back(texts):
    rows = [(text, "Alpha") for text in texts]
    assert [row.cells for row in read(write_csv([("Name", "Team"), *rows])).rows] == rows


@pytest.mark.parametrize(
    "encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]
)
@pytest.mark.parametrize("delimiter", ",;\t|")
@pytest.mark.parametrize("end", ["\n", "\r\n", "\r"])
def test_any_usual_way_of_saving_reads_the_same(encoding, delimiter, end):
    file = PLAIN.replace(",", delimiter).replace("\n", end).encode(encoding)
    assert filled(file) == [("Müller", "Alpha"), ("O’Brien", "Bravo")]


def test_rows_are_numbered_as_a_spreadsheet_shows_them():
    sheet = read('sep=;\nOur lot, at last\n\n;Name;Team\n;"Two\nlines";A\n;;\n;Next;B')
    assert sheet.headings.number == 3
    assert [(row.number, row.cells[1]) for row in sheet.rows] == [(4, "Two lines"), (6, "Next")]


def test_repeated_headings_are_skipped():
    assert filled("Name,Team\nA,B\nNAME,team,\nC,D") == [("A", "B"), ("C", "D")]


def test_text_kept_as_a_formula_is_unwrapped():
    assert filled('Name,Team\n="007",A') == [("007", "A")]


@pytest.mark.parametrize(
    ("file", "cause"),
    [
        (b"", "empty"),
        (b",,\n ,\n", "empty"),
        (b"PK\x03\x04 and so on", "workbook"),
        (b"\xd0\xcf\x11\xe0\xa1\xb1", "workbook"),
        (b"\x89PNG\r\n\x1a\n\0\0", "not CSV"),
        ("Name,Team\nИванов,А".encode("cp1251"), "encoding"),  # noqa: RUF001
        ('Name,Team\nA,B\nC,"D\nE,F\n', "Row 3 has a quotation mark"),
        ('Name,Team,Notes\nA,B,"tall\nC,D,short"\n', "Row 2 has a quotation mark"),
        pytest.param("Name,Team\n" + "x" * 200_000, "Row 2 .* too long", id="long"),
        pytest.param("Name,Team\n" + "a," * 300, "Row 2 has over 200 columns", id="wide"),
        pytest.param("Name,Team\n" + "a,b\n" * spreadsheet.MOST_ROWS, "5,000 rows", id="tall"),
        pytest.param("a" * (spreadsheet.LARGEST_SHEET + 1), "over 1 MB", id="large"),
    ],
)
def test_what_cannot_be_read_is_refused(file, cause):
    with pytest.raises(Refused, match=cause):
        read(file)


@pytest.mark.parametrize(
    ("cell", "number"),
    [
        *[("8", 8), ("8.0", 8), ("8,00", 8), ("+1", 1), ("−1", -1), ("1.2E+01", 12), ("\uff18", 8)],
        *[("8.5", None), ("1,000", None), ("1.000", None), ("nan", None), ("(1)", None)],
    ],
)
def test_whole_numbers(cell, number):
    assert whole_number(cell) == number


def test_columns_are_lettered():
    assert [column_letter(index) for index in (0, 25, 26, 52)] == ["A", "Z", "AA", "BA"]
