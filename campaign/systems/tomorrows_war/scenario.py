"""How a scenario file describes a battle."""

from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Annotated, Any, Literal, Self

import shapely
from pydantic import BeforeValidator, Field, ValidationInfo, field_validator, model_validator

from campaign import names
from campaign.model import Frozen
from campaign.referee import scenario
from campaign.referee.layout import FeatureSpec, Flaw, Name, Prose, TableSpec, Where, box, repeated
from campaign.referee.reading.problems import unknown
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.battle import AidPost
from campaign.systems.tomorrows_war.forces import (
    Ambush,
    Armour,
    Confidence,
    Figure,
    Role,
    Supply,
    Trait,
    Unit,
    Weapon,
)
from campaign.systems.tomorrows_war.ground import NATURES, Effect, Going, Ground, ground_of
from campaign.systems.tomorrows_war.objectives import Escort, Objective, Site
from campaign.systems.tomorrows_war.rules.cover import can_hide_at
from campaign.table import grid
from campaign.table.paths import SLACK
from campaign.table.terrain import Edge
from campaign.text import counted, inches, quoted

STOCK_WEAPONS = (
    Weapon(name="SAW", weight="light", ap=1),
    Weapon(name="grenade launcher", weight="light", ap=1),
    Weapon(name="LMG", weight="light", ap=1, suppresses=True),
    Weapon(name="GPMG", weight="medium", ap=2, suppresses=True),
    Weapon(name="AGL", weight="medium", ap=2, suppresses=True),
    Weapon(name="RPG", weight="medium", ap=2),
    Weapon(name="HMG", weight="heavy", ap=3, suppresses=True),
)
#: The square inches that one token can deny to another. With this much each, there is always room.
_ROOM_PER_UNIT = 14
#: A route across the table weighs every pair of these corners.
_MOST_IMPASSABLE_CORNERS = 400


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

    @property
    def effect(self) -> Effect:
        changes = self.model_dump(include={"cover", "going"}, exclude_none=True)
        return NATURES[self.kind].effect.model_copy(update=changes)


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

    @property
    def fights(self) -> bool:
        return any(figure.role != "civilian" for figure in self.figures)

    def tokens(self) -> list[Unit]:
        """Return a stand-in of the unit's size at each place where it may start."""
        figures = [Figure(id="", name="", side=0, quality=8, morale=8)] * len(self.figures)
        unit = Unit(id="", name=self.name, side=0, figures=figures, strength=0)
        return [unit.imagined(at) for at in (self.at, *self.or_at)]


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
    table: TableSpec[Terrain]
    weapons: Annotated[list[WeaponSpec], Field(max_length=100)] = []
    sides: tuple[SideSpec, SideSpec]
    #: The side with the initiative in the first turn. With none named, it is rolled for.
    initiative: Name | None = None
    keeps_initiative: bool = False
    #: The side that deploys first. With none named, both deploy at once.
    deploys_first: Name | None = None
    mixed_dice: bool = False
    objectives: Annotated[list[Objective], Field(max_length=30)] = []

    @property
    def armoury(self) -> dict[str, Weapon]:
        own = (Weapon(**spec.model_dump()) for spec in self.weapons)
        return {weapon.name.casefold(): weapon for weapon in (*STOCK_WEAPONS, *own)}

    def problems(self) -> Iterator[Refused]:
        effects = tuple(feature.effect for feature in self.table.features)
        ground = ground_of(self.table.table(), effects)
        barriers = [shape for _, shape in ground.obstacles("impassable")]
        corners = sum(shapely.get_num_coordinates(shape) - 1 for shape in barriers)
        if corners > _MOST_IMPASSABLE_CORNERS:
            yield Refused(
                f"The impassable features have {corners} corners in all, and the most is "
                f"{_MOST_IMPASSABLE_CORNERS}.",
                "Use fewer of them, or simpler shapes.",
            )
        yield from _side_problems(self)
        for side in self.sides:
            for unit in side.units:
                if problem := _unit_problem(self, ground, side, unit):
                    yield Refused(f"{quoted(unit.name)} of {side.name} {problem[0]}.", problem[1])
        yield from _crowding(self, ground)

    @field_validator("initiative", "deploys_first")
    @classmethod
    def _names_a_side(cls, name: str | None, info: ValidationInfo) -> str | None:
        return _side_named(name, info.data.get("sides", ()))

    @field_validator("objectives")
    @classmethod
    def _name_what_is_there(cls, goals: list[Objective], info: ValidationInfo) -> list[Objective]:
        table, sides = info.data.get("table"), info.data.get("sides", ())
        respelt = []
        for goal in goals:
            update = {"side": _side_named(goal.side, sides)}
            if table and isinstance(goal, Site) and goal.at is None:
                update["name"] = _feature_named(goal.name, table.features)
            respelt.append(goal.model_copy(update=update))
        return respelt

    @model_validator(mode="after")
    def _names_are_sound(self) -> Self:
        units = [unit for side in self.sides for unit in side.units]
        for what, things in (("sides", self.sides), ("units", units), ("weapons", self.weapons)):
            if name := repeated([thing.name for thing in things]):
                raise Flaw(f"Two {what} are called {quoted(name)}.", "Give each its own name.")
        armoury = self.armoury
        for unit, figure in ((u, f) for u in units for f in u.figures):
            if figure.weapon and figure.weapon.casefold() not in armoury:
                known = [weapon.name for weapon in armoury.values()]
                cause, fix = unknown(figure.weapon, "a weapon", known)
                raise Flaw(
                    f"In {quoted(unit.name)} › {quoted(figure.name)}: {cause}",
                    f"{fix} One of your own goes under [[weapons]], and a rifle needs no key.",
                )
        return self

    @model_validator(mode="after")
    def _places_are_on_the_table(self) -> Self:
        sites = (goal for goal in self.objectives if isinstance(goal, Site))
        points = [(f"The objective {quoted(site.name)}", site.at) for site in sites if site.at]
        for side in self.sides:
            points += [(f"A corner of the zone of {side.name}", at) for at in side.zone or ()]
            points += [(f"The aid post {quoted(post.name)}", post.at) for post in side.aid_posts]
            for unit in side.units:
                points += [(f"The unit {quoted(unit.name)}", at) for at in (unit.at, *unit.or_at)]
        for what, (x, y) in points:
            if not (0 <= x < self.table.width and 0 <= y < self.table.depth):
                raise self.table.off_the_table(what)
        return self


