"""How far a unit may go, and what its path costs."""

import math
from functools import partial
from itertools import pairwise

import shapely

from campaign.kit import placing
from campaign.kit.pieces import Piece
from campaign.kit.reach import Reach, edge_point, journeys
from campaign.systems.platoon_scale.battle import Battle
from campaign.systems.platoon_scale.forces import Morale, Unit
from campaign.systems.platoon_scale.rules import armor
from campaign.table import discs, grid, paths, places
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path
from campaign.table.terrain import Edge

CONTROL_ZONE, STANDING_UP = 1, 2
#: The most that a vehicle may have moved for its passengers to get out and shoot, and to get out.
STEADY_RIDE, FASTEST_RIDE = 4, 8
#: The inches that earn a vehicle a gentle turn, or buy it a sharp one; and the degrees of each.
_LEG, _GENTLE, _SHARP = 2, 45, 90
_EDGES: tuple[Edge, ...] = ("north", "east", "south", "west")


def allowance(unit: Unit, *, crawling: bool = False) -> tuple[float, float]:
    """Return the inches that a unit may spend and still shoot, and the most that it may spend."""
    if unit.morale == Morale.SUPPRESSED or unit.immobilized or unit.stuck or unit.go.held:
        return 0, 0
    share = (0.5 if unit.morale == Morale.PINNED else 1) * (0.5 if crawling else 1)
    return unit.speed[0] * share, unit.speed[1] * share


def turning_cost(degrees: float) -> int:
    """Return the inches that it takes to turn on the spot."""
    return _LEG * math.ceil(max(0, degrees - armor.HAIR) / _SHARP)


