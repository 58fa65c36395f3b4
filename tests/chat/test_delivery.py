"""Posts get through, and commands are synced, whatever goes wrong around them."""

import pytest

from bot.chat import delivery, message
from campaign.referee.referee import Referee

SENDING = ("POST", "/channels/*/messages")


@pytest.fixture(autouse=True)
def slow_retries(monkeypatch):
    """The simulated server sits out a short wait, but skips a long one only when told to."""
    monkeypatch.setattr(delivery, "RETRY_AFTER", (600, 600))


def boom(*_):
    raise RuntimeError("a bug")


def syncs(server):
    return sum(r.method == "PUT" and r.path.endswith("/commands") for r in server.env.http_requests)


async def test_a_post_that_fails_is_tried_again_with_the_same_nonce(battle):
    battle.env.inject_error(*SENDING)
    await battle.use(battle.first, "activate", unit="1", action="hold")
    assert "holds" not in battle.posts[-1].content

    await battle.env.advance_time(601)

    assert "1 Alpha holds" in battle.posts[-1].content
    assert battle.sent()[-1]["nonce"] == battle.sent()[-2]["nonce"]


async def test_posts_that_were_saved_but_not_sent_arrive_in_order_after_a_restart(battle):
    battle.env.inject_error(*SENDING, times=2)
    await battle.use(battle.first, "activate", unit="1", action="hold")
    await battle.use(battle.first, "activate", unit="2", action="hold")
    assert "holds" not in battle.posts[-1].content

    await battle.restart()

    assert "1 Alpha holds" in battle.posts[-2].content
    assert "2 Bravo holds" in battle.posts[-1].content


async def test_the_text_still_goes_if_the_board_cannot_be_drawn(battle, monkeypatch):
    battle.expects_a_fault = True
    monkeypatch.setattr(message, "draw_board", boom)

    await battle.use(battle.first, "activate", unit="1", action="hold")

    assert "1 Alpha holds" in battle.posts[-1].content
    assert not battle.posts[-1].attachments


async def test_the_text_still_goes_if_files_are_forbidden(battle):
    battle.env.inject_error(*SENDING, status=403, code=50013)

    await battle.use(battle.first, "activate", unit="1", action="hold")

    assert "1 Alpha holds" in battle.posts[-1].content


async def test_a_bug_in_a_rule_leaves_the_game_alone_and_gives_a_reference(
    battle, monkeypatch, caplog
):
    battle.expects_a_fault = True
    before = await battle.saved()
    monkeypatch.setattr(Referee, "answer", boom)

    reply = await battle.use(battle.first, "pass")

    assert reply.content.split("`")[1] in caplog.text
    assert await battle.saved() == before
    assert len(battle.env.errors) == 1


async def test_commands_are_synced_only_when_they_have_changed(server):
    await server.restart()
    assert syncs(server) == 1

    await server.shut()
    bot = await server.boot()
    bot.tree.get_command("board").description = "Something else."
    await server.env.restart_bot(bot)

    assert syncs(server) == 2


async def test_the_bot_asks_for_no_privileged_intent_and_is_for_servers_only(server):
    bot = server.env.bot
    commands = [command.to_dict(bot.tree) for command in bot.tree.get_commands()]

    assert [name for name, wanted in bot.intents if wanted] == ["guilds"]
    assert {(*c["contexts"], *c["integration_types"]) for c in commands} == {(0, 0)}
    assert "scope=bot+applications.commands" in bot.invite_link
