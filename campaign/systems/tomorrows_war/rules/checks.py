"""The one mechanic: roll a 4 or better, and when opposed, better than the enemy too."""

from dataclasses import dataclass

from campaign.dice.pool import Reason
from campaign.dice.stream import Dice
from campaign.systems.tomorrows_war.forces import Unit
from campaign.text import strong

TARGET = 4
LOWEST_DIE, HIGHEST_DIE = 6, 12


def shifted(die: int, steps: int) -> int:
    """Return a die type shifted up or down, stopping at D6 and D12."""
    return max(LOWEST_DIE, min(HIGHEST_DIE, die + 2 * steps))


def quality(unit: Unit) -> int:
    """Return the Troop Quality die that a unit rolls just now."""
    return shifted(unit.quality, -1) if unit.heads_down else unit.quality


@dataclass(frozen=True)
class Check:
    """One die, as it fell, with its modifiers."""

    die: int
    face: int
    modifiers: tuple[Reason, ...] = ()

    @property
    def total(self) -> int:
        return self.face + sum(modifier.dice for modifier in self.modifiers)

    @property
    def passed(self) -> bool:
        return self.total >= TARGET

    def beats(self, other: "Check") -> bool:
        return self.passed and self.total > other.total

    def __str__(self) -> str:
        working = f": {', '.join(map(str, (self.face, *self.modifiers)))}" if self.modifiers else ""
        return f"{strong(self.total) if self.passed else self.total} (D{self.die}{working})"


def check(die: int, dice: Dice, *modifiers: Reason) -> Check:
    """Roll one die. Modifiers of nothing are left out of the account."""
    return Check(die, dice.roll(die), tuple(modifier for modifier in modifiers if modifier.dice))


def quality_check(unit: Unit, dice: Dice) -> Check:
    """Roll a plain Troop Quality Check."""
    return check(quality(unit), dice)


def reaction_roll(unit: Unit, dice: Dice, *, reacting: bool = False) -> Check:
    """Roll one unit's half of a Reaction Test."""
    return check(
        quality(unit),
        dice,
        Reason(int(reacting and unit.turn.overwatch), "Overwatch"),
        Reason(-int(unit.turn.rapid), "running"),
    )


def chance_to_pass(die: int) -> float:
    """Return the chance of passing a check with no modifiers."""
    return (die - TARGET + 1) / die
