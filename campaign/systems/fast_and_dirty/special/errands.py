"""How the computer gets a unit to a place, round any minefields."""

import math
from collections.abc import Iterator

from campaign.kit.tactics import Candidate
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.cases import Journey
from campaign.systems.fast_and_dirty.hooks import rule
from campaign.systems.fast_and_dirty.menus.routes import toward
from campaign.systems.fast_and_dirty.rules import movement
from campaign.systems.fast_and_dirty.rules.movement import MOVE, RUSH, Stride
from campaign.systems.fast_and_dirty.tactics import Prospect
from campaign.table import grid, paths
from campaign.table.grid import Point
from campaign.table.paths import Path

_ACTIONS = (("rush", RUSH), ("move-fire", MOVE), ("move", MOVE))
#: The degrees by which a unit turns aside, until it finds a way that is safe.
_SWERVES = (30, 60)


def _ways(prospect: Prospect, pace: str, at: Point) -> Iterator[tuple[int, Path, float]]:
    """Yield moves toward a point, each with the degrees that it is off the line and its peril."""
    view, unit = prospect.battle, prospect.unit
    stride, bearing = Stride(view, unit, pace), grid.bearing(unit.at, at)
    for turn in (0, *_SWERVES):
        perils = []
        for sign in (1, -1) if turn else (1,):
            goal = grid.heading(unit.at, bearing + sign * turn, math.dist(unit.at, at))
            if way := stride.toward(goal):
                perils.append(points.PERIL(Journey(view, unit, pace, way), 0))
                yield turn, way, perils[-1]
        if not all(perils):
            return


def errand(prospect: Prospect, worth: float, at: Point) -> Iterator[Candidate]:
    """Yield the orders that take a unit toward a point, the fastest and safest as the best."""
    for rank, (action, pace) in enumerate(_ACTIONS):
        for turn, way, peril in _ways(prospect, pace, at):
            draft = {"action": action, "to": toward(way[-1])}
            yield Candidate(worth - rank - turn / _SWERVES[0] - peril, draft)


def _detours(prospect: Prospect) -> Iterator[Candidate]:
    unit = prospect.unit
    if not unit.position or movement.stuck(prospect.battle, unit):
        return
    for action, pace in _ACTIONS[:2]:
        for turn, way, peril in _ways(prospect, pace, prospect.errand.at):
            if turn:
                there = unit.but(position=way[-1], pace=pace, moved=paths.length(way))
                harm, shot = prospect.best_shot(there) if pace == MOVE else (0, {})
                draft = {"action": action, "to": toward(way[-1]), **shot}
                yield Candidate(prospect.standing(there) + harm - peril, draft)


RULES = (rule("Detours", points.IDEAS.gives(_detours), when=lambda battle: battle.mines),)
