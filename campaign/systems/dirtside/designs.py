"""What an element is: a design of vehicle, or a team of some kind of troops."""

import tomllib
from collections.abc import Iterator, Mapping
from functools import cache
from importlib import resources
from typing import Annotated, Literal, NamedTuple, Self

from pydantic import AfterValidator, Field, model_validator

from campaign import names
from campaign.model import Frozen
from campaign.referee.layout import Flaw, Name
from campaign.systems.dirtside import mobility, weapons
from campaign.systems.dirtside.mobility import DRIVETRAINS, Drivetrain, Mobility
from campaign.systems.dirtside.weapons import APSW, IAVR, Grade, Weapon, read_weapon
from campaign.text import counted, inches

Armour = Annotated[int, Field(ge=0, le=9)]
Rating = Annotated[int, Field(ge=1, le=5)]
Arm = Annotated[str, Field(max_length=40), AfterValidator(lambda text: read_weapon(text).words)]
Face = Literal["front", "side", "top"]

_read = cache(read_weapon)


class Design(Frozen):
    """A vehicle's record card."""

    name: Name
    size: Rating = 3
    mobility: Mobility = "fast tracked"
    #: On the front. The other faces have one less, unless they are given.
    armour: Armour = 0
    side_armour: Armour | None = None
    top_armour: Armour | None = None
    plating: Literal["plain", "reactive", "ablative"] = "plain"
    open_top: bool = False
    stealth: Annotated[int, Field(ge=0, le=4)] = 0
    #: Before stealth. Left out, it is the size, or one more for a walker.
    signature: Rating | None = None
    weapons: Annotated[tuple[Arm, ...], Field(max_length=5)] = ()
    apsw: bool = True
    apfc: bool = False
    fire_control: Grade = "basic"
    ecm: Grade | None = None
    pds: Grade | None = None
    ads: Grade | None = None
    backups: bool = False
    amphibious: bool = False
    hydrofoil: bool = False
    #: How many teams it carries.
    seats: Annotated[int, Field(ge=0, le=12)] = 0

    @model_validator(mode="after")
    def _suits_its_mobility(self) -> Self:
        if self.amphibious and self.drivetrain.gait not in mobility.SWIMMERS:
            raise Flaw("Only a wheeled or tracked vehicle is amphibious.", "Leave that out.")
        if self.hydrofoil and self.drivetrain.gait != "boat":
            raise Flaw("Only a boat can be a hydrofoil.", "Leave that out.")
        return self

    @property
    def drivetrain(self) -> Drivetrain:
        return DRIVETRAINS[self.mobility]

    @property
    def gait(self) -> str:
        gait = self.drivetrain.gait
        return "hydrofoil" if self.hydrofoil else "amphibious " * self.amphibious + gait

    @property
    def flies(self) -> bool:
        return self.drivetrain.outline == "aircraft"

    @property
    def walks(self) -> bool:
        return self.drivetrain.outline == "walker"

    @property
    def arms(self) -> list[Weapon]:
        return [*map(_read, self.weapons), *[APSW] * self.apsw]

    @property
    def basic_signature(self) -> int:
        return self.signature or self.size + self.walks

    def armour_on(self, face: Face) -> int:
        side = max(0, self.armour - 1) if self.side_armour is None else self.side_armour
        top = side if self.top_armour is None else self.top_armour
        return {"front": self.armour, "side": side, "top": top}[face]

    def described(self) -> Iterator[str]:
        """Yield its card, in a few words for each thing on it."""
        yield f"size {self.size}, {self.mobility} (moves {inches(self.drivetrain.factor)})"
        plating = f" {self.plating}" * (self.plating != "plain")
        yield f"armour {self.armour}{plating} (side {self.armour_on('side')})"
        yield from (weapon.words for weapon in self.arms)
        yield from [f"{self.fire_control} fire control"] * bool(self.weapons or self.ads)
        systems = {"ECM": self.ecm, "PDS": self.pds, "ADS": self.ads}
        yield from (f"{grade} {system}" for system, grade in systems.items() if grade)
        fittings = {
            f"stealth {self.stealth}": self.stealth,
            "APFC": self.apfc,
            "open top": self.open_top,
            "backups": self.backups,
            "amphibious": self.amphibious,
            "hydrofoil": self.hydrofoil,
            f"carries {counted(self.seats, 'team')}": self.seats,
        }
        yield from (words for words, fitted in fittings.items() if fitted)


@cache
def stock_designs() -> Mapping[str, Design]:
    """Return the designs that any scenario can use, by their folded names."""
    text = (resources.files(__name__.rpartition(".")[0]) / "designs.toml").read_text("utf-8")
    cards = (Design(name=name, **keys) for name, keys in tomllib.loads(text).items())
    return {names.fold(design.name): design for design in cards}


class Soldiery(NamedTuple):
    """What all the teams of one kind of troops share."""

    factor: int
    gait: str
    rifles: Weapon
    #: The valid damage points that destroy a team.
    toughness: int


Troops = Literal["militia", "line", "powered", "cavalry"]
TROOPS: Mapping[Troops, Soldiery] = {
    "militia": Soldiery(2, "foot", weapons.issued("militia rifles"), 3),
    "line": Soldiery(2, "foot", weapons.issued("rifles"), 4),
    "powered": Soldiery(6, "powered", weapons.issued("heavy rifles"), 5),
    "cavalry": Soldiery(4, "foot", weapons.issued("rifles"), 4),
}
Role = Literal["rifle", "assault", "APSW", "GMS", "specialist"]


class Team(Frozen):
    """A few soldiers, who are lost together."""

    troops: Troops = "line"
    role: Role = "rifle"
    #: What it has if it is a rifle or an assault team.
    rifles: bool = True
    iavr: bool = True
    missile: Arm = "basic GMS/L"

    @property
    def soldiery(self) -> Soldiery:
        return TROOPS[self.troops]

    @property
    def name(self) -> str:
        return f"{self.troops} {self.role} team"

    @property
    def arms(self) -> list[Weapon]:
        rifles = [*[self.soldiery.rifles] * self.rifles, *[IAVR] * self.iavr]
        special = {"APSW": [APSW], "GMS": [_read(self.missile)], "specialist": []}
        return special.get(self.role, rifles)

    @property
    def assault_chits(self) -> int:
        return 3 if self.troops == "powered" or self.role in ("APSW", "assault") else 2
