"""What there is to go for, as the scenario's objectives and the state of the battle have it."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache

import numpy as np
import shapely
from shapely.geometry.base import BaseGeometry

from campaign.systems.tomorrows_war.battle import Battle
from campaign.systems.tomorrows_war.forces import COHESION, Unit
from campaign.systems.tomorrows_war.objectives import Escort, Exit, Gather, Hold, Reach, Site
from campaign.systems.tomorrows_war.procedures import carriage
from campaign.systems.tomorrows_war.rules import tallies, tasks, victory
from campaign.systems.tomorrows_war.rules.movement import RAPID
from campaign.systems.tomorrows_war.tactics import harm, stakes, travel, weights
from campaign.table.survey import Floats

#: As a count of moves: hardly any distance, but it still takes a turn.
A_STEP = 0.05


@dataclass(frozen=True)
class Goal:
    """Somewhere that it pays one unit to be."""

    #: The same for every unit that could go for it.
    key: str
    points: float
    area: BaseGeometry
    within: float
    each_turn: bool = False
    #: A unit in hiding does not count as being there.
    openly: bool = False
    #: The action that it takes, and at what, if being there is not enough.
    errand: tuple[str, str] | None = None
    #: The moves that must follow before it pays.
    after: float = 0
    #: Its worth to each further unit that goes for it, as a share.
    shared: float = weights.SPARE
    #: It pays as soon as a unit has spent a whole turn there without moving.
    vigil: bool = False
    #: If it has a clock of its own, the chance that there is time for 0, 1, 2... more moves.
    clock: tuple[float, ...] = ()

    def moves(self, view: Battle, unit: Unit, points: Floats) -> Floats:
        """Return how many moves a unit would still need from each of some points."""
        unit = harm.rested(unit) if unit.marks else unit
        ways = travel.network(view.ground, unit)
        field = travel.moves_to(ways, self.area, self.within, travel.stride(unit))
        moves = np.maximum(field[ways.squares(points)], A_STEP)
        if self.errand:
            return moves
        return np.where(shapely.dwithin(self.area, shapely.points(points), self.within), 0, moves)

    def worth(self, moves: Floats, turns: int) -> Floats:
        """Return its worth to a unit that is so many moves away, with so many turns to come."""
        if self.clock:
            # Part of a move counts for half, so that every inch is progress.
            needed = (moves + np.ceil(moves)) / 2 + self.after
            in_time = np.interp(needed, range(len(self.clock)), self.clock)
            return np.asarray(self.points * in_time * weights.PER_MOVE**moves)
        moves = np.minimum(moves, turns + 1)
        needed = np.ceil(moves) + np.ceil(self.after)
        if self.each_turn:
            later = np.maximum(0, turns - np.maximum(0, (moves + needed) / 2 - 1))
            later = later * weights.TENURE * weights.PER_MOVE ** (moves / 2)
            return np.asarray(self.points * ((moves == 0) + later))
        in_time = _chances_of_making(turns)[np.minimum(needed, turns + 1).astype(int)]
        return np.asarray(self.points * in_time * weights.PER_MOVE**moves)


def clock(view: Battle, by_turn: int) -> tuple[float, ...]:
    """Return the chance of making 0, 1, 2... more moves by some turn, and before play ends."""
    first = max(view.turn, weights.EARLIEST_END) if view.variable_length else by_turn
    chances, goes_on = np.zeros(view.turns + 2), 1.0
    for last in range(min(first, by_turn), by_turn + 1):
        ends = goes_on * (1 if last == by_turn else 1 - weights.GOES_ON)
        making = _chances_of_making(max(0, last - view.turn))
        chances[: len(making)] += ends * making
        goes_on -= ends
    return tuple(chances)


@cache
def _chances_of_making(turns: int) -> Floats:
    """Return the chance of making at least 0, 1, 2... moves in so many turns, and then 0."""
    exactly = np.ones(1)
    for _ in range(turns):
        exactly = np.convolve(exactly, (weights.HELD_UP, 1 - weights.HELD_UP))
    return np.append(exactly[::-1].cumsum()[::-1], 0)


def goals(view: Battle, unit: Unit) -> list[Goal]:
    """Return the objectives that a unit could go for, and the people whom it could fetch."""
    return [
        *_objectives(view, unit),
        *_tasks(view, unit),
        *_homecoming(view, unit),
        *(() if unit.hull or unit.robotic else _errands(view, unit)),
        *_remounting(view, unit),
        *_prey(view, unit),
    ]


def hunt(view: Battle, unit: Unit) -> Goal:
    """Return the goal of closing with an escort, the nearest enemy it can harm, or his ground."""
    enemy = 1 - unit.side
    content = stakes.winning(view, unit.side) or view.sides[unit.side].mission
    urge = 0 if content else weights.HUNT
    quarry = min(
        (
            other
            for other in view.fighting(enemy)
            if not other.vehicle or harm.can_harm(unit, other)
        ),
        key=lambda other: (-stakes.escorted(view, other, enemy), unit.range_to(other)),
        default=None,
    )
    if quarry:
        points = urge + weights.HELP * stakes.escorted(view, quarry, enemy)
        inches = weights.STAND_OFF if unit.hull and quarry.hull else unit.quality - 1
        return Goal("hunt", points, shapely.Point(quarry.at), inches)
    lair = shapely.MultiPoint(view.sides[enemy].zone or [view.front(unit.side)]).centroid
    return Goal("hunt", urge, lair, unit.quality / 2)


def _prey(view: Battle, unit: Unit) -> Iterator[Goal]:
    """A unit with nothing to fire must get within a charge of someone, whatever it costs."""
    soft = (enemy for enemy in view.fighting(1 - unit.side) if not enemy.armoured)
    brawler = not (unit.hull or harm.is_armed(unit))
    if brawler and (quarry := min(soft, key=unit.range_to, default=None)):
        points, near = weights.BLOODLUST * len(unit.fighters), travel.stride(unit).tactical
        yield Goal("prey", points, shapely.Point(quarry.at), near, after=1, shared=1)


def _objectives(view: Battle, unit: Unit) -> Iterator[Goal]:
    side = unit.side
    for index, goal in enumerate(view.objectives):
        ours = side in victory.scorers(view, goal)
        if isinstance(goal, Hold):
            yield _hold(view, unit, goal, f"objective {index}")
        elif (
            isinstance(goal, Reach)
            and ours
            and victory.Pursuit(index, goal, side).key not in view.dates
        ):
            area, points = goal.shape(view.table), stakes.value(view, goal)
            yield Goal(f"objective {index}", points, area, goal.within, openly=True)
        elif isinstance(goal, Gather) and ours:
            area, points = goal.shape(view.table), _for_its_heads(view, unit, goal)
            yield Goal(f"objective {index}", points, area, goal.within, shared=1)
        elif isinstance(goal, Exit) and ours:
            points = _for_its_heads(view, unit, goal) + stakes.escorted(view, unit, side)
            area, errand = view.table.edge(goal.edge), ("leave", goal.edge)
            yield Goal(f"objective {index}", points, area, unit.radius, errand=errand, shared=1)


def _for_its_heads(view: Battle, unit: Unit, goal: Exit | Gather) -> int:
    aboard = (f for party in (unit, *view.passengers(unit)) for f in party.fighters)
    heads = sum(tallies.concerns(goal, figure) for figure in aboard)
    return stakes.value(view, goal) * (min(1, heads) if goal.per == "unit" else heads)


def _tasks(view: Battle, unit: Unit) -> Iterator[Goal]:
    for task in tasks.open_to(view, unit):
        points, turns = stakes.value(view, task), tasks.turns_to_go(view, task, unit.side)
        yield Goal(task.title, points, task.shape(view.table), task.within, after=turns)


def _hold(view: Battle, unit: Unit, site: Hold, key: str) -> Goal:
    """A site is worth its points, and as much again if it keeps them from the enemy."""
    side, scorers = unit.side, victory.scorers(view, site)
    taken = victory.present(view, site, 1 - side)
    threatened = taken or _within_their_reach(view, site, 1 - side)
    ours = (side in scorers) * (weights.CONTESTED if taken else 1)
    theirs = (1 - side in scorers) * (1 if threatened else weights.SPARE)
    each_turn = site.scored == "each-turn"
    return Goal(
        key,
        stakes.value(view, site) * (ours + theirs),
        site.shape(view.table),
        site.within,
        each_turn=each_turn,
        openly=each_turn,
        shared=weights.HELP if taken else weights.SPARE,
    )


def _within_their_reach(view: Battle, site: Site, enemy: int) -> bool:
    moves = stakes.turns_left(view) + (view.initiative != enemy)
    area = site.shape(view.table)
    return view.sides[enemy].in_hiding or any(
        area.distance(shapely.Point(other.at)) <= site.within + moves * RAPID
        for other in view.fighting(enemy)
    )


def _rear(view: Battle, side: int) -> BaseGeometry:
    force = view.sides[side]
    posts = (shapely.Point(post.at) for post in force.aid_posts)
    return shapely.GeometryCollection([view.table.edge(force.edge), *posts])


def _homecoming(view: Battle, unit: Unit) -> Iterator[Goal]:
    """Its own civilians score at the rear, and the enemy's are then past rescue."""
    points = sum(stakes.escorted(view, unit, side) for side in (0, 1))
    if points:
        yield Goal("home", points, _rear(view, unit.side), unit.radius + COHESION, shared=1)
    escorts = (goal for goal in view.objectives if isinstance(goal, Escort) and points)
    for edge in (e for goal in escorts for e in goal.edges if e in victory.ways_off(view, unit)):
        area, errand = view.table.edge(edge), ("leave", edge)
        yield Goal(f"{edge} edge", points, area, unit.radius, errand=errand, shared=1)


