"""Menus, which build an order one field at a time.

A menu is a plain function that asks a `Form` for each thing it needs, and returns the order:

    def menu(form):
        unit = form.one(Question("unit", "Unit", "Which unit?"), units)
        target = form.one(Question("target", "Target", "At whom?"), targets_of(unit))
        return Fire(unit, target)

`walk` runs it against a draft, the answers given so far, and stops at the first one missing.
Panels, autocomplete, the terminal and computer players all go through `walk`.
"""

import math
import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from typing import Any, Generic, Literal, TypeVar, TypeVarTuple, cast

from campaign import names
from campaign.memo import Deferred
from campaign.referee.scene import Arrow
from campaign.refusal import Refused
from campaign.text import listed, quoted, tidy

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)
Ts = TypeVarTuple("Ts")

#: Answers by field key: an option's key, or whatever was typed.
Draft = Mapping[str, str]
#: What the walks of one decision have worked out. See `Form.once`.
Workings = dict[object, object]
Kind = Literal["one", "several", "place", "number", "text", "document"]

#: As an answer, makes the walk stop at that field. No person can type it.
ASK = "\x00"
#: The answer that picks none of several.
NONE = "none"
LONGEST_ANSWER, LONGEST_DOCUMENT = 100, 4000

_WHOLE = re.compile(r"[+-]?[0-9]{1,9}")
_SEVERAL = re.compile(r"\s*(?:[+,&]|\band\b)\s*")


@dataclass(frozen=True)
class Option(Generic[T_co]):
    """One possible answer. Its key stays the same for as long as the decision is open.

    A note or a bar that takes work is given as a function, since most walks never read it.
    """

    key: str
    label: str
    value: T_co
    note: Deferred[str] = Deferred("")  # noqa: RUF009
    aliases: tuple[str, ...] = ()
    #: Why it cannot be chosen. It is then never offered, but typing it gets this answer.
    barred: Deferred[Refused | None] = Deferred(None)  # noqa: RUF009
    #: It asks for a wait that the pace would have saved. Simulated players never do.
    delays: bool = False

    @property
    def names(self) -> tuple[str, ...]:
        return (self.key, self.label, *self.aliases)


@dataclass(frozen=True)
class Question:
    """What a field asks."""

    key: str
    title: str
    prompt: str
    #: The answer that stands in for an absent player. Without one, it is the first option.
    default: str | None = None
    #: The default is filled in without asking, and can be changed before confirming.
    preset: bool = False


@dataclass(frozen=True)
class Field:
    """A question with its legal answers."""

    key: str
    kind: Kind
    title: str
    prompt: str
    #: All that were offered, barred or not.
    offered: tuple[Option[Any], ...]
    default: Deferred[str] = Deferred(NONE)  # noqa: RUF009
    #: What may be typed besides the options. Empty if nothing.
    typing: str = ""
    #: How many options a `several` takes.
    least: int = 1
    most: int = 1

    @cached_property
    def options(self) -> tuple[Option[Any], ...]:
        return tuple(_legal(self.offered))

    @property
    def has_choice(self) -> bool:
        if self.kind == "several":
            return self.least < len(self.options)
        return bool(self.typing) or len(list(islice(_legal(self.offered), 2))) > 1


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
        return self._fill(question, field, lambda text: _pick(text, field, options))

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
        return self._fill(question, field, lambda text: _pick_several(text, field, options))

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
                return next(_legal(exact), None) or read(text)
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
            return read(self._fill(question, field, lambda text: _pick(text, field, options)))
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
            return question.default or next((option.key for option in _legal(offered)), NONE)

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


def _legal(options: Iterable[Option[T]]) -> Iterator[Option[T]]:
    return (option for option in options if not option.barred)


class NotOffered(Refused):
    """An answer that is none of a field's options."""

    def __init__(self, text: str, field: str, fix: str) -> None:
        super().__init__(f"{quoted(text)} is not a choice for {field}.", fix)
        self.args, self.field = (text, field, fix), field


def _pick(text: str, field: Field, options: Sequence[Option[T]]) -> Option[T]:
    found = [option for option in options if option.key == text]
    found = found or names.matches(text, options, lambda option: option.names)
    legal = list(_legal(found))
    if len(legal) == 1:
        return legal[0]
    if legal:
        raise Refused(f"{quoted(text)} could be {_some(legal)}.", "Say which.")
    if found and found[0].barred:
        raise found[0].barred
    fix = f"Choose {_some(field.options)}." if field.options else "There is nothing to choose."
    raise NotOffered(text, field.title.lower(), fix)


def _pick_several(text: str, field: Field, options: Sequence[Option[T]]) -> Option[list[T]]:
    parts = [] if names.fold(text) in (NONE, "nobody", "noone") else _SEVERAL.split(text)
    keys = {_pick(part, field, options).key for part in parts if part}
    chosen = [option for option in options if option.key in keys]
    if not field.least <= len(chosen) <= field.most:
        span = f"{field.least} to {field.most}" if field.least < field.most else field.most
        raise Refused(f"{field.title} takes {span}, not {len(chosen)}.", "Join them with +.")
    return Option(
        "+".join(option.key for option in chosen) or NONE,
        listed(option.label for option in chosen) or "None",
        [option.value for option in chosen],
    )


def _some(options: Sequence[Option[Any]], most: int = 8) -> str:
    labels = [option.label for option in options]
    return listed(labels if len(labels) <= most else [*labels[:most], "another"], "or")
