"""What a unit may fire at, with what, and at what range."""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import replace
from functools import cached_property

from campaign.kit.actions import first_of
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Aiming, Case, Gun, Meeting, Occasion, Shot
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.ratings import BANDS, BASE_RANGES, Band, total
from campaign.systems.fast_and_dirty.rules import guns, morale, shooting, sight
from campaign.systems.fast_and_dirty.rules.movement import RETIRE, RUSH, SCOOT
from campaign.systems.fast_and_dirty.weapons import Weapon

#: In place of a gun's target, it keeps that gun silent.
SILENT = "hold"
#: A strafing aircraft's target is within so many degrees of its line.
_AHEAD = 22.5


def band(base: float, multiplier: float, inches: float) -> Band | None:
    """Return the band that a range is in. Each includes its upper limit."""
    close = base * multiplier
    limits = (min(base, close), close, 2 * close, 3 * close)
    return next((b for b, far in zip(BANDS, limits, strict=True) if round(inches, 1) <= far), None)


def cannot_fire(battle: Battle, unit: Unit, occasion: Occasion = "order") -> str:
    """Return why a unit can fire at nothing, if it cannot."""
    hurried = unit.pace in ((RETIRE, SCOOT) if unit.vehicle else (RUSH,)) and occasion != "defence"
    why = first_of(
        (unit.disabled, "is out of action"),
        (morale.marker(battle, unit) == "pinned", "is Pinned"),
        (hurried, "has moved too fast to fire"),
    ) or points.CANNOT_FIRE(Case(battle, unit))
    if why or guns.guns(battle, unit):
        return why
    armed = any(figure.weapon and unit.carries(figure) == "basic" for figure in unit.fit)
    return first_of(
        (unit.team, "cannot move and fire"),
        (armed, "has no one free to fire"),
        (True, "has nothing to fire"),
    )


