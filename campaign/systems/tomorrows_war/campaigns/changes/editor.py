"""Asking for the new value of one field after another."""

from collections.abc import Sequence
from typing import Any, get_args

from campaign import names
from campaign.referee.menu import NONE, Form, Option, Question
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.campaigns import wording
from campaign.text import quoted

_LONGEST_NAME = 32
DICE = [Option(str(die), f"D{die}", die) for die in (6, 8, 10, 12)]
YES_OR_NO = [Option("yes", "Yes", True), Option("no", "No", False)]


class Editor:
    """Asks for one field after another of something, each preset to what it is now."""

    def __init__(self, form: Form, thing: Any, *, names_only: bool) -> None:
        self._form, self._thing, self._names_only = form, thing, names_only
        self._changes: list[str] = []

    def name(self, taken: Sequence[str]) -> None:
        name = ask_name(self._form, self._thing.name, taken, preset=True)
        self._set("name", "name", name, name)

    def note(
        self, field: str, title: str, offered: Sequence[str] = (), longest: int = _LONGEST_NAME
    ) -> None:
        """Ask for some text that may be left empty."""
        now = getattr(self._thing, field)

        def read(text: str) -> Option[str]:
            if len(text) > longest or not names.fold(text):
                raise Refused(f"{quoted(text)} will not do.", f"Type up to {longest} letters.")
            return Option(text, text, text)

        options = [Option("same", now or "None", now), *([Option(NONE, "None", "")] if now else [])]
        options += [Option(text, text, text) for text in offered if text != now]
        question = Question(field, title, f"{title}?", preset=True)
        value = self._form.place(question, options, read, f"up to {longest} characters")
        self._set(field, title.lower(), value, value or "none")

    def one(self, field: str, title: str, options: Sequence[Option[Any]]) -> None:
        if not self._names_only:
            now = next(o.key for o in options if o.value == getattr(self._thing, field))
            value = self._form.one(Question(field, title, f"{title}?", now, preset=True), options)
            self._set(field, title, value, self._form.answers[-1].label)

    def modifier(self, field: str, title: str, most: int) -> None:
        """Ask for a number that may be negative."""
        if not self._names_only:
            now = str(getattr(self._thing, field))
            question = Question(field, title, f"{title}?", now, preset=True)
            value = self._form.whole_number(question, range(-most, most + 1), -most, most)
            self._set(field, title, value, f"{value:+d}")

    def marks(self, field: str, title: str, known: Sequence[str]) -> None:
        """Ask for one mark to add, and for any to take away."""
        if self._names_only:
            return
        now = getattr(self._thing, field)
        new = (mark for mark in known if field == "fatigue" or mark not in now)
        options = [Option(NONE, "None", []), *(_mark(mark, [mark]) for mark in new)]
        added = self._form.one(
            Question(f"add-{field}", f"Add {title}", "Which?", preset=True), options
        )
        question = Question(f"drop-{field}", f"Remove {title}", "Which?", preset=True)
        dropped = self._form.several(question, [_mark(mark, mark) for mark in dict.fromkeys(now)])
        value = [*(mark for mark in now if mark not in dropped), *added]
        self._set(field, field, value, wording.named(value) or "none")

    def told(self, subject: str) -> str:
        return f"{subject}: {'; '.join(self._changes)}." if self._changes else ""

    def _set(self, field: str, title: str, value: object, shown: str) -> None:
        if value != getattr(self._thing, field):
            setattr(self._thing, field, value)
            self._changes.append(f"{title} now {shown}")


def ask_name(form: Form, usual: str, taken: Sequence[str], *, preset: bool) -> str:
    """Ask for a name that can be typed, and that is no one else's."""

    def read(text: str) -> Option[str]:
        if len(text) > _LONGEST_NAME or not names.fold(text):
            fix = f"Type up to {_LONGEST_NAME} characters, with a letter or a digit among them."
            raise Refused(f"{quoted(text)} will not do as a name.", fix)
        if names.fold(text) in map(names.fold, taken):
            raise Refused(f"{quoted(text)} is in use already.", "Choose another name.")
        return Option(text, text, text)

    question = Question("name", "Name", "What name?", usual, preset)
    return form.text(question, usual, _LONGEST_NAME, read)


def words(kind: Any) -> list[Option[Any]]:
    """Return an option for each word of a `Literal`."""
    return [Option(word, word.capitalize(), word) for word in get_args(kind)]


def _mark(mark: str, value: Any) -> Option[Any]:
    return Option(mark, marks.MARKS[mark].name, value, marks.MARKS[mark].text)
