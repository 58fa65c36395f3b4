"""Fortifications, and what they do for the troops in them."""

from collections.abc import Iterator, Mapping
from typing import TYPE_CHECKING, get_args

import shapely

from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Hit, Journey, Setting, Shot, Trial
from campaign.systems.fast_and_dirty.country import HARD
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.hooks import Effect, rule
from campaign.systems.fast_and_dirty.ratings import D6
from campaign.systems.fast_and_dirty.rules import sight
from campaign.systems.fast_and_dirty.rules.morale import MORALE
from campaign.systems.fast_and_dirty.rules.movement import RETIRE, RUSH
from campaign.systems.fast_and_dirty.special import ruins
from campaign.systems.fast_and_dirty.special.keys import Fort
from campaign.table.grid import Point
from campaign.table.paths import SLACK
from campaign.table.terrain import Kind
from campaign.text import listed

if TYPE_CHECKING:
    from campaign.systems.fast_and_dirty.scenario import Scenario

_BONUSES: Mapping[Fort, int] = {
    "foxholes": 1,
    "sandbags": 2,
    "trenches": 3,
    "light bunker": 4,
    "medium bunker": 4,
}
_VALUES: Mapping[Fort, int] = {"light bunker": 7, "medium bunker": 9}
#: What each kind of feature is under the option `forts`.
_USUAL: Mapping[Kind, Fort] = {
    "sandbags": "sandbags",
    "trench": "trenches",
    "bunker": "light bunker",
}
#: In inches: how far off quiet troops in trenches can be fired at, and the cost of climbing out.
_HEADS_DOWN, _CLIMB = 12, 3
#: How near a footprint is to the sandbags that it is behind, or to the bunker that it has left.
_BESIDE = 1


def bonus(battle: Battle, fort: Fort) -> int:
    """Return what a fortification adds to the armour of its troops."""
    return _BONUSES.get(fort, battle.house.heavy_bunker_bonus)


def armour_value(battle: Battle, fort: Fort) -> int:
    """Return a bunker's own armour."""
    return _VALUES.get(fort, battle.house.heavy_bunker_armour)


def bunkers(battle: Battle) -> list[str]:
    """Return the names of the bunkers that still stand."""
    return [name for name, fort in battle.forts.items() if fort.endswith("bunker")]


def _holding(battle: Battle, point: Point) -> Iterator[tuple[str, Fort]]:
    return ((n, fort) for n, fort in battle.forts.items() if not ruins.gap(battle, n, point))


def _manned(battle: Battle, unit: Unit) -> list[Fort]:
    """Troops that take no cover get nothing from these either."""
    if unit.vehicle or not sight.shelter(battle, unit):
        return []
    return [fort for _, fort in _holding(battle, unit.at)]


def _protecting(hit: Hit) -> Fort | None:
    """Return the best that a unit is in, or that the attack crosses just in front of it."""
    battle, unit, attack = hit.battle, hit.unit, hit.attack
    if hit.die == D6 or attack.arc == "bottom" or not sight.cover(battle, attack.origin, unit):
        return None
    found, line = _manned(battle, unit), shapely.linestrings([attack.origin, unit.at])
    for name, fort in battle.forts.items():
        near = fort == "sandbags" and ruins.gap(battle, name, unit.at) <= unit.radius + _BESIDE
        found += [fort] * bool(near and battle.table.feature(name).shape.intersects(line))
    return max(found, key=lambda fort: bonus(battle, fort), default=None)


def _armour(fort: Fort) -> Effect:
    return points.ARMOUR.add(
        lambda hit: bonus(hit.battle, fort),
        lambda hit: fort in hit.battle.forts.values() and _protecting(hit) == fort,
        fort,
    )


def _heads_down(shot: Shot) -> bool:
    target = shot.target
    quiet = not (target.stirred or target.fired) and shot.range > _HEADS_DOWN + SLACK
    return quiet and "trenches" in _manned(shot.battle, target)


def _steadied(trial: Trial) -> bool:
    deep = (fort not in ("foxholes", "sandbags") for fort in _manned(trial.battle, trial.unit))
    return trial.purpose == MORALE and any(deep)


def _left(journey: Journey) -> Iterator[tuple[Fort, float]]:
    """Yield each fortification that troops leave, and how far from it they end."""
    battle, path = journey.battle, journey.path
    for name, fort in () if journey.unit.vehicle or not path else _holding(battle, path[0]):
        if far := ruins.gap(battle, name, path[-1]):
            yield fort, far


def _climb_out(journey: Journey, cost: float) -> float:
    leaves = any(fort == "trenches" for fort, _ in _left(journey))
    return cost + leaves * _CLIMB * (2 if journey.pace == RUSH else 1)


def _strays(journey: Journey) -> bool:
    most = journey.unit.radius + _BESIDE + SLACK
    return journey.pace != RETIRE and any(
        f.endswith("bunker") and far > most for f, far in _left(journey)
    )


def _notes(case: Setting) -> Iterator[str]:
    yield f"Fortified: {listed(f'{name} ({fort})' for name, fort in case.battle.forts.items())}."


def muster(plan: "Scenario", battle: Battle) -> None:
    """Note the fortifications, all of which are hard cover."""
    usual = _USUAL if plan.options.forts else {}
    found = ((f.name, f.fort or (not f.wire and usual.get(f.kind))) for f in plan.table.features)
    battle.forts = {name: fort for name, fort in found if fort}
    hardened = [
        (feature, nature.model_copy(update={"cover": HARD} if feature.name in battle.forts else {}))
        for feature, nature in ruins.terrain(battle)
    ]
    ruins.relay(battle, hardened)


RULES = (
    rule(
        "Fortifications",
        *map(_armour, get_args(Fort)),
        points.CANNOT_BE_SHOT.holds(
            _heads_down, f'it is lying low in trenches, over {_HEADS_DOWN}" off'
        ),
        points.SURE_DICE.add(1, _steadied, "being dug in"),
        points.COST.change(_climb_out),
        points.CANNOT_GO.holds(
            _strays, f'must stop within {_BESIDE}" of the bunker that it leaves'
        ),
        points.NOTES.gives(_notes),
        when=lambda battle: battle.forts,
    ),
)
