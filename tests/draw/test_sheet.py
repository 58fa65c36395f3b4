import io
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import combinations
from typing import get_args

import numpy as np
import pytest
import shapely
from PIL import Image

from bot.draw import palette
from bot.draw.lettering import LEGIBLE
from bot.draw.page import LEFT, RIGHT
from bot.draw.sheet import draw_sheet, lay_out_sheet, sheet_alt_text
from bot.draw.tokens import counter
from campaign.referee.sheet import Band, Row, Sheet, Tone
from tests.draw import sheets

SHEETS = {
    "blank": Sheet(""),
    "platoon": sheets.platoon(),
    "insurgency": sheets.insurgency(),
    "no advancements": replace(sheets.insurgency(), bands=()),
    "history": sheets.history(),
    "no columns": replace(sheets.history(), columns=()),
    "record": sheets.record(),
    "no score": sheets.score([], []),
    "one side scored": sheets.score([4], []),
    "level at nothing": sheets.score([0], [0]),
    "in debt": sheets.score([-3, -20], [-1, -20]),
    "sixty turns": sheets.long_score(),
    "turns beyond a hundred": sheets.score(range(116), []),
    "no title": Sheet("", "W" * 32, 0),
    "a long note": Sheet("Log", bands=(Band("1", (Row(("Pvt Lind",)),), (("W" * 32, "3"),)),)),
    "company": sheets.company(),
    "wordy": sheets.wordy(),
}


def opened(sheet):
    return Image.open(io.BytesIO(draw_sheet(sheet)), formats=["PNG"]).convert("RGB")


def written(sheet):
    """The lines of a sheet by their text. Of those that repeat, the first."""
    return {line.text: line for line in reversed(lay_out_sheet(sheet).lines)}


def table(*rows, columns=()):
    return Sheet("Log", columns=columns, bands=(Band("", rows),))


@pytest.mark.parametrize("name", SHEETS)
def test_words_are_legible_stay_on_the_page_and_cover_no_others(name):
    page = lay_out_sheet(SHEETS[name])
    lines = [line for line in page.lines if line.text]
    boxes = [shapely.box(*line.box).buffer(-0.5) for line in lines]

    assert min(line.style.size for line in lines) >= LEGIBLE
    assert shapely.box(LEFT, 0, RIGHT, page.y).covers(boxes).all()
    ones, others = shapely.STRtree(boxes).query(boxes, "intersects")
    assert [
        (lines[a].text, lines[b].text) for a, b in zip(ones, others, strict=True) if a < b
    ] == []


@pytest.mark.parametrize("name", SHEETS)
def test_every_sheet_makes_a_picture_and_a_description_that_discord_takes(name):
    png = draw_sheet(SHEETS[name])
    assert Image.open(io.BytesIO(png), formats=["PNG"]).width == 1200
    assert len(png) < 1_000_000
    assert 0 < len(sheet_alt_text(SHEETS[name])) <= 1024


@pytest.mark.parametrize("name", ["platoon", "insurgency", "history", "record"])
def test_nothing_is_left_out(name):
    sheet = SHEETS[name]
    text = " ".join(line.text for line in lay_out_sheet(sheet).lines)
    wanted = [sheet.title, sheet.subtitle, *sheet.columns, *sum(sheet.head + sheet.foot, ())]
    for band in sheet.bands:
        wanted += [band.title, *sum(band.notes, ()), *(c for row in band.rows for c in row.cells)]
    assert [each for each in wanted if each.strip() not in text] == []


def test_a_platoon_fits_one_screen_of_a_phone():
    picture = opened(sheets.platoon())
    assert picture.height < 2.2 * picture.width


def test_short_boxes_share_a_line_and_a_long_one_has_its_own():
    lines = written(sheets.platoon())
    assert lines["Turns"].top == lines["Turn"].top == lines["Force"].top
    tops = [lines[label].top for label, _ in sheets.HEAD]
    assert tops.count(lines["Setting"].top) == 1


