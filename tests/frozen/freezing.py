"""A pytest plugin that makes a new set of frozen files: `make freeze SET=name`.

It watches the rules' tests, and the set-up of each quick game, for a game waiting at each kind of
decision. Those go into a database, beside a finished battle, a campaign, rolls and a library that
are made in the usual way. The names of the public surface are listed beside them.
"""

import asyncio
import gzip
import os
import tempfile
from dataclasses import replace
from pathlib import Path

from bot.services import open_services, upkeep
from bot.services.lobby import Opening
from bot.services.rolling import Request
from bot.services.sitting import Caller, sit
from bot.store import games, revisions
from campaign import registry
from campaign.referee.referee import Referee
from campaign.referee.skirmish import arena
from campaign.referee.terms import Terms
from tests.frozen.playing import CAMPAIGN, FINISHED, GUILD, PLAYERS, deliver, play_on
from tests.frozen.surface import surface

_seen, _snapshots = set(), []


def pytest_configure():
    run = Referee._run

    def watched(referee, play, chance):
        events, game = run(referee, play, chance), referee.game
        kinds = {(game.system, step.kind, step is game.stack[-1]) for step in game.stack}
        real = game.system in {*registry.SYSTEMS, *registry.CAMPAIGNS} and referee.waiting_on
        if real and kinds - _seen and not referee.system.faults(game.state):
            _seen.update(kinds)
            _snapshots.append(referee.dump())
        return events

    Referee._run = watched


def pytest_sessionfinish():
    for system in registry.SYSTEMS.values():
        registry.preview(system.skirmish(arena(None, None, 0)))
    folder = Path(__file__).parent / os.environ["SET"]
    folder.mkdir(exist_ok=True)
    with tempfile.TemporaryDirectory() as scratch:
        database = Path(scratch, "sitrep.db")
        files = asyncio.run(_fill(database))
        upkeep.export_channel(database, CAMPAIGN, Path(scratch, "moved.db"))
        for name in ("sitrep.db", "moved.db"):
            files[f"{name}.gz"] = gzip.compress(Path(scratch, name).read_bytes(), mtime=0)
    files["surface.txt"] = "".join(f"{line}\n" for line in surface()).encode()
    for name, content in files.items():
        (folder / name).write_bytes(content)


async def _fill(database):
    async with open_services(database, lambda: b"frozen") as services:
        files = await _play(services)
        for channel, snapshot in enumerate(_snapshots, 100):
            await _add(services, channel, snapshot)
    return files


async def _play(services):
    who, rival = Caller(GUILD, FINISHED, PLAYERS[0]), Opening(PLAYERS[1])
    file = registry.shipped_files()["market-day"]
    await services.library.upload(who, file, "ours")
    await services.rolling.save_unit(who, "Alpha", "4 D8/D10, SAW, light armour")
    shot = {"firepower": "2d8", "defense": "Alpha"}
    await services.rolling.roll(who, Request("fire", shot, "8 8 1 1 1", "Kept", private=True))
    await services.lobby.open(who, registry.new_game(registry.parse_scenario(file)), rival)
    await play_on(services, FINISHED, 8)
    await services.lobby.concede(who)
    await deliver(services, FINISHED)
    files = {
        "scenario.toml": file,
        "battle.json": (await services.archives.export(who))["battle.json"],
    }
    files["dice.json"] = (await services.verifying.record(who)).model_dump_json().encode()

    who = replace(who, channel=CAMPAIGN)
    await services.campaigning.new(replace(who, kind="campaign"), Terms("insurgency"), rival)
    await play_on(services, CAMPAIGN, 8)
    await services.lobby.concede(who)
    await play_on(services, CAMPAIGN, 4)
    exported = await services.campaigning.export(replace(who, kind="campaign"))
    return files | {name: exported[name] for name in ("campaign.json", "roster.csv")}


async def _add(services, channel, snapshot):
    kind = registry.load_game(snapshot).system.noun
    async with services.db.writing() as db:
        game = await games.create(db, GUILD, channel, kind, b"frozen", None)
        await revisions.keep(db, game, 0, snapshot, revisions.Cause("start"))
        for side, user in enumerate(PLAYERS):
            await games.seat(db, game, games.Seat(user, side))
        sitting = await sit(db, Caller(GUILD, channel, PLAYERS[0], game))
        await sitting.save(db, (), revisions.Cause("start"))
