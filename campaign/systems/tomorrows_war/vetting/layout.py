"""The mistakes that show once a scenario is set out on its ground."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING

import shapely

from campaign import names
from campaign.kit.vetting import MOST_IMPASSABLE_CORNERS, ROOM_PER_UNIT
from campaign.referee.layout import box
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.ground import Ground, ground_of
from campaign.systems.tomorrows_war.populace import HOT_SPOT_GAP
from campaign.systems.tomorrows_war.rules import speed, structures
from campaign.systems.tomorrows_war.rules.cover import can_hide_at
from campaign.systems.tomorrows_war.rules.irregulars import BEST_IRREGULARS
from campaign.systems.tomorrows_war.specs import SideSpec, UnitSpec
from campaign.table import grid
from campaign.table.paths import SLACK
from campaign.text import counted, inches, quoted

if TYPE_CHECKING:
    from campaign.systems.tomorrows_war.scenario import Scenario


def problems(plan: "Scenario") -> Iterator[Refused]:
    """Yield what could not be played as it is laid out."""
    effects = tuple(feature.effect for feature in plan.table.features)
    ground = ground_of(plan.table.table(), effects)
    barriers = [shape for _, shape in ground.obstacles("impassable")]
    corners = sum(shapely.get_num_coordinates(shape) - 1 for shape in barriers)
    if corners > MOST_IMPASSABLE_CORNERS:
        yield Refused(
            f"The impassable features have {corners} corners in all, and the most is "
            f"{MOST_IMPASSABLE_CORNERS}.",
            "Use fewer of them, or simpler shapes.",
        )
        return
    yield from _side_problems(plan)
    yield from _insurgent_problems(plan, ground)
    for side in plan.sides:
        for unit in side.units:
            if problem := _unit_problem(plan, ground, side, unit):
                yield Refused(f"{quoted(unit.name)} of {side.name} {problem[0]}.", problem[1])
    yield from _crowding(plan, ground)


def _side_problems(plan: "Scenario") -> Iterator[Refused]:
    first, second = plan.sides
    if first.edge == second.edge:
        yield Refused(f"Both sides have the {first.edge} edge.", "Give each its own.")
    shared = first.zone and second.zone and (box(first.zone) & box(second.zone)).area
    if shared and not plan.deploys_first:
        yield Refused(
            "The two zones overlap, and both sides deploy at once.",
            "Move the zones apart, or name a side in deploys_first.",
        )
    for side in plan.sides:
        if not any(unit.fights for unit in side.units):
            yield Refused(f"{side.name} has only civilians.", "Give it at least one soldier.")


def _insurgent_problems(plan: "Scenario", ground: Ground) -> Iterator[Refused]:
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
            if irregular and _best_quality(side, unit) > BEST_IRREGULARS:
                yield Refused(
                    f"{quoted(unit.name)} is Irregular, so its Troop Quality cannot be D12.",
                    f"Make it D{BEST_IRREGULARS} or less, or leave out the trait.",
                )
            if unit.control and not (irregular and names.fold(unit.control) in mentors):
                yield Refused(
                    f"{quoted(unit.control)} cannot be the Control unit of {quoted(unit.name)}.",
                    "Only an Irregular unit has one, and it is a Regular unit of the same side.",
                )
    for what, at in standing:
        if ground.impassable.contains(shapely.Point(at)):
            yield Refused(f"{what} is at {grid.reference(at)}, where no one can stand.", "Move it.")


def _best_quality(side: SideSpec, unit: UnitSpec) -> int:
    """Return a unit's best Troop Quality. A leader's is left out, as he may be a Regular."""
    usual = unit.quality if "quality" in unit.model_fields_set else side.quality
    return max((f.quality or usual for f in unit.figures if not f.leads), default=0)


def _unit_problem(
    plan: "Scenario", ground: Ground, side: SideSpec, unit: UnitSpec
) -> tuple[str, str] | None:
    """Return the end of a sentence on what is wrong with a unit, and the fix."""
    if not any(char.isalpha() for char in unit.name):
        return "would be mistaken for a unit's number", "Put a letter in its name."
    if unit.arrives > plan.turns:
        cause = (
            f"arrives on turn {unit.arrives}, but the battle lasts {counted(plan.turns, 'turn')}"
        )
        return cause, "Bring it on sooner, or add turns."
    zone = side.zone if unit.fights and not (unit.due or unit.entry) else None
    for token in (token for token in unit.tokens(plan.hull_of(unit)) if plan.table.holds(token.at)):
        point, square = shapely.Point(token.at), grid.reference(token.at)
        gait = speed.footing_of(token)
        if ground.closed_to(gait).contains(point):
            walls = ground.obstacles("impassable", gait)
            barrier, _ = min(walls, key=lambda wall: wall[1].distance(point))
            posted = not (token.hull or zone or unit.due or unit.entry)
            if not (posted and barrier.kind in structures.BUILDINGS):  # A garrison may be shut in.
                who = "it cannot go" if token.hull else "no one can stand"
                return f"is in {barrier.name} at {square}, where {who}", "Move it."
        if zone and not box(zone).covers(point):
            corners = " and ".join(map(grid.reference, zone))
            return f"is outside its zone at {square}", f"Move it to between {corners}."
        if unit.hidden and not can_hide_at(ground, token, token.at):
            return f"is hidden in the open at {square}", "Move it into cover, or leave out hidden."
    return None


def _crowding(plan: "Scenario", ground: Ground) -> Iterator[Refused]:
    """Units that draw a place or arrive later make room for themselves. The rest must have it."""
    units = [unit for side in plan.sides for unit in side.units]
    if ground.standing_room.area < ROOM_PER_UNIT * len(units):
        yield Refused(
            f"The table has too little passable ground for {len(units)} units.",
            f"Allow {ROOM_PER_UNIT} square inches for each.",
        )
    fixed = [
        unit.tokens(plan.hull_of(unit))[0]
        for unit in units
        if not (unit.due or unit.or_at or unit.aboard)
    ]
    for first, second in combinations(fixed, 2):
        if first.range_to(second) < (apart := first.radius + second.radius) - SLACK:
            yield Refused(
                f"{quoted(second.name)} is on top of {quoted(first.name)} at "
                f"{grid.reference(first.at)}.",
                f"Put them at least {inches(apart)} apart, in a larger zone if need be.",
            )
