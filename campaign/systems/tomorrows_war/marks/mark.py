"""What a mark is: a perk, a card's effect or a state of mind, which tells at named points."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

from campaign.systems.tomorrows_war.forces import Supply

#: Where a mark can tell. At those that end in `-die`, and at `quality`, `morale` and `confidence`,
#: it shifts a type or a level. Each `weak-` point turns one die of a pool into a smaller one.
Point = Literal[
    "quality",
    "morale",
    "confidence",
    "supply",
    "reaction",
    "reaction-die",
    "firepower",
    "firepower-die",
    "weak-firepower",
    "defense",
    "defense-die",
    "weak-defense",
    "optimum",
    "dependents",
    "targets",
    "concealment",
    "stress",
]


@dataclass(frozen=True)
class Mark:
    """Its id is saved for good. One that adds nothing at a point is still named there."""

    id: str
    name: str
    text: str
    adds: Mapping[Point, int] = field(default_factory=dict)
    #: The supplies that it raises a unit to, or with `poor` cuts it to.
    supply: Supply | None = None
    lasts: Literal["battle", "turn", "until-it-moves"] = "battle"
    #: What it turns into when its turn is over.
    becomes: str = ""
