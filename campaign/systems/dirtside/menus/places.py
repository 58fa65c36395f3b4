"""Asking where a unit goes."""

import math
import re
from collections.abc import Iterator
from functools import cached_property

from campaign import names
from campaign.kit import placing
from campaign.kit.destinations import Destinations
from campaign.referee.menu import Option
from campaign.refusal import Refused
from campaign.systems.dirtside import wording
from campaign.systems.dirtside.battle import Battle
from campaign.systems.dirtside.elements import Stand
from campaign.systems.dirtside.rules import aiming, objectives
from campaign.systems.dirtside.rules.movement import Drive
from campaign.table import paths, places
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path
from campaign.text import inches, listed, quoted

_TOWARD = re.compile(r"(run +)?towards? +(.+)", re.IGNORECASE)
_EXACTLY = re.compile(r"([0-9]+\.[0-9]+) ([0-9]+\.[0-9]+)")
_BLIP, _DUGOUTS = re.compile(r"marker [A-Z]"), "the dugouts at "
_NEAREST_MARKERS, _NEAREST_BLIPS = 4, 1


class Places(Destinations):
    """The places open to a unit's guide. One that is to fire is offered half moves too."""

    hurry = "Race"

    def __init__(
        self, drive: Drive, *, firing: bool = False, bound_for: Point | None = None
    ) -> None:
        """The marker that it is `bound_for` is named however far off it is."""
        halves = firing and drive.share > 0.5 and any(s.lead.design for s in drive.stands)
        self._half = drive.guide.lead.factor / 2 if halves and drive.guide.lead.design else None
        super().__init__(drive, self._half)
        self.drive, self._bound_for = drive, bound_for

    def goals(self) -> Iterator[tuple[str, Point]]:
        view, side, here = self.drive.battle, self.unit.side, self.unit.at
        markers = sorted(view.markers, key=lambda m: (m.holder == side, math.dist(m.at, here)))
        for number, marker in enumerate(markers):
            if number < _NEAREST_MARKERS or marker.at == self._bound_for:
                yield marker.name, marker.at
        yield from super().goals()
        blips = sorted(
            (blip for blip in view.blips if blip.side != side), key=lambda b: math.dist(b.at, here)
        )
        yield from ((blip.name, blip.at) for blip in blips[:_NEAREST_BLIPS])
        near = (work for work in view.works if math.dist(work.at, here) <= self.reach.limit)
        for work in (work for work in near if not work.holds(here)):
            yield _dugouts(view, work.at), work.at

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
        free = (marker for marker in view.markers if marker.holder != self.unit.side)
        taken = listed(m.name for m in free if objectives.touches(view, drive.guide, path, m))
        far = inches(paths.length(path)) + " (worse aim)" * bool(hasty)
        return f"{far}: {f'reaches {taken}, ' * bool(taken)}{ground}, {sight}"

    def exact(self, text: str) -> bool:
        """A plan may be making for a marker or a unit that is no longer on offer."""
        name = heading[2] if (heading := _TOWARD.fullmatch(text)) else ""
        return names.fold(name) in self._landmarks or bool(_BLIP.fullmatch(name))

    def typed(self, text: str) -> Option[Path]:
        """A place that is typed after "toward" may be out of reach."""
        drive, view, unit = self.drive, self.drive.battle, self.unit
        heading = _TOWARD.fullmatch(text)
        name = heading[2] if heading else text
        landmark = self._landmark(name)
        ahead = view.front(unit.side)
        end = landmark or places.read(name, view.table, unit.at, self._free, ahead)[-1]
        if objection := drive.objection(end):
            raise Refused(f"{unit.label} {objection}.", "Choose another place.")
        if not (heading or landmark):
            return super().typed(text)
        way = drive.toward(end, None if heading[1] else self.walk) if heading else drive.path(end)
        if way is None:
            fix = "Choose another place, or type “toward” before one that is far off."
            raise Refused(f"{unit.label} cannot get to {quoted(name)}.", fix)
        return self._option(text, places.describe(view.table, way[-1]), way)

    @cached_property
    def _landmarks(self) -> dict[str, Point | None]:
        """Where each thing is that is not terrain, by its folded name. A unit may be nowhere."""
        view = self.drive.battle
        found: dict[str, Point | None] = {u.label: u.position for u in view.units}
        found |= {_dugouts(view, work.at): work.at for work in view.works}
        found |= {blip.name: blip.at for blip in view.blips}
        found |= {marker.name: marker.at for marker in view.markers}
        return {names.fold(name): at for name, at in found.items()}

    def _landmark(self, name: str) -> Point | None:
        if exactly := _EXACTLY.fullmatch(name):
            point = (float(exactly[1]), float(exactly[2]))
            return point if self.view.table.holds(point) else None
        at = self._landmarks.get(key := names.fold(name))
        if at is None and (key in self._landmarks or _BLIP.fullmatch(name)):
            gone = f"{name[0].upper()}{name[1:]}"
            raise Refused(f"{quoted(gone)} is not on the table.", "Choose another place.")
        return at


def toward(point: Point) -> str:
    """Return what to type to go as far as a unit can on the way to an exact point."""
    return f"run toward {point[0]:.3f} {point[1]:.3f}"


def _dugouts(view: Battle, point: Point) -> str:
    return _DUGOUTS + places.describe(view.table, point)


def own_way(drive: Drive, stand: Stand, text: str) -> Option[Path]:
    """Return one token's way to a place that has been typed for it alone."""
    view, unit = drive.battle, drive.platoon
    alone = Drive(
        view, unit, drive.share, travelling=drive.travelling, stands=[stand], onward=drive.onward
    )
    alone.room.taken = list(drive.room.taken)
    free = placing.free_ground(view, alone.unit)
    points = places.read(text, view.table, stand.at, free, view.front(unit.side))
    if (way := alone.path(*points)) is None:
        raise Refused(f"{stand.lead.id} cannot get to {quoted(text)}.", "Choose another place.")
    return Option(text, places.describe(view.table, way[-1]), way)
