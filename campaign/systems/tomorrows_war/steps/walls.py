"""The ways in which a unit can set about a building or a high wall."""

import math
from collections.abc import Iterator, Sequence

from campaign.referee.menu import Option
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.forces import COHESION
from campaign.systems.tomorrows_war.orders import Errand
from campaign.systems.tomorrows_war.procedures import sapping
from campaign.systems.tomorrows_war.rules import aiming, gunnery, sight, standing, structures
from campaign.systems.tomorrows_war.rules.checks import quality
from campaign.systems.tomorrows_war.rules.movement import Reach
from campaign.systems.tomorrows_war.steps.choice import Situation
from campaign.table import places
from campaign.table.paths import Path
from campaign.table.terrain import Feature

Way = Option[tuple[Errand, Path]]


def demolitions(now: Situation) -> list[Way]:
    """Return the charges and shots that could bring a building down, or make a hole in a wall."""
    unit, charges = now.unit, list(_charges(now))
    weapons = unit.hull.weapons if unit.hull else [f.weapon for f in unit.fighters if f.weapon]
    holds_fire = aiming.silenced(unit) or marks.has(unit, "just-dismounted")
    if holds_fire or not any(map(structures.explosive, weapons)):
        return charges
    heavy = any(map(structures.demolishes, weapons))
    near = _walls(now, math.inf if heavy else structures.STAND_OFF + unit.radius)
    barring = _barring(now, near)
    shots = (way for wall in near for way in _shots_at(now, wall, heavy, wall in barring))
    return [*charges, *shots]


def breaches(now: Situation) -> list[Way]:
    """Return the ways up to each wall that is shut, or has a known enemy behind it."""
    view, unit = now.view, now.unit
    if unit.hull or unit.clings_to or unit.turn.recovering or not structures.has_hands(unit):
        return []
    near = _walls(now, now.reach.tactical + unit.radius + COHESION)
    found = []
    for wall in _barring(now, near):
        if path := _approach(now, wall):
            errand = Errand(kind="breach", told=f"tries to breach {wall.name}", target=wall.name)
            bonus = sum(r.dice for r in structures.breaching(unit, structures.built(view, wall)))
            storms = "" if structures.is_shut(view, wall) else ", and then it storms in"
            note = f"A check at {bonus:+d}{storms}"
            found.append(Option(wall.name, wall.name, (errand, path), note))
    return found


def _walls(now: Situation, inches: float) -> list[Feature]:
    """Return the buildings and high walls within some inches that can be harmed, nearest first."""
    table = now.view.table
    gaps = zip(table.surveyor.gaps(now.unit.at).tolist(), table.features, strict=True)
    near = [(gap, f) for gap, f in gaps if 0 < gap <= inches and f.kind in structures.WALLS]
    walls = (wall for _, wall in sorted(near, key=lambda pair: pair[0]))
    return [wall for wall in walls if structures.can_be_harmed(now.view, wall)]


def _barring(now: Situation, walls: Sequence[Feature]) -> list[Feature]:
    """Return those of some walls that are shut, or have a known enemy behind them."""
    view, unit = now.view, now.unit
    enemies = (e for e in view.fighting(1 - unit.side) if walls and sight.aware_of(unit, e))
    held = [structures.holding(view, enemy) for enemy in enemies]
    return [wall for wall in walls if wall in held or structures.is_shut(view, wall)]


def _charges(now: Situation) -> Iterator[Way]:
    unit, charge = now.unit, sapping.demolition_charge(now.unit)
    if charge is None or unit.clings_to or unit.turn.recovering:
        return
    for wall in _walls(now, now.reach.tactical + unit.radius + COHESION):
        if wall.kind in structures.BUILDINGS and (path := _approach(now, wall)):
            told = f"sets its {charge.name} against {wall.name}"
            errand = Errand(kind="demolish", told=told, target=wall.name)
            held = structures.strength(structures.built(now.view, wall))
            note = f"With its {charge.name}: {charge.at}D{quality(unit)} against {held}"
            yield Option(f"blow up {wall.name}", f"Blow up {wall.name}", (errand, path), note)


def _shots_at(now: Situation, wall: Feature, heavy: bool, bars: bool) -> Iterator[Way]:
    view, unit, tall = now.view, now.unit, wall.kind in structures.BUILDINGS
    if not (bars or (heavy and tall)) or (shot := sapping.wall_shot(view, unit, wall)) is None:
        return
    attack, built = gunnery.firepower(shot), structures.built(view, wall)
    sets_a_charge = sapping.demolition_charge(unit) and structures.is_against(unit, wall)
    if tall and structures.demolishes(shot.weapons[0]) and not sets_a_charge:
        errand = Errand(kind="demolish", told=f"fires on {wall.name}", target=wall.name)
        note = f"Bring it down: {attack} against {structures.strength(built)}"
        yield Option(wall.name, wall.name, (errand, (unit.at,)), note)
    if bars and shot.range <= structures.STAND_OFF + unit.radius:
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
