"""Names that are quick to type, and that cannot be taken for one another."""

from collections.abc import Iterator
from itertools import product
from random import Random

from rapidfuzz.distance import OSA

from campaign.table.generator.words import SURNAMES, Words


def place_name(words: Words, rng: Random) -> str:
    """Return a name for a whole table."""
    return " ".join(rng.choice(half.split()) for half in words.places)


def feature_names(roles: list[str], words: Words, rng: Random) -> list[str]:
    """Return a name for each role. Its first word is enough to tell it from the rest."""
    offers = {role: _offers(role, words, rng) for role in dict.fromkeys(roles)}
    names: list[str] = []
    for role in roles:
        names.append(next(n for n in offers[role] if not any(_alike(n, old) for old in names)))
    return names


def _offers(role: str, words: Words, rng: Random) -> Iterator[str]:
    """Yield the names for a role, those with the most character first."""
    yield from _shuffled(words.alone.get(role, ""), rng)
    for epithets in (words.trees if role == "wood" else words.epithets, SURNAMES):
        for epithet in _shuffled(epithets, rng):
            yield f"{epithet} {rng.choice(words.nouns[role].split())}"


def _shuffled(words: str, rng: Random) -> list[str]:
    listed = words.split()
    return rng.sample(listed, len(listed))


def _alike(one: str, other: str) -> bool:
    """Return whether two names are near misses, or either's first word could mean the other."""
    ones, others = one.lower().split(), other.lower().split()
    meetings = (*product(ones[:1], others), *product(others[:1], ones))
    return OSA.distance("".join(ones), "".join(others)) <= 2 or any(
        word.startswith(first) or OSA.distance(first, word) <= 1 for first, word in meetings
    )
