"""Measuring a shot on the table."""

from bisect import bisect_left
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress

from campaign.refusal import Refused
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.orders import Aim, Volley
from campaign.systems.tomorrows_war.rules import (
    armour,
    cover,
    fire,
    gunnery,
    net,
    requests,
    sight,
    speed,
)
from campaign.systems.tomorrows_war.rules.shot import MIST_RANGE, Shot, optimum_range, reach
from campaign.systems.tomorrows_war.this_turn import ThisTurn
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table import paths
from campaign.table.grid import rounded
from campaign.table.paths import Path


@dataclass(frozen=True)
class Opening:
    """A point on a target's path at which it can be shot."""

    #: Inches along the path.
    point: float
    shot: Shot
    #: Its Firepower dice, and those less the Defense dice.
    dice: int
    edge: int


def shot_at(battle: Battle, firer: Unit, target: Unit, *, defensive: bool = False) -> Shot:
    """Return the shot that a whole unit would have, whether or not it has a line of fire."""
    shot = _lobbed(battle, replace(_unaided(battle, firer, target), defensive=defensive))
    return replace(shot, helpers=_helpers(battle, _on_advanced_overwatch(battle, firer), target))


def aimed(battle: Battle, firer: Unit, target: Unit, volley: Volley, aim: Aim) -> Shot:
    """Return the shot that one part of a volley is."""
    synchronized = volley.synchronized and net.can_synchronize(battle, firer, target)
    whole = shot_at(battle, firer, target)
    return replace(
        whole,
        figures=[f for f in figures_for(firer, volley, aim) if f in whole.figures],
        suppress=volley.suppress,
        mounts=aim.mounts,
        at_the_open=aim.at_the_open,
        synchronized=synchronized or _unaided(battle, firer, target).synchronized,
    )


def figures_for(firer: Unit, volley: Volley, aim: Aim) -> Sequence[Figure]:
    """Return who is left to fire one part of a volley."""
    if aim.figures:
        return [figure for figure in firer.fighters if figure.id in aim.figures]
    busy = {figure for other in volley.aims for figure in other.figures}
    return [figure for figure in firer.fighters if figure.id not in busy]


def cannot_fire(
    battle: Battle, firer: Unit, target: Unit, *, defensive: bool = False
) -> Refused | None:
    """Return why one unit cannot fire at another, if it cannot."""
    another = "Choose another target."
    if not target.fighters:
        return Refused(f"{target.label} has no one left to fight.", another)
    if why := silenced(firer, defensive=defensive):
        return Refused(f"{firer.label} {why}.", "It can fire again next turn.")
    if _lost_in_the_mist(firer, target):
        return Refused(f'The mist stops all fire beyond {MIST_RANGE}".', "Get nearer.")
    if _left_to_ambient_fire(battle, firer, target):
        return Refused(f"Your fire at {target.label} is counted in your ambient fire.", another)
    if indirect(battle, firer, target):
        return None
    if not sight.sees(battle.ground, firer, target):
        return Refused(
            f"{firer.label} has no line of sight to {target.label}.",
            "Move first, or choose another target. /board with a unit shows what it can see.",
        )
    if not sight.aware_of(firer, target):
        return Refused(
            f"{firer.label} has not spotted {target.label} for itself.",
            f'Bring it within {firer.quality}" to search, or choose another target.',
        )
    if blocker := sight.in_the_way(battle, firer, target):
        return Refused(f"{blocker.label} is in the line of fire.", f"Move one of them. {another}")
    shot = replace(_unaided(battle, firer, target), defensive=defensive)
    if gunnery.dice(shot):
        return None
    if gunnery.dice(replace(shot, firer=firer.model_copy(update={"turn": ThisTurn()}))):
        return Refused(f"{firer.label} has no Firepower left.", "It gets its dice back next turn.")
    return Refused(
        f"{firer.label} has nothing that can harm {target.label} at that range.", another
    )


def indirect(battle: Battle, firer: Unit, target: Unit) -> bool:
    """Return whether a mortar can fire on a target by what the Grid shows it."""
    mortars = [f.weapon for f in firer.figures if f.weapon and f.weapon.kind == "mortar"]
    if not (mortars and net.link(battle, firer) and net.relays(battle, firer, target)):
        return False
    shot = _unaided(battle, firer, target)
    return any(weapon in mortars for part in gunnery.parts(shot) for weapon in part.weapons)


def openings(battle: Battle, firer: Unit, target: Unit, path: Path) -> Iterator[Opening]:
    """Yield each stride of a target's path at which a unit has a shot, in order."""
    if silenced(firer) or not sight.aware_of(firer, target):
        return
    if _left_to_ambient_fire(battle, firer, target):
        return
    marks, points = paths.sampled(path)
    seen = sight.sees_points(battle.ground, firer, points, target)
    if not seen.any():
        return
    shelters = cover.shelters(battle.ground, firer, target, points)
    near, whole = sight.near_the_fire(battle, firer, points), _unaided(battle, firer, target)
    friends, bands = _on_advanced_overwatch(battle, firer), _bands(whole)
    rated: dict[object, tuple[int, int] | None] = {}
    lobs = _has_a_mortar(firer)
    for mark, (x, y), terrain in compress(zip(marks, points.tolist(), shelters, strict=True), seen):
        facing = speed.facing_along(target, path, mark)
        there = target.model_copy(update={"position": rounded((x, y)), "facing": facing})
        if _lost_in_the_mist(firer, there) or sight.in_the_way(battle, firer, there, near):
            continue
        shelter = cover.with_armour(terrain, firer, there, near)
        helpers = _helpers(battle, friends, there)
        shot = replace(
            whole,
            target=there,
            range=firer.range_to(there),
            shelter=shelter,
            helpers=helpers,
            c_ram=_c_ram(battle, there) if lobs else 0,
        )
        # Along a path, nothing but these things changes the dice.
        side = (target.hull and armour.struck_on(shot), firer.hull and gunnery.bears(firer, there))
        band = bisect_left(bands, shot.range)
        kind = (shelter, band, side, shot.c_ram, *(dice for _, dice in helpers))
        if kind not in rated:
            rated[kind] = _rating(shot)
        if rating := rated[kind]:
            yield Opening(mark, shot, *rating)


