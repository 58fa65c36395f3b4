"""How a scenario file describes vehicles, and what is on call off the table."""

import re
from collections.abc import Mapping
from typing import TYPE_CHECKING, Annotated, Any, Literal, Self, get_args

from pydantic import BeforeValidator, Field, model_validator
from pydantic.json_schema import SkipJsonSchema

from campaign.model import Frozen
from campaign.referee.layout import Flaw, Name
from campaign.referee.reading.schema import OrText
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.forces import Trait
from campaign.systems.tomorrows_war.marks import hulls
from campaign.systems.tomorrows_war.support import AirDefence, Backing, Blast, Sortie, Support, Term
from campaign.systems.tomorrows_war.vehicles import Class, Hull, Mobility, Plate, Ride
from campaign.systems.tomorrows_war.weapons import Size, Weapon
from campaign.text import quoted

_PLATE = re.compile(r"\s*(\d{1,2})\s*[dD]\s*(6|8|10|12)\s*")
_ARMOUR: Mapping[Class, Plate] = {
    "soft": (1, 6),
    "light": (3, 8),
    "medium": (3, 10),
    "heavy": (4, 12),
    "gigantic": (5, 12),
    "gun": (4, 8),
}
#: What each kind of support is, unless its entry says otherwise.
SUPPORT: Mapping[str, tuple[Sortie, Blast]] = {
    "light-mortars": ("artillery", Blast(name="Light Mortars", ap=3, radius=3)),
    "medium-mortars": ("artillery", Blast(name="Medium Mortars", ap=4, at=2, radius=4)),
    "heavy-mortars": ("artillery", Blast(name="Heavy Mortars", ap=6, at=2, gun="medium", radius=6)),
    "light-artillery": (
        "artillery",
        Blast(name="Light Artillery", ap=8, at=2, gun="medium", radius=6),
    ),
    "heavy-artillery": (
        "artillery",
        Blast(name="Heavy Artillery", ap=10, at=2, gun="heavy", radius=8),
    ),
    "anti-tank-artillery": (
        "artillery",
        Blast(name="Anti-Tank Artillery", ap=10, at=3, gun="heavy", radius=8),
    ),
    "missile-salvo": (
        "artillery",
        Blast(name="Missile Salvo", ap=12, at=4, gun="heavy", radius=10),
    ),
    "light-pgm": ("pgm", Blast(name="Light PGM", ap=8, at=8, gun="heavy", radius=4, die=10)),
    "medium-pgm": ("pgm", Blast(name="Medium PGM", ap=10, at=10, gun="heavy", radius=8, die=10)),
    "cluster-bombs": (
        "cluster",
        Blast(name="Cluster Bombs", ap=6, at=6, gun="medium", radius=8, die=10),
    ),
    "interface-strike": (
        "interface",
        Blast(name="Interface Strike", ap=12, at=12, gun="heavy", radius=6),
    ),
    # The book leaves the dice of these two to the scenario, so these are house values.
    "strafing-run": ("strafe", Blast(name="Strafing Run", ap=5, at=3)),
    "pylon-run": ("pylon", Blast(name="Gunship", ap=6, at=3, radius=8)),
}

if TYPE_CHECKING:
    SupportKind = str
    Attribute = str
else:
    SupportKind = Literal[tuple(SUPPORT)]
    Attribute = Literal[(*get_args(Trait), *marks.ATTRIBUTES)]


def _die(given: Any) -> Any:
    """Take "D8" for 8."""
    digits = given.strip().lower().removeprefix("d") if isinstance(given, str) else ""
    return int(digits) if digits.isdecimal() and len(digits) < 3 else given


def _plate(given: Any) -> Any:
    """Take "3D10" for so many dice of a type."""
    found = _PLATE.fullmatch(given) if isinstance(given, str) else None
    if isinstance(given, str) and not found:
        raise Flaw(f"{quoted(given)} is not a number of dice.", "Write it like 3D10.")
    return (int(found[1]), int(found[2])) if found else given


Die = Annotated[Literal[6, 8, 10, 12], BeforeValidator(_die), OrText("^[Dd]?(6|8|10|12)$")]
Level = Annotated[int, Field(ge=1, le=3)]
_Dice = Annotated[int, Field(ge=0, le=12)]
_Plate = Annotated[
    tuple[Annotated[int, Field(ge=1, le=10)], Die], BeforeValidator(_plate), OrText()
]


class WeaponSpec(Weapon):
    """A weapon of the scenario's own."""

    name: Name
    ap: Annotated[int, Field(ge=0, le=10)]
    at: Annotated[int, Field(ge=0, le=10)] = 0
    tech: Level | None = None
    blast: Annotated[float, Field(ge=0, le=12)] = 0
    assault: Annotated[int, Field(ge=0, le=10)] | None = None
    damaged: SkipJsonSchema[Literal[False]] = False


