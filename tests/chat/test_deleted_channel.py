"""A game outlives its channel."""

from tests.chat import campaigners
from tests.chat.server import labels


async def test_a_game_whose_channel_is_deleted_is_brought_to_another_and_goes_on(battle):
    await battle.use(battle.first, "activate", unit="2", action="hold")
    old, battle.channel = battle.channel, battle.guild.create_text_channel("new")
    assert not labels(await battle.use(battle.first, "games"))
    battle.env.backend.delete_channel(old.id)
    await battle.env.settle()

    listing = await battle.use(battle.first, "games")
    stale = await battle.use(battle.second, "games")
    await battle.tap(battle.first, listing, "Bring Mill Crossing here")
    await battle.use(battle.first, "activate", unit="1", action="hold")

    assert "Its channel has been deleted." in listing.content
    assert "as its channel was deleted" in battle.posts[0].content
    assert battle.second.mention in battle.posts[0].content
    assert "1 Alpha holds" in battle.posts[-1].content
    assert "2 Bravo holds" in (await battle.use(battle.second, "battle log")).content
    assert "has been moved" in (await battle.tap(battle.second, stale, "Bring")).content


async def test_a_campaign_comes_with_its_battle_but_not_to_a_channel_in_use(server):
    await campaigners.begin(server)
    for member in (server.first, server.first, server.second):
        await campaigners.accept(server, member)
    old, server.channel = server.channel, server.guild.create_text_channel("new")
    server.env.backend.delete_channel(old.id)
    await server.use(server.onlooker, "battle new")

    refused = await server.tap(server.first, await server.use(server.first, "games"), "Bring")
    await server.use(server.onlooker, "battle concede", confirm=True)
    brought = await server.tap(server.first, await server.use(server.first, "games"), "Bring")

    assert "already has a battle" in refused.content
    assert brought.content == "The battle goes on here."
    assert "Your move" in labels(server.posts[-1])
    assert "no campaign" not in await campaigners.log_text(server, server.second)
