"""What can be wrong with a scenario's vehicles, passengers, machines and support."""

from collections.abc import Iterator
from itertools import islice
from typing import TYPE_CHECKING

from campaign import names
from campaign.kit.naming import unknown_names
from campaign.referee.layout import repeats
from campaign.refusal import Refused
from campaign.systems.tomorrows_war.marks import troops
from campaign.systems.tomorrows_war.objectives import Demolish
from campaign.systems.tomorrows_war.rules import structures
from campaign.systems.tomorrows_war.rules.checks import LOWEST_DIE
from campaign.systems.tomorrows_war.specs import SideSpec, UnitSpec
from campaign.text import counted, quoted

if TYPE_CHECKING:
    from campaign.systems.tomorrows_war.scenario import Scenario

#: What is wrong with a unit, and the fix.
_Fault = tuple[str, str]

_BY_AIRCRAFT = ("land", "rope")
_DISTRIBUTED_TECH = 3
_MACHINES = {mark.id for mark in troops.MACHINES}
_SUITS = {mark.id for mark in troops.GEAR if "powered" in mark.adds}
_ONLY_ONE = {
    "combat drugs": {mark.id for mark in troops.DRUGS},
    "kinds of powered armour": _SUITS,
    "ways of riding": {"mounted", "cavalry"},
}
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
        if set(design.traits) >= _SPECIAL_ARMOUR:
            yield Refused(
                f"{quoted(design.name)} has three kinds of special armour.", "Leave one out."
            )
    for side in plan.sides:
        for unit in side.units:
            for check in (_carriage, _descent, _kit, _machinery):
                for cause, fix in islice(check(plan, side, unit), 1):
                    yield Refused(f"{quoted(unit.name)} {cause}.", fix)
        if side.drones == "distributed" and side.tech < _DISTRIBUTED_TECH:
            cause = f"{side.name} needs Tech Level 3 for distributed drones."
            yield Refused(cause, 'Give it tech = 3, or write drones = "uav".')
    for goal in plan.objectives:
        kinds = [f.kind for f in plan.table.features if f.name == getattr(goal, "name", None)]
        if isinstance(goal, Demolish) and not set(kinds) & set(structures.BUILDINGS):
            yield Refused(
                f"{quoted(goal.name)} is not a building, so it cannot be demolished.",
                "Name a building or a bunker.",
            )


def _carriage(plan: "Scenario", side: SideSpec, unit: UnitSpec) -> Iterator[_Fault]:
    hull = plan.hull_of(unit)
    riders = [u for u in side.units if u.aboard and names.fold(u.aboard) == names.fold(unit.name)]
    heads, seats = sum(len(plan.people(rider)) for rider in riders), hull.seats if hull else 0
    if heads > seats:
        cause = f"has {counted(seats, 'seat')} for {counted(heads, 'passenger')}"
        yield cause, "Put fewer aboard, or give its design more seats."
    carriers = (u for u in side.units if names.fold(u.name) == names.fold(unit.aboard or ""))
    shipped = any(ship and ship.mobility == "dropship" for ship in map(plan.hull_of, carriers))
    if unit.aboard and (riders or (hull and hull.size != "gun" and not shipped)):
        fix = "Leave out aboard. Only a dropship carries vehicles, and they must be empty."
        yield "is a vehicle, and cannot ride in another", fix
    if unit.aboard and (unit.entry or unit.due or unit.hidden or unit.or_at):
        yield "is a passenger, and goes where its vehicle does", "Say that of the vehicle instead."


def _descent(plan: "Scenario", side: SideSpec, unit: UnitSpec) -> Iterator[_Fault]:
    hull = plan.hull_of(unit)
    flies, lands = bool(hull and hull.mobility in ("vtol", "dropship")), unit.entry in _BY_AIRCRAFT
    if flies and not lands:
        yield "flies, and needs a way to come down", 'Add entry = "land", or for a VTOL "rope".'
    if lands and not flies:
        yield "has no aircraft to come down in", "Put it aboard a VTOL, and give that the entry."
    if unit.entry == "rope" and hull and hull.mobility != "vtol":
        yield "cannot hover", 'Write entry = "land".'
    if unit.entry and not lands and hull:
        yield "is a vehicle, and cannot jump", "Leave out entry."
    if unit.entry == "hot-drop" and not _SUITS & set(side.traits_of(unit)):
        yield "needs powered armour for a hot drop", 'Give it some, or write entry = "parasail".'


def _kit(plan: "Scenario", side: SideSpec, unit: UnitSpec) -> Iterator[_Fault]:
    traits = set(side.traits_of(unit))
    for kinds, these in _ONLY_ONE.items():
        if len(traits & these) > 1:
            yield f"has two {kinds}", "Leave one out."
    quality = unit.quality if "quality" in unit.model_fields_set else side.quality
    weapons = (plan.armoury.get(f.weapon.casefold()) for f in unit.figures if f.weapon)
    flames = any(weapon and weapon.kind == "flame" for weapon in weapons)
    if quality == LOWEST_DIE and (flames or "cavalry" in traits):
        yield "is too poorly trained for that", "Flamethrowers and cavalry need Troop Quality D8."


def _machinery(plan: "Scenario", side: SideSpec, unit: UnitSpec) -> Iterator[_Fault]:
    design = plan.design_of(unit)
    traits = {*side.traits_of(unit), *(design.traits if design else ())}
    if "patrol-bot" in traits and not unit.beat:
        yield "has nowhere to patrol", "Give it a beat."
    if "escort-bot" in traits and not unit.operator:
        yield "has no one to escort", "Name its operator."
    smart = not (design or traits & _MACHINES) and any(figure.robot for figure in unit.figures)
    driverless = design and not (design.crew or unit.operator)
    advanced = smart or driverless or traits & {"tiny-drone", "back-up-ai"}
    own = unit.tech if "tech" in unit.model_fields_set else design and design.tech
    if advanced and (own or side.tech) == 1:
        yield "has a machine too clever for Tech Level 1", "Give it tech = 2."
