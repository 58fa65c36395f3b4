"""A page of a log being laid out: what goes where, kept until its height is known."""

import math
from collections.abc import Sequence
from dataclasses import dataclass

from PIL import Image, ImageDraw
from shapely.geometry.base import BaseGeometry

from bot.draw import paint, palette
from bot.draw.lettering import CAPITAL, font, measure, printable
from bot.draw.paint import Box
from bot.draw.palette import Colour
from bot.draw.viewport import PICTURE_WIDTH
from bot.draw.wording import brief
from campaign.table.grid import Point

LEFT, RIGHT = 24, PICTURE_WIDTH - 24
#: The space between the edge of a panel and what is written on it.
PADDING = 18
#: The lettering of whatever matters less, on paper, and the lines ruled there.
FAINT = palette.mix(palette.PAPER, palette.INK, 0.7)
RULE = palette.mix(palette.PAPER, palette.INK, 0.16)

#: The most characters that are shown of any one text.
_LONGEST = 600
_CORNER = 10


def shown(text: str, fallback: str = "?") -> str:
    """Return text as a page can show it. What is blank stays blank."""
    text = brief(text, _LONGEST)
    return printable(text, fallback) if text else ""


@dataclass(frozen=True)
class Style:
    """How some words are lettered."""

    size: int
    colour: Colour
    bold: bool = False

    @property
    def leading(self) -> int:
        """The height of a line."""
        return round(self.size * 1.2)

    def width(self, text: str) -> int:
        return math.ceil(measure(text, self.size, self.bold))

    def wrap(self, text: str, room: float) -> list[str]:
        """Break text into lines that fit a width: between words, or within one that is too long."""
        lines: list[str] = []
        for word in text.split():
            if lines and self.width(f"{lines[-1]} {word}") <= room:
                lines[-1] += f" {word}"
            elif self.width(word) <= room:
                lines.append(word)
            else:
                lines += self._broken(word, room)
        return lines

    def _broken(self, word: str, room: float) -> list[str]:
        parts = [word[0]]
        for char in word[1:]:
            if self.width(parts[-1] + char) <= room:
                parts[-1] += char
            else:
                parts.append(char)
        return parts


@dataclass(frozen=True)
class Line:
    """A line of words in its place."""

    text: str
    style: Style
    left: float
    top: float

    @property
    def box(self) -> Box:
        right = self.left + self.style.width(self.text)
        return (self.left, self.top, right, self.top + self.style.leading)


class Page:
    """Panels, then shapes, then sprites, and words over them all."""

    def __init__(self) -> None:
        #: How far down the page has been filled.
        self.y = 0
        self.lines: list[Line] = []
        #: Each a box, its colour, and whether its corners are round.
        self.panels: list[tuple[Box, Colour, bool]] = []
        self.shapes: list[tuple[BaseGeometry, Colour]] = []
        self.sprites: list[tuple[Image.Image, Point]] = []

    def panel(self, box: Box, colour: Colour, *, rounded: bool = False) -> None:
        self.panels.append((box, colour, rounded))

    def write(
        self, lines: Sequence[str], style: Style, x: float, top: float, align: float = 0
    ) -> int:
        """Write lines that start at `x` (0), centre on it (0.5) or end there (1).

        Return their height.
        """
        for index, text in enumerate(lines):
            left = round(x - align * style.width(text))
            self.lines.append(Line(text, style, left, round(top) + index * style.leading))
        return len(lines) * style.leading

    def picture(self) -> Image.Image:
        """Return the page as far as it has been filled."""
        picture = Image.new("RGB", (PICTURE_WIDTH, self.y), palette.FRAME)
        for box, colour, rounded in self.panels:
            _draw_panel(picture, box, colour, _CORNER if rounded else 0)
        for shape, colour in self.shapes:
            paint.fill(picture, shape, colour)
        for sprite, centre in self.sprites:
            paint.stamp(picture, sprite, centre)
        # Written directly, since so many words as sprites would crowd the board out of the cache.
        pen = ImageDraw.Draw(picture)
        for line in self.lines:
            style = line.style
            baseline = round(line.top + (style.leading + style.size * CAPITAL) / 2)
            face = font(style.size, style.bold)
            pen.text((line.left, baseline), line.text, style.colour, face, "ls")
        return picture


def _draw_panel(picture: Image.Image, box: Box, colour: Colour, radius: int) -> None:
    """Paint a rectangle, smoothing only its corners, which is far quicker."""
    left, top, right, bottom = map(round, box)
    picture.paste(colour, (left, top + radius, right, bottom - radius))
    if radius:
        picture.paste(colour, (left + radius, top, right - radius, bottom))
        for x in (left + radius, right - radius):
            for y in (top + radius, bottom - radius):
                paint.fill(picture, paint.disc((x, y), radius), colour)
