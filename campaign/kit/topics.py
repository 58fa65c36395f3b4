"""Standing orders in words: what each is about, and its choices."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, replace
from typing import Any

from pydantic import JsonValue

from campaign.referee.menu import Option

#: The standing orders that a player has set, for one unit or for the whole force, by topic.
Standing = dict[str, JsonValue]


@dataclass(frozen=True)
class Topic:
    """One thing that a standing order can be about. Its first choice is the usual one."""

    title: str
    choices: tuple[Option[JsonValue], ...]
    #: Whether it can come up for a side, given its view.
    arises: Callable[[Any, int], bool] = lambda view, side: True

    def only(self, arises: Callable[[Any, int], bool]) -> "Topic":
        return replace(self, arises=arises)

    def label(self, value: JsonValue) -> str:
        return next(choice.label for choice in self.choices if choice.value == value)


Topics = Mapping[str, Topic]


def topic(title: str, *choices: tuple[JsonValue, str] | tuple[JsonValue, str, str]) -> Topic:
    """Return a topic whose choices are each a value, a label and perhaps a note."""
    return Topic(title, tuple(Option(str(c[0]), c[1], c[0], *c[2:]) for c in choices))


def whether(title: str, yes: str, no: str) -> Topic:
    """Return a topic whose choices are "yes" and "no"."""
    return topic(title, ("yes", yes), ("no", no))


def in_words(topics: Topics, standing: Standing) -> Iterator[str]:
    """Yield each order that has been set."""
    for key, about in topics.items():
        if key in standing:
            said = about.label(standing[key])
            yield f"{about.title}: {said[0].lower()}{said[1:]}"
