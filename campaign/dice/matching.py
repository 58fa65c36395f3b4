"""Two pools matched die against die: who gets through, and the exact odds of it."""

from collections.abc import Sequence
from functools import lru_cache
from math import comb

import numpy as np
from numpy.typing import NDArray


def paired(
    attack: Sequence[int], defence: Sequence[int], target: int
) -> list[tuple[int, int | None]]:
    """Return the attack's successes, lowest first, each with the least die left that stops it."""
    spare = sorted(face for face in defence if face >= target)
    pairs = []
    for face in sorted(face for face in attack if face >= target):
        answer = next((held for held in spare if held >= face), None)
        if answer is not None:
            spare.remove(answer)
        pairs.append((face, answer))
    return pairs


def unmatched(attack: Sequence[int], defence: Sequence[int], target: int) -> int:
    """Count the attack's successes that the best use of the defence cannot equal or beat."""
    return sum(answer is None for _, answer in paired(attack, defence, target))


@lru_cache(maxsize=4096)
def odds(attack: tuple[int, ...], defence: tuple[int, ...], target: int) -> tuple[float, ...]:
    """Return the exact chance of each count of unmatched dice, given each die's sides.

    The faces are visited from the highest down. The count is the greatest lead that the attack
    ever has over the defence in dice seen so far, so that is all a state has to remember.
    """
    size = len(attack) + 1
    chance = np.zeros((size, len(defence) + 1, size))  # Attack dice seen, defence dice seen, lead.
    chance[0, 0, 0] = 1
    lead = np.arange(size)[:, None, None] - np.arange(len(defence) + 1)[None, :, None]
    counts = np.arange(size)[None, None, :]
    for face in range(max((*attack, *defence), default=0), max(0, target - 1), -1):
        chance = np.tensordot(_showing(attack, face), chance, (0, 0))
        chance = np.tensordot(_showing(defence, face), chance, (0, 1)).swapaxes(0, 1)
        chance = np.where(counts > lead, chance, np.where(counts == lead, chance.cumsum(2), 0))
    return tuple(float(total) for total in chance.sum(axis=(0, 1)))


def forget() -> None:
    """Drop all that has been worked out, so that a benchmark starts cold."""
    odds.cache_clear()
    _showing.cache_clear()


@lru_cache(maxsize=4096)
def _showing(dice: tuple[int, ...], face: int) -> NDArray[np.float64]:
    """Return the chance of going from i dice seen to j, as those that show this face turn up."""
    able = sum(sides >= face for sides in dice)
    step = np.zeros((len(dice) + 1, len(dice) + 1))
    for seen in range(able + 1):
        left = able - seen
        for more in range(left + 1):
            step[seen, seen + more] = comb(left, more) * (face - 1) ** (left - more) / face**left
    return step