def test_a_long_column_wraps_in_the_room_that_short_ones_leave():
    lines = written(sheets.insurgency())
    assert lines["Popular Support"].top == lines["Political"].top
    assert lines["Description"].left < 500
    assert sum("fighters" in text for text in lines) > 1


def test_amounts_line_up_on_the_right():
    lines = written(sheets.history())
    assert len({lines[text].box[2] for text in ("Points", "+5", "-10", "3")}) == 1


def test_a_table_with_no_rows_says_so():
    assert "None yet." in written(SHEETS["no advancements"])


def test_a_name_that_the_font_lacks_is_a_question_mark_but_is_read_out():
    sheet = table(Row(("Pvt 田中", "🐺", "Wolf 🐺")))
    assert set(written(sheet)) - {""} == {"Log", "Pvt ?", "?", "Wolf"}
    assert "Pvt 田中" in sheet_alt_text(sheet)


def test_a_company_is_drawn_whole_and_anything_vaster_is_cut_short_and_counted():
    assert sum(line.text == "Killed" for line in lay_out_sheet(sheets.company()).lines) == 120
    assert "4750 more lines not shown." in written(table(*[Row(("Pvt Lind",))] * 5000))
    assert lay_out_sheet(table(*[Row(("word " * 999,))] * 120)).y < 15_000


def test_tones_differ_in_shape_and_not_only_in_colour():
    rows = (table(Row(("",), tone)) for tone in get_args(Tone))
    marks = [np.array(opened(each).convert("L").reduce(3)) < 170 for each in rows]
    assert all((one != other).sum() >= 10 for one, other in combinations(marks, 2))


@pytest.mark.parametrize("side", [0, 1])
def test_a_sheet_wears_its_sides_colour(side):
    sheet = replace(sheets.record(), side=side)
    colour = opened(sheet).getpixel((RIGHT - 10, written(sheet)["Record"].top + 10))
    assert colour == pytest.approx(palette.SIDES[side], abs=4)


def test_a_chart_marks_each_total_against_its_axes_with_its_sides_shape():
    sheet = sheets.score([-10, 0, 30], [20, 10, 25])
    lines, marks = written(sheet), lay_out_sheet(sheet).sprites
    for turn, total, sprite in (("1", "−10", counter("", 0, 15)), ("2", "10", counter("", 1, 12))):
        x, y = shapely.box(*lines[turn].box).centroid.x, shapely.box(*lines[total].box).centroid.y
        assert [each for each, at in marks if at == pytest.approx((x, y), abs=2)] == [sprite]


def test_a_long_chart_labels_its_axes_its_last_turn_and_both_last_totals():
    sheet = sheets.long_score()
    ends = {str(series.values[-1]) for series in sheet.chart}
    assert {"Rangers", "Free Kessel", "Turn", "Total", "0", "1", "60", *ends} <= set(written(sheet))


def test_threads_draw_the_same_bytes():
    pages = [sheets.platoon(), sheets.long_score()]
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(draw_sheet, pages * 2)) == [*map(draw_sheet, pages)] * 2


def test_a_short_sheet_is_described_in_full():
    assert sheet_alt_text(sheets.record()) == (
        "Service record, Cpl Reyes. Turn 1, Joined 1 Alpha. Turn 12, Wounded at Mill Crossing."
    )
    assert sheet_alt_text(sheets.score([3, -2], [])).endswith(
        "Rangers, total after turns 1 to 2: 3, -2. Free Kessel: no turns scored yet."
    )


def test_a_long_description_keeps_the_totals_and_counts_the_rows_left_out():
    text = sheet_alt_text(replace(table(*[Row(("Pvt Lind",))] * 200), foot=sheets.FOOT))
    assert "Victory Points: 14." in text
    assert text.endswith(f"Pvt Lind. {200 - text.count('Lind')} more lines not listed.")
