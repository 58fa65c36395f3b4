"""How long exact odds take."""

import time
from collections.abc import Callable, Iterator
from functools import partial
from statistics import median

from campaign.dice import matching

_TARGET = 4
_RUNS = 9
#: Firepower and Defense, as the sides of each die.
_POOLS = {
    "8D10 against 6D8": ((10,) * 8, (8,) * 6),
    "10D12 against 10D12": ((12,) * 10, (12,) * 10),
    "4D8+2D10 against 4D6+1D8": ((8,) * 4 + (10,) * 2, (6,) * 4 + (8,)),
}


def measure() -> Iterator[str]:
    """Yield the time that exact odds take, beside icepool's if that is installed."""
    for name, pools in _POOLS.items():
        ours = _milliseconds(partial(_our_odds, *pools))
        try:
            theirs = _milliseconds(partial(_icepools_odds, *pools))
        except ImportError:
            yield f"Odds of {name}: {ours:.2f} ms. Install icepool to compare."
        else:
            beside = f"icepool {theirs:.0f} ms, {theirs / ours:.0f} times as long"
            yield f"Odds of {name}: {ours:.2f} ms; {beside}."


def _milliseconds(job: Callable[[], object]) -> float:
    times = []
    for _ in range(_RUNS):
        start = time.process_time()
        job()
        times.append(1000 * (time.process_time() - start))
    return median(times)


def _our_odds(attack: tuple[int, ...], defence: tuple[int, ...]) -> object:
    matching.forget()
    return matching.odds(attack, defence, _TARGET)


def _icepools_odds(attack: tuple[int, ...], defence: tuple[int, ...]) -> object:
    import icepool

    fired, held = (icepool.Pool([icepool.d(sides) for sides in pool]) for pool in (attack, defence))
    hits = fired.keep_outcomes(range(_TARGET, max(attack) + 1)).max_pair_drop("<=", held)
    return icepool.evaluator.SizeEvaluator().evaluate(hits)  # A new one has nothing cached.
