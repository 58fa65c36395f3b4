"""The table on a sheet: its headings, and its rows in their bands."""

from collections.abc import Sequence
from dataclasses import replace

from PIL.Image import Image
from shapely import affinity

from bot.draw import paint, palette
from bot.draw.cache import SPRITES
from bot.draw.columns import HEADING, Column, fit_columns
from bot.draw.page import FAINT, LEFT, PADDING, RIGHT, RULE, Page, Style, shown
from bot.draw.palette import Colour
from campaign.referee.sheet import Band, Row, Sheet, Tone
from campaign.text import counted

#: What lies beyond these is counted and not drawn.
_MOST_LINES, _TALLEST = 250, 14_000
#: Any further cells of a row are joined to the last.
_MOST_COLUMNS = 6

_TITLE = Style(33, palette.FRAME, bold=True)
_NOTE = Style(29, palette.FRAME)
_LABEL = replace(_NOTE, bold=True)
_MARGIN = 5
_SIGN = 30
_SPACE, _NOTE_GAP = 9, 28
_WIDEST_LABEL = 600

_TONES: dict[Tone, Colour] = {
    "good": palette.AID,
    "warning": palette.RUN,
    "lost": palette.mix(palette.WOUND, palette.INK, 0.45),
}


def add_bands(page: Page, sheet: Sheet, accent: Colour) -> None:
    """Add a sheet's table to a page, on paper, under headings in the accent colour."""
    entries = [each for band in sheet.bands for each in _entries(band)]
    kept = entries[:_MOST_LINES]
    table = _Table(page, sheet.columns, kept, accent)
    table.add_headings()
    drawn = 0
    while drawn < len(kept) and page.y < _TALLEST:
        entry = kept[drawn]
        if isinstance(entry, Band):
            table.add_band(entry)
        else:
            table.add_row(entry)
        drawn += 1
    if not entries:
        table.add_remark("None yet.")
    elif drawn < len(entries):
        table.add_remark(f"{counted(len(entries) - drawn, 'more line')} not shown.")


def _entries(band: Band) -> list[Band | Row]:
    return [band, *band.rows] if band.title or band.notes else [*band.rows]


def _cells(texts: Sequence[str], count: int) -> list[str]:
    """Return exactly so many cells, ready to be written."""
    cells = [*texts[: count - 1], " · ".join(filter(None, texts[count - 1 :]))]
    return [*map(shown, cells), *[""] * (count - len(cells))]


def _note_width(label: str, value: str) -> int:
    return _LABEL.width(label) + _SPACE + _NOTE.width(value)


