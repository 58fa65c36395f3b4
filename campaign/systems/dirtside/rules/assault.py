"""Close assault: who can charge, and who fights whom."""

import math
from collections.abc import Iterator, Sequence
from itertools import cycle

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


def home(unit: Unit, enemy: Unit) -> bool:
    """Return whether a unit's troops are near enough to assault another."""
    troops = unit.troops
    return any(troops and gap(troops.disc, disc) <= REACH + SLACK for disc in grounded(enemy))


def position(defender: Unit, attacker: Unit) -> Point:
    """Return the place that an assault is fought over: that of the defender's nearest token."""
    return min((stand.at for stand in defender.stands), key=lambda at: math.dist(at, attacker.at))


def charge(view: Battle, unit: Unit, share: float = CHARGE) -> Drive:
    """Return the moves of a unit that charges, led by its troops."""
    troops, stands = unit.troops, movement.mobile(unit)
    assert troops is not None
    able = [s for s in stands if s.key == troops.key or s.lead.factor > troops.lead.factor]
    return Drive(view, unit, share, stands=[s for s in able if not s.lead.flying])


def way_in(drive: Drive, enemy: Unit) -> Path | None:
    """Return the shortest move that brings a charge home."""
    start = drive.guide.disc
    if home(drive.platoon, enemy):
        return (start.at,)
    for disc in sorted(grounded(enemy), key=lambda disc: gap(start, disc)):
        if gap(start, disc) <= drive.limit + REACH + SLACK:
            way = drive.cut(drive.guide, drive.journey(disc.at), drive.limit)
            for mark in paths.strides(way):
                end = paths.point_at(way, mark)
                near = gap(Disc(end, start.radius), disc) <= REACH + SLACK
                if near and drive.room.fits(drive.guide, end):
                    return paths.between(way, 0, mark)
    return None


def involved(view: Battle, unit: Unit, foes: Sequence[Unit]) -> list[Element]:
    """Return a unit's elements that are near enough to the enemy to take part."""
    theirs, reach = [d for foe in foes for d in grounded(foe)], view.house.assault_support + SLACK
    near = (s for s in unit.stands if any(gap(s.disc, disc) <= reach for disc in theirs))
    return [element for stand in near if not stand.lead.flying for element in stand.elements]


def blows(
    view: Battle, units: Sequence[Unit], foes: Sequence[Unit], *, covered: bool
) -> Iterator[Shot]:
    """Yield one side's shots in a round, spread evenly. Its foes may still be `covered`."""
    targets = [(foe, element) for foe in foes for element in involved(view, foe, units)]
    teams = [target for target in targets if target[1].team]
    hulls = [target for target in targets if target[1].design]
    turns = {"teams": cycle(teams), "vehicles": cycle(hulls)}
    there = {"teams": bool(teams), "vehicles": bool(hulls)}
    for unit in (unit for unit in units if not unit.panicked):
        order = sorted(turns, key=lambda kind: kind != view.stance(unit, "melee"))
        for firer in involved(view, unit, foes):
            arms = _arms(firer)
            if kind := next((kind for kind in order if there[kind] and kind in arms), None):
                foe, target = next(turns[kind])
                cover = aiming.screen(view, firer, firer.at, target) if covered else Screen()
                face = aiming.face(view.house, firer, firer.at, target)
                far = math.dist(firer.at, target.at)
                posture = aiming.posture(foe)
                yield Shot(firer, arms[kind], target, far, face, cover, posture, melee=True)


def _arms(element: Element) -> dict[str, Weapon]:
    """Return what an element fights teams with, and vehicles."""
    if team := element.team:
        rockets = {"vehicles": IAVR} if IAVR in team.arms else {}
        return {"teams": APSW if team.role == "APSW" else team.soldiery.rifles, **rockets}
    if element.systems_down:
        return {}
    guns = {"vehicles": IAVR} if any(weapon != APSW for weapon in element.arms) else {}
    return ({"teams": APSW} if APSW in element.arms else {}) | guns
