"""The tray that a roll is made in: its dice, whoever rolls them, and what is said of them."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from itertools import accumulate, pairwise

from pydantic import JsonValue

from campaign.dice.pool import Pool
from campaign.dice.stream import Dice
from campaign.model import Frozen
from campaign.refusal import Refused
from campaign.text import counted, quoted, tidy

LONGEST_DICE = 1500


class FollowUp(Frozen):
    """A roll that another calls for. Of those in the same slot, only one may be made."""

    slot: int
    label: str
    roll: str
    given: Mapping[str, str]
    #: The inputs that the player has still to give.
    asks: tuple[str, ...] = ()


class Rolled(Frozen):
    """What came of a roll. It is kept as it was told."""

    title: str
    lines: tuple[str, ...]
    by_hand: bool
    follow_ups: tuple[FollowUp, ...] = ()
    #: Its numbers, for programs.
    facts: dict[str, JsonValue] = {}


class Tray:
    """Rolls Sitrep's dice, or hands out real ones in the order that they were given."""

    def __init__(self, dice: Dice, by_hand: str | None = None) -> None:
        self.facts: dict[str, JsonValue] = {}
        self._dice = dice
        self._faces = None if by_hand is None else _faces(by_hand)
        self._breaks = _breaks(by_hand or "")
        self._used = 0
        self._lines: list[str] = []
        self._follow_ups: list[FollowUp] = []

    def dice(self, purpose: str) -> Dice:
        """Return the dice for something, which a refusal of real ones will name."""
        return self._dice if self._faces is None else _ByHand(self, self._faces, purpose)

    def roll(self, pool: Pool, purpose: str) -> tuple[int, ...]:
        for count, (one, other) in enumerate(pairwise(pool.sides), 1):
            if one == other and self._used + count in self._breaks:
                cause = (
                    f"{purpose[0].upper()}{purpose[1:]} is {pool}, but its dice stop after {count}."
                )
                raise Refused(cause, "Check them, and put a comma only between pools.")
        return pool.roll(self.dice(f"{purpose}, {pool}"))

    def say(self, *lines: str) -> None:
        self._lines += lines

    def offer(self, label: str, roll: str, *asks: str, slot: int = 0, **given: object) -> None:
        texts = {key: str(value) for key, value in given.items()}
        self._follow_ups.append(FollowUp(slot=slot, label=label, roll=roll, given=texts, asks=asks))

    def result(self, title: str) -> Rolled:
        """Return the finished roll, or refuse if real dice are left over."""
        if self._faces is not None and self._used < len(self._faces):
            cause = f"That roll takes {counted(self._used, 'die', 'dice')}, not {len(self._faces)}."
            raise Refused(cause, "Leave out the rest.")
        return Rolled(
            title=title,
            lines=tuple(self._lines),
            by_hand=self._faces is not None,
            follow_ups=tuple(self._follow_ups),
            facts=self.facts,
        )


@dataclass(frozen=True)
class _ByHand:
    tray: Tray
    faces: list[int]
    purpose: str

    def roll(self, sides: int) -> int:
        number = self.tray._used = self.tray._used + 1
        if number > len(self.faces):
            raise Refused(
                f"The dice run out after {len(self.faces)}, at {self.purpose}.",
                "Give them again, with those added.",
            )
        face = self.faces[number - 1]
        face = sides if face == 0 and sides in (10, 100) else face  # As such dice are marked.
        if not 1 <= face <= sides:
            raise Refused(
                f"Die {number} shows {face}, but it is a D{sides} ({self.purpose}).",
                "Give the dice in the order that they are rolled.",
            )
        return face


def _breaks(typed: str) -> set[int]:
    """Return how many dice come before each comma, if commas are plainly there to part pools."""
    sizes = [len(group.split()) for group in re.split(r"[,;/|]", typed)]
    parted = max(sizes) > 1 and not re.search(r"[0-9],[0-9]", typed)
    return set(accumulate(sizes[:-1])) if parted else set()


def _faces(typed: str) -> list[int]:
    fix = "Give the number on each die, such as 10, 9, 4."
    if len(typed) > LONGEST_DICE:
        raise Refused(f"The dice are over {LONGEST_DICE:,} characters.", fix)
    words = re.findall(r"[^\s,;/|()\[\]]+", tidy(typed))
    for word in words:
        if not re.fullmatch(r"[0-9]{1,4}", word):
            raise Refused(f"{quoted(word)} is not the face of a die.", fix)
    return [int(word) for word in words]
