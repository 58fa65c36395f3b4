"""Battles from the first post to the last, using only what Discord shows a player."""

import re
from itertools import pairwise
from random import Random

import pytest

from campaign import registry
from tests.chat.server import forward_button, labels, menu

MOST_ORDERS = 400


def near_the_top(random, items):
    return items[min(len(items) - 1, int(random.expovariate(1.2)))]


async def tap_out_an_order(server, player, random, midway=None):
    panel = await server.panel(player)
    while choices := menu(panel):
        # Sending part of a plan buys a look at the result with another wait, and seals nothing.
        options = [option for option in choices.options if option.label != "Send these first"]
        picks = [near_the_top(random, options).label]
        panel = await server.choose(player, panel, *picks)
        if midway:
            await midway()
    return await server.tap(player, panel, forward_button(panel).label)


async def test_mill_crossing_is_played_to_the_end_by_taps_alone_across_a_restart(server):
    await server.use(server.first, "battle new", scenario="mill-crossing", pace="live")
    await server.tap(server.second, server.posts[-1], "Join")
    random, restarts = Random(1), []

    async def restart_in_turn_three():
        if not restarts and "Turn 3" in server.posts[-1].content:
            restarts.append(await server.restart())

    for _ in range(MOST_ORDERS):
        if server.over:
            break
        await tap_out_an_order(server, server.to_move(), random, restart_in_turn_three)

    story = "\n".join(post.content for post in server.posts)
    assert server.over
    assert restarts
    for told in ("Turn 6", "Firepower", "Defense", "the test", "Morale", "irst aid"):
        assert told in story
    assert all(post.attachments for post in server.posts if "Your move" in labels(post))


async def test_two_people_tap_through_a_battle_by_post_with_two_waits_a_turn(server):
    await server.use(server.first, "battle new", scenario="mill-crossing", opponent=server.second)
    random, visitors = Random(3), []

    for _ in range(MOST_ORDERS):
        if server.over:
            break
        visitors.append(server.to_move())
        await tap_out_an_order(server, visitors[-1], random)

    story = "\n".join(post.content for post in server.posts)
    assert server.over
    assert story.count("are sealed.") >= 5
    assert "reacts with fire" in story
    assert sum(a is not b for a, b in pairwise(visitors)) <= 2 * 6
    assert sum(map(len, server.pinged())) <= 2 * 6 + 2


@pytest.mark.slow
async def test_two_people_tap_through_a_battle_of_all_arms(server):
    await server.use(server.first, "battle new", scenario="iron-ford", opponent=server.second)
    random = Random(2)

    for _ in range(MOST_ORDERS):
        if server.over:
            break
        await tap_out_an_order(server, server.to_move(), random)

    story = "\n".join(post.content for post in server.posts)
    assert server.over
    for told in ("On call:", "drives", "Firepower"):
        assert told in story


@pytest.mark.slow
@pytest.mark.parametrize("system", list(registry.SYSTEMS)[1:])
async def test_two_people_tap_through_a_battle_of_each_other_system(server, system):
    await server.use(server.first, "battle new", system=system, opponent=server.second)
    random, visitors = Random(1), []

    for number in range(MOST_ORDERS):
        if server.over:
            break
        if number == 5:
            await server.restart()
        visitors.append(server.to_move(*visitors[-1:]))
        await tap_out_an_order(server, visitors[-1], random)

    story = "\n".join(post.content for post in server.posts)
    turns = max(map(int, re.findall(r"\*\*Turn (\d+)", story)))
    assert server.over
    assert "are sealed." in story
    assert sum(a is not b for a, b in pairwise(visitors)) <= 2.5 * turns + 2
    assert all(post.attachments for post in server.posts if "Your move" in labels(post))
    assert "every die checks out" in (await server.use(server.onlooker, "battle verify")).content


async def test_one_person_taps_through_a_battle_against_the_computer(server):
    await server.use(
        server.first, "battle new", scenario="mill-crossing", computer=True, side="border"
    )
    random = Random(4)

    for _ in range(MOST_ORDERS):
        if server.over:
            break
        await tap_out_an_order(server, server.first, random)

    assert server.over
    assert "**Rangers**: the computer" in server.posts[0].content
    assert "1 Alpha" in "\n".join(post.content for post in server.posts[2:])
    assert not any(server.pinged())


async def type_out_an_order(server, player, random):
    """Fill in the options of /order from autocomplete, until it offers to finish."""
    filled = {}
    for option in ("first", "second", "third", "fourth", "fifth", "sixth"):
        values = list((await server.suggestions(player, "order", option, **filled)).values())
        filled[option] = values[0] if values[0] == "ok" else near_the_top(random, values)
        if values[0] == "ok":
            break
    await server.use(player, "order", **filled)


async def use_a_shortcut(server, player):
    """Fire, react or advance, whichever autocomplete allows. Return the command used."""
    if units := await server.suggestions(player, "react", "unit"):
        await server.use(player, "react", unit=next(iter(units.values())))
        return "react"
    for command, fixed, last in (("fire", {}, "target"), ("activate", {"action": "move"}, "to")):
        for unit in (await server.suggestions(player, command, "unit", **fixed)).values():
            choices = await server.suggestions(player, command, last, unit=unit, **fixed)
            if choices:
                chosen = {last: next(iter(choices.values()))}
                await server.use(player, command, unit=unit, **fixed, **chosen)
                return command
    await server.use(player, "pass")
    return "pass"


async def test_mill_crossing_is_played_to_the_end_by_slash_commands_alone(server):
    await server.use(server.first, "battle new", scenario="mill-crossing", pace="live")
    await server.use(server.second, "battle join")
    random, used = Random(2), set()

    for number in range(MOST_ORDERS):
        if server.over:
            break
        if number % 2:
            await type_out_an_order(server, server.to_move(), random)
        else:
            used.add(await use_a_shortcut(server, server.to_move()))

    assert server.over
    assert used >= {"activate", "fire", "react"}
    assert "Turn 6" in "\n".join(post.content for post in server.posts)
