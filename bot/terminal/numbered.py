"""A page of a menu as a numbered list, and what the numbers typed stand for."""

import re
from collections.abc import Sequence
from typing import Any, TypeVar

from bot.terminal.screen import Screen
from campaign.referee.menu import NONE, Field, Page
from campaign.refusal import Refused
from campaign.text import strong

T = TypeVar("T")

_NUMBERS = re.compile(r"[0-9]{1,4}([ +,]+[0-9]{1,4})*")


def show(screen: Screen, page: Page[Any], confirm: str) -> None:
    """Write an order so far, and then the next question's options, or else its settings."""
    screen.say(*page.summary)
    if field := page.field:
        how = " Give several numbers, or none." if field.kind == "several" else ""
        how = f" Or type {field.typing}." if field.typing else how
        how += " Put ; between its lines, or type file PATH." * (field.kind == "document")
        screen.say(strong(field.prompt) + how)
        entries = [
            (option.label + (" (default)" if option.key == field.default else ""), option.note)
            for option in field.options
        ]
    else:
        changes = [(f"Change {s.field.title}", f"now: {s.label}") for s in page.settings]
        entries = [(f"{confirm} (default)", ""), *changes]
    for number, (label, note) in enumerate(entries, 1):
        screen.entry(number, label, note)


def numbers_in(line: str) -> list[int]:
    """Return a line's numbers, if it has nothing else."""
    return [int(n) for n in re.findall("[0-9]+", line)] if _NUMBERS.fullmatch(line) else []


def answer(field: Field, numbers: Sequence[int]) -> str:
    """Return the answer that some of a question's numbers stand for."""
    if len(numbers) > 1 and field.kind != "several":
        raise Refused("This question takes one answer.", "Type one number, or a name.")
    return "+".join(_entry(field.options, number, first=1).key for number in numbers) or NONE


def setting(page: Page[Any], number: int) -> Field:
    """Return the field that a number would change in a complete order. Number 1 confirms it."""
    return _entry(page.settings, number, first=2).field


def _entry(items: Sequence[T], number: int, first: int) -> T:
    last = first + len(items) - 1
    if not first <= number <= last:
        raise Refused(f"{number} is not on the menu.", f"Type a number from 1 to {last}, or help.")
    return items[number - first]
