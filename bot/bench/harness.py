"""Starting, stopping and killing the real `sitrep run`, pointed at the stand-in."""

import asyncio
import contextlib
import os
import sys
from asyncio.subprocess import DEVNULL, PIPE, Process
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from pathlib import Path
from typing import Any

from bot.bench import payloads
from bot.bench.people import Person
from bot.bench.stand_in import TOKEN, StandIn, open_stand_in

_ROOT = Path(__file__).parents[2]
_PATIENCE = 60


class Harness:
    """One bot at a time, in one folder. What it writes is kept across restarts."""

    def __init__(self, discord: StandIn, folder: Path) -> None:
        self.discord = discord
        self.folder = folder
        self.database = folder / "sitrep.db"
        self._printed, self._logged = bytearray(), bytearray()
        self._process: Process | None = None
        self._watcher: asyncio.Task[int] | None = None

    @property
    def stdout(self) -> str:
        return self._printed.decode(errors="replace")

    @property
    def stderr(self) -> str:
        return self._logged.decode(errors="replace")

    @property
    def running(self) -> bool:
        return self._watcher is not None and not self._watcher.done()

    @property
    def pid(self) -> int:
        return self._started()[0].pid

    def people(self, count: int = 2, **terms: Any) -> list[Person]:
        """Return some new people, in a new channel unless told. `Person` lists the terms."""
        terms = {"channel": payloads.new_id(), **terms}
        return [Person(self.discord, **terms) for _ in range(count)]

    async def launch(self, **settings: str | None) -> None:
        """Begin the process, with these variables set, or unset by None."""
        if self.running:
            raise RuntimeError("The bot is running already")
        self._process = await asyncio.create_subprocess_exec(
            *(sys.executable, "-m", "bot", "run"),
            cwd=self.folder,
            env=self._environment(settings),
            stdin=DEVNULL,
            stdout=PIPE,
            stderr=PIPE,
        )
        self._watcher = asyncio.create_task(self._watch(self._process))
        self._watcher.add_done_callback(lambda _: self.discord.give_up())

    async def start(self, **settings: str | None) -> None:
        """Begin the process, and wait until it has connected."""
        sessions = self.discord.gateway.identities
        before = len(sessions)
        await self.launch(**settings)
        await self.discord.until(lambda: len(sessions) > before or not self.running)
        if not self.running:
            raise RuntimeError(f"The bot did not start:\n{self.stderr[-2000:]}")

    async def stop(self) -> int:
        """Send SIGTERM, and return the exit status."""
        with contextlib.suppress(ProcessLookupError):
            self._started()[0].terminate()
        return await self.ended()

    async def kill(self) -> int:
        """Send SIGKILL, and return the exit status."""
        with contextlib.suppress(ProcessLookupError):
            self._started()[0].kill()
        return await self.ended()

    async def ended(self) -> int:
        """Wait for the process to end, and return its exit status."""
        return await asyncio.wait_for(asyncio.shield(self._started()[1]), _PATIENCE)

    def _started(self) -> tuple[Process, asyncio.Task[int]]:
        if self._process is None or self._watcher is None:
            raise RuntimeError("The bot has not been started")
        return self._process, self._watcher

    def _environment(self, settings: dict[str, str | None]) -> dict[str, str]:
        """No setting of the host's own bot is passed on, least of all its token."""
        inherited = {k: v for k, v in os.environ.items() if not k.startswith(("DISCORD", "SITREP"))}
        ours = {
            "PYTHONPATH": str(_ROOT),
            "PYTHONIOENCODING": "utf-8",
            "SITREP_DB": str(self.database),
            "DISCORD_TOKEN": TOKEN,
            **settings,
            "DISCORD_API_URL": f"{self.discord.url}/api",
            "DISCORD_GATEWAY_URL": self.discord.gateway.url,
        }
        return {name: value for name, value in (inherited | ours).items() if value is not None}

    async def _watch(self, process: Process) -> int:
        await asyncio.gather(
            _collect(process.stdout, self._printed), _collect(process.stderr, self._logged)
        )
        return await process.wait()


@asynccontextmanager
async def open_harness(folder: Path, *, recording: bool = True) -> AsyncIterator[Harness]:
    """Serve a stand-in for a bot that is yet to be started, and leave no process behind."""
    async with open_stand_in(recording=recording) as discord:
        harness = Harness(discord, folder)
        try:
            yield harness
        finally:
            if harness.running:
                await harness.kill()


async def _collect(stream: asyncio.StreamReader | None, kept: bytearray) -> None:
    while stream and (chunk := await stream.read(2**16)):
        kept += chunk
