"""Every kind of interaction, over real connections."""

from dataclasses import replace

import pytest

from bot.bench.people import Upload

pytestmark = pytest.mark.asyncio(loop_scope="module")


async def test_an_order_is_given_by_taps_a_menu_and_a_form(bot):
    [player] = bot.people(1)
    await player.use("battle new", scenario="mill-crossing", opponent=player, pace="live")
    [prompt] = await bot.discord.until(lambda: bot.discord.posts(player.channel)[1:])

    panel = (await player.click(prompt, "Your move")).reply
    while "Type it" not in panel.labels:
        panel = (await player.choose(panel, panel.menu["options"][0]["value"])).reply
    typed = await player.submit(await player.click(panel, "Type it"), answer="nowhere")

    assert prompt.files["board.png"].startswith(b"\x89PNG")
    assert panel.private
    assert "nowhere" in typed.reply.content
    assert typed.acknowledged_in <= typed.answered_in


async def test_an_option_is_completed(bot):
    [player] = bot.people(1)

    suggested = await player.suggest("battle new", "scenario", "mill")

    assert "mill-crossing" in suggested.choices.values()


async def test_a_file_and_manage_server_reach_the_bot(bot):
    author, member = bot.people(2)
    [data] = (await author.use("scenario download", name="mill-crossing")).reply.files.values()
    await author.use("scenario upload", file=Upload("mill.toml", data), name="ours")

    refused = await member.use("scenario delete", name="ours")
    deleted = await replace(member, manager=True).use("scenario delete", name="ours")

    assert "or a manager" in refused.reply.content
    assert "or a manager" not in deleted.reply.content
