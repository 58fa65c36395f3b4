"""The separate attacks that make up a shot.

Infantry against infantry is one attack. A vehicle's weapons, a flamethrower and anything that is
fired at armour each make their own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war import marks, vehicles
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.rules import armour, cover, fire, riders, weapon_dice
from campaign.systems.tomorrows_war.rules.cover import Shelter
from campaign.systems.tomorrows_war.rules.riders import PASSENGERS, SEATS
from campaign.systems.tomorrows_war.rules.shot import Shot, optimum_range
from campaign.systems.tomorrows_war.rules.speed import TRAVERSE

#: The most weapons that fire together at one target, or into one arc.
TOGETHER = 2


def parts(shot: Shot) -> list[Shot]:
    """Return the attacks that have any dice, in the order that they are made."""
    return [part for part, _ in rated(shot)]


def rated(shot: Shot) -> list[tuple[Shot, Pool]]:
    """Return what `parts` would, each with its Firepower."""
    found = _from_a_hull(shot) if shot.firer.hull else _from_the_ground(shot)
    if shot.swarmed:
        found += [p for p in parts(replace(shot, target=shot.swarmed, swarmed=None)) if p.at_hull]
    pools = [(each, firepower(each)) for part in found for each in (*_spilled(part), part)]
    return [(part, pool) for part, pool in pools if pool.size]


def dice(shot: Shot) -> int:
    """Return the Firepower of a shot's strongest attack."""
    return max((pool.size for _, pool in rated(shot)), default=0)


def firepower(part: Shot) -> Pool:
    """Return the dice of one attack."""
    if part.weapon or part.at_hull:
        pool = weapon_dice.firepower(part, _passengers(part) if part.mounted else ())
    else:
        pool = fire.firepower(part)
    return riders.jolted(pool, part.carrier) if part.carrier else pool


def defense(part: Shot, against: int) -> Pool:
    """Return the dice that are rolled against one attack."""
    return armour.defense(part) if part.at_hull else fire.defense(part, against)


def mounts(unit: Unit) -> list[int]:
    """Return the places of those of a hull's weapons that are in working order."""
    hull = armour.hull_of(unit)
    if hull.size == "gun" and (unit.turn.volleys or 2 * len(unit.fighters) < unit.strength):
        return []
    untended = unit.vehicle and not unit.robotic and any(figure.down for figure in unit.figures)
    main_out = untended or marks.total(unit, "main-gun-out")
    jammed = marks.total(unit, "machine-guns-out")
    return [
        index
        for index, weapon in enumerate(hull.weapons)
        if not (main_out and index == 0) and not (jammed and weapon.machine_gun)
    ]


def bears(unit: Unit, target: Unit) -> bool:
    """Return whether a hull's weapons can be brought round. A gun's cover 45° and traverse 45°."""
    return unit.vehicle or abs(vehicles.turn_to(unit.facing, unit.at, target.at)) <= 2 * TRAVERSE


def most_weapons(unit: Unit) -> int:
    """Return how many weapons a hull can fire in a volley: as a rule, the main gun and one more."""
    working = mounts(unit)
    if short_handed(unit):
        return min(1, len(working))
    if armour.hull_of(unit).size == "gigantic":
        return min(len(working), unit.tech.weapons + 1) if unit.robotic else len(working)
    return (0 in working) + any(working)


def short_handed(unit: Unit) -> bool:
    """Return whether a vehicle's crew is at half strength or less."""
    return unit.vehicle and not unit.robotic and 2 * len(unit.fighters) <= unit.strength


def behind_the_shield(part: Shot) -> Shot:
    """Return an attack on figures, who have Solid Cover at least if they man a Gun Shield."""
    if marks.has(part.target, "gun-shield") and not part.shelter.grade:
        return replace(part, shelter=Shelter(cover.SOLID))
    return part


def _spilled(part: Shot) -> list[Shot]:
    """Return the attack on the crew of a gun that is fired at, with a die fewer than the gun's."""
    if part.target.vehicle or not part.at_hull:
        return []
    crew = replace(part, at_hull=False)
    spill = Reason(firepower(part).size - 1 - firepower(crew).size, "aimed at the gun")
    return [behind_the_shield(replace(crew, luck=(*crew.luck, spill)))]


