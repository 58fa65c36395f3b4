"""A board to be drawn, in terms that fit every rule system. It holds only what its viewer knows."""

from dataclasses import dataclass
from typing import Literal

from shapely.geometry.base import BaseGeometry

from campaign.model import Frozen
from campaign.table.grid import Point
from campaign.table.terrain import Table

#: One figure: unhurt, hurt but fighting, hit and not yet treated, out of the fight, or escorted.
Pip = Literal["fit", "light", "down", "serious", "dependent"]
#: How a vehicle is drawn. A `hover` rides on air or anti-gravity, and an `aircraft` has rotors.
Outline = Literal["wheeled", "tracked", "hover", "walker", "aircraft", "gun"]


@dataclass(frozen=True)
class Hull:
    """What makes a token a vehicle or a gun. It fits inside the token's radius."""

    outline: Outline
    #: The bearing of its front, in degrees clockwise from north.
    facing: float
    armed: bool = True
    #: The numbers of the units that it carries.
    passengers: tuple[str, ...] = ()


@dataclass(frozen=True)
class Token:
    """A unit on the table."""

    #: Its number, such as "1", "12" or "12b".
    label: str
    name: str
    side: int
    at: Point
    radius: float
    pips: tuple[Pip, ...] = ()
    #: A word or two each, the most important first.
    status: tuple[str, ...] = ()
    #: It has had its go this turn, or cannot fight.
    spent: bool = False
    #: The enemy cannot see it.
    hidden: bool = False
    #: It is the unit that the picture is about.
    active: bool = False
    hull: Hull | None = None


@dataclass(frozen=True)
class Wreck:
    """A vehicle or a gun that is out of the fight."""

    name: str
    side: int
    at: Point
    radius: float
    hull: Hull
    state: Literal["abandoned", "wrecked", "burning"]


@dataclass(frozen=True)
class Circle:
    """A cloud of smoke, or the ground that a blast has covered or is about to."""

    kind: Literal["smoke", "blast"]
    at: Point
    radius: float
    #: What made it: "Mortars".
    name: str


@dataclass(frozen=True)
class Marker:
    """A place that matters, or a crowd that belongs to neither side."""

    #: An `entry` is where a side's reinforcements come on, and a `choice` is one on a menu.
    kind: Literal["objective", "aid", "exit", "entry", "crowd", "choice"]
    at: Point
    #: Drawn beside it. Empty where the terrain's own name says it already.
    name: str = ""
    #: The side that holds or owns it.
    side: int | None = None
    #: Drawn on it: the number of an entry or of a crowd.
    label: str = ""
    #: The inches of table that a crowd covers.
    radius: float = 0


class Arrow(Frozen):
    """Something that has just happened, or a `plan` of a move that has not."""

    kind: Literal["move", "fire", "plan"]
    side: int
    points: tuple[Point, ...]
    label: str = ""
    #: The ground that it would cover with a blast or with smoke.
    covers: Circle | None = None


@dataclass(frozen=True)
class Overlay:
    """A shaded area: where a unit can walk or run to, what it cannot see, or a side's zone."""

    kind: Literal["walk", "run", "unseen", "zone"]
    area: BaseGeometry
    #: What the key calls it.
    label: str


@dataclass(frozen=True)
class Banner:
    """A side in the key, with its score and the like."""

    name: str
    note: str = ""


@dataclass(frozen=True)
class Scene:
    """Everything in one picture of the board."""

    title: str
    caption: str
    table: Table
    sides: tuple[Banner, ...]
    tokens: tuple[Token, ...] = ()
    markers: tuple[Marker, ...] = ()
    arrows: tuple[Arrow, ...] = ()
    overlays: tuple[Overlay, ...] = ()
    wrecks: tuple[Wreck, ...] = ()
    circles: tuple[Circle, ...] = ()
    #: The names of the features that are on fire.
    burning: tuple[str, ...] = ()
    #: The part of the table to show in a close-up: west, north, east and south, in whole inches.
    window: tuple[int, int, int, int] | None = None
