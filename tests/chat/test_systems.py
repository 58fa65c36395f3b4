"""Every rule system is served by the same commands."""

import json
import re

import pytest
from typer.testing import CliRunner

from bot.chat import markup
from bot.chat.help import help_message, pages
from bot.cli import app
from campaign import registry
from campaign.referee.inputs import Flag
from tests.chat.server import labels, menu
from tests.command_line import sitrep

USUAL = registry.find_system()
every = pytest.mark.parametrize("system", registry.SYSTEMS.values(), ids=registry.SYSTEMS)
OTHERS = {name: system for name, system in registry.SYSTEMS.items() if system is not USUAL}
others = pytest.mark.parametrize("system", OTHERS.values(), ids=OTHERS)


def headline(system):
    scenario = registry.shipped_scenarios()[registry.first_scenario(system.id)]
    return markup.render(f"{scenario.title} · {system.title}")


@every
async def test_a_channel_goes_by_the_system_of_its_battle(server, system):
    await server.use(server.first, "battle new", system=system.id, opponent=server.second)
    first, title = next(iter(system.primer)), markup.render(system.title)
    rule = system.manual().entries[-1].title

    page = await server.tap(server.second, server.posts[0], "How to play")
    primer = await server.tap(server.second, page, first)

    assert server.posts[0].content.replace("**", "").startswith(headline(system))
    assert registry.first_scenario(system.id) in page.content
    assert primer.content.startswith(f"**{first}** · {title}\n")
    assert labels(await server.use(server.second, "help")) == labels(page)
    assert [*await server.suggestions(server.second, "help", "topic")] == [*pages(system)]
    assert (await server.use(server.second, "rule")).content.startswith(f"**{title}**")
    assert rule in (await server.suggestions(server.second, "rule", "name", rule)).values()
    assert markup.render(system.care) in (await server.use(server.onlooker, "firstaid")).content


@every
async def test_a_system_can_be_read_about_with_no_battle(server, system):
    title = markup.render(system.title)
    systems = await server.use(server.first, "help", topic="rule systems")

    tapped = await server.tap(server.first, systems, system.title)
    chosen = await server.use(server.first, "help", system=system.id)

    assert tapped.content == chosen.content
    assert chosen.content.startswith(f"**{next(iter(system.primer))}** · {title}")
    assert title in (await server.use(server.first, "rule", system=system.id)).content
    assert "no page on" in (await server.use(server.first, "help", topic="knitting")).content


@every
def test_every_page_of_the_help_fits_whole(system):
    for number, text in enumerate(pages(system).values()):
        message = help_message(system, number)
        assert message.content.endswith("\n".join(markup.rendered([text])))
        assert len(message.rows) <= 5


@every
async def test_a_skirmish_is_fought_by_any_system(server, system):
    await server.begin("skirmish", system=system.id, seed=7)

    for player in (server.first, server.second):
        panel = await server.panel(player)
        panel = await server.choose(player, panel, menu(panel).options[0].label)
        await server.tap(player, panel, "Confirm")

    assert markup.render(system.title) in server.posts[0].content.splitlines()[0]
    assert any(re.search(r"Red (fields|is) \*\*", post.content) for post in server.posts)


@every
async def test_a_scenario_is_downloaded_uploaded_listed_and_played(server, system):
    name, title = registry.first_scenario(system.id), markup.render(system.title)
    [file] = (await server.use(server.first, "scenario download", name=name)).attachments

    upload = ("mine.toml", await file.read())
    reply = await server.use(server.first, "scenario upload", file=upload, name="mine")
    page = await server.use(server.first, "scenario list")
    listing = page.content
    while labels(page) and not labels(page)[0].startswith("Page 1 "):
        page = await server.tap(server.first, page, "Page")
        listing += f"\n{page.content}"
    only = await server.suggestions(server.first, "battle new", "scenario", system=system.id)
    by_rules = await server.suggestions(server.first, "battle new", "scenario", system.title)
    await server.begin("mine")

    assert headline(system) in reply.content.replace("**", "")
    assert listing.partition("**mine**")[0].rpartition("### ")[2].startswith(title)
    assert {*only.values()} == {*system.shipped(), "mine", "skirmish"}
    assert {*by_rules.values()} == {*system.shipped(), "mine"}
    assert all(system.title in label for label in by_rules)
    assert name in [*(await server.suggestions(server.first, "scenario show", "name")).values()][:5]
    assert server.posts[0].content.replace("**", "").startswith(headline(system))


@others
async def test_a_scenario_of_one_system_is_not_played_by_another(server, system):
    reply = await server.begin("mill-crossing", system=system.id)

    assert f"not {system.title}" in reply.content
    assert not server.posts


async def test_a_campaign_says_whose_rules_it_follows(server):
    await server.use(server.first, "campaign new", organiser=True)

    assert server.posts[0].content.splitlines()[0].endswith("· Tomorrow's War campaign")


@others
async def test_saved_units_are_kept_apart_by_system(server, system):
    await server.use(server.first, "roll save", name="Alpha", unit=USUAL.rolls.example)
    await server.use(server.first, "battle new", system=system.id, opponent=server.second)
    await server.use(server.first, "roll save", name="Alpha", unit=system.rolls.example)
    both = (await server.use(server.first, "roll units")).content

    await server.use(server.first, "roll forget", name="Alpha")

    left = (await server.use(server.first, "roll units")).content
    assert both.count("**Alpha**") == 2
    assert system.title in both
    assert left.splitlines() == both.splitlines()[:2]
    assert await server.suggestions(server.first, "roll fire", "firepower", "al")


@every
async def test_every_roll_and_every_input_is_offered(server, system):
    offered = await server.suggestions(server.first, "roll other", "roll", system=system.id)
    weighed = await server.suggestions(server.first, "odds", "roll", system=system.id)

    assert [*offered.values()] == [f"{system.id}:{roll.name}" for roll in system.rolls.rolls]
    assert next(iter(weighed)) == next(iter(offered))
    for roll in system.rolls.rolls:
        assert not {*roll.inputs()} & {"dice", "seed", "system", "json", "help", "label", "private"}
    for value, roll in zip(offered.values(), system.rolls.rolls, strict=True):
        inputs = await server.suggestions(server.first, "roll other", "first", roll=value)
        assert [*inputs.values()] == [
            f"{key.replace('_', ' ')}:{' yes' * isinstance(kind, Flag)}"
            for key, kind in roll.inputs().items()
        ]


@every
def test_the_terminal_and_the_command_line_take_a_system(tmp_path, system):
    played = sitrep(tmp_path, "play", "--system", system.id, "--both", typed="rules\nquit\n")
    checked = CliRunner().invoke(app, ["check", "skirmish:badlands:24:3", "--system", system.title])
    schema = CliRunner().invoke(app, ["schema", "--system", system.id])

    assert f"· {system.title}" in played.stdout
    assert all(f"\n{title}\n" in played.stdout for title in system.primer)
    assert f"· {system.title}" in checked.stdout
    assert {*json.loads(schema.stdout)["properties"]} >= {*system.scenario.model_fields}


async def test_every_command_is_within_the_size_that_discord_allows(server):
    def size(part):
        texts = (str(part.get(key, "")) for key in ("name", "description", "value"))
        inner = (*part.get("options", ()), *part.get("choices", ()))
        assert len(inner) <= markup.CHOICES
        assert len(part.get("description", "")) <= markup.OPTION
        assert not part.get("description", "").endswith("…")
        return sum(map(len, texts)) + sum(map(size, inner))

    tree = server.env.bot.tree

    assert max(size(command.to_dict(tree)) for command in tree.get_commands()) <= 8000
