"""A picture that is painted in the palette itself, so that only what changes costs any time."""

from typing import Self

import numpy as np
import shapely
from PIL import Image

from bot.draw import palette, raster
from bot.draw.blends import Pixels, under_decals, under_paint
from bot.draw.decal import Decal
from bot.draw.palette import Colour, Wash
from bot.draw.raster import FULL, Shapes
from campaign.table.grid import Point

#: A run of more pixels than this is quicker to paint by itself than pixel by pixel with the rest.
_LONG = 64
#: Lines are drawn this much wider than asked, or the finest would look faint.
_SWELL = 0.25


class Canvas:
    """Pixels to be painted on, each a place in the palette. It belongs to one thread."""

    def __init__(self, pixels: Pixels, washes: frozenset[Wash] = frozenset()) -> None:
        self.height, self.width = pixels.shape
        self._washes = washes
        self._bytes = bytearray(pixels.size)
        self.pixels = np.frombuffer(self._bytes, np.uint8).reshape(pixels.shape)
        self.pixels[:] = pixels

    @classmethod
    def blank(
        cls, size: tuple[int, int], colour: Colour, washes: frozenset[Wash] = frozenset()
    ) -> Self:
        return cls(np.full(size[::-1], palette.place(colour), np.uint8), washes)

    def fill(self, shapes: Shapes, colour: Colour, opacity: float = 1) -> None:
        """Paint the areas of some shapes. Many at once cost little more than one."""
        starts, lengths, coverage = raster.runs(shapes, self.width, self.height)
        results = under_paint(colour, opacity, self._washes)
        long = (lengths > _LONG) & (coverage == FULL)
        solid, row = results[FULL].tobytes(), self._bytes
        for start, end in zip(
            starts[long].tolist(), (starts + lengths)[long].tolist(), strict=True
        ):
            row[start:end] = row[start:end].translate(solid)
        lengths[long] = 0
        places, flat = raster.spread(starts, lengths).astype(np.intp), self.pixels.ravel()
        flat[places] = results.take((coverage << 8).repeat(lengths) + flat.take(places))

    def stroke(self, shapes: Shapes, colour: Colour, width: float, opacity: float = 1) -> None:
        """Paint along the lines of some shapes."""
        parts = raster.singles(shapes)
        lines = parts[shapely.length(parts) > 0]
        self.fill(shapely.buffer(lines, (width + _SWELL) / 2, quad_segs=3), colour, opacity)

    def edged(self, shapes: Shapes, colour: Colour, edge: Colour, width: float) -> None:
        """Paint some shapes with an edge around the outside of them."""
        self.fill(shapely.buffer(shapes, width, quad_segs=3), edge)
        self.fill(shapes, colour)

    def tint(self, colour: Colour, opacity: float) -> Pixels:
        """Return what each colour of the palette would become under some paint."""
        tinted: Pixels = under_paint(colour, opacity, self._washes)[FULL]
        return tinted

    def stamp(self, decal: Decal, centre: Point) -> None:
        left, top = round(centre[0] - decal.width / 2), round(centre[1] - decal.height / 2)
        right, bottom = max(left + decal.width, 0), max(top + decal.height, 0)
        below = self.pixels[max(top, 0) : bottom, max(left, 0) : right]
        above = decal.pixels()[max(-top, 0) :, max(-left, 0) :][: len(below), : below.shape[1]]
        pairs = above.astype(np.intp)
        pairs <<= 8
        pairs |= below
        below[:] = under_decals(self._washes).take(pairs, mode="wrap")

    def picture(self) -> Image.Image:
        """Return a copy of what has been painted."""
        picture = palette.blank((self.width, self.height), self._washes)
        picture.frombytes(self._bytes)
        return picture
