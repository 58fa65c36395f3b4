"""Turning over hidden markers, and taking objectives."""

import math
from collections.abc import Sequence

import numpy as np

from campaign.kit import placing
from campaign.referee.step import Play
from campaign.systems.dirtside.battle import Battle, Blip, Marker
from campaign.systems.dirtside.elements import Stand
from campaign.systems.dirtside.forces import Unit
from campaign.systems.dirtside.rules import aiming, objectives
from campaign.table import grid, places
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.paths import Path
from campaign.table.survey import Flags
from campaign.text import counted, strong


def spots(battle: Battle, unit: Unit, stand: Stand, points: Sequence[Point], blip: Blip) -> Flags:
    """Flag the points from which a token would find out what a marker is."""
    far = np.hypot(*(np.array(points) - blip.at).T)
    aloft = aiming.rise(unit, stand.lead)
    seen = not battle.ground.post(blip.at).within if aloft else battle.ground.sees(blip.at, points)
    near = far <= stand.radius + battle.house.stumble
    return np.asarray((seen & (far <= battle.house.sight)) | (near & (not stand.lead.flying)))


def look(play: Play[Battle]) -> None:
    """Turn over each marker that an enemy can see from where it stands."""
    battle = play.state
    while found := next((blip for blip in battle.blips if _in_sight(battle, blip)), None):
        _turn_over(play, found)


def _in_sight(battle: Battle, blip: Blip) -> bool:
    stands = ((unit, stand) for unit in battle.shown(1 - blip.side) for stand in unit.stands)
    return any(spots(battle, unit, stand, [stand.at], blip)[0] for unit, stand in stands)


def reveal(play: Play[Battle], unit: Unit) -> None:
    """Put a unit in the place of its marker, if it is hidden."""
    if blip := next((blip for blip in play.state.blips if blip.unit == unit.id), None):
        _turn_over(play, blip)


def _turn_over(play: Play[Battle], blip: Blip) -> None:
    battle = play.state
    battle.blips = [other for other in battle.blips if other is not blip]
    lead = f"Marker {blip.letter} at {places.describe(battle.table, blip.at)} is"
    unit = battle.able(blip.unit or "")
    if unit is None:
        play.tell("reveal", f"{lead} {strong('a dummy')}.", unit=None)
        return
    room = battle.room(unit)
    for stand in unit.stands:
        room.put(stand, stand.at)
    unit.hidden = False
    unit.take_station()
    entrench(battle, unit)
    play.tell("reveal", f"{lead} {strong(unit.label)}. {next(unit.details())}.", unit=unit.id)


def entrench(battle: Battle, unit: Unit) -> None:
    """Mark the prepared position of a unit that starts dug in."""
    if unit.digs_in:
        radius = max(math.dist(unit.at, stand.at) for stand in unit.stands) + placing.ELBOW_ROOM
        battle.works.append(Disc(unit.at, round(max(radius, 1), 3)))
        unit.digs_in = False


def take_objectives(
    play: Play[Battle], unit: Unit, ways: Sequence[tuple[Stand, Path]] = ()
) -> None:
    """Give a unit's side each marker that its tokens stand on, or have just passed over."""
    battle = play.state
    trails = [*ways, *((stand, (stand.at,)) for stand in unit.stands)]
    guards = [stand for enemy in battle.shown(1 - unit.side) for stand in enemy.stands]
    for marker in (marker for marker in battle.markers if marker.holder != unit.side):
        covered = any(objectives.touches(battle, stand, way, marker) for stand, way in trails)
        if covered and not any(objectives.touches(battle, s, (s.at,), marker) for s in guards):
            _take(play, unit, marker)


def _take(play: Play[Battle], unit: Unit, marker: Marker) -> None:
    marker.holder = unit.side
    play.state.gainers = tuple(sorted({*play.state.gainers, unit.side}))
    text = f"{unit.label} takes {strong(marker.name)} ({grid.reference(marker.at)})."
    play.tell("objective", text, unit=unit.id, marker=marker.name)
    if unit.side not in marker.seen_by:
        marker.seen_by += (unit.side,)
        worth = strong(counted(marker.value or 0, "point"))
        play.tell("reveal", f"{marker.name} is worth {worth}.", to=unit.side, unit=None)
