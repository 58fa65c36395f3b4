"""Weapons other than a figure's small arms."""

from typing import Literal

from campaign.model import Frozen

Size = Literal["light", "medium", "heavy"]
#: A `rocket` is unguided, and a `wire-missile` is steered by its gunner. A `charge` is placed by
#: hand, and a `suicide` one kills whoever carries it. A `melee` weapon is a walker's.
Technology = Literal[
    "slug",
    "ballistic",
    "laser",
    "gauss",
    "energy",
    "rocket",
    "missile",
    "wire-missile",
    "flame",
    "mortar",
    "charge",
    "suicide",
    "melee",
]

#: The least AT rating of a gun that must be firing shells.
_CANNON = 2


class Weapon(Frozen):
    """A support weapon, or one that is mounted on a vehicle."""

    name: str
    weight: Size
    #: The Firepower dice that it adds to its gunner's own, or that it rolls from a mount.
    ap: int
    #: Its fire always suppresses, at no cost in dice.
    suppresses: bool = False
    #: It is Intimidating whatever its dice.
    intimidating: bool = False
    #: Its dice against vehicles, and its column of the damage tables.
    at: int = 0
    gun: Size = "light"
    kind: Technology = "slug"
    #: It fires shells. Any gun with an AT rating of 2 or more does, whatever is said here.
    cannon: bool = False
    #: It lobs grenades, which no firing port allows, or it needs a mount on the ground.
    grenades: bool = False
    tripod: bool = False
    #: Its Tech Level, if that is not its unit's.
    tech: int | None = None
    #: The radius of a charge, in inches.
    blast: float = 0
    #: A charge's dice in an assault on a vehicle, if they are not its `at`.
    assault: int | None = None
    #: On a gigantic vehicle: it is down to half its dice.
    damaged: bool = False

    @property
    def guided(self) -> bool:
        return self.kind in ("missile", "wire-missile")

    @property
    def launched(self) -> bool:
        """It has a warhead and a back-blast."""
        return self.guided or self.kind == "rocket"

    @property
    def placed(self) -> bool:
        return self.kind in ("charge", "suicide")

    @property
    def explosive(self) -> bool:
        """It fires a shell, a bomb or a warhead."""
        shell = self.cannon or self.at >= _CANNON or self.launched or self.kind == "mortar"
        return shell and not self.placed

    @property
    def machine_gun(self) -> bool:
        """It can beat off infantry who are rushing its vehicle."""
        return not (self.explosive or self.placed)

    def __str__(self) -> str:
        piercing = f"/AT:{self.at}({self.gun[0].upper()})" if self.at else ""
        return f"{self.name} AP:{self.ap}{piercing}"
