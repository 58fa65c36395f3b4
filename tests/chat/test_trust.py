"""Undo, changes of pace, checking the dice, and the referee."""

import json

from tests.chat.server import labels, menu
from tests.command_line import sitrep


async def where(server, unit):
    return (await server.use(server.first, "unit", unit=unit)).content.splitlines()[0]


async def test_undo_is_free_until_a_die_is_rolled_or_the_wait_passes(battle):
    start = await where(battle, "2")
    await battle.use(battle.first, "activate", unit="3", action="overwatch")
    await battle.use(battle.first, "activate", unit="2", to="S 1")
    await battle.use(battle.second, "stance", order="hold")

    for _ in range(2):
        assert "is undone" in (await battle.use(battle.first, "battle undo")).content

    assert await where(battle, "2") == start
    assert "Overwatch" not in await where(battle, "3")
    assert "hold" in (await battle.use(battle.second, "stance")).content
    assert "no order to take back" in (await battle.use(battle.first, "battle undo")).content


async def test_past_that_it_needs_consent_and_stays_in_the_log(battle):
    await battle.use(battle.first, "activate", unit="1", to="Birch Wood, north edge")
    await battle.use(battle.second, "order", first="ok")
    await battle.use(battle.first, "battle undo")
    request = battle.posts[-1]
    assert battle.pinged()[-1] == [battle.second.id]
    assert "own side" in (await battle.tap(battle.first, request, "Agree")).content
    assert "not playing" in (await battle.tap(battle.onlooker, request, "Agree")).content

    await battle.tap(battle.second, request, "Agree")

    assert "4 of 4 fighting at South Field" in await where(battle, "1")
    log = (await battle.use(battle.onlooker, "battle log", page=1)).content
    assert "Firepower" in log
    assert "**Undone**" in battle.posts[-1].content
    assert "lapsed" in (await battle.tap(battle.second, request, "Agree")).content


async def test_a_request_can_be_refused_and_lapses_when_play_moves_on(battle):
    await battle.use(battle.first, "pass")
    await battle.use(battle.first, "battle undo")
    await battle.tap(battle.second, battle.posts[-1], "Say no")
    assert "says no" in battle.posts[-1].content
    await battle.use(battle.first, "battle undo")
    request = battle.posts[-1]

    await battle.use(battle.second, "activate", unit="11", action="hold")

    assert "lapsed" in (await battle.tap(battle.second, request, "Agree")).content


async def test_where_there_is_hiding_even_a_move_that_found_nothing_needs_consent(server):
    await server.begin("downed-courier")
    await server.use(server.second, "order", first="ok")
    await server.use(server.first, "order", first="ok")
    await server.use(server.first, "activate", unit="1", to="S 2")

    assert "consent" in (await server.use(server.first, "battle undo")).content
    assert "is undone" in (await server.use(server.second, "battle undo")).content


async def test_undoing_part_of_a_plan_posts_nothing(server):
    await server.begin(pace="post")
    posts = len(server.posts)
    await server.use(server.first, "activate", unit="1", to="toward mill")

    await server.use(server.first, "battle undo")

    assert len(server.posts) == posts
    assert "(1)" not in (await server.panel(server.first)).content


async def test_the_pace_changes_when_both_sides_ask_for_it(battle):
    await battle.use(battle.first, "battle pace", pace="auto")
    assert labels(battle.posts[-1]) == ["Agree", "Say no"]

    await battle.use(battle.second, "battle pace", pace="auto")
    await battle.use(battle.first, "activate", unit="1", to="Birch Wood, north edge")

    assert "fires at 1 Alpha" in battle.posts[-1].content
    assert battle.to_move() is battle.first


async def test_the_dice_are_checked_once_the_battle_is_over(battle, tmp_path):
    assert "stays secret" in (await battle.use(battle.onlooker, "battle verify")).content
    await battle.use(battle.first, "activate", unit="1", to="Birch Wood, north edge")
    await battle.use(battle.second, "order", first="ok")
    await battle.use(battle.first, "battle concede", confirm=True)

    reply = await battle.use(battle.onlooker, "battle verify")

    record = json.loads(await reply.attachments[0].read())
    assert "**every die checks out**" in reply.content
    assert record["seed_hash"] in battle.posts[0].content
    (tmp_path / "dice.json").write_text(json.dumps(record, indent=2), encoding="utf-16")
    assert [sitrep(tmp_path, "verify", f).returncode for f in ("dice.json", "sitrep.db")] == [0, 0]


async def test_only_a_manager_or_the_named_umpire_can_referee(battle):
    move = {"unit": "2", "to": "Granary"}
    for outsider in (battle.first, battle.onlooker):
        assert (
            "Only a server manager" in (await battle.use(outsider, "referee move", **move)).content
        )
    await battle.use(battle.manager, "referee umpire", umpire=battle.onlooker)

    await battle.use(battle.onlooker, "referee move", **move)

    assert battle.posts[-2].content == f"{battle.onlooker.mention} is refereeing."
    assert "**Referee**: 2 Bravo is moved to Granary" in battle.posts[-1].content
    assert (
        "name an umpire"
        in (await battle.use(battle.onlooker, "referee umpire", umpire=battle.first)).content
    )


