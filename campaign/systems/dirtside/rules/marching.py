"""Moving a whole unit on one order: the way that each of its tokens takes."""

import math
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import islice

from campaign.systems.dirtside import formation
from campaign.systems.dirtside.elements import Stand
from campaign.systems.dirtside.forces import Unit, in_integrity
from campaign.systems.dirtside.formation import Room, Shape
from campaign.systems.dirtside.mobility import IMPASSABLE
from campaign.systems.dirtside.rules.movement import Drive, detour
from campaign.table import grid, paths
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path

#: The path of each token that moves, by its key. The guide's is first.
Legs = dict[str, Path]

#: The shares of its way that a guide tries, until the others can keep up.
_SHARES = (1, 0.85, 0.7, 0.5, 0.3, 0)
_MOST_STATIONS = 30


def heading(path: Path, otherwise: float) -> float:
    """Return the bearing of the last leg of a path."""
    return round(grid.bearing(*path[-2:]), 1) if paths.length(path) > SLACK else otherwise


def march(drive: Drive, path: Path, shape: Shape = "keep", steady: bool = False) -> Legs:
    """Return how a unit follows its guide. It stops short rather than lose its integrity.

    If it is to be `steady`, and its guide uses no more than half of a move, no token does.
    """
    half = steady and drive.factors(drive.guide, path) <= drive.guide.lead.factor / 2 + SLACK
    legs: Legs = {}
    for share in _SHARES:
        part = path if share == 1 else drive.ending_well(_share_of(path, share))
        legs = _follow(drive, part or path[:1], shape, min(drive.share, 0.5 if half else math.inf))
        if in_integrity([Disc(legs[s.key][-1], s.radius) for s in drive.stands if s.lead.design]):
            break
    return legs


def _share_of(path: Path, share: float) -> Path:
    return paths.between(path, 0, share * paths.length(path))


def _follow(drive: Drive, path: Path, shape: Shape, share: float) -> Legs:
    lead, room = drive.guide, replace(drive.room, taken=list(drive.room.taken))
    others = [stand for stand in drive.stands if stand.key != lead.key]
    others.sort(key=lambda stand: math.dist(stand.at, lead.at))
    bearing = heading(path, lead.lead.facing)
    slots = formation.slots(lead, others, path[-1], bearing, shape, room.spacing)
    legs, placed = {lead.key: path}, [room.take(lead, path[-1])]
    for stand, slot in zip(others, slots, strict=True):
        # A vehicle keeps station on other vehicles, once there is one, and not on the troops.
        mates = placed[1:] if lead.lead.team and placed[1:] else placed
        way = _to_station(drive, room, stand, slot, mates, path, stand.lead.factor * share)
        legs[stand.key] = way
        placed.append(room.take(stand, way[-1]))
    return legs


def _to_station(
    drive: Drive,
    room: Room,
    stand: Stand,
    slot: Point,
    mates: list[Disc],
    led: Path,
    factors: float,
) -> Path:
    """Return a token's way to the best place that it can reach, or as far as it can get."""
    near = (
        at
        for at in room.stations(stand, slot, mates)
        if math.dist(at, stand.at) <= 2 * factors + SLACK
    )
    for station in islice(near, _MOST_STATIONS):
        for way in _ways(stand, station, led):
            if drive.factors(stand, way) <= factors + SLACK:
                return way
    way = min(_ways(stand, led[-1], led), key=lambda way: drive.factors(stand, way))
    if drive.factors(stand, way) == IMPASSABLE:
        way = detour(room.ground, stand.at, led[-1:], stand.lead.gait) or way
    way = drive.cut(stand, way, factors)
    ends = (paths.between(way, 0, mark) for mark in reversed(paths.strides(way)))
    return next((part for part in ends if room.fits(stand, part[-1])), (stand.at,))


def _ways(stand: Stand, end: Point, led: Path) -> Iterator[Path]:
    """Yield the straight way, and that in the guide's tracks."""
    yield (stand.at, end)
    if len(led) > 2:
        yield (stand.at, *led[1:-1], end)
    if paths.length(led) > 4:
        yield (stand.at, *paths.between(led, 1, paths.length(led) - 2), end)


def arrived(drive: Drive, legs: Mapping[str, Path]) -> Unit:
    """Return a unit as it would be at the end of a move."""
    unit = drive.platoon.copied()
    bearing = heading(next(iter(legs.values())), drive.guide.lead.facing)
    for stand in unit.stands:
        if len(way := legs.get(stand.key, ())) > 1:
            cost = drive.factors(stand, way)
            stand.put(way[-1])
            for element in stand.elements:
                element.used, element.moved, element.facing = element.used + cost, True, bearing
    unit.take_station()
    return unit
