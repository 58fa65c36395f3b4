"""How the private panel looks. Any menu of any rule system is laid out by this alone."""

from collections.abc import Sequence
from typing import Any

import discord
from discord import ButtonStyle, ui

from bot.chat import markup
from bot.chat.markup import OPTION, ROW, clipped, render, rendered, small
from bot.chat.message import Message, Row, button, control_id
from bot.chat.sheets import logs_button
from bot.services import narration
from bot.services.orders import EDIT, STANCE, is_aside
from bot.services.panel import Panel, fingerprint, waiting_line
from campaign.referee.menu import LONGEST_ANSWER, LONGEST_DOCUMENT, NONE, Field, Option, Page
from campaign.referee.view import Asked
from campaign.text import plain, strong

_SETTINGS_A_PAGE = 4 * ROW
_NEWS = 1000


def panel_message(panel: Panel, sheet: int = 0) -> Message:
    """Return a panel as a message. `sheet` picks among the pages of a long menu."""
    view, page, decision = panel.view, panel.page, panel.asked
    lines = rendered([strong(panel.notice)] if panel.notice else [])
    if panel.preface:
        lines += markup.fitted(rendered(panel.preface), _NEWS).splitlines()
    elif panel.fresh and (news := _news(panel)):
        lines.append(render(strong("Since your last move")))
        lines += markup.fitted([small(render(plain(line))) for line in news], _NEWS).splitlines()
    if page is None or decision is None:
        lines.append(render(waiting_line(view)))
        refresh = button("Refresh", control_id("resume", panel.game))
        row = [] if view.outcome else [refresh, *_asides(panel)]
        return Message(markup.fitted(lines), [row], panel.scene())
    side = view.sides[decision.side]
    heading = view.heading if side in view.heading else f"{view.heading} · you are {side}"
    lines += rendered([strong(heading), *([decision.prompt] if panel.fresh else []), *page.summary])
    if page.field:
        chosen = [a.label for a in page.answers if a.source == "player" and not a.preset]
        lines += [small(render(" › ".join(chosen)))] if chosen else []
        lines.append(render(strong(page.field.prompt)))
        rows = _question(panel, decision.id, page.field, sheet)
    else:
        rows = _confirmation(panel, decision, page, sheet)
    return Message(markup.fitted(lines), rows, panel.scene())


def sheet_with(panel: Panel, key: str) -> int:
    """Return the page of an order's settings that one of them is on."""
    keys = [s.field.key for s in panel.page.settings] if panel.page and not panel.page.field else []
    return keys.index(key) // _SETTINGS_A_PAGE if key in keys else 0


def chosen_elsewhere(panel: Panel, sheet: int) -> list[str]:
    """Return what has been chosen on the other pages of a long menu that takes several."""
    options = panel.page.field.options if panel.page and panel.page.field else ()
    shown = options[sheet * markup.CHOICES : (sheet + 1) * markup.CHOICES]
    return [o.key for o in options if o not in shown and o.key in panel.chosen.split("+")]


def typing_form(panel: Panel, decision: str, field: Field) -> ui.Modal:
    """Return the form in which a place, a number, a name or a list is typed."""
    custom_id = control_id("typed", panel.game, decision, field.key)
    form = ui.Modal(title=clipped(field.title, 45), custom_id=custom_id, timeout=None)
    entry: ui.TextInput[Any] = ui.TextInput(
        custom_id="answer", placeholder=clipped(field.typing, OPTION), max_length=LONGEST_ANSWER
    )
    if field.kind == "document":
        entry.style, entry.max_length = discord.TextStyle.paragraph, LONGEST_DOCUMENT
        entry.default = (
            None if panel.chosen in (o.key for o in field.options) else panel.chosen or None
        )
    form.add_item(ui.Label(text=clipped(field.prompt, 45), component=entry))
    form.stop()  # Its answer is routed by id, so that it still works after a restart.
    return form


