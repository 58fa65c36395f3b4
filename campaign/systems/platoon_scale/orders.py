"""What a unit has been told to do."""

from typing import Literal

from campaign.model import Frozen
from campaign.systems.platoon_scale.forces import Bonus
from campaign.table.grid import Point
from campaign.table.paths import Path
from campaign.table.terrain import Edge

Action = Literal[
    "fire",
    "overwatch",
    "move",
    "crawl",
    "stand",
    "charge",
    "stunt",
    "pivot",
    "embark",
    "disembark",
    "leave",
]
#: A figure, and one of its weapons, by their places in their lists.
Gun = tuple[int, int]


class MoveOrder(Frozen):
    """An order for the Movement Phase. To `fire` is to stay still, and so to aim."""

    unit: str
    action: Action
    #: For a passenger it starts where it gets out, and is empty if it stays aboard.
    path: Path = ()
    #: The enemy that it charges, the vehicle that it boards or the edge that it leaves by.
    other: str = ""
    edge: Edge | None = None
    face: float | None = None
    #: It goes prone at the end.
    drops: bool = False
    bonus: Bonus = "cover"
    hunker: int = 0
    pledge: int | None = None


class Shot(Frozen):
    """One unit's fire at another."""

    unit: str
    target: str
    guns: tuple[Gun, ...]
    #: The weapons that can fire a blast do so.
    blast: bool = False
    overwatch: bool = False


class FireOrder(Frozen):
    """An order for the Shooting Phase. With nothing in it, the unit holds its fire."""

    shots: tuple[Shot, ...] = ()
    #: How a vehicle and its turrets point once they have turned to fire.
    facing: float | None = None
    turrets: tuple[float | None, ...] = ()
    strike: Point | None = None
    #: The Grit that is spent on a power, and the unit that it is cast at.
    casting: tuple[int, str] | None = None
    hunker: int = 0
