"""What can be wrong with the units of a scenario."""

from collections.abc import Iterator, Sequence
from typing import TYPE_CHECKING

from campaign import names
from campaign.kit import naming
from campaign.refusal import Refused
from campaign.systems.fast_and_dirty.hooks import Holder, Rulebook
from campaign.systems.fast_and_dirty.house import POWERED
from campaign.systems.fast_and_dirty.specs import UnitSpec
from campaign.text import counted, quoted

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario, SideSpec

#: What is wrong with a unit, to follow its name, and how to put it right.
Fault = tuple[str, str]
_FOR_TROOPS = {
    *("size", "armour", "weapon", "support", "heavy", "crew", "personalities", "resilience"),
    *("anti_tank_grenades", "bunched", "squad_leader", "leadership", "branch", "bestows", "joins"),
}
#: The keys that mean nothing for each kind of weapon.
_IDLE = {"basic": {"reach"}, "support": {"range", "damage", "blast"}, "heavy": {"reach"}}
_SINGLE = ("Hero", "Villain", "Legend", "HQ")


def mistakes(plan: "Scenario", rules: Rulebook) -> Iterator[Refused]:
    """Yield each name that is unknown, and each unit that the rules do not allow."""
    yield from naming.twins({"weapons": plan.weapons})
    yield from _values(plan)
    if (plan.options.plasma_cooler or plan.options.expanded_cards) and not plan.options.cards:
        yield Refused("The special cards need a deck.", "Set the option cards to 1 or 2.")
    for side in plan.sides:
        yield from _platoons(side) if plan.options.platoons else ()
        for spec in side.units:
            unknown = list(_unknown(plan, side, spec, rules))
            yield from unknown
            faults = [*_misfits(plan, spec), *_company(side, spec), *_traits(plan, spec)]
            for cause, fix in () if unknown else faults:
                yield Refused(f"{quoted(spec.name)} {cause}.", fix)
        if sum(has(spec, "HQ") or has(spec, "Command Vehicle") for spec in side.units) > 1:
            yield Refused(f"{side.name} has more than one HQ or Command Vehicle.", "Keep one.")


def _values(plan: "Scenario") -> Iterator[Refused]:
    """Yield each value that would have no effect, or a senseless one."""
    for given in plan.weapons:
        kind = plan.armoury[names.fold(given.name)].kind
        for key in sorted(given.model_fields_set & _IDLE[kind]):
            cause = f"{quoted(given.name)} is a {kind} weapon, so has no use for {key}."
            yield Refused(cause, "Leave that out, or set its kind.")
    for mobility, (cautious, standard) in plan.house.speeds.items():
        if cautious > standard:
            cause = f"The Cautious speed for {mobility} is above its Standard speed."
            yield Refused(cause, "Give the lower one first.")
    for feature in plan.table.features:
        if (feature.barred or feature.openings) and feature.kind not in ("building", "bunker"):
            cause = f"{quoted(feature.name)} is not a building, so has no doors or windows."
            yield Refused(cause, "Leave out barred and openings.")


def has(spec: UnitSpec, trait: str) -> bool:
    """Return whether a unit is given a trait, however it is spelt."""
    return names.fold(trait) in map(names.fold, spec.traits)


def _unknown(
    plan: "Scenario", side: "SideSpec", spec: UnitSpec, rules: Rulebook
) -> Iterator[Refused]:
    def among(given: Sequence[str | None], what: str, known: Sequence[str]) -> Iterator[Refused]:
        folded = set(map(names.fold, known))
        strange = (name for name in given if name and names.fold(name) not in folded)
        return naming.unknown_names(quoted(spec.name), dict.fromkeys(strange), what, known)

    def held_by(holder: Holder) -> list[str]:
        return [rule.name for rule in rules.held_by(holder)]

    for name, kind in spec.arms:
        known = [weapon.name for weapon in plan.armoury.values() if weapon.kind == kind]
        yield from among([name], f"a {kind} weapon", known)
    if spec.vehicle:
        yield from among(spec.traits, "a vehicle's property", held_by("vehicle"))
    else:
        yield from among([*spec.traits, spec.bestows], "a trait", held_by("troops"))
    yield from among(spec.personalities, "a personality", held_by("figure"))
    others = [other.name for other in side.units if other is not spec]
    yield from among([spec.joins, *spec.partners], "another unit of its side", others)


