"""Rules as lines of game text, for a narrow screen."""

from collections.abc import Iterator, Sequence

from campaign.referee.manual import Chapter, Default, Manual, Rule
from campaign.referee.manual_search import find
from campaign.text import strong


def answer(manual: Manual, typed: str) -> list[str]:
    """Return the rule or chapter that a typed name means, or raise `Refused`."""
    return explained(find(manual, typed))


def explained(rule: Rule) -> list[str]:
    """Return what a rule does, and how Sitrep reads it."""
    lines = [
        strong(rule.title),
        rule.text,
        *(f"{heading}: {value}" for heading, value in rule.facts.items()),
        *_table(rule.table),
        *_section("Ruling", rule.rulings),
        *_section("Default", [_default(rule, default) for default in rule.defaults]),
        *_section("House value", [_valued(rule, *value) for value in rule.house]),
    ]
    if isinstance(rule, Chapter) and rule.rules:
        lines.append(f"{strong('In this chapter')}: {_titles(rule.rules)}")
    return [_emphasised(line) for line in lines]


def contents(manual: Manual) -> list[str]:
    """Return each chapter with its rules."""
    return [strong(manual.title), *(_listing(c.title, c.rules) for c in manual.chapters)]


def chapters(manual: Manual) -> list[str]:
    """Return each page with its chapters, which is far shorter than the contents."""
    return [_listing(page.title, page.chapters) for page in manual.pages]


def _listing(title: str, rules: Sequence[Rule]) -> str:
    return strong(title) + (f": {_titles(rules)}" if rules else "")


def _titles(rules: Sequence[Rule]) -> str:
    return ", ".join(rule.title for rule in rules)


def _table(rows: Sequence[Sequence[str]]) -> Iterator[str]:
    """Yield a line to a row. Cells are labelled if there are several to tell apart."""
    for first, *cells in rows[1:]:
        filled = [(head, cell) for head, cell in zip(rows[0][1:], cells, strict=True) if cell]
        if len(cells) == 1:
            yield f"{strong(first)}: {cells[0]}"
        else:
            yield " · ".join([strong(first), *(f"{head}: {cell}" for head, cell in filled)])


def _section(heading: str, items: Sequence[str]) -> list[str]:
    if len(items) > 1:
        return [strong(f"{heading}s"), *(f"• {item}" for item in items)]
    return [f"{strong(heading)}: {item}" for item in items]


def _default(rule: Rule, default: Default) -> str:
    topic = f" In /stance, see “{default.topic}”." if default.topic else ""
    return _valued(rule, default.decision, default.answer) + topic


def _valued(rule: Rule, what: str, value: str) -> str:
    return f"{value}." if what == rule.title else f"{what} → {value}."


def _emphasised(line: str) -> str:
    """Turn a page's Markdown into game text, which has bold but no code."""
    runs = line.replace("`", "").split("**")
    return "".join(strong(run) if index % 2 else run for index, run in enumerate(runs))
