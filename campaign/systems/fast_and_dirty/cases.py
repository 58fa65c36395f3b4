"""What a rule is shown at each of the points at which it can act."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.forces import Figure, Mount, Unit
from campaign.systems.fast_and_dirty.ratings import Arc, Band
from campaign.systems.fast_and_dirty.weapons import Weapon
from campaign.table.grid import Point
from campaign.table.paths import Path

#: Why a unit fires: by its order, at a charge, at an enemy's move, or when a turn is cut short.
Occasion = Literal["order", "defence", "opportunity", "parting"]


@dataclass(frozen=True)
class Setting:
    """The battle, or one side's view of it."""

    battle: Battle


@dataclass(frozen=True)
class Case(Setting):
    """One unit."""

    unit: Unit


@dataclass(frozen=True)
class Choice(Case):
    """A unit, and the key of an action."""

    action: str


@dataclass(frozen=True)
class Trial(Case):
    """A Quality test, with what it is for: "morale", "nerve", "ranging" and so on."""

    purpose: str


@dataclass(frozen=True)
class Journey(Case):
    """A move at some pace: "move", "rush", "charge", "retire", or one that a rule adds."""

    pace: str
    #: Empty while it is only the allowance that is wanted.
    path: Path = ()


@dataclass(frozen=True)
class Meeting(Case):
    """A unit, and one that it looks at or attacks."""

    target: Unit

    @property
    def range(self) -> float:
        return self.unit.range_to(self.target)


@dataclass(frozen=True)
class Aiming(Meeting):
    """One weapon, pointed at a target."""

    weapon: Weapon


class Gun(NamedTuple):
    """Whatever makes one roll for Fire Effect: a squad's arms, or one weapon."""

    key: str
    weapon: Weapon
    #: For a squad: how many fire its basic weapon, and the support weapons that fire with them.
    arms: int = 0
    support: tuple[Weapon, ...] = ()
    mount: Mount | None = None
    #: The character who fires it, if he does so apart from the unit that he is with.
    by: Unit | None = None


@dataclass(frozen=True)
class Shot(Meeting):
    """A gun's fire at a target. The gun has only the support weapons that can join in."""

    gun: Gun
    band: Band
    occasion: Occasion = "order"
    #: The heavy weapon whose team adds its fire to its squad's.
    joined: Weapon | None = None


@dataclass(frozen=True)
class Attack(Case):
    """Whatever is hitting a unit."""

    weapon: Weapon
    origin: Point
    attacker: Unit | None = None
    #: The Fire Effect that was rolled, if any was.
    effect: int = 0
    #: It leaves the unit Under Fire.
    marks: bool = True
    #: The place in the unit's list of the figure that takes the first hit, if that is chosen.
    victim: int | None = None
    #: The armour that it meets, if that is not what faces its origin.
    arc: Arc | None = None
    #: It is made by hand, in an assault.
    by_hand: bool = False


@dataclass(frozen=True)
class Burst(Setting):
    """Where a blast lands, and its radius."""

    at: Point
    radius: float


@dataclass(frozen=True)
class Hit(Case):
    """One hit's Damage roll: the attacker's die, and how far the total beat the defender's."""

    attack: Attack
    die: int = 0
    margin: int = 0

    @property
    def attacker(self) -> Unit | None:
        return self.attack.attacker


@dataclass(frozen=True)
class Hits(Case):
    """All the hits of one attack."""

    attack: Attack
    count: int


@dataclass(frozen=True)
class Casualty(Case):
    """A figure that has just been wounded or killed."""

    figure: Figure
    attack: Attack | None = None


@dataclass(frozen=True)
class Slaughter(Meeting):
    """The figures that a unit has killed in a close assault."""

    slain: int


@dataclass(frozen=True)
class Initiative(Setting):
    """Each side's die for the initiative."""

    dice: tuple[int, int]
