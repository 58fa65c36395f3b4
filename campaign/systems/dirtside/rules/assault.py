"""Close assault: who can charge, and who fights whom."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence

from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.country import Screen
from campaign.systems.dirtside.elements import Element, gap
from campaign.systems.dirtside.forces import BROKEN, Unit
from campaign.systems.dirtside.rules import aiming, movement
from campaign.systems.dirtside.rules.movement import Drive
from campaign.systems.dirtside.rules.shots import Shot
from campaign.systems.dirtside.weapons import APSW, IAVR, Weapon
from campaign.table import paths
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path

#: The gap within which a charge has got home, and the moves that it has to do it in.
REACH, CHARGE = 2, 2
#: The gap at which two tokens are as good as touching.
_CONTACT = 0.5


def unfit(view: Battle, unit: Unit) -> str:
    """Return why a unit cannot make a close assault, if it cannot."""
    if not unit.on_foot:
        return "has no troops on foot"
    if unit.panicked or unit.confidence <= BROKEN:
        return "has lost its nerve"
    return movement.held_back(view, unit)


def grounded(unit: Unit) -> list[Disc]:
    """Return the footprints of a unit that can be assaulted."""
    return [stand.disc for stand in unit.stands if not stand.lead.flying]


def _meet(view: Battle, one: Disc, other: Disc, reach: float) -> bool:
    """Return whether two tokens can fight. One within a wood must be sought out there."""
    posts = [view.ground.post(disc.at) for disc in (one, other)]
    walled = any(post.within for post in posts) and not all(p.within or p.cover for p in posts)
    return gap(one, other) <= (_CONTACT if walled else reach) + SLACK


def home(view: Battle, unit: Unit, enemy: Unit) -> bool:
    """Return whether a unit's troops are near enough to assault another."""
    troops = unit.troops
    return any(troops and _meet(view, troops.disc, disc, REACH) for disc in grounded(enemy))


def position(defender: Unit, attacker: Unit) -> Point:
    """Return the place that an assault is fought over: that of the defender's nearest token."""
    places = (disc.at for disc in grounded(defender))
    return min(places, key=lambda at: math.dist(at, attacker.at), default=defender.at)


def charge(view: Battle, unit: Unit, share: float = CHARGE) -> Drive:
    """Return the moves of a unit that charges, led by its troops."""
    troops, stands = unit.troops, movement.mobile(unit)
    assert troops is not None
    able = [s for s in stands if s.key == troops.key or s.lead.factor > troops.lead.factor]
    return Drive(view, unit, share, stands=[s for s in able if not s.lead.flying])


def way_in(drive: Drive, enemy: Unit) -> Path | None:
    """Return the shortest move that brings a charge home."""
    start = drive.guide.disc
    if home(drive.battle, drive.platoon, enemy):
        return (start.at,)
    for disc in sorted(grounded(enemy), key=lambda disc: gap(start, disc)):
        if gap(start, disc) <= drive.limit + REACH + SLACK:
            way = drive.cut(drive.guide, drive.journey(disc.at), drive.limit)
            for mark in paths.strides(way):
                end = paths.point_at(way, mark)
                near = _meet(drive.battle, Disc(end, start.radius), disc, REACH)
                if near and drive.room.fits(drive.guide, end):
                    return paths.between(way, 0, mark)
    return None


def involved(view: Battle, unit: Unit, foes: Sequence[Unit]) -> list[Element]:
    """Return a unit's elements that are near enough to the enemy to take part."""
    theirs, reach = [d for foe in foes for d in grounded(foe)], view.house.assault_support
    near = (s for s in unit.stands if any(_meet(view, s.disc, disc, reach) for disc in theirs))
    return [element for stand in near if not stand.lead.flying for element in stand.elements]


def blows(
    view: Battle, units: Sequence[Unit], foes: Sequence[Unit], *, covered: bool
) -> Iterator[Shot]:
    """Yield one side's shots in a round, spread evenly. Its foes may still be `covered`."""
    targets = [(foe, element) for foe in foes for element in involved(view, foe, units)]
    aimed_at: Counter[str] = Counter()
    for unit in (unit for unit in units if not unit.panicked):
        teams_first = view.stance(unit, "melee") == "teams"
        for firer in involved(view, unit, foes):
            able = [(foe, e, arm) for foe, e in targets if (arm := weapon(firer, e))]
            wanted = [choice for choice in able if bool(choice[1].team) == teams_first] or able
            if not wanted:
                continue
            foe, target, arm = min(wanted, key=lambda choice: aimed_at[choice[1].id])
            aimed_at[target.id] += 1
            cover = aiming.screen(view, firer, firer.at, target) if covered else Screen()
            face = aiming.face(view.house, firer, firer.at, target)
            yield Shot(firer, arm, target, 0, face, cover, aiming.posture(foe), melee=True)


def weapon(firer: Element, target: Element) -> Weapon | None:
    """Return what one element fights another with, if it can."""
    if team := firer.team:
        if target.design and IAVR in team.arms:
            return IAVR
        small_arm = APSW if team.role == "APSW" else team.soldiery.rifles
        return None if target.design and target.design.armour else small_arm
    if firer.systems_down or not firer.arms:
        return None
    return IAVR if target.design else APSW if APSW in firer.arms else None
