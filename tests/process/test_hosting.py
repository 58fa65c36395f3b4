"""Starting and stopping the real `sitrep run` process."""

from bot.bench.stand_in import TOKEN


async def test_the_bot_syncs_prints_its_invite_connects_and_stops_cleanly(harness, tmp_path):
    (tmp_path / ".env").write_text(f"DISCORD_TOKEN={TOKEN}\n")
    await harness.start(DISCORD_TOKEN=None, SITREP_DB=None)

    assert await harness.stop() == 0

    [identity] = harness.discord.gateway.identities
    assert "Traceback" not in harness.stderr
    assert "https://discord.com/oauth2/authorize?client_id=42" in harness.stdout
    assert (identity["intents"], identity["shard"]) == (1, [0, 1])
    assert {command["name"] for command in harness.discord.commands} == {
        *("battle", "order", "activate", "react", "fire"),
        *("firstaid", "pass", "board", "unit", "help"),
        *("stance", "odds", "games", "notify", "referee", "campaign"),
        *("roll", "rule", "scenario"),
    }
    assert harness.database.exists()
    assert not (tmp_path / "sitrep.db-wal").exists()


async def test_a_wrong_token_is_explained(harness):
    await harness.launch(DISCORD_TOKEN="wrong")

    assert await harness.ended() == 2
    assert harness.stderr.splitlines()[-1].startswith("Discord did not accept DISCORD_TOKEN.")
