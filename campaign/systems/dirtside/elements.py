"""The vehicles and teams that a unit is made of, and the tokens that they stand on."""

import math
from collections.abc import Iterator, Sequence
from typing import Literal, NamedTuple

from campaign.kit.pieces import Figure
from campaign.systems.dirtside.designs import Design, Team
from campaign.systems.dirtside.weapons import ADS_GUN, Weapon
from campaign.table.discs import Disc
from campaign.table.grid import Point

Altitude = Literal["landed", "low", "high"]
ALTITUDES: tuple[Altitude, ...] = ("landed", "low", "high")
#: The key of the token that a unit's teams share when they are on foot.
TROOPS = "troops"


class Element(Figure):
    """One vehicle or one team. Its id is its unit's number and a letter."""

    id: str = ""
    profile: Design | Team
    radius: float = 0.5
    #: Where it is, or where its wreck lies. A passenger has a carrier instead.
    position: Point | None = None
    carrier: str | None = None
    facing: float = 0
    #: Only its own side knows.
    leader: bool = False
    damaged: bool = False
    immobile: bool = False
    systems_down: bool = False
    sensors: bool = False
    altitude: Altitude | None = None
    #: The turn in which it was destroyed.
    fell: int | None = None
    #: In this activation: the movement factors that it has used, and whether it has moved or
    #: turned at all, or taken its combat action.
    used: float = 0
    moved: bool = False
    acted: bool = False

    @property
    def design(self) -> Design | None:
        return self.profile if type(self.profile) is Design else None

    @property
    def team(self) -> Team | None:
        return self.profile if type(self.profile) is Team else None

    @property
    def at(self) -> Point:
        if self.position is None:
            raise ValueError(f"{self.id} is not on the table")
        return self.position

    @property
    def disc(self) -> Disc:
        return Disc(self.at, self.radius)

    @property
    def flying(self) -> bool:
        return self.altitude in ("low", "high")

    @property
    def rated_factor(self) -> float:
        """Its base movement factor, which damage halves, whether or not it can still move."""
        if isinstance(self.profile, Team):
            return self.profile.soldiery.factor
        return self.profile.drivetrain.factor / (1 + self.damaged)

    @property
    def factor(self) -> float:
        """Its base movement factor, as things stand."""
        return 0 if self.immobile else self.rated_factor

    @property
    def gait(self) -> str:
        if isinstance(self.profile, Team):
            return self.profile.soldiery.gait
        return "high" if self.altitude == "high" else self.profile.gait

    @property
    def arms(self) -> list[Weapon]:
        """What it could fire at the ground."""
        idle = (design := self.design) and design.ads and not self.sensors
        return [ADS_GUN, *self.profile.arms] if idle else self.profile.arms

    @property
    def casualty(self) -> bool:
        return self.damaged or not self.alive

    @property
    def markers(self) -> Iterator[str]:
        flags = {"DMG": self.damaged, "IMM": self.immobile, "SYS": self.systems_down}
        return (marker for marker, on in (flags | {"ADS": self.sensors}).items() if on)


class Stand(NamedTuple):
    """One token: a vehicle, or all of a unit's teams that are on foot."""

    key: str
    elements: Sequence[Element]

    @property
    def lead(self) -> Element:
        """The element that sets its pace."""
        return self.elements[0]

    @property
    def at(self) -> Point:
        return self.elements[0].at

    @property
    def radius(self) -> float:
        return self.elements[0].radius

    @property
    def disc(self) -> Disc:
        return self.elements[0].disc

    def put(self, point: Point) -> None:
        for element in self.elements:
            element.position = point


def gap(first: Disc, second: Disc) -> float:
    """Return the inches between two footprints. It is less than 0 if they overlap."""
    return math.dist(first.at, second.at) - first.radius - second.radius


def guide(stands: Sequence[Stand]) -> Stand:
    """Return the token that the others keep station on: the slowest that can move, and central."""

    def rank(stand: Stand) -> tuple[float, float]:
        spread = sum(math.dist(stand.at, other.at) for other in stands if other.lead.factor)
        return stand.lead.factor or math.inf, round(spread, 2)

    return min(stands, key=rank)
