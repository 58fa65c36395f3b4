"""What a unit can fire at on the table, with which weapons, and to what effect."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, replace

from campaign.kit import placing
from campaign.kit.battle import Blast
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules import damage, shooting, sight
from campaign.systems.forge_of_war.rules.shooting import FLAME_RADIUS, POINT_BLANK, Shot
from campaign.systems.forge_of_war.rules.values import D10, Attack
from campaign.table.paths import SLACK

#: How many hits on troops a hit on a vehicle is reckoned to be worth, by its margin.
_WORTH = (0.7, 1.4, 2.0, 4.0, 8.0)
#: About how often a shell that has one die, or two, for its fall comes down on its target.
_ON_TARGET = {1: 0.85, 2: 0.4}


@dataclass(frozen=True)
class Aim:
    """A unit that is about to fire, as it will be when it does."""

    battle: Battle
    unit: Unit
    #: The inches that it has still to move in this activation.
    moving: float = 0
    #: The fire is at a moving enemy, so must be direct. See `Shot`.
    covering: int | None = None
    reacting: bool = False
    #: No one has chosen the target with care, so flame that would burn friends is held back.
    unplanned: bool = False

    def shots(self, target: Unit) -> list[Shot]:
        """Return all that it could fire at a target."""
        battle, unit = self.battle, self.unit
        if target.hidden or battle.foes(target):
            return []
        guns = unit.guns
        distance = unit.range_to(target)
        guns = [gun for gun in guns if distance <= gun.weapon.range + SLACK]
        lines = {t: sight.sees(battle, unit, target, turret=t) for t in {g.turret for g in guns}}
        snap = self.reacting or self.covering is not None
        shells = not snap and any(g.weapon.blast for g in guns) and bool(self.spotters(target))
        able = Counter(g.weapon for g in guns if (shells if g.weapon.blast else lines[g.turret]))
        if not able:
            return []
        shot = Shot(
            unit,
            target,
            next(iter(able)),
            1,
            distance,
            point_blank=unit.gap_to(target) <= POINT_BLANK + SLACK and not unit.touches(target),
            cover=sight.screen(battle, unit.at, target).cover,
            arc=damage.arc(target, unit.at),
            moved=unit.moved + self.moving,
            covering=self.covering,
            reacting=self.reacting,
        )
        shots = (replace(shot, weapon=weapon, count=count) for weapon, count in able.items())
        wary = snap or self.unplanned
        return [s for s in shots if shooting.dice_each(s) and not (wary and endangered(battle, s))]

    def split(self, first: Unit, second: Unit) -> list[Shot]:
        """Return its fire with anti-tank weapons at a vehicle, and the rest at troops."""
        both = (shot for target in (first, second) for shot in self.shots(target))
        return [shot for shot in both if shot.weapon.anti_tank == shot.target.vehicle]

    def targets(self) -> list[tuple[Unit, list[Shot]]]:
        """Return each enemy that it could fire at, and with what, the most promising first."""
        found = ((enemy, self.shots(enemy)) for enemy in self.battle.enemies(self.unit))
        return sorted((pair for pair in found if pair[1]), key=lambda pair: -promise(pair[1]))

    def spotters(self, target: Unit) -> list[Unit]:
        """Return who could direct its shells at a target, the best first. That may be itself."""
        battle, unit = self.battle, self.unit
        friends = [u for u in battle.force(unit.side) if u.id != unit.id and not u.hidden]
        able = (u for u in (*friends, unit) if not battle.foes(u) and sight.sees(battle, u, target))
        return sorted(able, key=lambda spotter: -spotter.profile.sv)


def scorched(battle: Battle, shot: Shot) -> list[tuple[Unit, bool]]:
    """Return the troops that flame catches, and whether it covers the centre of each."""
    flame = Blast(name=shot.weapon.name, at=shot.target.at, radius=FLAME_RADIUS)
    caught = placing.under(battle, flame)
    return [(u, centred) for u, centred in caught if not u.vehicle and u.id != shot.firer.id]


def endangered(battle: Battle, shot: Shot) -> list[Unit]:
    """Return the firer's friends that a shot would burn."""
    caught = scorched(battle, shot) if shot.weapon.flame else ()
    return [unit for unit, _ in caught if unit.side == shot.firer.side]


def worth(attack: Attack, target: Unit) -> float:
    """Return the hits that an attack can expect, weighted by their damage if on a vehicle."""
    total = attack.needs.total
    if not target.vehicle or total <= 0:
        return attack.dice * attack.chance * (_WORTH[0] if target.vehicle else 1)
    margins = (min(total - face, len(_WORTH) - 1) for face in range(1, min(total, D10) + 1))
    return attack.dice * sum(_WORTH[margin] for margin in margins) / D10


def promise(shots: Iterable[Shot]) -> float:
    """Return about how much harm some fire would do."""
    return sum(_promise(shot) for shot in shots)


def _promise(shot: Shot) -> float:
    if shot.weapon.blast:
        lands = _ON_TARGET[shooting.deviation_dice(shot.weapon, shot.range)]
        burst = shooting.burst(replace(shot, arc="top"), centred=True)
        return shot.count * lands * worth(burst, shot.target)
    if shot.weapon.flame and not shot.target.vehicle:
        return shooting.burnt(shot, centred=True)
    return worth(shooting.attack(shot), shot.target) + shooting.sniped(shot)
