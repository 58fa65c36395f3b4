"""Crowds: people who are no unit, drawn as a huddle of figures on the ground that they cover."""

import math

import shapely
from PIL.Image import Image

from bot.draw import paint, palette
from bot.draw.cache import SPRITES
from bot.draw.canvas import Canvas
from bot.draw.decal import decal
from bot.draw.lettering import LEGIBLE, shortened, size_to_fit, words
from bot.draw.palette import Colour
from campaign.table.grid import Point

_REACH = 36
_PALE = palette.mix(palette.CIVILIAN, palette.WHITE, 0.45)


@SPRITES.keep
def crowd_sign(label: str, side: int | None) -> Image:
    """Return three figures over a number. A crowd that a side steers has spikes in its colour."""
    picture = paint.sprite(2 * _REACH + 8, 2 * _REACH + 8)
    x = y = picture.width / 2
    if side is None:
        paint.edged(picture, paint.disc((x, y), _REACH - 5), _PALE, palette.RULER, 2)
    else:
        spikes = paint.star((x, y), (_REACH + 3, _REACH - 4), 32)
        paint.edged(picture, spikes, palette.side_colour(side), palette.WHITE, 1)
        paint.fill(picture, paint.disc((x, y), _REACH - 7), _PALE)
    size, level = (1, y - 2) if label else (1.3, y + 13)
    for offset, scale in ((-14, 0.8), (14, 0.8), (0, 1)):
        _draw_figure(picture, (x + offset * size, level), scale * size, palette.RULER)
    if label:
        letters = size_to_fit(label, 40, LEGIBLE + 1, 19)
        number = words(shortened(label, letters, 48), letters, palette.INK)
        paint.stamp(picture, number, (x, y + 12))
    return picture


def _draw_figure(picture: Image, foot: Point, scale: float, colour: Colour) -> None:
    """Draw a head and shoulders, standing out from any behind it."""
    x, y = foot
    shoulders = paint.disc(foot, 10 * scale) & shapely.box(0, 0, picture.width, y)
    paint.edged(picture, shoulders | paint.disc((x, y - 17 * scale), 6 * scale), colour, _PALE, 1.2)


def draw_extent(canvas: Canvas, centre: Point, radius: float) -> None:
    """Draw the ground that a crowd covers."""
    # Only so much of the ground can be in view, however near the close-up.
    canvas.stamp(decal(_extent, min(math.ceil(radius), max(canvas.width, canvas.height))), centre)


def _extent(radius: int) -> Image:
    middle = radius + 3
    picture = paint.sprite(2 * middle, 2 * middle)
    ground = paint.disc((middle, middle), radius)
    paint.fill(picture, ground, palette.CIVILIAN, 0.4)
    if radius > _REACH + 6:
        paint.stroke(picture, paint.dashes(ground.boundary, 3, 9), palette.RULER, 3)
    return picture
