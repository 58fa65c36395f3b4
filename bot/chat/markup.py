"""Text as Discord shows it, within Discord's limits. What players wrote stays plain text."""

import re
from collections.abc import Iterable, Sequence

from bot.store.games import COMPUTER
from campaign.text import plain, spans

MESSAGE = 2000
#: For an option's label, value or description, and for a suggestion.
OPTION = 100
BUTTON = 80
CHOICES = 25
#: The buttons in a row.
ROW = 5

_SPECIAL = re.compile(r"[\\*_~|`\[\]<]|:(?=\S)")
_LINE_START = re.compile(r"^([#>-])|^(\d+)\.(?= )")
_ELLIPSIS = "…"


def render(line: str) -> str:
    """Return a line with its emphasis in bold, and everything else that Discord reads escaped."""
    runs = ((_escaped(text), bold) for text, bold in spans(line))
    text = "".join(f"**{text}**" if bold else text for text, bold in runs)
    return _LINE_START.sub(lambda m: f"\\{m[1]}" if m[1] else f"{m[2]}\\.", text)


def rendered(lines: Iterable[str]) -> list[str]:
    """Render some lines."""
    return [render(part) for line in lines for part in line.splitlines()]


def small(markup: str) -> str:
    """Return a rendered line in small print."""
    return f"-# {markup}"


def mention(user: int) -> str:
    """Return a person's name. It pings them only if the message allows it."""
    return "the computer" if user == COMPUTER else f"<@{user}>"


def moment(seconds: float, *, in_full: bool = False) -> str:
    """Return a time, which each reader sees in their own zone and language."""
    relative = f"<t:{int(seconds)}:R>"
    return f"<t:{int(seconds)}:f> ({relative})" if in_full else relative


def size(text: str) -> int:
    """Return the length of some text by the strictest count: an emoji may be two."""
    return len(text.encode("utf-16-le")) // 2


def clipped(text: str, limit: int) -> str:
    """Return text without emphasis, cut to a limit."""
    text = plain(text)
    if size(text) <= limit:
        return text
    return text.encode("utf-16-le")[: 2 * (limit - 1)].decode("utf-16-le", "ignore") + _ELLIPSIS


def fitted(markup: Sequence[str], limit: int = MESSAGE) -> str:
    """Join rendered lines, dropping those in the middle if they are too many."""
    lines = [clipped(line, limit // 2) for line in markup]
    if size(whole := "\n".join(lines)) <= limit:
        return whole
    while size("\n".join(lines)) > limit - 2:
        del lines[len(lines) // 2]
    lines.insert((len(lines) + 1) // 2, _ELLIPSIS)
    return "\n".join(lines)


def paged(markup: Sequence[str], limit: int) -> list[str]:
    """Split rendered lines into pages. There is always at least one."""
    pages = [""]
    for line in (clipped(line, limit) for line in markup):
        if pages[-1] and size(pages[-1]) + 1 + size(line) > limit:
            pages.append("")
        pages[-1] += f"\n{line}" if pages[-1] else line
    return pages


def _escaped(text: str) -> str:
    return _SPECIAL.sub(r"\\\g<0>", text).replace("@", "@\u200b")
