"""Beginning, joining, declining and conceding."""

import discord
import pytest

from campaign.dice.stream import seed_hash
from tests.chat.server import labels, menu, reply_to


async def test_a_challenge_starts_at_once_and_pings_only_the_opponent(server):
    await server.begin()

    briefing, report = server.posts
    assert "Mill Crossing" in briefing.content
    assert server.pinged() == [[server.second.id], []]
    assert report.content.endswith("Waiting on **Rangers**.")
    assert labels(report) == ["Your move", "Board", "Log"]
    assert "Rangers" in report.attachments[0].description


async def test_with_no_opponent_the_battle_waits_for_someone_to_join(server):
    await server.use(server.first, "battle new", scenario="Mill crosing", side="border")
    [invitation] = server.posts
    assert "**Rangers**: open to anyone" in invitation.content
    assert "has not begun" in (await server.use(server.first, "pass")).content
    assert "already playing" in (await server.tap(server.first, invitation, "Join")).content

    joined = await server.tap(server.second, invitation, "Join")

    assert joined.content == "You command **Rangers**."
    assert server.to_move() is server.second
    assert "Both sides have" in (await server.tap(server.onlooker, invitation, "Join")).content


async def test_naming_yourself_plays_both_sides_and_pings_no_one(server):
    await server.use(server.first, "battle new", scenario="mill-crossing", opponent=server.first)

    panel = await server.use(server.first, "pass")

    assert menu(panel).options[0].label == "11 Kestrel"
    assert not any(server.pinged())


async def test_the_challenged_player_may_decline_until_their_first_order(battle):
    briefing = battle.posts[0]
    assert "Only the player" in (await battle.tap(battle.first, briefing, "Decline")).content

    await battle.tap(battle.second, briefing, "Decline")

    assert "declines the battle" in battle.posts[-1].content
    assert "no battle in this channel" in (await battle.use(battle.first, "board")).content
    assert "is over" in (await battle.panel(battle.first)).content
    await battle.begin()
    await battle.use(battle.first, "pass")
    await battle.use(battle.second, "pass")
    briefing = next(post for post in reversed(battle.posts) if "Decline" in labels(post))
    assert "before their first" in (await battle.tap(battle.second, briefing, "Decline")).content


async def test_a_channel_holds_one_battle_and_each_channel_its_own(battle):
    assert "already has a battle" in (await battle.begin()).content
    elsewhere = battle.guild.create_text_channel("another")

    await battle.onlooker.slash(
        elsewhere, "battle new", scenario="tin-hollow", opponent=battle.onlooker
    )

    assert "Tin Hollow" in elsewhere.history(viewer=battle.first)[0].content
    assert "1 Alpha" in (await battle.use(battle.first, "unit")).content


async def test_a_second_player_joins_a_side_only_when_that_side_agrees(battle):
    await battle.use(battle.onlooker, "battle join", side="rangers")
    request = battle.posts[-1]
    assert battle.pinged()[-1] == [battle.first.id]
    assert "not playing" in (await battle.use(battle.onlooker, "pass")).content
    for outsider in (battle.second, battle.onlooker):
        assert "not your side" in (await battle.tap(outsider, request, "Let them in")).content

    await battle.tap(battle.first, request, "Let them in")
    await battle.use(battle.onlooker, "pass")
    await battle.use(battle.second, "activate", unit="11", action="hold")

    assert "11 Kestrel holds" in battle.posts[-1].content
    assert "already playing" in (await battle.use(battle.onlooker, "battle join")).content


async def test_every_player_of_a_side_is_pinged_when_the_wait_passes_to_it(battle):
    await battle.use(battle.second, "battle join", player=battle.onlooker)

    await battle.use(battle.first, "pass")

    assert battle.pinged()[-1] == [battle.second.id, battle.onlooker.id]


async def test_conceding_asks_first_and_then_ends_the_battle_with_its_seed(battle):
    question = await battle.use(battle.second, "battle concede")
    assert not battle.over

    await battle.tap(battle.second, question, "Concede")

    result = battle.posts[-1].content
    assert battle.over
    assert "Border Guard conceded: victory to **Rangers**." in result
    assert seed_hash(bytes.fromhex(result.split("`")[1])) in battle.posts[0].content
    assert "is over" in (await battle.use(battle.first, "pass")).content
    assert "Turn 1" in (await battle.use(battle.first, "battle log")).content


async def test_an_old_concede_button_cannot_end_the_next_battle(battle):
    question = await battle.use(battle.first, "battle concede")
    await battle.use(battle.second, "battle concede", confirm=True)
    await battle.begin()

    assert "is over" in (await battle.tap(battle.first, question, "Concede")).content
    assert not battle.over


async def test_an_invitation_can_be_called_off(server):
    await server.use(server.first, "battle new", scenario="mill-crossing")
    assert "not playing" in (await server.use(server.second, "battle concede")).content

    await server.use(server.first, "battle concede", confirm=True)

    assert "is over" in (await server.tap(server.second, server.posts[0], "Join")).content


async def test_status_reposts_the_prompt_and_its_buttons_without_a_ping(battle):
    await battle.use(battle.first, "activate", unit="1", to="Birch Wood, north edge")

    status = await battle.use(battle.onlooker, "battle status")

    assert not status.flags.ephemeral
    assert status.content.endswith("Waiting on **Border Guard**.")
    assert "Do you react?" in (await battle.tap(battle.second, status, "Your move")).content


@pytest.mark.parametrize(
    ("denied", "named"),
    [
        ({"attach_files": False}, "without **Attach Files**."),
        ({"send_messages": False, "attach_files": False}, "**Send Messages** and **Attach Files**"),
    ],
)
async def test_missing_permissions_are_named(server, denied, named):
    overwrites = {server.guild.me: discord.PermissionOverwrite(**denied)}
    channel = server.guild.create_text_channel("locked", overwrites=overwrites)

    reply = reply_to(await server.first.slash(channel, "battle new", scenario="mill-crossing"))

    assert named in reply.content
    assert "no battle" in reply_to(await server.first.slash(channel, "board")).content


async def test_a_bad_scenario_side_or_opponent_is_refused_with_the_choices(server):
    robot = server.guild.add_member(server.env.create_user("robot", bot=True))
    cases = [
        ({"scenario": "waterloo"}, "Choose mill-crossing, downed-courier, tin-hollow, market-day,"),
        ({"scenario": "mill", "side": "pirates"}, "Choose Rangers or Border Guard."),
        ({"scenario": "mill", "opponent": robot}, "A bot cannot play."),
    ]
    for options, told in cases:
        assert told in (await server.use(server.first, "battle new", **options)).content
    assert not server.posts


async def test_scenarios_and_their_sides_autocomplete(server):
    scenarios = await server.suggestions(server.first, "battle new", "scenario", "cour")
    sides = await server.suggestions(server.first, "battle new", "side", scenario="tin-hollow")

    assert list(scenarios.values()) == ["downed-courier"]
    assert list(sides) == ["Assault Platoon", "Garrison"]
