"""What earns Victory Points in any system. A scenario file gives objectives in just this form."""

from typing import Annotated, ClassVar, Literal, NamedTuple, Self

import shapely
from pydantic import Field, model_validator
from shapely.geometry.base import BaseGeometry

from campaign.model import Frozen
from campaign.referee.layout import Flaw, Name, Where
from campaign.table.grid import Point
from campaign.table.paths import SLACK
from campaign.table.terrain import Edge, Table
from campaign.text import counted, inches, listed

Points = Annotated[int, Field(ge=-100, le=100)]
Turn = Annotated[int, Field(ge=1, le=100)]
#: When an objective wins the battle, whatever the points say.
Sudden = Literal["at-once", "at-the-end"]


class Later(Frozen):
    """What an objective is worth from some turn on, in place of what it was worth before."""

    from_turn: Turn
    points: Points


class Stage(NamedTuple):
    """Some turns in which an objective's worth stays the same. With no last, they run on."""

    first: int
    last: int | None
    points: int


class Goal(Frozen):
    """What every objective has. Each kind says how it is put into words."""

    #: It is scored as it happens, and for good.
    milestone: ClassVar[bool] = False
    #: The referee does not count it.
    unscored: ClassVar[bool] = False

    points: Points = 0
    #: The side that can score it. With none named, either can.
    side: Name | None = None
    wins: Sudden | None = None
    from_turn: Turn = 1
    until_turn: Turn | None = None
    later: Annotated[tuple[Later, ...], Field(max_length=5)] = ()
    #: It is scored for the enemy's failing to do it.
    prevent: bool = False

    @property
    def stages(self) -> list[Stage]:
        starts = [Later(from_turn=self.from_turn, points=self.points), *self.later]
        ends = [*(step.from_turn - 1 for step in self.later), self.until_turn]
        return [Stage(s.from_turn, end, s.points) for s, end in zip(starts, ends, strict=True)]

    def stage(self, turn: int) -> Stage | None:
        """Return the stage that a turn is in, or None if the objective does not count then."""
        turn = max(1, turn)
        return next((s for s in self.stages if s.first <= turn <= (s.last or turn)), None)

    @property
    def among(self) -> str:
        """Whom it is about: " of Alpha or Bravo", or nothing if anyone."""
        return ""

    @property
    def parts(self) -> tuple[str, str, str]:
        """What it counts, one and many, and what must be true of that."""
        raise NotImplementedError

    @property
    def terms(self) -> str:
        """The small print that ends its line of a briefing."""
        return ""

    def done(self, count: int) -> str:
        """Return what a side has done so many times, as the ledger gives it."""
        one, many, what = self.parts
        return f"{counted(count, one, many)}{self.among} {what}"

    def wanted(self) -> str:
        """Return what it is scored for, as a briefing gives it."""
        one, _, what = self.parts
        return f"{'each' if self.points else 'any'} {one}{self.among} {what}"

    def denied(self) -> str:
        """Return what a side scores for when the enemy has not done it even once."""
        return f"keeping the enemy from {self.done(1)}"

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        if not ("points" in self.model_fields_set or self.wins or self.unscored):
            raise Flaw("The key “points” is missing.", "Add it, or wins.")
        if any(s.last is not None and s.last < s.first for s in self.stages):
            raise Flaw(
                "Its turns are out of order.",
                "Put from_turn first, then each turn in later, and until_turn last.",
            )
        if self.unscored and (self.prevent or self.stages != [Stage(1, None, self.points)]):
            raise Flaw("This kind cannot have turns or be prevented.", "Leave that out.")
        return self


class Judged(Goal):
    """An objective that goes by how things stand as a turn or the battle ends."""

    scored: Literal["at-the-end", "each-turn"] = "at-the-end"

    @property
    def once(self) -> bool:
        """All that matters is how things stand on its last turn."""
        sudden = self.wins == "at-once" and not self.prevent and self.until_turn is None
        return self.scored == "at-the-end" and not sudden

    def wanted(self) -> str:
        return super().wanted() + " each turn" * (self.scored == "each-turn")


class Selective(Goal):
    """An objective that may be about some units only."""

    #: Their names. It follows their figures, whatever units those come to be in.
    units: Annotated[tuple[Name, ...], Field(max_length=100)] = ()

    @property
    def among(self) -> str:
        return f" of {listed(self.units, 'or')}" if self.units else ""


