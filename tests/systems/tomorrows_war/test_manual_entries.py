"""Everything that is refereed has an entry in the manual."""

import ast
from pathlib import Path
from typing import get_args

import pytest

from campaign import names
from campaign.referee.manual_search import find
from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.fog.deck import CARDS
from campaign.systems.tomorrows_war.forces import Trait
from campaign.systems.tomorrows_war.ground import COVER_GRADES
from campaign.systems.tomorrows_war.manual import manual
from campaign.systems.tomorrows_war.marks import MARKS
from campaign.systems.tomorrows_war.missions import BRIEFS


def marked_ids():
    """Yield the ids of every `rule` mark among this system's tests."""
    for file in Path(__file__).parent.rglob("test_*.py"):
        for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
            if isinstance(node, ast.Call) and ast.unparse(node.func) == "pytest.mark.rule":
                yield from (arg.value for arg in node.args if isinstance(arg, ast.Constant))


def test_every_rule_that_is_tested_has_an_entry():
    tested = {rule for rule in marked_ids() if not rule.startswith("ex.")}
    explained = {rule for entry in manual().entries for rule in entry.ids}

    assert len(tested) > 100
    assert tested - explained == set()


def test_whatever_players_see_named_has_an_entry_of_that_name():
    seen = [
        *(card.title for card in CARDS.values()),
        *(mark.name for mark in MARKS.values()),
        *(brief.title for brief in BRIEFS.values()),
        *(weapon.name for weapon in STOCK_WEAPONS),
        *get_args(Trait),
        *COVER_GRADES[1:],
    ]
    known = {names.fold(name) for entry in manual().entries for name in entry.every_name}

    assert [name for name in seen if names.fold(name) not in known] == []


@pytest.mark.parametrize(
    ("typed", "title"),
    [
        ("pinned", "Pinned"),
        ("casevac", "Evacuation"),
        ("optimum range", "Optimum Range"),
        ("in cover", "In Cover"),
        ("cover", "Cover"),
        ("supressed", "Suppression"),
        ("target running", "Rapid move"),
        ("earlier fire", "Diminishing Firepower"),
        ("firepower 2", "Firepower 2"),
        ("tanks", "Vehicles"),
    ],
)
def test_a_rule_is_found_by_what_players_call_it(typed, title):
    assert find(manual(), typed).title == title
