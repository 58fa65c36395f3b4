"""What each colour of the palette becomes under paint, worked out once and then looked up."""

from functools import lru_cache

import numpy as np
from numpy.typing import NDArray
from PIL import Image

from bot.draw import palette
from bot.draw.decal import STRENGTHS
from bot.draw.palette import Colour, Wash
from bot.draw.raster import FULL

Pixels = NDArray[np.uint8]


@lru_cache(maxsize=256)
def under_paint(colour: Colour, opacity: float, washes: frozenset[Wash]) -> Pixels:
    """Return the result of paint, by how much of a pixel it covers and by what was there."""
    return _blended(np.array([colour]), np.linspace(0, opacity, FULL + 1), washes).reshape(-1, 256)


@lru_cache(maxsize=6)
def under_decals(washes: frozenset[Wash]) -> Pixels:
    """Return the result of a decal, by its pixel and by what was there."""
    colours = palette.colours(frozenset())
    results = _blended(colours, np.linspace(0, 1, STRENGTHS), washes)
    results[:, -1] = np.arange(len(colours))[:, None]
    return results.reshape(-1, 256)


def _blended(
    over: NDArray[np.integer], shares: NDArray[np.floating], washes: frozenset[Wash]
) -> Pixels:
    """Return the nearest colour to each blend, by the colour above, its share and the one below."""
    under = np.resize(palette.colours(washes), (256, 3)).astype(float)
    mixed = np.empty((len(over), len(shares), 256, 3), np.uint8)
    for index, colour in enumerate(over):
        mixed[index] = np.rint(under + (colour - under) * shares[:, None, None])
    nearest = palette.indexed(Image.fromarray(mixed.reshape(-1, 256, 3)), washes)
    results = np.array(nearest).reshape(mixed.shape[:3])
    results[:, 0] = np.arange(256)
    return results
