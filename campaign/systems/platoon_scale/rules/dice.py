"""The D10, and the numbers that it is rolled against."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, Self

from campaign.dice.stream import Dice
from campaign.model import Model
from campaign.text import strong

D10 = 10
Purpose = Literal["hit", "save", "test", "suppression", "penetration"]


@dataclass(frozen=True)
class Tally:
    """A number that is the sum of its reasons."""

    name: str
    base: int
    changes: tuple[tuple[int, str], ...] = ()

    def plus(self, amount: int, why: str) -> "Tally":
        return Tally(self.name, self.base, (*self.changes, (amount, why))) if amount else self

    @property
    def total(self) -> int:
        return self.base + sum(amount for amount, _ in self.changes)

    @property
    def wanted(self) -> str:
        """It as a number to roll, with its working if it has any."""
        if not self.changes:
            return f"{self.name} {self.base}+"
        return f"10 only ({self})" if self.total > D10 else f"{max(2, self.total)}+ ({self})"

    @property
    def explained(self) -> str:
        """Its total, with its working if it has any."""
        return f"{self.total} ({self})" if self.changes else str(self)

    def __str__(self) -> str:
        return ", ".join([f"{self.name} {self.base}", *(f"{n:+} {why}" for n, why in self.changes)])


class Die(Model):
    """One die against a number. Points may have shifted it."""

    face: int
    need: int
    #: What it is for and how that number came about: "Blaster, 5+ (Shoot 6, -1 aimed)".
    why: str
    shift: int = 0

    @classmethod
    def rolled(cls, dice: Dice, need: Tally, what: str = "") -> Self:
        why = ", ".join(filter(None, [what, need.wanted]))
        return cls(face=dice.roll(D10), need=need.total, why=why[0].upper() + why[1:])

    @property
    def natural(self) -> bool:
        """Nothing can change what it does."""
        return self.face in (1, D10)

    @property
    def passes(self) -> bool:
        return self.face == D10 if self.natural else self.face + self.shift >= self.need

    def __str__(self) -> str:
        return f"{self.face}{self.shift:+}" if self.shift else str(self.face)


class Throw(Model):
    """Dice that have been rolled and not yet acted on, so that heroes may still alter them."""

    unit: str
    purpose: Purpose
    dice: list[Die]
    #: For a save, whose it is. Any dice after the first are its Luck.
    figure: int = 0


def chance(need: int) -> float:
    """Return the chance of rolling a number or more, when a 1 always fails and a 10 succeeds."""
    return min(9, max(1, D10 + 1 - need)) / D10


def successes(dice: Iterable[Die]) -> int:
    """Return how many of some dice pass."""
    return sum(die.passes for die in dice)


def shown(dice: Sequence[Die]) -> str:
    """Return dice with the working once for all that share it, and successes in bold."""
    return "; ".join(f"{why}: {_faces(alike)}" for why, alike in by_working(dice).items())


def by_working(dice: Sequence[Die]) -> dict[str, list[Die]]:
    """Return dice by what they were rolled for."""
    return {die.why: [other for other in dice if other.why == die.why] for die in dice}


def _faces(dice: Iterable[Die]) -> str:
    ordered = sorted(dice, key=lambda die: (not die.passes, -die.face))
    passed, failed = (" ".join(str(d) for d in ordered if d.passes == p) for p in (True, False))
    return " ".join(filter(None, [passed and strong(passed), failed]))
