"""What fires by itself: area defence against missiles and VTOLs, and APFCs against infantry."""

import math
from collections.abc import Iterator

from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.elements import Element, gap
from campaign.systems.dirtside.forces import Unit
from campaign.systems.dirtside.rules import aiming, dice, nerve
from campaign.systems.dirtside.rules.chits import Draw
from campaign.systems.dirtside.rules.dice import LADDER, Die
from campaign.systems.dirtside.rules.shots import Shot
from campaign.systems.dirtside.weapons import ALL, APFC, GRADES, Grade
from campaign.table.paths import SLACK

#: How far an ADS protects friends from missiles, and how far it reaches aircraft.
UMBRELLA, CEILING = 12, 36


def batteries(view: Battle, side: int) -> Iterator[tuple[Unit, Element, Grade]]:
    """Yield each ADS of a side that has its sensors active and is fit to fire."""
    for unit in view.shown(side):
        for vehicle in () if aiming.silenced(unit) else unit.vehicles:
            grade = vehicle.design and vehicle.design.ads
            if grade and vehicle.sensors and not vehicle.systems_down:
                yield unit, vehicle, grade


def covers(view: Battle, battery: Element, unit: Unit, element: Element, reach: float) -> bool:
    """Return whether an element is within some distance of an ADS, and in its sight."""
    if element is battery:
        return True
    if math.dist(battery.at, element.at) > reach + SLACK:
        return False
    if aiming.rise(unit, element):
        return aiming.under_the_sky(view, battery)
    return view.ground.clear(battery.at, (element.at,), 0)[0]


def most_missiles(grade: Grade) -> int:
    """Return how many missiles an ADS can engage at once."""
    return LADDER.index(dice.graded(grade).sides) + 1


def interception(grade: Grade, missiles: int) -> Die:
    """Return an ADS's die against each of so many missiles."""
    die = dice.graded(grade, "ADS").shifted(1 - missiles, f"{missiles} missiles")
    assert die is not None
    return die


def flak(view: Battle, unit: Unit) -> Iterator[tuple[Element, Grade, Element]]:
    """Yield each ADS that would now engage a unit's VTOLs, with the one that it would pick."""
    fliers = [vehicle for vehicle in unit.vehicles if vehicle.flying]
    for owner, battery, grade in batteries(view, 1 - unit.side) if fliers else ():
        seen = [flier for flier in fliers if covers(view, battery, unit, flier, CEILING)]
        if seen and battery.id not in unit.engaged_by and view.stance(owner, "aircraft") == "fire":
            yield battery, grade, min(seen, key=lambda flier: math.dist(flier.at, battery.at))


def jinking(unit: Unit, flier: Element) -> list[Die]:
    """Return a VTOL's dice against air defence."""
    die = nerve.quality_die(unit.quality)
    pilot = die.shifted(2 - unit.leadership, f"leader {unit.leadership}") or die
    ecm = flier.design and flier.design.ecm
    return [pilot, dice.graded(ecm, "ECM")] if ecm else [pilot]


def flak_draw(view: Battle, grade: Grade, flier: Element) -> Draw:
    """Return the chits of an ADS that has hit a VTOL."""
    count = view.house.air_defence_chits[GRADES.index(grade)]
    armour = flier.design.armour_on("side") if flier.design else 0
    return Draw(count, ALL, armour, armoured=True, specials=False, armour="side armour", aloft=True)


def charges(view: Battle, unit: Unit) -> Iterator[Shot]:
    """Yield the APFCs that go off between a unit, where it stands, and its enemies."""
    for enemy in view.shown(1 - unit.side):
        for owner, victim in ((unit, enemy), (enemy, unit)):
            fitted = (v for v in owner.vehicles if v.design and v.design.apfc and not v.flying)
            for vehicle in () if owner.on_foot else fitted:
                for team in victim.on_foot:
                    if gap(vehicle.disc, team.disc) <= APFC.reach + SLACK:
                        cover = aiming.screen(view, vehicle, vehicle.at, team)
                        yield Shot(vehicle, APFC, team, APFC.reach, screen=cover)
