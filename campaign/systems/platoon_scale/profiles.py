"""The numbers that describe troops, vehicles, weapons and powers, and the stock ones."""

from collections.abc import Mapping
from typing import Annotated, Literal

from pydantic import Field

from campaign.model import Frozen

Target = Annotated[int, Field(ge=2, le=10)]
Small = Annotated[int, Field(ge=0, le=10)]
Armor = Annotated[int, Field(ge=1, le=30)]
Inches = Annotated[float, Field(ge=0, le=144)]
Radius = Annotated[float, Field(ge=0, le=12)]
Piercing = Annotated[int, Field(ge=0, le=20)]
Mobility = Literal["tracked", "wheeled", "skimmer", "flier", "mech"]


class WeaponProfile(Frozen):
    """What a weapon does."""

    range: Inches = 24
    attacks: Annotated[int, Field(ge=1, le=10)] = 1
    ap: Piercing = 0
    #: The test that it causes is taken on two dice.
    suppressive: bool = False
    #: The radius of the blast that it can fire in place of a single shot, and that blast's AP.
    blast: Radius = 0
    blast_ap: Piercing = 0


class Weapon(WeaponProfile):
    """A weapon, as it is carried."""

    name: str

    @property
    def special(self) -> bool:
        return bool(self.ap or self.blast or self.suppressive or self.attacks > 1)

    def __str__(self) -> str:
        traits = [f'{self.range:g}"', f"{self.attacks} attacks" * (self.attacks > 1)]
        traits += [f"AP {self.ap}" * bool(self.ap), f'or {self.blast:g}" blast' * bool(self.blast)]
        traits.append("suppressive" * self.suppressive)
        return f"{self.name} ({', '.join(filter(None, traits))})"


class PowerProfile(Frozen):
    """What a power does. The book has none of its own."""

    difficulty: Target = 6
    range: Inches = 18
    hits: Annotated[int, Field(ge=1, le=10)] = 3
    ap: Piercing = 2


class Power(PowerProfile):
    """A power, as a hero knows it."""

    name: str


class Profile(Frozen):
    """A kind of soldier. One with Valor, Grit or Luck is a hero."""

    fight: Small = 3
    shoot: Target = 6
    wounds: Annotated[int, Field(ge=1, le=10)] = 1
    quality: Target = 8
    armor: Target = 8
    valor: Small = 0
    grit: Small = 0
    luck: Small = 0


class Design(Frozen):
    """A kind of vehicle. A mech's `armor` is a save, and it alone uses its `wounds`."""

    mobility: Mobility = "tracked"
    fight: Small = 3
    shoot: Target = 5
    wounds: Annotated[int, Field(ge=1, le=10)] = 3
    quality: Target = 6
    armor: Armor = 8
    flank: Armor = 6
    #: The weapons that are in turrets, and those that are fixed in the hull.
    turret: Annotated[tuple[str, ...], Field(max_length=3)] = ()
    hull: Annotated[tuple[str, ...], Field(max_length=3)] = ()
    seats: Annotated[int, Field(ge=0, le=30)] = 0
    #: The AP of a mech's fists, against vehicles.
    close_ap: Piercing = 0


class House(Frozen):
    """The values that the book lacks."""

    token_radius: Annotated[float, Field(ge=0.5, le=2)] = 1
    #: How near to a footprint fire must cross a feature, for that to be cover.
    cover_reach: Annotated[float, Field(ge=0, le=6)] = 1
    model_height: Annotated[float, Field(ge=0.5, le=3)] = 1
    #: The inches fallen for each level of a cliff or a wall.
    level_height: Annotated[float, Field(ge=1, le=6)] = 3
    #: A hit fired into a fight strikes a friend on this or less.
    friendly_fire: Small = 5
    #: The degrees to either side of its facing in which a vehicle is hit on the front.
    front_arc: Annotated[float, Field(ge=0, le=180)] = 45
    vehicles_test: Literal["if-threatened", "always", "never"] = "if-threatened"
    #: The saves that each passenger takes when its vehicle is lost.
    passenger_saves: Annotated[int, Field(ge=0, le=3)] = 1
    passengers_test: bool = True
    #: The calls that a side with fire support has, and what each brings down.
    strikes: Small = 1
    strike_radius: Radius = 3
    strike_ap: Piercing = 2
    strike_suppressive: bool = True
    strike_hits: Literal["flank", "front"] = "flank"
    twelve_oclock: Literal["away", "north"] = "away"


def _troops(*stats: int) -> Profile:
    return Profile(**dict(zip(Profile.model_fields, stats, strict=False)))


#: Fight, Shoot, Wounds, Quality and Armor; and for a hero, Valor, Grit and Luck.
PROFILES: Mapping[str, Profile] = {
    "trooper": _troops(3, 6, 1, 8, 8),
    "sergeant": _troops(4, 6, 1, 6, 8, 1, 1, 1),
    "marine": _troops(4, 5, 1, 6, 8),
    "corporal": _troops(4, 5, 1, 6, 8, 1, 1, 1),
    "armored trooper": _troops(4, 5, 1, 6, 5),
    "armored sergeant": _troops(5, 5, 1, 4, 5, 2, 1, 1),
    "veteran": _troops(4, 5, 1, 5, 5),
    "veteran leader": _troops(5, 5, 1, 3, 5, 2, 1, 2),
    "warden": _troops(3, 5, 1, 6, 5),
    "high warden": _troops(4, 5, 1, 4, 5, 1, 2, 1),
    "brute": _troops(5, 9, 1, 8, 8),
    "brute chief": _troops(6, 9, 1, 6, 8, 1, 1, 1),
    "scavenger": _troops(2, 6, 1, 9, 9),
}

WEAPONS: Mapping[str, WeaponProfile] = {
    "blaster": WeaponProfile(),
    "rifle": WeaponProfile(),
    "SAW": WeaponProfile(attacks=3, ap=1, suppressive=True),
    "rail gun": WeaponProfile(ap=5, suppressive=True),
    "missile launcher": WeaponProfile(ap=5, suppressive=True, blast=3),
}

POWERS: Mapping[str, PowerProfile] = {"mind lance": PowerProfile()}

VEHICLES: Mapping[str, Design] = {
    "buggy": Design(mobility="wheeled", turret=("SAW",)),
    "heavy tank": Design(armor=14, flank=12, turret=("rail gun",), hull=("SAW",)),
    "carrier": Design(armor=10, flank=8, turret=("SAW",), seats=8),
    "skimmer": Design(mobility="skimmer", turret=("rail gun",)),
    "gunship": Design(mobility="flier", hull=("missile launcher",)),
    "strider": Design(mobility="mech", fight=5, armor=4, hull=("rail gun", "SAW")),
}
