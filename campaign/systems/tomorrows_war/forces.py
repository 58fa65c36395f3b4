"""Figures, and the units that they make up."""

import math
from collections.abc import Iterable
from typing import Literal, Protocol, Self

from campaign.kit.pieces import BareUnit
from campaign.model import Frozen, Model
from campaign.systems.tomorrows_war.this_turn import ThisTurn
from campaign.systems.tomorrows_war.vehicles import Arc, Hull
from campaign.systems.tomorrows_war.weapons import Weapon
from campaign.table.grid import Point
from campaign.table.paths import SLACK

Confidence = Literal["low", "confident", "high"]
Supply = Literal["poor", "normal", "abundant"]
Armour = Literal["none", "light", "hard"]
#: A supporter is an unarmed member of a mixed mob.
Role = Literal["soldier", "medic", "civilian", "supporter", "animal"]
Wound = Literal["none", "light", "serious", "dead"]
Trait = Literal[
    "weapon-team",
    "stealthy",
    "camouflaged",
    "advanced-first-aid",
    "indigenous",
    "swimmers",
    "climbers",
    "irregular",
    "shrinks",
    "out-of-contact",
    "cavemen-casevac",
    "interpreter",
]
#: What a scenario may say of a civilian.
Quirk = Literal["invulnerable", "keeps-up", "runs-for-cover", "unaligned"]
#: When a hidden unit opens fire: before it can be spotted, within its Optimum Range, or never.
Ambush = Literal["early", "close", "hold"]
#: How a unit comes down from the sky. A VTOL lands, or its passengers slide down a `rope`.
Entry = Literal["land", "rope", "hot-drop", "parasail"]

#: Footprints no more than this many inches apart are in contact, and in cohesion.
COHESION = 1.0
TEAM_LEADER = 1


class Tech(Frozen):
    """A unit's four Tech Levels."""

    weapons: int = 2
    armour: int = 2
    stealth: int = 2
    sensors: int = 2


class Figure(Model):
    """One person."""

    id: str
    name: str
    side: int
    quality: int
    morale: int
    role: Role = "soldier"
    weapon: Weapon | None = None
    #: 1 leads a team, 2 a squad and 3 a platoon.
    command: int = 0
    #: Above 0 for a positive leader, below for a negative one.
    rating: int = 0
    wound: Wound = "none"
    #: Hits that have not had their First Aid Check.
    down: int = 0
    #: Has been a prisoner, and so will not fight again in this battle.
    captive: bool = False
    #: Has run away, and is about to be taken off the table.
    fled: bool = False
    #: In a campaign: his place on the roster, and his team's.
    serial: str = ""
    team: str = ""
    officer: bool = False
    point_man: bool = False
    #: The name of the unit that the scenario put him in.
    origin: str = ""
    traits: tuple[Quirk, ...] = ()
    robot: bool = False
    #: What is different about his next First Aid Check. After `death`, he waits to be taken off.
    hurt_by: Literal["flame", "fall", "death"] | None = None

    @property
    def dependent(self) -> bool:
        return self.captive or self.role == "civilian"

    @property
    def fights(self) -> bool:
        armed = self.role in ("soldier", "medic", "animal") and not self.captive
        return armed and self.wound in ("none", "light") and not (self.down or self.fled)

    @property
    def has_a_gun(self) -> bool:
        return self.role == "soldier" or (self.role == "medic" and not self.robot)

    @property
    def helpless(self) -> bool:
        """Someone has to look after him."""
        return not (self.fights or self.fled or self.role == "supporter")


class Body(Protocol):
    """Anything with a footprint on the table."""

    @property
    def at(self) -> Point: ...

    @property
    def radius(self) -> float: ...


