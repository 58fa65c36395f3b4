"""`kill -9` loses no order and no post. SITREP_KILLS sets how many times it strikes."""

import asyncio
import os
from random import Random

from bot.store.database import open_database
from tests.command_line import sitrep
from tests.process.audit import audit, keep_every_snapshot
from tests.process.tables import Club

KILLS = int(os.environ.get("SITREP_KILLS", "3"))


async def strike(harness, club):
    random = club.random
    for kill in range(KILLS):
        if kill % 10 == 9:
            await harness.launch()
            await asyncio.sleep(random.uniform(0, 3))  # It may still be starting.
        else:
            await harness.start()
            club.open.set()
            for _ in range(random.randint(2, 5)):
                await club.next_order()
            await asyncio.sleep(10 ** random.uniform(-2.5, -0.2))  # From 3 ms to 0.6 s.
        club.open.clear()
        await harness.kill()
    await harness.start()
    club.open.set()
    await club.next_order()
    club.closing = True


async def test_nothing_is_lost_or_doubled_when_the_bot_is_killed_at_random(harness):
    discord, club = harness.discord, Club(harness, Random())
    async with open_database(harness.database) as database, database.writing() as db:
        await keep_every_snapshot(db)
    async with asyncio.TaskGroup() as tasks:
        tasks.create_task(strike(harness, club))
        for terms in ({"pace": "live"}, {"pace": "post"}, {"computer": True}):
            tasks.create_task(club.play(**terms))

    def finished(channel):
        return any(post.content.startswith("Battle over") for post in discord.posts(channel))

    await discord.until(lambda: all(map(finished, club.orders)))
    assert "ERROR" not in harness.stderr, harness.stderr
    assert await harness.stop() == 0

    async with open_database(harness.database) as database, database.reading() as db:
        assert await db.execute_fetchall("PRAGMA integrity_check") == [("ok",)]
        for channel in club.orders:
            club.tally["dice posted"] += await audit(db, club, channel)
    verified = sitrep(harness.folder, "verify", harness.database)
    assert verified.returncode == 0
    assert verified.stdout.count("every die checks out") == len(club.orders)

    posts = sum(len(discord.posts(channel)) for channel in club.orders)
    again = sum(request.route == "post" for request in discord.requests) - posts
    figures = {"kills": KILLS, "battles": len(club.orders), "posts": posts, "sent again": again}
    print(figures | club.tally)
