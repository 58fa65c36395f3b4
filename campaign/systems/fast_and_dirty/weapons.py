"""Weapons. The fifth edition's charts are not to hand, so a scenario can change any value."""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field

from campaign.model import Frozen
from campaign.referee.layout import Name
from campaign.systems.fast_and_dirty.ratings import Band
from campaign.text import inches

Rating = Annotated[int, Field(ge=0, le=20)]
#: A file has no null, so it takes a stock weapon's rating away with a word.
AntiTank = Annotated[
    Rating | None,
    BeforeValidator(
        lambda given: None if given == "none" else given,
        json_schema_input_type=Rating | Literal["none"] | None,
    ),
]
#: `machine` guns and `light` weapons matter to fire control, and the rest to the surroundings.
Tag = Literal["machine", "light", "missile", "projectile", "laser", "flame"]


class Weapon(Frozen):
    """A basic weapon, a squad's support weapon, or a heavy weapon."""

    name: Name
    kind: Literal["basic", "support", "heavy"] = "basic"
    #: Its multiplier. A support weapon goes by its squad's range instead, out to its `reach`.
    range: Annotated[int, Field(ge=1, le=40)] = 5
    reach: Band = "long"
    damage: Rating = 0
    #: What it adds to Fire Effect: a number, and so many dice.
    effect: Rating = 0
    effect_dice: Annotated[int, Field(ge=0, le=3)] = 0
    anti_tank: AntiTank = None
    #: The radius of its kill zone.
    blast: Annotated[int, Field(ge=0, le=12)] = 0
    assault: Rating = 0
    tags: Annotated[tuple[Tag, ...], Field(max_length=6)] = ()

    def __str__(self) -> str:
        support = self.kind == "support"
        values = {
            f"to {self.reach} range" if support else f"range ×{self.range}": True,
            f"Damage {self.damage}": not support,
            f"Fire Effect +{self.effect}": self.effect,
            f"Fire Effect +{self.effect_dice}D6": self.effect_dice,
            f"anti-tank {self.anti_tank}": self.anti_tank is not None,
            f"blast {inches(self.blast)}": self.blast,
            f"assault +{self.assault}": self.assault,
        }
        return ", ".join(words for words, has in values.items() if has)


def _basic(name: str, multiplier: int, damage: int, **more: Any) -> Weapon:
    return Weapon(name=name, range=multiplier, damage=damage, **more)


def _support(name: str, reach: Band, anti_tank: int | None, **more: Any) -> Weapon:
    return Weapon(name=name, kind="support", reach=reach, anti_tank=anti_tank, **more)


def _heavy(name: str, values: tuple[int, int, int, int | None, int], *tags: Tag) -> Weapon:
    keys: dict[str, Any] = dict(
        zip(("range", "damage", "effect", "anti_tank", "blast"), values, strict=True)
    )
    return Weapon(name=name, kind="heavy", tags=tags, **keys)


_STOCK = (
    _basic("pistol", 1, 1, assault=1),
    _basic("SMG", 2, 2, assault=1),
    _basic("assault carbine", 4, 2),
    _basic("low-tech rifle", 5, 1),
    _basic("assault rifle", 5, 2),
    _basic("high-tech rifle", 6, 2),
    _basic("laser rifle", 7, 2, tags=("laser",)),
    _basic("gauss rifle", 6, 3),
    _basic("blaster", 3, 4),
    _support("SAW", "long", None, effect=2),
    _support("assault shotgun", "close", None, effect=2, assault=1),
    _support("flame thrower", "base", 2, effect_dice=1, assault=1, tags=("flame",)),
    _support("grenade launcher", "close", 1, effect_dice=1, tags=("projectile",)),
    _support("rifle grenades", "close", None, effect=1, tags=("projectile",)),
    _support("fusion gun", "close", 3),
    _support("plasma rifle", "medium", 1, effect=1),
    _support("beam rifle", "long", 1, tags=("laser",)),
    _heavy("light autocannon", (10, 6, 0, 2, 0), "light"),
    _heavy("heavy autocannon", (13, 6, 0, 4, 0)),
    _heavy("light chain gun", (4, 2, 5, None, 0), "machine", "light"),
    _heavy("heavy chain gun", (7, 2, 7, None, 0), "machine"),
    _heavy("light machine gun", (7, 2, 3, None, 0), "machine", "light"),
    _heavy("heavy machine gun", (8, 4, 2, 1, 0), "machine"),
    _heavy("light rail gun", (12, 4, 0, 5, 0), "light"),
    _heavy("heavy rail gun", (15, 4, 0, 7, 0)),
    _heavy("light beam", (15, 2, 0, 3, 0), "light", "laser"),
    _heavy("heavy beam", (20, 3, 0, 5, 0), "laser"),
    _heavy("light mortar", (10, 1, 0, None, 2), "light", "projectile"),
    _heavy("heavy mortar", (12, 2, 1, None, 3), "projectile"),
    _heavy("light cannon", (10, 2, 0, 3, 2), "light"),
    _heavy("medium cannon", (12, 3, 1, 4, 3)),
    _heavy("heavy cannon", (15, 3, 3, 5, 4)),
    _heavy("missile launcher", (8, 2, 1, 5, 2), "missile", "projectile"),
)
WEAPONS: Mapping[str, Weapon] = {weapon.name: weapon for weapon in _STOCK}
