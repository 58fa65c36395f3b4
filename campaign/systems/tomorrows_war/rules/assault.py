"""The dice of a melee."""

from collections.abc import Iterator
from dataclasses import replace

from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import Unit
from campaign.systems.tomorrows_war.rules import armour, fire, sight
from campaign.systems.tomorrows_war.rules.shot import Shot, reasons
from campaign.table import paths
from campaign.table.paths import Path

#: Defensive fire is made this many inches short of contact.
LAST_RUSH = 2.0


def last_rush(battle: Battle, defender: Unit, charger: Unit, path: Path) -> float:
    """Return how far along its path a charger is when it takes defensive fire.

    If the defender has no line of fire to the usual point, it is the nearest to which it has.
    """
    usual = max(0, paths.length(path) - LAST_RUSH)
    for point in sorted([usual, *paths.strides(path)], key=lambda point: abs(point - usual)):
        if sight.has_line_of_fire(battle, defender, charger.imagined(paths.point_at(path, point))):
            return point
    return usual


def melee_pools(striker: Unit, struck: Unit) -> tuple[Pool, Pool]:
    """Return the attack and the defence. Range, cover, movement and earlier fire do not count."""
    blow = Shot(striker, struck, striker.fighters, range=0)
    bonuses = reasons(blow, (_weapons, _ferocity, fire.better_weapons, fire.abundant_supplies))
    attack = (_figures(blow) + bonuses).capped(fire.CAP)
    attack = (attack + reasons(blow, (fire.poor_supplies, fire.hampered))).at_least(1)
    return attack, fire.defense(blow, attack.size, (fire.protection,))


def swarming_pools(unit: Unit, vehicle: Unit) -> tuple[Pool, Pool]:
    """Return the attack of infantry who are on a vehicle's back, and its armour."""
    blow = Shot(unit, vehicle, unit.fighters, range=0, at_hull=True)
    pool = _figures(blow) + _weapons(blow) + marks.at(unit, "melee")
    pool += reasons(blow, (fire.better_weapons, fire.abundant_supplies, fire.poor_supplies))
    pool = pool.plus(pool.size // 2 - pool.size, "against armour")
    charges = (f.weapon for f in unit.fighters if f.weapon and f.weapon.kind == "charge")
    pool += (Reason(weapon.assault or weapon.at, weapon.name) for weapon in charges)
    pool = pool.plus(unit.rounds, "earlier rounds").at_least(1).capped(fire.CAP)
    return pool, armour.defense(replace(blow, figures=()))


def _figures(blow: Shot) -> Pool:
    """Return a die for each figure. Riders lose nothing for being in the saddle."""
    mounted = marks.has(blow.firer, "riding")
    return fire.figure_dice(blow.firer, blow.figures) if mounted else fire.attack_dice(blow)


def _weapons(blow: Shot) -> Iterator[Reason]:
    """Each support weapon that can be used at arm's length adds its dice."""
    for weapon in (figure.weapon for figure in blow.figures if figure.weapon):
        if not (weapon.placed or weapon.guided or weapon.kind in ("flame", "mortar")):
            yield Reason(weapon.ap, weapon.name)


def _ferocity(blow: Shot) -> Iterator[Reason]:
    """A figure has one die for whatever it fights with, and another for its mount."""
    unit, figures = blow.firer, len(blow.figures)
    yield from marks.at(unit, "melee")
    arms = marks.at(unit, "melee-each")[:1]
    yield from (Reason(figures, reason.why) for reason in arms)
    yield from (Reason(figures * (1 + len(arms)), r.why) for r in marks.at(unit, "melee-doubled"))
    yield Reason(figures * (marks.has(unit, "cavalry") and marks.has(unit, "riding")), "Cavalry")
    yield Reason(any(figure.role == "animal" for figure in blow.figures), "animal")
