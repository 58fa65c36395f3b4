"""A server's own scenarios."""

import pytest

from bot.services.library import MOST_SCENARIOS
from bot.services.sitting import Caller
from tests.chat.server import labels
from tests.referee.files import FILE, edited

CROSSROADS = ("mine.toml", FILE.encode())


async def upload(server, member=None, file=CROSSROADS, **options):
    return await server.use(member or server.first, "scenario upload", file=file, **options)


async def listing(server):
    return (await server.use(server.onlooker, "scenario list")).content


async def test_an_upload_is_previewed_listed_shown_downloaded_and_played(server):
    saved = ("mine.toml", FILE.replace("\n", "\r\n").encode("utf-16"))
    reply = await upload(server, file=saved)
    await server.restart()

    shown = await server.use(server.second, "scenario show", name="Crossroad")
    [file] = (await server.use(server.first, "scenario download", name="crossroads")).attachments
    offered = await server.suggestions(server.second, "battle new", "scenario", "cross")
    sides = await server.suggestions(server.second, "battle new", "side", scenario="crossroads")
    await server.begin("crossroads")

    assert "Saved as **crossroads**" in reply.content
    assert all("1 Alpha" in m.content and m.attachments for m in (reply, shown))
    assert f"**crossroads** · Crossroads · {server.first.mention}" in await listing(server)
    assert (file.filename, await file.read()) == ("crossroads.toml", saved[1])
    assert ("crossroads" in offered.values(), list(sides)) == (True, ["Blue", "Red"])
    assert server.posts[0].content.startswith("**Crossroads**")


async def test_hiding_places_are_told_to_no_one_but_the_author(server):
    hidden = edited({'at = "F5"': 'at = "F5"\nhidden = true'})
    reply = await upload(server, file=("mine.toml", hidden))

    shown = await server.use(server.second, "scenario show", name="crossroads")
    asked = await server.use(server.manager, "scenario download", name="crossroads")

    assert "The hiding place of Pickets is always the same" in reply.content
    assert "Pickets" not in shown.content
    assert ("may hold secrets" in asked.content, asked.attachments) == (True, [])


async def test_a_running_battle_keeps_its_own_copy(server):
    await upload(server)
    await server.begin("crossroads")
    await upload(server, file=("new.toml", edited({"Alpha": "Omega"})))
    deleted = await server.use(server.first, "scenario delete", name="crossroads")
    await server.restart()

    units = await server.use(server.first, "unit")

    assert b"Omega" in await deleted.attachments[0].read()
    assert "crossroads" not in await listing(server)
    assert "Alpha" in units.content


async def test_a_file_is_played_at_once_without_being_kept(server):
    await server.use(server.first, "battle new", file=CROSSROADS, opponent=server.second)

    assert "Your move" in labels(server.posts[-1])
    assert "crossroads" not in await listing(server)


async def test_every_problem_is_reported_at_once_and_nothing_is_kept(server):
    faults = {"turns": "trns", '"Q18"': '"Z99"', 'initiative = "Blue"': 'initiative = "Blu"'}

    reply = await upload(server, file=("bad.toml", edited(faults)))

    for said in ("Did you mean turns?", "Did you mean Blue?", "“Alpha”"):
        assert said in reply.content
    assert "crossroads" not in await listing(server)


@pytest.mark.parametrize("command", ["scenario upload", "battle new"])
async def test_a_file_over_the_limit_is_refused(server, command):
    reply = await server.use(server.first, command, file=("big.toml", b"#" * 1_000_001))

    assert "over 1 MB" in reply.content


async def test_only_its_uploader_or_a_manager_changes_a_scenario(server):
    await upload(server)

    refusals = [
        await upload(server, server.second),
        await server.use(server.second, "scenario delete", name="crossroads"),
    ]
    assert all("whoever uploaded" in refusal.content for refusal in refusals)
    assert (
        "whole name" in (await server.use(server.first, "scenario delete", name="crossr")).content
    )
    assert "Replaced" in (await upload(server, server.manager)).content
    assert (
        "Deleted" in (await server.use(server.first, "scenario delete", name="crossroads")).content
    )


async def test_a_shipped_scenario_is_a_starting_point_but_keeps_its_name(server):
    [file] = (await server.use(server.first, "scenario download", name="mill")).attachments
    copy = (file.filename, await file.read())

    assert "another name" in (await upload(server, file=copy)).content
    assert "**my-mill**" in (await upload(server, file=copy, name="My Mill!")).content
    assert (
        "comes with"
        in (await server.use(server.manager, "scenario delete", name="mill-crossing")).content
    )


async def test_a_library_is_its_servers_alone_and_has_a_limit(server):
    who = Caller(server.guild.id, server.channel.id, server.first.id)
    for number in range(MOST_SCENARIOS):
        await server.services.library.upload(who, CROSSROADS[1], f"take {number}")
    elsewhere = await server.services.library.entries(Caller(1, 2, server.first.id))

    page = await server.use(server.first, "scenario list")

    assert "200 scenarios" in (await upload(server)).content
    assert "Replaced" in (await upload(server, name="take 7")).content
    assert not any(entry.user for entry in elsewhere)
    assert "take-1" in (await server.tap(server.first, page, "Page 2 of")).content


async def test_with_nothing_named_the_scenario_is_the_one_to_learn_on(server):
    await server.use(server.first, "battle new", computer=True)

    assert server.posts[0].content.startswith("**Mill Crossing**")
