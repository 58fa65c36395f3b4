"""Sprites made ready for a canvas: in the palette, and packed so that thousands can be kept."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import ParamSpec, Self

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from bot.draw import palette
from bot.draw.cache import DECALS
from bot.draw.packing import pack, unpack

P = ParamSpec("P")

#: How many strengths a pixel can have, from clear to solid.
STRENGTHS = 16
#: The bytes that a decal and its key take, apart from its pixels.
_OVERHEAD = 600


@dataclass(frozen=True, slots=True)
class Decal:
    """A small picture. Each pixel is its place in the palette × `STRENGTHS`, plus its strength."""

    width: int
    height: int
    packed: bytes

    @classmethod
    def of(cls, sprite: Image) -> Self:
        colours = np.asarray(palette.indexed(sprite.convert("RGB")), dtype=np.uint16)
        alpha = np.asarray(sprite.getchannel("A"), dtype=np.uint16)
        strengths = (alpha * (STRENGTHS - 1) + 127) // 255
        pixels = (colours * STRENGTHS + strengths) * (strengths > 0)
        return cls(sprite.width, sprite.height, pack(pixels.tobytes()))

    @property
    def size(self) -> tuple[int, int]:
        return (self.width, self.height)

    @property
    def weight(self) -> int:
        return len(self.packed) + _OVERHEAD

    def pixels(self) -> NDArray[np.uint16]:
        unpacked = unpack(self.packed, 2 * self.width * self.height)
        return np.frombuffer(unpacked, np.uint16).reshape(self.height, self.width)


@DECALS.keep
def decal(draw: Callable[P, Image], *args: P.args, **kwargs: P.kwargs) -> Decal:
    """Return the sprite that a function draws from these arguments, which must be hashable."""
    return Decal.of(draw(*args, **kwargs))
