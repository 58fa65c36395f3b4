"""The people of the place: civilian mobs, and the insurgency that feeds on them."""

from typing import Annotated, Literal

from pydantic import Field

from campaign.model import Frozen, Model
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table.grid import Point

#: How the civilians feel about a side.
Mood = Literal["hostile", "neutral", "friendly"]

#: Where a scenario gives no Insurgency Level.
USUAL_LEVEL = 4
#: A stand of 2" by 3", taken as a disc.
MOB_RADIUS = 1.25
HOT_SPOTS = 5
#: The least inches between two of them.
HOT_SPOT_GAP = 6.0

_Count = Annotated[int, Field(ge=0, le=10)]


class Mob(Model):
    """A crowd of civilians. It is on no side, and everyone can always see it."""

    name: str
    at: Point
    #: The side that moves it, if it is hostile to the other.
    steered_by: int | None = None
    activated: bool = False
    #: A popular leader has swayed it, which scores only once.
    swayed: bool = False

    @property
    def label(self) -> str:
        return self.name

    @property
    def radius(self) -> float:
        return MOB_RADIUS

    def token(self, side: int) -> Unit:
        """Return a stand-in that moves as a side's infantry would."""
        people = [Figure(id="", name="", side=side, quality=6, morale=6, role="supporter")] * 2
        return Unit(id="", name=self.name, side=side, figures=people, strength=0, position=self.at)


class HotSpot(Frozen):
    """A place where insurgents come on."""

    number: int
    at: Point

    @property
    def label(self) -> str:
        return f"Hot Spot {self.number}"

    @property
    def radius(self) -> float:
        return 0.5


class Band(Frozen):
    """One row of a reinforcement table: so many dice of riflemen, and whoever comes with them."""

    dice: tuple[int, ...] = ()
    riflemen: _Count = 0
    weapons: tuple[Weapon, ...] = ()
    leader: bool = False
    supporters: _Count = 0
    again: bool = False


class Uprising(Model):
    """How an irregular side is reinforced."""

    side: int
    hot_spots: list[HotSpot]
    #: By the total of 2D6, from 2.
    table: tuple[Band, ...]
    #: A unit of one rifleman, whose ratings all who arrive share.
    recruit: Unit
    #: They come every turn, with no test against the Insurgency Level.
    automatic: bool = False
    #: The units that are about to come on, each with the roll for its Hot Spot.
    arriving: dict[str, int] = {}
