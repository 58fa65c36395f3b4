"""The actions that take a unit to a vehicle or a wall, to get in or to blow it up."""

from collections.abc import Callable
from itertools import chain
from typing import Literal

from campaign.referee.menu import Form, Option, Question
from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Step
from campaign.systems.tomorrows_war.forces import COHESION, Unit
from campaign.systems.tomorrows_war.orders import Action, Errand
from campaign.systems.tomorrows_war.procedures import carriage, sapping
from campaign.systems.tomorrows_war.rules import movement, sight, standing
from campaign.systems.tomorrows_war.steps import walls
from campaign.systems.tomorrows_war.steps.choice import Choice, Situation, declare
from campaign.table import grid, paths
from campaign.table.paths import Path
from campaign.text import inches

Way = tuple[Errand, Path]

#: Just near enough to a hull for a charge, whatever is lost in rounding.
_A_THROW = sapping.ARMS_LENGTH - 0.05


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


def _way_to(other: Unit, path: Path, kind: Literal["board", "plant"], verb: str) -> Option[Way]:
    errand = Errand(kind=kind, told=f"{verb} {other.label}", target=other.id)
    note = f"{inches(paths.length(path))} away"
    return Option(other.id, other.label, (errand, path), note, other.names)


def _boardings(now: Situation) -> list[Option[Way]]:
    found = now.contacts(lambda other: carriage.can_board(now.view, now.unit, other))
    return [_way_to(*option.value, "board", "boards") for option in found]


def _plantings(now: Situation) -> list[Option[Way]]:
    unit, charge = now.unit, sapping.charge_of(now.unit)
    if charge is None:
        return []
    verb = (
        f"sets off its {charge.name} against"
        if charge.kind == "suicide"
        else f"places its {charge.name} on"
    )
    return [
        _way_to(enemy, path, "plant", verb)
        for enemy in sorted(now.view.fighting(1 - unit.side), key=unit.range_to)
        if enemy.hull and sight.aware_of(unit, enemy) and not marks.total(enemy, "airborne")
        if (path := _within_a_throw(now, enemy))
    ]


def _within_a_throw(now: Situation, hull: Unit) -> Path | None:
    """Return the shortest way to somewhere from which a charge can be placed on a hull."""
    view, unit = now.view, now.unit
    if sapping.can_reach(view, unit, hull):
        return (unit.at,)
    gap = unit.range_to(hull) - unit.radius - hull.radius
    if standing.cannot_move(unit) or gap > now.reach.limit + sapping.ARMS_LENGTH:
        return None
    nearest = grid.heading(unit.at, grid.bearing(unit.at, hull.at), gap - _A_THROW)
    rings = (movement.around(view, unit, hull, gap) for gap in (_A_THROW, COHESION / 2))
    spots = (grid.rounded(nearest), *chain(*rings))
    ways = (now.reach.path(at) for at in spots if sapping.can_reach(view, unit.imagined(at), hull))
    return min(filter(None, ways), key=paths.length, default=None)


def _remountings(now: Situation) -> list[Option[Way]]:
    wreck = carriage.abandoned_by(now.view, now.unit)
    path = wreck and now.reach.to_contact(wreck)
    if not (wreck and path) or (len(path) > 1 and now.stuck):
        return []
    errand = Errand(kind="remount", told=f"tries to get back into {wreck.label}", target=wreck.id)
    return [Option(wreck.id, wreck.name, (errand, path))]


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
        "Attack a building",
        "Bring it down, or breach it",
        "has no building that it could harm",
        walls.demolitions,
    ),
    _errand(
        "breach",
        "Breach",
        "Blow a way in, and storm whoever is there",
        "has no wall to breach within a Tactical move",
        walls.breaches,
    ),
    _errand(
        "detonate",
        "Detonate",
        "The drone is lost",
        "is not a drone with an enemy in reach",
        _detonations,
    ),
)
