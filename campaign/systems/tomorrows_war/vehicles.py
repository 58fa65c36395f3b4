"""Vehicles and guns. Each is a unit whose figures are its crew, and whose damage is its marks."""

from collections.abc import Mapping, Sequence
from typing import Literal

from campaign.model import Frozen, Model
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table import grid
from campaign.table.grid import Point

Class = Literal["soft", "light", "medium", "heavy", "gigantic", "gun"]
#: A `skimmer`, a `flyer` and a `lander` are the three classes of anti-gravity.
Mobility = Literal[
    "wheeled",
    "tracked",
    "hover",
    "skimmer",
    "flyer",
    "lander",
    "thrust",
    "walker",
    "vtol",
    "dropship",
    "manhandled",
    "fixed",
]
Arc = Literal["front", "left", "right", "rear", "deck"]
#: How passengers travel, which settles whether they can fire and be fired at.
Ride = Literal["closed", "ports", "hatches", "open", "on-top"]
#: What has become of a hull with no one in it. Only one that is abandoned can fight again.
Ruin = Literal["abandoned", "wrecked", "burning"]
#: So many dice, and their type.
Plate = tuple[int, int]

_RADII: Mapping[Class, float] = {"gun": 1, "gigantic": 2.5}
_USUAL_RADIUS = 1.25
_ARCS: Sequence[Arc] = ("front", "right", "rear", "left")


class Hull(Frozen):
    """The design of a vehicle or a gun."""

    name: str
    size: Class
    mobility: Mobility
    #: Its front, side, rear and deck.
    armour: tuple[Plate, Plate, Plate, Plate]
    #: The main gun first.
    weapons: tuple[Weapon, ...] = ()
    seats: int = 0
    ride: Ride = "closed"

    @property
    def radius(self) -> float:
        return _RADII.get(self.size, _USUAL_RADIUS)

    def plate(self, arc: Arc) -> Plate:
        front, side, rear, deck = self.armour
        return {"front": front, "rear": rear, "deck": deck}.get(arc, side)


class Wreck(Model):
    """A vehicle or a gun with no one in it. An abandoned one keeps all that its crew will need."""

    #: The number and the name of its crew's unit.
    id: str
    name: str
    side: int
    hull: Hull
    #: None for an aircraft that came down off the table.
    position: Point | None
    facing: float = 0
    state: Ruin = "wrecked"
    marks: tuple[str, ...] = ()
    #: How many it takes to work it fully.
    crew: int = 0
    turn: int = 0

    @property
    def at(self) -> Point:
        if self.position is None:
            raise ValueError(f"{self.name} is not on the table")
        return self.position

    @property
    def radius(self) -> float:
        return self.hull.radius

    @property
    def label(self) -> str:
        return f"the {self.state} {self.name}"


def arc(facing: float, at: Point, toward: Point) -> Arc:
    """Return which quarter of a hull looks toward a point."""
    return _ARCS[round(turn_to(facing, at, toward) / 90) % 4]


def turn_to(facing: float, at: Point, toward: Point) -> float:
    """Return the degrees that a hull must turn to face a point, clockwise if above 0."""
    return grid.turn(facing, grid.bearing(at, toward))
