"""The ways in which a unit can set about a building or a high wall."""

import math
from collections.abc import Iterator

from campaign.referee.menu import Option
from campaign.systems.tomorrows_war.forces import COHESION
from campaign.systems.tomorrows_war.orders import Errand
from campaign.systems.tomorrows_war.procedures import sapping
from campaign.systems.tomorrows_war.rules import aiming, gunnery, sight, standing, structures
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.steps.choice import Situation
from campaign.table import places
from campaign.table.paths import Path
from campaign.table.terrain import Feature

Way = Option[tuple[Errand, Path]]


def demolitions(now: Situation) -> list[Way]:
    """Return the shots that could bring a building down, or open a wall that is shut."""
    unit = now.unit
    weapons = unit.hull.weapons if unit.hull else [f.weapon for f in unit.fighters if f.weapon]
    if not any(map(structures.explosive, weapons)) or aiming.silenced(unit):
        return []
    heavy = any(map(structures.demolishes, weapons))
    near = _walls(now, math.inf if heavy else structures.STAND_OFF + unit.radius)
    return [way for wall in near for way in _shots_at(now, wall, heavy=heavy)]


def breaches(now: Situation) -> list[Way]:
    """Return the ways up to each wall that is shut, or has a known enemy behind it."""
    view, unit = now.view, now.unit
    if unit.hull or unit.clings_to or unit.turn.recovering or not structures.has_hands(unit):
        return []
    near = _walls(now, now.reach.tactical + unit.radius + COHESION)
    enemies = (e for e in view.fighting(1 - unit.side) if near and sight.aware_of(unit, e))
    held = [structures.holding(view, enemy) for enemy in enemies]
    found = []
    for wall in (wall for wall in near if wall in held or structures.is_shut(view, wall)):
        if path := _approach(now, wall):
            errand = Errand(kind="breach", told=f"tries to breach {wall.name}", target=wall.name)
            bonus = sum(r.dice for r in structures.breaching(unit, structures.built(view, wall)))
            note = f"A check at {bonus:+d}{', and then it storms in' * (wall in held)}"
            found.append(Option(wall.name, wall.name, (errand, path), note))
    return found


def _walls(now: Situation, inches: float) -> list[Feature]:
    """Return the buildings and high walls within some inches that can be harmed, nearest first."""
    table = now.view.table
    gaps = zip(table.surveyor.gaps(now.unit.at).tolist(), table.features, strict=True)
    near = [(gap, f) for gap, f in gaps if 0 < gap <= inches and f.kind in structures.WALLS]
    walls = (wall for _, wall in sorted(near, key=lambda pair: pair[0]))
    return [wall for wall in walls if structures.can_be_harmed(now.view, wall)]


def _shots_at(now: Situation, wall: Feature, *, heavy: bool) -> Iterator[Way]:
    view, unit = now.view, now.unit
    shut, tall = structures.is_shut(view, wall), wall.kind in structures.BUILDINGS
    if not (shut or (heavy and tall)) or (shot := sapping.wall_shot(view, unit, wall)) is None:
        return
    attack, built = gunnery.firepower(shot), structures.built(view, wall)
    if tall and structures.demolishes(shot.weapons[0]):
        errand = Errand(kind="demolish", told=f"fires on {wall.name}", target=wall.name)
        note = f"Bring it down: {attack} against {structures.strength(built)}"
        yield Option(wall.name, wall.name, (errand, (unit.at,)), note)
    if shut and shot.range <= structures.STAND_OFF + unit.radius:
        told = f"tries to shoot a hole in {wall.name}"
        errand = Errand(kind="blast-in", told=told, target=wall.name)
        note = f"{attack} against {structures.strength(built, breach=True)}"
        yield Option(f"breach {wall.name}", f"Breach {wall.name}", (errand, (unit.at,)), note)


def _approach(now: Situation, wall: Feature) -> Path | None:
    """Return a Tactical move into contact with a wall."""
    unit = now.unit
    if standing.cannot_move(unit):
        return None
    if structures.is_against(unit, wall):
        return (unit.at,)
    reach = Reach(now.view, unit, now.reach.tactical)
    beside = wall.shape.buffer(unit.radius + COHESION / 2) - wall.shape.buffer(unit.radius / 2)
    at = places.nearest(reach.free & beside, unit.at)
    return reach.path(at) if at else None
