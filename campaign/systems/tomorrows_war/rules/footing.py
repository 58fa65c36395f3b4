"""The geometry of moving. It takes positions rather than units, so that it can be remembered."""

from typing import NamedTuple

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.memo import remembered_of
from campaign.systems.tomorrows_war.forces import COHESION, Trait
from campaign.systems.tomorrows_war.ground import SKILLS, Gait, Ground
from campaign.table.discs import Disc, outlines
from campaign.table.grid import Point
from campaign.table.routes import Router
from campaign.table.terrain import Feature

_FAR = 1000.0


class Mover(NamedTuple):
    """All that the terrain cares about in a unit."""

    at: Point
    radius: float
    traits: tuple[Trait, ...]
    gait: Gait


@remembered_of(2048)
def slowed_by(ground: Ground, mover: Mover) -> Feature | None:
    """Return the slow ground that a unit stands in, if any."""
    slow = _slow(ground, mover)
    return next((feature for feature, shape in slow if shapely.contains_xy(shape, *mover.at)), None)


@remembered_of(256)
def walks(ground: Ground, mover: Mover, limit: float, bodies: tuple[Disc, ...]) -> Router:
    """Return the ways open at a Tactical pace."""
    walls = ground.obstacles("impassable", mover.gait)
    barred = [shape for feature, shape in walls if not _can_cross(mover, feature, shape)]
    return Router(ground.bare, mover.at, [*barred, *outlines(bodies, 2)], limit)


@remembered_of(256)
def runs(ground: Ground, mover: Mover, limit: float, bodies: tuple[Disc, ...]) -> Router:
    """Return the ways open at a Rapid pace."""
    walls = ground.obstacles("impassable", mover.gait)
    barred = [shape for _, shape in (*walls, *_slow(ground, mover))]
    return Router(ground.bare, mover.at, [*barred, *outlines(bodies, 2)], limit)


@remembered_of(64)
def journeys(ground: Ground, start: Point, gait: Gait) -> Router:
    """Return the ways to anywhere, however many moves they take."""
    walls = [shape for _, shape in ground.obstacles("impassable", gait)]
    return Router(ground.bare, start, walls, _FAR)


@remembered_of(64)
def room(ground: Ground, taken: tuple[Disc, ...], gait: Gait) -> BaseGeometry:
    """Return the ground that is left to stand on."""
    return ground.open_to(gait) - shapely.union_all(outlines(taken, 4))


def _slow(ground: Ground, mover: Mover) -> list[tuple[Feature, BaseGeometry]]:
    at_home = "indigenous" in mover.traits
    slow = ground.obstacles("slow", mover.gait)
    return [(f, shape) for f, shape in slow if not (at_home and f.kind == "foliage")]


def _can_cross(mover: Mover, feature: Feature, shape: BaseGeometry) -> bool:
    """Swimmers and climbers must start at the edge of the obstacle."""
    skilled = SKILLS.get(feature.kind) in mover.traits
    return skilled and shape.distance(shapely.Point(mover.at)) <= mover.radius + COHESION
