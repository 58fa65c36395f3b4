"""What a host does beside the running bot, and a battle to do it to."""

import asyncio
import sqlite3
from contextlib import closing

from bot.bench.stand_in import TOKEN
from tests.command_line import sitrep


async def command(bot, *arguments, **settings):
    """Run `sitrep` on the bot's database, pointed at the same stand-in."""
    settings = {
        "SITREP_DB": str(bot.database),
        "DISCORD_TOKEN": TOKEN,
        "DISCORD_API_URL": f"{bot.discord.url}/api",
        "DISCORD_GATEWAY_URL": bot.discord.gateway.url,
        **settings,
    }
    return await asyncio.to_thread(sitrep, bot.folder, *map(str, arguments), **settings)


def sql(bot, query, *values):
    with closing(sqlite3.connect(bot.database)) as connection, connection:
        return connection.execute(query, values).fetchall()


def revision(bot, player):
    return sql(bot, "SELECT max(revision) FROM games WHERE channel = ?", player.channel)[0][0]


async def posted(bot, player, words):
    """Wait for a post that says something, and return it."""
    posts = bot.discord.posts
    found = await bot.discord.until(
        lambda: [p for p in posts(player.channel) if words in p.content]
    )
    return found[-1]


async def solo(bot, **terms):
    """Return a manager who is playing both sides of Mill Crossing, with an activation to make."""
    [player] = bot.people(1, manager=True, **terms)
    await player.use("battle new", opponent=player)
    await posted(bot, player, "Waiting on")
    return player


async def hold(player):
    """Have the next unit hold its position, and return the reply."""
    unit = next(iter((await player.suggest("activate", "unit")).choices.values()))
    return (await player.use("activate", unit=unit, action="hold")).reply.content
