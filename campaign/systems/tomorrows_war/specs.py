"""How a scenario file describes the forces and the ground."""

from typing import Annotated, Any, Literal, Self

from pydantic import (
    AfterValidator,
    BeforeValidator,
    Field,
    model_validator,
)

from campaign import names
from campaign.model import Frozen
from campaign.referee.layout import Corners, FeatureSpec, Flaw, Name, Prose, Where
from campaign.referee.reading.problems import unknown
from campaign.referee.reading.schema import OrText
from campaign.systems.tomorrows_war import marks
from campaign.systems.tomorrows_war.battle import AidPost, Structure
from campaign.systems.tomorrows_war.designs import Attribute, BackingSpec, Die, Level
from campaign.systems.tomorrows_war.forces import (
    Ambush,
    Armour,
    Confidence,
    Entry,
    Figure,
    Quirk,
    Role,
    Supply,
    Unit,
)
from campaign.systems.tomorrows_war.ground import NATURES, Effect, Going
from campaign.systems.tomorrows_war.populace import HOT_SPOTS, Mood
from campaign.systems.tomorrows_war.vehicles import Hull
from campaign.table.terrain import Edge


def _figure(given: Any) -> Any:
    """Take a bare name for a rifleman."""
    return {"name": given} if isinstance(given, str) else given


def _perk(given: str) -> str:
    """Take a development or a fatigue result by its name."""
    known = {mark.name: mark.id for mark in (*marks.DEVELOPMENTS.values(), *marks.FATIGUE.values())}
    for name, mark in known.items():
        if names.fold(given) in (names.fold(name), names.fold(mark)):
            return mark
    raise Flaw(*unknown(given, "a perk", list(known)))


#: Stands for the crew of a vehicle whose figures are not listed.
CREW = "Crew"
Perk = Annotated[str, AfterValidator(_perk)]
Direction = Literal[
    "north", "north-east", "east", "south-east", "south", "south-west", "west", "north-west"
]
_LISTED = Field(json_schema_extra={"$comment": "The side's force may give it."})
_Few = Annotated[int, Field(ge=0, le=10)]


class Terrain(FeatureSpec):
    """A feature, which may differ from others of its kind."""

    cover: Annotated[int, Field(ge=0, le=4)] | None = None
    going: Going | None = None
    vehicles: Going | None = None
    #: For a building or a high wall: how it stands up to explosives, and on what die.
    strength: Literal["weak", "average", "reinforced", "exotic"] | None = None
    fortified: Annotated[int, Field(ge=0, le=3)] | None = None
    construction: Die | None = None

    @property
    def structure(self) -> Structure | None:
        given = {"strength": self.strength, "fortified": self.fortified, "die": self.construction}
        given = {key: value for key, value in given.items() if value is not None}
        return (
            Structure.model_validate({"fortified": 2 * (self.kind == "bunker")} | given)
            if given
            else None
        )

    @property
    def effect(self) -> Effect:
        changes = self.model_dump(include={"cover", "going", "vehicles"}, exclude_none=True)
        return NATURES[self.kind].effect.model_copy(update=changes)


class FigureSpec(Frozen):
    """One person. The dice default to the unit's."""

    name: Name
    role: Role = "soldier"
    weapon: Name | None = None
    leads: Literal["team", "squad", "platoon"] | None = None
    rating: Annotated[int, Field(ge=-3, le=3)] = 0
    quality: Die | None = None
    morale: Die | None = None
    traits: tuple[Quirk, ...] = ()
    robot: bool = False

    @model_validator(mode="after")
    def _traits_are_a_civilians(self) -> Self:
        if self.traits and self.role != "civilian":
            raise Flaw("Only a civilian has traits of his own.", 'Add role = "civilian".')
        return self


class Ratings(Frozen):
    """What a side sets for all of its units, and any unit may set for itself."""

    #: Such as D8/D10. It is written out into the next two before they are read.
    ratings: str = ""
    quality: Die = 8
    morale: Die = 8
    confidence: Confidence = "confident"
    supply: Supply = "normal"
    armour: Armour = "none"
    tech: Level = 2
    weapons_tech: Level | None = None
    armour_tech: Level | None = None
    stealth_tech: Level | None = None
    sensors_tech: Level | None = None
    traits: tuple[Attribute, ...] = ()


