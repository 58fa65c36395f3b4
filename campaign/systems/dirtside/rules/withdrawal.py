"""Where a unit goes when its nerve has gone."""

import math
from collections.abc import Iterator

from campaign.kit.reach import edge_point
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.elements import Stand
from campaign.systems.dirtside.forces import BROKEN, ROUTED, Unit
from campaign.systems.dirtside.mobility import IMPASSABLE
from campaign.systems.dirtside.rules import movement
from campaign.systems.dirtside.rules.movement import Drive
from campaign.table import grid, paths, places
from campaign.table.grid import Point
from campaign.table.paths import Path

#: The least inches that a unit falls back from a close assault.
_FALL_BACK = 2
_NEAREST_COVERS = 4


class Retreat(Drive):
    """A move that is forced on a unit. It goes where it must, even past the enemy."""

    def objection(self, point: Point) -> str:
        return ""


def compelled(view: Battle, unit: Unit) -> bool:
    """Return whether a unit must spend its activation on withdrawing."""
    if unit.hidden or unit.confidence > BROKEN:
        return False
    if unit.confidence == ROUTED:
        return True
    drive = Retreat(view, unit)
    exposed = drive.stands and not movement.in_cover(view, drive.guide, drive.guide.at)
    return bool(exposed and way_back(drive))


def way_back(drive: Drive) -> Path | None:
    """Return the whole way to a Routed unit's baseline, or to a Broken one's nearest cover."""
    view, unit = drive.battle, drive.platoon
    if not drive.stands:
        return None
    if unit.confidence == ROUTED:
        goals = [edge_point(view, drive.unit, view.sides[unit.side].edge)]
    else:
        start = drive.guide.at
        safe = (at for at in _covers(drive) if not movement.advances(view, unit.side, start, at))
        goals = sorted(safe, key=lambda at: math.dist(at, start))[:_NEAREST_COVERS]
    costs = {way: drive.going.cost(way, "combat") for way in map(drive.journey, goals)}
    best = min(costs, key=costs.__getitem__, default=None)
    return best if best and costs[best] < IMPASSABLE else None


def _covers(drive: Drive) -> Iterator[Point]:
    view, start = drive.battle, drive.guide.at
    free, ahead = view.ground.open_to(drive.gait), view.front(drive.platoon.side)
    yield from (work.at for work in view.works)
    for feature, nature in zip(view.table.features, view.natures, strict=True):
        if nature.cover or feature.kind == "hill":
            yield from (spot.at for spot in places.spots(feature, start, free, ahead)[:1])


def fall_back(view: Battle, unit: Unit, enemy: Point) -> list[tuple[Stand, Path]]:
    """Return how each token gives way to an assault: by half a move, or 2" if that is more."""
    stands = movement.mobile(unit)
    if not stands:
        return []
    factors = min(stand.lead.factor for stand in stands) / 2
    away, found = grid.bearing(enemy, unit.at), []
    for stand in stands:
        going = view.ground.going(stand.lead.gait)
        line = (stand.at, grid.rounded(grid.heading(stand.at, away, max(_FALL_BACK, factors))))
        far = max(_FALL_BACK, going.afford(line, factors, "combat"))
        clear = going.afford(line, 1000, "combat")
        found.append((stand, paths.between(line, 0, min(far, clear))))
    return found
