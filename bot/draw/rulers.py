"""The grid on the map, and its references in the margins.

There is no room on a phone to letter every inch. So the squares are ruled in blocks of an odd
size, usually three, and the middle column and row of each block is named in large type. A thin
ruler names the rest in small type, for whoever zooms in.
"""

import numpy as np

from bot.draw import palette
from bot.draw.canvas import Canvas
from bot.draw.decal import decal
from bot.draw.lettering import measure, words
from bot.draw.paint import Floats
from bot.draw.viewport import MARGIN, PICTURE_WIDTH, Viewport
from campaign.table.grid import Point, column_name

#: Type sizes.
_LARGE, _THREE_DIGITS, _SMALL = 30, 23, 13
#: The width of the thin ruler.
_BAND = 18
#: The height of the rulers above and below the map.
DEPTH = 54


def block(view: Viewport) -> int:
    """Return how many squares there are from one large reference to the next."""
    widest = max(_LARGE, *(measure(column_name(index), _LARGE) for index in view.columns))
    return next((n for n in (1, 3, 5, 7) if n * view.scale >= widest + 10), 9)


def named(squares: range, step: int) -> list[int]:
    """Return the columns or rows named in large type."""
    return [index for index in squares if index % step == step // 2] or [squares[0]]


def draw_grid(canvas: Canvas, view: Viewport) -> None:
    """Rule the map in squares and blocks."""
    step = block(view)
    bold = step if step > 1 else 3
    down = _strengths(view.columns, bold, view.scale, canvas.width)
    across = _strengths(view.rows, bold, view.scale, canvas.height)
    for strength in (palette.FINE_GRID, palette.BOLD_GRID):
        tint = canvas.tint(palette.INK, strength)
        # Where two lines cross, only one of them is drawn: the bolder.
        columns = np.ix_(across < strength, down == strength)
        rows = np.ix_(across == strength, down <= strength)
        for lines in (columns, rows):
            canvas.pixels[lines] = tint.take(canvas.pixels[lines])


def _strengths(squares: range, bold: int, scale: float, length: int) -> Floats:
    """Return how strong a line is ruled through each pixel along one side of the map."""
    strengths = np.zeros(length)
    for index in squares[1:]:
        at = round((index - squares[0]) * scale)
        if index % bold:
            strengths[at] = palette.FINE_GRID
        else:
            strengths[at - 1 : at + 1] = palette.BOLD_GRID
    return strengths


def map_corner(view: Viewport) -> tuple[int, int]:
    """Return where the map goes among its rulers."""
    return ((PICTURE_WIDTH - view.size[0]) // 2, DEPTH)


def map_area(view: Viewport) -> tuple[slice, slice]:
    """Return the rows and columns of the rulers' pixels that the map takes."""
    (left, top), (width, height) = map_corner(view), view.size
    return slice(top, top + height), slice(left, left + width)


def rulers(view: Viewport) -> Canvas:
    """Return the four margins, as wide as the picture, around a space for the map."""
    width, height = view.size
    left, top = map_corner(view)
    canvas = Canvas.blank((PICTURE_WIDTH, height + 2 * DEPTH), palette.FRAME)
    step = block(view)

    columns, rows = named(view.columns, step), named(view.rows, step)
    row_size = _LARGE if view.south < 100 else _THREE_DIGITS
    for edge, outward in ((top, -1), (top + height, 1)):
        for index in view.columns:
            x, name = left + view.pixel((index + 0.5, 0))[0], column_name(index)
            _inch(canvas, (x, edge + outward * _BAND / 2), (view.scale, _BAND), index, name, step)
            if index in columns:
                y = edge + outward * (DEPTH + _BAND + 2) / 2
                canvas.stamp(decal(words, name, _LARGE, palette.WHITE), (x, y))
    for edge, outward in ((left, -1), (left + width, 1)):
        for index in view.rows:
            y, name = top + view.pixel((0, index + 0.5))[1], str(index + 1)
            _inch(canvas, (edge + outward * _BAND / 2, y), (_BAND, view.scale), index, name, step)
            if index in rows:
                x = edge + outward * (MARGIN + _BAND) / 2
                canvas.stamp(decal(words, name, row_size, palette.WHITE), (x, y))
    return canvas


def _inch(canvas: Canvas, centre: Point, size: Point, index: int, name: str, step: int) -> None:
    """Draw one inch of a ruler: lit if it has a large reference, or in turn if they all do."""
    lit = index % step == step // 2 if step > 1 else index % 2 == 0
    (x, y), (width, height) = centre, size
    left, top = round(x - width / 2), round(y - height / 2)
    right, bottom = round(x + width / 2), round(y + height / 2)
    colour = palette.MUTED if lit else palette.RULER
    canvas.pixels[top + 1 : bottom, left + 1 : right] = palette.place(colour)
    if step > 1 and max(size) > _BAND and measure(name, _SMALL) <= width + 1:
        canvas.stamp(decal(words, name, _SMALL, palette.FRAME if lit else palette.MUTED), centre)
