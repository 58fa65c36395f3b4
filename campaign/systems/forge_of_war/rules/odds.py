"""The exact chances of some fire at one target."""

from collections.abc import Sequence
from dataclasses import replace
from math import prod

import numpy as np

from campaign.referee.odds import Odds, percent
from campaign.systems.forge_of_war.rules import damage, shooting
from campaign.systems.forge_of_war.rules.shooting import Shot
from campaign.systems.forge_of_war.rules.values import D10, Attack
from campaign.text import counted


def of_fire(shots: Sequence[Shot]) -> Odds:
    """Return the chance of each number of hits. Shells are taken to fall on their target."""
    target, attacks, working, burnt = shots[0].target, [], [], 0
    for shot in shots:
        if shot.weapon.blast:
            burst = shooting.burst(replace(shot, arc="top"), centred=True)
            name = f"{shooting.named(shot)} if on target"
            attacks.append(Attack(name, shot.count * burst.dice, burst.needs))
        elif shot.weapon.flame and not target.vehicle:
            hits = shooting.burnt(shot, centred=True)
            burnt += hits
            working.append(f"{shooting.named(shot)}: {counted(hits, 'hit')}, with no roll")
        else:
            attacks.append(shooting.attack(shot))
    chances = np.array([0.0] * burnt + [1.0])
    for attack in attacks:
        chances = np.convolve(chances, attack.chances)
    working += map(str, attacks)
    if target.vehicle:
        killed = 1 - prod((1 - _kills(shots[0], attack)) ** attack.dice for attack in attacks)
        working.append(f"Destroyed by a single hit: {percent(killed)}")
    dice = sum(attack.dice for attack in attacks)
    return Odds("hits", chances.tolist(), f"{dice}D10" if dice else "No dice", working)


def _kills(shot: Shot, attack: Attack) -> float:
    margins = [attack.needs.total - face for face in range(1, D10 + 1)]
    return damage.harm(shot.target, [margin for margin in margins if margin >= 0]).destroyed / D10
