"""The keys that the special rules add to a scenario file.

A key of a unit or of the scenario is copied to any field of the same name in `state`.
"""

from collections.abc import Mapping
from typing import Annotated, Any, Literal

from pydantic import Field, model_validator

from campaign.model import Frozen
from campaign.referee.layout import Name, Where
from campaign.systems.fast_and_dirty.ratings import Quality
from campaign.systems.fast_and_dirty.weapons import Rating

Skill = Literal["marginal", "competent", "expert", "master"]
Fort = Literal["foxholes", "sandbags", "trenches", "light bunker", "medium bunker", "heavy bunker"]
Intelligence = Literal["antiquated", "modern", "enhanced", "advanced"]
Density = Literal["light", "moderate", "heavy"]
MineKind = Literal["anti-personnel", "anti-vehicle"]
Points = Annotated[int, Field(ge=0, le=100)]
Price = Annotated[float, Field(ge=-100, le=10000)]
Names = Annotated[tuple[Name, ...], Field(max_length=12)]

_Squads = Annotated[int, Field(ge=1, le=5)]
_Strength = Annotated[int, Field(ge=4, le=16)]
_Faces = Field(min_length=6, max_length=6)

#: The one unit that a side has until it has chosen its force.
STAND_IN = "Stand-in"
#: What a die must show in a test of Skill or of Aptitude.
SKILLS: Mapping[Skill, int] = {"marginal": 5, "competent": 4, "expert": 3, "master": 2}


class Sensors(Frozen):
    """What a sentry gun's AI can do."""

    range: Annotated[int, Field(ge=1, le=200)]
    priority: Annotated[int, Field(ge=1, le=40)]
    #: What a point defence system needs to shoot down a shell.
    intercepts: Annotated[int, Field(ge=1, le=7)]


class BatterySpec(Frozen):
    """Artillery that is off the table."""

    name: Name
    weapon: Name
    #: Its crew's, which tests for accuracy in place of the caller's.
    quality: Quality | None = None
    #: It can be called down on a place that the caller cannot see.
    unobserved: bool = False


class MinefieldSpec(Frozen):
    """Three markers, of which one is real."""

    #: With none, its side puts them down: anywhere, or between the corners of a `zone`.
    markers: tuple[Where, Where, Where] | None = None
    zone: tuple[Where, Where] | None = None
    #: If left out, it is anti-personnel, or whichever its side chooses as it puts them down.
    kind: MineKind | None = None
    heavy: bool = False
    #: The place of the real one in the list. If left out, it is rolled in secret.
    real: Annotated[int, Field(ge=1, le=3)] | None = None


class Demolition(Frozen):
    """A feature that charges can destroy, the side that may do so, and what that scores."""

    name: Name
    side: Name | None = None
    points: Points = 0


class Task(Frozen):
    """Something to be done at a place, once."""

    name: Name
    at: Where
    within: Annotated[float, Field(ge=1, le=24)] = 2
    side: Name | None = None
    #: A Tech attempts it as an Expert; no one else can attempt it.
    technical: bool = False
    needs_tech: bool = False
    #: Success scores, takes some units out of the battle, and sets some vehicles going again.
    points: Points = 0
    disables: Names = ()
    repairs: Names = ()
    #: What a total failure does, besides ending all attempts. A `blast` is of the `weapon`.
    backfire: Literal["nothing", "kills-one", "kills-all", "blast"] = "nothing"
    weapon: Name = "heavy mortar"


class OptionKeys(Frozen):
    """Under `options`."""

    #: Mortars on the table can fire indirectly. Artillery off it needs no option.
    artillery: bool = False
    #: Every trench, sandbag wall and bunker is a fortification, without saying so.
    forts: bool = False
    hiding: bool = False
    scouts: bool = False
    smoke: bool = False


class HouseKeys(Frozen):
    """Under `house`."""

    heavy_bunker_bonus: Rating = 4
    heavy_bunker_armour: Rating = 11
    sentries: dict[Intelligence, Sensors] = {}
    #: Each for a light mine, and for a heavy one.
    mine_damage: tuple[Rating, Rating] = (2, 2)
    mine_anti_tank: tuple[Rating, Rating] = (3, 5)
    #: What each figure pays for a weapon, a suit, a personality or a trait, by its name.
    prices: Annotated[dict[Name, Price], Field(max_length=200)] = {}
    #: The inches from a target within which a unit can rig it.
    rigging_reach: Rating = 1
    #: For each face of the die: the squads in a basic force, and their size.
    platoon_size: Annotated[tuple[_Squads, ...], _Faces] = (3, 3, 3, 4, 4, 4)
    squad_strength: Annotated[tuple[_Strength, ...], _Faces] = (6, 6, 8, 8, 10, 10)
    #: The traits that a force rolled by priorities can pick.
    exceptional_traits: Annotated[tuple[Name, ...], Field(min_length=1, max_length=24)] = (
        *("Brave", "Agile", "Shock Troops", "Swift", "Tough"),
    )


class ScenarioKeys(Frozen):
    """At the top of the file."""

    demolitions: Annotated[tuple[Demolition, ...], Field(max_length=12)] = ()
    tasks: Annotated[tuple[Task, ...], Field(max_length=12)] = ()
    #: Each side picks a stock force or rolls one up, as in the quick game.
    choose_forces: bool = False

    @model_validator(mode="before")
    @classmethod
    def _stand_in(cls, data: Any) -> Any:
        sides = isinstance(data, dict) and data.get("choose_forces") and data.get("sides")
        if not (isinstance(sides, list | tuple) and all(isinstance(s, dict) for s in sides)):
            return data
        return data | {"sides": [{"units": [{"name": STAND_IN}]} | side for side in sides]}


class SideKeys(Frozen):
    """Of a side."""

    artillery: Annotated[tuple[BatterySpec, ...], Field(max_length=8)] = ()
    minefields: Annotated[tuple[MinefieldSpec, ...], Field(max_length=8)] = ()
    #: How thick the fire of each of its anti-air units is, and how many it has.
    anti_air: Density = "light"
    anti_air_units: Annotated[int, Field(ge=1, le=6)] = 1
    improved_intel: bool = False
    #: The most points that its units may cost.
    budget: Annotated[int, Field(ge=1, le=100000)] | None = None


class UnitKeys(Frozen):
    """Of a unit."""

    #: It starts in hiding, with its other two markers at these places or else near it.
    hidden: bool = False
    decoys: Annotated[tuple[Where, ...], Field(max_length=2)] = ()
    drop: bool = False
    charges: Annotated[int, Field(ge=0, le=12)] = 0
    #: What it attempts tasks with, in place of its Quality.
    skill: Skill | None = None
    #: These make it a psionic.
    aptitude: Skill | None = None
    strength: Annotated[int, Field(ge=0, le=12)] = 3
    #: These make its heavy weapon a sentry gun, or a point defence system.
    sentry: Intelligence | None = None
    point_defence: bool = False
    #: Its Resolve is rolled when it first takes a casualty.
    unknown_resolve: bool = False
    #: Its whole cost in points, in place of what the price lists make it.
    cost: Price | None = None


class FeatureKeys(Frozen):
    """Of a piece of terrain."""

    fort: Fort | None = None
    #: Barbed wire, which engineers remove.
    wire: bool = False
