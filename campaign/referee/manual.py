"""A system's rules in our own words, for `/rule` and for the manual's pages.

Each page is a TOML file of chapters and their rules. Its prose may be wrapped anywhere, and
`**` marks emphasis. A list has a `-` before each item, and a table a `|` between its cells.
"""

import tomllib
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from typing import Annotated, Any, NamedTuple, Self

from pydantic import BeforeValidator, ValidationInfo, model_validator

from campaign.model import Frozen


def _unwrapped(text: str) -> str:
    return " ".join(text.split())


def _items(text: str) -> list[str]:
    return [_unwrapped(item) for item in f"\n{text}".split("\n- ") if item.strip()]


def _rows(text: str) -> list[list[str]]:
    return [[cell.strip() for cell in row.split("|")] for row in text.strip().splitlines()]


Prose = Annotated[str, BeforeValidator(_unwrapped)]
Items = Annotated[tuple[str, ...], BeforeValidator(_items)]
Rows = Annotated[tuple[tuple[str, ...], ...], BeforeValidator(_rows)]


@dataclass(frozen=True)
class Definition:
    """What a system's code already tells players about something, such as a card."""

    title: str
    text: str
    facts: Mapping[str, str] = field(default_factory=dict)


class Default(NamedTuple):
    """What is done for a side that is not asked, and the topic of `/stance` that changes it."""

    decision: str
    answer: str
    topic: str = ""


class Rule(Frozen):
    """One rule. With the key `defined`, its title and the start of its text come from the code."""

    title: str
    #: What its tests are marked with.
    ids: tuple[str, ...] = ()
    #: What else players call it, and how it appears among the reasons for a roll.
    names: tuple[str, ...] = ()
    text: Prose
    #: Short values by their headings, such as how many copies a card has.
    facts: dict[str, str] = {}
    #: The first row is the headings.
    table: Rows = ()
    rulings: Items = ()
    defaults: Annotated[tuple[Default, ...], BeforeValidator(_rows)] = ()
    #: The numbers that the book lacks, each with what it is for.
    house: Annotated[tuple[tuple[str, str], ...], BeforeValidator(_rows)] = ()

    @model_validator(mode="before")
    @classmethod
    def _define(cls, given: dict[str, Any], info: ValidationInfo) -> dict[str, Any]:
        if "defined" not in given:
            return given
        rest = dict(given)
        known: Definition = (info.context or {})[rest.pop("defined")]
        text, facts = f"{known.text} {rest.get('text', '')}", {**known.facts}
        return rest | {"title": known.title, "text": text, "facts": facts | rest.get("facts", {})}

    @model_validator(mode="after")
    def _is_square(self) -> Self:
        if len({len(row) for row in self.table}) > 1:
            raise ValueError(f"the table of {self.title} has rows of different lengths")
        return self

    @property
    def every_name(self) -> tuple[str, ...]:
        return (self.title, *self.names)


class Chapter(Rule):
    """A rule that leads others."""

    #: Markdown that only the page shows.
    note: str = ""
    #: What each of its rules is, if the page is to list them in a table: "Card".
    table_of: str = ""
    rules: tuple[Rule, ...] = ()


class Page(Frozen):
    """One file of the docs."""

    file: str
    #: The file that it is made from, from the root of the project.
    source: str
    title: str
    #: Markdown that only the page shows, at its head and over its defaults.
    intro: str
    about_defaults: str = ""
    chapters: tuple[Chapter, ...]

    @property
    def entries(self) -> Iterator[Rule]:
        """Each chapter, and after it its rules."""
        return (entry for chapter in self.chapters for entry in (chapter, *chapter.rules))


@dataclass(frozen=True)
class Manual:
    """A system's rules."""

    title: str
    pages: tuple[Page, ...]
    #: Pages for those who write scenarios, as Markdown, by the name of the file.
    appendices: Mapping[str, str] = field(default_factory=dict, hash=False)

    @property
    def chapters(self) -> list[Chapter]:
        return [chapter for page in self.pages for chapter in page.chapters]

    @property
    def entries(self) -> list[Rule]:
        return [entry for page in self.pages for entry in page.entries]


def read_page(text: str, source: str, definitions: Mapping[str, Definition]) -> Page:
    """Return the page in a TOML file, whose rules may be `defined` by a key of `definitions`."""
    return Page.model_validate(tomllib.loads(text) | {"source": source}, context=definitions)
