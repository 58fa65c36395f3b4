"""The separate attacks that make up a shot, and the dice of each.

Infantry against infantry is one attack. A vehicle's weapons, a flamethrower and anything that is
fired at armour each make their own.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war import marks, vehicles
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.rules import armour, cover, fire, riders
from campaign.systems.tomorrows_war.rules.cover import Shelter
from campaign.systems.tomorrows_war.rules.fire import CAP
from campaign.systems.tomorrows_war.rules.riders import PASSENGERS, SEATS
from campaign.systems.tomorrows_war.rules.shot import Modifier, Shot, optimum_range, reasons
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
    pools = [(part, firepower(part)) for part in found]
    return [(part, pool) for part, pool in pools if pool.size]


def dice(shot: Shot) -> int:
    """Return the Firepower of a shot's strongest attack."""
    return max((pool.size for _, pool in rated(shot)), default=0)


def firepower(part: Shot) -> Pool:
    """Return the dice of one attack."""
    pool = _by_itself(part) if part.weapon or part.at_hull else fire.firepower(part)
    return riders.jolted(pool, part.carrier) if part.carrier else pool


def _by_itself(part: Shot) -> Pool:
    """Return the dice of a weapon that fires alone, or of whatever is fired at armour."""
    pool = (
        _own_dice(part) + reasons(part, _BONUSES) + (r for r in part.luck if r.dice > 0)
    ).capped(CAP)
    pool = pool + reasons(part, _PENALTIES) + (r for r in part.luck if r.dice < 0)
    if part.at_hull and not (pierces(part) or part.synchronized):
        share = armour.bite(part.weapon.weight if part.weapon else "light", part.target)
        pool = pool.plus(int(pool.size * share) - pool.size, "with no AT rating")
    return pool


def defense(part: Shot, against: int) -> Pool:
    """Return the dice that are rolled against one attack."""
    return armour.defense(part) if part.at_hull else fire.defense(part, against)


def pierces(part: Shot) -> int:
    """Return the AT rating of an attack's weapon. Flame has a die less than against infantry."""
    weapon = part.weapon
    if weapon is None:
        return 0
    return weapon.ap - 1 if weapon.kind == "flame" else weapon.at + sum(e.at for _, e in part.edges)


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
        heavy = weapon and part.at_hull and (pierces(part) or weapon.weight != "light")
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
    best = sorted(found, key=lambda n: (not found[n].at_hull, n > 0, -_own_dice(found[n]).size))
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


def _from_a_mount(part: Shot) -> bool:
    return part.mounted and part.weapon is not PASSENGERS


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
    """Return an attack as it would be made on a hull, or on a gun's crew if it cannot pierce."""
    target = part.target
    if target.vehicle or (
        target.hull and pierces(part) and not (part.weapon and part.weapon.kind == "flame")
    ):
        return replace(part, at_hull=True)
    if marks.has(target, "gun-shield") and not part.shelter.grade:
        return replace(part, shelter=Shelter(cover.SOLID))
    return part


def _harms(part: Shot) -> bool:
    if not part.at_hull:
        return True
    if part.synchronized or pierces(part):
        return True
    return bool(armour.bite(part.weapon.weight if part.weapon else "light", part.target))


def _at_whatever_it_harms(part: Shot) -> Shot | None:
    aimed = _aimed(part)
    return aimed if _harms(aimed) and not part.at_the_open else riders.exposed(part)


def _own_dice(part: Shot) -> Pool:
    """Return a weapon's dice. With no AT rating, a gunner's count too, and so do small arms."""
    weapon, firer = part.weapon, part.firer
    if weapon is None:
        heavier = () if part.synchronized else fire.support_weapons(part)
        return fire.attack_dice(part) + heavier + fire.near_target(part)
    rating = pierces(part) if part.at_hull else 0
    if not (rating or part.mounted or weapon.kind == "flame"):
        return fire.attack_dice(part) + fire.support_weapons(part)
    crew = fire.figure_dice(firer, (), "firepower-die")
    own = Pool(crew.die, (Reason(rating or weapon.ap, f"for {weapon.name}"),), notes=crew.notes)
    if not part.mounted:
        lost = weapon.ap - sum(reason.dice for reason in fire.support_weapons(part))
        return own if weapon.kind == "flame" else own.plus(-lost, "on the move")
    first, *rest = [own] * _from_a_mount(part) + _passengers(part)
    odd = tuple(die for pool in rest for die in pool.sides if die != first.die)
    return replace(first, odd_dice=odd) + (reason for pool in rest for reason in pool.reasons)


def _team(part: Shot) -> Iterator[Reason]:
    if not (part.mounted or (part.weapon and part.weapon.kind == "flame")):
        yield from fire.weapon_team(part)
        yield from fire.advanced_weapons(part)
    if part.weapon is None:
        yield from fire.abundant_supplies(part)


def _fire_control(part: Shot) -> Iterator[Reason]:
    if part.weapon and _from_a_mount(part):
        yield from marks.at(part.firer, "gunnery")
        yield from marks.at(part.firer, "main-gun") if part.mounts == (0,) else ()
        yield from marks.at(part.firer, "machine-guns") if part.weapon.machine_gun else ()


def _easy(part: Shot) -> Iterator[Reason]:
    if part.at_hull:
        yield Reason(armour.hull_of(part.target).size == "gigantic", "gigantic target")
    else:
        yield from fire.easy_target(part)


def _distractions(part: Shot) -> Iterator[Reason]:
    """Being charged does not put off a crew that is behind armour."""
    return fire.distractions(replace(part, defensive=False) if part.firer.armoured else part)


def _hindrances(part: Shot) -> Iterator[Reason]:
    firer, weapon = part.firer, part.weapon
    yield Reason(-part.synchronized, "synchronized")
    if weapon and _from_a_mount(part) and (weapon.damaged or marks.total(firer, "half-firepower")):
        rating = (part.at_hull and pierces(part)) or weapon.ap
        rating += sum(reason.dice for reason in _fire_control(part))
        yield Reason(rating // 2 - rating, "Weapons Damaged")
    if _from_a_mount(part) and firer.vehicle:
        lost = 0 if firer.robotic else max(0, firer.strength - len(firer.fighters))
        yield Reason(-lost, "crew casualties")
        yield Reason(-(marks.has(firer, "technical") and not part.in_optimum_range), "Technical")
    if part.at_hull and weapon and weapon.guided:
        yield from (Reason(-r.dice, r.why) for r in marks.at(part.target, "detonation-field"))
    if weapon is None:
        yield from fire.poor_supplies(part)


_BONUSES: Sequence[Modifier] = (
    _team,
    _fire_control,
    _easy,
    fire.better_weapons,
    fire.heartened,
)
_PENALTIES: Sequence[Modifier] = (_distractions, _hindrances, fire.hampered, fire.hard_target)
