"""What the units of every system have."""

import math
from abc import abstractmethod
from collections.abc import Iterator, Sequence
from typing import Literal, Self, TypeVar

from campaign.kit.topics import Standing
from campaign.model import Model
from campaign.referee.scene import Outline, Pip
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.terrain import Edge

#: Footprints no more than this many inches apart are in contact.
CONTACT = 0.2

#: A unit that has `left` marched off in good order. Any other fate makes all of it lost.
Fate = Literal["destroyed", "fled", "left", "removed"]


class Figure(Model):
    """One soldier, or a vehicle. It stays in its unit's list when it has fallen."""

    name: str
    #: The wounds that it takes to bring it down, and those that it has had.
    wounds: int = 1
    hurt: int = 0

    @property
    def alive(self) -> bool:
        return self.hurt < self.wounds

    @property
    def pip(self) -> Pip:
        return "light" if self.hurt else "fit"


class BareUnit(Model):
    """Who a unit is and where, whatever it is made of."""

    id: str
    name: str
    side: int
    #: None until it deploys or arrives, while it is carried, and once it has gone.
    position: Point | None = None
    #: Where it will deploy or arrive, and for a reinforcement the turn.
    post: Point | None = None
    arrives: int = 0
    #: The bearing of its front.
    facing: float = 0
    #: The vehicle that it is riding in.
    aboard: str | None = None
    #: It is absent from the enemy's view.
    hidden: bool = False
    standing: Standing = {}

    @property
    def at(self) -> Point:
        if self.position is None:
            raise ValueError(f"{self.label} is not on the table")
        return self.position

    @property
    def label(self) -> str:
        return f"{self.id} {self.name}".strip()

    @property
    def names(self) -> tuple[str, ...]:
        return (self.id, self.name, self.label)


class Piece(BareUnit):
    """A unit, with one token unless it gives more `footprints`. A system narrows `figures`."""

    figures: Sequence[Figure]
    radius: float = 1.0
    fate: Fate | None = None
    left_by: Edge | None = None
    #: Where a destroyed vehicle lies.
    wreck: Point | None = None

    @abstractmethod
    def refresh(self) -> None:
        """Make it ready for a new turn."""

    @abstractmethod
    def restore(self) -> None:
        """Clear all that is affecting it, apart from its wounds. A referee may ask for this."""

    @abstractmethod
    def details(self) -> Iterator[str]:
        """Yield its profile and its state, as the lines of its card."""

    @property
    @abstractmethod
    def status(self) -> Sequence[str]:
        """What is affecting it, in a word or two each, the most important first."""

    @property
    @abstractmethod
    def spent(self) -> bool:
        """It has had its go, so its token is dimmed."""

    @property
    def outline(self) -> Outline | None:
        """How it is drawn, if it is a vehicle."""
        return None

    @property
    def vehicle(self) -> bool:
        return self.outline is not None

    @property
    def makeup(self) -> str:
        """What is left of it, in a few words."""
        return "Vehicle" if self.vehicle else f"{self.alive} of {len(self.figures)} fighting"

    @property
    def gait(self) -> str:
        """How it gets about. See `ground.Nature`."""
        return "vehicle" if self.vehicle else "foot"

    @property
    def footprints(self) -> list[Disc]:
        """The ground that its tokens take up, or its wreck."""
        at = self.position or self.wreck
        return [Disc(at, self.radius)] if at else []

    @property
    def seats(self) -> int:
        return 0

    @property
    def immobilized(self) -> bool:
        """It is a vehicle that will never move again."""
        return False

    @property
    def holds_ground(self) -> bool:
        """It counts at an objective. None in hiding does, or the score would give it away."""
        return not self.hidden

    @property
    def alive(self) -> int:
        """How many of its figures are on their feet."""
        return sum(figure.alive for figure in self.figures)

    @property
    def lost(self) -> int:
        return len(self.figures) - (self.alive if self.fate in (None, "left") else 0)

    def range_to(self, other: "Piece") -> float:
        """Return the inches from centre to centre."""
        return math.dist(self.at, other.at)

    def gap_to(self, other: "Piece") -> float:
        """Return the inches between the two footprints."""
        return max(0, self.range_to(other) - self.radius - other.radius)

    def touches(self, other: "Piece") -> bool:
        return self.gap_to(other) <= CONTACT

    def imagined(self, at: Point) -> Self:
        """Return a copy of it somewhere else, to see what it could do there."""
        return self.model_copy(update={"position": at})

    def as_the_enemy_sees_it(self) -> Self:
        return self.model_copy(update={"standing": {}}) if self.standing else self


U = TypeVar("U", bound=Piece)