class Unit(BareUnit):
    """A token on the table: soldiers, their casualties, and whoever they are escorting."""

    figures: list[Figure]
    #: How many soldiers it had when it was whole.
    strength: int
    #: The least roll of a D6 that brings it on, from the turn when it is due.
    arrives_on: int | None = None
    confidence: Confidence = "confident"
    supply: Supply = "normal"
    armour: Armour = "none"
    tech: Tech = Tech()
    traits: tuple[Trait, ...] = ()
    #: The optional rule by which each figure rolls its own die type.
    mixed_dice: bool = False
    spotted_by: tuple[str, ...] = ()
    #: The enemy's drones have found it in this turn.
    tracked: bool = False
    ambush: Ambush = "early"
    #: It has passed a check to get In Cover, and has not moved since.
    prone: bool = False
    #: The turns of regrouping left, counting this one.
    regrouping: int = 0
    #: Its perks, its fatigue and whatever has befallen it. See `marks`.
    marks: tuple[str, ...] = ()
    #: For Irregulars: their Control unit, whether it is at hand, and whether they were Shaken in
    #: this turn.
    control: str | None = None
    supervised: bool = False
    shaken: bool = False
    #: Its Stress Level, and what it has borne since that was last reckoned.
    stress: int = 0
    harried: tuple[Literal["fire", "taunts"], ...] = ()
    #: Since then, it has shut a Hot Spot, dispersed a mob or found whom it was sent for.
    achieved: bool = False
    #: Since then, an air strike that it called for has got through.
    supported: bool = False
    hull: Hull | None = None
    #: The sides on which its reactive armour is used up.
    stripped: tuple[Arc, ...] = ()
    #: The enemy vehicle that it has climbed on to, and for how many rounds.
    clings_to: str | None = None
    rounds: int = 0
    entry: Entry | None = None
    #: For a machine: the unit that works or is escorted by it, and the beat that it patrols.
    operator: str | None = None
    beat: tuple[Point, ...] = ()
    turn: ThisTurn = ThisTurn()

    @property
    def family(self) -> str:
        """The number that it shares with the elements split from it."""
        return "".join(filter(str.isdigit, self.id))

    @property
    def lone(self) -> bool:
        return len(self.figures) == 1

    @property
    def radius(self) -> float:
        return self.hull.radius if self.hull else 0.5 if len(self.figures) == 1 else 1.0

    @property
    def vehicle(self) -> bool:
        """Its crew is inside, as a gun's is not."""
        return self.hull is not None and self.hull.size != "gun"

    @property
    def armoured(self) -> bool:
        return self.hull is not None and self.hull.size not in ("gun", "soft")

    @property
    def robotic(self) -> bool:
        return all(figure.robot for figure in self.fighters or self.figures)

    @property
    def fighters(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.fights]

    @property
    def soldiers(self) -> list[Figure]:
        return [figure for figure in self.figures if not figure.dependent]

    @property
    def casualties(self) -> list[Figure]:
        """Its own soldiers who are down or wounded."""
        return [figure for figure in self.soldiers if figure.down or figure.wound != "none"]

    @property
    def dependents(self) -> list[Figure]:
        """Those in its care who hamper it."""
        return [f for f in self.figures if f.dependent and "keeps-up" not in f.traits]

    @property
    def unaligned(self) -> bool:
        """It is made up of people whom either side may collect."""
        return all("unaligned" in figure.traits for figure in self.figures)

    @property
    def supporters(self) -> list[Figure]:
        return [f for f in self.soldiers if f.role == "supporter" and not f.fled]

    @property
    def irregular(self) -> bool:
        return "irregular" in self.traits

    @property
    def unsupervised(self) -> bool:
        """It is Irregular and on its own, so it gets one reaction and one volley a turn."""
        return self.irregular and not self.supervised

    @property
    def leaderless(self) -> bool:
        """It needs to pass a check before it does anything."""
        return self.unsupervised and self.leader is None and "in-thrall" not in self.marks

    @property
    def prisoners(self) -> list[Figure]:
        return [figure for figure in self.figures if figure.side != self.side]

    @property
    def wiped_out(self) -> bool:
        return not self.fighters and bool(self.soldiers)

    @property
    def quality(self) -> int:
        """Its Troop Quality die, before being Pinned lowers it."""
        return self.turn.driven_at or majority([f.quality for f in self.fighters or self.figures])

    @property
    def morale(self) -> int:
        return majority(figure.morale for figure in self.fighters or self.figures)

    @property
    def leader(self) -> Figure | None:
        """Its senior leader who is on his feet."""
        leaders = (figure for figure in self.fighters if figure.command)
        return max(leaders, key=lambda figure: figure.command, default=None)

    @property
    def heads_down(self) -> bool:
        """It is Pinned or Suppressed, which have the same effects on all but a vehicle."""
        return (self.turn.pinned or self.turn.suppressed) and not self.vehicle

    def endure(self, trial: Literal["fire", "taunts"]) -> None:
        """Note something that will tell on its Stress Level."""
        self.harried = tuple(sorted({*self.harried, trial}))

    def range_to(self, other: Body) -> float:
        return math.dist(self.at, other.at)

    def touches(self, other: Body) -> bool:
        return self.range_to(other) <= self.radius + other.radius + COHESION + SLACK

    def imagined(self, at: Point, **turn: bool) -> Self:
        """Return a copy of the unit somewhere else, to see what it could do there."""
        update = {"position": at, "turn": self.turn.model_copy(update=turn)}
        return self.model_copy(update=update | ({"prone": False} if turn.get("moved") else {}))


def majority(dice: Iterable[int]) -> int:
    """Return the commonest die type, or the lowest of those that are equally common."""
    lowest_first = sorted(dice)
    return max(lowest_first, key=lowest_first.count)
