"""What fire of any kind can be expected to do, to figures or to a hull, counted in hits."""

import math
from collections.abc import Iterator
from dataclasses import replace
from functools import cache, lru_cache

import numpy as np

from campaign.dice import matching
from campaign.dice.pool import Pool
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.ground import COVER_GRADES
from campaign.systems.tomorrows_war.rules import aiming, armour, cover, damage, fire, gunnery
from campaign.systems.tomorrows_war.rules.checks import TARGET, chance_to_pass
from campaign.systems.tomorrows_war.rules.cover import Shelter
from campaign.systems.tomorrows_war.rules.damage import Column
from campaign.systems.tomorrows_war.rules.fire import CAP
from campaign.systems.tomorrows_war.rules.shot import MIST_RANGE, Shot, optimum_range, reach
from campaign.systems.tomorrows_war.support import Blast
from campaign.systems.tomorrows_war.tactics import weights
from campaign.systems.tomorrows_war.tactics.outlook import Counts
from campaign.systems.tomorrows_war.this_turn import ThisTurn
from campaign.table import grid
from campaign.table.survey import Flags, Floats

#: The faces of a hull, as `faces` counts them.
FRONT, SIDE, REAR = range(3)
_GRADES = len(COVER_GRADES)
_BESIDE_THE_POINT = {"position", "post", "facing", "standing", "spotted_by"}
#: What weapons are tried at, to see whether they can do anything at all.
_TYPICAL_RANGE = 7.0


def rested(unit: Unit) -> Unit:
    """Return a unit as it will begin the next turn."""
    lasting = tuple(mark for mark in unit.marks if marks.MARKS[mark].lasts != "turn")
    return unit.model_copy(update={"turn": ThisTurn(), "prone": False, "marks": lasting})


def bearings(starts: Floats, ends: Floats) -> Floats:
    """Return the bearing of each of some lines."""
    east, south = (ends - starts).T
    return np.asarray(np.degrees(np.arctan2(east, -south)))


def faces(facing: Floats | float, toward: Floats) -> Counts:
    """Return which face a hull shows on each of some bearings."""
    return np.asarray(np.abs((toward - facing + 180) % 360 - 180) / 90).round().astype(int)


def hits(shot: Shot) -> float:
    """Return the hits expected of a shot."""
    total = 0.0
    for part, attack in gunnery.rated(shot):
        defence = gunnery.defense(part, attack.size)
        total += _strikes(part, attack, attack.size, defence.size, defence.die)
    return min(total, _most(shot.target))


def hits_over(
    firer: Unit,
    target: Unit,
    ranges: Floats,
    grades: Counts,
    exposed: Flags | bool,
    shown: Counts | int = FRONT,
) -> Floats:
    """Return the hits expected of many shots, which differ in range, shelter and the face shown."""
    if aiming.silenced(firer):
        return np.zeros(len(ranges))
    pairing = _pairing(
        *(unit.model_dump_json(exclude=_BESIDE_THE_POINT) for unit in (firer, target))
    )
    kinds = ((np.searchsorted(pairing.limits, ranges) * 3 + shown) * 2 + exposed) * _GRADES + grades
    means = np.bincount(kinds).astype(float)
    for kind in np.nonzero(means)[0].tolist():
        means[kind] = pairing.hits(kind)
    return np.asarray(means[kinds] * ((ranges <= MIST_RANGE) | (not marks.has(firer, "mist"))))


def can_harm(firer: Unit, target: Unit) -> bool:
    """Return whether a unit has anything to fire that would tell on another, from fairly near."""
    firer, target = _squared_up(rested(firer), target)
    return bool(gunnery.dice(Shot(firer, target, firer.fighters, _TYPICAL_RANGE)))


def is_armed(unit: Unit) -> bool:
    """Return whether a unit has anything to fire."""
    if unit.hull:
        return bool(unit.hull.weapons)
    return not marks.has(unit, "no-firearms") or any(figure.weapon for figure in unit.fighters)


def on_a_hull(target: Unit, attack: Pool, defence: Pool, column: Column) -> float:
    """Return the hits that an attack on armour is as good as."""
    table = damage.table_of(armour.hull_of(target))
    return _wrecks(attack.size, attack.die, max(1, defence.size), defence.die, table, column, 0)


def blast(burst: Blast, target: Unit, grade: int) -> float:
    """Return the hits expected of an explosion, on a unit in some grade of cover."""
    if target.hull and target.vehicle:
        dice = burst.ap if target.hull.size == "soft" else burst.at
        plate = armour.plating(target, "left")
        return on_a_hull(target, Pool.of(burst.die, dice, ""), plate, burst.gun)
    worn = sum(reason.dice for reason in fire.body_armour(target))
    defence = fire.basic_defense(target, burst.ap).plus(worn + grade + 1, "").capped(CAP)
    return _fells(burst.ap, burst.die, defence.size, defence.die, len(target.fighters))


