"""The mistakes in what a scenario names, and in where it puts things."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING, Any

from campaign.kit import naming
from campaign.kit.naming import unknown_names
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.objectives import (
    Contact,
    Escort,
    Site,
    Task,
)
from campaign.text import quoted

if TYPE_CHECKING:
    from campaign.systems.tomorrows_war.scenario import Scenario


def mistakes(plan: "Scenario") -> Iterator[Refused]:
    """Yield each name that is unknown or used twice, and each place that is off the table."""
    yield from plan.table.mistakes()
    named: dict[str, Sequence[Any]] = {"sides": plan.sides, "weapons": plan.weapons}
    yield from naming.twins(named | {"vehicles": plan.vehicles, "units": [*plan.units, *plan.mobs]})
    yield from _strangers(plan)
    yield from _weapons(plan)
    for number, goal in enumerate(plan.objectives, 1):
        yield from naming.objective_mistakes(plan, goal, number)
        if isinstance(goal, Task):
            yield from _task(plan, naming.entry(goal, number), goal)
    yield from _off_the_table(plan)


def _strangers(plan: "Scenario") -> Iterator[Refused]:
    sides, units = [side.name for side in plan.sides], [unit.name for unit in plan.units]
    yield from unknown_names("initiative", [plan.initiative], "a side", sides)
    yield from unknown_names("deploys_first", [plan.deploys_first], "a side", sides)
    for mob in plan.mobs:
        yield from unknown_names(f"mobs › {quoted(mob.name)}", [mob.steered_by], "a side", sides)
    diehards = plan.house.never_surrender
    yield from unknown_names("house › never_surrender", diehards, "a unit", units)


def _weapons(plan: "Scenario") -> Iterator[Refused]:
    """Yield each unknown weapon once, with the first place where it is carried."""
    carried = [
        (f"{quoted(u.name)} › {quoted(f.name)}", f.weapon) for u in plan.units for f in u.figures
    ]
    bands = (band for side in plan.sides for band in side.reinforcements or ())
    carried += [("the reinforcements", weapon) for band in bands for weapon in band.weapons]
    known, told = [weapon.name for weapon in plan.armoury.values()], set(plan.armoury)
    hint = "One of your own goes under [[weapons]], and a rifle needs no key."
    for where, weapon in carried:
        if weapon and weapon.casefold() not in told:
            told.add(weapon.casefold())
            yield from unknown_names(where, [weapon], "a weapon", known, hint)


def _task(plan: "Scenario", where: str, task: Task) -> Iterator[Refused]:
    if task.turns > plan.turns:
        cause = f"It takes {task.turns} turns, but the battle lasts {plan.turns}."
        yield Refused(f"In {where}: {cause}", "Shorten it, or add turns.")
    for side in plan.sides:
        theirs = task.side is not None and (side.name == task.side) == task.prevent
        for unit in (u for u in side.units if u.name in task.units and (theirs or not u.fights)):
            cause = f"{quoted(unit.name)} could never work on it."
            yield Refused(f"In {where}: {cause}", "Name soldiers of the side that is to do it.")


def unescorted(plan: "Scenario") -> Iterator[Refused]:
    """Yield each objective about civilians whose side has none."""
    for number, goal in enumerate(plan.objectives, 1):
        if isinstance(goal, Escort | Contact) and not _has_civilians(plan, goal):
            yield Refused(
                f"In objectives › entry {number}: There is no one to {goal.kind}.",
                'Give its side a figure with role = "civilian", or a line such as 1 x Civilian.',
            )


def _has_civilians(plan: "Scenario", goal: Escort | Contact) -> bool:
    anyones = goal.side not in [side.name for side in plan.sides]
    anyones |= isinstance(goal, Contact) and bool(goal.units)
    return any(
        anyones or (side.name == goal.side) != goal.prevent or "unaligned" in figure.traits
        for side in plan.sides
        for unit in side.units
        for figure in unit.figures
        if figure.role == "civilian"
    )


def _off_the_table(plan: "Scenario") -> Iterator[Refused]:
    sites = (goal for goal in plan.objectives if isinstance(goal, Site))
    points = [(f"The objective {quoted(site.name)}", site.at) for site in sites if site.at]
    points += [(f"The mob {quoted(mob.name)}", mob.at) for mob in plan.mobs]
    for side in plan.sides:
        points += [(f"A Hot Spot of {side.name}", at) for at in side.hot_spots]
        points += [(f"A corner of the zone of {side.name}", at) for at in side.zone or ()]
        points += [(f"The aid post {quoted(post.name)}", post.at) for post in side.aid_posts]
        for unit in side.units:
            points += [(f"The unit {quoted(unit.name)}", at) for at in (unit.at, *unit.or_at)]
    strays = dict.fromkeys(what for what, at in points if not plan.table.holds(at))
    return map(plan.table.off_the_table, strays)
