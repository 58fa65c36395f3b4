"""Getting into and out of vehicles."""

from typing import ClassVar, Literal

from campaign.kit import placing
from campaign.referee.step import Play
from campaign.systems.fast_and_dirty import points
from campaign.systems.fast_and_dirty.battle import Battle
from campaign.systems.fast_and_dirty.cases import Case, Setting
from campaign.systems.fast_and_dirty.forces import Unit
from campaign.systems.fast_and_dirty.orders import Deed, Order
from campaign.systems.fast_and_dirty.steps import acting
from campaign.systems.fast_and_dirty.steps.assaulting import Assault
from campaign.systems.fast_and_dirty.steps.firing import Fire
from campaign.table import places
from campaign.table.grid import Point


def bulk(unit: Unit) -> int:
    """Return the seats that a unit takes: two for powered armour, and one for a heavy weapon."""
    return unit.alive * (1 + unit.powered) + unit.burdened


def has_seats(battle: Battle, vehicle: Unit, unit: Unit) -> bool:
    """Return whether a friendly vehicle has room left for a unit."""
    taken = sum(map(bulk, battle.passengers(vehicle)))
    return not unit.vehicle and vehicle.side == unit.side and taken + bulk(unit) <= vehicle.seats


class Board(Deed):
    """A unit that has reached a transport gets in."""

    kind: Literal["board"] = "board"
    travels: ClassVar[bool] = True

    vehicle: str

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit, vehicle = battle.able(self.unit), battle.able(self.vehicle)
        if unit and vehicle and unit.touches(vehicle) and has_seats(battle, vehicle, unit):
            placing.reveal(play, unit)
            placing.board(unit, vehicle)
            unit.goes = 0
            _touch_down(vehicle)
            play.tell("board", f"{unit.label} boards {vehicle.label}.", unit=unit.id)


class Unload(Deed):
    """A transport sets down a unit, which activates and may fire or assault."""

    kind: Literal["unload"] = "unload"

    passenger: str
    at: Point
    then: Fire | Assault | None = None

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        vehicle, unit = battle.able(self.unit), battle.find(self.passenger)
        if not (vehicle and unit and unit.aboard == vehicle.id):
            return
        placing.stand(battle, unit, self.at)
        if unit.burdened or not points.ABSEILS(Case(battle, unit)):
            _touch_down(vehicle)
        text = (
            f"{unit.label} gets out of {vehicle.label} at {places.describe(battle.table, unit.at)}."
        )
        play.tell("unload", text, arrows=placing.trail(unit, (vehicle.at, unit.at)), unit=unit.id)
        points.LOOK_ROUND(play, Setting(battle))
        unit.goes = max(1, unit.goes)
        acting.activate(play, unit, Order("unload", (self.then,) if self.then else ()))
        unit.pace, unit.stirred = unit.pace or "move", True


def _touch_down(vehicle: Unit) -> None:
    if vehicle.hull and vehicle.hull.mobility == "fly":
        vehicle.hull.touched_down = True
