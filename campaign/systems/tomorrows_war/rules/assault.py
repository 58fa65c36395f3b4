"""The dice of a melee."""

from collections.abc import Iterator

from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import fire
from campaign.systems.tomorrows_war.rules.fire import Shot
from campaign.table import paths
from campaign.table.paths import Path

#: Defensive fire is made this many inches short of contact.
LAST_RUSH = 2.0


def last_rush(path: Path) -> float:
    """Return how far along its path a charger is when it takes defensive fire."""
    return max(0, paths.length(path) - LAST_RUSH)


def melee_pools(striker: Unit, struck: Unit) -> tuple[Pool, Pool]:
    """Return the attack and the defence. Range, cover, movement and earlier fire do not count."""
    blow = Shot(striker, struck, striker.fighters, range=0)
    bonuses = fire.reasons(blow, (_weapons, fire.better_weapons, fire.abundant_supplies))
    attack = (fire.attack_dice(blow) + bonuses).capped(fire.CAP)
    attack = (attack + fire.reasons(blow, (fire.poor_supplies, fire.hampered))).at_least(1)
    return attack, fire.defense(blow, attack.size, (fire.protection,))


def _weapons(blow: Shot) -> Iterator[Reason]:
    return (Reason(f.weapon.ap, f.weapon.name) for f in blow.figures if f.weapon)
