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
from campaign.table.grid import column_name

_LARGE, _SMALL = 30, 13
_BAND = 18
#: The height of the rulers above and below the map.
DEPTH = 54


def block(view: Viewport) -> int:
    """Return how many squares there are from one large reference to the next."""
    widest = max(_LARGE, *(measure(column_name(index), _LARGE) for index in view.columns))
    return next((n for n in (1, 3, 5, 7, 9) if n * view.scale >= widest + 10), 15)


def named(squares: range, step: int) -> list[int]:
    """Return the columns or rows named in large type. A close-up names the same ones."""
    return [index for index in squares if index % step == step // 2] or [squares[0]]


def draw_grid(picture: Image.Image, view: Viewport) -> None:
    """Rule the map in squares and blocks."""
    step = block(view)
    bold = step if step > 1 else 3
    width, height = picture.size
    mask = Image.new("L", picture.size)
    pen = ImageDraw.Draw(mask)
    for every, strength in ((1, palette.FINE_GRID), (bold, palette.BOLD_GRID)):
        shade = round(255 * strength)
        for index in view.columns[1:]:
            if index % every == 0:
                x = round(view.pixel((index, 0))[0])
                pen.line((x, 0, x, height), shade)
        for index in view.rows[1:]:
            if index % every == 0:
                y = round(view.pixel((0, index))[1])
                pen.line((0, y, width, y), shade)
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

    columns = named(view.columns, step)
    for index in view.columns:
        x = left + view.pixel((index + 0.5, 0))[0]
        name = column_name(index)
        for edge, outward in ((top, -1), (top + height, 1)):
            cell = (x, edge + outward * _BAND / 2)
            _cell(
                picture,
                cell,
                (view.scale, _BAND),
                name if step > 1 else "",
                index in columns and (step > 1 or index % 2 == 0),
            )
            if index in columns:
                paint.stamp(picture, words(name, _LARGE, palette.WHITE), (x, edge + outward * 37))

    rows = named(view.rows, step)
    size = _LARGE if view.south < 100 else 23
    for index in view.rows:
        y = top + view.pixel((0, index + 0.5))[1]
        name = str(index + 1)
        for edge, outward in ((left, -1), (left + width, 1)):
            cell = (edge + outward * _BAND / 2, y)
            _cell(
                picture,
                cell,
                (_BAND, view.scale),
                name if step > 1 else "",
                index in rows and (step > 1 or index % 2 == 0),
            )
            if index in rows:
                x = edge + outward * (MARGIN + _BAND) / 2
                paint.stamp(picture, words(name, size, palette.WHITE), (x, y))
    return palette.indexed(picture)


def _cell(
    picture: Image.Image,
    centre: tuple[float, float],
    size: tuple[float, float],
    name: str,
    lit: bool,
) -> None:
    """Draw one inch of a ruler. A lit one points at its large reference."""
    (x, y), (width, height) = centre, size
    left, top = round(x - width / 2), round(y - height / 2)
    right, bottom = round(x + width / 2), round(y + height / 2)
    picture.paste(palette.MUTED if lit else palette.RULER, (left + 1, top + 1, right, bottom))
    if name and max(size) >= 20:
        paint.stamp(picture, words(name, _SMALL, palette.FRAME if lit else palette.MUTED), centre)
