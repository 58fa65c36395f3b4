"""The weapon systems: their ranges, and the chits that count for each."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal, NamedTuple

from campaign.model import Frozen
from campaign.referee.layout import Flaw
from campaign.text import listed, quoted

Grade = Literal["basic", "enhanced", "superior"]
GRADES: tuple[Grade, ...] = ("basic", "enhanced", "superior")
Mount = Literal["turret", "limited", "fixed"]
#: A gun rolls to hit, and a missile to get through. The others just draw chits.
Method = Literal["gun", "missile", "rocket", "small arms"]

CLOSE, MEDIUM, LONG = 0, 1, 2
BANDS = ("close", "medium", "long")


class Validity(NamedTuple):
    """The colours of chit that count, by their initials, and what their total is multiplied by."""

    colours: str
    scale: float = 1


RED, YELLOW, GREEN = Validity("R"), Validity("Y"), Validity("G")
RED_YELLOW, ALL = Validity("RY"), Validity("RYG")


class AntiPersonnel(NamedTuple):
    """What a main gun does to infantry. With no number of chits, it draws its class."""

    validity: Validity
    chits: int | None = 2
    band: int = MEDIUM
    reach: float = 60


class Splash(NamedTuple):
    """How near the target others are in danger, and what a D6 needs to hit each."""

    inches: float
    needs: int


@dataclass(frozen=True)
class WeaponSystem:
    """A family of weapons. Its class is the number of chits that it draws."""

    method: Method
    #: By class, the limit of each range band.
    ranges: Mapping[int, tuple[float, ...]]
    #: Against armour, by range band; and against a defence, the first that the target has.
    validity: tuple[Validity, ...] = ()
    defences: Mapping[str, Validity] = field(default_factory=dict)
    infantry: AntiPersonnel | None = None
    splash: Mapping[int, Splash] = field(default_factory=dict)
    #: It falls from above, so finds no armour on a vehicle with an open top.
    plunges: bool = False


_CANNON, _PENETRATOR = (RED_YELLOW, RED, GREEN), (ALL, RED_YELLOW, RED)
_SHAPED, _REACTIVE = (RED_YELLOW,) * 3, {"reactive": RED}

SYSTEMS: Mapping[str, WeaponSystem] = {
    "HEL": WeaponSystem(
        "gun",
        dict.fromkeys(range(1, 6), (60,)),
        (RED,) * 3,
        {"ablative": GREEN},
        AntiPersonnel(YELLOW, reach=36),
    ),
    "RFAC": WeaponSystem(
        "gun", {1: (8, 12, 16), 2: (12, 18, 24)}, _CANNON, infantry=AntiPersonnel(YELLOW)
    ),
    "HVC": WeaponSystem(
        "gun",
        {3: (16, 24, 32), 4: (18, 27, 36), 5: (20, 30, 40)},
        _CANNON,
        infantry=AntiPersonnel(YELLOW),
    ),
    "HKP": WeaponSystem("gun", {3: (18, 30, 42), 4: (24, 36, 48), 5: (30, 42, 54)}, _PENETRATOR),
    "MDC": WeaponSystem(
        "gun",
        {1: (8, 16, 24), 2: (12, 24, 36), 3: (24, 36, 48), 4: (30, 42, 54), 5: (36, 48, 60)},
        _PENETRATOR,
        infantry=AntiPersonnel(YELLOW),
    ),
    "DFFG": WeaponSystem(
        "gun",
        {1: (4, 8, 12), 2: (6, 12, 18), 3: (8, 16, 24), 4: (10, 20, 30), 5: (12, 24, 36)},
        (Validity("RYG", 2), ALL, Validity("RYG", 0.5)),
        infantry=AntiPersonnel(RED, chits=3),
    ),
    "SLAM": WeaponSystem(
        "gun",
        dict.fromkeys(range(3, 6), (12, 24, 36)),
        _SHAPED,
        _REACTIVE,
        AntiPersonnel(YELLOW, chits=None, band=CLOSE),
        splash={MEDIUM: Splash(1, 5), LONG: Splash(2, 6)},
        plunges=True,
    ),
    "GMS": WeaponSystem("missile", {3: (36,), 5: (48,)}, _SHAPED, _REACTIVE),
    "IAVR": WeaponSystem("rocket", {2: (4,)}, _SHAPED, {"APFC": YELLOW, **_REACTIVE}),
    "APSW": WeaponSystem("small arms", {3: (12,)}),
    "APFC": WeaponSystem("small arms", {2: (1,)}),
    "militia rifles": WeaponSystem("small arms", {2: (4,)}),
    "rifles": WeaponSystem("small arms", {2: (6,)}),
    "heavy rifles": WeaponSystem("small arms", {3: (8,)}),
}
_MISSILES = {"L": 3, "H": 5}


class Weapon(Frozen):
    """One weapon, or several alike on one mount."""

    system: str
    size: int
    mount: Mount = "turret"
    barrels: int = 1
    guidance: Grade = "basic"

    @property
    def kind(self) -> WeaponSystem:
        return SYSTEMS[self.system]

    @property
    def reach(self) -> float:
        return self.kind.ranges[self.size][-1]

    @property
    def name(self) -> str:
        if self.kind.method == "missile":
            return f"GMS/{'L' if self.size == _MISSILES['L'] else 'H'}"
        if self.kind.method != "gun":
            return self.system
        return f"{self.barrels}x " * (self.barrels > 1) + f"{self.system}/{self.size}"

    @property
    def words(self) -> str:
        """It as a scenario file gives it."""
        guidance = self.guidance * (self.kind.method == "missile")
        return " ".join(filter(None, [self.mount * (self.mount != "turret"), guidance, self.name]))


def issued(system: str) -> Weapon:
    """Return a weapon that comes in one class only."""
    return Weapon(system=system, size=next(iter(SYSTEMS[system].ranges)))


APSW, APFC, IAVR = issued("APSW"), issued("APFC"), issued("IAVR")
#: What an Area Defence System counts as against the ground.
ADS_GUN = Weapon(system="RFAC", size=2)

_WEAPON = re.compile(
    r"(?:(turret|limited|fixed) +)?(?:(basic|enhanced|superior) +)?(?:([1-4]) ?[x×] ?)?"
    r"([a-z]+) ?/? ?([1-5lh])",
    re.IGNORECASE | re.ASCII,
)


def read_weapon(text: str) -> Weapon:
    """Return the weapon that is written as "HKP/3", "fixed 2x MDC/4" or "enhanced GMS/H"."""
    found = _WEAPON.fullmatch(text.strip())
    main = [name for name, kind in SYSTEMS.items() if kind.method in ("gun", "missile")]
    if not found or found[4].upper() not in main:
        fix = f"Write one as HKP/3, fixed 2x MDC/4 or enhanced GMS/H, using {listed(main, 'or')}."
        raise Flaw(f"{quoted(text)} is not a weapon.", fix)
    mount, guidance, barrels, system, size = found.groups()
    system, guided = system.upper(), system.upper() == "GMS"
    classes = _MISSILES if guided else {str(size): size for size in SYSTEMS[system].ranges}
    if size.upper() not in classes:
        raise Flaw(f"There is no {system}/{size}.", f"Use class {listed(classes, 'or')}.")
    if guided and barrels:
        raise Flaw(f"{quoted(text)} has barrels, but is no gun.", "Leave the number out.")
    if guidance and not guided:
        fix = "Leave the grade out, and give it as the vehicle's fire control."
        raise Flaw(f"{quoted(text)} has guidance, but is no GMS.", fix)
    keys = {"mount": mount and mount.lower(), "guidance": guidance and guidance.lower()}
    given = {key: value for key, value in (keys | {"barrels": barrels}).items() if value}
    return Weapon.model_validate({"system": system, "size": classes[size.upper()], **given})
