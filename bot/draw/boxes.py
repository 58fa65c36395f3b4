"""The labelled boxes at the head and foot of a sheet. Short ones share a line."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import groupby

from bot.draw import palette
from bot.draw.lettering import LEGIBLE
from bot.draw.page import LEFT, PADDING, RIGHT, Page, Style, shown

_LABEL = Style(LEGIBLE, palette.mix(palette.MUTED, palette.WHITE, 0.25))
_VALUE = Style(34, palette.WHITE, bold=True)
_PROSE = Style(31, palette.WHITE)
_GAP = 8
_MARGIN = 8
_ROOM = RIGHT - LEFT
#: A box wider than this has a line to itself.
_LONG = _ROOM * 0.55
_WIDEST_LABEL = 320


@dataclass(frozen=True)
class _Box:
    label: str
    value: str

    @property
    def width(self) -> int:
        return max(_LABEL.width(self.label), _VALUE.width(self.value)) + 2 * PADDING


def add_boxes(page: Page, boxes: Sequence[tuple[str, str]]) -> None:
    """Add boxes to a page, in their order."""
    every = [_Box(shown(label), shown(value) or "–") for label, value in boxes]
    lines: list[list[_Box]] = []
    for long, group in groupby(every, lambda box: box.width > _LONG):
        run = list(group)
        lines += [[box] for box in run] if long else _balanced(run)
    labels = [_LABEL.width(line[0].label) for line in lines if len(line) == 1]
    indent = min(max(labels, default=0), _WIDEST_LABEL)
    for line in lines:
        page.y += _add_alone(page, line[0], indent) if len(line) == 1 else _add_shared(page, line)
        page.y += _GAP


def _balanced(boxes: Sequence[_Box]) -> list[list[_Box]]:
    """Return boxes on the fewest lines, filled as evenly as they can be."""
    fewest = len(_packed(boxes, _ROOM))
    packings = (_packed(boxes, room) for room in range(_ROOM % 40, _ROOM + 1, 40))
    return next(lines for lines in packings if len(lines) == fewest)


def _packed(boxes: Sequence[_Box], room: int) -> list[list[_Box]]:
    lines: list[list[_Box]] = []
    for box in boxes:
        if not lines or sum(each.width + _GAP for each in lines[-1]) + box.width > room:
            lines.append([])
        lines[-1].append(box)
    return lines


def _add_shared(page: Page, boxes: Sequence[_Box]) -> int:
    """Add boxes side by side, each label above its value, and return their height."""
    height = _LABEL.leading + _VALUE.leading + 2 * _MARGIN
    spare = (_ROOM + _GAP - sum(box.width + _GAP for box in boxes)) / len(boxes)
    left: float = LEFT
    for box in boxes:
        right = left + box.width + spare
        page.panel((left, page.y, right, page.y + height), palette.RULER, rounded=True)
        page.write([box.label], _LABEL, left + PADDING, page.y + _MARGIN)
        page.write([box.value], _VALUE, left + PADDING, page.y + _MARGIN + _LABEL.leading)
        left = right + _GAP
    return height


def _add_alone(page: Page, box: _Box, indent: int) -> int:
    """Add a box across the page, its label beside its value, and return its height."""
    style = _PROSE if box.width > _LONG else _VALUE
    top, left = page.y + _MARGIN, LEFT + 2 * PADDING + indent
    drop = (style.leading - _LABEL.leading) // 2 + 1
    height = 2 * _MARGIN + max(
        drop + page.write(_LABEL.wrap(box.label, indent), _LABEL, LEFT + PADDING, top + drop),
        page.write(style.wrap(box.value, RIGHT - PADDING - left), style, left, top),
    )
    page.panel((LEFT, page.y, RIGHT, page.y + height), palette.RULER, rounded=True)
    return height
