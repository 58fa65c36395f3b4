"""The sides' running totals, turn by turn. Each has the shape of its tokens as well as a colour."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import count, pairwise
from typing import Self

from shapely import LineString

from bot.draw import paint, palette
from bot.draw.lettering import printable
from bot.draw.page import FAINT, LEFT, PADDING, RIGHT, RULE, Page, Style
from bot.draw.tokens import counter
from bot.draw.wording import brief
from campaign.referee.sheet import Series
from campaign.table.grid import Point

_NAME = Style(33, palette.INK, bold=True)
_AXIS = Style(30, FAINT)
_AXIS_NAME = Style(30, FAINT, bold=True)
_END = Style(36, palette.WHITE, bold=True)
_HEIGHT = 460
#: The space between the least total and the turn axis.
_FOOT = 26
#: The space between an end of the turn axis and its first or last turn.
_INSET = 36
#: The most turns that are numbered, and that are marked on a line.
_NUMBERED, _MARKED = 12, 15
_PLATE = 52


@dataclass(frozen=True)
class _Plot:
    """The ruled part of a chart, and what its axes run over."""

    left: float
    top: float
    right: float
    turns: int
    #: The least and the greatest total that it shows, and those that are ruled.
    low: int
    high: int
    levels: range

    @classmethod
    def of(cls, chart: Sequence[Series], top: float) -> Self:
        """Return a plot that takes in zero and every value, with room for its numbers."""
        values = [0, *(value for series in chart for value in series.values)]
        low, high = min(values), max(*values, min(values) + 5)
        step = _step(high - low, 8)
        levels = range(-(-low // step) * step, high + 1, step)
        left = LEFT + PADDING + max(_AXIS.width(_number(level)) for level in levels) + 14
        ends = max(_END.width(_number(series.values[-1])) for series in chart)
        turns = max(len(series.values) for series in chart)
        return cls(left, top, RIGHT - PADDING - ends - 36, turns, low, high, levels)

    @property
    def bottom(self) -> float:
        return self.top + _HEIGHT

    def x(self, turn: int) -> float:
        share = (turn - 1) / (self.turns - 1) if self.turns > 1 else 0.5
        return self.left + _INSET + share * (self.right - self.left - 2 * _INSET)

    def y(self, value: int) -> float:
        return self.bottom - _FOOT - (_HEIGHT - _FOOT) * (value - self.low) / (self.high - self.low)


def add_chart(page: Page, chart: Sequence[Series]) -> None:
    """Add a chart to a page, on paper, under a key to its lines."""
    top, beneath = page.y, len(page.panels)
    page.y += PADDING
    _add_key(page, chart)
    if scored := [series for series in chart if series.values]:
        page.y += page.write(["Total"], _AXIS_NAME, LEFT + PADDING, page.y) + 24
        plot = _Plot.of(scored, page.y)
        _add_axes(page, plot)
        for series in scored:
            _add_line(page, plot, series)
        _add_ends(page, plot, scored)
    else:
        page.y += page.write(["No turns scored yet."], _AXIS, LEFT + PADDING, page.y)
    page.y += PADDING
    page.panels.insert(beneath, ((LEFT, top, RIGHT, page.y), palette.PAPER, True))


def _step(span: int, most: int) -> int:
    """Return the least round number that divides a span into no more than so many parts."""
    steps = (digit * 10**power for power in count() for digit in (1, 2, 5))
    return int(next(step for step in steps if step * most >= span))


def _number(value: int) -> str:
    return str(value).replace("-", "−")


def _add_key(page: Page, chart: Sequence[Series]) -> None:
    start = x = LEFT + PADDING
    height = 0
    for series in chart:
        name = printable(brief(series.name, 80), f"Side {series.side + 1}")
        width = 104 + _NAME.width(name)
        if x > start and x + width > RIGHT - PADDING:
            x, page.y = start, page.y + height + 6
        y = page.y + _NAME.leading / 2
        _trace(page, [(x, y), (x + 90, y)], series.side)
        page.sprites.append((counter("", series.side, 14), (x + 45, y)))
        height = page.write(_NAME.wrap(name, RIGHT - PADDING - x - 104), _NAME, x + 104, page.y)
        x += width + 48
    page.y += height + 14


def _add_axes(page: Page, plot: _Plot) -> None:
    for level in plot.levels:
        y = round(plot.y(level))
        page.panel((plot.left, y - 1, plot.right, y + 1 + (level == 0)), RULE if level else FAINT)
        page.write([_number(level)], _AXIS, plot.left - 14, y - _AXIS.leading / 2, align=1)
    page.panel((plot.left, plot.bottom - 1, plot.right, plot.bottom + 1), RULE)
    step = _step(plot.turns, _NUMBERED)
    apart = [n for n in range(step, plot.turns, step) if min(n - 1, plot.turns - n) > step * 0.7]
    for turn in sorted({1, *apart, plot.turns}):
        x = round(plot.x(turn))
        page.panel((x - 1, plot.bottom, x + 1, plot.bottom + 14), FAINT)
        page.write([str(turn)], _AXIS, x, plot.bottom + 22, align=0.5)
    page.y = round(plot.bottom) + 22 + _AXIS.leading
    page.y += page.write(["Turn"], _AXIS_NAME, (plot.left + plot.right) / 2, page.y, align=0.5)


def _add_line(page: Page, plot: _Plot, series: Series) -> None:
    points = [(plot.x(turn), plot.y(value)) for turn, value in enumerate(series.values, 1)]
    _trace(page, points, series.side)
    # Where only some turns are marked, the sides take different ones, so neither hides the other.
    every = math.ceil(plot.turns / _MARKED)
    marked = [*points[series.side % every : -every : every], points[-1]]
    sprite = counter("", series.side, 15 if series.side % 2 == 0 else 12)
    page.sprites += [(sprite, point) for point in marked]


def _trace(page: Page, points: Sequence[Point], side: int) -> None:
    """Add a side's line. Every other side's is thinner, so that both show when they are level."""
    width = 4.5 if side % 2 else 9
    for ends in pairwise(points):
        stretch = LineString(ends).buffer(width / 2, quad_segs=3)
        page.shapes.append((stretch, palette.side_colour(side)))


def _add_ends(page: Page, plot: _Plot, chart: Sequence[Series]) -> None:
    """Add each side's last total on a plate, moved clear of the others if they are close."""
    ranked = sorted(chart, key=lambda series: -series.values[-1])
    wanted = [plot.y(series.values[-1]) for series in ranked]
    ys: list[float] = []
    for y in wanted:
        ys.append(max(y, ys[-1] + _PLATE + 4) if ys else y)
    lift = max((ys[-1] - wanted[-1]) / 2, ys[-1] - plot.bottom - _PLATE / 2)
    left, right = plot.right + 8, RIGHT - PADDING
    for series, pushed in zip(ranked, ys, strict=True):
        y, colour = pushed - lift, palette.side_colour(series.side)
        end = (plot.x(len(series.values)), plot.y(series.values[-1]))
        tie = paint.dashes(LineString([end, (left, y)]), 2, 7)
        page.shapes += [(dot.buffer(1.5), colour) for dot in paint.lines(tie)]
        page.panel((left, y - _PLATE / 2, right, y + _PLATE / 2), colour, rounded=True)
        total = _number(series.values[-1])
        page.write([total], _END, (left + right) / 2, y - _END.leading / 2, align=0.5)
