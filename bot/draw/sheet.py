"""A page of a log as a picture, made to be read on a phone, and in words."""

import io
from collections.abc import Iterator

from PIL import Image

from bot.draw import palette
from bot.draw.alt_text import LIMIT
from bot.draw.bands import add_bands
from bot.draw.bars import add_bars
from bot.draw.boxes import add_boxes
from bot.draw.chart import add_chart
from bot.draw.lettering import size_to_fit
from bot.draw.page import LEFT, RIGHT, Page, Style, shown
from bot.draw.tokens import counter
from bot.draw.wording import brief, sentence
from campaign.referee.sheet import Row, Series, Sheet
from campaign.text import counted

_GAP = 8
_SUBTITLE = Style(36, palette.WHITE)
#: The most turns of a chart whose totals are read out.
_RECENT = 10


def draw_sheet(sheet: Sheet) -> bytes:
    """Return a sheet as a PNG. The same sheet gives the same bytes, from any thread."""
    picture = lay_out_sheet(sheet).picture()
    saved = io.BytesIO()
    picture.quantize(method=Image.Quantize.FASTOCTREE).save(saved, "PNG", compress_level=4)
    return saved.getvalue()


def lay_out_sheet(sheet: Sheet) -> Page:
    """Return where everything on a sheet goes."""
    page = Page()
    _add_heading(page, sheet)
    add_boxes(page, sheet.head)
    if sheet.chart:
        page.y += _GAP
        add_chart(page, sheet.chart)
        page.y += _GAP
    if sheet.bars:
        add_bars(page, sheet.bars)
    if sheet.columns or sheet.bands:
        page.y += _GAP
        accent = palette.MASONRY if sheet.side is None else palette.side_colour(sheet.side)
        add_bands(page, sheet, accent)
        page.y += _GAP
    if sheet.foot:
        page.y += _GAP
        add_boxes(page, sheet.foot)
    page.y += LEFT - _GAP
    return page


def _add_heading(page: Page, sheet: Sheet) -> None:
    """Add the side's token, the title, and the subtitle beside it or else beneath."""
    left, top = LEFT, 18
    title, subtitle = shown(sheet.title, "") or "Log", shown(sheet.subtitle, "")
    if sheet.side is not None:
        left += 62
    style = Style(size_to_fit(title, RIGHT - left, 48, 36), palette.WHITE, bold=True)
    if sheet.side is not None:
        page.sprites.append((counter("", sheet.side, 21), (LEFT + 23, top + style.leading / 2)))
    page.y = top + page.write(style.wrap(title, RIGHT - left), style, left, top)
    if style.width(title) + 40 + _SUBTITLE.width(subtitle) <= RIGHT - left:
        page.write([subtitle], _SUBTITLE, RIGHT, page.y - _SUBTITLE.leading - 3, align=1)
    else:
        page.y += page.write(_SUBTITLE.wrap(subtitle, RIGHT - left), _SUBTITLE, left, page.y)
    page.y += 14


def sheet_alt_text(sheet: Sheet) -> str:
    """Describe a sheet as far as there is room. Its totals come before its table."""
    lines = [sentence(brief(line, 300).replace(" · ", ", ")) for line in _lines(sheet) if line]
    text = " ".join(lines)
    if len(text) <= LIMIT:
        return text
    kept, room = 0, LIMIT - len(f"{len(lines)} more lines not listed.")
    while (room := room - len(lines[kept]) - 1) >= 0:
        kept += 1
    return " ".join([*lines[:kept], f"{counted(len(lines) - kept, 'more line')} not listed."])


def _lines(sheet: Sheet) -> Iterator[str]:
    yield ", ".join(filter(None, [sheet.title, sheet.subtitle])) or "Log"
    yield from map(_totals, sheet.chart)
    yield from (f"{label}: {value}" for label, _, value in sheet.bars)
    yield from (f"{label}: {value or 'none'}" for label, value in sheet.head + sheet.foot)
    for band in sheet.bands:
        notes = "; ".join(f"{label}: {value}" for label, value in band.notes)
        yield ", ".join(filter(None, [band.title, notes]))
        yield from (_row(row, sheet.columns) for row in band.rows)


def _row(row: Row, columns: tuple[str, ...]) -> str:
    """Return a row's cells. A bare number or a yes means nothing without its column's name."""
    names = columns if len(row.cells) == len(columns) else [""] * len(row.cells)
    return ", ".join(
        f"{name} {cell}".strip() if len(cell) <= 3 else cell
        for name, cell in zip(names, row.cells, strict=True)
        if cell
    )


def _totals(series: Series) -> str:
    name, turns = brief(series.name, 40), len(series.values)
    if not turns:
        return f"{name}: no turns scored yet"
    span = f"turns {max(turns - _RECENT, 0) + 1} to {turns}" if turns > 1 else "turn 1"
    return f"{name}, total after {span}: {', '.join(map(str, series.values[-_RECENT:]))}"
