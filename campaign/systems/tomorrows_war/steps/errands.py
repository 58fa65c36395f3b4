"""The actions that take a unit to a vehicle or a wall, to get in or to blow it up."""

import math
from collections.abc import Callable
from typing import Literal

import shapely

from campaign.referee.menu import Form, Option, Question
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Battle, Step
from campaign.systems.tomorrows_war.forces import COHESION, Unit
from campaign.systems.tomorrows_war.orders import Action, Errand
from campaign.systems.tomorrows_war.procedures import carriage, sapping
from campaign.systems.tomorrows_war.rules import aiming, gunnery, sight, structures
from campaign.systems.tomorrows_war.steps.choice import Choice, Situation, declare
from campaign.table import paths, places
from campaign.table.paths import Path
from campaign.table.terrain import Feature
from campaign.text import inches

Way = tuple[Errand, Path]


def _errand(
    key: str,
    label: str,
    note: str,
    none: str,
    ways: Callable[[Situation], list[Option[Way]]],
    *aliases: str,
) -> Choice:
    def ask(form: Form, now: Situation) -> Step:
        errand, path = form.one(Question("target", "Target", "Which?"), ways(now))
        action = Action(unit=now.unit.id, path=path, does=errand)
        form.say(wording.action(now.view, action), *wording.plan(now.unit, path))
        return declare(form, now, action)

    return Choice(key, label, note, lambda now: now.unless(ways(now), none), ask, aliases)


def _to_units(
    now: Situation, kind: Literal["board", "plant"], verb: str, wanted: Callable[[Unit], bool]
) -> list[Option[Way]]:
    found = []
    for option in now.contacts(lambda other: other.hull is not None and wanted(other)):
        other, path = option.value
        errand = Errand(kind=kind, told=f"{verb} {other.label}", target=other.id)
        found.append(
            Option(
                other.id,
                other.label,
                (errand, path),
                f"{inches(paths.length(path))} away",
                other.names,
            )
        )
    return found


def _boardings(now: Situation) -> list[Option[Way]]:
    return _to_units(
        now, "board", "boards", lambda other: carriage.can_board(now.view, now.unit, other)
    )


def _plantings(now: Situation) -> list[Option[Way]]:
    unit, charge = now.unit, sapping.charge_of(now.unit)
    if charge is None:
        return []
    verb = (
        f"sets off its {charge.name} against"
        if charge.kind == "suicide"
        else f"places its {charge.name} on"
    )
    return _to_units(
        now,
        "plant",
        verb,
        lambda e: (
            e.side != unit.side and sight.aware_of(unit, e) and not marks.total(e, "airborne")
        ),
    )


def _remountings(now: Situation) -> list[Option[Way]]:
    wreck = carriage.abandoned_by(now.view, now.unit)
    path = wreck and now.reach.to_contact(wreck)
    if not (wreck and path) or (len(path) > 1 and now.stuck):
        return []
    errand = Errand(kind="remount", told=f"tries to get back into {wreck.label}", target=wreck.id)
    return [Option(wreck.id, wreck.name, (errand, path))]


def _walls(now: Situation, inches: float) -> list[Feature]:
    """Return the buildings and high walls within some inches, the nearest first."""
    table = now.view.table
    near = sorted(
        zip(table.surveyor.gaps(now.unit.at).tolist(), table.features, strict=True),
        key=lambda pair: pair[0],
    )
    walls = (
        f for gap, f in near if 0 < gap <= inches and f.kind in (*structures.BUILDINGS, "high-wall")
    )
    return [wall for wall in walls if not structures.built(now.view, wall).burning]


def _is_shut(view: Battle, wall: Feature) -> bool:
    return view.effects[view.table.features.index(wall)].going == "impassable"


def _demolitions(now: Situation) -> list[Option[Way]]:
    view, unit = now.view, now.unit
    weapons = unit.hull.weapons if unit.hull else [f.weapon for f in unit.fighters if f.weapon]
    if aiming.silenced(unit) or not any(map(structures.explosive, weapons)):
        return []
    found = []
    for wall in _walls(now, math.inf):
        if (shot := sapping.wall_shot(view, unit, wall)) is None:
            continue
        attack, built = gunnery.firepower(shot), structures.built(view, wall)
        if wall.kind != "high-wall" and shot.weapons[0].ap >= structures.DEMOLISHES:
            errand = Errand(kind="demolish", told=f"fires on {wall.name}", target=wall.name)
            found.append(
                Option(
                    wall.name,
                    wall.name,
                    (errand, (unit.at,)),
                    f"Bring it down: {attack} against {structures.strength(built)}",
                )
            )
        if shot.range <= structures.STAND_OFF + unit.radius and _is_shut(view, wall):
            errand = Errand(
                kind="blast-in", told=f"tries to shoot a hole in {wall.name}", target=wall.name
            )
            note = f"{attack} against {structures.strength(built, breach=True)}"
            found.append(
                Option(f"breach {wall.name}", f"Breach {wall.name}", (errand, (unit.at,)), note)
            )
    return list[Option[Way]](found)


def _breaches(now: Situation) -> list[Option[Way]]:
    """Return the ways up to each wall that is shut, or has a known enemy behind it."""
    view, unit = now.view, now.unit
    if not marks.total(unit, "breaching") or unit.hull or unit.turn.recovering:
        return []
    found: list[Option[Way]] = []
    for wall in _walls(now, now.reach.limit + unit.radius + COHESION):
        held = any(u.side != unit.side and u.fighters for u in structures.occupants(view, wall))
        outside = now.reach.free & wall.shape.buffer(
            unit.radius + COHESION / 2
        ) - wall.shape.buffer(unit.radius / 2)
        at = places.nearest(outside, unit.at) if held or _is_shut(view, wall) else None
        there = wall.shape.distance(shapely.Point(unit.at)) <= unit.radius + COHESION
        path = at and ((unit.at,) if there else None if now.stuck else now.reach.path(at))
        if path:
            errand = Errand(kind="breach", told=f"tries to breach {wall.name}", target=wall.name)
            found.append(Option(wall.name, wall.name, (errand, path), "And storm it" * held))
    return found


def _detonations(now: Situation) -> list[Option[Way]]:
    unit = now.unit
    if not set(unit.marks) & set(sapping.DRONE_CHARGES):
        return []
    errand = Errand(kind="detonate", told="blows itself up")
    near = now.contacts(
        lambda other: other.side != unit.side and bool(other.fighters) and not other.hull
    )
    return [Option(o.key, o.label, (errand, o.value[1]), o.note, o.aliases) for o in near]


CHOICES = (
    _errand(
        "board",
        "Board",
        "Get into a vehicle that has not moved",
        "has no vehicle with room in reach",
        _boardings,
        "embark",
        "load",
    ),
    _errand(
        "remount",
        "Remount",
        "It takes a Morale Check",
        "has no vehicle of its own to get back into",
        _remountings,
    ),
    _errand(
        "plant",
        "Place a charge",
        "It takes a Morale Check to go in",
        "has no charge, or no vehicle in reach",
        _plantings,
    ),
    _errand(
        "demolish",
        "Fire on a building",
        "Bring it down, or breach it",
        "has no building that it could harm",
        _demolitions,
    ),
    _errand(
        "breach",
        "Breach",
        "Blow a way in, and storm whoever is there",
        "has no wall to breach, or nothing to do it with",
        _breaches,
    ),
    _errand(
        "detonate",
        "Detonate",
        "The drone is lost",
        "is not a drone with an enemy in reach",
        _detonations,
    ),
)
