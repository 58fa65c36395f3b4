"""The state of a battle."""

from collections.abc import Iterator
from functools import cached_property
from typing import ClassVar, Self

from campaign.kit import battle
from campaign.kit.battle import OVER, SET_UP
from campaign.kit.ground import ground_of
from campaign.kit.topics import Topics
from campaign.kit.victory import Award
from campaign.model import Frozen, Model
from campaign.referee.layout import box
from campaign.systems.dirtside import formation
from campaign.systems.dirtside.country import COVERS, Country, country_of
from campaign.systems.dirtside.elements import Element
from campaign.systems.dirtside.forces import Unit
from campaign.systems.dirtside.formation import Room
from campaign.systems.dirtside.house import House, Options
from campaign.systems.dirtside.mobility import Terrain
from campaign.systems.dirtside.topics import TOPICS
from campaign.table.discs import Disc
from campaign.table.grid import Point

#: A turn opens with the choice of who starts.
OPENING, ACTIVATIONS = "opening", "activations"


class Marker(Model):
    """An objective marker, which lies face down."""

    name: str
    #: The side that drew it.
    side: int
    at: Point
    #: Its side has yet to say where it goes; and gives it one of the values that it drew.
    movable: bool = False
    drawn: bool = False
    #: None until it is drawn, and to anyone who has not seen it.
    value: int | None = None
    seen_by: tuple[int, ...] = ()
    holder: int | None = None


class Blip(Frozen):
    """A hidden unit marker. It has no letter, and the enemy is not shown it, until it is placed."""

    letter: str = ""
    side: int
    at: Point
    #: None for a dummy, and to the enemy.
    unit: str | None = None

    @property
    def name(self) -> str:
        return f"marker {self.letter}"


class Victor(Frozen):
    """A unit that has just won an assault, and may follow it through."""

    unit: str
    #: The defender did not live to fall back.
    destroyed: bool


class Battle(battle.Battle[Unit]):
    """Everything on and off the table."""

    topics: ClassVar[Topics] = TOPICS
    covers: ClassVar[tuple[str, ...]] = COVERS

    options: Options = Options()
    house: House = House()
    #: One for each of the table's features.
    terrains: tuple[Terrain, ...] = ()
    #: In an attack/defence battle.
    defender: int | None = None
    markers: list[Marker] = []
    blips: list[Blip] = []
    #: The prepared positions, in which anyone is dug in.
    works: list[Disc] = []
    #: The sides that have lost their command unit in this turn.
    leaderless: tuple[int, ...] = ()
    #: The side that activates next, and those that will activate no more in this turn.
    up: int = 0
    done: tuple[int, ...] = ()
    victors: list[Victor] = []
    #: The sides that have just taken a marker, and so may want to declare the end.
    gainers: tuple[int, ...] = ()

    @cached_property
    def ground(self) -> Country:
        return country_of(ground_of(self.table, self.natures), self.terrains, self.house.wood_edge)

    def shown(self, side: int) -> list[Unit]:
        """Return a side's units that are on the table for all to see."""
        return [unit for unit in self.force(side) if not unit.hidden and unit.alive]

    def able(self, unit_id: str) -> Unit | None:
        unit = super().able(unit_id)
        return unit if unit and unit.alive else None

    def exposed(self) -> Iterator[tuple[Unit, Element]]:
        """Yield each element that is in plain view and is no passenger, with its unit."""
        for unit in (*self.shown(0), *self.shown(1)):
            yield from ((unit, element) for element in unit.elements if not element.carrier)

    def commander(self, side: int) -> Unit | None:
        return next((unit for unit in self.force(side) if unit.commander), None)

    def dug_in(self, point: Point) -> bool:
        return any(work.holds(point) for work in self.works)

    def room(self, unit: Unit) -> Room:
        """Return the ground that other units leave free."""
        taken = [disc for other in self.units if other.id != unit.id for disc in other.footprints]
        return Room(self.ground, taken, self.house.spacing)

    def form_up(self, unit: Unit) -> None:
        unit.letter()
        room, zone = self.room(unit), self.sides[unit.side].zone
        room.zone = box(zone) if zone and self.phase == SET_UP else None
        if stands := unit.stands:
            formation.set_out(room, stands, unit.at, unit.facing)
            unit.take_station()

    def last_awards(self) -> list[Award]:
        return [
            Award(side=marker.holder, points=marker.value, why=f"holding {marker.name}")
            for marker in self.markers
            if marker.holder is not None and marker.value is not None
        ]

    def view(self, side: int | None) -> Self:
        view = super().view(side)
        view.markers = [
            marker
            if side in marker.seen_by or self.phase == OVER
            else marker.model_copy(update={"value": None})
            for marker in self.markers
        ]
        view.blips = [
            blip if blip.side == side else blip.model_copy(update={"unit": None})
            for blip in self.blips
            if blip.letter or blip.side == side
        ]
        return view
