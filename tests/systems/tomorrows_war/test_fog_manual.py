"""The manual page on cards and perks keeps up with the game."""

from pathlib import Path

from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.fog import deck
from campaign.systems.tomorrows_war.marks.fortunes import FORTUNES

PAGE = (Path(__file__).parents[3] / "docs" / "cards-and-perks.md").read_text(encoding="utf-8")


def test_every_card_has_a_row_with_its_copies_and_whether_it_is_held():
    rows = (f"| {c.title} | {c.copies} | {'Held. ' * bool(c.held)}" for c in deck.CARDS.values())
    assert [row for row in rows if f"\n{row}" not in PAGE] == []
    assert f"The deck has {len(deck.whole())} cards" in PAGE


def test_every_perk_and_every_lasting_card_has_a_row():
    tables = (marks.DEVELOPMENTS, marks.FATIGUE, marks.IMPROVEMENTS)
    perks = [mark for table in tables for mark in table.values()]
    assert [mark.name for mark in (*perks, *FORTUNES) if f"\n| {mark.name} |" not in PAGE] == []
