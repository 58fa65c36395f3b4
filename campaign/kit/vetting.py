"""What can be wrong with any scenario: in what it names, and in how it is laid out."""

import math
from collections.abc import Iterator
from itertools import combinations
from typing import TYPE_CHECKING

import shapely

from campaign.kit import naming
from campaign.kit.battle import AnyBattle
from campaign.kit.objectives import Site
from campaign.kit.pieces import Piece
from campaign.referee.layout import box
from campaign.refusal import Refused
from campaign.table import grid
from campaign.table.paths import SLACK
from campaign.text import counted, inches, quoted

if TYPE_CHECKING:
    from campaign.kit.scenario import Scenario

#: The square inches that one token can deny to another. With this much each, there is always room.
ROOM_PER_UNIT = 14
#: A route across the table weighs every pair of these corners.
MOST_IMPASSABLE_CORNERS = 400


def mistakes(plan: "Scenario") -> Iterator[Refused]:
    """Yield each name that is unknown or used twice, and each place that is off the table."""
    yield from plan.table.mistakes()
    yield from naming.twins({"sides": plan.sides})
    for number, goal in enumerate(plan.objectives, 1):
        yield from naming.objective_mistakes(plan, goal, number)
    sites = (goal for goal in plan.objectives if isinstance(goal, Site))
    points = [(f"The objective {quoted(site.name)}", site.at) for site in sites if site.at]
    for side in plan.sides:
        yield from naming.twins({f"units of {side.name}": side.units})
        spell, own = naming.speller(side.units), [unit.name for unit in side.units]
        if not own:
            yield Refused(f"{side.name} has no units.", "List some, or name a stock force.")
        for unit in side.units:
            carrier = unit.aboard and spell(unit.aboard)
            yield from naming.unknown_names(quoted(unit.name), [carrier], "a unit of its side", own)
        points += [(f"A corner of the zone of {side.name}", at) for at in side.zone or ()]
        points += [(f"The unit {quoted(unit.name)}", unit.at) for unit in side.units if unit.at]
    strays = dict.fromkeys(what for what, at in points if not plan.table.holds(at))
    yield from map(plan.table.off_the_table, strays)


def problems(battle: AnyBattle) -> Iterator[Refused]:
    """Yield what could not be played as it is laid out."""
    gaits = {"foot", *(unit.gait for unit in battle.units)}
    barriers = (battle.ground.shapes("impassable", gait) for gait in gaits)
    corners = max(sum(shapely.get_num_coordinates(s) - 1 for s in shapes) for shapes in barriers)
    if corners > MOST_IMPASSABLE_CORNERS:
        cause = f"The impassable features have {corners} corners in all"
        fix = "Use fewer of them, or simpler shapes."
        yield Refused(f"{cause}, and the most is {MOST_IMPASSABLE_CORNERS}.", fix)
        return
    first, second = battle.sides
    if first.edge == second.edge:
        yield Refused(f"Both sides have the {first.edge} edge.", "Give each its own.")
    if first.zone and second.zone and (box(first.zone) & box(second.zone)).area:
        yield Refused("The two zones overlap.", "Move them apart.")
    for feature, nature in zip(battle.table.features, battle.natures, strict=True):
        if nature.cover > (best := len(battle.covers) - 1):
            yield Refused(f"{quoted(feature.name)} has too much cover.", f"Give it 0 to {best}.")
    for unit in battle.units:
        for cause, fix in _unit_problems(battle, unit):
            yield Refused(f"{quoted(unit.name)} of {battle.sides[unit.side].name} {cause}.", fix)
    yield from _crowding(battle)


def _unit_problems(battle: AnyBattle, unit: Piece) -> Iterator[tuple[str, str]]:
    zone, heads = battle.sides[unit.side].zone, sum(p.alive for p in battle.passengers(unit))
    if not any(char.isalpha() for char in unit.name):
        yield "would be mistaken for a unit's number", "Put a letter in its name."
    if unit.arrives > battle.turns:
        lasts = counted(battle.turns, "turn")
        yield f"arrives on turn {unit.arrives}, but the battle lasts {lasts}", "Bring it on sooner."
    if heads > unit.seats:
        seats = counted(unit.seats, "seat")
        yield f"has {seats} for {counted(heads, 'passenger')}", "Put fewer aboard."
    if unit.aboard and (unit.vehicle or heads):
        yield "is a vehicle, and cannot ride in another", "Leave out aboard."
    if unit.aboard and unit.arrives:
        yield "is a passenger, and comes when its vehicle does", "Say that of the vehicle instead."
    if not (unit.post or unit.aboard or unit.arrives or zone):
        yield "has no place to start", "Give it an “at”, or give its side a zone."
    if unit.post and not battle.ground.bears(unit.post, unit.gait):
        yield f"is at {grid.reference(unit.post)}, where it cannot stand", "Move it."
    if unit.post and zone and not (unit.arrives or box(zone).covers(shapely.Point(unit.post))):
        between = " and ".join(map(grid.reference, zone))
        yield (
            f"is outside its zone at {grid.reference(unit.post)}",
            f"Move it to between {between}.",
        )


def _crowding(battle: AnyBattle) -> Iterator[Refused]:
    need = sum(ROOM_PER_UNIT * max(1, unit.radius**2) for unit in battle.units)
    if any(battle.ground.open_to(unit.gait).area < need for unit in battle.units):
        cause = f"The table has too little passable ground for {len(battle.units)} units."
        yield Refused(cause, f"Allow {ROOM_PER_UNIT} square inches for each.")
    fixed = [unit for unit in battle.units if unit.post and not unit.arrives]
    for first, second in combinations(fixed, 2):
        if math.dist(first.post, second.post) < (apart := first.radius + second.radius) - SLACK:
            where = grid.reference(first.post)
            cause = f"{quoted(second.name)} is on top of {quoted(first.name)} at {where}."
            yield Refused(cause, f"Put them at least {inches(apart)} apart.")
