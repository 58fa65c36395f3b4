"""What earns Victory Points. A scenario file gives objectives in just this form."""

from typing import Annotated, Literal, NamedTuple, Self

import shapely
from pydantic import Field, model_validator
from shapely.geometry.base import BaseGeometry

from campaign.model import Frozen
from campaign.referee.layout import Flaw, Name, Prose, Where
from campaign.table.grid import Point
from campaign.table.terrain import Edge, Table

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


class _Objective(Frozen):
    """What every objective has."""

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

    @model_validator(mode="after")
    def _is_sound(self) -> Self:
        unscored = isinstance(self, Landmark | Claim)
        if not ("points" in self.model_fields_set or self.wins or unscored):
            raise Flaw("The key “points” is missing.", "Add it, or wins.")
        if any(s.last is not None and s.last < s.first for s in self.stages):
            raise Flaw(
                "Its turns are out of order.",
                "Put from_turn first, then each turn in later, and until_turn last.",
            )
        if unscored and (self.prevent or self.stages != [Stage(1, None, self.points)]):
            raise Flaw("This kind cannot have turns or be prevented.", "Leave that out.")
        return self


class Judged(_Objective):
    """An objective that goes by how things stand as a turn or the battle ends."""

    scored: Literal["at-the-end", "each-turn"] = "at-the-end"


class Selective(_Objective):
    """An objective that may be about some units only."""

    #: Their names. It follows their figures, whatever units those come to be in.
    units: Annotated[tuple[Name, ...], Field(max_length=100)] = ()


class Counted(_Objective):
    """An objective that counts things."""

    #: It scores once, on reaching this count, rather than for each.
    needs: Annotated[int, Field(ge=1, le=2400)] | None = None


class Headcount(Selective, Counted):
    """An objective that counts soldiers, or the units that they began in."""

    per: Literal["figure", "unit"] = "figure"


class Site(_Objective):
    """An objective at a place: the feature of that name, or else the point given."""

    name: Name
    at: Where | None = None
    within: Annotated[float, Field(ge=0, le=24)] = 2

    def shape(self, table: Table) -> BaseGeometry:
        return shapely.Point(self.at) if self.at else table.feature(self.name).shape

    def centre(self, table: Table) -> Point:
        centre = self.shape(table).centroid
        return (centre.x, centre.y)


class Hold(Site, Judged):
    """Have a unit there that can fight, when the enemy has none."""

    kind: Literal["hold"]


class Reach(Site):
    """Get a unit there, once."""

    kind: Literal["reach"]


class Landmark(Site):
    """A place that scores only through a mission."""

    kind: Literal["landmark"]


class Task(Site, Selective):
    """Have a unit spend whole turns there. The first side to finish it has it."""

    kind: Literal["task"]
    job: Name = "Work"
    turns: Annotated[int, Field(ge=1, le=20)] = 1
    #: It ends with a Troop Quality Check, and takes another turn for each failure.
    check: bool = False

    @property
    def title(self) -> str:
        return f"{self.job} at {self.name}"


class Gather(Site, Headcount, Judged):
    """Scored for each soldier who is there and can fight."""

    kind: Literal["gather"]


class Survive(Headcount, Judged):
    """Scored for each soldier who can still fight, on the table or having left it."""

    kind: Literal["survive"]


class Exit(Headcount):
    """Leave the table by an edge. Scored for each soldier who does."""

    kind: Literal["exit"]
    edge: Edge


class Contact(Selective):
    """Get a unit into contact with the side's civilians. Scored once for each."""

    kind: Literal["contact"]


class Escort(Selective, Counted):
    """Bring the side's civilians to its edge or an aid post. Scored for each."""

    kind: Literal["escort"]
    #: The other edges by which their escort may take them off.
    edges: Annotated[tuple[Edge, ...], Field(max_length=4)] = ()


class Casualty(Headcount):
    """Scored for each enemy who has met this fate. Any of the others makes him `lost`."""

    kind: Literal["casualty"]
    fate: Literal["dead", "serious", "captured", "lost"]


class Knockout(Selective, Counted):
    """Scored for each enemy vehicle, gun or aircraft that is wrecked or abandoned."""

    kind: Literal["knockout"]
    #: One that can no longer move counts too.
    immobilized: bool = False


class Demolish(Site):
    """Have a building brought down or burned, by anyone."""

    kind: Literal["demolish"]


#: A Hot Spot neutralized, a mob dispersed or swayed, or a civilian hit.
Deed = Literal["hot-spot", "dispersed", "swayed", "civilian"]


class Feat(Counted):
    """Scored each time that the side does this, or for civilians each time that the enemy does."""

    kind: Literal["feat"]
    deed: Deed


class Claim(_Objective):
    """A rule in the scenario's own words. The players score it when the fighting is over."""

    kind: Literal["claim"]
    name: Name
    rule: Prose
    times: Annotated[int, Field(ge=1, le=100)] = 1


Objective = Annotated[
    Hold
    | Reach
    | Landmark
    | Task
    | Gather
    | Survive
    | Exit
    | Contact
    | Escort
    | Casualty
    | Knockout
    | Demolish
    | Feat
    | Claim,
    Field(discriminator="kind"),
]
