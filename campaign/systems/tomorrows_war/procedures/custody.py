"""Figures passing between units, and off the table."""

from collections.abc import Sequence
from string import ascii_lowercase

from campaign.systems.tomorrows_war import wording
from campaign.systems.tomorrows_war.battle import Battle, Fate, Gone, Play
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.rules import casualties, movement
from campaign.table import places
from campaign.table.grid import Point
from campaign.table.terrain import Edge

#: The letters of the elements split from a unit.
_ELEMENTS = ascii_lowercase[1:]


def stand(battle: Battle, unit: Unit, point: Point) -> None:
    """Put a unit at a point, or as near to it as there is room."""
    if not movement.has_room(battle, unit, point):
        point = places.nearest(movement.free_ground(battle, unit), point) or point
    unit.position = point


def pass_on_weapons(unit: Unit) -> None:
    """Give the support weapons of the fallen to comrades, riflemen before leaders and medics."""
    hands = [figure for figure in unit.fighters if not figure.weapon]
    hands.sort(key=lambda figure: (figure.role == "medic", figure.command))
    fallen = (figure for figure in unit.soldiers if figure.weapon and not figure.fights)
    for gunner, taker in zip(fallen, hands, strict=False):
        taker.weapon, gunner.weapon = gunner.weapon, None


def send_off(
    battle: Battle, unit: Unit, figures: Sequence[Figure], fate: Fate, edge: Edge | None = None
) -> None:
    """Take figures off the table."""
    battle.gone += [Gone(figure=figure, fate=fate, edge=edge) for figure in figures]
    _take(battle, unit, figures)


def transfer(battle: Battle, source: Unit, figures: Sequence[Figure], unit: Unit) -> None:
    """Move figures from one unit to another. An enemy's become its prisoners."""
    for figure in figures:
        if figure.side != unit.side:
            figure.captive, figure.weapon = True, None
    unit.figures += figures
    _take(battle, source, figures)
    unit.strength = max(unit.strength, len(unit.soldiers))
    pass_on_weapons(unit)
    stand(battle, unit, unit.at)


def can_detach(battle: Battle, unit: Unit) -> bool:
    """Return whether there is a name left for another element of a unit."""
    return any(not battle.find(unit.family + letter) for letter in _ELEMENTS)


def detach(battle: Battle, unit: Unit, figures: Sequence[Figure], name: str) -> Unit:
    """Make a new unit of some figures, beside the old one and in the same cover if it fits."""
    new_id = next(unit.family + x for x in _ELEMENTS if not battle.find(unit.family + x))
    soldiers = sum(not figure.dependent for figure in figures)
    update = {"id": new_id, "name": name, "figures": list(figures), "strength": soldiers}
    element = unit.model_copy(update=update | {"turn": unit.turn.model_copy()})
    _take(battle, unit, figures)
    unit.strength = max(len(unit.soldiers), unit.strength - soldiers)
    battle.units.insert(battle.units.index(unit) + 1, element)
    gaps = battle.table.surveyor.gaps
    here = gaps(unit.at)
    beside = movement.around(battle, element, unit)
    nearby = here <= unit.radius + 1
    stand(battle, element, min(beside, key=lambda p: gaps(p)[nearby].sum(), default=unit.at))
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


def deliver(battle: Battle, unit: Unit, figures: Sequence[Figure]) -> None:
    """Take figures to a unit's rear: its own to safety, and the enemy's to captivity."""
    for figure in figures:
        send_off(battle, unit, [figure], "evacuated" if figure.side == unit.side else "captured")


def _take(battle: Battle, unit: Unit, figures: Sequence[Figure]) -> None:
    """Remove figures from a unit, and the unit from the battle once it is empty."""
    taken = {figure.id for figure in figures}
    unit.figures = [figure for figure in unit.figures if figure.id not in taken]
    if not unit.figures:
        battle.units = [other for other in battle.units if other is not unit]
