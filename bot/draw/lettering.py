"""Words as sprites, in Roboto alone, and never with a box for a character that it lacks."""

import re
import unicodedata
from functools import lru_cache

import font_roboto
from PIL import Image, ImageDraw, ImageFont

from bot.draw import paint
from bot.draw.cache import SPRITES
from bot.draw.palette import WHITE, Colour
from campaign.text import tidy

#: A board is seen at a third of its size on a phone, where this is the least that reads well.
LEGIBLE = 27
#: The height of a capital, as a share of the size.
CAPITAL = 0.71

_HALO = 3
_UNASSIGNED = "\U0010ffff"
_LOOKALIKES = {"→": "›", "←": "\N{SINGLE LEFT-POINTING ANGLE QUOTATION MARK}", "★": "*"}
_UNREADABLE = "\0"


@lru_cache(maxsize=128)
def font(size: int, bold: bool = True) -> ImageFont.FreeTypeFont:
    """Return Roboto at a size in pixels."""
    path = font_roboto.font_files["RobotoBold" if bold else "Roboto"]
    # The basic engine is in every build of Pillow, so words measure the same on every host.
    return ImageFont.truetype(path, size, layout_engine=ImageFont.Layout.BASIC)


@lru_cache(maxsize=4096)
def printable(text: str, fallback: str = "") -> str:
    """Return text as near as the font can show it, or the fallback if no word of it survives.

    A letter loses accents that the font lacks, emoji are left out, and a run of letters from
    another script becomes one question mark.
    """
    text = tidy(text)
    shown = "".join(map(_nearest, text))
    if shown != text and not any(char.isalnum() for char in shown):
        return fallback
    return " ".join(re.sub(f"{_UNREADABLE}+", "?", shown).split()) or fallback


@lru_cache(maxsize=4096)
def _nearest(char: str) -> str:
    if unicodedata.category(char) in ("Mn", "Me", "Cf"):
        return ""
    if char == " " or _glyph(char) != _glyph(_UNASSIGNED):
        return char
    simpler = _LOOKALIKES.get(char) or unicodedata.normalize("NFKD", char)
    if simpler != char:
        return "".join(map(_nearest, simpler))
    return _UNREADABLE if char.isalnum() else ""


def _glyph(char: str) -> tuple[float, bytes]:
    face = font(LEGIBLE)
    return face.getlength(char), bytes(face.getmask(char))


@lru_cache(maxsize=4096)
def measure(text: str, size: int, bold: bool = True) -> float:
    """Return how wide a line of text is."""
    return font(size, bold).getlength(text)


def shortened(text: str, size: int, room: float, bold: bool = True) -> str:
    """Return text that fits a width, cut short with an ellipsis if it must be."""
    if measure(text, size, bold) <= room:
        return text
    low, high = 0, len(text)
    while high - low > 1:
        middle = (low + high) // 2
        fits = measure(text[:middle] + "…", size, bold) <= room
        low, high = (middle, high) if fits else (low, middle)
    return text[:low].rstrip() + "…"


def size_to_fit(text: str, room: float, largest: int, smallest: int, bold: bool = True) -> int:
    """Return the largest size at which text fits a width, or else the smallest."""
    sizes = range(largest, smallest, -1)
    return next((size for size in sizes if measure(text, size, bold) <= room), smallest)


@SPRITES.keep
def words(
    text: str, size: int, colour: Colour, *, bold: bool = True, halo: Colour | None = None
) -> Image.Image:
    """Return a line of printable text, with its capitals centred from top to bottom."""
    rim = _HALO if halo else 0
    extent, origin = _setting(text, size, bold, rim)
    picture = paint.sprite(*extent)
    pen = ImageDraw.Draw(picture)
    pen.text(origin, text, colour, font(size, bold), "ls", stroke_width=rim, stroke_fill=halo)
    return picture


def haloed_size(text: str, size: int) -> tuple[int, int]:
    """Return the size of bold `words` with a halo, without the cost of drawing them."""
    return _setting(text, size, True, _HALO)[0]


def _setting(text: str, size: int, bold: bool, rim: int) -> tuple[tuple[int, int], tuple[int, int]]:
    """Return the size of a line's sprite, and where in it the baseline starts."""
    left, top, right, bottom = map(int, font(size, bold).getbbox(text, anchor="ls"))
    capital = round(size * CAPITAL)
    overhang = max(size * 0.22, -top - capital, bottom)
    height = capital + 2 * (round(overhang) + min(rim, 2))
    return (max(right - left + 2 * rim, 1), height), (rim - left, (height + capital) // 2)


@SPRITES.keep
def chip(text: str, colour: Colour, ink: Colour = WHITE, edge: Colour = WHITE) -> Image.Image:
    """Return a few words on a plate of their own, cut short if there are too many."""
    size = LEGIBLE - 1
    line = words(shortened(text, size, 260), size, ink)
    picture = paint.sprite(line.width + 18, 34)
    plate = paint.rounded((2, 2, picture.width - 2, picture.height - 2), 8)
    paint.edged(picture, plate, colour, edge, 1.8)
    paint.stamp(picture, line, (picture.width / 2, picture.height / 2 - 1))
    return picture
