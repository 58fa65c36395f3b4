"""The phrases that menus and reports share."""

from collections.abc import Sequence

from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.country import COVERS
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules import aiming, damage, shooting
from campaign.systems.forge_of_war.rules.damage import Harm
from campaign.systems.forge_of_war.rules.shooting import Shot
from campaign.systems.forge_of_war.rules.values import Struck
from campaign.text import counted, inches, listed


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


def dice_and_damage(struck: Struck, target: Unit) -> str:
    """Return an attack's dice and hits, and what those do if they are on a vehicle."""
    if target.vehicle and struck.margins:
        return f"{struck}: {damage.harm(target, struck.margins)}."
    return f"{struck}."


def toll_in_words(toll: Harm) -> str:
    """Return what a move costs, such as "1 hit and 1 marker", or nothing."""
    costs = {counted(toll.hits, "hit"): toll.hits, counted(toll.light, "marker"): toll.light}
    return " and ".join(words for words, count in costs.items() if count)


def storey(floor: int) -> str:
    """Return what a floor is called."""
    return f"floor {floor}" if floor else "the ground floor"
