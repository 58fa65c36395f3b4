"""A database for the load test: battles that are ready to be tapped on, among many others."""

import sqlite3
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from random import Random

from bot.services import Services, open_services
from bot.services.lobby import Opening
from bot.services.panel import fingerprint
from bot.services.sitting import Caller, sit
from bot.store import drafts, moving
from bot.store.revisions import Cause
from campaign import registry
from campaign.players.random_player import RandomPlayer
from campaign.referee import skirmish

GUILD = 1000
#: The decisions of a quick game's set-up, and the most that are played after it in advance.
_SET_UP, _HEAD_START = 4, 8


@dataclass(frozen=True)
class Table:
    """One person who plays both sides, with the id of each Confirm that they will tap."""

    channel: int
    player: int
    confirms: list[str]


async def seat(path: Path, channels: int, orders: int) -> list[Table]:
    """Begin a quick game in each of some channels, each on a table of its own."""
    async with open_services(path, lambda: b"bench") as services:
        return [await _table(services, number, orders) for number in range(1, channels + 1)]


def pad(path: Path, total: int) -> None:
    """Copy the battles to other channels until there are so many, and end every other copy."""
    with closing(sqlite3.connect(path)) as db, db:
        [(originals,)] = db.execute("SELECT count(*) FROM games")
        for channel in range(originals + 1, total + 1):
            [game] = moving.copy_games(db, db, channel % originals + 1, {"channel": channel})
            status = "over" if channel % 2 else "running"
            db.execute("UPDATE games SET seed = x'00', status = ? WHERE id = ?", (status, game))
            db.execute("DELETE FROM waits WHERE game = ? AND ? = 'over'", (game, status))


async def _table(services: Services, number: int, orders: int) -> Table:
    who, random = Caller(GUILD, number, number), Random(number)
    player = RandomPlayer(random)
    scenario = registry.find_system().skirmish(skirmish.arena(None, None, number))
    await services.lobby.open(who, registry.new_game(scenario), Opening(number, pace="auto"))
    async with services.db.writing() as db:
        sitting = await sit(db, who)
        referee, confirms, head_start = sitting.referee, [], _SET_UP + random.randrange(_HEAD_START)
        # The dice are fixed by the seed, so the orders still to come can be worked out now.
        for index in range(head_start + orders):
            if index == head_start:
                await sitting.save(db, (), Cause("ruling"))
            asked = referee.view(referee.waiting_on[0]).decision if referee.waiting_on else None
            if asked is None:
                break
            draft = player.decide(asked)
            if index >= head_start:
                await drafts.save(db, sitting.game.id, asked.id, number, draft)
                shown = fingerprint(asked.page(draft))
                confirms.append(f"confirm:{sitting.game.id}:{asked.id}:{shown}")
            referee.answer(asked.id, draft, sitting.chance)
    while post := await services.posts.next_for(number):
        await services.posts.sent(post)
    return Table(number, number, confirms)
