"""What the special rules add to the state of a battle and of a unit."""

from collections.abc import Iterator
from typing import Any, Literal

from pydantic import JsonValue

from campaign.model import Frozen, Model
from campaign.systems.fast_and_dirty.ratings import Quality
from campaign.systems.fast_and_dirty.special.keys import (
    Demolition,
    Fort,
    Intelligence,
    MineKind,
    Skill,
    Task,
)
from campaign.systems.fast_and_dirty.weapons import Weapon
from campaign.table import grid
from campaign.table.grid import Point
from campaign.text import counted, listed


class HiddenMarker(Model):
    """A place where a unit in hiding may be."""

    label: str
    side: int
    at: Point
    #: Whose it is, which the enemy does not know. One of night's extra dummies is no one's.
    unit: str = ""
    #: The enemy has found it, and its side has yet to say what it is.
    found: bool = False


class Mine(Model):
    """One marker of a minefield."""

    label: str
    side: int
    at: Point
    #: The number of its minefield, which is secret like the next three until it is `found`.
    field: int = 0
    real: bool = False
    kind: MineKind | None = None
    heavy: bool = False
    found: bool = False


class Unlaid(Frozen):
    """A minefield that its side has yet to put down. It chooses any kind that is not given."""

    side: int
    zone: tuple[Point, Point] | None = None
    kind: MineKind | None = None
    heavy: bool = False


class Battery(Model):
    """Artillery that is off the table."""

    name: str
    side: int
    weapon: Weapon
    quality: Quality | None = None
    unobserved: bool = False
    #: The last turn in which it was called, and whether contact with it has been lost.
    called: int = 0
    lost: bool = False


class Screen(Frozen):
    """A line of smoke, the unit that laid it, and the turn."""

    ends: tuple[Point, Point]
    unit: str
    turn: int


class Charge(Model):
    """A demolition charge, with the place from which a unit set about rigging it."""

    target: str
    unit: str
    side: int
    at: Point
    #: One that is `begun` is `finishing` through its unit's next activation.
    state: Literal["begun", "finishing", "rigged"]


class BattleState(Model):
    """Part of every battle."""

    hidden_markers: list[HiddenMarker] = []
    mines: list[Mine] = []
    unlaid: tuple[Unlaid, ...] = ()
    batteries: list[Battery] = []
    screens: list[Screen] = []
    #: By the names of their features: the fortifications, and the barbed wire.
    forts: dict[str, Fort] = {}
    wire: tuple[str, ...] = ()
    #: The targets that still stand, who has badly damaged which, and the charges on them.
    demolitions: tuple[Demolition, ...] = ()
    damaged: dict[str, int] = {}
    charges: list[Charge] = []
    #: The tasks that can still be attempted, and the blast that comes of bungling some.
    tasks: tuple[Task, ...] = ()
    booby_traps: dict[str, Weapon] = {}
    #: The sides that have drop troops, and the dice that each side rolls at the other's.
    drops: tuple[int, ...] = ()
    anti_air: tuple[int, int] = (2, 2)
    psionics: bool = False
    #: The sides that still have Improved Intel.
    intel: tuple[int, ...] = ()
    #: A scenario's changes to weapons, as it gives them, for forces that have yet to be chosen.
    armoury: tuple[dict[str, JsonValue], ...] = ()
    #: Some of its units are non-combatants.
    civilians: bool = False

    def veiled(self, side: int | None) -> dict[str, Any]:
        """Return the fields that hold secrets, as a side or the public may know them."""
        markers = [
            each if each.side == side else each.model_copy(update={"unit": ""})
            for each in self.hidden_markers
        ]
        mines = [
            m if m.side == side or m.found else Mine(label=m.label, side=m.side, at=m.at)
            for m in self.mines
        ]
        unlaid = tuple(f if f.side == side else Unlaid(side=f.side) for f in self.unlaid)
        secrets = {"hidden_markers": markers, "mines": mines, "unlaid": unlaid}
        return {name: known for name, known in secrets.items() if known}


class UnitState(Model):
    """Part of every unit."""

    #: Where its other markers go, if it starts in hiding.
    decoys: tuple[Point, ...] = ()
    #: It has yet to drop.
    drop: bool = False
    charges: int = 0
    skill: Skill | None = None
    aptitude: Skill | None = None
    strength: int = 3
    sentry: Intelligence | None = None
    point_defence: bool = False
    unknown_resolve: bool = False
    civilian: bool = False
    #: Where its scouts are, until it next activates.
    scouts: tuple[Point, ...] = ()
    #: What psionics have made it, until it has next activated; and for this activation.
    auras: tuple[str, ...] = ()
    auras_now: tuple[str, ...] = ()

    @property
    def bystander(self) -> bool:
        """It holds no ground."""
        return self.civilian or self.sentry is not None

    def special_status(self) -> Iterator[str]:
        """Yield words for its token."""
        yield from dict.fromkeys((*self.auras_now, *self.auras))

    def special_details(self) -> Iterator[str]:
        """Yield lines for its card."""
        gun = "point defence system" if self.point_defence else "sentry gun"
        lines = {
            "Drop troops, waiting to be ordered down": self.drop,
            counted(self.charges, "demolition charge"): self.charges,
            f"{str(self.skill).capitalize()} at tasks": self.skill,
            f"{str(self.aptitude).capitalize()} psionic, Strength {self.strength}": self.aptitude,
            f"{str(self.sentry).capitalize()} {gun}": self.sentry,
            "Its Resolve is rolled at its first casualty": self.unknown_resolve,
            f"Scouting at {listed(map(grid.reference, self.scouts))}": self.scouts,
        }
        yield from (line for line, applies in lines.items() if applies)

    def special_refresh(self) -> None:
        """Make it ready for a new turn."""
        self.auras_now = ()

    def special_restore(self) -> None:
        """Clear whatever is affecting it."""
        self.auras = self.auras_now = self.scouts = ()
