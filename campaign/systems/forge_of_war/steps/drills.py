"""The actions that need no dice."""

from collections.abc import Callable, Mapping
from typing import Literal, NamedTuple

from campaign.kit import placing
from campaign.referee.step import Play, Step
from campaign.systems.forge_of_war.battle import Battle
from campaign.systems.forge_of_war.forces import Unit
from campaign.systems.forge_of_war.rules.shooting import HASTY_COVER
from campaign.table import places
from campaign.table.grid import Point
from campaign.table.terrain import Edge
from campaign.text import strong

#: Getting out of a vehicle counts as a move of this many inches.
_STEP_DOWN = 1

Name = Literal["set-up", "cover", "cautious", "stand", "hide", "rise", "dismount", "mount"]


class Change(NamedTuple):
    """What a drill does to a unit, and how to say so."""

    told: str
    make: Callable[[Unit], None]


def _sets(name: str, value: bool) -> Callable[[Unit], None]:
    return lambda unit: setattr(unit, name, value)


def _cover(unit: Unit) -> None:
    unit.covering, unit.hiding = HASTY_COVER if unit.moved else 0, False


def _hide(unit: Unit) -> None:
    unit.covering, unit.hiding = None, True


def _change_seat(unit: Unit) -> None:
    assert unit.other_profile is not None
    unit.profile, unit.other_profile = unit.other_profile, unit.profile
    unit.cautious = unit.hiding = False


DRILLS: Mapping[Name, Change] = {
    "set-up": Change("sets up its heavy weapons", _sets("deployed", True)),
    "cover": Change("stands ready to give covering fire", _cover),
    "cautious": Change("goes Cautious", _sets("cautious", True)),
    "stand": Change("stops being Cautious", _sets("cautious", False)),
    "hide": Change("goes into Hiding", _hide),
    "rise": Change("comes out of Hiding", _sets("hiding", False)),
    "dismount": Change("dismounts", _change_seat),
    "mount": Change("mounts up", _change_seat),
}


class Drill(Step[Battle]):
    """A unit changes its stance or its readiness."""

    kind: Literal["drill"] = "drill"
    unit: str
    drill: Name

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit = battle.free(self.unit)
        if unit and (self.drill != "mount" or battle.ground.bears(unit.at, "mounted")):
            told, make = DRILLS[self.drill]
            make(unit)
            play.tell("drill", f"{unit.label} {told}.", to=battle.audience(unit), unit=unit.id)


class Board(Step[Battle]):
    """Troops get into a transport that they have reached."""

    kind: Literal["board"] = "board"
    unit: str
    vehicle: str

    def run(self, play: Play[Battle]) -> None:
        unit, vehicle = play.state.free(self.unit), play.state.able(self.vehicle)
        if unit and vehicle and unit.touches(vehicle):
            placing.reveal(play, vehicle)
            placing.board(unit, vehicle)
            unit.cautious = unit.hiding = unit.unseen = unit.deployed = False
            unit.floor = 0
            play.tell("board", f"{unit.label} boards {vehicle.label}.", unit=unit.id)


def step_down(unit: Unit, at: Point) -> None:
    """Put a passenger on the ground."""
    unit.position, unit.aboard, unit.deployed = at, None, False
    unit.moved += _STEP_DOWN


class Unload(Step[Battle]):
    """Passengers get out."""

    kind: Literal["unload"] = "unload"
    unit: str
    at: Point

    def run(self, play: Play[Battle]) -> None:
        battle = play.state
        unit = battle.unit(self.unit)
        vehicle = battle.unit(unit.aboard or "")
        placing.reveal(play, vehicle)
        step_down(unit, self.at)
        placing.stand(battle, unit, self.at)
        where = places.describe(battle.table, unit.at)
        play.tell("unload", f"{unit.label} gets out of {vehicle.label} at {where}.", unit=unit.id)


class Leave(Step[Battle]):
    """A unit that has got to the end of its path goes off the table. With no edge, it has fled."""

    kind: Literal["leave"] = "leave"
    unit: str
    at: Point
    edge: Edge | None = None

    def run(self, play: Play[Battle]) -> None:
        unit = play.state.free(self.unit)
        if unit and unit.imagined(self.at).range_to(unit) < unit.radius:
            placing.take_off(play.state, unit, "left" if self.edge else "fled", self.edge)
            how = f"leaves by the {self.edge} edge" if self.edge else "flees the table"
            play.tell("leave", f"{strong(unit.label)} {how}.", unit=unit.id)
