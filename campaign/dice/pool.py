"""A handful of dice and the reasons for them. The total is the sum of the reasons."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Self

from campaign.dice.stream import Dice
from campaign.text import strong


@dataclass(frozen=True)
class Reason:
    """Why dice are added or taken away, or why a roll is raised or lowered."""

    dice: int
    why: str

    def __str__(self) -> str:
        return f"{self.dice:+d} {self.why}"


@dataclass(frozen=True)
class Pool:
    """Dice of one type, with perhaps a few of other types standing in for some of them."""

    die: int
    #: The first is the pool's base, which reads "4 figures" and not "+4 figures".
    reasons: tuple[Reason, ...]
    odd_dice: tuple[int, ...] = ()
    #: What has changed the type of the dice, and not their number.
    notes: tuple[str, ...] = ()

    @classmethod
    def of(cls, die: int, dice: int, why: str) -> Self:
        return cls(die, (Reason(dice, why),))

    def __add__(self, reasons: Iterable[Reason]) -> Self:
        added = tuple([reason for reason in reasons if reason.dice])
        if not added:
            return self
        return type(self)(self.die, self.reasons + added, self.odd_dice, self.notes)

    def plus(self, dice: int, why: str) -> Self:
        return self.__add__([Reason(dice, why)])

    @property
    def size(self) -> int:
        return max(0, self._sum)

    @property
    def sides(self) -> tuple[int, ...]:
        """The type of each die."""
        odd = self.odd_dice[: self.size]
        return (self.die,) * (self.size - len(odd)) + odd

    def capped(self, most: int) -> Self:
        """Return the pool with no more than so many dice, showing the cut as a reason."""
        return self.plus(min(0, most - self._sum), f"cap of {most}")

    def at_least(self, least: int) -> Self:
        return self.plus(max(0, least - self._sum), f"never fewer than {least}")

    def roll(self, dice: Dice) -> tuple[int, ...]:
        """Return the faces rolled, highest first."""
        return tuple(sorted((dice.roll(sides) for sides in self.sides), reverse=True))

    def explained(self) -> str:
        """Return the pool with its working: "6D8 (4 figures, +1 SAW, +1 target running)"."""
        base, *rest = self.reasons
        working = ", ".join([f"{base.dice} {base.why}", *map(str, rest)])
        return f"{self} ({'; '.join([working, *self.notes])})"

    def __str__(self) -> str:
        return "+".join(f"{n}D{sides}" for sides, n in Counter(self.sides).items()) or "no dice"

    @property
    def _sum(self) -> int:
        return sum(reason.dice for reason in self.reasons)


def shown(faces: Sequence[int], target: int) -> str:
    """Return faces as players read them, with those that reach the target in bold."""
    good = " ".join(str(face) for face in faces if face >= target)
    bad = " ".join(str(face) for face in faces if face < target)
    return f"{strong(good) if good else ''} {bad}".strip()
