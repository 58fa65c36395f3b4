"""Finding room for a unit's tokens, so that they keep together and share their guide's cover."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Literal

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.systems.dirtside.country import Country
from campaign.systems.dirtside.elements import Stand, gap
from campaign.table import grid, places
from campaign.table.discs import Disc
from campaign.table.grid import Point

Shape = Literal["keep", "line", "column"]

#: How many inches out of its place a token will go to have its guide's cover, or to see out.
_FOR_COVER, _FOR_SIGHT = 3, 6
_NUDGES = [0.35 * step for step in range(1, 16)]


@dataclass
class Room:
    """The ground that is free, as tokens are put down one after another."""

    ground: Country
    taken: list[Disc]
    spacing: float
    #: What they must all stay inside.
    zone: BaseGeometry | None = None

    def fits(self, stand: Stand, point: Point) -> bool:
        radius = stand.radius
        if any(math.dist(point, other.at) < radius + other.radius for other in self.taken):
            return False
        inside = self.zone is None or bool(shapely.intersects_xy(self.zone, *point))
        return inside and self.ground.bears(point, stand.lead.gait)

    def nearest(self, stand: Stand, point: Point) -> Point:
        """Return a point, or the nearest to it at which a token has room."""
        if self.fits(stand, point):
            return point
        start = places.nearest(self.ground.open_to(stand.lead.gait), point) or point
        around = (spot for far in _NUDGES for spot in _ring(start, far))
        if found := next((at for at in (start, *around) if self.fits(stand, at)), None):
            return found
        crowd = (shapely.Point(d.at).buffer(d.radius + stand.radius + 0.1) for d in self.taken)
        free = self.ground.open_to(stand.lead.gait) - shapely.union_all(list(crowd))
        return places.nearest(free, point) or start

    def take(self, stand: Stand, point: Point) -> Disc:
        self.taken.append(disc := Disc(point, stand.radius))
        return disc

    def put(self, stand: Stand, point: Point) -> None:
        """Put a token down at a point, or as near to it as there is room."""
        stand.put(self.take(stand, self.nearest(stand, point)).at)

    def stations(self, stand: Stand, slot: Point, placed: Sequence[Disc]) -> Iterator[Point]:
        """Yield where a token could stand beside those already placed, the best first."""
        post, own = self.ground.post, Disc(slot, stand.radius)
        lead = post(placed[0].at)

        def drawback(point: Point) -> float:
            here = post(point)
            exposed = here.cover < lead.cover or here.level < lead.level
            return _FOR_COVER * exposed + _FOR_SIGHT * (here.within != lead.within)

        close = any(gap(own, other) <= 2 * self.spacing + 1 for other in placed)
        if close and self.fits(stand, slot) and not drawback(slot):
            yield slot
        rings = (_ring(d.at, d.radius + stand.radius + self.spacing) for d in placed)
        spots = [at for ring in rings for at in ring if self._spaced(stand, at, placed)]
        spots.sort(key=lambda at: round(math.dist(at, slot) + drawback(at), 2))
        yield from (at for at in spots if self.fits(stand, at))

    def _spaced(self, stand: Stand, point: Point, placed: Sequence[Disc]) -> bool:
        own = Disc(point, stand.radius)
        return all(gap(own, other) >= 0.8 * self.spacing for other in placed)


def slots(
    lead: Stand, others: Sequence[Stand], at: Point, bearing: float, shape: Shape, spacing: float
) -> list[Point]:
    """Return the place in a formation of each token but its guide, which is at some point."""
    if shape == "keep":
        dx, dy = at[0] - lead.at[0], at[1] - lead.at[1]
        return [grid.rounded((stand.at[0] + dx, stand.at[1] + dy)) for stand in others]
    found, reach = [], dict.fromkeys((90, -90, 180), lead.radius)
    for number, stand in enumerate(others):
        way = 180 if shape == "column" else _flank(stand, lead, bearing, number)
        found.append(grid.heading(at, bearing + way, reach[way] + spacing + stand.radius))
        reach[way] += spacing + 2 * stand.radius
    return [grid.rounded(slot) for slot in found]


def set_out(room: Room, stands: Sequence[Stand], at: Point, facing: float) -> None:
    """Put some tokens down in line abreast. The middle one, or the troops, go at a point."""
    lead = next((s for s in stands if s.lead.team), stands[(len(stands) - 1) // 2])
    middle = stands.index(lead)
    room.put(lead, at)
    placed = [lead.disc]
    for index in sorted(range(len(stands)), key=lambda index: abs(index - middle))[1:]:
        stand, files = stands[index], index - middle
        far = files * (2 * stand.radius + room.spacing)
        slot = grid.heading(
            lead.at, facing + 90, far + math.copysign(lead.radius - stand.radius, far)
        )
        slot = grid.rounded(slot)
        room.put(stand, next(room.stations(stand, slot, placed), slot))
        placed.append(stand.disc)
    for stand in stands:
        stand.lead.facing = facing


def _flank(stand: Stand, lead: Stand, bearing: float, number: int) -> int:
    """A token takes the flank that it is on. Those ahead or astern take each in turn."""
    across = math.sin(math.radians(grid.bearing(lead.at, stand.at) - bearing))
    right = across > 0 if abs(across) > 0.5 else number % 2 == 0
    return 90 if right else -90


def _ring(centre: Point, radius: float) -> list[Point]:
    return [grid.rounded(grid.heading(centre, bearing, radius)) for bearing in range(0, 360, 15)]
