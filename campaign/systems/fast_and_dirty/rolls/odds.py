"""The exact chances of some fire at one target."""

from collections.abc import Sequence
from math import comb

import numpy as np

from campaign.referee.odds import Odds, percent
from campaign.systems.fast_and_dirty.cases import Shot, Trial
from campaign.systems.fast_and_dirty.rules import damage, quality, shooting, sight
from campaign.systems.fast_and_dirty.rules.shooting import RANGING, Effect
from campaign.systems.fast_and_dirty.wording import working


def of_fire(shots: Sequence[Shot]) -> Odds:
    """Return the chance of each number of hits that get through every save and the armour."""
    chances, lines = np.array([1.0]), []
    for shot in shots:
        effect, lands = roll_of(shot), 1.0
        each, said = damage.chance(shooting.attack(shot)), _in_words(effect)
        if shooting.bursts(shot):
            needs = quality.prepared(Trial(shot.battle, shot.unit, RANGING), 1).needs
            lands, said = damage.at_least(needs), f"on target on {needs}+, then {said}"
        own = np.zeros(max(effect.spread) + 1)
        own[0] = 1 - lands
        for hits, chance in effect.spread.items():
            for n in range(hits + 1):
                own[n] += lands * chance * comb(hits, n) * each**n * (1 - each) ** (hits - n)
        chances = np.convolve(chances, own)
        lines.append(f"{shot.gun.weapon.name}: {said}. {percent(each)} of hits get through.")
    noun = "penetrations" if shots[0].target.vehicle else "damaging hits"
    return Odds(noun, chances.tolist(), f"Fire at {shots[0].band} range", lines)


def roll_of(shot: Shot) -> Effect:
    """Return the roll that buys a shot's hits, once any blast is on target."""
    if shooting.bursts(shot):
        return shooting.strike(shot.gun.weapon, sight.cover(shot.battle, shot.unit.at, shot.target))
    return shooting.effect(shot)


def _in_words(effect: Effect) -> str:
    best = f"best {f'{effect.kept} ' * (effect.kept > 1)}of " * (effect.kept < effect.dice)
    extra = [f"+D6 {weapon}" for weapon in effect.extra]
    dice = f"{best}{effect.dice}D6" * bool(effect.dice)
    return f"{working(dice, [*extra, *effect.reasons])}, at {effect.per_hit} a hit"
