"""Campaigns whose battles are fought on Sitrep's board."""

from random import Random

from tests.chat.campaigners import accept, begin, exported, log_text, story
from tests.chat.server import forward_button, labels, menu

MOST_ORDERS = 600


async def tap_an_order(server, random, *, idle):
    """Have whoever is waited on give an order. The idle pass, and the others do half the time."""
    waiting = next(p.content for p in reversed(server.posts) if "Waiting on" in p.content)
    regulars = "First Platoon" in waiting.rpartition("Waiting on")[2]
    for member in (server.first, server.second)[not regulars :]:
        panel = await server.panel(member)
        while choices := menu(panel):
            offered = [option.label for option in choices.options]
            passes = [label for label in offered if label in ("Pass", "Seal the turn")]
            pick = passes[0] if passes and (idle or random.random() < 0.5) else None
            pick = pick or random.choice(offered[:2])
            panel = await server.choose(member, panel, pick)
        if onward := forward_button(panel):
            return await server.tap(member, panel, onward.label)
    raise AssertionError("No one has anything to answer.")


async def test_a_two_turn_insurgency_campaign_is_tapped_through_across_a_restart(server):
    await begin(server, "insurgency", turns=2)
    random, restarts = Random(1), []

    for _ in range(MOST_ORDERS):
        if server.posts[-1].content.startswith("Campaign over"):
            break
        await tap_an_order(server, random, idle="Firepower" in story(server))
        if (
            not restarts
            and "Turn 2 of Tour" in story(server)
            and "Turn 3" in server.posts[-1].content
        ):
            restarts.append(await server.restart())

    told = story(server)
    assert restarts
    assert told.count("Battle over") == 2
    assert told.count("Campaign turn 1 · After action") == 1
    assert told.count("Campaign turn 2 · After action") == 1
    for words in ("The Hot Spots are at", "Firepower", "Its mission was", "2 turns played"):
        assert words in told
    assert server.posts[-1].attachments[0].description.startswith("Campaign Victory Points")
    assert "every die checks out" in (await server.use(server.first, "campaign verify")).content


async def test_several_people_share_a_pack_against_the_computer(server):
    await server.use(server.first, "campaign new", pack="salt war", computer=True)
    await server.use(server.second, "campaign join")
    await server.tap(server.first, server.posts[-1], "Let them in")

    await accept(server, server.second)
    orders = await server.use(server.first, "campaign next")
    await server.tap(server.first, orders, "Confirm")

    assert "Market Day" in orders.content
    roster = await log_text(server, server.second)
    for member in (server.first, server.second):
        alpha = (await server.use(member, "unit", unit="alpha")).content
        assert alpha.splitlines()[-1].partition(",")[0] in roster


async def into_battle(server, **terms):
    await begin(server, **terms)
    for member in (server.first, server.first, server.second):
        await accept(server, member)


async def test_next_leads_into_the_battle_and_an_old_button_leads_out_of_it(server):
    await into_battle(server)
    battle_post = server.posts[-1]

    assert "Each quadrant" in (await server.use(server.second, "campaign next")).content
    await server.use(server.second, "battle concede", confirm=True)

    assert "Turn 2 can begin" in (await server.tap(server.first, battle_post, "Your move")).content
    assert "victory to **Blue Platoon**" in server.posts[-1].content


async def test_each_player_is_pinged_once_when_a_battle_ends(server):
    await into_battle(server)
    before = len(server.pinged())

    await server.use(server.second, "battle concede", confirm=True)

    assert [user for pings in server.pinged()[before:] for user in pings] == [server.first.id]


async def test_a_campaigns_battle_takes_its_pace_and_deadline(server):
    await into_battle(server, pace="auto", deadline="2d")

    briefing = next(p.content for p in reversed(server.posts) if "SHA-256" in p.content)
    assert "Pace: **auto**" in briefing
    assert "due within 48 hours" in briefing


async def test_a_campaigns_battle_waits_for_the_channels_own_to_end(server):
    await server.begin()
    await into_battle(server)
    assert "begins when this channel's own is over" in server.posts[-1].content

    await server.use(server.first, "battle concede", confirm=True)

    assert "Each quadrant" in (await server.use(server.first, "campaign next")).content
    assert b'"history": []' in (await exported(server))["campaign.json"]


async def test_a_side_handed_over_in_a_battle_stays_so_in_the_campaign(server):
    await into_battle(server)

    await server.use(server.second, "battle handover", player=server.onlooker)
    await server.use(server.first, "battle concede", confirm=True)

    assert "Confirm" in labels(await server.use(server.onlooker, "campaign next"))
    assert "not playing" in (await server.use(server.second, "campaign next")).content
    rejoining = await server.use(server.second, "campaign join", side="blue")
    assert "know its secrets" in rejoining.content


async def test_the_last_person_cannot_leave_a_campaign_to_the_computer(server):
    await begin(server, computer=True)

    reply = await server.use(server.first, "battle handover", computer=True)

    assert "at least one person" in reply.content


async def test_the_computer_leaves_the_start_of_a_turn_to_its_opponent(server):
    await begin(server, "insurgency", computer=True, side="resistance")

    assert server.posts[-1].content.endswith("Waiting on **The Resistance**.")
    assert "begins" not in story(server)


async def test_ending_on_points_needs_consent_and_calls_off_the_battle(server):
    await into_battle(server)

    await server.tap(server.first, await server.use(server.first, "campaign end"), "End it")
    assert "Campaign over" not in story(server)
    await server.tap(server.second, server.posts[-1], "Agree")

    assert server.posts[-1].content.startswith("Campaign over")
    assert "no battles" in (await server.use(server.first, "games")).content
    assert "You command" in (await server.begin()).content


async def test_conceding_a_campaign_needs_no_consent(server):
    await begin(server)

    await server.tap(server.second, await server.use(server.second, "campaign end"), "Concede")

    assert "Red Platoon conceded" in server.posts[-1].content


async def test_only_a_player_or_a_manager_can_end_a_campaign(server):
    await begin(server)

    refused = await server.use(server.onlooker, "campaign end", confirm=True)
    await server.use(server.manager, "campaign end", confirm=True)

    assert "not playing" in refused.content
    assert server.posts[-1].content.startswith("Campaign over")


async def test_a_channel_has_one_campaign_at_a_time(server):
    assert "/campaign new" in (await server.use(server.first, "campaign next")).content
    await server.use(server.first, "campaign new")

    assert "already has a campaign" in (await begin(server)).content
    await server.tap(server.second, server.posts[-1], "Join")
    assert "Waiting on **Blue Platoon** or **Red Platoon**" in server.posts[-1].content


async def test_a_stalled_campaign_is_listed_and_reminds_its_players(server):
    await begin(server)
    await accept(server, server.first)
    await accept(server, server.first)

    await server.wait(25)

    assert server.posts[-1].content.startswith(
        f"{server.second.mention} **Tour of Duty** is waiting"
    )
    assert "Your move" in (await server.use(server.second, "games")).content
