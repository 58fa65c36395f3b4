"""Finding the rule that a player means."""

from collections.abc import Iterator

from rapidfuzz import fuzz

from campaign import names
from campaign.referee.manual import Manual, Rule
from campaign.refusal import Refused
from campaign.text import listed, quoted

#: How many titles a refusal offers: for a name that fits none, and for one that fits several.
_NEAREST, _MOST_MEANINGS = 3, 6


def find(manual: Manual, typed: str) -> Rule:
    """Return the rule or chapter that was meant, or raise `Refused` with the nearest titles."""
    found = names.matches(typed, manual.entries, lambda rule: rule.every_name)
    if len(found) == 1:
        return found[0]
    if found:
        titles = [rule.title for rule in _likeliest_first(found, typed)[:_MOST_MEANINGS]]
        more = ["another name"] * (len(found) > _MOST_MEANINGS)
        cause = f"{quoted(typed)} could mean {len(found)} rules."
        raise Refused(cause, f"Choose {listed([*titles, *more], 'or')}.")
    nearest = [*search(manual, typed), *_likeliest_first(manual.entries, typed)]
    titles = list(dict.fromkeys(rule.title for rule in nearest))[:_NEAREST]
    raise Refused(
        f"There is no rule called {quoted(typed)}.",
        f"Try {listed(titles, 'or')}, or give no name for a list.",
    )


def search(manual: Manual, typed: str) -> list[Rule]:
    """Return what a half-typed name may become, and then the rules that mention it.

    With nothing typed, return the chapters.
    """
    if not names.fold(typed):
        return list(manual.chapters)
    named = names.completions(typed, manual.entries, lambda rule: rule.every_name)
    wanted, titles = names.words(typed), {rule.title for rule in named}
    rest = (rule for rule in manual.entries if rule.title not in titles)
    return named + [rule for rule in rest if _mentions(rule, wanted)]


def _mentions(rule: Rule, wanted: list[str]) -> bool:
    text = " ".join(_prose(rule)).casefold()
    if not all(part in text for part in wanted):  # Far quicker than splitting it into words.
        return False
    words = names.words(text)
    return all(any(word.startswith(part) for word in words) for part in wanted)


def _prose(rule: Rule) -> Iterator[str]:
    yield from (*rule.every_name, rule.text, *rule.rulings)
    for row in (*rule.table, *rule.defaults, *rule.house):
        yield from row


def _likeliest_first(rules: list[Rule], typed: str) -> list[Rule]:
    """Rank rules by their names' likeness to what was typed, which may be a whole question."""
    wanted = " ".join(names.words(typed))

    def likeness(name: str) -> float:
        form = " ".join(names.words(name))
        return fuzz.token_set_ratio(wanted, form) + fuzz.ratio(wanted, form) / 2

    return sorted(rules, key=lambda rule: -max(map(likeness, rule.every_name)))
