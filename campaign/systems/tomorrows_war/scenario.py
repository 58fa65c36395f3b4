"""How a scenario file describes a battle."""

from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, model_validator

from campaign.model import Frozen
from campaign.referee import scenario
from campaign.referee.layout import FeatureSpec, Name, Prose, TableSpec, Where, repeated
from campaign.systems.tomorrows_war.battle import AidPost
from campaign.systems.tomorrows_war.forces import (
    Ambush,
    Armour,
    Confidence,
    Role,
    Supply,
    Trait,
    Weapon,
)
from campaign.systems.tomorrows_war.ground import Going
from campaign.systems.tomorrows_war.objectives import Objective, Site
from campaign.table import grid
from campaign.table.terrain import Edge
from campaign.text import listed

STOCK_WEAPONS = (
    Weapon(name="SAW", weight="light", ap=1),
    Weapon(name="grenade launcher", weight="light", ap=1),
    Weapon(name="LMG", weight="light", ap=1, suppresses=True),
    Weapon(name="GPMG", weight="medium", ap=2, suppresses=True),
    Weapon(name="AGL", weight="medium", ap=2, suppresses=True),
    Weapon(name="RPG", weight="medium", ap=2),
    Weapon(name="HMG", weight="heavy", ap=3, suppresses=True),
)


def _die(given: Any) -> Any:
    """Take "D8" for 8."""
    digits = given.strip().lower().removeprefix("d") if isinstance(given, str) else ""
    return int(digits) if digits.isdecimal() and len(digits) < 3 else given


def _figure(given: Any) -> Any:
    """Take a bare name for a rifleman."""
    return {"name": given} if isinstance(given, str) else given


Die = Annotated[Literal[6, 8, 10, 12], BeforeValidator(_die)]
Level = Annotated[int, Field(ge=1, le=3)]


class WeaponSpec(Weapon):
    """A support weapon of the scenario's own."""

    name: Name
    ap: Annotated[int, Field(ge=0, le=10)]


class Terrain(FeatureSpec):
    """A feature, which may differ from others of its kind."""

    cover: Annotated[int, Field(ge=0, le=4)] | None = None
    going: Going | None = None


class FigureSpec(Frozen):
    """One person. The dice default to the unit's."""

    name: Name
    role: Role = "soldier"
    weapon: Name | None = None
    leads: Literal["team", "squad", "platoon"] | None = None
    rating: Annotated[int, Field(ge=-3, le=3)] = 0
    quality: Die | None = None
    morale: Die | None = None


class Ratings(Frozen):
    """What a side sets for all of its units, and any unit may set for itself."""

    quality: Die = 8
    morale: Die = 8
    confidence: Confidence = "confident"
    supply: Supply = "normal"
    armour: Armour = "none"
    tech: Level = 2
    weapons_tech: Level | None = None
    armour_tech: Level | None = None
    stealth_tech: Level | None = None
    sensors_tech: Level | None = None
    traits: tuple[Trait, ...] = ()


class UnitSpec(Ratings):
    """A unit, and where it starts or arrives."""

    name: Name
    figures: Annotated[
        list[Annotated[FigureSpec, BeforeValidator(_figure)]], Field(min_length=1, max_length=24)
    ]
    at: Where
    #: Other places, among which and `at` the referee draws in secret.
    or_at: Annotated[list[Where], Field(max_length=11)] = []
    hidden: bool = False
    ambush: Ambush = "early"
    arrives: Annotated[int, Field(ge=0, le=100)] = 0


class SideSpec(Ratings):
    """A force."""

    name: Name
    edge: Edge
    briefing: Prose = ""
    initiative_die: Die | None = None
    initiative_bonus: Annotated[int, Field(ge=-10, le=10)] = 0
    zone: tuple[Where, Where] | None = None
    may_hide: bool = False
    aid_posts: Annotated[list[AidPost], Field(max_length=10)] = []
    units: Annotated[list[UnitSpec], Field(min_length=1, max_length=50)]


class Scenario(scenario.Scenario):
    """A whole scenario."""

    turns: Annotated[int, Field(ge=1, le=100)]
    #: The side with the initiative in the first turn. With none named, it is rolled for.
    initiative: Name | None = None
    keeps_initiative: bool = False
    #: The side that deploys first. With none named, both deploy at once.
    deploys_first: Name | None = None
    mixed_dice: bool = False
    table: TableSpec[Terrain]
    weapons: Annotated[list[WeaponSpec], Field(max_length=100)] = []
    sides: tuple[SideSpec, SideSpec]
    objectives: Annotated[list[Objective], Field(max_length=30)] = []

    @property
    def armoury(self) -> dict[str, Weapon]:
        own = (Weapon(**spec.model_dump()) for spec in self.weapons)
        return {weapon.name.casefold(): weapon for weapon in (*STOCK_WEAPONS, *own)}

    @model_validator(mode="after")
    def _names_are_sound(self) -> Self:
        sides = [side.name for side in self.sides]
        units = [unit for side in self.sides for unit in side.units]
        if name := repeated(sides) or repeated([unit.name for unit in units]):
            raise ValueError(f"the name {name} is used twice; give each side and unit its own")
        for name in (self.initiative, self.deploys_first, *(o.side for o in self.objectives)):
            if name is not None and name not in sides:
                raise ValueError(f"{name} is not a side; name {listed(sides, 'or')}")
        for weapon in (figure.weapon for unit in units for figure in unit.figures):
            if weapon and weapon.casefold() not in self.armoury:
                known = listed((known.name for known in self.armoury.values()), "or")
                raise ValueError(f"{weapon} is not a weapon; add it to [[weapons]] or use {known}")
        features = [feature.name for feature in self.table.features]
        for site in self.objectives:
            if isinstance(site, Site) and site.at is None and site.name not in features:
                raise ValueError(f"no feature is called {site.name}; give the objective an `at`")
        return self

    @model_validator(mode="after")
    def _places_are_on_the_table(self) -> Self:
        points = [(o.name, o.at) for o in self.objectives if isinstance(o, Site) and o.at]
        for side in self.sides:
            points += [(f"the zone of {side.name}", corner) for corner in side.zone or ()]
            points += [(post.name, post.at) for post in side.aid_posts]
            points += [(unit.name, at) for unit in side.units for at in (unit.at, *unit.or_at)]
        width, depth = self.table.width, self.table.depth
        for name, (x, y) in points:
            if not (0 <= x < width and 0 <= y < depth):
                corner = grid.reference((width - 1, depth - 1))
                raise ValueError(f"{name} is off the table, which runs from A1 to {corner}")
        return self
