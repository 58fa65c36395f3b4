"""Reading, editing, exporting and importing a campaign in Discord."""

import json

import pytest

from tests.chat.campaigners import (
    accept,
    begin,
    change,
    exported,
    go_to_the_table,
    log_text,
    story,
)
from tests.chat.server import labels, menu


@pytest.fixture
async def veterans(server):
    """An insurgency campaign, one turn in."""
    await begin(server, "insurgency", name="Dust and Ashes", setting="The *red* hills")
    await go_to_the_table(server, server.first)
    for member in (server.first, server.first, server.second):
        await accept(server, member)
    return server


async def pick(server, message, place, label):
    """Choose from one of a log's two menus."""
    chosen = message.components[place].children[0]
    value = next(option.value for option in chosen.options if option.label.startswith(label))
    await server.first.select(message, [value], custom_id=chosen.custom_id)
    return next(m for m in server.channel.history(viewer=server.first) if m.id == message.id)


async def test_every_page_of_the_log_is_a_picture_and_text(veterans):
    message = await veterans.tap(veterans.first, veterans.posts[-1], "Logs")
    titles = {
        "Service record": "Service Record",
        "The fallen": "Roll of the Fallen",
        "History": "Turn 1",
        "Score": "Campaign Victory Points",
        "Force log": "Regular Platoon Log",
    }

    for page, title in titles.items():
        message = await pick(veterans, message, 0, page)
        assert message.attachments[0].description.startswith(title)
        message = await veterans.tap(veterans.first, message, "As text")
        assert message.content.startswith(f"**{title}**")
        assert not message.attachments
        message = await veterans.tap(veterans.first, message, "As a picture")
    assert "Insurgency Log" in (await pick(veterans, message, 1, "The Resistance")).content


async def test_every_soldier_has_a_record_that_a_menu_reaches(veterans):
    message = await veterans.use(veterans.first, "campaign log", page="soldier")
    first = message.components[1].children[0].options

    more = (await veterans.tap(veterans.first, message, "More")).components[1].children[0].options

    assert len({option.label for option in (*first, *more)}) == 30
    surname = more[-1].label.split()[-1]
    assert (
        more[-1].value
        in (await veterans.suggestions(veterans.first, "campaign log", "soldier", surname)).values()
    )
    assert "Joined Foxtrot" in await log_text(veterans, veterans.onlooker, soldier=surname.lower())


async def test_players_words_stay_text(veterans):
    await veterans.use(veterans.first, "campaign edit", team="alpha", name="=@everyone **x**")

    assert r"The \*red\* hills" in await log_text(veterans, veterans.first)
    assert "=@\u200beveryone \\*\\*x\\*\\*" in veterans.posts[-1].content
    assert b"'=@everyone" in (await exported(veterans))["roster.csv"]


async def test_a_soldier_is_edited_by_taps_and_the_edit_is_posted(veterans):
    first = veterans.first
    panel = await veterans.tap(first, await veterans.use(first, "campaign next"), "Edit")
    panel = await veterans.choose(first, await veterans.choose(first, panel, "A soldier"), "Lt")
    panel = await veterans.type_in(first, await veterans.tap(first, panel, "Name"), "Capt Ode")
    panel = await change(veterans, first, panel, "Troop Quality", "D10")

    await veterans.tap(first, panel, "Confirm")

    assert "name now Capt Ode; Troop Quality now D10" in veterans.posts[-1].content
    assert "Capt Ode (D10/D10)" in await log_text(veterans, first)


async def test_no_one_edits_a_side_that_is_not_theirs(veterans):
    before = await veterans.saved()
    edit = await veterans.use(veterans.first, "campaign edit", team="alpha")

    replies = [
        await veterans.use(veterans.second, "campaign edit", side="first", team="alpha", name="X"),
        await veterans.use(veterans.onlooker, "campaign edit", team="alpha", name="X"),
    ]

    assert "Confirm" in labels(edit)
    assert "You do not play First Platoon" in replies[0].content
    assert "not playing" in replies[1].content
    assert await veterans.saved() == before


async def test_an_export_is_imported_whole_in_another_channel(veterans):
    files = await exported(veterans)
    before = await log_text(veterans, veterans.first)
    veterans.channel = veterans.guild.create_text_channel("elsewhere")

    file = ("campaign.json", files["campaign.json"])
    await veterans.use(veterans.second, "campaign import", file=file, organiser=True)

    assert await exported(veterans, veterans.second) == files
    assert await log_text(veterans, veterans.second) == before
    assert "Turn 2 can begin" in (await veterans.use(veterans.second, "campaign next")).content


async def test_an_import_never_replaces_a_running_campaign(veterans):
    file = ("campaign.json", (await exported(veterans))["campaign.json"])

    reply = await veterans.use(veterans.first, "campaign import", file=file)

    assert "already has a campaign" in reply.content


async def test_a_roster_from_a_spreadsheet_fights_the_next_battle(server):
    await begin(server, computer=True)
    rows = ["Our lads;;", "", "NAME;Team;role", "Sgt Müller;Rouge;squad leader", "Pvt Béa;Rouge;"]
    file = ("lads.csv", "\r\n".join(rows).encode("cp1252"))

    await server.use(server.first, "campaign import", file=file)
    await accept(server, server.first)
    await accept(server, server.first)

    assert "**Edited** by Blue Platoon" in story(server)
    assert (
        "Sgt Müller, squad leader" in (await server.use(server.first, "unit", unit="rouge")).content
    )


async def test_an_ambiguous_roster_names_its_row_and_changes_nothing(veterans):
    before = await veterans.saved()
    file = ("lads.csv", b"Name,Team\nAmes,One\nBoyd,One\names,Two\n")

    reply = await veterans.use(veterans.first, "campaign import", file=file)

    assert "row 4" in reply.content.lower()
    assert await veterans.saved() == before


async def test_a_damaged_export_is_refused(server):
    await begin(server)
    archive = json.loads((await exported(server))["campaign.json"])
    archive["campaign"]["score"] = [99, 0]
    server.channel = server.guild.create_text_channel("elsewhere")

    file = ("campaign.json", json.dumps(archive).encode())
    reply = await server.use(server.first, "campaign import", file=file, organiser=True)

    assert "99 points" in reply.content
    assert not server.posts


async def test_a_board_is_not_offered_between_battles(veterans):
    assert "/campaign next" in (await veterans.use(veterans.first, "board")).content
    assert menu(await veterans.use(veterans.first, "stance")) is None
