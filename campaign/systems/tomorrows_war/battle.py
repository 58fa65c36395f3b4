"""The state of a battle. A side's view is one too, less what that side does not know."""

from collections.abc import Iterable
from functools import cached_property
from typing import Literal

from campaign.kit.topics import Standing
from campaign.kit.victory import Award as Award
from campaign.model import Frozen, Model
from campaign.referee import step
from campaign.referee.layout import Name, Where
from campaign.systems.tomorrows_war import result
from campaign.systems.tomorrows_war.forces import Figure, Unit
from campaign.systems.tomorrows_war.ground import Effect, Ground, ground_of
from campaign.systems.tomorrows_war.house_rules import USUAL_MARGIN, HouseRules
from campaign.systems.tomorrows_war.missions import Mission
from campaign.systems.tomorrows_war.objectives import Deed, Feat, Objective
from campaign.systems.tomorrows_war.orders import Chain
from campaign.systems.tomorrows_war.plans import Plan
from campaign.systems.tomorrows_war.populace import USUAL_LEVEL, Mob, Mood, Uprising
from campaign.systems.tomorrows_war.stance import USUAL, Stance
from campaign.systems.tomorrows_war.support import Backing, Cloud, Crater, Support
from campaign.systems.tomorrows_war.vehicles import Wreck
from campaign.table.grid import Point
from campaign.table.terrain import Edge, Feature, Table

#: A straggler is a casualty left on the field, and `left` is a soldier who marched off it.
Fate = Literal[
    "dead", "evacuated", "captured", "abandoned", "straggler", "released", "left", "removed", "fled"
]


class AidPost(Frozen):
    """A place where casualties, prisoners and civilians are handed over."""

    name: Name
    at: Where


class Reserve(Model):
    """Units, or guns and aircraft, that a side can call up with its Momentum Points."""

    name: str
    cost: int
    units: list[Unit] = []
    support: list[Support] = []
    #: It has been sent for, and comes on as the next turn begins.
    called: bool = False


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
    civilians: Mood = "neutral"
    feats: dict[Deed, int] = {}
    #: What the briefing says of its reinforcements and its civilians.
    notes: tuple[str, ...] = ()
    #: The ids of the civilians with whom it has made contact.
    contacts: tuple[str, ...] = ()
    #: The turns that it has spent on each task, and the tasks that it has finished, by title.
    work: dict[str, int] = {}
    finished: tuple[str, ...] = ()
    #: The objectives that it has scored since stress was last reckoned.
    successes: int = 0
    #: The marks that any unit joining it gets, and its own abilities that are still unused.
    marks: tuple[str, ...] = ()
    powers: tuple[str, ...] = ()
    #: The cards that it holds, those from Plan B apart, and the top of the deck if it has looked.
    hand: list[str] = []
    plan_b: list[str] = []
    peek: list[str] = []
    #: It draws a card on turn 1. None leaves that to its deployment.
    opening_card: bool | None = False
    #: What cards have done to its initiative: dice lost from the next check, the whole of that
    #: check, or every check until headquarters stops meddling.
    jammed: int = 0
    forfeits: bool = False
    meddled_with: bool = False
    mission: Mission | None = None
    momentum: int = 0
    reserves: list[Reserve] = []
    backing: Backing = Backing()


class Gone(Model):
    """A figure that is no longer on the table."""

    figure: Figure
    fate: Fate
    edge: Edge | None = None
    turn: int = 0


class Structure(Frozen):
    """How well a building or a high wall stands up to explosives."""

    strength: Literal["weak", "average", "reinforced", "exotic"] = "average"
    #: From 1 for sandbags to 3 for a command bunker.
    fortified: int = 0
    die: int = 8
    #: The Destruction Tests that it has stood.
    battered: int = 0
    burning: bool = False