class Counted(Goal):
    """An objective that counts things."""

    #: It scores once, on reaching this count, rather than for each.
    needs: Annotated[int, Field(ge=1, le=2400)] | None = None

    def denied(self) -> str:
        return f"keeping the enemy from scoring {self.done(1)}"


class Headcount(Selective, Counted):
    """An objective that counts soldiers, or the units that they began in."""

    per: Literal["figure", "unit"] = "figure"

    @property
    def head(self) -> str:
        return "unit" if self.per == "unit" else "soldier"

    @property
    def terms(self) -> str:
        return " (at half strength or more)" * (self.per == "unit")


class Site(Goal):
    """An objective at a place: the feature of that name, or else the point given."""

    name: Name
    at: Where | None = None
    within: Annotated[float, Field(ge=0, le=24)] = 2

    @property
    def near(self) -> str:
        return f"within {inches(self.within)} of {self.name}" if self.within else f"in {self.name}"

    def shape(self, table: Table) -> BaseGeometry:
        return shapely.Point(self.at) if self.at else table.feature(self.name).shape

    def centre(self, table: Table) -> Point:
        centre = self.shape(table).centroid
        return (centre.x, centre.y)

    def covers(self, table: Table, point: Point) -> bool:
        """Return whether a unit at a point would be near enough."""
        return bool(self.shape(table).distance(shapely.Point(point)) <= self.within + SLACK)


class Hold(Site, Judged):
    """Have a unit there that can fight, when the enemy has none."""

    kind: Literal["hold"]

    def done(self, count: int) -> str:
        return f"holding {self.name}"

    def wanted(self) -> str:
        if self.scored == "each-turn":
            return f"each turn ended {self.done(1)}"
        return "ending a turn " * (not self.once) + self.done(1)


class Milestone(Site):
    """Something to be done at a place, once."""

    milestone = True

    def wanted(self) -> str:
        return self.done(1)


class Reach(Milestone):
    """Get a unit there, once."""

    kind: Literal["reach"]

    def done(self, count: int) -> str:
        return f"reaching {self.name}"


class Gather(Site, Headcount, Judged):
    """Scored for each soldier who is there and can fight."""

    kind: Literal["gather"]

    @property
    def parts(self) -> tuple[str, str, str]:
        return self.head, "", self.near


class Survive(Headcount, Judged):
    """Scored for each soldier who can still fight, on the table or having left it."""

    kind: Literal["survive"]

    @property
    def parts(self) -> tuple[str, str, str]:
        return self.head, "", "still fighting"


class Exit(Headcount):
    """Leave the table by an edge. Scored for each soldier who does."""

    kind: Literal["exit"]
    edge: Edge

    @property
    def parts(self) -> tuple[str, str, str]:
        who = "that" if self.per == "unit" else "who"
        return self.head, "", f"{who} leaves by the {self.edge} edge"

    def done(self, count: int) -> str:
        who = counted(count, "unit") if self.per == "unit" else count
        return f"{who}{self.among} off the {self.edge} edge"

    def denied(self) -> str:
        return f"letting no enemy {self.head}{self.among} off the {self.edge} edge"


class Casualty(Headcount):
    """Scored for each enemy who has been put out of the fight."""

    kind: Literal["casualty"]

    @property
    def met(self) -> str:
        """What must have become of him."""
        return "lost"

    @property
    def parts(self) -> tuple[str, str, str]:
        if self.per == "unit":
            return "enemy unit", "", f"with over half {self.met}"
        return ("figure", "", self.met) if self.units else ("enemy", "enemies", self.met)

    @property
    def terms(self) -> str:
        return ""

    def denied(self) -> str:
        one = "unit with over half" if self.per == "unit" else "one"
        return f"having no {one}{self.among} {self.met}"


class Knockout(Selective, Counted):
    """Scored for each enemy vehicle, gun or aircraft that is wrecked or abandoned."""

    kind: Literal["knockout"]
    #: One that can no longer move counts too.
    immobilized: bool = False

    @property
    def parts(self) -> tuple[str, str, str]:
        return "enemy vehicle", "", "knocked out" + " or immobilized" * self.immobilized


Objective = Annotated[
    Hold | Reach | Gather | Survive | Exit | Casualty | Knockout, Field(discriminator="kind")
]
