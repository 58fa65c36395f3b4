"""What a hull rolls against an attack, and what can harm it at all."""

from collections.abc import Mapping

from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war import marks, vehicles
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.marks.mark import Point
from campaign.systems.tomorrows_war.rules.checks import shifted
from campaign.systems.tomorrows_war.rules.shot import Shot
from campaign.systems.tomorrows_war.vehicles import Arc, Hull
from campaign.systems.tomorrows_war.weapons import Size, Technology

#: The share of its dice that a weapon with no AT rating has: by its weight, then by the target.
_BITE: Mapping[Size, Mapping[str, float]] = {
    "light": {"soft": 1, "up-armoured": 0.5},
    "medium": {"soft": 1, "up-armoured": 0.5, "light": 0.5},
    "heavy": {"soft": 1, "up-armoured": 1, "light": 1, "medium": 0.5},
}
#: What a VTOL of each size is as hard to harm as.
_AIRFRAMES: Mapping[str, str] = {"light": "soft", "medium": "light", "heavy": "medium"}
_PROOFS: Mapping[Technology, tuple[Point, ...]] = {
    "slug": ("against-kinetic",),
    "ballistic": ("against-kinetic",),
    "gauss": ("against-kinetic",),
    "laser": ("against-lasers",),
    "energy": ("against-energy",),
    "rocket": ("against-warheads",),
    "missile": ("against-warheads", "against-missiles"),
    "wire-missile": ("against-warheads", "against-missiles"),
    "mortar": ("against-blast",),
}
#: From this Tech Level, a missile dives on to the deck.
_DIVES_FROM = 2


def hull_of(unit: Unit) -> Hull:
    """Return the hull of a unit that must have one."""
    if unit.hull is None:
        raise ValueError(f"{unit.label} is on foot")
    return unit.hull


def bite(weight: Size, target: Unit) -> float:
    """Return the share of its dice with which a weapon that has no AT rating attacks a hull."""
    hull = hull_of(target)
    size = _AIRFRAMES.get(hull.size, hull.size) if hull.mobility == "vtol" else hull.size
    toughened = size == "soft" and marks.has(target, "up-armoured")
    return _BITE[weight].get("up-armoured" if toughened else size, 0)


def struck_on(shot: Shot) -> Arc:
    """Return the armour that a shot meets."""
    if shot.weapon and shot.weapon.kind == "missile" and shot.tech >= _DIVES_FROM:
        return "deck"
    return vehicles.arc(shot.target.facing, shot.target.at, shot.firer.at)


def reacts(shot: Shot) -> bool:
    """Return whether a shot sets off reactive armour. The better missiles defeat it."""
    simple = shot.weapon is not None and shot.weapon.kind in ("rocket", "wire-missile")
    fitted = simple and marks.has(shot.target, "reactive-armour")
    return fitted and struck_on(shot) not in shot.target.stripped


def plating(unit: Unit, arc: Arc, *proofs: Point) -> Pool:
    """Return one face's armour, with what the unit's attributes add against an attack."""
    dice, die = hull_of(unit).plate(arc)
    die = shifted(die, marks.total(unit, "hull-die"))
    pool = Pool(
        die,
        (Reason(dice, f"{'side' if arc in ('left', 'right') else arc} armour"),),
        notes=marks.notes(unit, "hull-die"),
    )
    return pool + marks.at(unit, "hull", *proofs)


def defense(shot: Shot) -> Pool:
    """Return the dice that a hull rolls against a shot."""
    target, shelter = shot.target, shot.shelter
    proofs = _PROOFS.get(shot.weapon.kind, ()) if shot.weapon else ()
    covered = bool(shelter.grade) and not marks.total(target, "airborne")
    pool = (
        plating(target, struck_on(shot), *proofs)
        .plus(target.turn.rapid and target.vehicle, "at speed")
        .plus(covered, "obscured")
        .plus(covered and not shelter.exposed, "hull down")
        .plus(reacts(shot), "Reactive Armour")
        .plus(max(0, target.tech.armour - shot.tech), "Tech Level")
    )
    flame = shot.weapon is not None and shot.weapon.kind == "flame"
    edges = (Reason(-edge.ignores, f"pierced by {name}") for name, edge in shot.edges if not flame)
    return (pool + edges + marks.at(target, "defense")).at_least(1).plus(shot.shot_down, "C-RAM")
