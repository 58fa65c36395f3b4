"""Putting units on the table, into and out of vehicles, and off it."""

import math
from typing import Any

import shapely
from shapely.geometry.base import BaseGeometry

from campaign.kit.battle import AnyBattle, Battle, Blast
from campaign.kit.pieces import CONTACT, Fate, Piece, U
from campaign.referee.scene import Arrow
from campaign.referee.step import Play
from campaign.table import discs, grid, paths, places
from campaign.table.discs import Disc
from campaign.table.grid import Point
from campaign.table.paths import SLACK, Path
from campaign.table.terrain import Edge
from campaign.text import strong

#: How clear of another token a place on offer is, in inches.
ELBOW_ROOM = 0.1
#: A footprint this near an edge can leave by it.
_AT_THE_EDGE = 1.0


def taken(battle: AnyBattle, unit: Piece, margin: float = -SLACK) -> list[Disc]:
    """Return the ground that other tokens and wrecks keep a unit's centre out of."""
    others = (disc for other in battle.units if other.id != unit.id for disc in other.footprints)
    return [Disc(at, radius + unit.radius + margin) for at, radius in others]


def has_room(battle: AnyBattle, unit: Piece, point: Point) -> bool:
    """Return whether a unit could stand at a point."""
    clear = all(math.dist(disc.at, point) >= disc.radius for disc in taken(battle, unit))
    return clear and battle.ground.bears(point, unit.gait)


def free_ground(battle: AnyBattle, unit: Piece) -> BaseGeometry:
    """Return the ground on which a unit could stand."""
    crowd = discs.outlines(taken(battle, unit, ELBOW_ROOM), 4)
    return battle.ground.open_to(unit.gait) - shapely.union_all(crowd)


def stand(battle: AnyBattle, unit: Piece, point: Point) -> None:
    """Put a unit at a point, or as near to it as there is room."""
    if not has_room(battle, unit, point):
        point = places.nearest(free_ground(battle, unit), point) or point
    unit.position, unit.aboard = point, None
    battle.form_up(unit)


def beside(battle: AnyBattle, unit: Piece, other: Piece, toward: Point) -> list[Point]:
    """Return the places where a unit would touch another, the nearest to some point first."""
    rim = discs.rim(Disc(other.at, unit.radius + other.radius + CONTACT / 2), toward)
    free = (at for at in rim if has_room(battle, unit, at))
    return sorted(free, key=lambda at: round(math.dist(at, toward), 2))


def travel(play: Play[Any], unit: Piece, path: Path, stand_off: float = 0) -> Path:
    """Move a unit, and return the way that it went. It halts short of an enemy that was hidden."""
    battle: AnyBattle = play.state
    lurkers = [enemy for enemy in battle.enemies(unit) if enemy.hidden]
    for mark, point in zip(*paths.sampled(path), strict=True) if lurkers else ():
        met = [e for e in lurkers if math.dist(e.at, point) < e.radius + unit.radius + stand_off]
        if met:
            path = paths.between(path, 0, max(0, mark - paths.STRIDE))
            reveal(play, met[0])
            break
    path = as_far_as_there_is_room(battle, unit, path)
    unit.position = path[-1]
    if len(path) > 1:
        unit.facing = round(grid.bearing(*path[-2:]), 1)
    return path


def as_far_as_there_is_room(battle: AnyBattle, unit: Piece, path: Path) -> Path:
    """Return a path, cut back until a unit can stand at its end."""
    for mark in reversed(paths.strides(path)[1:]):
        if has_room(battle, unit, (part := paths.between(path, 0, mark))[-1]):
            return path if mark == paths.length(path) else part
    return (unit.at,)


def reveal(play: Play[Any], unit: Piece) -> None:
    """Bring a unit out of hiding, if it is in it."""
    if unit.hidden:
        unit.hidden = False
        where = places.describe(play.state.table, unit.at)
        play.tell("reveal", f"{strong(unit.label)} shows itself at {where}.", unit=unit.id)


def arrive(play: Play[Any], turn: int) -> None:
    """Bring on the reinforcements that are due by some turn."""
    battle: AnyBattle = play.state
    for unit in battle.units:
        if unit.post and unit.arrives <= turn and not (unit.position or unit.aboard or unit.fate):
            stand(battle, unit, unit.post)
            text = f"{strong(unit.label)} arrives at {places.describe(battle.table, unit.at)}."
            play.tell("arrival", text, to=battle.audience(unit), unit=unit.id)


def can_carry(battle: AnyBattle, vehicle: Piece, unit: Piece) -> bool:
    """Return whether a friendly vehicle has seats left for a unit."""
    seated = sum(passenger.alive for passenger in battle.passengers(vehicle))
    fits = not unit.vehicle and seated + unit.alive <= vehicle.seats
    return fits and vehicle.side == unit.side


def board(unit: Piece, vehicle: Piece) -> None:
    """Put a unit inside a vehicle."""
    unit.position, unit.aboard, unit.hidden = None, vehicle.id, False


def set_down(battle: AnyBattle, unit: Piece, toward: Point | None = None) -> None:
    """Put a passenger beside its vehicle: on the side of some point, or else behind it."""
    vehicle = battle.unit(unit.aboard or "").imagined(battle.whereabouts(unit))
    toward = toward or grid.heading(vehicle.at, vehicle.facing + 180, 3)
    stand(battle, unit, next(iter(beside(battle, unit, vehicle, toward)), vehicle.at))


def take_off(battle: AnyBattle, unit: Piece, fate: Fate, edge: Edge | None = None) -> None:
    """Take a unit out of the battle. Passengers go with one that leaves, and otherwise get out."""
    for passenger in battle.passengers(unit):
        if fate in ("left", "fled") or unit.position is None:
            take_off(battle, passenger, fate, edge)
        else:
            set_down(battle, passenger)
    unit.wreck = unit.position if unit.vehicle and fate == "destroyed" else None
    unit.position, unit.aboard, unit.hidden = None, None, False
    unit.fate, unit.left_by = fate, edge


def clear_the_fallen(battle: AnyBattle) -> None:
    """Take off each unit that has no one left."""
    for unit in battle.units:
        if not (unit.alive or unit.fate):
            take_off(battle, unit, "destroyed")


def at_edge(battle: AnyBattle, unit: Piece, edge: Edge, point: Point) -> bool:
    """Return whether a unit at a point is near enough to an edge to leave by it."""
    gap = battle.table.edge(edge).distance(shapely.Point(point))
    return bool(gap <= unit.radius + _AT_THE_EDGE)


def under(battle: Battle[U], blast: Blast) -> list[tuple[U, bool]]:
    """Return each unit that a blast touches, and whether it covers that unit's centre."""
    touched = (u for u in battle.on_table if Disc(blast.at, blast.radius + u.radius).holds(u.at))
    return [(unit, Disc(blast.at, blast.radius).holds(unit.at)) for unit in touched]


def trail(unit: Piece, path: Path, *, planned: bool = False) -> list[Arrow]:
    """Return the arrow for a move."""
    arrow = Arrow(kind="plan" if planned else "move", side=unit.side, points=path)
    return [arrow] if len(path) > 1 else []