class Deck(Model):
    """The Fog of War cards. The next is drawn by die, unless someone has put one on top."""

    top: list[str] = []
    cards: list[str] = []
    bottom: list[str] = []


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
    #: The turn on which each thing that counts for an objective was done. See `rules.victory`.
    dates: dict[str, list[int]] = {}
    #: The objectives that were judged on their last turn, and so are not at the end.
    judged: tuple[int, ...] = ()
    #: Once the fighting is over: the sides with no one left, and those of them that did not leave.
    spent: tuple[int, ...] = ()
    beaten: tuple[int, ...] = ()
    house_rules: HouseRules = HouseRules()
    winning_margin: int = USUAL_MARGIN
    turn: int = 0
    phase: Literal["set-up", "start", "action", "end", "over"] = "set-up"
    initiative: int | None = None
    keeps_initiative: bool = False
    #: The turns before it is first rolled for again.
    initiative_turns: int = 1
    #: A unit has been activated in this phase, so it is too late for Overwatch.
    under_way: bool = False
    #: The side without the initiative has been asked for a reaction in this turn.
    visited: bool = False
    #: The active side has ended its phase.
    passed: bool = False
    chain: Chain | None = None
    #: After turn 5, each turn may be the last.
    variable_length: bool = False
    night: bool = False
    uses_stress: bool = False
    insurgency_level: int = USUAL_LEVEL
    uprising: Uprising | None = None
    mobs: list[Mob] = []
    deck: Deck | None = None
    #: The optional rule by which any turn may begin with a card.
    thick_fog: bool = False
    #: The units that have rolled a 1 in a Reaction Test, and whose sides have yet to draw.
    fumbles: list[tuple[int, str]] = []
    #: In a campaign: how it is scored, what each team has done, and at the end its result.
    scored_by: Literal["objectives", "objectives-and-momentum", "missions"] = "objectives"
    deeds: dict[str, list[result.Deed]] = {}
    debriefing: result.Result | None = None
    wrecks: list[Wreck] = []
    #: By name, those that are not as their kind usually is.
    structures: dict[str, Structure] = {}
    clouds: tuple[Cloud, ...] = ()
    craters: list[Crater] = []

    @cached_property
    def landscape(self) -> Ground:
        """The terrain and the smoke."""
        return ground_of(self.table, self.effects, tuple((*c.at, c.radius) for c in self.clouds))

    @property
    def ground(self) -> Ground:
        """The landscape, and the wrecks on it that give cover."""
        if not self.wrecks:
            return self.landscape
        hulks = tuple((*wreck.at, wreck.radius) for wreck in self.hulks)
        return self.landscape.littered(hulks) if hulks else self.landscape

    @property
    def hulks(self) -> list[Wreck]:
        """The wrecks of vehicles on the table. A gun's is too small to shelter behind."""
        return [wreck for wreck in self.wrecks if wreck.position and wreck.hull.size != "gun"]

    def resurvey(self, name: str, feature: Feature | None = None, **changes: object) -> None:
        """Change what a feature does, and perhaps what it is."""
        features, effects = list(self.table.features), list(self.effects)
        index = features.index(self.table.feature(name))
        features[index] = feature or features[index]
        effects[index] = effects[index].model_copy(update=changes)
        self.table = Table(width=self.table.width, depth=self.table.depth, features=tuple(features))
        self.effects = tuple(effects)
        self.__dict__.pop("landscape", None)

    def befog(self, clouds: Iterable[Cloud]) -> None:
        """Change what smoke there is."""
        self.clouds = tuple(clouds)
        self.__dict__.pop("landscape", None)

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

    @property
    def present(self) -> list[Unit]:
        """The units on the table, and their passengers."""
        there = {unit.id for unit in self.on_table}
        return [unit for unit in self.units if (unit.aboard or unit.id) in there]

    @property
    def everyone(self) -> list[Figure]:
        """Every figure, on the table or not."""
        present = (figure for unit in self.units for figure in unit.figures)
        return [*present, *(gone.figure for gone in self.gone)]

    def stance(self, unit: Unit) -> Stance:
        """Return a unit's standing orders."""
        standing = {**self.sides[unit.side].standing, **unit.standing}
        return Stance.model_validate(standing) if standing else USUAL

    def force_stance(self, side: int) -> Stance:
        """Return the standing orders of a whole side."""
        return Stance.model_validate(self.sides[side].standing)

    def credit(self, side: int, deed: Deed) -> None:
        """Count something that a side has done, which may be worth points."""
        force = self.sides[side]
        force.feats = {**force.feats, deed: force.feats.get(deed, 0) + 1}
        goals = (g for g in self.objectives if isinstance(g, Feat) and g.deed == deed != "civilian")
        force.successes += any(g.side in (None, force.name) and not g.prevent for g in goals)

    def record(self, unit: Unit, deed: result.Deed) -> None:
        """Note what the campaign's teams in a unit have done."""
        for team in (figure.team for figure in unit.soldiers if figure.team):
            self.deeds[team] = sorted({*self.deeds.get(team, ()), deed})

    def front(self, side: int) -> Point:
        """Return the way that a side is facing: the middle of the enemy's edge."""
        return self.table.middle(self.sides[1 - side].edge)

    def force(self, side: int) -> list[Unit]:
        """Return a side's units on the table."""
        return [unit for unit in self.on_table if unit.side == side]

    def fighting(self, side: int) -> list[Unit]:
        """Return a side's units on the table that have someone left to fight."""
        return [unit for unit in self.force(side) if unit.fighters]

    def passengers(self, vehicle: Unit) -> list[Unit]:
        return [unit for unit in self.units if unit.aboard == vehicle.id] if vehicle.hull else []

    def find(self, unit_id: str) -> Unit | None:
        return next((unit for unit in self.units if unit.id == unit_id), None)

    def unit(self, unit_id: str) -> Unit:
        return next(unit for unit in self.units if unit.id == unit_id)

    def able(self, unit_id: str) -> Unit | None:
        """Return a unit, unless it has left the table, is a passenger or has no one to fight."""
        unit = self.find(unit_id)
        return unit if unit and unit.fighters and not unit.aboard else None


Play = step.Play[Battle]


class Step(step.Step[Battle]):
    """A step of this system."""
