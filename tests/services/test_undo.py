"""Taking back a planned order while both sides are planning."""

import pytest

from bot.services.lobby import Opening
from bot.services.sitting import Caller
from bot.store import games, outbox, proposals, revisions
from campaign import Refused, new_game, shipped_scenarios
from campaign.referee.menu import by_default

FIRST, SECOND = Caller(1, 10, 100), Caller(1, 10, 200)


@pytest.fixture
async def planning(services):
    game = new_game(shipped_scenarios()["signal-hill"])
    await services.lobby.open(FIRST, game, Opening(SECOND.user))
    await services.orders.in_sequence(SECOND, ["ok"])  # Its minefield.
    return services


async def plan(services, who):
    """Give the next unit its usual order, and return its name."""
    panel = await services.orders.panel(who)
    unit = panel.page.field.options[0]
    order = panel.asked.page({"unit": unit.key}, choose=by_default).draft
    await services.orders.shortcut(who, "activate", order, at_once=True)
    return unit.label


async def planned(services, who):
    return (await services.orders.panel(who)).asked.prompt


async def posts(services):
    async with services.db.reading() as db:
        return await outbox.owed(db, FIRST.channel)


async def test_it_is_as_free_and_as_silent_when_the_other_side_has_planned_since(planning):
    await plan(planning, FIRST)
    alone = await planning.agreements.undo(FIRST)
    mine, theirs = await plan(planning, FIRST), await plan(planning, SECOND)
    before, their_panel = await posts(planning), await planning.orders.panel(SECOND)

    assert await planning.agreements.undo(FIRST) == alone

    assert mine not in await planned(planning, FIRST)
    assert theirs in await planned(planning, SECOND)
    assert (await planning.orders.panel(SECOND)).asked.id == their_panel.asked.id
    assert await posts(planning) == before


async def test_each_side_can_go_on_back_through_its_own_orders(planning):
    orders = [(who, await plan(planning, who)) for who in (FIRST, SECOND, FIRST, SECOND)]

    for who, unit in (orders[2], orders[3], orders[0], orders[1]):
        assert unit in await planned(planning, who)
        await planning.agreements.undo(who)
        assert unit not in await planned(planning, who)

    with pytest.raises(Refused, match="no order to take back"):
        await planning.agreements.undo(FIRST)


async def test_the_other_sides_seal_stands_and_cannot_itself_be_freely_undone(planning):
    await plan(planning, FIRST)
    await planning.orders.shortcut(SECOND, "pass", {}, at_once=True)

    await planning.agreements.undo(FIRST)

    panel = await planning.orders.panel(FIRST)
    assert panel.view.waiting_on == (0,)
    assert "seal" in [event.kind for event in (await planning.orders.panel(SECOND)).news]
    assert "consent" in await planning.agreements.undo(SECOND)


async def test_what_an_agreed_undo_took_back_stays_gone_after_a_free_one(planning):
    await plan(planning, FIRST)
    await planning.orders.shortcut(FIRST, "pass", {}, at_once=True)
    await plan(planning, SECOND)
    assert "consent" in await planning.agreements.undo(FIRST)
    async with planning.db.reading() as db:
        game = await games.in_channel(db, FIRST.channel, "battle")
        request = await proposals.pending(db, game.id)
    await planning.agreements.answer(SECOND, request.post, agrees=True)

    await planning.agreements.undo(FIRST)

    async with planning.db.reading() as db:
        line = await revisions.line_of_play(db, game.id)
    assert [cause.side for _, cause in line] == [1]  # The minefield.