def _news(panel: Panel) -> list[str]:
    """Return what has just happened, less whatever the prompt is about to say."""
    prompt = panel.view.decision.prompt if panel.view.decision else ""
    briefs = (narration.told(event, brief=True) for event in panel.news)
    return [line for brief in briefs for line in brief.splitlines() if line not in prompt]


def _question(panel: Panel, decision: str, field: Field, sheet: int) -> list[Row]:
    game = panel.game
    options = list(field.options)
    if field.kind == "several" and not field.least:
        options.append(Option(NONE, "None", None))
    shown, more = _sheet(options, markup.CHOICES, sheet)
    several = field.kind == "several"
    part = [sheet] if several and more is not None else []
    menu: ui.Select[Any] = ui.Select(
        custom_id=control_id("pick", game, decision, field.key, *part),
        placeholder=clipped(field.title + (" (one or more)" if several else ""), OPTION),
        min_values=min(max(1, field.least), len(shown)),
        max_values=min(max(1, field.most), len(shown)),
        options=[
            discord.SelectOption(
                label=clipped(o.label, OPTION),
                value=o.key,
                description=clipped(o.note, OPTION) or None,
                default=several and o.key != NONE and o.key in panel.chosen.split("+"),
            )
            for o in shown
        ],
    )
    buttons = []
    if more is not None:
        buttons.append(button("More choices", control_id("field", game, decision, field.key, more)))
    if field.typing or (several and more is not None):
        label = "Paste your own" if field.kind == "document" else "Type it"
        buttons.append(button(label, control_id("type", game, decision, field.key)))
    return [[menu] if shown else [], [*buttons, *_back(panel, decision)]]


def _confirmation(panel: Panel, asked: Asked, page: Page[Any], sheet: int) -> list[Row]:
    game, decision = panel.game, asked.id
    settings, more = _sheet(page.settings, _SETTINGS_A_PAGE, sheet)
    changes = [
        button(f"{s.field.title}: {s.label}", control_id("field", game, decision, s.field.key, 0))
        for s in settings
    ]
    confirm = control_id("confirm", game, decision, fingerprint(page))
    first: list[ui.Item[Any]] = [button(asked.confirm, confirm, ButtonStyle.success)]
    if asked.habitual:
        always = control_id("always", game, decision, fingerprint(page))
        first.append(button("Do this from now on", always, ButtonStyle.primary))
    first += _back(panel, decision)
    for setting in page.settings[:1]:
        if setting.field.kind == "several" and not setting.field.least and setting.text != NONE:
            first.append(
                button("None of them", control_id("clear", game, decision, setting.field.key))
            )
    if more is not None:
        first.append(button("More settings", control_id("resume", game, decision, more)))
    return [first, *(changes[start : start + ROW] for start in range(0, len(changes), ROW))]


def _back(panel: Panel, decision: str) -> Row:
    """Return the way back, or where there is nothing to take back, to or from the asides."""
    if panel.revising:
        sheet = len(panel.page.settings) // _SETTINGS_A_PAGE if panel.page else 0
        return [button("Back", control_id("resume", panel.game, decision, sheet))]
    if panel.page and (panel.page.has_a_way_back or (panel.page.field and not panel.fresh)):
        return [button("Back", control_id("back", panel.game, decision))]
    return (
        [button("Back", control_id("resume", panel.game))] if is_aside(decision) else _asides(panel)
    )


def _asides(panel: Panel) -> Row:
    if panel.view.has_board:
        return [button("Standing orders", control_id("resume", panel.game, STANCE, 0))]
    edit = f"{EDIT}{panel.view.side}"
    return [logs_button(panel.game), button("Edit", control_id("resume", panel.game, edit, 0))]


def _sheet(items: Sequence[Any], size: int, sheet: int) -> tuple[Sequence[Any], int | None]:
    """Return one page of some items, and the number of the next page if there are several."""
    count = max(1, -(-len(items) // size))
    sheet %= count
    return items[sheet * size : (sheet + 1) * size], (sheet + 1) % count if count > 1 else None
