"""What a unit is made of: figures, or a hull and its weapons."""

from typing import Literal

from campaign.kit import pieces
from campaign.model import Frozen, Model
from campaign.referee.scene import Pip
from campaign.systems.fast_and_dirty.ratings import (
    Arc,
    Branch,
    Control,
    Leadership,
    Mobility,
    Mounting,
)


class Figure(pieces.Figure):
    """One soldier, or a vehicle. It is wounded when `hurt` equals `wounds`, and dead beyond."""

    #: The name of one of its unit's `weapons`. A heavy weapon's crew all have that one.
    weapon: str | None = None
    leader: bool = False
    personality: str | None = None
    #: The id of the character that it is, while he is attached to this unit.
    character: str | None = None
    #: What has become of it since it fell. One that is `lying` may yet get up by itself.
    state: Literal["", "fighting", "lying", "stabilized"] = ""
    #: It has been left with a medic, or is that medic.
    behind: bool = False

    @property
    def alive(self) -> bool:
        return self.hurt < self.wounds or self.state in ("fighting", "lying")

    @property
    def fit(self) -> bool:
        """It can move and fight with its unit."""
        return (self.hurt < self.wounds or self.state == "fighting") and not self.behind

    @property
    def untreated(self) -> bool:
        return self.hurt == self.wounds and not self.state

    @property
    def dead(self) -> bool:
        return self.hurt > self.wounds and not self.alive

    @property
    def pip(self) -> Pip:
        if self.hurt < self.wounds or self.state == "fighting":
            return "light" if self.hurt else "fit"
        return "serious" if self.state == "stabilized" else "down"


class Mount(Frozen):
    """One of a vehicle's weapons."""

    weapon: str
    mounting: Mounting = "turret"
    #: The middle of its arc, in degrees clockwise from the vehicle's front, and the arc's width.
    bearing: int = 0
    arc: int = 360


class Hull(Model):
    """What makes a unit a vehicle."""

    mobility: Mobility
    control: Control
    armour: dict[Arc, int]
    mounts: list[Mount] = []
    seats: int = 0
    open_topped: bool = False
    immobilized: bool = False
    #: A System Kill has put it out of action; and how many a Cybertank has shrugged off.
    disabled: bool = False
    system_hits: int = 0
    bogged: bool = False
    #: An aircraft is on the ground: by choice, or only until it next activates.
    landed: bool = False
    touched_down: bool = False


class Character(Frozen):
    """What makes a single figure a leader."""

    leadership: Leadership = "novice"
    branch: Branch = "infantry"
    #: The trait that he gives to a unit that he is with.
    bestows: str | None = None
