"""A quick way to rule out most places on a crowded map, before their costs are worked out."""

import math

import numpy as np
from numpy.typing import NDArray

from bot.draw.paint import Box, Floats

#: The map is kept in squares of this many pixels.
_SQUARE = 4
#: Where a box is probed, as shares of its width and of its height.
_ACROSS, _DOWN = np.linspace(0.01, 0.99, 7), np.linspace(0.02, 0.98, 3)[:, None]


class Solids:
    """The squares that lie wholly under something that no label may cover."""

    def __init__(self, size: tuple[int, int]) -> None:
        self.size = size
        self._width, height = (side // _SQUARE + 1 for side in size)
        self._taken = bytearray(self._width * height)
        self._squares = np.frombuffer(self._taken, np.bool_).reshape(height, self._width)

    def add(self, box: Box) -> None:
        left, top, right, bottom = (max(edge, 0) / _SQUARE for edge in box)
        self._squares[math.ceil(top) : int(bottom), math.ceil(left) : int(right)] = True

    def blocks(self, left: int, top: int, right: int, bottom: int) -> bool:
        """Return whether a box on the map is surely blocked. If not, it still may be."""
        first, last = left // _SQUARE, (right - 1) // _SQUARE + 1
        upper, lower = top // _SQUARE * self._width, (bottom - 1) // _SQUARE * self._width
        find = self._taken.find
        return (
            find(1, upper + first, upper + last) >= 0 or find(1, lower + first, lower + last) >= 0
        )

    def block(self, corners: Floats, size: tuple[int, int]) -> NDArray[np.bool_]:
        """Return the same for many boxes of one size, given their top left corners."""
        columns = ((corners[:, :1, None] + _ACROSS * size[0]) / _SQUARE).astype(np.intp)
        rows = ((corners[:, 1:, None] + _DOWN * size[1]) / _SQUARE).astype(np.intp)
        return np.asarray(self._squares.take(rows * self._width + columns).any(axis=(1, 2)))