def best(found: Sequence[Opening]) -> Opening:
    """Return the opening with the most Firepower over Defense, the earliest of equals."""
    return max(found, key=lambda opening: opening.edge)


def _unaided(battle: Battle, firer: Unit, target: Unit) -> Shot:
    terrain = cover.shelter(battle.ground, firer, target)
    shelter = cover.with_armour(terrain, firer, target, battle.on_table)
    shot = Shot(firer, target, firer.fighters, firer.range_to(target), shelter)
    if _has_a_mortar(firer):
        shot = replace(shot, c_ram=_c_ram(battle, target))
    if not (firer.hull or target.hull or target.clings_to):
        return shot
    swarmed = battle.able(target.clings_to or "")
    shot = replace(
        shot,
        passengers=[
            unit for unit in battle.passengers(firer) if unit.fighters and not unit.vehicle
        ],
        riders=battle.passengers(target),
        swarmed=swarmed if swarmed and swarmed.vehicle and swarmed.id != firer.id else None,
    )
    needs_to = net.can_synchronize(battle, firer, target) and not gunnery.dice(shot)
    return replace(shot, synchronized=needs_to)


def _weapons(unit: Unit) -> list[Weapon]:
    mounted = unit.hull.weapons if unit.hull else ()
    return [*(figure.weapon for figure in unit.figures if figure.weapon), *mounted]


def _has_a_mortar(unit: Unit) -> bool:
    return any(weapon.kind == "mortar" for weapon in _weapons(unit))


def _c_ram(battle: Battle, target: Unit) -> int:
    return requests.c_ram(battle, target, None).dice


def _lobbed(battle: Battle, shot: Shot) -> Shot:
    """Leave only the mortars in a shot at what is out of sight. Nothing between is cover."""
    firer, target = shot.firer, shot.target
    gunners = [f for f in firer.fighters if f.weapon and f.weapon.kind == "mortar"]
    if not gunners or sight.sees(battle.ground, firer, target):
        return shot
    return replace(
        shot,
        figures=shot.figures if "weapon-team" in firer.traits else gunners,
        unready=tuple(f.weapon for f in firer.fighters if f.weapon and f not in gunners),
        shelter=cover.surroundings(battle.ground, target, target.at)[0],
    )


def _bands(shot: Shot) -> list[float]:
    """Return the ranges at which the dice of a unit or of its passengers may change, in order."""
    limits: set[float] = set()
    for unit in (shot.firer, *shot.passengers):
        limits.update(end for weapon in _weapons(unit) for end in reach(weapon, unit, shot.target))
        limits.update(optimum_range(unit) * times for times in (1, 1.5, 2, 3))
    return sorted(limits)


def _rating(shot: Shot) -> tuple[int, int] | None:
    """Return an opening's dice and its edge, or None if the firer has no dice of its own."""
    if shot.helpers and not gunnery.dice(replace(shot, helpers=())):
        return None
    ratings = [
        (p.size, p.size - gunnery.defense(part, p.size).size) for part, p in gunnery.rated(shot)
    ]
    return max(ratings, default=None)


def _on_advanced_overwatch(battle: Battle, firer: Unit) -> list[Unit]:
    """Return the friends who would join in a unit's fire."""
    return [
        unit
        for unit in battle.units
        if unit.turn.overwatch and marks.has(unit, "advanced-overwatch")
        if unit.side == firer.side and unit.id != firer.id and unit.fighters and not unit.hidden
        if battle.stance(unit).joins == "yes" and sight.sees(battle.ground, unit, firer)
    ]


def _helpers(battle: Battle, friends: Sequence[Unit], target: Unit) -> list[tuple[Unit, int]]:
    """Return those of some friends who have a shot at a target, with half their dice."""
    able = (unit for unit in friends if not (target.hull or cannot_fire(battle, unit, target)))
    halves = ((unit, gunnery.dice(_unaided(battle, unit, target)) // 2) for unit in able)
    return [(unit, dice) for unit, dice in halves if dice]


def silenced(unit: Unit, *, defensive: bool = False) -> str:
    """Return why a unit can fire at no one for the rest of the turn. Empty if it can."""
    if fire.too_shaken_to_fire(unit):
        return "is too shaken to fire"
    if unit.turn.task:
        return "is busy with its task"
    for mark in marks.at(unit, "silent") if unit.marks else ():
        return f"cannot fire ({mark.why})"
    if unit.clings_to or (marks.has(unit, "swarmed") and not defensive):
        return "is fighting at close quarters"
    if unit.turn.moved and marks.has(unit, "fire-or-move"):
        return "cannot both move and fire"
    return "is recovering from being Shaken" if unit.turn.recovering else ""


def _left_to_ambient_fire(battle: Battle, firer: Unit, target: Unit) -> bool:
    vtol = target.hull is not None and target.hull.mobility == "vtol"
    return (
        vtol and marks.has(target, "flying") and battle.sides[firer.side].backing.ambient_fire > 0
    )


def _lost_in_the_mist(firer: Unit, target: Unit) -> bool:
    return marks.has(firer, "mist") and firer.range_to(target) > MIST_RANGE
