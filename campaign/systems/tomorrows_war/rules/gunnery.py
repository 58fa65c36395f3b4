"""The separate attacks that make up a shot, and the dice of each.

Infantry against infantry is one attack. A vehicle's weapons, a flamethrower and anything that is
fired at armour each make their own.
"""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace

from campaign.dice.pool import Pool, Reason
from campaign.systems.tomorrows_war import marks, vehicles
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.rules import armour, cover, fire
from campaign.systems.tomorrows_war.rules.cover import Shelter
from campaign.systems.tomorrows_war.rules.fire import CAP
from campaign.systems.tomorrows_war.rules.shot import Modifier, Shot, optimum_range, reasons
from campaign.systems.tomorrows_war.vehicles import Ride
from campaign.systems.tomorrows_war.weapons import Weapon

#: The share of their Firepower that passengers keep, and the dice that they then lose.
_FROM_ABOARD: Mapping[Ride, tuple[float, int]] = {
    "closed": (0, 0),
    "ports": (0.5, 0),
    "hatches": (0.5, 0),
    "open": (1, 1),
    "on-top": (1, 2),
}
#: Stands for a vehicle's passengers, when it has nothing of its own to add to their fire.
PASSENGERS = Weapon(name="passengers' fire", weight="light", ap=0)
#: The most weapons that fire together at one target.
_TOGETHER = 2
#: The degrees that a gun can be turned in a turn.
TRAVERSE = 45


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
    if part.weapon is None and not part.at_hull:
        return fire.firepower(part)
    pool = (
        _own_dice(part) + reasons(part, _BONUSES) + (r for r in part.luck if r.dice > 0)
    ).capped(CAP)
    pool = pool + reasons(part, _PENALTIES) + (r for r in part.luck if r.dice < 0)
    if part.at_hull and not (pierces(part) or part.synchronized):
        share = armour.bite(part.weapon.weight if part.weapon else "light", part.target)
        pool = pool.plus(int(pool.size * share) - pool.size, "with no AT rating")
    halved = part.mounted and (
        marks.total(part.firer, "half-firepower") or any(w.damaged for w in part.weapons)
    )
    return pool.plus(pool.size // 2 - pool.size, "Weapons Damaged") if halved else pool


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
    untended = unit.vehicle and any(figure.down for figure in unit.figures)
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
    """Return how many weapons a vehicle can fire in one volley."""
    hull = armour.hull_of(unit)
    if hull.size == "gigantic":
        return unit.tech.weapons + 1 if unit.robotic else len(hull.weapons)
    return 1 if short_handed(unit) else _TOGETHER


def short_handed(unit: Unit) -> bool:
    """Return whether a vehicle's crew is at half strength or less."""
    return unit.vehicle and not unit.robotic and 2 * len(unit.fighters) <= unit.strength


def exposed(shot: Shot) -> Shot | None:
    """Return the shot at whoever is out in the air on a vehicle: riders, or its commander."""
    target, hull = shot.target, armour.hull_of(shot.target)
    riders = [unit for unit in shot.riders if unit.fighters and hull.ride in ("open", "on-top")]
    if riders:
        unit, grade = riders[0], int(hull.ride == "open" and hull.size != "soft")
    elif marks.has(target, "unbuttoned"):
        commander = [target.leader or target.fighters[0]]
        unit, grade = target.model_copy(update={"figures": commander, "hull": None}), 1
    else:
        return None
    bare = unit.imagined(target.at, rapid=False).model_copy(update={"prone": True})
    return replace(shot, target=bare, shelter=Shelter(grade))


def _from_the_ground(shot: Shot) -> list[Shot]:
    """Return the attacks of figures on foot: the weapons that fire alone, and then the rest."""
    target, armed = shot.target, _armed(shot)
    if not target.hull and not any(f.weapon and f.weapon.kind == "flame" for f in armed):
        return (
            [shot if len(armed) == len(shot.figures) else replace(shot, figures=armed)]
            if armed
            else []
        )
    found, rest = [], []
    for figure in armed:
        weapon = figure.weapon if figure.weapon and shot.can_use(figure.weapon) else None
        part = _aimed(replace(shot, figures=[figure], weapon=weapon, helpers=(), dice_used=0))
        heavy = weapon and part.at_hull and (pierces(part) or weapon.weight != "light")
        if (
            (heavy or (weapon and weapon.kind == "flame"))
            and not shot.synchronized
            and _harms(part)
        ):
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
    base = replace(shot, figures=(), helpers=(), dice_used=0)
    found: dict[int, Shot] = {}
    for index in mounts(firer) if bears(firer, shot.target) else ():
        weapon = hull.weapons[index]
        wanted = (
            index in shot.mounts
            if shot.mounts
            else shot.target.hull or not (weapon.guided and index)
        )
        if wanted and shot.can_use(weapon) and (weapon.machine_gun or not shot.defensive):
            if part := _at_whatever_it_harms(
                replace(base, weapon=weapon, passengers=(), mounts=(index,))
            ):
                found[index] = part
    most = 1 if shot.defensive else min(_TOGETHER, most_weapons(firer))
    best = sorted(
        found,
        key=lambda index: (not found[index].at_hull, index > 0, -_own_dice(found[index]).size),
    )
    most = most if hull.size == "gigantic" or 0 in found else 1
    chosen = [found[index] for index in best[:most]]
    if shot.passengers and not shot.target.vehicle and shot.mounts[:1] in ((), (0,)):
        last = (
            chosen.pop() if chosen and not chosen[-1].at_hull else replace(base, weapon=PASSENGERS)
        )
        chosen.append(replace(last, passengers=shot.passengers))
    if hull.size == "gun" and not chosen and not shot.mounts:  # Its crew still has rifles.
        return _from_the_ground(shot)
    return chosen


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
    return aimed if _harms(aimed) else exposed(part)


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
    return Pool(crew.die, (Reason(rating or weapon.ap, f"for {weapon.name}"),), notes=crew.notes)


def _team(part: Shot) -> Iterator[Reason]:
    if not (part.mounted or (part.weapon and part.weapon.kind == "flame")):
        yield from fire.weapon_team(part)
        yield from fire.advanced_weapons(part)
    if part.weapon is None:
        yield from fire.abundant_supplies(part)


def _fire_control(part: Shot) -> Iterator[Reason]:
    if part.mounted and part.weapon and part.weapon is not PASSENGERS:
        yield from marks.at(part.firer, "gunnery")
        yield from marks.at(part.firer, "main-gun") if part.mounts == (0,) else ()
        yield from marks.at(part.firer, "machine-guns") if part.weapon.machine_gun else ()


def _easy(part: Shot) -> Iterator[Reason]:
    if part.at_hull:
        yield Reason(armour.hull_of(part.target).size == "gigantic", "gigantic target")
    else:
        yield from fire.easy_target(part)


def _passengers(part: Shot) -> Iterator[Reason]:
    """Through ports, only small arms and light weapons fire. From the open, nothing with a back-blast."""
    for unit in part.passengers if part.mounted else ():
        ride = armour.hull_of(part.firer).ride
        share, lost = _FROM_ABOARD[ride]
        carried = (figure.weapon for figure in unit.fighters if figure.weapon)
        heaviest = ("light",) if share < 1 else ("light", "medium")
        unready = tuple(
            w for w in carried if w.launched or w.kind == "flame" or w.weight not in heaviest
        )
        own = Shot(
            unit.imagined(part.firer.at), part.target, unit.fighters, part.range, unready=unready
        )
        own = replace(own, figures=_armed(own))
        full = (fire.attack_dice(own) + reasons(own, (fire.support_weapons, fire.near_target))).size
        size = int(full * share) - lost
        yield Reason(
            max(0, size // 2 if part.defensive and share == 1 else size) if own.figures else 0,
            unit.label,
        )


def _hindrances(part: Shot) -> Iterator[Reason]:
    firer, weapon = part.firer, part.weapon
    yield Reason(-part.synchronized, "synchronized")
    if part.mounted and firer.vehicle:
        yield Reason(
            -(0 if firer.robotic else max(0, firer.strength - len(firer.fighters))),
            "crew casualties",
        )
        yield Reason(-(marks.has(firer, "technical") and not part.in_optimum_range), "Technical")
    if part.at_hull and weapon and weapon.guided:
        yield from (Reason(-r.dice, r.why) for r in marks.at(part.target, "detonation-field"))
    if weapon is None:
        yield from fire.poor_supplies(part)


_BONUSES: Sequence[Modifier] = (
    _team,
    _fire_control,
    _passengers,
    _easy,
    fire.better_weapons,
    fire.heartened,
)
_PENALTIES: Sequence[Modifier] = (fire.distractions, _hindrances, fire.hampered, fire.hard_target)
