"""Close assault: who can be reached, who wins, and how many dice each side kills with."""

from collections.abc import Iterator
from dataclasses import dataclass

from campaign.dice.pool import Reason
from campaign.kit.actions import first_of
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Meeting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.ratings import D6, applying, total
from campaign.systems.fast_and_dirty.rules import sight
from campaign.systems.fast_and_dirty.rules.movement import Stride
from campaign.systems.fast_and_dirty.weapons import Weapon
from campaign.table.paths import Path

NERVE = "nerve"
#: What a kill die needs, for the side that wins, draws, loses and is overrun.
WON, DREW, LOST, OVERRUN = 3, 4, 5, 6


@dataclass(frozen=True)
class Score:
    """One side's roll: the best of so many dice, and what is added to it."""

    dice: int
    reasons: tuple[Reason, ...]

    @property
    def mean(self) -> float:
        return (0, 3.5, 4.5)[self.dice] + total(self.reasons)


def fighters(battle: Battle, unit: Unit, enemy: Unit) -> int:
    """Return how many of a unit's figures get into the fight."""
    return points.OPPONENTS(Case(battle, enemy), len(unit.fit))


def score(battle: Battle, unit: Unit, enemy: Unit, *, charging: bool) -> Score:
    """Return a unit's roll in an assault."""
    more = fighters(battle, unit, enemy) - fighters(battle, enemy, unit)
    held = (unit.weapons[figure.weapon] for figure in unit.fit if figure.weapon)
    best = max(held, key=lambda weapon: weapon.assault, default=None)
    reasons = applying(
        (charging, 1, "charging"),
        (unit.armour > enemy.armour, 1, "better armour"),
        (more > 0, more, "numbers"),
        (unit.grade > enemy.grade, 2 * (unit.grade - enemy.grade), "Quality"),
        (best, best.assault if best else 0, best.name if best else ""),
    )
    reasons += points.ASSAULT(Meeting(battle, unit, enemy))
    if legend := points.ROLLS_SIX(Case(battle, unit)):
        return Score(0, (Reason(D6, legend), *reasons))
    return Score(2 if len(unit.fit) > 1 else 1, tuple(reasons))


def favoured(battle: Battle, unit: Unit, enemy: Unit) -> bool:
    """Return whether a unit is more likely than not to win if it charges some troops."""
    ours, theirs = (
        score(battle, unit, enemy, charging=True),
        score(battle, enemy, unit, charging=False),
    )
    return not enemy.vehicle and ours.mean > theirs.mean


def overruns(winner: int, loser: int) -> bool:
    """Return whether one total wipes out the side that rolled another."""
    return winner > loser and winner >= 2 * loser


def kill_dice(battle: Battle, unit: Unit, enemy: Unit) -> list[Reason]:
    """Return a unit's kill dice. Those kept out of the fight take their share with them."""
    engaged, fit = fighters(battle, unit, enemy), len(unit.fit)
    extra = [
        Reason(-(-r.dice * engaged // fit), r.why) for r in points.KILL_DICE(Case(battle, unit))
    ]
    return [Reason(engaged, "fighting"), *extra]


def charges_carried(battle: Battle, unit: Unit) -> list[Weapon]:
    """Return the best anti-tank weapon of each figure that has one to use by hand."""
    grenade = Weapon(name="anti-tank grenade", anti_tank=battle.house.grenade_anti_tank)
    issued = [grenade] * bool(unit.anti_tank_grenades or points.CARRIES_CHARGES(Case(battle, unit)))
    found = []
    for figure in unit.fit:
        own = [unit.weapons[figure.weapon]] if figure.weapon else []
        usable = [w for w in (*own, *issued) if w.anti_tank is not None and w.kind != "heavy"]
        found += sorted(usable, key=lambda weapon: weapon.anti_tank or 0)[-1:]
    return found


def objection(battle: Battle, unit: Unit, enemy: Unit) -> str:
    """Return why a unit cannot assault an enemy, however near, if it cannot."""
    return first_of(
        (not enemy.fit, "no one there is standing"),
        (sight.airborne(battle, enemy) and not sight.airborne(battle, unit), "it is airborne"),
        (enemy.vehicle and not charges_carried(battle, unit), "nothing carried can harm it"),
    ) or points.CANNOT_ASSAULT(Meeting(battle, unit, enemy))


def in_reach(stride: Stride) -> Iterator[tuple[Unit, Path]]:
    """Yield each enemy that a move could assault, the nearest first, and the way there."""
    battle, unit = stride.battle, stride.unit
    for enemy in battle.known_enemies(unit):
        near = unit.gap_to(enemy) <= stride.limit and not objection(battle, unit, enemy)
        if near and (way := stride.to_contact(enemy)):
            yield enemy, way
