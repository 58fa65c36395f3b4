"""Discord fails in each of its ways, and the real process carries on."""

import pytest

from tests.process.battles import Battle

pytestmark = pytest.mark.asyncio(loop_scope="module")

BLOCKS = {
    "a rate limit": {"status": 429},
    "an outage": {"status": 503},
    "a cut connection": {"how": "drop"},
    "a deleted channel": {"status": 404, "code": 10003},
    "a hidden channel": {"status": 403, "code": 50001},
    "a lost permission": {"status": 403, "code": 50013},
    "an archived thread": {"status": 400, "code": 50083},
    "a locked thread": {"status": 403, "code": 160005},
}
HICCUPS = {
    "a 429": {"status": 429},
    "a 500": {"status": 500},
    "a 502 for a post that arrived": {"status": 502, "after_effect": True},
    "a lost answer": {"how": "drop", "after_effect": True},
}


@pytest.mark.parametrize("block", BLOCKS)
async def test_a_blocked_channel_holds_up_no_other_and_status_recovers_it(bot, block):
    battle = await Battle.begin(bot, in_thread="thread" in block)
    fault = bot.discord.fail("post", channel=battle.channel, **BLOCKS[block])
    await battle.hold(0)
    await battle.hold(1)
    await bot.discord.until(lambda: fault.hits)

    [neighbour] = bot.people(1)
    await neighbour.use("battle new", scenario="mill-crossing")
    await bot.discord.until(lambda: bot.discord.posts(neighbour.channel))
    blocked = await battle.status()
    fault.clear()
    await battle.status()
    await battle.hears(2)

    assert battle.tells_of(blocked) == 1
    assert "Still to come: 2 earlier posts" in blocked.content
    assert "Your move" in blocked.labels
    assert battle.told == [0, 1]
    assert all(post.files for post in battle.posts)


@pytest.mark.parametrize("hiccup", HICCUPS)
async def test_a_post_gets_past_a_hiccup_by_itself_and_arrives_once(bot, hiccup):
    battle = await Battle.begin(bot)
    bot.discord.fail("post", channel=battle.channel, times=1, **HICCUPS[hiccup])

    await battle.hold(0)
    requests = bot.discord.requests
    await bot.discord.until(
        lambda: (
            sum((r.route, r.channel, r.status) == ("post", battle.channel, 200) for r in requests)
            == 3
        )
    )

    assert battle.told == [0]


@pytest.mark.parametrize(("status", "code"), [(413, 40005), (413, 0), (403, 50013)])
async def test_a_post_whose_picture_is_refused_goes_without_it(bot, status, code):
    battle = await Battle.begin(bot)
    bot.discord.fail("post", status, code, channel=battle.channel, only_if=lambda r: r.files)

    await battle.hold(0)
    await battle.hears(1)

    assert battle.told == [0]
    assert not battle.posts[0].files


async def test_a_post_whose_words_are_refused_gives_way_to_a_plain_one(bot):
    battle = await Battle.begin(bot)
    bot.discord.fail("post", 400, 200000, only_if=lambda r: battle.units[0] in r.body["content"])

    await battle.hold(0)
    await battle.hold(1)
    await battle.hears(2)

    plain, following = battle.posts
    assert "could not be posted" in plain.content
    assert battle.tells_of((await battle.player.click(plain, "Log")).reply) == 0
    assert battle.tells_of(following) == 1


async def test_a_post_that_is_refused_in_every_form_is_passed_over(bot):
    battle = await Battle.begin(bot)
    bot.discord.fail("post", 400, 50035, only_if=lambda r: r.body["nonce"].endswith("-3"))

    await battle.hold(0)
    await battle.hold(1)
    await battle.hears(1)

    assert battle.told == [1]
    assert battle.tells_of((await battle.player.use("battle log")).reply) == 0


async def test_status_replaces_a_prompt_that_was_deleted(bot):
    battle = await Battle.begin(bot)
    bot.discord.delete(bot.discord.posts(battle.channel)[-1])

    panel = (await battle.player.click(await battle.status(), "Your move")).reply

    assert panel.menu


@pytest.mark.parametrize(
    "failure",
    [
        pytest.param({"status": 404, "code": 10008}, id="a dismissed message"),
        pytest.param({"status": 401, "code": 50027}, id="a dead token"),
        pytest.param({"how": "drop"}, id="a cut connection"),
    ],
)
async def test_an_order_whose_reply_fails_is_still_posted(bot, failure):
    battle = await Battle.begin(bot)
    fault = bot.discord.fail("edit", channel=battle.channel, **failure)

    await battle.hold(0, waits=False)
    await battle.hears(1)
    await bot.discord.until(lambda: fault.hits)
    fault.clear()

    assert battle.told == [0]
    assert battle.tells_of(await battle.status()) == 0


async def test_an_order_that_could_not_be_acknowledged_is_not_carried_out(bot):
    battle = await Battle.begin(bot)
    fault = bot.discord.fail("callback", 404, 10062, channel=battle.channel, times=1)

    await battle.hold(0, waits=False)
    await bot.discord.until(lambda: fault.hits)
    await battle.hold(1)
    await battle.hears(1)

    assert battle.told == [1]


async def test_an_order_given_while_the_gateway_is_cut_arrives_once_it_resumes(bot):
    battle, gateway = await Battle.begin(bot), bot.discord.gateway
    sessions = len(gateway.identities)

    await gateway.cut()
    await battle.hold(0)
    await battle.hears(1)

    assert battle.told == [0]
    assert len(gateway.identities) == sessions  # It resumed, and began no new session.


async def test_posts_go_while_the_gateway_is_lost_and_play_goes_on_in_a_new_session(bot):
    battle, gateway = await Battle.begin(bot), bot.discord.gateway
    sessions = len(gateway.identities)
    slow = bot.discord.fail("post", channel=battle.channel, how="delay")
    await battle.hold(0)

    await gateway.cut(resumable=False)
    slow.clear()
    await battle.hears(1)
    await bot.discord.until(lambda: len(gateway.identities) > sessions)

    assert battle.tells_of(await battle.status()) == 0
