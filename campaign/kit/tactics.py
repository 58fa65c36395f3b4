"""What the computer does the same way in any system: share out the objectives, and choose."""

import math
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from campaign.kit import victory
from campaign.kit.battle import AnyBattle
from campaign.kit.objectives import Exit, Goal, Site
from campaign.kit.pieces import Piece
from campaign.kit.reach import edge_point, journeys
from campaign.referee.menu import Draft, Form, by_default, walk
from campaign.refusal import Refused
from campaign.table import paths
from campaign.table.grid import Point

#: Each unit already sent to an objective makes it seem this many inches farther to the next.
_CROWDING = 14.0
#: The inches that an objective seems nearer for each point that it is worth.
_LURE = 1.0


class Candidate(NamedTuple):
    """An order that might be given, and what it is thought to be worth."""

    worth: float
    draft: Draft


def best(candidates: Iterable[Candidate], menu: Callable[[Form], object]) -> Candidate | None:
    """Return the best order that a menu will take. They may have been found by estimates."""
    for candidate in sorted(candidates, key=lambda candidate: -candidate.worth):
        try:
            walk(menu, candidate.draft, choose=by_default)
        except Refused:
            continue
        return candidate
    return None


@dataclass(frozen=True)
class Errand:
    """Where one unit is making for. With no goal, that is just where the enemy is."""

    view: AnyBattle
    unit: Piece
    at: Point
    goal: Goal | None = None

    def left(self, point: Point) -> float:
        """Return the inches that the unit would still have to go from a point."""
        if isinstance(self.goal, Site) and self.goal.covers(self.view.table, point):
            return 0
        way = journeys(self.view.ground, self.at, self.unit.gait).shortest(point)
        far = paths.length(way) if way else math.dist(self.at, point)
        return max(paths.STRIDE, far - (self.goal.within if isinstance(self.goal, Site) else 0))

    def urgency(self, speed: float) -> float:
        """Return the share of the turns left that getting there would take, at so much a turn."""
        turns = max(1, self.view.turns - self.view.turn + 1)
        far = self.left(self.view.whereabouts(self.unit))
        return far / max(speed, 1) / turns if self.goal else 0


def errands(view: AnyBattle, side: int) -> dict[str, Errand]:
    """Return where each of a side's units should go. The nearest have the first pick."""
    present = [u for u in view.units if u.side == side and (u.position or u.aboard)]
    units = [u for u in present if u.position or view.able(u.aboard)]
    choices = [
        (math.dist(view.whereabouts(unit), at) - _LURE * abs(goal.points), unit, goal, at)
        for unit in units
        for goal, at in _goals(view, unit)
    ]
    found: dict[str, Errand] = {}

    def seems(choice: tuple[float, Piece, Goal, Point]) -> float:
        sent = sum(errand.goal is choice[2] for errand in found.values())
        return choice[0] + _CROWDING * sent * isinstance(choice[2], Site)

    while choices := [choice for choice in choices if choice[1].id not in found]:
        _, unit, goal, at = min(choices, key=seems)
        found[unit.id] = Errand(view, unit, at, goal)
    for unit in (unit for unit in units if unit.id not in found):
        here, enemies = view.whereabouts(unit), [enemy.at for enemy in view.enemies(unit)]
        nearest = min(enemies, key=lambda at: math.dist(at, here), default=view.front(side))
        found[unit.id] = Errand(view, unit, nearest)
    return found


def _goals(view: AnyBattle, unit: Piece) -> Iterator[tuple[Goal, Point]]:
    """Yield what a unit could win points by going to, or keep the enemy from."""
    for number, goal in enumerate(view.objectives):
        ours = unit.side in victory.scorers(view, goal)
        named = getattr(goal, "units", ())
        if ours and named and unit.name not in named:
            continue
        if isinstance(goal, Site):
            done = goal.milestone and victory.Pursuit(number, goal, unit.side).key in view.dates
            if not done and (goal.until_turn or view.turns) >= view.turn:
                yield goal, goal.centre(view.table)
        elif isinstance(goal, Exit) and ours:
            yield goal, edge_point(view, unit.imagined(view.whereabouts(unit)), goal.edge)
