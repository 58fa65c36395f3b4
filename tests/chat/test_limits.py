"""Nothing overflows one of Discord's limits, however large the battle or long its names."""

import json

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.chat import markup
from bot.services.lobby import Opening
from bot.services.sitting import Caller
from campaign import new_game, parse_scenario
from campaign.text import strong
from tests.chat.server import labels, menu

quick = settings(derandomize=True, database=None, max_examples=60, deadline=None)
lines = st.lists(
    st.text(max_size=40).flatmap(lambda s: st.integers(1, 80).map(s.__mul__)), max_size=30
)


@quick
@given(lines)
def test_fitted_text_is_within_the_limit(text):
    assert markup.size(markup.fitted(markup.rendered(text))) <= markup.MESSAGE


@quick
@given(lines)
def test_every_page_is_within_the_limit(text):
    assert all(markup.size(page) <= 300 for page in markup.paged(markup.rendered(text), 300))


def test_only_the_games_own_emphasis_becomes_markup():
    assert markup.render(f"# a_b {strong('[x](https://y)')}") == (
        "\\# a\\_b **\\[x\\](https\\://y)**"
    )


def crowded_scenario(units):
    """Two long lines of units with the longest names allowed, in plain sight of each other."""
    text = f'system = "tomorrows-war"\ntitle = "Crowd"\nbriefing = "{"*_" * 300}"\nturns = 1\n'
    text += 'initiative = "A"\n[table]\nwidth = 144\ndepth = 100\n'
    for side, edge, y in (("A", "south", 98), ("B", "north", 2)):
        text += f'[[sides]]\nname = "{side}"\nedge = "{edge}"\nbriefing = "{"~" * 600}"\n'
        for number in range(units):
            name = f"{side}{number} ".ljust(32, "*")
            figures = json.dumps([f"F{n} ".ljust(32, "_") for n in range(24)])
            text += f'[[sides.units]]\nname = "{name}"\nat = [{3 + 4.6 * number}, {y}]\n'
            text += f"figures = {figures}\n"
    return parse_scenario(text.encode())


async def test_a_huge_battle_is_paged_and_summarised(server):
    host = Caller(server.guild.id, server.channel.id, server.first.id)
    await server.services.lobby.open(
        host, new_game(crowded_scenario(30)), Opening(server.second.id, pace="live")
    )

    panel = await server.use(server.first, "order")
    assert len(menu(panel).options) == 25
    panel = await server.tap(server.first, panel, "More choices")
    assert [option.value for option in menu(panel).options] == [*map(str, range(26, 31)), "pass"]
    assert len(await server.suggestions(server.first, "activate", "unit")) == 25
    assert len((await server.use(server.first, "unit")).content) <= 2000

    await server.use(server.first, "activate", unit="15", to="N 12")
    panel = await server.use(server.second, "react")
    assert "More settings" in labels(await server.tap(server.second, panel, "More settings"))
    await server.use(server.second, "order", first="ok")

    assert all(len(post.content) <= 2000 for post in server.posts)
    assert "reacts with fire" in server.posts[-1].content
    assert "Waiting on" in server.posts[-1].content
