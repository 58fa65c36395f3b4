"""Another process, of low priority, for work that would hold up everyone's orders in a thread."""

import asyncio
import contextlib
import multiprocessing
import os
import signal
import threading
from collections.abc import Callable
from concurrent.futures import BrokenExecutor, ProcessPoolExecutor
from typing import TypeVar

_Given = TypeVar("_Given")
_Result = TypeVar("_Result")

_LOW_PRIORITY = 10
#: A fork of the bot itself would inherit its threads' locks.
START_METHOD = "spawn"


class Worker:
    """It does one job at a time. It is started when first needed, and again if it has died."""

    def __init__(self) -> None:
        self._pool: ProcessPoolExecutor | None = None

    async def run(self, job: Callable[[_Given], _Result], given: _Given) -> _Result:
        if self._pool is None:
            context = multiprocessing.get_context(START_METHOD)
            self._pool = ProcessPoolExecutor(1, context, initializer=_settle_in)
        try:
            return await asyncio.wrap_future(self._pool.submit(job, given))
        except BrokenExecutor:
            self.close()
            raise

    def close(self) -> None:
        if self._pool:
            self._pool.shutdown(cancel_futures=True)
            self._pool = None


def _settle_in() -> None:
    """Make the worker yield to the bot, leave Ctrl+C to it, and never outlive it."""
    with contextlib.suppress(AttributeError, OSError):  # Windows has no `nice`.
        os.nice(_LOW_PRIORITY)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    threading.Thread(target=_exit_with_the_bot, daemon=True).start()


def _exit_with_the_bot() -> None:
    if bot := multiprocessing.parent_process():
        bot.join()
        os._exit(0)
