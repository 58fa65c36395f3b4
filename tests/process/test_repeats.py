"""The one window in which a post can repeat: after Discord takes it, and before that is saved."""

from tests.process.battles import Battle


async def test_a_post_cut_off_by_a_kill_repeats_only_if_its_nonce_is_forgotten(harness):
    discord = harness.discord
    await harness.start()
    soon, late = await Battle.begin(harness), await Battle.begin(harness)
    for battle in (soon, late):
        discord.fail(
            "post",
            how="hang",
            after_effect=True,
            only_if=lambda r: r.body["nonce"].endswith("-3"),
            channel=battle.channel,
        )
        await battle.hold(0)
        await battle.hold(1)
        await battle.hears(1)

    await harness.kill()
    discord.mend()
    discord.expire_nonces(late.channel)
    await harness.start()
    await soon.hears(2)
    await late.hears(3)

    assert soon.told == [0, 1]
    assert late.told == [0, 0, 1]
    assert late.posts[0].content == late.posts[1].content
