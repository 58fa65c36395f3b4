"""Tables made to order, which are fair whichever edge a side is given."""

from dataclasses import dataclass
from random import Random
from typing import Any

from campaign.table.generator.landscape import landscape
from campaign.table.generator.naming import feature_names, place_name
from campaign.table.generator.themes import THEMES, Theme

__all__ = ["SIDES", "THEMES", "Generated", "Theme", "generate"]

#: The inches that a table may measure, each way.
SIDES = range(24, 73)


@dataclass(frozen=True)
class Generated:
    """A place to fight over, with its features as a scenario file gives them."""

    name: str
    features: list[dict[str, Any]]


def generate(theme: str, seed: int, width: int = 36, depth: int = 36) -> Generated:
    """Return a table. The same arguments always give the same one."""
    if theme not in THEMES:
        raise ValueError(f"There is no theme {theme!r}. Choose from {', '.join(THEMES)}.")
    if width not in SIDES or depth not in SIDES:
        raise ValueError(f"A side is {SIDES[0]} to {SIDES[-1]} inches, not {width}×{depth}.")
    rng, style = Random(seed), THEMES[theme]
    pieces = landscape(style, width, depth, rng)
    names = feature_names([piece.role for piece in pieces], style.words, rng)
    return Generated(
        name=place_name(style.words, rng),
        features=[piece.entry(name) for piece, name in zip(pieces, names, strict=True)],
    )
