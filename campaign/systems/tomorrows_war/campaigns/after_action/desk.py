"""What each part of the after-action sequence works with: its dice, and its account."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field

from campaign.dice.stream import Dice
from campaign.systems.tomorrows_war.campaigns.roster import Entry, Soldier, Status


@dataclass(frozen=True)
class Roll:
    """Some dice to be added together. Its key stays the same if the result is corrected."""

    key: str
    purpose: str
    count: int
    sides: int

    @property
    def dice(self) -> str:
        return f"{self.count if self.count > 1 else ''}D{self.sides}"


Roller = Callable[[Roll], int]


def rolling(dice: Dice, kept: Mapping[str, int]) -> Roller:
    """Return a roller that rolls only what has not been rolled already."""

    def total(roll: Roll) -> int:
        return kept.get(roll.key) or sum(dice.roll(roll.sides) for _ in range(roll.count))

    return total


@dataclass
class Desk:
    """One side's paperwork for one turn."""

    turn: int
    roller: Roller
    rolls: dict[str, int]
    lines: list[str] = field(default_factory=list)

    def roll(self, key: str, purpose: str, count: int, sides: int) -> tuple[int, str]:
        """Return a roll's total, and how to show it."""
        roll = Roll(f"{key}-{count}d{sides}", purpose, count, sides)
        self.rolls[roll.key] = total = self.roller(roll)
        return total, f"{roll.dice}: {total}"

    def say(self, line: str) -> None:
        self.lines.append(line)

    def enter(self, soldier: Soldier, text: str, status: Status | None = None) -> None:
        """Add to a soldier's service record, and perhaps change his status."""
        soldier.record.append(Entry(turn=self.turn, text=text))
        if status:
            soldier.status, soldier.since = status, self.turn
