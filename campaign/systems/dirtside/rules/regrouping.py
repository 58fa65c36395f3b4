"""Making one unit of two, and two of one."""

import math

from campaign.systems.dirtside.forces import INTEGRITY, MOST_ELEMENTS, QUALITIES, TETHER, Unit
from campaign.table.paths import SLACK

#: The integrity distance of infantry on foot.
_ON_FOOT = 2


def related(unit: Unit, other: Unit) -> bool:
    """Return whether two units are the parts of one that was split."""
    return unit.kin == other.id and other.kin == unit.id


def may_join(unit: Unit, host: Unit) -> bool:
    """Return whether two friendly units could become one, if they were together."""
    if host.id == unit.id or host.activated or host.panicked or unit.cybertank or host.cybertank:
        return False
    airborne = {bool(vehicle.altitude) for vehicle in (*unit.vehicles, *host.vehicles)}
    fits = len(unit.figures) + len(host.figures) <= MOST_ELEMENTS and len(airborne) < 2
    return fits and (related(unit, host) or bool(unit.lost and host.lost))


def in_touch(unit: Unit, host: Unit) -> bool:
    """Return whether a unit is near enough to another to join it."""
    both_on_foot = unit.on_foot and host.on_foot
    reach = _ON_FOOT if both_on_foot else TETHER if related(unit, host) else INTEGRITY
    return may_join(unit, host) and unit.gap_from(host) <= reach + SLACK


def merge(host: Unit, unit: Unit) -> None:
    """Make a unit part of another."""
    if related(unit, host):
        host.confidence = min(host.confidence, unit.confidence)
    else:
        host.confidence = math.ceil((host.confidence + unit.confidence) / 2)
    host.quality = max((host, unit), key=lambda u: (u.alive, QUALITIES.index(u.quality))).quality
    senior = min((host, unit), key=lambda u: (not u.commander, u.leadership))
    host.leadership = min(host.leadership, unit.leadership)
    for element in (unit if senior is host else host).figures:
        element.leader = False
    if (troops := host.troops) and (joining := unit.troops):
        joining.put(troops.at)
    host.figures = [*host.figures, *unit.figures]
    host.commander |= unit.commander
    host.under_fire |= unit.under_fire
    host.blooded |= unit.blooded
    host.activated, host.kin = True, None
    host.letter()
    host.rest()
    host.take_station()


def split(unit: Unit, number: str) -> Unit:
    """Take a unit's troops on foot out of it, and return them as a unit with the same markers."""
    teams = unit.on_foot
    keys = {"id": number, "name": f"{unit.name[:24]} troops", "figures": teams, "kin": unit.id}
    troops = unit.model_copy(update=keys)
    unit.figures = [e for e in unit.figures if not any(e is team for team in teams)]
    unit.kin = number
    for part in (unit, troops):
        part.commander &= any(element.leader for element in part.elements)
        part.letter()
        part.take_station()
    return troops
