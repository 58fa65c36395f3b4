"""Exporting and importing a battle, and what a manager can undo, drop or erase."""

import json
from dataclasses import replace

import pytest

from bot.services.lobby import Opening
from bot.services.sitting import Caller
from bot.store import moving
from campaign import registry
from tests.chat.campaigners import accept, begin, story
from tests.referee.files import FILE


async def exported(server, member):
    reply = await server.use(member, "battle export")
    return {file.filename: await file.read() for file in reply.attachments}


@pytest.fixture
async def archive(battle):
    await battle.use(battle.first, "activate", unit="1", action="hold")
    await battle.use(battle.second, "battle concede", confirm=True)
    return await exported(battle, battle.onlooker)


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
async def test_a_finished_battle_is_moved_whole(server, archive, encoding):
    file = ("battle.json", archive["battle.json"].decode().encode(encoding))
    server.channel = server.guild.create_text_channel("museum")

    await server.use(server.onlooker, "battle import", file=file)

    assert server.over
    assert server.posts[-1].attachments
    assert await exported(server, server.first) == archive
    assert "every die checks out" in (await server.use(server.first, "battle verify")).content


async def test_a_running_battle_is_exported_only_as_its_exporter_knows_it(server):
    await server.begin("downed-courier")
    hidden = next(
        u.name for u in registry.shipped_scenarios()["downed-courier"].sides[1].units if u.hidden
    )

    files = [await exported(server, m) for m in (server.first, server.onlooker, server.second)]

    assert [list(some) for some in files] == [["battle.txt"]] * 3
    assert [hidden.encode() in some["battle.txt"] for some in files] == [False, False, True]
    file = ("battle.txt", files[0]["battle.txt"])
    assert "not a finished" in (await server.use(server.first, "battle import", file=file)).content


@pytest.mark.parametrize(
    ("spoil", "said"),
    [
        (lambda data: data.update(format=99), "newer Sitrep"),
        (lambda data: data["game"].update(outcome=None), "changed or damaged"),
        (lambda data: data["game"]["state"]["units"].pop(), "changed or damaged"),
        (lambda data: data["game"]["state"]["table"].update(width=1e6), "changed or damaged"),
        (lambda data: data["dice"]["dice"].extend(data["dice"]["dice"]), "changed or damaged"),
        (lambda data: data["game"].update(title="Mill\x02\nCrossing"), "changed or damaged"),
        (lambda data: data.clear(), "not a finished battle"),
    ],
)
async def test_a_spoiled_export_is_refused(server, archive, spoil, said):
    data, before = json.loads(archive["battle.json"]), await server.saved()
    spoil(data)

    reply = await server.use(
        server.first, "battle import", file=("b.json", json.dumps(data).encode())
    )

    assert said in reply.content
    assert await server.saved() == before


async def test_a_finished_battle_keeps_only_its_last_boards(server, archive):
    assert [bool(data) for data, _ in await server.saved()] == [False, False, False, True]


async def test_a_manager_rewinds_an_order_with_no_ones_consent(battle):
    await battle.use(battle.first, "pass")
    assert "manager" in (await battle.use(battle.first, "referee rewind")).content

    await battle.use(battle.manager, "referee rewind")

    assert "Undone" in battle.posts[-1].content
    assert battle.pinged()[-1] == [battle.first.id]
    assert "No order" in (await battle.use(battle.manager, "referee rewind")).content


@pytest.mark.parametrize("pace", ["live", "post"])
async def test_a_manager_skips_an_action_and_then_every_turn_to_the_end(server, pace):
    await server.begin(pace=pace)
    await server.use(server.first, "activate", unit="1", action="move", to="north 5")

    await server.use(server.manager, "referee skip", what="action")
    assert "is skipped" in story(server)
    for _ in range(6):
        await server.use(server.manager, "referee skip", what="turn")

    assert server.over


async def test_a_campaigns_abandoned_battle_begins_again(server):
    await begin(server)
    for member in (server.first, server.first, server.second):
        await accept(server, member)

    await server.tap(server.manager, await server.use(server.manager, "referee abandon"), "Abandon")

    assert story(server).count("It lasts 5 to 8 turns") == 2
    assert "Waiting on" in server.posts[-1].content


async def test_a_manager_erases_this_server_and_no_other(battle):
    abroad = Caller(1, 2, battle.first.id)
    game = registry.new_game(registry.find_scenario("mill"))
    await battle.services.lobby.open(abroad, game, Opening(None))
    await battle.services.library.upload(
        replace(abroad, guild=battle.guild.id), FILE.encode(), None
    )
    await battle.use(battle.first, "roll save", name="Alpha", unit="4d8")
    await battle.use(battle.first, "roll dice", expression="d6")
    assert "manager" in (await battle.use(battle.first, "referee erase")).content

    question = await battle.use(battle.manager, "referee erase")
    await battle.tap(battle.manager, question, "Erase everything")

    assert "1 game, 1 roll, 1 saved unit and 1 scenario" in question.content
    async with battle.db.reading() as db:
        assert not any((await moving.holdings(db, battle.guild.id)).values())
        for table in moving.OF_A_GAME:
            assert not await db.execute_fetchall(f"SELECT 1 FROM {table} WHERE game = 1")
    assert (await battle.services.reports.view(abroad)).title == "Mill Crossing"
