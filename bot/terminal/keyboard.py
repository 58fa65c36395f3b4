"""Reading from the terminal, or from a pipe."""

import sys
from collections.abc import Iterable

from prompt_toolkit import PromptSession
from prompt_toolkit.completion import CompleteEvent, Completer, Completion
from prompt_toolkit.document import Document

from bot.services.panel import Panel
from campaign.referee import typed
from campaign.refusal import Refused
from campaign.text import tidy

_PROMPT = "> "


class OrderCompleter(Completer):
    """Completes the last answer of a line, as the menu would offer it."""

    def __init__(self, panel: Panel) -> None:
        self._panel = panel

    def get_completions(self, document: Document, event: CompleteEvent) -> Iterable[Completion]:
        decision, page = self._panel.asked, self._panel.page
        if decision is None or page is None:
            return
        done, _, last = document.text_before_cursor.rpartition(" ")
        try:
            so_far = typed.read_line(decision.page, done, page.draft)
        except Refused:
            return
        for suggestion in typed.suggest_next(so_far, last):
            # A unit's name is put in rather than its number, which would read as a menu's.
            text = (
                suggestion.label
                if suggestion.text[:1].isdigit() and so_far.field
                else suggestion.text
            )
            yield Completion(text, -len(last), suggestion.label, suggestion.note)


class Keyboard:
    """Lines from a person, with completion and history, or else from standard input."""

    def __init__(self) -> None:
        interactive = sys.stdin.isatty() and sys.stdout.isatty()
        self._session: PromptSession[str] | None = PromptSession() if interactive else None

    async def read(self, panel: Panel) -> str | None:
        """Return the next line, or None once there are no more."""
        if self._session is None:
            line = sys.stdin.buffer.readline().decode("utf-8-sig", "replace")
            print(_PROMPT + tidy(line))
            return line or None
        try:
            return await self._session.prompt_async(_PROMPT, completer=OrderCompleter(panel))
        except (EOFError, KeyboardInterrupt):
            return None
