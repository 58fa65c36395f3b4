"""Menus, which build an order one field at a time.

A menu is a plain function that asks a `Form` for each thing it needs, and returns the order:

    def menu(form):
        unit = form.one(Question("unit", "Unit", "Which unit?"), units)
        target = form.one(Question("target", "Target", "At whom?"), targets_of(unit))
        return Fire(unit, target)

`walk` runs it against a draft, the answers given so far, and stops at the first one missing.
Panels, autocomplete, the terminal and computer players all go through `walk`. A menu needs only
this module, which passes on the names in `fields`.
"""

import math
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from typing import Generic, Literal, TypeVar, TypeVarTuple, cast

from campaign import names
from campaign.referee.fields import NONE as NONE
from campaign.referee.fields import Field as Field
from campaign.referee.fields import Kind, legal, pick_one, pick_several
from campaign.referee.fields import NotOffered as NotOffered
from campaign.referee.fields import Option as Option
from campaign.referee.fields import Question as Question
from campaign.referee.scene import Arrow
from campaign.refusal import Refused
from campaign.text import quoted, tidy

T = TypeVar("T")
Ts = TypeVarTuple("Ts")

#: Answers by field key: an option's key, or whatever was typed.
Draft = Mapping[str, str]
#: What the walks of one decision have worked out. See `Form.once`.
Workings = dict[object, object]

#: As an answer, makes the walk stop at that field. No person can type it.
ASK = "\x00"
LONGEST_ANSWER, LONGEST_DOCUMENT = 100, 4000

_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")


@dataclass(frozen=True)
class Answer:
    """A field that is filled in: by the player, by its preset, or by having one legal answer."""

    field: Field
    text: str
    label: str
    source: Literal["player", "preset", "forced"]
    preset: bool


@dataclass(frozen=True)
class Page(Generic[T]):
    """How far a draft gets through a menu. Like its view, it is spent once the game moves on."""

    draft: dict[str, str]
    answers: tuple[Answer, ...]
    #: What to ask next. None once the order is complete.
    field: Field | None
    order: T | None
    #: The order so far in words, the routes and shots it plans, and the unit it is about.
    summary: tuple[str, ...]
    arrows: tuple[Arrow, ...]
    focus: str | None

    @property
    def had_a_choice(self) -> bool:
        return any(answer.field.has_choice for answer in self.answers)

    @property
    def settings(self) -> tuple[Answer, ...]:
        """The presets that can be changed."""
        return tuple(a for a in self.answers if a.preset and a.field.has_choice)

    @property
    def has_a_way_back(self) -> bool:
        """The player has answered a question, and not just changed presets."""
        return any(a.source == "player" and not a.preset for a in self.answers)

    def without_last(self) -> dict[str, str]:
        """Return the draft as it was before the player's last answer to a question."""
        given = [a for a in self.answers if a.source == "player"]
        asked = [index for index, answer in enumerate(given) if not answer.preset]
        return {a.field.key: a.text for a in given[: asked[-1] if asked else -1]}


#: Answers a field in a player's place, or returns None to leave it to its preset or be asked.
Chooser = Callable[[Field], str | None]


def by_default(field: Field) -> str:
    """Choose as for an absent player."""
    return field.default


class _Unanswered(Exception):
    def __init__(self, field: Field) -> None:
        self.field = field


