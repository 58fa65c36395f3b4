"""The real process, with a bad disk, a bad game, a bug, a rival or a flood."""

import asyncio
import os
import re
import resource
import sqlite3
import sys
from contextlib import closing
from dataclasses import replace

import pytest

from bot.bench.stand_in import TOKEN
from bot.chat.crowding import MOST_IN_HAND
from tests.command_line import ROOT
from tests.process.hosts import command, hold, posted, revision, solo, sql

pytestmark = pytest.mark.asyncio(loop_scope="module")

BUG = """
from campaign.systems.tomorrows_war.steps import deeds
deeds.HoldPosition.run = lambda self, play: (setattr(play.state, "turn", 99), 1 / 0)
"""


async def test_a_locked_database_is_explained_and_the_order_can_be_given_again(bot):
    player = await solo(bot)
    before = revision(bot, player)

    with closing(sqlite3.connect(bot.database, isolation_level=None)) as other:
        other.execute("BEGIN IMMEDIATE")
        assert "Another program has locked" in await hold(player)
    assert revision(bot, player) == before
    await hold(player)

    assert revision(bot, player) == before + 1


@pytest.mark.skipif(sys.platform != "linux", reason="It limits the size of another process's files")
async def test_a_full_disk_is_explained_and_leaves_no_half_written_order(bot):
    player = await solo(bot)
    tables = ("snapshots", "events", "draws", "outbox")
    before = [sql(bot, f"SELECT count(*) FROM {table}") for table in tables]
    usual = resource.prlimit(bot.pid, resource.RLIMIT_FSIZE)
    room = bot.database.with_name("sitrep.db-wal").stat().st_size + 6000  # Part of an order.

    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, (room, usual[1]))
    refusal = await hold(player)
    resource.prlimit(bot.pid, resource.RLIMIT_FSIZE, usual)

    assert "disk of Sitrep's host is full" in refusal
    assert [sql(bot, f"SELECT count(*) FROM {table}") for table in tables] == before
    await hold(player)
    await posted(bot, player, "holds")
    assert sql(bot, "PRAGMA integrity_check") == [("ok",)]


@pytest.mark.parametrize("remedy", ["rewind", "abandon"])
async def test_one_unreadable_game_stops_no_other_and_a_manager_can_get_past_it(bot, remedy):
    unlucky = await solo(bot)
    elsewhere = await solo(bot, id=unlucky.id)
    await hold(unlucky)
    await posted(bot, unlucky, "holds")
    sql(
        bot,
        "UPDATE snapshots SET data = x'00' WHERE (game, revision) IN"
        " (SELECT id, revision FROM games WHERE channel = ?)",
        unlucky.channel,
    )

    assert "cannot be read" in (await unlucky.use("board")).reply.content
    assert f"<#{elsewhere.channel}>" in (await unlucky.use("games")).reply.content
    await hold(elsewhere)
    await posted(bot, elsewhere, "holds")
    reply = (await unlucky.use(f"referee {remedy}")).reply
    if remedy == "abandon":
        await unlucky.click(reply, "Abandon it")
        await unlucky.use("battle new", opponent=unlucky)

    assert "cannot be read" not in await hold(unlucky)


async def test_a_second_process_on_the_same_database_is_refused(bot):
    for arguments in (["run"], ["play"]):
        done = await command(bot, *arguments)

        assert done.returncode == 2
        assert done.stderr.startswith("Another Sitrep is using")
        assert len(done.stderr.splitlines()) == 1


async def test_only_its_players_in_its_channel_can_use_a_games_controls(bot):
    player = await solo(bot)
    post = await posted(bot, player, "Waiting on")
    panel = (await player.click(post, "Your move")).reply
    [onlooker] = bot.people(1, channel=player.channel, manager=True)
    abroad = await solo(bot, id=player.id, guild=2000)
    before = revision(bot, player)

    assert "not playing" in (await onlooker.click(post, "Your move")).reply.content
    assert "not playing" in (await onlooker.choose(panel, "pass")).reply.content
    assert "not playing" in (await onlooker.use("pass")).reply.content
    assert not (await onlooker.suggest("activate", "unit")).choices
    assert "no battle in this channel" in (await abroad.choose(panel, "pass")).reply.content
    assert f"<#{player.channel}>" not in (await abroad.use("games")).reply.content
    assert revision(bot, player) == before


async def test_a_flood_from_one_person_is_cut_short_and_another_is_served_meanwhile(bot):
    flooder, other = await solo(bot), await solo(bot)

    flood = [await replace(flooder, waits=False).use("board") for _ in range(60)]
    reply = await hold(other)
    await asyncio.gather(*(exchange.answered() for exchange in flood))

    served = [exchange for exchange in flood if exchange.reply.files]
    assert MOST_IN_HAND <= len(served) < len(flood) / 2
    assert all("still busy" in e.reply.content for e in flood if e not in served)
    assert "still busy" not in reply
    assert (await flooder.use("board")).reply.files


async def test_a_bug_changes_nothing_is_logged_under_its_reference_and_can_be_skipped(bot):
    (bot.folder / "sitecustomize.py").write_text(BUG)
    await bot.stop()
    await bot.start(PYTHONPATH=os.pathsep.join([str(bot.folder), str(ROOT)]))
    player = await solo(bot)
    [(game, before)] = sql(bot, "SELECT id, revision FROM games WHERE channel = ?", player.channel)

    reference = re.search(r"reference `(\w+)`", await hold(player))[1]
    assert revision(bot, player) == before
    await player.use("referee skip", what="turn")
    await posted(bot, player, "Turn 2")
    await bot.stop()

    assert re.search(rf"ERROR \S+ interaction=\d+ game={game}: Fault {reference}\n", bot.stderr)
    assert "ZeroDivisionError" in bot.stderr


async def test_the_token_and_live_seeds_reach_no_log_post_or_export(bot):
    player = await solo(bot)
    await hold(player)
    files = (await player.use("battle export")).reply.files
    await command(bot, "export", player.channel, "moved.db")
    await bot.stop()

    posts = "".join(post.content for post in bot.discord.posts(player.channel))
    exposed = b"".join([(bot.stdout + bot.stderr + posts).encode(), *files.values()])
    exposed += (bot.folder / "moved.db").read_bytes()
    seeds = [seed for (seed,) in sql(bot, "SELECT seed FROM games WHERE status = 'running'")]
    assert seeds
    for secret in (TOKEN.encode(), *seeds):
        assert not any(s in exposed for s in (secret, secret.hex().encode(), repr(secret).encode()))
