"""Figures passing between units, and off the table."""

import math
from collections.abc import Sequence
from string import ascii_lowercase

from campaign.systems.tomorrows_war import marks, wording
from campaign.systems.tomorrows_war.battle import Battle, Fate, Gone, Play
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.rules import casualties, movement, structures
from campaign.table import grid, places
from campaign.table.grid import Point
from campaign.table.terrain import Edge

#: The letters of the elements split from a unit.
_ELEMENTS = ascii_lowercase[1:]
#: The inches between a new element and its unit: in cohesion, but out of each other's fire.
_SPACING = 0.9


def stand(battle: Battle, unit: Unit, point: Point) -> None:
    """Put a unit at a point, or as near to it as there is room."""
    own_place = unit.position if battle.turn else unit.post
    stays = point == own_place and _garrisons(battle, unit, point)
    if not (stays or movement.has_room(battle, unit, point)):
        point = places.nearest(movement.free_ground(battle, unit), point) or point
    unit.position = point


def _garrisons(battle: Battle, unit: Unit, point: Point) -> bool:
    """Return whether infantry at a point would be holding a building that is shut."""
    building = None if unit.hull else structures.holding(battle, unit.imagined(point))
    if building is None or structures.built(battle, building).burning:
        return False
    return structures.is_shut(battle, building) and not movement.crowding(battle, unit, point)


def pass_on_weapons(unit: Unit, leaving: Sequence[Figure] = ()) -> None:
    """Give the support weapons of the fallen and the leaving to comrades, riflemen first."""
    hands = [figure for figure in unit.fighters if not (figure.weapon or figure in leaving)]
    hands = [figure for figure in hands if figure.has_a_gun and not figure.robot]
    hands.sort(key=lambda figure: (figure.role == "medic", figure.command))
    gunners = (
        f for f in unit.soldiers if f.weapon and not f.robot and (not f.fights or f in leaving)
    )
    for gunner, taker in zip(gunners, hands, strict=False):
        taker.weapon, gunner.weapon = gunner.weapon, None


def send_off(
    battle: Battle, unit: Unit, figures: Sequence[Figure], fate: Fate, edge: Edge | None = None
) -> None:
    """Take figures off the table."""
    battle.gone += [Gone(figure=f, fate=fate, edge=edge, turn=battle.turn) for f in figures]
    _take(battle, unit, figures)


def kill(battle: Battle, unit: Unit, figures: Sequence[Figure]) -> None:
    """Take off the dead. If they are a whole unit, they lie there until the action is over."""
    whole = len(figures) == len(unit.figures) and unit.position is not None
    for figure in figures:
        figure.wound, figure.down = ("serious", 1) if whole else ("dead", 0)
        figure.hurt_by = "death" if whole else None
    send_off(battle, unit, () if whole else figures, "dead")


def bury(battle: Battle, unit: Unit) -> None:
    """Take off those whom `kill` has left lying."""
    dead = [figure for figure in unit.figures if figure.hurt_by == "death"]
    for figure in dead:
        figure.wound, figure.down, figure.hurt_by = "dead", 0, None
    send_off(battle, unit, dead, "dead")


def set_down(battle: Battle, passenger: Unit, vehicle: Unit, toward: Point | None = None) -> None:
    """Put a passenger on the ground beside its vehicle: near a point, or else behind it."""
    toward = toward or grid.heading(vehicle.at, vehicle.facing + 180, 3)
    passenger.aboard, passenger.position = None, toward
    ring = movement.around(battle, passenger, vehicle)
    stand(battle, passenger, min(ring, key=lambda at: math.dist(at, toward), default=vehicle.at))


def transfer(battle: Battle, source: Unit, figures: Sequence[Figure], unit: Unit) -> None:
    """Move figures from one unit to another. An enemy's become its prisoners."""
    for figure in figures:
        if "unaligned" in figure.traits:
            figure.side = unit.side
        elif figure.side != unit.side:
            figure.captive, figure.weapon = True, None
    unit.figures += figures
    _take(battle, source, figures)
    if source.side == unit.side and not source.figures and any(f.fights for f in figures):
        pass_on_control(battle, source, None if unit.irregular else unit)
    unit.strength = max(unit.strength, len(unit.soldiers))
    pass_on_weapons(unit)
    stand(battle, unit, unit.at)