class Form:
    """Hands a menu its answers. Each method returns a value, or ends the walk to ask for it."""

    def __init__(
        self, draft: Draft, *, choose: Chooser | None, forgiving: bool, worked: Workings
    ) -> None:
        self.unread = dict(draft)
        self.answers: list[Answer] = []
        self.summary: list[str] = []
        self.arrows: list[Arrow] = []
        self.focus: str | None = None
        self.shared: set[str] = set()
        self._worked = worked
        self._choose = choose
        self._forgiving = forgiving
        self._group: tuple[str, str] | None = None

    def given(self, key: str) -> str | None:
        """Peek at an answer to a later field, as a slash command gives them."""
        return self.unread.get(key)

    def imply(self, key: str, answer: str) -> None:
        """Answer a field for the player, because the later answers leave no doubt."""
        self.unread[key] = answer

    def once(self, work: Callable[[*Ts], T], *args: *Ts) -> T:
        """Call a function, unless an earlier walk of this decision did so after the same answers.

        The arguments must follow from the view and those answers alone.
        """
        key = (work, self._group, *((answer.field.key, answer.text) for answer in self.answers))
        if key not in self._worked:
            self._worked[key] = work(*args)
        return cast(T, self._worked[key])

    def say(self, line: str, *arrows: Arrow) -> None:
        """Add to the account of the order that is shown before it is confirmed."""
        self.summary.append(line)
        self.arrows += arrows

    @contextmanager
    def group(self, key: str, title: str) -> Iterator[None]:
        """Ask the enclosed fields about one unit. An answer under a bare key goes to every unit."""
        self._group = (key, title)
        yield
        self._group = None

    def one(self, question: Question, options: Sequence[Option[T]]) -> T:
        field = self._field(question, "one", options)
        return self._fill(question, field, lambda text: pick_one(text, field, options))

    def several(
        self,
        question: Question,
        options: Sequence[Option[T]],
        least: int = 0,
        most: int | None = None,
    ) -> list[T]:
        field = self._field(question, "several", options)
        first = "+".join(option.key for option in field.options[:least]) or NONE
        most = len(field.options) if most is None else min(most, len(field.options))
        field = replace(field, default=question.default or first, least=least, most=most)
        return self._fill(question, field, lambda text: pick_several(text, field, options))

    def place(
        self,
        question: Question,
        options: Sequence[Option[T]],
        read: Callable[[str], Option[T]],
        typing: str,
    ) -> T:
        """Ask for a place. Whatever is not exactly an option is left to `read`."""

        def pick(text: str) -> Option[T]:
            folded = names.fold(text)
            exact = [o for o in options if o.key == text or names.fold(o.label) == folded]
            try:
                return next(legal(exact), None) or read(text)
            except Refused as refusal:
                raise next((o.barred for o in exact if o.barred), refusal) from None

        field = self._field(question, "place", options, typing)
        return self._fill(question, field, pick)

    def number(
        self, question: Question, offered: Sequence[float], low: float, high: float
    ) -> float:
        def pick(text: str) -> Option[float]:
            try:
                value = float(text.strip('"”″ ').replace(",", "."))
            except ValueError:
                value = math.nan
            if not low <= value <= high:
                raise Refused(f"{quoted(text)} will not do here.", f"Type {field.typing}.")
            return Option(f"{value:g}", f"{value:g}", value)

        options = [Option(f"{value:g}", f"{value:g}", value) for value in offered]
        field = self._field(question, "number", options, f"a number from {low:g} to {high:g}")
        return self._fill(question, field, pick)

    def whole_number(self, question: Question, offered: Sequence[int], low: int, high: int) -> int:
        def pick(text: str) -> Option[int]:
            digits = _WHOLE.fullmatch(text.replace("−", "-"))
            if not (digits and low <= (value := int(digits[0])) <= high):
                raise Refused(f"{quoted(text)} will not do here.", f"Type {field.typing}.")
            return Option(str(value), str(value), value)

        options = [Option(str(value), str(value), value) for value in offered]
        field = self._field(question, "number", options, f"a whole number from {low} to {high}")
        return self._fill(question, field, pick)

    def text(
        self,
        question: Question,
        suggestion: str,
        longest: int,
        read: Callable[[str], Option[str]] = lambda text: Option(text, text, text),
    ) -> str:
        """Ask for some text. Whatever fits, and is not the suggestion, is left to `read`."""

        def pick(text: str) -> Option[str]:
            if not 0 < len(text) <= longest:
                raise Refused(f"{quoted(text)} will not fit.", f"Type {field.typing}.")
            return options[0] if text == suggestion else read(text)

        options = [Option(suggestion, suggestion, suggestion)]
        field = self._field(question, "text", options, f"1 to {longest} characters")
        return self._fill(question, field, pick)

    def document(
        self,
        question: Question,
        options: Sequence[Option[str]],
        read: Callable[[str], T],
        typing: str,
    ) -> T:
        """Ask for many lines, or for one of some ready texts by its name.

        What `read` refuses stays in the draft to be mended, and the question is put again.
        """
        field = self._field(question, "document", options, typing)
        pasted = self.unread.get(field.key, ASK)
        if not any(char.isdigit() or char in "\n;" for char in pasted):
            return read(self._fill(question, field, lambda text: pick_one(text, field, options)))
        if len(pasted) > LONGEST_DOCUMENT:
            raise Refused(f"That is over {LONGEST_DOCUMENT:,} characters.", "Shorten it.")
        try:
            value = read(pasted)
        except Refused as refusal:
            self.summary += str(refusal).splitlines()
            raise _Unanswered(field) from refusal
        self.answers.append(Answer(field, self.unread.pop(field.key), "Your own", "player", False))
        return value

    def _field(
        self, question: Question, kind: Kind, options: Sequence[Option[T]], typing: str = ""
    ) -> Field:
        key, title, prompt = question.key, question.title, question.prompt
        if self._group:
            group, name = self._group
            key, title, prompt = f"{group}.{key}", f"{name} {title.lower()}", f"{name}: {prompt}"
        offered = tuple(options)

        def default() -> str:
            return question.default or next((option.key for option in legal(offered)), NONE)

        return Field(key, kind, title, prompt, offered, default, typing)

    def _fill(self, question: Question, field: Field, pick: Callable[[str], Option[T]]) -> T:
        text = self.unread.pop(field.key, None)
        if self._group and question.key in self.unread:
            text = self.unread[question.key] if text is None else text
            self.shared.add(question.key)
        if text == ASK:
            raise _Unanswered(field)
        chosen = None if text is None else self._read(text, field, pick)
        if chosen is None and field.has_choice and self._choose:
            text = self._choose(field)
            chosen = None if text is None else pick(text)
        source: Literal["player", "preset", "forced"] = "player"
        if chosen is None:
            if field.has_choice and not question.preset:
                raise _Unanswered(field)
            chosen, source = pick(field.default), "preset" if field.has_choice else "forced"
        self.answers.append(Answer(field, chosen.key, chosen.label, source, question.preset))
        return chosen.value

    def _read(self, text: str, field: Field, pick: Callable[[str], Option[T]]) -> Option[T] | None:
        longest = LONGEST_ANSWER * max(1, field.most)
        try:
            if len(text) > longest:
                raise Refused(f"{quoted(text)} is too long.", f"Use at most {longest} characters.")
            return pick(tidy(text))
        except Refused:
            if self._forgiving:
                return None
            raise


def walk(
    menu: Callable[[Form], T],
    draft: Draft,
    *,
    choose: Chooser | None = None,
    forgiving: bool = False,
    worked: Workings | None = None,
) -> Page[T]:
    """Run a menu as far as a draft takes it.

    `choose` supplies the missing answers. An answer that does not fit is refused, or with
    `forgiving` dropped, which suits a draft in which an earlier answer has just been changed.
    """
    form = Form(draft, choose=choose, forgiving=forgiving, worked={} if worked is None else worked)
    field, order = None, None
    try:
        order = menu(form)
    except _Unanswered as stop:
        field = stop.field
    ahead = {key: text for key, text in form.unread.items() if text != ASK}
    unused = next((key for key in ahead if key not in form.shared), None)
    if field is None and unused and not forgiving:
        cause = f"This order has no use for {unused}: {quoted(ahead[unused])}."
        raise Refused(cause, "Leave it out.")
    given = {a.field.key: a.text for a in form.answers if a.source == "player"}
    return Page(
        draft=given | (ahead if field else {}),
        answers=tuple(form.answers),
        field=field,
        order=order,
        summary=tuple(form.summary),
        arrows=tuple(form.arrows),
        focus=form.focus,
    )
