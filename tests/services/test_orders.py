"""Orders that arrive together, and what is saved with each."""

import asyncio
from dataclasses import replace
from pathlib import Path

import pytest

from bot.services.lobby import Opening
from bot.services.panel import fingerprint
from bot.services.sitting import Caller
from bot.store import outbox
from campaign import Refused, new_game, parse_scenario, shipped_scenarios
from campaign.dice.stream import die
from campaign.systems import tomorrows_war
from tests.services.conftest import SEED

FIRST, SECOND = Caller(1, 10, 100), Caller(1, 10, 200)


async def begin(services, scenario="mill-crossing"):
    """Begin a battle, and return who is to move."""
    await services.lobby.open(
        FIRST, new_game(shipped_scenarios()[scenario]), Opening(SECOND.user, pace="live")
    )
    return (FIRST, SECOND)[(await services.reports.view(FIRST)).waiting_on[0]]


async def rows(services, query):
    async with services.db.reading() as db:
        return await db.execute_fetchall(query)


async def test_two_clicks_at_once_carry_out_one_order(services):
    who = await begin(services)
    panel = await services.orders.shortcut(who, "pass", {}, at_once=False)
    click = (who, panel.view.decision.id, fingerprint(panel.page))

    replies = await asyncio.gather(*(services.orders.confirm(*click) for _ in range(2)))

    assert sorted("already been made" in reply.notice for reply in replies) == [False, True]
    assert await rows(services, "SELECT revision FROM games") == [(2,)]


async def test_two_sides_that_answer_at_once_are_both_heard(services):
    file = Path(tomorrows_war.__file__).parent / "scenarios" / "tin-hollow.toml"
    together = file.read_bytes().replace(b'deploys_first = "Garrison"', b"")
    await services.lobby.open(FIRST, new_game(parse_scenario(together)), Opening(SECOND.user))

    replies = await asyncio.gather(
        *(services.orders.in_sequence(w, ["ok"]) for w in (FIRST, SECOND))
    )

    assert not any(reply.notice for reply in replies)
    assert (await services.reports.view(FIRST)).turn == 1


async def test_an_order_whose_post_cannot_be_saved_is_not_saved_either(services, monkeypatch):
    who = await begin(services)
    tables = ("games", "snapshots", "events", "draws", "outbox")
    before = [await rows(services, f"SELECT * FROM {table}") for table in tables]

    async def full_disk(*_, **__):
        raise OSError("No space left")

    monkeypatch.setattr(outbox, "add", full_disk)
    with pytest.raises(OSError, match="No space"):
        await services.orders.shortcut(who, "pass", {}, at_once=True)

    assert [await rows(services, f"SELECT * FROM {table}") for table in tables] == before


async def test_every_die_is_recorded_and_follows_from_the_seed(services):
    await begin(services)
    while waiting := (await services.reports.view(FIRST)).waiting_on:
        await services.orders.shortcut((FIRST, SECOND)[waiting[0]], "pass", {}, at_once=True)

    draws = await rows(services, "SELECT stream, number, sides, value FROM draws ORDER BY number")

    assert [number for _, number, _, _ in draws] == list(range(len(draws)))
    assert len(draws) >= 12
    assert all(die(SEED, stream, n, sides) == value for stream, n, sides, value in draws)


async def test_looking_and_drafting_roll_no_dice(services):
    who = await begin(services)
    before = await rows(services, "SELECT counters, revision FROM games")

    await services.orders.in_sequence(who, [])
    await services.orders.suggest(who, "activate", {}, "unit", "")
    await services.reports.board(who)

    assert await rows(services, "SELECT counters, revision FROM games") == before


async def test_a_button_of_one_channel_does_nothing_in_another(services):
    who = await begin(services)

    with pytest.raises(Refused, match="no battle in this channel"):
        await services.orders.panel(replace(who, channel=11, game=1))


async def test_the_other_sides_decision_cannot_be_answered_with_its_id(services):
    who = await begin(services)
    panel = await services.orders.shortcut(who, "pass", {}, at_once=False)
    rival = SECOND if who is FIRST else FIRST

    reply = await services.orders.confirm(rival, panel.view.decision.id, fingerprint(panel.page))

    assert reply.page is None
    assert await rows(services, "SELECT revision FROM games") == [(1,)]
