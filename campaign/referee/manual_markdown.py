"""A manual's pages as Markdown."""

import re
import textwrap
from collections.abc import Iterator, Sequence

from campaign.referee.manual import Chapter, Page, Rule

_WIDTH = 100
#: A space after which a new line would be read as a list, a heading or a quotation.
_UNSAFE_BREAK = re.compile(r" (?=(?:[-+*>#]|\d+[.)])(?: |$))")
_GLUE = "\x00"


def markdown(page: Page) -> str:
    """Return a page, with its defaults and house values gathered at the end."""
    blocks = [
        f"<!-- Made from {page.source}. Edit that, and run `make docs`. -->",
        f"# {page.title}",
        page.intro.strip(),
        *(block for chapter in page.chapters for block in _chapter(chapter)),
    ]
    if defaults := [default for rule in page.entries for default in rule.defaults]:
        rows = [("Decision", "Default", "Topic in `/stance`"), *defaults]
        blocks += ["## Defaults", page.about_defaults.strip(), table(rows)]
    if house := [value for rule in page.entries for value in rule.house]:
        about = "These are not from the book. Each is Sitrep's own, unless it names another source."
        blocks += ["## House values", about, table([("House value", "Is"), *house])]
    return "\n\n".join(filter(None, blocks)) + "\n"


def _chapter(chapter: Chapter) -> Iterator[str]:
    yield f"## {chapter.title}"
    yield from _rule(chapter, "")
    yield chapter.note.strip()
    if chapter.table_of:
        yield _listing(chapter)
    else:
        for rule in chapter.rules:
            yield from _rule(rule, f"**{rule.title}.** ")


def _rule(rule: Rule, lead: str) -> Iterator[str]:
    facts = "".join(f" {heading}: {value}." for heading, value in rule.facts.items())
    yield _wrapped(lead + rule.text + facts)
    yield table(rule.table) if rule.table else ""
    yield "\n".join(_wrapped(f"- {ruling}", "  ") for ruling in rule.rulings)


def _listing(chapter: Chapter) -> str:
    facts = dict.fromkeys(heading for rule in chapter.rules for heading in rule.facts)
    rows = [
        (rule.title, *(rule.facts.get(f, "") for f in facts), rule.text, " ".join(rule.rulings))
        for rule in chapter.rules
    ]
    return table([(chapter.table_of, *facts, "Effect", "Rulings"), *rows])


def table(rows: Sequence[Sequence[str]]) -> str:
    """Return a table, without any column that has nothing under its heading."""
    columns = [column for column in zip(*rows, strict=True) if any(column[1:])]
    head, *body = ("|" + "".join(map(_cell, row)) for row in zip(*columns, strict=True))
    return "\n".join([head, "|" + "---|" * len(columns), *body])


def _cell(text: str) -> str:
    return f" {text} |" if text else " |"


def _wrapped(text: str, indent: str = "") -> str:
    glued = _UNSAFE_BREAK.sub(_GLUE, text)
    lines = textwrap.fill(glued, _WIDTH, subsequent_indent=indent, break_on_hyphens=False)
    return lines.replace(_GLUE, " ")
