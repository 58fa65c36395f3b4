"""Odds, in the few words that fit under a choice."""

from collections.abc import Sequence

from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.country import COVERS
from campaign.systems.forge_of_war.rules import aiming, shooting
from campaign.systems.forge_of_war.rules.shooting import Shot
from campaign.text import inches, listed


def prospect(view: Battle, shots: Sequence[Shot]) -> str:
    """Return the range, the cover and the likely hits of some fire at one target."""
    if not shots:
        return "no shot"
    first, hits = shots[0], 0.0
    for shot in shots:
        plain = shot.target.vehicle and not shot.weapon.blast
        attack = shooting.attack(shot)
        hits += attack.dice * attack.chance if plain else aiming.promise([shot])
    friends = dict.fromkeys(unit.label for s in shots for unit in aiming.endangered(view, s))
    warning = f"; burns {listed(friends)}" * bool(friends)
    arc = f", {first.arc}" * first.target.vehicle
    return f"{inches(first.range)}, {COVERS[first.cover]}{arc}: about {hits:.1f} hits{warning}"
