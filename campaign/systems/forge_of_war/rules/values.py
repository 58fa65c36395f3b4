"""Numbers to roll equal to or under on a D10, each with its reasons."""

from collections.abc import Iterable
from dataclasses import dataclass
from math import comb
from typing import Self

from campaign.dice.pool import Reason
from campaign.dice.stream import Dice
from campaign.systems.forge_of_war.forces import Unit
from campaign.text import counted, strong

D10 = 10


@dataclass(frozen=True)
class Value:
    """A CV, an SV or an FV with its modifiers. Its total is the sum of its reasons."""

    reasons: tuple[Reason, ...]

    @classmethod
    def of(cls, name: str, listed: int, unit: Unit) -> Self:
        """Return one of a unit's values, less its markers."""
        markers = "marker" if unit.markers == 1 else "markers"
        return cls((Reason(listed, name),)).plus(-unit.markers, markers)

    def plus(self, amount: int, why: str) -> Self:
        return self + [Reason(amount, why)]  # noqa: RUF005

    def __add__(self, reasons: Iterable[Reason]) -> Self:
        return type(self)((*self.reasons, *(reason for reason in reasons if reason.dice)))

    @property
    def total(self) -> int:
        return sum(reason.dice for reason in self.reasons)

    def __str__(self) -> str:
        base, *rest = self.reasons
        working = ", ".join([f"{base.why} {base.dice}", *map(str, rest)])
        return f"{self.total} or less ({working})"


@dataclass(frozen=True)
class Test:
    """A roll against a Command Value."""

    needs: Value
    face: int

    @property
    def passed(self) -> bool:
        return self.face <= self.needs.total and self.face != D10

    def __str__(self) -> str:
        natural = ", but a 10 always fails" * (self.face == D10 <= self.needs.total)
        return f"rolls {strong(self.face)}, needing {self.needs}{natural}"


def chance_to_pass(needs: Value) -> float:
    """Return the chance of a roll against a Command Value."""
    return max(0, min(D10 - 1, needs.total)) / D10


@dataclass(frozen=True)
class Attack:
    """Some dice that all need the same number."""

    name: str
    dice: int
    needs: Value

    @property
    def chance(self) -> float:
        """That of each die. At 0 or less it takes a 1, and then a second roll."""
        total = self.needs.total
        return min(total, D10) / D10 if total > 0 else max(0, D10 + total) / D10**2

    @property
    def chances(self) -> list[float]:
        """Those of no hits, of one, and so on."""
        dice, p = self.dice, self.chance
        return [comb(dice, n) * p**n * (1 - p) ** (dice - n) for n in range(dice + 1)]

    def roll(self, dice: Dice) -> "Struck":
        faces = sorted(dice.roll(D10) for _ in range(self.dice))
        again = faces.count(1) if self.needs.total <= 0 else 0
        return Struck(self, tuple(faces), tuple(sorted(dice.roll(D10) for _ in range(again))))

    def __str__(self) -> str:
        return f"{self.name}, {self.dice}D10 needing {self.needs}"


@dataclass(frozen=True)
class Struck:
    """An attack that has been rolled."""

    attack: Attack
    faces: tuple[int, ...]
    rerolls: tuple[int, ...]

    @property
    def margins(self) -> list[int]:
        """How far under its number each hit was. One against the odds only just hits."""
        total = self.attack.needs.total
        if total <= 0:
            return [0 for face in self.rerolls if face <= D10 + total]
        return [total - face for face in self.faces if face <= total]

    def __str__(self) -> str:
        total = self.attack.needs.total
        rolled = _shown(self.faces, max(1, total))
        if self.rerolls:
            rolled += f"; the 1s again, needing {D10 + total}: {_shown(self.rerolls, D10 + total)}"
        elif total <= 0:
            rolled += "; it takes a 1"
        return f"{self.attack}: {rolled} → {counted(len(self.margins), 'hit')}"


def _shown(faces: tuple[int, ...], most: int) -> str:
    good = " ".join(str(face) for face in faces if face <= most)
    bad = " ".join(str(face) for face in faces if face > most)
    return f"{strong(good) if good else ''} {bad}".strip()
