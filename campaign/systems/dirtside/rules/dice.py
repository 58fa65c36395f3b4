"""The ladder of dice, and rolls that are opposed."""

from collections.abc import Sequence
from functools import cache
from math import prod
from typing import NamedTuple

from campaign.dice.stream import Dice
from campaign.systems.dirtside.weapons import GRADES, Grade
from campaign.text import strong

LADDER = (4, 6, 8, 10, 12)


class Die(NamedTuple):
    """A type of die, and why it is that one."""

    sides: int
    why: str

    def roll(self, dice: Dice) -> "Rolled":
        return Rolled(self, dice.roll(self.sides))

    def shifted(self, steps: int, why: str) -> "Die | None":
        """Return a larger or smaller type, or None if that is off the bottom of the ladder."""
        place = LADDER.index(self.sides) + steps
        if place < 0:
            return None
        return Die(LADDER[min(place, len(LADDER) - 1)], f"{self.why}, {why}") if steps else self

    def __str__(self) -> str:
        return f"D{self.sides} ({self.why})"


class Rolled(NamedTuple):
    """A die, and what it shows."""

    die: Die
    face: int

    def __str__(self) -> str:
        return f"{self.face} on {self.die}"


def graded(grade: Grade | None, what: str = "") -> Die:
    """Return the die of a basic, enhanced or superior system. Having none is a D4."""
    sides = LADDER[GRADES.index(grade) + 1 if grade else 0]
    return Die(sides, f"{grade or 'no'} {what}".strip())


class Contest(NamedTuple):
    """Some dice of one type, each of which must beat the best of some others."""

    die: Die
    faces: tuple[int, ...]
    against: tuple[Rolled, ...]

    @property
    def best(self) -> int:
        return max(rolled.face for rolled in self.against)

    @property
    def wins(self) -> int:
        return sum(face > self.best for face in self.faces)

    def __str__(self) -> str:
        faces = " ".join(strong(face) if face > self.best else str(face) for face in self.faces)
        return f"{faces} on {self.die} v {', '.join(map(str, self.against))}"


def contest(dice: Dice, die: Die, against: Sequence[Die], count: int = 1) -> Contest:
    """Roll the attacker's dice, and then the defender's."""
    faces = tuple(dice.roll(die.sides) for _ in range(count))
    return Contest(die, faces, tuple(other.roll(dice) for other in against))


@cache
def wins(sides: int, against: tuple[int, ...], count: int = 1) -> tuple[float, ...]:
    """Return the chance that none of so many dice win a contest, that one does, and so on."""
    chances = [0.0] * (count + 1)
    for best in range(1, max(against) + 1):
        at_most, under = (prod(min(1, top / die) for die in against) for top in (best, best - 1))
        spread, win = [at_most - under], max(0, sides - best) / sides
        for _ in range(count):
            spread = [
                a * (1 - win) + b * win for a, b in zip([*spread, 0], [0, *spread], strict=True)
            ]
        chances = [a + b for a, b in zip(chances, spread, strict=True)]
    return tuple(chances)
