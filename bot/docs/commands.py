"""The command reference, as a Markdown page."""

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from itertools import groupby

from bot.docs.entries import Entry, Option, shell_commands, slash_commands
from campaign.text import listed

_HEAD = """\
<!-- Made from bot/chat/commands and bot/cli. Edit those, and run `make docs`. -->

# Commands

Every slash command, and then the command line. An option can be left out unless it is marked
required. Options that several commands share are explained once, at the end of their section.
"""

#: For the commands under each first word: their heading, and where they are explained.
_SECTIONS = {
    "/battle": ("Battles", "See [Playing](playing.md) and [Playing by post](by-post.md)."),
    "": ("Orders and questions", "See [Typing orders](playing.md#typing-orders)."),
    "/campaign": ("Campaigns", "See [Campaigns](campaigns.md)."),
    "/roll": (
        "Rolls",
        "See [The dice referee](dice.md). The named rolls are for Tomorrow's War, and "
        "`/roll other` has every other system's.",
    ),
    "/scenario": ("Scenarios", "See [Scenario files](scenarios.md)."),
    "/referee": (
        "Refereeing",
        "These are for those with Manage Server, and most for a battle's umpire too. "
        "See [The referee](by-post.md#the-referee).",
    ),
    "sitrep": (
        "The command line",
        "Arguments are in capitals. Bad input exits with status 2 and a plain message. `roll` and "
        "`odds` also take [each roll's own inputs](dice.md#on-the-command-line).",
    ),
}

#: An option is explained once for its section if this many commands have it alike.
_SHARED_BY = 3


def reference() -> str:
    """Return the page."""
    sections: dict[str, list[Entry]] = {group: [] for group in _SECTIONS}
    for entry in (*slash_commands(), *shell_commands()):
        sections[entry.name.rpartition(" ")[0]].append(entry)
    titles = [title for title, _ in _SECTIONS.values()]
    lines = [_HEAD, " · ".join(f"[{t}](#{t.lower().replace(' ', '-')})" for t in titles)]
    for group, (title, lead) in _SECTIONS.items():
        lines += ["", f"## {title}", "", lead, "", *_section(sections[group])]
    return "\n".join(lines) + "\n"


def _section(entries: Sequence[Entry]) -> Iterator[str]:
    shared = _shared(entries)
    for entry in sorted(entries, key=lambda e: (not e.name.endswith(" new"), e.name)):
        own = [option for option in entry.options if option.about and option not in shared]
        others = [option for option in entry.options if option not in own]
        takes = f" Takes {_names(others)}." if others and not own else ""
        yield f"- **`{entry.name}`**: {entry.about}{takes}"
        yield from (f"  - {line}" for line in _explained(own))
        if own and others:
            yield f"  - Also {_names(others)}"
    if shared:
        yield from ("", "Shared options:", "")
        yield from (f"- {line}" for line in _explained(shared))


def _shared(entries: Sequence[Entry]) -> list[Option]:
    """Return the optional options to explain once: for any name, only its commonest meaning."""
    uses = Counter(o for e in entries for o in e.options if o.about and not o.required)
    by_name: dict[str, Option] = {}
    for option, count in uses.most_common():
        if count >= _SHARED_BY:
            by_name.setdefault(option.name, option)
    return list(by_name.values())


def _explained(options: Iterable[Option]) -> Iterator[str]:
    """Yield a line for each option, or for each run of them that say the same."""
    for meaning, alike in groupby(options, _meaning):
        yield _names(alike) + meaning


def _meaning(option: Option) -> str:
    terms = "; ".join(filter(None, ["required" * option.required, option.takes]))
    return f" ({terms})" * bool(terms) + f": {option.about.removesuffix('.')}"


def _names(options: Iterable[Option]) -> str:
    return listed(f"`{option.name}`" for option in options)
