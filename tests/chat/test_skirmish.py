"""The quick game, which needs no file."""

from random import Random

from tests.chat.server import labels
from tests.chat.test_whole_games import MOST_ORDERS, tap_out_an_order

OWN = """# Canal Wardens
D10/D10
Anvil
1 × Team Leader w/Carbine
1 x Grenadier w/Thumper (Med. AP:2/AT:2(M)
2x riflemen w/ACR"""


async def paste(server, member, panel, text):
    form = await member.click(panel, label="Paste your own")
    await member.submit_modal(form, {"answer": text})
    return await server.use(member, "order"), form


async def test_one_side_pastes_a_force_and_the_other_picks_one_and_they_fight_it_out(server):
    await server.begin("skirmish", pace="post", theme="township", size=24, seed=7)
    panel, _ = await paste(server, server.first, await server.panel(server.first), OWN)
    assert "**Anvil**: 4 figures, D10/D10, with Thumper." in panel.content
    await server.restart()
    await server.tap(server.first, panel, "Confirm")
    assert "Canal Wardens" not in "".join(post.content for post in server.posts)

    panel = await server.choose(server.second, await server.panel(server.second), "Line Infantry")
    await server.tap(server.second, panel, "Confirm")
    for member in (server.first, server.second):
        await server.tap(member, await server.panel(member), "Confirm")
    random = Random(1)
    for _ in range(MOST_ORDERS):
        if not server.over:
            await tap_out_an_order(server, server.to_move(), random)

    story = "\n".join(post.content for post in server.posts)
    assert server.over
    for told in ("theme township, size 24, seed 7", "Blue fields **Canal Wardens**", "Red Anvil"):
        assert told in story


async def test_a_list_with_a_mistake_is_kept_to_be_mended(server):
    await server.begin("skirmish")
    wrong = OWN.replace("D10/D10", "D10/D11")

    panel, _ = await paste(server, server.first, await server.panel(server.first), wrong)
    assert "Line 2" in panel.content
    assert "Confirm" not in labels(panel)
    panel, form = await paste(server, server.first, panel, OWN)

    assert form.modal["components"][0]["component"]["value"] == wrong
    assert "Confirm" in labels(panel)


async def test_the_computer_brings_a_force_of_its_own(server):
    await server.use(server.first, "battle new", scenario="skirmish", computer=True)

    await server.use(server.first, "pass")

    assert any("Red fields" in post.content for post in server.posts)


async def test_a_table_is_not_asked_of_another_scenario(server):
    reply = await server.begin("mill-crossing", size=48)

    assert "are for a skirmish" in reply.content
