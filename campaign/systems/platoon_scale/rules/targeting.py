"""Bringing a unit's weapons to bear, and weighing its targets."""

from dataclasses import dataclass
from typing import Literal

from campaign.systems.platoon_scale.battle import Battle
from campaign.systems.platoon_scale.forces import Unit
from campaign.systems.platoon_scale.orders import Gun, Shot
from campaign.systems.platoon_scale.rules import shooting
from campaign.table import grid

#: A vehicle turns its turrets; or its hull, as little as will do or to face its target.
Swing = Literal["turret", "hull", "face"]

#: Damage to a vehicle is reckoned as so many soldiers.
_HULL_WORTH = 3


@dataclass(frozen=True)
class Laid:
    """A unit that has made its free turn toward a target."""

    unit: Unit
    swing: Swing

    def bearing_on(self, target: Unit) -> list[Gun]:
        unit, traverse = self.unit, self.swing == "turret"
        return [
            g for g in shooting.guns(unit) if shooting.reaches(unit, g, target, traverse=traverse)
        ]


@dataclass(frozen=True)
class Prospect:
    """All that a unit can fire at one enemy, and the harm that it would do on average."""

    target: Unit
    laid: Laid
    shot: Shot
    harm: float
    #: The target is fighting friends of the firer.
    risky: bool

    @property
    def worth(self) -> float:
        worth = (
            self.harm * _HULL_WORTH if self.target.vehicle else min(self.harm, self.target.alive)
        )
        return 0 if self.risky else worth * (0.3 if self.target.broken else 1)


def can_pivot(unit: Unit) -> bool:
    """Return whether a vehicle may turn its hull to fire. It needs a weapon that is fixed there."""
    fixed = unit.hull is not None and None in unit.hull.turrets
    return unit.armored and fixed and not (unit.immobilized or unit.stuck)


def lays(unit: Unit, target: Unit) -> list[Laid]:
    """Return the turns that bring a weapon to bear: the most weapons first, then the least turn."""
    found = [Laid(unit, "turret")]
    if can_pivot(unit):
        arcs: dict[Swing, float] = {"hull": shooting.ARC, "face": 0}
        for swing, arc in arcs.items():
            if turn := shooting.least_turn(unit.facing, unit, target, arc):
                found.append(
                    Laid(unit.model_copy(update={"facing": (unit.facing + turn) % 360}), swing)
                )
    found = [laid for laid in found if laid.bearing_on(target)]
    return sorted(found, key=lambda laid: -len(laid.bearing_on(target)))


def weigh(battle: Battle, laid: Laid, target: Unit, shot: Shot) -> Prospect:
    """Return what a shot is likely to do."""
    plain = shooting.hit_from(battle, laid.unit.at, target)
    harm = shooting.expected(laid.unit, target, shot, plain)
    return Prospect(target, laid, shot, harm, bool(battle.foes(target)))


def prospect(
    battle: Battle, unit: Unit, target: Unit, *, overwatch: bool = False
) -> Prospect | None:
    """Return a unit's fullest shot at an enemy that it can see, if it has one."""
    for laid in lays(unit, target):
        shot = shooting.aim(battle, unit, target, laid.bearing_on(target))
        return weigh(battle, laid, target, shot.model_copy(update={"overwatch": overwatch}))
    return None


def prospects(battle: Battle, unit: Unit) -> list[Prospect]:
    """Return a unit's shot at each enemy that it can fire on, the best first."""
    found = (prospect(battle, unit, enemy) for enemy in shooting.in_sight(battle, unit))
    return sorted(filter(None, found), key=lambda p: (-round(p.worth, 6), unit.gap_to(p.target)))


def turrets(battle: Battle, laid: Laid, shots: list[Shot]) -> tuple[float | None, ...]:
    """Return how a vehicle's turrets point once each has turned as little as its shot needs."""
    unit = laid.unit
    turned = list(unit.hull.turrets) if unit.hull else []
    for shot in shots if unit.armored and laid.swing == "turret" else ():
        for _, slot in shot.guns:
            if (now := turned[slot]) is not None:
                turned[slot] = _swung(unit, now, battle.unit(shot.target))
    return tuple(turned)


def turns_to_come_round(battle: Battle, unit: Unit) -> dict[Swing, Unit]:
    """Return a vehicle after each free turn toward the nearest enemy that is behind its arcs."""
    if not (unit.hull and unit.armored):
        return {}
    reach = max((weapon.range for weapon in unit.figures[0].weapons), default=-1)
    near = (enemy for enemy in shooting.in_sight(battle, unit) if unit.gap_to(enemy) <= reach)
    enemy = min((e for e in near if not lays(unit, e)), key=unit.range_to, default=None)
    if enemy is None:
        return {}
    found: dict[Swing, Unit] = {}
    if can_pivot(unit):
        facing = (unit.facing + shooting.least_turn(unit.facing, unit, enemy, 0)) % 360
        found["face"] = unit.model_copy(update={"facing": facing})
    if any(now is not None for now in unit.hull.turrets):
        swung = tuple(
            None if now is None else _swung(unit, now, enemy) for now in unit.hull.turrets
        )
        found["turret"] = unit.model_copy(
            update={"hull": unit.hull.model_copy(update={"turrets": swung})}
        )
    return found


def _swung(unit: Unit, turret: float, target: Unit) -> float:
    return round(grid.turn(0, turret + shooting.least_turn(unit.facing + turret, unit, target)), 1)
