"""The two kinds of force that a campaign follows. Their limits hold for imported files too."""

from typing import Annotated, Literal

from pydantic import Field

from campaign.model import Frozen, Model
from campaign.referee.layout import Name, Prose
from campaign.systems.tomorrows_war.forces import Armour, Confidence, Supply, majority
from campaign.systems.tomorrows_war.populace import USUAL_LEVEL

#: The most teams in a platoon, and the most places in a team.
MOST_TEAMS, MOST_IN_A_TEAM = 12, 12

Role = Literal[
    "platoon leader", "platoon sergeant", "squad leader", "team leader", "medic", "rifleman"
]
#: The recuperating are the Return to Duty Pool. Those in hospital are in the Replacement Pool,
#: and so are the places of the dead, the captured and the discharged, until they are filled.
Status = Literal["fit", "recuperating", "hospital", "missing", "dead", "captured", "discharged"]
LOST: tuple[Status, ...] = ("dead", "captured", "discharged")

Die = Literal[6, 8, 10, 12]
Id = Annotated[str, Field(pattern=r"^[a-z0-9-]{1,32}$")]
Turn = Annotated[int, Field(ge=0, le=9999)]
#: A name that may be left empty.
Label = Name | Literal[""]


class Entry(Frozen):
    """One line of a service record."""

    turn: Turn
    text: Prose


class Soldier(Model):
    """One member of a platoon, past or present."""

    id: Id
    name: Name
    team: Id
    role: Role = "rifleman"
    #: His support weapon. One that the armoury lacks counts as Light, with one die.
    weapon: Label = ""
    quality: Die
    morale: Die
    rating: Annotated[int, Field(ge=-3, le=3)] = 0
    point_man: bool = False
    status: Status = "fit"
    #: The campaign turn in which he got that status.
    since: Turn = 0
    #: He is lost, and someone else has his place.
    replaced: bool = False
    battles: Turn = 0
    record: list[Entry] = []

    @property
    def awaits_replacement(self) -> bool:
        return self.status == "hospital" or (self.status in LOST and not self.replaced)


class Team(Model):
    """A fireteam, or the headquarters from which an officer and a medic are attached."""

    id: Id
    name: Name
    squad: Label = ""
    headquarters: bool = False
    #: Who commands it, where several people share a side.
    player: Label = ""
    #: The ids of its marks. Fatigue results can repeat.
    developments: list[Id] = []
    fatigue: list[Id] = []


class Force(Model):
    """What every log has at its head."""

    name: Name
    quality: Die
    morale: Die
    confidence: Confidence
    supply: Supply
    armour: Armour = "none"
    tech: Literal[1, 2, 3] = 2
    #: Its internal assets, in its players' own words.
    internal: Prose = ""


class Platoon(Force):
    """A force of Regulars."""

    kind: Literal["platoon"] = "platoon"
    #: What its ids begin with, and how many it has given out.
    prefix: Literal["a", "b"]
    issued: Annotated[int, Field(ge=0, le=999_999)] = 0
    #: The local people who go with its first team.
    interpreter: bool = False
    scout: bool = False
    #: The Momentum Points that each of its available assets costs.
    assets: dict[Id, Annotated[int, Field(ge=0, le=99)]] = {}
    teams: Annotated[list[Team], Field(max_length=MOST_TEAMS)] = []
    soldiers: list[Soldier] = []

    def new_id(self) -> str:
        """Return an id that no team or soldier has had."""
        self.issued += 1
        return f"{self.prefix}{self.issued}"

    def team(self, team_id: str) -> Team:
        return next(team for team in self.teams if team.id == team_id)

    def soldier(self, soldier_id: str) -> Soldier:
        return next(soldier for soldier in self.soldiers if soldier.id == soldier_id)

    def members(self, team: Team) -> list[Soldier]:
        """Return who holds each of a team's places, fit or not."""
        return [s for s in self.soldiers if s.team == team.id and not s.replaced]

    def fit(self, team: Team) -> list[Soldier]:
        return [soldier for soldier in self.members(team) if soldier.status == "fit"]

    def quality_of(self, team: Team) -> int:
        """Return a team's Troop Quality die."""
        return majority([s.quality for s in self.members(team)] or [self.quality])

    def can_fight(self, team: Team) -> bool:
        """Return whether a team has anyone fit, and fatigue has left it a Morale die."""
        morale = majority([s.morale for s in self.fit(team)] or [0])
        return morale - 2 * team.fatigue.count("degraded-morale") >= 6

    @property
    def fireteams(self) -> list[Team]:
        """The teams that can be sent out."""
        return [team for team in self.teams if not team.headquarters and self.can_fight(team)]


class Insurgency(Force):
    """An irregular force. Its ratings are those of its local fighters."""

    kind: Literal["insurgency"] = "insurgency"
    level: Annotated[int, Field(ge=1, le=6)] = USUAL_LEVEL
    #: The ids of its marks, in the order that it gained them.
    improvements: list[Id] = []


AnyForce = Annotated[Platoon | Insurgency, Field(discriminator="kind")]
