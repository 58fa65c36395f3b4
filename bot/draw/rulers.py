"""The grid on the map, and its references in the margins.

There is no room on a phone to letter every inch. So the squares are ruled in blocks of an odd
size, usually three, and the middle column and row of each block is named in large type. A thin
ruler names the rest in small type, for whoever zooms in.
"""

from PIL import Image, ImageDraw

from bot.draw import paint, palette
from bot.draw.cache import LAYERS
from bot.draw.lettering import measure, words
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


def draw_grid(picture: Image.Image, view: Viewport) -> None:
    """Rule the map in squares and blocks."""
    step = block(view)
    bold = step if step > 1 else 3
    width, height = picture.size
    mask = Image.new("L", picture.size)
    pen = ImageDraw.Draw(mask)
    for every, strength, thickening in ((1, palette.FINE_GRID, 0), (bold, palette.BOLD_GRID, 1)):
        shade = round(255 * strength)
        for index in view.columns[1:]:
            if index % every == 0:
                x = round(view.pixel((index, 0))[0])
                pen.rectangle((x - thickening, 0, x, height), shade)
        for index in view.rows[1:]:
            if index % every == 0:
                y = round(view.pixel((0, index))[1])
                pen.rectangle((0, y - thickening, width, y), shade)
    picture.paste(palette.INK, (0, 0), mask)


def map_corner(view: Viewport) -> tuple[int, int]:
    """Return where the map goes among its rulers."""
    return ((PICTURE_WIDTH - view.size[0]) // 2, DEPTH)


@LAYERS.keep
def rulers(view: Viewport) -> Image.Image:
    """Return the four margins, as wide as the picture, around a space for the map."""
    width, height = view.size
    left, top = map_corner(view)
    picture = Image.new("RGB", (PICTURE_WIDTH, height + 2 * DEPTH), palette.FRAME)
    step = block(view)

    columns, rows = named(view.columns, step), named(view.rows, step)
    row_size = _LARGE if view.south < 100 else _THREE_DIGITS
    for edge, outward in ((top, -1), (top + height, 1)):
        for index in view.columns:
            x, name = left + view.pixel((index + 0.5, 0))[0], column_name(index)
            _inch(picture, (x, edge + outward * _BAND / 2), (view.scale, _BAND), index, name, step)
            if index in columns:
                y = edge + outward * (DEPTH + _BAND + 2) / 2
                paint.stamp(picture, words(name, _LARGE, palette.WHITE), (x, y))
    for edge, outward in ((left, -1), (left + width, 1)):
        for index in view.rows:
            y, name = top + view.pixel((0, index + 0.5))[1], str(index + 1)
            _inch(picture, (edge + outward * _BAND / 2, y), (_BAND, view.scale), index, name, step)
            if index in rows:
                x = edge + outward * (MARGIN + _BAND) / 2
                paint.stamp(picture, words(name, row_size, palette.WHITE), (x, y))
    return palette.indexed(picture)


def _inch(
    picture: Image.Image, centre: Point, size: Point, index: int, name: str, step: int
) -> None:
    """Draw one inch of a ruler: lit if it has a large reference, or in turn if they all do."""
    lit = index % step == step // 2 if step > 1 else index % 2 == 0
    (x, y), (width, height) = centre, size
    left, top = round(x - width / 2), round(y - height / 2)
    right, bottom = round(x + width / 2), round(y + height / 2)
    picture.paste(palette.MUTED if lit else palette.RULER, (left + 1, top + 1, right, bottom))
    if step > 1 and max(size) > _BAND and measure(name, _SMALL) <= width + 1:
        paint.stamp(picture, words(name, _SMALL, palette.FRAME if lit else palette.MUTED), centre)
