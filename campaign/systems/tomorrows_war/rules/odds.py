"""The exact chances of a shot, allowing for the checks that come before its dice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from campaign.dice import matching
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import cover, fire, morale
from campaign.systems.tomorrows_war.rules.checks import TARGET, chance_to_pass, quality
from campaign.systems.tomorrows_war.rules.fire import Shot


def hit_chances(battle: Battle, shot: Shot) -> list[float]:
    """Return the chance of no hits, of one, of two and so on."""
    attack = fire.firepower(shot)
    total = np.zeros(attack.size + 1)
    for chance, target in _postures(battle, shot):
        defence = fire.defense(replace(shot, target=target), attack.size)
        total += chance * np.array(matching.odds(attack.sides, defence.sides, TARGET))
    return [float(chance) for chance in total]


def chance_of_a_hit(battle: Battle, shot: Shot) -> float:
    """Return the chance of at least one hit."""
    return 1 - hit_chances(battle, shot)[0]


def average(chances: Sequence[float]) -> float:
    """Return the expected count, given the chance of each."""
    return sum(count * chance for count, chance in enumerate(chances))


def _postures(battle: Battle, shot: Shot) -> Iterator[tuple[float, Unit]]:
    """Yield each state that the target may be in when the dice fall, with its chance."""
    target = shot.target
    nerves = [(1.0, target)]
    if morale.before_the_dice(shot) and not target.heads_down:
        stands = _chance_to_stand(morale.morale_pool(battle, target).sides)
        nerves = [(stands, target), (1 - stands, target.imagined(target.at, pinned=True))]
    for chance, unit in nerves:
        tries = cover.may_try_cover(unit, exposed=shot.shelter.exposed)
        ducks = chance_to_pass(quality(unit)) if tries else 0
        yield chance * (1 - ducks), unit
        if ducks:
            yield chance * ducks, unit.model_copy(update={"prone": True})


def _chance_to_stand(dice: Sequence[int]) -> float:
    successes = np.ones(1)
    for passes in map(chance_to_pass, dice):
        successes = np.convolve(successes, [1 - passes, passes])
    return float(successes[len(dice) // 2 + 1 :].sum())
