"""Orders typed as a list of answers, such as "alpha, move, mill, route: least seen".

An answer goes to the next question. One written "title: answer" goes to that field, which is how
presets are changed.
"""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import takewhile
from typing import Any, Protocol

from campaign import names
from campaign.referee.menu import ASK, NONE, Answer, Draft, Field, Option, Page
from campaign.refusal import Refused
from campaign.text import quoted

#: The answer that accepts an order as it stands.
ACCEPT = "ok"
MOST_WORDS = 30

_FILLERS = {"to", "at", "on", "the", "and", "then"}
_ACCEPTS = {ACCEPT, "confirm", "accept", "yes", "y"}
_NAMED = re.compile(r"([^:=]+)[:=](.+)")


class Walk(Protocol):
    """A menu, ready to be run against a draft. See `menu.walk`."""

    def __call__(self, draft: Draft, /, *, forgiving: bool = False) -> Page[Any]: ...


@dataclass(frozen=True)
class Suggestion:
    """A way to finish what is being typed."""

    text: str
    label: str
    note: str = ""


def read(walk: Walk, answers: Sequence[str], draft: Draft | None = None) -> Page[Any]:
    """Return the page that typed answers lead to."""
    page = walk(draft or {})
    for answer in answers:
        for key, text in _placed(page, answer).items():
            page = amended(walk, page.draft, key, text)
    return page


def amended(walk: Walk, draft: Draft, key: str, text: str) -> Page[Any]:
    """Return the page with one field answered, or refuse. Later answers are kept if they fit."""
    before = walk({**draft, key: ASK}, forgiving=True)
    if before.field is None or before.field.key != key:
        raise Refused("That question is no longer part of the order.", "Go on from here.")
    earlier = {a.field.key: a.text for a in before.answers if a.source == "player"}
    answered = walk({**earlier, key: text})
    later = {k: kept for k, kept in draft.items() if k not in earlier and k != key}
    return walk({**answered.draft, **later}, forgiving=True) if later else answered


def read_line(walk: Walk, line: str, draft: Draft) -> Page[Any]:
    """Return the page that a line of answers leads to, such as "alpha move to long wall".

    Each answer is the longest run of words that makes sense, so commas are not needed.
    """
    page = walk(draft)
    words = line.split()
    if len(words) > MOST_WORDS:
        raise Refused("That is too long for an order.", f"Use at most {MOST_WORDS} words.")
    while words:
        page, used = _longest_answer(walk, page, words)
        words = words[used:]
    return page


def _longest_answer(walk: Walk, page: Page[Any], words: list[str]) -> tuple[Page[Any], int]:
    clause = next((n for n, word in enumerate(words, 1) if word.endswith(",")), len(words))
    refusals = {}
    for count in range(len(words), 0, -1):
        try:
            return read(walk, [" ".join(words[:count]).strip(",")], page.draft), count
        except Refused as refusal:
            refusals[count] = refusal
    if words[0].casefold() in _FILLERS:
        return page, 1
    # A name is wrong from its first word. A place, or a change to a preset, only as a whole.
    named = not page.field.typing if page.field else not _NAMED.match(" ".join(words[:clause]))
    raise refusals[1 if named else clause]


def suggest_next(page: Page[Any], typed: str) -> list[Suggestion]:
    """Return the legal ways to finish the answer that follows a page."""
    if page.field:
        return _options(page.field, typed)
    changes = [
        Suggestion(f"{field.key}={option.text}", f"{field.title}: {option.label}", option.note)
        for field in (setting.field for setting in page.settings)
        for option in _options(field, "")
    ]
    found = [Suggestion(ACCEPT, "OK", " ".join(page.summary)), *changes]
    return names.completions(typed, found, lambda s: [s.label]) if typed else found


def suggest_for(walk: Walk, draft: Draft, key: str, typed: str) -> list[Suggestion]:
    """Return the legal answers to one field, or none if an earlier field is still open."""
    field = walk({**draft, key: ASK}).field
    if field is None or key not in (field.key, field.key.rpartition(".")[2]):
        return []
    found = _options(field, typed)
    if field.typing and typed and not found:
        try:
            answer = next(
                a for a in walk({**draft, key: typed}).answers if a.field.key == field.key
            )
        except Refused:
            return []
        return [Suggestion(answer.text, answer.label)]
    return found


def _options(field: Field, typed: str) -> list[Suggestion]:
    options = list(field.options)
    if field.kind == "several" and field.least == 0:
        options.append(Option(NONE, "None", None))
    chosen, plus, last = typed.rpartition("+") if field.kind == "several" else ("", "", typed)
    if plus:
        options = [option for option in options if option.key not in (NONE, *chosen.split("+"))]
    if names.fold(last):
        options = names.completions(last, options, lambda option: option.names)
    start = chosen + plus
    return [Suggestion(start + o.key, start + o.label, o.note) for o in options]


def _placed(page: Page[Any], answer: str) -> dict[str, str]:
    """Decide which field an answer is meant for."""
    fields = [*(a.field for a in page.answers), *([page.field] if page.field else [])]
    if named := _NAMED.fullmatch(answer):
        meant = [field for field in fields if field.key == named[1].strip()]
        meant = meant or names.matches(named[1], fields, lambda field: [field.title])
        if meant:
            return {meant[0].key: named[2].strip()}
    # People name the only unit there is, though the menu has no need to ask.
    unsaid = [*takewhile(lambda earlier: earlier.source != "player", reversed(page.answers))][::-1]
    for earlier in unsaid:
        if earlier.source == "forced" and _fits(answer, earlier.field, exactly=bool(page.field)):
            return {earlier.field.key: answer}
    if page.field:
        if not page.field.typing and not _named(answer, page.field.offered):
            _refuse_if_barred(answer, unsaid)
        return {page.field.key: answer}
    if names.fold(answer) in _ACCEPTS:
        return {}
    for setting in page.settings:
        if setting.source == "preset" and _fits(answer, setting.field, exactly=False):
            return {setting.field.key: answer}
    _refuse_if_barred(answer, [*unsaid, *page.settings])
    raise Refused(f"The order is complete without {quoted(answer)}.", "Leave it out.")


def _refuse_if_barred(answer: str, unasked: Sequence[Answer]) -> None:
    """Say why an answer will not do, if it is meant for a question that was never put."""
    for filled in unasked:
        meant = _named(answer, filled.field.offered)
        if len(meant) == 1 and meant[0].barred:
            raise meant[0].barred


def _named(answer: str, options: Sequence[Option[Any]]) -> list[Option[Any]]:
    return names.matches(answer.partition("+")[0], options, lambda option: option.names)


def _fits(answer: str, field: Field, *, exactly: bool) -> bool:
    if field.kind == "several":
        answer = answer.partition("+")[0]
        if names.fold(answer) == NONE:
            return field.least == 0
    if exactly:
        spellings = (name for option in field.options for name in option.names)
        return any(names.fold(answer) == names.fold(name) for name in spellings)
    return bool(_named(answer, field.options))
