"""Fire Effect, and the hits that it buys."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import cache
from itertools import product

from campaign.dice.pool import Reason
from campaign.kit import placing
from campaign.kit.battle import Blast
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.cases import Attack, Case, Shot, Trial
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.ratings import D6, Band, applying, total
from campaign.systems.fast_and_dirty.rules import damage, morale, quality, sight
from campaign.systems.fast_and_dirty.weapons import Weapon
from campaign.table.grid import Point

RANGING = "ranging"
BY_RANGE: Mapping[Band, int] = {"base": 2, "close": 0, "medium": -2, "long": -4}
#: The points of Fire Effect that a hit takes, by the grade of the target's cover.
PER_HIT = (3, 4, 5)
#: So many small arms add 1.
_ARMS_A_POINT = 3
#: What wrecking a vehicle is worth, in figures.
_A_VEHICLE = 6


@dataclass(frozen=True)
class Effect:
    """A roll for Fire Effect: so many dice, of which the best count, and its modifiers."""

    dice: int
    kept: int
    reasons: tuple[Reason, ...]
    per_hit: int
    #: The weapon that adds each further die.
    extra: tuple[str, ...] = ()

    def rating(self, faces: Sequence[int], extra: Sequence[int] = ()) -> int:
        return sum(sorted(faces, reverse=True)[: self.kept]) + sum(extra) + total(self.reasons)

    def hits(self, rating: int) -> int:
        return max(0, rating) // self.per_hit

    @property
    def spread(self) -> Mapping[int, float]:
        """The chance of each number of hits."""
        found: dict[int, float] = {}
        bonus = total(self.reasons)
        for rolled, chance in _totals(self.dice, self.kept, len(self.extra)).items():
            hits = self.hits(rolled + bonus)
            found[hits] = found.get(hits, 0) + chance
        return found


@cache
def _totals(dice: int, kept: int, extra: int) -> Mapping[int, float]:
    faces = range(1, D6 + 1)
    ways = Counter(sum(sorted(roll, reverse=True)[:kept]) for roll in product(faces, repeat=dice))
    for _ in range(extra):
        ways = sum(
            (Counter({n + face: count for n, count in ways.items()}) for face in faces), Counter()
        )
    return {rolled: count / ways.total() for rolled, count in ways.items()}


def bursts(shot: Shot) -> bool:
    """Return whether a shot is a blast. At a vehicle, a blast weapon fires as any other does."""
    return bool(shot.gun.weapon.blast) and not shot.target.vehicle


def caught(shot: Shot, at: Point) -> list[Unit]:
    """Return the troops that a shot would catch if it burst at a point."""
    blast = Blast(name=shot.gun.weapon.name, at=at, radius=shot.gun.weapon.blast)
    under = placing.under(shot.battle, blast) if bursts(shot) else []
    return [unit for unit, _ in under if not unit.vehicle]


def impact(shot: Shot, aim: Point | None) -> Point:
    """Return where a blast is aimed: at some point, if it would catch its target from there."""
    serves = aim and any(unit.id == shot.target.id for unit in caught(shot, aim))
    return aim if aim and serves else shot.target.at


def endangered(shot: Shot, aim: Point | None = None) -> list[Unit]:
    """Return the firer's own troops that a blast would catch."""
    return [unit for unit in caught(shot, impact(shot, aim)) if unit.side == shot.unit.side]


def effect(shot: Shot) -> Effect:
    """Return the roll for a shot that is not a blast."""
    gun, cover = shot.gun, sight.cover(shot.battle, shot.unit.at, shot.target)
    dice = points.FIRE_DICE(shot, 2 if gun.weapon.kind == "basic" and len(shot.unit.fit) > 1 else 1)
    weapons = [
        w
        for w in (gun.weapon, *gun.support, shot.joined)
        if w and not (w.blast and shot.target.vehicle)
    ]
    reasons = [*_armament(shot, weapons), *_firer(shot), *_target(shot, cover)]
    reasons += [*points.FIRE_EFFECT(shot), *points.INCOMING(shot)]
    extra = tuple(weapon.name for weapon in weapons for _ in range(weapon.effect_dice))
    if legend := points.ROLLS_SIX(Case(shot.battle, shot.unit)):
        return Effect(0, 0, (Reason(D6, legend), *reasons), PER_HIT[cover], extra)
    joined = shot.joined is not None
    return Effect(dice + joined, 1 + joined, tuple(reasons), PER_HIT[cover], extra)


