"""The Firepower of a weapon that fires by itself, and of whatever is fired at armour."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.rules import armour, fire
from campaign.systems.tomorrows_war.rules.riders import PASSENGERS
from campaign.systems.tomorrows_war.rules.shot import Modifier, Shot, reasons

#: These cost a unit a die of its small arms, and so take nothing from another weapon.
_OF_SMALL_ARMS = ("on-the-radio", "operating", "remote-driving", "silenced")


def firepower(part: Shot, aboard: Sequence[Pool] = ()) -> Pool:
    """Return an attack's dice, with any that are added from `aboard`. A mount's have no cap."""
    pool = own_dice(part, aboard) + reasons(part, _BONUSES) + (r for r in part.luck if r.dice > 0)
    pool = pool if _from_a_mount(part) else pool.capped(fire.CAP)
    pool = pool + reasons(part, _PENALTIES) + (r for r in part.luck if r.dice < 0)
    if part.at_hull and not (pierces(part) or part.synchronized):
        share = armour.bite(part.weapon.weight if part.weapon else "light", part.target)
        pool = pool.plus(int(pool.size * share) - pool.size, "with no AT rating")
    return pool


def pierces(part: Shot) -> int:
    """Return the AT rating of an attack's weapon. Flame has a die less than against infantry."""
    weapon = part.weapon
    if weapon is None:
        return 0
    return weapon.ap - 1 if weapon.kind == "flame" else weapon.at + sum(e.at for _, e in part.edges)


def _from_a_mount(part: Shot) -> bool:
    return part.mounted and part.weapon is not PASSENGERS


def own_dice(part: Shot, aboard: Sequence[Pool] = ()) -> Pool:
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
    first, *rest = [*[own] * _from_a_mount(part), *aboard]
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
        if part.weapon.machine_gun and not part.burns:
            yield from marks.at(part.firer, "machine-guns")


def _easy(part: Shot) -> Iterator[Reason]:
    if part.at_hull:
        yield Reason(armour.hull_of(part.target).size == "gigantic", "gigantic target")
    else:
        yield from fire.easy_target(part)


def _distractions(part: Shot) -> Iterator[Reason]:
    """Being charged does not put off a crew that is behind armour."""
    return fire.distractions(replace(part, defensive=False) if part.firer.armoured else part)


def _hampered(part: Shot) -> Iterator[Reason]:
    spared = [marks.MARKS[mark].name for mark in _OF_SMALL_ARMS if part.weapon]
    return (reason for reason in fire.hampered(part) if reason.why not in spared)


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
_PENALTIES: Sequence[Modifier] = (_distractions, _hindrances, _hampered, fire.hard_target)