class Aim:
    """The fire that is open to one unit, from where it is."""

    def __init__(self, battle: Battle, unit: Unit, occasion: Occasion = "order") -> None:
        self.battle, self.unit, self.occasion = battle, unit, occasion
        self.guns = [] if cannot_fire(battle, unit, occasion) else guns.guns(battle, unit)
        self._shots: dict[str, list[Shot]] = {}

    @cached_property
    def allowed(self) -> list[Unit]:
        """The enemies in sight that fire priority lets it choose among, the nearest first."""
        battle, unit = self.battle, self.unit
        seen = [enemy for enemy in sight.enemies_in_sight(battle, unit) if enemy.alive]
        seen = [enemy for enemy in seen if not points.SPARES(Meeting(battle, unit, enemy))]
        if self.occasion in ("defence", "opportunity") or points.PICKS_FREELY(Case(battle, unit)):
            return seen
        rattled = not unit.vehicle and bool(morale.marker(battle, unit))
        nearest = max(1, 1 + unit.grade - rattled)
        return [e for n, e in enumerate(seen) if n < nearest or points.OBVIOUS(Case(battle, e))]

    @cached_property
    def targets(self) -> list[Unit]:
        """The enemies that it can fire at, the most promising first."""
        found = [enemy for enemy in self.allowed if self.shots(enemy)] if self.guns else []
        return (
            sorted(found, key=lambda enemy: -shooting.promise(self.volley(enemy)))
            if found[1:]
            else found
        )

    def shots(self, target: Unit) -> list[Shot]:
        """Return the shot of each gun that bears on a target, the best first, sight aside."""
        if target.id not in self._shots:
            masked = sight.in_the_way(self.battle, self.unit, target)
            found = [] if masked else [s for gun in self.guns if (s := self._shot(gun, target))]
            best = sorted(found, key=lambda shot: -shooting.promise([shot])) if found[1:] else found
            self._shots[target.id] = [shot for shot in best if self.controls([shot])]
        return self._shots[target.id]

    def volley(self, target: Unit) -> list[Shot]:
        """Return all that it can fire at one target."""
        return self._within_control(self.shots(target))

    def allot(
        self,
        target: Unit,
        orders: Mapping[str, str],
        withheld: Callable[[Shot], object] = lambda shot: False,
    ) -> list[Shot]:
        """Return its fire at a target. Guns may have orders, and any left over find their own."""
        others = [enemy for enemy in self.targets if enemy.id != target.id]
        wide = self.occasion in ("order", "parting")
        shots = (shot for enemy in (target, *others * wide) for shot in self.shots(enemy))
        every = [shot for shot in shots if not withheld(shot)]
        ordered = [shot for shot in every if orders.get(shot.gun.key) == shot.target.id]
        free = [shot for shot in every if orders.get(shot.gun.key) != SILENT]
        return self._within_control([*ordered, *free])

    def controls(self, shots: Sequence[Shot]) -> bool:
        """Return whether its fire control allows some shots together."""
        fast = any(self._too_fast(shot.target) for shot in shots)
        return guns.controls(self.battle, self.unit, [s.gun.weapon for s in shots], fast=fast)

    def objection(self, target: Unit) -> str:
        """Return why it cannot fire at an enemy."""
        battle, unit = self.battle, self.unit
        friend = sight.in_the_way(battle, unit, target)
        bare = (
            Shot(
                battle,
                gun.by or unit,
                target,
                gun,
                self._band(gun, target) or "long",
                self.occasion,
            )
            for gun in self.guns
        )
        barred = next(filter(None, map(_barred, bare)), "")
        armed = any(w.anti_tank is not None for g in self.guns for w in (g.weapon, *g.support))
        return first_of(
            (not sight.sees(battle, unit, target), "it is out of sight"),
            (spared := points.SPARES(Meeting(battle, unit, target)), spared),
            (all(e.id != target.id for e in self.allowed), "nearer enemies have priority"),
            (friend, f"{friend and friend.label} is in the way"),
            (target.vehicle and not armed, "it has no anti-tank weapon"),
            (barred, barred),
            (self._too_fast(target), "it is moving too fast for any weapon that bears"),
            (True, "no weapon that it may fire has the range and the arc"),
        )

    def _within_control(self, shots: Sequence[Shot]) -> list[Shot]:
        """A squad and its team that have the same target fire as one."""
        chosen: dict[str, Shot] = {}
        for shot in shots:
            if shot.gun.key not in chosen and self.controls([*chosen.values(), shot]):
                chosen[shot.gun.key] = shot
        squad, team = chosen.get(guns.SQUAD), chosen.get(guns.HEAVY)
        if squad and team and squad.target is team.target and not shooting.bursts(team):
            worse = max(squad.band, team.band, key=BANDS.index)
            chosen[guns.SQUAD] = replace(
                squad, band=worse, joined=chosen.pop(guns.HEAVY).gun.weapon
            )
        return list(chosen.values())

    def _too_fast(self, target: Unit) -> bool:
        unit = self.unit
        if not unit.hull or unit.pace != RUSH or points.STEADY(Case(self.battle, unit)):
            return False
        strafing = unit.hull.mobility == "fly" and "swerving" not in unit.moods
        return not (strafing and sight.off_bearing(unit, target.at) <= _AHEAD)

    def _shot(self, gun: Gun, target: Unit) -> Shot | None:
        mount, within = gun.mount, self._band(gun, target)
        if not within or (
            mount and sight.off_bearing(self.unit, target.at, mount.bearing) > mount.arc / 2
        ):
            return None
        support = tuple(weapon for weapon in gun.support if self._reaches(gun, weapon, target))
        gun = gun._replace(support=support)
        if target.vehicle:
            piercing = tuple(weapon for weapon in support if weapon.anti_tank is not None)
            gun = gun._replace(support=piercing)
            if not piercing and gun.weapon.anti_tank is None:
                return None
        shot = Shot(self.battle, gun.by or self.unit, target, gun, within, self.occasion)
        unmanned = gun.weapon.kind == "basic" and not (gun.arms or gun.support)
        return None if unmanned or _barred(shot) else shot

    def _band(self, gun: Gun, target: Unit, weapon: Weapon | None = None) -> Band | None:
        firer = gun.by or self.unit
        multiplier = points.MULTIPLIER(
            Aiming(self.battle, firer, target, weapon or gun.weapon), gun.weapon.range
        )
        found = band(BASE_RANGES[firer.quality], multiplier, firer.range_to(target))
        if found is None:
            return None
        farther = BANDS.index(found) + total(points.FARTHER(Case(self.battle, target)))
        return BANDS[farther] if farther < len(BANDS) else None

    def _reaches(self, gun: Gun, weapon: Weapon, target: Unit) -> bool:
        within = self._band(gun, target, weapon)
        return within is not None and BANDS.index(within) <= BANDS.index(weapon.reach)


def _barred(shot: Shot) -> str:
    return points.CANNOT_SHOOT(shot) or points.CANNOT_BE_SHOT(shot)
