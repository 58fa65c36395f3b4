"""A manual of any system: reading it, finding a rule, and showing it."""

from collections import Counter

import pytest

from campaign import names
from campaign.referee.manual import Definition, Manual, read_page
from campaign.referee.manual_answers import answer, chapters, contents
from campaign.referee.manual_markdown import markdown
from campaign.referee.manual_search import find
from campaign.refusal import Refused
from campaign.registry import SYSTEMS
from campaign.text import plain, strong

SOURCE = """
file = "darts.md"
title = "Darts"
intro = "A pub game."

[[chapters]]
title = "Throwing"
text = '''Throw **three**
darts.'''

[[chapters.rules]]
title = "Double top"
names = ["Tops"]
text = "Scores 40."
table = '''
Ring | Scores
Outer | Double
'''
rulings = '''
- The wire
  is out.
- So is the floor.
'''
defaults = "Aim | The twenty"
house = "Double top | 8 mm wide"

[[chapters.rules]]
defined = "bull"
text = "It counts as a double."
"""
PAGE = read_page(SOURCE, "darts.toml", {"bull": Definition("Double bull", "Scores 50.")})
DARTS = Manual("Darts", (PAGE,))


def test_an_answer_has_the_rule_and_all_that_is_settled_about_it():
    assert list(map(plain, answer(DARTS, " TOPS "))) == [
        "Double top",
        "Scores 40.",
        "Outer: Double",
        "Rulings",
        "• The wire is out.",
        "• So is the floor.",
        "Default: Aim → The twenty.",
        "House value: 8 mm wide.",
    ]


def test_a_chapter_keeps_its_emphasis_and_lists_its_rules():
    assert answer(DARTS, "throwign")[1:] == [
        f"Throw {strong('three')} darts.",
        f"{strong('In this chapter')}: Double top, Double bull",
    ]


def test_a_rule_that_the_code_defines_begins_with_the_codes_words():
    assert answer(DARTS, "bull") == [strong("Double bull"), "Scores 50. It counts as a double."]


def test_the_contents_list_the_rules_or_only_the_chapters():
    assert plain(contents(DARTS)[1]) == "Throwing: Double top, Double bull"
    assert [plain(line) for line in chapters(DARTS)] == ["Darts: Throwing"]


def test_an_ambiguous_name_is_refused_with_what_it_could_mean():
    with pytest.raises(Refused, match=r"could mean 2 rules\. Choose Double top or Double bull\."):
        find(DARTS, "double")


def test_a_miss_offers_first_the_rules_that_mention_it():
    with pytest.raises(Refused, match=r"no rule called “wire” in Darts\. Try Double top, "):
        find(DARTS, "wire")


def test_a_page_gathers_its_defaults_and_house_values():
    page = markdown(PAGE)

    assert "**Double top.** Scores 40.\n\n| Ring | Scores |\n" in page
    assert "## Defaults\n\n| Decision | Default |\n|---|---|\n| Aim | The twenty |\n" in page
    assert page.endswith("| Double top | 8 mm wide |\n")


def test_a_ragged_table_is_an_error():
    with pytest.raises(ValueError, match="rows of different lengths"):
        read_page(SOURCE.replace("Outer | Double", "Outer"), "", {"bull": Definition("", "")})


@pytest.mark.parametrize("system", SYSTEMS)
def test_no_name_or_id_belongs_to_two_rules(system):
    rules = SYSTEMS[system].manual().entries
    used = Counter(key for rule in rules for key in {*map(names.fold, rule.every_name), *rule.ids})

    assert [key for key, count in used.items() if count > 1] == []
