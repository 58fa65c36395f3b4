"""What can be wrong with a scenario's vehicles, passengers, machines and support."""

from collections.abc import Iterator
from typing import TYPE_CHECKING

from campaign import names
from campaign.referee.layout import repeats
from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.objectives import Demolish
from campaign.systems.tomorrows_war.rules import structures
from campaign.systems.tomorrows_war.rules.checks import LOWEST_DIE
from campaign.systems.tomorrows_war.specs import SideSpec, UnitSpec
from campaign.systems.tomorrows_war.vetting.references import unknown_names
from campaign.text import counted, quoted

if TYPE_CHECKING:
    from campaign.systems.tomorrows_war.scenario import Scenario

_DRUGS = {"awareness-drugs", "performance-drugs", "frenzy-drugs"}
_SPECIAL_ARMOUR = {
    "advanced-conventional-armour",
    "energy-resistant-armour",
    "laser-resistant-armour",
}


def mistakes(plan: "Scenario") -> Iterator[Refused]:
    """Yield each design, weapon or unit that is named but not known."""
    weapons = [weapon.name for weapon in plan.armoury.values()]
    for design in plan.vehicles:
        strange = [name for name in design.weapons if name.casefold() not in plan.armoury]
        yield from unknown_names(f"vehicles › {quoted(design.name)}", strange, "a weapon", weapons)
    designs = [design.name for design in plan.designs.values()]
    for side in plan.sides:
        own = {names.fold(unit.name): unit.name for unit in side.units}
        for unit in side.units:
            where = quoted(unit.name)
            if unit.vehicle and names.fold(unit.vehicle) not in plan.designs:
                yield from unknown_names(
                    where,
                    [unit.vehicle],
                    "a vehicle",
                    designs,
                    "One of your own goes under [[vehicles]].",
                )
            strange = [
                name
                for name in (unit.aboard, unit.operator)
                if name and names.fold(name) not in own
            ]
            yield from unknown_names(where, strange, "a unit of its side", list(own.values()))
        for name in repeats([support.name for support in side.backing().support]):
            yield Refused(
                f"{side.name} has two supports called {quoted(name)}.", "Give each its own name."
            )
    for unit in plan.units:
        if not all(map(plan.table.holds, unit.beat)):
            yield plan.table.off_the_table(f"The beat of {quoted(unit.name)}")


def problems(plan: "Scenario") -> Iterator[Refused]:
    """Yield what the rules would not allow."""
    for design in plan.vehicles:
        if _SPECIAL_ARMOUR <= set(design.traits):
            yield Refused(
                f"{quoted(design.name)} has three kinds of special armour.", "Leave one out."
            )
    for side in plan.sides:
        for unit in side.units:
            if found := _problem(plan, side, unit):
                yield Refused(f"{quoted(unit.name)} {found[0]}.", found[1])
    for goal in plan.objectives:
        kinds = [f.kind for f in plan.table.features if f.name == getattr(goal, "name", None)]
        if isinstance(goal, Demolish) and not set(kinds) & set(structures.BUILDINGS):
            yield Refused(
                f"{quoted(goal.name)} is not a building, so it cannot be demolished.",
                "Name a building or a bunker.",
            )


def _problem(plan: "Scenario", side: SideSpec, unit: UnitSpec) -> tuple[str, str] | None:
    hull, traits = plan.hull_of(unit), set(side.traits_of(unit))
    flies = hull is not None and hull.mobility in ("vtol", "dropship")
    riders = [u for u in side.units if u.aboard and names.fold(u.aboard) == names.fold(unit.name)]
    heads, seats = sum(len(rider.figures) for rider in riders), hull.seats if hull else 0
    quality = unit.quality if "quality" in unit.model_fields_set else side.quality
    flames = any(
        plan.armoury[f.weapon.casefold()].kind == "flame" for f in unit.figures if f.weapon
    )
    faults = (
        (
            heads > seats,
            f"has {counted(seats, 'seat')} for {counted(heads, 'passenger')}",
            "Put fewer aboard, or give its design more seats.",
        ),
        (hull and unit.aboard, "is a vehicle, and cannot ride in another", "Leave out aboard."),
        (
            unit.aboard and (unit.entry or unit.due or unit.hidden or unit.or_at),
            "is a passenger, and goes where its vehicle does",
            "Say that of the vehicle instead.",
        ),
        (
            flies and unit.entry not in ("land", "rope"),
            "flies, and needs a way to come down",
            'Add entry = "land", or for a VTOL "rope".',
        ),
        (
            unit.entry in ("land", "rope") and not flies,
            "has no aircraft to come down in",
            "Put it aboard a VTOL, and give that the entry.",
        ),
        (
            unit.entry == "rope" and hull and hull.mobility != "vtol",
            "cannot hover",
            'Write entry = "land".',
        ),
        (
            unit.entry in ("hot-drop", "parasail") and hull,
            "is a vehicle, and cannot jump",
            "Leave out entry.",
        ),
        (
            unit.entry == "hot-drop"
            and not any("powered" in marks.MARKS[t].adds for t in traits if t in marks.MARKS),
            "needs powered armour for a hot drop",
            'Give it some, or write entry = "parasail".',
        ),
        (len(traits & _DRUGS) > 1, "has two combat drugs", "Leave one out."),
        (
            quality == LOWEST_DIE and (flames or "cavalry" in traits),
            "is too poorly trained for that",
            "Flamethrowers and cavalry need Troop Quality D8.",
        ),
        ("patrol-bot" in traits and not unit.beat, "has nowhere to patrol", "Give it a beat."),
        (
            "escort-bot" in traits and not unit.operator,
            "has no one to escort",
            "Name its operator.",
        ),
    )
    return next(((cause, fix) for applies, cause, fix in faults if applies), None)
