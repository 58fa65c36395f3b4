"""What a mark is: an attribute, a perk, damage or a card's effect, which tells at named points."""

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
    # Dice of armour, and Firepower dice for whoever fires at it.
    "armour",
    "incoming",
    # Dice in a melee: for the unit, for each figure, and for each as if it were two.
    "melee",
    "melee-each",
    "melee-doubled",
    "optimum-doubled",
    "optimum-halved",
    "spotting",
    "spotting-die",
    "spotting-range",
    "ambushed-die",
    "bail-out-die",
    "crew-survival-die",
    "persuasion",
    "breaching",
    "calling-guns",
    "calling-aircraft",
    # For a hull: its weapons' dice, and its Reaction Tests after the first of a turn.
    "gunnery",
    "main-gun",
    "machine-guns",
    "later-reaction",
    # Its armour's dice against everything or against a kind of attack, and the damage roll.
    "hull",
    "hull-die",
    "against-warheads",
    "against-missiles",
    "against-kinetic",
    "against-energy",
    "against-lasers",
    "against-blast",
    "against-mines",
    "damage",
    # Tech Levels.
    "point-defence",
    "detonation-field",
    "c-ram",
    "survival",
    # Each of the rest is so or not.
    "airborne",
    "all-weather",
    "blind-to-fear",
    "dumb",
    "half-firepower",
    "half-speed",
    "immobile",
    "indoors",
    "intimidating",
    "main-gun-out",
    "machine-guns-out",
    "powered",
    "sealed",
    "self-aid",
    "silent",
    "starts-hidden",
    "sure-footed",
    "tactical-only",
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
    #: One that lasts for the `vehicle` stays with the hull when the crew leaves it.
    lasts: Literal["battle", "turn", "until-it-moves", "vehicle"] = "battle"
    #: What it turns into when its turn is over.
    becomes: str = ""
    #: Its Tactical and Rapid moves. A later mark's replace an earlier one's.
    speed: tuple[float, float] | None = None
    #: The traits and attributes that come with it.
    brings: tuple[str, ...] = ()
    #: It does not tell on a unit that has a mark at this point.
    unless: Point | None = None
