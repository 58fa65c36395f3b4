"""How a scenario file describes a battle."""

import math
from collections.abc import Iterator, Sequence
from itertools import combinations
from typing import Annotated, Any, Self

import shapely
from pydantic import Field, ValidationInfo, field_validator, model_validator

from campaign import names
from campaign.referee import scenario
from campaign.referee.layout import Flaw, Name, TableSpec, box, repeated
from campaign.referee.reading.problems import unknown
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.armoury import STOCK_WEAPONS
from campaign.systems.tomorrows_war.forces import (
    Weapon,
)
from campaign.systems.tomorrows_war.ground import Ground, ground_of
from campaign.systems.tomorrows_war.objectives import Escort, Objective, Site
from campaign.systems.tomorrows_war.populace import HOT_SPOT_GAP, USUAL_LEVEL
from campaign.systems.tomorrows_war.rules.cover import can_hide_at
from campaign.systems.tomorrows_war.specs import MobSpec, SideSpec, Terrain, UnitSpec, WeaponSpec
from campaign.table import grid
from campaign.table.paths import SLACK
from campaign.text import counted, inches, quoted

#: The square inches that one token can deny to another. With this much each, there is always room.
_ROOM_PER_UNIT = 14
#: A route across the table weighs every pair of these corners.
_MOST_IMPASSABLE_CORNERS = 400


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
    fog_of_war: bool = False
    #: The optional rule by which any turn may begin with a card.
    thick_fog: bool = False
    #: The background Stress Level. With none given, there is no Combat Stress.
    stress: Annotated[int, Field(ge=0, le=10)] | None = None
    variable_length: bool = False
    insurgency_level: Annotated[int, Field(ge=1, le=6)] = USUAL_LEVEL
    mobs: Annotated[list[MobSpec], Field(max_length=12)] = []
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
        yield from _insurgent_problems(self, ground)
        for side in self.sides:
            for unit in side.units:
                if problem := _unit_problem(self, ground, side, unit):
                    yield Refused(f"{quoted(unit.name)} of {side.name} {problem[0]}.", problem[1])
        yield from _crowding(self, ground)

    @field_validator("initiative", "deploys_first")
    @classmethod
    def _names_a_side(cls, name: str | None, info: ValidationInfo) -> str | None:
        return _side_named(name, info.data.get("sides", ()))

    @field_validator("mobs")
    @classmethod
    def _are_steered_by_a_side(cls, mobs: list[MobSpec], info: ValidationInfo) -> list[MobSpec]:
        sides = info.data.get("sides", ())
        return [m.model_copy(update={"steered_by": _side_named(m.steered_by, sides)}) for m in mobs]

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
        named: dict[str, Sequence[Any]] = {"sides": self.sides, "weapons": self.weapons}
        named["units"] = [*units, *self.mobs]
        for what, things in named.items():
            if name := repeated([thing.name for thing in things]):
                raise Flaw(f"Two {what} are called {quoted(name)}.", "Give each its own name.")
        armoury = self.armoury
        carried = [
            (f"{quoted(u.name)} › {quoted(f.name)}", f.weapon) for u in units for f in u.figures
        ]
        bands = (band for side in self.sides for band in side.reinforcements or ())
        carried += [("the reinforcements", weapon) for band in bands for weapon in band.weapons]
        for where, weapon in carried:
            if weapon and weapon.casefold() not in armoury:
                cause, fix = unknown(weapon, "a weapon", [known.name for known in armoury.values()])
                raise Flaw(
                    f"In {where}: {cause}",
                    f"{fix} One of your own goes under [[weapons]], and a rifle needs no key.",
                )
        return self

    @model_validator(mode="after")
    def _places_are_on_the_table(self) -> Self:
        sites = (goal for goal in self.objectives if isinstance(goal, Site))
        points = [(f"The objective {quoted(site.name)}", site.at) for site in sites if site.at]
        points += [(f"The mob {quoted(mob.name)}", mob.at) for mob in self.mobs]
        for side in self.sides:
            points += [(f"A Hot Spot of {side.name}", at) for at in side.hot_spots]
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


def _insurgent_problems(plan: Scenario, ground: Ground) -> Iterator[Refused]:
    if all(side.hot_spots for side in plan.sides):
        yield Refused("Both sides have Hot Spots.", "Give them to one side only.")
    if plan.variable_length and plan.turns != 8:
        yield Refused("A battle of variable length lasts 8 turns at most.", "Write turns = 8.")
    standing = [(f"The mob {quoted(mob.name)}", mob.at) for mob in plan.mobs]
    for side in plan.sides:
        standing += [(f"Hot Spot {n}", at) for n, at in enumerate(side.hot_spots, 1)]
        for (n, first), (m, second) in combinations(enumerate(side.hot_spots, 1), 2):
            if math.dist(first, second) < HOT_SPOT_GAP - SLACK:
                fix = f"Put them at least {inches(HOT_SPOT_GAP)} apart."
                yield Refused(f"Hot Spots {n} and {m} are too close.", fix)
        mentors = {names.fold(u.name) for u in side.units if "irregular" not in side.traits_of(u)}
        for unit in side.units:
            irregular = "irregular" in side.traits_of(unit)
            if unit.control and not (irregular and names.fold(unit.control) in mentors):
                yield Refused(
                    f"{quoted(unit.control)} cannot be the Control unit of {quoted(unit.name)}.",
                    "Only an Irregular unit has one, and it is a Regular unit of the same side.",
                )
    for what, at in standing:
        if ground.impassable.contains(shapely.Point(at)):
            yield Refused(f"{what} is at {grid.reference(at)}, where no one can stand.", "Move it.")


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