def _from_the_ground(shot: Shot) -> list[Shot]:
    """Return the attacks of figures on foot: the weapons that fire alone, and then the rest."""
    target, armed = shot.target, _armed(shot)
    if not target.hull and not any(f.weapon and f.weapon.kind == "flame" for f in armed):
        whole = len(armed) == len(shot.figures)
        return [shot if whole else replace(shot, figures=armed)] if armed else []
    found, rest = [], []
    for figure in armed:
        weapon = figure.weapon if figure.weapon and shot.can_use(figure.weapon) else None
        part = _aimed(replace(shot, figures=[figure], weapon=weapon, helpers=(), dice_used=0))
        heavy = weapon and part.at_hull and (weapon_dice.pierces(part) or weapon.weight != "light")
        alone = heavy or (weapon and weapon.kind == "flame")
        if alone and not (shot.synchronized or shot.at_the_open) and _harms(part):
            found.append(part)
        else:
            rest.append(figure)
    flames = tuple(f.weapon for f in rest if f.weapon and f.weapon.kind == "flame")
    pooled = replace(shot, figures=rest, unready=(*shot.unready, *flames))
    small = _at_whatever_it_harms(pooled) if rest else None
    return [*found, *filter(None, [small])]


def _from_a_hull(shot: Shot) -> list[Shot]:
    """Return the main gun's attack and the best of the others, with which passengers join in."""
    firer, hull = shot.firer, armour.hull_of(shot.firer)
    base = replace(shot, figures=(), helpers=(), passengers=(), dice_used=0)
    found: dict[int, Shot] = {}
    for index in mounts(firer) if bears(firer, shot.target) else ():
        part = replace(base, weapon=hull.weapons[index], mounts=(index,))
        if _is_fired(shot, index) and (aimed := _at_whatever_it_harms(part)):
            found[index] = aimed
    sizes = {index: weapon_dice.own_dice(part).size for index, part in found.items()}
    best = sorted(found, key=lambda n: (not found[n].at_hull, n > 0, -sizes[n]))
    if hull.size != "gigantic":
        best = [n for n in best if n == 0 or n == next(filter(None, best))]
    most = 1 if shot.defensive else min(TOGETHER, most_weapons(firer))
    chosen = [found[index] for index in best[:most]]
    if shot.passengers and (SEATS in shot.mounts or not shot.mounts):
        if not shot.target.vehicle and _passengers(shot):
            joins = chosen and not chosen[-1].at_hull
            last = chosen.pop() if joins else replace(base, weapon=PASSENGERS)
            chosen.append(replace(last, passengers=shot.passengers))
        chosen += () if shot.defensive else _passengers_alone(shot)
    if hull.size == "gun" and not chosen and not shot.mounts:  # Its crew still has rifles.
        return _from_the_ground(shot)
    return chosen


def _is_fired(shot: Shot, index: int) -> bool:
    """Return whether a mount takes part. Unless it is named, a spare missile is kept for armour."""
    weapon = armour.hull_of(shot.firer).weapons[index]
    kept = weapon.guided and index > 0 and not shot.target.hull
    wanted = index in shot.mounts if shot.mounts else not kept
    return wanted and shot.can_use(weapon) and (weapon.machine_gun or not shot.defensive)


def _from_the_seats(shot: Shot) -> Iterator[Shot]:
    """Yield the attacks that the firer's passengers would make, each by itself."""
    for unit in shot.passengers:
        own = replace(riders.own_shot(shot, unit), at_the_open=shot.at_the_open)
        yield from _from_the_ground(own)


def _passengers(shot: Shot) -> list[Pool]:
    """Return the dice that each of the firer's passengers adds to an attack on infantry."""
    pooled = (own for own in _from_the_seats(shot) if own.weapon is None)
    return [pool for own in pooled if (pool := riders.firepower(shot, own)).size]


def _passengers_alone(shot: Shot) -> list[Shot]:
    """Return the passengers' attacks that cannot be added to another: on a hull, or with flame."""
    alone = (own for own in _from_the_seats(shot) if own.weapon or shot.target.vehicle)
    return [replace(own, suppress=shot.suppress) for own in alone]


def _armed(shot: Shot) -> Sequence[Figure]:
    """Return the figures that have something to fire at this range."""
    firer = shot.firer
    none = marks.has(firer, "no-firearms") or (
        marks.has(firer, "pistols") and shot.range > optimum_range(firer)
    )
    return [
        figure
        for figure in shot.figures
        if figure.has_a_gun and (not none or (figure.weapon and shot.can_use(figure.weapon)))
    ]


def _aimed(part: Shot) -> Shot:
    """Return an attack as it would be made. At a gun, machine guns and flame go for the crew."""
    weapon = part.weapon
    anti_tank = weapon and weapon.at and (weapon.explosive or not weapon.suppresses)
    if part.target.vehicle or (part.target.hull and anti_tank):
        return replace(part, at_hull=True)
    return behind_the_shield(part)


def _harms(part: Shot) -> bool:
    if not part.at_hull:
        return True
    if part.synchronized or weapon_dice.pierces(part):
        return True
    return bool(armour.bite(part.weapon.weight if part.weapon else "light", part.target))


def _at_whatever_it_harms(part: Shot) -> Shot | None:
    aimed = _aimed(part)
    return aimed if _harms(aimed) and not part.at_the_open else riders.exposed(part)
