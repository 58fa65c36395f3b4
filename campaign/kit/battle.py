"""What the state of every battle has. A side's view is one too, less what it does not know."""

from functools import cached_property
from typing import Any, ClassVar, Generic, Self, TypeVar

from campaign.kit.ground import Ground, Nature, ground_of
from campaign.kit.objectives import Objective
from campaign.kit.pieces import U
from campaign.kit.plans import Plan
from campaign.kit.topics import Standing, Topics
from campaign.kit.victory import Award
from campaign.model import Frozen, Model
from campaign.referee.event import Audience
from campaign.table.grid import Point
from campaign.table.terrain import Edge, Table

#: The phases that every system has. In `START`, the next turn is about to begin.
SET_UP, START, OVER = "set-up", "start", "over"


class Side(Model):
    """One of the two forces."""

    name: str
    edge: Edge
    briefing: str = ""
    #: The corner squares of the ground where it chooses its own positions, if it does.
    zone: tuple[Point, Point] | None = None
    score: int = 0
    standing: Standing = {}
    #: The kinds of question that it leaves to its standing orders, and that it is always asked.
    delegated: tuple[str, ...] = ()
    insists: tuple[str, ...] = ()
    plan: Plan = Plan()


class Blast(Frozen):
    """Where something has burst in this turn."""

    name: str
    at: Point
    radius: float


class Battle(Model, Generic[U]):
    """Everything on and off the table."""

    #: What the system's standing orders can be about, and its grades of cover from "no cover" up.
    topics: ClassVar[Topics]
    covers: ClassVar[tuple[str, ...]]

    title: str
    briefing: str = ""
    turns: int
    table: Table
    #: One for each of the table's features.
    natures: tuple[Nature, ...]
    sides: list[Side]
    #: Every unit that there has been.
    units: list[U]
    objectives: tuple[Objective, ...] = ()
    winning_margin: int = 1
    #: See `victory.Scored`.
    awards: list[Award] = []
    dates: dict[str, list[int]] = {}
    judged: tuple[int, ...] = ()
    turn: int = 0
    phase: str = SET_UP
    #: The side whose go it is.
    active: int | None = None
    #: By post: the sides that have yet to seal the turn.
    planners: tuple[int, ...] = ()
    #: The side that it costs no wait to ask.
    at_table: int | None = None
    blasts: list[Blast] = []

    @cached_property
    def ground(self) -> Ground:
        return ground_of(self.table, self.natures)

    @property
    def on_table(self) -> list[U]:
        return [unit for unit in self.units if unit.position is not None]

    def force(self, side: int) -> list[U]:
        """Return a side's units on the table."""
        return [unit for unit in self.on_table if unit.side == side]

    def enemies(self, unit: U) -> list[U]:
        return self.force(1 - unit.side)

    def passengers(self, vehicle: U) -> list[U]:
        return [unit for unit in self.units if unit.aboard == vehicle.id]

    def find(self, unit_id: str) -> U | None:
        return next((unit for unit in self.units if unit.id == unit_id), None)

    def unit(self, unit_id: str) -> U:
        return next(unit for unit in self.units if unit.id == unit_id)

    def able(self, unit_id: str) -> U | None:
        """Return a unit, if it is on the table."""
        return next((unit for unit in self.on_table if unit.id == unit_id), None)

    def whereabouts(self, unit: U) -> Point:
        """Return where a unit is, or the vehicle or the wreck that it is in."""
        body = self.unit(unit.aboard) if unit.aboard else unit
        return body.wreck or body.at

    def front(self, side: int) -> Point:
        """Return the way that a side is facing: the middle of the enemy's edge."""
        return self.table.middle(self.sides[1 - side].edge)

    def stance(self, unit: U, topic: str) -> Any:
        """Return a unit's standing order: its own, or its force's, or the usual one."""
        return unit.standing.get(topic, self.force_stance(unit.side, topic))

    def force_stance(self, side: int, topic: str) -> Any:
        return self.sides[side].standing.get(topic, self.topics[topic].choices[0].value)

    def with_unit(self, unit: U) -> Self:
        """Return a copy in which an imagined unit stands in for the real one."""
        units = [unit if other.id == unit.id else other for other in self.units]
        return self.model_copy(update={"units": units})

    def form_up(self, unit: U) -> None:
        """Set out the tokens of a unit that has just been put down, if it has several."""

    def last_awards(self) -> list[Award]:
        """Return the points that the system itself hands out as the battle ends."""
        return []

    def winner_with_no_objectives(self) -> tuple[int, str] | None:
        """Return who wins when time is up, and why. With None it is a draw."""
        return None

    def audience(self, unit: U) -> Audience:
        """Return who may be told of what a unit does."""
        return "all" if self._in_view(unit) else unit.side

    def view(self, side: int | None) -> Self:
        """Return what a side knows, or with None what everyone does. It is not for change."""
        units = [
            unit if unit.side == side else unit.as_the_enemy_sees_it()
            for unit in self.units
            if unit.side == side or self._in_view(unit)
        ]
        secrets = {"standing": {}, "delegated": (), "insists": (), "plan": Plan()}
        sides = [s if n == side else s.model_copy(update=secrets) for n, s in enumerate(self.sides)]
        return self.model_copy(update={"units": units, "sides": sides, "ground": self.ground})

    def _in_view(self, unit: U) -> bool:
        if unit.aboard:
            return self._in_view(self.unit(unit.aboard))
        return unit.fate is not None or (unit.position is not None and not unit.hidden)


AnyBattle = Battle[Any]
B = TypeVar("B", bound=AnyBattle)