async def test_each_correction_is_posted(battle):
    corrections = [
        ("add", {"unit": "11", "to": "Barn", "name": "Cooks", "figures": 2}, "Cooks, of 2 figures"),
        ("status", {"unit": "cooks", "status": "pinned"}, "201 Cooks is Pinned"),
        ("remove", {"unit": "201"}, "201 Cooks is removed"),
        ("score", {"side": "rangers", "points": 6}, "the score of Rangers is 6"),
        ("end", {"winner": "points"}, "A marginal victory to **Rangers**"),
    ]
    assert (
        "pinned"
        in (await battle.suggestions(battle.manager, "referee status", "status", unit="1")).values()
    )
    for command, options, posted in corrections:
        await battle.use(battle.manager, f"referee {command}", **options)
        assert posted in battle.posts[-1].content


async def test_a_referee_who_plays_never_gets_the_enemys_view(server):
    await server.use(
        server.manager, "battle new", scenario="downed-courier", opponent=server.second
    )
    await server.use(server.second, "order", first="ok")
    enemy = {"side": "Cane Cutters", "player": server.manager}

    assert "11" not in (await server.suggestions(server.manager, "referee move", "unit")).values()
    assert (
        "already playing" in (await server.use(server.manager, "referee replace", **enemy)).content
    )
    await server.use(server.manager, "battle handover", player=server.first)
    assert (
        "know its secrets" in (await server.use(server.manager, "referee replace", **enemy)).content
    )
    assert "Machete" not in (await server.use(server.manager, "unit")).content


async def test_a_referee_replaces_a_player(battle):
    await battle.use(battle.manager, "referee replace", side="rangers", player=battle.onlooker)

    assert "not playing" in (await battle.use(battle.first, "pass")).content
    assert menu(await battle.panel(battle.onlooker))


async def test_a_side_is_handed_to_the_computer_which_moves_at_once(battle):
    await battle.use(battle.first, "battle handover", computer=True)

    assert any("The computer takes over **Rangers**" in post.content for post in battle.posts)
    assert "Waiting on **Border Guard**" in battle.posts[-1].content
    assert battle.pinged()[-1] == [battle.second.id]


async def test_the_other_side_can_be_handed_on_only_once_its_player_has_left(battle):
    handover = {"side": "rangers", "player": battle.onlooker}
    assert (
        "still has a player"
        in (await battle.use(battle.second, "battle handover", **handover)).content
    )

    battle.guild.remove_member(battle.first)
    await battle.use(battle.second, "battle handover", **handover)

    assert menu(await battle.panel(battle.onlooker))


async def test_a_reaction_cannot_be_freely_rethought_once_the_next_sealed_order_is_seen(server):
    await server.begin(pace="post")
    await server.use(server.first, "activate", unit="1", to="Birch Wood, north edge")
    await server.use(server.first, "activate", unit="2", to="toward mill")
    await server.use(server.first, "pass")
    await server.use(server.second, "pass")

    assert "consent" in (await server.use(server.second, "battle undo")).content


async def test_a_move_that_has_tried_out_the_enemys_standing_orders_needs_consent(server):
    await server.begin(pace="auto")
    await server.use(server.second, "stance", order="hold")
    await server.use(server.first, "activate", unit="1", to="Birch Wood, north edge")

    assert "consent" in (await server.use(server.first, "battle undo")).content


async def test_taking_back_a_planned_order_does_not_agree_to_the_other_sides_request(server):
    await server.begin(pace="post")
    while (
        server.to_move() is server.first
        or "seal" not in (await server.panel(server.second)).content
    ):
        await server.use(server.to_move(), "pass")
    await server.use(server.first, "battle undo")
    await server.use(server.second, "activate", unit="11", action="hold")
    posts = len(server.posts)

    await server.use(server.second, "battle undo")

    assert len(server.posts) == posts
    assert "(1)" not in (await server.panel(server.second)).content


async def test_whoever_waited_for_consent_is_pinged_once_it_is_given(battle):
    await battle.use(battle.first, "activate", unit="1", to="Birch Wood, north edge")
    await battle.use(battle.second, "order", first="ok")
    await battle.use(battle.first, "battle undo")

    await battle.tap(battle.second, battle.posts[-1], "Agree")

    assert battle.pinged()[-1] == [battle.first.id]


async def test_the_digest_leaves_out_what_has_been_undone(battle):
    await battle.use(battle.first, "activate", unit="3", action="overwatch")
    await battle.use(battle.first, "activate", unit="2", to="S 1")
    await battle.use(battle.first, "battle undo")

    digest = (await battle.panel(battle.second)).content

    assert "3 Charlie goes on Overwatch" in digest
    assert "2 Bravo" not in digest


async def test_the_computer_does_not_inherit_a_players_standing_orders(battle):
    await battle.use(battle.second, "stance", order="hold")
    await battle.use(battle.second, "battle handover", computer=True)

    await battle.use(battle.first, "battle handover", side="border", player=battle.onlooker)

    assert "You have set none." in (await battle.use(battle.onlooker, "stance")).content
