"""The parts of the benchmark, by name."""

import os
import platform
import sys
from collections.abc import AsyncIterator, Callable, Iterator, Sequence

from bot.bench import boards, load, odds, orders
from campaign.refusal import Refused
from campaign.text import listed, quoted


async def report(names: Sequence[str], rate: int) -> None:
    """Print the figures of some parts, or with none named of all."""
    parts: dict[str, Callable[[], Iterator[str] | AsyncIterator[str]]] = {
        "odds": odds.measure,
        "boards": boards.measure,
        "orders": orders.measure,
        "scaling": orders.scaling,
    }
    if sys.platform == "linux":
        parts["load"] = lambda: load.measure(rate)
    if unknown := [name for name in names if name not in parts]:
        raise Refused(f"There is no part {quoted(unknown[0])} here.", f"Use {listed(parts, 'or')}.")
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores, {platform.machine()}.")
    for name in names or parts:
        lines = parts[name]()
        if isinstance(lines, Iterator):
            print(*lines, sep="\n", flush=True)
        else:
            async for line in lines:
                print(line, flush=True)
