"""The exact chances of a shot, allowing for the checks that come before its dice."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import zip_longest

import numpy as np

from campaign.dice import matching
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import armour, cover, fire, gunnery, morale, structures
from campaign.systems.tomorrows_war.rules.checks import (
    TARGET,
    chance_to_beat,
    chance_to_pass,
    quality,
)
from campaign.systems.tomorrows_war.rules.shot import Shot


def hit_chances(battle: Battle, shot: Shot) -> list[float]:
    """Return the chance of no hits, of one, of two and so on. Each attack is taken by itself."""
    total = np.ones(1)
    for part in gunnery.parts(shot):
        ways = structures.outcomes(battle, part)
        each = [chance * np.array(_attack_chances(battle, way)) for chance, way in ways]
        total = np.convolve(total, [sum(same) for same in zip_longest(*each, fillvalue=0.0)])
    if marks.has(shot.target, "elusive"):
        found = chance_to_beat(quality(shot.firer), quality(shot.target))
        total = total * found
        total[0] += 1 - found
    return [float(chance) for chance in total]


def _attack_chances(battle: Battle, shot: Shot) -> Sequence[float]:
    attack = gunnery.firepower(shot)
    if shot.at_hull:
        return matching.odds(attack.sides, armour.defense(shot).sides, TARGET)
    total = np.zeros(attack.size + 1)
    for chance, target in _postures(battle, shot):
        if target.fighters and attack.size:
            defence = fire.defense(replace(shot, target=target), attack.size)
            total += chance * np.array(matching.odds(attack.sides, defence.sides, TARGET))
        else:
            total[0] += chance
    return [float(chance) for chance in total]


def chance_of_a_hit(battle: Battle, shot: Shot) -> float:
    """Return the chance of at least one hit."""
    return 1 - hit_chances(battle, shot)[0]


def average(chances: Sequence[float]) -> float:
    """Return the expected count, given the chance of each."""
    return sum(count * chance for count, chance in enumerate(chances))


def _postures(battle: Battle, shot: Shot) -> Iterator[tuple[float, Unit]]:
    """Yield each state that the target may be in when the dice fall, with its chance."""
    for chance, unit in _nerves(battle, shot):
        tries = cover.may_try_cover(unit, exposed=shot.shelter.exposed)
        ducks = chance_to_pass(quality(unit)) if tries else 0
        yield chance * (1 - ducks), unit
        if ducks:
            yield chance * ducks, unit.model_copy(update={"prone": True})


def _nerves(battle: Battle, shot: Shot) -> Iterator[tuple[float, Unit]]:
    """Yield what any Morale Check before the dice may leave of the target, with its chance."""
    target, trigger = shot.target, morale.before_the_dice(shot)
    is_shaken = target.irregular and trigger is not None and trigger.pins
    if trigger is None or morale.unshakeable(target) or (target.heads_down and not is_shaken):
        yield 1, target
        return
    dice = morale.morale_pool(battle, target).sides
    for (stands, lost), chance in _checks(dice, morale.shrinks_on(target, shot.firer)).items():
        breaks = is_shaken and not stands and morale.would_break(battle, target)
        gone = target.figures if breaks else morale.deserters(target, lost)
        unit = target.model_copy(update={"figures": [f for f in target.figures if f not in gone]})
        unit = unit if unit.figures else _emptied(target)
        yield chance, unit if stands or is_shaken else unit.imagined(unit.at, pinned=True)


def _emptied(unit: Unit) -> Unit:
    fled = [figure.model_copy(update={"fled": True}) for figure in unit.figures]
    return unit.model_copy(update={"figures": fled})


def _checks(dice: Sequence[int], shrinks_on: int) -> dict[tuple[bool, int], float]:
    """Return the chance of each way that a check can go: whether it stands, and who deserts."""
    ways = np.zeros((len(dice) + 1, len(dice) + 1))  # By successes, and by deserters.
    ways[0, 0] = 1
    for die in dice:
        passes, deserts = chance_to_pass(die), shrinks_on / die
        stays = ways * (1 - passes - deserts)
        ways = stays + np.roll(ways, 1, 0) * passes + np.roll(ways, 1, 1) * deserts
    found: dict[tuple[bool, int], float] = defaultdict(float)
    for successes, lost in zip(*np.nonzero(ways), strict=True):
        found[bool(2 * successes > len(dice)), int(lost)] += float(ways[successes, lost])
    return found
