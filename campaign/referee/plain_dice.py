"""Dice of any kind, which belong to no rule system."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import Annotated

from campaign.dice import notation
from campaign.dice.notation import Expression, Handful
from campaign.referee.inputs import Typed
from campaign.referee.rolls import Roll
from campaign.referee.tray import Tray
from campaign.text import counted, strong

_A_LINE = 50


@dataclass(frozen=True, kw_only=True)
class PlainDice(Roll):
    """Roll any dice, and add them up or count the successes."""

    name, title = "dice", "Dice"

    expression: Annotated[Expression, Typed("Such as 2d6+3, 4d6kh3 or 8d10>=4", notation.parse)]

    def make(self, tray: Tray) -> None:
        expression, total = self.expression, 0
        rolled: list[int] = []
        for handful in expression.handfuls:
            dice = tray.dice(str(handful))
            faces = [dice.roll(handful.sides) for _ in range(handful.count)]
            rolled += faces
            if expression.target or handful.kept < handful.count:
                faces.sort(reverse=handful.keeps_highest)
            total += handful.sign * sum(map(self._worth, faces[: handful.kept]))
            tray.say(*self._account(handful, faces))
        tray.facts["dice"] = list(rolled)
        if expression.target:
            self._count(tray, total)
            return
        working = f" ({total} on the dice, {expression.modifier:+d})" if expression.modifier else ""
        tray.facts["total"] = total = total + expression.modifier
        tray.say(f"Total: {strong(total)}{working}")

    def _worth(self, face: int) -> int:
        target = self.expression.target
        return target.met_by(face + self.expression.modifier) if target else face

    def _count(self, tray: Tray, met: int) -> None:
        expression = self.expression
        tray.facts["successes"] = successes = max(0, met + expression.extra)
        notes = [f"{expression.modifier:+d} on each die"] if expression.modifier else []
        notes += [f"{met} rolled, {expression.extra:+d}"] if expression.extra else []
        count = strong(counted(successes, "success", "successes"))
        working = f" ({'; '.join(notes)})" if notes else ""
        tray.say(f"{count}, needing {expression.target}{working}")

    def _account(self, handful: Handful, faces: Sequence[int]) -> Iterator[str]:
        """Yield every die, a line at a time, with the successes in bold."""
        kept, dropped = faces[: handful.kept], faces[handful.kept :]
        lines = [*map(self._shown, _in_lines(kept))]
        spare = [f"(dropped {' '.join(map(str, part))})" for part in _in_lines(dropped)]
        lines[-1] = " ".join([lines[-1], *spare[:1]])
        yield f"{'less ' if handful.sign < 0 else ''}{handful}: {lines[0]}"
        yield from (*lines[1:], *spare[1:])

    def _shown(self, faces: Sequence[int]) -> str:
        runs = groupby(faces, lambda face: bool(self.expression.target and self._worth(face)))
        texts = ((" ".join(map(str, run)), good) for good, run in runs)
        return " ".join(strong(text) if good else text for text, good in texts)


def _in_lines(faces: Sequence[int]) -> list[Sequence[int]]:
    return [faces[start : start + _A_LINE] for start in range(0, len(faces), _A_LINE)]
