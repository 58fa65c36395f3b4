"""How a page of a campaign's log looks: a picture or its text, and the way to the other pages."""

from typing import Any

import discord
from discord import ui

from bot.chat import markup
from bot.chat.markup import CHOICES, OPTION, clipped
from bot.chat.message import Message, Row, button, control_id
from bot.services.campaigning import Leaf
from campaign.referee.menu import Answer, Draft

_TEXT_PAGE = 1800
#: In place of the number of a page of text.
PICTURE = -1


def sheet_message(leaf: Leaf, part: int = PICTURE) -> Message:
    """Return a page of the log as a picture, or one part of it as text."""
    page, *rest = leaf.page.answers
    which = rest[-1] if rest else None
    key, answer = (which.field.key, which.text) if which else ("", "")
    eyes, style = "" if leaf.eyes is None else leaf.eyes, min(part, 0)

    def leads(
        label: str, to: str = answer, part: int = style, eyes: object = eyes
    ) -> ui.Button[Any]:
        return button(label, control_id("sheet", leaf.game, page.text, key, to, part, eyes))

    lines = markup.rendered(leaf.sheet.lines())
    parts = markup.paged(lines, _TEXT_PAGE)
    row = [leads("As text", part=0) if part == PICTURE else leads("As a picture", part=PICTURE)]
    if part != PICTURE and len(parts) > 1:
        following = (part + 1) % len(parts)
        row.append(leads(f"Part {following + 1} of {len(parts)}", part=following))
    rows: list[Row] = [[_menu(page, control_id("leaf", leaf.game, "", "page", style, eyes))]]
    if which and which.field.has_choice:
        rows.append([_menu(which, control_id("leaf", leaf.game, page.text, key, style, eyes))])
    if which and len(options := which.field.options) > CHOICES:
        first = _first_shown(which) + CHOICES
        row.append(leads("More choices", options[first if first < len(options) else 0].key))
    if leaf.eyes is not None and page.text == "orders":
        row.append(leads("The other side's", eyes=1 - leaf.eyes))
    if part == PICTURE:
        return Message(lines[0], [*rows, row], leaf.sheet)
    return Message(parts[part % len(parts)], [*rows, row])


def logs_button(game: int) -> ui.Button[Any]:
    """Return the button that opens a campaign's log."""
    return button("Logs", control_id("sheet", game, "", "", "", PICTURE, ""))


def draft_of(page: str, key: str, answer: str) -> Draft:
    """Return the answers that a control's id stands for."""
    return {name: text for name, text in (("page", page), (key, answer)) if name and text}


def _first_shown(answer: Answer) -> int:
    return [option.key for option in answer.field.options].index(answer.text) // CHOICES * CHOICES


def _menu(answer: Answer, custom_id: str) -> ui.Select[Any]:
    """Return a menu of the choices around the present one."""
    options, first = answer.field.options, _first_shown(answer)
    return ui.Select(
        custom_id=custom_id,
        options=[
            discord.SelectOption(
                label=clipped(option.label, OPTION),
                value=option.key,
                description=clipped(option.note, OPTION) or None,
                default=option.key == answer.text,
            )
            for option in options[first : first + CHOICES]
        ],
    )