class UnitSpec(Ratings):
    """A unit, and where it starts or arrives."""

    name: Name
    figures: Annotated[
        list[Annotated[FigureSpec, BeforeValidator(_figure), OrText()]],
        Field(min_length=1, max_length=24),
        OrText(),
        _LISTED,
    ]
    at: Annotated[Where, _LISTED]
    #: Other places, among which and `at` the referee draws in secret.
    or_at: Annotated[list[Where], Field(max_length=11)] = []
    hidden: bool = False
    ambush: Ambush = "early"
    arrives: Annotated[int, Field(ge=0, le=100)] = 0
    #: The least roll of a D6 that brings it on. It is rolled each turn from `arrives`.
    arrives_on: Annotated[int, Field(ge=2, le=6)] | None = None
    #: The Regular unit that supervises it.
    control: Name | None = None
    perks: Annotated[list[Perk], Field(max_length=40)] = []
    #: The design that it crews, and the way that this starts out facing.
    vehicle: Name | None = None
    facing: Direction | None = None
    #: The unit whose vehicle it starts in.
    aboard: Name | None = None
    entry: Entry | None = None
    #: For a machine: the unit that works it, and the places that it patrols.
    operator: Name | None = None
    beat: Annotated[list[Where], Field(max_length=12)] = []
    #: For a dumb bot: it is taken over each turn, until its side's standing orders say otherwise.
    controlled: bool = False

    @model_validator(mode="before")
    @classmethod
    def _fill_in(cls, given: Any) -> Any:
        """A vehicle needs no figures, and a passenger no place."""
        if not isinstance(given, dict):
            return given
        crew = {"figures": [CREW]} if given.get("vehicle") else {}
        return {**crew, **({"at": "A1"} if given.get("aboard") else {}), **given}

    @property
    def fights(self) -> bool:
        return any(figure.role in ("soldier", "medic") for figure in self.figures)

    @property
    def due(self) -> int:
        """The first turn on which it may arrive, or 0 if it is there from the start."""
        return max(self.arrives, 1 if self.arrives_on or self.entry in ("land", "rope") else 0)

    def tokens(self, hull: Hull | None = None) -> list[Unit]:
        """Return a stand-in of the unit's size at each place where it may start."""
        figures = [Figure(id="", name="", side=0, quality=8, morale=8)] * len(self.figures)
        unit = Unit(id="", name=self.name, side=0, figures=figures, strength=0, hull=hull)
        return [] if self.aboard else [unit.imagined(at) for at in (self.at, *self.or_at)]


class BandSpec(Frozen):
    """One row of a reinforcement table."""

    #: The sides of each die that is rolled for riflemen, who are added to `riflemen`.
    dice: Annotated[list[Annotated[int, Field(ge=2, le=6)]], Field(max_length=2)] = []
    riflemen: _Few = 0
    weapons: Annotated[list[Name], Field(max_length=3)] = []
    leader: bool = False
    supporters: _Few = 0
    again: bool = False

    @model_validator(mode="after")
    def _has_a_fighter(self) -> Self:
        if not (self.dice or self.riflemen or self.weapons or self.leader):
            raise Flaw("No one in it is armed.", "Give it dice, riflemen, weapons or a leader.")
        return self


class MobSpec(Frozen):
    """A crowd of civilians."""

    name: Name
    at: Where
    steered_by: Name | None = None


class SideSpec(Ratings, BackingSpec):
    """A force."""

    name: Name
    edge: Edge
    briefing: Prose = ""
    initiative_die: Die | None = None
    initiative_bonus: Annotated[int, Field(ge=-10, le=10)] = 0
    zone: Corners | None = None
    may_hide: bool = False
    aid_posts: Annotated[list[AidPost], Field(max_length=10)] = []
    civilians: Mood = "neutral"
    opening_card: bool = False
    hot_spots: Annotated[list[Where], Field(max_length=HOT_SPOTS)] = []
    #: Its player may move the Hot Spots before the battle.
    places_hot_spots: bool = False
    #: A row for each total of 2D6.
    reinforcements: Annotated[list[BandSpec], Field(min_length=11, max_length=11)] | None = None
    always_reinforced: bool = False
    units: Annotated[list[UnitSpec], Field(min_length=1, max_length=100), _LISTED]
    #: A printed list. It is written out into the other keys before they are read.
    force: str = ""

    def traits_of(self, unit: UnitSpec) -> tuple[str, ...]:
        """Return a unit's own traits, or else the side's."""
        return unit.traits if "traits" in unit.model_fields_set else self.traits
