"""The fields of a menu: what each asks, its options, and which of them an answer means."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import islice
from typing import Any, Generic, Literal, TypeVar

from campaign import names
from campaign.memo import Deferred
from campaign.refusal import Refused
from campaign.text import listed, quoted

T = TypeVar("T")
T_co = TypeVar("T_co", covariant=True)

Kind = Literal["one", "several", "place", "number", "text", "document"]

#: The answer that picks none of several.
NONE = "none"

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
        return tuple(legal(self.offered))

    @property
    def has_choice(self) -> bool:
        if self.kind == "several":
            return self.least < len(self.options)
        return bool(self.typing) or len(list(islice(legal(self.offered), 2))) > 1


def legal(options: Iterable[Option[T]]) -> Iterator[Option[T]]:
    """Yield the options that are not barred."""
    return (option for option in options if not option.barred)


class NotOffered(Refused):
    """An answer that is none of a field's options."""

    def __init__(self, text: str, field: str, fix: str) -> None:
        super().__init__(f"{quoted(text)} is not a choice for {field}.", fix)
        self.args, self.field = (text, field, fix), field


def pick_one(text: str, field: Field, options: Sequence[Option[T]]) -> Option[T]:
    """Return the option that was meant, by its key or any of its names, or refuse."""
    found = [option for option in options if option.key == text]
    found = found or names.matches(text, options, lambda option: option.names)
    allowed = list(legal(found))
    if len(allowed) == 1:
        return allowed[0]
    if allowed:
        raise Refused(f"{quoted(text)} could be {_some(allowed)}.", "Say which.")
    if found and found[0].barred:
        raise found[0].barred
    fix = f"Choose {_some(field.options)}." if field.options else "There is nothing to choose."
    raise NotOffered(text, field.title.lower(), fix)


def pick_several(text: str, field: Field, options: Sequence[Option[T]]) -> Option[list[T]]:
    """Return the options that were meant, as one, or refuse."""
    parts = [] if names.fold(text) in (NONE, "nobody", "noone") else _SEVERAL.split(text)
    keys = {pick_one(part, field, options).key for part in parts if part}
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
