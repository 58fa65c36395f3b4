"""What a player finds on returning, and leaves behind on going."""

from bot.services.lobby import Opening
from bot.services.sitting import Caller
from bot.store.games import COMPUTER
from campaign import new_game, shipped_scenarios
from tests.chat.server import labels, menu


async def test_the_panel_opens_with_all_that_has_happened_since_the_last_move(server):
    await server.begin(pace="post")
    await server.use(server.first, "activate", unit="2", to="S 1")
    await server.use(server.first, "pass")
    await server.use(server.second, "activate", unit="12", to="N 1")
    await server.use(server.second, "activate", unit="11", action="hold")

    panel = await server.panel(server.first)

    digest = panel.content.partition("**Since your last move**")[2]
    assert all(told in digest for told in ("2 Bravo moves", "12 Lynx moves", "11 Kestrel holds"))
    assert "Initiative" not in digest
    assert panel.attachments[0].description.count("Move from") == 2


async def test_games_lists_those_that_are_waiting_on_the_player_first(battle):
    await battle.use(battle.first, "pass")
    other = battle.guild.create_text_channel("other")
    await battle.first.slash(
        other, "battle new", scenario="tin-hollow", opponent=battle.second, side="garrison"
    )

    lines = (await battle.use(battle.first, "games")).content.splitlines()

    assert lines[0].startswith(f"{other.mention} Tin Hollow, Set-up. **Your move**. Asked <t:")
    assert "Waiting on **Border Guard**" in lines[1]
    assert "no battles" in (await battle.use(battle.onlooker, "games")).content


async def test_standing_orders_are_set_from_the_panel_out_of_turn_and_post_nothing(battle):
    posts = len(battle.posts)
    panel = await battle.tap(battle.second, await battle.panel(battle.second), "Standing orders")
    for choice in ("12 Lynx", "Reactions", "Fire within", "10"):
        panel = await battle.choose(battle.second, panel, choice)

    panel = await battle.tap(battle.second, panel, "Confirm")

    assert '12 Lynx. Reactions: fire within 10".' in panel.content
    assert "Waiting on **Rangers**" in panel.content
    assert len(battle.posts) == posts


async def test_stance_sets_an_order_in_one_command_and_lists_them(battle):
    orders = await battle.suggestions(battle.first, "stance", "order")
    assert len(orders) == 9

    await battle.use(battle.first, "stance", order="evade", to="granary")

    listing = await battle.use(battle.first, "stance")
    assert "**The whole force**. Reactions: evade to Granary" in listing.content
    assert menu(listing).options[0].label == "The whole force"


async def test_a_prompt_offers_to_do_the_same_from_now_on(battle):
    assert "Do this from now on" not in labels(await battle.use(battle.first, "activate", unit="1"))
    await battle.use(battle.first, "activate", unit="1", to="Birch Wood, north edge")
    panel = await battle.tap(battle.second, await battle.panel(battle.second), "None of them")

    await battle.tap(battle.second, panel, "Do this from now on")
    await battle.use(battle.first, "activate", unit="2", to="toward mill")

    assert battle.to_move() is battle.first
    assert "return fire only" in (await battle.use(battle.second, "stance")).content
    assert "Your standing orders" in (await battle.use(battle.second, "battle log")).content


async def test_odds_are_given_for_one_shot_or_for_all(battle):
    one = await battle.use(battle.onlooker, "odds", unit="1", to="L19", target="13")
    every = await battle.use(battle.second, "odds", unit="1", to="L19")

    assert "Firepower 5D8 (4 figures, +1 SAW, +1 target Exposed, -1 running)" in one.content
    assert "No hit " in one.content
    assert [line.partition(":")[0] for line in every.content.splitlines()[1:]] == [
        "13 Marten",
        "11 Kestrel",
    ]


async def test_a_move_that_the_computer_owed_when_the_bot_stopped_is_made_after_it_starts(server):
    host = Caller(server.guild.id, server.channel.id, server.first.id)
    await server.services.lobby.open(
        host, new_game(shipped_scenarios()["mill-crossing"]), Opening(COMPUTER, "border")
    )

    await server.restart()

    assert "Waiting on **Border Guard**" in server.posts[-1].content
    assert server.pinged()[-1] == [server.first.id]