class Design(Frozen):
    """A kind of vehicle or gun. Armour that is left out is its class's, or the face's before it."""

    name: Name
    size: Class
    mobility: Mobility = "tracked"
    front: _Plate | None = None
    side: _Plate | None = None
    rear: _Plate | None = None
    deck: _Plate | None = None
    weapons: Annotated[list[Name], Field(max_length=8)] = []
    #: With none, it is driven by an artificial intelligence, or by remote control.
    crew: Annotated[int, Field(ge=0, le=12)] = 3
    seats: Annotated[int, Field(ge=0, le=60)] = 0
    ride: Ride | None = None
    tech: Level | None = None
    traits: tuple[Attribute, ...] = ()
    #: Its dice are copied from a rulebook, and so allow for attributes such as Heavy Hitter.
    as_printed: bool = False

    def hull(self, armoury: Mapping[str, Weapon]) -> Hull:
        front = self.front or _ARMOUR[self.size]
        side = self.side or front
        rear = self.rear or side
        usual = "mobility" not in self.model_fields_set and self.size == "gun"
        plates = (front, side, rear, self.deck or rear)
        if self.as_printed and self.size == "soft" and "up-armoured" in self.traits:
            # It keeps the mark, which blunts small arms and gives this die back.
            front, side, rear, deck = ((max(1, dice - 1), die) for dice, die in plates)
            plates = (front, side, rear, deck)
        return Hull(
            name=self.name,
            size=self.size,
            mobility="fixed" if usual else self.mobility,
            armour=plates,
            weapons=tuple(armoury[name.casefold()] for name in self.weapons),
            seats=self.seats,
            ride=self.ride
            or ("open" if self.size == "soft" and self.mobility != "vtol" else "closed"),
        )

    def attributes(self, hull: Hull) -> list[str]:
        """Return its traits, with those that go with its kind."""
        counted = {mark.id for mark in hulls.IN_ITS_DICE if self.as_printed}
        soft, aircraft = hull.size in ("soft", "gun"), hull.mobility in ("vtol", "dropship")
        shut = not (soft or aircraft or hull.ride == "open")
        usual = {
            "enclosed": hull.size != "gun" and hull.ride != "open",
            "buttoned-up": shut and bool(self.crew) and "panoramic-sights" not in self.traits,
            "smoke-dischargers": not (soft or aircraft) and "no-smoke" not in self.traits,
            "slow-firing": any(weapon.kind == "energy" for weapon in hull.weapons),
        }
        counted -= {"up-armoured"} if hull.size == "soft" else set()
        return [
            *(t for t in self.traits if t not in counted),
            *(t for t, has in usual.items() if has),
        ]


class SupportSpec(Frozen):
    """A battery or an aircraft. What is left out is as its kind usually is."""

    kind: SupportKind
    name: Name | None = None
    ap: _Dice | None = None
    at: _Dice | None = None
    gun: Size | None = None
    radius: Annotated[float, Field(ge=0, le=12)] | None = None
    quality: Die = 8
    tech: Level = 2
    terms: tuple[Term, ...] = ()
    #: For a gun run that is flown by a VTOL: its class.
    vtol: Size | None = None

    @model_validator(mode="after")
    def _only_guns_come_low(self) -> Self:
        if self.vtol and SUPPORT[self.kind][0] not in ("strafe", "pylon"):
            raise Flaw("Only a strafing run or a pylon run is flown low.", "Leave out vtol.")
        return self

    def support(self) -> Support:
        mission, usual = SUPPORT[self.kind]
        changes = self.model_dump(include={"name", "ap", "at", "gun", "radius"}, exclude_none=True)
        changes |= {} if mission in ("pgm", "cluster") else {"die": self.quality}
        blast = usual.model_copy(update=changes)
        design = self.vtol and Design(name=blast.name, size=self.vtol, mobility="vtol")
        return Support(
            mission=mission,
            blast=blast,
            quality=self.quality,
            tech=self.tech,
            terms=self.terms,
            airframe=design.hull({}) if design else None,
        )


class BackingSpec(Frozen):
    """What a side has off the table."""

    support: Annotated[list[SupportSpec], Field(max_length=12)] = []
    air_defence: AirDefence = "none"
    air_defence_tech: Level = 2
    ambient_fire: Annotated[int, Field(ge=0, le=10)] = 0
    superiority: tuple[Literal["air", "orbit"], ...] = ()
    #: The Tech Level of each, if the side has it.
    counter_battery: Level | None = None
    c_ram: Level | None = None
    grid: Level | None = None
    savant: bool = False
    drones: Literal["uav", "distributed"] | None = None

    def backing(self) -> Backing:
        keys = set(BackingSpec.model_fields) - {"support"}
        given = self.model_dump(include=keys, exclude_none=True)
        return Backing(support=[spec.support() for spec in self.support], **given)