class _Table:
    """A table being added to a page."""

    def __init__(
        self, page: Page, headings: Sequence[str], entries: Sequence[Band | Row], accent: Colour
    ) -> None:
        self.page, self.accent = page, accent
        rows = [entry.cells for entry in entries if isinstance(entry, Row)]
        count = min(max([1, len(headings), *map(len, rows)]), _MOST_COLUMNS)
        signed = any(entry.tone != "plain" for entry in entries)
        self.left, self.right = LEFT + PADDING + signed * (_SIGN + 6), RIGHT - PADDING
        self.headings = _cells(headings, count)
        # A row of one cell runs across the table, and so has no say in its columns.
        divided = [_cells(row, count) for row in rows if len(row) > 1 or count == 1]
        self.columns, size = fit_columns(self.headings, divided, self.left, self.right)
        self.across = [Column(self.left, self.right - self.left)]
        self.body = Style(size, palette.INK)

    def add_headings(self) -> None:
        height = self._write(self.headings, self.columns, HEADING) if any(self.headings) else 0
        self._close(height + 2 * _MARGIN if height else 8, self.accent)

    def add_band(self, band: Band) -> None:
        """Add a band's heading, with its notes after its title or else beneath it."""
        page, top = self.page, self.page.y + _MARGIN + 1
        colour = _TONES.get(band.tone, self.accent)
        dark = palette.mix(colour, palette.FRAME, 0.5)
        title = _TITLE.wrap(shown(band.title), self.right - self.left)
        bottom = top + page.write(title, replace(_TITLE, colour=dark), self.left, top)
        notes = [(f"{shown(label)}:", shown(value) or "–") for label, value in band.notes]
        if notes:
            start = self.right - sum(_note_width(*note) + _NOTE_GAP for note in notes) + _NOTE_GAP
            if title and self.left + _TITLE.width(title[-1]) + _NOTE_GAP <= start:
                bottom = self._write_notes(notes, start, bottom - _NOTE.leading - 1, dark) + 1
            else:
                bottom = self._write_notes(notes, self.left, bottom, dark)
        self._sign(band.tone, top + _TITLE.leading / 2)
        self._close(bottom + _MARGIN + 1 - page.y, palette.mix(palette.WHITE, colour, 0.3))

    def _write_notes(self, notes: Sequence[tuple[str, str]], x: int, top: int, ink: Colour) -> int:
        """Write notes one after another, on new lines as needed, and return where they end."""
        page, bottom = self.page, top
        for label, value in notes:
            if x + _note_width(label, value) > self.right:
                x, top = self.left, bottom
            labels = _LABEL.wrap(label, _WIDEST_LABEL)
            start = x + max(map(_LABEL.width, labels)) + _SPACE
            bottom = top + max(
                page.write(labels, replace(_LABEL, colour=ink), x, top),
                page.write(_NOTE.wrap(value, self.right - start), _NOTE, start, top),
            )
            x = start + _NOTE.width(value) + _NOTE_GAP if len(labels) == 1 else self.right
        return bottom

    def add_row(self, row: Row) -> None:
        columns = self.columns if len(row.cells) > 1 else self.across
        style, ground = self.body, palette.PAPER
        if colour := _TONES.get(row.tone):
            style = replace(style, colour=palette.mix(colour, palette.INK, 0.6))
            ground = palette.mix(ground, colour, 0.17)
        height = self._write(_cells(row.cells, len(columns)), columns, style)
        self._sign(row.tone, self.page.y + _MARGIN - 1 + style.leading / 2)
        self._close(height + 2 * _MARGIN - 2, ground)

    def add_remark(self, text: str) -> None:
        height = self._write([text], self.across, replace(self.body, colour=FAINT))
        self._close(height + 2 * _MARGIN, palette.PAPER)

    def _write(self, cells: Sequence[str], columns: Sequence[Column], style: Style) -> int:
        """Write cells side by side, and return the height of the tallest."""
        height, top = style.leading, self.page.y + _MARGIN - 1
        for text, column in zip(cells, columns, strict=True):
            lines, x = style.wrap(text, column.width), column.left + column.amounts * column.width
            height = max(height, self.page.write(lines, style, x, top, align=column.amounts))
        return height

    def _sign(self, tone: Tone, y: float) -> None:
        if tone != "plain":
            self.page.sprites.append((tone_sign(tone), (LEFT + 12 + _SIGN / 2, y)))

    def _close(self, height: int, ground: Colour) -> None:
        """Lay the ground under a line of the table, rule it off, and move down past it."""
        page = self.page
        page.panel((LEFT, page.y, RIGHT, page.y + height), ground)
        page.y += height
        page.panel((LEFT, page.y - 2, RIGHT, page.y), RULE if ground == palette.PAPER else ground)


@SPRITES.keep
def tone_sign(tone: Tone) -> Image:
    """Return what marks a tone without its colour: a star, a warning triangle or a cross."""
    picture = paint.sprite(_SIGN + 2, _SIGN + 2)
    x = y = picture.width / 2
    match tone:
        case "good":
            shape = paint.star((x, y + 1), (15, 6.5), 10).buffer(0.5)
        case "warning":
            mark = paint.rounded((x - 2, y - 6, x + 2, y + 4), 1) | paint.disc((x, y + 8.5), 2.3)
            shape = paint.star((x, y + 3), (15,), 3).buffer(2).difference(mark).buffer(0)
        case _:
            shape = affinity.rotate(paint.cross((x, y), 14, 6), 45).buffer(0)
    paint.fill(picture, shape, palette.mix(_TONES[tone], palette.INK, 0.15))
    return picture
