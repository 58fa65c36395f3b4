"""Finding the rule that a player means."""

import re
from collections.abc import Iterator, Sequence
from functools import lru_cache

from rapidfuzz import fuzz

from campaign import names
from campaign.referee.manual import Manual, Rule
from campaign.referee.reading.spelling import one_spelling
from campaign.refusal import Refused
from campaign.text import listed, quoted

#: How many titles a refusal offers: for a name that fits none, and for one that fits several.
_NEAREST, _MOST_MEANINGS = 3, 6
#: No more of what is typed is read, since every name is compared with it.
_LONGEST_QUESTION = 100
#: A name that is less like what was typed is not worth offering. The most is 150.
_FAINT_LIKENESS = 95
#: The words of a question that say nothing of what it is about.
_ASKING = frozenset(
    re.findall(
        r"\w+",
        "a about an are can do does explain far for happens how i in is mean means much my of rule "
        "rules s the to what when work works you",
    )
)
_ENDING = re.compile(r"(?<=\w{3})(?:ing|ed|es|e|s)$")


def find(manual: Manual, typed: str) -> Rule:
    """Return the rule or chapter that was meant, or raise `Refused` with the nearest titles."""
    typed = typed[:_LONGEST_QUESTION]
    subject, found = _subject(typed), _meant(manual, typed)
    if len(found) == 1:
        return found[0]
    if found:
        titles = [rule.title for rule in _likeliest_first(found, typed)[:_MOST_MEANINGS]]
        more = ["another name"] * (len(found) > _MOST_MEANINGS)
        cause = f"{quoted(typed)} could mean {len(found)} rules."
        raise Refused(cause, f"Choose {listed([*titles, *more], 'or')}.")
    alike = [rule for rule in manual.entries if _likeness(rule, subject) >= _FAINT_LIKENESS]
    nearest = [*search(manual, subject), *_likeliest_first(alike, subject)] if subject else []
    titles = list(dict.fromkeys(rule.title for rule in nearest))[:_NEAREST]
    raise Refused(
        f"There is no rule called {quoted(typed)} in {manual.title}.",
        f"Try {listed(titles, 'or') or 'another word'}, or give no name for a list.",
    )


def search(manual: Manual, typed: str) -> list[Rule]:
    """Return what a half-typed name may become, and then the rules that mention it.

    With nothing typed, return the chapters.
    """
    if not names.fold(typed := typed[:_LONGEST_QUESTION]):
        return list(manual.chapters)
    subject = _subject(typed) or typed
    wanted = _words(subject)
    found = [
        *_meant(manual, typed),
        *names.completions(typed, manual.entries, lambda rule: rule.every_name),
        *(rule for rule in manual.entries if _mentions(rule, wanted)),
    ]
    return list({rule.title: rule for rule in found}.values())


def _meant(manual: Manual, typed: str) -> list[Rule]:
    """Return the rules that some words name, or else that they ask about."""
    found, subject = _named(manual, typed), _subject(typed)
    return found if found or names.fold(subject) == names.fold(typed) else _named(manual, subject)


def _named(manual: Manual, typed: str) -> list[Rule]:
    """A whole name beats one that only ends differently, which beats part of a name."""
    for form in (names.fold, _stems):
        wanted = form(typed)
        if found := [r for r in manual.entries if wanted in map(form, r.every_name)]:
            return found
    return names.matches(typed, manual.entries, lambda rule: rule.every_name)


def _subject(question: str) -> str:
    return " ".join(word for word in names.words(question) if word not in _ASKING)


@lru_cache(4096)
def _words(text: str) -> tuple[str, ...]:
    return tuple(names.words(one_spelling(text.casefold())))


@lru_cache(4096)
def _stems(name: str) -> str:
    return "".join(_ENDING.sub("", word) for word in _words(name))


def _mentions(rule: Rule, wanted: Sequence[str]) -> bool:
    text = one_spelling(" ".join(_prose(rule)).casefold())
    if not all(part in text for part in wanted):  # Far quicker than splitting it into words.
        return False
    words = names.words(text)
    return all(any(word.startswith(part) for word in words) for part in wanted)


def _prose(rule: Rule) -> Iterator[str]:
    yield from (*rule.every_name, rule.text, *rule.rulings)
    for row in (*rule.table, *rule.defaults, *rule.house):
        yield from row


def _likeliest_first(rules: list[Rule], typed: str) -> list[Rule]:
    return sorted(rules, key=lambda rule: -_likeness(rule, typed))


def _likeness(rule: Rule, typed: str) -> float:
    """Return how like a rule's nearest name is to what was typed, which may be a whole question."""
    wanted, forms = " ".join(_words(typed)), (" ".join(_words(name)) for name in rule.every_name)
    return max(fuzz.token_set_ratio(wanted, form) + fuzz.ratio(wanted, form) / 2 for form in forms)
