"""The dice referee, in a channel with no battle."""

import asyncio
import re

import pytest

from bot.services.sitting import Caller
from tests.chat.server import buttons, labels

TWO_HITS = {"firepower": "8d10", "defense": "6d8", "dice": "10 9 7 5 4 3 1 1, 8 5 4 4 3 2"}
SLAUGHTER = {"firepower": "9d20", "targets": 20, "target_quality": "D6/D10"}


async def press(server, member, message, label, **form):
    """Tap a roll's button, fill in its form if it has one, and return the reply."""
    target = next(b for b in buttons(message) if b.label == label)
    result = await member.click(message, custom_id=target.custom_id)
    return (await member.submit_modal(result, form) if form else result).response.message


async def test_rolls_are_public_labelled_and_numbered_by_channel_across_a_restart(server):
    await server.use(server.first, "roll dice", expression="2d6+3", label="**Mines** @everyone")
    await server.restart()
    await server.use(server.second, "roll check", quality="d8", dice="5")
    elsewhere = await server.first.slash(
        server.guild.create_text_channel("other"), "roll dice", expression="d8"
    )

    first, second = (post.content for post in server.posts)
    assert first.startswith(
        f"**Roll 1 · Dice** · \\*\\*Mines\\*\\* @\u200beveryone · {server.first.mention}\n"
    )
    assert "**Roll 2 · Troop Quality Check** · **rolled by hand**" in second
    assert elsewhere.response.message.content.startswith("**Roll 1 ")


async def test_a_refusal_is_private_and_uses_no_number(server):
    refusal = await server.use(server.first, "roll dice", expression="201d6")

    assert refusal.flags.ephemeral
    assert "200 dice" in refusal.content
    assert "Roll 1 " in (await server.use(server.first, "roll dice", expression="d6")).content


@pytest.mark.parametrize(
    "expression", ["200d1000", "200d1000>=500+100000", "+".join(["16d1000"] * 11) + "+24d1000k9 t2"]
)
async def test_the_largest_roll_fits_one_message_with_every_die(server, expression):
    dice = " ".join(["1000"] * 200)

    post = await server.use(
        server.first, "roll dice", expression=expression, label="*" * 100, dice=dice
    )

    assert len(server.posts) == 1
    assert len(re.findall(r"(?<![D\d])1000(?!\d)", post.content)) == 200


async def test_fire_offers_morale_and_first_aid_once_each(server):
    fire = await server.use(server.first, "roll fire", **SLAUGHTER)
    down = int(re.search(r"(\d+) casualt", fire.content)[1])
    await server.restart()

    morale = await press(server, server.second, fire, "Morale")
    aid = await press(server, server.second, fire, "First aid")
    again = await press(server, server.first, fire, "First aid with a medic")

    assert f"after roll 1 · {server.second.mention}\n{20 - down}D10" in morale.content
    assert f"{down}D6" in aid.content
    assert again.flags.ephemeral
    assert "rolled already, as roll 3" in again.content


async def test_two_taps_at_once_make_one_roll(server):
    await server.use(server.first, "roll fire", **SLAUGHTER)
    who = Caller(server.guild.id, server.channel.id, server.second.id)

    taps = (server.services.rolling.follow_up(who, 1, 0, {}, None) for _ in range(2))
    made, refused = await asyncio.gather(*taps, return_exceptions=True)

    assert made.number == 2
    assert "rolled already" in str(refused)


async def test_a_follow_up_asks_for_what_it_lacks_and_takes_real_dice(server):
    fire = await server.use(server.first, "roll fire", **TWO_HITS)

    morale = await press(server, server.second, fire, "Morale", pool="2d10", dice="3 9")

    assert "**2 casualties**" in fire.content
    assert "rolled by hand" in morale.content
    assert morale.content.endswith("2D10: **9** 3 → the unit **is Pinned**.")


async def test_a_private_roll_posts_a_stub_and_only_its_maker_can_reveal_it(server):
    result = await server.first.slash(
        server.channel, "roll dice", expression="d1000", dice="777", label="Ambush", private=True
    )
    [stub], [own] = server.posts, result.followups

    peeks = [
        await press(server, server.second, stub, "Reveal"),
        await server.use(server.second, "roll reveal", number=1),
        await server.use(server.second, "roll log", number=1),
        await server.use(server.second, "roll log"),
    ]
    assert "Ambush" in stub.content
    assert not any("777" in message.content for message in (stub, *peeks))
    assert own.message.flags.ephemeral
    assert "777" in own.message.content
    await server.restart()
    await press(server, server.first, stub, "Reveal")

    assert re.search("Roll 1 .* revealed.*777", server.posts[-1].content, re.DOTALL)
    assert "public already" in (await server.use(server.first, "roll reveal", number=1)).content


async def test_an_old_button_does_nothing_to_a_new_roll_of_the_same_number(server):
    await server.first.slash(server.channel, "roll dice", expression="d6", private=True)
    await server.tap(server.manager, await server.use(server.manager, "referee erase"), "Erase")
    await server.first.slash(server.channel, "roll dice", expression="d20", private=True)

    reply = await press(server, server.first, server.posts[0], "Reveal")

    assert "no longer kept" in reply.content


async def test_what_follows_a_private_roll_is_private_too(server):
    result = await server.first.slash(server.channel, "roll fire", **SLAUGHTER, private=True)

    await press(server, server.first, result.followups[0].message, "Morale")

    assert [(len(post.content.splitlines()), labels(post)) for post in server.posts] == [
        (1, ["Reveal"])
    ] * 2


async def test_units_are_saved_by_name_for_the_channel_and_fight_an_exchange(server):
    await server.use(server.first, "roll save", name="Alpha", unit="4 d8/d10 saw light armor")
    await server.use(server.second, "roll save", name="Mob", unit="9d6")
    await server.use(server.second, "roll save", name="mob", unit="Mob, 2 figures")
    await server.restart()

    offered = await server.suggestions(server.first, "roll exchange", "attacker", "al")
    post = await server.use(
        server.first, "roll exchange", attacker="alpha", defender="Mob", dice="8 1; 8 8 8 8 8, 1 1"
    )

    assert offered == {"Alpha · 4 figures D8/D10, SAW, light armour": "Alpha"}
    assert "**Fog of War**" in post.content
    assert labels(post) == ["First aid: mob"]
    await server.use(server.first, "roll forget", name="mob")
    assert (await server.use(server.first, "roll units")).content.count("figures") == 1
    other = server.guild.create_text_channel("other")
    assert "None yet" in (await server.first.slash(other, "roll units")).response.message.content


async def test_a_long_melee_is_told_in_full_over_several_messages(server):
    unit = "24 D6/D12, hard armour"

    await server.use(server.first, "roll assault", attacker=unit, defender=unit, in_contact=True)

    assert len(server.posts) > 1
    assert "wins, with" in server.posts[-1].content


async def test_the_odds_of_two_pools_come_as_text_and_a_chart(server):
    # One D6 gets through another on a 4, 5 or 6 that is not matched: (3 + 4 + 5) / 36.
    reply = await server.use(server.first, "odds", firepower="1d6", defense="1d6")

    assert "**0** · 66.7%\n**1** · 33.3%" in reply.content
    assert "1: 33.3%" in reply.attachments[0].description
    assert "such as 6d8" in (await server.use(server.first, "odds")).content
