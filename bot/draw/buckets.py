"""Boxes filed by where they are, so that finding those near a place takes no search."""

from collections.abc import Iterator

#: A box's left, top, right and bottom, and then what each pixel of it costs a label to cover,
#: and what it costs a leader line to pass under it.
Obstacle = tuple[float, float, float, float, float, float]

_STRIP = 32


class Buckets:
    """The obstacles on one map. Each strip across or down has a bit set for each one in it."""

    def __init__(self, size: tuple[int, int]) -> None:
        self._obstacles: list[Obstacle] = []
        self._columns, self._rows = ([0] * (side // _STRIP + 1) for side in size)

    def add(self, obstacle: Obstacle) -> None:
        left, top, right, bottom, _, _ = obstacle
        bit = 1 << len(self._obstacles)
        self._obstacles.append(obstacle)
        for strips, first, last in ((self._columns, left, right), (self._rows, top, bottom)):
            for strip in range(
                max(int(first) // _STRIP, 0), min(int(last) // _STRIP + 1, len(strips))
            ):
                strips[strip] |= bit

    def near(self, left: int, top: int, right: int, bottom: int) -> Iterator[Obstacle]:
        """Yield each obstacle that touches a box on the map, and some that only come close."""
        across = down = 0
        for bits in self._columns[left // _STRIP : right // _STRIP + 1]:
            across |= bits
        for bits in self._rows[top // _STRIP : bottom // _STRIP + 1]:
            down |= bits
        found = across & down
        while found:
            lowest = found & -found
            yield self._obstacles[lowest.bit_length() - 1]
            found ^= lowest
