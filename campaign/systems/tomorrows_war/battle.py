"""The state of a battle. A side's view is one too, less what that side does not know."""

from functools import cached_property
from typing import Literal

from campaign.model import Frozen, Model
from campaign.referee import step
from campaign.referee.layout import Name, Where
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.ground import Effect, Ground, ground_of
from campaign.systems.tomorrows_war.objectives import Objective
from campaign.systems.tomorrows_war.orders import Chain
from campaign.systems.tomorrows_war.plans import Plan
from campaign.systems.tomorrows_war.stance import USUAL, Stance, Standing
from campaign.table.grid import Point
from campaign.table.terrain import Edge, Table

#: A straggler is a casualty left on the field, and `left` is a soldier who marched off it.
Fate = Literal[
    "dead", "evacuated", "captured", "abandoned", "straggler", "released", "left", "removed"
]


class AidPost(Frozen):
    """A place where casualties, prisoners and civilians are handed over."""

    name: Name
    at: Where


class Side(Model):
    """One of the two forces."""

    name: str
    edge: Edge
    briefing: str = ""
    initiative_die: int
    initiative_bonus: int = 0
    aid_posts: tuple[AidPost, ...] = ()
    #: The corner squares of the ground where it chooses its own positions, if it does.
    zone: tuple[Point, Point] | None = None
    may_hide: bool = False
    #: In a view: some of its units are in hiding, which everyone can tell.
    in_hiding: bool = False
    score: int = 0
    #: Its score when initiative was last settled.
    score_before: int = 0
    #: The hits that it has scored, and how many its dice should have on average.
    hits: int = 0
    expected_hits: float = 0
    standing: Standing = {}
    #: The kinds of question that it leaves to its standing orders.
    delegated: tuple[str, ...] = ()
    plan: Plan = Plan()


class Gone(Model):
    """A figure that is no longer on the table."""

    figure: Figure
    fate: Fate
    edge: Edge | None = None


class Award(Frozen):
    """Victory Points, and what they are for."""

    side: int
    points: int
    why: str


class Battle(Model):
    """Everything on and off the table."""

    title: str
    briefing: str = ""
    turns: int
    table: Table
    #: One for each of the table's features.
    effects: tuple[Effect, ...]
    sides: list[Side]
    objectives: tuple[Objective, ...] = ()
    units: list[Unit]
    #: How many figures there were at the start.
    muster: int
    gone: list[Gone] = []
    #: The points that stay won whatever happens next.
    awards: list[Award] = []
    turn: int = 0
    phase: Literal["set-up", "start", "action", "end", "over"] = "set-up"
    initiative: int | None = None
    keeps_initiative: bool = False
    #: A unit has been activated in this phase, so it is too late for Overwatch.
    under_way: bool = False
    #: The side without the initiative has been asked for a reaction in this turn.
    visited: bool = False
    #: The active side has ended its phase.
    passed: bool = False
    chain: Chain | None = None

    @cached_property
    def ground(self) -> Ground:
        return ground_of(self.table, self.effects)

    @property
    def active(self) -> int:
        """The side whose phase it is."""
        holder = self.initiative or 0
        return 1 - holder if self.phase == "end" else holder

    @property
    def running(self) -> Chain:
        """The chain that is being resolved."""
        if self.chain is None:
            raise ValueError("no action has been declared")
        return self.chain

    @property
    def on_table(self) -> list[Unit]:
        return [unit for unit in self.units if unit.position is not None]

    def stance(self, unit: Unit) -> Stance:
        """Return a unit's standing orders."""
        standing = {**self.sides[unit.side].standing, **unit.standing}
        return Stance.model_validate(standing) if standing else USUAL

    def front(self, side: int) -> Point:
        """Return the way that a side is facing: the middle of the enemy's edge."""
        return self.table.middle(self.sides[1 - side].edge)

    def force(self, side: int) -> list[Unit]:
        """Return a side's units on the table."""
        return [unit for unit in self.on_table if unit.side == side]

    def fighting(self, side: int) -> list[Unit]:
        """Return a side's units on the table that have someone left to fight."""
        return [unit for unit in self.force(side) if unit.fighters]

    def find(self, unit_id: str) -> Unit | None:
        return next((unit for unit in self.units if unit.id == unit_id), None)

    def unit(self, unit_id: str) -> Unit:
        return next(unit for unit in self.units if unit.id == unit_id)

    def able(self, unit_id: str) -> Unit | None:
        """Return a unit, unless it has left the table or has no one left to fight."""
        unit = self.find(unit_id)
        return unit if unit and unit.fighters else None


Play = step.Play[Battle]


class Step(step.Step[Battle]):
    """A step of this system."""