class _Pairing:
    """One unit's fire at another, each kind of shot being rated when it is first wanted."""

    def __init__(self, firer: str, target: str) -> None:
        self._firer, self._target = _squared_up(*map(Unit.model_validate_json, (firer, target)))
        self.limits = _limits(self._firer, self._target)
        self._attacks: dict[int, list[_Attack]] = {}
        self._hits: dict[int, float] = {}

    def hits(self, kind: int) -> float:
        """Return the hits for one number, made of a band of range, a face and a shelter."""
        if kind not in self._hits:
            rest, grade = divmod(kind, _GRADES)
            rest, exposed = divmod(rest, 2)
            band, face = divmod(rest, 3)
            hits = sum(a.hits(face, Shelter(grade, bool(exposed))) for a in self._in(band))
            self._hits[kind] = min(hits, _most(self._target))
        return self._hits[kind]

    def _in(self, band: int) -> list["_Attack"]:
        if band not in self._attacks:
            inches = (*self.limits, self.limits[-1] + 1)[band]
            shot = Shot(self._firer, self._target, self._firer.fighters, inches)
            self._attacks[band] = [_Attack(part, pool) for part, pool in gunnery.rated(shot)]
        return self._attacks[band]


#: It is given all that it knows of two units as text, and so cannot go stale.
_pairing = lru_cache(maxsize=384)(_Pairing)


class _Attack:
    """One attack, rated against a target that is neither in cover nor Exposed."""

    def __init__(self, part: Shot, pool: Pool) -> None:
        self._part, self._pool = part, pool
        self._defences: dict[int, Pool] = {}

    def hits(self, face: int, shelter: Shelter) -> float:
        part, pool = self._part, self._pool
        if part.at_hull:
            defence = self._defence(face)
            dice = defence.size + bool(shelter.grade) * (2 - shelter.exposed)
            return _strikes(part, pool, pool.size, dice, defence.die)
        attack, target = min(CAP, pool.size + shelter.exposed), part.target
        defence, figures = self._defence(FRONT), len(target.fighters) + len(target.supporters)
        dice = defence.size + min(figures, attack) - min(figures, pool.size)
        dice += max(0, shelter.grade - part.shelter.grade)
        dice -= cover.in_cover(target, exposed=False) > cover.in_cover(
            target, exposed=shelter.exposed
        )
        return _strikes(part, pool, attack, max(1, min(CAP, dice)), defence.die)

    def _defence(self, face: int) -> Pool:
        if face not in self._defences:
            part = self._part
            if face:
                part = replace(part, target=part.target.model_copy(update={"facing": 90 * face}))
            self._defences[face] = gunnery.defense(part, self._pool.size)
        return self._defences[face]


def _squared_up(firer: Unit, target: Unit) -> tuple[Unit, Unit]:
    """Return two units face to face, so that neither's place tells on the dice."""
    return (
        firer.model_copy(update={"position": grid.heading((0, 0), 0, 1), "facing": 180}),
        target.model_copy(update={"position": (0, 0), "facing": 0}),
    )


def _limits(firer: Unit, target: Unit) -> list[float]:
    """Return the ranges beyond which a unit's dice may change, in order."""

    def each() -> Iterator[float]:
        optimum = optimum_range(firer) or firer.quality
        yield from (optimum, 2 * optimum)
        for weapon in firer.hull.weapons if firer.hull else (f.weapon for f in firer.fighters):
            yield from reach(weapon, firer, target) if weapon else ()

    return sorted({limit for limit in each() if 0 < limit < math.inf})


def _most(target: Unit) -> float:
    return weights.HULL if target.vehicle else len(target.fighters) + len(target.supporters)


def _strikes(part: Shot, pool: Pool, attack: int, defence: int, their_die: int) -> float:
    target = part.target
    if not part.at_hull:
        figures = len(target.fighters) + len(target.supporters)
        return _fells(attack, pool.die, defence, their_die, figures)
    table, bonus = damage.table_of(armour.hull_of(target)), damage.modifiers(part)
    column, modifier = damage.column_of(part), sum(reason.dice for reason in bonus)
    worth = _wrecks(attack, pool.die, defence, their_die, table, column, modifier)
    if part.weapon and part.weapon.launched and (level := marks.total(target, "point-defence")):
        worth *= 1 - chance_to_pass(4 + 2 * level)
    return worth


@cache
def _fells(attack: int, die: int, defence: int, their_die: int, figures: int) -> float:
    chances = matching.odds((die,) * attack, (their_die,) * defence, TARGET)
    return math.fsum(min(count, figures) * chance for count, chance in enumerate(chances))


@cache
def _wrecks(
    attack: int, die: int, defence: int, their_die: int, table: str, column: Column, modifier: int
) -> float:
    total = 0.0
    for count, chance in enumerate(matching.odds((die,) * attack, (their_die,) * defence, TARGET)):
        rolls = range(1, damage.damage_die(count) + 1) if count else ()
        for result in (damage.result(table, column, roll + modifier) for roll in rolls):
            share = weights.CRIPPLED.get(result.mark, weights.DENTED) * (not result.harmless)
            total += chance / len(rolls) * (1 if result.ruin else share)
    return weights.HULL * total
