"""What goes into one post, and how it is headed."""

from dataclasses import replace
from unittest.mock import patch

import pytest

from bot.chat import markup
from bot.chat.posts import post_message
from bot.services import narration
from bot.services.lobby import Opening
from bot.services.sitting import Caller
from bot.store.games import COMPUTER
from campaign import new_game, shipped_scenarios
from campaign.referee.event import Event
from campaign.text import plain

PLAYER = Caller(1, 10, 100)
#: It ends in sight of the enemy, who is asked for a reaction.
MOVE = {"unit": "3", "action": "move", "to": "Gallows Hill"}


async def by_default(sitting, decision):
    return decision.default


@pytest.fixture
async def solo(services):
    """The player has the initiative at Mill Crossing, against a computer that takes defaults."""
    terms = {"initiative": "Rangers", "hints": False}
    scenario = shipped_scenarios()["mill-crossing"].model_copy(update=terms)
    with patch.object(services.computer, "_think", by_default):
        await services.lobby.open(PLAYER, new_game(scenario), Opening(COMPUTER))
        await delivered(services)
        yield services


async def delivered(services):
    posts = []
    while post := await services.posts.next_for(PLAYER.channel):
        await services.posts.sent(post)
        posts.append(post)
    return posts


def event(heading, text, **more):
    return Event(kind="move", audience="all", heading=heading, text=text, brief=text, **more)


async def test_an_order_and_the_computers_reply_are_one_post_which_waits_for_it(solo):
    with patch.object(solo.computer, "play"):
        await solo.orders.shortcut(PLAYER, "activate", MOVE, at_once=True)
    assert not await delivered(solo)

    with patch.object(solo.computer, "_think", return_value={"unit": "none"}):
        await solo.computer.play(PLAYER)
    again, [post] = await solo.posts.next_for(PLAYER.channel), await delivered(solo)

    assert [event.kind for event in post.events][:2] == ["action", "no-reaction"]
    assert len(post.numbers) == 2
    assert post.view.waiting_on == (0,)
    assert again.nonce == post.nonce


async def test_an_order_is_posted_all_the_same_if_the_computer_is_stuck(solo):
    with patch.object(solo.computer, "_think", side_effect=RuntimeError):
        await solo.orders.shortcut(PLAYER, "activate", MOVE, at_once=True)
        await solo.computer.play(PLAYER)

    report, note = await delivered(solo)

    assert report.events[0].kind == "action"
    assert "could not make its move" in note.entry.text


async def test_by_post_the_computers_seal_comes_with_the_result_and_its_arrows(services):
    with patch.object(services.computer, "_think", by_default):
        game = new_game(shipped_scenarios()["signal-hill"])
        await services.lobby.open(PLAYER, game, Opening(COMPUTER, pace="post"))
        await services.computer.play(PLAYER)
        await services.orders.in_sequence(PLAYER, ["1", "move", "N 2"])
        await delivered(services)
        await services.orders.shortcut(PLAYER, "pass", {}, at_once=True)

    [post] = await delivered(services)
    assert post.events[-1].kind == "seal"
    assert post.view.waiting_on == (0,)
    assert post.scene().arrows


async def test_hints_outlast_the_summary_and_the_cutting_of_a_long_post(solo):
    events = [event("Turn 1", f"Line {n} " + "x" * 90) for n in range(40)]
    events[20] = event("Turn 1", "Halfway.", hints=("Mind the gap.",))

    content = post_message(replace(await solo.posts.status(PLAYER), events=events)).content

    assert markup.size(content) <= markup.MESSAGE
    assert content.splitlines()[-2] == "-# Hint: Mind the gap."


def test_a_summary_keeps_the_dice_that_a_hint_explains():
    shot = event("Turn 1", "Dice: 6 5").model_copy(update={"brief": "A hit."})
    hinted = shot.model_copy(update={"hints": ("Sixes hit.",)})

    told = narration.report([hinted, shot], brief=True)

    assert [line.text for line in told][1:] == ["Dice: 6 5", "Hint: Sixes hit.", "A hit."]


def test_sides_that_act_by_turns_share_one_heading():
    sides = ["1 · Red", "1 · Blue", "1 · Red", "2 · Blue", "2 · Red"]

    told = narration.account([event(f"Turn {side}", "-") for side in sides])

    assert " ".join(map(plain, told)) == "Turn 1 - - - Turn 2 · Blue - Turn 2 · Red -"
