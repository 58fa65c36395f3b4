"""A campaign whose battles are fought on a real table, with no board."""

import asyncio
import json
import re

import pytest

from bot.chat.message import Control
from bot.services.sitting import Caller
from tests.chat.campaigners import (
    accept,
    begin,
    change,
    exported,
    go_to_the_table,
    log_text,
    open_the_form,
    story,
)
from tests.chat.server import forward_button, labels, menu


@pytest.fixture
async def table(server):
    """Both platoons have given their orders for a game on a real table."""
    await begin(server)
    await go_to_the_table(server, server.first, server.second)
    return server


def momentum(form):
    return int(re.search(r"Momentum unspent: (\d+)", form.content)[1])


async def with_a_casualty(server, member, form, fate):
    """Put down the first man of Blue Platoon as a casualty. Return the form, and his name."""
    choices = await server.tap(member, form, "Blue Platoon casualties")
    name = menu(choices).options[0].label
    form = await server.choose(member, choices, name)
    return await change(server, member, form, name, fate), name


async def history(server):
    return json.loads((await exported(server))["campaign.json"])["campaign"]["history"]


async def test_a_turn_is_recorded_from_a_real_table_with_no_board(table):
    first, second = table.first, table.second
    sheet = await table.use(first, "campaign next")
    form = await open_the_form(table, first)
    form, name = await with_a_casualty(table, first, form, "Killed")
    await table.restart()
    form = await table.use(first, "campaign record")
    form = await change(table, first, form, "Red Platoon mission", "Failed")

    points = 15 - 2 + momentum(form)
    assert f"**Blue Platoon**: {points} points (mission achieved: 15; 1 killed: -2;" in form.content
    await table.tap(first, form, "Confirm")
    assert await history(table) == []
    check = await table.use(second, "campaign record")
    await table.tap(second, check, "Confirm")

    assert "Your secret mission" in sheet.content
    assert forward_button(sheet).label == "We have played it"
    assert name in sheet.content
    assert f"Killed: {name}." in check.content
    assert f"{name} was killed in action." in story(table)
    assert f"Victory Points: **{points}**" in await log_text(table, first)
    assert name in await log_text(table, table.onlooker, page="fallen")
    assert not any(post.attachments for post in table.posts)


async def test_the_same_assets_can_be_bought_for_a_real_table_as_for_the_board(server):
    async def on_offer():
        panel = await server.tap(
            server.first, await server.use(server.first, "campaign next"), "Buy"
        )
        return [option.label for option in menu(panel).options]

    await begin(server)
    await accept(server, server.first)
    for_the_board = await on_offer()
    edit = await server.use(server.first, "campaign edit", what="where")
    await server.tap(server.first, edit, "Confirm")

    assert {"Echo", "Light mortars"} <= set(for_the_board)
    assert await on_offer() == for_the_board


async def test_a_result_is_applied_once_however_often_it_is_clicked(table):
    await table.tap(table.first, await open_the_form(table, table.first), "Confirm")
    panel = await table.use(table.second, "campaign record")
    confirm = Control.parse(forward_button(panel).custom_id)
    who = Caller(table.guild.id, table.channel.id, table.second.id, confirm.game)

    await asyncio.gather(*(table.services.orders.confirm(who, *confirm.args) for _ in range(3)))
    late = await table.tap(table.second, panel, "Confirm")

    assert len(await history(table)) == 1
    assert "already been made" in late.content
    assert story(table).count("Campaign Victory Points") == 1


async def test_no_one_confirms_their_own_record(table):
    await table.tap(table.first, await open_the_form(table, table.first), "Confirm")

    assert "Confirm" not in labels(await table.use(table.first, "campaign record"))
    assert "not your move" in (await table.use(table.first, "pass")).content
    assert table.pinged()[-1] == [table.second.id]


async def test_a_disputed_record_comes_back_with_its_answers(table):
    form, name = await with_a_casualty(
        table, table.first, await open_the_form(table, table.first), "Captured"
    )
    await table.tap(table.first, form, "Confirm")

    check = await table.use(table.second, "campaign record")
    check = await change(table, table.second, check, "The record", "It is wrong")
    again = await table.tap(table.second, check, "Confirm")

    assert f"{name}: Captured" in labels(again)
    assert await history(table) == []


async def test_revising_the_casualties_shows_those_already_chosen(table):
    form, name = await with_a_casualty(
        table, table.first, await open_the_form(table, table.first), "Killed"
    )

    choices = await table.tap(table.first, form, "Blue Platoon casualties")

    assert [option.label for option in menu(choices).options if option.default] == [name]


async def test_real_dice_decide_what_follows(table):
    first = table.first
    form = await change(table, first, await open_the_form(table, first), "Dice", "Our own")
    await table.tap(first, form, "Confirm")
    panel = await accept(table, table.second)

    while menu(panel):
        assert "roll D10" in panel.content
        panel = await table.choose(table.second, panel, "6")
    await table.tap(table.second, panel, "Confirm")

    assert story(table).count("gains Firepower 1 (D10: 6)") == 8
    assert "rolled by hand" in story(table)


async def test_a_correction_keeps_the_dice_and_is_logged(table):
    first = table.first
    form, _ = await with_a_casualty(
        table, first, await open_the_form(table, first), "Serious, evac"
    )
    await table.tap(first, form, "Confirm")
    await accept(table, table.second)
    [before] = await history(table)

    form = await table.tap(
        first, await table.use(first, "campaign edit", what="last result"), "Confirm"
    )
    await table.tap(
        first, await change(table, first, form, "Blue Platoon mission", "Failed"), "Confirm"
    )
    await accept(table, table.second)

    [after] = await history(table)
    assert after["rolls"] == before["rolls"]
    assert after["sides"][0]["aftermath"] == before["sides"][0]["aftermath"]
    assert (
        sum(after["sides"][0]["items"].values()) == sum(before["sides"][0]["items"].values()) - 15
    )
    assert "is corrected" in await log_text(table, first, turn="1")


async def test_an_organiser_keeps_the_books_for_both_sides(server):
    await begin(server, organiser=True, turns=1)
    await go_to_the_table(server, server.first, server.first)
    sheets = [await log_text(server, server.first, page="orders", side=s) for s in ("blue", "red")]
    await server.use(server.first, "campaign edit", side="red", team="anvil", name="Hammer")

    for _ in ("played", "recorded", "confirmed", "closed"):
        await accept(server, server.first)

    assert "Alpha" in sheets[0]
    assert "Anvil" in sheets[1]
    assert "Hammer" in await log_text(server, server.first, side="red")
    assert server.posts[-1].content.startswith("Campaign over")


async def test_missions_stay_secret_until_the_game_is_said_to_be_over(table):
    mission = re.search(
        r"mission is \*\*(.+?)\*\*", (await table.use(table.first, "campaign next")).content
    )[1]
    others = [
        story(table),
        *[file.decode() for file in (await exported(table, table.second)).values()],
        await log_text(table, table.second, side="blue"),
        await log_text(table, table.onlooker, page="orders"),
    ]

    assert not any(mission in text for text in others)
    assert "Alpha" not in await log_text(table, table.second, page="orders", side="blue")
    await open_the_form(table, table.second)
    assert f"The mission of Blue Platoon was {mission}." in story(table)


async def test_record_says_when_there_is_nothing_to_record(server):
    await begin(server)

    assert "On our table" in (await server.use(server.first, "campaign record")).content
