"""The features and the assets that a card can be played on, the usual choice first."""

import math
from collections.abc import Callable, Mapping
from itertools import compress

import shapely

from campaign.referee.menu import Option
from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.rules import cover, sight, structures
from campaign.table import grid
from campaign.table.grid import Point
from campaign.table.terrain import Feature

#: Snipers are placed this near a unit of the side that drew them.
_STALKING = 24.0


def inside(feature: Feature) -> Point:
    """Return a square within a feature."""
    point = feature.shape.representative_point()
    return grid.rounded((point.x, point.y))


def _solid_cover(view: Battle, side: int) -> list[Option[str]]:
    """Return the Solid Cover, that nearest a side's units first."""
    holders = view.fighting(side)
    features = zip(view.table.features, view.ground.cover, strict=True)
    gaps = {
        feature.name: min(
            (feature.shape.distance(shapely.Point(unit.at)) for unit in holders), default=math.inf
        )
        for feature, grade in features
        if grade == cover.SOLID
    }
    return [Option(name, name, name) for name in sorted(gaps, key=gaps.__getitem__)]


def _buildings(view: Battle, side: int) -> list[Option[str]]:
    """Return the buildings in a side's sight, those nearest the enemy first."""
    flies = any(s.flies and not s.lost for s in view.sides[side].backing.support)
    eyes = [unit for unit in view.fighting(side) if not unit.hidden]
    enemies = [
        shapely.Point(at) for at in (*(u.at for u in view.fighting(1 - side)), view.front(side))
    ]
    found = [
        feature
        for feature in view.table.features
        if feature.kind == "building" and not structures.built(view, feature).burning
        if flies or sight.each_sees(view.ground, eyes, inside(feature)).any()
    ]
    found.sort(key=lambda feature: min(feature.shape.distance(enemy) for enemy in enemies))
    return [Option(feature.name, feature.name, feature.name) for feature in found]


def _lairs(view: Battle, side: int) -> list[Option[str]]:
    """Return the cover in which snipers could lie up: first what sees its prey from farthest."""
    prey = [unit for unit in view.fighting(side) if not unit.hidden]
    ranked = []
    for feature in compress(view.table.features, view.ground.cover > 0):
        at = inside(feature)
        gap = min((math.dist(at, unit.at) for unit in prey), default=math.inf)
        if 3 < gap <= _STALKING and view.ground.standing_room.covers(shapely.Point(at)):
            ranked.append((not sight.each_sees(view.ground, prey, at).any(), -gap, feature.name))
    return [Option(name, name, name) for *_, name in sorted(ranked)]


def _assets(view: Battle, side: int) -> list[Option[str]]:
    """Return a side's vehicles and support, the most heavily armed first."""
    found = [
        (s.blast.ap, Option(s.name, s.name, s.name))
        for s in view.sides[side].backing.support
        if not (s.lost or s.unit)
    ]
    for unit in view.fighting(side):
        if unit.hull and unit.vehicle and unit.hull.mobility != "vtol":
            found.append(
                (
                    sum(w.ap for w in unit.hull.weapons),
                    Option(unit.id, unit.label, unit.id, "", unit.names),
                )
            )
    return [option for _, option in sorted(found, key=lambda pair: -pair[0])]


#: By what a card `picks`.
OPTIONS: Mapping[str, Callable[[Battle, int], list[Option[str]]]] = {
    "cover": _solid_cover,
    "building": _buildings,
    "lair": _lairs,
    "asset": _assets,
}
