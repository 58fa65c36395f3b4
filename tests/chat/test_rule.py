"""`/rule`, with no battle in the channel."""

import re

import pytest

from bot.chat import markup
from campaign.referee.manual_answers import answer
from campaign.referee.manual_search import find
from campaign.registry import SYSTEMS

MANUAL = next(iter(SYSTEMS.values())).manual()


async def test_a_rule_is_explained_in_private_with_its_rulings(server):
    reply = await server.use(server.onlooker, "rule", name="in cover")

    assert reply.flags.ephemeral
    assert reply.content.startswith("**In Cover**\n+1 Defense die")
    assert "\n**Ruling**: Keeping still puts a unit In Cover" in reply.content
    assert server.posts == []


async def test_an_answer_can_be_posted_to_settle_an_argument(server):
    await server.use(server.first, "rule", name="PINED", share=True)

    [post] = server.posts
    assert post.content.startswith("**Pinned**\n")


@pytest.mark.parametrize(
    ("typed", "told"),
    [
        ("lose overwatch", "There is no rule called “lose overwatch” in Tomorrow's War. Try Overw"),
        ("degraded", "“degraded” could mean 4 rules. Choose Degraded"),
        ("@everyone **x**", "There is no rule called “@\u200beveryone \\*\\*x\\*\\*”"),
        ("???", "There is no rule called"),
        ("x" * 6000, "There is no rule called"),
    ],
    ids=["question", "ambiguous", "markup", "no letters", "long"],
)
async def test_a_refusal_stays_private_even_if_the_answer_was_to_be_posted(server, typed, told):
    reply = await server.use(server.first, "rule", name=typed, share=True)

    assert reply.flags.ephemeral
    assert reply.content.startswith(told)
    assert server.posts == []


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("how does overwatch work", "Overwatch"),
        ("What does pinned mean?", "Pinned"),
        ("shoot", "Fire"),
        ("moral", "Morale"),
    ],
)
def test_a_question_or_another_form_of_a_word_finds_the_rule(typed, title):
    assert find(MANUAL, typed).title == title


async def test_with_no_name_it_lists_every_chapter(server):
    reply = await server.use(server.first, "rule")

    assert reply.flags.ephemeral
    assert markup.size(reply.content) <= markup.MESSAGE
    assert all(chapter.title in reply.content for chapter in MANUAL.chapters)
    assert reply.content.startswith("**Tomorrow's War**: Dice and units, The table, ")


async def test_a_chapter_lists_all_of_its_rules(server):
    reply = await server.use(server.first, "rule", name="cards")

    assert "**In this chapter**: Dead Ground, " in reply.content
    assert reply.content.endswith("Good Press")


async def test_autocomplete_offers_names_and_then_rules_that_mention_the_word(server):
    found = list((await server.suggestions(server.first, "rule", "name", "medic")).values())

    assert found[0] == "Medics"
    assert "Advanced First Aid" in found[1:]


async def test_autocomplete_starts_with_the_chapters(server):
    found = await server.suggestions(server.first, "rule", "name")

    assert list(found.values()) == [chapter.title for chapter in MANUAL.chapters][: markup.CHOICES]


async def test_a_suggestion_that_is_sent_whole_still_finds_its_rule(server):
    label = next(iter(await server.suggestions(server.first, "rule", "name", "casev")))

    assert (await server.use(server.first, "rule", name=label)).content.startswith("**Evacuation**")


@pytest.mark.parametrize("system", SYSTEMS)
def test_every_answer_fits_one_message_whole(system):
    manual = SYSTEMS[system].manual()
    for rule in manual.entries:
        lines = markup.rendered(answer(manual, rule.title))
        assert markup.fitted(lines) == "\n".join(lines), rule.title
        # No Markdown is left to be escaped, but for the marks in a scenario's keys: [a_b].
        assert "\\" not in re.sub(r"\\[_\[\]]", "", "".join(lines)), rule.title