def _side_named(name: str | None, sides: Sequence[SideSpec]) -> str | None:
    """Return a side's name as the side spells it. There are no sides if they have been refused."""
    if name is None or not sides:
        return name
    known = {names.fold(side.name): side.name for side in sides}
    if names.fold(name) not in known:
        raise Flaw(*unknown(name, "a side", list(known.values())))
    return known[names.fold(name)]


def _feature_named(name: str, features: Sequence[Terrain]) -> str:
    known = {names.fold(feature.name): feature.name for feature in features}
    if names.fold(name) not in known:
        cause, fix = unknown(name, "a feature", list(known.values()))
        raise Flaw(cause, f"{fix if known else ''} An objective elsewhere needs an “at”.".strip())
    return known[names.fold(name)]


def _side_problems(plan: Scenario) -> Iterator[Refused]:
    first, second = plan.sides
    if first.edge == second.edge:
        yield Refused(f"Both sides have the {first.edge} edge.", "Give each its own.")
    shared = first.zone and second.zone and (box(first.zone) & box(second.zone)).area
    if shared and not plan.deploys_first:
        yield Refused(
            "The two zones overlap, and both sides deploy at once.",
            "Move the zones apart, or name a side in deploys_first.",
        )
    escorts = set()
    for side in plan.sides:
        if not any(unit.fights for unit in side.units):
            yield Refused(f"{side.name} has only civilians.", "Give it at least one soldier.")
        if any(figure.role == "civilian" for unit in side.units for figure in unit.figures):
            escorts |= {side.name, None}
    if any(isinstance(goal, Escort) and goal.side not in escorts for goal in plan.objectives):
        yield Refused(
            "An escort objective has no one to escort.",
            'Give its side a figure with role = "civilian".',
        )


def _unit_problem(
    plan: Scenario, ground: Ground, side: SideSpec, unit: UnitSpec
) -> tuple[str, str] | None:
    """Return the end of a sentence on what is wrong with a unit, and the fix."""
    if not any(char.isalpha() for char in unit.name):
        return "would be mistaken for a unit's number", "Put a letter in its name."
    if unit.arrives > plan.turns:
        cause = (
            f"arrives on turn {unit.arrives}, but the battle lasts {counted(plan.turns, 'turn')}"
        )
        return cause, "Bring it on sooner, or add turns."
    zone = side.zone if unit.fights and not unit.arrives else None
    for token in unit.tokens():
        point, square = shapely.Point(token.at), grid.reference(token.at)
        if ground.impassable.contains(point):
            barrier = min(ground.obstacles("impassable"), key=lambda o: o[1].distance(point))[0]
            return f"is in {barrier.name} at {square}, where no one can stand", "Move it."
        if zone and not box(zone).covers(point):
            corners = " and ".join(map(grid.reference, zone))
            return f"is outside its zone at {square}", f"Move it to between {corners}."
        if unit.hidden and not can_hide_at(ground, token, token.at):
            return f"is hidden in the open at {square}", "Move it into cover, or leave out hidden."
    return None


def _crowding(plan: Scenario, ground: Ground) -> Iterator[Refused]:
    """Units that draw a place or arrive later make room for themselves. The rest must have it."""
    units = [unit for side in plan.sides for unit in side.units]
    if ground.standing_room.area < _ROOM_PER_UNIT * len(units):
        yield Refused(
            f"The table has too little passable ground for {len(units)} units.",
            f"Allow {_ROOM_PER_UNIT} square inches for each.",
        )
    fixed = [unit.tokens()[0] for unit in units if not (unit.arrives or unit.or_at)]
    for first, second in combinations(fixed, 2):
        if first.range_to(second) < (apart := first.radius + second.radius) - SLACK:
            yield Refused(
                f"{quoted(second.name)} is on top of {quoted(first.name)} at "
                f"{grid.reference(first.at)}.",
                f"Put them at least {inches(apart)} apart, in a larger zone if need be.",
            )
