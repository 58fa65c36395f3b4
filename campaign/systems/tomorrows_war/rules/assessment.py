"""The Victory Points of a campaign battle, and its margin."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

from campaign.systems.tomorrows_war.result import Fate, Margin, Result, Tally
from campaign.text import counted, strong

MISSION = 15
#: What each costs its own side. An officer costs a point more.
_COSTS: Sequence[tuple[str, tuple[Fate, ...], int]] = (
    ("wounded", ("light", "evacuated", "accompanied", "straggler"), 1),
    ("killed", ("dead",), 2),
    ("captured", ("captured",), 3),
)
#: From the narrowest.
_VICTORIES: Mapping[Margin, str] = {
    "marginal": "A marginal victory",
    "victory": "A victory",
    "decisive": "A decisive victory",
}
#: Where one total is nothing or less, the gaps that count as twice and three times as many.
_GAPS = (10, 15)


class Verdict(NamedTuple):
    """Who won, or None for a draw, and by what margin."""

    winner: int | None
    margin: Margin = "draw"

    def told(self, sides: Sequence[str]) -> str:
        if self.winner is None:
            return f"{strong('A draw')}."
        return f"{_VICTORIES[self.margin]} to {strong(sides[self.winner])}."


def ledger(result: Result, side: int) -> dict[str, int]:
    """Return a side's Victory Points, by what they are for."""
    own, enemy = result.sides[side], result.sides[1 - side]
    items = dict(own.other)
    if result.by_missions and side == result.insurgent:
        items |= _insurgent(own, enemy, result.civilian_casualties)
    elif result.by_missions:
        items |= _regular(own, enemy)
    items["Momentum unspent"] = own.momentum_left
    return {why: points for why, points in items.items() if points}


def totals(result: Result) -> tuple[int, int]:
    """Return both sides' Victory Points."""
    return sum(ledger(result, 0).values()), sum(ledger(result, 1).values())


def margin(points: Sequence[int]) -> Verdict:
    """Return the winner on points: with more, with twice as many, or with three times."""
    low, high = sorted(points)
    if low == high:
        return Verdict(None)
    if low > 0:
        grade = min(high // low, len(_VICTORIES)) - 1
    else:
        grade = sum(high - low >= gap for gap in _GAPS)
    return Verdict(list(points).index(high), list(_VICTORIES)[grade])


def verdict(result: Result) -> Verdict:
    """Return how a battle ended. A side that wins by decree alone wins narrowly."""
    on_points = margin(totals(result))
    if result.decree in (None, on_points.winner):
        return on_points
    return Verdict(result.decree, "marginal") if isinstance(result.decree, int) else Verdict(None)


def _regular(own: Tally, enemy: Tally) -> Iterator[tuple[str, int]]:
    yield "mission achieved", MISSION * own.achieved
    for word, fates, cost in _COSTS:
        losses = [loss for loss in own.losses if loss.fate in fates]
        yield f"{len(losses)} {word}", -sum(cost + loss.officer for loss in losses)
    yield f"{counted(enemy.disabled, 'enemy AFV')} disabled", 3 * enemy.disabled
    yield f"{counted(enemy.destroyed, 'enemy AFV')} destroyed", 5 * enemy.destroyed
    yield f"{counted(own.dispersed, 'mob')} dispersed", 5 * own.dispersed


def _insurgent(own: Tally, enemy: Tally, civilians: int) -> Iterator[tuple[str, int]]:
    yield "enemy mission foiled", MISSION * (not enemy.achieved)
    yield f"{counted(own.leaders_killed, 'leader')} killed", -own.leaders_killed
    yield f"{counted(enemy.disabled, 'enemy vehicle')} disabled", 5 * enemy.disabled
    yield f"{counted(enemy.destroyed, 'enemy vehicle')} destroyed", 7 * enemy.destroyed
    yield counted(civilians, "civilian casualty", "civilian casualties"), 5 * civilians
    yield f"{counted(own.swayed, 'mob')} swayed", 3 * own.swayed
