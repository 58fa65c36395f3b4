"""What a newcomer meets: one command, a few taps, and hints."""

import pytest

from bot.chat import markup
from tests.chat.server import labels, menu


def hints(post):
    return [line for line in post.content.splitlines() if line.startswith("-# Hint: ")]


async def test_one_command_begins_a_battle_and_five_taps_move_and_fire(server):
    await server.use(server.first, "battle new", computer=True)
    assert server.posts[0].content.startswith("**Mill Crossing**")

    panel = await server.panel(server.first)
    panel = await server.choose(server.first, panel, "3 Charlie")
    panel = await server.choose(server.first, panel, "Move, then fire")
    panel = await server.choose(server.first, panel, "Gallows Hill")
    panel = await server.choose(server.first, panel, menu(panel).options[0].label)
    await server.tap(server.first, panel, "Confirm")

    told = "\n".join(post.content for post in server.posts[2:])
    assert "3 Charlie moves" in told
    assert "3 Charlie fires at" in told


async def test_an_invitation_that_no_one_takes_up_can_be_played_against_the_computer(server):
    await server.use(server.first, "battle new")
    invitation = server.posts[-1]

    refused = await server.tap(server.second, invitation, "Play the computer")
    await server.tap(server.first, invitation, "Play the computer")
    again = await server.tap(server.first, invitation, "Play the computer")

    assert "Tap Join" in refused.content
    assert "**Border Guard**: the computer" in server.posts[1].content
    assert "Your move" in labels(server.posts[-1])
    assert "Both sides have a player" in again.content


@pytest.mark.parametrize(("terms", "pace"), [({}, "live"), ({"pace": "post"}, "post")])
async def test_the_computer_takes_up_an_invitation_live_unless_a_pace_was_named(
    server, terms, pace
):
    await server.use(server.first, "battle new", **terms)
    await server.restart()

    await server.tap(server.first, server.posts[0], "Play the computer")

    assert "Pace: **post**" in server.posts[0].content
    assert f"Pace: **{pace}**" in server.posts[1].content


async def test_the_panel_goes_on_naming_the_last_unit_that_is_left(battle):
    for unit in "12":
        await battle.use(battle.first, "activate", unit=unit, action="overwatch")

    panel = await battle.choose(battle.first, await battle.panel(battle.first), "3 Charlie")
    panel = await battle.choose(battle.first, panel, "Move")

    assert "3 Charlie › Move" in panel.content


async def test_hints_come_in_small_print_once_each_across_a_restart_and_are_not_logged(battle):
    assert ["/rule initiative" in hint for hint in hints(battle.posts[-1])] == [True, False]

    await battle.use(battle.first, "activate", unit="1", action="overwatch")
    first = battle.posts[-1]
    await battle.restart()
    await battle.use(battle.first, "activate", unit="2", action="overwatch")

    assert first.content.splitlines()[1:3] == ["1 Alpha goes on Overwatch.", *hints(first)]
    assert "2 Bravo goes on Overwatch." in battle.posts[-1].content
    assert not hints(battle.posts[-1])
    assert "Hint" not in (await battle.use(battle.first, "battle log")).content
    assert all(markup.size(post.content) <= markup.MESSAGE for post in battle.posts)
