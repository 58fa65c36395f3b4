"""Dice that fall as a test says, and fail it on a wrong die type, an extra roll or an unused one.

A script is written as the dice are read out: `"D8: 7 3"` is two D8 that show 7 and then 3.
"""

from collections import deque
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import count
from typing import Self

_tokens = count()


class Scripted:
    """Serves as a game's `Chance` and as its `Dice`. All streams share the one script."""

    def __init__(self, *script: str) -> None:
        self.left = deque(die for part in script for die in _read(part))
        self.rolled: list[str] = []
        #: The streams that have been rolled from.
        self.streams: set[str] = set()
        self._stream = ""

    def stream(self, name: str) -> Self:
        self._stream = name
        return self

    def token(self, name: str) -> str:
        return f"{next(_tokens):012x}"

    def roll(self, sides: int) -> int:
        so_far = " ".join(self.rolled) or "nothing"
        assert self.left, f"an extra D{sides} was rolled after {so_far}"
        expected, face = self.left.popleft()
        assert sides == expected, f"a D{sides} was rolled for a D{expected} after {so_far}"
        self.rolled.append(f"D{sides}:{face}")
        self.streams.add(self._stream)
        return face


@contextmanager
def scripted(*script: str) -> Iterator[Scripted]:
    """Yield dice that must all have been rolled by the end of the block."""
    dice = Scripted(*script)
    yield dice
    unused = " ".join(f"D{sides}:{face}" for sides, face in dice.left)
    assert not unused, f"never rolled: {unused}"


def _read(script: str) -> Iterator[tuple[int, int]]:
    """Yield the sides and face of each die in "D8: 7 3; D6: 1"."""
    for handful in script.split(";"):
        die, faces = handful.split(":")
        sides = int(die.strip().removeprefix("D"))
        for face in map(int, faces.split()):
            assert 1 <= face <= sides, f"a D{sides} cannot show {face}"
            yield sides, face
