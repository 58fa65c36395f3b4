"""What a melee can be expected to come to."""

from functools import cache
from typing import NamedTuple

import numpy as np

from campaign.dice import matching
from campaign.dice.pool import Pool
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import fire, gunnery
from campaign.systems.tomorrows_war.rules.assault import melee_pools
from campaign.systems.tomorrows_war.rules.checks import TARGET, chance_to_pass, quality
from campaign.systems.tomorrows_war.rules.fire import CAP
from campaign.systems.tomorrows_war.rules.shot import Shot


class Melee(NamedTuple):
    """How a charge is expected to end, for the charger."""

    wins: float
    #: The figures that it loses, and that the defender does.
    losses: float
    kills: float


class _Brawler(NamedTuple):
    die: int
    #: The dice that it has besides one for each figure.
    weapons: int
    armour: int


def melee(charger: Unit, defender: Unit, *, steady: bool | None = None) -> Melee:
    """Return the odds of a charge, with the defensive fire of a defender that keeps its head."""
    ours, theirs = len(charger.fighters), len(defender.fighters)
    sides = _brawler(charger, defender), _brawler(defender, charger)
    fires = chance_to_pass(quality(defender)) if steady is None else float(steady)
    coming = charger.imagined(charger.at, moved=True, charging=True)
    shot = Shot(defender, coming, defender.fighters, 0, defensive=True)
    attack = next((pool for _, pool in gunnery.rated(shot)), Pool(quality(defender), ()))
    volley = matching.odds(attack.sides, fire.defense(shot, attack.size).sides, TARGET)
    ends = np.zeros(3)
    for lost, chance in ((0, 1 - fires), *((n, fires * p) for n, p in enumerate(volley))):
        ends += chance * np.array(_fight(*sides, max(0, ours - lost), theirs))
    return Melee(float(ends[0]), ours - float(ends[1]), theirs - float(ends[2]))


def _brawler(unit: Unit, enemy: Unit) -> _Brawler:
    weapons = melee_pools(unit, enemy)[0].size - min(CAP, len(unit.fighters))
    return _Brawler(quality(unit), weapons, _armour(Shot(enemy, unit, (), 0)))


def _armour(shot: Shot) -> int:
    return sum(reason.dice for reason in fire.protection(shot))


@cache
def _fight(first: _Brawler, second: _Brawler, ours: int, theirs: int) -> tuple[float, float, float]:
    """Return the chance that the first to strike wins, and the survivors expected of each."""
    if not (ours and theirs):
        return float(ours > 0), ours, theirs
    blow, answer = _blow(first, second, ours, theirs), _blow(second, first, theirs, ours)
    ends = np.zeros(3)
    for dealt, chance in enumerate(blow[1:], 1):
        loses, they, we = _fight(second, first, max(0, theirs - dealt), ours)
        ends += chance * np.array([1 - loses, we, they])
    for taken, chance in enumerate(answer[1:], 1):
        ends += blow[0] * chance * np.array(_fight(first, second, max(0, ours - taken), theirs))
    wins, we, they = ends / (1 - blow[0] * answer[0])  # When both miss, they begin again.
    return wins, we, they


def _blow(striker: _Brawler, struck: _Brawler, strikers: int, targets: int) -> tuple[float, ...]:
    attack = max(1, min(CAP, strikers + striker.weapons))
    defence = min(CAP, min(attack, targets) + struck.armour)
    return matching.odds((striker.die,) * attack, (struck.die,) * defence, TARGET)
