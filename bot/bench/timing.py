"""Timing things, and saying how long they took."""

import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager


class Times(list[float]):
    """Some lengths of time, in milliseconds."""

    @contextmanager
    def timing(self) -> Iterator[None]:
        start = time.perf_counter()
        yield
        self.append(1000 * (time.perf_counter() - start))

    def __str__(self) -> str:
        usual, slow = percentile(self, 50), percentile(self, 95)
        return f"{usual:.0f} ms, {slow:.0f} ms at p95 ({len(self)} timed)"


def percentile(values: Sequence[float], rank: float) -> float:
    """Return the least value that so many in a hundred do not exceed."""
    return sorted(values)[max(0, -int(-len(values) * rank // 100) - 1)]
