"""The real process under load, against the stand-in. It reads memory as Linux gives it."""

import asyncio
import os
import re
import sqlite3
import tempfile
import time
from collections.abc import AsyncIterator, Sequence
from contextlib import closing
from dataclasses import replace
from pathlib import Path

from bot.bench import crowd
from bot.bench.exchange import Exchange
from bot.bench.harness import Harness, open_harness
from bot.bench.payloads import Message
from bot.bench.people import Person
from bot.bench.timing import percentile

CHANNELS, STORED, SECONDS = 200, 10_000, 60
_NO_BACKUPS = {"SITREP_KEEP_BACKUPS": "0"}


async def measure(rate: int) -> AsyncIterator[str]:
    """Yield the figures for so many orders a second, each with its post and both its boards."""
    with tempfile.TemporaryDirectory() as folder:
        async with open_harness(Path(folder), recording=False) as bot:
            tables = await crowd.seat(bot.database, CHANNELS, -(-rate * SECONDS // CHANNELS))
            yield await _start_up(bot, CHANNELS)
            await bot.stop()
            await asyncio.to_thread(crowd.pad, bot.database, STORED)
            yield await _start_up(bot, STORED)
            people = [Person(bot.discord, t.player, crowd.GUILD, t.channel) for t in tables]
            for person in people:
                await person.use("board")  # Each table's terrain is drawn once.
            before, used = _count(bot, "SELECT sum(revision) FROM games"), _cpu_seconds(bot)
            taps = await _tap(people, tables, rate)
            ended = time.monotonic()
            await asyncio.gather(*(tap.answered(600) for tap in taps))
            while _count(bot, "SELECT count(*) FROM outbox WHERE NOT sent"):  # noqa: ASYNC110
                await asyncio.sleep(0.1)
            orders = _count(bot, "SELECT sum(revision) FROM games") - before
            acknowledged = [1000 * (tap.acknowledged_in or 0) for tap in taps]
            answered = [1000 * (tap.answered_in or 0) for tap in taps]
            yield f"{len(taps)} taps, {rate} a second in {CHANNELS} channels, gave {orders} orders."
            for what, times in (("Acknowledged", acknowledged), ("Answered", answered)):
                usual, slow = percentile(times, 50), percentile(times, 99)
                yield f"  {what} in {usual:.0f} ms, {slow:.0f} ms at p99."
            yield f"  The last post arrived {time.monotonic() - ended:.1f} s after the last tap."
            each = 1000 * (_cpu_seconds(bot) - used) / len(taps)
            peak = _megabytes(bot, "VmHWM")
            yield f"  Each took {each:.0f} ms of CPU. At most {peak} MB was resident."


async def _start_up(bot: Harness, games: int) -> str:
    start = time.monotonic()
    await bot.start(**_NO_BACKUPS)
    await bot.people(1)[0].use("help")
    took = f"{time.monotonic() - start:.1f} s and {_megabytes(bot, 'VmRSS')} MB"
    return f"With {games:,} battles stored, starting and answering takes {took}."


async def _tap(
    people: Sequence[Person], tables: Sequence[crowd.Table], rate: int
) -> list[Exchange]:
    """Tap each channel's next Confirm in turn, on time whether or not the bot is keeping up."""
    turns = sorted(
        (index, number, confirm)
        for number, table in enumerate(tables)
        for index, confirm in enumerate(table.confirms)
    )
    start, taps = time.monotonic(), list[Exchange]()
    for _, number, confirm in turns[: rate * SECONDS]:
        await asyncio.sleep(start + len(taps) / rate - time.monotonic())
        panel = Message(people[number].channel, private=True, is_reply=True)
        button = {"type": 2, "style": 3, "label": "Confirm", "custom_id": confirm}
        panel.write({"components": [{"type": 1, "components": [button]}]}, {})
        taps.append(await replace(people[number], waits=False).click(panel, "Confirm"))
    return taps


def _count(bot: Harness, query: str) -> int:
    with closing(sqlite3.connect(bot.database)) as db:
        return int(db.execute(query).fetchone()[0])


def _megabytes(bot: Harness, figure: str) -> int:
    status = Path(f"/proc/{bot.pid}/status").read_text()
    return int(re.findall(rf"{figure}:\s*(\d+) kB", status)[0]) * 1024 // 10**6


def _cpu_seconds(bot: Harness) -> float:
    user, system = Path(f"/proc/{bot.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")