def strike(weapon: Weapon, cover: int) -> Effect:
    """Return the roll for a unit that is caught in a blast."""
    reasons = applying((True, weapon.effect, weapon.name))
    return Effect(2, 2, tuple(reasons), PER_HIT[cover], (weapon.name,) * weapon.effect_dice)


def _armament(shot: Shot, weapons: Sequence[Weapon]) -> list[Reason]:
    gun, unit, added = shot.gun, shot.unit, Counter[str]()
    for weapon in weapons:
        added[weapon.name] += weapon.effect
    counts = not shot.target.vehicle or gun.weapon.anti_tank is not None
    served = not unit.vehicle and (shot.joined or gun.weapon.kind == "heavy")
    lost = sum(not figure.fit for figure in unit.crew)
    return applying(
        (counts, gun.arms // _ARMS_A_POINT, f"for {gun.arms} small arms"),
        *((True, bonus, name) for name, bonus in added.items()),
        (served, -lost, "crew lost"),
    )


def _firer(shot: Shot) -> list[Reason]:
    battle, unit, mount = shot.battle, shot.unit, shot.gun.mount
    marked = morale.marker(battle, unit)
    if unit.hull:
        outside = (
            mount
            and mount.mounting != "external"
            and (mount.mounting == "pintle" or unit.hull.open_topped)
        )
        nerves = applying((marked, -3 if outside else -1, "Under Fire"))
    else:
        causes = ((marked, "Under Fire"), ("wavering" in unit.moods, "falling back"))
        nerves = applying(*((applies, -3, why) for applies, why in causes))
        nerves = (nerves or applying((morale.broken(battle, unit), -3, "broken")))[:1]
    skill = applying((unit.grade > 1, unit.grade - 1, unit.quality.capitalize()))
    return [*skill, *nerves, *applying((True, BY_RANGE[shot.band], f"{shot.band} range"))]


def _target(shot: Shot, cover: int) -> list[Reason]:
    target = shot.target
    if target.vehicle:
        return []
    marker = morale.marker(shot.battle, target)
    return applying(
        (marker, -1, f"target {'Pinned' if marker == 'pinned' else 'Under Fire'}"),
        (target.bunched and len(target.fit) >= 3, 2, "target bunched up"),
        (target.quality == "rabble" and not cover, 1, "Rabble in the open"),
    )


def attack(shot: Shot) -> Attack:
    """Return what a shot hits with: its basic weapon, or at a vehicle its best anti-tank one."""
    weapon = shot.gun.weapon
    if shot.target.vehicle:
        held = (
            w for w in (weapon, *shot.gun.support, shot.joined) if w and w.anti_tank is not None
        )
        weapon = max(held, key=lambda w: w.anti_tank or 0)
    return Attack(
        shot.battle,
        shot.target,
        weapon,
        shot.unit.at,
        shot.unit,
        marks=shot.occasion != "defence",
        victim=points.VICTIM(shot, None),
    )


def likely_hits(shot: Shot) -> float:
    """Return the hits that a shot makes on its target, on average."""
    chance = 1.0
    if bursts(shot):
        needs = quality.prepared(Trial(shot.battle, shot.unit, RANGING), 1).needs
        roll, chance = (
            strike(shot.gun.weapon, sight.cover(shot.battle, shot.unit.at, shot.target)),
            damage.at_least(needs),
        )
    else:
        roll = effect(shot)
    return points.LIKELY_HITS(shot, chance * sum(hits * p for hits, p in roll.spread.items()))


def likely_harm(shot: Shot) -> float:
    """Return the figures that a shot fells on average, or the chance that it pierces a vehicle."""
    hits, each = likely_hits(shot), damage.chance(attack(shot))
    if shot.target.vehicle:
        return min(hits, 1) * (1 - math.pow(1 - each, max(hits, 1)))
    return min(hits * each, len(shot.target.fit))


def promise(shots: Iterable[Shot]) -> float:
    """Return about what some fire is worth, in figures."""
    return sum(likely_harm(shot) * (_A_VEHICLE if shot.target.vehicle else 1) for shot in shots)
