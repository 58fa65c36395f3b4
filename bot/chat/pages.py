"""Text that is read a page at a time: the log and the library."""

from collections.abc import Sequence

from bot.chat import markup
from bot.chat.message import Message, button, control_id
from bot.services import narration
from bot.store.scenarios import Entry
from campaign import registry
from campaign.referee import skirmish
from campaign.referee.event import Event
from campaign.text import strong

_PAGE = 1800
_HOW = "Look at one with /scenario show, and play it with /battle new."


def library_message(entries: Sequence[Entry], page: int) -> Message:
    """Return one page of a server's scenarios, under the names of their systems."""
    lines = [markup.render(f"{strong(skirmish.NAME)} · {skirmish.SUMMARY}")]
    for system in registry.SYSTEMS.values():
        lines.append(f"### {markup.render(system.title)}")
        lines += [_listed(entry) for entry in entries if entry.system == system.id]
    pages = markup.paged(lines, _PAGE)
    page %= len(pages)
    more = button(
        f"Page {(page + 1) % len(pages) + 1} of {len(pages)}", control_id("library", 0, page + 1)
    )
    return Message(f"{pages[page]}\n{markup.small(_HOW)}", [[more]] if len(pages) > 1 else [])


def log_message(game: int, events: Sequence[Event], post: int, page: int) -> Message:
    """Return one page of a log. Page -1 is the latest, and post 0 stands for the whole game."""
    lines = narration.account(events) or ["Nothing has happened yet."]
    pages = markup.paged(markup.rendered(lines), _PAGE)
    page = min(page, len(pages) - 1) % len(pages)
    turns = {"First": 0, "Earlier": page - 1, "Later": page + 1, "Latest": len(pages) - 1}
    # A label is part of the id, since two buttons may lead to the same page.
    row = [
        button(label, control_id("log", game, post, to, label))
        for label, to in turns.items()
        if to != page and 0 <= to < len(pages)
    ]
    footer = f"\n{markup.small(f'Page {page + 1} of {len(pages)}')}" if row else ""
    return Message(pages[page] + footer, [row])


def _listed(entry: Entry) -> str:
    about = markup.clipped(entry.summary or entry.title, 150)
    line = markup.render(f"{strong(entry.name)} · {about}")
    return f"{line} · {markup.mention(entry.user)}" if entry.user else line
