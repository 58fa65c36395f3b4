"""The objectives that this system adds to those that all have."""

from typing import Annotated, Literal

from pydantic import Field

from campaign.kit import objectives
from campaign.kit.objectives import (
    Counted,
    Exit,
    Gather,
    Goal,
    Headcount,
    Hold,
    Judged,
    Knockout,
    Milestone,
    Reach,
    Selective,
    Site,
    Sudden,
    Survive,
)
from campaign.referee.layout import Name, Prose
from campaign.table.terrain import Edge
from campaign.text import counted, listed

__all__ = [
    "Casualty",
    "Claim",
    "Contact",
    "Counted",
    "Deed",
    "Demolish",
    "Escort",
    "Exit",
    "Feat",
    "Gather",
    "Headcount",
    "Hold",
    "Judged",
    "Knockout",
    "Landmark",
    "Objective",
    "Reach",
    "Selective",
    "Site",
    "Sudden",
    "Survive",
    "Task",
]

#: A Hot Spot neutralized, a mob dispersed or swayed, or a civilian hit.
Deed = Literal["hot-spot", "dispersed", "swayed", "civilian"]

_FATES = {
    "dead": "killed",
    "serious": "seriously wounded",
    "captured": "captured",
    "lost": "killed, seriously wounded or captured",
}
#: What each deed is done to, and what becomes of that.
_DEEDS = {
    "hot-spot": ("Hot Spot", "neutralized"),
    "dispersed": ("mob", "dispersed"),
    "swayed": ("mob", "swayed"),
    "civilian": ("civilian", "hit by the enemy"),
}


class Landmark(Site):
    """A place that scores only through a mission."""

    unscored = True
    kind: Literal["landmark"]


class Task(Milestone, Selective):
    """Have a unit spend whole turns there. The first side to finish it has it."""

    kind: Literal["task"]
    job: Name = "Work"
    turns: Annotated[int, Field(ge=1, le=20)] = 1
    #: It ends with a Troop Quality Check, and takes another turn for each failure.
    check: bool = False

    @property
    def title(self) -> str:
        return f"{self.job} at {self.name}"

    @property
    def terms(self) -> str:
        who, check = listed(self.units, "or") or "a unit", ", then passes a Troop Quality Check"
        spends = f"{who} spends {counted(self.turns, 'turn')} {self.near}"
        return f": {spends} without moving or firing{check * self.check}"

    def done(self, count: int) -> str:
        return f"finishing the task {self.title}"


class Contact(Selective):
    """Get a unit into contact with the side's civilians. Scored once for each."""

    milestone = True
    kind: Literal["contact"]

    def done(self, count: int) -> str:
        return f"making contact with {counted(count, 'civilian')}{self.among}"

    def wanted(self) -> str:
        return f"making contact with each civilian{self.among}"


class Escort(Selective, Counted):
    """Bring the side's civilians to its edge or an aid post. Scored for each."""

    kind: Literal["escort"]
    #: The other edges by which their escort may take them off.
    edges: Annotated[tuple[Edge, ...], Field(max_length=4)] = ()

    @property
    def parts(self) -> tuple[str, str, str]:
        edges = listed(["home", *self.edges], "or")
        return "civilian", "", f"brought to the {edges} edge or an aid post"

    def done(self, count: int) -> str:
        return f"{count}{self.among} brought to safety"

    def denied(self) -> str:
        return f"keeping the enemy from bringing any civilian{self.among} to safety"


class Casualty(objectives.Casualty):
    """Scored for each enemy who has met this fate. Any of the others makes him `lost`."""

    fate: Literal["dead", "serious", "captured", "lost"]

    @property
    def met(self) -> str:
        return _FATES[self.fate]


class Demolish(Milestone):
    """Have a building brought down or burned, by anyone."""

    kind: Literal["demolish"]

    def done(self, count: int) -> str:
        return f"destroying {self.name}"


class Feat(Counted):
    """Scored each time that the side does this, or for civilians each time that the enemy does."""

    kind: Literal["feat"]
    deed: Deed

    @property
    def parts(self) -> tuple[str, str, str]:
        return _DEEDS[self.deed][0], "", _DEEDS[self.deed][1]


class Claim(Goal):
    """A rule in the scenario's own words. The players score it when the fighting is over."""

    unscored = True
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