def pass_on_control(battle: Battle, mentor: Unit, heir: Unit | None) -> None:
    """Give the Irregulars of a Control unit that has gone unharmed to another, or to no one."""
    for unit in battle.units:
        if unit.control == mentor.id:
            unit.control = heir.id if heir else None


def can_detach(battle: Battle, unit: Unit) -> bool:
    """Return whether there is a name left for another element of a unit."""
    return any(not battle.find(unit.family + letter) for letter in _ELEMENTS)


def detach(battle: Battle, unit: Unit, figures: Sequence[Figure], name: str) -> Unit:
    """Make a new unit of some figures, beside the old one."""
    new_id = next(unit.family + x for x in _ELEMENTS if not battle.find(unit.family + x))
    soldiers = sum(not figure.dependent for figure in figures)
    update = {"id": new_id, "name": name, "figures": list(figures), "strength": soldiers}
    turn = unit.turn.model_copy(update={"overwatch": False})
    element = unit.model_copy(update=update | {"turn": turn, "hull": None, "clings_to": None})
    marks.lapse(element, "vehicle")
    _take(battle, unit, figures)
    unit.strength = max(len(unit.soldiers), unit.strength - soldiers)
    battle.units.insert(battle.units.index(unit) + 1, element)
    stand(battle, element, _place_beside(battle, element, unit))
    return element


def burdens(unit: Unit) -> list[Figure]:
    """Return whom a unit hands over: its dependents, and the seriously wounded."""
    return [f for f in unit.figures if f.dependent or (f.wound == "serious" and not f.down)]


def hand_over(play: Play, unit: Unit) -> None:
    """Leave a unit's burdens at an aid post or its own edge, if it is at one."""
    battle = play.state
    figures, where = burdens(unit), casualties.handover_point(battle, unit)
    if figures and where:
        text = f"{unit.label} hands over {wording.named(figures)} at {where}."
        play.tell("hand-over", text, unit=unit.id)
        deliver(battle, unit, figures)


def deliver(
    battle: Battle, unit: Unit, figures: Sequence[Figure], edge: Edge | None = None
) -> None:
    """Take figures to a unit's rear: its own to safety, and the enemy's to captivity."""
    for figure in figures:
        if figure.side == unit.side:
            send_off(battle, unit, [figure], "evacuated", edge)
        else:
            send_off(battle, unit, [figure], "captured")


def _place_beside(battle: Battle, element: Unit, unit: Unit) -> Point:
    """Return a place in a unit's cover if there is one, and abreast, so as not to mask its fire."""
    enemies = (enemy for enemy in battle.fighting(1 - unit.side) if not enemy.hidden)
    nearest = min(enemies, key=unit.range_to, default=None)
    facing = grid.bearing(unit.at, nearest.at if nearest else battle.front(unit.side))
    gaps = battle.table.surveyor.gaps
    cover = (gaps(unit.at) <= unit.radius + 1) & battle.ground.screens

    def drawbacks(point: Point) -> tuple[float, float]:
        in_file = abs(math.cos(math.radians(grid.bearing(unit.at, point) - facing)))
        return round(gaps(point)[cover].sum(), 1), round(in_file, 2)

    abreast = element.imagined(grid.heading(unit.at, facing + 90, 1))
    return min(movement.around(battle, abreast, unit, _SPACING), key=drawbacks, default=unit.at)


def _take(battle: Battle, unit: Unit, figures: Sequence[Figure]) -> None:
    """Remove figures from a unit, and the unit from the battle once it is empty."""
    taken = {figure.id for figure in figures}
    unit.figures = [figure for figure in unit.figures if figure.id not in taken]
    if not unit.figures:
        battle.units = [other for other in battle.units if other is not unit]
        for passenger in battle.passengers(unit):
            if unit.position:
                set_down(battle, passenger, unit)
            else:
                send_off(battle, passenger, list(passenger.figures), "removed")