def _errands(view: Battle, unit: Unit) -> Iterator[Goal]:
    """Go to those who cannot help themselves, even if they have yet to arrive."""
    coming = (u.imagined(u.post) for u in view.units if u.post and u.position is None)
    helpless = [other for other in (*view.on_table, *coming) if not other.fighters]
    for other in sorted(helpless, key=unit.range_to)[: weights.MOST_ERRANDS]:
        contact = unit.radius + other.radius + COHESION / 2
        visit = Goal(f"unit {other.id}", 0, shapely.Point(other.at), contact)
        points: float = stakes.unmet(view, other, unit.side)
        if points:
            yield replace(visit, key=f"contact {other.id}", points=points, openly=True)
        if other.side != unit.side and not other.unaligned:
            points = stakes.prisoners(view, other) - weights.GUARD_DUTY * (not unit.dependents)
            yield replace(visit, points=points, errand=("capture", other.id))
        elif points := max(stakes.escorted(view, other, side) for side in (0, 1)):
            after, errand = _walk_home(view, unit, other, contact), ("collect", other.id)
            yield replace(visit, points=points, errand=errand, after=after, shared=weights.HELP)
        else:
            points, cohesion = stakes.first_aid(view, other), contact + COHESION / 2
            yield replace(visit, points=points, within=cohesion, openly=True)