def _platoons(side: "SideSpec") -> Iterator[Refused]:
    for name in dict.fromkeys(spec.platoon for spec in side.units if spec.platoon):
        units, platoon = [u for u in side.units if u.platoon == name], f"The platoon {quoted(name)}"
        if sum(unit.commander for unit in units) != 1:
            yield Refused(f"{platoon} needs one commander.", "Set commander on one of its units.")
        troops = any(not (unit.vehicle or unit.leadership) for unit in units)
        if troops and any(unit.vehicle and not unit.vehicle.seats for unit in units):
            yield Refused(
                f"{platoon} mixes troops and vehicles.", "Keep only its transports in it."
            )


def _misfits(plan: "Scenario", spec: UnitSpec) -> Iterator[Fault]:
    if spec.vehicle:
        for key in sorted(spec.model_fields_set & _FOR_TROOPS):
            yield f"is a vehicle, so has no use for {key}", "Leave that out."
        return
    if spec.support and len(spec.support) >= spec.troopers:
        yield "has no one left with a basic weapon", "Raise its size, or give it less support."
    if len(spec.personalities) > (heads := _heads(spec)):
        yield f"has more personalities than its {counted(heads, 'figure')}", "Give it fewer."
    if spec.leadership and heads > 1:
        yield "is a character, so is one figure", "Make him a unit of his own that joins this one."
    if "crew" in spec.model_fields_set and not spec.heavy:
        yield "has a crew, but no heavy weapon", "Name one in heavy, or leave out crew."
    if spec.bestows and not spec.leadership:
        yield "is not a character, so bestows nothing", "Give it a leadership."
    if plan.options.atmosphere == "vacuum" and plan.house.suit(spec.armour) < plan.house.suit(
        "improved"
    ):
        yield "cannot live in a vacuum", "Give it improved armour, or better."


def _company(side: "SideSpec", spec: UnitSpec) -> Iterator[Fault]:
    named = {names.fold(other.name): other for other in side.units}
    if host := named.get(names.fold(spec.joins or "")):
        if not spec.leadership or host.leadership:
            yield f"cannot join {host.name}", "Only a character joins, and not another character."
        if spec.at or spec.aboard or spec.arrives:
            yield f"starts with {host.name}", "Leave out at, aboard and arrives."
    if spec.vehicle and spec.vehicle.seats:
        riders = [u for u in side.units if names.fold(u.aboard or "") == names.fold(spec.name)]
        needed = sum(_heads(u) * (1 + (u.armour in POWERED)) + bool(u.heavy) for u in riders)
        if needed > spec.vehicle.seats >= sum(map(_heads, riders)):
            yield f"needs {needed} seats", "A heavy weapon takes one, and powered armour two each."
    leads = has(spec, "Command Squad") or has(spec, "Mechanized")
    if leads != bool(spec.partners):
        yield (
            "needs both partners and a trait to activate them",
            "See Command Squad and Mechanized.",
        )
    partners = [named.get(names.fold(name)) for name in spec.partners]
    if (
        has(spec, "Mechanized")
        and not has(spec, "Command Squad")
        and not (len(partners) == 1 and all(p and p.vehicle for p in partners))
    ):
        yield "is Mechanized", "Name one vehicle as its partner."


def _traits(plan: "Scenario", spec: UnitSpec) -> Iterator[Fault]:
    hull = spec.vehicle
    for trait in _SINGLE if _heads(spec) > 1 else ():
        if has(spec, trait):
            yield f"is more than one figure, so cannot have the trait {trait}", "Give it size 1."
    if has(spec, "Droid") and spec.quality == "elite":
        yield "is made of droids, which are never Elite", "Lower its quality."
    if has(spec, "Resilient") != bool(spec.resilience):
        yield "needs both the trait Resilient and its resilience", "Give both, or neither."
    if has(spec, "Bestow") and not spec.bestows:
        yield "has nothing to bestow", "Name a trait in bestows."
    if hull and has(spec, "Jump Jets") and hull.mobility != "walk":
        yield "is not a walker, so cannot have Jump Jets", "Set its mobility to walk."
    if hull and has(spec, "Cybertank") and hull.seats:
        yield "is a Cybertank, which carries no one", "Leave out seats."
    if hull and has(spec, "Close In Defense") and hull.open_topped:
        yield "is open-topped, so cannot have Close In Defense", "Leave one of them out."


def _heads(spec: UnitSpec) -> int:
    return 1 if spec.vehicle else spec.troopers + spec.crew * bool(spec.heavy)
