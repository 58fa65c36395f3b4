"""Backing up, restoring and moving games, beside the real process."""

import re

from bot.bench.harness import open_harness
from tests.process.hosts import command, hold, posted, revision, solo, sql


async def finish(bot, player):
    """Play into the next turn, for its dice, and concede. Return the verdict on the dice."""
    for _ in range(4):
        await player.use("pass")
    await player.use("battle concede", confirm=True)
    await posted(bot, player, "Battle over")
    return (await player.use("battle verify")).reply.content


async def test_a_backup_made_during_play_is_restored_with_a_new_seed(harness):
    await harness.start()
    player = await solo(harness)
    await hold(player)
    await posted(harness, player, "holds")
    kept, [(seed,)] = revision(harness, player), sql(harness, "SELECT seed FROM games")
    assert (await command(harness, "backup", "safe/copy.db")).returncode == 0
    await hold(player)
    assert "exists already" in (await command(harness, "backup", "safe/copy.db")).stderr

    assert "Another Sitrep" in (await command(harness, "restore", "safe/copy.db")).stderr
    await harness.kill()
    harness.database.write_bytes(b"ruined")
    done = await command(harness, "restore", "safe/copy.db")
    await harness.start()
    note = await posted(harness, player, "restored from a backup")

    assert "What was there is now" in done.stdout
    assert revision(harness, player) == kept
    assert sql(harness, "SELECT seed FROM games") != [(seed,)]
    verdict = await finish(harness, player)
    assert "**every die checks out**" in verdict
    assert re.search(r"\b[0-9a-f]{64}", note.content)[0] in verdict
    assert [path.name[:9] for path in (harness.folder / "backups").iterdir()] == ["sitrep-20"]


async def test_a_running_game_is_moved_whole_to_another_host_and_channel(harness, tmp_path):
    await harness.start()
    player = await solo(harness)
    await hold(player)
    await posted(harness, player, "holds")
    log = (await player.use("battle log")).reply.content
    await command(harness, "export", player.channel, "game.db")
    await harness.stop()
    assert "Use sitrep import" in (await command(harness, "restore", "game.db")).stderr
    (tmp_path / "new").mkdir()

    async with open_harness(tmp_path / "new") as host:
        [moved] = host.people(1, id=player.id, guild=7)
        arguments = "import", tmp_path / "game.db", "--server", 7, "--channel", moved.channel
        assert (await command(host, *arguments)).returncode == 0
        assert "already has a battle" in (await command(host, *arguments)).stderr
        await host.start()
        await posted(host, moved, "moved here")

        assert (await moved.use("battle log")).reply.content == log
        assert "undone" in (await moved.use("battle undo")).reply.content
        assert "every die since it was moved checks out" in await finish(host, moved)


async def test_the_doctor_and_the_health_check_say_how_things_are(harness):
    wrong = await command(harness, "doctor", DISCORD_TOKEN="wrong")
    assert (await command(harness, "health")).returncode == 1
    await harness.start()
    await solo(harness)

    right = await command(harness, "doctor")
    assert (await command(harness, "health")).returncode == 0
    sql(harness, "UPDATE notes SET value = value - 3600 WHERE name = 'last tick'")
    stuck = await command(harness, "health")

    assert wrong.returncode == 1
    assert wrong.stdout.startswith("FIX Token: Discord did not accept DISCORD_TOKEN. Reset")
    assert (right.returncode, right.stderr) == (0, "")
    assert [line.split(":")[0] for line in right.stdout.splitlines()] == [
        f"ok  {name}" for name in ("Token", "Database", "Backups", "Fonts")
    ]
    assert "1 game, and Sitrep is running on it" in right.stdout
    assert (stuck.returncode, "stuck" in stuck.stdout) == (1, True)


async def test_a_reminder_reaches_the_channel_after_a_restart_if_messages_are_closed(harness):
    await harness.start()
    player = await solo(harness)
    await player.use("notify", where="dm")
    await harness.stop()
    sql(harness, "UPDATE waits SET since = since - 90000, idle_until = 0")
    closed = harness.discord.fail("post", 403, 50007, channel=player.id)

    await harness.start()

    assert (await posted(harness, player, "is waiting on you")).pings == [player.id]
    assert closed.hits
