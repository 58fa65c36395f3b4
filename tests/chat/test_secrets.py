"""Two games that differ only in a secret look the same to everyone who may not know it."""

import hashlib
import re

import pytest

from tests.chat.server import menu, open_server

#: How the ambushers deploy, and what they then do in each End Phase that no one sees.
PLAIN = {
    "deploy": ["11.to=E12", "12.to=Wreck", "11.ambush=hold", "12.ambush=hold", "13.ambush=hold"],
    "orders": [],
}
SECRETS = {
    "positions": PLAIN | {"deploy": ["11.to=Ironwood", "12.to=Drying Shed", *PLAIN["deploy"][2:]]},
    "ambush orders": PLAIN
    | {"deploy": [*PLAIN["deploy"][:2], "11.ambush=close", *PLAIN["deploy"][3:]]},
    "unseen activations": PLAIN | {"orders": [("11", "hold"), ("13", "hold")]},
}
OPTIONS = ("first", "second", "third", "fourth", "fifth", "sixth")


async def seen(message):
    pictures = [
        (file.description, hashlib.sha256(await file.read()).hexdigest())
        for file in message.attachments
    ]
    controls = [row.to_dict() for row in message.components]
    return re.sub(r"<@\d+>", "@", message.content), controls, pictures


async def probe(server, member):
    """Yield everything that a curious player can get the bot to show."""
    asks = [
        ("board", {}),
        ("unit", {}),
        ("firstaid", {}),
        ("battle log", {}),
        ("battle status", {}),
        ("board", {"unit": "Machete"}),
        ("unit", {"unit": "12"}),
        ("fire", {"unit": "1", "target": "Sickle"}),
        ("activate", {"unit": "1", "action": "charge"}),
        ("board", {"unit": "1"}),
    ]
    for command, options in asks:
        yield await seen(await server.use(member, command, **options))
    yield await server.suggestions(member, "unit", "unit")
    for option in ("action", "to", "target"):
        yield await server.suggestions(member, "activate", option, unit="2")
    for square in ("E12", "X14", "X15", "W10"):
        yield await server.suggestions(member, "activate", "to", square, unit="3")
    panel = await server.panel(member)
    yield await seen(panel)
    while menu(panel):
        panel = await server.choose(member, panel, menu(panel).options[0].label)
        yield await seen(panel)


async def transcript(path, secret):
    told = []
    async with open_server(path) as server:
        rescuers, ambushers = server.first, server.second
        await server.begin("downed-courier")
        await server.use(ambushers, "order", **dict(zip(OPTIONS, secret["deploy"], strict=False)))
        await server.use(rescuers, "order", first="ok")
        for place in ("Saplings", "Paddy"):
            told += [item async for item in probe(server, rescuers)]
            await server.use(rescuers, "activate", unit="1", to=place)
            await server.use(rescuers, "activate", unit="3", to="E 2")
            await server.use(rescuers, "pass")
            for unit, action in secret["orders"]:
                await server.use(ambushers, "activate", unit=unit, action=action)
            told += [item async for item in probe(server, server.onlooker)]
            told.append(await seen(await server.use(rescuers, "order")))
            await server.use(ambushers, "pass")
        own = await seen(await server.use(ambushers, "battle log")), await server.saved()
        assert "Turn 3" in server.posts[-1].content
        told += [await seen(post) for post in server.posts]
        told += [[user == rescuers.id for user in users] for users in server.pinged()]
        told += [request["nonce"] for request in server.sent()]
    return told, own


@pytest.mark.parametrize("secret", SECRETS)
async def test_a_secret_changes_nothing_that_the_other_side_or_the_public_sees(tmp_path, secret):
    told, truth = await transcript(tmp_path / "plain.db", PLAIN)
    told_otherwise, other_truth = await transcript(tmp_path / "other.db", SECRETS[secret])

    assert truth != other_truth
    assert told == told_otherwise


async def test_each_side_sees_its_own_hidden_units_and_the_end_shows_everything(server):
    await server.begin("downed-courier")
    await server.use(server.second, "order", first="ok")
    await server.use(server.first, "order", first="ok")
    await server.use(server.first, "activate", unit="pathfinders", to="N 2")

    async def knows(member, command):
        return "Pathfinders" in (await server.use(member, command)).content

    for command in ("unit", "battle log"):
        assert await knows(server.first, command)
        assert not await knows(server.second, command)
        assert not await knows(server.onlooker, command)
    await server.use(server.first, "battle concede", confirm=True)
    assert await knows(server.onlooker, "battle log")
