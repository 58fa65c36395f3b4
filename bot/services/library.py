"""The scenarios that a server can play: those that come with Sitrep, and its own."""

from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache
from typing import NamedTuple

from aiosqlite import Connection

from bot.services import narration
from bot.services.sitting import Caller
from bot.services.worker import Worker
from bot.store import scenarios
from bot.store.database import Database
from bot.store.scenarios import Entry
from campaign import names, registry
from campaign.referee import skirmish
from campaign.referee.referee import Referee
from campaign.referee.scene import Scene
from campaign.refusal import Refused
from campaign.text import listed, quoted, strong

MOST_SCENARIOS, LONGEST_NAME = 200, 40
#: How many scenarios a refusal offers.
_NAMED = 8


@dataclass(frozen=True)
class Wish:
    """What someone wants to play: a scenario by name, a file, or a skirmish on some table."""

    name: str | None = None
    file: bytes | None = None
    theme: str | None = None
    size: int | None = None
    seed: int | None = None
    system: str | None = None


class Preview(NamedTuple):
    """A scenario as everyone would see it once it was set up."""

    entry: Entry
    lines: list[str]
    scene: Scene
    #: For its author alone.
    cautions: list[str]


class Library:
    """Keeps scenario files. A battle takes its own copy, so nothing here can change one."""

    def __init__(self, db: Database, worker: Worker, salt: Callable[[], str]) -> None:
        self._db = db
        self._worker = worker
        self._salt = salt

    async def choose(self, caller: Caller, wish: Wish) -> Referee:
        """Return a game to be played. With no name, it is the scenario to learn a system on."""
        referee = await self._game(caller, wish)
        registry.require_system(referee.game.title, referee.game.system, wish.system)
        return referee

    async def _game(self, caller: Caller, wish: Wish) -> Referee:
        of_a_table = (wish.theme, wish.size, wish.seed) != (None, None, None)
        if wish.file is not None and (wish.name or of_a_table):
            raise Refused("That names a file and something else.", "Give the file alone.")
        if wish.file is not None:
            return registry.load_game(await self._worker.run(_new_game, wish.file))
        if skirmish.is_meant(wish.name) if wish.name else of_a_table:
            seed = int(self._salt(), 16) % (skirmish.LARGEST_SEED + 1)
            arena = skirmish.arena(wish.theme, wish.size, seed if wish.seed is None else wish.seed)
            return registry.new_game(registry.find_system(wish.system).skirmish(arena))
        if of_a_table:
            raise Refused("A theme, a size and a seed are for a skirmish.", "Leave them out.")
        entry, file = await self._file(caller, wish.name or registry.first_scenario(wish.system))
        if entry.user is None:
            return registry.new_game(registry.shipped_scenarios()[entry.name])
        return await self._game(caller, Wish(file=file))

    async def sides(self, caller: Caller, typed: str, system: str | None) -> tuple[str, ...]:
        if skirmish.is_meant(typed):
            return skirmish.SIDE_NAMES
        return (await self.entry(caller, typed or registry.first_scenario(system))).sides

    async def entries(self, caller: Caller) -> list[Entry]:
        async with self._db.reading() as db:
            return await _entries(db, caller)

    async def entry(self, caller: Caller, typed: str) -> Entry:
        return _find(typed, await self.entries(caller))

    async def download(self, caller: Caller, typed: str) -> tuple[str, bytes]:
        """Return a scenario's name and its file. An upload may hold secrets."""
        entry, file = await self._file(caller, typed)
        if entry.user not in (None, caller.user):
            raise Refused(
                f"Only whoever uploaded {entry.name} can download it, as it may hold secrets.",
                "Ask them for the file, or use /scenario show.",
            )
        return entry.name, file

    async def _file(self, caller: Caller, typed: str) -> tuple[Entry, bytes]:
        async with self._db.reading() as db:
            entry = _find(typed, await _entries(db, caller))
            if entry.user is None:
                return entry, registry.shipped_files()[entry.name]
            return entry, await scenarios.file_of(db, caller.guild, entry.name)

    async def preview(self, caller: Caller, typed: str) -> Preview:
        _, file = await self._file(caller, typed)
        return await self._worker.run(_preview, file)

    async def upload(self, caller: Caller, file: bytes, name: str | None) -> tuple[str, Preview]:
        """Check a file and keep it, under its title unless it is named. Return what was done."""
        preview = await self._worker.run(_preview, file)
        name = _as_a_name(preview.entry.title if name is None else name)
        async with self._db.writing() as db:
            old = await _make_room(db, caller, name)
            owner = old.user if old else caller.user
            await scenarios.keep(
                db, caller.guild, replace(preview.entry, name=name, user=owner), file
            )
        did = f"{'Replaced' if old else 'Saved as'} {strong(name)}."
        return f"{did} Play it with /battle new scenario: {name}", preview

    async def delete(self, caller: Caller, typed: str) -> tuple[str, bytes]:
        """Remove a scenario. Return its name and its file, so that a slip loses nothing."""
        async with self._db.writing() as db:
            entry = _find(typed, await _entries(db, caller))
            if entry.user is None:
                raise Refused(f"{entry.name} comes with Sitrep.", "Only an upload can be deleted.")
            if names.fold(typed) not in (names.fold(entry.name), names.fold(entry.title)):
                raise Refused(f"Did you mean {entry.name}?", "Give its whole name to delete it.")
            _require_owner(caller, entry, "Ask one of them.")
            file = await scenarios.file_of(db, caller.guild, entry.name)
            await scenarios.delete(db, caller.guild, entry.name)
        return entry.name, file


