"""The state of a campaign. A side's view is one too, less the other side's orders."""

from typing import Annotated, Literal

from pydantic import Field

from campaign.model import Frozen, Model
from campaign.referee import step
from campaign.referee.layout import Name, Prose
from campaign.systems.tomorrows_war import missions
from campaign.systems.tomorrows_war.campaigns.roster import AnyForce, Id, Insurgency, Platoon, Turn
from campaign.systems.tomorrows_war.result import Count, Margin, Points, Result

LONGEST = 99
#: The Campaign Victory Points that a side loses for each soldier taken prisoner.
PRISONER = 5

Venue = Literal["board", "table"]
Side = Literal[0, 1]


class Orders(Model):
    """What one side has been given for a turn's battle, and what it has done with it."""

    mission: missions.Kind | None = None
    momentum: Count = 0
    spent: Count = 0
    #: The D6 that decides whether an officer and a medic come.
    command_roll: Count = 0
    teams: list[Id] = []
    attached: list[Id] = []
    assets: list[Id] = []
    #: For each team or asset that starts in a transport, the id of that.
    rides: dict[Id, Id] = {}
    #: For a real table: the rest of its sheet, under each heading.
    notes: dict[Name, list[Prose]] = {}

    @property
    def momentum_left(self) -> int:
        return self.momentum - self.spent


class Operation(Model):
    """The turn in progress."""

    venue: Venue
    #: The kind of country for a generated table. With none, it is rolled for.
    theme: Id | None = None
    orders: tuple[Orders, Orders]
    stage: Literal["planning", "fighting", "reckoning"] = "planning"


class Reckoning(Frozen):
    """One side's part in a finished turn."""

    mission: missions.Kind | None
    #: Its Victory Points by what they were for, and what its lost prisoners then cost it.
    items: dict[Prose, Points]
    prisoners: Count
    #: What became of its casualties, its teams and its pools.
    aftermath: tuple[Prose, ...]

    @property
    def points(self) -> int:
        """Its Campaign Victory Points."""
        return sum(self.items.values()) - PRISONER * self.prisoners


class TurnRecord(Frozen):
    """A finished turn."""

    turn: Turn
    title: Name
    venue: Venue
    result: Result
    winner: Side | None
    margin: Margin
    sides: tuple[Reckoning, Reckoning]
    #: The total of each roll after the battle, which a correction keeps.
    rolls: dict[Annotated[str, Field(max_length=60)], Count]


class Amendment(Frozen):
    """An edit, as the log tells it."""

    turn: Turn
    side: Side
    text: Prose
    #: What it added to that side's score.
    points: Points = 0


class Rewind(Model):
    """What it takes to work out the last recorded turn again, with a corrected result."""

    forces: tuple[AnyForce, AnyForce]
    operation: Operation
    answers: dict[str, str]
    #: Rolls that an earlier version of the result called for, in case a later one does again.
    spare_rolls: dict[Annotated[str, Field(max_length=60)], Count] = {}
    #: The edits to the forces since, each a side and its answers.
    edits: list[tuple[Side, dict[str, str]]] = []


class Campaign(Model):
    """Two forces, and everything that has happened to them."""

    name: Name
    setting: Prose = ""
    #: With none, it goes on until its players end it.
    length: Annotated[int, Field(ge=1, le=LONGEST)] | None = None
    pack: Id | None = None
    forces: tuple[AnyForce, AnyForce]
    score: tuple[Points, Points] = (0, 0)
    history: list[TurnRecord] = []
    amendments: list[Amendment] = []
    operation: Operation | None = None
    rewind: Rewind | None = None
    #: The last result is open for correction.
    correcting: bool = False
    over: bool = False

    @property
    def turn(self) -> int:
        """The turn in progress, or the next."""
        return len(self.history) + 1

    @property
    def complete(self) -> bool:
        """All of its turns have been played."""
        return self.length is not None and len(self.history) >= self.length

    @property
    def troops_away(self) -> bool:
        """They have been committed to a battle, so only their names can be changed."""
        return self.operation is not None and self.operation.stage != "planning"

    @property
    def names(self) -> tuple[str, str]:
        return self.forces[0].name, self.forces[1].name

    @property
    def current(self) -> Operation:
        if self.operation is None:
            raise ValueError("no turn is in progress")
        return self.operation

    @property
    def insurgent(self) -> Side | None:
        """The side that is an insurgency, which is always the second."""
        return 1 if isinstance(self.forces[1], Insurgency) else None

    @property
    def platoons(self) -> dict[int, Platoon]:
        return {side: f for side, f in enumerate(self.forces) if isinstance(f, Platoon)}

    def adjustments(self, side: int) -> list[int]:
        """Return what edits have added to a side's score after each turn, or before the first."""
        added = [0] * len(self.history)
        for edit in self.amendments:
            if added and edit.side == side:
                added[min(max(1, edit.turn - 1), len(added)) - 1] += edit.points
        return added

    def add_points(self, side: int, points: int) -> None:
        self.score = (self.score[0] + points * (side == 0), self.score[1] + points * (side == 1))


Play = step.Play[Campaign]


class Step(step.Step[Campaign]):
    """A step of a campaign."""


def view(campaign: Campaign, side: int | None) -> Campaign:
    """Return what a side knows. Each side's orders are its own until the battle is over."""
    operation = campaign.operation
    if operation is None or operation.stage == "reckoning":
        return campaign
    orders = tuple(own if index == side else Orders() for index, own in enumerate(operation.orders))
    return campaign.model_copy(
        update={"operation": operation.model_copy(update={"orders": orders})}
    )
