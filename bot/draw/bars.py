"""A chart of chances, with a bar for each."""

from collections.abc import Sequence

from bot.draw import palette
from bot.draw.page import LEFT, PADDING, RIGHT, Page, Style

_LABEL = Style(44, palette.INK, bold=True)
_VALUE = Style(40, palette.INK)
_PITCH, _THICKNESS, _GAP = 60, 44, 18


def add_bars(page: Page, bars: Sequence[tuple[str, float, str]]) -> None:
    """Add bars to a page, on paper. The longest takes all the room that there is."""
    top = page.y
    page.panel(
        (LEFT, top, RIGHT, top + 2 * PADDING + _PITCH * len(bars)), palette.PAPER, rounded=True
    )
    left = LEFT + 2 * PADDING + max(_LABEL.width(label) for label, _, _ in bars) + _GAP
    room = RIGHT - PADDING - left - _GAP - max(_VALUE.width(value) for _, _, value in bars)
    scale = room / max(length for _, length, _ in bars)
    for index, (label, length, value) in enumerate(bars):
        y, right = top + PADDING + _PITCH * (index + 0.5), left + max(2, length * scale)
        page.write([label], _LABEL, left - _GAP, y - _LABEL.leading / 2, align=1)
        page.panel((left, y - _THICKNESS / 2, right, y + _THICKNESS / 2), palette.side_colour(0))
        page.write([value], _VALUE, right + _GAP, y - _VALUE.leading / 2)
    page.y = top + 2 * PADDING + _PITCH * len(bars)