def _new_game(file: bytes) -> bytes:
    return registry.new_game(registry.parse_scenario(file)).dump()


def _preview(file: bytes) -> Preview:
    scenario = registry.parse_scenario(file)
    view = registry.preview(scenario)
    entry = Entry("", scenario.title, scenario.summary, scenario.system, view.sides)
    return Preview(entry, narration.preview(scenario, view), view.scene(), [*scenario.cautions()])


@cache
def _shipped() -> list[Entry]:
    shipped = registry.shipped_scenarios().items()
    return [
        Entry(n, s.title, s.summary, s.system, registry.new_game(s).game.sides) for n, s in shipped
    ]


async def _entries(db: Connection, caller: Caller) -> list[Entry]:
    return [*_shipped(), *await scenarios.entries(db, caller.guild)]


def _find(typed: str, entries: list[Entry]) -> Entry:
    """A server's own keeps its name, even if a later Sitrep ships a scenario of the same."""
    found = [entry for entry in entries if names.fold(entry.name) == names.fold(typed)][-1:]
    found = found or names.matches(typed, entries, lambda entry: (entry.name, entry.title))
    if len(found) == 1:
        return found[0]
    if skirmish.is_meant(typed):
        raise Refused("A skirmish has no file.", "Play one with /battle new scenario: skirmish.")
    if found:
        choices = listed((entry.name for entry in found[:_NAMED]), "or")
        raise Refused(f"{quoted(typed)} could be {choices}.", "Say which.")
    some = ", ".join(entry.name for entry in entries[:_NAMED])
    fix = f"Choose {some}, or see /scenario list."
    raise Refused(f"There is no scenario {quoted(typed)}.", fix)


def _as_a_name(typed: str) -> str:
    name = "-".join(names.words(typed))
    if not 0 < len(name) <= LONGEST_NAME:
        fix = f"Give a name of up to {LONGEST_NAME} letters and digits."
        raise Refused(f"{quoted(typed)} will not do as a name.", fix)
    return name


async def _make_room(db: Connection, caller: Caller, name: str) -> Entry | None:
    """Refuse unless a scenario can be kept under a name. Return the one that it would replace."""
    own, another = await scenarios.entries(db, caller.guild), "Upload it with another name."
    old = next((entry for entry in own if names.fold(entry.name) == names.fold(name)), None)
    if old:
        _require_owner(caller, old, another)
        await scenarios.delete(db, caller.guild, old.name)
    elif names.fold(name) in map(names.fold, (*registry.shipped_files(), skirmish.NAME)):
        raise Refused(f"{name} is the name of one that comes with Sitrep.", another)
    elif len(own) >= MOST_SCENARIOS:
        cause = f"This server has {MOST_SCENARIOS} scenarios, which is the most."
        raise Refused(cause, "Make room with /scenario delete, or play it with /battle new file.")
    return old


def _require_owner(caller: Caller, entry: Entry, fix: str) -> None:
    if caller.user != entry.user and not caller.manager:
        raise Refused(f"Only whoever uploaded {entry.name}, or a manager, can change it.", fix)
