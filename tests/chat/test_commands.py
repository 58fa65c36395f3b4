"""Orders and questions as slash commands, good and bad."""

import re

import pytest

from tests.chat.server import labels, menu


@pytest.mark.parametrize(
    ("who", "command", "options", "told"),
    [
        ("second", "activate", {"unit": "11"}, "not your move. Waiting on **Rangers**."),
        ("onlooker", "pass", {}, "You are not playing in this battle. Use /battle join"),
        ("first", "activate", {"unit": "Zulu"}, "Choose 1 Alpha, 2 Bravo, 3 Charlie or Pass."),
        ("first", "activate", {"unit": "11"}, "“11” is not a choice for unit."),
        ("first", "activate", {"unit": "1", "action": "dance"}, "is not a choice for action"),
        ("first", "activate", {"unit": "1", "to": "Narnia"}, "No place here is called “Narnia”."),
        ("first", "activate", {"unit": "1", "to": "ZZ99"}, "off the table"),
        ("first", "activate", {"unit": "1", "to": "Barn"}, 'and 1 Alpha can go 12".'),
        ("first", "activate", {"unit": "1", "to": "T29"}, "2 Bravo is in the way"),
        ("first", "activate", {"unit": "1", "to": "x" * 500}, "is too long"),
        ("first", "fire", {"unit": "2", "target": "12"}, "2 Bravo has no line of sight to"),
        ("first", "react", {}, "/react does not answer what you are being asked"),
        ("first", "board", {"unit": "99"}, "“99” is not a unit that you know of."),
    ],
)
async def test_bad_input_is_refused_in_private_and_changes_nothing(
    battle, who, command, options, told
):
    before = await battle.saved()

    reply = await battle.use(getattr(battle, who), command, **options)

    assert reply.flags.ephemeral
    assert told in reply.content
    assert await battle.saved() == before


@pytest.mark.parametrize("command", ["order", "pass", "board", "battle status", "battle log"])
async def test_with_no_battle_a_command_says_how_to_start_one(server, command):
    reply = await server.use(server.first, command)

    assert reply.flags.ephemeral
    assert reply.content == "There is no battle in this channel. Start one with /battle new."


async def test_names_forgive_case_spacing_and_near_misses(battle):
    await battle.use(battle.first, "activate", unit=" CHARLEI ", action="Mvoe", to="gallowshill")

    assert "3 Charlie moves" in battle.posts[-1].content
    assert "Gallows Hill" in battle.posts[-1].content


async def test_a_unit_activates_once_a_turn(battle):
    await battle.use(battle.first, "activate", unit="2", action="hold")

    reply = await battle.use(battle.first, "activate", unit="bravo", to="W 2")

    assert reply.content.startswith("2 Bravo has already activated in turn 1.")


async def test_autocomplete_offers_only_what_is_legal(battle):
    async def offered(member, command, option, typed="", **filled):
        return list((await battle.suggestions(member, command, option, typed, **filled)).values())

    await battle.use(battle.first, "activate", unit="2", action="hold")

    assert await offered(battle.first, "activate", "unit") == ["1", "3", "pass"]
    assert "overwatch" not in await offered(battle.first, "activate", "action", unit="1")
    assert await offered(battle.first, "activate", "to", "bir", unit="1") == [
        "Birch Wood",
        "Birch Wood, north edge",
    ]
    assert await offered(battle.first, "activate", "to", "k27", unit="1") == ["k27"]
    assert await offered(battle.first, "activate", "to", "k2", unit="1") == []
    assert await offered(battle.first, "activate", "target", unit="1", to="L19") == [
        "13",
        "11",
        "none",
    ]
    assert await offered(battle.second, "activate", "unit") == []


async def test_a_suggestion_sent_back_by_its_name_is_understood(battle):
    name = next(iter(await battle.suggestions(battle.first, "activate", "unit")))

    await battle.use(battle.first, "activate", unit=name, action="hold")

    assert "1 Alpha holds" in battle.posts[-1].content


