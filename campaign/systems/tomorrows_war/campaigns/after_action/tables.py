"""The tables of the after-action sequence, for a campaign and for a roll made by itself."""

from collections.abc import Mapping, Sequence
from typing import Literal, NamedTuple

from campaign.systems.tomorrows_war.campaigns.roster import Die, Status
from campaign.systems.tomorrows_war.marks import developments, improvements
from campaign.systems.tomorrows_war.marks.mark import Mark
from campaign.systems.tomorrows_war.result import Fate

#: From the worst to the best.
_OUTCOMES: Sequence[tuple[Status, str]] = (
    ("dead", "has died of his wounds"),
    ("discharged", "is very seriously injured, and is sent home"),
    ("hospital", "is seriously injured, and goes to the Replacement Pool"),
    ("recuperating", "is incapacitated, and goes to the Return to Duty Pool"),
    ("fit", "is not seriously injured, and is back with his team"),
)
#: On two Troop Quality dice, the highest total for each outcome but the best.
_WOUNDS: Mapping[Fate, Sequence[int]] = {"evacuated": (2, 3, 5, 7), "accompanied": (2, 4, 6, 9)}


class Chart(NamedTuple):
    """What each roll of a D10 gives. One that is in neither gives nothing."""

    #: The next of some ranks.
    ranks: Mapping[int, Sequence[Mark]]
    #: One of some marks, by a second roll.
    draws: Mapping[int, Sequence[Mark]]


class Replacement(NamedTuple):
    """A new soldier."""

    kind: str
    quality: Die
    morale: Die

    def __str__(self) -> str:
        return f"{self.kind}, D{self.quality}/D{self.morale}"


#: The roll on the development chart that is Combat Fatigue.
WORN_DOWN = 1
DEVELOPMENT = Chart(
    ranks={
        6: developments.RANKS["firepower"],
        7: developments.RANKS["defense"],
        8: developments.RANKS["reaction"],
    },
    draws={9: developments.SPECIAL, 10: developments.LEADERSHIP},
)
INSURGENCY = Chart(
    ranks={
        1: [improvements.DISILLUSIONMENT],
        6: improvements.RANKS["supplies"],
        7: improvements.RANKS["troops"],
        8: improvements.RANKS["tactics"],
        10: improvements.RANKS["leadership"],
    },
    draws={9: improvements.SPECIAL},
)


def wounds(table: Fate, total: int) -> tuple[Status, str]:
    """Return what becomes of a casualty, by two Troop Quality dice, and how to say it."""
    return _OUTCOMES[sum(total > highest for highest in _WOUNDS[table])]


def straggler(total: int) -> Literal["missing", "captured", "accompanied", "evacuated"]:
    """Return a straggler's fate, or the table that he goes on to, by two Troop Quality dice."""
    if total <= 6:
        return "missing" if total <= 3 else "captured"
    return "accompanied" if total <= 9 else "evacuated"


def fatigue(total: int) -> Mark:
    """Return the Combat Fatigue for two Troop Quality dice."""
    return developments.FATIGUE[min(total, 12) // 2 - 1]


def replacement(roll: int) -> Replacement:
    """Return who fills a place, by a D6."""
    if roll <= 2:
        return Replacement("a Raw Recruit", 6, 8)
    return Replacement("a Trooper", 8, 8) if roll <= 5 else Replacement("a Lifer", 10, 10)
