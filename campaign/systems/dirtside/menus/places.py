"""Asking where a unit goes."""

import math
import re
from collections.abc import Iterator

from campaign.kit import placing
from campaign.kit.destinations import Destinations
from campaign.referee.menu import Option
from campaign.refusal import Refused
from campaign.systems.dirtside import wording
from campaign.systems.dirtside.elements import Stand
from campaign.systems.dirtside.rules import aiming
from campaign.systems.dirtside.rules.movement import Drive
from campaign.table import paths, places
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path
from campaign.text import inches, listed, quoted

_TOWARD = re.compile(r"(?:run +)?towards? +(.+)", re.IGNORECASE)
_NEAREST_BLIPS = 2


class Places(Destinations):
    """The places open to a unit's guide. One that is to fire is offered half moves too."""

    def __init__(self, drive: Drive, *, firing: bool = False) -> None:
        halves = firing and drive.share > 0.5 and any(s.lead.design for s in drive.stands)
        self._half = drive.guide.lead.factor / 2 if halves and drive.guide.lead.design else None
        super().__init__(drive, self._half)
        self.drive = drive

    def goals(self) -> Iterator[tuple[str, Point]]:
        view, side, here = self.drive.battle, self.unit.side, self.unit.at
        markers = sorted(view.markers, key=lambda m: (m.holder == side, math.dist(m.at, here)))
        yield from ((marker.name, marker.at) for marker in markers)
        yield from super().goals()
        blips = sorted(
            (blip for blip in view.blips if blip.side != side), key=lambda b: math.dist(b.at, here)
        )
        yield from ((blip.name, blip.at) for blip in blips[:_NEAREST_BLIPS])
        near = (work for work in view.works if math.dist(work.at, here) <= self.reach.limit)
        for work in (work for work in near if not work.holds(here)):
            yield f"the dugouts at {places.describe(view.table, work.at)}", work.at

    def note(self, path: Path) -> str:
        drive, view, end = self.drive, self.drive.battle, path[-1]
        rise = aiming.rise(drive.platoon, drive.guide.lead)
        watchers = [
            enemy.id
            for enemy in view.shown(1 - self.unit.side)
            if any(view.ground.clear(end, tuple(disc.at for disc in enemy.footprints), rise))
        ]
        hasty = self._half and drive.cost(path) > self._half + SLACK
        ground = (
            "flying" if drive.guide.lead.flying else wording.ground_at(view, end, self.unit.radius)
        )
        sight = f"seen by {listed(watchers)}" if watchers else "unseen"
        return f"{inches(paths.length(path))}{' (smaller die)' * bool(hasty)}: {ground}, {sight}"

    def typed(self, text: str) -> Option[Path]:
        """A place that is typed after "toward" may be out of reach."""
        drive, toward = self.drive, _TOWARD.fullmatch(text)
        markers = {marker.name.casefold(): marker.at for marker in drive.battle.markers}
        name = toward[1] if toward else text
        end = markers.get(name.casefold()) if toward else None
        end = end or self.read(name, markers)[-1]
        if objection := drive.objection(end):
            raise Refused(f"{self.unit.label} {objection}.", "Choose another place.")
        if not toward and name.casefold() not in markers:
            return super().typed(text)
        if (way := drive.toward(end) if toward else drive.path(end)) is None:
            fix = "Choose another place, or type “toward” before one that is far off."
            raise Refused(f"{self.unit.label} cannot get to {quoted(name)}.", fix)
        return self._option(text, places.describe(drive.battle.table, way[-1]), way)

    def read(self, text: str, markers: dict[str, Point]) -> list[Point]:
        if at := markers.get(text.casefold()):
            return [at]
        view, unit = self.drive.battle, self.unit
        return places.read(text, view.table, unit.at, self._free, view.front(unit.side))


def own_way(drive: Drive, stand: Stand, text: str) -> Option[Path]:
    """Return one token's way to a place that has been typed for it alone."""
    view, unit = drive.battle, drive.platoon
    alone = Drive(view, unit, drive.share, travelling=drive.travelling, stands=[stand])
    alone.room.taken = list(drive.room.taken)
    free = placing.free_ground(view, alone.unit)
    points = places.read(text, view.table, stand.at, free, view.front(unit.side))
    if (way := alone.path(*points)) is None:
        raise Refused(f"{stand.lead.id} cannot get to {quoted(text)}.", "Choose another place.")
    return Option(text, places.describe(view.table, way[-1]), way)