def _remounting(view: Battle, unit: Unit) -> Iterator[Goal]:
    """A crew goes back to what it has abandoned, which is then no longer knocked out."""
    if wreck := carriage.abandoned_by(view, unit):
        points = stakes.machine(view, unit.model_copy(update={"hull": wreck.hull}))
        area, contact = shapely.Point(wreck.at), unit.radius + wreck.radius + COHESION / 2
        errand = ("remount", wreck.id)
        yield Goal(f"wreck {wreck.id}", points * weights.HELP, area, contact, errand=errand)


def _walk_home(view: Battle, escort: Unit, civilians: Unit, contact: float) -> float:
    """Return the moves that it takes to bring civilians to the rear, once they are collected."""
    ways = travel.network(view.ground, escort)
    rear = _rear(view, escort.side)
    if edges := [edge for g in view.objectives if isinstance(g, Escort) for edge in g.edges]:
        rear = shapely.GeometryCollection([*shapely.get_parts(rear), *map(view.table.edge, edges)])
    pace = travel.stride(harm.rested(escort), runs=not civilians.dependents)
    home = travel.moves_to(ways, rear, 1 + COHESION, pace)
    beside = np.hypot(*(ways.centres - civilians.at).T) <= contact
    return float(home[beside].min(initial=view.turns + 1))