async def test_order_answers_any_decision(server):
    await server.begin("tin-hollow")
    assert "Deploy" in (await server.use(server.second, "order")).content

    await server.use(server.second, "order", first="street post place: chapel")
    await server.use(server.first, "order", first="ok")

    assert "11 Street Post at Chapel" in server.posts[-2].content
    assert "Initiative to **Assault Platoon**" in server.posts[-1].content


async def test_a_player_is_pinged_only_when_the_wait_passes_to_them(battle):
    await battle.use(battle.first, "activate", unit="2", action="hold")
    await battle.use(battle.first, "pass")
    await battle.use(battle.second, "activate", unit="12", action="hold")

    assert battle.pinged()[-3:] == [[], [battle.second.id], []]


async def test_a_players_text_neither_pings_nor_formats(battle):
    name = "@everyone **<@1> `x`"
    answers = {"first": "1", "second": "split", "third": "Tran", "fourth": f"name: {name}"}

    await battle.use(battle.first, "order", **answers)

    post = battle.posts[-1]
    assert "1b @\u200beveryone \\*\\*\\<@\u200b1> \\`x\\`." in post.content
    assert battle.pinged()[-1] == []


async def firefight(battle):
    await battle.use(battle.first, "activate", unit="1", to="Birch Wood, north edge")
    await battle.use(battle.second, "react", unit="11+13")
    await battle.use(battle.first, "pass")


async def test_a_long_chain_is_summarised_with_its_dice_one_tap_away(battle):
    await firefight(battle)
    post = next(post for post in battle.posts if "All the dice" in labels(post))
    assert "13 Marten fires at 1 Alpha:" in post.content
    # No dice are left but those that a hint explains.
    assert "Firepower" not in re.sub(r"Firepower .*\nDefense .*(\n-# Hint: .*)+", "", post.content)

    dice = await battle.tap(battle.onlooker, post, "All the dice")

    assert dice.flags.ephemeral
    assert "Firepower" in dice.content


async def test_the_log_is_paged_from_the_latest(battle):
    await firefight(battle)
    while not battle.over:
        await battle.use(battle.to_move(), "pass")

    latest = await battle.use(battle.first, "battle log")
    first = await battle.tap(battle.first, latest, "First")

    assert labels(latest) == ["First", "Earlier"]
    assert "Turn 6" in latest.content
    assert first.content.startswith("**Turn 1**")
    assert (await battle.use(battle.first, "battle log", page=1)).content == first.content


async def test_firstaid_shows_the_wounded_whoever_is_to_move(battle):
    assert "No one is wounded." in (await battle.use(battle.first, "firstaid")).content
    await firefight(battle)

    reply = await battle.use(battle.first, "firstaid")

    assert "**1 Alpha**" in reply.content
    assert "**down**" in reply.content


async def test_firstaid_gives_the_choices_in_a_sides_own_phase(battle):
    await firefight(battle)

    panel = await battle.use(battle.second, "firstaid")
    assert "Yilmaz, **down**" in panel.content
    assert "Abandon them" in [option.label for option in menu(panel).options]
    await battle.use(battle.second, "firstaid", unit="marten", care="abandon")

    assert "13 Marten **abandons**" in battle.posts[-1].content


async def test_board_and_unit_are_private_and_open_to_onlookers(battle):
    whole = await battle.use(battle.onlooker, "board")
    close = await battle.use(battle.onlooker, "board", unit="lynx")
    card = await battle.use(battle.onlooker, "unit", unit="bravo")

    assert whole.flags.ephemeral
    assert (await whole.attachments[0].read()).startswith(b"\x89PNG")
    assert close.attachments[0].description.startswith("12 Lynx")
    assert "Doc Haddad, medic" in card.content


async def test_help_works_with_no_battle_and_turns_its_pages(server):
    page = await server.use(server.first, "help")
    assert "/battle new" in page.content

    for title in labels(page):
        assert (await server.tap(server.first, page, title)).content.startswith(f"**{title}**")
        page = await server.use(server.first, "help")
    assert "ambush" in (await server.use(server.first, "help", topic="Hiding")).content
