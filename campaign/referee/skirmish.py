"""The terms of a quick game, which needs no scenario file."""

from collections.abc import Sequence
from dataclasses import dataclass
from random import Random

from campaign import names
from campaign.refusal import Refused
from campaign.table.generator import SIDES, THEMES, Generated, generate
from campaign.text import listed, quoted

NAME = "skirmish"
SUMMARY = "A quick game on a new table. Each side picks its force."
SIDE_NAMES = ("Blue", "Red")
USUAL_SIZE, LARGEST_SEED = 36, 999_999


@dataclass(frozen=True)
class Arena:
    """A square table. The same theme, size and seed always give the same one."""

    theme: str
    size: int
    seed: int

    @property
    def ground(self) -> Generated:
        return generate(self.theme, self.seed, self.size, self.size)

    def __str__(self) -> str:
        return f"theme {self.theme}, size {self.size}, seed {self.seed}"


def arena(theme: str | None, size: int | None, seed: int) -> Arena:
    """Return the table that was asked for. With no theme named, the seed picks one."""
    found = [Random(seed).choice(list(THEMES))]
    if theme is not None:
        found = names.matches(theme, list(THEMES), lambda name: [name])
    if len(found) != 1:
        raise Refused(f"There is no theme {quoted(theme or '')}.", f"Use {listed(THEMES, 'or')}.")
    if size is not None and size not in SIDES:
        raise Refused(f"No table is made {size} inches a side.", f"Use {SIDES[0]} to {SIDES[-1]}.")
    return Arena(found[0], size or USUAL_SIZE, seed)


def read_arena(words: Sequence[str]) -> Arena:
    """Return the table for a theme, a size and a seed, of which the last ones may be left out."""
    numbers = [word for word in words if word.isascii() and word.isdecimal() and len(word) < 7]
    themes = [word for word in words if word not in numbers]
    if len(numbers) > 2 or len(themes) > 1:
        raise Refused("That is more than a theme, a size and a seed.", f"Try {NAME}:township:48:7.")
    size, seed = (*map(int, numbers), None, None)[:2]
    return arena(next(iter(themes), None), size, seed or 0)


def is_meant(typed: str) -> bool:
    """Return whether a scenario's name is that of the quick game."""
    return names.fold(typed) == NAME
