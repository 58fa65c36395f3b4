"""Boxes filed by where they are, so that finding those near a place takes no search."""

from collections import defaultdict

#: A box's left, top, right and bottom, and then what each pixel of it costs a label to cover,
#: and what it costs a leader line to pass under it.
Obstacle = tuple[float, float, float, float, float, float]

_SIDE = 64


class Buckets:
    """The obstacles on one map."""

    def __init__(self) -> None:
        self._obstacles: list[Obstacle] = []
        self._squares: defaultdict[int, list[int]] = defaultdict(list)

    def add(self, obstacle: Obstacle) -> None:
        for square in _squares(*obstacle[:4]):
            self._squares[square].append(len(self._obstacles))
        self._obstacles.append(obstacle)

    def near(self, left: float, top: float, right: float, bottom: float) -> list[Obstacle]:
        """Return each obstacle that touches a box, and some that only come close."""
        found: set[int] = set()
        for square in _squares(left, top, right, bottom):
            found.update(self._squares[square])
        return [self._obstacles[index] for index in found]


def _squares(left: float, top: float, right: float, bottom: float) -> list[int]:
    columns = range(int(left // _SIDE), int(right // _SIDE) + 1)
    rows = range(int(top // _SIDE), int(bottom // _SIDE) + 1)
    return [row * 1000 + column for row in rows for column in columns]