def steering(path: Path, facing: float, face: float | None = None) -> int:
    """Return the inches that a vehicle burns on the turns that its driving has not earned."""
    legs = [
        (grid.bearing(a, b), far) for a, b in pairwise(path) if (far := math.dist(a, b)) > SLACK
    ]
    driven, drawn, burnt = 0.0, 0.0, 0
    for bearing, far in [*legs, *([] if face is None else [(face, 0.0)])]:
        earned = _GENTLE * ((driven + min(far, _LEG) + SLACK) // _LEG) - drawn
        turn = abs(grid.turn(facing, bearing))
        extra = turning_cost(turn - earned)
        drawn += max(0, turn - extra / _LEG * _SHARP)
        driven, facing, burnt = driven + far, bearing, burnt + extra
    return burnt


def cost(battle: Battle, unit: Unit, path: Path, face: float | None = None) -> float:
    """Return the inches of movement that a path takes. Difficult ground counts twice."""
    slow = 0 if unit.mobility == "skimmer" else battle.ground.inches_in(path, "slow", unit.gait)
    return paths.length(path) + slow + (steering(path, unit.facing, face) if unit.armored else 0)


def zone(battle: Battle, enemy: Unit) -> float:
    """Return how far an enemy keeps others from its footprint. One that is fighting does not."""
    return 0 if battle.foes(enemy) else CONTROL_ZONE


def can_halt(battle: Battle, unit: Unit, point: Point) -> bool:
    """Return whether a move that is cut short can end at a point."""
    clear = (
        math.dist(point, enemy.at) + 2 * SLACK >= unit.radius + enemy.radius + zone(battle, enemy)
        for enemy in battle.enemies(unit)
        if math.dist(point, enemy.at) < unit.radius + enemy.radius + CONTROL_ZONE
    )
    return all(clear) and placing.has_room(battle, unit, point)


def entry(battle: Battle, unit: Unit, post: Point) -> Point:
    """Return the nearest place to a post at which a unit that is set down is clear of the enemy."""
    if can_halt(battle, unit, post) and not battle.foes(unit.imagined(post)):
        return post
    keep = unit.radius + CONTROL_ZONE + placing.ELBOW_ROOM
    zones = discs.outlines([Disc(e.at, e.radius + keep) for e in battle.enemies(unit)], 4)
    return (
        places.nearest(placing.free_ground(battle, unit) - shapely.union_all(zones), post) or post
    )


class Stride(Reach):
    """The moves open to a unit. One that is prone stands up first, unless it is crawling."""

    battle: Battle
    unit: Unit

    def __init__(
        self, battle: Battle, unit: Unit, *, crawling: bool = False, standard: bool = False
    ) -> None:
        """With `standard`, it may make no more than its standard move."""
        self.rising = STANDING_UP * (unit.prone and not crawling)
        walk, run = allowance(unit, crawling=crawling)
        self.walk = walk - self.rising
        super().__init__(battle, unit, max(0, (walk if standard else run) - self.rising))
        self._keeps = {enemy.id: zone(battle, enemy) for enemy in battle.enemies(unit)}

    def cost(self, path: Path) -> float:
        return cost(self.battle, self.unit, path)

    def keeps_from(self, enemy: Piece) -> float:
        return self._keeps[enemy.id]

    def square_nearest(self, goal: Point) -> Point | None:
        """Return the square in reach that is nearest a point, if it is nearer than the unit."""
        here, far = self.unit.at, math.ceil(self.limit)
        xs, ys = (range(int(centre) - far, int(centre) + far + 1) for centre in here)
        squares = sorted(((x + 0.5, y + 0.5) for x in xs for y in ys), key=partial(math.dist, goal))
        nearer = (at for at in squares if math.dist(at, goal) < math.dist(here, goal))
        return next(filter(self.path, nearer), None)

    def charges(self) -> list[tuple[Unit, Path]]:
        """Return each enemy that it can charge, the nearest first, with the way there."""
        unit, enemies = self.unit, self.battle.enemies(self.unit)
        near = (e for e in enemies if not (e.flies or unit.flies or unit.touches(e)))
        ways = ((enemy, self.to_contact(enemy)) for enemy in sorted(near, key=unit.gap_to))
        return [(enemy, way) for enemy, way in ways if way]

    def rides(self) -> list[tuple[Unit, Path]]:
        """Return each vehicle that it can board, with the way there."""
        battle, unit = self.battle, self.unit
        still = (v for v in battle.force(unit.side) if not v.go.moved)
        ways = ((v, self.to_contact(v)) for v in still if placing.can_carry(battle, v, unit))
        return [(vehicle, way) for vehicle, way in ways if way and self.limit]


def within(battle: Battle, unit: Unit, path: Path, inches: float) -> float:
    """Return how far along a path a unit gets for some inches of movement."""
    marks = reversed(paths.strides(path))
    return next(
        (m for m in marks if cost(battle, unit, paths.between(path, 0, m)) <= inches + SLACK), 0
    )


def escape(battle: Battle, unit: Unit) -> tuple[Edge, Path] | None:
    """Return the nearest edge that a broken unit has a safe way to, and the whole of that way."""
    here = shapely.Point(unit.at)
    for edge in sorted(_EDGES, key=lambda edge: battle.table.edge(edge).distance(here)):
        way = _way_off(battle, unit, edge)
        if way and (len(way) == 1 or _is_safe(battle, unit, way)):
            return edge, way
    return None


def _way_off(battle: Battle, unit: Unit, edge: Edge) -> Path | None:
    far = battle.table.edge(edge).distance(shapely.Point(unit.at)) - unit.radius
    if far <= SLACK:
        return (unit.at,)
    straight = (unit.at, grid.rounded(grid.heading(unit.at, grid.COMPASS[edge], far)))
    if not battle.ground.inches_in(straight, "impassable", unit.gait):
        return straight
    return journeys(battle.ground, unit.at, unit.gait).shortest(edge_point(battle, unit, edge))


def _is_safe(battle: Battle, unit: Unit, way: Path) -> bool:
    line = shapely.LineString(way)
    for enemy in battle.enemies(unit):
        keep = unit.radius + enemy.radius + max(zone(battle, enemy), paths.STRIDE)
        if line.distance(shapely.Point(enemy.at)) < min(keep, unit.range_to(enemy)) - SLACK:
            return False
    return True


def exits(battle: Battle, unit: Unit) -> dict[str, Point]:
    """Return where a passenger could get out, by the side of its vehicle."""
    vehicle = battle.unit(unit.aboard or "")
    sides = {"rear": 180, "left": 270, "right": 90, "front": 0}
    found: dict[Point, str] = {}
    for name, turn in sides.items():
        toward = grid.heading(vehicle.at, vehicle.facing + turn, 3)
        spots = placing.beside(battle, unit, vehicle, toward)[:1]
        for at in spots:
            aside = grid.turn(vehicle.facing + turn, grid.bearing(vehicle.at, at))
            if abs(aside) <= _GENTLE and can_halt(battle, unit, at):
                found.setdefault(at, name)
    return {name: at for at, name in found.items()}
