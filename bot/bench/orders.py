"""How long an order, a menu and autocomplete take, and how much room a battle takes."""

import asyncio
import sqlite3
import tempfile
from collections.abc import AsyncIterator
from contextlib import closing
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import mean

from bot.bench.timing import Times
from bot.services import Services, open_services
from bot.services.lobby import Opening
from bot.services.panel import Panel
from bot.services.sitting import Caller, sit
from campaign import registry
from campaign.players.random_player import RandomPlayer
from campaign.referee import skirmish
from campaign.referee.menu import Draft
from campaign.referee.scenario import Scenario
from campaign.referee.step import Pace
from campaign.table.generator import generate

_PLAYER = Caller(guild=1, channel=1, user=1)
_TEAMS = """D8/D10; Body Armour: Light
{} x Fireteams, each: 1 x Team Leader, 1 x Gunner w/SAW, 2 x Riflemen"""
_PLATOON = 12
_SCALING_ORDERS = 60


@dataclass
class _Results:
    orders: Times = field(default_factory=Times)
    menus: Times = field(default_factory=Times)
    suggestions: Times = field(default_factory=Times)
    bytes: int = 0


async def measure() -> AsyncIterator[str]:
    """Yield the figures for two platoons of 12 fireteams on a 48" table, played to the end."""
    paces: tuple[Pace, ...] = ("post", "auto", "live")
    for pace in paces:
        found = await _play(_battle(_PLATOON, 48), pace)
        yield f"At the {pace} pace, an order is resolved and committed in {found.orders}."
        yield f"  A panel's menu takes {found.menus}, and autocomplete {found.suggestions}."
        yield f"  The finished battle takes {found.bytes // 1000} KB."


async def scaling() -> AsyncIterator[str]:
    """Yield what ten times the units, or ten times the terrain, does to the cost of an order."""
    pairs = {
        "units (12 to 120)": (_battle(6, 72), _battle(60, 72)),
        "terrain (on 144 inches)": (_battle(6, 144, 40), _battle(6, 144, 400)),
    }
    for what, battles in pairs.items():
        small, large = [mean((await _play(b, "auto", _SCALING_ORDERS)).orders) for b in battles]
        means = f"from {small:.0f} to {large:.0f} ms"
        yield f"Ten times the {what} takes the mean order {means}: {large / small:.1f} times."


def _battle(teams: int, size: int, features: int | None = None) -> Scenario:
    """Return a meeting of two equal forces. With `features`, that many huts are its terrain."""
    random = Random(1)
    corners = random.sample(
        [(x, y) for x in range(1, 140, 6) for y in range(1, 140, 6)], features or 0
    )
    huts = [
        {"name": f"Hut {n}", "kind": "building", "box": [[x, y], [x + 2, y + 2]]}
        for n, (x, y) in enumerate(corners)
    ]
    rows = (size // 2 + 12, size // 2 - 18)
    sides = [
        {
            "name": name,
            "edge": edge,
            "force": _TEAMS.format(teams),
            "zone": [[0, y], [size - 1, y + 5]],
        }
        for name, edge, y in zip(skirmish.SIDE_NAMES, ("south", "north"), rows, strict=True)
    ]
    terrain = huts or generate("farmland", 1, size, size).features
    table = {"width": size, "depth": size, "features": terrain}
    system = registry.find_system()
    keys = {"system": system.id, "title": "Bench", "turns": 6, "table": table, "sides": sides}
    return system.scenario.model_validate(system.scenario.expanded(keys).data)


async def _play(scenario: Scenario, pace: Pace, most: int = 10_000) -> _Results:
    results, player = _Results(), RandomPlayer(Random(1))
    with tempfile.TemporaryDirectory() as folder:
        path = Path(folder, "bench.db")
        async with open_services(path, lambda: b"bench") as services:
            empty = _bytes_in_use(path)
            await services.lobby.open(_PLAYER, registry.new_game(scenario), Opening(1, pace=pace))
            while len(results.orders) < most:
                asked = (await services.reports.view(_PLAYER)).decision
                if asked is None:
                    break
                # In a thread of its own, the player's thinking warms no memo for what is timed.
                draft = await asyncio.to_thread(player.decide, asked)
                await _order(services, asked.id, draft, results)
            results.bytes = _bytes_in_use(path) - empty
    return results


async def _order(services: Services, decision: str, draft: Draft, results: _Results) -> None:
    """Tap out an order, and then load the game, resolve the order and commit it."""
    with results.suggestions.timing():
        await services.orders.suggest_next(_PLAYER, [], "")
    for key, text in list(draft.items())[:4]:
        with results.menus.timing():
            _read(await services.orders.answer(_PLAYER, decision, key, text))
    with results.orders.timing():
        async with services.db.reading() as db:
            sitting = await sit(db, _PLAYER)
        events = sitting.referee.answer(decision, draft, sitting.chance)
        async with services.db.writing() as db:
            await sitting.save(db, events, sitting.order(sitting.side or 0, events))
    while post := await services.posts.next_for(_PLAYER.channel):
        await services.posts.sent(post)


def _read(panel: Panel) -> list[object]:
    """Read what a front end shows of a menu, since much of it is not worked out until then."""
    if panel.page is None:
        return []
    options = panel.page.field.options if panel.page.field else ()
    return [*(o.note for o in options), *(a.field.has_choice for a in panel.page.answers)]


def _bytes_in_use(path: Path) -> int:
    with closing(sqlite3.connect(path)) as db:
        pages, free, size = (
            db.execute(f"PRAGMA {name}").fetchone()[0]
            for name in ("page_count", "freelist_count", "page_size")
        )
    return int((pages - free) * size)
